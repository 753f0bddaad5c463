//! What a road's run-off and barriers do to the arcade car.

use chicane_formats::Handling;
use chicane_world::course::Part;
use chicane_world::{Road, World};

use super::car::{Car, HALF_WIDTH_M, SCRAPE_MPS2};

/// How much more than grass a trap slows the car, down to half its speed on grass.
const TRAP_DRAG_MPS2: f64 = 40.0;
/// How fast a barrier gathers in a car that was outside it when it began.
const GATHERING_MPS: f64 = 40.0;

/// The side of the road that the car is on.
#[derive(Clone, Copy)]
pub(super) struct Beside {
    /// What is under it, if it is off the road and on the roadside.
    pub part: Option<Part>,
    barrier_m: Option<f64>,
    edge_m: f64,
}

impl Beside {
    /// `None` where the road has no roadside.
    pub fn of(world: &World, road: &Road, car: &Car) -> Option<Self> {
        if world.roadsides().is_empty() {
            return None;
        }
        let built = world.network().built();
        let distance_m = road.wrap(car.distance_m);
        let place = built.place_of(road.anchor_at(distance_m)?)?;
        let segment = built.road(place.road)?.index_at(place.distance_m);
        let slab = world.roadsides().slab_at(place.road, segment)?;
        let side = usize::from((car.offset > 0.0) != road.is_reversed());
        let edge_m = road.frame_at(distance_m).lateral_m(car.offset.signum()).abs();
        let part = slab.ends[0].flanks[side].part_at((car.offset.abs() - 1.0) * edge_m);
        Some(Self { part, barrier_m: slab.barrier_m(side, segment), edge_m })
    }

    /// Corrects a tick in which the car took all that is off the road for grass. Says whether it scraped the barrier.
    pub fn act_on(self, car: &mut Car, handling: &Handling, time_s: f64) -> bool {
        let is_dragged = car.is_off_road() && car.speed_mps > handling.off_road_speed_mps;
        match self.part {
            Some(Part::Kerb | Part::RunOff) if is_dragged => car.speed_mps += handling.off_road_drag_mps2 * time_s,
            Some(Part::Gravel | Part::Sand) if car.speed_mps > handling.off_road_speed_mps / 2.0 => {
                car.speed_mps = (car.speed_mps - TRAP_DRAG_MPS2 * time_s).max(0.0);
            }
            _ => {}
        }
        let Some(barrier_m) = self.barrier_m else { return false };
        let inside_m = (self.edge_m + barrier_m - HALF_WIDTH_M).max(0.0);
        let limit = inside_m.max(car.offset.abs() * self.edge_m - GATHERING_MPS * time_s) / self.edge_m;
        let scraped = car.offset.abs() > limit;
        car.offset = car.offset.clamp(-limit, limit);
        if scraped && car.speed_mps > handling.crash_speed_mps {
            car.speed_mps = (car.speed_mps - SCRAPE_MPS2 * time_s).max(0.0);
        }
        scraped
    }
}

impl super::Arcade {
    /// The kind of ground that the car is on, if it is off the road.
    pub(super) fn roadside(&self, world: &World) -> Option<Part> {
        let part = || Beside::of(world, &self.road(world).road, &self.car).and_then(|beside| beside.part);
        self.car.is_off_road().then(|| part().unwrap_or(Part::Verge))
    }
}
