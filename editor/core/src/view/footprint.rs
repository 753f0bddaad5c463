//! The rectangle of the map that a model or a decal covers.

use chicane_assets::Asset;
use chicane_world::maths::{at_height, forward};
use chicane_world::scenery::PlacedProp;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Stroke, Vec2, pos2};
use glam::DVec2;

use super::{Overlay, View};

/// Nothing is drawn thinner than this on the screen, or a fence would vanish.
const LEAST_POINTS: f64 = 1.5;
const ARROW_POINTS: f64 = 14.0;

/// A turned rectangle.
#[derive(Clone, Copy)]
pub struct Footprint {
    middle: DVec2,
    /// The unit vector towards its front.
    ahead: DVec2,
    /// Its width and its depth.
    size_m: DVec2,
}

impl Footprint {
    /// `None` for a sprite that stands upright.
    pub fn new(asset: &Asset, as_decal: bool, middle: DVec2, heading_rad: f64, scale: f64) -> Option<Self> {
        let size_m = DVec2::from(asset.plan_size_m(as_decal)?) * scale;
        Some(Self { middle, ahead: forward(heading_rad), size_m })
    }

    /// The same for a prop that is in its place.
    pub fn of(asset: &Asset, as_decal: bool, prop: &PlacedProp) -> Option<Self> {
        Self::new(asset, as_decal, prop.map, prop.heading_rad.into(), prop.scale.into())
    }

    /// The longer of its sides.
    pub fn length_m(&self) -> f64 {
        self.size_m.max_element()
    }

    /// How far out `map` is, from 0 in the middle to 1 at the edge. No side counts as shorter than `least_m`.
    pub fn share_out(&self, map: DVec2, least_m: f64) -> f64 {
        let away = map - self.middle;
        let away_m = DVec2::new(away.dot(self.ahead.perp()), away.dot(self.ahead));
        (2.0 * away_m.abs() / self.size_m.max(DVec2::splat(least_m))).max_element()
    }

    /// Adds it to a mesh whose texture is its picture from above, `shift` points from where it is.
    pub fn add_to(&self, mesh: &mut Mesh, view: &(impl View + ?Sized), shift: Vec2, tint: Color32) {
        let least_m = LEAST_POINTS * view.metres_per_point(at_height(self.middle, 0.0));
        let seen = Self { size_m: self.size_m.max(DVec2::splat(least_m)), ..*self };
        let [Some(a), Some(b), Some(c), Some(d)] = seen.corners().map(|map| view.project(at_height(map, 0.0))) else {
            return;
        };
        let first = mesh.vertices.len() as u32;
        for (corner, uv) in [(a, pos2(0.0, 0.0)), (b, pos2(1.0, 0.0)), (c, pos2(1.0, 1.0)), (d, pos2(0.0, 1.0))] {
            mesh.vertices.push(Vertex { pos: corner + shift, uv, color: tint });
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// Draws a line round it, and an arrow from its front.
    pub fn outline(&self, overlay: &Overlay<'_>, height_m: f64, stroke: Stroke) {
        let [a, b, c, d] = self.corners().map(|map| at_height(map, height_m));
        overlay.bold_path([a, b, c, d, a], stroke);
        let front = a.midpoint(b);
        let ahead = self.ahead * ARROW_POINTS * overlay.view.metres_per_point(front);
        overlay.arrow(front, front + at_height(ahead, 0.0), stroke);
    }

    /// Clockwise from its front left.
    fn corners(&self) -> [DVec2; 4] {
        let across = self.ahead.perp() * self.size_m.x / 2.0;
        let ahead = self.ahead * self.size_m.y / 2.0;
        [ahead - across, ahead + across, across - ahead, -across - ahead].map(|away| self.middle + away)
    }
}
