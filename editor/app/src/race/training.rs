//! Training the learner in the background, and keeping what it learnt.

use std::sync::mpsc::{Receiver, channel};

use chicane_formats::Kind;
use chicane_game::race::{Offsets, Track, Training, offsets, train};
use chicane_game::{Lap, StartError, Venue};
use egui::{DragValue, Ui};
use egui_plot::{Bar, BarChart, HLine, Line, LineStyle, Points};
use lucide_icons::Icon;

use super::{is_race, plot};
use crate::Editor;
use crate::preview::venue;
use crate::shell::command::Command;
use crate::shell::dock::{self, Home, Pane};
use crate::ui::{text, theme, widgets};
use crate::worker::Worker;

pub(super) const TRAIN: &str = "bots.train";
pub(super) const PANE: Pane = Pane {
    id: "training",
    title: "Training",
    icon: Icon::GraduationCap,
    home: Home::Bottom,
    open_at_first: false,
    available: is_race,
    show,
};

const USUAL_LAPS: u32 = 10;
const MOST_LAPS: u32 = 200;

pub struct Trainer {
    wanted_laps: u32,
    /// Those of the training that is under way, or else of the last.
    pub laps: Vec<Lap>,
    /// What it trains on, and where it hears of each lap.
    run: Option<(Venue, Receiver<Lap>)>,
    /// Until it is kept or discarded.
    result: Option<Training>,
    worker: Worker<Result<Training, StartError>>,
}

impl Default for Trainer {
    fn default() -> Self {
        Self { wanted_laps: USUAL_LAPS, laps: Vec::new(), run: None, result: None, worker: Worker::default() }
    }
}

impl Trainer {
    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// What was learnt but is not in the level yet, and the track whose nodes it is on.
    pub(super) fn unkept(&self) -> Option<(&Track, &Offsets)> {
        Some((self.track()?, &self.result.as_ref()?.offsets))
    }

    fn track(&self) -> Option<&Track> {
        self.run.as_ref()?.0.track.as_deref()
    }
}

pub(super) fn can_start(editor: &Editor) -> bool {
    !editor.race.trainer.is_busy() && venue::exact(editor).is_some_and(|venue| venue.track.is_some())
}

pub(super) fn start(editor: &mut Editor) {
    let Some(venue) = venue::exact(editor) else { return };
    let (trainer, ctx, (tell, told)) = (&mut editor.race.trainer, editor.ctx.clone(), channel());
    (trainer.laps, trainer.result, trainer.run) = (Vec::new(), None, Some((venue.clone(), told)));
    let laps = trainer.wanted_laps;
    trainer.worker.request(&editor.ctx, move |(), cancel| {
        train(&venue, laps, cancel, |lap| {
            if tell.send(lap).is_ok() {
                ctx.request_repaint();
            }
        })
    });
    dock::reveal(editor, PANE.id);
}

pub(super) fn update(editor: &mut Editor) {
    let trainer = &mut editor.race.trainer;
    let answer = trainer.worker.poll();
    trainer.laps.extend(trainer.run.iter().flat_map(|(_, told)| told.try_iter()));
    match answer {
        Some(Ok(Ok(training))) => {
            if training.laps.len() < trainer.wanted_laps as usize {
                let laps = text::counted(training.laps.len(), "lap");
                editor.notices.warning(format!("The learner got stuck after {laps}. The Problems pane may say where."));
            }
            trainer.result =
                Some(training).filter(|training| !training.offsets.is_empty() && !training.laps.is_empty());
        }
        Some(Ok(Err(StartError(cause))) | Err(cause)) => editor.notices.error(format!("Training failed: {cause}")),
        None => {}
    }
}

