//! Cars against each other, against traffic and against blocks. All are discs.

use chicane_world::maths::on_map;
use glam::{DVec2, DVec3};

use super::car::Car;

/// The share of the closing speed that comes back as a bounce.
const BOUNCE: f64 = 0.3;
/// One disc passes over another that is this far below.
const DISC_HEIGHT_M: f64 = 1.5;

/// Where two discs meet.
#[derive(Clone, Copy)]
pub(super) struct Overlap {
    /// The unit vector from the other disc towards the car.
    pub away: DVec2,
    pub depth_m: f64,
}

impl Overlap {
    /// Whether a car will overlap a disc that is `touching_m` from it when they touch.
    pub fn between(car: &Car, other: DVec3, touching_m: f64) -> Option<Self> {
        let gap = car.map() - on_map(other);
        if gap.length_squared() >= touching_m * touching_m || (car.position.y - other.y).abs() > DISC_HEIGHT_M {
            return None;
        }
        Some(Self { away: gap.normalize_or(car.facing.perp()), depth_m: touching_m - gap.length() })
    }

    /// The change in the car's velocity if the other disc, at `velocity`, doesn't give way at all.
    pub fn rebound(self, car: &Car, velocity: DVec2) -> DVec2 {
        self.away * (1.0 + BOUNCE) * (velocity - car.velocity).dot(self.away).max(0.0)
    }
}
