//! One surface where roads overlap. The earlier road keeps all of its own, and the later keeps what lies outside it.
//!
//! Meshes, collision and outlines all start here, so they agree.

use std::collections::BTreeSet;
use std::ops::Range;

use chicane_formats::RoadStyle;
use glam::{DVec2, DVec3};

use super::Network;
use super::contact::{Contact, TOUCH_M};
use super::polygon::{Polygon, Quad, divide, remainder, shares_inside};
use crate::Road;
use crate::maths::{at_height, box_around, boxes_overlap, lerp, on_map, smoothstep};
use crate::memo::key_of_bits;
use crate::mesh::{KERB_M, LINE_WIDTH_M};
use crate::road::Frame;

/// A segment is cut into this many columns, so that it can twist smoothly and bend to meet another's edge.
const COLUMNS: usize = 10;
/// Where two edges run together, the earlier road's is kept until the later stands out by this much.
const FLUSH_M: f64 = 0.01;

/// One segment, and the segments of other roads that it may share a surface with.
pub(crate) struct Overlap<'network> {
    road: &'network Road,
    segment: usize,
    /// In the order of the network's roads.
    others: Vec<Other<'network>>,
}

struct Other<'network> {
    road: &'network Road,
    segment: usize,
    is_earlier: bool,
    quad: Quad,
}

/// How much of each side of a road so wide the kerb or the edge line takes.
pub(crate) fn border_m(style: RoadStyle, width_m: f64) -> f64 {
    (if style.kerbs { KERB_M.0 } else { LINE_WIDTH_M }).min(width_m * KERB_M.1)
}

impl Network {
    /// The overlap of each of some segments of the road at `index`, where it has one.
    pub(crate) fn overlaps(&self, index: usize, segments: Range<usize>) -> Vec<Option<Overlap<'_>>> {
        let contacts: Vec<&Contact> = self.contacts_within(index, segments.clone()).collect();
        segments.map(|segment| self.overlap(index, segment, &contacts)).collect()
    }

    /// `key`, with all that [`Self::overlaps`] reads of other roads. It is unchanged where there are none.
    pub(crate) fn with_overlaps_key(&self, mut key: u64, index: usize, segments: Range<usize>) -> u64 {
        for contact in self.contacts_within(index, segments.clone()) {
            let other = &self.roads[contact.other].road;
            let [first, last] = [contact.theirs.start, contact.theirs.end - 1].map(|at| other.segments()[at].piece);
            let [from, to] = [contact.own.start, contact.own.end].map(|at| at.wrapping_sub(segments.start) as u64);
            key = key_of_bits([key, from, to, u64::from(contact.other < index)]);
            for piece in &other.pieces()[first as usize..=last as usize] {
                key = key_of_bits([key, piece.key]);
            }
        }
        key
    }

    fn contacts_within(&self, index: usize, segments: Range<usize>) -> impl Iterator<Item = &Contact> {
        let contacts = self.roads[index].contacts.iter();
        contacts.filter(move |contact| contact.own.start < segments.end && segments.start < contact.own.end)
    }

    fn overlap(&self, index: usize, segment: usize, contacts: &[&Contact]) -> Option<Overlap<'_>> {
        let mut candidates = BTreeSet::new();
        for contact in contacts.iter().filter(|contact| contact.own.contains(&segment)) {
            candidates.extend(contact.theirs.clone().map(|theirs| (contact.other, theirs)));
        }
        if candidates.is_empty() {
            return None;
        }
        let road = &*self.roads[index].road;
        let [low, high] = box_around(whole_quad(road, segment))?;
        let mut others = Vec::new();
        for (other, segment) in candidates {
            let road = &*self.roads[other].road;
            let quad = whole_quad(road, segment);
            if boxes_overlap(box_around(quad)?, [low - TOUCH_M, high + TOUCH_M]) {
                others.push(Other { road, segment, is_earlier: other < index, quad });
            }
        }
        Some(Overlap { road, segment, others })
    }
}

