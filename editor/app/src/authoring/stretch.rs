//! Marking a stretch of road with the pointer.

use chicane_core::roads;
use chicane_formats::{Anchor, Id};
use chicane_world::World;
use chicane_world::road::RoadPosition;
use glam::DVec2;

/// A shorter drag marks nothing.
const SHORTEST_M: f64 = 2.0;

/// A drag along the road that it starts nearest to. It marks a stretch in either direction, and across the start line.
pub struct StretchDrag {
    pub road: Id,
    pub start: RoadPosition,
    pub now: RoadPosition,
    /// Negative against the driving direction.
    travelled_m: f64,
}

impl StretchDrag {
    pub fn from(world: &World, map: DVec2) -> Option<Self> {
        let (road, start) = world.network().nearest(map)?;
        Some(Self { road, start, now: start, travelled_m: 0.0 })
    }

    pub fn move_to(&mut self, world: &World, map: DVec2) {
        let road = roads::with_id(world, self.road);
        let now = road.follow(map, self.now.segment);
        let step_m = now.distance_m - self.now.distance_m;
        // A step over the start line looks like nearly a whole lap the other way.
        let laps = if road.is_closed() { (step_m / road.length_m()).round() } else { 0.0 };
        self.travelled_m = self.travelled_m + step_m - laps * road.length_m();
        self.now = now;
    }

    pub fn length_m(&self) -> f64 {
        self.travelled_m.abs()
    }

    /// Its two ends in driving order, once it is long enough to mean something.
    pub fn ends(&self, world: &World) -> Option<(Anchor, Anchor)> {
        let road = roads::with_id(world, self.road);
        let (start_m, end_m) = if self.length_m() >= road.length_m() {
            (0.0, road.length_m())
        } else if self.travelled_m >= SHORTEST_M {
            (self.start.distance_m, self.now.distance_m)
        } else if self.travelled_m < -SHORTEST_M {
            (self.now.distance_m, self.start.distance_m)
        } else {
            return None;
        };
        Some((road.anchor_at(start_m)?, road.anchor_at(end_m)?))
    }
}
