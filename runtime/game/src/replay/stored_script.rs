//! A script as bytes, in each version of the replay format.

use chicane_formats::replay::SCRIPT_2_TAG;
use serde::{Deserialize, Serialize};

use super::Script;
use super::racer_inputs::RacerInputs;
use crate::arcade::Arcade;
use crate::balloon::Flight;
use crate::race::StoredRace;
use crate::{Game, Input, Setup};

/// What follows the tag in version 2. Version 1 is a [`Script`] as it serialises. Both begin with the setup.
#[derive(Serialize, Deserialize)]
struct StoredScript {
    setup: Setup,
    start: StoredGame,
    is_fresh: bool,
    inputs: Vec<Option<Input>>,
    racer_inputs: RacerInputs,
}

#[derive(Serialize, Deserialize)]
enum StoredGame {
    Arcade(Box<Arcade>),
    Race(Box<StoredRace>),
    Balloon(Box<Flight>),
    /// A run of version 1 that has been saved again.
    ArcadeThroughRamps(Box<Arcade>),
}

pub(super) fn write(Script { setup, start, is_fresh, inputs, racer_inputs, ignores_ramps }: Script) -> Vec<u8> {
    let start = match start {
        Game::Arcade(arcade) if ignores_ramps => StoredGame::ArcadeThroughRamps(arcade),
        Game::Arcade(arcade) => StoredGame::Arcade(arcade),
        Game::Race(race) => StoredGame::Race(Box::new(StoredRace::from(*race))),
        Game::Balloon(flight) => StoredGame::Balloon(flight),
    };
    let stored = StoredScript { setup, start, is_fresh, inputs, racer_inputs: racer_inputs.unwrap_or_default() };
    postcard::to_extend(&stored, SCRIPT_2_TAG.to_vec()).expect("a script is plain data")
}

pub(super) fn read(bytes: &[u8]) -> postcard::Result<Script> {
    let Some(bytes) = bytes.strip_prefix(SCRIPT_2_TAG) else {
        return Ok(Script { ignores_ramps: true, ..postcard::from_bytes(bytes)? });
    };
    let StoredScript { setup, start, is_fresh, inputs, racer_inputs } = postcard::from_bytes(bytes)?;
    let ignores_ramps = matches!(start, StoredGame::ArcadeThroughRamps(_));
    let start = match start {
        StoredGame::Arcade(arcade) | StoredGame::ArcadeThroughRamps(arcade) => Game::Arcade(arcade),
        StoredGame::Race(race) => Game::Race(Box::new(race.into_race(setup.seed))),
        StoredGame::Balloon(flight) => Game::Balloon(flight),
    };
    Ok(Script { setup, start, is_fresh, inputs, racer_inputs: Some(racer_inputs), ignores_ramps })
}

pub(super) fn read_setup(bytes: &[u8]) -> postcard::Result<Setup> {
    let (setup, _) = postcard::take_from_bytes(bytes.strip_prefix(SCRIPT_2_TAG).unwrap_or(bytes))?;
    Ok(setup)
}
