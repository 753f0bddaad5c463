//! The 3D pane's camera, and the ways in which it can move.

use chicane_core::view::Ground;
use chicane_formats::limits::COORDINATE_M;
use chicane_render::view3d::Camera;
use chicane_world::maths::{at_height, forward, on_map};
use egui::Vec2;
use glam::{DVec2, DVec3};

const FOV_DEG: f64 = 50.0;
const LEAST_DISTANCE_M: f64 = 3.0;
const MOST_DISTANCE_M: f64 = 300_000.0;
/// Just short of straight down, where the camera's heading would be lost.
pub(super) const STEEPEST_RAD: f64 = 1.56;
const TURN_PER_POINT_RAD: f64 = 0.006;
const LEAST_FRAMED_M: f64 = 70.0;
/// A camera that frames a thing climbs in steps of this until it sees it, looking at so many places on the way.
const CLIMB_RAD: f64 = 0.1;
const SIGHT_STEPS: u32 = 32;
const HILLS_MATTER_M: f64 = 1_000.0;

/// A camera that looks at a place from some way off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The place in the middle of the pane, which it swings round.
    pub target: DVec3,
    /// Clockwise on the map, from looking north.
    pub heading_rad: f64,
    /// Positive looks down.
    pub pitch_rad: f64,
    /// From the eye to the target.
    pub distance_m: f64,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: DVec3::ZERO, heading_rad: 0.0, pitch_rad: 0.65, distance_m: 300.0 }
    }
}

impl Orbit {
    /// The same camera, as the renderer takes it.
    pub fn camera(&self) -> Camera {
        let sight = at_height(forward(self.heading_rad) * self.pitch_rad.cos(), -self.pitch_rad.sin());
        Camera::looking_at(self.target - sight * self.distance_m, self.target, FOV_DEG)
    }

    /// Swings round the target. It goes no lower than level, unless it is there already.
    pub(super) fn swing(&mut self, points: Vec2) {
        let lowest_rad = self.pitch_rad.min(0.0);
        self.turn(points);
        self.pitch_rad = self.pitch_rad.max(lowest_rad);
    }

    fn turn(&mut self, points: Vec2) {
        self.heading_rad += f64::from(points.x) * TURN_PER_POINT_RAD;
        self.pitch_rad += f64::from(points.y) * TURN_PER_POINT_RAD;
        self.pitch_rad = self.pitch_rad.clamp(-STEEPEST_RAD, STEEPEST_RAD);
    }

    /// Turns where it stands.
    pub(super) fn look(&mut self, points: Vec2) {
        let eye = self.camera().eye;
        self.turn(points / 2.0);
        self.shift(eye - self.camera().eye);
    }

    /// Slides over the land, so that the land follows the pointer.
    pub(super) fn pan(&mut self, points: Vec2, pane_height: f32) {
        let per_point_m = self.camera().height_seen_m(self.distance_m) / f64::from(pane_height);
        let ahead = forward(self.heading_rad);
        let foreshortening = self.pitch_rad.sin().max(0.4);
        let over_map = ahead * f64::from(points.y) / foreshortening - ahead.perp() * f64::from(points.x);
        self.shift(at_height(over_map * per_point_m, 0.0));
    }

    /// Comes closer to `held`, which keeps its place on the screen.
    pub(super) fn zoom(&mut self, held: DVec3, factor: f64) {
        let distance_m = (self.distance_m / factor).clamp(LEAST_DISTANCE_M, MOST_DISTANCE_M);
        self.shift((held - self.target) * (1.0 - distance_m / self.distance_m));
        self.distance_m = distance_m;
    }

    /// Moves the eye and the target together, within the limits of a level.
    pub(super) fn shift(&mut self, by: DVec3) {
        self.target = (self.target + by).clamp(DVec3::splat(-COORDINATE_M), DVec3::splat(COORDINATE_M));
    }

    /// Shows all of a map box, from no lower than it starts.
    pub(super) fn frame(&mut self, [low, high]: [DVec2; 2], ground: &Ground, aspect: f64) {
        let middle = low.midpoint(high);
        let across_m = (high - low).max_element().max(LEAST_FRAMED_M);
        self.target = at_height(middle, ground.height_at(middle));
        self.pitch_rad = self.pitch_rad.max(Self::default().pitch_rad);
        self.distance_m = (1.3 * across_m / aspect.min(1.2)).min(MOST_DISTANCE_M);
        while self.pitch_rad + CLIMB_RAD < STEEPEST_RAD && self.is_behind_land(ground) {
            self.pitch_rad += CLIMB_RAD;
        }
    }

    fn is_behind_land(&self, ground: &Ground) -> bool {
        let (eye, target) = (self.camera().eye, self.target + DVec3::Y);
        let mut line = (1..=SIGHT_STEPS).map(|step| target.lerp(eye, f64::from(step) / f64::from(SIGHT_STEPS)));
        // From this far off no hill is in the way, and asking would make land that nobody sees.
        self.distance_m < HILLS_MATTER_M && line.any(|point| ground.height_at(on_map(point)) > point.y)
    }
}
