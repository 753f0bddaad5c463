//! Moves the selection.

use chicane_formats::RoadPlan;
use chicane_world::maths::rounded;
use glam::DVec2;

use crate::document::Edit;
use crate::view::placement;

/// Moves the selected points and objects over the map, and up by `rise_m`.
pub fn shift(edit: &mut Edit<'_>, over_map: DVec2, rise_m: f64) {
    shift_points(edit, over_map, rise_m);
    shift_objects(edit, over_map, rise_m);
}

fn shift_points(edit: &mut Edit<'_>, over_map: DVec2, rise_m: f64) {
    let has_pieces = edit.selection.iter().any(|&id| edit.before.road.piece(id).is_some());
    if !has_pieces {
        return;
    }
    let Some(points) = edit.level.road_mut().and_then(RoadPlan::points_mut) else { return };
    for point in points.iter_mut().filter(|point| edit.selection.contains(&point.id)) {
        point.x_m = rounded(point.x_m + over_map.x, 3);
        point.y_m = rounded(point.y_m + rise_m, 3);
        point.z_m = rounded(point.z_m + over_map.y, 3);
    }
}

fn shift_objects(edit: &mut Edit<'_>, over_map: DVec2, rise_m: f64) {
    let before = edit.before;
    for object in edit.selection.iter().filter_map(|&id| before.level.objects.get(id)) {
        // What is anchored to a moving piece moves with that already.
        if object.place.anchor().is_some_and(|anchor| edit.selection.contains(&anchor.piece)) {
            continue;
        }
        let only_rises = over_map == DVec2::ZERO;
        let moved = if only_rises { Some(object.clone()) } else { placement::shifted(before, object, over_map) };
        if let Some(mut moved) = moved {
            moved.lift_m = rounded(moved.lift_m + rise_m, 3);
            edit.level.objects.insert(moved);
        }
    }
}
