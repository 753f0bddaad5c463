//! The cost of a race, and of the ace's line, on Monza.

#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::path::PathBuf;
use std::time::Instant;

use chicane_assets::Catalog;
use chicane_game::race::{Race, Track};
use chicane_game::{Driver, Rules, Setup, TICK_S, Venue};
use chicane_world::fit::{ImportOptions, import_file};
use chicane_world::{Cancel, World};

const TRIES: usize = 9;
const LINE_TARGET_MS: f64 = 50.0;
/// What 64 racers may cost, against 8.
const CROWD_TARGET: f64 = 10.0;

fn main() {
    let Some(reference) = std::env::var_os("CHICANE_REFERENCE").map(PathBuf::from) else {
        return println!("race: skipped, since CHICANE_REFERENCE is not set");
    };
    let options = ImportOptions { barriers: true, ..ImportOptions::default() };
    let monza = import_file(&reference.join("circuits/tracks/Monza.csv"), &options).expect("Monza imports");
    let venue = Venue::for_race(World::build(monza.level, Catalog::builtin()));
    let course = venue.track.as_ref().expect("Monza bakes").course();

    let line_ms = best_s(|| Track::build(course.clone(), &Cancel::default())).0 * 1e3;
    report(
        "the ace's line for Monza",
        format!("{line_ms:.1} ms"),
        format!("{LINE_TARGET_MS} ms"),
        line_ms <= LINE_TARGET_MS,
    );

    for (driver, name, target) in [(Driver::Ace, "aces", 1_000.0), (Driver::Learner, "learners", 500.0)] {
        let [few_s, many_s] = [8, 64].map(|count| {
            let (seconds, ticks) = best_s(|| play_lap(&venue, &Setup::with_bots(count, driver)));
            seconds / ticks as f64
        });
        let (times, crowd) = (TICK_S / few_s, many_s / few_s);
        report(
            &format!("eight {name} on Monza"),
            format!("{times:.0}× real"),
            format!("{target}× real"),
            times >= target,
        );
        report(
            &format!("a tick of 64 {name}, against 8"),
            format!("{crowd:.1}×"),
            format!("{CROWD_TARGET}×"),
            crowd <= CROWD_TARGET,
        );
    }
}

fn play_lap(venue: &Venue, setup: &Setup) -> u64 {
    let mut race = Race::start(venue, &Setup { laps: Some(1), ..setup.clone() }).expect("the race starts");
    while !race.is_over() {
        race.step(venue, None, &mut Vec::new());
    }
    race.tick()
}

fn best_s<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let tries = (0..TRIES).map(|_| {
        let start = Instant::now();
        let result = std::hint::black_box(work());
        (start.elapsed().as_secs_f64(), result)
    });
    tries.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a try")
}

fn report(name: &str, measured: String, target: String, met: bool) {
    println!("{name:<58} {measured:>12}   target {target:<12} {}", if met { "ok" } else { "MISS" });
}
