//! Where on the road an ace means to be: on the racing line, in a lane beside it, or on its way between them.

use chicane_world::maths::lerp;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::View;
use crate::TICK_S;

/// The sideways pull that a change of lane may add on a straight, and in a corner that takes all the grip, as shares of it.
const STRAIGHT_SWAY: f64 = 0.25;
const CORNER_SWAY: f64 = 0.08;
/// How quickly the last of a change dies away, in 1/s.
const SETTLING_RATE: f64 = 4.0;
/// The most that it moves aside for each metre.
const STEEPEST_SLANT: f64 = 0.1;

/// A blend of the racing line and its two lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Groove {
    /// Of the left lane and of the right. The rest is the line's.
    shares: DVec2,
    /// Of the shares, in 1/s.
    rates: DVec2,
}

/// What a groove is like at one place.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// To the right of the racing line.
    pub lateral_m: f64,
    /// How much that grows for each metre.
    pub slant: f64,
    pub curvature: f64,
    /// The fastest from which it can be driven with all the grip.
    pub envelope_mps: f64,
}

impl Groove {
    pub fn is_on_line(self) -> bool {
        self == Self::default()
    }

    /// The left lane for -1, the right for 1, and the line for 0.
    pub fn settled_in(side: f64) -> Self {
        Self { shares: DVec2::new(-side, side).max(DVec2::ZERO), rates: DVec2::ZERO }
    }

    pub fn course_at(self, view: &View, ahead_m: f64) -> Course {
        let line = view.line();
        let (index, along) = line.path.leg_from(view.place.index, view.place.distance_m + ahead_m);
        let (next, along) = (line.path.after(index), along.clamp(0.0, 1.0));
        let blend = |values: &[f64]| values[index] + (values[next] - values[index]) * along;
        // A side road has only its plan.
        let envelope_mps = if view.side.is_some() { &line.speeds_mps } else { &view.track.lanes().envelope_mps };
        let on_line = Course {
            lateral_m: 0.0,
            slant: 0.0,
            curvature: blend(&line.curvatures),
            envelope_mps: blend(envelope_mps),
        };
        if self.is_on_line() || view.side.is_some() {
            return on_line;
        }
        // Curvatures blend, and a corner's speed goes by the root of its radius.
        let slowness_of = |speed_mps: f64| 1.0 / (speed_mps * speed_mps);
        let (mut course, mut slowness) = (on_line, slowness_of(on_line.envelope_mps));
        for (side, lane) in view.track.lanes().sides.iter().enumerate() {
            let (share, offset_m) = (self.shares[side], blend(&lane.offsets_m));
            course.lateral_m += share * offset_m;
            course.slant +=
                share * (lane.offsets_m[next] - lane.offsets_m[index]) / line.path.leg_m(index).max(f64::EPSILON);
            course.slant += offset_m * self.rates[side] / view.car.speed_mps().max(1.0);
            course.curvature += share * (blend(&lane.curvatures) - on_line.curvature);
            slowness += share * (slowness_of(blend(&lane.envelope_mps)) - slowness_of(on_line.envelope_mps));
        }
        Course { envelope_mps: 1.0 / slowness.max(f64::EPSILON).sqrt(), ..course }
    }

    /// That alone, of [`Self::course_at`].
    pub fn curvature_at(self, view: &View, ahead_m: f64) -> f64 {
        let line = view.line();
        let (index, along) = line.path.leg_from(view.place.index, view.place.distance_m + ahead_m);
        let blend = |values: &[f64]| lerp(values[index], values[line.path.after(index)], along.clamp(0.0, 1.0));
        let on_line = blend(&line.curvatures);
        if self.is_on_line() || view.side.is_some() {
            return on_line;
        }
        let lanes = DVec2::from(view.track.lanes().sides.each_ref().map(|lane| blend(&lane.curvatures)));
        on_line + self.shares.dot(lanes - on_line)
    }

    /// Moves towards a `side`, or to the line for 0, as fast as the spare grip allows.
    pub fn ease_to(&mut self, view: &View, side: f64) {
        let goal = Self::settled_in(if view.side.is_some() { 0.0 } else { side });
        let (way, gap) = ((goal.shares - self.shares).normalize_or_zero(), goal.shares.distance(self.shares));
        if (gap < 0.002 && self.rates.length() < 0.01) || view.side.is_some() {
            *self = goal;
            return;
        }
        let (speed_mps, grip_mps2) = (view.car.speed_mps(), view.limits.grip_mps2);
        let load = (speed_mps * speed_mps * self.course_at(view, 0.0).curvature.abs() / grip_mps2).min(1.0);
        let span_m = DVec2::from(view.track.lanes().sides.each_ref().map(|lane| lane.offsets_m[view.place.index]))
            .length()
            .max(1.0);
        let most = grip_mps2 * lerp(STRAIGHT_SWAY, CORNER_SWAY, load) / span_m;
        // It must be able to stop even if a corner comes.
        let stopping = (2.0 * grip_mps2 * CORNER_SWAY / span_m * gap).sqrt();
        let fastest = stopping.min(gap * SETTLING_RATE).min(STEEPEST_SLANT * speed_mps / span_m);
        self.rates += (way * fastest - self.rates).clamp_length_max(most * TICK_S);
        self.shares = (self.shares + self.rates * TICK_S).max(DVec2::ZERO);
        self.shares /= self.shares.element_sum().max(1.0);
    }
}
