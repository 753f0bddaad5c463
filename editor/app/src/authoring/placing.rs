//! What the tools that place props have in common.

use chicane_core::Context;
use chicane_core::ui::{rows, theme};
use chicane_core::view::{Footprint, Overlay, Pointer, placement};
use chicane_formats::Object;
use chicane_world::Pose;
use chicane_world::maths::on_map;
use egui::{Align2, Color32, Mesh, Ui, Vec2};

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
pub fn paint_ghost(cx: &Context, overlay: &Overlay<'_>, asset_id: &str, pose: Pose, scale: f64) {
    let ground = pose.position;
    let Some(foot) = overlay.on_screen(ground) else { return };
    let catalog = &cx.world().catalog;
    let index = catalog.resolve(asset_id);
    let asset = &catalog[index];
    overlay.ring(ground, asset.radius_m * scale, (1.0, theme::ACCENT));

    let mut painter = overlay.painter.clone();
    painter.set_opacity(GHOST_OPACITY);
    if let Some(footprint) = Footprint::new(asset, false, on_map(ground), pose.heading_rad, scale) {
        let is_large = footprint.length_m() / overlay.view.metres_per_point(ground) >= f64::from(LEAST_GHOST) / 2.0;
        let is_from_above = overlay.view.is_map() && is_large;
        if is_from_above {
            let mut mesh = Mesh::with_texture(cx.pictures.from_above(painter.ctx(), catalog, index, false).id());
            footprint.add_to(&mut mesh, overlay.view, Vec2::ZERO, Color32::WHITE);
            painter.add(mesh);
        }
        if asset.faces_road() || asset.is_decal() {
            footprint.outline(overlay, ground.y, (1.0, theme::ACCENT).into());
        }
        if is_from_above {
            return;
        }
    }
    let size_m = Vec2::new(asset.width_m as f32, asset.height_m as f32);
    let true_size = size_m * (scale / overlay.view.metres_per_point(ground)) as f32;
    let enlargement = (LEAST_GHOST / true_size.max_elem()).max(1.0);
    let rect = Align2::CENTER_BOTTOM.anchor_size(foot, true_size * enlargement);
    cx.pictures.paint(&painter, catalog, index, rect);
}

/// The names of the props that are picked in the library.
pub fn chosen_row(ui: &mut Ui, cx: &Context) {
    let catalog = &cx.world().catalog;
    let names: Vec<&str> = cx.chosen_props.iter().map(|id| catalog[catalog.resolve(id)].name.as_str()).collect();
    rows::fact(ui, "Props", names.join(", "));
}
