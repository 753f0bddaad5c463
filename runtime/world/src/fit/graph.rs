//! A file's lines, cut wherever the end of one lies on another, and joined at those places.

use glam::DVec2;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line as Leg};

use super::gather::WIDEST_JOIN;
use super::line::{Line, Station};

/// An end this close to a line is on it.
const TOUCH_M: f64 = 1.0;
/// An end that touches nothing reaches this far for a line, or this share of all lines' length if that is less.
const REACH_M: f64 = 15.0;
const REACH_SHARE: f64 = 0.02;
/// Cuts that are closer together than this are one.
const SAME_CUT_M: f64 = 3.0;
/// A link's direction is measured over this much of its end.
const DIRECTION_M: f64 = 5.0;
/// Its bending is measured in steps of this.
const BENDING_STEP_M: f64 = 10.0;

/// A stretch of one line, from one node to the next. Each pair is for its start and its end.
pub(super) struct Link {
    /// The index of its line.
    pub line: usize,
    pub points: Vec<Station>,
    pub length_m: f64,
    /// The sum of its curvature squared, for each metre.
    pub bending: f64,
    pub nodes: [usize; 2],
    /// Unit vectors from each end into the link.
    pub inwards: [DVec2; 2],
    /// Whether its line runs on past each end.
    pub runs_on: [bool; 2],
}

/// A link, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub link: usize,
    pub backwards: bool,
}

impl Step {
    /// The end of the link that it starts from.
    pub fn tail(self) -> usize {
        usize::from(self.backwards)
    }

    /// The end of the link that it arrives at.
    pub fn head(self) -> usize {
        1 - self.tail()
    }
}

pub(super) struct Graph {
    /// In the order of the file.
    pub links: Vec<Link>,
    /// For each node, the steps that start there.
    pub exits: Vec<Vec<Step>>,
}

/// A leg, with its line's index and how far along that line it starts.
type IndexedLeg = GeomWithData<Leg<[f64; 2]>, (usize, f64)>;

/// The place where an end lies on a line. Line `n` has the ends `2n` and `2n + 1`.
#[derive(Clone, Copy)]
struct Cut {
    along_m: f64,
    end: usize,
}

impl Graph {
    /// Every line must be open: a ring repeats its first point.
    pub fn new(lines: &[Line]) -> Self {
        let mut cuts = find_cuts(lines);
        let mut nodes = Nodes((0..2 * lines.len()).collect());
        for cuts in &mut cuts {
            cuts.sort_by(|a, b| a.along_m.total_cmp(&b.along_m));
            for pair in cuts.windows(2).filter(|pair| pair[1].along_m - pair[0].along_m < SAME_CUT_M) {
                nodes.merge(pair[0].end, pair[1].end);
            }
        }
        let mut graph = Self { links: Vec::new(), exits: vec![Vec::new(); 2 * lines.len()] };
        for (index, line) in lines.iter().enumerate() {
            let is_ring = nodes.of(2 * index) == nodes.of(2 * index + 1);
            let is_long = |pair: &&[Cut]| pair[1].along_m - pair[0].along_m >= SAME_CUT_M;
            let pairs: Vec<&[Cut]> = cuts[index].windows(2).filter(is_long).collect();
            for (number, pair) in pairs.iter().enumerate() {
                let part = line.part(pair[0].along_m, pair[1].along_m);
                let runs_on = [is_ring || number > 0, is_ring || number + 1 < pairs.len()];
                graph.add(Link::new(index, part, [pair[0].end, pair[1].end].map(|end| nodes.of(end)), runs_on));
            }
        }
        graph
    }

    fn add(&mut self, link: Link) {
        for (node, backwards) in link.nodes.into_iter().zip([false, true]) {
            self.exits[node].push(Step { link: self.links.len(), backwards });
        }
        self.links.push(link);
    }

    pub fn start_of(&self, step: Step) -> usize {
        self.links[step.link].nodes[step.tail()]
    }

    pub fn end_of(&self, step: Step) -> usize {
        self.links[step.link].nodes[step.head()]
    }

    /// The points that these steps pass.
    pub fn line_along(&self, steps: &[Step], closed: bool) -> Line {
        let mut points: Vec<Station> = Vec::new();
        for step in steps {
            let mut part = Line { points: self.links[step.link].points.clone(), closed: false };
            if step.backwards {
                part.reverse();
            }
            let repeats = points.last().is_some_and(|last| last.map == part.points[0].map);
            points.extend(&part.points[usize::from(repeats)..]);
        }
        Line { points, closed }
    }
}

