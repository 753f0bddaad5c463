//! How fast a line can be driven.

use chicane_formats::CarSettings;
use glam::DVec2;

use super::Path;
use super::quickest::Station;
use crate::race::car::{FALL_MPS2, GRAVITY_MPS2, spare_grip_mps2};

/// The rest of the grip is kept for corrections.
const PLANNED_GRIP_SHARE: f64 = 0.99;
/// The most of the grip, or of the engine, that a slope is taken to need.
const MOST_PULL_SHARE: f64 = 0.8;
/// A line is never planned slower than this, however it kinks.
const CRAWL_MPS: f64 = 3.0;
/// The lightest that a car can be and still count as on its wheels.
const HOP_M: f64 = 0.15;
/// How far from the line a jump may land.
const LANDING_ERROR_M: f64 = 0.7;
/// How much slower to try a jump that doesn't work, and how many times.
const JUMP_EASING: f64 = 0.92;
const JUMP_TRIES: usize = 24;

/// What the ground allows at one point of a line.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub limits: CarSettings,
    /// The rise for each metre along the line.
    pub grade: f64,
    /// The pull of the bank, to the right.
    pub bank_mps2: f64,
}

impl Conditions {
    /// For the optimiser, at a point whose cross-section is `range_m` along `right`.
    pub fn station(&self, centre: DVec2, right: DVec2, range_m: [f64; 2], speed_mps: f64) -> Station {
        let grip_mps2 = self.limits.grip_mps2 * PLANNED_GRIP_SHARE;
        // A car that can't hold itself on a slope has no best line, so it is planned as one that just can.
        let most_pull_mps2 = grip_mps2.min(self.limits.engine_mps2) * MOST_PULL_SHARE;
        let pull_mps2 = DVec2::new(-GRAVITY_MPS2 * self.grade, self.bank_mps2).clamp_length_max(most_pull_mps2);
        let (engine_mps2, top_speed_mps) = (self.limits.engine_mps2, self.limits.top_speed_mps);
        Station { centre, right, range_m, grip_mps2, engine_mps2, pull_mps2, top_speed_mps, speed_mps }
    }
}

/// The speed at each point: as fast as grip allows, and slow enough to make every later corner.
/// Where a crest or a ramp must be taken slower, it lowers the top speed in `conditions`.
pub(super) fn profile(path: &Path, curvatures: &[f64], conditions: &mut [Conditions]) -> Vec<f64> {
    let planner = Planner { path, curvatures, conditions };
    let mut speeds_mps = planner.cornering_speeds_mps(|top_mps| top_mps);
    let mut eased = Vec::new();
    for _ in 0..JUMP_TRIES {
        planner.limit_by_engine(&mut speeds_mps);
        planner.limit_by_brakes(&mut speeds_mps);
        let count = eased.len();
        planner.ease_bad_jumps(&mut speeds_mps, &mut eased);
        if eased.len() == count {
            break;
        }
    }
    for (index, speed_mps) in eased {
        conditions[index].limits.top_speed_mps = speed_mps;
    }
    speeds_mps
}

/// The speed at each point from which a car can still make every later corner, whatever its engine could give.
/// A share of this is the braking and cornering of a driver who uses the square of that share of the grip.
pub(super) fn envelope(path: &Path, curvatures: &[f64], conditions: &[Conditions], car: &CarSettings) -> Vec<f64> {
    let planner = Planner { path, curvatures, conditions };
    let mut speeds_mps =
        planner.cornering_speeds_mps(|top_mps| if top_mps < car.top_speed_mps { top_mps } else { 2.0 * top_mps });
    planner.limit_by_brakes(&mut speeds_mps);
    speeds_mps
}

struct Planner<'line> {
    path: &'line Path,
    curvatures: &'line [f64],
    conditions: &'line [Conditions],
}