fn keep(editor: &mut Editor) {
    let trainer = &mut editor.race.trainer;
    let (Some(training), Some((Venue { world, track: Some(track) }, _))) = (trainer.result.take(), &trainer.run) else {
        return;
    };
    editor.document.edit("Keep what was learnt", |edit| {
        offsets::keep(edit.level, &training.offsets, world, track, edit.ids);
        // Pieces of road may have been deleted since it trained.
        edit.level
            .objects
            .remove_where(|object| matches!(object.kind, Kind::BotOffset(_)) && edit.before.pose_of(object).is_none());
    });
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    widgets::padded(ui, |ui| {
        ui.horizontal(|ui| controls(ui, editor));
        let trainer = &editor.race.trainer;
        if trainer.laps.is_empty() && !trainer.is_busy() {
            let advice = "The learner drives alone, and each wall that it hits teaches it an offset or a speed cap.";
            widgets::empty_state(ui, Icon::GraduationCap, "No laps yet", advice);
        } else {
            plots(ui, trainer);
        }
    });
}

fn controls(ui: &mut Ui, editor: &mut Editor) {
    let trainer = &mut editor.race.trainer;
    if trainer.is_busy() {
        if widgets::progress(ui, "Cancel training", trainer.laps.len(), trainer.wanted_laps as usize, "lap") {
            trainer.worker.cancel();
        }
        return;
    }
    Command::named(TRAIN).button(ui, editor);
    let trainer = &mut editor.race.trainer;
    ui.add(DragValue::new(&mut trainer.wanted_laps).range(1..=MOST_LAPS).prefix("Laps "))
        .accessible_name("Laps to train");
    match trainer.result.as_ref().map(|training| text::counted(training.offsets.len(), "offset")) {
        Some(offsets) => {
            ui.separator();
            if widgets::primary_button(ui, "Keep what was learnt").clicked() {
                keep(editor);
            } else if widgets::button(ui, Icon::Trash2, "Discard").clicked() {
                editor.race.trainer.result = None;
            }
            ui.weak(offsets);
        }
        None if !trainer.laps.is_empty() && trainer.laps.iter().all(|lap| lap.wall_hits == 0) => {
            ui.weak("It hit no walls.");
        }
        None => {}
    }
}

fn plots(ui: &mut Ui, trainer: &Trainer) {
    let by_lap =
        |value: fn(&Lap) -> f64| (1..).zip(&trainer.laps).map(move |(number, lap)| [f64::from(number), value(lap)]);
    let (last, laps) = (trainer.laps.last(), trainer.laps.len().max(trainer.wanted_laps as usize) as f64);
    let titled = |ui: &mut Ui, title, figure: Option<String>| {
        plot::titled(ui, title, &figure.unwrap_or_default())
            .include_x(0.5)
            .include_x(laps + 0.5)
            .x_grid_spacer(plot::marks(1.0))
    };
    ui.columns_const(|[times, hits]| {
        let ace_s = trainer.track().filter(|track| track.is_loop()).map(|track| track.line().lap_time_s());
        let beside_ace = ace_s.map(|time_s| format!(" (ace {})", text::lap_time(time_s))).unwrap_or_default();
        titled(times, "Lap time", last.map(|lap| text::lap_time(lap.time_s) + &beside_ace)).show(times, |plot| {
            let points: Vec<_> = by_lap(|lap| lap.time_s).collect();
            plot.line(Line::new("Learner", points.clone()).color(theme::ACCENT).width(1.5));
            plot.points(Points::new("Learner", points).color(theme::ACCENT).radius(2.5));
            ace_s.into_iter().for_each(|time_s| {
                plot.hline(HLine::new("Ace", time_s).color(theme::SUBDUED).style(LineStyle::dashed_loose()))
            });
        });
        let bars =
            by_lap(|lap| lap.wall_hits.into()).map(|[lap, hits]| Bar::new(lap, hits).width(0.6).fill(theme::ERROR));
        let plot = titled(hits, "Wall hits", last.map(|lap| lap.wall_hits.to_string())).include_y(0.0).include_y(1.0);
        plot.y_grid_spacer(plot::marks(1.0))
            .show(hits, |plot| plot.bar_chart(BarChart::new("Wall hits", bars.collect())));
    });
}
