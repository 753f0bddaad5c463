//! How far round a car is: gates in order, laps, and its place on the racing line.

use chicane_world::maths::on_map;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::track::{Branch, PathPosition, Track};
use crate::{EventKind, Lap, TICK_S};

/// A car that comes onto a side road within this distance past a gate's stand-in has passed that gate.
const STAND_IN_REACH_M: f64 = 60.0;
/// Sliding along the line has gone wrong if it ends further than this from the car.
const LOST_M: f64 = 30.0;

/// A tick's move along a side road.
#[derive(Clone, Copy)]
pub(super) struct Aside<'track> {
    /// The point of the lap that the car now counts as being at.
    pub lap_point: DVec3,
    /// `None` on a road that is not raced.
    pub branch: Option<&'track Branch>,
    /// Along the side road, before and after.
    pub along_m: [f64; 2],
}

impl Aside<'_> {
    /// The share of the move after which it passes the stand-in for a gate, if it does.
    fn crossing(&self, gate: usize) -> Option<f64> {
        let (gate_m, [from_m, to_m]) = (self.branch?.stand_in_m(gate)?, self.along_m);
        let share = if from_m < gate_m { (gate_m - from_m) / (to_m - from_m) } else { 1.0 };
        ((gate_m..gate_m + STAND_IN_REACH_M).contains(&to_m) && to_m >= from_m).then_some(share)
    }

    fn crosses_backwards(&self, gate: usize) -> bool {
        let gate_m = self.branch.and_then(|branch| branch.stand_in_m(gate));
        gate_m.is_some_and(|gate_m| self.along_m[1] < gate_m && gate_m <= self.along_m[0])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    /// On the racing line.
    pub place: PathPosition,
    /// Gates passed, the start line included. Going back through the last takes it off again.
    passed: usize,
    most_passed: usize,
    /// When the present lap began, in ticks.
    lap_began: f64,
    /// The present lap began at the start line, so it counts.
    pub whole_lap: bool,
    pub wall_hits: u32,
    pub laps: Vec<Lap>,
    /// The time at which it finished, in ticks.
    pub finished_at: Option<f64>,
}

impl Progress {
    /// Behind the start line, with the clock starting at `green_tick`.
    pub fn on_grid(track: &Track, position: DVec3, green_tick: u64) -> Self {
        Self {
            place: track.place_before_start(position),
            passed: 0,
            most_passed: 0,
            lap_began: green_tick as f64,
            whole_lap: true,
            wall_hits: 0,
            laps: Vec::new(),
            finished_at: None,
        }
    }

    /// Part of the way round.
    pub fn under_way(track: &Track, position: DVec3) -> Self {
        let place = track.line().path.nearest(position);
        let passed = track.gates_before(place.distance_m).max(1);
        Self { place, passed, most_passed: passed, whole_lap: false, ..Self::on_grid(track, position, 0) }
    }

    /// Finds its place again on a changed track, on the same lap.
    pub fn carry_over(&mut self, before: &Track, after: &Track, position: DVec3) {
        if self.passed == 0 {
            self.place = after.place_before_start(position);
            return;
        }
        let laps_done = if after.is_loop() { (self.passed - 1) / before.gates().len() } else { 0 };
        self.place = after.line().path.nearest(position);
        self.passed = laps_done * after.gates().len() + after.gates_before(self.place.distance_m).max(1);
        self.most_passed = self.passed;
    }

    pub fn gates_passed(&self) -> usize {
        self.passed
    }

    /// The index of the gate that it must pass next.
    pub fn next_gate(&self, track: &Track) -> usize {
        self.passed % track.gates().len()
    }

    /// Along the line, to the finish of a race of `laps`.
    pub fn left_m(&self, track: &Track, laps: u32) -> f64 {
        let count = track.gates().len();
        let laps_left = (laps as usize + usize::from(!self.whole_lap)).saturating_sub(self.laps.len());
        let last_gate = (self.most_passed.saturating_sub(1) / count + laps_left).saturating_mul(count);
        track.raced_at_gate_m(last_gate) - self.raced_m(track)
    }

    pub fn lap_time_s(&self, tick: u64) -> f64 {
        match (self.finished_at, self.laps.last()) {
            (Some(_), Some(last)) => last.time_s,
            _ => (self.finished_at.unwrap_or(tick as f64) - self.lap_began).max(0.0) * TICK_S,
        }
    }

