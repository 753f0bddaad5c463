//! Notices when files change on disk.
//!
//! It looks at their dates and sizes from a thread of its own, and wakes the window only for a change. Unlike the
//! system's notifications, that works for a folder that git has replaced, one that isn't there yet, and a network
//! drive.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(200);

/// Tells one state of a file from another. `None` where there is no file.
pub type Stamp = Option<(SystemTime, u64)>;

/// The file's date and its size in bytes, as the disk has them now.
pub fn stamp_of(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A set of files, looked at five times a second until this is dropped.
#[derive(Default)]
pub struct FileWatch {
    /// Made with its thread, when there is first something to watch.
    watched: Option<Arc<Mutex<Watched>>>,
}

#[derive(Default)]
struct Watched {
    stamps: BTreeMap<PathBuf, Stamp>,
    /// A file changed at the last look, and may still be half written.
    settling: bool,
    changed: bool,
}

impl FileWatch {
    /// Watches these files and no others. One that was watched already keeps any change that is yet to be reported.
    pub fn watch(&mut self, ctx: &egui::Context, files: impl IntoIterator<Item = PathBuf>) {
        let mut files = files.into_iter().peekable();
        if self.watched.is_none() && files.peek().is_none() {
            return;
        }
        let watched = self.watched.get_or_insert_with(|| start_looking(ctx.clone()));
        let mut watched = lock(watched);
        let mut stamps = BTreeMap::new();
        for file in files {
            let known = watched.stamps.get(&file).copied();
            let stamp = known.unwrap_or_else(|| stamp_of(&file));
            stamps.insert(file, stamp);
        }
        watched.stamps = stamps;
    }

    /// Whether any file has changed, and then stayed still, since this was last asked.
    pub fn take_change(&mut self) -> bool {
        let Some(watched) = &self.watched else { return false };
        std::mem::take(&mut lock(watched).changed)
    }
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The thread ends once what this returns is dropped.
fn start_looking(ctx: egui::Context) -> Arc<Mutex<Watched>> {
    let watched = Arc::default();
    let weak = Arc::downgrade(&watched);
    std::thread::spawn(move || keep_looking(&weak, &ctx));
    watched
}

fn keep_looking(watched: &Weak<Mutex<Watched>>, ctx: &egui::Context) {
    while let Some(watched) = watched.upgrade() {
        // The disk is read with the lock free, so that a slow one never holds up a frame.
        let files: Vec<PathBuf> = lock(&watched).stamps.keys().cloned().collect();
        let now: Vec<Stamp> = files.iter().map(|file| stamp_of(file)).collect();
        if lock(&watched).note(files.iter().zip(now)) {
            ctx.request_repaint();
        }
        std::thread::sleep(LOOK_EVERY);
    }
}

impl Watched {
    /// Returns whether a change has just settled.
    fn note<'a>(&mut self, now: impl Iterator<Item = (&'a PathBuf, Stamp)>) -> bool {
        let mut differs = false;
        for (file, stamp) in now {
            if let Some(known) = self.stamps.get_mut(file)
                && *known != stamp
            {
                *known = stamp;
                differs = true;
            }
        }
        let has_settled = self.settling && !differs;
        self.settling = differs;
        self.changed |= has_settled;
        has_settled
    }
}
