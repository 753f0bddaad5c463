//! Draws props on the map: as pictures close up, and as specks far out.

use std::collections::BTreeMap;

use chicane_assets::AssetIndex;
use chicane_core::Context;
use chicane_core::ui::{pictures, theme};
use chicane_core::view::{MapView, View};
use chicane_formats::{Id, Kind, Place};
use egui::{Align2, Color32, Mesh, Painter, Rect, Vec2};
use glam::DVec2;

/// A prop smaller than this on the screen is a speck.
const LEAST_PICTURE_POINTS: f32 = 5.0;
/// The widest prop that must not vanish as its middle leaves the view.
const MARGIN_M: f64 = 40.0;

pub(super) fn paint(painter: &Painter, view: &MapView, cx: &Context) {
    let mut batch = Batch { cx, view, specks: Mesh::default(), pictures: BTreeMap::new() };
    batch.add_scenery();
    if let Some(tile) = cx.document.shown_tile {
        batch.add_flight_tile(tile);
    }
    batch.paint(painter);
}

/// The props in view, gathered so that each asset is one mesh.
struct Batch<'a> {
    cx: &'a Context,
    view: &'a MapView,
    specks: Mesh,
    pictures: BTreeMap<AssetIndex, Vec<Rect>>,
}

impl Batch<'_> {
    fn add_scenery(&mut self) {
        for chunk in self.cx.world().scenery.chunks() {
            let [low, high] = chunk.bounds;
            if !self.view.shows([low - MARGIN_M, high + MARGIN_M]) {
                continue;
            }
            // No more props than there are points of screen for them.
            let room = 2.0 * (low.distance(high) + MARGIN_M) * self.view.points_per_m;
            let stride = (chunk.props.len() as f64 / room.max(1.0)).ceil() as usize;
            for prop in chunk.props.iter().step_by(stride.max(1)) {
                self.add(prop.source, prop.asset, prop.map, prop.scale.into());
            }
        }
    }

    fn add_flight_tile(&mut self, tile: Id) {
        let world = self.cx.world();
        for object in world.objects.on_flight_tile(tile) {
            if let Kind::Prop(prop) = &object.kind
                && let Place::Tile { x_m, z_m, .. } = object.place
            {
                self.add(object.id, world.catalog.resolve(&prop.asset), DVec2::new(x_m, z_m), object.scale);
            }
        }
    }

    fn add(&mut self, source: Id, asset: AssetIndex, map: DVec2, scale: f64) {
        let art = &self.cx.world().catalog[asset];
        let centre = self.view.screen_of(map);
        let size = Vec2::new(art.width_m as f32, art.height_m as f32) * (scale * self.view.points_per_m) as f32;
        let is_in_view = self.view.rect.expand(size.max_elem()).contains(centre);
        if !is_in_view || self.cx.visibility.is_hidden(source) {
            return;
        }
        if size.max_elem() < LEAST_PICTURE_POINTS {
            let speck = Rect::from_center_size(centre, Vec2::splat(1.5));
            self.specks.add_colored_rect(speck, theme::SCATTER.gamma_multiply(0.6));
        } else {
            // Its foot is just below its place, so that it seems to stand there.
            let foot = centre + Vec2::Y * size.min_elem() / 4.0;
            self.pictures.entry(asset).or_default().push(Align2::CENTER_BOTTOM.anchor_size(foot, size));
        }
    }

    fn paint(self, painter: &Painter) {
        painter.add(self.specks);
        for (asset, rects) in self.pictures {
            let picture = self.cx.pictures.of(painter.ctx(), &self.cx.world().catalog, asset);
            let mut mesh = Mesh::with_texture(picture.id());
            for rect in rects {
                mesh.add_rect_with_uv(rect, pictures::WHOLE, Color32::WHITE);
            }
            painter.add(mesh);
        }
    }
}
