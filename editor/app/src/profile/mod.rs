//! The profile: height, curve, width and speed along the road.

mod axis;
mod drag;
mod lanes;
mod pieces;

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use self::axis::Axis;
use self::lanes::{Graphs, Lane};
use crate::Editor;
use crate::feature::{FEATURES, Feature};
use crate::shell::dock::{Home, Pane};
use crate::ui::{text, theme, widgets};
use crate::viewport::Overlay;

const LABEL_WIDTH: f32 = 84.0;
const RULER_HEIGHT: f32 = 18.0;
const STRIP_HEIGHT: f32 = 20.0;

pub static FEATURE: Feature = Feature {
    panes: &[Pane {
        id: "profile",
        title: "Profile",
        icon: Icon::ChartSpline,
        home: Home::Bottom,
        open_at_first: true,
        available: Editor::is_driving_level,
        show,
    }],
    level_opened: |editor| editor.profile = State::default(),
    overlay,
    ..Feature::NONE
};

/// A line in the speed lane.
pub struct Trace {
    pub label: &'static str,
    pub colour: Color32,
    /// Distance in metres and speed in metres a second, in order of distance.
    pub samples: Arc<[(f64, f64)]>,
}

impl Trace {
    fn speed_mps(&self, distance_m: f64) -> f64 {
        let (before, after) = self.samples.split_at(self.samples.partition_point(|sample| sample.0 < distance_m));
        match (before.last(), after.first()) {
            (Some(from), Some(to)) => egui::remap(distance_m, from.0..=to.0, from.1..=to.1),
            (from, to) => from.or(to).map_or(0.0, |sample| sample.1),
        }
    }
}

#[derive(Default)]
pub struct State {
    /// The stretch that is shown, from its start to its end in metres. `None` is the whole road.
    zoomed_m: Option<(f64, f64)>,
    /// As they were last drawn. They hold still during a drag, or the handle would run from the pointer.
    scales: Option<(Axis, Vec<Lane>)>,
    drag: Option<drag::Drag>,
}

impl State {
    /// Where a piece's handle in a lane was last drawn: the height, curve or width lane, counted from 0.
    pub fn handle_position(&self, editor: &Editor, piece: usize, lane: usize) -> Option<egui::Pos2> {
        let (axis, lanes) = self.scales.as_ref()?;
        pieces::grips(editor.world(), axis, &lanes[lane..=lane])
            .into_iter()
            .find(|grip| grip.piece == piece)
            .map(|grip| grip.at)
    }
}

fn overlay(editor: &Editor, overlay: &mut Overlay<'_>) {
    let road = &editor.world().road;
    if editor.cursor.distance_m > 0.0 && !road.is_empty() {
        let frame = road.frame_at(editor.cursor.distance_m);
        let past_m = 6.0 * overlay.view.metres_per_point(frame.position);
        overlay
            .bold_path([frame.point(-frame.left_m - past_m), frame.point(frame.right_m + past_m)], (1.5, theme::INFO));
    }
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    if editor.world().road.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::ChartSpline,
            "No road yet",
            "Its height, curve and width show here, to edit by dragging.",
        );
    }
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Profile view"));
    let plot = Rect::from_min_max(rect.min + vec2(LABEL_WIDTH, 0.0), rect.max - vec2(12.0, 4.0));
    if plot.width() < 20.0 || plot.height() < 60.0 {
        return;
    }
    let has_sections = editor.level().road().is_some_and(|road| !road.sections().is_empty());
    let (ruler, below) = plot.split_top_bottom_at_y(plot.top() + RULER_HEIGHT);
    let (strip, below) = below.split_top_bottom_at_y(below.top() + if has_sections { STRIP_HEIGHT } else { 0.0 });
    let (mut traces, unit) = (Vec::new(), editor.preferences.preview.unit);
    FEATURES.iter().for_each(|feature| (feature.traces)(editor, &mut traces));

    let (profile, road) = (&mut editor.profile, &editor.document.world().road);
    let held = profile.scales.take().filter(|_| profile.drag.is_some());
    let navigated = || Axis::navigated(ui, &response, plot.x_range(), road.length_m(), &mut profile.zoomed_m);
    let axis = held.as_ref().map(|held| held.0).unwrap_or_else(navigated);
    let on_road_m = axis.samples_m().map(|distance_m| distance_m.min(road.length_m()));
    let graphs = Graphs::sample(road, &traces, unit, on_road_m.collect());
    let lanes = held.map_or_else(|| Lane::fitted(&graphs, below), |held| held.1);
    let hovered = drag::interact(ui, editor, &response, (&axis, &lanes), strip);

    let painter = ui.painter_at(rect);
    axis.paint_ruler(&painter, ruler, below);
    lanes.iter().for_each(|lane| lane.paint_label(&painter, rect.left() + theme::SPACE));
    let painter = ui.painter_at(plot.expand2(vec2(6.0, 0.0)));
    pieces::paint_strip(&painter, editor, &axis, strip, below);
    lanes.iter().for_each(|lane| lane.paint(&painter, &graphs, &axis, &traces));
    pieces::paint_grips(&painter, editor, &axis, &lanes, hovered.as_ref());
    paint_cursor(&painter, &axis, plot, editor.cursor.distance_m);
    if let Some(pointer) =
        response.hover_pos().filter(|pointer| below.contains(*pointer) && !editor.world().road.is_empty())
    {
        let at_m = axis.distance_at(hovered.map_or(pointer, |grip| grip.at).x);
        painter.vline(axis.x_of(at_m), below.y_range(), Stroke::new(1.0, theme::HOVER));
        lanes.iter().for_each(|lane| lane.paint_reading(&painter, &editor.world().road, &axis, &traces, unit, at_m));
    }
    editor.profile.scales = Some((axis, lanes));
}

fn paint_cursor(painter: &egui::Painter, axis: &Axis, plot: Rect, distance_m: f64) {
    let x = axis.x_of(distance_m);
    painter.vline(x, plot.y_range(), Stroke::new(1.0, theme::INFO));
    let galley = painter.layout_no_wrap(text::metres(distance_m), theme::bold(theme::SMALL_SIZE), theme::PANEL);
    let align = if x > plot.center().x { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
    let flag = align.anchor_size(pos2(x, plot.top() + RULER_HEIGHT / 2.0), galley.size() + vec2(8.0, 2.0));
    painter.rect_filled(flag, 2, theme::INFO);
    painter.galley(flag.min + vec2(4.0, 1.0), galley, theme::PANEL);
}