impl Overlap<'_> {
    /// Whether an earlier road may take some of the segment, or bend it.
    pub fn yields(&self) -> bool {
        self.others.iter().any(|other| other.is_earlier) || self.road.crowns_m(self.segment) != [0.0; 2]
    }

    /// What the segment keeps of each of its strips: its left edge line, the rest of that border, its middle, and the
    /// same again on the right.
    pub fn kept_strips(&self) -> [Vec<Polygon>; 5] {
        let style = self.road.segments()[self.segment].style;
        let lines_m = |frame: &Frame| {
            let border_m = border_m(style, frame.left_m + frame.right_m);
            let (line_m, left_m, right_m) = (LINE_WIDTH_M.min(border_m), -frame.left_m, frame.right_m);
            [left_m, left_m + line_m, left_m + border_m, right_m - border_m, right_m - line_m, right_m]
        };
        std::array::from_fn(|strip| self.kept(|frame| [lines_m(frame)[strip], lines_m(frame)[strip + 1]]))
    }

    /// What the segment keeps of a strip. `laterals_m` gives the strip's left and right at a cross-section.
    pub fn kept(&self, laterals_m: impl Fn(&Frame) -> [f64; 2]) -> Vec<Polygon> {
        let [near_left, near_right, far_right, far_left] = quad(self.road, self.segment, laterals_m);
        let frame = &self.road.segments()[self.segment].near;
        let share = near_left.distance(near_right) / (frame.left_m + frame.right_m);
        let columns = ((share * COLUMNS as f64).round() as usize).max(1);
        let mut cells = Vec::new();
        if near_left == near_right {
            return cells;
        }
        for column in 0..columns {
            let [from, to] = [column, column + 1].map(|line| line as f64 / columns as f64);
            let (near, far) = (|share| near_left.lerp(near_right, share), |share| far_left.lerp(far_right, share));
            cells.push(vec![near(from), near(to), far(to), far(from)]);
        }
        let earlier: Vec<Quad> = self.others.iter().filter(|other| other.is_earlier).map(|other| other.quad).collect();
        divide(cells, &earlier).1
    }

    /// The parts of some polygons that lie between another road's kerbs, and the rest.
    pub fn divide_by_mouths(&self, polygons: Vec<Polygon>) -> (Vec<Polygon>, Vec<Polygon>) {
        let between_kerbs = |other: &Other<'_>| {
            let style = other.road.segments()[other.segment].style;
            quad(other.road, other.segment, |frame| {
                let border_m = border_m(style, frame.left_m + frame.right_m);
                [border_m - frame.left_m, frame.right_m - border_m]
            })
        };
        divide(polygons, &self.others.iter().map(between_kerbs).collect::<Vec<Quad>>())
    }

    /// A point of the segment's surface. On an earlier road's edge it has that road's height.
    pub fn point(&self, map: DVec2) -> DVec3 {
        let mut height_m = self.road.beside_segment(map, self.segment).height_m;
        for run in self.others.chunk_by(|a, b| a.road.id() == b.road.id()).rev().filter(|run| run[0].is_earlier) {
            let gap = |other: &&Other<'_>| other.road.segments()[other.segment].near.map().distance_squared(map);
            let Some(nearest) = run.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))) else { continue };
            let beside = nearest.road.beside(map, nearest.segment);
            height_m = lerp(beside.height_m, height_m, smoothstep(0.0, TOUCH_M, beside.gap_m()));
        }
        at_height(map, height_m)
    }

    /// The shares of the segment between which its left edge (0) or its right (1) is still an edge of the surface.
    pub fn kept_edge(&self, side: usize) -> Vec<[f64; 2]> {
        self.edge_outside(side, |_, _| true)
    }

    /// The same, counting only the other roads' segments that `counts` picks.
    pub(super) fn edge_outside(&self, side: usize, counts: impl Fn(&Road, usize) -> bool) -> Vec<[f64; 2]> {
        let edge = |out_m: f64| {
            let [near_left, near_right, far_right, far_left] =
                quad(self.road, self.segment, |frame| [-frame.left_m - out_m, frame.right_m + out_m]);
            if side == 0 { [near_left, far_left] } else { [near_right, far_right] }
        };
        let (inset, outset) = (edge(-FLUSH_M), edge(FLUSH_M));
        let others = self.others.iter().filter(|other| counts(other.road, other.segment));
        let taken = others.filter_map(|other| shares_inside(if other.is_earlier { inset } else { outset }, other.quad));
        remainder(taken.collect())
    }
}

fn quad(road: &Road, segment: usize, laterals_m: impl Fn(&Frame) -> [f64; 2]) -> Quad {
    let ends = [&road.segments()[segment].near, road.far(segment)];
    let [[near_left, near_right], [far_left, far_right]] =
        ends.map(|frame| laterals_m(frame).map(|lateral_m| on_map(frame.point(lateral_m))));
    [near_left, near_right, far_right, far_left]
}

fn whole_quad(road: &Road, segment: usize) -> Quad {
    quad(road, segment, |frame| [-frame.left_m, frame.right_m])
}
