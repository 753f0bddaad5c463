//! A bot's try at one cut, with the player's controls.

use chicane_game::race::{Race, stopping_mps2};
use chicane_game::{EventKind, Input, RacerReport, Rules, TICK_RATE, TICK_S, Venue};
use chicane_world::course::Course;
use chicane_world::maths::{at_height, forward, on_map};
use glam::{DVec2, DVec3};

use super::Cut;
use crate::report::Drive;
use crate::report::drive::{RESTART_TICKS, gates_in};

/// It takes over this long before the cut, to brake for it, and has this long after it to get back on the line.
const RUN_UP_TICKS: isize = 4 * RESTART_TICKS as isize;
const RUN_OUT_TICKS: isize = 4 * TICK_RATE as isize;
const SPACING_M: f64 = 2.0;
/// The share of the grip that it plans to use, off the racing line.
const GRIP_SHARE: f64 = 0.85;
/// The share that it brakes with while it turns.
const TURNING_BRAKE_SHARE: f64 = 0.6;
const LOOK_AHEAD_S: f64 = 0.25;
const LEAST_LOOK_AHEAD_M: f64 = 4.0;
/// In 1/s.
const SPEED_GAIN: f64 = 6.0;
/// It is back on the line when it is this close, points this nearly along it, and is no more than this share too fast.
const ON_LINE_M: f64 = 1.5;
const ALIGNED: f64 = 0.985;
const TOO_FAST: f64 = 1.03;
/// Its path is kept once in this many ticks.
const TRAIL_TICKS: isize = 6;
/// A part of the lap is missed if the cut passes further from it than this.
const MISSED_M: f64 = 4.0;

pub(super) struct Attempt<'lap> {
    pub venue: &'lap Venue,
    pub drive: &'lap Drive,
    /// Of the lap, where the straight line begins and ends.
    pub ticks: [isize; 2],
    pub rounding_m: f64,
}

/// One point of the way that it means to take.
struct Waypoint {
    position: DVec3,
    grip_mps2: f64,
    speed_mps: f64,
}

