//! Keeps the open level in step with its files when something else changes them, as a `git pull` does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_formats::io::FileError;
use chicane_formats::{Level, paths};
use egui::{Button, Ui};
use lucide_icons::Icon;

use super::file_name;
use crate::Editor;
use crate::file_watch::{FileWatch, Stamp, stamp_of};
use crate::shell::question::{Question, Then};
use crate::ui::{theme, widgets};
use crate::worker::Worker;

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
    /// The history's step that took in the last change, and whether the user has undone it since.
    reload: Option<(usize, bool)>,
}

impl OnDisk {
    pub fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }

    fn remember(&mut self, ctx: &egui::Context, path: &Path, level: Arc<Level>) {
        let shared = level.shared.iter().map(|shared| paths::folder_of(path).join(&shared.path));
        self.stamps = shared.chain([path.to_owned()]).map(|file| (file.clone(), stamp_of(&file))).collect();
        self.watch.watch(ctx, self.stamps.iter().map(|(file, _)| file.clone()));
        (self.known, self.is_newer) = (Some(level), false);
    }

    fn is_touched(&self) -> bool {
        self.stamps.iter().any(|(file, stamp)| stamp_of(file) != *stamp)
    }

    fn is_reload_undone(&self) -> bool {
        self.reload.is_some_and(|(_, is_undone)| is_undone)
    }

    fn knows(&self, level: &Level) -> bool {
        self.known.as_deref().is_some_and(|known| in_one_order(known) == in_one_order(level))
    }
}

/// Shared assets and prefabs are read in after a level's own, whatever their order was when it was saved.
fn in_one_order(level: &Level) -> Level {
    let mut level = level.clone();
    level.assets.sort_by(|a, b| a.id.cmp(&b.id));
    level.prefabs.sort_by_key(|prefab| prefab.id);
    level
}

/// Call after the level has been opened or saved.
pub(super) fn start_afresh(editor: &mut Editor) {
    editor.files.on_disk = OnDisk::default();
    let Some(path) = editor.document.path() else { return };
    // Recovered work is not what its file holds.
    let level = if editor.document.is_unsaved() {
        Level::load(path).unwrap_or_default().into()
    } else {
        editor.level().clone()
    };
    editor.files.on_disk.remember(&editor.ctx, path, level);
}

pub(super) fn update(editor: &mut Editor) {
    let (on_disk, document) = (&mut editor.files.on_disk, &editor.document);
    let Some(path) = document.path().map(Path::to_owned) else { return };
    if let Some((step, is_undone)) = &mut on_disk.reload {
        let is_reloaded = on_disk.known.as_ref().is_some_and(|known| Arc::ptr_eq(known, document.level()));
        *is_undone = !is_reloaded && (*is_undone || document.history().position() < *step);
    }
    if on_disk.watch.take_change() && (on_disk.is_newer || on_disk.is_touched() || document.is_unsaved()) {
        let path = path.clone();
        on_disk.reader.request(&editor.ctx, move |(), _| Level::load(&path));
    }
    // The result waits for a drag to end.
    if let Some(Ok(read)) = (!document.in_gesture()).then(|| on_disk.reader.poll()).flatten() {
        take_in(editor, &path, read);
    }
}

fn take_in(editor: &mut Editor, path: &Path, read: Result<Level, FileError>) {
    let (on_disk, name) = (&mut editor.files.on_disk, file_name(path));
    match read {
        Ok(level) if on_disk.knows(&level) => on_disk.is_newer = false,
        Ok(level) if on_disk.knows(editor.document.level()) => replace_with(editor, path, level),
        Ok(_) => {
            on_disk.is_newer = true;
            editor
                .notices
                .warning(format!("{name} changed on disk. It wasn't reloaded, because you have unsaved changes."));
        }
        Err(_) if !path.exists() => {
            editor.document.mark_unsaved();
            editor.notices.warning(format!("{name} is gone from the disk. Save to put it back."));
        }
        Err(error) => {
            on_disk.is_newer = true;
            editor
                .notices
                .error(format!("{name} changed on disk and can't be read, so the open level is as it was.\n{error}"));
        }
    }
}

/// Takes in what is on disk, whatever is unsaved. Undo brings that back.
pub(super) fn reload(editor: &mut Editor) {
    let Some(path) = editor.document.path().map(Path::to_owned) else { return };
    match Level::load(&path) {
        Ok(level) => replace_with(editor, &path, level),
        Err(error) => editor.notices.error(format!("The level can't be reloaded.\n{error}")),
    }
}

fn replace_with(editor: &mut Editor, path: &Path, level: Level) {
    editor.cancel_gesture();
    if editor.document.edit("Reload from disk", |edit| *edit.level = level).is_none() {
        editor.files.on_disk.is_newer = true;
        return;
    }
    editor.document.mark_saved(path.to_owned());
    editor.files.on_disk.remember(&editor.ctx, path, editor.document.level().clone());
    editor.files.on_disk.reload = Some((editor.document.history().position(), false));
    editor.notices.done(format!("Reloaded {} from disk. Undo takes that back.", file_name(path)));
}

/// Runs `save` at once, unless it would overwrite a change that the open level doesn't have. Then it asks.
pub(super) fn unless_overwriting(editor: &mut Editor, path: &Path, save: Then) {
    let on_disk = &editor.files.on_disk;
    let is_changed =
        || on_disk.is_touched() && path.exists() && !Level::load(path).is_ok_and(|level| on_disk.knows(&level));
    if !on_disk.is_reload_undone() && !is_changed() {
        return save(editor);
    }
    let text = format!(
        "{}, or a file that it shares, has changes from outside the editor. Overwriting loses them. \
         Reloading takes them in place of yours, and can be undone.",
        file_name(path)
    );
    Question::new("The level changed on disk", text).answer("Reload", reload).answer("Overwrite", save).ask(editor);
}

/// The same for a save under another name, which leaves the level's file alone but still writes those that it shares.
pub(super) fn unless_overwriting_shared(editor: &mut Editor, save: Then) {
    let on_disk = &editor.files.on_disk;
    let is_at_risk = |own: &&Path| {
        let mut shared = on_disk.stamps.iter().filter(|(file, _)| file != own);
        shared.any(|(file, stamp)| on_disk.is_reload_undone() || stamp_of(file) != *stamp)
    };
    match editor.document.path().filter(is_at_risk).map(Path::to_owned) {
        Some(own) => unless_overwriting(editor, &own, save),
        None => save(editor),
    }
}

pub(super) fn status(ui: &mut Ui, editor: &mut Editor) {
    const LABEL: &str = "Changed on disk: reload";
    if editor.files.on_disk.is_newer {
        let button =
            Button::new((LABEL, widgets::glyph(Icon::RefreshCw).color(theme::WARNING))).frame_when_inactive(false);
        if ui.add(button).accessible_name(LABEL).on_hover_text("Undo brings your unsaved changes back.").clicked() {
            reload(editor);
        }
    }
}
