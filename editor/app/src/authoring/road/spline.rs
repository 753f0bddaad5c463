//! The commands that change a spline as a whole.

use chicane_core::document::Document;
use chicane_formats::{Level, RoadPlan, SplinePoint};
use chicane_world::road::edit::convert_to_spline;

use super::sections;

const FEWEST_POINTS_IN_LOOP: usize = 3;

/// None where the road is of sections, or there is no road.
pub(super) fn points(level: &Level) -> &[SplinePoint] {
    level.road().map_or(&[], RoadPlan::points)
}

pub(super) fn can_convert(level: &Level) -> bool {
    level.road().is_some_and(|road| !road.sections().is_empty())
}

pub(super) fn convert(document: &mut Document) {
    document.edit("Convert to a spline", |edit| convert_to_spline(edit.level, &edit.before.road, edit.ids));
}

pub(super) fn can_loop(level: &Level) -> bool {
    points(level).len() >= FEWEST_POINTS_IN_LOOP
}

pub(super) fn toggle_loop(document: &mut Document) {
    let label = if document.world().road.is_closed() { "Open the loop" } else { "Close the loop" };
    document.edit(label, |edit| {
        if let Some(road) = edit.level.road_mut() {
            road.closed = !road.closed;
        }
    });
}

/// Whether one point of a loop is selected, and nothing else.
pub(super) fn can_start_here(document: &Document) -> bool {
    document.world().road.is_closed()
        && document.selection.len() == 1
        && !sections::any_selected(document)
        && !document.selected_pieces().is_empty()
}

pub(super) fn start_here(document: &mut Document) {
    let Some(index) = document.selected_pieces().pop_first() else { return };
    document.edit("Move the start", |edit| {
        if let Some(points) = edit.level.road_mut().and_then(RoadPlan::points_mut) {
            points.rotate_left(index);
        }
    });
}
