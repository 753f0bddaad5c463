//! The cost of an arcade tick.

#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/arcade/levels.rs"]
mod levels;

use std::time::Instant;

use levels::Run;

const TICKS: u32 = 18_000;
const TARGET_US: f64 = 4.0;

fn main() {
    for (driver, input) in [("a player", levels::flat_out(0.0)), ("the autopilot", None)] {
        let tries = (0..15).map(|_| {
            let mut run = Run::new(&levels::highway());
            let start = Instant::now();
            std::hint::black_box(run.play(TICKS, input));
            start.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS)
        });
        let best_us = tries.fold(f64::INFINITY, f64::min);
        let (name, measured) = (format!("arcade tick, 200 cars and {driver}"), format!("{best_us:.2} µs"));
        let (target, verdict) = (format!("{TARGET_US} µs"), if best_us <= TARGET_US { "ok" } else { "MISS" });
        println!("{name:<58} {measured:>12}   target {target:<12} {verdict}");
    }
}
