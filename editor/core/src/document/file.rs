//! Where a document came from, and whether a file holds all of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_formats::Level;
use chicane_formats::replay::Replay;
use chicane_pipeline::catalog_for;

use super::recorded_copy::RECORDED_MARK;
use super::{Document, as_edited, as_stored};

impl Document {
    /// The file that it was opened from or last saved to. `None` for a level that has never had one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The folder that the level's own assets are named from.
    pub fn folder(&self) -> Option<&Path> {
        self.path()?.parent()
    }

    /// The replay that this level was taken from, until it is saved as a level of its own.
    pub fn source_replay(&self) -> Option<&Arc<Replay>> {
        self.recorded_copy.as_ref().map(|copy| &copy.replay)
    }

    /// Whether this is a recorded copy, and `other` is its real level.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.recorded_copy.is_some() && other.path.is_some() && self.level().id == other.level().id
    }

    /// The level's name, marked if it is a recorded copy.
    pub fn title(&self) -> String {
        let mark = if self.recorded_copy.is_some() { RECORDED_MARK } else { "" };
        format!("{}{mark}", self.level().name)
    }

    /// Whether closing it would lose work. Undoing back to what was saved makes it false again.
    pub fn is_unsaved(&self) -> bool {
        let Some(saved) = &self.saved else { return true };
        !Arc::ptr_eq(saved, self.level()) && saved != self.level()
    }

    /// The level as its file has it. `None` when no file holds this level's work, as after a recovery.
    pub fn saved(&self) -> Option<&Arc<Level>> {
        self.saved.as_ref()
    }

    /// The level as a file in `folder` must hold it.
    pub fn level_to_save(&self, folder: Option<&Path>) -> Level {
        let mut level = as_stored(Level::clone(self.level()));
        level.rebase_paths(self.folder(), folder);
        if let Some(copy) = &self.recorded_copy {
            copy.make_level_of_its_own(&mut level);
        }
        level
    }

    /// Notes that `path` now holds `written`. Edits made since that was taken are still unsaved.
    ///
    /// In another folder, the paths in every step of the history are rewritten to name the same files from there.
    pub fn mark_saved(&mut self, path: PathBuf, written: Arc<Level>) {
        let written = Arc::new(as_edited(Arc::unwrap_or_clone(written)));
        let from = self.folder().map(Path::to_owned);
        let to = path.parent();
        if from.as_deref() != to {
            self.commit();
            if let Some(copy) = self.recorded_copy.take() {
                self.history.rewrite(|level| copy.make_level_of_its_own(level));
            }
            self.history.rewrite(|level| level.rebase_paths(from.as_deref(), to));
            let level = self.history.level().clone();
            let world = self.builder.build(level.clone(), catalog_for(&level, to));
            self.show(world);
        }
        self.path = Some(path);
        // Sharing the open level's pointer keeps `is_unsaved` quick.
        self.saved = Some(if written == *self.level() { self.level().clone() } else { written });
    }

    /// Notes that no file holds this work, so that it counts as unsaved whatever is undone.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }
}
