//! Finds where lines meet: at the points that they share, and where an end stops on another line or just short of it.

use std::collections::BTreeMap;

use glam::DVec2;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line as Leg};

use super::traits::Traits;
use crate::fit::line::Line;

/// An end that meets nothing reaches this far for a line, or this share of all lines' length if that is less.
const REACH_M: f64 = 15.0;
const REACH_SHARE: f64 = 0.02;
/// A pit lane is often mapped without its way in and out.
const PIT_REACH_M: f64 = 60.0;
/// It also meets every line that is no more than this much farther than the nearest.
const TOUCH_M: f64 = 1.0;
/// In a drawing, an end that meets another may lie this close to a third line, and is then on that too.
const GRAZE_M: f64 = 0.25;
/// The widest gap between two drawn lines of one lap, as a share of the length of all lines.
const WIDEST_GAP: f64 = 0.01;
/// Cuts that are closer together than this are one.
const SAME_CUT_M: f64 = 3.0;
/// How many legs all the ends may look at between them, so that a heap of lines stays quick.
const MOST_LOOKS: usize = 3_000_000;

/// How far the places of a file's lines can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// Roads that meet share a node, and a gap is a gap.
    Map,
    Drawing,
    /// Fixes repeat by chance, so only ends meet.
    Recording,
}

/// A place on a line at which it meets another, or ends.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub along_m: f64,
    pub node: usize,
}

/// A leg, with its line's index and how far along that line it starts.
pub(super) type IndexedLeg = GeomWithData<Leg<[f64; 2]>, (usize, f64)>;

/// For each line its cuts in order, and the number of nodes. Every line must be open: a ring repeats its first point.
pub(super) fn find(lines: &[Line], traits: &[Traits], source: Source) -> (Vec<Vec<Cut>>, usize) {
    let lengths_m = lines.iter().map(Line::length_m).collect();
    let mut joints = Joints { lines, traits, source, lengths_m, cuts: Vec::new(), nodes: Vec::new() };
    joints.cut_at_shared_points();
    joints.reach_out();
    joints.merge_close_cuts();
    (joints.cuts, joints.nodes.len())
}

struct Joints<'file> {
    lines: &'file [Line],
    traits: &'file [Traits],
    source: Source,
    lengths_m: Vec<f64>,
    cuts: Vec<Vec<Cut>>,
    /// Each points to a lower one in the same place, or to itself.
    nodes: Vec<usize>,
}

/// One end of a line.
#[derive(Clone, Copy)]
struct End {
    line: usize,
    map: DVec2,
    cut: Cut,
}

/// The place on a line that is nearest to an end.
struct Near {
    line: usize,
    along_m: f64,
    gap_m: f64,
}

