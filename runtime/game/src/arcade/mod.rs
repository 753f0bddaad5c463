//! The pseudo-3D arcade racer, and its traffic.

mod along;
mod autopilot;
mod car;
mod clock;
mod edits;
mod journey;
mod jump;
mod junction;
mod looks;
mod ramps;
mod roadside;
mod solids;
mod stored;
mod tick;
pub mod traffic;

use chicane_formats::{Id, key_of};
use chicane_world::network::{NetworkRoad, RoadPlace, Way};
use chicane_world::road::Segment;
use chicane_world::{Pose, World};
use serde::{Deserialize, Serialize};

use self::autopilot::Autopilot;
pub use self::car::CURVE_LIMIT;
use self::car::Car;
use self::clock::{Clock, start_line_m};
pub use self::clock::{Ending, Gate, gates, gates_on, goal_line_m, own_goal_line_m};
use self::journey::{Journey, Turn};
use self::jump::Jump;
pub use self::junction::Junction;
use self::solids::Solids;
use self::traffic::{Flow, Sighting, Traffic};
use crate::{Contact, Event, Input, RacerReport, Rules, Scene, Setup, StartError, StartPlace, TICK_S, Venue};

/// The player's car. A view picks its other poses by this name.
pub const PLAYER_ASSET: &str = "player-straight";
/// How far ahead of the car's distance its nose is.
const NOSE_M: f64 = 1.0;
/// The car can cross over 4 m in a tick, and a lap has to be longer than that.
const SHORTEST_ROAD_M: f64 = 10.0;

/// One arcade run.
#[derive(Clone, Debug, PartialEq)]
pub struct Arcade {
    tick: u64,
    name: String,
    car: Car,
    car_before: Car,
    input: Input,
    by_player: bool,
    shown_steer: f64,
    contact: Option<Contact>,
    resets: u32,
    clock: Clock,
    autopilot: Autopilot,
    solids: Solids,
    traffic: Traffic,
    additions: Additions,
    /// Set for a run that release 1 recorded, whose car drove through ramps. It is no part of any checksum.
    pub(crate) ignores_ramps: bool,
}

/// The state that release 1 didn't have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Additions {
    jump: Jump,
    /// Where there is one, it has all of the traffic.
    flow: Option<Flow>,
    /// Only a level that forks has one.
    journey: Option<Journey>,
    /// The side roads that the autopilot takes.
    chosen: Vec<Id>,
}

impl Additions {
    fn are_unused(&self) -> bool {
        self.jump == Jump::default() && self.flow.is_none() && self.journey.is_none()
    }
}

impl Rules for Arcade {
    fn start(venue: &Venue, setup: &Setup) -> Result<Self, StartError> {
        let world = playable(venue)?;
        let car = match setup.place {
            StartPlace::OnRoad { distance_m, offset, speed_mps } => {
                Car { distance_m: world.road.wrap(distance_m), offset, speed_mps }
            }
            _ => Car { distance_m: start_line_m(world), offset: 0.0, speed_mps: 0.0 },
        };
        let mut traffic = Traffic::new(world, setup, 1.0, car.distance_m);
        let flow = Flow::replacing(&mut traffic, world, RoadPlace::new(world.road.id(), car.distance_m));
        let journey = Journey::new(world.network(), car.distance_m);
        Ok(Self {
            tick: 0,
            name: setup.entrants.first().map(|entrant| entrant.name.clone()).unwrap_or_default(),
            car,
            car_before: car,
            input: Input::default(),
            by_player: false,
            shown_steer: 0.0,
            contact: None,
            resets: 0,
            clock: Clock::new(world, !matches!(setup.place, StartPlace::OnRoad { .. }), setup.laps),
            autopilot: Autopilot::default(),
            solids: Solids::of(world),
            traffic,
            additions: Additions { flow, journey, ..Additions::default() },
            ignores_ramps: false,
        })
    }

    fn step(&mut self, venue: &Venue, input: Option<Input>, events: &mut Vec<Event>) {
        self.play_tick(venue, input, None, events);
    }

    fn adapt(&mut self, before: &Venue, after: &Venue) -> Result<(), StartError> {
        self.carry_over(&before.world, playable(after)?);
        Ok(())
    }

    fn scene(&self, venue: &Venue, blend: f64) -> Scene {
        playable(venue).map(|world| self.draw(world, blend)).unwrap_or_default()
    }

