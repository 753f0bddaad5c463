//! The part of a replay that is played by simulating it again.

use chicane_formats::replay::Replay;
use chicane_formats::{Id, Mode};
use serde::{Deserialize, Serialize};

use super::racer_inputs::RacerInputs;
use super::{Recording, simulation_version, stored_script, stored_state};
use crate::{Event, Game, Input, Setup, StartError, Venue};

/// Why a replay can't be simulated again. Its poses can still be watched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// Its game's rules have changed since. This is the version that recorded it.
    #[error("it was recorded with simulation version {0} of its game, and this Chicane has another")]
    OtherVersion(u32),
    /// Its script can't be read, or disagrees with the rest of the file.
    #[error("its inputs or its start state are damaged")]
    Damaged,
    /// The run comes out differently, from this tick on.
    #[error("it diverges: tick {0} is the first that differs from the recording")]
    Diverged(u64),
    /// Its level can't be played.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The caller gave up waiting.
    #[error("cancelled")]
    Cancelled,
}

/// How a run began, and what every racer did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// What the run was started with.
    pub setup: Setup,
    pub(super) start: Game,
    /// Whether the start state is simply what the setup gives.
    pub(super) is_fresh: bool,
    /// The player's, a tick each. A bot drove wherever there is none.
    pub inputs: Vec<Option<Input>>,
    /// `None` in format version 1, whose bots must decide again and whose checksums cover their thoughts.
    #[serde(skip)]
    pub(super) racer_inputs: Option<RacerInputs>,
    /// Whether it was first recorded by release 1, whose arcade car drove through ramps.
    #[serde(skip)]
    pub(super) ignores_ramps: bool,
}

impl Script {
    /// Reads a replay's script, if today's rules can play it.
    pub fn of(replay: &Replay) -> Result<Self, ReplayError> {
        if replay.heading.simulation_version != simulation_version(replay.heading.mode) {
            return Err(ReplayError::OtherVersion(replay.heading.simulation_version));
        }
        let script = Self::from_bytes(&replay.script)?;
        let fits = replay.checksums.len() == script.inputs.len() + 1
            && replay.checksums[0] == script.checksum_of(&script.start)
            && script.racer_inputs.as_ref().is_none_or(|all| all.fits(&script.start, script.inputs.len()))
            && (replay.heading.mode, replay.heading.first_tick) == (script.mode(), script.start.tick());
        if fits { Ok(script) } else { Err(ReplayError::Damaged) }
    }

    /// Reads [`Replay::script`] without comparing it with the rest of its replay.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        stored_script::read(bytes).map_err(|_| ReplayError::Damaged)
    }

    /// What a replay was started with, which can be read even when it can't be simulated again.
    pub fn setup_of(replay: &Replay) -> Option<Setup> {
        stored_script::read_setup(&replay.script).ok()
    }

    /// The game that was played.
    pub fn mode(&self) -> Mode {
        self.start.mode()
    }

    /// The side roads that its bots were to take on every lap.
    pub fn via(&self) -> &[Id] {
        self.start.via()
    }

    /// Whether it began in the middle of a run, from a state that fits only the level that it was recorded on.
    pub fn began_under_way(&self) -> bool {
        !self.is_fresh
    }

    /// The game before the first input.
    pub fn start(&self, venue: &Venue) -> Result<Game, StartError> {
        let mut start = if self.is_fresh {
            Game::start_via(self.mode(), venue, &self.setup, self.via())?
        } else {
            self.start.clone()
        };
        // A fresh start too, because the setup that places its cars comes from the file.
        if !stored_state::is_playable(&start, venue) {
            return Err(StartError("Its start state doesn't fit its level.".into()));
        }
        if let (Game::Race(race), false) = (&mut start, self.is_fresh) {
            race.brief_bots(venue)?;
        }
        if let Game::Arcade(arcade) = &mut start {
            arcade.ignores_ramps = self.ignores_ramps;
        }
        Ok(start)
    }

    /// Plays the tick that follows `played` others, with every racer doing what it did then.
    pub fn step(&self, game: &mut Game, venue: &Venue, played: usize, events: &mut Vec<Event>) {
        let input = self.inputs.get(played).copied().flatten();
        game.step_as_recorded(venue, input, self.recorded(played), events);
    }

    pub(super) fn recorded(&self, played: usize) -> &[Input] {
        self.racer_inputs.as_ref().map_or(&[], |all| all.row(played))
    }

    fn checksum_of(&self, game: &Game) -> u64 {
        if self.racer_inputs.is_some() { game.replay_checksum() } else { game.checksum() }
    }

    /// Compares the state after `played` of its inputs with the one that was recorded.
    pub(super) fn verify(&self, replay: &Replay, played: usize, recording: &Recording) -> Result<(), ReplayError> {
        let checksum = if self.racer_inputs.is_some() { recording.replay_checksum() } else { recording.checksum() };
        let matches = replay.checksums.get(played) == Some(&checksum);
        if matches { Ok(()) } else { Err(ReplayError::Diverged(replay.heading.first_tick + played as u64)) }
    }
}