    /// Along the line to the next gate. Negative for a car that has gone by without passing through.
    pub fn to_gate_m(&self, track: &Track) -> f64 {
        let (last_m, next_m) = self.leg_m(track);
        let half_m = (next_m - last_m) / 2.0;
        half_m - track.line().path.gap_m(last_m + half_m, self.place.distance_m)
    }

    /// The distance raced, which can't get past a gate that the car hasn't.
    pub fn raced_m(&self, track: &Track) -> f64 {
        self.leg_m(track).1 - self.to_gate_m(track).max(0.0)
    }

    /// The distances raced at the last gate and the next.
    fn leg_m(&self, track: &Track) -> (f64, f64) {
        (track.raced_at_gate_m(self.passed.saturating_sub(1)), track.raced_at_gate_m(self.passed))
    }

    /// Puts it at a distance along the line, as after a reset.
    pub fn move_to(&mut self, track: &Track, line_m: f64, position: DVec3) {
        let path = &track.line().path;
        self.place = path.follow(on_map(position), path.leg_at(line_m).0);
    }

    /// Finds its place again, at a position that may be far from the last.
    pub fn find_near(&mut self, track: &Track, position: DVec3) {
        let path = &track.line().path;
        self.place = path.follow(on_map(position), self.place.index);
        if path.point_at(self.place.distance_m).distance(position) > LOST_M {
            self.place = path.nearest(position);
        }
    }

    /// Follows a car that moved between two positions in the tick that ended at `tick`.
    pub fn advance(
        &mut self,
        track: &Track,
        [from, to]: [DVec3; 2],
        aside: Option<Aside>,
        tick: u64,
        laps: u32,
        mut tell: impl FnMut(EventKind),
    ) {
        let on_lap = aside.map_or(to, |aside| aside.lap_point);
        self.place = track.line().path.follow(on_map(on_lap), self.place.index);
        let gates = track.gates();
        if self.finished_at.is_some() {
            return;
        }
        let last_gate = self.passed.checked_sub(1).map(|last| last % gates.len());
        let is_undone = |gate: usize| {
            aside.is_some_and(|aside| aside.crosses_backwards(gate))
                || gates[gate].is_crossed_backwards(track, [from, to], self.place)
        };
        if last_gate.is_some_and(is_undone) {
            self.passed -= 1;
        }
        // Gates that stand together are all passed in one tick.
        for _ in 0..gates.len() {
            let index = self.passed % gates.len();
            let crossing = gates[index].crossing(track, [from, to], self.place);
            let crossing =
                crossing.or_else(|| aside?.crossing(index)).or_else(|| self.crossing_at_fork(track, aside?, index));
            let Some(share) = crossing.filter(|_| self.finished_at.is_none()) else { break };
            self.move_to(track, gates[index].line_m, on_lap);
            self.passed += 1;
            if self.passed > self.most_passed.max(1) {
                let ends_lap = if track.is_loop() { index == 0 } else { index + 1 == gates.len() };
                match ends_lap {
                    true => self.end_lap(track, tick as f64 - 1.0 + share, laps, &mut tell),
                    false => tell(EventKind::Checkpoint),
                }
            }
            self.most_passed = self.most_passed.max(self.passed);
        }
    }

    /// A car may turn off one side road onto another just short of the first one's stand-in, and just past the gate.
    fn crossing_at_fork(&self, track: &Track, aside: Aside, gate: usize) -> Option<f64> {
        let branch = aside.branch.filter(|branch| branch.stand_in_m(gate).is_none())?;
        track.branch(branch.leaves.road)?.stand_in_m(gate)?;
        (-STAND_IN_REACH_M..0.0).contains(&self.to_gate_m(track)).then_some(1.0)
    }

    fn end_lap(&mut self, track: &Track, now: f64, laps: u32, tell: &mut impl FnMut(EventKind)) {
        if self.whole_lap {
            let lap = Lap { time_s: (now - self.lap_began) * TICK_S, wall_hits: self.wall_hits };
            self.laps.push(lap);
            tell(EventKind::Lap(lap));
        }
        if !track.is_loop() || self.laps.len() >= laps as usize {
            self.finished_at = Some(now);
            tell(EventKind::Finish);
        } else {
            (self.lap_began, self.whole_lap, self.wall_hits) = (now, true, 0);
        }
    }
}
