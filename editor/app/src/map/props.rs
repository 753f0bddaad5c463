//! Draws props on the map: as pictures close up, and as specks far out.

use std::collections::BTreeMap;

use chicane_assets::AssetIndex;
use chicane_formats::{Id, Kind, Place};
use egui::{Color32, Mesh, Painter, Rect, Vec2};
use glam::DVec2;

use super::MapView;
use crate::Editor;
use crate::ui::{pictures, theme};
use crate::viewport::View;

/// A prop smaller than this on the screen is a speck.
const LEAST_PICTURE_POINTS: f32 = 5.0;
/// The widest prop that must not vanish as its middle leaves the view.
const MARGIN_M: f64 = 40.0;

pub(super) fn paint(painter: &Painter, view: &MapView, editor: &Editor) {
    let world = editor.world();
    let (mut specks, mut by_asset) = (Mesh::default(), BTreeMap::<AssetIndex, Vec<Rect>>::new());
    let mut add = |source: Id, asset: AssetIndex, map: DVec2, scale: f64| {
        let (art, centre) = (&world.catalog[asset], view.screen_of(map));
        let size = Vec2::new(art.width_m as f32, art.height_m as f32) * (scale * view.points_per_m) as f32;
        if editor.select.is_hidden(source) || !view.rect.expand(size.max_elem()).contains(centre) {
            return;
        }
        if size.max_elem() < LEAST_PICTURE_POINTS {
            specks
                .add_colored_rect(Rect::from_center_size(centre, Vec2::splat(1.5)), theme::SCATTER.gamma_multiply(0.6));
        } else {
            // Its foot is just below its place, so that it seems to stand there.
            let foot = centre + Vec2::Y * size.min_elem() / 4.0;
            by_asset.entry(asset).or_default().push(egui::Align2::CENTER_BOTTOM.anchor_size(foot, size));
        }
    };
    for chunk in
        world.scenery.chunks().filter(|chunk| view.shows([chunk.bounds[0] - MARGIN_M, chunk.bounds[1] + MARGIN_M]))
    {
        // No more props than there are points of screen for them.
        let room = 2.0 * (chunk.bounds[0].distance(chunk.bounds[1]) + MARGIN_M) * view.points_per_m;
        let stride = (chunk.props.len() as f64 / room.max(1.0)).ceil() as usize;
        chunk
            .props
            .iter()
            .step_by(stride.max(1))
            .for_each(|prop| add(prop.source, prop.asset, prop.map, prop.scale.into()));
    }
    for object in editor.document.shown_tile.into_iter().flat_map(|tile| world.objects.on_flight_tile(tile)) {
        if let (Kind::Prop(prop), Place::Tile { x_m, z_m, .. }) = (&object.kind, object.place) {
            add(object.id, world.catalog.resolve(&prop.asset), DVec2::new(x_m, z_m), object.scale);
        }
    }
    painter.add(specks);
    for (asset, rects) in by_asset {
        let mut mesh = Mesh::with_texture(editor.pictures.of(painter.ctx(), &world.catalog, asset).id());
        rects.into_iter().for_each(|rect| mesh.add_rect_with_uv(rect, pictures::WHOLE, Color32::WHITE));
        painter.add(mesh);
    }
}
