//! Plots of the watched car's readings.

use chicane_core::Context;
use chicane_core::ui::{plot, theme, widgets};
use chicane_game::TICK_S;
use chicane_player::SpeedUnit;
use egui::{Color32, Ui};
use egui_plot::Line;
use lucide_icons::Icon;

use super::readings::{ByTick, Reading, Readings, WINDOW_TICKS};
use super::watch::Watched;

pub(super) fn show(readings: &mut Readings, ui: &mut Ui, cx: &Context) {
    let Some(watched) = Watched::on_show(cx) else {
        let advice = "Once the preview has a race to show, click a car with the Bots tool.";
        return widgets::empty_state(ui, Icon::Brain, "No bot to watch", advice);
    };
    readings.keep_up_with(&watched, &cx.egui);
    widgets::padded(ui, |ui| plots(readings.by_tick(), ui, &watched, cx.preferences.preview.unit));
}

fn plots(readings: &ByTick, ui: &mut Ui, watched: &Watched<'_>, unit: SpeedUnit) {
    let top_speed_mps = watched.recording.venue().world.level.settings.car.top_speed_mps;
    let speed_title = format!("{}'s speed", watched.car().name);
    let percent = |title, least, colour, value| Channel { title, unit: "%", least, most: 100.0, colour, value };
    let channels = [
        Channel {
            title: &speed_title,
            unit: unit.label(),
            least: 0.0,
            most: unit.of_mps(top_speed_mps),
            colour: theme::ACCENT,
            value: &|reading| unit.of_mps(reading.speed_mps),
        },
        percent("Throttle", 0.0, theme::GOOD, &|reading| reading.input.throttle() * 100.0),
        percent("Brake", 0.0, theme::ERROR, &|reading| reading.input.brake() * 100.0),
        percent("Steering, right", -100.0, theme::INFO, &|reading| reading.input.steer() * 100.0),
    ];
    ui.columns(channels.len(), |columns| {
        for (channel, column) in channels.iter().zip(columns) {
            channel.show(column, readings, watched.recording.tick());
        }
    });
}

/// One of the plots.
struct Channel<'a> {
    title: &'a str,
    unit: &'a str,
    least: f64,
    most: f64,
    colour: Color32,
    value: &'a dyn Fn(&Reading) -> f64,
}

impl Channel<'_> {
    fn show(&self, ui: &mut Ui, readings: &ByTick, now: u64) {
        let mut points = Vec::with_capacity(readings.len());
        for (tick, reading) in readings {
            let ago_s = (now - tick) as f64 * TICK_S;
            points.push([-ago_s, (self.value)(reading)]);
        }
        // Adding zero turns -0 into 0.
        let newest = points.last().map_or(0.0, |[_, value]| value.round() + 0.0);
        let line = Line::new(self.title, points).color(self.colour).width(1.5).fill(0.0);
        plot::titled(ui, self.title, &format!("{newest:.0} {}", self.unit))
            .x_grid_spacer(plot::marks(2.0))
            .x_axis_formatter(|mark, _| format!("{} s", mark.value))
            .include_x(-(WINDOW_TICKS as f64) * TICK_S)
            .include_x(0.0)
            .include_y(self.least)
            .include_y(self.most)
            .show(ui, |plot| plot.line(line));
    }
}
