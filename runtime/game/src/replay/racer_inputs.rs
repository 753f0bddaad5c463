//! What every racer did with its controls, whether a person or a bot worked them.

use serde::{Deserialize, Serialize};

use crate::{Game, Input};

/// A row for each tick, of an input for each racer. With no rows, bots decide for themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct RacerInputs {
    racers: usize,
    inputs: Vec<Input>,
}

impl RacerInputs {
    /// Adds the tick that `game` has just played.
    pub fn push(&mut self, game: &Game) {
        self.racers = game.racer_count();
        self.inputs.extend((0..self.racers).map(|racer| game.input_of(racer)));
    }

    /// The row of the tick that follows `played` others. It is empty past the end.
    pub fn row(&self, played: usize) -> &[Input] {
        let start = played.saturating_mul(self.racers);
        self.inputs.get(start..start.saturating_add(self.racers)).unwrap_or_default()
    }

    pub fn truncate(&mut self, ticks: usize) {
        self.inputs.truncate(ticks * self.racers);
    }

    /// Whether it is exactly `ticks` rows for the racers of `game`.
    pub fn fits(&self, game: &Game, ticks: usize) -> bool {
        self.inputs.len() == ticks * game.racer_count() && (ticks == 0 || self.racers == game.racer_count())
    }

    pub fn size_bytes(&self) -> usize {
        size_of_val(&self.inputs[..])
    }
}
