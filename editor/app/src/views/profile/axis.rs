//! The stretch of road that the profile shows, and its ruler.

use std::ops::Range;

use chicane_core::ui::{text, theme};
use chicane_formats::Id;
use chicane_world::Road;
use egui::{Align2, Painter, PointerButton, Rangef, Rect, Response, Stroke, Ui, pos2};

const LEAST_SHOWN_M: f64 = 20.0;
/// About how far apart the ruler's ticks are on the screen.
const TICK_POINTS: f64 = 80.0;
/// A tick with less room than this after it has no label.
const LABEL_POINTS: f32 = 50.0;

/// Distance along a road, across the pane.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub road: Id,
    pub xs: Rangef,
    pub start_m: f64,
    pub end_m: f64,
}

impl Axis {
    /// The axis for this frame, after the wheel has zoomed it and the middle button has panned it.
    pub fn navigated(zoomed_m: &mut Option<Range<f64>>, ui: &Ui, response: &Response, xs: Rangef, road: &Road) -> Self {
        let (road, length_m) = (road.id(), road.length_m());
        let shown_m = zoomed_m.clone().unwrap_or(0.0..length_m);
        let mut axis = Self { road, xs, start_m: shown_m.start, end_m: shown_m.end };
        if let Some(pointer) = response.hover_pos() {
            axis.pan_and_zoom(ui, response, pointer.x);
        }
        let span_m = (axis.end_m - axis.start_m).min(length_m);
        let start_m = axis.start_m.clamp(0.0, length_m - span_m);
        let end_m = start_m + span_m;
        let is_zoomed = span_m < length_m - 0.01;
        *zoomed_m = is_zoomed.then_some(start_m..end_m);
        Self { road, xs, start_m, end_m }
    }

    fn pan_and_zoom(&mut self, ui: &Ui, response: &Response, pointer_x: f32) {
        let scrolled = ui.input(|input| input.smooth_scroll_delta());
        let zoom = ui.input(|input| input.zoom_delta()) * (scrolled.y / 200.0).exp();
        let mut pan = scrolled.x;
        if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            pan += response.drag_delta().x;
        }
        let held_m = self.distance_at(pointer_x);
        let held_share = f64::from((pointer_x + pan - self.xs.min) / self.xs.span());
        let span_m = ((self.end_m - self.start_m) / f64::from(zoom)).max(LEAST_SHOWN_M);
        self.start_m = held_m - span_m * held_share;
        self.end_m = self.start_m + span_m;
    }

    pub fn metres_per_point(&self) -> f64 {
        (self.end_m - self.start_m) / f64::from(self.xs.span())
    }

    pub fn x_of(&self, distance_m: f64) -> f32 {
        self.xs.min + ((distance_m - self.start_m) / self.metres_per_point()) as f32
    }

    pub fn distance_at(&self, x: f32) -> f64 {
        self.start_m + f64::from(x - self.xs.min) * self.metres_per_point()
    }

    /// A distance for every third point across the pane.
    pub fn samples_m(&self) -> impl Iterator<Item = f64> {
        let count = (self.xs.span() / 3.0) as u32;
        (0..=count).map(move |step| egui::lerp(self.start_m..=self.end_m, f64::from(step) / f64::from(count)))
    }

    /// It leaves out the labels that would reach under the cursor's flag, which is `taken`.
    pub fn paint_ruler(&self, painter: &Painter, ruler: Rect, lanes: Rect, taken: Rangef) {
        let step_m = text::round_step(TICK_POINTS * self.metres_per_point()).max(1.0);
        let first = (self.start_m / step_m).ceil() as i64;
        let last = (self.end_m / step_m) as i64;
        for tick in first..=last {
            let distance_m = tick as f64 * step_m;
            let x = self.x_of(distance_m);
            painter.vline(x, ruler.top() + 4.0..=lanes.bottom(), Stroke::new(1.0, theme::BAR));
            if x + LABEL_POINTS < ruler.right() && !taken.intersects(Rangef::new(x, x + LABEL_POINTS)) {
                let place = pos2(x + 4.0, ruler.center().y);
                let font = theme::regular(theme::SMALL_SIZE);
                painter.text(place, Align2::LEFT_CENTER, text::metres(distance_m), font, theme::SUBDUED);
            }
        }
    }
}