impl Attempt<'_> {
    /// `None` if it hits anything, misses a gate, or doesn't get back on the line ahead of the ace.
    pub fn run(&self, course: &Course, restarts: &[Race]) -> Option<Cut> {
        let (venue, drive, [from, to]) = (self.venue, self.drive, self.ticks);
        let restart = (from - RUN_UP_TICKS).div_euclid(RESTART_TICKS as isize);
        let (restart, first) = match restart {
            0.. => (restart as usize, restart * RESTART_TICKS as isize),
            _ if drive.is_flying() => {
                let restart = restarts.len().checked_sub(restart.unsigned_abs())?;
                (restart, (restart * RESTART_TICKS) as isize - drive.moments.len() as isize)
            }
            _ => (0, 0),
        };
        let (mut race, plan) = (restarts[restart].clone(), self.plan(course, first));
        let (mut events, mut path, mut next, mut level_with) = (Vec::new(), Vec::new(), 0, to);
        let gates_by = |tick: isize| {
            drive.at(tick).gates as isize + course.gates.len() as isize * tick.div_euclid(drive.moments.len() as isize)
        };
        let mut is_across = false;

        for tick in first..to + RUN_OUT_TICKS {
            let car = race.racers(venue).swap_remove(0);
            let map = on_map(car.pose.position);
            let gap_to =
                |index: usize| plan.get(index).map_or(f64::INFINITY, |point| on_map(point.position).distance(map));
            while gap_to(next + 1) <= gap_to(next) {
                next += 1;
            }
            if tick >= from - TRAIL_TICKS && tick % TRAIL_TICKS == 0 {
                path.push(car.pose.position);
            }
            is_across |= map.distance(drive.map(to)) < self.rounding_m + LEAST_LOOK_AHEAD_M;
            while is_across && drive.map(level_with + 1).distance(map) < drive.map(level_with).distance(map) {
                level_with += 1;
            }
            if is_across && self.is_on_line(&car, level_with) {
                let has_every_gate = gates_in(&events) as isize >= gates_by(level_with) - gates_by(first);
                let gain_s = (level_with - tick) as f64 * TICK_S - self.time_to_catch_up_s(car.speed_mps, level_with);
                return has_every_gate.then(|| self.cut(gain_s, path));
            }
            let input = self.input(&car, &plan[next..]);
            race.step(venue, Some(input), &mut events);
            if events.iter().any(|event| matches!(event.kind, EventKind::Hit(_) | EventKind::Reset)) {
                return None;
            }
        }
        None
    }

    /// The lap from the tick `first`, the straight line, and the lap again, with the two turns rounded.
    fn plan(&self, course: &Course, first: isize) -> Vec<Waypoint> {
        let (drive, [from, to], car) = (self.drive, self.ticks, &self.venue.world.car_at_worst());
        let mut points = vec![(drive.at(first).position, drive.at(first).speed_mps, false)];
        for tick in (first..=from).chain(to..to + RUN_OUT_TICKS) {
            let (moment, is_cut) = (drive.at(tick), tick == to);
            while let Some(&(last, ..)) =
                points.last().filter(|(last, ..)| on_map(moment.position - *last).length() >= SPACING_M)
            {
                let step = (moment.position - last) * SPACING_M / on_map(moment.position - last).length();
                points.push((last + step, if is_cut { car.top_speed_mps } else { moment.speed_mps }, is_cut));
            }
        }
        let reach = (self.rounding_m / SPACING_M) as usize;
        let ends = [points.iter().position(|point| point.2), points.iter().rposition(|point| point.2)]
            .map(Option::unwrap_or_default);
        let is_rounded = |index: usize| (ends[0].saturating_sub(reach)..=ends[1] + reach).contains(&index);
        let mut maps: Vec<DVec2> = points.iter().map(|(position, ..)| on_map(*position)).collect();
        for _ in 0..reach * reach / 2 {
            for index in (1..maps.len().saturating_sub(1)).filter(|&index| is_rounded(index)) {
                maps[index] = maps[index].midpoint(maps[index - 1].midpoint(maps[index + 1]));
            }
        }

        let mut height_m = points[0].0.y;
        let mut plan = Vec::new();
        for (index, (position, lap_mps, _)) in points.iter().enumerate() {
            let ground = course.collision.ground(at_height(maps[index], height_m.max(position.y) + 1.0));
            let grip_mps2 = stopping_mps2(&ground, car, 0.0);
            let [before, after] =
                [index.saturating_sub(2), (index + 2).min(maps.len() - 1)].map(|other| maps[other] - maps[index]);
            let curvature = 2.0 * before.perp_dot(after).abs()
                / (before.length() * after.length() * before.distance(after)).max(f64::EPSILON);
            let speed_mps = if is_rounded(index) {
                (grip_mps2 * GRIP_SHARE / curvature).sqrt().min(car.top_speed_mps)
            } else {
                *lap_mps
            };
            height_m = ground.height_m;
            plan.push(Waypoint { position: at_height(maps[index], height_m), grip_mps2, speed_mps });
        }
        for index in (1..plan.len()).rev() {
            let Waypoint { grip_mps2, speed_mps, .. } = plan[index];
            let braking_mps2 = grip_mps2 * if is_rounded(index) { TURNING_BRAKE_SHARE } else { 1.0 };
            plan[index - 1].speed_mps =
                plan[index - 1].speed_mps.min((speed_mps * speed_mps + 2.0 * braking_mps2 * SPACING_M).sqrt());
        }
        plan
    }

    /// Steers for a point a little way along `ahead`, which starts level with the car.
    fn input(&self, car: &RacerReport<'_>, ahead: &[Waypoint]) -> Input {
        let settings = &self.venue.world.level.settings.car;
        let along = |time_s: f64, least_m: f64| {
            &ahead[(((car.speed_mps * time_s).max(least_m) / SPACING_M) as usize).min(ahead.len() - 1)]
        };
        let (aim, grip_mps2) =
            (on_map(along(LOOK_AHEAD_S, LEAST_LOOK_AHEAD_M).position - car.pose.position), ahead[0].grip_mps2);
        let curvature = 2.0 * forward(car.pose.heading_rad).perp_dot(aim) / aim.length_squared().max(1.0);
        let lock_per_m = (grip_mps2 / (car.speed_mps * car.speed_mps)).min(1.0 / settings.tightest_turn_m);
        let push_mps2 = (along(1.0 / SPEED_GAIN, SPACING_M).speed_mps - car.speed_mps) * SPEED_GAIN;
        Input::new(push_mps2 / settings.engine_mps2, -push_mps2 / grip_mps2, curvature / lock_per_m)
    }

    fn is_on_line(&self, car: &RacerReport<'_>, tick: isize) -> bool {
        let moment = self.drive.at(tick);
        car.pose.position.distance(moment.position) < ON_LINE_M
            && forward(car.pose.heading_rad).dot(self.drive.direction(tick)) > ALIGNED
            && car.speed_mps < moment.speed_mps * TOO_FAST
    }

    /// What a car loses in getting up to the ace's speed.
    fn time_to_catch_up_s(&self, mut speed_mps: f64, from: isize) -> f64 {
        let engine_mps2 = self.venue.world.level.settings.car.engine_mps2;
        let mut lost_s = 0.0;
        for ace_mps in (from..from + self.drive.moments.len() as isize).map(|tick| self.drive.at(tick).speed_mps) {
            if speed_mps >= ace_mps {
                break;
            }
            lost_s += TICK_S * (ace_mps / speed_mps.max(1.0) - 1.0);
            speed_mps = (speed_mps * speed_mps + 2.0 * engine_mps2 * ace_mps * TICK_S).sqrt();
        }
        lost_s
    }

    fn cut(&self, gain_s: f64, path: Vec<DVec3>) -> Cut {
        let (drive, [from, to], road) = (self.drive, self.ticks, &self.venue.world.road);
        let way = (drive.map(to) - drive.map(from)).normalize_or_zero();
        let missed_m = [-1.0, 1.0].map(|side| {
            let aside_m = |tick: &isize| side * way.perp_dot(drive.map(*tick) - drive.map(from));
            let farthest =
                (from..to).max_by(|a, b| aside_m(a).total_cmp(&aside_m(b))).filter(|tick| aside_m(tick) > MISSED_M);
            farthest.map(|tick| road.confine(drive.at(tick).distance_m))
        });
        let [from_m, to_m] = self.ticks.map(|tick| road.confine(drive.at(tick).distance_m));
        Cut { from_m, to_m, gain_s, path, missed_m }
    }
}
