//! The part of a replay that is played by simulating it again.

use chicane_formats::Mode;
use chicane_formats::replay::Replay;
use serde::{Deserialize, Serialize};

use super::{SIMULATION_VERSION, stored_state};
use crate::{Game, Input, Setup, StartError, Venue};

/// Why a replay can't be simulated again. Its poses can still be watched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    #[error("it was recorded with simulation version {0}, and this Chicane has version {SIMULATION_VERSION}")]
    OtherVersion(u32),
    #[error("its inputs or its start state are damaged")]
    Damaged,
    #[error("it diverges: tick {0} is the first that differs from the recording")]
    Diverged(u64),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("cancelled")]
    Cancelled,
}

/// How a run began, and what the player did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub setup: Setup,
    pub(super) start: Game,
    /// Whether the start state is simply what the setup gives.
    pub(super) is_fresh: bool,
    /// A tick each. A bot drove wherever there is none.
    pub inputs: Vec<Option<Input>>,
}

impl Script {
    pub fn of(replay: &Replay) -> Result<Self, ReplayError> {
        if replay.heading.simulation_version != SIMULATION_VERSION {
            return Err(ReplayError::OtherVersion(replay.heading.simulation_version));
        }
        let script: Self = postcard::from_bytes(&replay.script).map_err(|_| ReplayError::Damaged)?;
        let fits = replay.checksums.len() == script.inputs.len() + 1
            && replay.checksums[0] == script.start.checksum()
            && (replay.heading.mode, replay.heading.first_tick) == (script.mode(), script.start.tick());
        if fits { Ok(script) } else { Err(ReplayError::Damaged) }
    }

    pub fn mode(&self) -> Mode {
        self.start.mode()
    }

    /// Whether it began in the middle of a run, from a state that fits only the level that it was recorded on.
    pub fn began_under_way(&self) -> bool {
        !self.is_fresh
    }

    /// The game before the first input.
    pub fn start(&self, venue: &Venue) -> Result<Game, StartError> {
        let start = if self.is_fresh { Game::start(self.mode(), venue, &self.setup)? } else { self.start.clone() };
        // A fresh start too, because the setup that places its cars comes from the file.
        if !stored_state::is_playable(&start, venue) {
            return Err(StartError("Its start state doesn't fit its level.".into()));
        }
        Ok(start)
    }

    /// Compares the state after `played` of its inputs with the one that was recorded.
    pub(super) fn verify(replay: &Replay, played: usize, checksum: u64) -> Result<(), ReplayError> {
        let matches = replay.checksums.get(played) == Some(&checksum);
        if matches { Ok(()) } else { Err(ReplayError::Diverged(replay.heading.first_tick + played as u64)) }
    }
}
