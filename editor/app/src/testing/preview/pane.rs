//! The Preview pane: the game, under a bar that says who is driving.

use chicane_core::Context;
use chicane_core::ui::{theme, widgets};
use chicane_player::{GhostChoice, Session, Viewing, Wheel};
use egui::{Align, Color32, ComboBox, Frame, Label, Layout, Margin, Popup, RichText, StrokeKind, Ui};
use lucide_icons::Icon;

use super::Preview;

/// Who is driving, and the key that changes that.
struct Status<'a> {
    icon: Icon,
    colour: Color32,
    text: &'a str,
    /// A command's id, and what its key does.
    advice: Option<(&'static str, &'static str)>,
}

pub(super) fn show(preview: &mut Preview, ui: &mut Ui, cx: &mut Context) {
    preview.was_shown = true;
    if cx.player.session().is_none() {
        let reason = preview.refusal.as_ref().map(ToString::to_string).unwrap_or_default();
        return widgets::empty_state(ui, Icon::MonitorPlay, "Nothing to play yet", &reason);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    Frame::new().inner_margin(Margin::symmetric(8, 3)).show(ui, |ui| {
        ui.horizontal(|ui| bar(preview, ui, cx));
    });
    let view = cx.player.show(ui, &cx.preferences.preview);
    if view.double_clicked() {
        cx.command("play.take_over").run(cx);
    }
    if cx.player.is_driven() {
        ui.painter().rect_stroke(view.rect, 0, (1.5, theme::ACCENT), StrokeKind::Inside);
    }
}

fn bar(preview: &Preview, ui: &mut Ui, cx: &mut Context) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if preview.guest.is_some() {
            cx.command("play.leave_replay").icon_button(ui, cx);
        }
        ghost_menu(ui, &mut cx.preferences.preview.ghost);
        camera_choice(ui, cx);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if let Some(session) = cx.player.session() {
                Status::of(session, preview.guest.as_deref()).show(ui, cx);
            }
        });
    });
}

impl<'a> Status<'a> {
    fn of(session: &Session, guest: Option<&'a str>) -> Self {
        let advised = |icon, colour, text, advice| Self { icon, colour, text, advice: Some(advice) };
        if session.wheel == Wheel::Person {
            if session.is_spent() {
                advised(Icon::Flag, theme::ACCENT, "Finished", ("play.play", "plays again"))
            } else if session.paused {
                advised(Icon::Pause, theme::ACCENT, "Paused", ("play.pause", "carries on"))
            } else {
                advised(Icon::Gamepad2, theme::ACCENT, "You are playing", ("play.stop", "stops"))
            }
        } else if let Some(title) = guest {
            Self { icon: Icon::Film, colour: theme::INFO, text: title, advice: None }
        } else if session.paused {
            advised(Icon::Pause, theme::TEXT, "Paused", ("play.take_over", "takes over"))
        } else if !session.is_at_end() {
            advised(Icon::History, theme::INFO, "Looking back", ("play.take_over", "takes over"))
        } else {
            advised(Icon::Bot, theme::TEXT, "Autopilot", ("play.play", "to play"))
        }
    }

    fn show(&self, ui: &mut Ui, cx: &Context) {
        ui.label(widgets::glyph(self.icon).color(self.colour));
        ui.add(Label::new(RichText::new(self.text).color(self.colour)).truncate());
        ui.add(Label::new(RichText::new(self.advice_text(cx)).weak()).truncate());
    }

    /// Empty if the command has no key.
    fn advice_text(&self, cx: &Context) -> String {
        let Some((command, effect)) = self.advice else { return String::new() };
        let keys = cx.command(command).keys_text(cx);
        if keys.is_empty() { String::new() } else { format!("{keys} {effect}") }
    }
}

fn camera_choice(ui: &mut Ui, cx: &mut Context) {
    let Some(session) = cx.player.session() else { return };
    let mode = session.venue().world.level.mode;
    let viewing = cx.preferences.preview.viewing_mut(mode);
    let choices = ComboBox::from_id_salt("camera").width(84.0).selected_text(viewing.label(mode)).show_ui(ui, |ui| {
        for choice in Viewing::all(mode) {
            ui.selectable_value(viewing, choice, choice.label(mode));
        }
    });
    choices.response.accessible_name("Camera").on_hover_text("Where the game is seen from");
}

fn ghost_menu(ui: &mut Ui, ghost: &mut GhostChoice) {
    let button = widgets::icon_button(ui, Icon::Ghost, "Ghost to race");
    Popup::menu(&button).show(|ui| {
        for choice in GhostChoice::ALL {
            ui.selectable_value(ghost, choice, choice.label());
        }
    });
}
