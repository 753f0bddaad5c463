//! Sorts lines that branch into one main line, and side lines that leave a road and come back to one.

use std::collections::BTreeSet;

use chicane_formats::limits;
use rstar::RTree;

use super::graph::{Graph, Step, legs_of};
use super::line::Line;
use super::role::role_in_name;
use super::trails::{Trail, main_trail, side_trail};

/// A file with more lines than this is a map or a drawing, not one circuit.
const MOST_LINES: usize = 500;
/// Nor is one that reaches this far, or has this much line.
const FARTHEST_M: f64 = 1e9;
const LONGEST_M: f64 = 10.0 * limits::ROAD_LENGTH_M;
/// A line that never gets this far from the roads before it is one of them, drawn again.
const APART_M: f64 = 5.0;

/// A side road as its file has it.
pub(super) struct SideLine {
    /// In the direction of its longest part.
    pub line: Line,
    /// It may be empty.
    pub name: String,
}

pub(super) struct Untangled {
    pub main: Line,
    /// Each comes after those that it meets.
    pub sides: Vec<SideLine>,
    /// How many of the file's lines make up the main one.
    pub joined: usize,
    /// How many are in no road.
    pub left_out: usize,
}

/// `None` unless there is a side line.
pub(super) fn untangle(lines: &[Line], names: &[String]) -> Option<Untangled> {
    let total_m: f64 = lines.iter().map(Line::length_m).sum();
    let is_in_reach = lines.iter().flat_map(|line| &line.points).all(|point| point.map.length() < FARTHEST_M);
    if !(2..=MOST_LINES).contains(&lines.len()) || !is_in_reach || total_m > LONGEST_M {
        return None;
    }
    let graph = Graph::new(&lines.iter().map(opened).collect::<Vec<_>>());
    let is_aside = named_aside(lines, names, total_m);
    let mut trail = main_trail(&graph, &is_aside)?;
    start_with_first_in_file(&mut trail);
    let main = graph.line_along(&trail.steps, trail.closed);

    let mut kept = Kept::new(&graph);
    kept.add(&trail.steps);
    let joined = kept.lines.len();
    let (mut legs, mut sides) = (RTree::bulk_load(legs_of(&main, 0)), Vec::new());
    while let Some(Trail { mut steps, .. }) = side_trail(&graph, &is_aside, &kept.is_taken, &kept.is_on_road) {
        let length_of = |step: &&Step| graph.links[step.link].length_m;
        if steps.iter().max_by(|a, b| length_of(a).total_cmp(&length_of(b)))?.backwards {
            turn_round(&mut steps);
        }
        let line = graph.line_along(&steps, false);
        let is_apart = |map: [f64; 2]| legs.locate_within_distance(map, APART_M * APART_M).next().is_none();
        if line.resampled(APART_M).points.iter().any(|point| is_apart(point.map.to_array())) {
            kept.add(&steps);
            for leg in legs_of(&line, 0) {
                legs.insert(leg);
            }
            let mut own_names = steps.iter().filter_map(|step| names.get(graph.links[step.link].line));
            sides.push(SideLine { line, name: own_names.find(|name| !name.is_empty()).cloned().unwrap_or_default() });
        }
        for step in steps {
            kept.is_taken[step.link] = true;
        }
    }
    (!sides.is_empty()).then(|| Untangled { main, sides, joined, left_out: lines.len() - kept.lines.len() })
}

/// A ring as an open line that ends at its start.
fn opened(line: &Line) -> Line {
    let again = line.points.first().filter(|_| line.closed);
    Line { points: line.points.iter().chain(again).copied().collect(), closed: false }
}

/// For each line, whether its name says that it is a side road. Where most names do, that is the circuit's own name.
fn named_aside(lines: &[Line], names: &[String], total_m: f64) -> Vec<bool> {
    let says_so = |index: usize| names.get(index).is_some_and(|name| role_in_name(name).is_some());
    let aside_m: f64 = (0..lines.len()).filter(|&index| says_so(index)).map(|index| lines[index].length_m()).sum();
    (0..lines.len()).map(|index| says_so(index) && aside_m < total_m / 2.0).collect()
}

/// The file's first line sets the direction, and the start of a lap.
fn start_with_first_in_file(trail: &mut Trail) {
    let first = |steps: &[Step]| (0..steps.len()).min_by_key(|&index| steps[index].link).unwrap_or_default();
    if trail.steps[first(&trail.steps)].backwards {
        turn_round(&mut trail.steps);
    }
    if trail.closed {
        let start = first(&trail.steps);
        trail.steps.rotate_left(start);
    }
}

fn turn_round(steps: &mut [Step]) {
    steps.reverse();
    for step in steps {
        step.backwards = !step.backwards;
    }
}

/// The parts of a graph that are in a road.
struct Kept<'graph> {
    graph: &'graph Graph,
    /// By link.
    is_taken: Vec<bool>,
    /// By node.
    is_on_road: Vec<bool>,
    lines: BTreeSet<usize>,
}

impl<'graph> Kept<'graph> {
    fn new(graph: &'graph Graph) -> Self {
        let (is_taken, is_on_road) = (vec![false; graph.links.len()], vec![false; graph.exits.len()]);
        Self { graph, is_taken, is_on_road, lines: BTreeSet::new() }
    }

    fn add(&mut self, steps: &[Step]) {
        for step in steps {
            let link = &self.graph.links[step.link];
            self.is_taken[step.link] = true;
            self.lines.insert(link.line);
            for node in link.nodes {
                self.is_on_road[node] = true;
            }
        }
    }
}
