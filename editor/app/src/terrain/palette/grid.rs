use chicane_formats::SwatchId;
use egui::{Align2, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};
use lucide_icons::Icon;

use super::{chosen, gradient, reorder};
use crate::Editor;
use crate::ui::theme;

const SIDE: f32 = 28.0;
const GAP: f32 = 4.0;

/// Every swatch as a square. A click chooses one, and a drag reorders it.
pub(in crate::terrain) fn swatch_grid(ui: &mut Ui, editor: &mut Editor) {
    let (world, chosen) = (editor.world().clone(), chosen(editor).id);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for (index, swatch) in world.palette().swatches.iter().enumerate() {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::click_and_drag());
            let is_chosen = swatch.id == chosen;
            response.widget_info(|| {
                WidgetInfo::selected(egui::Role::Button, true, is_chosen, format!("{} swatch", swatch.name))
            });
            let painter = ui.painter();
            gradient::paint(painter, rect.shrink(if is_chosen { 3.0 } else { 0.0 }), swatch);
            if let Some(icon) = swatch.water.then_some(Icon::Droplet).or(swatch.drivable.then_some(Icon::Car)) {
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    icon.unicode(),
                    theme::regular(theme::TEXT_SIZE),
                    theme::STRONG,
                );
            }
            if is_chosen || response.hovered() || response.dnd_hover_payload::<SwatchId>().is_some() {
                let colour = if is_chosen { theme::ACCENT } else { theme::STRONG };
                painter.rect_stroke(rect, 2, Stroke::new(2.0, colour), StrokeKind::Inside);
            }
            response.dnd_set_drag_payload(swatch.id);
            if response.clicked() || response.drag_started() {
                editor.terrain.swatch = swatch.id;
            }
            if let Some(dragged) = response.dnd_release_payload::<SwatchId>() {
                reorder(editor, *dragged, index);
            }
            response.on_hover_text(&swatch.name);
        }
    });
}
