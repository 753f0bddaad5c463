//! Draws the navmesh.

use chicane_world::course::{NavMesh, Polygon};
use chicane_world::maths::at_height;
use egui::{Color32, Mesh, Pos2, Stroke};
use glam::{DVec2, DVec3};

use super::baking::Bake;
use super::layers::{Layer, Layers};
use crate::ui::legend::{Legend, ramp};
use crate::ui::theme;
use crate::viewport::{Overlay, View};

const FILL_OPACITY: f32 = 0.42;
/// Neighbouring regions take turns in this many colours.
const REGION_COLOURS: i32 = 7;
/// Lines are left out where a tile is smaller than this on the screen.
const SMALLEST_LINED_TILE: f64 = 14.0;
/// A hatch line crosses what can't be reached every this many screen points.
const HATCH_GAP: f32 = 7.0;

pub fn paint(bake: &Bake, layers: Layers, overlay: &mut Overlay<'_>) {
    if ![Layer::Surface, Layer::Regions, Layer::Polygons, Layer::Tiles, Layer::Islands]
        .into_iter()
        .any(|layer| layers.is_on(layer))
    {
        return;
    }
    let (mesh, view) = (&bake.course.navmesh, overlay.view);
    let is_cut_off = |index: u32| layers.is_on(Layer::Islands) && !bake.reachable[index as usize];
    let mut fills = Mesh::default();
    for tile in mesh.tiles.iter().filter(|tile| view.shows(mesh.bounds_of(tile))) {
        let height_m = mesh.polygons[tile.polygons.start as usize].corners[0].y;
        let [low, high] = mesh.bounds_of(tile);
        let is_large =
            mesh.tile_size_m / view.metres_per_point(at_height(low.midpoint(high), height_m)) > SMALLEST_LINED_TILE;
        for index in tile.polygons.clone() {
            let polygon = &mesh.polygons[index as usize];
            let outline = on_screen(view, &polygon.corners);
            let turn = (tile.coord.x * 3 + tile.coord.y * 5 + i32::from(polygon.region) * 2).rem_euclid(REGION_COLOURS);
            let mut fill = |colour| fill(&mut fills, &outline, overlay.as_seen(polygon.middle(), colour));
            if is_cut_off(index) {
                fill(theme::ERROR);
                hatch(overlay, &outline);
            } else if layers.is_on(Layer::Regions) {
                fill(ramp(f64::from(turn) / f64::from(REGION_COLOURS - 1)));
            } else if layers.is_on(Layer::Surface) {
                fill(theme::INFO);
            }
            if is_large {
                lines(overlay, layers, polygon, &outline);
            }
        }
        if layers.is_on(Layer::Tiles) {
            let corners = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)];
            ring(
                overlay,
                &on_screen(view, &corners.map(|corner| at_height(corner, height_m))),
                Stroke::new(1.0, theme::WARNING),
            );
        }
    }
    overlay.under_all(fills);
    let keys = keys(layers, bake.reachable.contains(&false));
    if !keys.is_empty() {
        overlay.legend(Legend::Keys { title: "Navmesh".into(), keys });
    }
}

fn keys(layers: Layers, has_islands: bool) -> Vec<(Color32, String)> {
    let keys = [
        (layers.is_on(Layer::Surface) && !layers.is_on(Layer::Regions), theme::INFO, "Walkable"),
        (layers.is_on(Layer::Regions), ramp(0.5), "Regions, a colour each"),
        (layers.is_on(Layer::Islands) && has_islands, theme::ERROR, "Unreachable (hatched)"),
        (layers.is_on(Layer::Polygons), theme::TEXT, "Polygon edge"),
        (layers.is_on(Layer::Tiles), theme::WARNING, "Tile border"),
    ];
    keys.into_iter().filter(|key| key.0).map(|(_, colour, meaning)| (colour, meaning.to_owned())).collect()
}

fn lines(overlay: &Overlay<'_>, layers: Layers, polygon: &Polygon, outline: &[Pos2]) {
    if layers.is_on(Layer::Polygons) {
        ring(overlay, outline, Stroke::new(1.0, theme::TEXT.gamma_multiply(0.45)));
    }
    if layers.is_on(Layer::Surface) {
        polygon.outer_edges().for_each(|edge| overlay.path(edge, (1.0, theme::INFO)));
    }
}

/// Separate lines, because the corners of a thin polygon would spike.
pub fn ring(overlay: &Overlay<'_>, outline: &[Pos2], stroke: Stroke) {
    sides(outline).for_each(|side| _ = overlay.painter.line_segment(side, stroke));
}

fn sides<T: Copy>(outline: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..outline.len()).map(|index| [outline[index], outline[(index + 1) % outline.len()]])
}

/// One mesh for all, because shapes with soft edges would show a seam between every two.
fn fill(fills: &mut Mesh, outline: &[Pos2], colour: Color32) {
    let first = fills.vertices.len() as u32;
    outline.iter().for_each(|corner| fills.colored_vertex(*corner, colour.gamma_multiply(FILL_OPACITY)));
    (2..outline.len() as u32).for_each(|corner| fills.add_triangle(first, first + corner - 1, first + corner));
}

/// Slanted lines that carry on from one polygon to the next.
fn hatch(overlay: &Overlay<'_>, outline: &[Pos2]) {
    let (seen, line_of) =
        (egui::Rect::from_points(outline).intersect(overlay.view.rect()), |at: Pos2| (at.x + at.y) / HATCH_GAP);
    for line in (line_of(seen.min).ceil() as i32..=line_of(seen.max) as i32).take_while(|_| seen.is_positive()) {
        let mut crossings = sides(outline).filter_map(|[from, to]| {
            let share = (line as f32 - line_of(from)) / (line_of(to) - line_of(from));
            (0.0..1.0).contains(&share).then(|| from.lerp(to, share))
        });
        if let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
            overlay.painter.line_segment([from, to], (1.0, theme::ERROR));
        }
    }
}

/// A convex outline on the screen, cut off where it passes behind the camera.
pub fn on_screen(view: &dyn View, corners: &[DVec3]) -> Vec<Pos2> {
    const HALVINGS: usize = 10;
    let last_seen = |seen: DVec3, hidden: DVec3| {
        let halve = |(seen, hidden): (DVec3, DVec3), _| {
            let middle = seen.midpoint(hidden);
            if view.project(middle).is_some() { (middle, hidden) } else { (seen, middle) }
        };
        view.project((0..HALVINGS).fold((seen, hidden), halve).0)
    };
    let points = sides(corners).flat_map(|[from, to]| match (view.project(from), view.project(to)) {
        (Some(start), None) => [Some(start), last_seen(from, to)],
        (None, Some(_)) => [None, last_seen(to, from)],
        (start, _) => [start, None],
    });
    points.flatten().collect()
}

/// The polygons that show at a place on the screen, by index.
pub fn polygons_at(mesh: &NavMesh, view: &dyn View, screen: Pos2) -> impl Iterator<Item = u32> {
    let tiles = mesh.tiles.iter().filter(move |tile| view.shows(mesh.bounds_of(tile)));
    tiles.flat_map(|tile| tile.polygons.clone()).filter(move |&index| {
        let outline = on_screen(view, &mesh.polygons[index as usize].corners);
        let turns = sides(&outline).map(|[from, to]| (to - from).rot90().dot(screen - from) > 0.0);
        crate::ui::rows::shared(turns).is_some()
    })
}
