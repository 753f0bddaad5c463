//! The car's height above the road: up a ramp, through the air and down again.

use chicane_world::maths::lerp;
use chicane_world::{Road, World};
use serde::{Deserialize, Serialize};

use super::along::wrapped;
use super::car::Car;
use super::ramps::floor;
use crate::TICK_S;

/// Stronger than the real thing, so that a jump at top speed lands within sight.
pub(super) const GRAVITY_MPS2: f64 = 25.0;
/// The nose is ahead of the wheels, so on the way up it clears what they will have by this much later.
const NOSE_LEAD_S: f64 = 0.05;

/// It is the default whenever the car is on the road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Jump {
    height_m: f64,
    height_before_m: f64,
    pub climb_mps: f64,
    pub is_flying: bool,
}

impl Jump {
    /// `blend` of the way from the tick before to this one.
    pub fn height_m(&self, blend: f64) -> f64 {
        lerp(self.height_before_m, self.height_m, blend)
    }

    /// The height of the things that the car passes over.
    pub fn clearance_m(&self) -> f64 {
        self.height_m + self.climb_mps.max(0.0) * NOSE_LEAD_S
    }

    /// Follows a tick's move from `before` to `car`. Returns whether a ramp's side or lip undid part of it.
    pub fn follow(&mut self, world: &World, road: &Road, before: Car, car: &mut Car) -> bool {
        if *self == Self::default() && world.objects.structures().next().is_none() {
            return false;
        }
        let ground_of = |car: Car| {
            let frame = road.frame_at(wrapped(world, road, car.distance_m));
            frame.point(frame.lateral_m(car.offset))
        };
        let floor_under = |car: Car| floor(world, [ground_of(before), ground_of(car)], self.height_m);
        let mut under = floor_under(*car);
        let is_blocked = under.blocks;
        if is_blocked {
            let speed_mps = car.speed_mps.min(world.level.settings.handling.crash_speed_mps);
            let alongside = Car { offset: before.offset, ..*car };
            let held_back = Car { distance_m: before.distance_m, speed_mps, ..*car };
            let free = [alongside, held_back].into_iter().find(|&moved| !floor_under(moved).blocks);
            *car = free.unwrap_or(Car { speed_mps, ..before });
            under = floor_under(*car);
        }

        let falling_mps = self.climb_mps - GRAVITY_MPS2 * TICK_S;
        let fallen_m = self.height_m + falling_mps * TICK_S;
        self.height_before_m = self.height_m;
        self.is_flying = fallen_m > under.height_m;
        self.height_m = if self.is_flying { fallen_m } else { under.height_m };
        self.climb_mps = if self.is_flying { falling_mps } else { under.rise_m / TICK_S };
        is_blocked
    }
}
