//! Draws the road on the map, in as much detail as the zoom can show.

use chicane_formats::{Passage, RoadStyle};
use chicane_world::Road;
use chicane_world::road::Frame;
use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke};

use super::MapView;
use crate::ui::{shapes, theme};
use crate::viewport::View;

/// How long a straight part of the road's edge is on the screen.
const STEP_POINTS: f64 = 4.0;
/// Far out, the road is drawn wider than it is, so that it still shows.
const LEAST_HALF_WIDTH_POINTS: f64 = 2.0;
/// Lane marks and kerbs show from this zoom.
const DETAIL_POINTS_PER_M: f64 = 0.9;

/// Unbroken road in view with one style: its left and right edges on the screen.
struct Run {
    style: RoadStyle,
    edges: Vec<[Pos2; 2]>,
}

pub(super) fn paint(painter: &Painter, view: &MapView, road: &Road) {
    let mut runs = runs(view, road);
    runs.sort_by_key(|run| [1, 2, 0][run.style.passage as usize]);
    runs.iter().for_each(|run| run.paint(painter, view));
    if let Some(first) = road.segments().first() {
        paint_start(painter, view, &first.near);
    }
}

fn edges(view: &MapView, frame: &Frame) -> [Pos2; 2] {
    let (least_m, right) = (LEAST_HALF_WIDTH_POINTS / view.points_per_m, frame.right());
    [-frame.left_m.max(least_m), frame.right_m.max(least_m)]
        .map(|lateral_m| view.screen_of(frame.map() + right * lateral_m))
}

fn runs(view: &MapView, road: &Road) -> Vec<Run> {
    let stride = (STEP_POINTS / view.points_per_m).max(1.0) as usize;
    let (segments, mut runs) = (road.segments(), Vec::new());
    let shown: Vec<_> =
        road.pieces().iter().filter(|piece| view.shows(piece.bounds)).map(|piece| &piece.segments).collect();
    for unbroken in shown.chunk_by(|a, b| a.end == b.start) {
        let mut start = unbroken[0].start;
        let samples: Vec<usize> = (start..unbroken[unbroken.len() - 1].end).step_by(stride).collect();
        let mut groups = samples.chunk_by(|&a, &b| segments[a].style == segments[b].style).peekable();
        while let Some(group) = groups.next() {
            let end = groups.peek().map_or(unbroken[unbroken.len() - 1].end, |next| next[0]);
            let frames = group.iter().map(|&index| &segments[index].near).chain([road.far(end - 1)]);
            runs.push(Run { style: segments[start].style, edges: frames.map(|frame| edges(view, frame)).collect() });
            start = end;
        }
    }
    runs
}

impl Run {
    /// The line `share` of the way from the left edge to the right.
    fn line(&self, share: f32) -> Vec<Pos2> {
        self.edges.iter().map(|[left, right]| left.lerp(*right, share)).collect()
    }

    fn paint(&self, painter: &Painter, view: &MapView) {
        let (style, zoom) = (self.style, view.points_per_m as f32);
        let detailed = view.points_per_m >= DETAIL_POINTS_PER_M;
        let sides = [(self.line(0.0), style.left_barrier), (self.line(1.0), style.right_barrier)];
        if style.passage == Passage::Bridge {
            sides.iter().for_each(|(edge, _)| _ = painter.line(edge.clone(), Stroke::new(7.0, theme::HALO)));
        }
        let opacity = if style.passage == Passage::Tunnel { 0.45 } else { 1.0 };
        painter.add(self.surface(theme::surface(style.surface).gamma_multiply(opacity)));
        for lane in (1..style.lanes).filter(|_| detailed) {
            let stroke = Stroke::new((0.2 * zoom).max(0.7), theme::ROAD_EDGE.gamma_multiply(0.6 * opacity));
            painter.extend(Shape::dashed_line(
                &self.line(lane as f32 / style.lanes as f32),
                stroke,
                4.0 * zoom,
                5.0 * zoom,
            ));
        }
        for (edge, has_barrier) in sides {
            let width = (0.7 * zoom).clamp(1.0, 10.0);
            match style.passage {
                Passage::Tunnel => {
                    painter.extend(Shape::dashed_line(&edge, Stroke::new(width, theme::ROAD_EDGE), 5.0, 4.0))
                }
                _ if has_barrier => drop(painter.line(edge, Stroke::new(width + 1.0, theme::BARRIER))),
                _ => {
                    painter.line(edge.clone(), Stroke::new(width, theme::ROAD_EDGE));
                    if style.kerbs && detailed {
                        painter.extend(Shape::dashed_line(
                            &edge,
                            Stroke::new(width, theme::KERB),
                            3.0 * zoom,
                            3.0 * zoom,
                        ));
                    }
                }
            }
        }
    }

    fn surface(&self, colour: Color32) -> Mesh {
        shapes::strip(self.edges.iter().copied(), colour)
    }
}

/// A chequered line, and a pointer the way that the road is driven.
fn paint_start(painter: &Painter, view: &MapView, frame: &Frame) {
    let [left, right] = edges(view, frame);
    let (across, middle) = ((right - left).normalized(), left.lerp(right, 0.5));
    let line = [left - across * 3.0, right + across * 3.0];
    painter.line_segment(line, Stroke::new(4.0, theme::STRONG));
    painter.extend(Shape::dashed_line(&line, Stroke::new(4.0, theme::PANEL), 3.0, 3.0));
    let ahead = across.rot90();
    let pointer = vec![middle + ahead * 16.0, middle + ahead * 8.0 + across * 4.5, middle + ahead * 8.0 - across * 4.5];
    painter.add(Shape::convex_polygon(pointer, theme::STRONG, Stroke::new(1.0, theme::HALO)));
}
