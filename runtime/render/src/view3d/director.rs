//! Cameras that follow a car.

use std::sync::{Arc, Weak};

use chicane_formats::{Level, Passage};
use chicane_game::{Actor, Scene};
use chicane_world::maths::{at_height, forward, on_map, wrap_angle};
use chicane_world::{World, cameras};
use glam::DVec3;

use super::Camera;

/// How long a following camera takes to come most of the way round behind a turning car.
const LAG_S: f64 = 0.16;
/// After a longer gap, or a step back in time, the camera starts afresh.
const LONGEST_GAP_S: f64 = 0.5;
/// The speed at which the view is widest.
const FAST_MPS: f64 = 60.0;

/// A trackside camera zooms to keep about this much in its picture, from top to bottom.
const TRACKSIDE_FRAMING_M: f64 = 20.0;
const ABOVE_GROUND_M: f64 = 1.2;

/// Where the 3D view watches a run from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum CameraMode {
    /// Behind and above the car, swinging round after it.
    #[default]
    Chase,
    /// On the car's nose, pitching and rolling with it.
    Bonnet,
    /// From posts along the road, zooming to follow the car.
    Trackside,
    /// High above, and a little behind.
    Overhead,
}

impl CameraMode {
    /// In the order of a menu.
    pub const ALL: [Self; 4] = [Self::Chase, Self::Bonnet, Self::Trackside, Self::Overhead];

    /// Its name in a menu.
    pub fn label(self) -> &'static str {
        ["Chase", "Bonnet", "Trackside", "Overhead"][self as usize]
    }
}

/// The way that the camera faces, which trails the way that the car does.
#[derive(Clone, Copy)]
struct Bearing {
    time_s: f64,
    position: DVec3,
    heading_rad: f64,
    pitch_rad: f64,
}

/// Places the camera for each frame of a run.
#[derive(Default)]
pub(super) struct Director {
    bearing: Option<Bearing>,
    /// The trackside cameras, and the level and road that they were found for.
    posts: Option<(Weak<Level>, u64, Vec<DVec3>)>,
}

impl Director {
    pub fn camera(&mut self, mode: CameraMode, world: &World, scene: &Scene) -> Camera {
        if let Some(flight) = &scene.flight {
            return super::flight_camera(mode, world, flight);
        }
        let car = scene.actors.get(scene.focus).copied().unwrap_or_else(|| Scene::at_distance(world, 0.0).actors[0]);
        let bearing = self.follow(&car, scene.time_s);
        match mode {
            CameraMode::Chase => chase(world, &car, bearing),
            CameraMode::Bonnet => bonnet(&car),
            CameraMode::Trackside => trackside(self.posts(world), &car),
            CameraMode::Overhead => overhead(world, &car, bearing),
        }
    }

    fn posts(&mut self, world: &World) -> &[DVec3] {
        self.posts.take_if(|(level, road, _)| level.as_ptr() != Arc::as_ptr(&world.level) || *road != world.road.key());
        &self.posts.get_or_insert_with(|| (Arc::downgrade(&world.level), world.road.key(), cameras::trackside(world))).2
    }

    fn follow(&mut self, car: &Actor, time_s: f64) -> Bearing {
        let position = car.pose.position;
        let mut bearing = Bearing { time_s, position, heading_rad: car.pose.heading_rad, pitch_rad: car.pitch_rad };
        let leads_here = |last: &Bearing| {
            let gap_s = time_s - last.time_s;
            (0.0..LONGEST_GAP_S).contains(&gap_s) && last.position.distance(position) <= gap_s * 5.0 * FAST_MPS
        };
        if let Some(last) = self.bearing.filter(leads_here) {
            let kept = ((last.time_s - time_s) / LAG_S).exp();
            bearing.heading_rad += wrap_angle(last.heading_rad - bearing.heading_rad) * kept;
            bearing.pitch_rad += (last.pitch_rad - bearing.pitch_rad) * kept;
        }
        *self.bearing.insert(bearing)
    }
}

fn direction(heading_rad: f64, pitch_rad: f64) -> DVec3 {
    at_height(forward(heading_rad) * pitch_rad.cos(), pitch_rad.sin())
}

fn rush(car: &Actor) -> f64 {
    (car.speed_mps.abs() / FAST_MPS).min(1.0)
}

/// Lifts a camera out of the ground, unless the car is in a tunnel.
fn above_ground(world: &World, car: &Actor, eye: DVec3) -> DVec3 {
    let is_under = |distance_m: f64| passage_at(world, distance_m) == Some(Passage::Tunnel);
    if is_under(car.distance_m) || is_under(car.distance_m - eye.distance(car.pose.position)) {
        return eye;
    }
    eye.with_y(eye.y.max(world.terrain.height_at(on_map(eye)) + ABOVE_GROUND_M))
}

fn passage_at(world: &World, distance_m: f64) -> Option<Passage> {
    let road = &world.road;
    Some(road.segments().get(road.index_at(road.confine(distance_m)))?.style.passage)
}

fn chase(world: &World, car: &Actor, bearing: Bearing) -> Camera {
    let (ahead, size_m) = (direction(bearing.heading_rad, bearing.pitch_rad), car.width_m);
    let eye = car.pose.position - ahead * (3.0 + 2.4 * size_m) + DVec3::Y * (1.4 + size_m);
    let target = car.pose.position + ahead * 12.0 + DVec3::Y * 0.7 * size_m;
    Camera::looking_at(above_ground(world, car, eye), target, 54.0 + 10.0 * rush(car))
}

fn bonnet(car: &Actor) -> Camera {
    let ahead = direction(car.pose.heading_rad, car.pitch_rad);
    let up = DVec3::Y.rotate_axis(ahead, car.roll_rad);
    let eye = car.pose.position + ahead * 0.35 * car.width_m + up * 0.6 * car.width_m;
    Camera { up, ..Camera::looking_at(eye, eye + (ahead - up * 0.06) * 20.0, 58.0 + 10.0 * rush(car)) }
}

/// The nearest camera films. With none, one stands near the car.
fn trackside(posts: &[DVec3], car: &Actor) -> Camera {
    let target = car.pose.position + DVec3::Y;
    let nearest =
        posts.iter().copied().min_by(|a, b| a.distance_squared(target).total_cmp(&b.distance_squared(target)));
    let eye = nearest.unwrap_or(target + DVec3::new(20.0, 12.0, 20.0));
    let fov_deg = 2.0 * (TRACKSIDE_FRAMING_M / 2.0).atan2(eye.distance(target)).to_degrees();
    Camera::looking_at(eye, target, fov_deg.clamp(12.0, 60.0))
}

fn overhead(world: &World, car: &Actor, bearing: Bearing) -> Camera {
    let ahead = direction(bearing.heading_rad, 0.0);
    let eye = car.pose.position - ahead * 26.0 + DVec3::Y * (58.0 + 22.0 * rush(car));
    Camera::looking_at(above_ground(world, car, eye), car.pose.position + ahead * 12.0, 50.0)
}
