//! Printing that survives a closed pipe, and files that are never overwritten by accident.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Prints a line of the result. A reader that has had enough, as `head` may, is no error.
pub fn line(text: impl Display) -> anyhow::Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("standard output can't be written"),
    }
}

/// Prints the one object of `--json`.
pub fn json(result: &impl Serialize) -> anyhow::Result<()> {
    line(serde_json::to_string_pretty(result)?)
}

/// Tells the user something, on standard error.
pub fn message(text: impl Display) {
    // There is nowhere left to report this failure.
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// A bar of `steps` steps, which shows only on a terminal and clears itself.
pub fn progress(doing: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("the template is valid");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(doing)
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// Refuses a path that is taken, unless `--force` was given.
pub fn refuse_to_overwrite(path: &Path, force: bool) -> anyhow::Result<()> {
    ensure!(force || path.symlink_metadata().is_err(), "{} already exists: add --force to replace it", path.display());
    Ok(())
}

/// Refuses an output that is the same file as an input, which writing it would destroy.
pub fn refuse_to_replace_input(output: &Path, input: &Path) -> anyhow::Result<()> {
    let is_same = output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_same, "{} is an input, and can't be the output as well", output.display());
    Ok(())
}
