//! What the editor last saw of a level's files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_core::document::as_edited;
use chicane_core::file_watch::{Stamp, stamp_of};
use chicane_formats::{Level, paths};

#[derive(Clone)]
pub(super) struct Known {
    /// The level's own file.
    pub path: PathBuf,
    /// What the files held when the editor last read or wrote them.
    pub level: Arc<Level>,
    /// Their stamps then, which spare Save from reading them again.
    stamps: Vec<(PathBuf, Stamp)>,
    /// A change from outside was taken in and then undone, so the open level lacks it.
    pub is_reload_undone: bool,
}

impl Known {
    pub fn new(path: &Path, level: Arc<Level>) -> Self {
        let shared = level.shared.iter().map(|shared| paths::folder_of(path).join(&shared.path));
        let stamps = shared.chain([path.to_owned()]).map(|file| (file.clone(), stamp_of(&file))).collect();
        Self { path: path.to_owned(), level, stamps, is_reload_undone: false }
    }

    /// The level's own file, and those that it shares.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.stamps.iter().map(|(file, _)| file.clone())
    }

    /// Whether any of them has another date or size now.
    pub fn is_touched(&self) -> bool {
        self.stamps.iter().any(|(file, stamp)| stamp_of(file) != *stamp)
    }

    pub fn is(&self, level: &Level) -> bool {
        in_one_order(&self.level) == in_one_order(level)
    }

    /// Whether saving the level to its file would lose a change that the open level doesn't have.
    pub fn would_be_overwritten(&self) -> bool {
        let holds_other = || self.path.exists() && !Level::load(&self.path).is_ok_and(|level| self.is(&level));
        self.is_reload_undone || (self.is_touched() && holds_other())
    }

    /// The same for a save under another name, which writes only the files that the level shares.
    pub fn would_be_overwritten_where_shared(&self) -> bool {
        let mut shared = self.stamps.iter().filter(|(file, _)| *file != self.path);
        shared.any(|(file, stamp)| self.is_reload_undone || stamp_of(file) != *stamp) && self.would_be_overwritten()
    }
}

/// Shared assets and prefabs are read in after a level's own, whatever their order was when it was saved.
fn in_one_order(level: &Level) -> Level {
    let mut level = as_edited(level.clone());
    level.assets.sort_by(|a, b| a.id.cmp(&b.id));
    level.prefabs.sort_by_key(|prefab| prefab.id);
    level
}
