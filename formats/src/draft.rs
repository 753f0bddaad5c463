//! The hidden file that is filled beside an output, and then takes its place.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Result;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// Every draft that is on disk now. A signal runs no destructors, so they must be known from outside.
static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn drafts() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes what unfinished atomic writes have written so far, and calls `end` to end the process.
///
/// It is for a handler of Ctrl-C. Each file that was being replaced stays whole, and no other write can begin.
pub fn end_without_drafts(end: fn() -> !) -> ! {
    // Never unlocked, so other threads wait for the end, rather than report that their drafts are gone.
    let drafts = drafts();
    for draft in drafts.iter() {
        // One that has just replaced its target is no longer there.
        let _ = std::fs::remove_file(draft);
    }
    end()
}

/// It is deleted if it is dropped before [`Draft::replace`].
pub(crate) struct Draft {
    // Fields are dropped in this order, so the file is listed for as long as it exists.
    file: NamedTempFile,
    _listing: Listing,
}

impl Draft {
    pub fn beside(target: &Path) -> Result<Self> {
        let folder = target.parent().unwrap_or(target);
        let mut drafts = drafts();
        // `File::create_new` follows the umask, where a default temporary file would be private.
        let file = tempfile::Builder::new().prefix(".chicane-").make_in(folder, |path| File::create_new(path))?;
        let path = file.path().to_owned();
        drafts.insert(path.clone());
        Ok(Self { file, _listing: Listing(path) })
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Waits for the disk, and then takes `target`'s place in one step.
    pub fn replace(self, target: &Path) -> Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(target)?;
        Ok(())
    }
}

/// A draft's entry in [`DRAFTS`].
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        drafts().remove(&self.0);
    }
}
