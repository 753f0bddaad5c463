//! Putting traffic on the road.

use chicane_assets::{AssetIndex, Role};
use chicane_world::{Random, Road, World};

use super::driver::{MARGIN_M, lateral_range_m};
use super::{Traffic, TrafficCar};

/// The least road that each car starts with to itself. The longest vehicle fits in it.
pub(super) const SLOT_M: f64 = 12.0;
/// The road left empty ahead of the player at the start, and again behind.
const CLEARING_M: f64 = 40.0;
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
        (wanted.min(chicane_formats::limits::TRAFFIC_CARS) as usize).min(room_on(&world.road))
    }

    pub(super) fn spawn(&mut self, world: &World, clear_at_m: f64) {
        let (road, settings) = (&world.road, &world.level.settings.traffic);
        let assets = (0..).map(AssetIndex).zip(world.catalog.assets());
        let vehicles: Vec<_> = assets.filter(|(_, asset)| asset.role == Role::Vehicle).collect();
        let count = if vehicles.is_empty() { 0 } else { self.count_on(world) };
        let slot_m = (road.length_m() - 2.0 * CLEARING_M) / count as f64;
        let mut random = Random::new(&[STREAM, self.seed, settings.seed.into()]);

        let cars = (0..count as u16).map(|number| {
            let (index, asset) = vehicles[random.below(vehicles.len())];
            let (fastest_mps, length_per_width) = match asset.heavy {
                true => (settings.fastest_lorry_mps, HEAVY_LENGTH_PER_WIDTH),
                false => (settings.fastest_mps, LENGTH_PER_WIDTH),
            };
            let width_m = asset.width_m * self.scale;
            let along_m = f64::from(number) * slot_m + random.between(0.0, slot_m - SLOT_M);
            let distance_m = road.wrap(clear_at_m + CLEARING_M + along_m);
            let [left_m, right_m] = lateral_range_m(&road.frame_at(distance_m), settings.spread, width_m / 2.0);
            let lateral_m = random.between(left_m, right_m);
            let cruise_mps = random.between(settings.slowest_mps.min(fastest_mps), fastest_mps);
            TrafficCar {
                distance_m,
                lateral_m,
                speed_mps: cruise_mps,
                aim_m: lateral_m,
                half_width_m: width_m / 2.0,
                length_m: (width_m * length_per_width).min(SLOT_M - MARGIN_M),
                sideways_mps: 0.0,
                cruise_mps,
                asset: index,
                number,
                rest: 0,
            }
        });
        self.cars = cars.collect();
        self.sort();
        // No car moves before it has seen the one ahead.
        (0..self.cars.len()).for_each(|index| self.think(index, world, &[]));
    }
}
