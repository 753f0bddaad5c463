//! Obstacles that leave no way through: a closed row, or gaps too far apart to steer between at top speed.

use chicane_formats::{BalloonSettings, FlightKind, FlightTile};
use chicane_world::World;
use chicane_world::flight::{self, Marker, Plane};
use glam::DVec2;

use crate::checks::Problem;
use crate::checks::edits::Delete;

const CODE: &str = "no-way-through";
/// How far the search moves ahead at a time.
const STEP_M: f64 = 0.5;

/// Stretches across the flight path, from left to right, each as its two ends.
type Openings = Vec<[f64; 2]>;

pub(super) fn check(world: &World) -> Vec<Problem> {
    let rules = &world.level.settings.balloon;
    let problems = world.level.flight_tiles.iter().filter_map(|tile| {
        let mut obstacles: Vec<Marker> =
            flight::markers(world, tile.id).filter(|marker| marker.kind == FlightKind::Obstacle).collect();
        obstacles.retain(|obstacle| obstacle.centre.y.abs() <= flight::side_m(&world.level));
        let stuck = dead_end(&obstacles, rules)?;
        Some(problem(world, tile, &obstacles, stuck))
    });
    problems.collect()
}

fn problem(world: &World, tile: &FlightTile, obstacles: &[Marker], stuck: DVec2) -> Problem {
    let message = format!("The obstacles on the tile \"{}\" leave no way through at top speed", tile.name);
    let problem = Problem::error(CODE, message).about(tile.id).at(Plane::of(&world.level).to_world(stuck));
    let gap_m = |obstacle: &&Marker| obstacle.centre.distance(stuck) - obstacle.radius_m;
    let nearest = obstacles.iter().min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)));
    nearest
        .into_iter()
        .fold(problem, |problem, obstacle| problem.about(obstacle.source).fix(Delete(vec![obstacle.source])))
}

/// Follows every place that the balloon could be in, and returns where the last of them ends.
fn dead_end(obstacles: &[Marker], rules: &BalloonSettings) -> Option<DVec2> {
    let reach_m = |obstacle: &Marker| obstacle.radius_m + rules.radius_m;
    let first_m = obstacles.iter().map(|obstacle| obstacle.centre.y - reach_m(obstacle)).reduce(f64::min)?;
    let last_m = obstacles.iter().map(|obstacle| obstacle.centre.y + reach_m(obstacle)).reduce(f64::max)?;
    let drift_m = STEP_M * rules.steer_speed_mps / rules.top_speed_mps;
    let mut open: Openings = vec![[-rules.reach_m, rules.reach_m]];
    for step in 0..=((last_m - first_m) / STEP_M) as usize {
        let ahead_m = first_m + step as f64 * STEP_M;
        let last_seen_m = (open[0][0] + open[0][1]) / 2.0;
        open = widened(&open, drift_m, rules.reach_m);
        for obstacle in obstacles {
            let (reach_m, away_m) = (reach_m(obstacle), ahead_m - obstacle.centre.y);
            if away_m.abs() < reach_m {
                let half_m = (reach_m * reach_m - away_m * away_m).sqrt();
                open = without(&open, [obstacle.centre.x - half_m, obstacle.centre.x + half_m]);
            }
        }
        if open.is_empty() {
            return Some(DVec2::new(last_seen_m, ahead_m));
        }
    }
    None
}

fn widened(open: &Openings, by_m: f64, reach_m: f64) -> Openings {
    let mut wider: Openings = Vec::new();
    for [left_m, right_m] in
        open.iter().map(|[left_m, right_m]| [(left_m - by_m).max(-reach_m), (right_m + by_m).min(reach_m)])
    {
        match wider.last_mut() {
            Some([_, end_m]) if *end_m >= left_m => *end_m = right_m,
            _ => wider.push([left_m, right_m]),
        }
    }
    wider
}

fn without(open: &Openings, [from_m, to_m]: [f64; 2]) -> Openings {
    let parts = open.iter().flat_map(|&[left_m, right_m]| [[left_m, right_m.min(from_m)], [left_m.max(to_m), right_m]]);
    parts.filter(|[left_m, right_m]| left_m < right_m).collect()
}
