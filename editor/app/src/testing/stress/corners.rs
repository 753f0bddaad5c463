//! The table of corners, with the worst first.

use chicane_core::Context;
use chicane_core::ui::table;
use chicane_core::ui::{text, theme, widgets};
use chicane_pipeline::stress::{Corner, Report};
use chicane_player::SpeedUnit;
use chicane_world::maths::on_map;
use egui::Ui;

use super::Stress;

/// How much of the map is shown round a corner that is clicked.
const CORNER_VIEW_M: f64 = 120.0;
const HEADINGS: [&str; 6] = ["Corner", "At", "Radius", "Entry speed", "Incidents", "Per 100 laps"];

pub(super) fn show(stress: &mut Stress, ui: &mut Ui, cx: &mut Context, report: &Report) {
    if report.corners.is_empty() {
        return widgets::note(ui, "This road has no corners.");
    }
    if let Some(corner) = worst_first(ui, &report.corners, cx.preferences.preview.unit) {
        let frame = report.venue.world.road.frame_at(corner.start_m + corner.length_m / 2.0);
        let middle = on_map(frame.position);
        cx.frame([middle - CORNER_VIEW_M, middle + CORNER_VIEW_M]);
        stress.watch_next(&cx.egui, &corner.trouble);
    }
}

/// Returns the corner that was clicked.
fn worst_first<'a>(ui: &mut Ui, corners: &'a [Corner], unit: SpeedUnit) -> Option<&'a Corner> {
    let mut numbered: Vec<(usize, &Corner)> = (1..).zip(corners).collect();
    numbered.sort_by(|(_, a), (_, b)| b.incident_rate().total_cmp(&a.incident_rate()));

    let clicked = table::show(ui, HEADINGS, numbered.len(), |row| {
        let (number, corner) = numbered[row];
        cells(number, corner, unit)
            .map(|cell| (cell, if corner.trouble.is_empty() { theme::TEXT } else { theme::STRONG }))
    });
    clicked.map(|row| numbered[row].1)
}

fn cells(number: usize, corner: &Corner, unit: SpeedUnit) -> [String; HEADINGS.len()] {
    let side = if corner.turn_deg < 0.0 { "left" } else { "right" };
    let if_driven = |figure: String| if corner.passes > 0 { figure } else { "–".to_owned() };
    [
        format!("T{number}: {:.0}° {side}", corner.turn_deg.abs()),
        text::metres(corner.start_m),
        text::metres(corner.radius_m),
        if_driven(format!("{:.0} {}", unit.of_mps(corner.entry_mps), unit.label())),
        text::grouped(corner.trouble.len() as u64),
        if_driven(format!("{:.1}", corner.incident_rate() * 100.0)),
    ]
}
