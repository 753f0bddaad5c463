//! What side roads add to the cost of opening, baking and judging a circuit.

use std::f64::consts::TAU;
use std::sync::Arc;
use std::time::Instant;

use chicane_formats::{IdSource, Level, Mode, RoadPlan, SplinePoint};
use chicane_game::Venue;
use chicane_game::race::Track;
use chicane_pipeline::verdict::verdict;
use chicane_pipeline::{catalog_for, venue_for};
use chicane_world::course::CourseBuilder;
use chicane_world::network::{RoadPlace, edit};
use chicane_world::{Cancel, World, WorldBuilder};

const POINTS: u32 = 96;
/// With its bends, this makes a lap of about 7 km.
const RADIUS_M: f64 = 1_010.0;
/// Each side road bypasses this much. They take turns on the two sides, so that 80 fit.
const BYPASS_M: f64 = 160.0;
const OUT_M: f64 = 22.0;
const OPENINGS: usize = 3;
const EDITS: usize = 27;

fn main() {
    let [none, few, many] = [0, 8, 80].map(circuit);
    compare("open and bake, 80 side roads against 8", opening_ms(&many), opening_ms(&few), 12.0);
    compare("an edit's verdict, 8 side roads against none", judging_ms(few), judging_ms(none), 1.3);
}

fn circuit(side_roads: u32) -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Circuit", Mode::Race, ids);
    let points = (0..POINTS).map(|index| {
        let angle_rad = TAU * f64::from(index) / f64::from(POINTS);
        let radius_m = RADIUS_M + 85.0 * libm::sin(8.0 * angle_rad);
        let (x_m, z_m) = (radius_m * libm::sin(angle_rad), -radius_m * libm::cos(angle_rad));
        let y_m = 8.0 * libm::sin(3.0 * angle_rad);
        SplinePoint { id: ids.fresh(), x_m, y_m, z_m, left_m: 6.0, right_m: 6.0, bank_deg: 0.0 }
    });
    let points = points.collect();
    let mut plan = RoadPlan::from_points(ids.fresh(), points, true);
    (plan.style.left_barrier, plan.style.right_barrier) = (true, true);
    level.roads.push(plan);

    let world = World::build(level.clone(), catalog_for(&level, None));
    let road = &world.road;
    for index in 0..side_roads {
        let start_m = 50.0 + road.length_m() * f64::from(index) / f64::from(side_roads);
        let out_m = if index % 2 == 0 { OUT_M } else { -OUT_M };
        let through = [(0.25, 0.5), (0.5, 1.0), (0.75, 0.5)].map(|(along, out)| {
            let frame = road.frame_at(road.confine(start_m + BYPASS_M * along));
            frame.map() + frame.right() * out_m * out
        });
        let [from, to] = [start_m, start_m + BYPASS_M].map(|at_m| RoadPlace::new(road.id(), road.confine(at_m)));
        edit::add_side_road(&mut level, world.network(), from, &through, Some(to), ids).expect("there is room");
    }
    level
}

/// From a level's text to a track that can be raced.
fn opening_ms(level: &Level) -> f64 {
    let text = level.to_ron();
    median_ms(OPENINGS, |_| {
        let level = Level::from_ron(&text).expect("it was just written");
        let catalog = catalog_for(&level, None);
        let venue = venue_for(&World::build(level, catalog), Mode::Race, &Cancel::default()).expect("not cancelled");
        assert!(venue.track.is_some_and(|track| track.undrivable().is_empty()));
    })
}

/// From moving a point of the main road to the new lap time, and the cost of every way.
fn judging_ms(mut level: Level) -> f64 {
    let (mut worlds, mut courses, cancel) = (WorldBuilder::default(), CourseBuilder::default(), Cancel::default());
    let catalog = catalog_for(&level, None);
    let mut judge = |level: &Level| {
        let world = worlds.build(Arc::new(level.clone()), catalog.clone());
        let course = courses.build(&world, &cancel, &|_| {}).expect("not cancelled");
        let verdict = verdict(&Venue { track: Track::build(course, &cancel).ok(), world }, &cancel).expect("a race");
        let costed = verdict.ways.iter().filter(|way| way.cost_s.is_some()).count();
        assert!(verdict.outcome.lap_s().is_some() && costed == level.side_roads().len());
    };
    judge(&level);
    median_ms(EDITS, |edit| {
        level.roads[0].points_mut().expect("a spline")[edit * POINTS as usize / EDITS].x_m += 1.0;
        judge(&level);
    })
}

fn median_ms(count: usize, mut work: impl FnMut(usize)) -> f64 {
    let mut times_ms = Vec::new();
    for index in 0..count {
        let start = Instant::now();
        work(index);
        times_ms.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times_ms.sort_by(f64::total_cmp);
    times_ms[count / 2]
}

fn compare(name: &str, measured_ms: f64, base_ms: f64, target: f64) {
    let ratio = measured_ms / base_ms;
    let (measured, goal) = (format!("{ratio:.2} times"), format!("{target} times"));
    println!("{name:<58} {measured:>12}   target {goal:<12} {}", if ratio <= target { "ok" } else { "MISS" });
    println!("  {measured_ms:.1} ms against {base_ms:.1} ms");
}
