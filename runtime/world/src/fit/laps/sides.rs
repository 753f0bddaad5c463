//! Finds the trails that leave the main one and come back: pit lanes first, and then the other ways round.

use chicane_formats::limits;
use chicane_formats::network::Role;
use rstar::RTree;

use super::graph::{Graph, Step, Tally, turned_round};
use super::joints::{IndexedLeg, along_m, legs_of};
use super::search::Trail;
use super::turns::{self, Turns};
use super::walk::Walker;
use super::words::Name;
use crate::fit::line::Line;

/// A line that never gets this far from the roads before it is one of them, drawn again.
const APART_M: f64 = 5.0;
/// A map's link must get a road's width away, or it is just more of the same tarmac.
const MAPPED_APART_M: f64 = 10.0;
/// The most that a map gives, of pit lanes and of other side roads.
const MOST_PIT_LANES: usize = 4;
const MOST_LINKS: usize = 12;
/// A map's link that leaves or joins at more of an angle is meant for the other direction, unless it is one-way.
const SHARPEST_RAD: f64 = 2.0;
const MOST_TRIED: usize = 2 * limits::ROADS;
const STEPS: usize = 20_000;

/// A side road as its file has it.
pub(super) struct Side {
    pub pieces: Vec<Step>,
    pub line: Line,
    pub tally: Tally,
    pub name: String,
    /// Its role, and whether its name or its tags gave that.
    pub role: Option<(Role, bool)>,
}

/// Each comes after those that it meets. On a map each runs the way that it is driven.
pub(super) fn of(graph: &Graph, main: &Trail, is_mapped: bool) -> Vec<Side> {
    let main_line = graph.line_along(&graph.pieces_along(&main.steps), main.closed);
    let is_open = graph.links.iter().map(|link| !link.is_street && (main.tally.is_minor() || !link.tally.is_minor()));
    let mut finder = Finder {
        graph,
        is_mapped,
        is_open: is_open.collect(),
        arrivals: vec![Vec::new(); graph.exits.len()],
        departures: vec![Vec::new(); graph.exits.len()],
        legs: RTree::bulk_load(legs_of(&main_line, 0)),
        sides: Vec::new(),
    };
    finder.lay(&main.steps, false);
    // A pit lane may also belong to another way round.
    for wants_pits in [true, false, true] {
        finder.add_all(wants_pits);
    }
    let mut sides = finder.sides;
    if is_mapped && main.closed && sides.iter().all(|side| side.tally.pit_m == 0.0) {
        guess_pit_lane(&mut sides, &main_line);
    }
    sides
}

struct Finder<'graph> {
    graph: &'graph Graph,
    is_mapped: bool,
    /// By link: whether a side road may still take it.
    is_open: Vec<bool>,
    /// By node: the steps of the roads so far, each with whether it is a pit lane's.
    arrivals: Vec<Vec<(Step, bool)>>,
    departures: Vec<Vec<(Step, bool)>>,
    legs: RTree<IndexedLeg>,
    sides: Vec<Side>,
}

