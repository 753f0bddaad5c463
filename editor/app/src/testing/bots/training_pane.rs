//! The training's controls, and plots of its laps.

use chicane_core::Context;
use chicane_core::ui::{plot, text, theme, widgets};
use chicane_game::Lap;
use egui::{DragValue, Ui};
use egui_plot::{Bar, BarChart, HLine, Line, LineStyle, Plot, Points};
use lucide_icons::Icon;

use super::TRAIN;
use super::training::Trainer;

const MOST_LAPS: u32 = 200;

pub(super) fn show(trainer: &mut Trainer, ui: &mut Ui, cx: &mut Context) {
    widgets::padded(ui, |ui| {
        ui.horizontal(|ui| controls(trainer, ui, cx));
        if trainer.laps.is_empty() && !trainer.is_busy() {
            let advice = "The learner drives alone, and each wall that it hits teaches it an offset or a speed cap.";
            return widgets::empty_state(ui, Icon::GraduationCap, "No laps yet", advice);
        }
        ui.columns_const(|[left, right]| {
            plot_lap_times(trainer, left);
            plot_wall_hits(trainer, right);
        });
    });
}

fn controls(trainer: &mut Trainer, ui: &mut Ui, cx: &mut Context) {
    if trainer.is_busy() {
        if widgets::progress(ui, "Cancel training", trainer.laps.len(), trainer.wanted_laps as usize, "lap") {
            trainer.cancel();
        }
        return;
    }
    cx.command(TRAIN).button(ui, cx);
    let laps = DragValue::new(&mut trainer.wanted_laps).range(1..=MOST_LAPS).prefix("Laps ");
    ui.add(laps).accessible_name("Laps to train");

    if let Some((_, learnt)) = trainer.unkept() {
        let offsets = text::counted(learnt.len(), "offset");
        ui.separator();
        if widgets::primary_button(ui, "Keep what was learnt").clicked() {
            trainer.keep(&mut cx.document);
        } else if widgets::button(ui, Icon::Trash2, "Discard").clicked() {
            trainer.discard();
        }
        ui.weak(offsets);
    } else if !trainer.laps.is_empty() && trainer.laps.iter().all(|lap| lap.wall_hits == 0) {
        ui.weak("It hit no walls.");
    }
}

fn plot_lap_times(trainer: &Trainer, ui: &mut Ui) {
    let circuit = trainer.track().filter(|track| track.is_loop());
    let ace_s = circuit.map(|track| track.line().lap_time_s());
    let figure = match (trainer.laps.last(), ace_s) {
        (Some(last), Some(ace_s)) => format!("{} (ace {})", text::lap_time(last.time_s), text::lap_time(ace_s)),
        (Some(last), None) => text::lap_time(last.time_s),
        (None, _) => String::new(),
    };
    let points: Vec<[f64; 2]> = numbered_laps(trainer).map(|(number, lap)| [number, lap.time_s]).collect();
    plot_by_lap(trainer, ui, "Lap time", &figure).show(ui, |plot| {
        plot.line(Line::new("Learner", points.clone()).color(theme::ACCENT).width(1.5));
        plot.points(Points::new("Learner", points).color(theme::ACCENT).radius(2.5));
        if let Some(ace_s) = ace_s {
            plot.hline(HLine::new("Ace", ace_s).color(theme::SUBDUED).style(LineStyle::dashed_loose()));
        }
    });
}

fn plot_wall_hits(trainer: &Trainer, ui: &mut Ui) {
    let figure = trainer.laps.last().map(|lap| lap.wall_hits.to_string()).unwrap_or_default();
    let bar = |(number, lap): (f64, &Lap)| Bar::new(number, lap.wall_hits.into()).width(0.6).fill(theme::ERROR);
    let bars = numbered_laps(trainer).map(bar).collect();
    plot_by_lap(trainer, ui, "Wall hits", &figure)
        .include_y(0.0)
        .include_y(1.0)
        .y_grid_spacer(plot::marks(1.0))
        .show(ui, |plot| plot.bar_chart(BarChart::new("Wall hits", bars)));
}

fn numbered_laps(trainer: &Trainer) -> impl Iterator<Item = (f64, &Lap)> {
    (1_u32..).map(f64::from).zip(&trainer.laps)
}

/// A plot with room for every lap, driven or still to come.
fn plot_by_lap<'a>(trainer: &Trainer, ui: &mut Ui, title: &str, figure: &str) -> Plot<'a> {
    let laps = trainer.laps.len().max(trainer.wanted_laps as usize) as f64;
    plot::titled(ui, title, figure).include_x(0.5).include_x(laps + 0.5).x_grid_spacer(plot::marks(1.0))
}
