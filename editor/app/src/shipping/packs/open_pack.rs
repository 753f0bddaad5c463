//! The pack that is being edited, with its file and its history.

use std::path::{Path, PathBuf};

use chicane_core::file_watch::FileWatch;
use chicane_formats::io::FileError;
use chicane_formats::pack::PackSource;
use chicane_formats::paths;

/// A pack's source, which is saved after every change and so never has any to lose.
pub(super) struct OpenPack {
    file: PathBuf,
    source: PackSource,
    /// What it was before each change, oldest first.
    earlier: Vec<PackSource>,
    watch: FileWatch,
}

impl OpenPack {
    pub fn load(egui: &egui::Context, file: &Path) -> Result<Self, FileError> {
        let mut watch = FileWatch::default();
        watch.watch(egui, [file.to_owned()]);
        Ok(Self { file: file.to_owned(), source: PackSource::load(file)?, earlier: Vec::new(), watch })
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn source(&self) -> &PackSource {
        &self.source
    }

    /// Its levels' files, whether or not they exist.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let folder = paths::folder_of(&self.file);
        self.source.levels.iter().map(move |listed| folder.join(listed))
    }

    /// How the pack names a level's file.
    fn path_to(&self, level: &Path) -> String {
        paths::relative(Some(paths::folder_of(&self.file)), level)
    }

    pub fn lists(&self, level: &Path) -> bool {
        self.source.levels.contains(&self.path_to(level))
    }

    /// Takes in a change from outside, as one that can be undone.
    pub fn follow_disk(&mut self) -> Result<(), FileError> {
        if self.watch.take_change() && self.file.exists() {
            self.adopt(PackSource::load(&self.file)?);
        }
        Ok(())
    }

    /// Changes it and saves it. A file that can't be read, as in the middle of a merge, is not overwritten.
    pub fn change(&mut self, change: impl FnOnce(&mut PackSource)) -> Result<(), FileError> {
        self.refuse_if_changed_on_disk()?;
        let mut source = self.source.clone();
        change(&mut source);
        source.save(&self.file)?;
        self.adopt(source);
        Ok(())
    }

    pub fn add(&mut self, level: &Path) -> Result<(), FileError> {
        let listed = self.path_to(level);
        self.change(|source| source.levels.push(listed))
    }

    pub fn remove(&mut self, index: usize) -> Result<(), FileError> {
        self.change(|source| {
            source.levels.remove(index);
        })
    }

    pub fn swap(&mut self, index: usize, other: usize) -> Result<(), FileError> {
        self.change(|source| source.levels.swap(index, other))
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), FileError> {
        self.refuse_if_changed_on_disk()?;
        if let Some(earlier) = self.earlier.last() {
            earlier.save(&self.file)?;
            self.source = earlier.clone();
            self.earlier.pop();
        }
        Ok(())
    }

    fn refuse_if_changed_on_disk(&self) -> Result<(), FileError> {
        if self.file.exists() && PackSource::load(&self.file)? != self.source {
            return Err(FileError::new(&self.file, "has just changed on disk: try again"));
        }
        Ok(())
    }

    fn adopt(&mut self, source: PackSource) {
        let before = std::mem::replace(&mut self.source, source);
        // Typing a title is one step, not one a letter.
        let is_typing = before.levels == self.source.levels;
        let was_typing = self.earlier.last().is_some_and(|last| last.levels == before.levels);
        let is_more_typing = is_typing && was_typing;
        if before != self.source && !is_more_typing {
            self.earlier.push(before);
        }
    }
}
