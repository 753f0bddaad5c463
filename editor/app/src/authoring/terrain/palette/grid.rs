//! The palette's swatches, side by side.

use chicane_core::document::Document;
use chicane_core::ui::theme;
use chicane_formats::{Swatch, SwatchId};
use egui::{Align2, Response, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};
use lucide_icons::Icon;

use super::{Terrain, gradient, reorder};

const SIDE: f32 = 28.0;
const GAP: f32 = 4.0;

/// Every swatch as a square. A click chooses one, and a drag reorders it.
pub fn swatch_grid(terrain: &mut Terrain, ui: &mut Ui, document: &mut Document) {
    let world = document.world().clone();
    let chosen = terrain.chosen_swatch(&world).id;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for (index, swatch) in world.palette().swatches.iter().enumerate() {
            let response = square(ui, swatch, swatch.id == chosen);
            response.dnd_set_drag_payload(swatch.id);
            if response.clicked() || response.drag_started() {
                terrain.swatch = swatch.id;
            }
            if let Some(dragged) = response.dnd_release_payload::<SwatchId>() {
                reorder(document, *dragged, index);
            }
            response.on_hover_text(&swatch.name);
        }
    });
}

fn square(ui: &mut Ui, swatch: &Swatch, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::click_and_drag());
    response
        .widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, format!("{} swatch", swatch.name)));
    let painter = ui.painter();
    let margin = if is_chosen { 3.0 } else { 0.0 };
    gradient::paint(painter, rect.shrink(margin), swatch);
    if let Some(icon) = icon_of(swatch) {
        let font = theme::regular(theme::TEXT_SIZE);
        painter.text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, theme::STRONG);
    }
    if is_chosen || response.hovered() || response.dnd_hover_payload::<SwatchId>().is_some() {
        let colour = if is_chosen { theme::ACCENT } else { theme::STRONG };
        painter.rect_stroke(rect, 2, Stroke::new(2.0, colour), StrokeKind::Inside);
    }
    response
}

fn icon_of(swatch: &Swatch) -> Option<Icon> {
    if swatch.water {
        Some(Icon::Droplet)
    } else if swatch.drivable {
        Some(Icon::Car)
    } else {
        None
    }
}
