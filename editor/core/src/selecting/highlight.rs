//! Draws what can be selected, and what is.

use chicane_formats::{Id, Kind, Object};
use chicane_world::maths::on_map;
use chicane_world::network::NetworkRoad;
use chicane_world::scenery::Stance;
use chicane_world::{Road, World};
use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use glam::DVec3;

use super::pick;
use crate::Context;
use crate::context::ToolGroup;
use crate::document::{Document, Selection};
use crate::roads;
use crate::ui::theme;
use crate::view::{Footprint, Handle, Overlay, outline, placement};

/// Unselected points closer together than this on the screen are thinned out.
const POINT_GAP: f32 = 9.0;
/// Past this many, selected props are marked no further.
const MOST_MARKED: usize = 3_000;
/// The ring round a small object has this radius on the screen.
const LEAST_RING_POINTS: f64 = 10.0;

/// Draws every structure, marker and point, and marks the selection.
pub fn paint(cx: &Context, overlay: &mut Overlay<'_>) {
    let is_map = overlay.view.is_map();
    for object in pick::outlined(cx)
        .filter(|object| needs_outline(&object.kind, is_map) && !outline::is_roadside(cx.world(), object))
    {
        paint_outline(&cx.document, overlay, object);
    }
    paint_points(cx, overlay);
    paint_junctions(cx, overlay);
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

fn paint_junctions(cx: &Context, overlay: &Overlay<'_>) {
    for side in cx.world().network().side_roads() {
        let pieces = side.road.pieces();
        for (mouth, piece) in [(side.leaves, pieces.first()), (side.joins, pieces.last())] {
            if let Some((mouth, piece)) = mouth.zip(piece)
                && !cx.visibility.is_hidden(piece.id)
            {
                diamond(overlay, mouth.position, 6.0, theme::INFO);
            }
        }
    }
}

/// What a junction shows as, to tell it from the points of its parent.
pub fn diamond(overlay: &Overlay<'_>, position: DVec3, radius: f32, colour: Color32) {
    let Some(screen) = overlay.on_screen(position) else { return };
    let corners = [-Vec2::Y, Vec2::X, Vec2::Y, -Vec2::X].map(|way| screen + way * radius);
    let rim = Stroke::new(1.0, overlay.as_seen(position, theme::PANEL));
    overlay.painter.add(Shape::convex_polygon(corners.to_vec(), overlay.as_seen(position, colour), rim));
}

/// Marks roads, pieces and objects in `colour`.
pub(super) fn highlight(cx: &Context, overlay: &Overlay<'_>, ids: &Selection, colour: Color32) {
    let world = cx.world();
    let stroke = Stroke::new(2.0, colour);
    for &id in ids.iter().take(MOST_MARKED) {
        if let Some(object) = world.level.objects.get(id) {
            mark_object(&cx.document, overlay, object, stroke);
        } else if let Some(member) = world.network().road_of_piece(id) {
            mark_piece(world, overlay, member, id, stroke);
        } else if let Some(side) = roads::side_road(world, id) {
            mark_stretch(overlay, &side.road, [0.0, side.road.length_m()], stroke);
        }
    }
    mark_scattered_props(world, overlay, ids, colour);
}

/// A dot on a spline's point, or a line round a section.
fn mark_piece(world: &World, overlay: &Overlay<'_>, member: &NetworkRoad, id: Id, stroke: Stroke) {
    let Some(index) = member.road.piece_index(id) else { return };
    let piece = &member.road.pieces()[index];
    match world.level.road_by_id(member.id).and_then(|plan| plan.points().get(index)) {
        Some(point) if roads::is_junction(world, id) => {
            diamond(overlay, roads::position_of(member, point), 8.0, stroke.color);
        }
        Some(point) => overlay.dot(roads::position_of(member, point), 5.5, stroke.color),
        None if overlay.view.shows(piece.bounds) => {
            mark_stretch(overlay, &member.road, [piece.start_m, piece.length_m], stroke);
        }
        None => {}
    }
}

fn mark_stretch(overlay: &Overlay<'_>, road: &Road, [start_m, length_m]: [f64; 2], stroke: Stroke) {
    let frames = overlay.frames_along(road, start_m, length_m);
    let edge = |side: usize| frames.iter().map(move |(_, frame)| frame.edges()[side]);
    let up_the_left = edge(0);
    let down_the_right = edge(1).rev();
    let back_to_the_start = edge(0).take(1);
    overlay.bold_path(up_the_left.chain(down_the_right).chain(back_to_the_start), stroke);
}

/// Its outline, or a ring round an object that is only a place.
fn mark_object(document: &Document, overlay: &Overlay<'_>, object: &Object, stroke: Stroke) {
    let line = outline::of(document, overlay.view, object);
    let [position] = line[..] else { return overlay.bold_path(line, stroke) };
    if let Some(footprint) = footprint_with_a_front(document, object) {
        return footprint.outline(overlay, position.y, stroke);
    }
    let catalog = &document.world().catalog;
    let width_m = object.assets().first().map_or(0.0, |asset| catalog[catalog.resolve(asset)].width_m);
    let radius_m = width_m * object.scale / 2.0;
    let least_radius_m = LEAST_RING_POINTS * overlay.view.metres_per_point(position);
    overlay.ring(position, radius_m.max(least_radius_m), stroke);
}

/// That of a prop which faces the road or is a decal.
fn footprint_with_a_front(document: &Document, object: &Object) -> Option<Footprint> {
    let Kind::Prop(prop) = &object.kind else { return None };
    let world = document.world();
    let (asset, stance) = (&world.catalog[world.catalog.resolve(&prop.asset)], Stance::of(&world.level, object.id));
    let has_front = stance.faces_road || asset.faces_road() || stance.lays_flat(asset);
    let pose = placement::pose(document, object).filter(|_| has_front)?;
    Footprint::new(asset, stance.is_decal, on_map(pose.position), pose.heading_rad, object.scale)
}

/// A dot on each prop of the scatter rules among `ids`.
fn mark_scattered_props(world: &World, overlay: &Overlay<'_>, ids: &Selection, colour: Color32) {
    let rules: Selection = world.objects.scatters().map(|rule| rule.id).filter(|id| ids.contains(id)).collect();
    if rules.is_empty() {
        return;
    }
    let chunks = world.scenery.chunks_with_decals().filter(|chunk| overlay.view.shows(chunk.bounds));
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
