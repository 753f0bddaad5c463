//! What side roads add to the cost of an edit, and of opening and baking a level.
#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::f64::consts::TAU;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use chicane_assets::Catalog;
use chicane_formats::{IdSource, Level, Mode, RoadPlan, SplinePoint};
use chicane_world::course::{Course, CourseBuilder};
use chicane_world::maths::{forward, on_map};
use chicane_world::network::{RoadPlace, edit};
use chicane_world::{Cancel, World, WorldBuilder};

const RUNS: usize = 7;
const LAP_M: f64 = 7_000.0;
const POINTS: u32 = 140;
const BYPASS_M: f64 = 150.0;

fn main() {
    let [none, eight, eighty] = [0, 8, 80].map(circuit);
    let [bare_s, with_eight_s] = [&none, &eight].map(|level| edit_s(level, false));
    println!(
        "7 km: the world after moving a point: {:.2} ms, and {:.2} ms with 8 side roads",
        bare_s * 1e3,
        with_eight_s * 1e3
    );
    report("7 km: the course after that, 8 side roads against none", edit_s(&eight, true) / edit_s(&none, true), 1.3);
    report("7 km: opening and baking, 80 side roads against 8", open_s(&eighty) / open_s(&eight), 12.0);
}

/// A ring, with side roads on alternate sides.
fn circuit(side_roads: u32) -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Ring", Mode::Race, ids);
    let mut points = Vec::new();
    for step in 0..POINTS {
        let map = forward(TAU * f64::from(step) / f64::from(POINTS)) * LAP_M / TAU;
        points.push(SplinePoint {
            id: ids.fresh(),
            x_m: map.x,
            z_m: map.y,
            left_m: 6.0,
            right_m: 6.0,
            ..Default::default()
        });
    }
    let mut plan = RoadPlan::from_points(ids.fresh(), points, true);
    (plan.style.left_barrier, plan.style.right_barrier) = (true, true);
    level.roads.push(plan);
    let world = World::build(level.clone(), Catalog::builtin());
    for index in 0..side_roads {
        let start_m = LAP_M * f64::from(index) / f64::from(side_roads);
        let [from, to] = [start_m, start_m + BYPASS_M].map(|at_m| RoadPlace::new(world.road.id(), at_m));
        let middle = world.road.frame_at(start_m + BYPASS_M / 2.0).point(if index % 2 == 0 { 25.0 } else { -25.0 });
        edit::add_side_road(&mut level, world.network(), from, &[on_map(middle)], Some(to), ids).expect("it fits");
    }
    level
}

/// Moves a point of the main road to and fro, beside a junction.
fn edit_s(level: &Level, bakes: bool) -> f64 {
    let mut moved = level.clone();
    moved.roads[0].points_mut().expect("it is a spline")[1].z_m -= 2.0;
    let mut levels = [Arc::new(level.clone()), Arc::new(moved)].into_iter().cycle();
    let (mut worlds, mut courses) = (WorldBuilder::default(), CourseBuilder::default());
    best_s(|| {
        let world = worlds.build(levels.next().expect("it cycles"), Catalog::builtin());
        bakes.then(|| courses.build(&world, &Cancel::default(), &|_| {}))
    })
}

fn open_s(level: &Level) -> f64 {
    let text = level.to_ron();
    best_s(|| {
        let course = Course::build(&World::build(Level::from_ron(&text).expect("it reads"), Catalog::builtin()));
        level.side_roads().iter().map(|plan| course.side_route(plan.id, &Cancel::default())).collect::<Vec<_>>()
    })
}

fn best_s<T>(mut work: impl FnMut() -> T) -> f64 {
    let times = (0..RUNS).map(|_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    });
    times.fold(f64::MAX, f64::min)
}

fn report(name: &str, ratio: f64, most: f64) {
    println!("{name:<58} {ratio:>10.2} ×   target <= {most} ×   {}", if ratio <= most { "ok" } else { "MISS" });
}
