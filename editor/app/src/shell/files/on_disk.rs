//! Keeps the open level in step with its files when something else changes them, as a `git pull` does.

use std::path::Path;
use std::sync::Arc;

use chicane_core::Context;
use chicane_core::document::as_edited;
use chicane_core::file_watch::FileWatch;
use chicane_core::names::file_name;
use chicane_core::ui::{theme, widgets};
use chicane_core::worker::Worker;
use chicane_formats::Level;
use chicane_formats::io::FileError;
use egui::{Button, Ui};
use lucide_icons::Icon;

use super::known::Known;

#[derive(Default)]
pub(super) struct OnDisk {
    /// `None` for a level that has no file.
    known: Option<Known>,
    watch: FileWatch,
    reader: Worker<Result<Level, FileError>>,
    /// What is being read was asked for by the user, and replaces whatever is unsaved.
    is_reloading: bool,
    /// The files hold something else now, which the open level doesn't have.
    is_newer: bool,
    /// The history's step that took in the last change.
    reload_step: Option<usize>,
}

impl OnDisk {
    /// Call it after the level has been opened or saved.
    pub fn of_open_level(cx: &Context) -> Self {
        let mut on_disk = Self::default();
        if let Some(path) = cx.document.path() {
            // Recovered work is not what its file holds.
            let level = cx.document.saved().cloned().unwrap_or_else(|| Level::load(path).unwrap_or_default().into());
            on_disk.remember(&cx.egui, path, level);
        }
        on_disk
    }

    pub fn known(&self) -> Option<&Known> {
        self.known.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }

    pub fn update(&mut self, cx: &mut Context) {
        let Some(known) = &mut self.known else { return };
        if let Some(step) = self.reload_step {
            let is_reloaded = Arc::ptr_eq(&known.level, cx.level());
            known.is_reload_undone =
                !is_reloaded && (known.is_reload_undone || cx.document.history().position() < step);
        }
        if self.watch.take_change() && (self.is_newer || known.is_touched() || cx.document.is_unsaved()) {
            self.start_reading(&cx.egui);
        }
        // The result waits for a drag to end.
        if !cx.document.in_gesture()
            && let Some(Ok(read)) = self.reader.poll()
        {
            self.take_in(cx, read);
        }
    }

    /// Takes in what is on disk, whatever is unsaved. Undo brings that back.
    pub fn reload(&mut self, cx: &mut Context) {
        cx.document.end_tweak();
        self.is_reloading = true;
        self.start_reading(&cx.egui);
    }

    pub fn wait_for_reload(&mut self, cx: &mut Context) {
        if self.is_reloading
            && let Some(Ok(read)) = self.reader.wait()
        {
            self.take_in(cx, read);
        }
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
        let known = self.known.insert(Known::new(path, level));
        self.watch.watch(egui, known.files());
        self.is_newer = false;
    }

    fn start_reading(&mut self, egui: &egui::Context) {
        let Some(Known { path, .. }) = self.known.clone() else { return };
        self.reader.request(egui, move |(), _| Level::load(&path));
    }

    fn take_in(&mut self, cx: &mut Context, read: Result<Level, FileError>) {
        let Some(known) = self.known.clone() else { return };
        let path = &known.path;
        let name = file_name(path);
        let was_asked_for = std::mem::take(&mut self.is_reloading);
        match read {
            Ok(level) if was_asked_for => self.replace_with(cx, path, level),
            Err(error) if was_asked_for => cx.notices.error(format!("The level can't be reloaded.\n{error}")),
            Ok(level) if known.is(&level) => self.is_newer = false,
            Ok(level) if known.is(cx.level()) => self.replace_with(cx, path, level),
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
        let level = as_edited(level);
        cx.cancel_gesture();
        if cx.document.edit("Reload from disk", |edit| *edit.level = level).is_none() {
            self.is_newer = true;
            return;
        }
        cx.document.mark_saved(path.to_owned(), cx.level().clone());
        self.remember(&cx.egui, path, cx.level().clone());
        self.reload_step = Some(cx.document.history().position());
        cx.notices.done(format!("Reloaded {} from disk. Undo takes that back.", file_name(path)));
    }
}
