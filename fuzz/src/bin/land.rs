//! A road is laid on any elevation file that opens, and the level that comes out must save and build.
#![no_main]

use std::io::Cursor;

use chicane_formats::elevation::ElevationFile;
use chicane_formats::{IdSource, Level, Mode, RoadPlan, SplinePoint};
use chicane_fuzz::{named, save_and_build};
use chicane_world::Cancel;
use chicane_world::land::{self, Heightmap, LandOptions};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    chicane_fuzz::mutate(buffer, size, most, seed)
});

fuzz_target!(|input: &[u8]| {
    let Some((name, bytes)) = named(input) else { return };
    let Ok(mut file) = ElevationFile::from_reader(name.as_ref(), Cursor::new(bytes.to_vec())) else { return };
    let mut options = LandOptions::default();
    options.at_deg = land::middle_of(&file);
    options.heightmap = Some(Heightmap::new(1_000.0, 300.0));
    if let Ok(laid) = land::lay(&short_stage(), &mut file, &options, &Cancel::default()) {
        save_and_build(laid.level);
    }
});

fn short_stage() -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Stage", Mode::Race, ids);
    let points = [0.0, 200.0].map(|x_m| SplinePoint { id: ids.fresh(), x_m, ..SplinePoint::default() });
    level.roads.push(RoadPlan::from_points(ids.fresh(), points.to_vec(), false));
    level
}
