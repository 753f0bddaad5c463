//! How the ace takes each corner.

use chicane_game::TICK_S;
use chicane_world::course::Course;
use chicane_world::road::Turn;
use rayon::prelude::*;
use serde::Serialize;

use super::Drive;
use crate::run_off::{Pass, RunOff, run_off_of};

/// A corner's slowest point may lie this far outside it, unless the next corner does.
const MARGIN_M: f64 = 20.0;
/// A change of speed that is smaller than this is no braking, and one smaller than that is none at all.
const LEAST_BRAKING_MPS: f64 = 0.5;
const LEVEL_MPS: f64 = 0.05;

/// One corner. Its number is the one on the map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Corner {
    /// From 1.
    pub number: usize,
    /// The designer's name for it, or empty.
    pub name: String,
    /// "left" or "right".
    pub turn: &'static str,
    /// How far along the road it begins.
    pub at_m: f64,
    /// Along the centre line.
    pub length_m: f64,
    /// Of the centre line, at its tightest.
    pub radius_m: f64,
    /// How far it turns.
    pub angle_deg: f64,
    /// From its start to its end.
    pub time_s: f64,
    /// Where the ace starts to brake for it, or at its start if it needn't.
    pub entry_mps: f64,
    /// At its slowest point.
    pub apex_mps: f64,
    /// At its end.
    pub exit_mps: f64,
    /// From where the ace starts to brake to its slowest point.
    pub braking_m: f64,
    /// As [`RunOff::clear_m`].
    pub run_off_m: f64,
    /// As [`RunOff::needed_m`].
    pub run_off_needed_m: f64,
    /// The turn, and the car that leaves it.
    #[serde(skip)]
    pub run_off: RunOff,
    /// The ticks at which the ace starts to brake, if it does, and is in the middle of its turning.
    #[serde(skip)]
    pub(super) braking_tick: Option<isize>,
    #[serde(skip)]
    pub(super) apex_tick: isize,
}

impl Corner {
    /// Such as "T4" or "T4 Eau Rouge".
    pub fn title(&self) -> String {
        format!("T{} {}", self.number, self.name).trim_end().to_owned()
    }

    /// How far along the road its middle is.
    pub fn middle_m(&self) -> f64 {
        self.run_off.turn.middle_m()
    }
}

pub(super) fn all(course: &Course, drive: &Drive, passes: &[Pass]) -> Vec<Corner> {
    let (world, turns) = (&course.world, course.world.road.turns());
    let gap_after_m = |index: usize| {
        let (turn, next) = (turns[index % turns.len()], turns[(index + 1) % turns.len()]);
        (next.start_m - turn.start_m - turn.length_m).rem_euclid(world.road.length_m())
    };
    let corners = turns.par_iter().enumerate().map(|(index, &turn)| {
        let margins_m = [index + turns.len() - 1, index].map(|index| (gap_after_m(index) / 2.0).min(MARGIN_M));
        let [first, last] = drive.ticks_over(turn.start_m, turn.length_m);
        let slowest = slowest_tick(drive, turn, margins_m);
        let braking = braking_tick(drive, slowest);
        let run_off = run_off_of(world, &course.collision, (index + 1, turn), passes);
        let time_s = drive.time_at_s(turn.start_m + turn.length_m) - drive.time_at_s(turn.start_m);
        Corner {
            number: index + 1,
            name: turn.name(&world.level, &world.road).to_owned(),
            turn: if turn.turn_deg < 0.0 { "left" } else { "right" },
            at_m: turn.start_m,
            length_m: turn.length_m,
            radius_m: turn.radius_m,
            angle_deg: turn.turn_deg.abs(),
            time_s: time_s + (((last - first) as f64 * TICK_S - time_s) / drive.time_s).round() * drive.time_s,
            entry_mps: drive.at(braking.unwrap_or(first)).speed_mps,
            apex_mps: drive.at(slowest).speed_mps,
            exit_mps: drive.at(last).speed_mps,
            braking_m: braking.map_or(0.0, |braking| drive.driven_m(braking, slowest)),
            run_off_m: run_off.clear_m,
            run_off_needed_m: run_off.needed_m,
            run_off,
            braking_tick: braking,
            apex_tick: drive.tick_at(turn.middle_m()),
        }
    });
    corners.collect()
}

/// A car that is still gaining speed at the corner's start, or losing it at its end, is slowest at that end.
fn slowest_tick(drive: &Drive, turn: Turn, [before_m, after_m]: [f64; 2]) -> isize {
    let slowest_of = |[first, last]: [isize; 2]| {
        (first..=last).min_by(|&a, &b| drive.at(a).speed_mps.total_cmp(&drive.at(b).speed_mps)).unwrap_or(first)
    };
    let around = drive.ticks_over(turn.start_m - before_m, before_m + turn.length_m + after_m);
    let slowest = slowest_of(around);
    if around.contains(&slowest) { slowest_of(drive.ticks_over(turn.start_m, turn.length_m)) } else { slowest }
}

/// The last tick at the top of the fall in speed that ends at `slowest`.
fn braking_tick(drive: &Drive, slowest: isize) -> Option<isize> {
    let (mut top, mut top_mps) = (slowest, drive.at(slowest).speed_mps);
    for tick in (slowest - drive.moments.len() as isize..slowest).rev() {
        let speed_mps = drive.at(tick).speed_mps;
        if speed_mps > top_mps + LEVEL_MPS {
            (top, top_mps) = (tick, speed_mps);
        } else if speed_mps < top_mps - LEAST_BRAKING_MPS || drive.at(tick).is_flat_out {
            break;
        }
    }
    (top_mps > drive.at(slowest).speed_mps + LEAST_BRAKING_MPS).then_some(top)
}
