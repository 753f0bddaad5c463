//! Mist on the view, and the trail wiped through it. Wiping is an input, so a replay shows it too.

use serde::{Deserialize, Serialize};

use crate::{Input, TICK_S};

/// The time that a cloud takes to mist the view over.
const GATHER_S: f64 = 0.4;
/// The path of the cloth when a key wipes, in the view's 0 to 255.
const SWEEP: [[u8; 2]; 6] = [[50, 40], [205, 62], [50, 100], [205, 138], [50, 176], [205, 204]];
const TICKS_A_STROKE: usize = 8;
const SWEEP_TICKS: usize = (SWEEP.len() - 1) * TICKS_A_STROKE;

/// One tick's stroke of the cloth, from (0, 0) at the view's top left to (255, 255) at its bottom right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wipe {
    /// Where the cloth was a tick ago. The same as `to` when it has just been put down.
    pub from: [u8; 2],
    /// Where the cloth is now.
    pub to: [u8; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Mist {
    /// From 0 to 1.
    pub amount: f64,
    /// The strokes since the last cloud. They go when the mist does, which bounds their number.
    pub trail: Vec<Wipe>,
    gathering: bool,
    /// Where the cloth was on the tick before.
    cloth: Option<[u8; 2]>,
    /// The ticks played of a sweep by key.
    sweep: Option<usize>,
}

impl Mist {
    pub fn gather(&mut self) {
        *self = Self { amount: self.amount, gathering: true, ..Self::default() };
    }

    /// Whether a player would reach for the cloth now.
    pub fn wants_wiping(&self) -> bool {
        self.amount > 0.0 && !self.gathering && self.trail.is_empty()
    }

    pub fn step(&mut self, input: Input, clears_in_s: f64) {
        let change = if self.gathering { TICK_S / GATHER_S } else { -TICK_S / clears_in_s };
        self.amount = (self.amount + change).clamp(0.0, 1.0);
        self.gathering &= self.amount < 1.0;
        if self.amount == 0.0 {
            *self = Self::default();
            return;
        }
        let sweep = self.sweep.map(|ticks| ticks + 1).or(input.action.then_some(0));
        self.sweep = sweep.filter(|&ticks| ticks < SWEEP_TICKS);
        let cloth = self.sweep.map(swept_to).or(input.wipe);
        if let Some(to) = cloth.filter(|_| cloth != self.cloth) {
            self.trail.push(Wipe { from: self.cloth.unwrap_or(to), to });
        }
        self.cloth = cloth;
    }
}

fn swept_to(ticks: usize) -> [u8; 2] {
    let (stroke, done) = (ticks / TICKS_A_STROKE, ticks % TICKS_A_STROKE);
    [0, 1].map(|axis| {
        let [from, to] = [stroke, stroke + 1].map(|corner| usize::from(SWEEP[corner][axis]));
        ((from * (TICKS_A_STROKE - done) + to * done) / TICKS_A_STROKE) as u8
    })
}
