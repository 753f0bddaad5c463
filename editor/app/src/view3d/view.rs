use std::sync::Arc;

use chicane_formats::Passage;
use chicane_render::view3d::Camera;
use chicane_world::World;
use chicane_world::maths::{box_around, on_map};
use chicane_world::terrain::cast_ray;
use egui::{Pos2, Rect, vec2};
use glam::{DVec2, DVec3};

use super::relief::Relief;
use crate::terrain::Ground;
use crate::viewport::View;

/// The pointer reaches the level's view distance, and this many times the camera's distance more.
const REACH_PER_DISTANCE: f64 = 3.0;

/// The world as the 3D pane shows it.
pub struct SpaceView {
    rect: Rect,
    pub camera: Camera,
    /// The camera's right, up and forward, and the metres that a point of the screen covers at a depth of 1.
    axes: [DVec3; 3],
    spread: f64,
    ground: Ground,
    relief: Option<Arc<Relief>>,
    reach_m: f64,
}

impl SpaceView {
    pub(super) fn new(rect: Rect, camera: Camera, ground: Ground, relief: Option<Arc<Relief>>, world: &World) -> Self {
        let spread = camera.height_seen_m(1.0) / f64::from(rect.height());
        let reach_m =
            world.level.settings.terrain.view_distance_m + REACH_PER_DISTANCE * camera.eye.distance(camera.target);
        Self { rect, camera, axes: camera.axes(), spread, ground, relief, reach_m }
    }

    /// The unit direction of the line of sight through a place on the screen.
    fn sight(&self, screen: Pos2) -> DVec3 {
        let ([right, up, forward], aside) = (self.axes, screen - self.rect.center());
        (forward + (right * f64::from(aside.x) - up * f64::from(aside.y)) * self.spread).normalize()
    }

    /// Where a line of sight meets a plane, if it does in front of the camera and within reach.
    pub(super) fn meet(&self, screen: Pos2, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let sight = self.sight(screen);
        let along_m = (point - self.camera.eye).dot(normal) / sight.dot(normal);
        (0.0..=self.reach_m).contains(&along_m).then(|| self.camera.eye + sight * along_m)
    }

    /// The nearest place on a bridge between the eye and `beyond`.
    fn on_bridge(&self, screen: Pos2, beyond: DVec3, world: &World) -> Option<DVec3> {
        let (eye, beyond_m) = (self.camera.eye, beyond.distance(self.camera.eye));
        let runs = world.terrain.road_within([on_map(eye.min(beyond)), on_map(eye.max(beyond))]);
        let bridges =
            runs.flat_map(|run| &world.road.segments()[run]).filter(|segment| segment.style.passage == Passage::Bridge);
        let hits = bridges.filter_map(|segment| {
            let (near, hit) = (&segment.near, self.meet(screen, segment.near.position, DVec3::Y)?);
            let away = on_map(hit) - near.map();
            let is_across = (-near.left_m..=near.right_m).contains(&away.dot(near.right()));
            (is_across && away.dot(near.forward()).abs() <= 2.0 * segment.length_m).then_some(hit)
        });
        hits.filter(|hit| hit.distance(eye) < beyond_m).min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)))
    }
}

impl View for SpaceView {
    fn rect(&self) -> Rect {
        self.rect
    }

    fn project(&self, position: DVec3) -> Option<Pos2> {
        /// Closer than this, a point would land too far off the screen to draw a line to.
        const NEAREST_M: f64 = 0.5;
        let ([right, up, forward], away) = (self.axes, position - self.camera.eye);
        let depth_m = away.dot(forward);
        let points = |axis: DVec3| (away.dot(axis) / depth_m / self.spread) as f32;
        (NEAREST_M..self.reach_m).contains(&depth_m).then(|| self.rect.center() + vec2(points(right), -points(up)))
    }

    fn ground_at(&self, screen: Pos2, world: &World) -> Option<DVec3> {
        let (eye, sight) = (self.camera.eye, self.sight(screen));
        let land = cast_ray(eye, sight, self.reach_m, world.terrain.cell_size_m(), |map| self.ground.height_at(map));
        self.on_bridge(screen, land.unwrap_or(eye + sight * self.reach_m), world).or(land)
    }

    fn on_plane(&self, screen: Pos2, height_m: f64) -> Option<DVec2> {
        self.meet(screen, DVec3::Y * height_m, DVec3::Y).map(on_map)
    }

    fn metres_per_point(&self, position: DVec3) -> f64 {
        (position - self.camera.eye).dot(self.axes[2]).max(1.0) * self.spread
    }

    fn visible(&self) -> [DVec2; 2] {
        let Self { rect, camera, reach_m, .. } = self;
        let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom(), rect.center()];
        let far = corners.map(|screen| on_map(camera.eye + self.sight(screen) * *reach_m));
        box_around(far.into_iter().chain([on_map(camera.eye)])).unwrap_or_default()
    }

    fn is_map(&self) -> bool {
        false
    }

    fn is_behind_land(&self, position: DVec3) -> bool {
        self.relief.as_ref().is_some_and(|relief| relief.hides(self.camera.eye, position))
    }
}
