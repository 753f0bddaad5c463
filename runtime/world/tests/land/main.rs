//! Laying levels on real land.

mod files;
mod ground;
mod profiles;
mod surroundings;

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::elevation::ElevationFile;
use chicane_formats::{IdSource, Level, Mode, RoadPlan, SplinePoint};
use chicane_world::land::{self, Heightmap, Laid, LandOptions};
use chicane_world::{Cancel, Road, World};

/// The heightmaps here are this wide, with black at 0 m.
const WIDTH_M: f64 = 4_000.0;
const WHITE_M: f64 = 2_000.0;
const SIDE_PX: u32 = 400;

/// A race on a level spline, 10 m wide.
fn level_through(places: &[(f64, f64)], closed: bool) -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Race, ids);
    let point =
        |&(x_m, z_m)| SplinePoint { id: ids.fresh(), x_m, z_m, left_m: 5.0, right_m: 5.0, ..SplinePoint::default() };
    let points = places.iter().map(point).collect();
    level.roads.push(RoadPlan::from_points(ids.fresh(), points, closed));
    level
}

/// A lap of about 2.6 km round the origin.
fn ring() -> Level {
    level_through(
        &[(-500.0, 0.0), (-300.0, -300.0), (300.0, -300.0), (500.0, 0.0), (300.0, 300.0), (-300.0, 300.0)],
        true,
    )
}

fn hills_m(x_m: f64, z_m: f64) -> f64 {
    900.0 + 12.0 * libm::sin(x_m / 130.0) + 9.0 * libm::cos(z_m / 110.0) + 0.02 * x_m
}

fn heightmap(height_m: impl Fn(f64, f64) -> f64) -> ElevationFile {
    let on_map = |pixel: u32| ((f64::from(pixel) + 0.5) / f64::from(SIDE_PX) - 0.5) * WIDTH_M;
    let shade =
        |index: u32| (height_m(on_map(index % SIDE_PX), on_map(index / SIDE_PX)) / WHITE_M * 65_535.0).round() as u16;
    let pixels: Vec<u8> = (0..SIDE_PX * SIDE_PX).flat_map(|index| shade(index).to_be_bytes()).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE_PX, SIDE_PX);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    ElevationFile::from_reader(Path::new("hills.png"), Cursor::new(bytes)).unwrap()
}

fn sized() -> LandOptions {
    let mut options = LandOptions::default();
    options.heightmap = Some(Heightmap::new(WIDTH_M, WHITE_M));
    options
}

/// The track's middle must be the origin, for `height_m` to be by the level's own map.
fn lay_on(level: &Level, height_m: impl Fn(f64, f64) -> f64) -> Laid {
    land::lay(level, &mut heightmap(height_m), &sized(), &Cancel::default()).unwrap()
}

fn world_of(level: &Level) -> Arc<World> {
    World::build(level.clone(), Catalog::builtin())
}

fn datum_m(level: &Level) -> f64 {
    level.land().unwrap().datum_m()
}

/// The grade of each segment.
fn grades(road: &Road) -> Vec<f64> {
    let segments = road.segments().iter().enumerate();
    segments.map(|(index, segment)| (road.far(index).position.y - segment.near.position.y) / segment.length_m).collect()
}

fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(f64::abs).fold(0.0, f64::max)
}
