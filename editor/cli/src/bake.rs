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

use crate::output;
use crate::source::world_of;
use crate::text::counted;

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
    let world = world_of(&LevelSource::File(file.clone()))?;
    ensure!(world.level.mode != Mode::Balloon, "{} is a balloon level, which has no navmesh", file.display());
    let started = Instant::now();
    let course = bake(&world)?;
    let (seconds, problems) = (started.elapsed().as_secs_f64(), check_course(&course));
    let mut level = Level::clone(&world.level);
    let to_learn = args.learn.filter(|_| course.route.is_complete());
    let laps = to_learn.map(|laps| learn(&course, laps, &mut level)).transpose()?;
    print(&course, seconds, &problems, laps.as_deref(), args.json)?;

    for problem in problems.iter().filter(|problem| !problem.accepted) {
        let Problem { severity, message, code, .. } = problem;
        output::message(format_args!("{}: {}: {message} [{code}]", file.display(), severity.name()));
    }
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    ensure!(errors == 0, "{} in {}", counted(errors, "error"), file.display());
    ensure!(course.route.is_complete(), "{} has no route: it needs a road, or a start grid", file.display());
    if laps.is_some() && args.output.is_none() {
        output::message("What was learnt is not kept: add -o to write it to a level");
    }
    args.output.map_or(Ok(()), |output| write(level, file, &output))
}

/// Trains the learner, and puts its offsets in `level`.
fn learn(course: &Arc<Course>, laps: u32, level: &mut Level) -> anyhow::Result<Vec<Lap>> {
    let (world, track) = (&course.world, Track::build(course.clone(), &Cancel::default())?);
    let (venue, bar) =
        (Venue { world: world.clone(), track: Some(track.clone()) }, output::progress("Learning", laps as usize));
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

fn print(
    course: &Course,
    seconds: f64,
    problems: &[Problem],
    laps: Option<&[Lap]>,
    as_json: bool,
) -> anyhow::Result<()> {
    let (mesh, route) = (&course.navmesh, &course.route);
    if as_json {
        let problems = problems.iter().map(
            |problem| json!({ "severity": problem.severity.name(), "code": problem.code, "message": problem.message }),
        );
        return output::json(&json!({
            "polygons": mesh.polygons.len(),
            "nodes": route.nodes.len(),
            "tiles": mesh.tiles.len(),
            "seconds": rounded(seconds, 4),
            "gates": course.gates.len(),
            "complete": route.is_complete(),
            "route_m": rounded(route.length_m, 1),
            "laps": laps.unwrap_or_default(),
            "problems": problems.collect::<Vec<_>>(),
        }));
    }
    let [polygons, tiles] = [counted(mesh.polygons.len(), "polygon"), counted(mesh.tiles.len(), "tile")];
    output::line(format_args!("Navmesh  {polygons} in {tiles}, baked in {seconds:.2} s"))?;
    let [nodes, gates] = [counted(route.nodes.len(), "node"), counted(course.gates.len(), "gate")];
    let state = if route.is_complete() { "complete" } else { "broken" };
    output::line(format_args!("Route    {state}: {:.0} m, {nodes}, {gates}", route.length_m))?;
    (1..).zip(laps.unwrap_or_default()).try_for_each(|(number, lap)| {
        output::line(format_args!(
            "Lap {number:<4} {:.2} s, {}",
            lap.time_s,
            counted(lap.wall_hits as usize, "wall hit")
        ))
    })
}

fn write(mut level: Level, from: &Path, to: &Path) -> anyhow::Result<()> {
    level.rebase_paths(Some(folder_of(from)), Some(folder_of(to)));
    level.save(to)?;
    output::message(format_args!("Wrote {}", to.display()));
    Ok(())
}
