//! Testers' notes, as a list and on the map.

use chicane_formats::Place;
use chicane_formats::replay::{Note, NoteStatus};
use chicane_world::World;
use chicane_world::maths::{at_height, on_map};
use egui::{Align, Color32, ComboBox, Layout, ScrollArea, Ui};
use glam::{DVec2, DVec3};
use lucide_icons::Icon;

use super::{notebook, pinning};
use crate::Editor;
use crate::preview;
use crate::shell::command::Command;
use crate::shell::dock::{Home, Pane};
use crate::shell::question::Question;
use crate::ui::{text, theme, widgets};
use crate::viewport::Overlay;

pub(super) const PANE: Pane = Pane {
    id: "notes",
    title: "Notes",
    icon: Icon::MessageSquare,
    home: Home::Bottom,
    open_at_first: true,
    available: |_| true,
    show,
};

/// How much of the map is shown round a note.
const VIEW_M: f64 = 120.0;
const HOVER_POINTS: f32 = 12.0;

pub(super) fn look_of(status: NoteStatus) -> (Icon, Color32) {
    match status {
        NoteStatus::Open => (Icon::MessageSquare, theme::ACCENT),
        NoteStatus::Fixed => (Icon::Wrench, theme::INFO),
        NoteStatus::Verified => (Icon::Check, theme::GOOD),
    }
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    let world = editor.world().clone();
    let notes = editor.playtest.notebook.notes();
    let mut rows: Vec<_> =
        notes.map(|note| (note.id, pinning::on_road(note.place, note, &world).map(|place| place.0))).collect();
    if rows.is_empty() {
        let advice = format!(
            "While the preview plays, press {} to pin a note to that moment and place.",
            Command::named("play.note").keys_text(editor)
        );
        return widgets::empty_state(ui, Icon::MessageSquare, "No notes yet", &advice);
    }
    rows.sort_by(|a, b| a.1.unwrap_or_default().total_cmp(&b.1.unwrap_or_default()));
    widgets::padded(ui, |ui| {
        widgets::note(ui, &summary(editor));
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, rows.len(), |ui, shown| {
            for &(id, distance_m) in &rows[shown] {
                if let Some(note) = editor.playtest.notebook.get(id).cloned() {
                    ui.push_id(id, |ui| ui.horizontal(|ui| row(ui, editor, &note, distance_m)));
                }
            }
        });
    });
}

fn summary(editor: &Editor) -> String {
    let notebook = &editor.playtest.notebook;
    let counts = NoteStatus::ALL.map(|status| {
        format!("{} {}", notebook.notes().filter(|note| note.status == status).count(), status.label().to_lowercase())
    });
    counts.join(", ") + if notebook.has_file() { "" } else { ". Save the level to keep them in a file beside it." }
}

fn row(ui: &mut Ui, editor: &mut Editor, note: &Note, distance_m: Option<f64>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if widgets::icon_button(ui, Icon::Trash2, "Delete the note").clicked() {
            let id = note.id;
            Question::new("Delete this note?", format!("“{}” can't be brought back by Undo.", note.text))
                .answer("Delete", move |editor| notebook::change(editor, |notes| drop(notes.0.remove(&id))))
                .ask(editor);
        }
        if widgets::icon_button(ui, Icon::Pencil, "Edit the note").clicked() {
            pinning::reword(editor, note.clone());
        }
        let retest = widgets::button(ui, Icon::Play, "Retest");
        if retest.on_hover_text("Drive today's level from five seconds before this note").clicked() {
            pinning::retest(editor, note);
        }
        status_choice(ui, editor, note);
        let detail = [Some(note.author.clone()), distance_m.map(text::metres)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("  ·  ");
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let is_selected = editor.playtest.notebook.selected == Some(note.id);
            if widgets::list_row(ui, look_of(note.status).0, &note.text, &detail, is_selected).clicked() {
                go_to(editor, note, distance_m);
            }
        });
    });
}

fn status_choice(ui: &mut Ui, editor: &mut Editor, note: &Note) {
    let mut status = note.status;
    let shown = egui::RichText::new(status.label()).color(look_of(status).1);
    let choice = ComboBox::from_id_salt("status").width(80.0).selected_text(shown).show_ui(ui, |ui| {
        NoteStatus::ALL.into_iter().for_each(|choice| drop(ui.selectable_value(&mut status, choice, choice.label())));
    });
    choice.response.accessible_name("Status of the note");
    if status != note.status {
        notebook::change(editor, |notes| notes.0.get_mut(&note.id).into_iter().for_each(|note| note.status = status));
    }
}

/// Shows the note's place, and its moment too if that is in the run on show.
fn go_to(editor: &mut Editor, note: &Note, distance_m: Option<f64>) {
    select(editor, note);
    if editor.preview.session().is_some_and(|session| session.notes.iter().any(|pinned| pinned.id == note.id)) {
        preview::seek(editor, note.tick);
    } else if let Some(distance_m) = distance_m {
        editor.cursor.move_to(distance_m);
    }
}

pub(super) fn select(editor: &mut Editor, note: &Note) {
    editor.playtest.notebook.selected = Some(note.id);
    if let Some(map) = position_of(note, editor.world()).map(on_map) {
        editor.frame([map - VIEW_M, map + VIEW_M]);
    }
}

fn position_of(note: &Note, world: &World) -> Option<DVec3> {
    let map = DVec2::from(note.map_m);
    match (note.place, note.place.anchor().and_then(|anchor| world.road.frame_of(anchor))) {
        (Place::Tile { .. }, _) => None,
        (Place::Road { offset, .. }, Some(frame)) => Some(frame.point(frame.lateral_m(offset))),
        _ => Some(at_height(map, world.terrain.height_at(map))),
    }
}

pub(super) fn show_on_map(editor: &Editor, overlay: &mut Overlay<'_>) {
    let notebook = &editor.playtest.notebook;
    let pointer = overlay.painter.ctx().pointer_hover_pos().filter(|_| overlay.has_pointer);
    for note in notebook.notes().filter(|_| editor.preferences.preview.show_notes) {
        let Some(position) = position_of(note, editor.world()) else { continue };
        let (icon, colour) = look_of(note.status);
        overlay.badge(position, icon, colour);
        let is_hovered =
            overlay.on_screen(position).zip(pointer).is_some_and(|(at, pointer)| at.distance(pointer) < HOVER_POINTS);
        if is_hovered || notebook.selected == Some(note.id) {
            overlay.label(position, &note.text);
        }
    }
}
