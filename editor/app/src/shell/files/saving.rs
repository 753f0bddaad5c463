//! Saving the level, and asking before unsaved work is dropped or a colleague's is overwritten.

use std::path::{Path, PathBuf};

use chicane_core::context::{PathRequest, Question, Then, twice};
use chicane_core::names::{file_name, file_stem, title_of};
use chicane_core::{Context, Subject};
use chicane_formats::{LEVEL_ENDING, Level};

use super::on_disk::OnDisk;
use super::{Files, UNTITLED};

pub(super) fn has_unsaved_work(cx: &Context) -> bool {
    cx.document.is_unsaved() || cx.notebook.awaits_file()
}

/// Runs `then` once the open level's work is saved, or the user has chosen to drop it.
pub(super) fn unless_unsaved(cx: &mut Context, then: Then) {
    cx.document.end_tweak();
    cx.cancel_gesture();
    if !has_unsaved_work(cx) {
        return then(cx);
    }
    let [after_saving, without_saving] = twice(then);
    Question::new("Save your changes?", format!("“{}” has changes that aren't saved.", cx.level().name))
        .answer("Save", |cx| cx.save(after_saving))
        .answer("Don't save", without_saving)
        .ask(cx);
}

impl Files {
    /// Saves, asking where if need be, and runs `then` only if that worked.
    pub(super) fn save(&mut self, cx: &mut Context, then: Then) {
        let Some(path) = cx.document.path().map(Path::to_owned) else { return self.save_as(cx, then) };
        if self.on_disk.would_overwrite(&path) {
            self.ask_before_overwriting(cx, path, then);
        } else {
            self.write(cx, path, then);
        }
    }

    /// This leaves the level's own file alone, but still writes those that it shares.
    pub(super) fn save_as(&mut self, cx: &mut Context, then: Then) {
        let request = PathRequest::save("Save level", &[("Level", LEVEL_ENDING)], &file_stem(&cx.document));
        let write = self.address().with_path(|files, cx, path| {
            if cx.document.path().is_some_and(|own| files.on_disk.would_overwrite_shared(own)) {
                files.ask_before_overwriting(cx, path, then);
            } else {
                files.write(cx, path, then);
            }
        });
        request.ask(cx, write);
    }

    fn ask_before_overwriting(&mut self, cx: &mut Context, path: PathBuf, then: Then) {
        let text = format!(
            "{}, or a file that it shares, has changes from outside the editor. Overwriting loses them. \
             Reloading takes them in place of yours, and can be undone.",
            file_name(cx.document.path().unwrap_or(&path))
        );
        Question::new("The level changed on disk", text)
            .answer("Reload", self.address().then(|files, cx| files.on_disk.reload(cx)))
            .answer("Overwrite", self.address().then(|files, cx| files.write(cx, path, then)))
            .ask(cx);
    }

    fn write(&mut self, cx: &mut Context, path: PathBuf, then: Then) {
        cx.document.end_tweak();
        cx.cancel_gesture();
        if cx.document.path().is_none() && cx.level().name == UNTITLED {
            cx.document.edit("Name the level after its file", |edit| edit.level.name = title_of(&path, LEVEL_ENDING));
        }
        let mut level = Level::clone(cx.level());
        level.rebase_paths(cx.document.folder(), path.parent());
        if let Err(error) = level.save(&path) {
            return cx.notices.error(format!("The level wasn't saved, and any older file is as it was.\n{error}"));
        }
        cx.preferences.remember_file(&path);
        cx.notices.done(format!("Saved {}", file_name(&path)));
        cx.document.mark_saved(path);
        self.on_disk = OnDisk::of_open_level(cx);
        cx.notebook.follow_file(cx.document.path(), cx.egui.time(), &mut cx.notices);
        then(cx);
    }
}
