//! The figures as rows, beside a plot of the triangles in view.

use chicane_core::Context;
use chicane_core::derived::Newest;
use chicane_core::ui::{plot, rows, text, theme, widgets};
use chicane_pipeline::export::{ExportError, Report};
use chicane_pipeline::stress::Corner;
use egui::{Align, Layout, ScrollArea, Ui};
use egui_plot::{Line, VLine};

use super::Statistics;
use super::figures::{Shape, Triangles};

const ROWS_WIDTH: f32 = 300.0;
const MOST_MARKS: f64 = 8.0;
const WAITING: &str = "Working…";

pub(super) fn show(statistics: &mut Statistics, ui: &mut Ui, cx: &mut Context) {
    statistics.catch_up(cx);
    widgets::padded(ui, |ui| {
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            let size = egui::vec2(ROWS_WIDTH.min(ui.available_width() / 2.0), ui.available_height());
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| figure_rows(statistics, ui, cx));
            });
            if cx.mode().has_road() {
                ui.separator();
                ui.vertical(|ui| match statistics.triangles.newest(cx.raced()) {
                    Some(triangles) => plot_triangles(ui, cx, &triangles),
                    None => widgets::note(ui, "Counting the triangles in view…"),
                });
            }
        });
    });
}

fn figure_rows(statistics: &Statistics, ui: &mut Ui, cx: &Context) {
    if let Some(shape) = statistics.shape.last() {
        if cx.mode().has_road() {
            road_rows(ui, shape);
        }
        rows::fact(ui, "Props", text::grouped(shape.props as u64));
    }
    match statistics.pack.newest(cx.raced()) {
        Some(Newest { value, is_current: true }) => pack_row(ui, value),
        _ => rows::fact(ui, "Pack size", WAITING),
    }
    let failures = [statistics.shape.failure(), statistics.triangles.failure(), statistics.pack.failure()];
    for failure in failures.into_iter().flatten() {
        ui.colored_label(theme::ERROR, &failure.message);
    }
}

fn road_rows(ui: &mut Ui, shape: &Shape) {
    rows::fact(ui, "Length", text::metres(shape.length_m));
    rows::fact(ui, "Climb", text::metres(shape.climb_m));
    rows::fact(ui, "Corners", describe_corners(&shape.corners));
    if let Some(tightest) = shape.corners.iter().min_by(|a, b| a.radius_m.total_cmp(&b.radius_m)) {
        let figures = format!("{} at {}", text::metres(tightest.radius_m), text::metres(tightest.start_m));
        rows::fact(ui, "Tightest radius", figures);
    }
}

fn describe_corners(corners: &[Corner]) -> String {
    if corners.is_empty() {
        return "None".to_owned();
    }
    let right = corners.iter().filter(|corner| corner.turn_deg > 0.0).count();
    format!("{}: {} left, {right} right", corners.len(), corners.len() - right)
}

fn pack_row(ui: &mut Ui, pack: &Result<Report, ExportError>) {
    let (figure, detail) = match pack {
        Ok(report) => (Report::size_text(report.bytes), egui::RichText::new(report.to_string()).monospace()),
        Err(error) => ("Can't be exported".to_owned(), error.to_string().into()),
    };
    rows::row(ui, "Pack size", "Of a pack with this level alone.", |ui| ui.label(figure).on_hover_text(detail));
}

/// A click on the plot takes the views and the preview to that place.
fn plot_triangles(ui: &mut Ui, cx: &mut Context, triangles: &Newest<'_, Triangles>) {
    let Some(most) = triangles.value.most() else {
        return widgets::note(ui, "Draw a road to see how many triangles are in view along it.");
    };
    let figure = format!("most {} at {}", text::grouped(most.triangles as u64), text::metres(most.distance_m));
    let points: Vec<[f64; 2]> =
        triangles.value.0.iter().map(|sample| [sample.distance_m, sample.triangles as f64]).collect();
    let colour = if triangles.is_current { theme::ACCENT } else { theme::SUBDUED };
    let shown = plot::titled(ui, "Triangles in view", &figure)
        .include_y(0.0)
        .x_grid_spacer(plot::marks(cx.raced().road.length_m() / MOST_MARKS))
        .x_axis_formatter(|mark, _| text::metres(mark.value))
        .y_axis_formatter(|mark, _| text::grouped(mark.value as u64))
        .show(ui, |plot| {
            plot.line(Line::new("Triangles", points).color(colour).width(1.5).fill(0.0));
            plot.vline(VLine::new("Cursor", cx.cursor_on_lap_m()).color(theme::SUBDUED));
            plot.pointer_coordinate()
        });
    if let Some(pointer) = shown.inner
        && shown.response.is_pointer_button_down_on()
    {
        cx.move_cursor_on_lap(pointer.x.clamp(0.0, cx.raced().road.length_m()));
    }
}
