//! The pseudo-3D arcade racer, and its traffic.

mod along;
mod autopilot;
mod car;
mod clock;
mod jump;
mod looks;
mod ramps;
mod solids;
mod stored;
pub mod traffic;

use chicane_formats::key_of;
use chicane_world::road::Segment;
use chicane_world::{Pose, World};
use serde::{Deserialize, Serialize};

use self::along::carried_over;
use self::autopilot::Autopilot;
pub use self::car::CURVE_LIMIT;
use self::car::{Car, Controls, HALF_WIDTH_M, LENGTH_M};
use self::clock::{Clock, start_line_m};
pub use self::clock::{Ending, Gate, gates, goal_line_m};
use self::jump::Jump;
use self::solids::{Search, Solids};
use self::traffic::{Flow, Obstacle, Sighting, Traffic};
use crate::{
    Contact, Event, EventKind, Input, RacerReport, Rules, Scene, Setup, StartError, StartPlace, TICK_S, Venue,
};

/// The player's car. A view picks its other poses by this name.
pub const PLAYER_ASSET: &str = "player-straight";
/// How far ahead of the car's distance its nose is.
const NOSE_M: f64 = 1.0;
/// The share of both cars' widths that has to overlap for them to collide.
const CAR_OVERLAP: f64 = 0.8;
/// The car can cross over 4 m in a tick, and a lap has to be longer than that.
const SHORTEST_ROAD_M: f64 = 10.0;
/// The share of the way to the real steering that the sprite's pose moves in a tick.
const POSE_EASING: f64 = 0.3;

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
}

