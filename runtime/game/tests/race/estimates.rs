//! The provisional lap time, against the one that is driven.

use chicane_formats::Level;
use chicane_game::race::estimated_change_s;
use chicane_game::{Driver, Venue};

use crate::levels::{level_through, stadium, venue};
use crate::run::{Run, bots};

fn standing_lap_s(venue: &Venue) -> f64 {
    Run::new(venue, &bots(1, Driver::Ace, 1)).finish().car(0).laps[0].time_s
}

fn winding_stage() -> Level {
    level_through((0..24).map(|point| [f64::from(point) * 60.0, 0.0, 45.0 * libm::sin(f64::from(point))]), false)
}

#[test]
fn solving_round_an_edit_gives_the_change_in_the_lap() {
    // The stage is one long slalom, where a little more room at the edges is worth most.
    for (level, points, within_s) in [(stadium(), [22, 23, 25, 52], 0.05), (winding_stage(), [3, 8, 14, 20], 0.08)] {
        let (before, mut largest_s) = (venue(level.clone()), 0.0_f64);
        let before_s = standing_lap_s(&before);
        for index in points {
            let mut edited = level.clone();
            let point = &mut edited.roads[0].points_mut().unwrap()[index];
            (point.x_m, point.z_m) = (point.x_m + 3.0, point.z_m - 4.0);
            let after = venue(edited);
            let (driven_s, estimated_s) =
                (standing_lap_s(&after) - before_s, estimated_change_s(&before.world, &after.world).unwrap());
            assert!((driven_s - estimated_s).abs() < within_s, "point {index}: {estimated_s} for {driven_s}");
            largest_s = largest_s.max(driven_s.abs());
        }
        assert!(largest_s > 0.08, "no edit changes the lap by more than {largest_s} s");
    }
}

#[test]
fn a_road_that_has_nothing_in_common_with_the_last_has_no_estimate() {
    let mut moved = stadium();
    moved.roads[0].points_mut().unwrap().iter_mut().for_each(|point| point.x_m *= 1.1);
    assert_eq!(estimated_change_s(&venue(stadium()).world, &venue(moved).world), None);
}
