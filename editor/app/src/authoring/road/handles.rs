//! The handles of selected pieces, spans and scatter rules.

use std::rc::Rc;

use chicane_core::document::{Document, Edit, road_edits};
use chicane_core::roads;
use chicane_core::ui::theme;
use chicane_core::view::{Handle, MapView, View, outline};
use chicane_formats::{Anchor, Id, Object, Place, RoadPlan, Section};
use chicane_world::maths::{heading_of, rounded, wrap_angle};
use chicane_world::road::{Frame, UNIT_CURVE_RADIUS_M};
use chicane_world::{Road, World};
use glam::{DVec2, DVec3};

/// Past this many selected things, handles would only be clutter.
const MOST_WITH_HANDLES: usize = 12;
/// A width handle is at least this far from its point on the map, so that both can be grabbed at any zoom.
const LEAST_REACH_POINTS: f64 = 16.0;
/// The road's edges, as offsets from its middle.
const LEFT: f64 = -1.0;
const RIGHT: f64 = 1.0;

/// One of the two ends of a span or a scatter rule.
#[derive(Clone, Copy, PartialEq)]
enum StretchEnd {
    First,
    Last,
}

pub(super) fn add(document: &Document, map_view: &MapView, handles: &mut Vec<Handle>) {
    if document.selection.len() > MOST_WITH_HANDLES {
        return;
    }
    let least_reach_m = LEAST_REACH_POINTS * map_view.metres_per_point(DVec3::ZERO);
    for member in document.selected_roads() {
        for index in document.selected_pieces_of(&member.road) {
            add_for_piece(document, &member.road, index, least_reach_m, handles);
        }
    }
    for object in document.selected_objects() {
        add_for_stretch(document.world(), map_view, object, handles);
    }
}

fn add_for_piece(document: &Document, road: &Road, index: usize, least_reach_m: f64, handles: &mut Vec<Handle>) {
    let piece = road.pieces()[index].id;
    let frame_at = |along: f64| road.frame_of(Anchor { piece, along }).unwrap_or_default();
    let sections = document.level().road_by_id(road.id()).map_or(&[][..], RoadPlan::sections);

    // A spline's width is set at its point, and a section's all along it.
    let width_frame = frame_at(if sections.is_empty() { 0.0 } else { 0.5 });
    for side in [LEFT, RIGHT] {
        let mut reach_m = width_frame.lateral_m(side).abs().max(least_reach_m);
        // A corner's point lies outside its arc, and must not hide the handle there.
        if let Some(corner) = road.corner(piece) {
            let point_m = (corner.vertex() - width_frame.map()).dot(width_frame.right()) * side;
            if (reach_m - point_m).abs() < least_reach_m {
                reach_m = point_m + least_reach_m;
            }
        }
        handles.push(width_handle(width_frame, side, reach_m));
    }
    if let Some(&section) = sections.get(index) {
        handles.push(bend_handle(section, index, frame_at(0.0), frame_at(1.0).position));
    }
}

fn add_for_stretch(world: &World, map_view: &MapView, object: &Object, handles: &mut Vec<Handle>) {
    if object.kind.end().is_none() {
        return;
    }
    let (id, road) = (object.id, roads::of_object(world, object));
    for (end, anchor) in [(StretchEnd::First, object.place.anchor()), (StretchEnd::Last, object.kind.end())] {
        let Some(distance_m) = anchor.and_then(|anchor| road.distance_of(anchor)) else { continue };
        handles.push(Handle {
            position: outline::point_beside(world, map_view, object, distance_m),
            label: "Move the end of the stretch",
            colour: theme::ACCENT,
            drag: Rc::new(move |edit, target| move_end(edit, id, end, target)),
        });
    }
}

/// Dragging it widens that side of every selected piece by the same amount.
fn width_handle(frame: Frame, side: f64, reach_m: f64) -> Handle {
    let drag = move |edit: &mut Edit<'_>, target: DVec2| {
        let wanted_m = (target - frame.map()).dot(frame.right()) * side;
        widen_selected(edit, side, wanted_m - reach_m);
    };
    let position = frame.point(side * reach_m);
    Handle { position, label: "Change the width", colour: theme::INFO, drag: Rc::new(drag) }
}

fn widen_selected(edit: &mut Edit<'_>, side: f64, gain_m: f64) {
    let widen = |left_m: &mut f64, right_m: &mut f64| {
        let width_m = if side == LEFT { left_m } else { right_m };
        *width_m = rounded(*width_m + gain_m, 1).clamp(1.0, 200.0);
    };
    road_edits::each_selected_point(edit, |point| widen(&mut point.left_m, &mut point.right_m));
    if let Some(sections) = edit.level.road_mut().and_then(RoadPlan::sections_mut) {
        for section in sections.iter_mut().filter(|section| edit.selection.contains(&section.id)) {
            widen(&mut section.left_m, &mut section.right_m);
        }
    }
}

fn bend_handle(section: Section, index: usize, start: Frame, end: DVec3) -> Handle {
    let drag = move |edit: &mut Edit<'_>, target: DVec2| {
        if let Some(sections) = edit.level.road_mut().and_then(RoadPlan::sections_mut) {
            sections[index] = reaching(section, &start, target);
        }
    };
    Handle { position: end, label: "Bend and stretch the section", colour: theme::ACCENT, drag: Rc::new(drag) }
}

fn move_end(edit: &mut Edit<'_>, id: Id, end: StretchEnd, target: DVec2) {
    let Some(object) = edit.level.objects.get_mut(id) else { return };
    let road = roads::of_object(edit.before, object);
    let Some(anchor) = road.nearest(target).and_then(|near| road.anchor_at(near.distance_m)) else { return };
    match object.kind.end_mut() {
        Some(last) if end == StretchEnd::Last => *last = anchor,
        _ => object.place = Place::by_road(anchor, 0.0),
    }
}

/// `section` with the length and curve that bring its end from `start` closest to `target`.
fn reaching(mut section: Section, start: &Frame, target: DVec2) -> Section {
    let wanted = target - start.map();
    let bearing_rad = wrap_angle(heading_of(wanted) - start.heading_rad).clamp(-1.4, 1.4);
    for _ in 0..12 {
        let alone = Road::of_plan(&RoadPlan::from_sections(Id::default(), vec![section]));
        let reached = alone.frame_at(alone.length_m()).map();
        let old_length_m = alone.length_m().max(1.0);
        let growth = (wanted.length() / reached.length().max(1.0)).clamp(0.5, 2.0);
        section = road_edits::with_length(&section, old_length_m * growth);
        // An arc's chord turns half as far as the arc does, so this settles within a few rounds.
        let missed_rad = bearing_rad - heading_of(reached);
        let turn = section.curve * old_length_m + 2.0 * missed_rad * UNIT_CURVE_RADIUS_M;
        section.curve = (turn / f64::from(section.length_m())).clamp(-30.0, 30.0);
    }
    Section { curve: rounded(section.curve, 1), ..section }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dragged_section_ends_at_the_pointer() {
        let section = Section { enter: 50, hold: 50, leave: 50, ..Section::default() };
        for target in [DVec2::new(120.0, -200.0), DVec2::new(-30.0, -90.0), DVec2::new(0.0, -400.0)] {
            let bent = reaching(section, &Frame::default(), target);
            let road = Road::of_plan(&RoadPlan::from_sections(Id::default(), vec![bent]));
            assert!(road.frame_at(road.length_m()).map().distance(target) < 3.0, "{target}: {bent:?}");
        }
    }
}
