//! The endless balloon flight. Everything in it is a disc on one plane.
//!
//! The balloon never leaves the origin: the land slides under it. So no figure grows with the time flown, and
//! positions are as exact after an hour as after a minute.

mod autopilot;
mod collisions;
mod mist;
mod scene;
mod sparks;
mod stream;

use chicane_formats::{BalloonSettings, FlightKind, key_of};
use chicane_world::Pose;
use chicane_world::flight::Plane;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use self::mist::Mist;
pub use self::mist::Wipe;
pub use self::scene::{FlightDisc, FlightScene, PlacedTile, neighbourhood, tile_scene};
use self::sparks::Burst;
use self::stream::Stream;
use crate::{Contact, Event, Input, RacerReport, Rules, Scene, Setup, StartError, StartPlace, TICK_S, Venue};

/// The bonuses, in the order of their timers.
pub const BONUSES: [FlightKind; 3] = [FlightKind::Magnet, FlightKind::Shield, FlightKind::DoubleScore];
/// The most that a streak multiplies a drop by.
const LONGEST_STREAK: u32 = 5;
/// The time that the balloon takes to answer its steering.
const STEERING_LAG_S: f64 = 0.1;
/// [`Flight::steer_towards`] aims to arrive in this time.
const ARRIVAL_S: f64 = 0.25;
/// Obstacles do no harm for this long after the start, and after a hit.
const GRACE_S: f64 = 2.0;

/// One run of the balloon game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    name: String,
    tick: u64,
    stream: Stream,
    /// To the right of the tiles' middle.
    right_m: f64,
    /// To the right and ahead, over the last tick.
    velocity_mps: DVec2,
    /// Only for reports.
    flown_m: f64,
    status: Status,
    grace_s: f64,
    mist: Mist,
    bursts: Vec<Burst>,
    /// Where the autopilot is heading, while it flies.
    autopilot_aim_m: Option<f64>,
    input: Input,
    contact: Option<Contact>,
}

/// What the HUD shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// The points won so far.
    pub score: u32,
    /// Cans on board.
    pub load: u32,
    /// The hits that it takes to end the flight.
    pub lives: u32,
    /// Drops in a row, with no hit and no drop zone missed.
    pub streak: u32,
    /// The time left on each of [`BONUSES`].
    pub bonuses_s: [f64; 3],
    /// The points that the last drop won, and its tick.
    pub last_drop: Option<(u32, u64)>,
}

impl Status {
    /// What the streak multiplies the next drop by.
    pub fn multiplier(&self) -> u32 {
        self.streak.saturating_add(1).min(LONGEST_STREAK)
    }

    fn has(&self, bonus: FlightKind) -> bool {
        BONUSES.iter().zip(self.bonuses_s).any(|(&kind, left_s)| kind == bonus && left_s > 0.0)
    }

    fn timer(&mut self, bonus: FlightKind) -> Option<&mut f64> {
        BONUSES.iter().position(|&kind| kind == bonus).map(|index| &mut self.bonuses_s[index])
    }
}

impl Flight {
    /// The score, the load and the rest, after the last tick.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How misted the view is, from 0 to 1.
    pub fn mist(&self) -> f64 {
        self.mist.amount
    }

    /// The steering that brings the balloon to `right_m` and holds it there. The pointer and the autopilot use it.
    pub fn steer_towards(&self, venue: &Venue, right_m: f64) -> f64 {
        ((right_m - self.right_m) / (ARRIVAL_S * rules(venue).steer_speed_mps)).clamp(-1.0, 1.0)
    }

    pub(crate) fn fits(&self, world: &chicane_world::World) -> bool {
        self.stream.fits(world)
    }

    /// `recorded` overrules the autopilot.
    pub(crate) fn play_tick(
        &mut self,
        venue: &Venue,
        input: Option<Input>,
        recorded: Option<Input>,
        events: &mut Vec<Event>,
    ) {
        self.tick += 1;
        self.run_timers();
        self.contact = None;
        if self.is_over() {
            (self.velocity_mps, self.input) = (DVec2::ZERO, Input::default());
        } else {
            self.autopilot_aim_m = self.autopilot_aim_m.filter(|_| input.is_none());
            self.input = input.unwrap_or_else(|| {
                let chosen = self.autopilot_input(venue);
                recorded.unwrap_or(chosen)
            });
            self.fly(venue);
            self.collide(venue, events);
        }
        self.mist.step(self.input, rules(venue).mist_s);
    }

    pub(crate) fn input(&self) -> Input {
        self.input
    }

    /// A hash of all but the autopilot's plan.
    pub(crate) fn replay_checksum(&self) -> u64 {
        let flying = (self.right_m, self.velocity_mps, self.flown_m, self.input, self.contact);
        key_of(&(self.tick, flying, &self.stream, self.status, self.grace_s, &self.mist, &self.bursts))
    }

