//! The strip that the playhead is dragged along.

use chicane_core::ui::theme;
use chicane_player::Session;
use egui::{Painter, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::flags::{self, Flag};
use super::ruler::Ruler;
use super::speed_graph;

const RULER_HEIGHT: f32 = 18.0;
const FLAGS_HEIGHT: f32 = 24.0;

/// Paints the run, and returns the tick that the user asks for.
pub(super) fn show(ui: &mut Ui, session: &Session) -> Option<u64> {
    let size = ui.available_size().max(vec2(0.0, RULER_HEIGHT + FLAGS_HEIGHT));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, session.tick() as f64, "Playhead"));
    let painter = ui.painter_at(rect);
    let ruler = Ruler::new(session, rect.shrink(flags::RADIUS + 2.0));
    let lane = rect.with_min_y(rect.top() + RULER_HEIGHT);

    let recorded = lane.with_max_x(ruler.x_of(*session.ticks().end()));
    painter.rect_filled(lane, theme::RADIUS, theme::BAR);
    painter.rect_filled(recorded, theme::RADIUS, theme::FIELD);
    ruler.paint_times(&painter, rect);
    if let Some(recording) = session.recording() {
        let under_flags = lane.with_min_y(lane.top() + FLAGS_HEIGHT + 2.0);
        speed_graph::paint(&painter, &ruler, under_flags, recording);
    }
    paint_playhead(&painter, ruler.x_of(session.tick()), lane);

    let flags = flags::of_run(session);
    let flag_y = lane.top() + FLAGS_HEIGHT / 2.0 + 2.0;
    let centre_of = |flag: &Flag| pos2(ruler.x_of(flag.tick), flag_y);
    for flag in &flags {
        flag.paint(&painter, centre_of(flag));
    }

    let pressed_at = response.interact_pointer_pos();
    if !response.dragged()
        && let Some(pointer) = response.hover_pos()
        && let Some(flag) = flags.iter().rfind(|flag| centre_of(flag).distance(pointer) <= flags::RADIUS)
    {
        response.on_hover_text_at_pointer(&flag.label);
        return pressed_at.is_some().then_some(flag.tick);
    }
    pressed_at.map(|pointer| ruler.tick_at(pointer.x))
}

fn paint_playhead(painter: &Painter, x: f32, lane: Rect) {
    painter.vline(x, lane.y_range(), Stroke::new(1.5, theme::STRONG));
    let top = pos2(x, lane.top());
    let arrowhead = vec![top + vec2(-5.0, -7.0), top + vec2(5.0, -7.0), top + vec2(0.0, 1.0)];
    painter.add(Shape::convex_polygon(arrowhead, theme::STRONG, Stroke::NONE));
}
