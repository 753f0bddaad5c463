//! Adding and reordering sections.

use chicane_core::context::Menu;
use chicane_core::document::{Document, road_edits};
use chicane_core::ui::widgets;
use chicane_core::view::View;
use chicane_core::{Context, selecting};
use chicane_formats::{Level, RoadPlan};
use chicane_world::road::presets::Preset;
use egui::Ui;

pub(super) fn can_add(level: &Level) -> bool {
    level.mode.has_road() && level.road().is_none_or(|road| road.points().is_empty())
}

pub(super) fn any_selected(document: &Document) -> bool {
    let selection = &document.selection;
    if selection.is_empty() || !can_add(document.level()) {
        return false;
    }
    // A selection can hold a whole forest, so it is the pieces that are gone through.
    document.world().road.pieces().iter().any(|piece| selection.contains(&piece.id))
}

/// Adds a preset after the selected sections, or at the end, and selects it.
pub(super) fn add(cx: &mut Context, preset: Preset) {
    let last_selected = cx.document.selected_pieces().pop_last();
    let label = format!("Add {}", preset.label().to_lowercase());
    cx.document.edit(label, |edit| {
        road_edits::ensure_road(edit, |id| RoadPlan::from_sections(id, Vec::new()));
        let Some(sections) = edit.level.road_mut().and_then(RoadPlan::sections_mut) else { return };
        let at = match last_selected {
            Some(last) if preset != Preset::BackToStartHeight => last + 1,
            _ => sections.len(),
        };
        let added = preset.sections(&sections[..at], edit.ids);
        *edit.selection = added.iter().map(|section| section.id).collect();
        sections.splice(at..at, added);
    });
    if selection_leaves_the_map(cx) {
        selecting::frame_level(cx);
    }
}

fn selection_leaves_the_map(cx: &Context) -> bool {
    let pieces = cx.world().road.pieces();
    let [seen_low, seen_high] = cx.map_view.visible();
    cx.document.selected_pieces().into_iter().any(|index| {
        let [low, high] = pieces[index].bounds;
        low.cmplt(seen_low).any() || high.cmpgt(seen_high).any()
    })
}

/// Moves the selected sections past `places` others. A negative number moves them earlier.
pub(super) fn step(document: &mut Document, places: isize) {
    let Some(first) = document.selected_pieces().pop_first() else { return };
    let index = first.saturating_add_signed(places);
    document.edit("Reorder sections", |edit| road_edits::move_selected_sections(edit, index));
}

pub(super) fn preset_buttons(ui: &mut Ui, cx: &mut Context) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for preset in cx.commands_in(Menu::AddSection) {
            let button = widgets::button(ui, preset.icon(), preset.label());
            if button.accessible_name(preset.full_label()).clicked() {
                preset.run(cx);
            }
        }
    });
}
