//! Notices when files change on disk.
//!
//! It looks at their dates and sizes from a thread of its own, and wakes the window only for a change. Unlike the
//! system's notifications, that works for a folder that git has replaced, one that isn't there yet, and a network drive.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(200);

/// Tells one state of a file from another. `None` where there is no file.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp_of(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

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
        let watched = self.watched.get_or_insert_with(|| {
            let (watched, ctx) = (Arc::default(), ctx.clone());
            let weak = Arc::downgrade(&watched);
            std::thread::spawn(move || keep_looking(&weak, &ctx));
            watched
        });
        let stamps = &mut lock(watched).stamps;
        let stamped = files.map(|file| (stamps.get(&file).copied().unwrap_or_else(|| stamp_of(&file)), file));
        *stamps = stamped.map(|(stamp, file)| (file, stamp)).collect();
    }

    /// Whether any file has changed, and then stayed still, since this was last asked.
    pub fn take_change(&mut self) -> bool {
        self.watched.as_ref().is_some_and(|watched| std::mem::take(&mut lock(watched).changed))
    }
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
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
            differs |= self.stamps.get_mut(file).is_some_and(|known| std::mem::replace(known, stamp) != stamp);
        }
        let has_settled = std::mem::replace(&mut self.settling, differs) && !differs;
        self.changed |= has_settled;
        has_settled
    }
}
