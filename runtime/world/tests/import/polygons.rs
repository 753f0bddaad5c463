//! Tables with corner radii.

use std::f64::consts::{FRAC_PI_2, PI};

use chicane_assets::Catalog;
use chicane_formats::Kind;
use chicane_formats::track::TrackFormat;
use chicane_world::fit::{Change, ImportOptions, Imported, Size};
use chicane_world::{Road, World};
use glam::DVec2;

use crate::{flipped_segments, import_text, import_text_with, road_of, steepest_grade};

const RECTANGLE: &str = "x_m,y_m,corner_radius_m\n0,0,25\n900,0,120\n900,400,60\n0,400,40\n";
const RECTANGLE_M: f64 = 2_600.0 - (2.0 - FRAC_PI_2) * 245.0;

fn polygon(text: &str) -> (Road, Imported) {
    let imported = import_text(text, TrackFormat::Csv).unwrap();
    (road_of(&imported), imported)
}

fn radii_m(road: &Road) -> Vec<f64> {
    road.pieces().iter().filter_map(|piece| road.corner(piece.id)).map(|corner| corner.radius_m().round()).collect()
}

#[test]
fn a_polygon_has_its_exact_radii_straights_and_length() {
    for text in [RECTANGLE.to_owned(), format!("{RECTANGLE}0,0,\n"), format!("{RECTANGLE}0,200,0\n0,0,25\n")] {
        let (road, _) = polygon(&text);
        assert!(road.is_closed() && (road.length_m() - RECTANGLE_M).abs() < 0.05, "{}", road.length_m());
        assert_eq!(radii_m(&road), [25.0, 120.0, 60.0, 40.0]);
        assert!((30..770).all(|distance_m| road.frame_at(distance_m.into()).position.z.abs() < 0.001));
    }
}

#[test]
fn the_grid_stands_on_a_straight() {
    for text in [RECTANGLE.to_owned(), RECTANGLE.replace("0,0,25\n", "300,0,\n") + "0,0,25\n"] {
        let (road, imported) = polygon(&text);
        let world = World::build(imported.level, Catalog::builtin());
        let grid = world.level.objects.iter().find(|object| matches!(object.kind, Kind::StartGrid(_))).unwrap();
        let at = world.pose_of(grid).unwrap().position;
        assert!((100.0..780.0).contains(&at.x) && (road.length_m() - RECTANGLE_M).abs() < 0.05, "{at}");
    }
}

#[test]
fn a_polygon_whose_ends_have_no_radius_is_a_stage() {
    let (road, _) = polygon("x_m,y_m,corner_radius_m\n0,0,\n500,0,50\n500,100,50\n0,100,0\n");
    assert!(!road.is_closed() && (road.length_m() - 900.0 - 50.0 * PI).abs() < 0.05);
}

#[test]
fn heights_widths_and_banks_are_kept_and_turn_round_with_the_lap() {
    let text = "x,y,z,left_m,right_m,bank_deg,corner_radius_m\n0,0,0,4,6,,25\n900,0,9,4,6,-8,120\n450,600,0,4,6,,60\n";
    let options = ImportOptions { reversed: true, size: Size::Scale(2.0), ..ImportOptions::default() };
    let imported = import_text_with(text, TrackFormat::Csv, options).unwrap();
    let point = imported.level.road().unwrap().points()[2];
    assert_eq!([point.x_m, point.y_m, point.left_m, point.right_m, point.bank_deg], [1_800.0, 18.0, 12.0, 8.0, 8.0]);
    assert_eq!(radii_m(&road_of(&imported)), [50.0, 120.0, 240.0]);
}

#[test]
fn a_polygon_takes_the_length_that_it_is_given() {
    let options = ImportOptions { size: Size::LengthM(3_500.0), ..ImportOptions::default() };
    let road = road_of(&import_text_with(RECTANGLE, TrackFormat::Csv, options).unwrap());
    assert!((road.length_m() - 3_500.0).abs() < 0.05);
}

#[test]
fn radii_that_do_not_fit_are_refused_by_their_corners() {
    let refusal = import_text(&RECTANGLE.replace(",60", ",380"), TrackFormat::Csv).unwrap_err();
    assert!(refusal.contains("corner 3, at (900, 400), has room for a radius of 304.0 m, not 380.0 m"), "{refusal}");
    assert!(!refusal.contains("corner 1"));
}

#[test]
fn a_corner_without_a_radius_and_one_too_tight_for_its_width_are_reported() {
    let (road, imported) = polygon(&RECTANGLE.replace(",60", ",").replace(",40\n", ",4\n"));
    assert!(imported.changes.iter().any(|change| matches!(change, Change::RadiusChosen { number: 3, .. })));
    assert!(imported.changes.iter().any(|change| matches!(change, Change::Narrowed { .. })));
    assert_eq!(flipped_segments(&road), 0);
}

#[test]
fn a_polygon_that_crosses_itself_gets_a_bridge_and_keeps_its_corners() {
    let (road, _) = polygon("x_m,y_m,corner_radius_m\n0,0,40\n900,400,40\n900,0,50\n0,400,50\n");
    assert_eq!(radii_m(&road), [40.0, 40.0, 50.0, 50.0]);
    let highest =
        road.segments().iter().map(|segment| segment.near).max_by(|a, b| a.position.y.total_cmp(&b.position.y));
    assert!(highest.unwrap().position.y > 6.0 && highest.unwrap().map().distance(DVec2::new(450.0, -200.0)) < 40.0);
    assert!(steepest_grade(&road) < 0.08);
}

#[test]
fn an_imported_race_has_no_lakes() {
    let world = World::build(polygon(RECTANGLE).1.level, Catalog::builtin());
    let water_m = world.level.settings.terrain.water_level_m;
    let places = (0..400).map(|step| DVec2::new((step % 20).into(), (step / 20).into()) * 90.0 - 900.0);
    let lowest_m = places.map(|map| world.terrain.height_at(map)).fold(0.0, f64::min);
    assert!(lowest_m < -7.0 && lowest_m > water_m + 1.0, "{lowest_m}");
}
