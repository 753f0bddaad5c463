//! The usual direction and curvature at a point.

use std::f64::consts::FRAC_PI_2;

use super::knots::Chord;
use crate::maths::wrap_angle;

/// The most that a point's farther neighbours may turn the road there, so that a zigzag can't make it loop.
const MOST_REFINED_RAD: f64 = 0.2;

/// The turn at a point, judged from its two chords alone.
#[derive(Clone, Copy)]
pub(super) struct Bend {
    before_m: f64,
    after_m: f64,
    pub heading_rad: f64,
    curvature: f64,
    /// 1 where the chords are alike enough to be taken for a circle's, falling to 0 as one outgrows the other.
    evenness: f64,
}

impl Bend {
    /// Shares the turn between the chords.
    ///
    /// A circle gives each chord a share in proportion to its length. That holds until one is twice the other;
    /// beyond that the long one's share falls away, so a straight stays straight up to a tight corner.
    pub fn between((before, after): (Option<Chord>, Option<Chord>)) -> Option<Self> {
        let (before, after) = before.zip(after)?;
        let (before_m, after_m) = (before.length_m, after.length_m);
        let ratio = (before_m / after_m).max(after_m / before_m);
        let circle_share = ratio / (1.0 + ratio);
        let long_share = circle_share.min(8.0 / 3.0 / (ratio * ratio));
        let turn_rad = wrap_angle(after.heading_rad - before.heading_rad);
        let lean_before_rad = turn_rad * if before_m > after_m { long_share } else { 1.0 - long_share };
        // The mean of each side's arc. The longer counts for more, since a wrong curvature would bend it further.
        let bulge_m = |lean_rad: f64, chord_m: f64| 2.0 * libm::sin(lean_rad.clamp(-FRAC_PI_2, FRAC_PI_2)) * chord_m;
        let curvature = (bulge_m(lean_before_rad, before_m) + bulge_m(turn_rad - lean_before_rad, after_m))
            / (before_m * before_m + after_m * after_m);
        let heading_rad = before.heading_rad + lean_before_rad;
        Some(Self { before_m, after_m, heading_rad, curvature, evenness: long_share / circle_share })
    }

    /// The heading and curvature, allowing for how the curvature changes from one neighbour to the other.
    ///
    /// Without this, a bend that tightens is drawn as a row of arcs, and its curvature ripples between points.
    pub fn refined(self, previous: Option<Self>, next: Option<Self>) -> (f64, f64) {
        let (Some(previous), Some(next)) = (previous, next) else { return (self.heading_rad, self.curvature) };
        let Self { before_m, after_m, .. } = self;
        // Each estimate holds at the middle of its three points, so those are the distances between estimates.
        let (behind_m, ahead_m) =
            ((previous.before_m + before_m + after_m) / 3.0, (before_m + after_m + next.after_m) / 3.0);
        let behind = (self.curvature - previous.curvature) / behind_m;
        let ahead = (next.curvature - self.curvature) / ahead_m;
        let (behind_weight, ahead_weight) = (after_m + next.after_m, before_m + previous.before_m);
        let slope = (behind * behind_weight + ahead * ahead_weight) / (behind_weight + ahead_weight);
        let peak = 2.0 * (ahead - behind) / (before_m + after_m);
        let heading_error_rad = (before_m * after_m * slope / 6.0).clamp(-MOST_REFINED_RAD, MOST_REFINED_RAD);
        let curvature_error = slope * (after_m - before_m) / 3.0 + before_m * after_m * peak / 12.0;
        (self.heading_rad - self.evenness * heading_error_rad, self.curvature - self.evenness * curvature_error)
    }
}
