//! The import dialog's picture: the file's line, and the road that is made of it.

use chicane_world::Road;
use chicane_world::fit::{self, Imported};
use chicane_world::road::Frame;
use egui::{Align2, Painter, Pos2, Rect, Stroke, vec2};
use glam::DVec2;

use crate::map::MapView;
use crate::ui::theme;

/// Each line is drawn through at most this many points, however long the file.
const MOST_POINTS: usize = 3_000;
const THINNEST_ROAD: f32 = 5.0;
const ARROW_LENGTH: f32 = 34.0;

pub(super) struct Sketch {
    pub imported: Imported,
    pub summary: String,
    pub length_m: f64,
    pub mean_width_m: f64,
    start: Frame,
    centre_line: Vec<DVec2>,
    bounds: [DVec2; 2],
}

impl Sketch {
    pub fn new(mut imported: Imported) -> Self {
        let road = imported.level.road().map(Road::of_plan).unwrap_or_default();
        let frames = || road.segments().iter().map(|segment| segment.near);
        let mut centre_line = thinned(frames().map(|frame| frame.map()));
        centre_line.push(road.frame_at(road.length_m()).map());
        imported.source_line = thinned(imported.source_line.iter().copied());
        let widths_m: f64 = frames().map(|frame| frame.left_m + frame.right_m).sum();
        Self {
            summary: fit::describe(&imported.level, &road),
            length_m: road.length_m(),
            mean_width_m: chicane_world::maths::rounded(widths_m / frames().len().max(1) as f64, 1),
            start: road.frame_at(0.0),
            centre_line,
            bounds: road.bounds().unwrap_or_default(),
            imported,
        }
    }

    /// `hovered` is the index of a change to point out.
    pub fn paint(&self, painter: &Painter, rect: Rect, hovered: Option<usize>) {
        let mut view = MapView { rect, ..MapView::default() };
        view.frame(self.bounds);
        let on_screen = |line: &[DVec2]| {
            let mut points: Vec<Pos2> = line.iter().map(|&map| view.screen_of(map)).collect();
            points.dedup_by(|next, kept| next.distance_sq(*kept) < 2.0);
            points
        };
        let road_width = ((self.mean_width_m * view.points_per_m) as f32).max(THINNEST_ROAD);
        painter.line(on_screen(&self.centre_line), Stroke::new(road_width + 2.0, theme::ROAD_EDGE));
        painter.line(on_screen(&self.centre_line), Stroke::new(road_width, theme::surface(Default::default())));
        painter.line(on_screen(&self.imported.source_line), Stroke::new(1.0, theme::INFO));

        let (ahead, start) = (self.start.forward(), view.screen_of(self.start.map()));
        let ahead = vec2(ahead.x as f32, ahead.y as f32);
        painter.circle(start, 4.5, theme::ACCENT, Stroke::new(1.0, theme::HALO));
        painter.arrow(
            start + ahead.rot90() * (road_width + 8.0),
            ahead * ARROW_LENGTH,
            Stroke::new(2.0, theme::ACCENT),
        );
        for (index, place) in
            self.imported.changes.iter().enumerate().filter_map(|(index, change)| Some((index, change.place()?)))
        {
            let (radius, width) = if hovered == Some(index) { (16.0, 3.0) } else { (9.0, 1.5) };
            painter.circle_stroke(view.screen_of(place), radius, Stroke::new(width, theme::WARNING));
        }
        let keys = [
            ("Start and direction", theme::ACCENT),
            ("The file's line", theme::INFO),
            ("Changed here", theme::WARNING),
        ];
        keys.into_iter().fold(rect.left_bottom() + vec2(10.0, -8.0), |corner, (text, colour)| {
            let written = painter.text(corner, Align2::LEFT_BOTTOM, text, theme::regular(theme::SMALL_SIZE), colour);
            written.right_bottom() + vec2(2.0 * theme::SPACE, 0.0)
        });
    }
}

fn thinned(points: impl ExactSizeIterator<Item = DVec2>) -> Vec<DVec2> {
    let stride = points.len().div_ceil(MOST_POINTS).max(1);
    points.step_by(stride).collect()
}
