//! What the gizmos do to the selection.

use chicane_core::document::{Document, Edit, Selection, road_edits};
use chicane_core::selecting::transform::rides_on_selection;
use chicane_core::view::placement;
use chicane_formats::{Anchor, Id, Object, RoadPlan, Section, SplinePoint, Tunable};
use chicane_world::maths::{on_map, rounded};
use chicane_world::road::Frame;
use glam::{DVec2, DVec3};

/// Past this many, more selected things don't move the pivot.
const MOST_AVERAGED: usize = 2_000;

/// Where a gizmo stands, and what it can work on.
#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub position: DVec3,
    /// The cross-section of the first selected piece.
    pub road: Option<Frame>,
    pub moves: bool,
    pub turns: bool,
}

impl Pivot {
    /// `None` unless a point, a section or an object that stands in one place is selected.
    pub fn of(document: &Document) -> Option<Self> {
        let has_sections = document.level().road().is_some_and(|plan| !plan.sections().is_empty());
        let is_spline = !has_sections || document.selected_pieces().is_empty();
        let frames = frames_of_pieces(document, has_sections);
        let mut places = places_of_objects(document);
        let has_objects = !places.is_empty();
        places.extend(frames.iter().map(|frame| frame.position));
        if places.is_empty() {
            return None;
        }
        Some(Self {
            position: places.iter().sum::<DVec3>() / places.len() as f64,
            road: frames.first().copied(),
            moves: has_objects || is_spline,
            turns: has_objects || (is_spline && frames.len() > 1),
        })
    }
}

/// The cross-section at each selected point, or in the middle of each selected section.
fn frames_of_pieces(document: &Document, has_sections: bool) -> Vec<Frame> {
    let mut frames = Vec::new();
    for member in document.selected_roads() {
        let along = if has_sections && member.role.is_none() { 0.5 } else { 0.0 };
        let is_whole = document.selection.contains(&member.id);
        let pieces = member.road.pieces().iter().filter(|piece| is_whole || document.selection.contains(&piece.id));
        frames.extend(pieces.filter_map(|piece| member.road.frame_of(Anchor { piece: piece.id, along })));
    }
    frames
}

fn places_of_objects(document: &Document) -> Vec<DVec3> {
    let standing = document.selected_objects().filter(|object| object.kind.end().is_none());
    let poses = standing.take(MOST_AVERAGED).filter_map(|object| placement::pose(document, object));
    poses.map(|pose| pose.position).collect()
}

fn each_point(edit: &mut Edit<'_>, mut change: impl FnMut(&mut SplinePoint)) {
    road_edits::each_selected_point(edit, |point| {
        change(point);
        point.clamp_to_ranges();
    });
}

fn each_section(edit: &mut Edit<'_>, mut change: impl FnMut(&mut Section)) {
    if has_pieces(edit)
        && let Some(sections) = edit.level.road_mut().and_then(RoadPlan::sections_mut)
    {
        for section in sections.iter_mut().filter(|section| edit.selection.contains(&section.id)) {
            change(section);
            section.clamp_to_ranges();
        }
    }
}

/// Spans and scatter rules have no turn, size or lift of their own.
fn each_object(edit: &mut Edit<'_>, mut change: impl FnMut(&mut Object)) {
    edit.each_selected(|object| {
        if object.kind.end().is_none() {
            change(object);
            object.clamp_to_ranges();
        }
    });
}

fn has_pieces(edit: &Edit<'_>) -> bool {
    edit.selection.iter().any(|&id| edit.before.road.piece(id).is_some())
}

/// Puts objects on the ground, and road points on the land as it would be without the road.
pub(super) fn drop_to_ground(edit: &mut Edit<'_>) {
    let terrain = &edit.before.terrain;
    each_point(edit, |point| {
        let land_m = terrain.natural_height_at(DVec2::new(point.x_m, point.z_m));
        point.y_m = rounded(land_m, 2);
    });
    each_object(edit, |object| object.lift_m = 0.0);
}

/// Turns the selection clockwise on the map, round `centre`.
pub(super) fn turn(edit: &mut Edit<'_>, centre: DVec2, angle_deg: f64) {
    let rotation = DVec2::from_angle(angle_deg.to_radians());
    let shift_of = |map: DVec2| rotation.rotate(map - centre) + centre - map;
    each_point(edit, |point| {
        let shift = shift_of(DVec2::new(point.x_m, point.z_m));
        point.x_m = rounded(point.x_m + shift.x, 2);
        point.z_m = rounded(point.z_m + shift.y, 2);
    });
    turn_directions(edit, angle_deg);
    let before = edit.before;
    let is_one_of_many = edit.selection.len() > 1;
    let is_riding = |id: &Id| {
        let anchor = before.level.objects.get(*id).and_then(|object| object.place.anchor());
        anchor.is_some_and(|anchor| rides_on_selection(edit, anchor))
    };
    let riding: Selection = edit.selection.iter().copied().filter(is_riding).collect();
    each_object(edit, |object| {
        // What is anchored to a turning piece turns with that already.
        if riding.contains(&object.id) {
            return;
        }
        if is_one_of_many
            && let Some(pose) = placement::pose_in(before, object)
            && let Some(moved) = placement::shifted(before, object, shift_of(on_map(pose.position)))
        {
            *object = moved;
        }
        object.yaw_deg = placement::yaw_deg((object.yaw_deg + angle_deg).to_radians());
    });
}

/// A direction that was set by hand turns with its point.
fn turn_directions(edit: &mut Edit<'_>, angle_deg: f64) {
    let mut ids = Vec::new();
    road_edits::each_selected_point(edit, |point| ids.push(point.id));
    for id in ids {
        edit.level.change_point_form(id, |form| {
            form.heading_deg =
                form.heading_deg.map(|heading_deg| rounded((heading_deg + angle_deg).rem_euclid(360.0), 3));
        });
    }
}

/// Adds to the bank of the selected points and sections.
pub(super) fn bank(edit: &mut Edit<'_>, angle_deg: f64) {
    each_point(edit, |point| point.bank_deg = rounded(point.bank_deg + angle_deg, 2));
    each_section(edit, |section| section.bank_deg = rounded(section.bank_deg + angle_deg, 2));
}

/// Resizes objects, and widens the road.
pub(super) fn scale(edit: &mut Edit<'_>, factor: f64) {
    let scaled = |figure: f64| rounded(figure * factor, 2);
    each_point(edit, |point| {
        point.left_m = scaled(point.left_m);
        point.right_m = scaled(point.right_m);
    });
    each_section(edit, |section| {
        section.left_m = scaled(section.left_m);
        section.right_m = scaled(section.right_m);
    });
    each_object(edit, |object| object.scale = scaled(object.scale));
}
