//! Traffic that comes the other way. It keeps to its lane, passes nothing, and stops for whatever is in its way.

use chicane_assets::AssetIndex;
use chicane_world::maths::{smoothstep, wrap_angle};
use chicane_world::{Road, World};
use serde::{Deserialize, Serialize};

use super::driver::MARGIN_M;
use super::spawn::{Dealer, SLOT_M};
use super::stretches::TwoWay;
use super::{Obstacle, Sighting};
use crate::arcade::along::ahead_m;
use crate::{Actor, TICK_S};

/// Cars fade in and out over this much road at each end of their lanes.
const FADE_M: f64 = 25.0;
/// The least room that a file of cars is given, which fits the widest.
const NARROWEST_FILE_M: f64 = 4.2;
/// From one car's nose to the next one's, at the least.
const CLOSEST_M: f64 = 2.0 * SLOT_M;
/// How far a gap differs from the mean, as a share of it.
const GAP_SCATTER: f64 = 0.6;
const ACCELERATION_MPS2: f64 = 6.0;
/// A driver goes no faster than would take this long to close the gap ahead.
const HEADWAY_S: f64 = 0.3;

/// One file of oncoming cars.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct OncomingLane {
    part: TwoWay,
    /// From 0 at the left edge to 1 at the divider.
    across: f64,
    /// All keep one speed, since none can pass.
    cruise_mps: f64,
    mean_gap_m: f64,
    /// How much further the last car has to go before another follows it.
    wait_m: f64,
    /// The one nearest the start of the part is first.
    cars: Vec<OncomingCar>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct OncomingCar {
    /// Of its nose, from the start of the two-way part.
    along_m: f64,
    speed_mps: f64,
    asset: AssetIndex,
    half_width_m: f64,
    length_m: f64,
}

impl OncomingLane {
    /// The lanes of one part, with their cars. Together they are as busy as the road is the usual way.
    pub fn all_of(part: TwoWay, road: &Road, dealer: &mut Dealer) -> Vec<Self> {
        let frame = road.frame_at(part.start_m);
        let width_m = part.divider_m(&frame) + frame.left_m;
        let files = part.oncoming_lanes.min((width_m / NARROWEST_FILE_M) as u32).max(1);
        let cars_per_m = dealer.cars_per_m * part.mix.density / f64::from(files);
        if cars_per_m <= 0.0 {
            return Vec::new();
        }
        let traffic = &dealer.world.level.settings.traffic;
        let cruise_mps = traffic.slowest_mps.midpoint(traffic.fastest_lorry_mps).min(traffic.fastest_mps);
        let mut lanes = Vec::new();
        for file in 0..files {
            let across = (f64::from(file) + 0.5) / f64::from(files);
            let mean_gap_m = (1.0 / cars_per_m).min(road.length_m());
            let mut lane = Self { part, across, cruise_mps, mean_gap_m, wait_m: 0.0, cars: Vec::new() };
            let mut along_m = lane.next_gap_m(dealer) / 2.0;
            while along_m < part.length_m - SLOT_M {
                lane.add_car(along_m, dealer);
                along_m += lane.next_gap_m(dealer);
            }
            lane.wait_m = along_m - part.length_m;
            lanes.push(lane);
        }
        lanes
    }

    /// Takes away the cars that are within `room_m` of a distance along the road.
    pub fn clear_round(&mut self, road: &Road, distance_m: f64, room_m: f64) {
        let from_m = distance_m - room_m - self.part.start_m;
        self.cars.retain(|car| road.wrap(car.along_m - from_m) > 2.0 * room_m);
    }

    /// Plays one tick.
    pub fn step(&mut self, road: &Road, obstacles: &[Obstacle], dealer: &mut Dealer) {
        let is_loop = self.part.is_whole_lap(road);
        let last = self.cars.last().filter(|_| is_loop);
        let mut tail_m = last.map_or(f64::NEG_INFINITY, |last| last.along_m + last.length_m - self.part.length_m);
        for index in 0..self.cars.len() {
            let gap_m = (self.cars[index].along_m - tail_m).min(self.room_ahead_m(road, &self.cars[index], obstacles));
            let car = &mut self.cars[index];
            let safe_mps = (gap_m - MARGIN_M).max(0.0) / HEADWAY_S;
            car.speed_mps = (car.speed_mps + ACCELERATION_MPS2 * TICK_S).min(self.cruise_mps).min(safe_mps);
            car.along_m -= car.speed_mps * TICK_S;
            tail_m = car.along_m + car.length_m;
        }
        if self.cars.first().is_some_and(|first| first.along_m < 0.0) {
            let gone = self.cars.remove(0);
            if is_loop {
                self.cars.push(OncomingCar { along_m: gone.along_m + self.part.length_m, ..gone });
            }
        }
        if !is_loop {
            self.let_one_in(tail_m, dealer);
        }
    }

