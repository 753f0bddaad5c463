//! The lap's own figures, and what each way and layout takes.

use chicane_core::Context;
use chicane_core::ui::{rows, text, widgets};
use chicane_pipeline::report::Report;
use egui::{ScrollArea, Ui};

pub(super) fn show(ui: &mut Ui, cx: &Context, report: &Report) {
    let (lap, unit, kind) = (&report.lap, cx.preferences.preview.unit, report.drive.kind());
    let time = |time_s: Option<f64>| {
        time_s.map_or("No bot can drive it".to_owned(), |time_s| format!("{} {kind}", text::lap_time(time_s)))
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.columns_const(|[times, shape, ways]| {
            if let Some(flying_s) = lap.flying_s {
                rows::fact(times, "Flying lap", text::lap_time(flying_s));
            }
            rows::fact(times, "Standing start", text::lap_time(lap.standing_s));
            for (number, sector_s) in (1..).zip(lap.sectors_s) {
                rows::fact(times, &format!("Sector {number}"), format!("{sector_s:.2} s"));
            }
            rows::fact(shape, "Length", text::metres(lap.length_m));
            rows::fact(shape, "Full throttle", format!("{:.0}%", lap.full_throttle * 100.0));
            rows::fact(shape, "Top speed", format!("{:.0} {}", unit.of_mps(lap.top_speed_mps), unit.label()));
            rows::fact(shape, "Longest straight", text::metres(lap.longest_straight_m));
            rows::fact(shape, "Climb", text::metres(lap.climb_m));
            for way in report.ways.iter().skip(1) {
                rows::fact(ways, &format!("By {}", way.name), time(way.time_s));
            }
            for layout in &report.layouts {
                rows::fact(ways, &layout.name, format!("{}, {}", text::metres(layout.length_m), time(layout.time_s)));
            }
            if report.ways.len() == 1 && report.layouts.is_empty() {
                widgets::note(ways, "Side roads and layouts are timed here.");
            }
        });
    });
}