impl Link {
    fn new(line: usize, part: Line, nodes: [usize; 2], runs_on: [bool; 2]) -> Self {
        let length_m = part.length_m();
        let reach_m = DIRECTION_M.min(length_m);
        let inwards = [(0.0, reach_m), (length_m, length_m - reach_m)]
            .map(|(end_m, inner_m)| (part.station_at(inner_m).map - part.station_at(end_m).map).normalize_or_zero());
        let even = part.resampled(BENDING_STEP_M);
        let step_m = length_m / even.leg_count() as f64;
        let turns_rad = (0..even.points.len()).map(|index| even.turn_rad(index, 1));
        let bending = turns_rad.map(|turn_rad| turn_rad * turn_rad / step_m).sum();
        Self { line, points: part.points, length_m, bending, nodes, inwards, runs_on }
    }
}

/// For each line, its own two ends and the other ends that lie on it.
fn find_cuts(lines: &[Line]) -> Vec<Vec<Cut>> {
    let lengths_m: Vec<f64> = lines.iter().map(Line::length_m).collect();
    let total_m: f64 = lengths_m.iter().sum();
    let reach_m = REACH_M.min(total_m * REACH_SHARE);
    let place_of = |end: usize| lines[end / 2].points[end % 2 * lines[end / 2].leg_count()].map;
    let own_cut = |end: usize| Cut { along_m: (end % 2) as f64 * lengths_m[end / 2], end };
    let mut cuts: Vec<Vec<Cut>> = (0..lines.len()).map(|line| vec![own_cut(2 * line), own_cut(2 * line + 1)]).collect();

    let legs = RTree::bulk_load(lines.iter().enumerate().flat_map(|(index, line)| legs_of(line, index)).collect());
    let mut loose = Vec::new();
    for end in 0..2 * lines.len() {
        let (line, other_end) = (end / 2, end ^ 1);
        let mut nearby = lines_near(&legs, place_of(end), reach_m);
        nearby.retain(|near| near.line != line);
        let own_gap_m = place_of(end).distance(place_of(other_end));
        if own_gap_m < reach_m.min(lengths_m[line] / 4.0) {
            nearby.push(Near { line, along_m: own_cut(other_end).along_m, gap_m: own_gap_m });
        }
        let least_gap_m = nearby.iter().map(|near| near.gap_m).fold(f64::INFINITY, f64::min);
        for near in nearby.iter().filter(|near| near.gap_m <= least_gap_m + TOUCH_M) {
            cuts[near.line].push(Cut { along_m: near.along_m, end });
        }
        if nearby.is_empty() {
            loose.push(end);
        }
    }
    // The pieces of a long lap may have wider gaps between them.
    for &end in &loose {
        let gap_m = |other: usize| place_of(other).distance(place_of(end));
        let is_across_gap = |other: usize| other / 2 != end / 2 || gap_m(other) < lengths_m[end / 2] / 4.0;
        let others = loose.iter().copied().filter(|&other| other != end && is_across_gap(other));
        let nearest = others.min_by(|&a, &b| gap_m(a).total_cmp(&gap_m(b)));
        if let Some(other) = nearest.filter(|&other| gap_m(other) <= total_m * WIDEST_JOIN) {
            cuts[other / 2].push(Cut { end, ..own_cut(other) });
        }
    }
    cuts
}

/// Its legs that have any length.
pub(super) fn legs_of(line: &Line, index: usize) -> Vec<IndexedLeg> {
    let (mut legs, mut along_m) = (Vec::new(), 0.0);
    for (point, length_m) in line.leg_lengths_m().enumerate() {
        let [from, to] = [point, line.step(point, 1)].map(|point| line.points[point].map.to_array());
        if length_m > f64::EPSILON {
            legs.push(GeomWithData::new(Leg::new(from, to), (index, along_m)));
        }
        along_m += length_m;
    }
    legs
}

/// The place on a line that is nearest to an end.
struct Near {
    line: usize,
    along_m: f64,
    gap_m: f64,
}

fn lines_near(legs: &RTree<IndexedLeg>, place: DVec2, reach_m: f64) -> Vec<Near> {
    let mut nearby = Vec::new();
    for leg in legs.locate_within_distance(place.to_array(), reach_m * reach_m) {
        let (line, start_m) = leg.data;
        let [from, to] = [leg.geom().from, leg.geom().to].map(DVec2::from);
        let share = ((place - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        let (along_m, gap_m) = (start_m + share * from.distance(to), from.lerp(to, share).distance(place));
        nearby.push(Near { line, along_m, gap_m });
    }
    nearby.sort_by(|a, b| a.line.cmp(&b.line).then(a.gap_m.total_cmp(&b.gap_m)).then(a.along_m.total_cmp(&b.along_m)));
    nearby.dedup_by_key(|near| near.line);
    nearby
}

/// Which ends are in one place: each points to a lower one there, or to itself.
struct Nodes(Vec<usize>);

impl Nodes {
    fn of(&self, mut end: usize) -> usize {
        while self.0[end] != end {
            end = self.0[end];
        }
        end
    }

    fn merge(&mut self, one: usize, other: usize) {
        let (one, other) = (self.of(one), self.of(other));
        self.0[one.max(other)] = one.min(other);
    }
}
