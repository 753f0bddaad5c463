//! Exports packs of circuit-sized races, and loads the sample pack as `chicane play` does.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};
use std::time::Instant;

use chicane_formats::pack::PackSource;
use chicane_formats::*;
use chicane_game::{Game, Setup};
use chicane_pipeline::export::{Watch, export};
use chicane_pipeline::{Playlist, samples};
use chicane_world::{Cancel, Road};

const LEVELS: usize = 50;
const FEW_LEVELS: usize = 10;
const POINTS: u32 = 120;
const FIRST_SAMPLES: [&str; 4] = ["sunset-run", "pinewood-pass", "mesa-bowl", "patchwork-valley"];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let circuits: Vec<Level> = (0..LEVELS as u64).map(circuit).collect();
    let mean_km =
        circuits.iter().map(|level| Road::of_plan(&level.roads[0]).length_m()).sum::<f64>() / 1e3 / LEVELS as f64;
    let few_s = export_s(&write_source(folder.path(), &circuits[..FEW_LEVELS]));
    let all_s = export_s(&write_source(folder.path(), &circuits));
    row(&format!("export a pack of {LEVELS} circuits of {mean_km:.1} km"), all_s, 20.0, "s");
    if let Some(peak_mib) = peak_memory_mib() {
        row("  peak memory", peak_mib, 1024.0, "MiB");
    }
    let growth = (all_s / LEVELS as f64) / (few_s / FEW_LEVELS as f64);
    row(&format!("  time a level, against a pack of {FEW_LEVELS}"), growth, 1.25, "x");

    samples::files().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let (name, _) = samples::files().find(|(name, _)| name.ends_with(pack::PACK_SOURCE_ENDING)).unwrap();
    let source = folder.path().join(name);
    row("open the sample pack and start its slowest level", slowest_start_s(&source), 2.0, "s");
    let levels = FIRST_SAMPLES.map(|name| format!("{name}{LEVEL_ENDING}")).into();
    PackSource { title: "Release 1".into(), levels }.save(&source).unwrap();
    row("the same with release 1's four samples", slowest_start_s(&source), 2.0, "s");
}

fn row(name: &str, measured: f64, target: f64, unit: &str) {
    let verdict = if measured <= target { "ok" } else { "MISS" };
    println!(
        "{name:<58} {:>12}   target {:<12} {verdict}",
        format!("{measured:.2} {unit}"),
        format!("{target} {unit}")
    );
}

/// A walled, hilly loop lined with trees, whose shape follows from the seed.
fn circuit(seed: u64) -> Level {
    let mut ids = IdSource::seeded(seed);
    let mut level = Level::new(&format!("Circuit {seed}"), Mode::Race, &mut ids);
    let points = (0..POINTS).map(|index| {
        let angle = TAU * f64::from(index) / f64::from(POINTS);
        let wave = |turns: f64| (turns * angle + turns * turns * seed as f64).sin();
        let radius_m = 690.0 + 150.0 * wave(3.0) + 70.0 * wave(7.0) + 22.0 * wave(16.0);
        let (x_m, y_m, z_m) = (radius_m * angle.cos(), 8.0 + 8.0 * wave(2.0), radius_m * angle.sin());
        SplinePoint { id: ids.fresh(), x_m, y_m, z_m, left_m: 6.0, right_m: 6.0, bank_deg: 0.0 }
    });
    let points: Vec<SplinePoint> = points.collect();
    let props = ["oak", "pine", "bush"].map(|asset| WeightedProp { asset: asset.into(), weight: 1.0 }).into();
    let end = Anchor { piece: points[points.len() - 1].id, along: 1.0 };
    let trees = Scatter { end, props, spacing_m: 12.0, near_offset: 2.0, far_offset: 4.0, ..Scatter::default() };
    level
        .add(Object::new(Kind::Scatter(trees), Place::Road { piece: points[0].id, along: 0.0, offset: 0.0 }), &mut ids);
    let mut road = RoadPlan::from_points(ids.fresh(), points, true);
    (road.style.left_barrier, road.style.right_barrier) = (true, true);
    level.roads = vec![road];
    level
}

fn write_source(folder: &Path, levels: &[Level]) -> PathBuf {
    let names = levels.iter().map(|level| {
        let name = format!("{}{LEVEL_ENDING}", level.name);
        level.save(&folder.join(&name)).unwrap();
        name
    });
    let path = folder.join("circuits.pack.ron");
    PackSource { title: "Circuits".into(), levels: names.collect() }.save(&path).unwrap();
    path
}

fn export_s(source: &Path) -> f64 {
    let (began, watch) = (Instant::now(), Watch { cancel: &Cancel::default(), level_done: &|| () });
    export(&Playlist::open(source).unwrap(), &source.with_extension("chpack"), watch)
        .unwrap_or_else(|error| panic!("{error}"));
    began.elapsed().as_secs_f64()
}

/// From the file to the first tick. The window and its first frame come on top.
fn slowest_start_s(source: &Path) -> f64 {
    export_s(source);
    let pack = source.with_extension("chpack");
    let times_s = (0..PackSource::load(source).unwrap().levels.len()).map(|index| {
        let began = Instant::now();
        let source = Playlist::open(&pack).unwrap().levels.swap_remove(index);
        let world = source.world().unwrap();
        let venue = source.venue(&world, world.level.mode, &Cancel::default()).unwrap();
        Game::start(world.level.mode, &venue, &Setup::default()).unwrap().step(&venue, None, &mut Vec::new());
        let took_s = began.elapsed().as_secs_f64();
        println!("{:<58} {:>12}", format!("  open it and start {}", world.level.name), format!("{took_s:.3} s"));
        took_s
    });
    times_s.fold(0.0, f64::max)
}

/// Known only on Linux.
fn peak_memory_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib: f64 =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024.0)
}
