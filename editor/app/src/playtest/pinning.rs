//! Pinning a note to a moment of a run, and going back to drive that place again.

use chicane_formats::replay::{Note, NoteStatus};
use chicane_formats::{IdSource, Place};
use chicane_game::replay::Recording;
use chicane_game::{StartPlace, TICK_RATE};
use chicane_world::World;
use chicane_world::maths::{on_map, rounded};
use egui::{Key, TextEdit};
use glam::DVec2;

use super::notebook;
use crate::Editor;
use crate::preview;
use crate::ui::widgets;

const RUN_UP_TICKS: u64 = 5 * TICK_RATE as u64;
const LONGEST_NOTE: usize = 2_000;

/// A note that is being typed.
pub(super) struct Draft {
    note: Note,
    /// `None` for a note that is already pinned.
    was_paused: Option<bool>,
    field: NoteField,
}

/// The dialog that a note is typed in.
#[derive(Default)]
pub struct NoteField {
    frames_shown: u32,
}

impl NoteField {
    /// Whether the note is to be kept, once the user has decided.
    pub fn show(&mut self, ctx: &egui::Context, title: &str, button: &str, text: &mut String) -> Option<bool> {
        let (mut kept, mut cancelled) = (false, false);
        let closed = widgets::form(ctx, title, 420.0, |ui| {
            let field = TextEdit::singleline(text).hint_text("What happened here?").char_limit(LONGEST_NOTE);
            let field = ui.add(field.margin(6).desired_width(f32::INFINITY)).accessible_name("Note");
            let has_text = !text.trim().is_empty();
            kept = has_text && ui.input(|input| input.key_pressed(Key::Enter));
            // Asked for after the field is shown, or the key that opened the dialog would be typed into it.
            if !field.has_focus() && self.frames_shown < 3 {
                field.request_focus();
            }
            widgets::dialog_buttons(ui, |ui| {
                kept |= ui.add_enabled_ui(has_text, |ui| widgets::primary_button(ui, button)).inner.clicked();
                cancelled = ui.button("Cancel").clicked();
            });
        });
        self.frames_shown = self.frames_shown.saturating_add(1);
        (kept || cancelled || closed).then_some(kept)
    }
}

pub(super) fn begin(editor: &mut Editor) {
    let Some(note) = editor.preview.recording().and_then(blank_note) else { return };
    let was_paused = editor.preview.player.session_mut().map(|session| std::mem::replace(&mut session.paused, true));
    editor.playtest.draft = Some(Draft { note, was_paused, field: NoteField::default() });
}

pub(super) fn reword(editor: &mut Editor, note: Note) {
    editor.playtest.draft = Some(Draft { note, was_paused: None, field: NoteField::default() });
}

pub(super) fn dialog(editor: &mut Editor) {
    let Some(mut draft) = editor.playtest.draft.take() else { return };
    let (title, button) = if draft.was_paused.is_some() { ("Pin a note", "Pin") } else { ("Edit the note", "Keep") };
    let Some(kept) = draft.field.show(&editor.ctx, title, button, &mut draft.note.text) else {
        editor.playtest.draft = Some(draft);
        return;
    };
    let Draft { note, was_paused, .. } = draft;
    if let Some(session) = editor.preview.player.session_mut() {
        // A person's run stays paused, so that the car isn't away before their hands are back on the keys.
        session.paused &= was_paused != Some(false) || session.wheel == preview::Wheel::Person;
        session
            .notes
            .iter_mut()
            .filter(|pinned| kept && pinned.id == note.id)
            .for_each(|pinned| *pinned = note.clone());
        session.notes.extend((kept && was_paused.is_some()).then(|| note.clone()));
    }
    if kept {
        editor.playtest.notebook.selected = Some(note.id);
        // Only the text, in case a colleague has changed the note's status meanwhile.
        notebook::change(editor, |notes| {
            notes.0.entry(note.id).or_insert_with(|| note.clone()).text = note.text.clone()
        });
    }
}

/// Starts today's level five seconds before a note, at the speed that was recorded there.
pub(super) fn retest(editor: &mut Editor, note: &Note) {
    let (place, speed_mps) = note.run_up;
    let start = match place {
        Place::Tile { tile, .. } => Some(StartPlace::Tile(tile)),
        _ => on_road(place, note, editor.world()).map(|(distance_m, offset)| StartPlace::OnRoad {
            distance_m,
            offset,
            speed_mps,
        }),
    };
    match start {
        Some(start) => preview::play_from(editor, start),
        None => editor.notices.warning("There is no road to retest that note on."),
    }
}

/// A place's distance and offset on today's road. If its piece is gone, the nearest to where the note was.
pub(super) fn on_road(place: Place, note: &Note, world: &World) -> Option<(f64, f64)> {
    match (place, place.anchor().and_then(|anchor| world.road.distance_of(anchor))) {
        (Place::Road { offset, .. }, Some(distance_m)) => Some((distance_m, offset)),
        (Place::Tile { .. }, _) => None,
        _ => world.road.nearest(DVec2::from(note.map_m)).map(|nearest| (nearest.distance_m, 0.0)),
    }
}

/// A note at the playhead, with no text yet.
pub fn blank_note(recording: &Recording) -> Option<Note> {
    let mut earlier = recording.clone();
    earlier.seek(recording.tick().saturating_sub(RUN_UP_TICKS));
    let car = recording.game().racers(recording.venue()).into_iter().next()?;
    let map = on_map(car.pose.position);
    Some(Note {
        id: IdSource::random().fresh(),
        status: NoteStatus::Open,
        text: String::new(),
        author: car.name.to_owned(),
        place: place_and_speed(recording)?.0,
        map_m: (rounded(map.x, 1), rounded(map.y, 1)),
        tick: recording.tick(),
        run_up: place_and_speed(&earlier)?,
    })
}

fn place_and_speed(recording: &Recording) -> Option<(Place, f64)> {
    let (game, venue) = (recording.game(), recording.venue());
    let car = game.racers(venue).into_iter().next()?;
    let place = match game.scene(venue, 1.0).flight {
        Some(flight) => {
            let under = flight.tiles.into_iter().min_by(|a, b| a.ahead_m.abs().total_cmp(&b.ahead_m.abs()))?;
            let x_m = if under.mirrored { -car.pose.position.x } else { car.pose.position.x };
            Place::Tile { tile: under.id, x_m: rounded(x_m, 1), z_m: rounded(under.ahead_m, 1) }
        }
        None => Place::by_road(venue.world.road.anchor_at(car.distance_m)?, rounded(car.offset, 3)),
    };
    Some((place, rounded(car.speed_mps, 2)))
}
