//! `import --land`.

use std::path::{Path, PathBuf};

use chicane_formats::Location;
use serde_json::{Value, json};

use crate::manual::follow_in;
use crate::studio::Studio;

fn with_files() -> Studio {
    let studio = Studio::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/land");
    studio.write("slope.tif", std::fs::read(fixtures.join("utm-strips-lzw.tif")).unwrap());
    studio.write("ramp.png", std::fs::read(fixtures.join("ramp.png")).unwrap());
    studio.write("line.csv", "x_m,y_m\n0,0\n300,40\n600,0\n");
    studio
}

#[test]
fn a_file_that_cannot_be_placed_names_the_flag_that_places_it() {
    let studio = with_files();
    studio.run("import line.csv -o a.level.ron --land slope.tif").fails(1, "--land-at LON,LAT");
    studio.run("import line.csv -o a.level.ron --land slope.tif --land-at 7,46").fails(1, "doesn't cover the track");
    studio.run("import line.csv -o a.level.ron --land ramp.png").fails(1, "--land-size WIDTH,HEIGHT");
    studio.run("import line.csv -o a.level.ron --land ramp.png --land-size 0,9").fails(1, "a width of 0");
    studio.run("import line.csv -o a.level.ron --land ramp.png --land-size 900").fails(2, "two numbers");
    assert!(!studio.path("a.level.ron").exists());
}

#[test]
fn a_level_on_land_needs_its_elevation_file_no_more() {
    let studio = with_files();
    studio.ok("import line.csv -o a.level.ron --land slope.tif --land-at -1.02,52.07");
    let made = studio.json("import line.csv -o b.level.ron --land ramp.png --land-size 1000,100");
    assert!(made["changes"].to_string().contains("at up to 10%"), "{made}");
    for (level, file) in [("a", "slope.tif"), ("b", "ramp.png")] {
        std::fs::remove_file(studio.path(file)).unwrap();
        studio.ok(&format!("check {level}.level.ron"));
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_ace_drives_the_canyon_on_either_file() {
    let folder = PathBuf::from(std::env::var_os("CHICANE_REFERENCE").unwrap()).join("land");
    let (studio, path) = (Studio::new(), |name: &str| folder.join(name).display().to_string());
    for file in ["canyon-utm.tif", "canyon-degrees.tif"] {
        studio
            .run_args(&["import", &path("canyon-road.gpx"), "-o", "a.level.ron", "--force", "--land", &path(file)])
            .with_status(0);
        // A bot that can't finish is one of the checks.
        studio.ok("check a.level.ron --strict");
    }
}

#[test]
fn the_importing_page_leads_from_a_map_and_its_land_to_a_raced_circuit() {
    let studio = with_files();
    std::fs::rename(studio.path("slope.tif"), studio.path("land.tif")).unwrap();
    let on_oval = |step: u32| {
        let [east, north] = glam::DVec2::from_angle(std::f64::consts::TAU * f64::from(step % 60) / 60.0).to_array();
        let [lon, lat] = Location::new(-1.02, 52.07, 1.0).degrees_of([280.0 * east, 130.0 * north]);
        json!({"lon": lon, "lat": lat})
    };
    let half = |first: u32| {
        let geometry: Vec<Value> = (first..=first + 30).map(on_oval).collect();
        json!({"type": "way", "geometry": geometry, "tags": {"highway": "raceway", "oneway": "yes"}})
    };
    studio.write("circuit.json", json!({"elements": [half(0), half(30)]}).to_string());

    assert!(follow_in(&studio, "importing.md") >= 2);
    let level = studio.text("dressed.level.ron");
    assert!(level.contains("OpenStreetMap contributors") && level.contains("Tyres"));
}
