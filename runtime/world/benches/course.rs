//! How quickly a course follows an edit, and how quickly it answers a car.
#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use chicane_assets::Catalog;
use chicane_world::course::{Course, CourseBuilder};
use chicane_world::fit::{ImportOptions, import_file};
use chicane_world::{Cancel, World};
use glam::DVec3;

const RUNS: usize = 9;

fn main() {
    let Some(reference) = std::env::var_os("CHICANE_REFERENCE").map(PathBuf::from) else {
        return println!("course: skipped, since it needs CHICANE_REFERENCE");
    };
    let options = ImportOptions { barriers: true, ..Default::default() };
    let mut level = import_file(&reference.join("circuits/tracks/Monza.csv"), &options).expect("it imports").level;
    let world = World::build(level.clone(), Catalog::builtin());
    let points = level.roads[0].points_mut().expect("an import is a spline");
    let middle = points.len() / 2;
    points[middle].x_m += 3.0;
    let edited = World::build(level, Catalog::builtin());

    let mut builder = CourseBuilder::default();
    let mut worlds = [&world, &edited].into_iter().cycle();
    let rebuild_s = best_s(|| builder.build(worlds.next().expect("it cycles"), &Cancel::default(), &|_| {}));
    report("Monza: course and route after moving a point", rebuild_s * 1e3, 30.0, "ms");

    let course = Course::build(&world);
    let lap: Vec<DVec3> =
        (0..course.route.length_m as u32).map(|along_m| course.route.point_at(along_m.into())).collect();
    let each_us = |ahead: usize, query: &dyn Fn(DVec3, DVec3)| {
        best_s(|| lap.iter().zip(&lap[ahead..]).for_each(|(from, to)| query(*from, *to))) * 1e6
            / (lap.len() - ahead) as f64
    };
    let (collision, eye) = (&course.collision, DVec3::Y * 0.6);
    report("Monza: the ground under a car", each_us(0, &|at, _| _ = black_box(collision.ground(at))), 1.0, "µs");
    report("Monza: a disc moved 1 m", each_us(1, &|from, to| _ = black_box(collision.slide(from, to, 1.0))), 1.0, "µs");
    report(
        "Monza: a ray of 100 m",
        each_us(100, &|from, to| _ = black_box(collision.ray(from + eye, to + eye))),
        2.0,
        "µs",
    );
}

fn best_s<T>(mut work: impl FnMut() -> T) -> f64 {
    let times = (0..RUNS).map(|_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    });
    times.fold(f64::MAX, f64::min)
}

fn report(name: &str, value: f64, most: f64, unit: &str) {
    let (measured, target) = (format!("{value:.2} {unit}"), format!("<= {most} {unit}"));
    println!("{name:<58} {measured:>12}   target {target:<12} {}", if value <= most { "ok" } else { "MISS" });
}
