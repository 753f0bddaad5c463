//! How quickly the land follows a brush and a road, and how quickly the 3D view draws.
#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::f64::consts::TAU;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_game::Scene;
use chicane_render::{Gpu, Quality, Target, View3d};
use chicane_world::terrain::Detail;
use chicane_world::terrain::paint::{Brush, Effect, MapCanvas};
use chicane_world::{World, WorldBuilder};
use cpu_time::ThreadTime;
use glam::DVec2;

const BRUSH_RADIUS_M: f64 = 24.0;
const POINT_SPACING_M: f64 = 50.0;
const STEPS: usize = 100;

fn main() {
    for (length_km, painted_tiles) in [(7, 0), (70, 4_000)] {
        let name = format!("CPU for a brush step and remeshing: {length_km} km, {painted_tiles} tiles");
        report(&name, brush_step_ms(hilly_loop(f64::from(length_km) * 1e3, painted_tiles)), 4.0);
    }
    for (length_km, target_ms) in [(7, 1.0), (70, 5.0)] {
        let name = format!("road and terrain index after moving a point: {length_km} km");
        report(&name, drag_step_ms(hilly_loop(f64::from(length_km) * 1e3, 0)), target_ms);
    }
    let gpu = match Gpu::headless() {
        Ok(gpu) => gpu,
        Err(error) => return println!("3D view: skipped, since {error}"),
    };
    let samples =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples")).expect("samples exist");
    let mut paths: Vec<_> = samples.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    for level in paths.iter().filter_map(|path| Level::load(path).ok()).filter(|level| level.mode != Mode::Balloon) {
        let name = format!("3D frame at 640x360, lowest: {}", level.name);
        report(&name, frame_ms(&gpu, &World::build(level, Catalog::builtin())), 33.0);
    }
    let [noon_ms, night_ms] =
        [false, true].map(|is_night| frame_ms(&gpu, &World::build(lamplit(is_night), Catalog::builtin())));
    println!(
        "{:<58} {:>12}   target {:<12} {}",
        format!("night rain with 40 lamps ({night_ms:.1} ms), against noon ({noon_ms:.1} ms)"),
        format!("{:.2} x", night_ms / noon_ms),
        "1.5 x",
        if night_ms <= 1.5 * noon_ms { "ok" } else { "MISS" }
    );
    println!("(drawn by {})", gpu.info.name);
}

/// A loop with a lamp every 20 m on each side, so that 40 stand within the next 400 m. Noon is the cheapest light there is.
fn lamplit(is_night: bool) -> Level {
    let mut level = hilly_loop(7_000.0, 0);
    let pieces: Vec<_> = level.roads[0].piece_ids().collect();
    let (end, props) = (
        Anchor { piece: pieces[pieces.len() - 1], along: 1.0 },
        vec![WeightedProp { asset: "lamp".into(), weight: 1.0 }],
    );
    let lamps = Scatter { end, props, jitter: 0.0, near_offset: 1.1, far_offset: 1.1, ..Scatter::default() };
    level.add(
        Object::new(Kind::Scatter(lamps), Place::Road { piece: pieces[0], along: 0.0, offset: 0.0 }),
        &mut IdSource::seeded(2),
    );
    if is_night {
        level.set_detail(&details::HOUR, level.id, Some(23.0));
        level.set_detail(&details::WEATHER, level.id, Weather::Rain);
    }
    level
}

