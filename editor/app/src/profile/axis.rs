use egui::{Align2, Painter, PointerButton, Rangef, Rect, Response, Stroke, Ui, pos2};

use crate::ui::{text, theme};

const LEAST_SHOWN_M: f64 = 20.0;

/// Distance along the road, across the pane.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub xs: Rangef,
    pub start_m: f64,
    pub end_m: f64,
}

impl Axis {
    /// The axis for this frame, after the wheel has zoomed it and the middle button has panned it.
    pub fn navigated(
        ui: &Ui,
        response: &Response,
        xs: Rangef,
        length_m: f64,
        zoomed_m: &mut Option<(f64, f64)>,
    ) -> Self {
        let (start_m, end_m) = zoomed_m.unwrap_or((0.0, length_m));
        let mut axis = Self { xs, start_m, end_m };
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            let is_panning =
                response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary);
            let pan = scroll.x + if is_panning { response.drag_delta().x } else { 0.0 };
            let (held_m, zoom) = (axis.distance_at(pointer.x), f64::from(pinch * (scroll.y / 200.0).exp()));
            let span_m = ((end_m - start_m) / zoom).max(LEAST_SHOWN_M);
            axis.start_m = held_m - span_m * f64::from((pointer.x + pan - xs.min) / xs.span());
            axis.end_m = axis.start_m + span_m;
        }
        let span_m = (axis.end_m - axis.start_m).min(length_m);
        let start_m = axis.start_m.clamp(0.0, length_m - span_m);
        *zoomed_m = (span_m < length_m - 0.01).then_some((start_m, start_m + span_m));
        Self { xs, start_m, end_m: start_m + span_m }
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

    /// A distance for every other point across the pane.
    pub fn samples_m(&self) -> impl Iterator<Item = f64> + Clone + use<> {
        let (axis, count) = (*self, (self.xs.span() / 2.0) as u32);
        (0..=count).map(move |step| egui::lerp(axis.start_m..=axis.end_m, f64::from(step) / f64::from(count)))
    }

    pub fn paint_ruler(&self, painter: &Painter, ruler: Rect, lanes: Rect) {
        let step_m = text::round_step(80.0 * self.metres_per_point()).max(1.0);
        for tick in (self.start_m / step_m).ceil() as i64..=(self.end_m / step_m) as i64 {
            let (distance_m, font) = (tick as f64 * step_m, theme::regular(theme::SMALL_SIZE));
            let x = self.x_of(distance_m);
            painter.vline(x, ruler.top() + 4.0..=lanes.bottom(), Stroke::new(1.0, theme::BAR));
            if x + 50.0 < ruler.right() {
                painter.text(
                    pos2(x + 4.0, ruler.center().y),
                    Align2::LEFT_CENTER,
                    text::metres(distance_m),
                    font,
                    theme::SUBDUED,
                );
            }
        }
    }
}
