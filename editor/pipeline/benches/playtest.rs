//! How soon a verdict and a report follow an edit, how they grow with the road, and how quickly a long run scrubs.

use std::f64::consts::TAU;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use chicane_formats::{Id, IdSource, Level, Mode, RoadPlan, SplinePoint};
use chicane_game::race::{Track, estimated_change_s};
use chicane_game::replay::Recording;
use chicane_game::{Setup, TICK_RATE, Venue};
use chicane_pipeline::report::{page, report as design_report};
use chicane_pipeline::verdict::verdict;
use chicane_pipeline::{catalog_for, templates, venue_for};
use chicane_world::course::CourseBuilder;
use chicane_world::fit::{ImportOptions, import_file};
use chicane_world::{Cancel, Random, World, WorldBuilder};

const STAGES: [&str; 4] = ["road and scenery", "navmesh and route", "racing line", "the ace's lap"];
const EDITS: usize = 25;
const TEN_MINUTES: u64 = 600 * TICK_RATE as u64;

fn main() {
    Mode::ALL.into_iter().for_each(print_checksum);
    let Some(reference) = std::env::var_os("CHICANE_REFERENCE") else {
        return println!("the verdict and the scrub need CHICANE_REFERENCE, for Monza");
    };
    let options = ImportOptions { barriers: true, ..Default::default() };
    let monza = import_file(&Path::new(&reference).join("circuits/tracks/Monza.csv"), &options).expect("Monza").level;
    let venue = from_edit_to_verdict(monza);
    scrub(&venue);
    let mut report_ms = 0.0;
    timed(&mut report_ms, || page(&design_report(&venue, &Cancel::default()).expect("a race"), None, None));
    report("Monza: the whole report with its page, less the races", report_ms, 2_000.0);
    growth_with_length();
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
        (stages_ms, outcome.lap_s().expect("the ace finishes"), venue)
    };
    let (_, first_s, venue) = judge(&level);
    let (mut edits, mut slowest_ms, mut worst_s) = (Vec::new(), 0.0_f64, 0.0_f64);
    let (mut before, mut before_s) = (venue.world.clone(), first_s);
    for edit in 0..EDITS {
        let points = level.roads[0].points_mut().expect("a spline");
        let index = edit * points.len() / EDITS;
        (points[index].x_m, points[index].z_m) = (points[index].x_m + 3.0, points[index].z_m + 2.0);
        let (stages_ms, lap_s, after) = judge(&level);
        let mut estimate_ms = 0.0;
        let change_s = timed(&mut estimate_ms, || estimated_change_s(&before, &after.world)).expect("a small edit");
        (slowest_ms, worst_s) =
            (slowest_ms.max(stages_ms[0] + estimate_ms), worst_s.max((before_s + change_s - lap_s).abs()));
        (before, before_s) = (after.world, lap_s);
        edits.push(stages_ms);
    }
    report("Monza: moving a point to a provisional lap time, worst", slowest_ms, 16.0);
    report("  its difference from the settled one, worst", worst_s * 1e3, 50.0);
    edits.sort_by(|a, b| a.iter().sum::<f64>().total_cmp(&b.iter().sum()));
    let (median, total_ms) = (edits[EDITS / 2], edits[EDITS / 2].iter().sum::<f64>());
    report("Monza: moving a point to the new lap time, median", total_ms, 100.0);
    for (stage, stage_ms) in STAGES.iter().zip(median) {
        println!("  {stage:<56} {:>12}   {:.0}% of it", format!("{stage_ms:.1} ms"), stage_ms / total_ms * 100.0);
    }
    venue
}

/// From nothing to the verdict and the report, on a winding loop of 5 km and of 50 km.
fn growth_with_length() {
    let cost_ms = |bends: u32| {
        let ids = &mut IdSource::seeded(1);
        let points = (0..8 * bends).map(|step| {
            let radius_m = f64::from(bends) * 70.0 + 50.0 * libm::sin(TAU * f64::from(step) / 8.0);
            let (sin, cos) = libm::sincos(TAU * f64::from(step) / f64::from(8 * bends));
            SplinePoint {
                id: ids.fresh(),
                x_m: radius_m * cos,
                y_m: 0.0,
                z_m: radius_m * sin,
                left_m: 6.0,
                right_m: 6.0,
                bank_deg: 0.0,
            }
        });
        let mut plan = RoadPlan::from_points(Id::default(), points.collect(), true);
        (plan.id, plan.style.left_barrier, plan.style.right_barrier) = (ids.fresh(), true, true);
        let level = Level { roads: vec![plan], ..Level::new("Long", Mode::Race, ids) };
        let tries_ms = (0..3).map(|_| {
            let (mut took_ms, cancel) = (0.0, &Cancel::default());
            timed(&mut took_ms, || {
                let venue = venue_for(&World::build(level.clone(), catalog_for(&level, None)), Mode::Race, cancel)
                    .expect("it bakes");
                (verdict(&venue, cancel).expect("a race"), design_report(&venue, cancel).expect("a lap"))
            });
            took_ms
        });
        tries_ms.fold(f64::MAX, f64::min)
    };
    let short_ms = cost_ms(10);
    report(
        &format!("Verdict and report at 50 km, against {short_ms:.0} ms at 5 km"),
        cost_ms(100),
        (12.0 * short_ms).round(),
    );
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
