//! Draws the route and its nodes.

use chicane_core::ui::legend::Legend;
use chicane_core::ui::theme;
use chicane_core::view::Overlay;
use chicane_world::course::Route;
use egui::Color32;

use super::layers::{Layer, Layers};

pub(super) const ROUTE: Color32 = theme::GOOD;
const JUMP: Color32 = theme::SPAN;

pub(super) fn paint(route: &Route, layers: Layers, overlay: &mut Overlay<'_>) {
    let mut keys = Vec::new();
    if layers.is_on(Layer::Route) && route.nodes.len() > 1 {
        let back_at_start = if route.closed { route.nodes.first() } else { None };
        let visited = route.nodes.iter().chain(back_at_start);
        overlay.bold_path(visited.clone().map(|node| node.position), (1.5, ROUTE));
        let meaning = if route.is_complete() { "Shortest way" } else { "As far as it gets" };
        keys.push((ROUTE, meaning.to_owned()));

        let mut has_jumps = false;
        for (from, to) in route.nodes.iter().zip(visited.skip(1)) {
            if from.jump {
                overlay.arrow(from.position, to.position, (2.0, JUMP));
                has_jumps = true;
            }
        }
        if has_jumps {
            keys.push((JUMP, "Jump (arrow)".to_owned()));
        }
    }
    if layers.is_on(Layer::Nodes) && !route.nodes.is_empty() {
        overlay.dots(route.nodes.iter().map(|node| node.position));
        keys.push((theme::STRONG, "Node".to_owned()));
    }
    if !keys.is_empty() {
        overlay.legend(Legend::Keys { title: "Route".into(), keys });
    }
}
