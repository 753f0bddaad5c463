//! Takes out of a line what was never road: repeats, parking, spikes and further laps.

use glam::DVec2;

use super::line::{Line, SAME_POINT_M, Station};
use super::{Change, retrace};

/// Closer points than this say more about rounding than about direction.
const CLOSEST_POINTS_M: f64 = 1.0;
/// The same for a recording, in which a standing car wanders.
const CLOSEST_FIXES_M: f64 = 4.0;
/// Manoeuvres are looked for within this distance of each end.
const CAR_PARK_RADIUS_M: f64 = 25.0;
/// A way out of the car park that is this much longer than the straight one is a manoeuvre.
const MANOEUVRE_DETOUR: f64 = 1.4;

/// All the steps, in order. `closed` overrules what its ends suggest. Returns whether it is noisy.
pub(super) fn tidy(line: &mut Line, is_recorded: bool, closed: Option<bool>, changes: &mut Vec<Change>) -> bool {
    drop_repeats(line, changes);
    let noisy = is_recorded || is_noisy(line);
    if noisy {
        trim_parking(line, changes);
    }
    retrace::drop_detours(line, noisy, changes);
    drop_reversals(line, noisy, changes);
    if closed != Some(false) {
        retrace::keep_one_lap(line, noisy, changes);
    }
    line.closed = closed.unwrap_or_else(|| line.closed || ends_meet(line, noisy)) && line.points.len() > 2;
    noisy
}

pub(super) fn drop_repeats(line: &mut Line, changes: &mut Vec<Change>) {
    let count = line.points.len();
    line.points.dedup_by(|next, kept| next.map.distance(kept.map) < SAME_POINT_M);
    changes.extend((line.points.len() < count).then_some(Change::RepeatsDropped { points: count - line.points.len() }));
    line.closed |= line.points.len() > 3 && end_gap(line).length() < CLOSEST_POINTS_M;
    thin(line, CLOSEST_POINTS_M);
}

/// From the last point to the first.
fn end_gap(line: &Line) -> DVec2 {
    line.points[0].map - line.points[line.points.len() - 1].map
}

/// Drops points until none is within `closest_m` of the next. A stage keeps its last point.
fn thin(line: &mut Line, closest_m: f64) {
    let last = line.points[line.points.len() - 1];
    line.points.dedup_by(|next, kept| next.map.distance(kept.map) < closest_m);
    if let (false, [_, .., end]) = (line.closed, line.points.as_mut_slice()) {
        *end = last;
    }
    while line.closed && line.points.len() > 3 && end_gap(line).length() < closest_m {
        line.points.pop();
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// Whether it zigzags from point to point, as a recording does that was saved in another format.
fn is_noisy(line: &Line) -> bool {
    const FEWEST_POINTS: usize = 30;
    const LONGEST_LEG_M: f64 = 30.0;
    const ZIGZAG_RAD: f64 = 0.2;
    let swings = (1..line.points.len()).map(|index| (line.turn_rad(index, 1) - line.turn_rad(index - 1, 1)).abs());
    line.points.len() >= FEWEST_POINTS && median(line.leg_lengths_m()) < LONGEST_LEG_M && median(swings) > ZIGZAG_RAD
}

fn trim_parking(line: &mut Line, changes: &mut Vec<Change>) {
    thin(line, CLOSEST_FIXES_M);
    if line.closed {
        return;
    }
    for _ in 0..2 {
        let at = line.points[0].map;
        let way_out = line.points.iter().position(|point| point.map.distance(at) > CAR_PARK_RADIUS_M).unwrap_or(1) - 1;
        let length_m: f64 = line.leg_lengths_m().take(way_out).sum();
        if length_m > MANOEUVRE_DETOUR * line.points[way_out].map.distance(at) {
            line.points.drain(..way_out);
            changes.push(Change::ParkingTrimmed { at, length_m });
        }
        line.reverse();
    }
}

/// Drops each point at which the line turns back on itself: a stray fix, or two rows out of order.
pub(super) fn drop_reversals(line: &mut Line, noisy: bool, changes: &mut Vec<Change>) {
    // A drawn hairpin can be one sharp corner, where a car can't turn so between two fixes.
    let sharpest_cos = libm::cos(f64::to_radians(if noisy { 110.0 } else { 172.0 }));
    let mut kept: Vec<Station> = Vec::with_capacity(line.points.len());
    for &next in &line.points {
        while let [.., before, tip] = kept[..]
            && (tip.map - before.map).normalize_or_zero().dot((next.map - tip.map).normalize_or_zero()) < sharpest_cos
        {
            kept.pop();
        }
        if kept.last().is_none_or(|last| last.map.distance(next.map) >= SAME_POINT_M) {
            kept.push(next);
        }
    }
    let points = line.points.len() - kept.len();
    changes.extend((points > 0).then_some(Change::ReversalsDropped { points }));
    line.points = kept;
}

/// Whether the gap between the ends is only one more step of the line.
fn ends_meet(line: &Line, noisy: bool) -> bool {
    /// A recording's ends may be this far apart, wherever they point.
    const PARKED_APART_M: f64 = 30.0;
    /// A gap between ends that face each other may be this share of the length, or as long as the longest leg.
    const FACING_GAP: f64 = 0.02;
    const FACING_COS: f64 = 0.9;
    let (gap, length_m, legs) = (end_gap(line), line.length_m(), line.leg_count());
    if legs < 2 || gap.length() > length_m / 2.5 {
        return false;
    }
    let (first, last) = (line.leg(0), line.leg(legs - 1));
    let facing = [first, last].iter().all(|leg| leg.normalize_or_zero().dot(gap.normalize_or_zero()) > FACING_COS);
    let one_step_m = 1.5 * median(line.leg_lengths_m()).max(first.length().min(last.length()));
    let widest_m = if facing { line.leg_lengths_m().fold(length_m * FACING_GAP, f64::max) } else { 0.0 };
    gap.length() <= widest_m.max(one_step_m).max(if noisy { PARKED_APART_M } else { 0.0 })
}
