//! Adding, naming and reordering sections.

use chicane_formats::{RoadPlan, Section};
use chicane_world::road::presets::Preset;
use egui::Ui;
use lucide_icons::Icon;

use crate::Editor;
use crate::document::Edit;
use crate::shell::command::{Command, Menu};
use crate::viewport::View;

/// A section's shape, in a word or two.
pub fn describe(section: &Section) -> (Icon, &'static str) {
    match (section.curve, section.hill_m) {
        (..0.0, 0.0) => (Icon::CornerUpLeft, "Left"),
        (..0.0, ..0.0) => (Icon::CornerUpLeft, "Left, down"),
        (..0.0, _) => (Icon::CornerUpLeft, "Left, up"),
        (0.0, 0.0) => (Icon::MoveUp, "Straight"),
        (0.0, ..0.0) => (Icon::TrendingDown, "Descent"),
        (0.0, _) => (Icon::TrendingUp, "Hill"),
        (_, 0.0) => (Icon::CornerUpRight, "Right"),
        (_, ..0.0) => (Icon::CornerUpRight, "Right, down"),
        _ => (Icon::CornerUpRight, "Right, up"),
    }
}

pub(super) fn can_add(editor: &Editor) -> bool {
    editor.is_driving_level() && editor.level().road().is_none_or(|road| road.points().is_empty())
}

pub(super) fn any_selected(editor: &Editor) -> bool {
    can_add(editor) && !editor.document.selected_pieces().is_empty()
}

/// Adds a preset after the selected sections, or at the end, and selects it.
pub(super) fn add(editor: &mut Editor, preset: Preset) {
    let after =
        editor.document.selected_pieces().last().map(|last| last + 1).filter(|_| preset != Preset::BackToStartHeight);
    editor.document.edit(format!("Add {}", preset.label().to_lowercase()), |edit| {
        super::ensure_road(edit, |id| RoadPlan::from_sections(id, Vec::new()));
        let Some(sections) = edit.level.road_mut().and_then(RoadPlan::sections_mut) else { return };
        let at = after.unwrap_or(sections.len());
        let added = preset.sections(&sections[..at], edit.ids);
        *edit.selection = added.iter().map(|section| section.id).collect();
        sections.splice(at..at, added);
    });
    let (road, [low, high]) = (&editor.world().road, editor.map.view.visible());
    let mut added = editor.document.selected_pieces().into_iter().map(|index| road.pieces()[index].bounds);
    if added.any(|bounds| bounds[0].cmplt(low).any() || bounds[1].cmpgt(high).any()) {
        crate::select::frame_level(editor);
    }
}

/// Moves the selected sections, as a block, so that `index` of the others are before them.
pub fn move_selected(edit: &mut Edit<'_>, index: usize) {
    if let Some(sections) = edit.level.road_mut().and_then(RoadPlan::sections_mut) {
        let moved: Vec<Section> = sections.extract_if(.., |section| edit.selection.contains(&section.id)).collect();
        let index = index.min(sections.len());
        sections.splice(index..index, moved);
    }
}

pub(super) fn step(editor: &mut Editor, places: isize) {
    if let Some(first) = editor.document.selected_pieces().first() {
        editor.document.edit("Reorder sections", |edit| move_selected(edit, first.saturating_add_signed(places)));
    }
}

pub(super) fn preset_buttons(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for preset in Command::all().filter(|command| matches!(command.menu(), Some((Menu::AddSection, _)))) {
            if crate::ui::widgets::button(ui, preset.icon(), preset.label())
                .accessible_name(preset.full_label())
                .clicked()
            {
                preset.run(editor);
            }
        }
    });
}

/// `section` stretched or shrunk to `length_m`, with its three phases in proportion.
pub fn with_length(section: &Section, length_m: f64) -> Section {
    let length_m = length_m.round().clamp(3.0, 20_000.0);
    let scaled = |phase: u32| (f64::from(phase) * length_m / f64::from(section.length_m().max(1))) as u32;
    let (enter, leave) = (scaled(section.enter), scaled(section.leave));
    Section { enter, hold: (length_m as u32).saturating_sub(enter + leave), leave, ..*section }
}
