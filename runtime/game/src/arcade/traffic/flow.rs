//! The traffic of an arcade level that sets it by the stretch.

use chicane_formats::key_of;
use chicane_world::{Random, World};
use serde::{Deserialize, Serialize};

use super::spawn::Dealer;
use super::stream::Stream;
use super::{Obstacle, Sighting, Traffic, TwoWay, stretches};
use crate::Actor;
use crate::arcade::along::signed_ahead_m;

/// Ticks from one tending of the road to the next.
const TEND_TICKS: u64 = 30;
/// How far beyond the draw distance a car still counts as in sight.
const SIGHT_MARGIN_M: f64 = 30.0;
/// The least road in sight on either side, since the 3D view has no draw distance.
const LEAST_SIGHT_M: f64 = 300.0;
/// How much road beyond that is tended.
const TENDED_M: f64 = 400.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flow {
    stream: Stream,
    random: Random,
    /// The number of the next car.
    number: u16,
}

impl Flow {
    /// Takes over from `plain`, the traffic that is the same everywhere, if the level needs more than that.
    pub fn replacing(plain: &mut Traffic, world: &World, player_m: f64) -> Option<Self> {
        if !is_needed(world) {
            return None;
        }
        plain.cars.clear();
        let mut dealer = Dealer::new(plain, world);
        let mut stream = Stream::new(&world.road, plain.clone(), &mut dealer);
        stream.tend(&world.road, &mut dealer, |_| true);
        stream.clear_round(&world.road, player_m);
        Some(Self { stream, random: dealer.random, number: dealer.number })
    }

    /// A hash of what it reads beyond that which plain traffic does. `None` where the traffic is plain.
    pub fn key(world: &World) -> Option<u64> {
        is_needed(world).then(|| key_of(&(sight_m(world), TwoWay::all_on(world, &world.road))))
    }

    /// Whether an edit has left all that it was made from as it was.
    pub fn outlives(&self, before: &World, after: &World) -> bool {
        before.level.settings.traffic == after.level.settings.traffic
            && before.catalog.key() == after.catalog.key()
            && self.stream.suits(after, &after.road)
    }

    /// The cars that go the player's way.
    pub fn traffic(&self) -> &Traffic {
        &self.stream.traffic
    }

    /// Plays one tick.
    pub fn step(&mut self, world: &World, tick: u64, player: Obstacle) {
        let road = &world.road;
        let mut dealer =
            Dealer { random: self.random.clone(), number: self.number, ..Dealer::new(self.traffic(), world) };
        self.stream.step(road, vec![player], &mut dealer);
        if tick.is_multiple_of(TEND_TICKS) {
            let ahead_m = |distance_m: f64| signed_ahead_m(player.distance_m, distance_m, road.length_m());
            self.stream.tend(road, &mut dealer, |ends_m| is_just_out_of_sight(world, ends_m.map(ahead_m)));
        }
        (self.random, self.number) = (dealer.random, dealer.number);
    }

    /// Shows `see` each car whose near end is within `reach_m` ahead of `from_m`.
    pub(in crate::arcade) fn each_ahead(
        &self,
        world: &World,
        from_m: f64,
        reach_m: f64,
        see: &mut impl FnMut(Sighting),
    ) {
        self.stream.each_ahead(&world.road, from_m, reach_m, see);
    }

    /// What to draw, `blend` of the way from the tick before to this one.
    pub fn actors(&self, world: &World, blend: f64) -> Vec<Actor> {
        self.stream.actors(world, &world.road, blend)
    }

    /// Whether a stored flow can be played in this world.
    pub fn fits(&self, world: &World) -> bool {
        self.stream.fits(world, &world.road)
    }
}

fn is_needed(world: &World) -> bool {
    stretches::are_any_set(world)
}

fn sight_m(world: &World) -> f64 {
    f64::from(world.level.settings.camera.draw_distance).max(LEAST_SIGHT_M) + SIGHT_MARGIN_M
}

/// `ends_m` are how far a block's two ends are ahead of the player.
fn is_just_out_of_sight(world: &World, ends_m: [f64; 2]) -> bool {
    let sight_m = sight_m(world);
    (sight_m..sight_m + TENDED_M).contains(&ends_m[0].abs().min(ends_m[1].abs()))
}
