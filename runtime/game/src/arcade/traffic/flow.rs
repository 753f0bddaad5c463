//! The traffic of an arcade level that forks, or that sets its traffic by the stretch.

use chicane_formats::{Id, key_of};
use chicane_world::network::RoadPlace;
use chicane_world::{Random, Road, World};
use serde::{Deserialize, Serialize};

use super::junctions::{Neighbour, carries_traffic};
use super::spawn::{Dealer, SLOT_M};
use super::stream::Stream;
use super::{Obstacle, Sighting, Traffic, TwoWay, stretches};
use crate::Actor;
use crate::arcade::Junction;
use crate::arcade::along::{lap_m, signed_ahead_m};

/// Ticks from one tending of the roads to the next.
const TEND_TICKS: u64 = 30;
/// How far beyond the draw distance a car still counts as in sight.
const SIGHT_MARGIN_M: f64 = 30.0;
/// The least road in sight on either side, since the 3D view has no draw distance.
const LEAST_SIGHT_M: f64 = 300.0;
/// How much road beyond that is tended.
const TENDED_M: f64 = 400.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flow {
    /// One for each road that carries traffic, the main road's first.
    streams: Vec<Stream>,
    random: Random,
    /// The number of the next car.
    number: u16,
}

impl Flow {
    /// Takes over from `plain`, the traffic that is the same everywhere, if the level needs more than that.
    pub fn replacing(plain: &mut Traffic, world: &World, player: RoadPlace) -> Option<Self> {
        if !is_needed(world) {
            return None;
        }
        plain.cars.clear();
        let mut dealer = Dealer::new(plain, world);
        let mut streams = Vec::new();
        for road in busy_roads(world) {
            let mut stream = Stream::new(road, plain.clone(), &mut dealer);
            stream.tend(road, &mut dealer, |_| true);
            if road.id() == player.road {
                stream.clear_round(road, player.distance_m);
            }
            streams.push(stream);
        }
        Some(Self { streams, random: dealer.random, number: dealer.number })
    }

    /// A hash of what it reads beyond that which plain traffic does. `None` where the traffic is plain.
    pub fn key(world: &World) -> Option<u64> {
        let two_way = || busy_roads(world).map(|road| TwoWay::all_on(world, road)).collect::<Vec<_>>();
        is_needed(world).then(|| key_of(&(sight_m(world), two_way())))
    }

    /// Whether an edit has left all that it was made from as it was.
    pub fn outlives(&self, before: &World, after: &World) -> bool {
        before.level.settings.traffic == after.level.settings.traffic
            && before.catalog.key() == after.catalog.key()
            && is_needed(after)
            && self.has_the_roads_of(after)
            && self.streams.iter().zip(busy_roads(after)).all(|(stream, road)| stream.suits(after, road))
    }

    /// The cars that go the player's way on one road.
    pub fn traffic_on(&self, road: Id) -> Option<&Traffic> {
        self.index_of(road).map(|index| &self.streams[index].traffic)
    }

    /// The same on the main road.
    pub fn traffic(&self) -> Option<&Traffic> {
        self.streams.first().map(|stream| &stream.traffic)
    }

    /// Plays one tick, with the player on the road `player_road`.
    pub fn step(&mut self, world: &World, tick: u64, player_road: Id, player: Obstacle) {
        let Some(main) = self.traffic() else { return };
        let mut dealer = Dealer { random: self.random.clone(), number: self.number, ..Dealer::new(main, world) };
        let neighbours = self.neighbours(world);
        let player_place = RoadPlace::new(player_road, player.distance_m);
        for (stream, neighbours) in self.streams.iter_mut().zip(neighbours) {
            let Some(road) = world.network().road(stream.road) else { continue };
            let mut obstacles = Vec::new();
            if stream.road == player_road {
                obstacles.push(player);
            }
            for junction in Junction::all_on(world.network(), player_road) {
                if junction.other(player_road).id == stream.road {
                    obstacles.extend(junction.player_across(player_road, player));
                }
            }
            stream.step(road, obstacles, &neighbours, &mut dealer);
        }
        self.hand_over(world);
        if tick.is_multiple_of(TEND_TICKS) {
            for stream in &mut self.streams {
                let Some(road) = world.network().road(stream.road) else { continue };
                stream.tend(road, &mut dealer, |ends_m| is_just_out_of_sight(world, road, ends_m, player_place));
            }
        }
        (self.random, self.number) = (dealer.random, dealer.number);
    }