    /// Shows `see` each car whose nose is within `reach_m` ahead of `from_m`.
    pub fn each_ahead(&self, road: &Road, from_m: f64, reach_m: f64, lap_m: f64, see: &mut impl FnMut(Sighting)) {
        for car in &self.cars {
            let ahead_m = ahead_m(from_m, self.distance_m(road, car), lap_m);
            if ahead_m <= reach_m {
                let lateral_m = self.lateral_m(road, car);
                let OncomingCar { asset, half_width_m, length_m, .. } = *car;
                let (aim_m, speed_mps) = (lateral_m, -car.speed_mps);
                see(Sighting {
                    ahead_m,
                    lateral_m,
                    aim_m,
                    half_width_m,
                    length_m,
                    speed_mps,
                    is_oncoming: true,
                    asset,
                });
            }
        }
    }

    /// What to draw, `ago_s` before this tick.
    pub fn actors<'a>(&'a self, world: &'a World, road: &'a Road, ago_s: f64) -> impl Iterator<Item = Actor> + 'a {
        self.cars.iter().map(move |car| {
            let nose_m = road.wrap(self.distance_m(road, car) + car.speed_mps * ago_s);
            let lateral_m = self.lateral_m(road, car);
            let mut actor = Actor::along(world, road, car.asset, nose_m + car.length_m / 2.0, lateral_m);
            actor.pose.heading_rad = wrap_angle(actor.pose.heading_rad + std::f64::consts::PI);
            let from_end_m = car.along_m.min(self.part.length_m - SLOT_M - car.along_m);
            Actor {
                pitch_rad: -actor.pitch_rad,
                roll_rad: -actor.roll_rad,
                distance_m: nose_m,
                width_m: car.half_width_m * 2.0,
                speed_mps: car.speed_mps,
                opacity: if self.part.is_whole_lap(road) { 1.0 } else { smoothstep(0.0, FADE_M, from_end_m) as f32 },
                ..actor
            }
        })
    }

    /// Whether a stored lane can be played in this world.
    pub fn fits(&self, world: &World) -> bool {
        self.cars.iter().all(|car| usize::from(car.asset.0) < world.catalog.assets().len())
    }

    /// `tail_m` is that of the last car.
    fn let_one_in(&mut self, tail_m: f64, dealer: &mut Dealer) {
        self.wait_m -= self.cruise_mps * TICK_S;
        let entry_m = self.part.length_m - SLOT_M;
        if self.wait_m <= 0.0 && entry_m > tail_m.max(0.0) + SLOT_M {
            self.add_car(entry_m, dealer);
            self.wait_m = self.next_gap_m(dealer);
        }
    }

    fn add_car(&mut self, along_m: f64, dealer: &mut Dealer) {
        if let Some(model) = dealer.model(self.part.mix.vehicles) {
            let (asset, half_width_m, length_m) = (model.asset, model.half_width_m, model.length_m);
            self.cars.push(OncomingCar { along_m, speed_mps: self.cruise_mps, asset, half_width_m, length_m });
        }
    }

    fn next_gap_m(&self, dealer: &mut Dealer) -> f64 {
        (self.mean_gap_m * dealer.random.between(1.0 - GAP_SCATTER, 1.0 + GAP_SCATTER)).max(CLOSEST_M)
    }

    /// From a car's nose to the nearest obstacle in its lane.
    fn room_ahead_m(&self, road: &Road, car: &OncomingCar, obstacles: &[Obstacle]) -> f64 {
        let mut room_m = f64::INFINITY;
        for obstacle in obstacles {
            let gap_m = road.wrap(self.distance_m(road, car) - obstacle.distance_m) - obstacle.length_m;
            let matters = gap_m < room_m && gap_m < MARGIN_M + self.cruise_mps * HEADWAY_S;
            let aside_m = || (obstacle.lateral_m - self.lateral_m(road, car)).abs();
            if matters && aside_m() < obstacle.half_width_m + car.half_width_m {
                room_m = gap_m;
            }
        }
        room_m
    }

    fn distance_m(&self, road: &Road, car: &OncomingCar) -> f64 {
        road.wrap(self.part.start_m + car.along_m)
    }

    fn lateral_m(&self, road: &Road, car: &OncomingCar) -> f64 {
        let frame = road.frame_at(self.distance_m(road, car));
        let divider_m = self.part.divider_m(&frame);
        ((divider_m + frame.left_m) * self.across - frame.left_m).min(divider_m - car.half_width_m)
    }
}
