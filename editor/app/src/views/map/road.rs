//! Draws the road on the map, in as much detail as the zoom can show.

use std::ops::Range;

use chicane_core::ui::{shapes, theme};
use chicane_core::view::{MapView, View};
use chicane_formats::{Passage, RoadStyle};
use chicane_world::Road;
use chicane_world::road::Frame;
use egui::{Painter, Pos2, Shape, Stroke};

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
    let mut runs = Vec::new();
    for segments in shown_segments(view, road) {
        add_runs(&mut runs, view, road, segments);
    }
    runs.sort_by_key(|run| layer_of(run.style.passage));
    for run in &runs {
        run.paint(painter, view);
    }
    if let Some(first) = road.segments().first() {
        paint_start(painter, view, &first.near);
    }
}

/// Where the road crosses itself, a higher layer is drawn over a lower.
fn layer_of(passage: Passage) -> u8 {
    match passage {
        Passage::Tunnel => 0,
        Passage::Ground => 1,
        Passage::Bridge => 2,
    }
}

/// The indices of the segments of each unbroken stretch in view.
fn shown_segments(view: &MapView, road: &Road) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for piece in road.pieces().iter().filter(|piece| view.shows(piece.bounds)) {
        match stretches.last_mut() {
            Some(last) if last.end == piece.segments.start => last.end = piece.segments.end,
            _ => stretches.push(piece.segments.clone()),
        }
    }
    stretches
}

/// Samples an unbroken stretch, and splits it wherever its style changes.
fn add_runs(runs: &mut Vec<Run>, view: &MapView, road: &Road, stretch: Range<usize>) {
    let segments = road.segments();
    let stride = (STEP_POINTS / view.points_per_m).max(1.0) as usize;
    let samples: Vec<usize> = stretch.clone().step_by(stride).collect();
    let mut groups = samples.chunk_by(|&a, &b| segments[a].style == segments[b].style).peekable();
    while let Some(group) = groups.next() {
        let end = groups.peek().map_or(stretch.end, |next| next[0]);
        let frames = group.iter().map(|&index| &segments[index].near).chain([road.far(end - 1)]);
        let edges = frames.map(|frame| edges_of(view, frame)).collect();
        runs.push(Run { style: segments[group[0]].style, edges });
    }
}

fn edges_of(view: &MapView, frame: &Frame) -> [Pos2; 2] {
    let least_m = LEAST_HALF_WIDTH_POINTS / view.points_per_m;
    let right = frame.right();
    let laterals_m = [-frame.left_m.max(least_m), frame.right_m.max(least_m)];
    laterals_m.map(|lateral_m| view.screen_of(frame.map() + right * lateral_m))
}

fn shows_detail(view: &MapView) -> bool {
    view.points_per_m >= DETAIL_POINTS_PER_M
}

impl Run {
    /// The line `share` of the way from the left edge to the right.
    fn line(&self, share: f32) -> Vec<Pos2> {
        self.edges.iter().map(|[left, right]| left.lerp(*right, share)).collect()
    }

    fn opacity(&self) -> f32 {
        if self.style.passage == Passage::Tunnel { 0.45 } else { 1.0 }
    }

    fn paint(&self, painter: &Painter, view: &MapView) {
        let left = self.line(0.0);
        let right = self.line(1.0);
        if self.style.passage == Passage::Bridge {
            let shadow = Stroke::new(7.0, theme::HALO);
            painter.line(left.clone(), shadow);
            painter.line(right.clone(), shadow);
        }
        let colour = theme::surface(self.style.surface).gamma_multiply(self.opacity());
        painter.add(shapes::strip(self.edges.iter().copied(), colour));
        if shows_detail(view) {
            self.paint_lane_marks(painter, view);
        }
        self.paint_edge(painter, view, left, self.style.left_barrier);
        self.paint_edge(painter, view, right, self.style.right_barrier);
    }

    fn paint_lane_marks(&self, painter: &Painter, view: &MapView) {
        let zoom = view.points_per_m as f32;
        let stroke = Stroke::new((0.2 * zoom).max(0.7), theme::ROAD_EDGE.gamma_multiply(0.6 * self.opacity()));
        for lane in 1..self.style.lanes {
            let line = self.line(lane as f32 / self.style.lanes as f32);
            painter.extend(Shape::dashed_line(&line, stroke, 4.0 * zoom, 5.0 * zoom));
        }
    }

    fn paint_edge(&self, painter: &Painter, view: &MapView, edge: Vec<Pos2>, has_barrier: bool) {
        let zoom = view.points_per_m as f32;
        let width = (0.7 * zoom).clamp(1.0, 10.0);
        if self.style.passage == Passage::Tunnel {
            painter.extend(Shape::dashed_line(&edge, Stroke::new(width, theme::ROAD_EDGE), 5.0, 4.0));
        } else if has_barrier {
            painter.line(edge, Stroke::new(width + 1.0, theme::BARRIER));
        } else {
            painter.line(edge.clone(), Stroke::new(width, theme::ROAD_EDGE));
            if self.style.kerbs && shows_detail(view) {
                painter.extend(Shape::dashed_line(&edge, Stroke::new(width, theme::KERB), 3.0 * zoom, 3.0 * zoom));
            }
        }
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
