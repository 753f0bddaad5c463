//! What a bot makes of a level: the ace in a race, and the autopilot otherwise.
//!
//! It drives alone, with no traffic, so that a change in its time comes from the edit and not from luck.

mod medals;
mod trace;
mod trouble;
mod ways;
mod weathers;

use chicane_formats::Mode;
use chicane_formats::replay::POSE_TICKS;
use chicane_game::replay::{Ghost, recorded_pose};
use chicane_game::{Driver, Event, EventKind, Game, RacerReport, Setup, StartError, TICK_RATE, Venue};
use chicane_world::Cancel;
use glam::DVec3;

pub use self::medals::medals_for;
pub use self::trace::{Sample, SpeedTrace};
use self::trouble::{Spot, TroubleWatch};
pub(crate) use self::ways::Hindrance;
pub use self::ways::{WayVerdict, estimated_way};
pub use self::weathers::{WeatherLap, laps_by_weather};

/// A lap is given up once it has taken as long as it would at this speed, and `GRACE_S` more.
const CRAWL_MPS: f64 = 1.5;
const GRACE_S: f64 = 120.0;
/// The arcade car is stuck once it has gone nowhere for this long.
const STALL_TICKS: u64 = 20 * TICK_RATE as u64;
const STALL_M: f64 = 2.0;
/// A race car is stuck once it has been put back this many times.
const MOST_RESETS: u32 = 5;
/// A flight has no end, so it is scored over this long.
pub const FLIGHT_S: f64 = 120.0;

/// One drive by the bot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Its time or score, or why it has none.
    pub outcome: Outcome,
    /// Its speed along the lap. A flight has none.
    pub speeds: SpeedTrace,
    /// Its hits, resets and trips off the road.
    pub incidents: Vec<Event>,
    /// The drive, to race against.
    pub ghost: Ghost,
    /// What each side road of a race gains or costs, in the order of the level's roads.
    pub ways: Vec<WayVerdict>,
    /// Who drove, if it was a race.
    pub(crate) driver: Driver,
    /// Where the trouble began that first had it put back on the road.
    pub(crate) before_first_reset: Option<Spot>,
}

/// How the drive ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// From a standing start.
    Lap {
        /// How long the lap took.
        time_s: f64,
    },
    /// The points after [`FLIGHT_S`], or when the flight ended.
    Score(u32),
    /// The place is where its trouble began.
    Failed {
        /// Why it got no further.
        cause: Failure,
        /// Where, in the world.
        position: DVec3,
        /// Where, along the road.
        distance_m: f64,
    },
}

/// Why the bot could not end a lap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It stopped getting anywhere.
    Stuck,
    /// A timed stage's clock ran out.
    OutOfTime,
}

impl Outcome {
    /// The time, if it ended a lap.
    pub fn lap_s(self) -> Option<f64> {
        match self {
            Self::Lap { time_s } => Some(time_s),
            _ => None,
        }
    }
}

/// Drives one lap of the level in its own game, or flies it for [`FLIGHT_S`]. A race's lap takes no side road.
pub fn verdict(venue: &Venue, cancel: &Cancel) -> Result<Verdict, StartError> {
    verdict_by(Driver::Ace, venue, cancel)
}

/// The same, with either bot at the wheel of a race.
pub fn verdict_by(driver: Driver, venue: &Venue, cancel: &Cancel) -> Result<Verdict, StartError> {
    let (mode, length_m) = (venue.world.level.mode, venue.world.road.length_m());
    // Each way is measured against the plain lap. With no end to the race in sight, no compulsory visit falls due in it.
    let has_ways = mode == Mode::Race && !venue.world.network().side_roads().is_empty();
    let (laps, via) = if has_ways { (u32::MAX, vec![venue.world.road.id()]) } else { (1, Vec::new()) };
    let mut setup = Setup { laps: Some(laps), traffic: Some(0), ..Setup::default() };
    setup.entrants[0].driver = driver;
    let mut game = Game::start_via(mode, venue, &setup, &via)?;
    let patience_s = if mode == Mode::Balloon { FLIGHT_S } else { GRACE_S + length_m / CRAWL_MPS };
    let (mut events, mut poses, mut speeds) = (Vec::new(), Vec::new(), SpeedTrace::default());
    let mut last_moved = (0, 0.0);
    let mut trouble = TroubleWatch::default();
    let outcome = loop {
        cancel.check().map_err(|cancelled| StartError(cancelled.to_string()))?;
        let (tick, racers) = (game.tick(), game.racers(venue));
        let bot = racers.first().ok_or_else(|| StartError("The game has no driver.".into()))?;
        poses.push(recorded_pose(bot));
        trouble.watch(&game, venue, bot, &events);
        if mode != Mode::Balloon && bot.laps.is_empty() {
            speeds.add(bot);
        }
        if mode != Mode::Arcade || (bot.distance_m - last_moved.1).abs() > STALL_M {
            last_moved = (tick, bot.distance_m);
        }
        let gave_up = tick as f64 >= patience_s * f64::from(TICK_RATE)
            || tick - last_moved.0 > STALL_TICKS
            || bot.resets >= MOST_RESETS;
        if game.is_over() || gave_up || (has_ways && !bot.laps.is_empty()) {
            break outcome_of(&game, bot, &trouble);
        }
        for _ in 0..POSE_TICKS {
            game.step(venue, None, &mut events);
        }
    };
    events.retain(|event| matches!(event.kind, EventKind::Hit(_) | EventKind::Reset | EventKind::OffRoad));
    let ghost = if mode == Mode::Balloon { Ghost::of_run(&poses) } else { Ghost::of_lap(&poses, 0) };
    let (ways, before_first_reset) = (ways::all(venue, cancel), trouble.before_first_reset());
    Ok(Verdict { outcome, speeds, incidents: events, ghost, ways, driver, before_first_reset })
}

fn outcome_of(game: &Game, bot: &RacerReport<'_>, trouble: &TroubleWatch) -> Outcome {
    if let Some(score) = game.score() {
        return Outcome::Score(score);
    }
    if let Some(lap) = bot.laps.first() {
        return Outcome::Lap { time_s: lap.time_s };
    }
    let out_of_time = game.mode() == Mode::Arcade && game.is_over();
    let cause = if out_of_time { Failure::OutOfTime } else { Failure::Stuck };
    let Spot { position, distance_m } = trouble.present().unwrap_or(Spot::of(bot));
    Outcome::Failed { cause, position, distance_m }
}
