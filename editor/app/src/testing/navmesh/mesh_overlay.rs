//! Draws the navmesh.

use chicane_core::derived::Bake;
use chicane_core::ui::legend::{Legend, ramp};
use chicane_core::ui::theme;
use chicane_core::view::Overlay;
use chicane_world::course::{NavTile, Polygon};
use chicane_world::maths::at_height;
use egui::{Color32, Mesh, Pos2, Rect, Stroke};
use glam::DVec2;

use super::layers::{Layer, Layers};
use super::screen::{on_screen, ring, sides};

const MESH_LAYERS: [Layer; 5] = [Layer::Surface, Layer::Regions, Layer::Polygons, Layer::Tiles, Layer::Islands];
const FILL_OPACITY: f32 = 0.42;
/// Neighbouring regions take turns in this many colours.
const REGION_COLOURS: i32 = 7;
/// Lines are left out where a tile is smaller than this on the screen.
const SMALLEST_LINED_TILE: f64 = 14.0;
/// A hatch line crosses what can't be reached every this many screen points.
const HATCH_GAP: f32 = 7.0;

pub(super) fn paint(bake: &Bake, layers: Layers, overlay: &mut Overlay<'_>) {
    if !MESH_LAYERS.into_iter().any(|layer| layers.is_on(layer)) {
        return;
    }
    let mesh = &bake.course.navmesh;
    // One mesh for all, because shapes with soft edges would show a seam between every two.
    let mut fills = Mesh::default();
    for tile in &mesh.tiles {
        if overlay.view.shows(mesh.bounds_of(tile)) {
            paint_tile(bake, tile, layers, overlay, &mut fills);
        }
    }
    overlay.under_all(fills);

    let keys = legend_keys(layers, bake.reachable.contains(&false));
    if !keys.is_empty() {
        overlay.legend(Legend::Keys { title: "Navmesh".into(), keys });
    }
}

fn paint_tile(bake: &Bake, tile: &NavTile, layers: Layers, overlay: &Overlay<'_>, fills: &mut Mesh) {
    let mesh = &bake.course.navmesh;
    let [low, high] = mesh.bounds_of(tile);
    let height_m = mesh.polygons[tile.polygons.start as usize].corners[0].y;
    let size_points = mesh.tile_size_m / overlay.view.metres_per_point(at_height(low.midpoint(high), height_m));

    for index in tile.polygons.clone() {
        let polygon = &mesh.polygons[index as usize];
        let outline = on_screen(overlay.view, &polygon.corners);
        let mut fill_with = |colour| fill(fills, &outline, overlay.as_seen(polygon.middle(), colour));
        if layers.is_on(Layer::Islands) && !bake.reachable[index as usize] {
            fill_with(theme::ERROR);
            hatch(overlay, &outline);
        } else if layers.is_on(Layer::Regions) {
            fill_with(region_colour(tile, polygon));
        } else if layers.is_on(Layer::Surface) {
            fill_with(theme::INFO);
        }
        if size_points > SMALLEST_LINED_TILE {
            lines(overlay, layers, polygon, &outline);
        }
    }
    if layers.is_on(Layer::Tiles) {
        let corners = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)];
        let border = on_screen(overlay.view, &corners.map(|corner| at_height(corner, height_m)));
        ring(overlay, &border, Stroke::new(1.0, theme::WARNING));
    }
}

fn region_colour(tile: &NavTile, polygon: &Polygon) -> Color32 {
    let turn = (tile.coord.x * 3 + tile.coord.y * 5 + i32::from(polygon.region) * 2).rem_euclid(REGION_COLOURS);
    ramp(f64::from(turn) / f64::from(REGION_COLOURS - 1))
}

fn legend_keys(layers: Layers, has_islands: bool) -> Vec<(Color32, String)> {
    let mut keys = Vec::new();
    if layers.is_on(Layer::Regions) {
        keys.push((ramp(0.5), "Regions, a colour each".to_owned()));
    } else if layers.is_on(Layer::Surface) {
        keys.push((theme::INFO, "Walkable".to_owned()));
    }
    if layers.is_on(Layer::Islands) && has_islands {
        keys.push((theme::ERROR, "Unreachable (hatched)".to_owned()));
    }
    if layers.is_on(Layer::Polygons) {
        keys.push((theme::TEXT, "Polygon edge".to_owned()));
    }
    if layers.is_on(Layer::Tiles) {
        keys.push((theme::WARNING, "Tile border".to_owned()));
    }
    keys
}

fn lines(overlay: &Overlay<'_>, layers: Layers, polygon: &Polygon, outline: &[Pos2]) {
    if layers.is_on(Layer::Polygons) {
        ring(overlay, outline, Stroke::new(1.0, theme::TEXT.gamma_multiply(0.45)));
    }
    if layers.is_on(Layer::Surface) {
        for edge in polygon.outer_edges() {
            overlay.path(edge, (1.0, theme::INFO));
        }
    }
}

fn fill(fills: &mut Mesh, outline: &[Pos2], colour: Color32) {
    let first = fills.vertices.len() as u32;
    let colour = colour.gamma_multiply(FILL_OPACITY);
    for &corner in outline {
        fills.colored_vertex(corner, colour);
    }
    for corner in 2..outline.len() as u32 {
        fills.add_triangle(first, first + corner - 1, first + corner);
    }
}

/// Slanted lines that carry on from one polygon to the next.
fn hatch(overlay: &Overlay<'_>, outline: &[Pos2]) {
    let seen = Rect::from_points(outline).intersect(overlay.view.rect());
    if !seen.is_positive() {
        return;
    }
    let line_of = |at: Pos2| (at.x + at.y) / HATCH_GAP;
    let first_line = line_of(seen.min).ceil() as i32;
    let last_line = line_of(seen.max) as i32;
    for line in first_line..=last_line {
        let mut crossings = sides(outline).filter_map(|[from, to]| {
            let share = (line as f32 - line_of(from)) / (line_of(to) - line_of(from));
            (0.0..1.0).contains(&share).then(|| from.lerp(to, share))
        });
        if let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
            overlay.painter.line_segment([from, to], (1.0, theme::ERROR));
        }
    }
}
