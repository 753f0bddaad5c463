//! The Preview pane, the top bar's play buttons, and the cars on the map.

use egui::{Align, ComboBox, Frame, Label, Layout, Margin, RichText, Ui};
use lucide_icons::Icon;

use super::{GhostChoice, PANE_ID, Session, Viewing, Wheel};
use crate::Editor;
use crate::shell::command::Command;
use crate::shell::dock::{Home, Pane};
use crate::ui::{theme, widgets};
use crate::viewport::Overlay;

pub(super) const PANE: Pane = Pane {
    id: PANE_ID,
    title: "Preview",
    icon: Icon::MonitorPlay,
    home: Home::Preview,
    open_at_first: true,
    available: |_| true,
    show,
};

fn show(ui: &mut Ui, editor: &mut Editor) {
    editor.preview.was_shown = true;
    if editor.preview.session().is_none() {
        let reason = editor.preview.refusal.as_ref().map(ToString::to_string).unwrap_or_default();
        return widgets::empty_state(ui, Icon::MonitorPlay, "Nothing to play yet", &reason);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    Frame::new().inner_margin(Margin::symmetric(8, 3)).show(ui, |ui| ui.horizontal(|ui| bar(ui, editor)));
    let view = editor.preview.player.show(ui, &editor.preferences.preview);
    if view.double_clicked() {
        Command::named("play.take_over").run(editor);
    }
    if editor.preview.player.is_driven() {
        ui.painter().rect_stroke(view.rect, 0, (1.5, theme::ACCENT), egui::StrokeKind::Inside);
    }
}

fn bar(ui: &mut Ui, editor: &mut Editor) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if editor.preview.guest.is_some() {
            Command::named("play.leave_replay").icon_button(ui, editor);
        }
        ghost_menu(ui, &mut editor.preferences.preview.ghost);
        camera_choice(ui, editor);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let Some(session) = editor.preview.session() else { return };
            let (icon, colour, state, advice) = status(editor, session);
            ui.label(widgets::glyph(icon).color(colour));
            ui.add(Label::new(RichText::new(state).color(colour)).truncate());
            ui.add(Label::new(RichText::new(advice).weak()).truncate());
        });
    });
}

/// Who is driving, and the key that changes that.
fn status(editor: &Editor, session: &Session) -> (Icon, egui::Color32, String, String) {
    let advice = |command: &str, effect: &str| match Command::named(command).keys_text(editor) {
        keys if keys.is_empty() => keys,
        keys => format!("{keys} {effect}"),
    };
    match (session.wheel, &editor.preview.guest) {
        (Wheel::Person, _) if session.is_spent() => {
            (Icon::Flag, theme::ACCENT, "Finished".into(), advice("play.play", "plays again"))
        }
        (Wheel::Person, _) if session.paused => {
            (Icon::Pause, theme::ACCENT, "Paused".into(), advice("play.pause", "carries on"))
        }
        (Wheel::Person, _) => (Icon::Gamepad2, theme::ACCENT, "You are playing".into(), advice("play.stop", "stops")),
        (_, Some(title)) => (Icon::Film, theme::INFO, title.clone(), String::new()),
        _ if session.paused => (Icon::Pause, theme::TEXT, "Paused".into(), advice("play.take_over", "takes over")),
        _ if !session.is_at_end() => {
            (Icon::History, theme::INFO, "Looking back".into(), advice("play.take_over", "takes over"))
        }
        _ => (Icon::Bot, theme::TEXT, "Autopilot".into(), advice("play.play", "to play")),
    }
}

fn camera_choice(ui: &mut Ui, editor: &mut Editor) {
    let Some(mode) = editor.preview.session().map(|session| session.venue().world.level.mode) else { return };
    let viewing = editor.preferences.preview.viewing_mut(mode);
    let choices = ComboBox::from_id_salt("camera").width(84.0).selected_text(viewing.label(mode)).show_ui(ui, |ui| {
        Viewing::all(mode).for_each(|choice| drop(ui.selectable_value(viewing, choice, choice.label(mode))));
    });
    choices.response.accessible_name("Camera").on_hover_text("Where the game is seen from");
}

fn ghost_menu(ui: &mut Ui, ghost: &mut GhostChoice) {
    let button = widgets::icon_button(ui, Icon::Ghost, "Ghost to race");
    egui::Popup::menu(&button).show(|ui| {
        GhostChoice::ALL.into_iter().for_each(|choice| drop(ui.selectable_value(ghost, choice, choice.label())));
    });
}

pub(super) fn transport(ui: &mut Ui, editor: &mut Editor) {
    let first = if editor.preview.player.is_driven() { "play.stop" } else { "play.play" };
    for id in [first, "play.from_here", "play.pause", "play.step", "play.restart"] {
        Command::named(id).icon_button(ui, editor);
    }
}

pub(super) fn show_cars(editor: &Editor, overlay: &mut Overlay<'_>) {
    let is_here = |run: &&chicane_game::replay::Recording| run.venue().world.level.id == editor.level().id;
    let Some(recording) = editor.preview.recording().filter(is_here) else { return };
    if !editor.is_driving_level() || editor.preview.player.peek_m.is_some() {
        return;
    }
    let racers = recording.game().racers(recording.venue());
    for racer in racers.iter().skip(1) {
        let team = recording.setup().teams.get(usize::from(racer.team));
        overlay.dot(racer.pose.position, 3.5, team.map_or(theme::TEXT, |(_, colour)| theme::colour(*colour)));
    }
    if let Some(player) = racers.first() {
        overlay.badge(player.pose.position, Icon::CarFront, theme::STRONG);
    }
}
