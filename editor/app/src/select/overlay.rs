//! Draws what can be selected, and what is.

use chicane_formats::Kind;
use egui::{Color32, Pos2, Rect, Stroke, StrokeKind, Vec2};

use super::pick;
use crate::Editor;
use crate::document::Selection;
use crate::ui::theme;
use crate::viewport::{Handle, Overlay, ToolGroup, outline};

/// Unselected points closer together than this on the screen are thinned out.
const POINT_GAP: f32 = 9.0;
/// Past this many, selected props are marked no further.
const MOST_MARKED: usize = 3_000;

pub(super) fn paint(editor: &Editor, overlay: &mut Overlay<'_>) {
    for object in pick::outlined(editor).filter(|object| !matches!(object.kind, Kind::Prop(_) | Kind::Flight(_))) {
        let (line, (icon, colour)) = (outline::of(&editor.document, overlay.view, object), outline::look(&object.kind));
        // The 3D view shows structures and spans as they really are.
        if !overlay.view.is_map() && !matches!(object.kind, Kind::Checkpoint(_) | Kind::StartGrid(_) | Kind::Block) {
            continue;
        }
        if matches!(object.kind, Kind::Ramp(_) | Kind::Platform(_)) {
            overlay.polygon(line.iter().skip(1).copied(), colour.gamma_multiply(0.45), Stroke::NONE);
        }
        if let (Kind::Ramp(_), [near_left, near_right, far_right, far_left, _]) = (&object.kind, &line[..]) {
            overlay.path([*near_left, far_left.midpoint(*far_right), *near_right], (1.0, colour));
        }
        match line[..] {
            [point] => overlay.badge(point, icon, colour),
            _ => overlay.bold_path(line, (2.0, colour)),
        }
    }
    paint_points(editor, overlay);
    highlight(editor, overlay, &editor.document.selection, theme::ACCENT);
}

fn paint_points(editor: &Editor, overlay: &Overlay<'_>) {
    let is_drawing = editor.tools.kind().group == ToolGroup::Road;
    let mut last = Pos2::new(f32::INFINITY, 0.0);
    for (_, position) in pick::spline_points(editor).filter(|point| !editor.select.is_hidden(point.0)) {
        let Some(screen) = overlay.on_screen(position).filter(|screen| screen.distance(last) > POINT_GAP) else {
            continue;
        };
        if is_drawing || overlay.view.is_map() || overlay.view.metres_per_point(position) < 1.0 {
            overlay.dot(position, 3.5, theme::STRONG);
        }
        last = screen;
    }
}

/// Marks pieces and objects in `colour`.
pub(super) fn highlight(editor: &Editor, overlay: &Overlay<'_>, ids: &Selection, colour: Color32) {
    let (world, stroke) = (editor.world(), Stroke::new(2.0, colour));
    let points = world.level.road().map_or(&[][..], |road| road.points());
    for &id in ids.iter().take(MOST_MARKED) {
        if let Some(index) = world.road.piece_index(id) {
            let piece = &world.road.pieces()[index];
            if let Some(point) = points.get(index) {
                overlay.dot(glam::DVec3::new(point.x_m, point.y_m, point.z_m), 5.5, colour);
            } else if overlay.view.shows(piece.bounds) {
                let frames = overlay.frames_along(&world.road, piece.start_m, piece.length_m);
                let edge = |side: usize| frames.iter().map(move |(_, frame)| frame.edges()[side]);
                overlay.bold_path(edge(0).chain(edge(1).rev()).chain(edge(0).take(1)), stroke);
            }
        } else if let Some(object) = world.level.objects.get(id) {
            match outline::of(&editor.document, overlay.view, object)[..] {
                [position] => {
                    let asset = object.assets().first().map(|asset| &world.catalog[world.catalog.resolve(asset)]);
                    let radius_m = asset.map_or(0.0, |asset| asset.width_m * object.scale / 2.0);
                    overlay.ring(position, radius_m.max(10.0 * overlay.view.metres_per_point(position)), stroke);
                }
                ref line => overlay.bold_path(line.iter().copied(), stroke),
            }
        }
    }
    let rules: Selection = world.objects.scatters().map(|rule| rule.id).filter(|id| ids.contains(id)).collect();
    let chunks = world.scenery.chunks().filter(|chunk| !rules.is_empty() && overlay.view.shows(chunk.bounds));
    for prop in chunks.flat_map(|chunk| &chunk.props).filter(|prop| rules.contains(&prop.source)).take(MOST_MARKED) {
        let on_map = chicane_world::maths::at_height(prop.map, 0.0);
        overlay.dot(if overlay.view.is_map() { on_map } else { world.position_of(prop) }, 2.0, colour);
    }
}

pub(super) fn handle(overlay: &Overlay<'_>, handle: &Handle, hovered: bool) {
    if let Some(screen) = overlay.on_screen(handle.position) {
        let square = Rect::from_center_size(screen, Vec2::splat(if hovered { 11.0 } else { 8.0 }));
        let fill = if hovered { theme::STRONG } else { handle.colour };
        overlay.painter.rect(square, 2, fill, Stroke::new(1.5, theme::PANEL), StrokeKind::Outside);
    }
}
