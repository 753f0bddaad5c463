//! Finds the laps and the stages of a graph, and keeps the best few of each length.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::{Graph, Step, Tally, turned_round};
use super::turns::Turns;
use super::walk::Walker;
use crate::{Cancel, Cancelled};

/// The search is made again with each of these limits on a trail's cost, for as long as it can be finished.
const COST_LIMITS: [f64; 6] = [0.3, 0.7, 1.2, 2.0, 3.0, 5.0];
const LAP_STEPS: usize = 2_000_000;
const STAGE_STEPS: usize = 400_000;
/// Trails whose lengths are within about this share of each other compete for this many places.
const LENGTH_STEP: f64 = 0.005;
const KEPT_OF_A_LENGTH: usize = 4;
const MOST_CIRCUITS: usize = 32;

/// The cost of not being a lap.
const OPEN: f64 = 0.7;
/// The costs of being wholly the wrong way along one-way roads, for karts, unpaved, or in no relation.
const WRONG_WAY: f64 = 3.0;
const MINOR: f64 = 2.0;
const UNPAVED: f64 = 0.7;
const IN_NO_CIRCUIT: f64 = 1.0;
/// What a lap gains by being all of one relation.
const WHOLE_CIRCUIT: f64 = 0.7;

/// Steps over links, in the direction that most of its one-way roads have.
#[derive(Clone)]
pub(super) struct Trail {
    pub steps: Vec<Step>,
    pub closed: bool,
    pub tally: Tally,
    pub cost: f64,
    /// The name of the relation that it is, or empty.
    pub circuit: String,
}

impl Trail {
    pub fn new(graph: &Graph, steps: &[Step], closed: bool, cost: f64) -> Self {
        let [right_m, wrong_m] = graph.tally_along(steps).one_way_m;
        let steps = if wrong_m > right_m { turned_round(steps) } else { steps.to_vec() };
        Self { tally: graph.tally_along(&steps), steps, closed, cost, circuit: String::new() }
    }

    /// Lower is better: its cost, less what its length makes up for.
    pub fn rank(&self) -> f64 {
        self.cost - libm::log(self.tally.length_m)
    }

    pub fn links(&self) -> BTreeSet<usize> {
        self.steps.iter().map(|step| step.index).collect()
    }
}

pub(super) struct Found {
    /// The best first.
    pub trails: Vec<Trail>,
    /// Whether there were too many likely laps to try.
    pub is_maze: bool,
}

pub(super) fn all(graph: &Graph, is_mapped: bool, cancel: &Cancel) -> Result<Found, Cancelled> {
    let is_open: Vec<bool> = graph.links.iter().map(|link| !link.is_street && !link.is_pit).collect();
    let has_circuits = graph.links.iter().any(|link| link.tally.circuit_m > 0.0);
    let new_search =
        || Search { graph, is_mapped, has_circuits, islands: islands(graph, &is_open), kept: BTreeMap::new() };
    let mut trails = Vec::new();
    let circuits: BTreeSet<&String> = graph.traits.iter().flat_map(|traits| &traits.circuits).collect();
    for circuit in circuits.into_iter().take(MOST_CIRCUITS) {
        cancel.check()?;
        trails.extend(new_search().lap_of(circuit, &is_open));
    }

    let mut search = new_search();
    let is_maze = !search.laps(&is_open, LAP_STEPS);
    cancel.check()?;
    search.stages(&is_open);
    let whole: Vec<BTreeSet<usize>> = trails.iter().map(Trail::links).collect();
    trails.extend(
        search.kept.into_values().flatten().filter(|trail| whole.is_empty() || !whole.contains(&trail.links())),
    );
    trails.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
    Ok(Found { trails, is_maze })
}

struct Search<'graph> {
    graph: &'graph Graph,
    is_mapped: bool,
    has_circuits: bool,
    /// By link.
    islands: Vec<usize>,
    /// By whether they close, their island, and their length.
    kept: BTreeMap<(bool, usize, i64), Vec<Trail>>,
}

