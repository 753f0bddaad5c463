use std::ops::RangeInclusive;
use std::path::PathBuf;

use chicane_formats::io::FileError;
use chicane_formats::track::{DecimalMark, NamedTrack};
use chicane_world::fit::{self, Candidates, ImportOptions, Pick, Size};
use chicane_world::{Cancel, Road};
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use crate::file_kind::FileKind;
use crate::{output, overwrite};

#[derive(clap::Args)]
pub struct Args {
    /// A centre line (.csv, .geojson, .gpx, .kml, .kmz or .svg), OpenStreetMap data (.osm or .json), or a .csv of sections
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// The level to write, such as circuit.level.ron
    #[arg(short, long, value_name = "LEVEL", value_hint = ValueHint::FilePath, required_unless_present = "list")]
    output: Option<PathBuf>,
    /// List the file's laps and stages, the likeliest first, and write nothing
    #[arg(long, conflicts_with_all = ["pick", "lap_length"])]
    list: bool,
    /// Take the lap or stage that has this number in --list
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pick: Option<u32>,
    /// Take the lap that is nearest to this length in metres, without stretching it. It must be within 5%
    #[arg(long, value_name = "M", conflicts_with_all = ["pick", "stage"], value_parser = within(ImportOptions::LENGTHS_M))]
    lap_length: Option<f64>,
    /// Put walls on both edges of the road
    #[arg(long)]
    barriers: bool,
    /// The road's overall width in metres [default: the file's, or else 10]
    #[arg(long, value_name = "M", value_parser = within(ImportOptions::WIDTHS_M))]
    width: Option<f64>,
    /// Multiply the file's positions, heights and widths by this
    #[arg(long, value_name = "K", value_parser = within(ImportOptions::SCALES))]
    scale: Option<f64>,
    /// Scale the track to this length in metres
    #[arg(long, value_name = "M", conflicts_with = "scale", value_parser = within(ImportOptions::LENGTHS_M))]
    length: Option<f64>,
    /// Even out wobbles over this many metres [default: 6 for a recording, 3 for a map or drawing, else 0]
    #[arg(long, value_name = "M", value_parser = within(ImportOptions::SMOOTHINGS_M))]
    smoothing: Option<f64>,
    /// Drive it the other way
    #[arg(long)]
    reverse: bool,
    /// Join its ends, however far apart they are
    #[arg(long = "loop")]
    closed: bool,
    /// Leave its ends apart
    #[arg(long, conflicts_with = "closed")]
    stage: bool,
    /// The decimal mark of a table whose numbers could be read in two ways
    #[arg(long, value_parser = decimal_mark_parser())]
    decimal: Option<DecimalMark>,
    #[command(flatten)]
    land: crate::land::Args,
    /// The level's name [default: the track file's]
    #[arg(long)]
    name: Option<String>,
    /// Replace the level if it exists
    #[arg(long)]
    force: bool,
    /// Print the level's figures and the changes as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Some(output) = args.output.as_ref().filter(|_| !args.list) else { return list(&args) };
    overwrite::refuse_input(output, &args.file)?;
    overwrite::refuse_unless_forced(output, FileKind::Level, args.force)?;
    let options = args.options();
    let track = NamedTrack::load(&args.file, args.decimal)?;
    let candidates = Candidates::of(&track, &Cancel::default())?;
    let name = args.name.clone().unwrap_or_else(|| fit::name_for(&args.file));
    let mut imported = fit::import_picked(&track, &candidates, &args.pick(), &name, &options, &Cancel::default())
        .map_err(|error| FileError::new(&args.file, error))?;
    let land_notes = args.land.lay(&mut imported.level, output)?;
    overwrite::save_level(&imported.level, output)?;

    let changes: Vec<String> = imported.changes.iter().map(ToString::to_string).chain(land_notes).collect();
    for change in &changes {
        output::message(change);
    }
    if candidates.list().len() > 1 && args.pick.is_none() {
        output::message("To take another, see --list, and give --pick or --lap-length");
    }
    let road = imported.level.road().map(|plan| Road::of_plan_in(&imported.level, plan)).unwrap_or_default();
    output::message(format_args!("Wrote {}: {}", output.display(), fit::describe(&imported.level, &road)));
    if args.json {
        output::json(&json!({
            "name": name,
            "mode": imported.level.mode.name(),
            "length_m": road.length_m(),
            "closed": road.is_closed(),
            "pieces": road.pieces().len(),
            "roads": imported.level.roads.len(),
            "changes": changes,
        }))?;
    }
    Ok(())
}

fn list(args: &Args) -> anyhow::Result<()> {
    let candidates = Candidates::of(&NamedTrack::load(&args.file, args.decimal)?, &Cancel::default())?;
    if candidates.list().is_empty() {
        return Err(FileError::new(&args.file, "has no lap or stage to choose").into());
    }
    let numbered = (1..).zip(candidates.list());
    let scale = args.scale.unwrap_or(1.0);
    if args.json {
        let rows = numbered.map(|(number, one)| {
            json!({"number": number, "name": one.name, "length_m": one.length_m * scale, "closed": one.closed, "minor": one.is_minor})
        });
        return output::json(&json!({"candidates": rows.collect::<Vec<_>>()}));
    }
    for (number, one) in numbered {
        let kind = format!("{}{}", if one.is_minor { "minor " } else { "" }, if one.closed { "lap" } else { "stage" });
        output::line(format!("{number:>2}  {:>6.0} m  {kind:<11}  {}", one.length_m * scale, one.name).trim_end())?;
    }
    Ok(())
}

impl Args {
    fn pick(&self) -> Pick {
        match (self.pick, self.lap_length) {
            (Some(number), _) => Pick::Candidate(number as usize - 1),
            (None, Some(length_m)) => Pick::LapLengthM(length_m),
            (None, None) => Pick::Best,
        }
    }

    fn options(&self) -> ImportOptions {
        let size = match (self.length, self.scale) {
            (Some(length_m), _) => Size::LengthM(length_m),
            (None, Some(scale)) => Size::Scale(scale),
            (None, None) => Size::default(),
        };
        let shape_is_given = self.closed || self.stage;
        ImportOptions {
            barriers: self.barriers,
            width_m: self.width,
            size,
            smoothing_m: self.smoothing,
            reversed: self.reverse,
            closed: shape_is_given.then_some(self.closed),
        }
    }
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let value = text.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

fn decimal_mark_parser() -> impl TypedValueParser<Value = DecimalMark> {
    PossibleValuesParser::new(["point", "comma"])
        .map(|name| if name == "point" { DecimalMark::Point } else { DecimalMark::Comma })
}
