//! Draws the route and its nodes.

use chicane_world::course::Course;
use egui::Color32;
use glam::DVec3;

use super::layers::{Layer, Layers};
use crate::ui::legend::Legend;
use crate::ui::theme;
use crate::viewport::Overlay;

pub const ROUTE: Color32 = theme::GOOD;
const JUMP: Color32 = theme::SPAN;

pub fn paint(course: &Course, layers: Layers, overlay: &mut Overlay<'_>) {
    let (route, mut keys) = (&course.route, Vec::new());
    if layers.is_on(Layer::Route) && route.nodes.len() > 1 {
        let round = route.nodes.iter().chain(route.nodes.first().filter(|_| route.closed));
        overlay.bold_path(round.clone().map(|node| node.position), (1.5, ROUTE));
        keys.push((ROUTE, if route.is_complete() { "Shortest way" } else { "As far as it gets" }.to_owned()));
        let jumps: Vec<[DVec3; 2]> = route
            .nodes
            .iter()
            .zip(round.skip(1))
            .filter(|(from, _)| from.jump)
            .map(|(from, to)| [from.position, to.position])
            .collect();
        jumps.iter().for_each(|[from, to]| overlay.arrow(*from, *to, (2.0, JUMP)));
        keys.extend(jumps.first().map(|_| (JUMP, "Jump (arrow)".to_owned())));
    }
    if layers.is_on(Layer::Nodes) && !route.nodes.is_empty() {
        overlay.dots(route.nodes.iter().map(|node| node.position));
        keys.push((theme::STRONG, "Node".to_owned()));
    }
    if !keys.is_empty() {
        overlay.legend(Legend::Keys { title: "Route".into(), keys });
    }
}
