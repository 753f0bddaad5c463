//! The course's gates, each with its place on the racing line.

use chicane_world::course::{self, Course};
use chicane_world::maths::{forward, on_map};
use glam::{DVec2, DVec3};

use super::{Path, PathPosition, Track};

/// A line keeps this far inside the posts of a gate that doesn't span the road.
const POST_GAP_M: f64 = 1.5;
/// A line may pass this far outside the posts of one that does, where there is ground to drive on.
const VERGE_M: f64 = 10.0;
/// The room that a line has round the route's own way through a gate, however the gate stands.
const LEEWAY_M: f64 = 0.3;
/// A car this close to the line, and this close to a gate along it, is taking the line through that gate.
const ON_LINE_M: f64 = 2.0;
const LEVEL_M: f64 = 15.0;

pub(crate) struct Gate {
    gate: course::Gate,
    /// Where the route goes through it, and at what share of the route's length.
    through: DVec3,
    share: f64,
    /// Along the racing line, once there is one.
    pub line_m: f64,
}

impl Gate {
    /// Every gate of a course whose cars follow `route`.
    pub(super) fn all(course: &Course, route: &Path) -> Vec<Self> {
        let mut nodes = vec![None; course.gates.len()];
        if course.route.is_complete() {
            for (index, node) in course.route.nodes.iter().enumerate() {
                node.gate
                    .and_then(|gate| nodes.get_mut(gate as usize))
                    .into_iter()
                    .for_each(|slot| *slot = Some(index));
            }
        }
        let gates = course.gates.iter().zip(nodes).enumerate().map(|(index, (&gate, node))| {
            let found_m = || if index == 0 { 0.0 } else { route.nearest(gate.position).distance_m };
            let distance_m = node.map_or_else(found_m, |node| route.distance_m(node));
            Self { gate, through: route.point_at(distance_m), share: distance_m / route.length_m(), line_m: 0.0 }
        });
        gates.collect()
    }

    /// Finds where `line` crosses each gate. The distances never fall, and the first is near 0.
    pub(super) fn place_all(gates: &mut [Self], line: &Path) {
        let mut last_m = f64::MIN;
        for gate in gates {
            let (expected_m, near_m) = (gate.share * line.length_m(), gate.place_on(line).distance_m);
            let ahead = forward(gate.gate.heading_rad);
            let squareness = line.tangent_at(near_m).dot(ahead);
            let short_m = on_map(gate.gate.position - line.point_at(near_m)).dot(ahead);
            let crossing_m = near_m + if squareness.abs() > 0.5 { short_m / squareness } else { 0.0 };
            last_m = last_m.max(expected_m + line.gap_m(expected_m, crossing_m));
            gate.line_m = last_m;
        }
    }

    pub(super) fn place_on(&self, path: &Path) -> PathPosition {
        path.follow(on_map(self.through), path.leg_at(self.share * path.length_m()).0)
    }

    /// The part of a rib that leads through it, to the `right` of `from`.
    pub(super) fn opening_m(&self, from: DVec2, right: DVec2) -> [f64; 2] {
        let [a_m, b_m, through_m] =
            [self.gate.posts()[0], self.gate.posts()[1], self.through].map(|point| (on_map(point) - from).dot(right));
        let inset_m = if self.gate.spans_road { -VERGE_M } else { POST_GAP_M };
        [(a_m.min(b_m) + inset_m).min(through_m - LEEWAY_M), (a_m.max(b_m) - inset_m).max(through_m + LEEWAY_M)]
    }

    /// The share of a move after which it passes the gate, if it does. `place` is where the move ends on the line.
    pub fn crossing(&self, track: &Track, [from, to]: [DVec3; 2], place: PathPosition) -> Option<f64> {
        if !self.gate.is_crossed(from, to) || !self.is_own_car(track, to, place) {
            return None;
        }
        let [before_m, after_m] =
            [from, to].map(|point| on_map(point - self.gate.position).dot(forward(self.gate.heading_rad)));
        Some(if before_m * after_m < 0.0 { before_m / (before_m - after_m) } else { 1.0 })
    }

    /// Whether a car has gone back through it. One that comes by at another point of the lap has not.
    pub fn is_crossed_backwards(&self, track: &Track, [from, to]: [DVec3; 2], place: PathPosition) -> bool {
        self.gate.one_way
            && self.gate.is_crossed(to, from)
            && self.is_level_with(track, place)
            && self.is_own_car(track, to, place)
    }

    /// The line's own way through always counts, even where it runs over open land beside another road.
    fn is_own_car(&self, track: &Track, position: DVec3, place: PathPosition) -> bool {
        let on_line = self.is_level_with(track, place) && place.lateral_m.abs() < ON_LINE_M;
        on_line || track.course().is_on_stretch_of(&self.gate, position)
    }

    fn is_level_with(&self, track: &Track, place: PathPosition) -> bool {
        track.line().path.gap_m(self.line_m, place.distance_m).abs() < LEVEL_M
    }
}
