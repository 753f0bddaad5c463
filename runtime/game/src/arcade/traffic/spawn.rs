//! Putting traffic on the road.

use chicane_assets::{AssetIndex, Role};
use chicane_formats::Vehicles;
use chicane_formats::limits::TRAFFIC_CARS;
use chicane_world::{Random, Road, World};

use super::driver::{MARGIN_M, lateral_range_m};
use super::{Carriageway, Traffic, TrafficCar};
use crate::arcade::along::signed_ahead_m;

/// The least road that each car starts with to itself. The longest vehicle fits in it.
pub(super) const SLOT_M: f64 = 12.0;
/// The road left empty ahead of the player at the start, and again behind.
pub(super) const CLEARING_M: f64 = 40.0;
const LENGTH_PER_WIDTH: f64 = 1.6;
const HEAVY_LENGTH_PER_WIDTH: f64 = 2.5;
/// Keeps traffic's random numbers apart from others of the same seed.
const STREAM: u64 = u64::from_be_bytes(*b" traffic");

/// The most traffic cars that a road holds.
pub fn room_on(road: &Road) -> usize {
    ((road.length_m() - 2.0 * CLEARING_M) / SLOT_M) as usize
}

impl Traffic {
    pub(super) fn count_on(&self, world: &World) -> usize {
        let wanted = self.wanted.unwrap_or(world.level.settings.traffic.cars);
        (wanted.min(TRAFFIC_CARS) as usize).min(room_on(&world.road))
    }

    pub(in crate::arcade) fn spawn(&mut self, world: &World, clear_at_m: f64) {
        let (road, count) = (&world.road, self.count_on(world));
        let way = Carriageway::new(world, road);
        let slot_m = (road.length_m() - 2.0 * CLEARING_M) / count as f64;
        let mut dealer = Dealer::new(self, world);
        self.cars.clear();
        for slot in 0..count {
            let Some(model) = dealer.model(Vehicles::All) else { break };
            let along_m = slot as f64 * slot_m + dealer.random.between(0.0, slot_m - SLOT_M);
            self.cars.push(dealer.place(model, &way, road.wrap(clear_at_m + CLEARING_M + along_m)));
        }
        self.sort();
        // No car moves before it has seen the one ahead.
        for index in 0..self.cars.len() {
            self.think(index, &way, &[]);
        }
    }

    /// Whether a car could be put at a distance, with a slot to itself.
    pub(super) fn has_room_at(&self, distance_m: f64, lap_m: f64) -> bool {
        let is_clear = |car: &TrafficCar| signed_ahead_m(distance_m, car.distance_m, lap_m).abs() >= SLOT_M;
        self.cars.len() < TRAFFIC_CARS as usize && self.cars.iter().all(is_clear)
    }

    /// Adds a car at its place in the order.
    pub(super) fn insert(&mut self, car: TrafficCar) {
        self.cars.insert(self.cars.partition_point(|other| other.distance_m < car.distance_m), car);
    }
}

/// A kind of vehicle, at the size that it is driven at.
#[derive(Clone, Copy)]
pub(super) struct Model {
    pub asset: AssetIndex,
    pub half_width_m: f64,
    pub length_m: f64,
    fastest_mps: f64,
}

/// Makes new cars.
pub(super) struct Dealer<'a> {
    pub world: &'a World,
    pub random: Random,
    /// Of the next car.
    pub number: u16,
    /// How dense the level's traffic is.
    pub cars_per_m: f64,
    pub scale: f64,
}

impl<'a> Dealer<'a> {
    pub fn new(traffic: &Traffic, world: &'a World) -> Self {
        Self {
            world,
            random: Random::new(&[STREAM, traffic.seed, world.level.settings.traffic.seed.into()]),
            number: 0,
            cars_per_m: traffic.count_on(world) as f64 / world.road.length_m(),
            scale: traffic.scale,
        }
    }

    /// Any of `vehicles`. `None` if the catalog has none.
    pub fn model(&mut self, vehicles: Vehicles) -> Option<Model> {
        let assets = (0..).map(AssetIndex).zip(self.world.catalog.assets());
        let mut choice = assets.filter(|(_, asset)| asset.role == Role::Vehicle && vehicles.include(asset.heavy));
        let count = Some(choice.clone().count()).filter(|count| *count > 0)?;
        let (index, asset) = choice.nth(self.random.below(count))?;
        let settings = &self.world.level.settings.traffic;
        let (fastest_mps, length_per_width) = match asset.heavy {
            true => (settings.fastest_lorry_mps, HEAVY_LENGTH_PER_WIDTH),
            false => (settings.fastest_mps, LENGTH_PER_WIDTH),
        };
        let width_m = asset.width_m * self.scale;
        let length_m = (width_m * length_per_width).min(SLOT_M - MARGIN_M);
        Some(Model { asset: index, half_width_m: width_m / 2.0, length_m, fastest_mps })
    }

    /// Any of `vehicles`, at a distance along the road.
    pub fn car(&mut self, way: &Carriageway, distance_m: f64, vehicles: Vehicles) -> Option<TrafficCar> {
        let model = self.model(vehicles)?;
        Some(self.place(model, way, distance_m))
    }

    fn place(&mut self, model: Model, way: &Carriageway, distance_m: f64) -> TrafficCar {
        let Model { asset, half_width_m, length_m, fastest_mps } = model;
        let range_m = lateral_range_m(&way.road.frame_at(distance_m), way.settings.spread, half_width_m);
        let [left_m, right_m] = way.clear_of_oncoming(range_m, distance_m, half_width_m);
        let lateral_m = self.random.between(left_m, right_m);
        let cruise_mps = self.random.between(way.settings.slowest_mps.min(fastest_mps), fastest_mps);
        let number = self.number;
        self.number = number.wrapping_add(1);
        TrafficCar {
            distance_m,
            lateral_m,
            speed_mps: cruise_mps,
            aim_m: lateral_m,
            half_width_m,
            length_m,
            sideways_mps: 0.0,
            cruise_mps,
            asset,
            number,
            rest: 0,
        }
    }
}
