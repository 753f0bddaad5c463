//! A road, as its traffic knows it.

use chicane_world::{Road, World};

use super::junctions::{Neighbour, Zone};
use super::stretches::TwoWay;
use crate::arcade::along::lap_m;

/// How long before oncoming lanes begin a driver leaves them.
const TWO_WAY_WARNING_M: f64 = 160.0;
/// The room left between a car and the line that divides the two directions.
const DIVIDER_ROOM_M: f64 = 0.3;

pub(super) struct Carriageway<'a> {
    pub road: &'a Road,
    /// The distance after which it starts again.
    pub lap_m: f64,
    pub settings: &'a chicane_formats::Traffic,
    /// The cars of the roads that it meets.
    pub neighbours: &'a [Neighbour],
    pub junctions: &'a [Zone],
    pub two_way: &'a [TwoWay],
}

impl<'a> Carriageway<'a> {
    /// One that is one-way, and meets no other.
    pub fn new(world: &'a World, road: &'a Road) -> Self {
        let settings = &world.level.settings.traffic;
        Self { road, lap_m: lap_m(world, road), settings, neighbours: &[], junctions: &[], two_way: &[] }
    }

    pub fn is_near_a_junction(&self, distance_m: f64) -> bool {
        self.junctions.iter().any(|zone| zone.covers(self.road, distance_m))
    }

    /// Narrows the leftmost and rightmost places for a car's middle to keep it out of oncoming lanes, here or ahead.
    #[inline]
    pub fn clear_of_oncoming(&self, range_m: [f64; 2], distance_m: f64, half_width_m: f64) -> [f64; 2] {
        let [mut left_m, right_m] = range_m;
        for part in self.two_way {
            let place_m = match self.road.wrap(part.start_m - distance_m) {
                ..TWO_WAY_WARNING_M => part.start_m,
                _ if part.covers(self.road, distance_m) => distance_m,
                _ => continue,
            };
            left_m = left_m.max(part.divider_m(&self.road.frame_at(place_m)) + DIVIDER_ROOM_M + half_width_m);
        }
        if left_m > range_m[0] { [left_m, right_m.max(left_m)] } else { range_m }
    }
}
