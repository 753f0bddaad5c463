//! The handles of a point that is selected alone: its radius, and its direction.

use std::rc::Rc;

use chicane_core::context::DRAW_TOOL;
use chicane_core::document::Edit;
use chicane_core::ui::theme;
use chicane_core::view::{Handle, View, round_length_m};
use chicane_core::{Context, roads};
use chicane_world::maths::{at_height, heading_of, on_map, rounded, wrap_angle};
use glam::{DVec2, DVec3};

use super::point::Point;

pub(super) const RADIUS: &str = "Change the radius";
pub(super) const DIRECTION: &str = "Set the direction";

/// How far the direction handle is from its point on the screen, and the least that the radius handle is.
const DIRECTION_POINTS: f64 = 44.0;
const RADIUS_POINTS: f64 = 28.0;
/// A corner that is dragged smaller than this on the screen is a plain point again.
const LEAST_TANGENT_POINTS: f64 = 2.0;
/// A slighter turn has no radius handle, since each metre of the drag would be hundreds of the radius.
const LEAST_TURN_RAD: f64 = 0.03;
/// A direction within this of the line to a neighbour takes that line.
const MAGNET_DEG: f64 = 2.5;

pub(super) fn add(cx: &Context, handles: &mut Vec<Handle>) {
    let Some(point) = Point::selected_alone(&cx.document) else { return };
    let point_m = cx.map_view.metres_per_point(DVec3::ZERO);
    handles.extend(radius(point, point_m));

    // At the end that is being drawn from, it would lie where the next click goes.
    let is_drawn_from = cx.tools.kind().id == DRAW_TOOL && point.next().is_none();
    let has_radius = point.corner().is_some() || cx.level().point_form(point.id()).radius_m > 0.0;
    if !is_drawn_from && !has_radius && !roads::is_junction(cx.world(), point.id()) && !point.member.road.is_empty() {
        handles.push(direction(point, point_m));
    }
}

/// It lies where the arc leaves the line from the last point, and slides along that line.
fn radius(point: Point<'_>, point_m: f64) -> Option<Handle> {
    let (previous, next) = (point.previous()?, point.next()?);
    let tangent_per_radius = (point.turn_rad().filter(|turn_rad| turn_rad.abs() > LEAST_TURN_RAD)?.abs() / 2.0).tan();
    let (id, vertex) = (point.id(), point.position());
    let back = on_map(previous.position() - vertex).try_normalize()?;
    let [radius_m, tangent_m, far_tangent_m] = point.corner().map_or([0.0; 3], |corner| {
        let [before_m, after_m] = corner.tangents_m();
        [corner.radius_m(), before_m, after_m]
    });
    let spare_m = |other: Point<'_>, side: usize| {
        on_map(other.position() - vertex).length() - other.corner().map_or(0.0, |corner| corner.tangents_m()[side])
    };
    let growth_m = (spare_m(previous, 1) - tangent_m).min(spare_m(next, 0) - far_tangent_m);
    let widest_m = (radius_m + growth_m / tangent_per_radius).clamp(0.0, 20_000.0).floor();

    let reach_m = tangent_m.max(RADIUS_POINTS * point_m);
    // A small corner's handle is drawn further out than its arc starts, and must not jump when it is grabbed.
    let lead_m = if radius_m > 0.0 { reach_m - tangent_m } else { 0.0 };
    let drag = move |edit: &mut Edit<'_>, target: DVec2| {
        let wanted_m = (target - on_map(vertex)).dot(back) - lead_m;
        let exact_m = radius_m + (wanted_m - tangent_m) / tangent_per_radius;
        let round_m = round_length_m(exact_m, point_m / tangent_per_radius / 2.0).clamp(0.0, widest_m);
        let is_plain = wanted_m < LEAST_TANGENT_POINTS * point_m;
        edit.level.change_point_form(id, |form| form.radius_m = if is_plain { 0.0 } else { round_m });
    };
    Some(Handle {
        position: vertex + at_height(back * reach_m, 0.0),
        label: RADIUS,
        colour: theme::SPAN,
        drag: Rc::new(drag),
    })
}

fn direction(point: Point<'_>, point_m: f64) -> Handle {
    let (id, position) = (point.id(), point.position());
    let lines =
        [point.previous().map(|from| position - from.position()), point.next().map(|to| to.position() - position)];
    let drag = move |edit: &mut Edit<'_>, target: DVec2| {
        let heading_rad = heading_of(target - on_map(position));
        let is_near = |line_rad: &f64| wrap_angle(line_rad - heading_rad).abs() < MAGNET_DEG.to_radians();
        let line_rad = lines.into_iter().flatten().map(|line| heading_of(on_map(line))).find(is_near);
        let heading_deg = line_rad.map_or(heading_rad.to_degrees().round(), f64::to_degrees);
        edit.level.change_point_form(id, |form| form.heading_deg = Some(rounded(heading_deg.rem_euclid(360.0), 3)));
    };
    let tip = position + at_height(point.frame().forward() * DIRECTION_POINTS * point_m, 0.0);
    Handle { position: tip, label: DIRECTION, colour: theme::MARKER, drag: Rc::new(drag) }
}