impl Joints<'_> {
    /// A point is a node if a line ends there, or if more than two ways lead from it.
    fn cut_at_shared_points(&mut self) {
        let key = |map: DVec2| (map * 1_000.0).round().as_i64vec2().to_array();
        let (mut places, mut ways) = (Vec::new(), Vec::new());
        for line in self.lines {
            places.extend([0, line.leg_count()].map(|index| key(line.points[index].map)));
            for leg in line.points.windows(2).filter(|_| self.source != Source::Recording) {
                let [from, to] = [leg[0].map, leg[1].map].map(key);
                ways.extend([(from, to), (to, from)].into_iter().filter(|_| from != to));
            }
        }
        ways.sort_unstable();
        ways.dedup();
        places.extend(ways.chunk_by(|a, b| a.0 == b.0).filter(|ways| ways.len() > 2).map(|ways| ways[0].0));
        places.sort_unstable();
        places.dedup();
        self.nodes = (0..places.len()).collect();
        for line in self.lines {
            let points = line.points.iter().zip(line.distances_m());
            let cuts = points.filter_map(|(point, along_m)| {
                Some(Cut { along_m, node: places.binary_search(&key(point.map)).ok()? })
            });
            self.cuts.push(cuts.collect());
        }
    }

    fn reach_out(&mut self) {
        let raced: Vec<usize> = (0..self.lines.len()).filter(|&line| !self.traits[line].is_street).collect();
        let total_m: f64 = raced.iter().map(|&line| self.lengths_m[line]).sum();
        let legs = RTree::bulk_load(raced.iter().flat_map(|&line| legs_of(&self.lines[line], line)).collect());
        let mut visits = vec![0_u32; self.nodes.len()];
        for cut in raced.iter().flat_map(|&line| &self.cuts[line]) {
            visits[cut.node] += 1;
        }
        let ends: Vec<[End; 2]> = raced.iter().map(|&line| self.ends_of(line)).collect();
        let (mut loose, most_looks) = (Vec::new(), MOST_LOOKS / (2 * ends.len()).max(1));
        for (end, other_end) in ends.iter().flat_map(|&[first, last]| [(first, last), (last, first)]) {
            let is_loose = visits[end.cut.node] == 1;
            let reach_m = match (is_loose, self.source) {
                (true, _) => REACH_M.min(total_m * REACH_SHARE),
                (false, Source::Map) => continue,
                (false, _) => GRAZE_M,
            };
            let mut nearby = lines_near(&legs, end, reach_m, most_looks);
            let own_gap_m = end.map.distance(other_end.map);
            if own_gap_m < reach_m.min(self.lengths_m[end.line] / 4.0) {
                nearby.push(Near { line: end.line, along_m: other_end.cut.along_m, gap_m: own_gap_m });
            }
            if is_loose && self.traits[end.line].is_pit && nearby.iter().all(|near| !self.carries_on(end, near)) {
                nearby = lines_near(&legs, end, PIT_REACH_M, most_looks);
                nearby.retain(|near| !self.traits[near.line].is_pit);
            }
            let least_gap_m = nearby.iter().map(|near| near.gap_m).fold(f64::INFINITY, f64::min);
            for near in nearby.iter().filter(|near| near.gap_m <= least_gap_m + TOUCH_M) {
                self.cuts[near.line].push(Cut { along_m: near.along_m, ..end.cut });
            }
            loose.extend((is_loose && nearby.is_empty()).then_some(end));
        }
        if self.source != Source::Map {
            self.close_wide_gaps(&loose, total_m * WIDEST_GAP);
        }
    }

    /// Whether a pit lane's end has found more of itself or the track, and not just a lane beside it.
    fn carries_on(&self, end: End, near: &Near) -> bool {
        let is_at_an_end = near.along_m < SAME_CUT_M || near.along_m > self.lengths_m[near.line] - SAME_CUT_M;
        near.line != end.line && (is_at_an_end || !self.traits[near.line].is_pit)
    }

    fn ends_of(&self, line: usize) -> [End; 2] {
        let (points, cuts) = (&self.lines[line].points, &self.cuts[line]);
        [(0, 0), (points.len() - 1, cuts.len() - 1)].map(|(point, cut)| End {
            line,
            map: points[point].map,
            cut: cuts[cut],
        })
    }

    fn close_wide_gaps(&mut self, loose: &[End], widest_m: f64) {
        let ends = RTree::bulk_load(loose.iter().map(|&end| GeomWithData::new(end.map.to_array(), end)).collect());
        for end in loose {
            let is_across_gap = |other: &End| {
                other.cut.node != end.cut.node
                    && (other.line != end.line || other.map.distance(end.map) < self.lengths_m[end.line] / 4.0)
            };
            let nearest = ends.nearest_neighbor_iter(end.map.to_array()).map(|other| other.data).find(is_across_gap);
            if let Some(other) = nearest.filter(|other| other.map.distance(end.map) <= widest_m) {
                self.cuts[other.line].push(Cut { node: end.cut.node, ..other.cut });
            }
        }
    }

    fn merge_close_cuts(&mut self) {
        let mut cuts = std::mem::take(&mut self.cuts);
        for (line, cuts) in cuts.iter_mut().enumerate() {
            cuts.sort_by(|a, b| a.along_m.total_cmp(&b.along_m));
            let same_m = same_cut_m(self.lengths_m[line]);
            for pair in cuts.windows(2).filter(|pair| pair[1].along_m - pair[0].along_m <= same_m) {
                let (one, other) = (self.lowest(pair[0].node), self.lowest(pair[1].node));
                self.nodes[one.max(other)] = one.min(other);
            }
        }
        for cut in cuts.iter_mut().flatten() {
            cut.node = self.lowest(cut.node);
        }
        self.cuts = cuts;
    }

    fn lowest(&mut self, mut node: usize) -> usize {
        while self.nodes[node] != node {
            self.nodes[node] = self.nodes[self.nodes[node]];
            node = self.nodes[node];
        }
        node
    }
}

/// On a line of this length, cuts this close are one. A lap may be drawn as thousands of tiny lines.
pub(super) fn same_cut_m(length_m: f64) -> f64 {
    SAME_CUT_M.min(length_m / 3.0)
}

/// Its legs that have any length.
pub(super) fn legs_of(line: &Line, index: usize) -> Vec<IndexedLeg> {
    let legs =
        line.distances_m().take(line.leg_count()).enumerate().filter(|&(point, _)| line.leg(point).length() > 1e-9);
    let legs = legs.map(|(point, along_m)| {
        let [from, to] = [point, line.step(point, 1)].map(|point| line.points[point].map.to_array());
        GeomWithData::new(Leg::new(from, to), (index, along_m))
    });
    legs.collect()
}

/// How far along its line the place on a leg is that is nearest to `map`.
pub(super) fn along_m(leg: &IndexedLeg, map: DVec2) -> f64 {
    let [from, to] = [leg.geom().from, leg.geom().to].map(DVec2::from);
    leg.data.1 + (map - from).dot((to - from).normalize()).clamp(0.0, from.distance(to))
}

/// Each other line within reach of an end.
fn lines_near(legs: &RTree<IndexedLeg>, end: End, reach_m: f64, most_looks: usize) -> Vec<Near> {
    let mut nearby = BTreeMap::new();
    let by_distance = legs.nearest_neighbor_iter_with_distance_2(end.map.to_array()).take(most_looks);
    for (leg, gap_m2) in by_distance.take_while(|(_, gap_m2)| *gap_m2 <= reach_m * reach_m) {
        let line = leg.data.0;
        nearby.entry(line).or_insert_with(|| Near { line, along_m: along_m(leg, end.map), gap_m: gap_m2.sqrt() });
    }
    nearby.remove(&end.line);
    nearby.into_values().collect()
}
