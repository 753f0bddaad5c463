//! Between places in the world and places in the 3D pane.

use std::sync::Arc;

use chicane_core::view::{Ground, View};
use chicane_formats::Passage;
use chicane_render::view3d::Camera;
use chicane_world::World;
use chicane_world::maths::{box_around, on_map};
use chicane_world::road::Segment;
use chicane_world::terrain::cast_ray;
use egui::{Pos2, Rect, vec2};
use glam::{DVec2, DVec3};

use super::relief::Relief;

/// The pointer reaches the level's view distance, and this many times the camera's distance more.
const REACH_PER_DISTANCE: f64 = 3.0;
/// Closer than this, a point would land too far off the screen to draw a line to.
const NEAREST_M: f64 = 0.5;

/// The world as the 3D pane shows it.
pub struct SpaceView {
    rect: Rect,
    pub(super) camera: Camera,
    right: DVec3,
    up: DVec3,
    forward: DVec3,
    /// The metres that a point of the screen covers at a depth of 1.
    spread: f64,
    ground: Ground,
    relief: Option<Arc<Relief>>,
    reach_m: f64,
}

impl SpaceView {
    pub(super) fn new(rect: Rect, camera: Camera, ground: Ground, relief: Option<Arc<Relief>>, world: &World) -> Self {
        let [right, up, forward] = camera.axes();
        let spread = camera.height_seen_m(1.0) / f64::from(rect.height());
        let view_distance_m = world.level.settings.terrain.view_distance_m;
        let reach_m = view_distance_m + REACH_PER_DISTANCE * camera.eye.distance(camera.target);
        Self { rect, camera, right, up, forward, spread, ground, relief, reach_m }
    }

    /// The unit direction of the line of sight through a place on the screen.
    fn sight(&self, screen: Pos2) -> DVec3 {
        let from_centre = screen - self.rect.center();
        let aside = self.right * f64::from(from_centre.x) - self.up * f64::from(from_centre.y);
        (self.forward + aside * self.spread).normalize()
    }

    /// Where a line of sight meets a plane, if it does in front of the camera and within reach.
    pub(super) fn meet(&self, screen: Pos2, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let sight = self.sight(screen);
        let along_m = (point - self.camera.eye).dot(normal) / sight.dot(normal);
        (0.0..=self.reach_m).contains(&along_m).then(|| self.camera.eye + sight * along_m)
    }

    /// The nearest place on a bridge between the eye and `beyond`.
    fn on_bridge(&self, screen: Pos2, beyond: DVec3, world: &World) -> Option<DVec3> {
        let eye = self.camera.eye;
        let mut nearest = None;
        let mut nearest_m = beyond.distance(eye);
        let bounds = [on_map(eye.min(beyond)), on_map(eye.max(beyond))];
        for (road, run) in world.terrain.roads_within(bounds) {
            for segment in &road.segments()[run] {
                if segment.style.passage == Passage::Bridge
                    && let Some(hit) = self.on_segment(screen, segment)
                    && hit.distance(eye) < nearest_m
                {
                    nearest = Some(hit);
                    nearest_m = hit.distance(eye);
                }
            }
        }
        nearest
    }

    /// Where a line of sight meets a segment of road, which is taken to be level.
    fn on_segment(&self, screen: Pos2, segment: &Segment) -> Option<DVec3> {
        let near = &segment.near;
        let hit = self.meet(screen, near.position, DVec3::Y)?;
        let away = on_map(hit) - near.map();
        let is_across = (-near.left_m..=near.right_m).contains(&away.dot(near.right()));
        let is_along = away.dot(near.forward()).abs() <= 2.0 * segment.length_m;
        (is_across && is_along).then_some(hit)
    }
}

impl View for SpaceView {
    fn rect(&self) -> Rect {
        self.rect
    }

    fn project(&self, position: DVec3) -> Option<Pos2> {
        let away = position - self.camera.eye;
        let depth_m = away.dot(self.forward);
        if !(NEAREST_M..self.reach_m).contains(&depth_m) {
            return None;
        }
        let points_along = |axis: DVec3| (away.dot(axis) / depth_m / self.spread) as f32;
        Some(self.rect.center() + vec2(points_along(self.right), -points_along(self.up)))
    }

    fn ground_at(&self, screen: Pos2, world: &World) -> Option<DVec3> {
        let eye = self.camera.eye;
        let sight = self.sight(screen);
        let land = cast_ray(eye, sight, self.reach_m, world.terrain.cell_size_m(), |map| self.ground.height_at(map));
        let beyond = land.unwrap_or(eye + sight * self.reach_m);
        self.on_bridge(screen, beyond, world).or(land)
    }

    fn on_plane(&self, screen: Pos2, height_m: f64) -> Option<DVec2> {
        self.meet(screen, DVec3::Y * height_m, DVec3::Y).map(on_map)
    }

    fn metres_per_point(&self, position: DVec3) -> f64 {
        let depth_m = (position - self.camera.eye).dot(self.forward);
        depth_m.max(1.0) * self.spread
    }

    fn visible(&self) -> [DVec2; 2] {
        let rect = self.rect;
        let eye = self.camera.eye;
        let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom(), rect.center()];
        let far = corners.map(|screen| on_map(eye + self.sight(screen) * self.reach_m));
        box_around(far.into_iter().chain([on_map(eye)])).unwrap_or_default()
    }

    fn is_map(&self) -> bool {
        false
    }

    fn is_behind_land(&self, position: DVec3) -> bool {
        self.relief.as_ref().is_some_and(|relief| relief.hides(self.camera.eye, position))
    }
}
