//! Finds any command by a few letters of its name.

use egui::{Align2, Event, Frame, Id, Key, Modal, Modifiers, ScrollArea};

use super::command::Command;
use crate::Editor;
use crate::ui::{text, widgets};

#[derive(Default)]
pub(super) struct Search {
    query: String,
    chosen: usize,
}

pub(super) fn open(editor: &mut Editor) {
    editor.ctx.memory_mut(egui::Memory::stop_text_input);
    editor.shell.palette = Some(Search::default());
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut search) = editor.shell.palette.take() else { return };
    let (ctx, id) = (editor.ctx.clone(), Id::unique("command palette"));
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    // Until the field has the keyboard, which takes it a frame, what is typed is kept for it.
    if !ctx.text_edit_focused() {
        for event in ctx
            .input_mut(|input| input.events.extract_if(.., |event| matches!(event, Event::Text(_))).collect::<Vec<_>>())
        {
            if let Event::Text(text) = event {
                search.query += &text;
            }
        }
    }
    let mut picked = None;
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 72.0]);
    let shown = Modal::new(id).area(area).frame(Frame::menu(&ctx.global_style())).show(&ctx, |ui| {
        ui.set_width(460.0);
        let field = widgets::search(ui, "Find a command", &mut search.query);
        field.request_focus();
        let found = found(editor, &search.query);
        let moved = (search.chosen + usize::from(down)).saturating_sub(up.into());
        search.chosen = if field.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };
        picked = found.get(search.chosen).copied().filter(|_| enter);
        ScrollArea::vertical().max_height(340.0).min_scrolled_height(340.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, command) in found.iter().enumerate() {
                let chosen = index == search.chosen;
                let row =
                    widgets::list_row(ui, command.icon(), &command.full_label(), &command.keys_text(editor), chosen);
                if chosen && (up || down) {
                    row.scroll_to_me(None);
                }
                picked = picked.or(row.clicked().then_some(*command));
            }
            if found.is_empty() {
                widgets::padded(ui, |ui| widgets::note(ui, "No command that can run now has those words."));
            }
        });
    });
    match picked {
        Some(command) => command.run(editor),
        None if shown.should_close() => {}
        None => editor.shell.palette = Some(search),
    }
}

/// The enabled commands that match, with the closest matches first.
fn found(editor: &Editor, query: &str) -> Vec<Command> {
    let matching =
        Command::all().filter(|command| command.is_enabled(editor) && text::matches(query, &command.full_label()));
    let mut found: Vec<Command> = matching.collect();
    let query = query.trim().to_lowercase();
    if !query.is_empty() {
        found.sort_by_key(|command| (!command.label().to_lowercase().starts_with(&query), command.full_label().len()));
    }
    found
}
