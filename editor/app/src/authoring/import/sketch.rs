//! The import dialog's picture: the file's line, and the road that is made of it, on the map of the file's lines.

use chicane_core::ui::theme;
use chicane_core::view::MapView;
use chicane_world::Road;
use chicane_world::fit::{self, Candidates, Change, Imported};
use chicane_world::maths::{enclosing, rounded};

use chicane_formats::Kind;
use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, vec2};
use glam::DVec2;

/// Each line is drawn through at most this many points, however long the file.
const MOST_POINTS: usize = 3_000;
const THINNEST_ROAD: f32 = 5.0;
const ARROW_LENGTH: f32 = 34.0;
const LEGEND: [(&str, Color32); 3] =
    [("Start and direction", theme::ACCENT), ("The file's line", theme::INFO), ("Changed here", theme::WARNING)];

pub(super) struct Sketch {
    pub imported: Imported,
    pub summary: String,
    pub length_m: f64,
    pub mean_width_m: f64,
    start: DVec2,
    forward: DVec2,
    source_line: Vec<DVec2>,
    /// One for each change.
    places: Vec<Option<DVec2>>,
    /// The size of a metre of the level on this map.
    metre: f64,
    centre_line: Vec<DVec2>,
    side_roads: Vec<Vec<DVec2>>,
    pub bounds: [DVec2; 2],
}

impl Sketch {
    pub fn new(imported: Imported, candidates: &Candidates) -> Self {
        let road = imported.level.road().map(|plan| Road::of_plan_in(&imported.level, plan)).unwrap_or_default();
        let segments = road.segments();
        let side_roads: Vec<Road> =
            imported.level.side_roads().iter().map(|plan| Road::of_plan_in(&imported.level, plan)).collect();
        let place = |map: DVec2| candidates.place_of(&imported, map);
        let placed = |line: Vec<DVec2>| line.into_iter().map(place).collect();
        let grid = imported.level.objects.iter().find(|object| matches!(object.kind, Kind::StartGrid(_)));
        let start = grid.and_then(|grid| road.frame_of(grid.place.anchor()?)).unwrap_or(road.frame_at(0.0));
        let widths_m: f64 = segments.iter().map(|segment| segment.near.left_m + segment.near.right_m).sum();
        Self {
            summary: fit::describe(&imported.level, &road),
            length_m: road.length_m(),
            mean_width_m: rounded(widths_m / segments.len().max(1) as f64, 1),
            start: place(start.map()),
            forward: start.forward(),
            source_line: placed(thinned(imported.source_line.iter().copied())),
            places: imported.changes.iter().map(|change| change.place().map(place)).collect(),
            metre: place(DVec2::X).x - place(DVec2::ZERO).x,
            centre_line: placed(centre_line_of(&road)),
            side_roads: side_roads.iter().map(centre_line_of).map(placed).collect(),
            bounds: enclosing(side_roads.iter().chain([&road]).filter_map(Road::bounds)).unwrap_or_default().map(place),
            imported,
        }
    }

    /// Whether the file was a table of sections, which makes a timed stage and has no line to reshape.
    pub fn is_of_sections(&self) -> bool {
        self.imported.level.mode.has_stage_clock()
    }

    /// The length of the wobbles that were evened out, if any were.
    pub fn smoothed_over_m(&self) -> Option<f64> {
        self.imported.changes.iter().find_map(|change| match change {
            Change::Smoothed { over_m } => Some(*over_m),
            _ => None,
        })
    }

    /// `hovered` is the index of a change to point out.
    pub fn paint(&self, painter: &Painter, view: &MapView, hovered: Option<usize>) {
        let road_width = ((self.mean_width_m * self.metre * view.points_per_m) as f32).max(THINNEST_ROAD);
        self.paint_lines(painter, view, road_width);
        self.paint_start(painter, view, road_width);
        self.paint_changes(painter, view, hovered);
        paint_legend(painter, view.rect);
    }

    fn paint_lines(&self, painter: &Painter, view: &MapView, road_width: f32) {
        for (width, colour) in [(road_width + 2.0, theme::ROAD_EDGE), (road_width, theme::surface(Default::default()))]
        {
            for centre_line in self.side_roads.iter().chain([&self.centre_line]) {
                painter.line(on_screen(view, centre_line), Stroke::new(width, colour));
            }
        }
        painter.line(on_screen(view, &self.source_line), Stroke::new(1.0, theme::INFO));
    }

    fn paint_start(&self, painter: &Painter, view: &MapView, road_width: f32) {
        let start = view.screen_of(self.start);
        painter.circle(start, 4.5, theme::ACCENT, Stroke::new(1.0, theme::HALO));
        let ahead = vec2(self.forward.x as f32, self.forward.y as f32);
        let beside_road = start + ahead.rot90() * (road_width + 8.0);
        painter.arrow(beside_road, ahead * ARROW_LENGTH, Stroke::new(2.0, theme::ACCENT));
    }

    fn paint_changes(&self, painter: &Painter, view: &MapView, hovered: Option<usize>) {
        for (index, place) in self.places.iter().enumerate() {
            let Some(place) = *place else { continue };
            let (radius, width) = if hovered == Some(index) { (16.0, 3.0) } else { (9.0, 1.5) };
            painter.circle_stroke(view.screen_of(place), radius, Stroke::new(width, theme::WARNING));
        }
    }
}

fn centre_line_of(road: &Road) -> Vec<DVec2> {
    let mut centre_line = thinned(road.segments().iter().map(|segment| segment.near.map()));
    centre_line.push(road.frame_at(road.length_m()).map());
    centre_line
}

fn paint_legend(painter: &Painter, rect: Rect) {
    let mut corner = rect.left_bottom() + vec2(10.0, -8.0);
    for (text, colour) in LEGEND {
        let written = painter.text(corner, Align2::LEFT_BOTTOM, text, theme::regular(theme::SMALL_SIZE), colour);
        corner = written.right_bottom() + vec2(2.0 * theme::SPACE, 0.0);
    }
}

pub(super) fn on_screen(view: &MapView, line: &[DVec2]) -> Vec<Pos2> {
    let mut points: Vec<Pos2> = line.iter().map(|&map| view.screen_of(map)).collect();
    points.dedup_by(|next, kept| next.distance_sq(*kept) < 2.0);
    points
}

fn thinned(points: impl ExactSizeIterator<Item = DVec2>) -> Vec<DVec2> {
    let stride = points.len().div_ceil(MOST_POINTS).max(1);
    points.step_by(stride).collect()
}
