//! What tells the size of things on the map: its grid and its scale bar.

use chicane_core::ui::{text, theme};
use chicane_core::view::{MapView, View};
use egui::{Align2, Painter, Rect, Stroke, vec2};
use glam::DVec2;

/// About how far apart the grid's lines are on the screen.
const STEP_POINTS: f64 = 70.0;
/// About how long the scale bar is.
const SCALE_POINTS: f64 = 40.0;

pub(super) fn paint(painter: &Painter, view: &MapView) {
    let step_m = text::round_step(STEP_POINTS / view.points_per_m);
    let [low, high] = view.visible();
    let stroke = Stroke::new(1.0, theme::MAP_GRID);
    for x_m in multiples_between(step_m, low.x, high.x) {
        painter.vline(view.screen_of(DVec2::new(x_m, 0.0)).x, view.rect.y_range(), stroke);
    }
    for z_m in multiples_between(step_m, low.y, high.y) {
        painter.hline(view.rect.x_range(), view.screen_of(DVec2::new(0.0, z_m)).y, stroke);
    }
}

fn multiples_between(step_m: f64, low_m: f64, high_m: f64) -> impl Iterator<Item = f64> {
    let first = (low_m / step_m).ceil() as i64;
    let last = (high_m / step_m).floor() as i64;
    (first..=last).map(move |line| line as f64 * step_m)
}

pub(super) fn paint_scale(painter: &Painter, view: &MapView) {
    let length_m = text::round_step(SCALE_POINTS / view.points_per_m);
    let start = view.rect.left_bottom() + vec2(16.0, -14.0);
    let end = start + vec2((length_m * view.points_per_m) as f32, 0.0);
    let card = Rect::from_min_max(start - vec2(8.0, 22.0), end + vec2(8.0, 6.0));
    painter.rect_filled(card, theme::RADIUS, theme::SCRIM);

    let tick = vec2(0.0, -4.0);
    painter.line(vec![start + tick, start, end, end + tick], Stroke::new(1.0, theme::TEXT));
    let middle = start.lerp(end, 0.5) - vec2(0.0, 5.0);
    painter.text(middle, Align2::CENTER_BOTTOM, text::metres(length_m), theme::regular(theme::SMALL_SIZE), theme::TEXT);
}
