//! Pinning a note to a moment of a run, and rewording one.

use chicane_core::Context;
use chicane_core::ui::note_field::NoteField;
use chicane_formats::replay::Note;
use chicane_player::{Session, Wheel, blank_note};

use super::Notes;

/// A note that is being typed.
pub(super) struct Draft {
    note: Note,
    purpose: Purpose,
    field: NoteField,
}

#[derive(Clone, Copy)]
enum Purpose {
    /// A new note. The run is held while it is typed.
    Pin { was_paused: bool },
    /// One that is already pinned.
    Reword,
}

impl Notes {
    pub(super) fn begin_note(&mut self, cx: &mut Context) {
        let Some(note) = cx.player.recording().and_then(blank_note) else { return };
        let Some(session) = cx.player.session_mut() else { return };
        let purpose = Purpose::Pin { was_paused: session.paused };
        session.paused = true;
        self.draft = Some(Draft { note, purpose, field: NoteField::default() });
    }

    pub(super) fn reword(&mut self, note: Note) {
        self.draft = Some(Draft { note, purpose: Purpose::Reword, field: NoteField::default() });
    }

    pub(super) fn draft_dialog(&mut self, cx: &mut Context) {
        let Some(draft) = &mut self.draft else { return };
        let (title, button) = match draft.purpose {
            Purpose::Pin { .. } => ("Pin a note", "Pin"),
            Purpose::Reword => ("Edit the note", "Keep"),
        };
        let Some(is_kept) = draft.field.show(&cx.egui, title, button, &mut draft.note.text) else { return };
        if let Some(session) = cx.player.session_mut() {
            draft.resume(session);
            if is_kept {
                draft.keep_in_run(session);
            }
        }
        if is_kept {
            draft.keep_in_notebook(cx);
        }
        self.draft = None;
    }
}

impl Draft {
    fn resume(&self, session: &mut Session) {
        let held_the_run = matches!(self.purpose, Purpose::Pin { was_paused: false });
        // A person's run stays paused, so that the car isn't away before their hands are back on the keys.
        if held_the_run && session.wheel != Wheel::Person {
            session.paused = false;
        }
    }

    fn keep_in_run(&self, session: &mut Session) {
        match self.purpose {
            Purpose::Pin { .. } => session.notes.push(self.note.clone()),
            Purpose::Reword => {
                for pinned in &mut session.notes {
                    if pinned.id == self.note.id {
                        pinned.clone_from(&self.note);
                    }
                }
            }
        }
    }

    fn keep_in_notebook(&self, cx: &mut Context) {
        let note = &self.note;
        cx.notebook.selected = Some(note.id);
        cx.notebook.change(&mut cx.notices, |notes| {
            let kept = notes.0.entry(note.id).or_insert_with(|| note.clone());
            // Only the text, in case a colleague has changed the note's status meanwhile.
            kept.text.clone_from(&note.text);
        });
    }
}
