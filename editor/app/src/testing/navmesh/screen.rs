//! The mesh's polygons as they lie on the screen.

use chicane_core::ui::rows;
use chicane_core::view::{Overlay, Pointer, View};
use chicane_world::course::{NavMesh, Polygon, Spot};
use chicane_world::maths::at_height;
use egui::{Pos2, Stroke};
use glam::DVec3;

/// How often a side that passes behind the camera is halved, to find where it does.
const HALVINGS: usize = 10;
/// On a slope, the height depends on the place and the place on the height. This many rounds settle both.
const SETTLING_ROUNDS: usize = 3;

/// The two ends of each side of a closed outline.
pub(super) fn sides<T: Copy>(outline: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..outline.len()).map(|index| [outline[index], outline[(index + 1) % outline.len()]])
}

/// Separate lines, because the corners of a thin polygon would spike.
pub(super) fn ring(overlay: &Overlay<'_>, outline: &[Pos2], stroke: Stroke) {
    for side in sides(outline) {
        overlay.painter.line_segment(side, stroke);
    }
}

/// A convex outline on the screen, cut off where it passes behind the camera.
pub(super) fn on_screen(view: &dyn View, corners: &[DVec3]) -> Vec<Pos2> {
    let mut outline = Vec::with_capacity(corners.len());
    for [from, to] in sides(corners) {
        match (view.project(from), view.project(to)) {
            (Some(start), Some(_)) => outline.push(start),
            (Some(start), None) => {
                outline.push(start);
                outline.extend(last_seen(view, from, to));
            }
            (None, Some(_)) => outline.extend(last_seen(view, to, from)),
            (None, None) => {}
        }
    }
    outline
}

/// Where the line from `seen` to `hidden` goes behind the camera.
fn last_seen(view: &dyn View, mut seen: DVec3, mut hidden: DVec3) -> Option<Pos2> {
    for _ in 0..HALVINGS {
        let middle = seen.midpoint(hidden);
        if view.project(middle).is_some() {
            seen = middle;
        } else {
            hidden = middle;
        }
    }
    view.project(seen)
}

/// The mesh under the pointer: its top storey, or with Alt its lowest.
pub(super) fn spot_under(mesh: &NavMesh, pointer: &Pointer<'_>) -> Option<Spot> {
    let mut spots = Vec::new();
    for tile in mesh.tiles.iter().filter(|tile| pointer.view.shows(mesh.bounds_of(tile))) {
        for index in tile.polygons.clone() {
            let polygon = &mesh.polygons[index as usize];
            if is_under(polygon, pointer)
                && let Some(position) = position_on(polygon, pointer)
            {
                spots.push(Spot { polygon: index, position });
            }
        }
    }
    let sign = if pointer.modifiers.alt { -1.0 } else { 1.0 };
    spots.into_iter().max_by(|a, b| (a.position.y * sign).total_cmp(&(b.position.y * sign)))
}

/// A point is inside a convex outline if it is on the same hand of every side.
fn is_under(polygon: &Polygon, pointer: &Pointer<'_>) -> bool {
    let outline = on_screen(pointer.view, &polygon.corners);
    let hands = sides(&outline).map(|[from, to]| (to - from).rot90().dot(pointer.screen - from) > 0.0);
    rows::shared(hands).is_some()
}

fn position_on(polygon: &Polygon, pointer: &Pointer<'_>) -> Option<DVec3> {
    let mut position = polygon.middle();
    for _ in 0..SETTLING_ROUNDS {
        let map = pointer.view.on_plane(pointer.screen, position.y)?;
        position = at_height(map, polygon.height_at(map));
    }
    Some(position)
}
