//! Copies of whole side roads, and the junctions that they get where they land.

use chicane_core::document::{Edit, road_edits};
use chicane_core::roads;
use chicane_formats::network::End;
use chicane_formats::{Id, RoadPlan, RoadStyle, SplinePoint};
use chicane_world::maths::rounded;
use chicane_world::network::edit::slide_junction;
use chicane_world::network::{NetworkRoad, RoadPlace};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::put::NewIds;

/// A pasted side road's end takes hold of a road whose edge is this near.
const REACH_M: f64 = 60.0;

/// Its name, rules and junctions are among the clip's details.
#[derive(Serialize, Deserialize)]
pub(super) struct CopiedRoad {
    pub id: Id,
    pub style: RoadStyle,
    pub points: Vec<SplinePoint>,
}

/// A point with the place that it really has, which for a junction's is not the one that it stores.
pub(super) fn as_built(member: &NetworkRoad, point: &SplinePoint) -> SplinePoint {
    let position = roads::position_of(member, point);
    SplinePoint { x_m: position.x, y_m: position.y, z_m: position.z, ..*point }
}

/// A copy of a point with a new id, moved over the map.
pub(super) fn shifted(point: &SplinePoint, id: Id, shift: DVec2) -> SplinePoint {
    SplinePoint { id, x_m: rounded(point.x_m + shift.x, 2), z_m: rounded(point.z_m + shift.y, 2), ..*point }
}

/// Adds a copy of a side road, and selects it.
pub(super) fn put(edit: &mut Edit<'_>, original: &CopiedRoad, shift: DVec2, copy_ids: &mut NewIds) {
    let mut points = Vec::new();
    for point in &original.points {
        let id = edit.ids.fresh();
        copy_ids.insert(point.id, id);
        points.push(shifted(point, id, shift));
    }
    let id = edit.ids.fresh();
    copy_ids.insert(original.id, id);
    edit.level.roads.push(RoadPlan { style: original.style, ..RoadPlan::from_points(id, points, false) });
    road_edits::open_in_layout(edit, id);
    edit.selection.insert(id);
}

/// Moves each junction of a copy to the road nearest its end, unless its parent was copied too.
///
/// Returns false if one had no road within reach, and was left as a free end.
pub(super) fn rejoin(edit: &mut Edit<'_>, copy: Id, copy_ids: &NewIds) -> bool {
    let mut all_joined = true;
    for end in End::BOTH {
        let Some(junction) = edit.level.junction(copy, end) else { continue };
        let has_copied_parent = copy_ids.values().any(|&id| id == junction.anchor.piece);
        if !has_copied_parent && join_nearest(edit, copy, end).is_none() {
            edit.level.set_junction(copy, end, None);
            all_joined = false;
        }
    }
    all_joined
}

fn join_nearest(edit: &mut Edit<'_>, copy: Id, end: End) -> Option<()> {
    let points = edit.level.road_by_id(copy)?.points();
    let point = if end == End::Leaves { points.first()? } else { points.last()? };
    let map = DVec2::new(point.x_m, point.z_m);
    // The original is likely to be nearer than its parent, so that is tried first.
    let parent = roads::of_piece(edit.before, edit.level.junction(copy, end)?.anchor.piece);
    let on_parent = parent.nearest(map).map(|near| (parent, near));
    let mut candidates = on_parent.into_iter().chain(roads::nearest(edit.before, map));
    let (road, near) = candidates.find(|(road, near)| roads::is_on(road, near, map, REACH_M))?;
    slide_junction(edit.level, edit.before.network(), copy, end, RoadPlace::new(road.id(), near.distance_m)).ok()
}
