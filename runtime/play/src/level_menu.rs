//! The pack's levels, beside a bot's run on the one that is chosen.

use std::sync::Arc;

use chicane_kit::theme;
use chicane_kit::worker::Worker;

use egui::{Align2, Key, Label, RichText, ScrollArea, Ui, UiBuilder, ViewportCommand};

use crate::card::{self, Card};
use crate::{Levels, PlayApp, list};

pub(crate) const WIDTH: f32 = 340.0;
pub(crate) const MARGIN: f32 = 24.0;
const KEYS: &str = "Enter plays · Arrows or WASD drive · C camera\nEsc pauses · T pins a note · F11 full screen";
const KEYS_HEIGHT: f32 = 40.0;

#[derive(Default)]
pub(crate) struct LevelMenu {
    /// They arrive one at a time, in order.
    cards: Vec<Card>,
    reader: Worker<Card>,
}

impl LevelMenu {
    pub fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }

    fn read_cards(&mut self, egui: &egui::Context, levels: &Arc<dyn Levels>) {
        if let Some(card) = self.reader.poll() {
            self.cards.push(card.unwrap_or_else(Card::unreadable));
        }
        if self.reader.is_busy() {
            return;
        }
        let (next, levels, for_pictures) = (self.cards.len(), levels.clone(), egui.clone());
        if next < levels.count() {
            let card_of = move |summary| Card::new(&for_pictures, summary);
            self.reader.request(egui, move |(), _| levels.summary(next).map_or_else(Card::unreadable, card_of));
        }
    }
}

pub(crate) fn show(app: &mut PlayApp, ui: &mut Ui) {
    app.menu.read_cards(ui.ctx(), &app.levels);
    let mut chosen = app.level;
    let is_entered = list::keys(ui.ctx(), &mut chosen, app.levels.count());
    if app.pressed(Key::Escape) {
        ui.ctx().send_viewport_cmd(ViewportCommand::Close);
    }

    let mut ui = room_above_keys(ui);
    heading(&mut ui, app.levels.title());
    let is_clicked = level_list(app, &mut ui, &mut chosen);

    let is_to_play = is_entered || is_clicked;
    app.in_menu = !is_to_play;
    if chosen != app.level || (is_to_play && app.player.session().is_none()) {
        app.load(chosen);
    } else if is_to_play {
        app.restart();
    }
}

/// Lists the keys at the foot of `ui`, and returns the rest of it.
fn room_above_keys(ui: &mut Ui) -> Ui {
    let inside = ui.available_rect_before_wrap();
    ui.take_available_space();
    let font = theme::regular(theme::TEXT_SIZE);
    ui.painter().text(inside.left_bottom(), Align2::LEFT_BOTTOM, KEYS, font, theme::SUBDUED);
    let above = inside.with_max_y(inside.bottom() - KEYS_HEIGHT);
    ui.new_child(UiBuilder::new().max_rect(above))
}

fn heading(ui: &mut Ui, title: &str) {
    let title = if title.is_empty() { "Chicane" } else { title };
    let text = RichText::new(title).font(theme::bold(30.0)).color(theme::STRONG);
    ui.add(Label::new(text).truncate().selectable(false));
    ui.add_space(MARGIN / 2.0);
}

/// Returns whether a level was clicked, which is then `chosen`.
fn level_list(app: &PlayApp, ui: &mut Ui, chosen: &mut usize) -> bool {
    let mut is_clicked = false;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for index in 0..app.levels.count() {
            let is_chosen = index == *chosen;
            let row = card::row(ui, index, app.menu.cards.get(index), is_chosen);
            if is_chosen && index != app.level {
                row.scroll_to_me(None);
            }
            if row.clicked() {
                *chosen = index;
                is_clicked = true;
            }
        }
    });
    is_clicked
}
