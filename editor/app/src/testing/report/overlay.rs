//! The report on the level: cuts, blocked lines of sight, and where a car that leaves would end up.

use chicane_core::ui::legend::Legend;
use chicane_core::ui::theme;
use chicane_core::view::Overlay;
use chicane_pipeline::dress::ENOUGH_RUN_OFF;
use chicane_pipeline::report::Report;
use egui::Color32;
use lucide_icons::Icon;

const WIDTH: f32 = 2.0;
const KEYS: [(Color32, &str); 4] = [
    (theme::GOOD, "Enough run-off"),
    (theme::ERROR, "Too little run-off"),
    (theme::INFO, "Blocked view"),
    (theme::MARKER, "Cut"),
];

pub(super) fn paint(report: &Report, overlay: &mut Overlay<'_>) {
    let [enough, short, blind, cut_colour] = KEYS.map(|(colour, _)| colour);
    for run_off in report.corners.iter().map(|corner| corner.run_off) {
        if let Some(departure) = run_off.departure {
            overlay.arrow(
                departure.from,
                departure.to,
                (WIDTH, if run_off.has(ENOUGH_RUN_OFF) { enough } else { short }),
            );
        }
    }
    for spot in &report.blind_spots {
        overlay.bold_path(spot.line, (WIDTH, blind));
        overlay.badge(spot.line[1], Icon::EyeOff, blind);
    }
    for cut in &report.cuts {
        overlay.bold_path(cut.path.iter().copied(), (WIDTH + 1.0, cut_colour));
        if let Some(&middle) = cut.path.get(cut.path.len() / 2) {
            overlay.label(middle, format!("Cut −{:.1} s", cut.gain_s));
        }
    }
    overlay.legend(Legend::Keys {
        title: "Design report".to_owned(),
        keys: KEYS.map(|(colour, key)| (colour, key.to_owned())).into(),
    });
}
