//! The line of least time for a car that shares one circle of grip between braking, turning and driving.
//!
//! Each station has two unknowns: the line's shift to the right, and the square of the speed. They are found together,
//! by a primal-dual interior-point method. Every limit shortens its own step, and not all the others', so a
//! fixed number of steps does for any length of road, and a change in one corner leaves the far ones as they were.

use glam::DVec2;

use super::banded::{self, folded};

/// Two unknowns at each station meet those of two stations on either side, and folding a ring doubles that.
const WIDTH: usize = 10;
const STEPS: i32 = 16;
/// The last few steps only settle, at the last barrier.
const SETTLING_STEPS: i32 = 5;
/// How hard the limits push at first, and at last, in seconds.
const FIRST_BARRIER_S: f64 = 1e-3;
const LAST_BARRIER_S: f64 = 5e-6;
/// The least share of its slack, or of its force, that a limit keeps in one step.
const KEPT_SHARE: f64 = 0.2;
/// The share of each limit that is taken to be free at the start.
const FIRST_SLACK: f64 = 0.05;
/// Each range is this much wider on each side, so that one of no width has an inside.
const PLAY_M: f64 = 0.002;
/// A line that has not quite settled may be this far outside its range.
const STRAY_M: f64 = 0.05;
/// Cornering at the limit costs this share of its time, which keeps a line calm where that costs nothing.
const CALM: f64 = 0.002;

/// What is known of one cross-section.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub centre: DVec2,
    /// The unit vector along which the line may shift.
    pub right: DVec2,
    pub range_m: [f64; 2],
    pub grip_mps2: f64,
    pub engine_mps2: f64,
    /// The pull of the ground, ahead and to the right.
    pub pull_mps2: DVec2,
    pub top_speed_mps: f64,
    /// A speed at which `centre` can be driven, to start from.
    pub speed_mps: f64,
}

/// The shift of each station. It starts from their centres, which should be a fair line already.
pub(super) fn shifts_m(stations: &[Station], closed: bool) -> Vec<f64> {
    let mut solver = Solver::new(stations, closed);
    for step in 0..STEPS {
        let share = (f64::from(step) / f64::from(STEPS - SETTLING_STEPS)).min(1.0);
        solver.step(FIRST_BARRIER_S * libm::pow(LAST_BARRIER_S / FIRST_BARRIER_S, share));
    }
    // To cut a millimetre off would be to put a kink in.
    let shifts_m = stations.iter().zip(&solver.states);
    shifts_m
        .map(|(station, state)| state.shift_m.max(station.range_m[0] - STRAY_M).min(station.range_m[1] + STRAY_M))
        .collect()
}

/// How a figure changes with the shifts of the station before, this one and the next, and with the last two's squares.
type Slope = [f64; 5];
const SHIFT: Slope = [0.0, 1.0, 0.0, 0.0, 0.0];
const SQUARE: Slope = [0.0, 0.0, 0.0, 1.0, 0.0];

fn scaled(slope: Slope, factor: f64) -> Slope {
    slope.map(|part| part * factor)
}

fn sum(first: Slope, second: Slope) -> Slope {
    std::array::from_fn(|part| first[part] + second[part])
}

#[derive(Clone, Copy, Default)]
struct Limit {
    /// It is kept when this is 0 or less.
    excess: f64,
    slope: Slope,
    slack: f64,
    force: f64,
}

impl Limit {
    fn advance(&mut self, change: Slope, barrier_s: f64) {
        let rise: f64 = self.slope.iter().zip(change).map(|(slope, change)| slope * change).sum();
        let slack = -self.excess - rise;
        let force = (barrier_s + self.force * (self.slack - slack)) / self.slack;
        self.slack = slack.max(self.slack * KEPT_SHARE);
        self.force = force.max(self.force * KEPT_SHARE);
    }
}

#[derive(Clone, Copy, Default)]
struct State {
    shift_m: f64,
    /// Of the speed.
    square: f64,
    /// Grip, engine, top speed, and the left and right ends of the range.
    limits: [Limit; 5],
}

