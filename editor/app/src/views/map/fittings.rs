//! What is painted on the map's roads: the start, each side road's markings, and a layout's barriers.

use chicane_core::document::Document;
use chicane_core::ui::theme;
use chicane_core::view::{MapView, View};
use chicane_formats::details::SPEED_LIMIT_MPS;
use chicane_world::World;
use chicane_world::maths::{forward, on_map, right};
use chicane_world::network::NetworkRoad;
use chicane_world::road::Frame;
use egui::{Painter, Pos2, Shape, Stroke};

use super::road::shows_detail;
use super::runs::edges_of;

/// A pit box is this wide, and takes this share of the room between it and the next.
const BOX_WIDTH_M: f64 = 3.4;
const BOX_SHARE: f64 = 0.7;
/// A side road shorter than this on the screen has no markings.
const LEAST_MARKED_POINTS: f64 = 48.0;

pub(super) fn paint(painter: &Painter, view: &MapView, document: &Document) {
    let raced = document.raced();
    for side in raced.network().side_roads().iter().filter(|side| is_worth_marking(view, side)) {
        if shows_detail(view) {
            paint_limit_lines(painter, view, raced, side);
            paint_pit_boxes(painter, view, raced, side);
        }
        let [first_nose_m, last_nose_m] = side.apart_m;
        paint_direction(painter, view, &side.road.frame_at(egui::lerp(first_nose_m..=last_nose_m, 0.08)));
    }
    paint_closures(painter, view, raced);
    if !raced.road.is_empty() {
        let own_start = raced.level.chosen_layout().and_then(|layout| raced.road.distance_of(layout.start?));
        paint_start(painter, view, &raced.road.frame_at(own_start.unwrap_or(0.0)));
    }
}

fn is_worth_marking(view: &MapView, side: &NetworkRoad) -> bool {
    side.road.length_m() * view.points_per_m >= LEAST_MARKED_POINTS
        && side.road.bounds().is_some_and(|bounds| view.shows(bounds))
}

fn paint_limit_lines(painter: &Painter, view: &MapView, world: &World, side: &NetworkRoad) {
    if *world.level.detail(&SPEED_LIMIT_MPS, side.id) > 0.0 {
        let stroke = Stroke::new((0.6 * view.points_per_m as f32).max(1.5), theme::ROAD_EDGE);
        for distance_m in side.apart_m {
            painter.line_segment(edges_of(view, &side.road.frame_at(distance_m)), stroke);
        }
    }
}

fn paint_pit_boxes(painter: &Painter, view: &MapView, world: &World, side: &NetworkRoad) {
    let stroke = Stroke::new((0.2 * view.points_per_m as f32).max(1.0), theme::WARNING);
    for pit_box in world.pit_boxes(side.id) {
        let middle = on_map(pit_box.pose.position);
        let ahead = forward(pit_box.pose.heading_rad) * pit_box.length_m * BOX_SHARE / 2.0;
        let aside = right(pit_box.pose.heading_rad) * BOX_WIDTH_M / 2.0;
        let corners = [ahead + aside, ahead - aside, -ahead - aside, aside - ahead];
        painter.add(Shape::closed_line(corners.map(|corner| view.screen_of(middle + corner)).to_vec(), stroke));
    }
}

/// A chevron that points the way that the road is driven.
fn paint_direction(painter: &Painter, view: &MapView, frame: &Frame) {
    let [left, right] = edges_of(view, frame);
    let half = (right - left).normalized() * (left.distance(right) * 0.25).clamp(2.0, 9.0);
    let middle = left.lerp(right, 0.5);
    painter.line(vec![middle - half, middle + half.rot90(), middle + half], Stroke::new(1.5, theme::ROAD_EDGE));
}

/// Red and white barriers. They come as many short lines, which are joined up so that the stripes run evenly.
fn paint_closures(painter: &Painter, view: &MapView, world: &World) {
    let mut barriers: Vec<Vec<Pos2>> = Vec::new();
    for ends in world.network().closures() {
        let [from, to] = ends.map(|end| view.screen_of(on_map(end)));
        match barriers.iter_mut().rev().find(|line| line.last().is_some_and(|last| last.distance(from) < 1.0)) {
            // Points that almost coincide make egui's joins spike.
            Some(line) if line.len() > 1 && line[line.len() - 2].distance(to) < 3.0 => {
                line.pop();
                line.push(to);
            }
            Some(line) => line.push(to),
            None => barriers.push(vec![from, to]),
        }
    }
    let width = (1.2 * view.points_per_m as f32).clamp(2.5, 12.0);
    for line in barriers.into_iter().filter(|line| egui::Rect::from_points(line).expand(width).intersects(view.rect)) {
        painter.line(line.clone(), Stroke::new(width + 2.0, theme::PANEL));
        painter.line(line.clone(), Stroke::new(width, theme::STRONG));
        painter.extend(Shape::dashed_line(&line, Stroke::new(width, theme::KERB), 1.5 * width, 1.5 * width));
    }
}

/// A chequered line, and a pointer the way that the road is driven.
fn paint_start(painter: &Painter, view: &MapView, frame: &Frame) {
    let [left, right] = edges_of(view, frame);
    let across = (right - left).normalized();
    let line = [left - across * 3.0, right + across * 3.0];
    painter.line_segment(line, Stroke::new(4.0, theme::STRONG));
    painter.extend(Shape::dashed_line(&line, Stroke::new(4.0, theme::PANEL), 3.0, 3.0));

    let middle = left.lerp(right, 0.5);
    let ahead = across.rot90();
    let base = middle + ahead * 8.0;
    let pointer = vec![middle + ahead * 16.0, base + across * 4.5, base - across * 4.5];
    painter.add(Shape::convex_polygon(pointer, theme::STRONG, Stroke::new(1.0, theme::HALO)));
}