impl Additions {
    fn are_unused(&self) -> bool {
        self.jump == Jump::default() && self.flow.is_none()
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
        let flow = Flow::replacing(&mut traffic, world, car.distance_m);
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
            additions: Additions { flow, ..Additions::default() },
            ignores_ramps: false,
        })
    }

    fn step(&mut self, venue: &Venue, input: Option<Input>, events: &mut Vec<Event>) {
        self.play_tick(venue, input, None, events);
    }

    fn adapt(&mut self, before: &Venue, after: &Venue) -> Result<(), StartError> {
        let (before, after) = (&before.world, playable(after)?);
        for car in [&mut self.car, &mut self.car_before] {
            car.distance_m = carried_over(car.distance_m, &before.road, &after.road);
        }
        // A car on the start line mustn't find the line moved just ahead of it.
        if self.tick == 0 && self.clock.lap_counts {
            self.car.distance_m = start_line_m(after);
            self.car_before = self.car;
        }
        self.ignores_ramps = false;
        self.clock.survey(after);
        self.solids = Solids::of(after);
        self.adapt_traffic(before, after);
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
            distance_m: self.car.distance_m,
            offset: self.car.offset,
            road: None,
            input: self.input,
            contact: self.contact,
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
        self.additions.flow.as_ref().map_or(&self.traffic, Flow::traffic)
    }

    /// Whether a stored run can be played in this world.
    pub(crate) fn fits(&self, world: &World) -> bool {
        self.traffic.fits(world) && self.additions.flow.as_ref().is_none_or(|flow| flow.fits(world))
    }

    /// `recorded` overrules the autopilot.
    pub(crate) fn play_tick(
        &mut self,
        venue: &Venue,
        input: Option<Input>,
        recorded: Option<Input>,
        events: &mut Vec<Event>,
    ) {
        let Ok(world) = playable(venue) else { return };
        let under = self.under(world);
        let was_resetting = self.input.reset;
        self.take_controls(world, input, recorded);
        if self.input.reset && !was_resetting {
            self.car = Car { offset: 0.0, speed_mps: 0.0, ..self.car };
            self.resets += 1;
            events.push(event(EventKind::Reset, self.car, world));
        }
        self.car_before = self.car;
        let player = self.as_obstacle(world, under);
        match &mut self.additions.flow {
            Some(flow) => flow.step(world, self.tick, player),
            None => self.traffic.step(world, &[player]),
        }
        let contact = self.drive(world, under);

        let car = self.car;
        let mut announce = |kind| events.push(event(kind, car, world));
        if let Some(contact) = contact.filter(|_| contact != self.contact) {
            self.clock.wall_hits += u32::from(contact == Contact::Wall);
            announce(EventKind::Hit(contact));
        }
        if car.is_off_road() && !self.car_before.is_off_road() {
            announce(EventKind::OffRoad);
        }
        self.clock.tick(world, [self.car_before.distance_m, car.distance_m], announce);
        self.contact = contact;
        self.tick += 1;
    }

    pub(crate) fn input(&self) -> Input {
        self.input
    }

    /// A hash of all but the autopilot's plan.
    pub(crate) fn replay_checksum(&self) -> u64 {
        let driving = (self.car, self.input, self.by_player, self.contact, self.resets);
        let key = key_of(&(self.tick, driving, &self.clock, &self.solids, &self.traffic));
        if self.additions.are_unused() { key } else { key_of(&(key, &self.additions)) }
    }

    fn adapt_traffic(&mut self, before: &World, after: &World) {
        match &self.additions.flow {
            Some(flow) if flow.outlives(before, after) => return,
            Some(_) => self.traffic.spawn(after, self.car.distance_m),
            None => self.traffic.adapt(before, after, self.car.distance_m),
        }
        self.additions.flow = Flow::replacing(&mut self.traffic, after, self.car.distance_m);
    }

    /// The vehicles within `reach_m` ahead of a distance.
    fn traffic_ahead(&self, world: &World, from_m: f64, reach_m: f64) -> Vec<Sighting> {
        let mut sightings = Vec::new();
        let mut see = |sighting| sightings.push(sighting);
        match &self.additions.flow {
            Some(flow) => flow.each_ahead(world, from_m, reach_m, &mut see),
            None => self.traffic.each_ahead(from_m, reach_m, world.road.length_m(), &mut see),
        }
        sightings
    }

    fn pose(&self, world: &World) -> Pose {
        let mut pose = pose_of(self.car, world);
        pose.position.y += self.additions.jump.height_m(1.0);
        pose
    }

    fn under<'world>(&self, world: &'world World) -> &'world Segment {
        &world.road.segments()[world.road.index_at(self.car.distance_m)]
    }

    fn take_controls(&mut self, world: &World, input: Option<Input>, recorded: Option<Input>) {
        self.by_player = input.is_some();
        self.input = match input {
            _ if self.is_over() => Input::new(0.0, 1.0, 0.0),
            Some(input) => input,
            None => {
                let mut autopilot = self.autopilot;
                let chosen = autopilot.input(self, world);
                self.autopilot = autopilot;
                recorded.unwrap_or(chosen)
            }
        };
        self.shown_steer += (self.input.steer() - self.shown_steer) * POSE_EASING;
    }

    fn as_obstacle(&self, world: &World, under: &Segment) -> Obstacle {
        Obstacle {
            distance_m: world.road.wrap(self.car.distance_m + NOSE_M - LENGTH_M),
            lateral_m: under.near.lateral_m(self.car.offset),
            speed_mps: self.car.speed_mps,
            half_width_m: HALF_WIDTH_M,
            length_m: LENGTH_M,
        }
    }

    /// Moves the car, and stops it at the first thing on its way. Nothing moves it back, so no line is crossed twice.
    fn drive(&mut self, world: &World, under: &Segment) -> Option<Contact> {
        let handling = &world.level.settings.handling;
        let controls =
            Controls { throttle: self.input.throttle(), brake: self.input.brake(), steer: self.input.steer() };
        let from_m = self.car.distance_m;
        let scraped = match self.additions.jump.is_flying {
            true => self.car.fly(under, TICK_S),
            false => self.car.drive(controls, under, handling, TICK_S),
        };
        let mut contact = scraped.then_some(Contact::Wall);
        let height_m = self.additions.jump.clearance_m();
        let (lateral_m, speed_mps) = (under.near.lateral_m(self.car.offset), self.car.speed_mps);
        let reach_m = self.car.distance_m - from_m + NOSE_M;
        let others = self.traffic_ahead(world, from_m, reach_m);
        let mut stop_at = |ahead_m: f64, slowed_mps: f64, touched| {
            self.car.distance_m = self.car.distance_m.min(from_m + (ahead_m - NOSE_M).max(0.0));
            self.car.speed_mps = self.car.speed_mps.min(slowed_mps);
            contact = Some(touched);
        };

        self.solids.each(world, Search { from_m, reach_m, lateral_m, aside_m: HALF_WIDTH_M, height_m }, |solid| {
            if (solid.lateral_m - lateral_m).abs() < solid.half_width_m + HALF_WIDTH_M {
                stop_at(solid.ahead_m, handling.crash_speed_mps, solid.contact);
            }
        });
        for other in others {
            let overlaps = (other.lateral_m - lateral_m).abs() < (other.half_width_m + HALF_WIDTH_M) * CAR_OVERLAP;
            if overlaps && other.speed_mps < speed_mps && height_m <= world.catalog[other.asset].height_m {
                // An oncoming car won't get out of the way, so the player is left the speed to slide round it.
                let behind_mps = other.speed_mps * other.speed_mps / speed_mps;
                let slowed_mps = if other.is_oncoming { handling.crash_speed_mps } else { behind_mps };
                stop_at(other.ahead_m, slowed_mps, Contact::Car);
            }
        }
        if !self.ignores_ramps && self.additions.jump.follow(world, &world.road, self.car_before, &mut self.car) {
            contact = Some(Contact::Wall);
        }
        if self.is_over() && goal_line_m(world).is_some() && self.car.distance_m >= world.road.length_m() {
            self.car = Car { distance_m: from_m, speed_mps: 0.0, ..self.car };
        }
        self.car.distance_m = world.road.wrap(self.car.distance_m);
        contact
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

fn pose_of(car: Car, world: &World) -> Pose {
    let frame = world.road.frame_at(car.distance_m);
    Pose { position: frame.point(frame.lateral_m(car.offset)), heading_rad: frame.heading_rad }
}

fn event(kind: EventKind, car: Car, world: &World) -> Event {
    Event { kind, racer: 0, position: pose_of(car, world).position, distance_m: car.distance_m }
}
