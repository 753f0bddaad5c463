//! The profile: height, curve, width, bank and speed along the road, and its spans and scatter rules.

mod axis;
mod bars;
mod drag;
mod edits;
mod graphs;
mod lanes;
mod pieces;

use std::ops::Range;
use std::sync::Arc;

use chicane_core::context::Home;
use chicane_core::subject::{Others, Pane};
use chicane_core::ui::{text, theme, widgets};
use chicane_core::view::Overlay;
use chicane_core::{Context, Subject, roads};
use chicane_formats::Id;
use chicane_world::World;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Galley, Painter, Pos2, Rangef, Rect, Response, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use self::axis::Axis;
use self::bars::Bars;
use self::drag::Drag;
use self::graphs::{Graphs, Quantity, Sources};
use self::lanes::Lane;
use self::pieces::Grip;

const LABEL_WIDTH: f32 = 84.0;
const RULER_HEIGHT: f32 = 18.0;
const STRIP_HEIGHT: f32 = 20.0;
/// In the views, the road cursor's line reaches this many points of the screen past each edge of the road.
const CURSOR_OVERHANG: f64 = 6.0;

/// The profile pane.
#[derive(Default)]
pub struct Profile {
    /// The stretch that is shown. `None` is the whole road.
    zoomed_m: Option<Range<f64>>,
    /// As they were last drawn. They hold still during a drag, or the handle would run from the pointer.
    scales: Option<Scales>,
    drag: Option<Drag>,
}

/// Where distances and values are on the screen.
struct Scales {
    axis: Axis,
    /// In the order of [`Quantity`].
    lanes: Vec<Lane>,
    bars: Bars,
    /// Above the lanes. It has no height where there are no bars.
    bar_room: Rect,
}

impl Scales {
    fn lane(&self, quantity: Quantity) -> &Lane {
        &self.lanes[quantity as usize]
    }
}

/// The parts of the pane.
struct Layout {
    pane: Rect,
    /// All but the labels: the ruler, the strip and the lanes, from top to bottom.
    plot: Rect,
    ruler: Rect,
    /// The sections' blocks. On a spline it has no height.
    strip: Rect,
    lanes: Rect,
}

impl Layout {
    /// `None` in a pane that is too small to show anything.
    fn of(pane: Rect, has_sections: bool) -> Option<Self> {
        let plot = Rect::from_min_max(pane.min + vec2(LABEL_WIDTH, 0.0), pane.max - vec2(12.0, 4.0));
        if plot.width() < 20.0 || plot.height() < 60.0 {
            return None;
        }
        let strip_height = if has_sections { STRIP_HEIGHT } else { 0.0 };
        let (ruler, below) = plot.split_top_bottom_at_y(plot.top() + RULER_HEIGHT);
        let (strip, lanes) = below.split_top_bottom_at_y(below.top() + strip_height);
        Some(Self { pane, plot, ruler, strip, lanes })
    }
}

impl Subject for Profile {
    const PANES: &'static [Pane<Self>] =
        &[Pane::hosting("profile", "Profile", Icon::ChartSpline, Home::Bottom, Self::show)
            .available(|cx| cx.mode().has_road())];

    fn level_opened(&mut self, _: &mut Context) {
        *self = Self::default();
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        let road = cx.cursor_road();
        if cx.cursor.distance_m > 0.0 && !road.is_empty() {
            let frame = road.frame_at(cx.cursor.distance_m);
            let past_m = CURSOR_OVERHANG * overlay.view.metres_per_point(frame.position);
            let ends = [frame.point(-frame.left_m - past_m), frame.point(frame.right_m + past_m)];
            overlay.bold_path(ends, (1.5, theme::INFO));
        }
    }
}

impl Profile {
    /// Where a piece's handle in a lane was last drawn: the height, curve, width or bank lane, counted from 0.
    pub fn handle_position(&self, world: &World, piece: usize, lane: usize) -> Option<Pos2> {
        let scales = self.scales.as_ref()?;
        let quantity = scales.lanes[lane].quantity;
        let grips = pieces::grips(world, scales);
        let grip = grips.iter().find(|grip| grip.piece == piece && grip.quantity == quantity)?;
        Some(grip.at)
    }

