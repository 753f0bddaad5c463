//! Angles and map directions, the same on every platform.
//!
//! A map vector is world (x, z): east and south. A heading is radians clockwise from north.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

/// The unit map vector of a heading.
pub fn forward(heading_rad: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(heading_rad);
    DVec2::new(sin, -cos)
}

/// The unit map vector a quarter turn clockwise from a heading.
pub fn right(heading_rad: f64) -> DVec2 {
    forward(heading_rad).perp()
}

/// The heading of a map vector of any length, between -π and π.
pub fn heading_of(direction: DVec2) -> f64 {
    libm::atan2(direction.x, -direction.y)
}

/// The same angle, between -π and π.
pub fn wrap_angle(angle_rad: f64) -> f64 {
    wrapped(angle_rad + PI, TAU) - PI
}

/// `rem_euclid`, which is a slow call even for a value that is in range or just below.
pub(crate) fn wrapped(value: f64, period: f64) -> f64 {
    if value.abs() < period { if value < 0.0 { value + period } else { value } } else { value.rem_euclid(period) }
}

/// The place on the map straight above or below a point of the world.
pub fn on_map(position: DVec3) -> DVec2 {
    DVec2::new(position.x, position.z)
}

/// The point of the world at this height over a place on the map.
pub fn at_height(map: DVec2, height_m: f64) -> DVec3 {
    DVec3::new(map.x, height_m, map.y)
}

/// The smallest map box that holds all of `boxes`. A box is its lowest corner and its highest.
pub fn enclosing(boxes: impl IntoIterator<Item = [DVec2; 2]>) -> Option<[DVec2; 2]> {
    boxes.into_iter().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// The smallest map box that holds all of `points`.
pub fn box_around(points: impl IntoIterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    enclosing(points.into_iter().map(|point| [point; 2]))
}

/// Whether two map boxes have any place in common.
pub(crate) fn boxes_overlap(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    a[0].cmple(b[1]).all() && b[0].cmple(a[1]).all()
}

/// How far a place is from a map box: 0 inside it.
pub fn gap_to_box(map: DVec2, [low, high]: [DVec2; 2]) -> f64 {
    map.distance(map.max(low).min(high))
}

/// `share` of the way from one value to another. Outside 0 to 1, it carries on past them.
pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// 0 up to `start`, 1 from `end`, and an S-curve between.
pub fn smoothstep(start: f64, end: f64, value: f64) -> f64 {
    let share = ((value - start) / (end - start).max(f64::EPSILON)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Rounds to a number of decimals, to keep files readable.
pub fn rounded(value: f64, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}
