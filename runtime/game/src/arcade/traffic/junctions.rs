//! How traffic splits at a fork, and merges where two roads join.
//!
//! Each road has its own cars. Near a junction a driver is shown the other road's too, and passes nobody. At a fork the
//! cars on the branch's side take it. At a join they go in the order that they will reach it, like a zip.

use chicane_formats::Id;
use chicane_formats::network::Role;
use chicane_world::network::{NetworkRoad, RoadPlace};
use chicane_world::{Network, Road};

use super::spawn::SLOT_M;
use super::{Obstacle, TrafficCar};
use crate::TICK_S;
use crate::arcade::Junction;

/// How far from the shared stretch drivers mind the other road, and keep their line.
const MINDED_M: f64 = 80.0;
/// Before a join's nose, a car on the other road counts as this much farther ahead for each metre that it has to go.
/// So a driver who is level with it drops back gently.
const SLACK_PER_M: f64 = 0.3;
/// Wider than any two roads that are about to join.
const SWEEP_M: f64 = 100.0;

/// Something that is on another road, as a driver on this one has to reckon with it.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub obstacle: Obstacle,
    /// Added to the gap behind it.
    pub slack_m: f64,
}

/// Whether traffic uses a road: the main one, or an alternative with no sharp turning at either end.
pub(super) fn carries_traffic(network: &Network, member: &NetworkRoad) -> bool {
    let mut ends = Junction::all_on(network, member.id).filter(|junction| junction.branch.id == member.id);
    member.role.is_none()
        || (member.is_raced() && member.role == Some(Role::Alternative) && ends.all(|end| end.is_gentle()))
}

/// A part of a road. On a closed road it may run on past the start.
#[derive(Clone, Copy)]
pub(super) struct Zone {
    pub start_m: f64,
    pub length_m: f64,
}

impl Zone {
    /// Where drivers keep their line, and no new car is put.
    pub fn all_on(network: &Network, road: Id) -> Vec<Self> {
        Self::widened(network, road, MINDED_M)
    }

    /// The stretches that a road shares with others, and `margin_m` before and after each.
    pub fn widened(network: &Network, road: Id, margin_m: f64) -> Vec<Self> {
        let round = |junction: Junction| Self {
            start_m: junction.start_m(road) - margin_m,
            length_m: junction.length_m() + 2.0 * margin_m,
        };
        Junction::all_on(network, road).filter(|junction| junction.branch.is_raced()).map(round).collect()
    }

    pub fn covers(&self, road: &Road, distance_m: f64) -> bool {
        let past_m = distance_m - self.start_m;
        (0.0..self.length_m).contains(&if road.is_closed() { road.wrap(past_m) } else { past_m })
    }
}

impl Junction<'_> {
    /// A car on one of its roads, as drivers on the other see it. `None` if they needn't.
    pub(super) fn neighbour(&self, road: Id, car: &TrafficCar) -> Option<Neighbour> {
        let place = RoadPlace::new(road, car.distance_m);
        if self.outside_m(place) > if self.is_fork() && self.depth_m(place) > 0.0 { SLOT_M } else { MINDED_M } {
            return None;
        }
        let mut obstacle = Obstacle {
            distance_m: car.distance_m,
            lateral_m: car.lateral_m.midpoint(car.aim_m),
            speed_mps: car.speed_mps,
            half_width_m: car.half_width_m + (car.aim_m - car.lateral_m).abs() / 2.0,
            length_m: car.length_m,
        };
        if self.is_fork() || self.depth_m(place) <= 0.0 {
            return Some(Neighbour { obstacle: self.obstacle_across(road, obstacle), slack_m: 0.0 });
        }
        // As the roads close in, it will sweep over all that is on its own road's side of it.
        let its_side = if road == self.branch.id { self.side() } else { -self.side() };
        obstacle.distance_m = self.distance_m(self.other(road).id, self.past_m(place));
        obstacle.lateral_m += its_side * SWEEP_M;
        obstacle.half_width_m += SWEEP_M;
        Some(Neighbour { obstacle, slack_m: self.outside_m(place) * SLACK_PER_M })
    }

    /// The player on one of its roads, as drivers on the other see it. `None` if they needn't.
    pub(super) fn player_across(&self, road: Id, player: Obstacle) -> Option<Obstacle> {
        let is_near = self.outside_m(RoadPlace::new(road, player.distance_m)) < MINDED_M;
        is_near.then(|| self.obstacle_across(road, player))
    }

    /// Whether a car that has just moved on one of its roads goes over to the other.
    pub(super) fn takes_over(&self, road: Id, car: &TrafficCar) -> bool {
        let past_m = self.past_m(RoadPlace::new(road, car.distance_m));
        if self.is_fork() {
            let is_on_its_side = car.lateral_m * self.side() > 0.0 && car.aim_m * self.side() > 0.0;
            road == self.parent.id && is_on_its_side && (0.0..car.speed_mps * TICK_S).contains(&past_m)
        } else {
            road == self.branch.id && past_m > -car.length_m
        }
    }

    /// A car on one of its roads, measured from the other.
    pub(super) fn car_across(&self, road: Id, car: TrafficCar) -> TrafficCar {
        let (place, lateral_m) = self.across(RoadPlace::new(road, car.distance_m), car.lateral_m);
        let aim_m = if car.is_steering() { car.aim_m + lateral_m - car.lateral_m } else { lateral_m };
        TrafficCar { distance_m: place.distance_m, lateral_m, aim_m, ..car }
    }

    fn obstacle_across(&self, road: Id, obstacle: Obstacle) -> Obstacle {
        let (place, lateral_m) = self.across(RoadPlace::new(road, obstacle.distance_m), obstacle.lateral_m);
        Obstacle { distance_m: place.distance_m, lateral_m, ..obstacle }
    }
}