    /// Where the bar of a span or a scatter rule was last drawn.
    pub fn bar_of(&self, object: Id) -> Option<Rect> {
        let scales = self.scales.as_ref()?;
        scales.bars.find(object, scales.bar_room)
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
        let road = self.road_to_show(cx);
        if roads::with_id(cx.world(), road).is_empty() {
            let advice = "Its height, curve and width show here, to edit by dragging.";
            return widgets::empty_state(ui, Icon::ChartSpline, "No road yet", advice);
        }
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Profile view"));
        let has_sections = cx.level().road_by_id(road).is_some_and(|plan| !plan.sections().is_empty());
        let Some(layout) = Layout::of(rect, has_sections) else { return };

        // Speeds are measured along the lap that is raced.
        let is_raced_lap = std::ptr::eq(roads::with_id(cx.world(), road), &*cx.raced().road);
        let traces = if is_raced_lap { others.traces(cx) } else { Vec::new() };
        let unit = cx.preferences.preview.unit;
        let before_edit = Sources { road: roads::with_id(cx.world(), road), traces: &traces, unit };
        let (mut scales, graphs) = self.measure(ui, cx, &response, &layout, &before_edit);
        let hot_grip = self.interact(ui, cx, &response, &scales, layout.strip);

        if self.drag.is_some() {
            scales.bars = Bars::along(cx, &scales.axis, layout.lanes.height());
        }
        let cursor_m = (cx.cursor_road().id() == road).then_some(cx.cursor.distance_m);
        let flag = cursor_m.map(|distance_m| Flag::at(ui.painter(), &scales.axis, layout.plot, distance_m));
        paint_margins(&ui.painter_at(rect), &scales, &layout, flag.as_ref());
        let painter = ui.painter_at(layout.plot.expand2(vec2(6.0, 0.0)));
        pieces::paint_strip(&painter, &cx.document, &scales.axis, &layout);
        for lane in &scales.lanes {
            lane.paint(&painter, &graphs, &traces);
        }
        scales.bars.paint(&painter, cx, scales.bar_room);
        pieces::paint_grips(&painter, &cx.document, &scales, hot_grip);
        if let Some(flag) = flag {
            flag.paint(&painter, layout.plot);
        }
        if !cx.level().side_roads().is_empty() {
            paint_name(&ui.painter_at(rect), &layout, cx.level().road_label(road));
        }
        if let Some(pointer) = response.hover_pos()
            && layout.lanes.contains(pointer)
            && !scales.bar_room.contains(pointer)
            && !roads::with_id(cx.world(), road).is_empty()
        {
            let sources = Sources { road: roads::with_id(cx.world(), road), traces: &traces, unit };
            let x = hot_grip.map_or(pointer.x, |grip| grip.at.x);
            paint_readings(&painter, &sources, &scales, layout.lanes, x);
        }
        self.scales = Some(scales);
    }

    /// The road in hand, but for the length of a drag. Another than the last is shown whole.
    fn road_to_show(&mut self, cx: &Context) -> Id {
        let in_hand = cx.road_in_hand().id();
        match self.scales.as_ref().map(|scales| scales.axis.road) {
            Some(last) if self.drag.is_some() => return last,
            Some(last) if last != in_hand => self.zoomed_m = None,
            _ => {}
        }
        in_hand
    }

    /// This frame's scales, and the graphs of the stretch that they show.
    fn measure(
        &mut self,
        ui: &Ui,
        cx: &Context,
        response: &Response,
        layout: &Layout,
        sources: &Sources<'_>,
    ) -> (Scales, Graphs) {
        if self.drag.is_some()
            && let Some(held) = self.scales.take()
        {
            let graphs = Graphs::across(sources, &held.axis);
            return (held, graphs);
        }
        let axis = Axis::navigated(&mut self.zoomed_m, ui, response, layout.plot.x_range(), sources.road);
        let graphs = Graphs::across(sources, &axis);
        let bars = Bars::along(cx, &axis, layout.lanes.height());
        let (bar_room, lane_room) = layout.lanes.split_top_bottom_at_y(layout.lanes.top() + bars.height());
        let lanes = Lane::fitted(&graphs, lane_room);
        (Scales { axis, lanes, bars, bar_room }, graphs)
    }
}

fn paint_margins(painter: &Painter, scales: &Scales, layout: &Layout, flag: Option<&Flag>) {
    let taken = flag.map_or(Rangef::NOTHING, |flag| flag.card.x_range());
    scales.axis.paint_ruler(painter, layout.ruler, layout.lanes, taken);
    if scales.bar_room.height() > 0.0 {
        let place = pos2(layout.pane.left() + theme::SPACE, scales.bar_room.center().y);
        painter.text(place, Align2::LEFT_CENTER, "Stretches", theme::regular(11.0), theme::SUBDUED);
    }
    for lane in &scales.lanes {
        lane.paint_label(painter, layout.pane.left() + theme::SPACE);
    }
}

/// Says which road this is, in the corner above the lanes' names.
fn paint_name(painter: &Painter, layout: &Layout, name: String) {
    let mut job = LayoutJob::simple_singleline(name, theme::bold(theme::SMALL_SIZE), theme::STRONG);
    job.wrap = TextWrapping::truncate_at_width(LABEL_WIDTH - 1.5 * theme::SPACE);
    let galley = painter.layout_job(job);
    let corner = pos2(layout.pane.left() + theme::SPACE, layout.ruler.center().y - galley.size().y / 2.0);
    painter.galley(corner, galley, theme::STRONG);
}

/// The road cursor, with its distance on the ruler.
struct Flag {
    x: f32,
    card: Rect,
    words: Arc<Galley>,
}

impl Flag {
    fn at(painter: &Painter, axis: &Axis, plot: Rect, distance_m: f64) -> Self {
        let x = axis.x_of(distance_m);
        let words = painter.layout_no_wrap(text::metres(distance_m), theme::bold(theme::SMALL_SIZE), theme::PANEL);
        let align = if x > plot.center().x { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
        let card = align.anchor_size(pos2(x, plot.top() + RULER_HEIGHT / 2.0), words.size() + vec2(8.0, 2.0));
        Self { x, card, words }
    }

    fn paint(self, painter: &Painter, plot: Rect) {
        painter.vline(self.x, plot.y_range(), Stroke::new(1.0, theme::INFO));
        painter.rect_filled(self.card, 2, theme::INFO);
        painter.galley(self.card.min + vec2(4.0, 1.0), self.words, theme::PANEL);
    }
}

/// A line down the lanes at `x`, and each one's value there.
fn paint_readings(painter: &Painter, sources: &Sources<'_>, scales: &Scales, lanes: Rect, x: f32) {
    let distance_m = scales.axis.distance_at(x);
    painter.vline(x, lanes.y_range(), Stroke::new(1.0, theme::HOVER));
    for lane in &scales.lanes {
        lane.paint_reading(painter, x, sources.reading(lane.quantity, distance_m));
    }
}
