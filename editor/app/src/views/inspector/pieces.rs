//! The selected sections or points of the road.

use chicane_core::document::Document;
use chicane_core::ui::{rows, text, widgets};
use chicane_formats::details::Owner;
use chicane_formats::{RoadPlan, Tunable};
use egui::Ui;

use super::details;

pub(super) fn show(ui: &mut Ui, document: &mut Document) {
    let level = document.level().clone();
    if let Some(plan) = level.road() {
        piece_rows(ui, document, "Section", plan.sections(), RoadPlan::sections_mut);
        piece_rows(ui, document, "Point", plan.points(), RoadPlan::points_mut);
    }
}

/// Shows those of `all` that are selected, if any are. `list` finds the same pieces in a road that is being edited.
fn piece_rows<T: Tunable>(
    ui: &mut Ui,
    document: &mut Document,
    noun: &str,
    all: &[T],
    list: fn(&mut RoadPlan) -> Option<&mut Vec<T>>,
) {
    let indices = document.selected_pieces();
    let selected: Vec<&T> = indices.iter().filter_map(|&index| all.get(index)).collect();
    let title = match (selected.len(), indices.first()) {
        (0, _) => return,
        (1, Some(index)) => format!("{noun} {}", index + 1),
        (count, _) => text::counted(count, &noun.to_lowercase()),
    };
    let pieces = document.world().road.pieces();
    let owners: Vec<Owner> = indices.iter().map(|&index| Owner::Piece(pieces[index].id)).collect();
    widgets::section(ui, &title, true, |ui| {
        details::show(ui, document, &owners);
        let Some(change) = rows::tunables(ui, &selected) else { return };
        document.tweak(change.label(), |edit| {
            let Some(pieces) = edit.level.road_mut().and_then(list) else { return };
            for &index in &indices {
                change.apply(&mut pieces[index]);
            }
        });
    });
}
