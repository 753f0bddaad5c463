//! Least squares with a range for each unknown, where the unknowns form a chain or a ring.
//!
//! Each unknown meets only its two neighbours on either side, so a Newton step is a banded solve, and the whole
//! takes time in step with the length of the track.

use super::banded::{self, Banded};

/// Diagonals on each side of the main one. Folding a ring flat doubles the chain's two.
const BAND: usize = 4;
const MOST_STEPS: usize = 60;
/// The barrier's weight at the start.
const FIRST_BARRIER: f64 = 1e-3;
/// The share of the barrier that each step aims to leave.
const BARRIER_DECAY: f64 = 0.1;
/// The share of the way to a limit that one step may go.
const STEP_SHARE: f64 = 0.99;
/// The solver needs room to start strictly inside a range.
const NARROWEST_RANGE: f64 = 1e-3;

/// How close to the best a result must be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Finish {
    /// Close enough to start another round from.
    Rough,
    /// Going on would not move a line by a centimetre.
    Fine,
}

impl Finish {
    fn last_barrier(self) -> f64 {
        match self {
            Self::Rough => 1e-8,
            Self::Fine => 1e-10,
        }
    }
}

/// A sum of squares to make as small as it can be.
pub(super) struct Squares {
    /// The Hessian, and the way downhill from where every unknown is zero.
    equations: Banded<{ BAND + 1 }>,
}

impl Squares {
    pub fn new(unknowns: usize) -> Self {
        Self { equations: Banded::new(unknowns) }
    }

    /// Adds `weight * (constant + Σ factor * unknown)²`, over unknowns that are neighbours and all different.
    pub fn add(&mut self, weight: f64, constant: f64, terms: &[(usize, f64)]) {
        for (index, &(unknown, factor)) in terms.iter().enumerate() {
            let row = self.folded(unknown);
            self.equations.values[row] -= weight * constant * factor;
            for &(other, other_factor) in &terms[..=index] {
                self.equations.add(row, self.folded(other), weight * factor * other_factor);
            }
        }
    }

    /// The best values within `ranges`, by a primal-dual interior-point method.
    pub fn minimise(&self, ranges: &[[f64; 2]], finish: Finish) -> Vec<f64> {
        let mut unknowns = vec![Unknown::default(); ranges.len()];
        for (index, range) in ranges.iter().enumerate() {
            unknowns[self.folded(index)] = Unknown::within(*range);
        }
        let mut step = self.equations.clone();
        for _ in 0..MOST_STEPS {
            let barrier = unknowns.iter().map(Unknown::barrier).sum::<f64>() / unknowns.len() as f64;
            if barrier < finish.last_barrier() {
                break;
            }
            self.newton_step(&mut step, &unknowns, barrier * BARRIER_DECAY);
            advance(&mut unknowns, &step.values, barrier * BARRIER_DECAY);
        }
        (0..ranges.len()).map(|index| unknowns[self.folded(index)].value).collect()
    }

    fn folded(&self, unknown: usize) -> usize {
        banded::folded(unknown, self.equations.unknowns())
    }

    /// Leaves each unknown's move in the values of `step`.
    fn newton_step(&self, step: &mut Banded<{ BAND + 1 }>, unknowns: &[Unknown], barrier: f64) {
        step.copy_from(&self.equations);
        for (row, unknown) in unknowns.iter().enumerate() {
            let ([below, above], entries) = (unknown.nearness, self.equations.column(row));
            step.add(row, row, unknown.force[0] * below + unknown.force[1] * above);
            let mut downhill = barrier * (below - above) - entries[0] * unknown.value;
            for (further, later) in (1..=BAND).zip(&unknowns[row + 1..]) {
                downhill -= entries[further] * later.value;
                step.values[row + further] -= entries[further] * unknown.value;
            }
            step.values[row] += downhill;
        }
        step.solve();
    }
}

#[derive(Clone, Copy, Default)]
struct Unknown {
    value: f64,
    /// The distances to its lower and upper limits.
    slack: [f64; 2],
    /// Their reciprocals.
    nearness: [f64; 2],
    /// How hard each limit pushes.
    force: [f64; 2],
}

impl Unknown {
    fn within([low, high]: [f64; 2]) -> Self {
        let half = (high - low).max(NARROWEST_RANGE) / 2.0;
        Self {
            value: (low + high) / 2.0,
            slack: [half; 2],
            nearness: [1.0 / half; 2],
            force: [FIRST_BARRIER / half; 2],
        }
    }

    fn barrier(&self) -> f64 {
        (self.slack[0] * self.force[0] + self.slack[1] * self.force[1]) / 2.0
    }

    fn force_changes(&self, change: f64, barrier: f64) -> [f64; 2] {
        let ([below, above], [up, down]) = (self.nearness, self.force);
        [(barrier - up * change) * below - up, (barrier + down * change) * above - down]
    }
}

/// Takes as much of a Newton step as keeps every slack and force positive.
fn advance(unknowns: &mut [Unknown], moves: &[f64], barrier: f64) {
    // The largest share of any slack, and of any force, that the whole step would use up.
    let (mut slack_used, mut force_used) = (STEP_SHARE, STEP_SHARE);
    for (unknown, &change) in unknowns.iter().zip(moves) {
        let forces = unknown.force_changes(change, barrier);
        for used in [-change * unknown.nearness[0], change * unknown.nearness[1]] {
            if used > slack_used {
                slack_used = used;
            }
        }
        for (change, force) in forces.into_iter().zip(unknown.force) {
            if -change > force_used * force {
                force_used = -change / force;
            }
        }
    }
    let (share, force_share) = (STEP_SHARE / slack_used, STEP_SHARE / force_used);
    for (unknown, &change) in unknowns.iter_mut().zip(moves) {
        let forces = unknown.force_changes(change, barrier);
        unknown.value += share * change;
        unknown.slack = [unknown.slack[0] + share * change, unknown.slack[1] - share * change];
        unknown.nearness = unknown.slack.map(f64::recip);
        unknown.force = [unknown.force[0] + force_share * forces[0], unknown.force[1] + force_share * forces[1]];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taut_ring_runs_straight_between_the_limits_that_hold_it() {
        let mut squares = Squares::new(12);
        (0..12).for_each(|index| squares.add(1.0, 0.0, &[(index, 1.0), ((index + 1) % 12, -1.0)]));
        let mut ranges = [[-20.0, 20.0]; 12];
        (ranges[2], ranges[8]) = ([6.0, 9.0], [-5.0, 0.0]);
        let expected = [4.0, 5.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 0.0, 1.0, 2.0, 3.0];
        for (found, expected) in squares.minimise(&ranges, Finish::Fine).into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
        }
    }
}
