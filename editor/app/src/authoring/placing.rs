//! What the tools that place props have in common.

use chicane_core::Context;
use chicane_core::ui::{rows, theme};
use chicane_core::view::{Overlay, Pointer, placement};
use chicane_formats::Object;
use egui::{Align2, Ui, Vec2};
use glam::DVec3;

/// The least size of the picture under the pointer, in points.
const LEAST_GHOST: f32 = 20.0;
const GHOST_OPACITY: f32 = 0.75;

/// A new object at the pointer. Alt leaves it free of the road.
pub fn at_pointer(cx: &Context, object: Object, pointer: &Pointer<'_>) -> Object {
    let map = pointer.snap(pointer.map(), &cx.preferences);
    let place = if pointer.modifiers.alt && cx.mode().has_road() {
        placement::free(map)
    } else {
        placement::place_at(cx.world(), cx.document.shown_tile, &object, map)
    };
    Object { place, ..object }
}

/// Shows a prop that is yet to be placed, with its collision disc.
pub fn paint_ghost(cx: &Context, overlay: &Overlay<'_>, asset_id: &str, ground: DVec3, scale: f64) {
    let Some(foot) = overlay.on_screen(ground) else { return };
    let catalog = &cx.world().catalog;
    let index = catalog.resolve(asset_id);
    let asset = &catalog[index];

    let size_m = Vec2::new(asset.width_m as f32, asset.height_m as f32);
    let true_size = size_m * (scale / overlay.view.metres_per_point(ground)) as f32;
    let enlargement = (LEAST_GHOST / true_size.max_elem()).max(1.0);
    let rect = Align2::CENTER_BOTTOM.anchor_size(foot, true_size * enlargement);

    let mut painter = overlay.painter.clone();
    painter.set_opacity(GHOST_OPACITY);
    cx.pictures.paint(&painter, catalog, index, rect);
    overlay.ring(ground, asset.radius_m * scale, (1.0, theme::ACCENT));
}

/// The names of the props that are picked in the library.
pub fn chosen_row(ui: &mut Ui, cx: &Context) {
    let catalog = &cx.world().catalog;
    let names: Vec<&str> = cx.chosen_props.iter().map(|id| catalog[catalog.resolve(id)].name.as_str()).collect();
    rows::fact(ui, "Props", names.join(", "));
}
