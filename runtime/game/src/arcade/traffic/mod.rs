//! Cars that share the road: they cruise, pass when there is a gap, and brake when there is none.
//!
//! The cars are kept in road order, so a driver's neighbours are its neighbours in the list. Each driver
//! thinks once in `THINK_TICKS` ticks, in turn, and holds its course between.

mod carriageway;
mod driver;
mod flow;
mod junctions;
mod oncoming;
mod spawn;
mod stream;
mod stretches;

use chicane_assets::AssetIndex;
use chicane_formats::limits::TRAFFIC_CARS;
use chicane_world::{Road, World};
use serde::{Deserialize, Serialize};

use self::carriageway::Carriageway;
use self::driver::Surroundings;
pub(crate) use self::flow::Flow;
pub use self::spawn::room_on;
pub use self::stretches::TwoWay;
use super::along::{ahead_m, carried_over, wrapped};
use crate::{Actor, Setup, TICK_S};

const THINK_TICKS: u8 = 12;

/// One vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrafficCar {
    /// Of its tail, along the road.
    pub distance_m: f64,
    /// Of its middle, to the right of the centre line.
    pub lateral_m: f64,
    /// Along the road, and never backwards.
    pub speed_mps: f64,
    /// Where it is steering to. It has claimed all the road between there and `lateral_m`.
    pub aim_m: f64,
    /// From its middle to either side.
    pub half_width_m: f64,
    /// From its tail to its nose.
    pub length_m: f64,
    sideways_mps: f64,
    cruise_mps: f64,
    asset: AssetIndex,
    /// Tells it from the others, as their order changes.
    pub number: u16,
    /// Thoughts to go before it may steer again.
    rest: u8,
}

/// Something that traffic keeps clear of but doesn't control, such as the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Obstacle {
    /// Of its tail, along the road.
    pub distance_m: f64,
    pub lateral_m: f64,
    pub speed_mps: f64,
    pub half_width_m: f64,
    pub length_m: f64,
}

/// A vehicle ahead of the player.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    /// Of its nearer end.
    pub ahead_m: f64,
    pub lateral_m: f64,
    pub aim_m: f64,
    pub half_width_m: f64,
    pub length_m: f64,
    /// Negative if it is oncoming.
    pub speed_mps: f64,
    pub is_oncoming: bool,
    pub asset: AssetIndex,
}

/// The traffic that goes one way along a road.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    /// In order of distance.
    cars: Vec<TrafficCar>,
    turn: u8,
    seed: u64,
    /// In place of the level's number.
    wanted: Option<u32>,
    scale: f64,
}

impl Traffic {
    /// Spreads cars of `scale` times their catalog size along the road, but for a stretch round `clear_at_m`.
    pub(crate) fn new(world: &World, setup: &Setup, scale: f64, clear_at_m: f64) -> Self {
        let mut traffic = Self { cars: Vec::new(), turn: 0, seed: setup.seed, wanted: setup.traffic, scale };
        traffic.spawn(world, clear_at_m);
        traffic
    }

    /// In order of distance.
    pub fn cars(&self) -> &[TrafficCar] {
        &self.cars
    }

    /// The cars whose tails are within `reach_m` ahead of `from_m`, nearest first, each with how far ahead it is.
    pub fn ahead_of(&self, from_m: f64, reach_m: f64, lap_m: f64) -> impl Iterator<Item = (f64, &TrafficCar)> {
        let (behind, ahead) = self.cars.split_at(self.cars.partition_point(|car| car.distance_m < from_m));
        let cars = ahead.iter().chain(behind).map(move |car| (ahead_m(from_m, car.distance_m, lap_m), car));
        cars.take_while(move |(ahead_m, _)| *ahead_m <= reach_m)
    }

    /// Shows `see` each car of [`Self::ahead_of`].
    pub(super) fn each_ahead(&self, from_m: f64, reach_m: f64, lap_m: f64, see: &mut impl FnMut(Sighting)) {
        for (ahead_m, car) in self.ahead_of(from_m, reach_m, lap_m) {
            let TrafficCar { lateral_m, aim_m, half_width_m, length_m, speed_mps, asset, .. } = *car;
            see(Sighting { ahead_m, lateral_m, aim_m, half_width_m, length_m, speed_mps, is_oncoming: false, asset });
        }
    }

    /// Plays one tick on the main road.
    pub(crate) fn step(&mut self, world: &World, obstacles: &[Obstacle]) {
        self.step_on(&Carriageway::new(world, &world.road), obstacles);
    }

    fn step_on(&mut self, way: &Carriageway, obstacles: &[Obstacle]) {
        for index in 0..self.cars.len() {
            if self.cars[index].number % u16::from(THINK_TICKS) == u16::from(self.turn) {
                self.think(index, way, obstacles);
            }
        }
        self.turn = (self.turn + 1) % THINK_TICKS;
        self.advance(way.lap_m);
    }

