//! The tight bends of a route that have no wall outside them. A car that runs wide there may never get back.

use chicane_world::course::{Course, Part};
use chicane_world::maths::{at_height, on_map};
use glam::DVec3;

use super::Path;
use crate::race::ground::Underfoot;

/// A route is a taut line with corners, so its turn is measured over this far each way.
const BASE_M: f64 = 10.0;
/// A bend of a smaller radius than this is tight.
const TIGHT_RADIUS_M: f64 = 30.0;
/// The share of the grip that such a bend is taken with.
const GRIP_SHARE: f64 = 0.8;
/// A wall this far past the road's edge still catches a car.
const PAST_EDGE_M: f64 = 2.0;
const SIGHT_RADIUS_M: f64 = 0.1;

/// A node of the route in such a bend.
#[derive(Clone, Copy)]
pub(crate) struct OpenBend {
    /// Along the route.
    pub distance_m: f64,
    /// The fastest that keeps a car on the road.
    pub speed_mps: f64,
}

impl OpenBend {
    pub(super) fn all(course: &Course, route: &Path) -> Vec<Self> {
        (0..route.len()).filter_map(|node| Self::at(course, route, node)).collect()
    }

    fn at(course: &Course, route: &Path, node: usize) -> Option<Self> {
        let (point, distance_m) = (route.points()[node], route.distance_m(node));
        let arriving = on_map(point - route.point_at(distance_m - BASE_M)).normalize_or_zero();
        let leaving = on_map(route.point_at(distance_m + BASE_M) - point).normalize_or_zero();
        let (outward, turn) = (arriving - leaving).normalize_and_length();
        let radius_m = BASE_M / turn;
        if radius_m > TIGHT_RADIUS_M || !is_open(course, point, at_height(outward, 0.0)) {
            return None;
        }
        let limits = Underfoot::at(course, point).limits(course, point);
        Some(Self { distance_m, speed_mps: (limits.grip_mps2 * GRIP_SHARE * radius_m).sqrt() })
    }
}

/// Whether `point` is on the road, with no wall to stop a car that leaves it going `outward`.
fn is_open(course: &Course, point: DVec3, outward: DVec3) -> bool {
    if course.collision.ground(point).part != Part::Road {
        return false;
    }
    let Some(place) = course.road_position(point) else { return false };
    let frame = course.world.road.frame_at(place.distance_m);
    let side = frame.right().dot(on_map(outward)).signum();
    let beyond = frame.point(frame.lateral_m(side) + side * PAST_EDGE_M);
    course.collision.sweep(point, beyond, SIGHT_RADIUS_M).is_none_or(|hit| hit.part == Part::Prop)
}
