//! Real circuits, from the folder that `CHICANE_REFERENCE` names.

use std::path::{Path, PathBuf};

use chicane_formats::Mode;
use chicane_formats::track::{SurveyPoint, Track};
use chicane_world::fit::{Change, ImportOptions, Imported, Size, import_file};
use chicane_world::maths::on_map;
use glam::DVec2;

use crate::{flipped_segments, road_of, steepest_grade};

pub fn reference(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CHICANE_REFERENCE").unwrap()).join(path)
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let files: Vec<_> = reference(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files
}

fn points_of(path: &Path) -> Vec<SurveyPoint> {
    let Track::Survey(survey) = Track::load(path, None).unwrap() else { panic!("not a centre line") };
    survey.points().copied().collect()
}

fn import_sound(path: &Path, size: Size) -> Imported {
    let imported = import_file(path, &ImportOptions { size, ..ImportOptions::default() }).unwrap();
    let road = road_of(&imported);
    println!("{}: {:.0} m, {} points", imported.level.name, road.length_m(), road.pieces().len());
    imported.changes.iter().for_each(|change| println!("    {change}"));
    assert!(road.is_closed(), "{path:?}");
    assert_eq!(flipped_segments(&road), 0, "{path:?}");
    assert!(road.length_m() / road.pieces().len() as f64 >= 15.0, "{path:?}");
    imported
}

fn distance_to_loop(point: DVec2, corners: &[DVec2]) -> f64 {
    let legs = corners.iter().zip(corners.iter().cycle().skip(1));
    let gaps = legs
        .map(|(&a, &b)| point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))));
    gaps.fold(f64::INFINITY, f64::min)
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn a_surveyed_circuit_keeps_its_edges_and_length() {
    let tracks = files_in("circuits/tracks").into_iter().map(|path| (path, 1.0));
    let mut misses = Vec::new();
    for (path, scale) in tracks.chain([(reference("circuits/other/monza-one-tenth.csv"), 10.0)]) {
        let road = road_of(&import_sound(&path, Size::Scale(scale)));
        let points = points_of(&path);
        let count = points.len();
        let at = |index: usize| DVec2::new(points[index % count].east, -points[index % count].north) * scale;
        let widths_m = |index: usize| points[index].widths_m.unwrap().map(|width_m| width_m * scale);
        let is_tight = |&index: &usize| {
            let (before, after) = (at(index) - at(index + count - 1), at(index + 1) - at(index));
            let curvature =
                2.0 * before.perp_dot(after) / (before.length() * after.length() * (before + after).length());
            widths_m(index)[usize::from(curvature > 0.0)] * curvature.abs() > 0.8
        };
        let tight: Vec<DVec2> = (0..count).filter(is_tight).map(at).collect();
        let mut worst_m = 0.0_f64;
        for (side, outward) in [(0, -1.0), (1, 1.0)] {
            let built: Vec<DVec2> = road.segments().iter().map(|segment| on_map(segment.near.edges()[side])).collect();
            for index in (0..count).filter(|&index| tight.iter().all(|place| place.distance(at(index)) > 15.0)) {
                let across = (at(index + 1) - at(index + count - 1)).normalize().perp();
                worst_m = worst_m.max(distance_to_loop(at(index) + across * outward * widths_m(index)[side], &built));
            }
        }
        let length_m: f64 = (0..count).map(|index| at(index).distance(at(index + 1))).sum();
        let error = road.length_m() / length_m - 1.0;
        println!("    edges within {worst_m:.2} m, length {:+.3}%", error * 100.0);
        misses.extend((worst_m > 0.5 || error.abs() > 0.005).then_some(path));
    }
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn a_mapped_circuit_keeps_the_length_of_its_line() {
    const EARTH_RADIUS_M: f64 = 6_371_008.8;
    for path in files_in("circuits/geojson") {
        let legs = points_of(&path);
        let legs = legs.windows(2).map(|ends| {
            let east = (ends[1].east - ends[0].east) * libm::cos(ends[0].north.to_radians());
            libm::hypot(east, ends[1].north - ends[0].north).to_radians() * EARTH_RADIUS_M
        });
        let error = road_of(&import_sound(&path, Size::default())).length_m() / legs.sum::<f64>() - 1.0;
        println!("    length {:+.3}%", error * 100.0);
        assert!(error.abs() <= 0.01, "{path:?}");
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn a_drawing_takes_the_length_that_it_is_given() {
    let road = road_of(&import_sound(&reference("circuits/other/monza.svg"), Size::LengthM(5_793.0)));
    assert!((road.length_m() - 5_793.0).abs() < 3.0);
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn a_raw_recording_loses_its_parking_and_its_cliffs() {
    let imported = import_sound(&reference("circuits/other/car-drive.gpx"), Size::default());
    assert!(imported.changes.iter().any(|change| matches!(change, Change::ParkingTrimmed { .. })));
    assert!(steepest_grade(&road_of(&imported)) <= 0.2);
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn only_suzuka_gets_a_bridge() {
    for path in files_in("circuits/tracks") {
        let imported = import_file(&path, &ImportOptions::default()).unwrap();
        let bridges = imported.changes.iter().filter(|change| matches!(change, Change::Bridged { .. })).count();
        assert_eq!(bridges, usize::from(imported.level.name == "Suzuka"));
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn sections_make_an_arcade_level() {
    let imported = import_file(&reference("arcade/sections.csv"), &ImportOptions::default()).unwrap();
    assert_eq!((imported.level.mode, road_of(&imported).segments().len()), (Mode::Arcade, 6_705));
}