    fn autopilot_input(&mut self, venue: &Venue) -> Input {
        let kept = self.autopilot_aim_m.filter(|_| !self.tick.is_multiple_of(autopilot::TICKS_BETWEEN_PLANS));
        let aim_m = kept.unwrap_or_else(|| autopilot::aim_m(self, rules(venue)));
        self.autopilot_aim_m = Some(aim_m);
        let mut input = Input::new(0.0, 0.0, self.steer_towards(venue, aim_m));
        input.action = self.mist.wants_wiping();
        input
    }

    fn fly(&mut self, venue: &Venue) {
        let rules = rules(venue);
        let speed_mps = rules.start_speed_mps + rules.speed_up_mps2 * self.time_s();
        let wanted_mps = self.input.steer() * rules.steer_speed_mps;
        let sideways_mps = self.velocity_mps.x + (wanted_mps - self.velocity_mps.x) * TICK_S / STEERING_LAG_S;
        let right_m = (self.right_m + sideways_mps * TICK_S).clamp(-rules.reach_m, rules.reach_m);
        let sideways_mps = ((right_m - self.right_m) / TICK_S).clamp(-rules.steer_speed_mps, rules.steer_speed_mps);
        self.velocity_mps = DVec2::new(sideways_mps, speed_mps.min(rules.top_speed_mps));
        self.right_m = right_m;
        self.flown_m += self.velocity_mps.y * TICK_S;
        self.stream.advance(&venue.world, self.velocity_mps.y * TICK_S);
    }

    fn run_timers(&mut self) {
        for left_s in self.status.bonuses_s.iter_mut().chain([&mut self.grace_s]) {
            *left_s = (*left_s - TICK_S).max(0.0);
        }
        self.bursts.retain(|burst| burst.is_alive(self.tick));
    }

    fn time_s(&self) -> f64 {
        self.tick as f64 * TICK_S
    }

    /// The balloon's place on the plane.
    fn place(&self) -> DVec2 {
        DVec2::new(self.right_m, 0.0)
    }
}

fn rules(venue: &Venue) -> &BalloonSettings {
    &venue.world.level.settings.balloon
}

impl Rules for Flight {
    fn start(venue: &Venue, setup: &Setup) -> Result<Self, StartError> {
        let rules = rules(venue);
        let first_tile = if let StartPlace::Tile(tile) = setup.place { Some(tile) } else { None };
        let mut status = Status { lives: rules.lives, ..Status::default() };
        for &bonus in &setup.bonuses {
            status.timer(bonus).into_iter().for_each(|left_s| *left_s += rules.bonus_s);
        }
        Ok(Self {
            name: setup.entrants.first().map(|entrant| entrant.name.clone()).unwrap_or_default(),
            tick: 0,
            stream: Stream::start(&venue.world, setup.seed, first_tile)?,
            right_m: 0.0,
            velocity_mps: DVec2::new(0.0, rules.start_speed_mps.min(rules.top_speed_mps)),
            flown_m: 0.0,
            status,
            grace_s: GRACE_S,
            mist: Mist::default(),
            bursts: Vec::new(),
            autopilot_aim_m: None,
            input: Input::default(),
            contact: None,
        })
    }

    fn step(&mut self, venue: &Venue, input: Option<Input>, events: &mut Vec<Event>) {
        self.play_tick(venue, input, None, events);
    }

    fn adapt(&mut self, _before: &Venue, after: &Venue) -> Result<(), StartError> {
        let rules = rules(after);
        self.right_m = self.right_m.clamp(-rules.reach_m, rules.reach_m);
        self.status.load = self.status.load.min(rules.load_limit);
        self.stream.adapt(&after.world)
    }

    fn scene(&self, venue: &Venue, blend: f64) -> Scene {
        scene::of(self, venue, blend)
    }

    fn racers(&self, venue: &Venue) -> Vec<RacerReport<'_>> {
        vec![RacerReport {
            name: &self.name,
            driver: if self.autopilot_aim_m.is_some() { "autopilot" } else { "player" },
            team: 0,
            pose: Pose { position: Plane::of(&venue.world.level).to_world(self.place()), heading_rad: 0.0 },
            speed_mps: self.velocity_mps.y,
            distance_m: self.flown_m,
            offset: self.right_m / rules(venue).reach_m,
            road: None,
            input: self.input,
            contact: self.contact,
            roadside: None,
            laps: &[],
            lap_time_s: self.time_s(),
            position: 1,
            resets: 0,
            finished: self.is_over(),
        }]
    }

    fn tick(&self) -> u64 {
        self.tick
    }

    fn is_over(&self) -> bool {
        self.status.lives == 0
    }

    fn score(&self) -> Option<u32> {
        Some(self.status.score)
    }
}
