//! One road's traffic, kept to what its stretches ask for.
//!
//! Cars drive out of the stretch that they began in. So just beyond the player's sight, those that don't belong are
//! taken away and others are added. Nothing changes in sight.

use chicane_formats::Id;
use chicane_world::{Road, World};
use serde::{Deserialize, Serialize};

use super::junctions::{Neighbour, Zone};
use super::oncoming::OncomingLane;
use super::spawn::{CLEARING_M, Dealer, SLOT_M};
use super::stretches::{Mix, Stretch, TwoWay, stretches_on};
use super::{Carriageway, Obstacle, Sighting, Traffic};
use crate::arcade::along::lap_m;
use crate::{Actor, TICK_S};

/// Cars are counted in blocks of road that are no longer than this.
const BLOCK_M: f64 = 150.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stream {
    pub road: Id,
    /// Those that go the player's way.
    pub traffic: Traffic,
    stretches: Vec<Stretch>,
    two_way: Vec<TwoWay>,
    oncoming: Vec<OncomingLane>,
}

impl Stream {
    /// It has only its oncoming cars until it is [tended](Self::tend).
    pub fn new(road: &Road, empty: Traffic, dealer: &mut Dealer) -> Self {
        let two_way = TwoWay::all_on(dealer.world, road);
        let mut oncoming = Vec::new();
        for &part in &two_way {
            oncoming.extend(OncomingLane::all_of(part, road, dealer));
        }
        Self { road: road.id(), traffic: empty, stretches: stretches_on(dealer.world, road), two_way, oncoming }
    }

    /// Whether it is what the level asks for on `road`.
    pub fn suits(&self, world: &World, road: &Road) -> bool {
        self.stretches == stretches_on(world, road) && self.two_way == TwoWay::all_on(world, road)
    }

    /// Leaves the road empty round a distance along it.
    pub fn clear_round(&mut self, road: &Road, distance_m: f64) {
        let from_m = distance_m - CLEARING_M;
        self.traffic.cars.retain(|car| road.wrap(car.distance_m - from_m) > 2.0 * CLEARING_M);
        for lane in &mut self.oncoming {
            lane.clear_round(road, distance_m, CLEARING_M);
        }
    }

    /// Plays one tick.
    pub fn step(&mut self, road: &Road, mut obstacles: Vec<Obstacle>, neighbours: &[Neighbour], dealer: &mut Dealer) {
        for lane in &mut self.oncoming {
            lane.step(road, &obstacles, dealer);
        }
        obstacles.extend(self.no_entries(road));
        let (junctions, two_way) = (&Zone::all_on(dealer.world.network(), self.road), &self.two_way);
        let way = Carriageway { neighbours, junctions, two_way, ..Carriageway::new(dealer.world, road) };
        self.traffic.step_on(&way, &obstacles);
    }

    /// Sets the cars right in each block of road whose two ends pass `may_change`.
    pub fn tend(&mut self, road: &Road, dealer: &mut Dealer, may_change: impl Fn([f64; 2]) -> bool) {
        // The fraction of a car that one block can't have goes to the next.
        let mut owed = 0.5;
        let (junctions, two_way) = (&Zone::all_on(dealer.world.network(), self.road), &self.two_way.clone());
        let way = Carriageway { junctions, two_way, ..Carriageway::new(dealer.world, road) };
        for Stretch { from_m, to_m, mix } in self.stretches.clone() {
            let length_m = to_m.min(road.length_m()) - from_m.max(0.0);
            let blocks = (length_m / BLOCK_M).ceil();
            for block in 0..blocks as u32 {
                let ends_m = [block, block + 1].map(|end| from_m + length_m * f64::from(end) / blocks);
                owed += dealer.cars_per_m * mix.density * length_m / blocks;
                let wanted = owed.min(BLOCK_M / SLOT_M) as usize;
                owed = owed.fract();
                if may_change(ends_m) {
                    self.thin(ends_m, wanted, mix, dealer.world);
                    self.fill(&way, ends_m, wanted, mix, dealer);
                }
            }
        }
    }

    /// Shows `see` each car whose near end is within `reach_m` ahead of `from_m`.
    pub fn each_ahead(&self, world: &World, road: &Road, from_m: f64, reach_m: f64, see: &mut impl FnMut(Sighting)) {
        let lap_m = lap_m(world, road);
        self.traffic.each_ahead(from_m, reach_m, lap_m, see);
        for lane in &self.oncoming {
            lane.each_ahead(road, from_m, reach_m, lap_m, see);
        }
    }

    /// What to draw, `blend` of the way from the tick before to this one.
    pub fn actors(&self, world: &World, road: &Road, blend: f64) -> Vec<Actor> {
        let mut actors: Vec<Actor> = self.traffic.actors_on(world, road, blend).collect();
        for lane in &self.oncoming {
            actors.extend(lane.actors(world, road, (1.0 - blend) * TICK_S));
        }
        actors
    }

    /// Whether a stored stream can be played on `road`.
    pub fn fits(&self, world: &World, road: &Road) -> bool {
        self.traffic.fits_on(world, road) && self.oncoming.iter().all(|lane| lane.fits(world))
    }

    /// Takes away a block's vehicles of the wrong kind, and any beyond the number wanted.
    fn thin(&mut self, [from_m, to_m]: [f64; 2], wanted: usize, mix: Mix, world: &World) {
        let mut kept = 0;
        self.traffic.cars.retain(|car| {
            if !(from_m..to_m).contains(&car.distance_m) {
                return true;
            }
            let belongs = kept < wanted && mix.vehicles.include(world.catalog[car.asset].heavy);
            kept += usize::from(belongs);
            belongs
        });
    }

    /// Adds cars to a block where there is room, up to the number wanted.
    fn fill(&mut self, way: &Carriageway, [from_m, to_m]: [f64; 2], wanted: usize, mix: Mix, dealer: &mut Dealer) {
        let mut count = self.traffic.cars.iter().filter(|car| (from_m..to_m).contains(&car.distance_m)).count();
        let no_entries: Vec<Obstacle> = self.no_entries(way.road).collect();
        let slot_m = (to_m - from_m) / wanted as f64;
        for slot in 0..wanted {
            let distance_m = from_m + slot as f64 * slot_m + dealer.random.between(0.0, (slot_m - SLOT_M).max(0.0));
            if count < wanted
                && !way.is_near_a_junction(distance_m)
                && self.traffic.has_room_at(distance_m, way.lap_m)
                && let Some(car) = dealer.car(way, distance_m, mix.vehicles)
            {
                self.traffic.insert(car);
                self.traffic.notice(distance_m, way, &no_entries);
                count += 1;
            }
        }
    }

    /// A bar across the start of the oncoming lanes, where a driver who is still in one has to wait.
    fn no_entries(&self, road: &Road) -> impl Iterator<Item = Obstacle> {
        self.two_way.iter().filter(|part| !part.is_whole_lap(road)).map(|part| {
            let frame = road.frame_at(part.start_m);
            let half_width_m = (part.divider_m(&frame) + frame.left_m) / 2.0;
            let lateral_m = half_width_m - frame.left_m;
            Obstacle { distance_m: part.start_m, lateral_m, speed_mps: 0.0, half_width_m, length_m: 0.0 }
        })
    }
}
