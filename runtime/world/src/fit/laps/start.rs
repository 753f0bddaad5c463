//! Where a mapped lap starts, since its ways are in no order.

use chicane_formats::network::Role;
use glam::DVec2;
use rstar::RTree;

use super::joints::{along_m, legs_of};
use super::sides::Side;
use super::words::Name;
use crate::fit::line::Line;

/// A marked start counts if it is this close to the lap.
const MARK_REACH_M: f64 = 12.0;
const STEP_M: f64 = 10.0;
/// The start keeps this far from a junction, where it can.
const CLEAR_M: f64 = 100.0;
/// Turns count against a start from this many steps away, and by half at this many.
const SIGHT: isize = 60;
const HALF_SIGHT: f64 = 10.0;

/// What a start was taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StartClue {
    /// The map marks it.
    Marked,
    /// It is on the straightest road beside the pit lane.
    PitLane,
    /// It is on the straightest road of the lap.
    Straight,
}

/// The distance along a closed line.
pub(super) fn find(lap: &Line, sides: &[Side], marks: &[DVec2]) -> (f64, StartClue) {
    let (legs, lap_m) = (RTree::bulk_load(legs_of(lap, 0)), lap.length_m());
    let distance_of = |map: DVec2| legs.nearest_neighbor(map.to_array()).map_or(0.0, |leg| along_m(leg, map));
    let ends_of = |side: &Side| [0, side.line.leg_count()].map(|index| distance_of(side.line.points[index].map));
    let pit_lanes = sides.iter().filter(|side| matches!(side.role, Some((Role::Pit, _))));
    let main_pit_lane = pit_lanes.max_by_key(|side| {
        let name = Name::new(&side.name);
        (side.tally.length_m > 2.0 * CLEAR_M, name.is_only_of_pits(), !name.is_unusual(), side.tally.length_m as u64)
    });
    let is_by_pits = |distance_m: f64| {
        main_pit_lane
            .map(ends_of)
            .is_some_and(|[from_m, to_m]| (distance_m - from_m).rem_euclid(lap_m) < (to_m - from_m).rem_euclid(lap_m))
    };

    let is_on_lap =
        |mark: &&DVec2| legs.locate_within_distance(mark.to_array(), MARK_REACH_M * MARK_REACH_M).next().is_some();
    let marked_m = marks.iter().filter(is_on_lap).map(|&mark| distance_of(mark));
    if let Some(distance_m) = marked_m.max_by_key(|&distance_m| is_by_pits(distance_m)) {
        return (distance_m, StartClue::Marked);
    }

    let even = lap.resampled(STEP_M.max(lap_m / 20_000.0));
    let turns_rad: Vec<f64> = (0..even.points.len()).map(|index| even.turn_rad(index, 1).abs()).collect();
    let junctions_m: Vec<f64> = sides.iter().flat_map(ends_of).collect();
    let places = (0..turns_rad.len()).map(|index| {
        let distance_m = lap_m * index as f64 / turns_rad.len() as f64;
        let turning: f64 = (-SIGHT..=SIGHT)
            .map(|by| turns_rad[even.step(index, by)] / (1.0 + (by * by) as f64 / (HALF_SIGHT * HALF_SIGHT)))
            .sum();
        let is_crowded =
            junctions_m.iter().any(|junction_m| libm::remainder(junction_m - distance_m, lap_m).abs() < CLEAR_M);
        (!is_by_pits(distance_m), turning + f64::from(is_crowded), distance_m)
    });
    match places.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))) {
        Some((false, _, distance_m)) => (distance_m, StartClue::PitLane),
        place => (place.map_or(0.0, |place| place.2), StartClue::Straight),
    }
}
