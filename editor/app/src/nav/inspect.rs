//! The tool that gives the figures of a polygon or a node.

use chicane_world::course::{Course, Spot};
use chicane_world::maths::{at_height, on_map};
use egui::{Stroke, Ui};
use glam::DVec3;

use super::layers::Layer;
use super::mesh_overlay::{on_screen, polygons_at, ring};
use crate::Editor;
use crate::ui::{rows, text, theme, widgets};
use crate::viewport::{Overlay, Phase, Pointer, Tool};

/// The pointer is on a node within this many screen points.
const NODE_REACH: f32 = 6.0;

/// What was clicked. It is kept as a place, since every bake numbers its polygons and nodes afresh.
#[derive(Clone, Copy)]
pub enum Inspected {
    Polygon(DVec3),
    Node(DVec3),
}

#[derive(Default)]
pub struct InspectTool {
    hover: Option<Inspected>,
}

impl Tool for InspectTool {
    fn hint(&self, _: &Editor) -> String {
        "Click a polygon or a node for its figures · Alt reaches under a bridge".to_owned()
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        self.hover = editor.nav.course().and_then(|course| pick(course, pointer));
        if phase == Phase::Press {
            editor.nav.inspected = self.hover;
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        let Some(course) = editor.nav.course() else { return };
        for (thing, colour) in
            [(self.hover.filter(|_| overlay.has_pointer), theme::STRONG), (editor.nav.inspected, theme::ACCENT)]
        {
            thing.into_iter().for_each(|thing| thing.mark(course, overlay, Stroke::new(2.0, colour)));
        }
    }
}

fn pick(course: &Course, pointer: &Pointer<'_>) -> Option<Inspected> {
    let nodes = course.route.nodes.iter().map(|node| (pointer.points_to(node.position), node.position));
    let node = nodes.filter(|(gap, _)| *gap < NODE_REACH).min_by(|a, b| a.0.total_cmp(&b.0));
    node.map(|(_, position)| Inspected::Node(position))
        .or_else(|| Some(Inspected::Polygon(spot_under(course, pointer)?.position)))
}

/// The mesh under the pointer: its top storey, or with Alt its lowest.
pub fn spot_under(course: &Course, pointer: &Pointer<'_>) -> Option<Spot> {
    let spots = polygons_at(&course.navmesh, pointer.view, pointer.screen).filter_map(|index| {
        let polygon = &course.navmesh.polygons[index as usize];
        // On a slope, the height depends on the place and the place on the height. A few rounds settle both.
        let position = (0..3).try_fold(polygon.middle(), |guess, _| {
            pointer.view.on_plane(pointer.screen, guess.y).map(|map| at_height(map, polygon.height_at(map)))
        })?;
        Some(Spot { polygon: index, position })
    });
    let sign = if pointer.modifiers.alt { -1.0 } else { 1.0 };
    spots.max_by(|a, b| (a.position.y * sign).total_cmp(&(b.position.y * sign)))
}

impl Inspected {
    /// Its index in this bake, if it is still there.
    fn index(self, course: &Course) -> Option<usize> {
        match self {
            Self::Polygon(position) => course.navmesh.locate(position, 1.0).map(|spot| spot.polygon as usize),
            Self::Node(position) => {
                let gaps = course.route.nodes.iter().map(|node| node.position.distance(position)).enumerate();
                gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
            }
        }
    }

    fn mark(self, course: &Course, overlay: &Overlay<'_>, stroke: Stroke) {
        match (self, self.index(course)) {
            (Self::Polygon(_), Some(index)) => {
                ring(overlay, &on_screen(overlay.view, &course.navmesh.polygons[index].corners), stroke)
            }
            (Self::Node(_), Some(index)) => {
                let node = &course.route.nodes[index];
                overlay.bold_path(
                    [-node.left_m, node.right_m].map(|right_m| node.position + at_height(node.right * right_m, 0.0)),
                    stroke,
                );
                overlay.dot(node.position, 4.5, stroke.color);
            }
            (_, None) => {}
        }
    }
}

pub fn rows(ui: &mut Ui, editor: &mut Editor) {
    let bake = editor.nav.baking.last.as_ref();
    match bake.zip(editor.nav.inspected).and_then(|(bake, thing)| Some((bake, thing, thing.index(&bake.course)?))) {
        Some((bake, Inspected::Polygon(_), index)) => polygon_rows(ui, &bake.course, index, bake.reachable[index]),
        Some((bake, Inspected::Node(_), index)) => node_rows(ui, &bake.course, index),
        None => widgets::note(ui, "Click a polygon or a node to see its figures."),
    }
    widgets::section(ui, "Bake settings", true, |ui| super::bake_settings(ui, editor));
    widgets::section(ui, "More overlays", true, |ui| {
        for layer in [Layer::Regions, Layer::Tiles] {
            if rows::flag(ui, layer.label(), "", &[editor.nav.layers.is_on(layer)]).is_some() {
                editor.nav.layers.toggle(layer);
            }
        }
    });
}

fn polygon_rows(ui: &mut Ui, course: &Course, index: usize, is_reachable: bool) {
    let (mesh, polygon) = (&course.navmesh, &course.navmesh.polygons[index]);
    rows::fact(ui, "Polygon", index.to_string());
    rows::fact(ui, "Lies", format!("on the {}", polygon.part.name()));
    rows::fact(ui, "From the grid", if is_reachable { "reachable" } else { "cut off" });
    rows::fact(ui, "Area", format!("{:.1} m²", polygon.area_m2()));
    rows::fact(ui, "Slope", format!("{:.1}°", polygon.slope_deg()));
    rows::fact(ui, "Height", format!("{:.2} m", polygon.middle().y));
    let (corners, links) = (text::counted(polygon.corners.len(), "corner"), text::counted(polygon.links.len(), "link"));
    rows::fact(ui, "Shape", format!("{corners}, {links}"));
    if let Some(tile) = mesh.tiles.iter().find(|tile| tile.polygons.contains(&(index as u32))) {
        rows::fact(ui, "Tile", format!("{}, {}, region {}", tile.coord.x, tile.coord.y, polygon.region));
    }
    rows::fact(ui, "Island", polygon.island.to_string());
}

fn node_rows(ui: &mut Ui, course: &Course, index: usize) {
    let node = &course.route.nodes[index];
    let role = match (node.jump, node.gate) {
        (true, _) => ", at a jump",
        (false, Some(_)) => ", on a gate",
        (false, None) => "",
    };
    let map = on_map(node.position);
    rows::fact(ui, "Node", format!("{index}{role}"));
    rows::fact(ui, "Along the route", text::metres(node.distance_m));
    if !course.world.road.is_empty() {
        rows::fact(ui, "Along the road", text::metres(node.road_distance_m));
    }
    rows::fact(ui, "Room, left", format!("{:.1} m", node.left_m));
    rows::fact(ui, "Room, right", format!("{:.1} m", node.right_m));
    rows::fact(ui, "Place", format!("x {:.1}, z {:.1}", map.x, map.y));
    rows::fact(ui, "Height", format!("{:.2} m", node.position.y));
}
