//! Flies the balloon. It lays a grid of lanes over the next few seconds, and takes the path that is worth most.

use chicane_formats::{BalloonSettings, FlightKind};
use glam::DVec2;

use super::{ARRIVAL_S, Flight};

pub(super) const TICKS_BETWEEN_PLANS: u64 = 3;
const LANES: usize = 41;
const MOST_ROWS: usize = 64;
const LOOK_AHEAD_S: f64 = 3.5;
/// The share of the balloon's steering that a plan counts on. The rest makes up for its lag.
const STEERING_SHARE: f64 = 0.7;
/// An obstacle is kept this far off where there is room.
const BERTH_M: f64 = 2.0;

/// What things are worth, in cans.
const HIT_COST: f64 = 200.0;
const NEAR_MISS_COST: f64 = 4.0;
const CLOUD_COST: f64 = 0.05;
const BONUS_WORTH: f64 = 2.0;
const STREAK_WORTH: f64 = 3.0;
/// A change of lane costs a little, and more the later it is left.
const LANE_CHANGE_COST: f64 = 0.0005;

type Row = [f64; LANES];

/// Lanes across the balloon's reach, and rows ahead. In the time of one row it can move by one lane.
struct Grid {
    reach_m: f64,
    /// The size of a cell, across and ahead.
    cell_m: DVec2,
    worth: Vec<Row>,
}

/// How far to the right the balloon should head for now.
pub(super) fn aim_m(flight: &Flight, rules: &BalloonSettings) -> f64 {
    let lane_m = 2.0 * rules.reach_m / (LANES - 1) as f64;
    let row_s = lane_m / (STEERING_SHARE * rules.steer_speed_mps);
    let rows = ((LOOK_AHEAD_S / row_s) as usize).clamp(2, MOST_ROWS);
    let cell_m = DVec2::new(lane_m, row_s * flight.velocity_mps.y.max(1.0));
    let mut grid = Grid { reach_m: rules.reach_m, cell_m, worth: vec![[0.0; LANES]; rows] };
    grid.mark_items(flight, rules);
    grid.add_best_futures();

    let rows_to_aim = ((ARRIVAL_S / row_s).round() as usize).clamp(1, rows - 1);
    let start = grid.lane_at(flight.right_m);
    let lane = (1..=rows_to_aim).fold(start, |lane, row| best_step(&grid.worth[row], lane, row).0);
    grid.right_m(lane)
}

impl Grid {
    fn right_m(&self, lane: usize) -> f64 {
        lane as f64 * self.cell_m.x - self.reach_m
    }

    fn lane_at(&self, right_m: f64) -> usize {
        (((right_m + self.reach_m) / self.cell_m.x).round() as usize).min(LANES - 1)
    }

    fn mark_items(&mut self, flight: &Flight, rules: &BalloonSettings) {
        let status = flight.status;
        let can_worth = if status.load < rules.load_limit { 1.0 } else { 0.1 };
        for (item, place) in flight.stream.items().filter(|(item, _)| !item.spent) {
            let reach_m = item.marker.radius_m + rules.radius_m;
            match item.marker.kind {
                FlightKind::Obstacle => {
                    self.avoid(place, reach_m, HIT_COST);
                    self.avoid(place, reach_m + BERTH_M, NEAR_MISS_COST);
                }
                FlightKind::Cloud => self.avoid(place, reach_m, CLOUD_COST),
                FlightKind::Can => self.seek(place, reach_m, can_worth),
                FlightKind::DropZone => self.seek(place, reach_m, STREAK_WORTH + f64::from(status.load)),
                FlightKind::Magnet | FlightKind::Shield | FlightKind::DoubleScore => {
                    self.seek(place, reach_m, BONUS_WORTH)
                }
            }
        }
    }

    /// Charges for every cell that a disc touches.
    fn avoid(&mut self, place: DVec2, reach_m: f64, cost: f64) {
        let [first, last] = [-reach_m, reach_m].map(|edge_m| ((place.y + edge_m) / self.cell_m.y).round() as usize);
        for row in first..=last.min(self.worth.len() - 1) {
            let gap_m = ((row as f64 * self.cell_m.y - place.y).abs() - self.cell_m.y / 2.0).max(0.0);
            if gap_m < reach_m {
                self.add(row, place.x, (reach_m * reach_m - gap_m * gap_m).sqrt(), -cost);
            }
        }
    }

    /// Pays for passing well inside a disc, in one row only so that it is counted once.
    fn seek(&mut self, place: DVec2, reach_m: f64, worth: f64) {
        let row = ((place.y / self.cell_m.y).round() as usize).max(1);
        if place.y > 0.0 && row < self.worth.len() {
            self.add(row, place.x, (reach_m - self.cell_m.x).max(self.cell_m.x / 2.0), worth);
        }
    }

    fn add(&mut self, row: usize, right_m: f64, half_width_m: f64, worth: f64) {
        for lane in self.lane_at(right_m - half_width_m)..=self.lane_at(right_m + half_width_m) {
            if (self.right_m(lane) - right_m).abs() <= half_width_m {
                self.worth[row][lane] += worth;
            }
        }
    }

    /// Makes each cell worth the best path that starts in it.
    fn add_best_futures(&mut self) {
        for row in (1..self.worth.len() - 1).rev() {
            let next = self.worth[row + 1];
            for (lane, worth) in self.worth[row].iter_mut().enumerate() {
                *worth += best_step(&next, lane, row + 1).1;
            }
        }
    }
}

/// The best lane of `next` that can be reached from `lane`, and its worth.
fn best_step(next: &Row, lane: usize, row: usize) -> (usize, f64) {
    let mut best = (lane, next[lane]);
    for other in [lane.saturating_sub(1), (lane + 1).min(LANES - 1)] {
        let worth = next[other] - LANE_CHANGE_COST * row as f64;
        if worth > best.1 {
            best = (other, worth);
        }
    }
    best
}
