//! An imported race's start grid and checkpoints.

use chicane_formats::network::Role;
use chicane_formats::{Anchor, Checkpoint, IdSource, Kind, Level, Object, Place, StartGrid};

use super::Change;
use crate::network::Network;

const CHECKPOINT_SPACING_M: f64 = 500.0;
const FEWEST_CHECKPOINTS: usize = 3;
/// A checkpoint keeps this far from a junction.
const CHECKPOINT_CLEAR_M: f64 = 30.0;
/// The start line keeps this far from one, so that the cars are neither on it nor still in rows when they reach it.
const START_CLEAR_M: f64 = 80.0;
/// Clear places are looked for in steps of this.
const STEP_M: f64 = 10.0;

/// From the start line back to behind the last car.
pub(super) fn grid_length_m(level: &Level) -> f64 {
    let grid = StartGrid::default();
    f64::from(level.settings.race.racers.div_ceil(grid.columns) + 1) * grid.row_gap_m
}

/// A start grid, and checkpoints at even steps from it. A stage's grid leaves room behind it for the cars.
/// With `fixed_start_m` a lap starts there, and only its pit lanes count as other ways. Returns where the start is.
pub(super) fn add(
    level: &mut Level,
    network: &Network,
    fixed_start_m: Option<f64>,
    changes: &mut Vec<Change>,
    ids: &mut IdSource,
) -> Anchor {
    let (road, grid) = (&network.main().road, StartGrid::default());
    let start_m = match fixed_start_m {
        _ if !road.is_closed() => grid_length_m(level).min(road.length_m() / 2.0),
        Some(start_m) => start_m,
        None => lap_start_m(network),
    };
    if road.is_closed() && start_m != 0.0 && fixed_start_m.is_none() {
        changes.push(Change::StartMoved { at: road.frame_at(start_m).map(), distance_m: start_m });
    }
    let lap_m = road.length_m() - if road.is_closed() { 0.0 } else { start_m };
    let checkpoints = checkpoints_m(network, start_m, lap_m, fixed_start_m.is_some()).into_iter();
    let checkpoints = checkpoints.map(|distance_m| (Kind::Checkpoint(Checkpoint::default()), distance_m));
    for (kind, distance_m) in [(Kind::StartGrid(grid), start_m)].into_iter().chain(checkpoints) {
        let anchor = road.anchor_at(road.confine(distance_m)).unwrap_or_default();
        level.add(Object::new(kind, Place::by_road(anchor, 0.0)), ids);
    }
    road.anchor_at(start_m).unwrap_or_default()
}

/// The line's first point, if it is clear of junctions and only a pit lane bypasses it. Otherwise the nearest clear
/// place that every way passes.
fn lap_start_m(network: &Network) -> f64 {
    let road = &network.main().road;
    let is_clear = |distance_m: f64, may_face_pits: bool| {
        network.side_roads().iter().all(|side| {
            let Some(bypass) = side.bypass else { return true };
            let past_m = road.wrap(distance_m - bypass.start_m);
            let is_well_within = (START_CLEAR_M..bypass.length_m - START_CLEAR_M).contains(&past_m);
            (may_face_pits && side.role == Some(Role::Pit) && is_well_within)
                || (bypass.length_m + START_CLEAR_M..road.length_m() - START_CLEAR_M).contains(&past_m)
        })
    };
    if is_clear(0.0, true) {
        return 0.0;
    }
    let steps = 1..(road.length_m() / STEP_M / 2.0) as u32;
    let mut either_side = steps.flat_map(|step| [-1.0, 1.0].map(|way| road.wrap(way * f64::from(step) * STEP_M)));
    either_side.find(|&distance_m| is_clear(distance_m, false)).unwrap_or(0.0)
}

/// At even steps along the stretches that no side road bypasses.
fn checkpoints_m(network: &Network, start_m: f64, lap_m: f64, are_links_shut: bool) -> Vec<f64> {
    let count_on = |length_m: f64| ((length_m / CHECKPOINT_SPACING_M) as usize).max(FEWEST_CHECKPOINTS);
    if network.side_roads().is_empty() {
        let count = count_on(lap_m);
        return (1..=count).map(|index| start_m + lap_m * index as f64 / (count + 1) as f64).collect();
    }
    let is_shared = |distance_m: &f64| {
        network.side_roads().iter().all(|side| {
            let Some(bypass) = side.bypass else { return true };
            let past_m = network.ahead_m(bypass.start_m - CHECKPOINT_CLEAR_M, *distance_m);
            let is_between_mouths = (2.0 * CHECKPOINT_CLEAR_M..bypass.length_m).contains(&past_m);
            (are_links_shut && side.role != Some(Role::Pit) && is_between_mouths)
                || !(0.0..bypass.length_m + 2.0 * CHECKPOINT_CLEAR_M).contains(&past_m)
        })
    };
    let places_m = (0..(lap_m / STEP_M) as usize).map(|step| step as f64 * STEP_M);
    let places_m = places_m.filter(|ahead_m| (CHECKPOINT_CLEAR_M..lap_m - CHECKPOINT_CLEAR_M).contains(ahead_m));
    let shared_m: Vec<f64> = places_m.map(|ahead_m| start_m + ahead_m).filter(is_shared).collect();
    let length_m = shared_m.len() as f64 * STEP_M;
    let count = count_on(length_m).min((length_m / CHECKPOINT_CLEAR_M) as usize);
    (1..=count).map(|index| shared_m[index * shared_m.len() / (count + 1)]).collect()
}