/// The part of a Newton step's equations that one station adds.
#[derive(Default)]
struct Block {
    hessian: [Slope; 5],
    gradient: Slope,
}

impl Block {
    fn add_square(&mut self, weight: f64, slope: Slope) {
        for (row, factor) in self.hessian.iter_mut().zip(slope) {
            *row = sum(*row, scaled(slope, weight * factor));
        }
    }

    fn add_slope(&mut self, weight: f64, slope: Slope) {
        self.gradient = sum(self.gradient, scaled(slope, weight));
    }
}

struct Solver<'road> {
    stations: &'road [Station],
    closed: bool,
    states: Vec<State>,
    /// The unit direction and the length of the leg from each station to the next.
    legs: Vec<(DVec2, f64)>,
    matrix: Vec<[f64; WIDTH]>,
    changes: Vec<f64>,
}

impl<'road> Solver<'road> {
    fn new(stations: &'road [Station], closed: bool) -> Self {
        let square_at = |station: &Station| station.speed_mps * station.speed_mps * (1.0 - FIRST_SLACK);
        let states = stations.iter().map(|station| State { square: square_at(station), ..State::default() }).collect();
        let unknowns = 2 * stations.len();
        Self {
            stations,
            closed,
            states,
            legs: Vec::new(),
            matrix: vec![[0.0; WIDTH]; unknowns],
            changes: vec![0.0; unknowns],
        }
    }

    /// The stations before and after one. The end of an open road stands in for what it lacks.
    fn neighbours(&self, index: usize) -> [usize; 2] {
        let last = self.stations.len() - 1;
        let [before_first, after_last] = if self.closed { [last, 0] } else { [0, last] };
        [index.checked_sub(1).unwrap_or(before_first), if index == last { after_last } else { index + 1 }]
    }

    /// The row of each unknown that a [`Slope`] is of.
    fn rows(&self, index: usize) -> [usize; 5] {
        let [before, after] = self.neighbours(index);
        let [before, here, after] = [before, index, after].map(|station| 2 * folded(station, self.stations.len()));
        [before, here, after, here + 1, after + 1]
    }

    fn step(&mut self, barrier_s: f64) {
        let count = self.stations.len();
        let place =
            |index: usize| self.stations[index].centre + self.stations[index].right * self.states[index].shift_m;
        self.legs =
            (0..count).map(|index| (place(self.neighbours(index)[1]) - place(index)).normalize_and_length()).collect();
        self.matrix.fill([0.0; WIDTH]);
        self.changes.fill(0.0);
        for index in 0..count {
            let (block, rows) = (self.block(index, barrier_s), self.rows(index));
            for (part, row) in rows.into_iter().enumerate() {
                self.changes[row] -= block.gradient[part];
                for (entry, column) in block.hessian[part].into_iter().zip(rows) {
                    if let Some(diagonal) = row.checked_sub(column) {
                        self.matrix[row][diagonal] += entry;
                    }
                }
            }
        }
        banded::solve(&mut self.matrix, &mut self.changes);
        for index in 0..count {
            let (change, state) = (self.rows(index).map(|row| self.changes[row]), &mut self.states[index]);
            for limit in &mut state.limits {
                limit.advance(change, barrier_s);
            }
            state.shift_m += change[1];
            state.square = (state.square + change[3]).max(state.square / 2.0);
        }
    }

