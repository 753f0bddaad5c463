//! The small plots that panes show.

use chicane_world::maths::rounded;
use egui::{RichText, Ui};
use egui_plot::{GridInput, GridMark, Plot};

use super::{text, theme};

/// Writes a heading with a figure beside it, and gives a plot for the room below that can't be panned or zoomed.
pub fn titled<'a>(ui: &mut Ui, title: &str, figure: &str) -> Plot<'a> {
    ui.horizontal(|ui| {
        ui.weak(title);
        ui.label(RichText::new(figure).font(theme::bold(theme::TEXT_SIZE)));
    });
    Plot::new(title)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .grid_color(theme::HOVER)
        .y_grid_spacer(marks(0.1))
        // The usual labels have no decimals for a step of 0.5.
        .y_axis_formatter(|mark, _| rounded(mark.value, 3).to_string())
        .y_axis_min_width(24.0)
        .min_size(egui::Vec2::splat(theme::ROW_HEIGHT))
}

/// Round, labelled marks that are at least `least_step` apart. The usual ones leave a small plot almost bare.
pub fn marks(least_step: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    const MARK_GAP: f64 = 3.0;
    move |input| {
        let step = text::round_step((input.base_step_size * MARK_GAP).max(least_step));
        let (least, most) = input.bounds;
        let steps = (least / step).ceil() as i64..=(most / step).floor() as i64;
        // A label fades out unless its step is wide, so each claims to be wider than it is.
        steps.map(|index| GridMark { value: index as f64 * step, step_size: step * MARK_GAP }).collect()
    }
}