fn hilly_loop(length_m: f64, painted_tiles: i32) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Loop", Mode::Race, &mut ids);
    let (count, radius_m) = ((length_m / POINT_SPACING_M) as u32, length_m / TAU);
    let points = (0..count).map(|index| {
        let map = DVec2::from_angle(TAU * f64::from(index) / f64::from(count)) * radius_m;
        let y_m = 20.0 * (f64::from(index) / 5.0).sin();
        SplinePoint { id: ids.fresh(), x_m: map.x - radius_m, y_m, z_m: map.y, ..Default::default() }
    });
    let points = points.collect();
    level.roads.push(RoadPlan::from_points(ids.fresh(), points, true));
    let mut paint = chicane_formats::MapTile::default();
    paint.raise_cm[5][5] = 100;
    let paint = Arc::new(paint);
    level.tiles = (0..painted_tiles)
        .map(|at| (chicane_formats::TileCoord { x: at % 64 - 32, z: at / 64 - 32 }, paint.clone()))
        .collect();
    level
}

/// The slow tenth of a stroke that runs along the road and along a tile border, so that each step dirties
/// two or four tiles with earthworks. A step is a dab, a new world, and each changed tile's mesh.
fn brush_step_ms(mut level: Level) -> f64 {
    let mut builder = WorldBuilder::default();
    let mut world = builder.build(Arc::new(level.clone()), Catalog::builtin());
    let steps_ms = (0..STEPS).map(|step| {
        let map = DVec2::new(0.0, step as f64 * BRUSH_RADIUS_M / 4.0 - 300.0);
        let tiles: Vec<_> = world.terrain.tiles_in([map - 2.0 * BRUSH_RADIUS_M, map + 2.0 * BRUSH_RADIUS_M]).collect();
        // They are on show before the brush reaches them.
        let keys: Vec<u64> = tiles.iter().map(|coord| world.terrain.tile(*coord).key()).collect();
        let start = ThreadTime::now();
        Brush::new(Effect::Raise, BRUSH_RADIUS_M).dab(&mut MapCanvas::new(&mut level.tiles, &world.terrain), map);
        world = builder.build(Arc::new(level.clone()), Catalog::builtin());
        for (coord, _) in tiles.into_iter().zip(keys).filter(|(coord, key)| world.terrain.key(*coord) != *key) {
            black_box(world.terrain.mesh(coord, Detail::Full));
        }
        start.elapsed().as_secs_f64() * 1e3
    });
    slow_tenth(steps_ms.collect())
}

fn drag_step_ms(mut level: Level) -> f64 {
    let mut builder = WorldBuilder::default();
    let steps_ms = (0..STEPS).map(|_| {
        level.roads[0].points_mut().expect("it is a spline")[9].x_m += 0.1;
        let start = Instant::now();
        black_box(builder.build(Arc::new(level.clone()), Catalog::builtin()));
        start.elapsed().as_secs_f64() * 1e3
    });
    steps_ms.fold(f64::INFINITY, f64::min)
}

/// The slow tenth of places round the lap. Each is the best of a few frames, from filling it to the finished pixels.
fn frame_ms(gpu: &Gpu, world: &World) -> f64 {
    const PLACES: u32 = 20;
    let (mut view, target) = (View3d::for_stills(gpu), Target::new(gpu, [640, 360]));
    view.quality.pinned = Some(Quality::Lowest);
    let frames_ms = (0..PLACES).map(|place| {
        let scene = Scene::at_distance(world, world.road.length_m() * f64::from(place) / f64::from(PLACES));
        let frames_ms = (0..4).map(|_| {
            let start = Instant::now();
            view.draw(gpu, &target, world, &scene);
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device works");
            start.elapsed().as_secs_f64() * 1e3
        });
        frames_ms.fold(f64::INFINITY, f64::min)
    });
    slow_tenth(frames_ms.collect())
}

fn slow_tenth(mut times_ms: Vec<f64>) -> f64 {
    times_ms.sort_by(f64::total_cmp);
    times_ms[times_ms.len() * 9 / 10]
}

fn report(name: &str, measured_ms: f64, target_ms: f64) {
    let (measured, target) = (format!("{measured_ms:.2} ms"), format!("{target_ms} ms"));
    println!(
        "{name:<58} {measured:>12}   target {target:<12} {}",
        if measured_ms <= target_ms { "ok" } else { "MISS" }
    );
}
