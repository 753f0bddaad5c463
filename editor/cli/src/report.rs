use chicane_pipeline::verdict::laps_by_weather;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_formats::io::{self, FileError};
use chicane_formats::{Level, Mode, details};
use chicane_pipeline::report::{self, Comparison, Racing, Report, ReportError};
use chicane_pipeline::{Playlist, stress, venue_for};
use chicane_world::{Cancel, World};
use clap::ValueHint;
use serde_json::{Value, json};

use crate::output::{self, printable};
use crate::source::{Source, world_of};
use crate::{FileKind, overwrite};

const KMH_PER_MPS: f64 = 3.6;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Write the report as one page, with its map and plots
    #[arg(short, long, value_name = "FILE.html", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// An older version of the level, to compare with
    #[arg(long, value_name = "OLD", value_hint = ValueHint::FilePath)]
    against: Option<PathBuf>,
    /// Hold it to the level's rules, or else to the FIA's guidelines
    #[arg(long)]
    rules: bool,
    /// How many races of the stress test to read the racing from. 0 runs none
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u16).range(..=1_000))]
    races: u16,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Some(page) = &args.output {
        args.source.check_output(page, FileKind::Page)?;
        args.against.iter().try_for_each(|old| overwrite::refuse_input(page, old))?;
    }
    let (_, mut world) = args.source.one()?;
    if args.rules {
        let mut level = Level::clone(&world.level);
        level.set_detail(&details::HOLDS_TO_RULES, level.id, true);
        world = World::build(level, world.catalog.clone());
    }
    let report = report_on(&world, &args.source.path)?;
    let old = args.against.as_deref().map(|path| report_on(&older(path, &world.level)?, path)).transpose()?;
    let comparison = old.as_ref().map(|old| Comparison::between(old, &report));
    let plan = stress::Plan { races: args.races.into(), ..stress::Plan::default() };
    let test = if plan.races > 0 { stress::run(&report.venue, plan, &Cancel::default(), &|_| {})? } else { None };
    let racing = test.as_ref().map(Racing::of);

    if let Some(path) = &args.output {
        let page = report::page(&report, racing.as_ref(), old.as_ref().zip(comparison.as_ref()));
        io::write_atomically(path, page.as_bytes())?;
        output::message(format_args!("Wrote {}", path.display()));
    }
    if args.json {
        return output::json(&as_json(&report, racing.as_ref(), comparison.as_ref()));
    }
    as_lines(&report, racing.as_ref(), comparison.as_ref())
        .into_iter()
        .try_for_each(|line| output::line(printable(&line)))
}

/// In the same layout as `level`, where it has that.
fn older(path: &Path, level: &Level) -> anyhow::Result<Arc<World>> {
    let source = Playlist::open(path)?.levels.swap_remove(0);
    match level.chosen_layout().map(|layout| source.in_layout(&layout.name)) {
        Some(Ok(in_layout)) => world_of(&in_layout),
        Some(Err(_)) => {
            output::message(format_args!("{} has no such layout, so its own lap is compared", path.display()));
            world_of(&source)
        }
        None => world_of(&source),
    }
}

fn report_on(world: &Arc<World>, path: &Path) -> anyhow::Result<Report> {
    let cancel = &Cancel::default();
    let made = match world.level.mode {
        Mode::Race => report::report(&venue_for(world, Mode::Race, cancel)?, cancel),
        _ => Err(ReportError::NoRace),
    };
    Ok(made.map_err(|error| FileError::new(path, error))?)
}

fn as_json(report: &Report, racing: Option<&Racing>, against: Option<&Comparison>) -> Value {
    let level = &report.venue.world.level;
    let findings = report.findings.iter().map(|finding| {
        json!({"code": finding.code, "message": finding.message, "position": finding.position, "accepted": finding.accepted})
    });
    json!({
        "name": level.name,
        "credit": level.detail(&details::CREDIT, level.id),
        "lap": report.lap,
        "corners": report.corners,
        "ways": report.ways,
        "layouts": report.layouts,
        "weathers": laps_by_weather(&report.venue.world, &Cancel::default()),
    "sight": report.blind_spots,
        "cuts": report.cuts,
        "findings": findings.collect::<Vec<_>>(),
        "racing": racing,
        "against": against,
    })
}

fn as_lines(report: &Report, racing: Option<&Racing>, against: Option<&Comparison>) -> Vec<String> {
    let (lap, kind) = (&report.lap, report.drive.kind());
    let flying = lap.flying_s.map(|time_s| format!("{time_s:.2} s flying, ")).unwrap_or_default();
    let mut lines = vec![
        format!("{}: {:.0} m, {flying}{:.2} s standing", report.venue.world.level.name, lap.length_m, lap.standing_s),
        format!(
            "Full throttle {:.0}%, longest straight {:.0} m, climb {:.0} m",
            lap.full_throttle * 100.0,
            lap.longest_straight_m,
            lap.climb_m
        ),
        String::new(),
        "      at m        turn  radius m  entry  apex  exit km/h  braking m  run-off m  needs m".to_owned(),
    ];
    for corner in &report.corners {
        let [entry, apex, exit] =
            [corner.entry_mps, corner.apex_mps, corner.exit_mps].map(|speed_mps| speed_mps * KMH_PER_MPS);
        let shape = format!(
            "T{:<3}{:>6.0}{:>5.0}° {:<5}{:>10.0}",
            corner.number, corner.at_m, corner.angle_deg, corner.turn, corner.radius_m
        );
        let room = format!("{:>11.0}{:>11.0}{:>9.0}", corner.braking_m, corner.run_off_m, corner.run_off_needed_m);
        lines.push(format!("{shape}{entry:>7.0}{apex:>6.0}{exit:>11.0}{room}  {}", corner.name).trim_end().to_owned());
    }
    lines.push(String::new());
    let time =
        |time_s: Option<f64>| time_s.map_or("no bot can drive it".to_owned(), |time_s| format!("{time_s:.2} s {kind}"));
    lines.extend(report.ways.iter().skip(1).map(|way| format!("By {}: {}", way.name, time(way.time_s))));
    lines.extend(
        report
            .layouts
            .iter()
            .map(|layout| format!("Layout {}: {:.0} m, {}", layout.name, layout.length_m, time(layout.time_s))),
    );
    if let Some((racing, best)) = racing.and_then(|racing| Some((racing, racing.places.first()?))) {
        lines.push(format!(
            "Changes of place in a race: {:.0}, {:.0}% of them {}",
            racing.passes,
            best.share * 100.0,
            best.place
        ));
    }
    if let Some(against) = against {
        lines.push(format!("Against the older version, the {kind} lap changes by {:+.2} s", -against.gain_s));
        lines.extend(against.corners.iter().map(|change| format!("  {change}")));
    }
    let findings = report.findings.iter().filter(|finding| !finding.accepted);
    let findings: Vec<String> = findings.map(|finding| format!("{} [{}]", finding.message, finding.code)).collect();
    lines.extend(if findings.is_empty() { vec!["Nothing to change".to_owned()] } else { findings });
    lines
}
