//! What the profile's drags do to the road.

use chicane_core::document::{Edit, road_edits};
use chicane_core::roads;
use chicane_formats::{Anchor, RoadPlan, SplinePoint};
use chicane_world::Road;
use chicane_world::maths::rounded;
use chicane_world::road::UNIT_CURVE_RADIUS_M;

use super::{Grip, Quantity};

/// The least and the most that a drag can make of each figure.
const HILLS_M: [f64; 2] = [-5_000.0, 5_000.0];
const CURVES: [f64; 2] = [-100.0, 100.0];
const BANKS_DEG: [f64; 2] = [-45.0, 45.0];
const GENTLEST_CORNER: f64 = 0.1;
const HALF_WIDTHS_M: [f64; 2] = [1.0, 200.0];

/// Stretches or shrinks a section so that it ends at a distance along the road.
pub(super) fn end_section_at(edit: &mut Edit<'_>, index: usize, end_m: f64) {
    let length_m = end_m - edit.before.road.pieces()[index].start_m;
    if let Some(sections) = edit.level.road_mut().and_then(RoadPlan::sections_mut) {
        sections[index] = road_edits::with_length(&sections[index], length_m);
    }
}

/// Puts the selected sections after all those whose middle is before a distance.
pub(super) fn move_selected_to(edit: &mut Edit<'_>, distance_m: f64) {
    let others = edit.before.road.pieces().iter().filter(|piece| !edit.selection.contains(&piece.id));
    let passed = others.filter(|piece| piece.start_m + piece.length_m / 2.0 < distance_m).count();
    road_edits::move_selected_sections(edit, passed);
}

/// Adds `gain` to the grip's figure on every selected piece.
pub(super) fn change_selected(edit: &mut Edit<'_>, grip: Grip, gain: f64, lifts_the_rest: bool) {
    change_sections(edit, grip, gain, lifts_the_rest);
    change_points(edit, grip, gain);
}

/// A section's hill is relative, so the next section takes the gain back unless the road after it should rise too.
fn change_sections(edit: &mut Edit<'_>, grip: Grip, gain: f64, lifts_the_rest: bool) {
    let Some(sections) = edit.level.road_mut().and_then(RoadPlan::sections_mut) else { return };
    let mut starts_higher = false;
    for section in sections {
        let is_selected = edit.selection.contains(&section.id);
        match grip.quantity {
            Quantity::Height if is_selected && !starts_higher => add(&mut section.hill_m, rounded(gain, 1), HILLS_M),
            Quantity::Height if !is_selected && starts_higher => add(&mut section.hill_m, rounded(-gain, 1), HILLS_M),
            Quantity::Curve if is_selected => add(&mut section.curve, gain, CURVES),
            Quantity::Bank if is_selected => add(&mut section.bank_deg, gain, BANKS_DEG),
            Quantity::Width if is_selected => widen(&mut section.left_m, &mut section.right_m, grip, gain),
            _ => {}
        }
        starts_higher = is_selected && !lifts_the_rest;
    }
}

fn change_points(edit: &mut Edit<'_>, grip: Grip, gain: f64) {
    let before = edit.before;
    road_edits::each_selected_point(edit, |point| match grip.quantity {
        Quantity::Height => point.y_m = rounded(point.y_m + gain, 1),
        Quantity::Curve => bend(roads::of_piece(before, point.id), point, gain),
        Quantity::Width => widen(&mut point.left_m, &mut point.right_m, grip, gain),
        Quantity::Bank => add(&mut point.bank_deg, gain, BANKS_DEG),
        Quantity::Speed => {}
    });
    if grip.quantity == Quantity::Curve {
        change_radii(edit, gain);
    }
}

/// A corner's curve is its radius, so its point stays where it is.
fn change_radii(edit: &mut Edit<'_>, gain: f64) {
    for &id in edit.selection.iter() {
        if let Some(corner) = roads::of_piece(edit.before, id).corner(id) {
            let curve = UNIT_CURVE_RADIUS_M / corner.radius_m() + gain * corner.turn_rad().signum();
            let radius_m = UNIT_CURVE_RADIUS_M / curve.clamp(GENTLEST_CORNER, CURVES[1]);
            edit.level.change_point_form(id, |form| form.radius_m = radius_m.round());
        }
    }
}

/// Moving a point s to the left, with neighbours a and b away, bends the road there right by about 3s / ab.
fn bend(road: &Road, point: &mut SplinePoint, gain: f64) {
    let Some(index) = road.piece_index(point.id).filter(|_| road.corner(point.id).is_none()) else { return };
    let pieces = road.pieces();
    let previous = (index + pieces.len() - 1) % pieces.len();
    let spans_m2 = pieces[previous].length_m * pieces[index].length_m;
    let frame = road.frame_of(Anchor { piece: point.id, along: 0.0 }).unwrap_or_default();
    let left = -frame.right();
    let shift = left * gain / UNIT_CURVE_RADIUS_M * spans_m2 / 3.0;
    point.x_m = rounded(point.x_m + shift.x, 2);
    point.z_m = rounded(point.z_m + shift.y, 2);
}

/// The right edge is drawn below the axis, so pulling it up narrows the road.
fn widen(left_m: &mut f64, right_m: &mut f64, grip: Grip, gain: f64) {
    if grip.is_right {
        add(right_m, -gain, HALF_WIDTHS_M);
    } else {
        add(left_m, gain, HALF_WIDTHS_M);
    }
}

fn add(figure: &mut f64, gain: f64, [least, most]: [f64; 2]) {
    *figure = rounded(*figure + gain, 1).clamp(least, most);
}
