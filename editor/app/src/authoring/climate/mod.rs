//! The hour and the weather, of the level and of spans, and the bot's lap in each weather.

use chicane_core::derived::Stage;
use chicane_core::ui::{rows, text, widgets};
use chicane_core::{Context, Subject};
use chicane_formats::{Id, Kind, Weather, details};
use chicane_pipeline::verdict::{WeatherLap, laps_by_weather};
use chicane_world::World;
use chicane_world::climate::USUAL_HOUR;
use chicane_world::maths::rounded;
use egui::{Slider, Ui};

const WEATHER_HELP: &str = "Rain leaves three quarters of the grip, and snow half. Fog only hides the road.";

pub struct Climate {
    laps: Stage<World, Vec<WeatherLap>>,
}

impl Default for Climate {
    fn default() -> Self {
        Self { laps: Stage::new("laps by weather") }
    }
}

impl Subject for Climate {
    fn update(&mut self, _: &mut Context) {
        self.laps.poll();
    }

    fn level_opened(&mut self, _: &mut Context) {
        self.laps.forget();
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.laps.is_running()
    }

    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {
        widgets::section(ui, "Hour and weather", false, |ui| {
            let (level, id) = (cx.level().clone(), cx.level().id);
            if let Some(hour) = hour_rows(ui, *level.detail(&details::HOUR, id)) {
                cx.document.tweak("Set the hour", |edit| edit.level.set_detail(&details::HOUR, id, hour));
            }
            let options: Vec<_> = Weather::LISTED.iter().map(|&weather| (weather, weather.label())).collect();
            if let Some(weather) =
                rows::choice(ui, "Weather", WEATHER_HELP, Some(level.detail(&details::WEATHER, id)), &options)
            {
                cx.document.edit("Set the weather", |edit| edit.level.set_detail(&details::WEATHER, id, weather));
            }
            if level.mode.has_road() {
                self.show_laps(ui, cx);
            }
        });
    }

    fn inspect_kind(&mut self, ui: &mut Ui, cx: &mut Context) {
        let spans: Vec<Id> =
            cx.document.selected_objects().filter(|it| matches!(it.kind, Kind::Span(_))).map(|span| span.id).collect();
        let (level, Some(&first)) = (cx.level().clone(), spans.first()) else { return };
        if let Some(hour) = hour_rows(ui, *level.detail(&details::SPAN_HOUR, first)) {
            cx.document.tweak("Set the hour", |edit| {
                spans.iter().for_each(|&id| edit.level.set_detail(&details::SPAN_HOUR, id, hour))
            });
        }
        let listed = Weather::LISTED.iter().map(|&weather| (Some(weather), weather.label()));
        let options: Vec<_> = [(None, "As the road")].into_iter().chain(listed).collect();
        let current = rows::shared(spans.iter().map(|&id| level.detail(&details::SPAN_WEATHER, id)));
        if let Some(weather) = rows::choice(ui, "Weather", WEATHER_HELP, current, &options) {
            cx.document.edit("Set the weather", |edit| {
                spans.iter().for_each(|&id| edit.level.set_detail(&details::SPAN_WEATHER, id, weather))
            });
        }
    }
}

impl Climate {
    /// They are driven only while they are on show, and once an edit has come to rest.
    fn show_laps(&mut self, ui: &mut Ui, cx: &Context) {
        let world = cx.raced();
        if self.laps.is_due(world) && !ui.input(|input| input.pointer.any_down()) {
            self.laps.start(&cx.egui, world, |world, (), cancel| {
                Some(laps_by_weather(&world, cancel)).filter(|_| !cancel.is_cancelled())
            });
        }
        let Some(laps) = self.laps.newest(world) else { return rows::fact(ui, "Laps", "Testing…") };
        ui.add_enabled_ui(laps.is_current, |ui| {
            for lap in laps.value {
                let time = lap
                    .time_s
                    .map_or("Can't finish".to_owned(), |time_s| format!("{} standing", text::lap_time(time_s)));
                rows::fact(ui, &format!("{} lap", lap.weather.label()), time);
            }
        });
    }
}

/// Returns the new hour, or the lack of one, when the user changes it.
fn hour_rows(ui: &mut Ui, hour: Option<f64>) -> Option<Option<f64>> {
    let help = "Has the sun move with the clock. Lamps and headlights come on at dusk.";
    if let Some(is_set) = rows::flag(ui, "Set the hour", help, &[hour.is_some()]) {
        return Some(is_set.then_some(USUAL_HOUR));
    }
    let mut hour = hour?;
    ui.spacing_mut().slider_width = (ui.available_width() - 64.0).max(40.0);
    let slider = Slider::new(&mut hour, 0.0..=24.0)
        .smart_aim(false)
        .custom_formatter(|hour, _| text::time_of_day(hour))
        .custom_parser(parse_clock);
    let is_changed = ui.add(slider.update_while_editing(false)).accessible_name("Hour").changed();
    is_changed.then_some(Some(rounded(hour, 2)))
}

/// Takes `18:30` or `18.5`.
fn parse_clock(text: &str) -> Option<f64> {
    let (hours, minutes) = text.trim().split_once(':').unwrap_or((text.trim(), "0"));
    Some(hours.parse::<f64>().ok()? + minutes.parse::<f64>().ok()? / 60.0).filter(|hour| hour.is_finite())
}
