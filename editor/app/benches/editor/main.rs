//! The editor at size: a drag's frames, opening, saving, and memory after many edits.
//!
//! Each case runs in a process of its own, so that its memory is its own. There is no graphics device, so
//! a frame is all that the UI thread does before drawing: input, the edit, every pane, and tessellation.

mod circuit;
mod window;

use std::f64::consts::TAU;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use chicane_formats::{IdSource, Level, Mode, Object, Place, RoadPlan, SplinePoint};
use chicane_pipeline::catalog_for;
use chicane_world::maths::{forward, rounded};
use chicane_world::network::RoadPlace;
use chicane_world::network::edit::add_side_road;
use chicane_world::{Random, World};

use self::window::{FRAME, Window};

const POINT_SPACING_M: f64 = 25.0;
const SIDE_ROAD_M: f64 = 400.0;
const DRAG_FRAMES: usize = 600;
const EDITS: usize = 1_000;

struct Case {
    length_km: u32,
    props: usize,
    side_roads: usize,
    /// For a frame, opening and saving in milliseconds, and for memory in MiB.
    targets: [f64; 4],
}

const CASES: [Case; 3] = [
    Case { length_km: 7, props: 5_000, side_roads: 0, targets: [4.0, 300.0, 30.0, 400.0] },
    // A frame may take 1.3 times as long as with no side road.
    Case { length_km: 7, props: 5_000, side_roads: 8, targets: [5.2, 300.0, 30.0, 400.0] },
    Case { length_km: 70, props: 50_000, side_roads: 0, targets: [16.0, 3_000.0, 300.0, 1_536.0] },
];

fn main() {
    match std::env::var("CHICANE_BENCH_CASE").map(|index| index.parse::<usize>().unwrap()) {
        Ok(index) if index == 2 * CASES.len() => circuit::measure(),
        Ok(index) => measure(&CASES[index / 2], [Mode::Arcade, Mode::Race][index % 2]),
        Err(_) => (0..=2 * CASES.len()).for_each(|index| {
            let mut child = Command::new(std::env::current_exe().unwrap());
            assert!(child.env("CHICANE_BENCH_CASE", index.to_string()).status().unwrap().success());
        }),
    }
}

/// A winding, hilly loop, with single props along both sides.
fn level(case: &Case, mode: Mode) -> Level {
    let (mut ids, mut random) = (IdSource::seeded(1), Random::new(&[1]));
    let length_m = f64::from(case.length_km) * 1000.0;
    let count = (length_m / POINT_SPACING_M) as u32;
    let points = (0..count).map(|index| {
        let turn = TAU * f64::from(index) / f64::from(count);
        let wave = (turn * f64::from(case.length_km) * 2.0).sin();
        let map = forward(turn) * (length_m / TAU + 20.0 * wave);
        let [x_m, y_m, z_m] = [map.x, 6.0 * wave, map.y].map(|metres| rounded(metres, 2));
        SplinePoint { id: ids.fresh(), x_m, y_m, z_m, ..SplinePoint::default() }
    });
    let points: Vec<SplinePoint> = points.collect();
    let mut level = Level::new("Bench", mode, &mut ids);
    for prop in 0..case.props {
        let offset = rounded(random.between(1.3, 5.0) * if prop % 2 == 0 { 1.0 } else { -1.0 }, 3);
        let place =
            Place::Road { piece: points[random.below(points.len())].id, along: rounded(random.unit(), 5), offset };
        level.add(Object::prop(["palm", "oak", "bush", "rock"][random.below(4)], place), &mut ids);
    }
    level.roads.push(RoadPlan::from_points(ids.fresh(), points, true));
    add_side_roads(&mut level, case.side_roads, &mut ids);
    level
}

/// Evenly spaced, on each side in turn. The first leaves the stretch that is dragged, so every frame builds it again.
fn add_side_roads(level: &mut Level, count: usize, ids: &mut IdSource) {
    if count == 0 {
        return;
    }
    let world = World::build(level.clone(), catalog_for(level, None));
    for index in 0..count {
        let from_m = 10.5 * POINT_SPACING_M + world.road.length_m() * index as f64 / count as f64;
        let aside_m = if index % 2 == 0 { 45.0 } else { -45.0 };
        let through = [0.3, 0.5, 0.7].map(|share| {
            let frame = world.road.frame_at(from_m + SIDE_ROAD_M * share);
            frame.map() + frame.right() * aside_m
        });
        let [from, to] = [from_m, from_m + SIDE_ROAD_M].map(|at_m| RoadPlace::new(world.road.id(), at_m));
        add_side_road(level, world.network(), from, &through, Some(to), ids).unwrap();
    }
}

fn measure(case: &Case, mode: Mode) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bench.level.ron");
    level(case, mode).save(&path).unwrap();
    let mut window = Window::new(folder.path());

    let opening = timed(|| window.open(&path));
    window.settle();
    let mut saves: Vec<Duration> = (0..5).map(|_| timed(|| window.save())).collect();
    saves.sort();

    window.look_at(10);
    window.settle();
    let frames = window.drag(10, DRAG_FRAMES, FRAME);
    // Where the core is shared, its caches are cold after each wait. This shows how much of a frame that is.
    let unpaced = window.drag(12, DRAG_FRAMES, Duration::ZERO);

    let points = window.editor.cx.level().roads[0].points().len();
    for edit in 0..EDITS {
        window.look_at(edit * 7 % points);
        window.drag(edit * 7 % points, 1, FRAME);
    }
    window.settle();

    let figures = [
        ("drag frame, 99th percentile", milliseconds(frames[DRAG_FRAMES * 99 / 100]), "ms"),
        ("open, until editable", milliseconds(opening), "ms"),
        ("save, median of 5", milliseconds(saves[2]), "ms"),
        ("memory after 1,000 edits", resident_mib(), "MiB"),
    ];
    let mut subject = format!("{} km {}, {} props", case.length_km, mode.name(), case.props);
    if case.side_roads > 0 {
        subject += &format!(", {} side roads", case.side_roads);
    }
    for (what, times) in [("drag frame, median", &frames), ("the same, never waiting", &unpaced)] {
        let median = format!("{:.1} ms", milliseconds(times[DRAG_FRAMES / 2]));
        println!("{:<58} {median:>12}", format!("{subject}: {what}"));
    }
    for ((what, figure, unit), target) in figures.into_iter().zip(case.targets) {
        report(&format!("{subject}: {what}"), figure, target, unit);
    }
}

fn report(name: &str, figure: f64, target: f64, unit: &str) {
    let verdict = if figure <= target { "ok" } else { "MISS" };
    println!("{name:<58} {:>12}   target {:<12} {verdict}", format!("{figure:.1} {unit}"), format!("{target} {unit}"));
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

/// Not a number where the system isn't Linux.
fn resident_mib() -> f64 {
    let status = std::fs::read_to_string(Path::new("/proc/self/status")).unwrap_or_default();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok());
    kib.unwrap_or(f64::NAN) / 1024.0
}
