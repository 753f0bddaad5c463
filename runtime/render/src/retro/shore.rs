//! Finds the water beside the road, so that a shore road has its sea.

use std::collections::BTreeMap;

use chicane_world::World;
use chicane_world::maths::{lerp, on_map};
use chicane_world::road::Frame;

/// The land is surveyed at every so many segments, and the shore runs smoothly between.
const STATION_GAP: usize = 12;
const STEP_M: f64 = 6.0;
const STEPS: u32 = 16;
/// The view's land is level with the road, so water much lower than that would look wrong in it.
const GREATEST_DROP_M: f64 = 15.0;

/// The near and far banks on the left, and then on the right. Each is one over its distance from the centre line,
/// which makes a bank that is out of sight 0, and lets it blend with one that isn't.
pub(super) type Banks = [f32; 4];

pub(super) struct Shores<'a> {
    world: &'a World,
    stations: BTreeMap<usize, Banks>,
}

impl<'a> Shores<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, stations: BTreeMap::new() }
    }

    /// At the near end of a segment. There is no water past the ends of the road.
    pub fn at(&mut self, segment: isize) -> Banks {
        let count = self.world.road.segments().len();
        let Some(segment) = usize::try_from(segment).ok().filter(|&segment| segment <= count && count > 0) else {
            return Banks::default();
        };
        let first = segment - segment % STATION_GAP;
        let last = (first + STATION_GAP).min(count);
        let share = (segment - first) as f64 / (last - first).max(1) as f64;
        let [from, to] = [first, last].map(|station| self.survey(station.min(count - 1)));
        std::array::from_fn(|bank| lerp(from[bank].into(), to[bank].into(), share) as f32)
    }

    fn survey(&mut self, segment: usize) -> Banks {
        *self.stations.entry(segment).or_insert_with(|| {
            let frame = &self.world.road.segments()[segment].near;
            let [[a, b], [c, d]] = [-1.0, 1.0].map(|side| banks_beside(self.world, frame, side));
            [a, b, c, d]
        })
    }
}

/// Walks out from one edge of the road, to the first water and then to the land beyond it.
fn banks_beside(world: &World, frame: &Frame, side: f64) -> [f32; 2] {
    let is_wet = |out_m: f64| {
        let map = on_map(frame.point(side * out_m));
        world.terrain.is_water(map) && frame.position.y - world.terrain.height_at(map) < GREATEST_DROP_M
    };
    let edge_m = frame.lateral_m(side).abs();
    let mut walk = (1..=STEPS).map(|step| edge_m + f64::from(step) * STEP_M);
    let banks_m = [walk.find(|&out_m| is_wet(out_m)), walk.find(|&out_m| !is_wet(out_m))];
    banks_m.map(|bank_m| bank_m.map_or(0.0, |bank_m| (bank_m - STEP_M / 2.0).recip() as f32))
}
