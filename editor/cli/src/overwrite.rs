//! What an output may be written over. Subcommands ask before they start work, so that a slip costs no wait.

use std::path::Path;

use anyhow::{bail, ensure};
use chicane_formats::Level;

use crate::file_kind::FileKind;
use crate::output::{self, printable};

/// Refuses an output that is the same file as an input, which writing it would destroy.
pub fn refuse_input(output: &Path, input: &Path) -> anyhow::Result<()> {
    if let (Ok(written), Ok(read)) = (output.canonicalize(), input.canonicalize()) {
        ensure!(written != read, "{} is an input, and can't be the output as well", output.display());
    }
    Ok(())
}

/// Lets an output replace only a file of its own kind.
pub fn refuse_other_kind(output: &Path, kind: FileKind) -> anyhow::Result<()> {
    if !has_contents(output) {
        return Ok(());
    }
    match FileKind::of_file(output) {
        Some(found) => ensure_same_kind(output, found, kind),
        None => bail!("{} exists, and is not {}: choose another name, or delete it", output.display(), kind.phrase()),
    }
}

/// Refuses a path that is taken, unless `--force` was given. Even that doesn't turn a pack into a level.
pub fn refuse_unless_forced(output: &Path, kind: FileKind, force: bool) -> anyhow::Result<()> {
    if has_contents(output)
        && let Some(found) = FileKind::of_file(output)
    {
        ensure_same_kind(output, found, kind)?;
    }
    let is_taken = output.symlink_metadata().is_ok();
    ensure!(force || !is_taken, "{} already exists: add --force to replace it", output.display());
    Ok(())
}

fn ensure_same_kind(output: &Path, found: FileKind, written: FileKind) -> anyhow::Result<()> {
    ensure!(
        found == written,
        "{} is {}, and won't be replaced by {}: choose another name, or delete it",
        output.display(),
        found.phrase(),
        written.phrase()
    );
    Ok(())
}

/// An empty file has nothing to lose, and nor has a device or a pipe.
pub fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Saves a level, and says so if that replaced a different one.
pub fn save_level(level: &Level, path: &Path) -> anyhow::Result<()> {
    let notice = replacement_notice(level, path);
    level.save(path)?;
    if let Some(notice) = notice {
        output::message(notice);
    }
    Ok(())
}

/// What to tell the user once `level` is written to `path`. Nothing, if the file there is a version of the same level.
pub fn replacement_notice(level: &Level, path: &Path) -> Option<String> {
    if !has_contents(path) {
        return None;
    }
    match Level::load(path) {
        // A level that began as a copy of another's file has its id, so the name counts too.
        Ok(old) if old.id == level.id && old.name == level.name => None,
        Ok(old) => Some(format!("Replaced a different level, \"{}\", in {}", printable(&old.name), path.display())),
        Err(_) => Some(format!("Replaced {}, which couldn't be read as a level", path.display())),
    }
}
