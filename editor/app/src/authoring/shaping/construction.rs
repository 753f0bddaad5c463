//! The lines that corners are built on, and the figures round a point that is selected alone.

use chicane_core::Context;
use chicane_core::context::ToolGroup;
use chicane_core::ui::{text, theme};
use chicane_core::view::Overlay;
use chicane_world::maths::{at_height, on_map, right, rounded};
use chicane_world::road::reshape::Figure;
use chicane_world::road::{Corner, Frame};
use egui::{Color32, Stroke};
use glam::DVec3;

use super::handles::{DIRECTION, RADIUS};
use super::point::Point;
use super::tags::Tags;

/// A corner whose point is nearer to the road than this on the screen needs no lines to it.
const LEAST_CUT_POINTS: f64 = 4.0;

pub(super) fn paint(cx: &Context, overlay: &Overlay<'_>, tags: &mut Tags) {
    if overlay.view.is_map() || cx.tools.kind().group == ToolGroup::Road {
        paint_corners(cx, overlay);
    }
    let Some(point) = Point::selected_alone(&cx.document) else { return };
    let position = point.position();
    if let Some(corner) = point.corner() {
        paint_selected_corner(overlay, point, corner);
    }
    for handle in &overlay.handles {
        if handle.label == DIRECTION {
            let is_set = cx.level().point_form(point.id()).heading_deg.is_some();
            overlay.bold_path([position, handle.position], (if is_set { 2.0 } else { 0.75 }, handle.colour));
        } else if handle.label == RADIUS && point.corner().is_none() {
            overlay.bold_path([position, handle.position], (0.75, handle.colour));
        }
    }

    let (words, colour) = describe(cx, point);
    let outside = if point.turn_rad().unwrap_or(0.0) > 0.0 { -1.0 } else { 1.0 };
    tags.reserve_handles(overlay);
    tags.beside(overlay, &Frame { position, ..point.frame() }, outside, &words, colour);
    for from in point.previous().into_iter().chain(point.next().map(|_| point)) {
        let road = &from.member.road;
        if let Some((length_m, piece)) = Figure::Length.of(cx.level(), road, from.id()).zip(road.piece(from.id())) {
            let lead_m = from.corner().map_or(0.0, |corner| corner.length_m() / 2.0);
            let middle = road.frame_at(piece.start_m + lead_m + length_m / 2.0);
            if length_m >= 1.0 {
                tags.beside(overlay, &middle, outside, &text::metres(length_m), theme::STRONG);
            }
        }
    }
}

/// Faint lines from each corner's ends to its point, which would otherwise float beside the road.
fn paint_corners(cx: &Context, overlay: &Overlay<'_>) {
    for road in cx.world().network().roads().iter().map(|member| &member.road) {
        for (piece, corner) in road.corners().filter(|(piece, _)| !cx.visibility.is_hidden(piece.id)) {
            let [before_m, after_m] = corner.tangents_m();
            let reach_m = before_m.max(after_m);
            if !overlay.view.shows([corner.vertex() - reach_m, corner.vertex() + reach_m]) {
                continue;
            }
            let middle = road.frame_at(piece.start_m).position;
            if on_map(middle).distance(corner.vertex()) > LEAST_CUT_POINTS * overlay.view.metres_per_point(middle) {
                overlay.path(tangents(corner, middle.y), (1.0, theme::STRONG.gamma_multiply(0.45)));
            }
        }
    }
}

/// Its start, its point and its end.
fn tangents(corner: &Corner, height_m: f64) -> [DVec3; 3] {
    [corner.at(0.0).0, corner.vertex(), corner.at(corner.length_m()).0].map(|map| at_height(map, height_m))
}

/// The lines to its point, and the radii at the two ends of its arc.
fn paint_selected_corner(overlay: &Overlay<'_>, point: Point<'_>, corner: &Corner) {
    let height_m = point.position().y;
    overlay.bold_path(tangents(corner, height_m), (1.0, theme::ACCENT));
    let [ease_in_m, ease_out_m] = corner.eases_m();
    let [(start, heading_rad), (end, _)] =
        [ease_in_m, corner.length_m() - ease_out_m].map(|along_m| corner.at(along_m));
    let centre = start + right(heading_rad) * corner.radius_m().copysign(corner.turn_rad());
    overlay.path([start, centre, end].map(|map| at_height(map, height_m)), Stroke::new(1.0, theme::SPAN));
    overlay.dot(at_height(centre, height_m), 2.0, theme::SPAN);
}

fn describe(cx: &Context, point: Point<'_>) -> (String, Color32) {
    let mut parts = Vec::new();
    if let Some(corner) = point.corner() {
        parts.push(format!("R {} m", rounded(corner.radius_m(), 1)));
    }
    if let Some(turn_rad) = point.turn_rad() {
        parts.push(format!("{}°", rounded(turn_rad.abs().to_degrees(), 1)));
    }
    let heading_deg = cx.level().point_form(point.id()).heading_deg.filter(|_| point.corner().is_none());
    if let Some(heading_deg) = heading_deg {
        parts.push(format!("direction {}°", rounded(heading_deg, 1)));
    }
    let unmet_m = point.corner().and_then(Corner::unmet_radius_m);
    parts.extend(unmet_m.map(|asked_m| format!("no room for {} m", rounded(asked_m, 1))));
    (parts.join(" · "), if unmet_m.is_some() { theme::WARNING } else { theme::ACCENT })
}
