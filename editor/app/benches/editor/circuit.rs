//! Spa, imported and dressed: the dressing itself, a drag's frames, and the 3D view's.

use std::path::Path;
use std::time::Duration;

use chicane_assets::Catalog;
use chicane_game::Scene;
use chicane_pipeline::dress::{Style, dress};
use chicane_render::{Gpu, Quality, Target, View3d};
use chicane_world::fit::{ImportOptions, import_file};
use chicane_world::{Cancel, World};

use crate::window::{FRAME, Window};
use crate::{DRAG_FRAMES, milliseconds, report, timed};

/// The drag is shared among this many points, and the 3D view is drawn at that many places, evenly round the lap.
const DRAGGED_POINTS: usize = 6;
const PLACES: u32 = 20;

pub fn measure() {
    let Some(folder) = std::env::var_os("CHICANE_REFERENCE") else {
        return println!("dressed Spa: skipped, since CHICANE_REFERENCE is not set");
    };
    let bare =
        import_file(&Path::new(&folder).join("circuits/tracks/Spa.csv"), &ImportOptions::default()).unwrap().level;
    let dressed = || dress(&bare, &Catalog::builtin(), Style::Permanent, &Cancel::default()).unwrap().level;
    let mut times: Vec<Duration> = (0..5).map(|_| timed(|| drop(dressed()))).collect();
    times.sort();
    report("dressing Spa, median of 5", milliseconds(times[2]), 1_000.0, "ms");

    let (level, folder) = (dressed(), tempfile::tempdir().unwrap());
    let path = folder.path().join("spa.level.ron");
    level.save(&path).unwrap();
    let mut window = Window::new(folder.path());
    window.open(&path);
    let mut frames = Vec::new();
    for point in (0..DRAGGED_POINTS).map(|step| 3 + step * level.roads[0].points().len() / DRAGGED_POINTS) {
        window.look_at(point);
        window.settle();
        frames.extend(window.drag(point, DRAG_FRAMES / DRAGGED_POINTS, FRAME));
    }
    frames.sort();
    println!("{:<58} {:>9.1} ms", "dressed Spa: drag frame, median", milliseconds(frames[DRAG_FRAMES / 2]));
    report("dressed Spa: drag frame, 99th percentile", milliseconds(frames[DRAG_FRAMES * 99 / 100]), 6.0, "ms");
    drop(window);

    match Gpu::headless() {
        Ok(gpu) => report(
            "dressed Spa: 3D frame at 640x360, lowest",
            frame_ms(&gpu, &World::build(level, Catalog::builtin())),
            33.0,
            "ms",
        ),
        Err(error) => println!("dressed Spa in 3D: skipped, since {error}"),
    }
}

/// The slow tenth of the places, each at its best of four frames.
fn frame_ms(gpu: &Gpu, world: &World) -> f64 {
    let (mut view, target) = (View3d::for_stills(gpu), Target::new(gpu, [640, 360]));
    view.quality.pinned = Some(Quality::Lowest);
    let mut times = Vec::new();
    for place in 0..PLACES {
        let scene = Scene::at_distance(world, world.road.length_m() * f64::from(place) / f64::from(PLACES));
        let mut draw = || {
            view.draw(gpu, &target, world, &scene);
            gpu.device.poll(eframe::wgpu::PollType::wait_indefinitely()).unwrap();
        };
        times.extend((0..4).map(|_| timed(&mut draw)).min());
    }
    times.sort();
    milliseconds(times[times.len() * 9 / 10])
}
