//! The debug view's collision discs.

use std::f64::consts::TAU;

use chicane_formats::Colour;
use chicane_game::Particle;
use chicane_game::balloon::FlightDisc;
use chicane_world::flight::{Plane, colour_of};
use glam::DVec2;

use crate::view3d::Camera;

/// The width of an outline, as a share of the picture's height.
const LINE_SHARE: f64 = 0.008;
const MOST_DOTS: f64 = 400.0;
const BALLOON_COLOUR: Colour = Colour([20, 24, 40]);
/// Just under the camera, nothing hides a disc. Seen straight down, height moves nothing.
const UNDER_EYE_M: f64 = 10.0;

/// Dots so close that they join, round the disc's edge, and one at its centre.
pub(super) fn outline(disc: &FlightDisc, camera: &Camera) -> impl Iterator<Item = Particle> + use<> {
    let (FlightDisc { kind, centre, radius_m }, line_m) = (*disc, camera.height_seen_m(1.0) * LINE_SHARE);
    let plane = Plane { altitude_m: camera.eye.y - UNDER_EYE_M };
    let count = (TAU * radius_m / line_m * 3.0).clamp(8.0, MOST_DOTS) as u32;
    let edge = (0..count).map(move |dot| DVec2::from_angle(TAU * f64::from(dot) / f64::from(count)) * radius_m);
    edge.chain([DVec2::ZERO]).map(move |away| Particle {
        position: plane.to_world(centre + away),
        size_m: line_m as f32,
        colour: kind.map_or(BALLOON_COLOUR, colour_of),
        opacity: 1.0,
    })
}
