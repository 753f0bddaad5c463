//! The table of corners, with the worst first.

use chicane_core::Context;
use chicane_core::ui::{text, theme, widgets};
use chicane_pipeline::stress::{Corner, Report};
use chicane_player::SpeedUnit;
use chicane_world::maths::on_map;
use egui::{Align, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::Stress;

/// How much of the map is shown round a corner that is clicked.
const CORNER_VIEW_M: f64 = 120.0;
const HEADINGS: [&str; 6] = ["Corner", "At", "Radius", "Entry speed", "Incidents", "Per 100 cars"];

pub(super) fn show(stress: &mut Stress, ui: &mut Ui, cx: &mut Context, report: &Report) {
    if report.corners.is_empty() {
        return widgets::note(ui, "This road has no corners.");
    }
    if let Some(corner) = table(ui, &report.corners, cx.preferences.preview.unit) {
        let frame = report.venue.world.road.frame_at(corner.start_m + corner.length_m / 2.0);
        let middle = on_map(frame.position);
        cx.frame([middle - CORNER_VIEW_M, middle + CORNER_VIEW_M]);
        stress.watch_next(&cx.egui, &corner.trouble);
    }
}

/// Returns the corner that was clicked.
fn table<'a>(ui: &mut Ui, corners: &'a [Corner], unit: SpeedUnit) -> Option<&'a Corner> {
    let mut numbered: Vec<(usize, &Corner)> = (1..).zip(corners).collect();
    numbered.sort_by(|(_, a), (_, b)| b.incident_rate().total_cmp(&a.incident_rate()));

    ui.spacing_mut().item_spacing.y = 0.0;
    let builder = TableBuilder::new(ui)
        .sense(Sense::click())
        .striped(true)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .cell_layout(Layout::left_to_right(Align::Center))
        .columns(Column::remainder().clip(true), HEADINGS.len());
    let table = builder.header(theme::ROW_HEIGHT, |mut header| {
        for heading in HEADINGS {
            header.col(|ui| {
                ui.weak(heading);
            });
        }
    });
    let mut clicked = None;
    table.body(|body| {
        body.rows(theme::ROW_HEIGHT, numbered.len(), |mut row| {
            let (number, corner) = numbered[row.index()];
            let colour = if corner.trouble.is_empty() { theme::TEXT } else { theme::STRONG };
            for cell in cells(number, corner, unit) {
                row.col(|ui| {
                    ui.label(RichText::new(cell).color(colour));
                });
            }
            if row.response().clicked() {
                clicked = Some(corner);
            }
        });
    });
    clicked
}

fn cells(number: usize, corner: &Corner, unit: SpeedUnit) -> [String; HEADINGS.len()] {
    let side = if corner.turn_deg < 0.0 { "left" } else { "right" };
    let if_driven = |figure: String| if corner.passes > 0 { figure } else { "–".to_owned() };
    [
        format!("{number}: {:.0}° {side}", corner.turn_deg.abs()),
        text::metres(corner.start_m),
        text::metres(corner.radius_m),
        if_driven(format!("{:.0} {}", unit.of_mps(corner.entry_mps), unit.label())),
        text::grouped(corner.trouble.len() as u64),
        if_driven(format!("{:.1}", corner.incident_rate() * 100.0)),
    ]
}
