//! Saves the level off the UI thread, and asks before a colleague's work is overwritten.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_core::context::{PathRequest, Question, Then};
use chicane_core::names::{file_name, file_stem, title_of};
use chicane_core::queue::Queue;
use chicane_core::{Context, Request, Subject};
use chicane_formats::{LEVEL_ENDING, Level};

use super::known::Known;
use super::on_disk::OnDisk;
use super::{Files, UNTITLED};

/// Which changes from outside the editor stop a save.
#[derive(Clone, Copy)]
enum Care {
    ForEveryFile,
    /// A save under another name leaves the level's own file alone, but still writes those that it shares.
    ForSharedFiles,
    /// The user has chosen to overwrite them.
    None,
}

enum Outcome {
    Written,
    ChangedOnDisk,
}

struct Save {
    path: PathBuf,
    level: Arc<Level>,
    then: Then,
}

#[derive(Default)]
pub(super) struct Saver {
    writer: Queue<Outcome>,
    under_way: Option<Save>,
    /// Requests that depend on how that save ends.
    pub held: Vec<Request>,
    /// Rises with each save that works.
    pub saves: u64,
}

impl Saver {
    /// The file that is being written.
    pub fn file(&self) -> Option<&Path> {
        self.under_way.as_ref().map(|save| save.path.as_path())
    }
}

impl Files {
    /// Saves, asking where if need be, and runs `then` only if that worked.
    pub(super) fn save(&mut self, cx: &mut Context, then: Then) {
        match cx.document.path().map(Path::to_owned) {
            Some(path) => self.start_save(cx, path, Care::ForEveryFile, then),
            None => self.save_as(cx, then),
        }
    }

    pub(super) fn save_as(&mut self, cx: &mut Context, then: Then) {
        let request = PathRequest::save("Save level", &[("Level", LEVEL_ENDING)], &file_stem(&cx.document));
        let save = self.address().with_path(|files, cx, path| files.start_save(cx, path, Care::ForSharedFiles, then));
        request.ask(cx, save);
    }

    fn start_save(&mut self, cx: &mut Context, path: PathBuf, care: Care, then: Then) {
        if self.saver.under_way.is_some() {
            let again = self.address().then(move |files, cx| files.start_save(cx, path, care, then));
            return self.saver.held.push(Request::Later(Box::new(again)));
        }
        cx.document.end_tweak();
        cx.cancel_gesture();
        if cx.document.path().is_none() && cx.level().name == UNTITLED {
            cx.document.edit("Name the level after its file", |edit| edit.level.name = title_of(&path, LEVEL_ENDING));
        }
        let level = Arc::new(cx.document.level_to_save(path.parent()));
        self.saver.under_way = Some(Save { path: path.clone(), level: level.clone(), then });
        let known = self.on_disk.known().cloned();
        let original = cx.document.source_replay().map(|replay| replay.level.id);
        self.saver.writer.push(&cx.egui, move || {
            if original.is_some_and(|id| Level::load(&path).is_ok_and(|held| held.id == id)) {
                let name = file_name(&path);
                return Err(format!("{name} is the real level, and this is a recorded copy. Choose another name."));
            }
            write(&level, &path, known.as_ref(), care)
        });
    }

    pub(super) fn poll_save(&mut self, cx: &mut Context) {
        if let Some(outcome) = self.saver.writer.finished().pop() {
            self.end_save(cx, outcome);
        }
    }

    pub(super) fn wait_for_save(&mut self, cx: &mut Context) {
        if let Some(outcome) = self.saver.writer.wait().pop() {
            self.end_save(cx, outcome);
        }
    }

    fn end_save(&mut self, cx: &mut Context, outcome: Result<Outcome, String>) {
        let Some(save) = self.saver.under_way.take() else { return };
        match outcome {
            Ok(Outcome::Written) => self.note_written(cx, save),
            Ok(Outcome::ChangedOnDisk) => {
                // What waited would put its own question over this one.
                self.saver.held.clear();
                self.ask_before_overwriting(cx, save);
            }
            Err(cause) => {
                cx.notices.error(format!("The level wasn't saved, and any older file is as it was.\n{cause}"));
            }
        }
        for request in std::mem::take(&mut self.saver.held) {
            cx.request(request);
        }
    }

    fn note_written(&mut self, cx: &mut Context, Save { path, level, then }: Save) {
        self.saver.saves += 1;
        cx.preferences.remember_file(&path);
        cx.notices.done(format!("Saved {}", file_name(&path)));
        cx.document.mark_saved(path, level);
        self.on_disk = OnDisk::of_open_level(cx);
        cx.notebook.follow_file(cx.document.path(), cx.egui.time(), &mut cx.notices);
        then(cx);
    }

    fn ask_before_overwriting(&mut self, cx: &mut Context, Save { path, then, .. }: Save) {
        let text = format!(
            "{}, or a file that it shares, has changes from outside the editor. Overwriting loses them. \
             Reloading takes them in place of yours, and can be undone.",
            file_name(cx.document.path().unwrap_or(&path))
        );
        Question::new("The level changed on disk", text)
            .answer("Reload", self.address().then(|files, cx| files.on_disk.reload(cx)))
            .answer("Overwrite", self.address().then(|files, cx| files.start_save(cx, path, Care::None, then)))
            .ask(cx);
    }
}

/// `known` is what the editor last saw on disk, if the level has a file.
fn write(level: &Level, path: &Path, known: Option<&Known>, care: Care) -> Result<Outcome, String> {
    let would_lose_changes = known.is_some_and(|known| match care {
        Care::ForEveryFile => known.would_be_overwritten(),
        Care::ForSharedFiles => known.would_be_overwritten_where_shared(),
        Care::None => false,
    });
    if would_lose_changes {
        return Ok(Outcome::ChangedOnDisk);
    }
    level.save(path).map_err(|error| error.to_string())?;
    Ok(Outcome::Written)
}