impl Finder<'_> {
    fn lay(&mut self, steps: &[Step], is_pit: bool) {
        for &step in steps {
            self.is_open[step.index] = false;
            self.arrivals[self.graph.head_of(step).node].push((step, is_pit));
            self.departures[self.graph.tail_of(step).node].push((step, is_pit));
        }
    }

    fn add_all(&mut self, wants_pits: bool) {
        let graph = self.graph;
        let is_open: Vec<bool> = graph
            .links
            .iter()
            .zip(&self.is_open)
            .map(|(link, is_open)| *is_open && (wants_pits || !link.is_pit))
            .collect();
        if wants_pits && !graph.links.iter().any(|link| link.is_pit) {
            return;
        }
        let turns = Turns::new(graph, &is_open, self.is_mapped);
        let most = if !self.is_mapped {
            limits::ROADS
        } else if wants_pits {
            MOST_PIT_LANES
        } else {
            MOST_LINKS
        };
        for _ in 0..MOST_TRIED {
            let count = self.sides.iter().filter(|side| (side.tally.pit_m > 0.0) == wants_pits).count();
            let Some(steps) = self.likeliest(&turns, wants_pits).filter(|_| count < most) else { return };
            self.add(steps, wants_pits, count == 0);
        }
    }

    fn likeliest(&self, turns: &Turns, wants_pits: bool) -> Option<Vec<Step>> {
        let graph = self.graph;
        let mut walker = Walker::new(graph, turns, STEPS);
        walker.is_taken = self.is_open.iter().map(|is_open| !is_open).collect();
        let is_on_road = |node: usize| !self.arrivals[node].is_empty() || !self.departures[node].is_empty();
        let starts = (0..graph.exits.len()).filter(|&node| is_on_road(node)).flat_map(|node| &graph.exits[node]);
        let mut best: Option<(f64, Vec<Step>)> = None;
        for &first in starts.filter(|step| self.is_open[step.index] && (wants_pits || !graph.links[step.index].is_pit))
        {
            let start = graph.tail_of(first).node;
            let leaving = self.arrivals[start].iter().map(|&(road, is_pit)| (road, first, is_pit));
            let Some(leaving_cost) = self.junction_cost(leaving, wants_pits) else { continue };
            walker.walk(first, f64::INFINITY, |steps, progress| {
                let (last, tally) = (steps[steps.len() - 1], progress.tally);
                let end = graph.head_of(last).node;
                let is_wrong_way = self.is_mapped && tally.one_way_m[1] > tally.one_way_m[0];
                let fits = if wants_pits { tally.pit_m > tally.length_m / 4.0 } else { !is_wrong_way };
                let joining = self.departures[end].iter().map(|&(road, is_pit)| (last, road, is_pit));
                if is_on_road(end)
                    && end != start
                    && fits
                    && let Some(joining_cost) = self.junction_cost(joining, wants_pits)
                {
                    let cost = leaving_cost + progress.cost() + joining_cost + f64::from(is_wrong_way);
                    // Of a pit lane, the more the better. Of a link, its length only settles a tie.
                    let rank = cost - libm::log(tally.length_m) / 20.0 - tally.pit_m / tally.length_m;
                    if best.as_ref().is_none_or(|(best_rank, _)| rank < *best_rank) {
                        best = Some((rank, steps.to_vec()));
                    }
                }
                !is_on_road(end)
            });
        }
        best.map(|(_, steps)| steps)
    }

    /// The least cost among the turns between a side road and the roads at one of its ends.
    fn junction_cost(&self, turns: impl Iterator<Item = (Step, Step, bool)>, is_pit: bool) -> Option<f64> {
        if !self.is_mapped {
            // A drawing doesn't say which way it is driven.
            return Some(0.0);
        }
        let turn_rad = |from: Step, to: Step| self.graph.head_of(from).turn_rad(self.graph.tail_of(to));
        let is_signposted = |step: Step| self.graph.tally_of(step).one_way_m[0] > 0.0;
        let is_meant =
            |from: Step, to: Step| turn_rad(from, to) < SHARPEST_RAD || (is_signposted(from) && is_signposted(to));
        let possible = turns.filter(|&(from, to, on_pit_lane)| is_pit || (!on_pit_lane && is_meant(from, to)));
        possible.filter_map(|(from, to, _)| turns::cost(self.graph, from, to, true)).min_by(f64::total_cmp)
    }

    fn add(&mut self, steps: Vec<Step>, is_pit: bool, is_first: bool) {
        let graph = self.graph;
        let mut pieces = graph.pieces_along(&steps);
        let length_of = |piece: &&Step| graph.pieces[piece.index].length_m;
        if !self.is_mapped
            && pieces
                .iter()
                .max_by(|a, b| length_of(a).total_cmp(&length_of(b)))
                .is_some_and(|longest| longest.backwards)
        {
            pieces = turned_round(&pieces);
        }
        let (line, tally) = (graph.line_along(&pieces, false), graph.tally_along(&steps));
        let apart_m = if self.is_mapped && !(is_pit && is_first) { MAPPED_APART_M } else { APART_M };
        let is_apart = |map: [f64; 2]| self.legs.locate_within_distance(map, apart_m * apart_m).next().is_none();
        if tally.length_m > limits::ROAD_LENGTH_M
            || !line.resampled(APART_M).points.iter().any(|point| is_apart(point.map.to_array()))
        {
            for step in steps {
                self.is_open[step.index] = false;
            }
            return;
        }
        self.lay(&steps, is_pit);
        for leg in legs_of(&line, 0) {
            self.legs.insert(leg);
        }
        let is_named =
            |piece: &&Step| !graph.traits_of(**piece).name.is_empty() && graph.traits_of(**piece).is_pit == is_pit;
        let longest_named = pieces.iter().filter(is_named).max_by(|a, b| length_of(a).total_cmp(&length_of(b)));
        let name = longest_named.map(|&piece| graph.traits_of(piece).name.clone()).unwrap_or_default();
        let role = match (is_pit, Name::new(&name).is_of_alternative()) {
            (true, _) => Some((Role::Pit, true)),
            (false, true) => Some((Role::Alternative, true)),
            (false, false) => self.is_mapped.then_some((Role::Alternative, false)),
        };
        self.sides.push(Side { pieces, line, tally, name, role });
    }
}

/// Where a map names no pit lane, it is the longest side road that runs beside the lap for as far as a row of garages.
fn guess_pit_lane(sides: &mut [Side], lap: &Line) {
    const LENGTHS_M: std::ops::Range<f64> = 200.0..1_600.0;
    const BESIDE_M: f64 = 45.0;
    let (legs, lap_m) = (RTree::bulk_load(legs_of(lap, 0)), lap.length_m());
    let runs_beside = |side: &&mut Side| {
        let points = side.line.resampled(APART_M).points;
        let beside = points
            .iter()
            .filter(|point| legs.locate_within_distance(point.map.to_array(), BESIDE_M * BESIDE_M).next().is_some());
        let [from_m, to_m] = [points[0].map, points[points.len() - 1].map]
            .map(|map| legs.nearest_neighbor(map.to_array()).map_or(0.0, |leg| along_m(leg, map)));
        let share = side.tally.length_m / (to_m - from_m).rem_euclid(lap_m);
        side.role == Some((Role::Alternative, false))
            && !Name::new(&side.name).is_unusual()
            && LENGTHS_M.contains(&side.tally.length_m)
            && (0.7..1.2).contains(&share)
            && beside.count() > points.len() * 2 / 3
    };
    if let Some(pit_lane) =
        sides.iter_mut().filter(runs_beside).max_by(|a, b| a.tally.length_m.total_cmp(&b.tally.length_m))
    {
        pit_lane.role = Some((Role::Pit, false));
    }
}
