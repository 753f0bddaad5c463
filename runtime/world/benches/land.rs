//! Laying a circuit on an elevation file of 10,000 by 10,000 pixels, and what that land adds to an edit.
//!
//! Each file is read in a process of its own, so that the memory is that of the reading alone.
#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::f64::consts::TAU;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use chicane_assets::Catalog;
use chicane_formats::elevation::ElevationFile;
use chicane_formats::{IdSource, Level, Mode, RoadPlan, SplinePoint};
use chicane_world::land::{self, LandOptions};
use chicane_world::maths::forward;
use chicane_world::{Cancel, WorldBuilder};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype};
use tiff::tags::Tag;

const SIDE_PX: u32 = 10_000;
const LAP_M: f64 = 7_000.0;
const POINTS: u32 = 140;
const FILE_TO_READ: &str = "CHICANE_BENCH_LAND";

fn main() {
    if let Some(path) = std::env::var_os(FILE_TO_READ) {
        return measure(Path::new(&path));
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("land.tif");
    let deflate = Compression::Deflate(DeflateLevel::Fast);
    for (name, pixel_m, compression, strip_rows) in [
        ("30 m pixels, Deflate", 30.0, deflate, 8),
        ("0.5 m pixels, all of them needed, plain", 0.5, Compression::Uncompressed, SIDE_PX),
        ("the same, LZW", 0.5, Compression::Lzw, 8),
        ("the same, Deflate in one strip", 0.5, deflate, SIDE_PX),
    ] {
        write_file(&path, pixel_m, compression, strip_rows);
        println!("10,000 by 10,000 floats: {name}");
        assert!(Command::new(std::env::current_exe().unwrap()).env(FILE_TO_READ, &path).status().unwrap().success());
    }
}

/// Rolling hills in UTM, with a few centimetres of noise, as a laser survey has.
fn write_file(path: &Path, pixel_m: f64, compression: Compression, strip_rows: u32) {
    let wave = |pixel: u32, length_m: f64| (20.0 * libm::sin(f64::from(pixel) * pixel_m / length_m)) as f32;
    let across_m: Vec<f32> = (0..SIDE_PX).map(|column| wave(column, 310.0)).collect();
    let mut heights_m = Vec::with_capacity((SIDE_PX * SIDE_PX) as usize);
    for row in 0..SIDE_PX {
        let (down_m, mut random) = (500.0 + wave(row, 230.0), chicane_world::Random::new(&[row.into()]));
        heights_m.extend(across_m.iter().map(|across_m| down_m + across_m + random.between(0.0, 0.05) as f32));
    }
    let mut encoder =
        TiffEncoder::new(BufWriter::new(File::create(path).unwrap())).unwrap().with_compression(compression);
    let mut image = encoder.new_image::<colortype::Gray32Float>(SIDE_PX, SIDE_PX).unwrap();
    image.rows_per_strip(strip_rows).unwrap();
    let tags = image.encoder();
    tags.write_tag(Tag::ModelPixelScaleTag, &[pixel_m, pixel_m, 0.0][..]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 400_000.0, 5_500_000.0, 0.0][..]).unwrap();
    tags.write_tag(Tag::GeoKeyDirectoryTag, &[1_u16, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32_632][..]).unwrap();
    image.write_data(&heights_m).unwrap();
}

fn ring() -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Ring", Mode::Race, ids);
    let points = (0..POINTS).map(|step| {
        let map = forward(TAU * f64::from(step) / f64::from(POINTS)) * LAP_M / TAU;
        SplinePoint { id: ids.fresh(), x_m: map.x, z_m: map.y, ..SplinePoint::default() }
    });
    let points = points.collect();
    level.roads.push(RoadPlan::from_points(ids.fresh(), points, true));
    level
}

fn measure(path: &Path) {
    let start = Instant::now();
    let mut file = ElevationFile::open(path).unwrap();
    let mut options = LandOptions::default();
    options.at_deg = land::middle_of(&file);
    let mut level = land::lay(&ring(), &mut file, &options, &Cancel::default()).unwrap().level;
    let saved_kib = level.to_ron().len() >> 10;
    report("  opening, laying and saving", start.elapsed().as_secs_f64(), "s", 5.0);
    if let Some(peak_mib) = peak_mib() {
        report("  peak memory", peak_mib, "MiB", 500.0);
    }

    let with_ms = edit_ms(&level);
    level.set_land(None);
    println!(
        "  a level of {saved_kib} KiB. Moving a point and making its tile: {with_ms:.2} ms, and {:.2} ms on seeded land",
        edit_ms(&level)
    );
}

fn edit_ms(level: &Level) -> f64 {
    let (mut builder, mut level) = (WorldBuilder::default(), level.clone());
    let times_ms = (0..50).map(|_| {
        let start = Instant::now();
        level.roads[0].points_mut().unwrap()[0].x_m += 0.1;
        let world = builder.build(Arc::new(level.clone()), Catalog::builtin());
        std::hint::black_box(world.terrain.height_at(world.road.frame_at(0.0).map()));
        start.elapsed().as_secs_f64() * 1e3
    });
    times_ms.fold(f64::MAX, f64::min)
}

/// Only Linux says.
fn peak_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib: f64 =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024.0)
}

fn report(name: &str, figure: f64, unit: &str, most: f64) {
    println!(
        "{name:<58} {figure:>10.2} {unit}   target <= {most} {unit}   {}",
        if figure <= most { "ok" } else { "MISS" }
    );
}
