//! The team race, and its bots.
//!
//! A [`Track`] holds what is worked out before a race, and a [`Race`] is the state of one.

mod blocks;
mod bot;
mod bump;
mod car;
mod footing;
mod grid;
mod ground;
mod looks;
mod motion;
pub mod offsets;
mod progress;
mod racer;
mod roaming;
mod sight;
mod standings;
mod stored;
mod tick;
mod track;
mod traffic;
mod training;
mod trip;
mod visits;

use chicane_formats::{Colour, Id, limits};
use chicane_world::{Pose, Random};
use serde::{Deserialize, Serialize};

use self::blocks::Blocks;
use self::bot::{Bot, Duty};
pub use self::bot::{Doing, Offsets, Pass, Ray, RayHit, Seen, Thought};
use self::car::Car;
pub use self::footing::stopping_mps2;
use self::progress::Progress;
use self::racer::Racer;
pub use self::standings::{Standing, TeamScore, Warning};
pub(crate) use self::stored::StoredRace;
pub use self::track::{
    BakedTrack, Path, RacingLine, SideLine, Track, Undrivable, estimated_change_s, estimated_cost_s,
};
pub use self::training::{Training, train};
pub use self::trip::PENALTY_S;
pub use self::visits::{Prompt, Visits};
use crate::arcade::traffic::Traffic;
use crate::{Driver, Event, Input, RacerReport, Rules, Scene, Setup, StartError, StartPlace, TICK_RATE, TICK_S, Venue};

pub(crate) const CAR_ASSET: &str = "racer";
/// Keeps the race's random numbers apart from others of the same seed.
const STREAM: u64 = u64::from_be_bytes(*b"    race");
/// Among rivals, a bot takes up to this long to react to the green light.
const SLOWEST_REACTION_TICKS: usize = 20;
/// Traffic is drawn for the arcade game's wide cars. This makes it match the race car.
const TRAFFIC_SCALE: f64 = 2.0 / 3.0;

/// One race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    tick: u64,
    /// The last tick of the countdown.
    green_tick: u64,
    laps: u32,
    teams: [(String, Colour); 2],
    racers: Vec<Racer>,
    blocks: Blocks,
    traffic: Traffic,
}

impl Race {
    /// The laps that finish it: 1 on an open road.
    pub fn laps(&self) -> u32 {
        self.laps
    }

    /// The time until the green light, which goes on falling below zero. `None` for a race that began under way.
    pub fn countdown_s(&self) -> Option<f64> {
        (self.green_tick > 0).then_some((self.green_tick as f64 - self.tick as f64) * TICK_S)
    }

    /// What a racer's bot makes of the present moment, even while a player has the wheel.
    pub fn thought(&self, venue: &Venue, racer: usize) -> Option<Thought> {
        let (track, mut bot) = (venue.track.as_deref()?, self.racers.get(racer)?.bot.clone());
        let (mut obstacles, duty) = (Vec::new(), Duty::of(&self.racers, racer, track));
        self.look(racer, venue, track, &self.sights(venue, track), &mut obstacles);
        Some(bot.drive(&self.racers[racer].view(racer, venue, track, &obstacles, &self.blocks, duty)).1)
    }

    /// How far a racer has come along the racing line, over all its laps. It stops at a gate that was missed.
    /// A side road counts as the stretch that it bypasses.
    pub fn raced_m(&self, venue: &Venue, racer: usize) -> Option<f64> {
        Some(self.racers.get(racer)?.raced_m(venue.track.as_deref()?))
    }

    /// Whether a racer's bot is backing out, or finding its way back to the line.
    pub fn is_recovering(&self, racer: usize) -> bool {
        self.racers.get(racer).is_some_and(|racer| racer.bot.is_recovering())
    }

    /// What a racer has learnt, if it is a learner.
    pub fn learnt(&self, racer: usize) -> Option<&Offsets> {
        self.racers.get(racer)?.bot.offsets()
    }

    /// The loose and dropped blocks, each with its team if it has one.
    pub fn blocks(&self) -> impl Iterator<Item = (Pose, Option<u8>)> {
        self.blocks.all().iter().filter_map(|block| match block.holder {
            blocks::Holder::Nobody => Some((block.pose, None)),
            blocks::Holder::Racer(_) => None,
            blocks::Holder::Team { team, .. } => Some((block.pose, Some(team))),
        })
    }

    pub(crate) fn racer_count(&self) -> usize {
        self.racers.len()
    }

    pub(crate) fn input_of(&self, racer: usize) -> Input {
        self.racers[racer].input
    }

    /// Whether every index in it names a racer, a team or a point of this venue's track.
    pub(crate) fn fits(&self, venue: &Venue) -> bool {
        let (Ok(track), count) = (track_of(venue), self.racers.len()) else { return false };
        let fits = |racer: &Racer| {
            usize::from(racer.team) < self.teams.len()
                && (1..=count).contains(&(racer.position as usize))
                && racer.progress.place.index < track.line().path.len()
                && racer.trip().is_none_or(|trip| trip.plan.fits(track))
                && racer.bot.fits(track.route())
        };
        (1..=limits::RACERS as usize).contains(&count)
            && self.racers.iter().all(fits)
            && self.blocks.fit(track, count, self.teams.len())
            && self.traffic.fits(&venue.world)
    }

