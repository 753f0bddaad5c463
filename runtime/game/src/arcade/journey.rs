//! The car's way through a level that forks: the road that it is on, and those that it has taken.

use chicane_formats::Id;
use chicane_formats::network::End;
use chicane_world::network::{NetworkRoad, RoadPlace};
use chicane_world::{Network, Road};
use serde::{Deserialize, Serialize};

use super::along::signed_ahead_m;
use super::car::Car;
use super::junction::Junction;

/// How far past a nose a car on the grass between two roads can still change its mind.
const GORE_M: f64 = 40.0;
/// The other road's centre line has to be nearer by this offset, so that a car on the middle keeps to its road.
const NEARER_BY: f64 = 0.01;
/// Only a car beyond this offset takes a sharp turning.
const TURNING_OFFSET: f64 = 0.6;
/// How long before a fork the autopilot takes its side.
const APPROACH_M: f64 = 120.0;
/// The least offset that the autopilot keeps towards its side: at a fork, and to take a sharp turning.
const COMMITTED: [f64; 2] = [0.2, 0.8];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Journey {
    /// The road that the car's distance and offset are measured from.
    road: Id,
    /// Along the main road. It never goes back, though two roads can disagree about a place that they share.
    pub progress_m: f64,
    /// The side roads of this lap, in order.
    pub taken: Vec<Id>,
}

/// A fork, as the autopilot has to take it.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    /// The offset to be at or beyond.
    pub least_line: f64,
    /// Of the mouth, and of the nose.
    pub ahead_m: [f64; 2],
    /// The branch to take, while the car is not yet on it.
    pub onto: Option<&'a Road>,
}

impl Journey {
    /// One that starts on the main road. `None` if the level has no fork.
    pub fn new(network: &Network, distance_m: f64) -> Option<Self> {
        Junction::all(network).next()?;
        Some(Self { road: network.main().id, progress_m: distance_m, taken: Vec::new() })
    }

    /// The road that the car is on.
    pub fn road<'a>(&self, network: &'a Network) -> &'a NetworkRoad {
        network.get(self.road).filter(|member| member.bypass.is_some()).unwrap_or(network.main())
    }

    /// Follows a tick's move, and measures both cars from another road if it has come onto one.
    pub fn follow(&mut self, network: &Network, before: &mut Car, car: &mut Car) {
        let own = self.road(network);
        let has_run_out = own.role.is_some() && car.distance_m >= own.road.length_m();
        let crossing = match has_run_out {
            true => Junction::at(network, own, End::Joins),
            false => Junction::all_on(network, own.id).find(|junction| is_drawn_across(junction, own, *car)),
        };
        if let Some(junction) = crossing {
            (*before, *car) = (carried_across(&junction, own, *before), carried_across(&junction, own, *car));
            self.cross(&junction, own.id);
        } else if has_run_out {
            // Like the main road, a branch that joins nothing wraps to the start.
            car.distance_m = network.main().road.wrap(car.distance_m - own.road.length_m());
            *before = *car;
            self.road = network.main().id;
        }
        let progress_m = self.progress_of(network, *car);
        if signed_ahead_m(self.progress_m, progress_m, network.main().road.length_m()) > 0.0 {
            self.progress_m = progress_m;
        }
    }

    /// Forgets the roads of the lap before.
    pub fn begin_lap(&mut self) {
        self.taken.retain(|road| *road == self.road);
    }

    /// The same journey after an edit, for a car that is now on `road`. `None` if the level no longer forks.
    pub fn carried_over(&self, network: &Network, road: Id, car: Car) -> Option<Self> {
        let taken = self.taken.iter().copied().filter(|road| network.get(*road).is_some()).collect();
        let mut journey = Self { road, taken, ..Self::new(network, 0.0)? };
        journey.progress_m = journey.progress_of(network, car);
        Some(journey)
    }

    /// What the autopilot has to do at the next fork to take only the `chosen` side roads. `None` if none is near.
    pub fn next_turn<'a>(&self, network: &'a Network, car: Car, chosen: &[Id]) -> Option<Turn<'a>> {
        let place = RoadPlace::new(self.road(network).id, car.distance_m);
        let nose_m = |fork: &Junction| fork.length_m() - fork.depth_m(place);
        let forks = Junction::all_on(network, place.road).filter(|fork| fork.is_fork() && fork.branch.is_raced());
        let ahead = forks.filter(|fork| fork.depth_m(place) > -APPROACH_M && nose_m(fork) > 0.0);
        let fork = ahead.min_by(|a, b| nose_m(a).total_cmp(&nose_m(b)))?;
        let is_chosen = chosen.contains(&fork.branch.id);
        let has_to_turn = is_chosen && place.road == fork.parent.id;
        let towards = if is_chosen { fork.side() } else { -fork.side() };
        Some(Turn {
            least_line: towards * COMMITTED[usize::from(has_to_turn && !fork.is_gentle())],
            ahead_m: [-fork.depth_m(place), nose_m(&fork)],
            onto: has_to_turn.then_some(&*fork.branch.road),
        })
    }

    fn cross(&mut self, junction: &Junction, from: Id) {
        self.road = junction.other(from).id;
        if junction.is_fork() {
            self.taken.retain(|road| *road != junction.branch.id);
            if self.road == junction.branch.id {
                self.taken.push(self.road);
            }
        }
    }

    fn progress_of(&self, network: &Network, car: Car) -> f64 {
        let progress_m = network.progress_m(RoadPlace::new(self.road(network).id, car.distance_m));
        network.main().road.wrap(progress_m.unwrap_or(self.progress_m))
    }
}

/// Whether a car on `own` is now nearer the middle of the junction's other road.
fn is_drawn_across(junction: &Junction, own: &NetworkRoad, car: Car) -> bool {
    let depth_m = junction.depth_m(RoadPlace::new(own.id, car.distance_m));
    if depth_m <= 0.0 || depth_m > junction.length_m() + GORE_M {
        return false;
    }
    let can_turn_in = junction.is_gentle() || (junction.is_fork() && car.offset * junction.side() > TURNING_OFFSET);
    let is_allowed = own.id == junction.branch.id || (junction.branch.is_raced() && can_turn_in);
    is_allowed && carried_across(junction, own, car).offset.abs() < car.offset.abs() - NEARER_BY
}

fn carried_across(junction: &Junction, own: &NetworkRoad, car: Car) -> Car {
    let lateral_m = own.road.frame_at(car.distance_m).lateral_m(car.offset);
    let (place, lateral_m) = junction.across(RoadPlace::new(own.id, car.distance_m), lateral_m);
    let offset = junction.other(own.id).road.frame_at(place.distance_m).offset(lateral_m);
    Car { distance_m: place.distance_m, offset, ..car }
}
