//! The open level's notes, kept in step with the file beside it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chicane_formats::Id;
use chicane_formats::io::FileError;
use chicane_formats::replay::{Note, Notes};

use crate::ui::notices::Notices;

/// How often the file is looked at for a colleague's changes, while the editor is drawing frames anyway.
const LOOK_EVERY_S: f64 = 1.0;

/// What testers have said about the level. Notes are no part of it, so they are saved apart and can't be undone.
#[derive(Default)]
pub struct Notebook {
    notes: Notes,
    /// The note that the user has picked. It may have been deleted since.
    pub selected: Option<Id>,
    /// `None` until the level is saved.
    file: Option<PathBuf>,
    /// The file's date when it was last read.
    read_at: Option<SystemTime>,
    looked_s: f64,
    /// Whether it holds changes that the file doesn't.
    is_ahead: bool,
}

impl Notebook {
    /// All of them, whatever their status, in the order of their ids.
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.0.values()
    }

    /// `None` once the note has been deleted, here or by a colleague.
    pub fn get(&self, id: Id) -> Option<&Note> {
        self.notes.0.get(&id)
    }

    /// Whether notes have somewhere to be saved, which they do once the level has. The file may not exist yet.
    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// Every note while some are in no file, and otherwise none.
    pub fn unwritten(&self) -> Vec<Note> {
        if self.is_ahead { self.notes().cloned().collect() } else { Vec::new() }
    }

    /// Takes in notes from elsewhere. Of two with one id, the one that has got further stays.
    pub fn merge(&mut self, notices: &mut Notices, incoming: impl IntoIterator<Item = Note>) {
        self.change(notices, |notes| {
            for note in incoming {
                notes.merge(note);
            }
        });
    }

    /// Changes the notes, and saves them at once.
    pub fn change(&mut self, notices: &mut Notices, change: impl FnOnce(&mut Notes)) {
        if let Err(error) = self.try_change(change) {
            notices.error(format!("The notes and their file are out of step.\n{error}"));
        }
    }

    /// Takes the notes along when the level is saved elsewhere, and reads a file that has changed.
    pub fn follow_file(&mut self, level_file: Option<&Path>, now_s: f64, notices: &mut Notices) {
        let file = level_file.map(Notes::file_beside);
        let has_moved = file != self.file;
        if has_moved {
            self.file = file;
            self.is_ahead = !self.notes.0.is_empty();
        } else if now_s - self.looked_s <= LOOK_EVERY_S {
            return;
        }
        self.looked_s = now_s;
        if has_moved || self.file_date() != self.read_at {
            self.change(notices, |_| {});
        }
    }

    fn file_date(&self) -> Option<SystemTime> {
        self.file.as_ref()?.metadata().ok()?.modified().ok()
    }

    fn read(&mut self) -> Result<(), FileError> {
        let Some(file) = &self.file else { return Ok(()) };
        self.read_at = self.file_date();
        let own = std::mem::replace(&mut self.notes, Notes::load(file)?);
        if self.is_ahead {
            self.notes.0.extend(own.0);
        }
        Ok(())
    }

    /// Reads the file first, so that what a colleague added is kept. A file that can't be read isn't replaced.
    fn try_change(&mut self, change: impl FnOnce(&mut Notes)) -> Result<(), FileError> {
        let read = self.read();
        let before = self.notes.clone();
        change(&mut self.notes);
        self.is_ahead |= self.notes != before;
        read?;
        if self.is_ahead
            && let Some(file) = &self.file
        {
            self.notes.save(file)?;
            self.is_ahead = false;
            self.read_at = self.file_date();
        }
        Ok(())
    }
}
