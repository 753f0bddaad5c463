use std::path::{Path, PathBuf};

use anyhow::Context;
use chicane_formats::{Level, io};
use chicane_pipeline::samples;
use clap::ValueHint;

use crate::file_kind::FileKind;
use crate::{output, overwrite};

#[derive(clap::Args)]
pub struct Args {
    /// Where to copy them, with the pack source that lists them. Without it, they are only listed
    #[arg(value_hint = ValueHint::DirPath)]
    folder: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Some(folder) = args.folder else {
        for sample in samples::all() {
            output::line(format_args!("{:<32}{}", sample.file_name, sample.name))?;
        }
        return Ok(());
    };
    for (name, _) in samples::files() {
        let path = folder.join(name);
        let kind = FileKind::of_name(&path).unwrap_or(FileKind::Level);
        overwrite::refuse_unless_forced(&path, kind, args.force)?;
    }
    std::fs::create_dir_all(&folder).with_context(|| format!("{} can't be made", folder.display()))?;
    for (name, text) in samples::files() {
        copy(text, &folder.join(name))?;
    }
    Ok(())
}

fn copy(text: &str, path: &Path) -> anyhow::Result<()> {
    let level = Level::from_ron(text).ok();
    let notice = level.and_then(|level| overwrite::replacement_notice(&level, path));
    io::write_atomically(path, text.as_bytes())?;
    if let Some(notice) = notice {
        output::message(notice);
    }
    output::message(format_args!("Wrote {}", path.display()));
    Ok(())
}
