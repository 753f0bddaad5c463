//! The tool that gives the figures of a polygon or a node.

use chicane_core::Context;
use chicane_core::subject::Tool;
use chicane_core::ui::{rows, text, theme, widgets};
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_world::course::Course;
use chicane_world::maths::{at_height, on_map};
use egui::{Color32, Stroke, Ui};
use glam::DVec3;

use super::layers::Layer;
use super::screen::{on_screen, ring, spot_under};
use super::{Navmesh, bake_views};

/// The pointer is on a node within this many screen points.
const NODE_REACH: f32 = 6.0;

/// What was clicked. It is kept as a place, since every bake numbers its polygons and nodes afresh.
#[derive(Clone, Copy)]
pub(super) enum Inspected {
    Polygon(DVec3),
    Node(DVec3),
}

#[derive(Default)]
pub(super) struct InspectTool {
    hover: Option<Inspected>,
}

impl Tool<Navmesh> for InspectTool {
    fn hint(&self, _: &Navmesh, _: &Context) -> String {
        "Click a polygon or a node for its figures · Alt reaches under a bridge".to_owned()
    }

    fn pointer(&mut self, navmesh: &mut Navmesh, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        self.hover = cx.derived.course().and_then(|course| Inspected::under(course, pointer));
        if phase == Phase::Press {
            navmesh.inspected = self.hover;
        }
    }

    fn overlay(&self, navmesh: &Navmesh, cx: &Context, overlay: &mut Overlay<'_>) {
        let Some(course) = cx.derived.course() else { return };
        if overlay.has_pointer
            && let Some(hover) = self.hover
        {
            hover.mark(course, overlay, theme::STRONG);
        }
        if let Some(inspected) = navmesh.inspected {
            inspected.mark(course, overlay, theme::ACCENT);
        }
    }
}

impl Inspected {
    /// The nearest node within reach of the pointer, or else the polygon under it.
    fn under(course: &Course, pointer: &Pointer<'_>) -> Option<Self> {
        let gaps = course.route.nodes.iter().map(|node| (pointer.points_to(node.position), node.position));
        let within_reach = gaps.filter(|(gap, _)| *gap < NODE_REACH);
        if let Some((_, position)) = within_reach.min_by(|(a, _), (b, _)| a.total_cmp(b)) {
            return Some(Self::Node(position));
        }
        let spot = spot_under(&course.navmesh, pointer)?;
        Some(Self::Polygon(spot.position))
    }

    /// Its index in this bake, if it is still there.
    fn index(self, course: &Course) -> Option<usize> {
        match self {
            Self::Polygon(position) => course.navmesh.locate(position, 1.0).map(|spot| spot.polygon as usize),
            Self::Node(position) => {
                let gaps_m = course.route.nodes.iter().map(|node| node.position.distance(position));
                let (index, _) = gaps_m.enumerate().min_by(|(_, a), (_, b)| a.total_cmp(b))?;
                Some(index)
            }
        }
    }

    fn mark(self, course: &Course, overlay: &Overlay<'_>, colour: Color32) {
        let Some(index) = self.index(course) else { return };
        let stroke = Stroke::new(2.0, colour);
        match self {
            Self::Polygon(_) => {
                let outline = on_screen(overlay.view, &course.navmesh.polygons[index].corners);
                ring(overlay, &outline, stroke);
            }
            Self::Node(_) => {
                let node = &course.route.nodes[index];
                let beside_node = |right_m: f64| node.position + at_height(node.right * right_m, 0.0);
                overlay.bold_path([beside_node(-node.left_m), beside_node(node.right_m)], stroke);
                overlay.dot(node.position, 4.5, colour);
            }
        }
    }
}

/// The tool's rows.
pub(super) fn settings(inspected: Option<Inspected>, ui: &mut Ui, cx: &mut Context) {
    if let Some(bake) = cx.derived.baking.last()
        && let Some(inspected) = inspected
        && let Some(index) = inspected.index(&bake.course)
    {
        match inspected {
            Inspected::Polygon(_) => polygon_rows(ui, &bake.course, index, bake.reachable[index]),
            Inspected::Node(_) => node_rows(ui, &bake.course, index),
        }
    } else {
        widgets::note(ui, "Click a polygon or a node to see its figures.");
    }
    bake_views::settings(ui, cx);
    widgets::section(ui, "More overlays", true, |ui| {
        for layer in [Layer::Regions, Layer::Tiles] {
            if let Some(is_on) = rows::flag(ui, layer.label(), "", &[cx.preferences.is_on(layer.switch())]) {
                cx.preferences.set(layer.switch(), is_on);
            }
        }
    });
}

fn polygon_rows(ui: &mut Ui, course: &Course, index: usize, is_reachable: bool) {
    let mesh = &course.navmesh;
    let polygon = &mesh.polygons[index];
    rows::fact(ui, "Polygon", index.to_string());
    rows::fact(ui, "Lies", format!("on the {}", polygon.part.name()));
    rows::fact(ui, "From the grid", if is_reachable { "reachable" } else { "cut off" });
    rows::fact(ui, "Area", format!("{:.1} m²", polygon.area_m2()));
    rows::fact(ui, "Slope", format!("{:.1}°", polygon.slope_deg()));
    rows::fact(ui, "Height", format!("{:.2} m", polygon.middle().y));
    let corners = text::counted(polygon.corners.len(), "corner");
    let links = text::counted(polygon.links.len(), "link");
    rows::fact(ui, "Shape", format!("{corners}, {links}"));
    if let Some(tile) = mesh.tiles.iter().find(|tile| tile.polygons.contains(&(index as u32))) {
        rows::fact(ui, "Tile", format!("{}, {}, region {}", tile.coord.x, tile.coord.y, polygon.region));
    }
    rows::fact(ui, "Island", polygon.island.to_string());
}

fn node_rows(ui: &mut Ui, course: &Course, index: usize) {
    let node = &course.route.nodes[index];
    let role = if node.jump {
        ", at a jump"
    } else if node.gate.is_some() {
        ", on a gate"
    } else {
        ""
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
