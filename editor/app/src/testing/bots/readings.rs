//! The watched car's speed and controls, over the last few seconds before the playhead.

use std::collections::BTreeMap;
use std::ops::Range;

use chicane_core::worker::Worker;
use chicane_game::replay::Recording;
use chicane_game::{Input, TICK_RATE};

use super::watch::Watched;

/// How far back from the playhead readings are kept.
pub(super) const WINDOW_TICKS: u64 = 8 * TICK_RATE as u64;
/// A longer gap than this between two readings is a jump, and not a slow frame.
const JUMP_TICKS: u64 = TICK_RATE as u64 / 2;

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub speed_mps: f64,
    pub input: Input,
}

impl Reading {
    fn of(recording: &Recording, racer: usize) -> Self {
        let car = recording.game().racers(recording.venue()).swap_remove(racer);
        Self { speed_mps: car.speed_mps, input: car.input }
    }
}

pub(super) type ByTick = BTreeMap<u64, Reading>;

/// One racer in one run.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    racer: usize,
    seed: u64,
    first_tick: u64,
}

#[derive(Default)]
pub(super) struct Readings {
    by_tick: ByTick,
    /// Whose they are.
    source: Option<Source>,
    /// Plays the window again, after a jump or a change of car.
    replayer: Worker<ByTick>,
}

impl Readings {
    pub fn by_tick(&self) -> &ByTick {
        &self.by_tick
    }

    pub fn is_busy(&self) -> bool {
        self.replayer.is_busy()
    }

    pub fn keep_up_with(&mut self, watched: &Watched<'_>, egui: &egui::Context) {
        let recording = watched.recording;
        let racer = watched.index;
        let source = Source { racer, seed: recording.setup().seed, first_tick: *recording.ticks().start() };
        if self.source != Some(source) {
            self.source = Some(source);
            self.by_tick.clear();
            self.replayer.cancel();
        }
        if let Some(Ok(replayed)) = self.replayer.poll() {
            self.by_tick.extend(replayed);
        }
        let now = recording.tick();
        let window = now.saturating_sub(WINDOW_TICKS).max(source.first_tick)..now;
        self.by_tick.retain(|tick, _| window.contains(tick));
        self.by_tick.insert(now, Reading::of(recording, racer));

        if !self.is_busy() && self.has_jump_since(window.start) {
            let recording = recording.clone();
            self.replayer.request(egui, move |(), _| replay(recording, racer, window));
        }
    }

    fn has_jump_since(&self, first_tick: u64) -> bool {
        let mut before = first_tick;
        for &tick in self.by_tick.keys() {
            if tick - before > JUMP_TICKS {
                return true;
            }
            before = tick;
        }
        false
    }
}

fn replay(mut recording: Recording, racer: usize, ticks: Range<u64>) -> ByTick {
    recording.seek(ticks.start);
    let mut readings = ByTick::new();
    for tick in ticks {
        readings.insert(tick, Reading::of(&recording, racer));
        recording.advance();
    }
    readings
}
