//! How soon a verdict follows an edit, and how quickly a long run scrubs.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use chicane_formats::{IdSource, Level, Mode};
use chicane_game::race::Track;
use chicane_game::replay::Recording;
use chicane_game::{Setup, TICK_RATE, Venue};
use chicane_pipeline::verdict::verdict;
use chicane_pipeline::{catalog_for, templates, venue_for};
use chicane_world::course::CourseBuilder;
use chicane_world::fit::{ImportOptions, import_file};
use chicane_world::{Cancel, Random, World, WorldBuilder};

const STAGES: [&str; 4] = ["road and scenery", "navmesh and route", "racing line", "the ace's lap"];
const EDITS: usize = 9;
const TEN_MINUTES: u64 = 600 * TICK_RATE as u64;

fn main() {
    Mode::ALL.into_iter().for_each(print_checksum);
    let Some(reference) = std::env::var_os("CHICANE_REFERENCE") else {
        return println!("the verdict and the scrub need CHICANE_REFERENCE, for Monza");
    };
    let options = ImportOptions { barriers: true, ..Default::default() };
    let monza = import_file(&Path::new(&reference).join("circuits/tracks/Monza.csv"), &options).expect("Monza").level;
    scrub(&from_edit_to_verdict(monza));
}

/// Any build, on any platform, prints the same figures.
fn print_checksum(mode: Mode) {
    let level = templates::level(mode, "Checksum", &mut IdSource::seeded(1));
    let catalog = catalog_for(&level, None);
    let venue = venue_for(&World::build(level, catalog), mode, &Cancel::default()).expect("a starter level");
    let mut recording = Recording::start(mode, &venue, &Setup::default()).expect("a starter level");
    (0..3_600).for_each(|_| recording.step(None));
    let name = format!("hash of every checksum in a minute of the {} starter", mode.name());
    println!("{name:<58} {:016x}", chicane_formats::key_of(&recording.to_replay().checksums));
}

fn from_edit_to_verdict(mut level: Level) -> Venue {
    let (mut worlds, mut courses, cancel) = (WorldBuilder::default(), CourseBuilder::default(), Cancel::default());
    let catalog = catalog_for(&level, None);
    let mut judge = |level: &Level| {
        let mut stages_ms = [0.0; STAGES.len()];
        let world = timed(&mut stages_ms[0], || worlds.build(Arc::new(level.clone()), catalog.clone()));
        let course = timed(&mut stages_ms[1], || courses.build(&world, &cancel, &|_| {})).expect("not cancelled");
        let venue = Venue { track: timed(&mut stages_ms[2], || Track::build(course, &cancel)).ok(), world };
        let outcome = timed(&mut stages_ms[3], || verdict(&venue, &cancel)).expect("a race").outcome;
        assert!(outcome.lap_s().is_some(), "{outcome:?}");
        (stages_ms, venue)
    };
    let (_, venue) = judge(&level);
    let edits = (0..EDITS).map(|edit| {
        let points = level.roads[0].points_mut().expect("a spline");
        let index = edit * points.len() / EDITS;
        points[index].x_m += 1.0;
        judge(&level).0
    });
    let mut edits: Vec<_> = edits.collect();
    edits.sort_by(|a, b| a.iter().sum::<f64>().total_cmp(&b.iter().sum()));
    let (median, total_ms) = (edits[EDITS / 2], edits[EDITS / 2].iter().sum::<f64>());
    report("Monza: moving a point to the new lap time, median", total_ms, 250.0);
    for (stage, stage_ms) in STAGES.iter().zip(median) {
        println!("  {stage:<56} {:>12}   {:.0}% of it", format!("{stage_ms:.1} ms"), stage_ms / total_ms * 100.0);
    }
    venue
}

fn scrub(venue: &Venue) {
    let setup = Setup { laps: Some(99), ..Setup::for_race(&venue.world.level.settings.race) };
    let mut recording = Recording::start(Mode::Race, venue, &setup).expect("a race");
    (0..TEN_MINUTES).for_each(|_| recording.step(None));
    let mut random = Random::new(&[1]);
    let seeks = (0..200).map(|_| {
        let mut seek_ms = 0.0;
        timed(&mut seek_ms, || recording.seek(random.below(TEN_MINUTES as usize) as u64));
        seek_ms
    });
    report("scrub in a ten-minute race of 8, worst of 200", seeks.fold(0.0, f64::max), 50.0);
}

fn timed<Output>(elapsed_ms: &mut f64, work: impl FnOnce() -> Output) -> Output {
    let start = Instant::now();
    let output = work();
    *elapsed_ms = start.elapsed().as_secs_f64() * 1e3;
    output
}

fn report(name: &str, measured_ms: f64, target_ms: f64) {
    let (measured, target) = (format!("{measured_ms:.1} ms"), format!("{target_ms} ms"));
    println!(
        "{name:<58} {measured:>12}   target {target:<12} {}",
        if measured_ms <= target_ms { "ok" } else { "MISS" }
    );
}
