use std::path::PathBuf;

use chicane_formats::{IdSource, Mode};
use chicane_pipeline::templates;

use crate::file_kind::FileKind;
use crate::source::mode_parser;
use crate::{output, overwrite};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, such as coast.level.ron
    level: PathBuf,
    /// The game that the level is for
    #[arg(long, default_value = "arcade", value_parser = mode_parser())]
    template: Mode,
    /// The level's name [default: the file's]
    #[arg(long)]
    name: Option<String>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    overwrite::refuse_unless_forced(&args.level, FileKind::Level, args.force)?;
    let file_name = args.level.file_prefix().unwrap_or_default().to_string_lossy();
    let name = args.name.as_deref().unwrap_or(&file_name);
    let level = templates::level(args.template, name, &mut IdSource::random());
    overwrite::save_level(&level, &args.level)?;
    output::message(format_args!("Wrote {}", args.level.display()));
    Ok(())
}