    fn block(&mut self, index: usize, barrier_s: f64) -> Block {
        let (station, mut block) = (&self.stations[index], Block::default());
        let State { shift_m, square, .. } = self.states[index];
        let top_square = station.top_speed_mps * station.top_speed_mps;
        let [grip, engine] = self.add_leg(index, &mut block).unwrap_or([(-1.0, Slope::default()); 2]);
        let excesses = [
            grip,
            engine,
            (square / top_square - 1.0, scaled(SQUARE, 1.0 / top_square)),
            (station.range_m[0] - PLAY_M - shift_m, scaled(SHIFT, -1.0)),
            (shift_m - station.range_m[1] - PLAY_M, SHIFT),
        ];
        for (limit, (excess, slope)) in self.states[index].limits.iter_mut().zip(excesses) {
            if limit.slack == 0.0 {
                limit.slack = (-excess).max(FIRST_SLACK);
                limit.force = barrier_s / limit.slack;
            }
            (limit.excess, limit.slope) = (excess, slope);
            let stiffness = limit.force / limit.slack;
            block.add_square(stiffness, slope);
            block.add_slope(barrier_s / limit.slack + stiffness * (excess + limit.slack), slope);
        }
        block
    }

    /// Adds the time of the leg that starts at a station, if one does. Gives how far it is past the grip and the engine.
    fn add_leg(&self, index: usize, block: &mut Block) -> Option<[(f64, Slope); 2]> {
        let [before, after] = self.neighbours(index);
        let (ahead, length_m) = Some(self.legs[index]).filter(|(_, length_m)| *length_m > 0.0)?;
        let (station, next_right) = (&self.stations[index], self.stations[after].right);
        let (square, next_square) = (self.states[index].square, self.states[after].square);
        let length = [0.0, -ahead.dot(station.right), ahead.dot(next_right), 0.0, 0.0];
        let sideways = [0.0, -ahead.perp_dot(station.right), ahead.perp_dot(next_right), 0.0, 0.0];

        let speed_mps = square.sqrt();
        let time_s = length_m / speed_mps;
        block.add_slope(1.0 / speed_mps, length);
        block.add_square(1.0 / (speed_mps * length_m), sideways);
        block.add_slope(-time_s / (2.0 * square), SQUARE);
        block.add_square(0.75 * time_s / (square * square), SQUARE);

        let push_mps2 = (next_square - square) / (2.0 * length_m);
        let push = scaled(sum([0.0, 0.0, 0.0, -0.5, 0.5], scaled(length, -push_mps2)), 1.0 / length_m);
        let (curvature, bending) = if before == index { Default::default() } else { self.curvature(index) };
        let turn = sum(scaled(bending, square), scaled(SQUARE, curvature));

        let used = (DVec2::new(push_mps2, square * curvature) - station.pull_mps2) / station.grip_mps2;
        let [push_share, turn_share] = [push, turn].map(|slope| scaled(slope, 1.0 / station.grip_mps2));
        let grip_force = self.states[index].limits[0].force;
        block.add_square(grip_force, push_share);
        block.add_square(grip_force + 2.0 * CALM * time_s, turn_share);
        block.add_slope(2.0 * CALM * time_s * used.y, turn_share);

        let engine_mps2 = station.engine_mps2 + station.pull_mps2.x.min(0.0);
        Some([
            ((used.length_squared() - 1.0) / 2.0, sum(scaled(push_share, used.x), scaled(turn_share, used.y))),
            ((push_mps2 - engine_mps2) / station.grip_mps2, push_share),
        ])
    }

    /// In 1/m, with its slope. Positive turns right.
    fn curvature(&self, index: usize) -> (f64, Slope) {
        let [before, after] = self.neighbours(index);
        let ((arriving, behind_m), (leaving, ahead_m)) = (self.legs[before], self.legs[index]);
        let span_m = (behind_m + ahead_m) / 2.0;
        let curvature = 2.0 * arriving.perp_dot(leaving) / ((arriving + leaving).length() * span_m);
        let from_before = (arriving.perp() / behind_m + arriving * curvature / 2.0) / span_m;
        let from_after = (leaving.perp() / ahead_m - leaving * curvature / 2.0) / span_m;
        let [before, here, after] = [before, index, after].map(|station| self.stations[station].right);
        (curvature, [from_before.dot(before), -(from_before + from_after).dot(here), from_after.dot(after), 0.0, 0.0])
    }
}
