//! The notes as a list, in their order along the road.

use chicane_core::context::Question;
use chicane_core::notebook::Notebook;
use chicane_core::ui::{text, theme, widgets};
use chicane_core::{Context, Request};
use chicane_formats::Id;
use chicane_formats::replay::{Note, NoteStatus};
use chicane_world::World;
use egui::{Align, ComboBox, Layout, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use super::{Notes, retest};
use crate::testing::note_places::{self, look_of};

struct Row {
    note: Id,
    /// Along today's road.
    distance_m: Option<f64>,
}

pub(super) fn show(notes: &mut Notes, ui: &mut Ui, cx: &mut Context) {
    let rows = rows_along_road(&cx.notebook, cx.raced());
    if rows.is_empty() {
        let keys = cx.command("play.note").keys_text(cx);
        let advice = format!("While the preview plays, press {keys} to pin a note to that moment and place.");
        return widgets::empty_state(ui, Icon::MessageSquare, "No notes yet", &advice);
    }
    widgets::padded(ui, |ui| {
        widgets::note(ui, &summary(cx));
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                let Some(note) = cx.notebook.get(row.note).cloned() else { continue };
                ui.push_id(row.note, |ui| ui.horizontal(|ui| show_row(notes, ui, cx, &note, row.distance_m)));
            }
        });
    });
}

fn rows_along_road(notebook: &Notebook, world: &World) -> Vec<Row> {
    let mut rows = Vec::new();
    for note in notebook.notes() {
        let place = retest::on_road(note.place, note, world);
        rows.push(Row { note: note.id, distance_m: place.map(|place| place.distance_m) });
    }
    rows.sort_by(|a, b| a.distance_m.unwrap_or_default().total_cmp(&b.distance_m.unwrap_or_default()));
    rows
}

fn summary(cx: &Context) -> String {
    let notebook = &cx.notebook;
    let counts = NoteStatus::ALL.map(|status| {
        let count = notebook.notes().filter(|note| note.status == status).count();
        format!("{count} {}", status.label().to_lowercase())
    });
    let mut summary = counts.join(", ");
    if cx.document.source_replay().is_some() {
        summary.push_str(". This is a recorded copy. Open the real level, and these notes go to it.");
    } else if !notebook.has_file() {
        summary.push_str(". Save the level to keep them in a file beside it.");
    }
    summary
}

fn show_row(notes: &mut Notes, ui: &mut Ui, cx: &mut Context, note: &Note, distance_m: Option<f64>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if widgets::icon_button(ui, Icon::Trash2, "Delete the note").clicked() {
            ask_to_delete(cx, note);
        }
        if widgets::icon_button(ui, Icon::Pencil, "Edit the note").clicked() {
            notes.reword(note.clone());
        }
        let retest_button = widgets::button(ui, Icon::Play, "Retest");
        if retest_button.on_hover_text("Drive today's level from five seconds before this note").clicked() {
            retest::retest(cx, note);
        }
        status_choice(ui, cx, note);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (icon, _) = look_of(note.status);
            let detail = match distance_m {
                Some(distance_m) => format!("{}  ·  {}", note.author, text::metres(distance_m)),
                None => note.author.clone(),
            };
            let is_selected = cx.notebook.selected == Some(note.id);
            if widgets::list_row(ui, icon, &note.text, &detail, is_selected).clicked() {
                go_to(cx, note, distance_m);
            }
        });
    });
}

fn ask_to_delete(cx: &mut Context, note: &Note) {
    let id = note.id;
    let delete = move |cx: &mut Context| {
        cx.notebook.change(&mut cx.notices, |notes| {
            notes.0.remove(&id);
        });
    };
    let warning = format!("“{}” can't be brought back by Undo.", note.text);
    Question::new("Delete this note?", warning).answer("Delete", delete).ask(cx);
}

fn status_choice(ui: &mut Ui, cx: &mut Context, note: &Note) {
    let mut status = note.status;
    let (_, colour) = look_of(status);
    let shown = RichText::new(status.label()).color(colour);
    let choice = ComboBox::from_id_salt("status").width(80.0).selected_text(shown).show_ui(ui, |ui| {
        for choice in NoteStatus::ALL {
            ui.selectable_value(&mut status, choice, choice.label());
        }
    });
    choice.response.accessible_name("Status of the note");
    if status != note.status {
        cx.notebook.change(&mut cx.notices, |notes| {
            if let Some(kept) = notes.0.get_mut(&note.id) {
                kept.status = status;
            }
        });
    }
}

/// Shows the note's place, and its moment too if that is in the run on show.
fn go_to(cx: &mut Context, note: &Note, distance_m: Option<f64>) {
    note_places::select(cx, note);
    let is_in_run = cx.player.session().is_some_and(|session| session.notes.iter().any(|pinned| pinned.id == note.id));
    if is_in_run {
        cx.request(Request::Seek(note.tick));
    } else if let Some(distance_m) = distance_m {
        cx.move_cursor_on_lap(distance_m);
    }
}
