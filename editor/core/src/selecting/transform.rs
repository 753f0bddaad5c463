//! Moves the selection.

use chicane_formats::Anchor;
use chicane_formats::network::End;
use chicane_world::maths::{on_map, rounded};
use chicane_world::network::edit::slide_junction;
use chicane_world::network::{Mouth, NetworkRoad, RoadPlace};
use glam::DVec2;

use crate::document::{Edit, road_edits};
use crate::roads;
use crate::view::placement;

/// Moves the selected points and objects over the map, and up by `rise_m`. A junction slides along its parent.
pub fn shift(edit: &mut Edit<'_>, over_map: DVec2, rise_m: f64) {
    shift_points(edit, over_map, rise_m);
    if over_map != DVec2::ZERO {
        shift_ends(edit, over_map);
    }
    shift_objects(edit, over_map, rise_m);
}

/// Whether the road under an anchor is part of the selection, so that what stands there moves with it already.
pub fn rides_on_selection(edit: &Edit<'_>, anchor: Anchor) -> bool {
    edit.selection.contains(&anchor.piece) || edit.selection.contains(&roads::of_piece(edit.before, anchor.piece).id())
}

fn shift_points(edit: &mut Edit<'_>, over_map: DVec2, rise_m: f64) {
    road_edits::each_selected_point(edit, |point| {
        point.x_m = rounded(point.x_m + over_map.x, 3);
        point.y_m = rounded(point.y_m + rise_m, 3);
        point.z_m = rounded(point.z_m + over_map.y, 3);
    });
}

/// Slides the selected junctions, and makes one of a free end that is moved onto a road by itself.
fn shift_ends(edit: &mut Edit<'_>, over_map: DVec2) {
    let before = edit.before;
    for side in before.network().side_roads() {
        let pieces = side.road.pieces();
        for (end, piece) in End::BOTH.into_iter().zip([pieces.first(), pieces.last()]) {
            let is_point_selected = piece.is_some_and(|piece| edit.selection.contains(&piece.id));
            let is_selected = is_point_selected || edit.selection.contains(&side.id);
            match side.mouth(end) {
                Some(mouth) if is_selected && !rides_on_selection(edit, mouth.anchor) => {
                    slide(edit, side, end, mouth, on_map(mouth.position) + over_map);
                }
                None if is_point_selected && edit.selection.len() == 1 => attach(edit, side, end, over_map),
                _ => {}
            }
        }
    }
}

/// It keeps to its parent unless `map` is off that and on another road, which is not one of its own branches.
fn slide(edit: &mut Edit<'_>, side: &NetworkRoad, end: End, mouth: &Mouth, map: DVec2) {
    let before = edit.before;
    let parent = roads::with_id(before, mouth.parent.road);
    let followed = parent.follow(map, parent.index_at(mouth.parent.distance_m));
    let on_parent = RoadPlace::new(mouth.parent.road, followed.distance_m);
    let has_left_parent = !roads::is_on(parent, &followed, map, 0.0);
    let elsewhere = if has_left_parent { roads::other_under(before, side.id, map, 0.0) } else { None };
    for place in elsewhere.into_iter().chain([on_parent]) {
        if slide_junction(edit.level, before.network(), side.id, end, place).is_ok() {
            return;
        }
    }
}

fn attach(edit: &mut Edit<'_>, side: &NetworkRoad, end: End, over_map: DVec2) {
    let end_m = if end == End::Leaves { 0.0 } else { side.road.length_m() };
    let map = side.road.frame_at(end_m).map() + over_map;
    if let Some(place) = roads::other_under(edit.before, side.id, map, 0.0) {
        // Over a road that it can't meet, it stays a free end.
        slide_junction(edit.level, edit.before.network(), side.id, end, place).ok();
    }
}

fn shift_objects(edit: &mut Edit<'_>, over_map: DVec2, rise_m: f64) {
    let before = edit.before;
    for object in edit.selection.iter().filter_map(|&id| before.level.objects.get(id)) {
        if object.place.anchor().is_some_and(|anchor| rides_on_selection(edit, anchor)) {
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
