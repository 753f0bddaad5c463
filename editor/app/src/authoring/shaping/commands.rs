//! The commands on the selected stretch, and on the whole lap.

use chicane_core::document::{Document, Edit, road_edits};
use chicane_core::{Context, roads};
use chicane_formats::{Id, Level};
use chicane_world::Road;
use chicane_world::road::reshape::{self, ReshapeError};

/// The only road that is selected in any part, if it is a spline, and the points of the stretch that holds those parts.
fn selected_stretch(document: &Document) -> Option<(Id, Vec<Id>)> {
    let mut selected = document.selected_roads();
    let member = selected.next().filter(|_| selected.next().is_none())?;
    let plan = document.level().road_by_id(member.id).filter(|plan| !plan.points().is_empty())?;
    if document.selection.contains(&member.id) {
        return Some((member.id, plan.piece_ids().collect()));
    }
    Some((member.id, reshape::stretch_of(&member.road, &document.selected_pieces_of(&member.road))))
}

pub(super) fn has_stretch(document: &Document, fewest_points: usize) -> bool {
    !document.selection.is_empty()
        && selected_stretch(document).is_some_and(|(_, points)| points.len() >= fewest_points)
}

pub(super) fn has_lap(cx: &Context) -> bool {
    cx.mode().has_road()
        && !cx.world().road.is_empty()
        && cx.level().road().is_some_and(|plan| !plan.points().is_empty())
}

pub(super) fn on_stretch(cx: &mut Context, label: &str, change: fn(&mut Level, &Road, &[Id])) {
    edit_stretch(cx, label, |edit, road, stretch| change(edit.level, road, stretch));
}

pub(super) fn bank(cx: &mut Context, most_deg: f64) {
    edit_stretch(cx, "Bank by curvature", |edit, road, stretch| {
        reshape::bank_by_curvature(edit.level, road, stretch, most_deg, edit.ids)
    });
}

fn edit_stretch(cx: &mut Context, label: &str, change: impl FnOnce(&mut Edit<'_>, &Road, &[Id])) {
    cx.cancel_gesture();
    let Some((road, stretch)) = selected_stretch(&cx.document) else { return };
    cx.document.edit(label, |edit| change(edit, roads::with_id(edit.before, road), &stretch));
}

pub(super) fn has_set_direction(document: &Document) -> bool {
    let has_one = |road: &Road| {
        let mut selected = document.selected_pieces_of(road).into_iter();
        selected.any(|index| document.level().point_form(road.pieces()[index].id).heading_deg.is_some())
    };
    document.selected_roads().any(|member| has_one(&member.road))
}

pub(super) fn free_directions(document: &mut Document) {
    document.edit("Free the direction", |edit| {
        let mut ids = Vec::new();
        road_edits::each_selected_point(edit, |point| ids.push(point.id));
        for id in ids {
            edit.level.change_point_form(id, |form| form.heading_deg = None);
        }
    });
}

pub(super) fn reverse(cx: &mut Context) {
    edit_lap(cx, "Reverse the lap", |edit| reshape::reverse(edit.level, &edit.before.road));
}

pub(super) fn set_lap_length(cx: &mut Context, length_m: f64, moves_selection: bool) {
    edit_lap(cx, "Set the lap's length", |edit| match moves_selection {
        true => reshape::stretch_to_length(edit.level, &edit.before.road, edit.selection, length_m),
        false => reshape::scale_to_length(edit.level, &edit.before.road, length_m),
    });
}

fn edit_lap(cx: &mut Context, label: &str, change: impl FnOnce(&mut Edit<'_>) -> Result<(), ReshapeError>) {
    cx.cancel_gesture();
    if let Some(Err(cause)) = cx.document.edit(label, change) {
        cx.notices.warning(format!("The lap is unchanged: {cause}."));
    }
}
