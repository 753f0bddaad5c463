//! Keeps a copy of unsaved work, and finds those that a crash has left.
//!
//! Each editor has a file of its own in the recovery folder, and holds a lock beside it for as long as it
//! runs. The system drops that lock however the editor ends, so a file whose lock is free has lost its editor.

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_core::Context;
use chicane_core::document::{Document, as_stored};
use chicane_core::names::file_name;
use chicane_core::worker::Worker;
use chicane_formats::io::{self, FileError};
use chicane_formats::replay::Note;
use chicane_formats::{IdSource, Level};
use serde::{Deserialize, Serialize};

use super::guard;

/// The longest that an edit waits before its copy is started.
const DELAY_S: f64 = 2.0;
/// A killed editor keeps its lock for a moment. So a locked copy is tried again this often, a second apart.
const SECOND_LOOKS: u32 = 10;

/// A comment on the copy's first line, so that the copy is itself a level file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Header {
    pub name: String,
    /// The user's own file, which is never written to from here.
    pub original: Option<PathBuf>,
    /// Testers' notes that have no file to go to yet.
    #[serde(default)]
    notes: Vec<Note>,
}

impl Header {
    fn read(copy: &Path) -> Option<Self> {
        let text = io::read_text(copy).ok()?;
        io::parse_ron(text.lines().next()?.strip_prefix("//")?).ok()
    }
}

#[derive(Clone)]
struct Work {
    header: Header,
    level: Arc<Level>,
    /// What is written in its place, for a recorded copy, which must not come back as if it were the real level.
    of_its_own: Option<Level>,
}

impl Work {
    fn of(cx: &Context) -> Self {
        let original = cx.document.path().filter(|path| path.to_str().is_some()).map(Path::to_owned);
        let header = Header { name: cx.document.title(), original, notes: cx.notebook.unwritten() };
        let of_its_own = cx.document.source_replay().map(|_| cx.document.level_to_save(None));
        Self { header, level: cx.level().clone(), of_its_own }
    }

    fn is_current(&self, cx: &Context) -> bool {
        Arc::ptr_eq(&self.level, cx.level()) && self.header.notes == cx.notebook.unwritten()
    }

    fn write(&self, copy: &Path) -> Result<(), FileError> {
        let header = io::ron_options().to_string(&self.header).map_err(|error| FileError::new(copy, error))?;
        let level = self.of_its_own.clone().unwrap_or_else(|| as_stored(Level::clone(&self.level)));
        io::write_atomically(copy, format!("//{header}\n{}", level.to_ron()).as_bytes())
    }
}

/// A copy, and the lock that says that this editor is the one looking after it.
struct Claim {
    copy: PathBuf,
    lock: File,
}

impl Claim {
    fn take(copy: PathBuf) -> std::io::Result<Self> {
        // Windows refuses to lock a file that is open only for appending.
        let lock =
            File::options().read(true).write(true).create(true).truncate(false).open(copy.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { copy, lock })
    }

    fn delete(self) {
        drop(self.lock);
        // A file that can't be deleted is only offered once more.
        let _ = std::fs::remove_file(&self.copy);
        let _ = std::fs::remove_file(self.copy.with_extension("lock"));
    }
}

#[derive(Default)]
pub(super) struct Recovery {
    folder: PathBuf,
    /// Made when it is first needed.
    own: Option<Claim>,
    /// The unsaved work as of the last frame.
    work: Option<Work>,
    /// When a copy must be started, if the work is newer than the last.
    due_s: Option<f64>,
    writer: Worker<Result<(), FileError>>,
    /// The copies that have lost their editors.
    orphans: Vec<(Claim, Header)>,
    /// The copies that other editors held when this one started.
    locked: Vec<PathBuf>,
    /// How often those have been tried again.
    looks: u32,
}

