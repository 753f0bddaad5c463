//! Plots of the watched car's speed and controls, over the last few seconds before the playhead.

use std::collections::BTreeMap;

use chicane_game::replay::Recording;
use chicane_game::{Input, TICK_RATE, TICK_S};
use egui::{Color32, Ui};
use egui_plot::Line;
use lucide_icons::Icon;

use super::watch::{self, Watched};
use super::{is_race, plot};
use crate::Editor;
use crate::shell::dock::{Home, Pane};
use crate::ui::{theme, widgets};
use crate::worker::Worker;

pub(super) const PANE: Pane = Pane {
    id: "bot",
    title: "Bot",
    icon: Icon::Brain,
    home: Home::Bottom,
    open_at_first: false,
    available: is_race,
    show,
};

const WINDOW_TICKS: u64 = 8 * TICK_RATE as u64;
/// A longer gap than this between two readings is a jump, and not a slow frame.
const JUMP_TICKS: u64 = TICK_RATE as u64 / 2;

#[derive(Clone, Copy)]
struct Reading {
    speed_mps: f64,
    input: Input,
}

type ByTick = BTreeMap<u64, Reading>;

#[derive(Default)]
pub(super) struct Readings {
    by_tick: ByTick,
    /// Whose they are: the racer, and the run's seed and first tick.
    of: Option<(usize, u64, u64)>,
    /// Plays the window again, after a jump or a change of car.
    replayer: Worker<ByTick>,
}

impl Readings {
    pub fn is_busy(&self) -> bool {
        self.replayer.is_busy()
    }

    fn keep_up_with(&mut self, watched: &Watched<'_>, ctx: &egui::Context) {
        let (recording, index) = (watched.recording, watched.index);
        let (tick, first_tick) = (recording.tick(), *recording.ticks().start());
        let (of, from_tick) =
            (Some((index, recording.setup().seed, first_tick)), tick.saturating_sub(WINDOW_TICKS).max(first_tick));
        if std::mem::replace(&mut self.of, of) != of {
            self.by_tick.clear();
            self.replayer.cancel();
        }
        self.by_tick.extend(self.replayer.poll().and_then(Result::ok).unwrap_or_default());
        self.by_tick.retain(|at, _| (from_tick..tick).contains(at));
        self.by_tick.insert(tick, read(recording, index));
        let befores = std::iter::once(&from_tick).chain(self.by_tick.keys());
        if !self.is_busy() && befores.zip(self.by_tick.keys()).any(|(before, at)| at - before > JUMP_TICKS) {
            let mut recording = recording.clone();
            self.replayer.request(ctx, move |(), _| {
                recording.seek(from_tick);
                let readings = (from_tick..tick).map(|at| (at, (read(&recording, index), recording.advance()).0));
                readings.collect()
            });
        }
    }
}

fn read(recording: &Recording, index: usize) -> Reading {
    let car = recording.game().racers(recording.venue()).swap_remove(index);
    Reading { speed_mps: car.speed_mps, input: car.input }
}

/// One of the plots.
struct Channel<'a> {
    title: &'a str,
    unit: &'a str,
    range: [f64; 2],
    colour: Color32,
    value: &'a dyn Fn(&Reading) -> f64,
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    // The plots need the readings and the preview at once.
    let mut readings = editor.race.readings.take().unwrap_or_default();
    match watch::watched(editor) {
        Some(watched) => {
            readings.keep_up_with(&watched, ui.ctx());
            widgets::padded(ui, |ui| plots(ui, editor, &watched, &readings.by_tick));
        }
        None => {
            let advice = "Once the preview has a race to show, click a car with the Bots tool.";
            widgets::empty_state(ui, Icon::Brain, "No bot to watch", advice);
        }
    }
    editor.race.readings = Some(readings);
}

fn plots(ui: &mut Ui, editor: &Editor, watched: &Watched<'_>, readings: &ByTick) {
    let (unit, top_mps) =
        (editor.preferences.preview.unit, watched.recording.venue().world.level.settings.car.top_speed_mps);
    let percent = |title, least, colour, value| Channel { title, unit: "%", range: [least, 100.0], colour, value };
    let speed_title = format!("{}'s speed", watched.car().name);
    let channels = [
        Channel {
            title: &speed_title,
            unit: unit.label(),
            range: [0.0, unit.of_mps(top_mps)],
            colour: theme::ACCENT,
            value: &|reading| unit.of_mps(reading.speed_mps),
        },
        percent("Throttle", 0.0, theme::GOOD, &|reading| reading.input.throttle() * 100.0),
        percent("Brake", 0.0, theme::ERROR, &|reading| reading.input.brake() * 100.0),
        percent("Steering, right", -100.0, theme::INFO, &|reading| reading.input.steer() * 100.0),
    ];
    let now = watched.recording.tick();
    ui.columns(channels.len(), |columns| {
        for (ui, Channel { title, unit, range, colour, value }) in columns.iter_mut().zip(channels) {
            let points: Vec<[f64; 2]> =
                readings.iter().map(|(tick, reading)| [-((now - tick) as f64) * TICK_S, value(reading)]).collect();
            let figure = format!("{:.0} {unit}", points.last().map_or(0.0, |last| last[1].round() + 0.0));
            let plot = plot::titled(ui, title, &figure)
                .x_grid_spacer(plot::marks(2.0))
                .x_axis_formatter(|mark, _| format!("{} s", mark.value));
            let plot =
                plot.include_x(-(WINDOW_TICKS as f64) * TICK_S).include_x(0.0).include_y(range[0]).include_y(range[1]);
            plot.show(ui, |plot| plot.line(Line::new(title, points).color(colour).width(1.5).fill(0.0)));
        }
    });
}
