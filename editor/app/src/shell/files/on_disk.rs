//! Keeps the open level in step with its files when something else changes them, as a `git pull` does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_core::Context;
use chicane_core::file_watch::{FileWatch, Stamp, stamp_of};
use chicane_core::names::file_name;
use chicane_core::ui::{theme, widgets};
use chicane_core::worker::Worker;
use chicane_formats::io::FileError;
use chicane_formats::{Level, paths};
use egui::{Button, Ui};
use lucide_icons::Icon;

#[derive(Default)]
pub(super) struct OnDisk {
    /// What the files held when the editor last read or wrote them.
    known: Option<Arc<Level>>,
    /// Their stamps then, which spare Save from reading them again.
    stamps: Vec<(PathBuf, Stamp)>,
    watch: FileWatch,
    reader: Worker<Result<Level, FileError>>,
    /// They hold something else now, which the open level doesn't have.
    is_newer: bool,
    /// The history's step that took in the last change.
    reload_step: Option<usize>,
    is_reload_undone: bool,
}

impl OnDisk {
    /// Call it after the level has been opened or saved.
    pub fn of_open_level(cx: &Context) -> Self {
        let mut on_disk = Self::default();
        if let Some(path) = cx.document.path() {
            // Recovered work is not what its file holds.
            let is_recovered = cx.document.is_unsaved();
            let level = if is_recovered { Level::load(path).unwrap_or_default().into() } else { cx.level().clone() };
            on_disk.remember(&cx.egui, path, level);
        }
        on_disk
    }

    pub fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }

    pub fn update(&mut self, cx: &mut Context) {
        let Some(path) = cx.document.path().map(Path::to_owned) else { return };
        if let Some(step) = self.reload_step {
            let is_reloaded = self.known.as_ref().is_some_and(|known| Arc::ptr_eq(known, cx.level()));
            self.is_reload_undone = !is_reloaded && (self.is_reload_undone || cx.document.history().position() < step);
        }
        if self.watch.take_change() && (self.is_newer || self.is_touched() || cx.document.is_unsaved()) {
            let path = path.clone();
            self.reader.request(&cx.egui, move |(), _| Level::load(&path));
        }
        // The result waits for a drag to end.
        if !cx.document.in_gesture()
            && let Some(Ok(read)) = self.reader.poll()
        {
            self.take_in(cx, &path, read);
        }
    }

    /// Takes in what is on disk, whatever is unsaved. Undo brings that back.
    pub fn reload(&mut self, cx: &mut Context) {
        let Some(path) = cx.document.path().map(Path::to_owned) else { return };
        match Level::load(&path) {
            Ok(level) => self.replace_with(cx, &path, level),
            Err(error) => cx.notices.error(format!("The level can't be reloaded.\n{error}")),
        }
    }

    /// Whether saving the level to its file would lose a change that the open level doesn't have.
    pub fn would_overwrite(&self, path: &Path) -> bool {
        let holds_other = || path.exists() && !Level::load(path).is_ok_and(|level| self.knows(&level));
        self.is_reload_undone || (self.is_touched() && holds_other())
    }

    /// The same for a save under another name, which writes only the files that the level shares.
    pub fn would_overwrite_shared(&self, own: &Path) -> bool {
        let mut shared = self.stamps.iter().filter(|(file, _)| file != own);
        shared.any(|(file, stamp)| self.is_reload_undone || stamp_of(file) != *stamp) && self.would_overwrite(own)
    }

    pub fn status(&mut self, ui: &mut Ui, cx: &mut Context) {
        const LABEL: &str = "Changed on disk: reload";
        if !self.is_newer {
            return;
        }
        let icon = widgets::glyph(Icon::RefreshCw).color(theme::WARNING);
        let button = ui.add(Button::new((LABEL, icon)).frame_when_inactive(false)).accessible_name(LABEL);
        if button.on_hover_text("Undo brings your unsaved changes back.").clicked() {
            self.reload(cx);
        }
    }

    fn remember(&mut self, egui: &egui::Context, path: &Path, level: Arc<Level>) {
        let shared = level.shared.iter().map(|shared| paths::folder_of(path).join(&shared.path));
        self.stamps = shared.chain([path.to_owned()]).map(|file| (file.clone(), stamp_of(&file))).collect();
        self.watch.watch(egui, self.stamps.iter().map(|(file, _)| file.clone()));
        self.known = Some(level);
        self.is_newer = false;
    }

    fn is_touched(&self) -> bool {
        self.stamps.iter().any(|(file, stamp)| stamp_of(file) != *stamp)
    }

    fn knows(&self, level: &Level) -> bool {
        self.known.as_deref().is_some_and(|known| in_one_order(known) == in_one_order(level))
    }

    fn take_in(&mut self, cx: &mut Context, path: &Path, read: Result<Level, FileError>) {
        let name = file_name(path);
        match read {
            Ok(level) if self.knows(&level) => self.is_newer = false,
            Ok(level) if self.knows(cx.level()) => self.replace_with(cx, path, level),
            Ok(_) => {
                self.is_newer = true;
                let reason = "It wasn't reloaded, because you have unsaved changes.";
                cx.notices.warning(format!("{name} changed on disk. {reason}"));
            }
            Err(_) if !path.exists() => {
                cx.document.mark_unsaved();
                cx.notices.warning(format!("{name} is gone from the disk. Save to put it back."));
            }
            Err(error) => {
                self.is_newer = true;
                let outcome = "so the open level is as it was.";
                cx.notices.error(format!("{name} changed on disk and can't be read, {outcome}\n{error}"));
            }
        }
    }

    fn replace_with(&mut self, cx: &mut Context, path: &Path, level: Level) {
        cx.cancel_gesture();
        if cx.document.edit("Reload from disk", |edit| *edit.level = level).is_none() {
            self.is_newer = true;
            return;
        }
        cx.document.mark_saved(path.to_owned());
        self.remember(&cx.egui, path, cx.level().clone());
        self.reload_step = Some(cx.document.history().position());
        self.is_reload_undone = false;
        cx.notices.done(format!("Reloaded {} from disk. Undo takes that back.", file_name(path)));
    }
}

/// Shared assets and prefabs are read in after a level's own, whatever their order was when it was saved.
fn in_one_order(level: &Level) -> Level {
    let mut level = level.clone();
    level.assets.sort_by(|a, b| a.id.cmp(&b.id));
    level.prefabs.sort_by_key(|prefab| prefab.id);
    level
}