impl Recovery {
    pub fn in_home(home: &Path) -> Self {
        let mut recovery = Self::default();
        recovery.folder = home.join("recovery");
        let files = std::fs::read_dir(&recovery.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        recovery.locked = files.filter(|copy| copy.extension().is_some_and(|ending| ending == "ron")).collect();
        recovery.claim_what_is_free();
        recovery
    }

    /// Tries the locked copies again, if that is due. Says whether one has lost its editor.
    pub fn look_again(&mut self, egui: &egui::Context) -> bool {
        if self.locked.is_empty() || self.looks == SECOND_LOOKS {
            return false;
        }
        egui.request_repaint_after_secs(1.0);
        if egui.time() < f64::from(self.looks + 1) {
            return false;
        }
        self.looks += 1;
        let known = self.orphans.len();
        self.claim_what_is_free();
        self.orphans.len() > known
    }

    fn claim_what_is_free(&mut self) {
        for copy in std::mem::take(&mut self.locked).into_iter().filter(|copy| copy.exists()) {
            match Claim::take(copy.clone()) {
                Ok(claim) => {
                    let header = Header::read(&copy).unwrap_or(Header { name: file_name(&copy), ..Header::default() });
                    self.orphans.push((claim, header));
                }
                Err(_) => self.locked.push(copy),
            }
        }
    }

    /// Each copy that has lost its editor, and what it says of itself.
    pub fn orphans(&self) -> Vec<(PathBuf, Header)> {
        self.orphans.iter().map(|(claim, header)| (claim.copy.clone(), header.clone())).collect()
    }

    /// `is_dropped` says that the user has agreed to lose the work.
    pub fn update(&mut self, cx: &mut Context, is_dropped: bool) {
        match self.writer.poll() {
            Some(Ok(Err(error))) => warn(cx, error),
            Some(Err(panic)) => warn(cx, panic),
            Some(Ok(Ok(()))) | None => {}
        }
        let has_work = guard::has_changes(cx) || (cx.notebook.has_file() && !cx.notebook.unwritten().is_empty());
        if is_dropped || !has_work {
            return self.forget_work();
        }
        let now_s = cx.egui.time();
        if !self.work.as_ref().is_some_and(|work| work.is_current(cx)) {
            self.work = Some(Work::of(cx));
            self.due_s.get_or_insert(now_s + DELAY_S);
        }
        match self.due_s {
            Some(due_s) if now_s < due_s => cx.egui.request_repaint_after_secs((due_s - now_s) as f32),
            Some(_) => self.start_copy(cx),
            None => {}
        }
    }

    /// For a hidden window, whose clock stands still.
    pub fn copy_if_behind(&mut self, cx: &mut Context) {
        if self.due_s.is_some() {
            self.work = Some(Work::of(cx));
            self.start_copy(cx);
        }
    }

    /// Leaves the copy up to date, or removes it if no work is unsaved. macOS can end a program without unwinding it.
    pub fn flush(&mut self) {
        self.writer.wait();
        let Some(work) = self.work.clone() else { return self.forget_work() };
        if let Err(error) = self.own_copy().and_then(|copy| work.write(&copy)) {
            chicane_cli::output::message(format!("Unsaved work couldn't be backed up: {error}"));
        }
    }

    /// Opens an orphan's work. The copy stays, as this editor's own, until the work is saved or dropped.
    pub fn recover(&mut self, cx: &mut Context, copy: &Path) {
        let level = match Level::load(copy) {
            Ok(level) => level,
            Err(error) => return cx.notices.error(format!("That work can't be recovered.\n{error}")),
        };
        let Some((claim, header)) = self.take_orphan(copy) else { return };
        let mut document = Document::new(level, header.original);
        document.mark_unsaved();
        cx.open(document);
        cx.later(|cx| cx.notebook.merge(&mut cx.notices, header.notes));
        if let Some(replaced) = self.own.replace(claim) {
            replaced.delete();
        }
    }

    /// Deletes an orphan.
    pub fn discard(&mut self, copy: &Path) {
        if let Some((claim, _)) = self.take_orphan(copy) {
            claim.delete();
        }
    }

    fn take_orphan(&mut self, copy: &Path) -> Option<(Claim, Header)> {
        let index = self.orphans.iter().position(|(claim, _)| claim.copy == copy)?;
        Some(self.orphans.remove(index))
    }

    fn forget_work(&mut self) {
        self.work = None;
        self.due_s = None;
        // A copy still being written would bring the file back.
        if !self.writer.is_busy()
            && let Some(claim) = self.own.take()
        {
            claim.delete();
        }
    }

    fn start_copy(&mut self, cx: &mut Context) {
        self.due_s = None;
        let Some(work) = self.work.clone() else { return };
        match self.own_copy() {
            Ok(copy) => self.writer.request(&cx.egui, move |(), _| work.write(&copy)),
            Err(error) => warn(cx, error),
        }
    }

    fn own_copy(&mut self) -> Result<PathBuf, FileError> {
        if let Some(claim) = &self.own {
            return Ok(claim.copy.clone());
        }
        let copy = self.folder.join(format!("{}.level.ron", IdSource::random().fresh()));
        let claim = std::fs::create_dir_all(&self.folder).and_then(|()| Claim::take(copy.clone()));
        self.own = Some(claim.map_err(|error| FileError::new(&self.folder, error))?);
        Ok(copy)
    }
}

fn warn(cx: &mut Context, error: impl Display) {
    cx.notices.warning(format!("Unsaved work can't be backed up, so save often.\n{error}"));
}

/// However the editor ends, short of being killed, the copy is left up to date or is removed.
impl Drop for Recovery {
    fn drop(&mut self) {
        self.flush();
    }
}
