//! Changes to roads that more than one view makes.

use chicane_formats::{Id, RoadPlan, Section, SplinePoint};
use chicane_world::network::RoadPlace;
use chicane_world::road::edit::insert_point;

use super::{Document, Edit, Selection};
use crate::roads;

/// Splits a spline at a place, and selects the new point. Sections are left as they are.
pub fn insert_point_at(document: &mut Document, at: RoadPlace) {
    document.edit("Insert a point", |edit| {
        let road = roads::with_id(edit.before, at.road);
        if let Some(id) = insert_point(edit.level, road, at.distance_m, edit.ids) {
            *edit.selection = Selection::from([id]);
        }
    });
}

/// Gives a level whose main road has no pieces an empty one of the wanted form, with the style and details that it had.
pub fn ensure_road(edit: &mut Edit<'_>, empty: impl FnOnce(Id) -> RoadPlan) {
    if edit.before.road.pieces().is_empty() {
        let style = edit.level.road().map(|road| road.style).unwrap_or_default();
        let id = edit.level.road().map_or_else(|| edit.ids.fresh(), |road| road.id);
        let side_roads = edit.level.side_roads().to_vec();
        edit.level.roads = vec![RoadPlan { style, ..empty(id) }];
        edit.level.roads.extend(side_roads);
    }
}

/// Changes each selected point of every road, and all the points of a selected side road.
pub fn each_selected_point(edit: &mut Edit<'_>, mut change: impl FnMut(&mut SplinePoint)) {
    for plan in &mut edit.level.roads {
        let is_whole = edit.selection.contains(&plan.id);
        let is_selected = |point: &SplinePoint| is_whole || edit.selection.contains(&point.id);
        // Asking to change a road's points copies them all.
        if plan.points().iter().any(is_selected)
            && let Some(points) = plan.points_mut()
        {
            for point in points.iter_mut().filter(|point| is_selected(point)) {
                change(point);
            }
        }
    }
}

/// Opens a new side road in the chosen layout, where it would otherwise be closed from the start.
pub fn open_in_layout(edit: &mut Edit<'_>, road: Id) {
    edit.change_layout(|layout| layout.open.push(road));
}

/// Moves the selected sections, as a block, so that `index` of the others are before them.
pub fn move_selected_sections(edit: &mut Edit<'_>, index: usize) {
    if let Some(sections) = edit.level.road_mut().and_then(RoadPlan::sections_mut) {
        let moved: Vec<Section> = sections.extract_if(.., |section| edit.selection.contains(&section.id)).collect();
        let index = index.min(sections.len());
        sections.splice(index..index, moved);
    }
}

/// `section` stretched or shrunk to `length_m`, with its three phases in proportion.
pub fn with_length(section: &Section, length_m: f64) -> Section {
    let length_m = length_m.round().clamp(3.0, 20_000.0);
    let scaled = |phase: u32| (f64::from(phase) * length_m / f64::from(section.length_m().max(1))) as u32;
    let (enter, leave) = (scaled(section.enter), scaled(section.leave));
    Section { enter, hold: (length_m as u32).saturating_sub(enter + leave), leave, ..*section }
}
