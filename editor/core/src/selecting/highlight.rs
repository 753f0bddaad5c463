//! Draws what can be selected, and what is.

use chicane_formats::{Kind, Object};
use chicane_world::World;
use egui::{Color32, Pos2, Rect, Stroke, StrokeKind, Vec2};
use glam::DVec3;

use super::pick;
use crate::Context;
use crate::context::ToolGroup;
use crate::document::{Document, Selection};
use crate::ui::theme;
use crate::view::{Handle, Overlay, outline};

/// Unselected points closer together than this on the screen are thinned out.
const POINT_GAP: f32 = 9.0;
/// Past this many, selected props are marked no further.
const MOST_MARKED: usize = 3_000;
/// The ring round a small object has this radius on the screen.
const LEAST_RING_POINTS: f64 = 10.0;

/// Draws every structure, marker and point, and marks the selection.
pub fn paint(cx: &Context, overlay: &mut Overlay<'_>) {
    let is_map = overlay.view.is_map();
    for object in pick::outlined(cx).filter(|object| needs_outline(&object.kind, is_map)) {
        paint_outline(&cx.document, overlay, object);
    }
    paint_points(cx, overlay);
    highlight(cx, overlay, &cx.document.selection, theme::ACCENT);
}

fn needs_outline(kind: &Kind, is_map: bool) -> bool {
    match kind {
        Kind::Prop(_) | Kind::Flight(_) => false,
        Kind::Checkpoint(_) | Kind::StartGrid(_) | Kind::Block => true,
        // The 3D view shows structures and spans as they really are.
        _ => is_map,
    }
}

fn paint_outline(document: &Document, overlay: &Overlay<'_>, object: &Object) {
    let line = outline::of(document, overlay.view, object);
    let (icon, colour) = outline::look(&object.kind);
    if matches!(object.kind, Kind::Ramp(_) | Kind::Platform(_)) {
        overlay.polygon(line.iter().skip(1).copied(), colour.gamma_multiply(0.45), Stroke::NONE);
    }
    if matches!(object.kind, Kind::Ramp(_))
        && let [near_left, near_right, far_right, far_left, _] = line[..]
    {
        overlay.path([near_left, far_left.midpoint(far_right), near_right], (1.0, colour));
    }
    match line[..] {
        [point] => overlay.badge(point, icon, colour),
        _ => overlay.bold_path(line, (2.0, colour)),
    }
}

fn paint_points(cx: &Context, overlay: &Overlay<'_>) {
    let is_drawing = cx.tools.kind().group == ToolGroup::Road;
    let shows_far_points = is_drawing || overlay.view.is_map();
    let mut last = Pos2::new(f32::INFINITY, 0.0);
    for (id, position) in pick::spline_points(cx) {
        if !cx.visibility.is_hidden(id)
            && let Some(screen) = overlay.on_screen(position)
            && screen.distance(last) > POINT_GAP
        {
            if shows_far_points || overlay.view.metres_per_point(position) < 1.0 {
                overlay.dot(position, 3.5, theme::STRONG);
            }
            last = screen;
        }
    }
}

/// Marks pieces and objects in `colour`.
pub(super) fn highlight(cx: &Context, overlay: &Overlay<'_>, ids: &Selection, colour: Color32) {
    let world = cx.world();
    let stroke = Stroke::new(2.0, colour);
    for &id in ids.iter().take(MOST_MARKED) {
        if let Some(index) = world.road.piece_index(id) {
            mark_piece(world, overlay, index, stroke);
        } else if let Some(object) = world.level.objects.get(id) {
            mark_object(&cx.document, overlay, object, stroke);
        }
    }
    mark_scattered_props(world, overlay, ids, colour);
}

/// A dot on a spline's point, or a line round a section.
fn mark_piece(world: &World, overlay: &Overlay<'_>, index: usize, stroke: Stroke) {
    let piece = &world.road.pieces()[index];
    if let Some(point) = world.level.road().and_then(|road| road.points().get(index)) {
        overlay.dot(DVec3::new(point.x_m, point.y_m, point.z_m), 5.5, stroke.color);
    } else if overlay.view.shows(piece.bounds) {
        let frames = overlay.frames_along(&world.road, piece.start_m, piece.length_m);
        let edge = |side: usize| frames.iter().map(move |(_, frame)| frame.edges()[side]);
        let up_the_left = edge(0);
        let down_the_right = edge(1).rev();
        let back_to_the_start = edge(0).take(1);
        overlay.bold_path(up_the_left.chain(down_the_right).chain(back_to_the_start), stroke);
    }
}

/// Its outline, or a ring round an object that is only a place.
fn mark_object(document: &Document, overlay: &Overlay<'_>, object: &Object, stroke: Stroke) {
    let line = outline::of(document, overlay.view, object);
    let [position] = line[..] else { return overlay.bold_path(line, stroke) };
    let catalog = &document.world().catalog;
    let width_m = object.assets().first().map_or(0.0, |asset| catalog[catalog.resolve(asset)].width_m);
    let radius_m = width_m * object.scale / 2.0;
    let least_radius_m = LEAST_RING_POINTS * overlay.view.metres_per_point(position);
    overlay.ring(position, radius_m.max(least_radius_m), stroke);
}

/// A dot on each prop of the scatter rules among `ids`.
fn mark_scattered_props(world: &World, overlay: &Overlay<'_>, ids: &Selection, colour: Color32) {
    let rules: Selection = world.objects.scatters().map(|rule| rule.id).filter(|id| ids.contains(id)).collect();
    if rules.is_empty() {
        return;
    }
    let chunks = world.scenery.chunks().filter(|chunk| overlay.view.shows(chunk.bounds));
    let props = chunks.flat_map(|chunk| &chunk.props).filter(|prop| rules.contains(&prop.source));
    for prop in props.take(MOST_MARKED) {
        overlay.dot(pick::foot_of(world, overlay.view, prop), 2.0, colour);
    }
}

/// Draws a handle as a small square.
pub(super) fn handle(overlay: &Overlay<'_>, handle: &Handle, hovered: bool) {
    let Some(screen) = overlay.on_screen(handle.position) else { return };
    let side = if hovered { 11.0 } else { 8.0 };
    let fill = if hovered { theme::STRONG } else { handle.colour };
    let square = Rect::from_center_size(screen, Vec2::splat(side));
    overlay.painter.rect(square, 2, fill, Stroke::new(1.5, theme::PANEL), StrokeKind::Outside);
}
