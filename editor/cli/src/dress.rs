use std::path::PathBuf;

use chicane_formats::io::FileError;
use chicane_formats::paths;
use chicane_pipeline::LevelSource;
use chicane_pipeline::dress::{Dressed, Style, dress};
use chicane_world::Cancel;
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use crate::source::world_of;
use crate::{FileKind, output, overwrite};

#[derive(clap::Args)]
pub struct Args {
    /// The .level.ron file to dress
    #[arg(value_hint = ValueHint::FilePath)]
    level: PathBuf,
    /// The level to write, which may be the same file
    #[arg(short, long, value_name = "LEVEL", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The kind of circuit
    #[arg(long, value_name = "NAME", default_value = "permanent", value_parser = style_parser(), ignore_case = true)]
    style: Style,
    /// Print what was added, and each turn's run-off, as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    overwrite::refuse_other_kind(&args.output, FileKind::Level)?;
    let world = world_of(&LevelSource::File(args.level.clone()))?;
    let dressed = dress(&world.level, &world.catalog, args.style, &Cancel::default())
        .map_err(|error| FileError::new(&args.level, error))?;
    let mut level = dressed.level.clone();
    level.rebase_paths(Some(paths::folder_of(&args.level)), Some(paths::folder_of(&args.output)));
    overwrite::save_level(&level, &args.output)?;
    output::message(format_args!("{dressed}\nWrote {}", args.output.display()));
    if args.json {
        output::json(&summary(&dressed))?;
    }
    Ok(())
}

fn summary(dressed: &Dressed) -> serde_json::Value {
    let corners = dressed.run_offs.iter().map(|run_off| {
        json!({ "number": run_off.number, "at_m": run_off.turn.start_m, "run_off_m": run_off.clear_m, "run_off_needed_m": run_off.needed_m })
    });
    let added: serde_json::Map<_, _> =
        dressed.added.iter().map(|(name, count)| (name.replace([' ', '-'], "_"), json!(count))).collect();
    json!({ "added": added, "replaced": dressed.replaced, "corners": corners.collect::<Vec<_>>() })
}

fn style_parser() -> impl TypedValueParser<Value = Style> {
    let named = |name: String| {
        Style::ALL.into_iter().find(|style| style.name().eq_ignore_ascii_case(&name)).unwrap_or_default()
    };
    PossibleValuesParser::new(Style::ALL.map(Style::name)).map(named)
}
