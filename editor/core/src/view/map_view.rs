use chicane_formats::limits;
use chicane_world::World;
use chicane_world::maths::{at_height, on_map};
use egui::{Pos2, Rect, Vec2, vec2};
use glam::{DVec2, DVec3};

use crate::view::View;

const LEAST_POINTS_PER_M: f64 = 0.002;
const MOST_POINTS_PER_M: f64 = 40.0;
/// Framing shows at least this much, so that one small prop doesn't fill the pane.
const LEAST_FRAMED_M: f64 = 120.0;

/// The part of the map that a pane shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapView {
    /// Where the pane is on the screen, in points.
    pub rect: Rect,
    /// The place in the middle of the pane, in metres. The map's x runs to the right, and its y down.
    pub centre: DVec2,
    /// The scale, which zooming keeps from 0.002 to 40. More is closer.
    pub points_per_m: f64,
}

impl Default for MapView {
    fn default() -> Self {
        Self { rect: Rect::ZERO, centre: DVec2::ZERO, points_per_m: 1.0 }
    }
}

impl MapView {
    /// Where a place on the map is drawn, which may be outside the pane.
    pub fn screen_of(&self, map: DVec2) -> Pos2 {
        let from_centre = (map - self.centre) * self.points_per_m;
        self.rect.center() + vec2(from_centre.x as f32, from_centre.y as f32)
    }

    /// The place on the map that is under a point of the screen, in metres.
    pub fn map_at(&self, screen: Pos2) -> DVec2 {
        self.centre + self.metres(screen - self.rect.center())
    }

    fn metres(&self, points: Vec2) -> DVec2 {
        DVec2::new(points.x.into(), points.y.into()) / self.points_per_m
    }

    /// Slides the map as a drag of `points` would. The centre stays within the limits of a level.
    pub fn pan(&mut self, points: Vec2) {
        let reach = DVec2::splat(limits::COORDINATE_M);
        self.centre = (self.centre - self.metres(points)).clamp(-reach, reach);
    }

    /// Zooms so that the place under `pointer` stays there. A `factor` above 1 goes closer.
    pub fn zoom(&mut self, pointer: Pos2, factor: f64) {
        if factor != 1.0 {
            let held = self.map_at(pointer);
            self.points_per_m = (self.points_per_m * factor).clamp(LEAST_POINTS_PER_M, MOST_POINTS_PER_M);
            self.centre += held - self.map_at(pointer);
        }
    }

    /// Shows all of a map box, with a margin.
    pub fn frame(&mut self, [low, high]: [DVec2; 2]) {
        let size_m = (high - low).max(DVec2::splat(LEAST_FRAMED_M)) * 1.2;
        let fit_across = f64::from(self.rect.width()) / size_m.x;
        let fit_down = f64::from(self.rect.height()) / size_m.y;
        self.centre = low.midpoint(high);
        self.points_per_m = fit_across.min(fit_down).clamp(LEAST_POINTS_PER_M, MOST_POINTS_PER_M);
    }
}

impl View for MapView {
    fn rect(&self) -> Rect {
        self.rect
    }

    fn project(&self, position: DVec3) -> Option<Pos2> {
        Some(self.screen_of(on_map(position)))
    }

    fn ground_at(&self, screen: Pos2, world: &World) -> Option<DVec3> {
        let map = self.map_at(screen);
        Some(at_height(map, world.terrain.height_at(map)))
    }

    fn on_plane(&self, screen: Pos2, _height_m: f64) -> Option<DVec2> {
        Some(self.map_at(screen))
    }

    fn metres_per_point(&self, _position: DVec3) -> f64 {
        1.0 / self.points_per_m
    }

    fn visible(&self) -> [DVec2; 2] {
        [self.map_at(self.rect.min), self.map_at(self.rect.max)]
    }

    fn is_map(&self) -> bool {
        true
    }
}
