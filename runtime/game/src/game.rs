use chicane_formats::{Mode, key_of};
use serde::{Deserialize, Serialize};

use crate::arcade::Arcade;
use crate::balloon::Flight;
use crate::race::Race;
use crate::{Event, Input, RacerReport, Rules, Scene, Setup, StartError, Venue};

/// A run of whichever game a level is played in. [`Rules`] documents the methods that they share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Game {
    Arcade(Box<Arcade>),
    Race(Box<Race>),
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

    pub fn mode(&self) -> Mode {
        match self {
            Self::Arcade(_) => Mode::Arcade,
            Self::Race(_) => Mode::Race,
            Self::Balloon(_) => Mode::Balloon,
        }
    }

    pub fn as_flight(&self) -> Option<&Flight> {
        match self {
            Self::Balloon(flight) => Some(flight),
            _ => None,
        }
    }

    pub fn as_race(&self) -> Option<&Race> {
        match self {
            Self::Race(race) => Some(race),
            _ => None,
        }
    }

    pub fn as_arcade(&self) -> Option<&Arcade> {
        match self {
            Self::Arcade(arcade) => Some(arcade),
            _ => None,
        }
    }

    pub fn step(&mut self, venue: &Venue, input: Option<Input>, events: &mut Vec<Event>) {
        dispatch!(self, rules => rules.step(venue, input, events))
    }

    pub fn adapt(&mut self, before: &Venue, after: &Venue) -> Result<(), StartError> {
        dispatch!(self, rules => rules.adapt(before, after))
    }

    pub fn scene(&self, venue: &Venue, blend: f64) -> Scene {
        dispatch!(self, rules => rules.scene(venue, blend))
    }

    pub fn racers(&self, venue: &Venue) -> Vec<RacerReport<'_>> {
        dispatch!(self, rules => rules.racers(venue))
    }

    pub fn tick(&self) -> u64 {
        dispatch!(self, rules => rules.tick())
    }

    pub fn is_over(&self) -> bool {
        dispatch!(self, rules => rules.is_over())
    }

    pub fn score(&self) -> Option<u32> {
        dispatch!(self, rules => rules.score())
    }

    /// A hash of the whole state, the same on every platform.
    pub fn checksum(&self) -> u64 {
        key_of(self)
    }
}