impl Search<'_> {
    /// The best lap over one relation's ways, if it takes most of them.
    fn lap_of(mut self, circuit: &String, is_open: &[bool]) -> Option<Trail> {
        let graph = self.graph;
        let is_member = |link: usize| {
            graph.links[link].pieces.iter().any(|&piece| graph.traits_of(piece).circuits.contains(circuit))
        };
        let is_open: Vec<bool> = (0..is_open.len()).map(|link| is_open[link] && is_member(link)).collect();
        self.laps(&is_open, LAP_STEPS / MOST_CIRCUITS);
        let lap = self.kept.into_values().flatten().min_by(|a, b| a.rank().total_cmp(&b.rank()))?;
        let all_m: f64 =
            graph.links.iter().zip(is_open).filter(|(_, is_open)| *is_open).map(|(link, _)| link.tally.length_m).sum();
        (lap.tally.length_m > 0.7 * all_m).then(|| Trail {
            cost: lap.cost - WHOLE_CIRCUIT,
            circuit: circuit.clone(),
            ..lap
        })
    }

    /// Returns whether every likely lap was tried.
    fn laps(&mut self, is_open: &[bool], most_steps: usize) -> bool {
        let graph = self.graph;
        let is_open = without_dead_ends(graph, is_open);
        let turns = Turns::new(graph, &is_open, self.is_mapped);
        let mut links: Vec<usize> = (0..graph.links.len()).filter(|&link| is_open[link]).collect();
        links.sort_by(|&a, &b| graph.links[b].tally.length_m.total_cmp(&graph.links[a].tally.length_m));
        let mut tried_cost = -1.0;
        for most_cost in COST_LIMITS {
            let mut walker = Walker::new(graph, &turns, most_steps);
            for &link in &links {
                let first = Step::forwards(link);
                walker.walk(first, most_cost, |steps, progress| {
                    let closing = turns.after(steps[steps.len() - 1]).iter().find(|(next, _)| *next == first);
                    if let Some((_, closing_cost)) = closing.filter(|_| progress.cost() > tried_cost) {
                        self.offer(steps, &progress.tally, true, progress.cost() + closing_cost);
                    }
                    true
                });
                // Every lap through it has now been seen.
                walker.is_taken[link] = true;
            }
            if walker.is_cut_short {
                return most_cost > COST_LIMITS[2];
            }
            tried_cost = most_cost;
        }
        true
    }

    fn stages(&mut self, is_open: &[bool]) {
        let turns = Turns::new(self.graph, is_open, self.is_mapped);
        let links = (0..is_open.len()).filter(|&link| is_open[link]);
        let steps = links.flat_map(|index| [false, true].map(|backwards| Step { index, backwards }));
        let starts: Vec<Step> = steps.filter(|step| turns.after(step.turned_round()).is_empty()).collect();
        let mut tried_cost = -1.0;
        for most_cost in COST_LIMITS {
            let mut walker = Walker::new(self.graph, &turns, STAGE_STEPS);
            for &first in &starts {
                walker.walk(first, most_cost, |steps, progress| {
                    // Each stage is found from both of its ends.
                    let last = steps[steps.len() - 1];
                    let is_first_way = (first.index, first.backwards) < (last.index, !last.backwards);
                    if turns.after(last).is_empty() && is_first_way && progress.cost() > tried_cost {
                        self.offer(steps, &progress.tally, false, progress.cost() + OPEN);
                    }
                    true
                });
            }
            if walker.is_cut_short {
                return;
            }
            tried_cost = most_cost;
        }
    }

    fn offer(&mut self, steps: &[Step], tally: &Tally, closed: bool, cost: f64) {
        let outside_m = if self.has_circuits { tally.length_m - tally.circuit_m } else { 0.0 };
        let wrong_m = tally.one_way_m[0].min(tally.one_way_m[1]);
        let costly_m =
            WRONG_WAY * wrong_m + MINOR * tally.minor_m + UNPAVED * tally.unpaved_m + IN_NO_CIRCUIT * outside_m;
        let cost = cost + costly_m / tally.length_m;
        let length = (libm::log(tally.length_m) / LENGTH_STEP) as i64;
        let rivals = self.kept.entry((closed, self.islands[steps[0].index], length)).or_default();
        let place = rivals.partition_point(|rival| rival.cost <= cost);
        if place < KEPT_OF_A_LENGTH {
            rivals.insert(place, Trail::new(self.graph, steps, closed, cost));
            rivals.truncate(KEPT_OF_A_LENGTH);
        }
    }
}

/// Closes the links that lead nowhere, so that an escape road doesn't make the corner beside it look like a turning.
fn without_dead_ends(graph: &Graph, is_open: &[bool]) -> Vec<bool> {
    let mut is_open = is_open.to_vec();
    let mut counts: Vec<usize> =
        graph.exits.iter().map(|exits| exits.iter().filter(|exit| is_open[exit.index]).count()).collect();
    let mut ends: Vec<usize> = (0..counts.len()).filter(|&node| counts[node] == 1).collect();
    while let Some(node) = ends.pop() {
        let Some(&exit) = graph.exits[node].iter().find(|exit| is_open[exit.index]) else { continue };
        is_open[exit.index] = false;
        let other = graph.head_of(exit).node;
        counts[other] -= 1;
        ends.extend((counts[other] == 1).then_some(other));
    }
    is_open
}

/// For each open link, the first of those that it is joined to.
fn islands(graph: &Graph, is_open: &[bool]) -> Vec<usize> {
    let (mut islands, mut is_seen) = (vec![0; is_open.len()], vec![false; graph.exits.len()]);
    for first in (0..is_open.len()).filter(|&link| is_open[link]) {
        let mut nodes = vec![graph.links[first].tips[0].node];
        while let Some(node) = nodes.pop() {
            if !std::mem::replace(&mut is_seen[node], true) {
                for &exit in graph.exits[node].iter().filter(|exit| is_open[exit.index]) {
                    islands[exit.index] = first;
                    nodes.push(graph.head_of(exit).node);
                }
            }
        }
    }
    islands
}