    /// Starts a race in which every bot takes the side roads `via` on every lap, and no others that it need not.
    pub fn start_via(venue: &Venue, setup: &Setup, via: &[Id]) -> Result<Self, StartError> {
        visits::check_via(track_of(venue)?, via)?;
        let offsets = offsets_for(setup.entrants.iter().map(|entrant| entrant.driver), venue)?;
        Self::start_knowing(venue, setup, &offsets, via)
    }

    /// Starts with `offsets` in place of the level's.
    fn start_knowing(venue: &Venue, setup: &Setup, offsets: &Offsets, via: &[Id]) -> Result<Self, StartError> {
        let (track, settings) = (track_of(venue)?, &venue.world.level.settings);
        let count = setup.entrants.len();
        if !(1..=limits::RACERS as usize).contains(&count) {
            return Err(StartError(format!("A race takes from 1 to {} racers, not {count}.", limits::RACERS)));
        }
        let on_grid = !matches!(setup.place, StartPlace::OnRoad { .. });
        let green_tick = if on_grid { (settings.race.countdown_s * f64::from(TICK_RATE)).round() as u64 } else { 0 };
        let starts = grid::starts(venue, track, setup);
        let racers = setup.entrants.iter().enumerate().map(|(index, entrant)| {
            let mut random = Random::new(&[STREAM, setup.seed, index as u64]);
            let reaction_ticks = if on_grid && count > 1 { random.below(SLOWEST_REACTION_TICKS) } else { 0 };
            let (pose, speed_mps) = starts[index];
            let car = motion::settled(Car::new(pose, speed_mps), track.course());
            let progress = match on_grid {
                true => Progress::on_grid(track, car.position, green_tick),
                false => Progress::under_way(track, car.position),
            };
            let bot = Bot::new(entrant.driver, entrant.skill, offsets, random);
            let mut racer = Racer::new(entrant, car, bot, progress, green_tick + reaction_ticks as u64, track);
            racer.set_out(track, via, setup.seed);
            Racer { position: (count - index) as u32, ..racer }
        });
        let racers: Vec<Racer> = racers.collect();
        Ok(Self {
            tick: 0,
            green_tick,
            laps: if track.is_loop() { setup.laps.unwrap_or(settings.race.laps).max(1) } else { 1 },
            teams: setup.teams.clone(),
            blocks: Blocks::new(track),
            traffic: Traffic::new(&venue.world, setup, TRAFFIC_SCALE, racers[count / 2].on_road.distance_m),
            racers,
        })
    }
}

impl Rules for Race {
    fn start(venue: &Venue, setup: &Setup) -> Result<Self, StartError> {
        Self::start_via(venue, setup, &[])
    }

    fn step(&mut self, venue: &Venue, input: Option<Input>, events: &mut Vec<Event>) {
        self.play_tick(venue, input, &[], events);
    }

    fn adapt(&mut self, before: &Venue, after: &Venue) -> Result<(), StartError> {
        let (old, new) = (track_of(before)?, track_of(after)?);
        let rebuilt = !std::ptr::eq(old, new);
        if rebuilt || !before.world.objects.bot_offsets().eq(after.world.objects.bot_offsets()) {
            self.brief_bots(after)?;
        }
        if rebuilt {
            self.blocks = Blocks::new(new);
            for racer in &mut self.racers {
                racer.carry_over(old, new);
            }
        }
        self.traffic.adapt(&before.world, &after.world, self.racers[0].on_road.distance_m);
        Ok(())
    }

    fn scene(&self, venue: &Venue, blend: f64) -> Scene {
        self.draw(&venue.world, blend)
    }

    fn racers(&self, venue: &Venue) -> Vec<RacerReport<'_>> {
        self.racers.iter().map(|racer| racer.report(venue, self.tick)).collect()
    }

    fn tick(&self) -> u64 {
        self.tick
    }

    fn is_over(&self) -> bool {
        self.racers.iter().all(|racer| !racer.is_racing())
    }
}

/// Placing a level's offsets takes time, which is spared when no driver would read them.
fn offsets_for(mut drivers: impl Iterator<Item = Driver>, venue: &Venue) -> Result<Offsets, StartError> {
    let any_learner = drivers.any(|driver| driver == Driver::Learner);
    Ok(if any_learner { offsets::of_level(&venue.world, track_of(venue)?) } else { Offsets::new() })
}

fn track_of(venue: &Venue) -> Result<&Track, StartError> {
    match &venue.track {
        Some(track) if track.gates().len() >= 2 => Ok(track),
        Some(_) => Err(StartError("A race needs a road, or else a start grid and a checkpoint.".into())),
        None => Err(StartError("The track is not baked yet.".into())),
    }
}
