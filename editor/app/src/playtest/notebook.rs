//! The open level's notes, kept in step with the file beside it.

use std::path::PathBuf;
use std::time::SystemTime;

use chicane_formats::Id;
use chicane_formats::io::FileError;
use chicane_formats::replay::{Note, Notes};

use crate::Editor;

/// How often the file is looked at for a colleague's changes, while the editor is drawing frames anyway.
const LOOK_EVERY_S: f64 = 1.0;

#[derive(Default)]
pub struct Notebook {
    notes: Notes,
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
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.0.values()
    }

    pub fn get(&self, id: Id) -> Option<&Note> {
        self.notes.0.get(&id)
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// Whether it holds notes that have no file to go to until the level is saved.
    pub fn awaits_file(&self) -> bool {
        !self.has_file() && !self.notes.0.is_empty()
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
    fn change(&mut self, change: impl FnOnce(&mut Notes)) -> Result<(), FileError> {
        let read = self.read();
        let before = self.notes.clone();
        change(&mut self.notes);
        self.is_ahead |= self.notes != before;
        read?;
        if let Some(file) = self.file.as_ref().filter(|_| self.is_ahead) {
            self.notes.save(file)?;
            (self.is_ahead, self.read_at) = (false, self.file_date());
        }
        Ok(())
    }
}

/// Changes the notes, and saves them at once.
pub(super) fn change(editor: &mut Editor, change: impl FnOnce(&mut Notes)) {
    if let Err(error) = editor.playtest.notebook.change(change) {
        editor.notices.error(format!("The notes and their file are out of step.\n{error}"));
    }
}

/// Takes the notes along when the level is saved elsewhere, and reads a file that has changed.
pub fn follow_file(editor: &mut Editor) {
    let (file, now_s) = (editor.document.path().map(Notes::file_beside), editor.ctx.input(|input| input.time));
    let notebook = &mut editor.playtest.notebook;
    let has_moved = file != notebook.file;
    if has_moved {
        (notebook.file, notebook.is_ahead) = (file, !notebook.notes.0.is_empty());
    }
    if has_moved || now_s - notebook.looked_s > LOOK_EVERY_S {
        notebook.looked_s = now_s;
        if has_moved || notebook.file_date() != notebook.read_at {
            change(editor, |_| {});
        }
    }
}
