use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_formats::{Level, io, paths};
use chicane_pipeline::catalog_for;
use chicane_pipeline::versions::{changes, changes_picture, lap_change};
use chicane_world::{Cancel, World};
use clap::ValueHint;
use serde_json::json;

use crate::merge::read_version;
use crate::{FileKind, output, overwrite};

const MAP_SIZE_PX: [u32; 2] = [1600, 1000];

#[derive(clap::Args)]
pub struct Args {
    /// The earlier version
    #[arg(value_hint = ValueHint::FilePath)]
    old: PathBuf,
    /// The later version
    #[arg(value_hint = ValueHint::FilePath)]
    new: PathBuf,
    /// Draw the changes on a map
    #[arg(short, long, value_name = "PNG")]
    output: Option<PathBuf>,
    /// Don't drive the two versions to compare their lap times
    #[arg(long)]
    no_lap: bool,
    /// Where the level is kept, if OLD and NEW are copies that git made. Its art is found from there
    #[arg(long, value_name = "LEVEL")]
    path: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Some(picture) = &args.output {
        overwrite::refuse_other_kind(picture, FileKind::Picture)?;
    }
    let (old, new) =
        rayon::join(|| world_of(&args.old, args.path.as_deref()), || world_of(&args.new, args.path.as_deref()));
    let (old, new) = (old?, new?);
    let mut changes = changes(&old, &new);
    if !args.no_lap && !changes.is_empty() {
        changes.extend(lap_change(&old, &new, &Cancel::default()));
    }
    if let Some(picture) = &args.output {
        let mut png = Cursor::new(Vec::new());
        changes_picture(&old, &new, &changes, MAP_SIZE_PX).write_to(&mut png, image::ImageFormat::Png)?;
        io::write_atomically(picture, png.get_ref())?;
        output::message(format_args!("Wrote {}", picture.display()));
    }
    if args.json {
        return output::json(&json!({ "changes": changes }));
    }
    let indent = if args.path.is_some() { "  " } else { "" };
    args.path.iter().try_for_each(|path| output::line(path.display()))?;
    if changes.is_empty() {
        return output::line(format_args!("{indent}No changes"));
    }
    changes.iter().try_for_each(|change| output::line(format_args!("{indent}{}", output::printable(&change.text))))
}

fn world_of(file: &Path, kept_at: Option<&Path>) -> anyhow::Result<Arc<World>> {
    let level = if kept_at.is_some() { read_version(file)? } else { Level::load(file)? };
    let catalog = catalog_for(&level, Some(paths::folder_of(kept_at.unwrap_or(file))));
    Ok(World::build(level, catalog))
}
