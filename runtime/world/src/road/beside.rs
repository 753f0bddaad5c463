//! Measures a place on the map square to the road's cross-sections, which is how the surface itself is laid.

use glam::DVec2;

use super::Road;
use crate::maths::lerp;

/// The most segments that a search goes from its hint. Beyond a bend's centre it would otherwise go right round.
const LONGEST_WALK: usize = 512;

/// A place on or beside the road.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beside {
    pub segment: usize,
    /// To the right of the centre line.
    pub lateral_m: f64,
    /// The road's left edge and its right, measured in the same way.
    pub edges_m: [f64; 2],
    /// How far it is past the end of an open road, or before its start.
    pub past_end_m: f64,
    /// The height of the surface, with its slope and bank carried on beyond its edges.
    pub height_m: f64,
}

impl Beside {
    /// How far it is outside the surface: 0 on it.
    pub fn gap_m(&self) -> f64 {
        (self.edges_m[0] - self.lateral_m).max(self.lateral_m - self.edges_m[1]).max(self.past_end_m)
    }
}

impl Road {
    /// Measures from the segment whose two cross-sections the place lies between, looking first at `hint`.
    pub(crate) fn beside(&self, map: DVec2, hint: usize) -> Beside {
        let mut segment = hint;
        let step = if self.segment_ends_m(segment, map)[0] < 0.0 { -1 } else { 1 };
        for _ in 0..LONGEST_WALK {
            let [past_near_m, past_far_m] = self.segment_ends_m(segment, map);
            let has_arrived = if step < 0 { past_near_m >= 0.0 } else { past_far_m <= 0.0 };
            match self.neighbour(segment, step) {
                Some(next) if !has_arrived => segment = next,
                _ => break,
            }
        }
        self.beside_segment(map, segment)
    }

    /// Measures from one segment, wherever the place is.
    pub(crate) fn beside_segment(&self, map: DVec2, segment: usize) -> Beside {
        let (near, far) = (&self.segments[segment].near, self.far(segment));
        let [past_near_m, past_far_m] = self.segment_ends_m(segment, map);
        let length_m = past_near_m - past_far_m;
        let share = if length_m > 1e-6 { past_near_m / length_m } else { 0.5 };
        let within = share.clamp(0.0, 1.0);
        let frame = near.towards(far, within);
        let lateral_m = (map - frame.map()).dot(frame.right());
        let past_end_m = (-past_near_m).max(past_far_m).max(0.0);
        let climb = (far.position.y - near.position.y) / self.segments[segment].length_m;
        let centre_m = frame.position.y + climb * past_end_m.copysign(share - 0.5);
        let tilt = lerp(libm::tan(near.bank_rad), libm::tan(far.bank_rad), within);
        let edges_m = [-frame.left_m, frame.right_m];
        let across = (lateral_m + frame.left_m) / (frame.left_m + frame.right_m);
        // A parabola between the edges, and its tangents beyond them.
        let arch = 4.0 * if (0.0..=1.0).contains(&across) { across * (1.0 - across) } else { across.min(1.0 - across) };
        let [near_crown_m, far_crown_m] = self.crowns_m(segment);
        let crown_m = lerp(near_crown_m, far_crown_m, within) * arch;
        Beside { segment, lateral_m, edges_m, past_end_m, height_m: centre_m - lateral_m * tilt + crown_m }
    }

    /// How far a segment's middle stands above the line between its edges, at its near end and its far end.
    pub(crate) fn crowns_m(&self, segment: usize) -> [f64; 2] {
        [segment, segment + 1].map(|frame| self.crowns_m.get(frame).copied().unwrap_or(0.0))
    }

    /// The segment some steps on or back. `None` past the end of a road that doesn't come round to its start.
    pub(crate) fn neighbour(&self, segment: usize, steps: isize) -> Option<usize> {
        let (count, wanted) = (self.segments.len() as isize, segment as isize + steps);
        ((0..count).contains(&wanted) || self.is_ring()).then(|| wanted.rem_euclid(count) as usize)
    }

    /// Whether its end lies at its start. A closed road of sections wraps without doing so.
    pub(crate) fn is_ring(&self) -> bool {
        self.closed && self.segments.first().is_some_and(|first| first.near.map().distance(self.end.map()) < 1.0)
    }

    /// How far a place is past a segment's near cross-section, and past its far one.
    fn segment_ends_m(&self, segment: usize, map: DVec2) -> [f64; 2] {
        [&self.segments[segment].near, self.far(segment)].map(|frame| (map - frame.map()).dot(frame.forward()))
    }
}
