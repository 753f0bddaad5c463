//! Draws the roads on the map, in as much detail as the zoom can show.

use chicane_core::document::Document;
use chicane_core::ui::{shapes, theme};
use chicane_core::view::MapView;
use chicane_formats::Passage;
use egui::{Color32, Painter, Pos2, Shape, Stroke};

use super::runs::{self, Run};

/// Lane marks and kerbs show from this zoom.
const DETAIL_POINTS_PER_M: f64 = 0.9;
/// How strongly a road shows in a tunnel, and where the chosen layout closes it.
const TUNNEL_STRENGTH: f32 = 0.45;
const CLOSED_STRENGTH: f32 = 0.3;

pub(super) fn paint(painter: &Painter, view: &MapView, document: &Document) {
    let mut runs = runs::in_view(view, document);
    runs.sort_by_key(Run::layer);
    for layer in runs.chunk_by(|a, b| a.layer() == b.layer()) {
        paint_junctions(painter, view, layer.iter().filter(|run| run.is_shared));
        for run in layer.iter().filter(|run| !run.is_shared) {
            run.paint_surface(painter);
            run.paint_lane_marks(painter, view);
            run.paint_edges(painter, view);
        }
    }
}

/// Each road is painted again inside its own edges, which wipes out all of another's that lies on it. So the edges
/// that are left go round the whole surface, and meet at each nose.
fn paint_junctions<'a>(painter: &Painter, view: &MapView, runs: impl Iterator<Item = &'a Run> + Clone) {
    for run in runs.clone() {
        run.paint_surface(painter);
    }
    for run in runs.clone() {
        run.paint_edges(painter, view);
    }
    for run in runs {
        run.paint_inside_edges(painter, view);
        run.paint_lane_marks(painter, view);
    }
}

pub(super) fn shows_detail(view: &MapView) -> bool {
    view.points_per_m >= DETAIL_POINTS_PER_M
}

fn edge_width(view: &MapView) -> f32 {
    (0.7 * view.points_per_m as f32).clamp(1.0, 10.0)
}

impl Run {
    /// Where roads cross, a higher layer is drawn over a lower. An open road's edges run on across a closed one.
    fn layer(&self) -> (u8, bool) {
        let height = match self.style.passage {
            Passage::Tunnel => 0,
            Passage::Ground => 1,
            Passage::Bridge => 2,
        };
        (height, self.is_open)
    }

    /// The line `share` of the way from the left edge to the right.
    fn line(&self, share: f32) -> Vec<Pos2> {
        self.edges.iter().map(|[left, right]| left.lerp(*right, share)).collect()
    }

    /// `colour`, dulled if the road is closed.
    fn tinted(&self, colour: Color32) -> Color32 {
        if self.is_open { colour } else { theme::MAP_GROUND.lerp_to_gamma(colour, CLOSED_STRENGTH) }
    }

    fn opacity(&self) -> f32 {
        if self.style.passage == Passage::Tunnel { TUNNEL_STRENGTH } else { 1.0 }
    }

    fn colour(&self) -> Color32 {
        self.tinted(theme::surface(self.style.surface)).gamma_multiply(self.opacity())
    }

    fn paint_surface(&self, painter: &Painter) {
        if self.style.passage == Passage::Bridge {
            let shadow = Stroke::new(7.0, theme::HALO);
            painter.line(self.line(0.0), shadow);
            painter.line(self.line(1.0), shadow);
        }
        painter.add(shapes::strip(self.edges.iter().copied(), self.colour()));
    }

    fn paint_inside_edges(&self, painter: &Painter, view: &MapView) {
        let inset = |has_barrier: bool| edge_width(view) / 2.0 + if has_barrier { 0.9 } else { 0.4 };
        let [left_inset, right_inset] = [self.style.left_barrier, self.style.right_barrier].map(inset);
        let rungs = self.edges.iter().map(|&[left, right]| {
            let across = (right - left).normalized();
            [left + across * left_inset, right - across * right_inset]
        });
        painter.add(shapes::strip(rungs, theme::MAP_GROUND.blend(self.colour())));
    }

    fn paint_lane_marks(&self, painter: &Painter, view: &MapView) {
        if !shows_detail(view) || !self.is_open {
            return;
        }
        let zoom = view.points_per_m as f32;
        let stroke = Stroke::new((0.2 * zoom).max(0.7), theme::ROAD_EDGE.gamma_multiply(0.6 * self.opacity()));
        for lane in 1..self.style.lanes {
            let line = self.line(lane as f32 / self.style.lanes as f32);
            painter.extend(Shape::dashed_line(&line, stroke, 4.0 * zoom, 5.0 * zoom));
        }
    }

    fn paint_edges(&self, painter: &Painter, view: &MapView) {
        self.paint_edge(painter, view, self.line(0.0), self.style.left_barrier);
        self.paint_edge(painter, view, self.line(1.0), self.style.right_barrier);
    }

    fn paint_edge(&self, painter: &Painter, view: &MapView, edge: Vec<Pos2>, has_barrier: bool) {
        let zoom = view.points_per_m as f32;
        let width = edge_width(view);
        let stroke = |width: f32, colour: Color32| Stroke::new(width, self.tinted(colour));
        if self.style.passage == Passage::Tunnel {
            painter.extend(Shape::dashed_line(&edge, stroke(width, theme::ROAD_EDGE), 5.0, 4.0));
        } else if has_barrier {
            painter.line(edge, stroke(width + 1.0, theme::BARRIER));
        } else {
            painter.line(edge.clone(), stroke(width, theme::ROAD_EDGE));
            if self.style.kerbs && shows_detail(view) {
                painter.extend(Shape::dashed_line(&edge, stroke(width, theme::KERB), 3.0 * zoom, 3.0 * zoom));
            }
        }
    }
}
