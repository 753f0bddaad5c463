//! Copies of a game's state along a run, within a budget of bytes.

use crate::Game;

const FIRST_GAP_TICKS: u64 = 60;
const BUDGET_BYTES: usize = 48 << 20;

/// Evenly spaced from the start state. When they outgrow the budget, every other one goes.
#[derive(Clone)]
pub(super) struct Snapshots {
    /// Each with its size when serialised, which is close to its size in memory.
    states: Vec<(Game, usize)>,
    gap_ticks: u64,
}

impl Snapshots {
    pub fn new(start: Game) -> Self {
        Self { states: vec![(start, 0)], gap_ticks: FIRST_GAP_TICKS }
    }

    pub fn start(&self) -> &Game {
        &self.states[0].0
    }

    /// Keeps `game` if one is due `played` ticks after the start.
    pub fn offer(&mut self, game: &Game, played: u64) {
        if played != self.states.len() as u64 * self.gap_ticks {
            return;
        }
        self.states.push((game.clone(), postcard::experimental::serialized_size(game).unwrap_or_default()));
        if self.states.iter().map(|(_, bytes)| bytes).sum::<usize>() > BUDGET_BYTES {
            self.states = std::mem::take(&mut self.states).into_iter().step_by(2).collect();
            self.gap_ticks *= 2;
        }
    }

    /// The last one at or before `played` ticks, and its own count of ticks.
    pub fn before(&self, played: u64) -> (&Game, u64) {
        let index = ((played / self.gap_ticks) as usize).min(self.states.len() - 1);
        (&self.states[index].0, index as u64 * self.gap_ticks)
    }

    pub fn forget_after(&mut self, played: u64) {
        self.states.truncate((played / self.gap_ticks) as usize + 1);
    }
}