impl Planner<'_> {
    fn grip_mps2(&self, index: usize) -> f64 {
        self.conditions[index].limits.grip_mps2 * PLANNED_GRIP_SHARE
    }

    fn cornering_speeds_mps(&self, cap_of: impl Fn(f64) -> f64) -> Vec<f64> {
        let speeds_mps =
            self.conditions.iter().zip(self.curvatures).enumerate().map(|(index, (conditions, curvature))| {
                let grip_mps2 = (self.grip_mps2(index) + conditions.bank_mps2 * curvature.signum()).max(0.0);
                let speed_mps = (grip_mps2 / curvature.abs().max(f64::EPSILON)).sqrt();
                speed_mps.max(CRAWL_MPS).min(cap_of(conditions.limits.top_speed_mps))
            });
        speeds_mps.collect()
    }

    fn spare_mps2(&self, index: usize, speed_mps: f64) -> f64 {
        let cornering_mps2 = speed_mps * speed_mps * self.curvatures[index] - self.conditions[index].bank_mps2;
        spare_grip_mps2(self.grip_mps2(index), cornering_mps2)
    }

    /// A loop is gone round twice, so that its end limits its start.
    fn legs(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (0..self.path.legs()).chain(0..if self.path.is_closed() { self.path.legs() } else { 0 })
    }

    fn limit_by_engine(&self, speeds_mps: &mut [f64]) {
        for index in self.legs() {
            let (speed_mps, next) = (speeds_mps[index], self.path.after(index));
            let push_mps2 = self.conditions[index].limits.engine_mps2.min(self.spare_mps2(index, speed_mps));
            let uphill_mps2 = (GRAVITY_MPS2 * self.conditions[index].grade).clamp(0.0, push_mps2);
            let squared = speed_mps * speed_mps + 2.0 * (push_mps2 - uphill_mps2) * self.path.leg_m(index);
            speeds_mps[next] = speeds_mps[next].min(squared.sqrt());
        }
    }

    fn limit_by_brakes(&self, speeds_mps: &mut [f64]) {
        for index in self.legs().rev() {
            let next = self.path.after(index);
            let downhill_mps2 = -GRAVITY_MPS2 * self.conditions[index].grade.clamp(-0.5, 0.0);
            let braking_mps2 = (self.spare_mps2(next, speeds_mps[next]) - downhill_mps2).max(0.0);
            let squared = speeds_mps[next] * speeds_mps[next] + 2.0 * braking_mps2 * self.path.leg_m(index);
            speeds_mps[index] = speeds_mps[index].min(squared.sqrt());
        }
    }

    /// Slows each take-off that lands off the line or too fast. Adds each to `eased`, with its new speed.
    fn ease_bad_jumps(&self, speeds_mps: &mut [f64], eased: &mut Vec<(usize, f64)>) {
        for index in 0..self.path.len() {
            if speeds_mps[index] > CRAWL_MPS && !self.lands_well(index, speeds_mps) {
                speeds_mps[index] *= JUMP_EASING;
                eased.push((index, speeds_mps[index]));
            }
        }
    }

    /// A car in the air can neither steer nor brake.
    fn lands_well(&self, take_off: usize, speeds_mps: &[f64]) -> bool {
        let (path, speed_mps) = (self.path, speeds_mps[take_off]);
        let (start, grade) = (path.points()[take_off], self.conditions[take_off].grade);
        let (mut flown_m, mut highest_m) = (0.0, 0.0_f64);
        let mut good = true;
        for index in path.onwards(take_off).skip(1) {
            flown_m += path.leg_m(path.before(index));
            let time_s = flown_m / speed_mps;
            let clearance_m = start.y + grade * flown_m - FALL_MPS2 * time_s * time_s / 2.0 - path.points()[index].y;
            if clearance_m <= 0.0 {
                break;
            }
            highest_m = highest_m.max(clearance_m);
            let error_m = path.tangent(take_off).perp_dot(path.map(index) - path.map(take_off)).abs();
            good &= error_m < LANDING_ERROR_M && speeds_mps[index] >= speed_mps * JUMP_EASING;
        }
        good || highest_m < HOP_M
    }
}
