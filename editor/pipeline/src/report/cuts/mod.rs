//! Ways over the ground beside the road that beat the lap, and still pass every checkpoint.
//!
//! A straight line from one moment of the lap to a later one is a guess. A bot drives the likely guesses from where the
//! ace was, in the real game, and only what it gains is reported.

mod attempt;
mod close;

use chicane_game::race::{Race, Track};
use chicane_game::{TICK_S, Venue};
use chicane_world::Cancel;
use chicane_world::course::{Course, Part};
use chicane_world::maths::on_map;
use glam::DVec3;
use rayon::prelude::*;
use serde::Serialize;

use self::attempt::Attempt;
use super::Drive;
use super::drive::RESTART_TICKS;

/// A smaller gain is not worth the risk to a driver.
const LEAST_GAIN_S: f64 = 0.2;
/// A guess leaves the lap for no longer than this, and runs no further than that.
const LONGEST_S: f64 = 40.0;
const LONGEST_M: f64 = 500.0;
/// It saves this much distance, and has this much that is not road.
const LEAST_SAVING_M: f64 = 3.0;
const LEAST_OFF_ROAD_M: f64 = 6.0;
const STEP_M: f64 = 3.0;
/// To rank guesses: the share of its top speed that a car holds off the road, and the time that a turn of a radian costs.
const ROUGH_PACE: f64 = 0.6;
const TURNING_S: f64 = 0.8;
/// From each place it tries this many guesses, and drives this many of those that are clear.
const MOST_TRIED: usize = 24;
const MOST_DRIVEN: usize = 2;
/// Each guess is driven with its two turns rounded over each of these distances.
const ROUNDINGS_M: [f64; 2] = [10.0, 24.0];

/// A cut that a bot has driven.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cut {
    /// How far along the road it leaves the racing line.
    pub from_m: f64,
    /// How far along the road it is back on it.
    pub to_m: f64,
    /// Against the ace's lap.
    pub gain_s: f64,
    /// Where the bot went.
    pub path: Vec<DVec3>,
    /// How far along the road the lap is furthest to its left, and to its right, where that is far.
    #[serde(skip)]
    missed_m: [Option<f64>; 2],
}

pub(super) fn all(venue: &Venue, track: &Track, drive: &Drive, restarts: &[Race], cancel: &Cancel) -> Vec<Cut> {
    let driven = (0..restarts.len()).into_par_iter().filter(|_| !cancel.is_cancelled()).filter_map(|index| {
        let from = (index * RESTART_TICKS) as isize;
        let clear = guesses(venue, drive, from)
            .into_iter()
            .take(MOST_TRIED)
            .filter(|&to| is_clear(track.course(), drive, [from, to]));
        let attempts = clear
            .take(MOST_DRIVEN)
            .flat_map(|to| ROUNDINGS_M.map(|rounding_m| Attempt { venue, drive, ticks: [from, to], rounding_m }));
        let cuts = attempts.filter_map(|attempt| Some((attempt.ticks, attempt.run(track.course(), restarts)?)));
        cuts.filter(|(_, cut)| cut.gain_s >= LEAST_GAIN_S).max_by(|(_, a), (_, b)| a.gain_s.total_cmp(&b.gain_s))
    });
    let mut driven: Vec<([isize; 2], Cut)> = driven.collect();
    driven.sort_by(|(_, a), (_, b)| b.gain_s.total_cmp(&a.gain_s));

    // Of those that bypass the same road, the best stands for the rest.
    let (mut kept, lap) = (Vec::<([isize; 2], Cut)>::new(), drive.moments.len() as isize);
    for ([from, to], cut) in driven {
        let overlaps =
            |[first, last]: [isize; 2]| [-lap, 0, lap].iter().any(|shift| from + shift < last && first < to + shift);
        if !kept.iter().any(|(ticks, _)| overlaps(*ticks)) {
            kept.push(([from, to], cut));
        }
    }
    kept.into_iter().map(|(_, cut)| cut).collect()
}

/// The ticks that a straight line from `from` may reach sooner than the ace does, the likeliest first.
fn guesses(venue: &Venue, drive: &Drive, from: isize) -> Vec<isize> {
    let pace_mps = venue.world.level.settings.car.top_speed_mps * ROUGH_PACE;
    let count = drive.moments.len() as isize;
    let last = (from + (LONGEST_S / TICK_S) as isize).min(if drive.is_flying() { from + count / 2 } else { count - 1 });
    let (mut guesses, mut driven_m) = (Vec::new(), 0.0);
    let step = RESTART_TICKS as isize / 2;
    for to in (from + step..=last).step_by(step as usize) {
        driven_m += drive.driven_m(to - step, to);
        let (way, length_m) = (drive.map(to) - drive.map(from)).normalize_and_length();
        if length_m < LONGEST_M && driven_m - length_m > LEAST_SAVING_M && passes_gates(venue, drive, [from, to]) {
            let turns_rad = drive.direction(from).angle_to(way).abs() + way.angle_to(drive.direction(to)).abs();
            guesses.push((to, (to - from) as f64 * TICK_S - length_m / pace_mps - turns_rad * TURNING_S));
        }
    }
    guesses.sort_by(|a, b| b.1.total_cmp(&a.1));
    guesses.into_iter().filter(|(_, gain_s)| *gain_s > -1.0).map(|(to, _)| to).collect()
}

/// Whether a straight line goes through each gate that the ace does between the same two ticks.
fn passes_gates(venue: &Venue, drive: &Drive, ticks: [isize; 2]) -> bool {
    let Some(gates) = venue.track.as_ref().map(|track| &track.course().gates) else { return false };
    let [first, last] = ticks.map(|tick| drive.at(tick).gates + gates.len() * (tick as usize / drive.moments.len()));
    let [from, to] = ticks.map(|tick| drive.at(tick).position);
    (first..last)
        .map(|passed| &gates[(passed + 1) % gates.len()])
        .all(|gate| gate.is_crossed(from, to.with_y(gate.position.y)))
}

/// Whether a straight line leaves the road, and meets nothing solid.
fn is_clear(course: &Course, drive: &Drive, [from, to]: [isize; 2]) -> bool {
    let (mut position, end) = (drive.at(from).position, drive.at(to).position);
    let (steps, mut off_road_m) = ((on_map(end - position).length() / STEP_M).ceil(), 0.0);
    let step = (end - position).with_y(0.0) / steps;
    for _ in 0..steps as usize {
        let ground = course.collision.ground(position + step + DVec3::Y);
        let next = (position + step).with_y(ground.height_m);
        if course.collision.sweep(position, next, course.world.level.settings.car.radius_m).is_some() {
            return false;
        }
        off_road_m += if matches!(ground.part, Part::Road | Part::Kerb) { 0.0 } else { STEP_M };
        position = next;
    }
    off_road_m >= LEAST_OFF_ROAD_M
}