    fn racers(&self, venue: &Venue) -> Vec<RacerReport<'_>> {
        vec![RacerReport {
            name: &self.name,
            driver: if self.by_player { "player" } else { "autopilot" },
            team: 0,
            pose: self.pose(&venue.world),
            speed_mps: self.car.speed_mps,
            distance_m: self.progress_m(),
            offset: self.car.offset,
            road: None,
            input: self.input,
            contact: self.contact,
            roadside: self.roadside(&venue.world),
            laps: &self.clock.laps,
            lap_time_s: self.clock.lap_ticks as f64 * TICK_S,
            position: 1,
            resets: self.resets,
            finished: self.clock.ending == Some(Ending::Finished),
        }]
    }

    fn tick(&self) -> u64 {
        self.tick
    }

    fn is_over(&self) -> bool {
        self.clock.ending.is_some()
    }
}

impl Arcade {
    /// The time on the clock, in a stage that has a limit.
    pub fn time_left_s(&self, world: &World) -> Option<f64> {
        self.clock.time_left_s(world)
    }

    /// `None` while the run goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.clock.ending
    }

    /// Whether the present lap began at the line.
    pub fn lap_counts(&self) -> bool {
        self.clock.lap_counts
    }

    /// The other cars that go the player's way on the main road.
    pub fn traffic(&self) -> &Traffic {
        self.additions.flow.as_ref().and_then(Flow::traffic).unwrap_or(&self.traffic)
    }

    /// The same on a side road. `None` if it carries no traffic.
    pub fn traffic_on(&self, road: Id) -> Option<&Traffic> {
        self.additions.flow.as_ref()?.traffic_on(road)
    }

    /// The road that the car is on, and how far along. Its report has its progress along the main road instead.
    pub fn place(&self, world: &World) -> RoadPlace {
        RoadPlace::new(self.road(world).id, self.car.distance_m)
    }

    /// The side roads that the car has taken on this lap, in order.
    pub fn roads_taken(&self) -> &[Id] {
        self.additions.journey.as_ref().map_or(&[], |journey| &journey.taken)
    }

    /// Has the autopilot take the side roads of `way`. Until then it keeps to the main road.
    pub fn choose_way(&mut self, way: &Way) {
        if self.additions.journey.is_some() {
            self.additions.chosen = way.legs().iter().map(|leg| leg.road).collect();
        }
    }

    /// Whether a stored run can be played in this world.
    pub(crate) fn fits(&self, world: &World) -> bool {
        self.traffic.fits(world) && self.additions.flow.as_ref().is_none_or(|flow| flow.fits(world))
    }

    pub(crate) fn input(&self) -> Input {
        self.input
    }

    /// A hash of all but the autopilot's plan.
    pub(crate) fn replay_checksum(&self) -> u64 {
        let driving = (self.car, self.input, self.by_player, self.contact, self.resets);
        let key = key_of(&(self.tick, driving, &self.clock, &self.solids, &self.traffic));
        let Additions { jump, flow, journey, chosen: _ } = &self.additions;
        if self.additions.are_unused() { key } else { key_of(&(key, jump, flow, journey)) }
    }

    fn road<'world>(&self, world: &'world World) -> &'world NetworkRoad {
        let network = world.network();
        self.additions.journey.as_ref().map_or(network.main(), |journey| journey.road(network))
    }

    fn progress_m(&self) -> f64 {
        self.additions.journey.as_ref().map_or(self.car.distance_m, |journey| journey.progress_m)
    }

    fn next_turn<'world>(&self, world: &'world World) -> Option<Turn<'world>> {
        self.additions.journey.as_ref()?.next_turn(world.network(), self.car, &self.additions.chosen)
    }

    /// The vehicles within `reach_m` ahead of a distance.
    fn traffic_ahead(&self, world: &World, from_m: f64, reach_m: f64) -> Vec<Sighting> {
        let mut sightings = Vec::new();
        let mut see = |sighting| sightings.push(sighting);
        match &self.additions.flow {
            Some(flow) => flow.each_ahead(world, RoadPlace::new(self.road(world).id, from_m), reach_m, &mut see),
            None => self.traffic.each_ahead(from_m, reach_m, world.road.length_m(), &mut see),
        }
        sightings
    }

    fn pose(&self, world: &World) -> Pose {
        let frame = self.road(world).road.frame_at(self.car.distance_m);
        let mut position = frame.point(frame.lateral_m(self.car.offset));
        position.y += self.additions.jump.height_m(1.0);
        Pose { position, heading_rad: frame.heading_rad }
    }

    fn under<'world>(&self, world: &'world World) -> &'world Segment {
        let road = &self.road(world).road;
        &road.segments()[road.index_at(self.car.distance_m)]
    }
}

fn playable(venue: &Venue) -> Result<&World, StartError> {
    match venue.world.road.length_m() {
        0.0 => Err(StartError("There is no road to drive yet. Draw one, or add a section.".into())),
        ..SHORTEST_ROAD_M => {
            Err(StartError(format!("The road is too short to drive. Make it {SHORTEST_ROAD_M} m or more.")))
        }
        _ => Ok(&venue.world),
    }
}
