use std::path::PathBuf;

use anyhow::Context;
use chicane_formats::io;
use chicane_pipeline::samples;
use clap::ValueHint;

use crate::output;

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
        output::refuse_to_overwrite(&folder.join(name), args.force)?;
    }
    std::fs::create_dir_all(&folder).with_context(|| format!("{} can't be made", folder.display()))?;
    for (name, text) in samples::files() {
        io::write_atomically(&folder.join(name), text.as_bytes())?;
        output::message(format_args!("Wrote {}", folder.join(name).display()));
    }
    Ok(())
}
