//! The line of least time for a car that shares one circle of grip between braking, turning and driving.
//!
//! Each station has two unknowns: the line's shift to the right, and the square of the speed. They are found together,
//! by a primal-dual interior-point method. Every limit shortens its own step, and not all the others', so a
//! fixed number of steps does for any length of road, and a change in one corner leaves the far ones as they were.

use glam::DVec2;

use super::banded::{Banded, folded};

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
/// The places in that of a station's own shift and square.
const SHIFT: usize = 1;
const SQUARE: usize = 3;

fn scaled(slope: Slope, factor: f64) -> Slope {
    std::array::from_fn(|part| slope[part] * factor)
}

fn sum(first: Slope, second: Slope) -> Slope {
    std::array::from_fn(|part| first[part] + second[part])
}

fn dot(first: Slope, second: Slope) -> f64 {
    (0..first.len()).map(|part| first[part] * second[part]).sum()
}

#[derive(Clone, Copy, Default)]
struct Limit {
    /// It is kept when this is 0 or less.
    excess: f64,
    slack: f64,
    force: f64,
}

impl Limit {
    /// Takes its new excess, and gives its stiffness and its push.
    fn press(&mut self, excess: f64, barrier_s: f64) -> (f64, f64) {
        if self.slack == 0.0 {
            self.slack = (-excess).max(FIRST_SLACK);
            self.force = barrier_s / self.slack;
        }
        self.excess = excess;
        let nearness = 1.0 / self.slack;
        (self.force * nearness, (barrier_s + self.force * (excess + self.slack)) * nearness)
    }

    /// `rise` is what the step adds to its excess.
    fn advance(&mut self, rise: f64, barrier_s: f64) {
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
    grip: Limit,
    grip_slope: Slope,
    engine: Limit,
    engine_slope: Slope,
    top_speed: Limit,
    /// The reciprocal of the top speed's square.
    top_speed_slope: f64,
    /// The left end of the range, and the right.
    ends: [Limit; 2],
}

impl State {
    fn advance(&mut self, change: Slope, barrier_s: f64) {
        self.grip.advance(dot(self.grip_slope, change), barrier_s);
        self.engine.advance(dot(self.engine_slope, change), barrier_s);
        self.top_speed.advance(self.top_speed_slope * change[SQUARE], barrier_s);
        self.ends[0].advance(-change[SHIFT], barrier_s);
        self.ends[1].advance(change[SHIFT], barrier_s);
        self.shift_m += change[SHIFT];
        self.square = (self.square + change[SQUARE]).max(self.square / 2.0);
    }
}

/// The part of a Newton step's equations that one station adds.
#[derive(Default)]
struct Block {
    /// Only its lower half is filled.
    hessian: [Slope; 5],
    gradient: Slope,
}

impl Block {
    /// Adds a stiffness and a push along a slope.
    fn add(&mut self, slope: Slope, stiffness: f64, push: f64) {
        for (row, part) in slope.into_iter().enumerate() {
            self.gradient[row] += push * part;
            for (entry, other) in self.hessian[row].iter_mut().zip(slope).take(row + 1) {
                *entry += stiffness * part * other;
            }
        }
    }

    /// The same, for a slope that has only one part.
    fn add_alone(&mut self, part: usize, slope: f64, stiffness: f64, push: f64) {
        self.hessian[part][part] += stiffness * slope * slope;
        self.gradient[part] += push * slope;
    }
}

/// From one station to the next.
#[derive(Clone, Copy, Default)]
struct Leg {
    ahead: DVec2,
    length_m: f64,
    /// The reciprocal of that.
    per_m: f64,
}

struct Solver<'road> {
    stations: &'road [Station],
    closed: bool,
    states: Vec<State>,
    legs: Vec<Leg>,
    equations: Banded<WIDTH>,
}

impl<'road> Solver<'road> {
    fn new(stations: &'road [Station], closed: bool) -> Self {
        let states = stations.iter().map(|station| State {
            square: station.speed_mps * station.speed_mps * (1.0 - FIRST_SLACK),
            top_speed_slope: 1.0 / (station.top_speed_mps * station.top_speed_mps),
            ..State::default()
        });
        let (legs, equations) = (vec![Leg::default(); stations.len()], Banded::new(2 * stations.len()));
        Self { stations, closed, states: states.collect(), legs, equations }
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
        let row = |station: usize| 2 * folded(station, self.stations.len());
        [row(before), row(index), row(after), row(index) + 1, row(after) + 1]
    }

    fn place(&self, index: usize) -> DVec2 {
        self.stations[index].centre + self.stations[index].right * self.states[index].shift_m
    }

