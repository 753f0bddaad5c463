use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::ensure;
use chicane_formats::paths::folder_of;
use chicane_formats::{IdSource, Level, Mode, key_of};
use chicane_game::race::{Track, offsets, train};
use chicane_game::{Lap, Venue};
use chicane_pipeline::LevelSource;
use chicane_pipeline::checks::{Problem, check_course};
use chicane_world::course::{Course, CourseBuilder};
use chicane_world::maths::rounded;
use chicane_world::{Cancel, World};
use clap::ValueHint;
use serde_json::json;

use crate::file_kind::FileKind;
use crate::source::world_of;
use crate::text::counted;
use crate::{output, overwrite};

/// Steps of the progress bar.
const PERCENT: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// A .level.ron file
    #[arg(value_hint = ValueHint::FilePath)]
    level: PathBuf,
    /// Write the level here, if it bakes without an error. A level stores no navmesh: a pack does
    #[arg(short, long, value_name = "LEVEL", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Train the learner for this many laps, and store its offsets in the output
    #[arg(long, value_name = "LAPS", value_parser = clap::value_parser!(u32).range(1..=999))]
    learn: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let file = &args.level;
    if let Some(output) = &args.output {
        overwrite::refuse_other_kind(output, FileKind::Level)?;
    }
    let world = world_of(&LevelSource::File(file.clone()))?;
    ensure!(world.level.mode != Mode::Balloon, "{} is a balloon level, which has no navmesh", file.display());
    let started = Instant::now();
    let course = bake(&world)?;
    let seconds = started.elapsed().as_secs_f64();
    let problems = check_course(&course);

    let mut level = Level::clone(&world.level);
    let laps = match args.learn {
        Some(count) if course.route.is_complete() => learn(&course, count, &mut level)?,
        _ => Vec::new(),
    };
    if args.json {
        print_json(&course, seconds, &problems, &laps)?;
    } else {
        print(&course, seconds, &laps)?;
    }

    for problem in problems.iter().filter(|problem| !problem.accepted) {
        let Problem { severity, message, code, .. } = problem;
        let message = output::printable(message);
        output::message(format_args!("{}: {}: {message} [{code}]", file.display(), severity.name()));
    }
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    ensure!(errors == 0, "{} in {}", counted(errors, "error"), file.display());
    ensure!(course.route.is_complete(), "{} has no route: it needs a road, or a start grid", file.display());
    match &args.output {
        Some(output) => write(level, file, output)?,
        None if !laps.is_empty() => output::message("What was learnt is not kept: add -o to write it to a level"),
        None => {}
    }
    Ok(())
}

/// Trains the learner, and puts its offsets in `level`.
fn learn(course: &Arc<Course>, laps: u32, level: &mut Level) -> anyhow::Result<Vec<Lap>> {
    let world = &course.world;
    let track = Track::build(course.clone(), &Cancel::default())?;
    let venue = Venue { world: world.clone(), track: Some(track.clone()) };
    let bar = output::progress("Learning", laps as usize);
    let training = train(&venue, laps, &Cancel::default(), |_| bar.inc(1))?;
    let driven = training.laps.len();
    ensure!(driven == laps as usize, "the learner got stuck after {}", counted(driven, "lap"));
    // The same level always learns the same, ids included.
    let ids = &mut IdSource::seeded(key_of(&training.offsets));
    offsets::keep(level, &training.offsets, world, &track, ids);
    Ok(training.laps)
}

fn bake(world: &Arc<World>) -> anyhow::Result<Arc<Course>> {
    let bar = output::progress("Baking", PERCENT);
    let progress = |share: f32| bar.set_position((share * PERCENT as f32) as u64);
    Ok(CourseBuilder::default().build(world, &Cancel::default(), &progress)?)
}

fn print_json(course: &Course, seconds: f64, problems: &[Problem], laps: &[Lap]) -> anyhow::Result<()> {
    let problems: Vec<_> = problems.iter().map(problem_json).collect();
    output::json(&json!({
        "polygons": course.navmesh.polygons.len(),
        "nodes": course.route.nodes.len(),
        "tiles": course.navmesh.tiles.len(),
        "seconds": rounded(seconds, 4),
        "gates": course.gates.len(),
        "complete": course.route.is_complete(),
        "route_m": rounded(course.route.length_m, 1),
        "laps": laps,
        "problems": problems,
    }))
}

fn problem_json(problem: &Problem) -> serde_json::Value {
    json!({ "severity": problem.severity.name(), "code": problem.code, "message": problem.message })
}

fn print(course: &Course, seconds: f64, laps: &[Lap]) -> anyhow::Result<()> {
    let polygons = counted(course.navmesh.polygons.len(), "polygon");
    let tiles = counted(course.navmesh.tiles.len(), "tile");
    output::line(format_args!("Navmesh  {polygons} in {tiles}, baked in {seconds:.2} s"))?;

    let state = if course.route.is_complete() { "complete" } else { "broken" };
    let nodes = counted(course.route.nodes.len(), "node");
    let gates = counted(course.gates.len(), "gate");
    output::line(format_args!("Route    {state}: {:.0} m, {nodes}, {gates}", course.route.length_m))?;

    for (index, lap) in laps.iter().enumerate() {
        let wall_hits = counted(lap.wall_hits as usize, "wall hit");
        output::line(format_args!("Lap {:<4} {:.2} s, {wall_hits}", index + 1, lap.time_s))?;
    }
    Ok(())
}

fn write(mut level: Level, from: &Path, to: &Path) -> anyhow::Result<()> {
    level.rebase_paths(Some(folder_of(from)), Some(folder_of(to)));
    overwrite::save_level(&level, to)?;
    output::message(format_args!("Wrote {}", to.display()));
    Ok(())
}
