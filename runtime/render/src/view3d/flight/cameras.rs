use chicane_game::balloon::FlightScene;
use chicane_world::World;
use chicane_world::flight::Plane;
use glam::{DVec2, DVec3};

use crate::view3d::{Camera, CameraMode, Lens};

/// The cameras are set up for a balloon of this radius, and stand back from a larger one.
const USUAL_RADIUS_M: f64 = 3.0;
/// At the end of its reach, the balloon is this far from the middle of the picture.
const LEAD_M: f64 = 9.0;
/// The debug view shows this many times the balloon's reach, from top to bottom.
const DEBUG_HEIGHT_REACHES: f64 = 5.0;
/// Above the highest ground that can be painted, and the tallest prop on it.
const DEBUG_EYE_M: f64 = 2_000.0;

/// Where a flight is watched from. The overhead camera is the orthographic debug view.
pub fn flight_camera(mode: CameraMode, world: &World, flight: &FlightScene) -> Camera {
    let (rules, plane) = (&world.level.settings.balloon, Plane::of(&world.level));
    let balloon = plane.to_world(flight.discs.first().map_or(DVec2::ZERO, |disc| disc.centre));
    let size = (rules.radius_m / USUAL_RADIUS_M).max(1.0);
    let follow = |from: DVec3, to: DVec3, lead_m: f64, fov_deg: f64| {
        let middle = balloon - DVec3::X * balloon.x * (lead_m / rules.reach_m).min(1.0);
        Camera::looking_at(middle + from * size, middle + to * size, fov_deg)
    };
    match mode {
        CameraMode::Chase => follow(DVec3::new(0.0, 22.0, 38.0), DVec3::new(0.0, 0.0, -22.0), LEAD_M, 52.0),
        CameraMode::Bonnet => follow(DVec3::new(0.0, 3.0, -4.0), DVec3::new(0.0, -10.0, -60.0), 0.0, 62.0),
        CameraMode::Trackside => follow(DVec3::new(24.0, 12.0, 34.0), DVec3::new(-2.0, -3.0, -20.0), 0.0, 46.0),
        CameraMode::Overhead => {
            let height_m = rules.reach_m * DEBUG_HEIGHT_REACHES;
            let target = plane.to_world(DVec2::Y * height_m / 3.0);
            Camera { eye: target.with_y(DEBUG_EYE_M), target, up: DVec3::NEG_Z, lens: Lens::Orthographic { height_m } }
        }
    }
}