    fn step(&mut self, barrier_s: f64) {
        let count = self.stations.len();
        for index in 0..count {
            let leg = self.place(self.neighbours(index)[1]) - self.place(index);
            let length_m = leg.length();
            self.legs[index] = Leg { ahead: leg * length_m.recip(), length_m, per_m: length_m.recip() };
        }
        self.equations.clear();
        for index in 0..count {
            let (block, rows) = (self.block(index, barrier_s), self.rows(index));
            for (part, row) in rows.into_iter().enumerate() {
                self.equations.values[row] -= block.gradient[part];
                for (entry, column) in block.hessian[part].into_iter().zip(rows).take(part + 1) {
                    self.equations.add(row, column, entry);
                }
            }
        }
        self.equations.solve();
        for index in 0..count {
            let rows = self.rows(index);
            self.states[index].advance(std::array::from_fn(|part| self.equations.values[rows[part]]), barrier_s);
        }
    }

    fn block(&mut self, index: usize, barrier_s: f64) -> Block {
        let mut block = Block::default();
        let [grip, engine] = self.add_leg(index, &mut block).unwrap_or([(-1.0, Slope::default()); 2]);
        let ([left_m, right_m], state) = (self.stations[index].range_m, &mut self.states[index]);
        (state.grip_slope, state.engine_slope) = (grip.1, engine.1);

        let (stiffness, push) = state.grip.press(grip.0, barrier_s);
        block.add(grip.1, stiffness, push);
        let (stiffness, push) = state.engine.press(engine.0, barrier_s);
        block.add(engine.1, stiffness, push);
        let (stiffness, push) = state.top_speed.press(state.square * state.top_speed_slope - 1.0, barrier_s);
        block.add_alone(SQUARE, state.top_speed_slope, stiffness, push);
        let (stiffness, push) = state.ends[0].press(left_m - PLAY_M - state.shift_m, barrier_s);
        block.add_alone(SHIFT, -1.0, stiffness, push);
        let (stiffness, push) = state.ends[1].press(state.shift_m - right_m - PLAY_M, barrier_s);
        block.add_alone(SHIFT, 1.0, stiffness, push);
        block
    }

    /// Adds the time of the leg that starts at a station, if one does. Gives how far it is past the grip and the engine.
    fn add_leg(&self, index: usize, block: &mut Block) -> Option<[(f64, Slope); 2]> {
        let [before, after] = self.neighbours(index);
        let Leg { ahead, length_m, per_m } = Some(self.legs[index]).filter(|leg| leg.length_m > 0.0)?;
        let (station, next_right) = (&self.stations[index], self.stations[after].right);
        let (square, next_square) = (self.states[index].square, self.states[after].square);
        let length = [0.0, -ahead.dot(station.right), ahead.dot(next_right), 0.0, 0.0];
        let sideways = [0.0, -ahead.perp_dot(station.right), ahead.perp_dot(next_right), 0.0, 0.0];

        let pace = square.sqrt().recip();
        let time_s = length_m * pace;
        block.gradient = scaled(length, pace);
        block.add(sideways, pace * per_m, 0.0);
        block.add_alone(SQUARE, pace * pace, 0.75 * time_s, -time_s / 2.0);

        let per_grip = station.grip_mps2.recip();
        let push_mps2 = (next_square - square) * per_m / 2.0;
        let push = scaled(sum([0.0, 0.0, 0.0, -0.5, 0.5], scaled(length, -push_mps2)), per_m * per_grip);
        let (curvature, bending) = if before == index { Default::default() } else { self.curvature(index) };
        let mut turn = scaled(bending, square * per_grip);
        turn[SQUARE] = curvature * per_grip;

        let used = (DVec2::new(push_mps2, square * curvature) - station.pull_mps2) * per_grip;
        let (grip_force, calm_s) = (self.states[index].grip.force, 2.0 * CALM * time_s);
        block.add(push, grip_force, 0.0);
        block.add(turn, grip_force + calm_s, calm_s * used.y);

        let engine_mps2 = station.engine_mps2 + station.pull_mps2.x.min(0.0);
        Some([
            ((used.length_squared() - 1.0) / 2.0, sum(scaled(push, used.x), scaled(turn, used.y))),
            ((push_mps2 - engine_mps2) * per_grip, push),
        ])
    }

    /// In 1/m, with its slope. Positive turns right.
    fn curvature(&self, index: usize) -> (f64, Slope) {
        let [before, after] = self.neighbours(index);
        let (arriving, leaving) = (self.legs[before], self.legs[index]);
        let per_span = 2.0 / (arriving.length_m + leaving.length_m);
        let turn = 2.0 * arriving.ahead.perp_dot(leaving.ahead) / (arriving.ahead + leaving.ahead).length();
        let curvature = turn * per_span;
        let from_before = (arriving.ahead.perp() * arriving.per_m + arriving.ahead * (curvature / 2.0)) * per_span;
        let from_after = (leaving.ahead.perp() * leaving.per_m - leaving.ahead * (curvature / 2.0)) * per_span;
        let along = |station: usize, pull: DVec2| pull.dot(self.stations[station].right);
        let here = -along(index, from_before + from_after);
        (curvature, [along(before, from_before), here, along(after, from_after), 0.0, 0.0])
    }
}
