//! The selected sections or points of the roads.

use chicane_core::document::Document;
use chicane_core::roads;
use chicane_core::ui::{rows, text, widgets};
use chicane_formats::details::Owner;
use chicane_formats::{Id, RoadPlan, Tunable};
use egui::Ui;

use super::details;

/// All that a junction's point doesn't take from its parent.
const JUNCTION_FIELDS: [&str; 2] = ["left_m", "right_m"];

/// What means nothing without a radius.
const CORNER_FIELDS: &[&str] = &["ease_in_m", "ease_out_m"];
/// What means nothing with one.
const PLAIN_FIELDS: &[&str] = &["straight"];

/// A selected section or point.
struct Selected<'a, T> {
    road: Id,
    index: usize,
    id: Id,
    figures: &'a T,
}

pub(super) fn show(ui: &mut Ui, document: &mut Document) {
    piece_rows(ui, document, "Section", RoadPlan::sections, RoadPlan::sections_mut);
    piece_rows(ui, document, "Point", RoadPlan::points, RoadPlan::points_mut);
}

/// Shows the selected pieces of one form, if there are any. `list` and `list_mut` find a road's pieces of that form.
fn piece_rows<T: Tunable>(
    ui: &mut Ui,
    document: &mut Document,
    noun: &str,
    list: fn(&RoadPlan) -> &[T],
    list_mut: fn(&mut RoadPlan) -> Option<&mut Vec<T>>,
) {
    let world = document.world().clone();
    let mut selected = Vec::new();
    for plan in world.level.roads.iter().filter(|plan| !list(plan).is_empty()) {
        let road = roads::with_id(&world, plan.id);
        for index in document.selected_pieces_of(road) {
            selected.push(Selected { road: plan.id, index, id: road.pieces()[index].id, figures: &list(plan)[index] });
        }
    }
    let title = match &selected[..] {
        [] => return,
        [only] => format!("{noun} {}", only.index + 1),
        many => text::counted(many.len(), &noun.to_lowercase()),
    };
    let owners: Vec<Owner> = selected.iter().map(|piece| Owner::Piece(piece.id)).collect();
    let figures: Vec<&T> = selected.iter().map(|piece| piece.figures).collect();
    let are_junctions = selected.iter().all(|piece| roads::is_junction(&world, piece.id));
    let has_corners = selected.iter().any(|piece| world.level.point_form(piece.id).radius_m > 0.0);
    let idle_fields = if has_corners { PLAIN_FIELDS } else { CORNER_FIELDS };
    widgets::section(ui, &title, true, |ui| {
        details::show_some(ui, document, &owners, |field| !idle_fields.contains(&field));
        let is_shown = |field: &str| !are_junctions || JUNCTION_FIELDS.contains(&field);
        let Some(change) = rows::some_tunables(ui, &figures, is_shown) else { return };
        document.tweak(change.label(), |edit| {
            for piece in &selected {
                if let Some(pieces) = edit.level.road_by_id_mut(piece.road).and_then(list_mut) {
                    change.apply(&mut pieces[piece.index]);
                }
            }
        });
    });
}