    /// Shows `see` each car whose near end is within `reach_m` ahead of a place, on its road or on one that it meets.
    pub(in crate::arcade) fn each_ahead(
        &self,
        world: &World,
        from: RoadPlace,
        reach_m: f64,
        see: &mut impl FnMut(Sighting),
    ) {
        self.each_ahead_on_road(world, from, reach_m, see);
        for junction in Junction::all_on(world.network(), from.road) {
            if junction.outside_m(from) > reach_m + SLOT_M {
                continue;
            }
            // The two roads' distances drift apart, so it starts to look a little way back.
            let other = junction.other(from.road).id;
            let start = RoadPlace::new(other, junction.distance_m(other, junction.past_m(from) - SLOT_M));
            self.each_ahead_on_road(world, start, reach_m + 2.0 * SLOT_M, &mut |sighting| {
                let there_m = junction.distance_m(other, junction.past_m(start) + sighting.ahead_m);
                let there = RoadPlace::new(other, there_m);
                let (here, lateral_m) = junction.across(there, sighting.lateral_m);
                let ahead_m = junction.past_m(here) - junction.past_m(from);
                if junction.depth_m(there) < junction.length_m() + SLOT_M && (0.0..=reach_m).contains(&ahead_m) {
                    let aim_m = sighting.aim_m + lateral_m - sighting.lateral_m;
                    see(Sighting { ahead_m, lateral_m, aim_m, ..sighting });
                }
            });
        }
    }

    /// What to draw, `blend` of the way from the tick before to this one.
    pub fn actors(&self, world: &World, blend: f64) -> Vec<Actor> {
        let (network, mut actors) = (world.network(), Vec::new());
        for stream in &self.streams {
            let Some(road) = network.road(stream.road) else { continue };
            for actor in stream.actors(world, road, blend) {
                let progress_m = network.progress_m(RoadPlace::new(stream.road, actor.distance_m));
                actors.push(Actor { distance_m: progress_m.unwrap_or_default(), ..actor });
            }
        }
        actors
    }

    /// Whether a stored flow can be played in this world.
    pub fn fits(&self, world: &World) -> bool {
        self.has_the_roads_of(world)
            && self.streams.iter().zip(busy_roads(world)).all(|(stream, road)| stream.fits(world, road))
    }

    fn has_the_roads_of(&self, world: &World) -> bool {
        self.streams.iter().map(|stream| stream.road).eq(busy_roads(world).map(Road::id))
    }

    fn index_of(&self, road: Id) -> Option<usize> {
        self.streams.iter().position(|stream| stream.road == road)
    }

    /// The streams of a junction's two roads, each way round, if both have one.
    fn streams_at(&self, junction: &Junction) -> impl Iterator<Item = (usize, usize)> + use<> {
        let both = self.index_of(junction.parent.id).zip(self.index_of(junction.branch.id));
        both.into_iter().flat_map(|(parent, branch)| [(parent, branch), (branch, parent)])
    }

    fn each_ahead_on_road(&self, world: &World, from: RoadPlace, reach_m: f64, see: &mut impl FnMut(Sighting)) {
        if let Some((index, road)) = self.index_of(from.road).zip(world.network().road(from.road)) {
            self.streams[index].each_ahead(world, road, from.distance_m, reach_m, see);
        }
    }

    /// For each stream, the cars of other roads that its drivers have to mind.
    fn neighbours(&self, world: &World) -> Vec<Vec<Neighbour>> {
        let mut neighbours = vec![Vec::new(); self.streams.len()];
        for junction in Junction::all(world.network()) {
            for (from, to) in self.streams_at(&junction) {
                let Stream { road, traffic, .. } = &self.streams[from];
                neighbours[to].extend(traffic.cars.iter().filter_map(|car| junction.neighbour(*road, car)));
            }
        }
        neighbours
    }

    /// Moves cars from road to road at the junctions, and takes away those that have run off a branch's end.
    fn hand_over(&mut self, world: &World) {
        for junction in Junction::all(world.network()) {
            for (from, to) in self.streams_at(&junction) {
                let Stream { road, traffic, .. } = &mut self.streams[from];
                let road = *road;
                let leaving: Vec<_> = traffic.cars.extract_if(.., |car| junction.takes_over(road, car)).collect();
                for car in leaving {
                    self.streams[to].traffic.insert(junction.car_across(road, car));
                }
            }
        }
        for stream in &mut self.streams {
            let length_m = world.network().road(stream.road).map_or(0.0, |road| road.length_m());
            stream.traffic.cars.retain(|car| (0.0..=length_m).contains(&car.distance_m));
        }
    }
}

fn is_needed(world: &World) -> bool {
    stretches::are_any_set(world) || Junction::all(world.network()).next().is_some()
}

fn busy_roads(world: &World) -> impl Iterator<Item = &Road> {
    let network = world.network();
    network.roads().iter().filter(|member| carries_traffic(network, member)).map(|member| &*member.road)
}

fn sight_m(world: &World) -> f64 {
    f64::from(world.level.settings.camera.draw_distance).max(LEAST_SIGHT_M) + SIGHT_MARGIN_M
}

/// `ends_m` are those of a block of `road`. The player's own road is measured along itself, and others on the map.
fn is_just_out_of_sight(world: &World, road: &Road, ends_m: [f64; 2], player: RoadPlace) -> bool {
    let eye = world.network().frame_at(player).unwrap_or_default().map();
    let [first_m, second_m] = ends_m.map(|end_m| match road.id() == player.road {
        true => signed_ahead_m(player.distance_m, end_m, lap_m(world, road)).abs(),
        false => road.frame_at(end_m).map().distance(eye),
    });
    let sight_m = sight_m(world);
    (sight_m..sight_m + TENDED_M).contains(&first_m.min(second_m))
}
