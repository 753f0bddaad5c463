//! How unlikely it is that one road goes from one link on to another.
//!
//! A cost is a logarithm: a trail with a cost of 0.7 counts as half as long as it is.

use super::graph::{CUSP_RAD, Graph, Step};
use crate::maths::smoothstep;

/// For leaving or joining a line that runs on, and for each radian of turn. A map's ways are cut wherever a tag
/// changes, and its chicanes start sharply, so both say less there than in a drawing.
const LINE_BROKEN: f64 = 0.7;
const TURN: f64 = 0.25;
const MAPPED_LINE_BROKEN: f64 = 0.2;
const MAPPED_TURN: f64 = 0.1;
/// For turning back at a fork, between these angles.
const TURNING_BACK: f64 = 3.0;
const TURNING_BACK_RAD: (f64, f64) = (1.6, CUSP_RAD);
/// For each end of a link that is named or tagged as something other than the lap.
const DOUBTFUL: f64 = 0.6;
/// For each end of a link with no name, since it is the corners of the main lap that have them.
const NAMELESS: f64 = 0.1;
const NAME_CHANGED: f64 = 0.02;
/// For each metre between two links that don't quite meet.
const GAP: f64 = 0.03;
/// A node with more ways than this is no junction, and the rest are left out.
const MOST_EXITS: usize = 12;

/// The cost of going from one link on to the next. `None` if no car can.
pub(super) fn cost(graph: &Graph, from: Step, to: Step, is_mapped: bool) -> Option<f64> {
    let (before, after) = (graph.head_of(from), graph.tail_of(to));
    let turn_rad = before.turn_rad(after);
    if turn_rad >= CUSP_RAD || to == from.turned_round() {
        return None;
    }
    let (line_broken, turn) = if is_mapped { (MAPPED_LINE_BROKEN, MAPPED_TURN) } else { (LINE_BROKEN, TURN) };
    let mut cost = turn * turn_rad + GAP * before.map.distance(after.map);
    let is_signposted = |way: usize| [from, to].iter().all(|&step| graph.tally_of(step).one_way_m[way] > 0.0);
    if !is_signposted(0) && !is_signposted(1) {
        cost += TURNING_BACK * smoothstep(TURNING_BACK_RAD.0, TURNING_BACK_RAD.1, turn_rad);
    }
    if before.line != after.line && (before.runs_on || after.runs_on) {
        cost += line_broken;
    }
    if graph.traits[before.line].name != graph.traits[after.line].name {
        cost += NAME_CHANGED;
    }
    for link in [from, to].map(|step| &graph.links[step.index]) {
        cost += DOUBTFUL * link.doubt + if is_mapped { NAMELESS * link.namelessness } else { 0.0 };
    }
    Some(cost)
}

/// For each step, those that can follow it, the likeliest first.
pub(super) struct Turns(Vec<Vec<(Step, f64)>>);

impl Turns {
    /// Among the links that are open. The likeliest way through each node costs nothing.
    pub fn new(graph: &Graph, is_open: &[bool], is_mapped: bool) -> Self {
        let mut turns = vec![Vec::new(); 2 * graph.links.len()];
        for exits in &graph.exits {
            let exits: Vec<Step> = exits.iter().copied().filter(|exit| is_open[exit.index]).take(MOST_EXITS).collect();
            let pairs = exits.iter().flat_map(|from| exits.iter().map(|&to| (from.turned_round(), to)));
            let pairs: Vec<_> =
                pairs.filter_map(|(from, to)| Some((from, to, cost(graph, from, to, is_mapped)?))).collect();
            let least = pairs.iter().map(|pair| pair.2).fold(f64::INFINITY, f64::min);
            for (from, to, cost) in pairs {
                turns[2 * from.index + from.tail()].push((to, cost - least));
            }
        }
        for ways in &mut turns {
            ways.sort_by(|a: &(Step, f64), b| a.1.total_cmp(&b.1));
        }
        Self(turns)
    }

    pub fn after(&self, step: Step) -> &[(Step, f64)] {
        &self.0[2 * step.index + step.tail()]
    }
}
