//! The run on show, from its first tick to its last, with what happened on the way.

mod flags;
mod ruler;
mod speed_graph;
mod track;

use chicane_core::Context;
use chicane_core::ui::{text, theme, widgets};
use chicane_game::TICK_S;
use chicane_player::{Player, Session};
use egui::{Align, Label, Layout, RichText, Ui};
use lucide_icons::Icon;

use super::Preview;

pub(super) const PANE_ID: &str = "timeline";

const SPEEDS: [(f64, &str); 4] = [(0.1, "0.1×"), (0.5, "0.5×"), (1.0, "1×"), (2.0, "2×")];

pub(super) fn show(preview: &mut Preview, ui: &mut Ui, cx: &mut Context) {
    if cx.player.session().is_none() {
        return widgets::empty_state(ui, Icon::Film, "No run yet", "Every run in the preview is recorded here.");
    }
    widgets::padded(ui, |ui| {
        ui.horizontal(|ui| controls(ui, cx));
        let Some(session) = cx.player.session() else { return };
        if let Some(tick) = track::show(ui, session) {
            preview.seek(cx, tick);
            ui.ctx().request_repaint();
        }
    });
}

fn controls(ui: &mut Ui, cx: &mut Context) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for id in ["play.rewind", "play.step_back", "play.pause", "play.step"] {
        ui.push_id(id, |ui| cx.command(id).icon_button(ui, cx));
    }
    ui.add_space(theme::SPACE);
    speed_choice(ui, &mut cx.player);
    ui.add_space(theme::SPACE);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = theme::SPACE / 2.0;
        cx.command("play.save_replay").icon_button(ui, cx);
        cx.command("play.note").icon_button(ui, cx);
        let challenge = cx.command("play.challenge");
        if challenge.is_enabled() {
            challenge.button(ui, cx);
        }
        cx.command("play.take_over").button(ui, cx);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if let Some(session) = cx.player.session() {
                clock(ui, session.tick());
                caveat(ui, session);
            }
        });
    });
}

fn speed_choice(ui: &mut Ui, player: &mut Player) {
    for (speed, label) in SPEEDS {
        let is_chosen = player.session().is_some_and(|session| session.speed == speed);
        let choice = ui.selectable_label(is_chosen, label).on_hover_text("How fast the run plays");
        if choice.clicked()
            && let Some(session) = player.session_mut()
        {
            session.speed = speed;
        }
    }
}

fn clock(ui: &mut Ui, tick: u64) {
    let time = RichText::new(text::lap_time(tick as f64 * TICK_S)).font(theme::bold(theme::TEXT_SIZE));
    ui.add_sized([56.0, theme::ROW_HEIGHT], Label::new(time)).on_hover_text(format!("Tick {tick}"));
}

/// Says so if the run can't stand beside others.
fn caveat(ui: &mut Ui, session: &Session) {
    let (caveat, reason) = match session.recording() {
        None => ("Poses only", "This version can't simulate the run again, so it shows the poses that were recorded."),
        Some(run) if !run.is_comparable() => {
            ("Not comparable", "The run began part of the way along, or had an edit, a rewind or a change of driver.")
        }
        Some(_) => return,
    };
    // The bot's idle laps are seldom comparable, and nobody needs warning of that.
    let is_idle = session.recording().is_some_and(|run| !run.has_player());
    let colour = if is_idle { theme::SUBDUED } else { theme::WARNING };
    ui.add(Label::new(RichText::new(caveat).color(colour)).truncate()).on_hover_text(reason);
}
