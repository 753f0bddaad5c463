//! The table of corners.

use chicane_core::Context;
use chicane_core::ui::table::{self, Cell};
use chicane_core::ui::{text, theme, widgets};
use chicane_pipeline::dress::ENOUGH_RUN_OFF;
use chicane_pipeline::report::{Corner, Report};
use chicane_player::SpeedUnit;
use egui::Ui;

use super::go_to;

const HEADINGS: [&str; 10] =
    ["Corner", "Turn", "Radius", "Time", "Entry", "Apex", "Exit", "Braking", "Run-off", "Needs"];

pub(super) fn show(ui: &mut Ui, cx: &mut Context, report: &Report) {
    if report.corners.is_empty() {
        return widgets::note(ui, "This road has no corners.");
    }
    let unit = cx.preferences.preview.unit;
    if let Some(row) = table::show(ui, HEADINGS, report.corners.len(), |row| cells(&report.corners[row], unit)) {
        go_to(cx, report.corners[row].middle_m());
    }
}

fn cells(corner: &Corner, unit: SpeedUnit) -> [Cell; HEADINGS.len()] {
    let speed = |speed_mps: f64| format!("{:.0} {}", unit.of_mps(speed_mps), unit.label());
    let length = |is_known: bool, length_m: f64| if is_known { text::metres(length_m) } else { "–".to_owned() };
    let may_leave = corner.run_off.departure.is_some();
    let room_colour = if corner.run_off.has(ENOUGH_RUN_OFF) { theme::TEXT } else { theme::WARNING };
    [
        (corner.title(), theme::STRONG),
        (format!("{:.0}° {}", corner.angle_deg, corner.turn), theme::TEXT),
        (text::metres(corner.radius_m), theme::TEXT),
        (format!("{:.2} s", corner.time_s), theme::TEXT),
        (speed(corner.entry_mps), theme::TEXT),
        (speed(corner.apex_mps), theme::TEXT),
        (speed(corner.exit_mps), theme::TEXT),
        (length(corner.braking_m > 0.0, corner.braking_m), theme::TEXT),
        (length(may_leave, corner.run_off_m), room_colour),
        (length(may_leave, corner.run_off_needed_m), theme::TEXT),
    ]
}