    /// Carries the cars over an edit. New traffic settings, or a much changed length of road, bring new cars.
    pub(crate) fn adapt(&mut self, before: &World, after: &World, clear_at_m: f64) {
        let wanted = self.count_on(after);
        if before.level.settings.traffic != after.level.settings.traffic
            || before.catalog.key() != after.catalog.key()
            || wanted.abs_diff(self.cars.len()) > wanted / 5
        {
            return self.spawn(after, clear_at_m);
        }
        for car in &mut self.cars {
            car.distance_m = carried_over(car.distance_m, &before.road, &after.road);
        }
        self.sort();
    }

    /// What to draw, `blend` of the way from the tick before to this one.
    pub(crate) fn actors<'a>(&'a self, world: &'a World, blend: f64) -> impl Iterator<Item = Actor> + 'a {
        self.actors_on(world, &world.road, blend)
    }

    fn actors_on<'a>(&'a self, world: &'a World, road: &'a Road, blend: f64) -> impl Iterator<Item = Actor> + 'a {
        let ago_s = (1.0 - blend) * TICK_S;
        self.cars.iter().map(move |car| {
            let sideways_mps =
                if car.is_steering() { car.sideways_mps.copysign(car.aim_m - car.lateral_m) } else { 0.0 };
            let tail_m = wrapped(world, road, car.distance_m - car.speed_mps * ago_s);
            let lateral_m = car.lateral_m - sideways_mps * ago_s;
            // A model stands on its middle, but a sprite is a picture of the tail.
            let middle = Actor::along(world, road, car.asset, tail_m + car.length_m / 2.0, lateral_m);
            Actor { distance_m: tail_m, width_m: car.half_width_m * 2.0, speed_mps: car.speed_mps, ..middle }
        })
    }

    /// Has a new car at a distance think at once, and those that could reach it before their turn. None speeds up.
    fn notice(&mut self, distance_m: f64, way: &Carriageway, obstacles: &[Obstacle]) {
        for index in 0..self.cars.len() {
            let TrafficCar { distance_m: tail_m, speed_mps, .. } = self.cars[index];
            if ahead_m(tail_m, distance_m, way.lap_m) < spawn::SLOT_M + speed_mps * f64::from(THINK_TICKS) * TICK_S {
                let thought = Surroundings { cars: &self.cars, index, obstacles, way }.think();
                self.cars[index].speed_mps = thought.speed_mps.min(speed_mps);
            }
        }
    }

    fn think(&mut self, index: usize, way: &Carriageway, obstacles: &[Obstacle]) {
        self.cars[index] = Surroundings { cars: &self.cars, index, obstacles, way }.think();
    }

    fn advance(&mut self, lap_m: f64) {
        let (mut in_order, mut last_m) = (true, 0.0);
        for car in &mut self.cars {
            car.distance_m += car.speed_mps * TICK_S;
            if car.distance_m >= lap_m {
                car.distance_m %= lap_m;
            }
            if car.is_steering() {
                let step_m = car.sideways_mps * TICK_S;
                car.lateral_m = car.aim_m.max(car.lateral_m - step_m).min(car.lateral_m + step_m);
            }
            in_order &= last_m <= car.distance_m;
            last_m = car.distance_m;
        }
        if !in_order {
            self.restore_order();
        }
    }

    /// Whether every car is on this world's road, and in its catalog.
    pub(crate) fn fits(&self, world: &World) -> bool {
        self.fits_on(world, &world.road)
    }

    fn fits_on(&self, world: &World, road: &Road) -> bool {
        let fits = |car: &TrafficCar| {
            usize::from(car.asset.0) < world.catalog.assets().len()
                && (0.0..=road.length_m()).contains(&car.distance_m)
                && car.speed_mps >= 0.0
        };
        let has_room = self.cars.is_empty() || (!road.is_empty() && self.cars.len() <= TRAFFIC_CARS as usize);
        self.turn < THINK_TICKS && has_room && self.cars.iter().all(fits)
    }

    /// An insertion sort, since a tick puts only a car or two out of place.
    fn restore_order(&mut self) {
        for index in 1..self.cars.len() {
            let distance_m = self.cars[index].distance_m;
            if distance_m < self.cars[index - 1].distance_m {
                let place = self.cars[..index].partition_point(|car| car.distance_m <= distance_m);
                self.cars[place..=index].rotate_right(1);
            }
        }
    }

    fn sort(&mut self) {
        self.cars.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
    }
}

impl TrafficCar {
    fn is_steering(&self) -> bool {
        self.aim_m != self.lateral_m
    }
}
