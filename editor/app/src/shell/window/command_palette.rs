//! Finds any command by a few letters of its name.

use chicane_core::Context;
use chicane_core::context::Command;
use chicane_core::ui::{text, widgets};
use egui::{Align2, Event, Frame, Id, Key, Modal, Modifiers, ScrollArea, Ui};

#[derive(Default)]
pub(super) struct Palette {
    query: String,
    /// An index into the commands that match.
    chosen: usize,
}

impl Palette {
    /// Gives itself back while it is still open.
    pub fn show(mut self, cx: &mut Context) -> Option<Self> {
        let keys = [Key::ArrowUp, Key::ArrowDown, Key::Enter];
        let [up, down, enter] = keys.map(|key| cx.egui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        if !cx.egui.text_edit_focused() {
            self.take_early_typing(&cx.egui);
        }
        let id = Id::unique("command palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 72.0]);
        let modal = Modal::new(id).area(area).frame(Frame::menu(&cx.egui.global_style()));
        let shown = modal.show(&cx.egui, |ui| {
            ui.set_width(460.0);
            let field = widgets::search(ui, "Find a command", &mut self.query);
            field.request_focus();
            let found = found(cx, &self.query);
            let moved = (self.chosen + usize::from(down)).saturating_sub(up.into());
            self.chosen = if field.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };
            let clicked = self.list(ui, cx, &found, up || down);
            if enter { found.get(self.chosen).copied() } else { clicked }
        });
        if let Some(command) = shown.inner {
            command.run(cx);
            return None;
        }
        (!shown.should_close()).then_some(self)
    }

    /// Until the field has the keyboard, which takes it a frame, what is typed is kept for it.
    fn take_early_typing(&mut self, egui: &egui::Context) {
        egui.input_mut(|input| {
            for event in std::mem::take(&mut input.events) {
                match event {
                    Event::Text(text) => self.query += &text,
                    other => input.events.push(other),
                }
            }
        });
    }

    /// Returns the command that was clicked.
    fn list(&self, ui: &mut Ui, cx: &Context, found: &[Command], has_moved: bool) -> Option<Command> {
        let mut clicked = None;
        ScrollArea::vertical().max_height(340.0).min_scrolled_height(340.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, &command) in found.iter().enumerate() {
                let is_chosen = index == self.chosen;
                let row =
                    widgets::list_row(ui, command.icon(), &command.full_label(), &command.keys_text(cx), is_chosen);
                if is_chosen && has_moved {
                    row.scroll_to_me(None);
                }
                if row.clicked() {
                    clicked = Some(command);
                }
            }
            if found.is_empty() {
                widgets::padded(ui, |ui| widgets::note(ui, "No command that can run now has those words."));
            }
        });
        clicked
    }
}

/// The enabled commands that match, with the closest matches first.
fn found(cx: &Context, query: &str) -> Vec<Command> {
    let mut found = cx.commands().to_vec();
    found.retain(|command| command.is_enabled() && text::matches(query, &command.full_label()));
    let query = query.trim().to_lowercase();
    if !query.is_empty() {
        found.sort_by_key(|command| (!command.label().to_lowercase().starts_with(&query), command.full_label().len()));
    }
    found
}
