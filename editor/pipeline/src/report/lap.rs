//! The lap as a whole.

use chicane_world::Road;
use chicane_world::road::UNIT_CURVE_RADIUS_M;
use serde::Serialize;

use super::Drive;

/// A bend that is gentler than this is part of a straight.
const STRAIGHT_RADIUS_M: f64 = 1_000.0;

/// The figures of the ace's lap.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lap {
    /// Of the centre line.
    pub length_m: f64,
    /// A lap that starts at full speed. `None` on a stage.
    pub flying_s: Option<f64>,
    /// A lap from the grid.
    pub standing_s: f64,
    /// The three thirds of the flying lap by length, or of a stage.
    pub sectors_s: [f64; 3],
    /// The share of that time at full throttle, from 0 to 1.
    pub full_throttle: f64,
    /// The fastest that it goes.
    pub top_speed_mps: f64,
    /// The longest stretch with no bend of under 1,000 m radius.
    pub longest_straight_m: f64,
    /// All the road's rises together.
    pub climb_m: f64,
    /// From its lowest point to its highest.
    pub height_range_m: f64,
}

impl Lap {
    pub(super) fn of(road: &Road, drive: &Drive) -> Self {
        let heights_m = || road.segments().iter().map(|segment| segment.near.position.y);
        let rises_m = heights_m().enumerate().map(|(index, height_m)| (road.far(index).position.y - height_m).max(0.0));
        let [first_s, second_s] =
            [1.0, 2.0].map(|third| drive.time_at_s(drive.start_m() + drive.length_m() * third / 3.0));
        let flat_out = drive.moments.iter().filter(|moment| moment.is_flat_out).count();
        Self {
            length_m: road.length_m(),
            flying_s: drive.is_flying().then_some(drive.time_s),
            standing_s: drive.standing_s,
            sectors_s: [first_s, second_s - first_s, drive.time_s - second_s],
            full_throttle: flat_out as f64 / drive.moments.len() as f64,
            top_speed_mps: drive.moments.iter().map(|moment| moment.speed_mps).fold(0.0, f64::max),
            longest_straight_m: straights_m(road).iter().map(|[_, length_m]| *length_m).fold(0.0, f64::max),
            climb_m: rises_m.sum(),
            height_range_m: heights_m().fold(f64::MIN, f64::max) - heights_m().fold(f64::MAX, f64::min),
        }
    }
}

/// The start and the length of each.
pub(super) fn straights_m(road: &Road) -> Vec<[f64; 2]> {
    stretches_m(road, |index| road.segments()[index].curve.abs() * STRAIGHT_RADIUS_M < UNIT_CURVE_RADIUS_M)
}

/// The start and the length of each run of segments that `holds` for. One may run on past the start of a loop.
pub(super) fn stretches_m(road: &Road, holds: impl Fn(usize) -> bool) -> Vec<[f64; 2]> {
    let (mut stretches_m, segments) = (Vec::<[f64; 2]>::new(), road.segments());
    for index in (0..segments.len()).filter(|&index| holds(index)) {
        match stretches_m.last_mut() {
            Some(last) if holds(index - 1) => last[1] += segments[index].length_m,
            _ => stretches_m.push([segments[index].distance_m, segments[index].length_m]),
        }
    }
    if let [first, .., last] = &mut stretches_m[..]
        && road.is_closed()
        && holds(0)
        && holds(segments.len() - 1)
    {
        last[1] += first[1];
        stretches_m.remove(0);
    }
    stretches_m
}
