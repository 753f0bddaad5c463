use chicane_formats::{Id, Mode, key_of};
use serde::{Deserialize, Serialize};

use crate::arcade::Arcade;
use crate::balloon::Flight;
use crate::race::Race;
use crate::{Event, Input, RacerReport, Rules, Scene, Setup, StartError, Venue};

/// A run of whichever game a level is played in. [`Rules`] documents the methods that they share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Game {
    /// The pseudo-3D racer, against the clock.
    Arcade(Box<Arcade>),
    /// The team race, with bots.
    Race(Box<Race>),
    /// The endless flight, for points.
    Balloon(Box<Flight>),
}

/// Evaluates `$body` with `$rules` bound to whichever game is being played.
macro_rules! dispatch {
    ($game:expr, $rules:ident => $body:expr) => {
        match $game {
            Game::Arcade($rules) => $body,
            Game::Race($rules) => $body,
            Game::Balloon($rules) => $body,
        }
    };
}

impl Game {
    /// Starts the game of `mode`, which need not be the level's own.
    pub fn start(mode: Mode, venue: &Venue, setup: &Setup) -> Result<Self, StartError> {
        match mode {
            Mode::Arcade => Ok(Self::Arcade(Box::new(Arcade::start(venue, setup)?))),
            Mode::Balloon => Ok(Self::Balloon(Box::new(Flight::start(venue, setup)?))),
            Mode::Race => Ok(Self::Race(Box::new(Race::start(venue, setup)?))),
        }
    }

    /// The same, with every bot taking the side roads `via` on every lap. Only a race can be given any.
    pub fn start_via(mode: Mode, venue: &Venue, setup: &Setup, via: &[Id]) -> Result<Self, StartError> {
        match mode {
            _ if via.is_empty() => Self::start(mode, venue, setup),
            Mode::Race => Ok(Self::Race(Box::new(Race::start_via(venue, setup, via)?))),
            _ => Err(StartError(format!("Only a race can be sent along side roads, not the {} game.", mode.name()))),
        }
    }

    /// The side roads that it was started with. See [`Self::start_via`].
    pub fn via(&self) -> &[Id] {
        self.as_race().map_or(&[], Race::via)
    }

    /// The game that is being played, which need not be the level's own.
    pub fn mode(&self) -> Mode {
        match self {
            Self::Arcade(_) => Mode::Arcade,
            Self::Race(_) => Mode::Race,
            Self::Balloon(_) => Mode::Balloon,
        }
    }

    /// `None` unless it is a balloon flight.
    pub fn as_flight(&self) -> Option<&Flight> {
        match self {
            Self::Balloon(flight) => Some(flight),
            _ => None,
        }
    }

    /// `None` unless it is a team race.
    pub fn as_race(&self) -> Option<&Race> {
        match self {
            Self::Race(race) => Some(race),
            _ => None,
        }
    }

    /// `None` unless it is an arcade run.
    pub fn as_arcade(&self) -> Option<&Arcade> {
        match self {
            Self::Arcade(arcade) => Some(arcade),
            _ => None,
        }
    }

    /// Plays one tick, with a bot at the wheel if there is no `input`. See [`Rules::step`].
    pub fn step(&mut self, venue: &Venue, input: Option<Input>, events: &mut Vec<Event>) {
        dispatch!(self, rules => rules.step(venue, input, events))
    }

    /// Carries the run over an edit of the level. See [`Rules::adapt`].
    pub fn adapt(&mut self, before: &Venue, after: &Venue) -> Result<(), StartError> {
        dispatch!(self, rules => rules.adapt(before, after))
    }

    /// What to draw, `blend` of the way from the tick before to this one.
    pub fn scene(&self, venue: &Venue, blend: f64) -> Scene {
        dispatch!(self, rules => rules.scene(venue, blend))
    }

    /// A report on each racer, the player's first.
    pub fn racers(&self, venue: &Venue) -> Vec<RacerReport<'_>> {
        dispatch!(self, rules => rules.racers(venue))
    }

    /// Ticks played so far.
    pub fn tick(&self) -> u64 {
        dispatch!(self, rules => rules.tick())
    }

    /// Whether nobody is left playing. See [`Rules::is_over`].
    pub fn is_over(&self) -> bool {
        dispatch!(self, rules => rules.is_over())
    }

    /// The points so far, in a game that is played for points.
    pub fn score(&self) -> Option<u32> {
        dispatch!(self, rules => rules.score())
    }

    /// A hash of the whole state, the same on every platform.
    pub fn checksum(&self) -> u64 {
        key_of(self)
    }

    /// A hash of the state less what bots have in mind, which a new bot would change.
    pub(crate) fn replay_checksum(&self) -> u64 {
        dispatch!(self, rules => rules.replay_checksum())
    }

    /// Plays a tick in which each bot does what `recorded` says that its racer did. Bots still think, so that they
    /// can be watched, and can drive on from any tick.
    pub(crate) fn step_as_recorded(
        &mut self,
        venue: &Venue,
        input: Option<Input>,
        recorded: &[Input],
        events: &mut Vec<Event>,
    ) {
        match self {
            Self::Arcade(arcade) => arcade.play_tick(venue, input, recorded.first().copied(), events),
            Self::Race(race) => race.play_tick(venue, input, recorded, events),
            Self::Balloon(flight) => flight.play_tick(venue, input, recorded.first().copied(), events),
        }
    }

    pub(crate) fn racer_count(&self) -> usize {
        self.as_race().map_or(1, Race::racer_count)
    }

    /// The controls that a racer used in the last tick.
    pub(crate) fn input_of(&self, racer: usize) -> Input {
        match self {
            Self::Arcade(arcade) => arcade.input(),
            Self::Race(race) => race.input_of(racer),
            Self::Balloon(flight) => flight.input(),
        }
    }
}
