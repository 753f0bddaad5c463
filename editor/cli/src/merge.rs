use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chicane_formats::{Level, io};
use chicane_pipeline::versions::merge;
use clap::ValueHint;
use rayon::prelude::*;

use crate::output::{self, printable};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The version that both grew from
    #[arg(value_hint = ValueHint::FilePath)]
    base: PathBuf,
    /// Our version, which is written over with the result
    #[arg(value_hint = ValueHint::FilePath)]
    ours: PathBuf,
    /// Their version
    #[arg(value_hint = ValueHint::FilePath)]
    theirs: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let files = [("the base", &args.base), ("ours", &args.ours), ("theirs", &args.theirs)];
    let read = files.par_iter().map(|(side, file)| {
        read_version(file).with_context(|| format!("nothing was merged, because {side} can't be read"))
    });
    let levels = read.collect::<anyhow::Result<Vec<Level>>>()?;
    let merged = merge(&levels[0], &levels[1], &levels[2]).context("nothing was merged")?;
    io::write_atomically(&args.ours, merged.level.to_ron().as_bytes())?;
    for note in &merged.notes {
        output::message(format_args!("note: {}", printable(note)));
    }
    for conflict in &merged.conflicts {
        output::message(format_args!("conflict: {}", printable(&conflict.text)));
    }
    ensure!(
        merged.conflicts.is_empty(),
        "\"{}\" has {}. It holds both sides' work: open it, and choose in the Problems pane",
        printable(&merged.level.name),
        counted(merged.conflicts.len(), "conflict")
    );
    Ok(())
}

/// One of git's copies of a level. Its shared files are not beside it, and an empty one is a level that wasn't there.
pub fn read_version(file: &Path) -> anyhow::Result<Level> {
    if file == Path::new("/dev/null") || file.metadata().is_ok_and(|file| file.len() == 0) {
        return Ok(Level::default());
    }
    Ok(Level::load_alone(file)?)
}
