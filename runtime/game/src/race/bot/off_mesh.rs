//! Ways back for a car that is where the navmesh can't guide it.

use chicane_world::maths::{at_height, on_map};
use glam::{DVec2, DVec3};

use super::View;

/// A car this close to the navmesh is as good as on it.
const NEAR_MESH_M: f64 = 1.0;
/// A place that is less than this far ahead of a car is beside it.
const ABREAST_M: f64 = 0.1;
const SIGHT_RADIUS_M: f64 = 0.1;
/// Ways are tried in steps of this length.
const STEP_M: f64 = 2.0;
/// The furthest that a car backs out of a gap.
const LONGEST_GAP_M: f64 = 60.0;
/// The furthest that a way over land is tried.
const LONGEST_WAY_M: f64 = 200.0;
/// Where to rejoin the line, in order of choice, as distances before the best place.
const EARLIER_M: [f64; 8] = [0.0, 10.0, 20.0, 30.0, 40.0, 55.0, 70.0, 90.0];

/// Where to reverse to, for a car that has driven into a gap on the road with no room to turn in.
pub(super) fn mouth_of_gap(view: &View) -> Option<DVec2> {
    let car = view.car;
    let along = view.line().path.tangent(view.place.index);
    let is_between_walls = has_wall(view, along.perp()) && has_wall(view, -along.perp());
    if car.facing.dot(along) < 0.0 || !is_between_walls || is_near_mesh(view, car.position) {
        return None;
    }
    let behind = |back_m: f64| car.position - at_height(along, car.gradient.dot(along)) * back_m;
    let mut steps_m = (1..=(LONGEST_GAP_M / STEP_M) as u32).map(|step| f64::from(step) * STEP_M);
    let mouth_m = steps_m.find(|&back_m| is_near_mesh(view, behind(back_m)))?;
    // Going on past the mouth leaves room to steer round it.
    Some(on_map(behind(mouth_m + 2.0 * view.limits.tightest_turn_m)))
}

/// Whether a wall stands close by the car, in the direction `side`.
fn has_wall(view: &View, side: DVec2) -> bool {
    let (position, radius_m) = (view.car.position, view.limits.radius_m);
    let beside = position + at_height(side * radius_m * 2.0, 0.0);
    view.track.course().collision.sweep(position, beside, radius_m / 2.0).is_some()
}

/// Mesh doesn't count if it is behind a wall, or further on, past what may be the narrow end of the gap.
fn is_near_mesh(view: &View, position: DVec3) -> bool {
    let course = view.track.course();
    let Some(spot) = course.navmesh.locate(position, NEAR_MESH_M) else { return false };
    let ahead_m = on_map(spot.position - position).dot(view.line().path.tangent(view.place.index));
    ahead_m < ABREAST_M && course.collision.sweep(position, spot.position.with_y(position.y), SIGHT_RADIUS_M).is_none()
}

/// The place on the line to drive straight for: the one at `best_m`, or an earlier one if a cliff is in the way.
pub(super) fn goal_over_land(view: &View, best_m: f64) -> DVec2 {
    let goals = EARLIER_M.map(|earlier_m| view.line().path.point_at(best_m - earlier_m));
    on_map(goals.into_iter().find(|&goal| can_climb_to(view, goal)).unwrap_or(goals[0]))
}

fn can_climb_to(view: &View, goal: DVec3) -> bool {
    let course = view.track.course();
    let (way, length_m) = (on_map(goal) - view.car.map()).normalize_and_length();
    let mut position = view.car.position;
    for _ in 0..(length_m.min(LONGEST_WAY_M) / STEP_M).ceil() as u32 {
        position += at_height(way * STEP_M, 0.0);
        let ground = course.collision.ground(position);
        let is_uphill = on_map(ground.normal).dot(way) < 0.0;
        if ground.surface.is_none() && is_uphill && !course.navmesh.is_drivable(ground.normal) {
            return false;
        }
        position.y = ground.height_m;
    }
    // The way may end under a bridge that the line is on.
    (position.y - goal.y).abs() < STEP_M
}
