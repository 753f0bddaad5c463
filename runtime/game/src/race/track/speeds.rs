//! How fast a line can be driven.

use chicane_formats::CarSettings;

use super::Path;
use crate::race::car::{FALL_MPS2, GRAVITY_MPS2, spare_grip_mps2};

/// The rest of the grip is kept for corrections.
const PLANNED_GRIP_SHARE: f64 = 0.98;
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

/// The speed at each point: as fast as grip allows, and slow enough to make every later corner.
pub(super) fn profile(path: &Path, curvatures: &[f64], conditions: &[Conditions]) -> Vec<f64> {
    let planner = Planner { path, curvatures, conditions };
    let mut speeds_mps: Vec<f64> = (0..path.len()).map(|index| planner.cornering_speed_mps(index)).collect();
    for _ in 0..JUMP_TRIES {
        planner.limit_by_engine(&mut speeds_mps);
        planner.limit_by_brakes(&mut speeds_mps);
        if !planner.ease_bad_jumps(&mut speeds_mps) {
            break;
        }
    }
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

    fn cornering_speed_mps(&self, index: usize) -> f64 {
        let (Conditions { limits, bank_mps2, .. }, curvature) = (self.conditions[index], self.curvatures[index]);
        let grip_mps2 = (self.grip_mps2(index) + bank_mps2 * curvature.signum()).max(0.0);
        let speed_mps = (grip_mps2 / curvature.abs().max(f64::EPSILON)).sqrt();
        speed_mps.max(CRAWL_MPS).min(limits.top_speed_mps)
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
            let squared = speed_mps * speed_mps + 2.0 * push_mps2 * self.path.leg_m(index);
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

    /// Slows each take-off that lands off the line or too fast. Says whether there was any.
    fn ease_bad_jumps(&self, speeds_mps: &mut [f64]) -> bool {
        let mut eased = false;
        for index in 0..self.path.len() {
            if speeds_mps[index] > CRAWL_MPS && !self.lands_well(index, speeds_mps) {
                speeds_mps[index] *= JUMP_EASING;
                eased = true;
            }
        }
        eased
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
