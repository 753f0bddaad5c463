//! Where a file lies, and what it fails to cover.

use std::path::{Path, PathBuf};

use chicane_formats::elevation::ElevationFile;
use chicane_formats::{Level, Location};
use chicane_world::fit::{ImportOptions, import_file};
use chicane_world::land::{self, Laid, LandError, LandOptions, Note};
use chicane_world::{Cancel, maths};
use glam::DVec2;

use crate::{datum_m, heightmap, largest, level_through, ring, sized, world_of};

/// Each is a slope about 1.1 km square, which is 500 m high at longitude -1.02, latitude 52.07.
fn lay_on_fixture(level: &Level, name: &str, at_deg: Option<[f64; 2]>) -> Result<Laid, LandError> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/land").join(name);
    let mut options = LandOptions::default();
    options.at_deg = at_deg;
    land::lay(level, &mut ElevationFile::open(&path).unwrap(), &options, &Cancel::default())
}

#[test]
fn a_level_with_no_place_is_put_where_it_is_told_and_remembers_it() {
    let level = level_through(&[(5_000.0, 700.0), (5_400.0, 700.0)], false);
    assert_eq!(lay_on_fixture(&level, "utm-strips-lzw.tif", None).unwrap_err(), LandError::NoLocation);
    let level = lay_on_fixture(&level, "utm-strips-lzw.tif", Some([-1.02, 52.07])).unwrap().level;
    let again = lay_on_fixture(&level, "degrees-tiles-deflate.tif", None).unwrap().level;
    for level in [level, again] {
        assert!((level.land().unwrap().height_at(5_200.0, 700.0) + datum_m(&level) - 500.0).abs() < 2.0);
    }
}

#[test]
fn the_land_shrinks_with_a_scaled_track() {
    let mut level = level_through(&[(-100.0, 0.0), (100.0, 0.0)], false);
    let [whole_m, half_m] = [1.0, 0.5].map(|scale| {
        level.set_location(Some(Location::new(-1.02, 52.07, scale)));
        let land = lay_on_fixture(&level, "degrees-tiles-deflate.tif", None).unwrap().level.land().unwrap().clone();
        land.height_at(200.0 * scale, 0.0) - land.height_at(0.0, 0.0)
    });
    assert!(whole_m > 50.0 && (half_m - whole_m / 2.0).abs() < 0.3, "{whole_m} {half_m}");
}

#[test]
fn a_file_that_does_not_cover_the_track_is_refused_with_both_extents() {
    let error = lay_on_fixture(&ring(), "degrees-tiles-deflate.tif", Some([-1.0, 52.07])).unwrap_err().to_string();
    assert!(error.contains("-1.0280 to -1.0120 and latitude 52.0650 to 52.0750"), "{error}");
    assert!(error.contains("track from longitude -1.0073 to -0.9927"), "{error}");

    let long = level_through(&[(0.0, 0.0), (4_100.0, 0.0)], false);
    let error = land::lay(&long, &mut heightmap(|_, _| 0.0), &sized(), &Cancel::default()).unwrap_err().to_string();
    assert!(error.contains("4000 m") && error.contains("4100 m"), "{error}");
}

#[test]
fn a_gap_under_the_road_is_reported_or_if_it_is_most_of_the_road_refused() {
    let lay = |half_m: f64| {
        lay_on_fixture(&level_through(&[(-half_m, 0.0), (half_m, 0.0)], false), "sparse.tif", Some([-1.02, 52.069]))
    };
    let notes = lay(500.0).unwrap().notes;
    assert!(
        notes.iter().any(|note| matches!(note, Note::Filled { under_road, .. } if (under_road - 0.44).abs() < 0.02)),
        "{notes:?}"
    );
    assert!(matches!(lay(150.0), Err(LandError::MostlyGaps(_))));
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_canyon_road_follows_its_surveyed_heights_on_either_file() {
    let folder = PathBuf::from(std::env::var_os("CHICANE_REFERENCE").unwrap()).join("land");
    let flat = import_file(&folder.join("canyon-road.gpx"), &ImportOptions::default()).unwrap().level;
    let table = std::fs::read_to_string(folder.join("canyon-road-heights.csv")).unwrap();
    let worlds = ["canyon-utm.tif", "canyon-degrees.tif"].map(|name| {
        let mut file = ElevationFile::open(&folder.join(name)).unwrap();
        world_of(&land::lay(&flat, &mut file, &LandOptions::default(), &Cancel::default()).unwrap().level)
    });
    for world in &worlds {
        let errors_m = table.lines().skip(1).map(|row| {
            let figures: Vec<f64> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
            let map = world.level.location().unwrap().map_of([figures[1], figures[2]]);
            let frame = world.road.frame_at(world.road.nearest(map.into()).unwrap().distance_m);
            frame.position.y + datum_m(&world.level) - figures[3]
        });
        let squares_m2: Vec<f64> = errors_m.map(|error_m| error_m * error_m).collect();
        let error_m = (squares_m2.iter().sum::<f64>() / squares_m2.len() as f64).sqrt();
        println!("{error_m:.2} m, with {} points in {} bytes", world.road.pieces().len(), world.level.to_ron().len());
        assert!(error_m < 2.5);
    }

    let middle = worlds[0].road.frame_at(1_000.0).map();
    let places = (0..36).map(|step| middle + maths::forward(f64::from(step * 10).to_radians()) * 800.0);
    let heights_m = |map: DVec2| worlds.each_ref().map(|world| world.terrain.height_at(map) + datum_m(&world.level));
    assert!(largest(places.clone().map(heights_m).map(|[utm_m, degrees_m]| utm_m - degrees_m)) < 8.0);
    assert!(largest(places.map(|map| heights_m(map)[0] - heights_m(middle)[0])) > 100.0);
}
