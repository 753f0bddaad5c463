//! Grids that fit their road.

use chicane_formats::Level;
use chicane_game::Driver;
use chicane_world::course::grid_slots;

use crate::levels::{level_through, venue};
use crate::run::{Run, bots};

fn straight_stage(length_m: f64, half_widths_m: [f64; 3]) -> Level {
    let mut level = level_through([0.0, 0.1, 1.0].map(|share| [length_m * share, 0.0, 0.0]), false);
    for (point, half_m) in level.roads[0].points_mut().unwrap().iter_mut().zip(half_widths_m) {
        (point.left_m, point.right_m) = (half_m, half_m);
    }
    level
}

#[test]
fn twenty_bots_start_on_a_short_stage_and_all_finish() {
    let venue = venue(straight_stage(200.0, [5.0; 3]));
    assert_eq!(venue.track.as_ref().unwrap().course().racers_that_fit(20), 20);
    let run = Run::new(&venue, &bots(20, Driver::Ace, 1));
    let places: Vec<_> = run.cars().iter().map(|car| car.pose.position).collect();
    for (index, place) in places.iter().enumerate() {
        assert!(place.x > 1.0 && place.z.abs() < 4.0, "{place}");
        assert!(places[..index].iter().all(|other| other.distance(*place) > 2.1), "{place}");
    }
    let run = run.finish();
    assert!(run.cars().iter().all(|car| car.finished && car.resets == 0));
}

#[test]
fn a_grid_goes_single_file_where_the_road_behind_the_line_is_narrow() {
    for half_widths_m in [[2.2; 3], [2.2, 6.0, 6.0], [6.0, 2.2, 6.0]] {
        let venue = venue(straight_stage(400.0, half_widths_m));
        assert_eq!(venue.track.as_ref().unwrap().course().racers_that_fit(8), 8, "{half_widths_m:?}");
    }
}

#[test]
fn a_grid_that_cannot_hold_everyone_says_how_many_it_can() {
    let venue = venue(straight_stage(100.0, [2.2; 3]));
    let course = venue.track.as_ref().unwrap().course();
    // One column, 3 m apart, from 4 m to 49 m behind a line that is 50 m along.
    assert_eq!(course.racers_that_fit(64), 16);
    assert!(!grid_slots(&venue.world, 17).iter().all(|slot| course.holds_slot(slot)));
}
