//! Two lanes round the racing line, in which two cars can race side by side without touching.

use super::corridor::Surveyor;
use super::line::shifted;
use super::solver::{Finish, Squares};
use super::{RacingLine, speeds};

/// The gap between two cars, one in each lane.
const GAP_M: f64 = 1.0;
/// A lane keeps this much further from an edge than the racing line does.
const EDGE_MARGIN_M: f64 = 0.25;
/// Where the road's edge has pushed the pair aside, it takes about this far to come back to the line.
const EASING_M: f64 = 30.0;

/// One side of the road, at each point of the racing line.
pub(crate) struct Lane {
    /// To the right of the line.
    pub offsets_m: Vec<f64>,
    pub curvatures: Vec<f64>,
    /// As [`speeds::envelope`].
    pub envelope_mps: Vec<f64>,
    /// The planned time of the leg that starts there.
    pub legs_s: Vec<f64>,
}

pub(crate) struct Lanes {
    /// The racing line's own, as [`speeds::envelope`].
    pub envelope_mps: Vec<f64>,
    /// The left one, and the right.
    pub sides: [Lane; 2],
    /// From each point, how far on the road has room for both.
    pub wide_m: Vec<f64>,
}

impl Lanes {
    pub(super) fn round(line: &RacingLine, surveyor: &Surveyor) -> Self {
        let (path, car) = (&line.path, &surveyor.course.world.level.settings.car);
        let apart_m = car.radius_m + GAP_M / 2.0;
        let half_widths_m =
            line.ribs.iter().map(|rib| ((rib.room_m[1] - rib.room_m[0]) / 2.0 - EDGE_MARGIN_M).max(0.0));
        let half_widths_m: Vec<f64> = half_widths_m.collect();
        let middles_m = middles_m(line, &half_widths_m, apart_m);
        let mut conditions = surveyor.conditions(path);
        speeds::profile(path, &line.curvatures, &mut conditions);
        let envelope_mps = speeds::envelope(path, &line.curvatures, &conditions, car);
        let sides = [-1.0, 1.0].map(|side| {
            let offsets_m =
                middles_m.iter().zip(&half_widths_m).map(|(middle_m, half_m)| middle_m + side * half_m.min(apart_m));
            let offsets_m: Vec<f64> = offsets_m.collect();
            let lane = shifted(path, &offsets_m);
            let curvatures = lane.curvatures();
            let speeds_mps = speeds::profile(&lane, &curvatures, &mut conditions);
            let legs_s =
                speeds_mps.iter().enumerate().map(|(index, speed_mps)| lane.leg_m(index) / speed_mps).collect();
            Lane { envelope_mps: speeds::envelope(&lane, &curvatures, &conditions, car), offsets_m, curvatures, legs_s }
        });

        let mut wide_m = vec![f64::INFINITY; path.len()];
        // A loop is gone round twice, so that its start limits its end.
        for index in (0..path.len()).chain(0..path.len()).rev() {
            wide_m[index] =
                if half_widths_m[index] < apart_m { 0.0 } else { wide_m[path.after(index)] + path.leg_m(index) };
        }
        Self { envelope_mps, sides, wide_m }
    }
}

/// The offsets of the line between the lanes. It follows the racing line as closely and as smoothly as the room allows.
fn middles_m(line: &RacingLine, half_widths_m: &[f64], apart_m: f64) -> Vec<f64> {
    let path = &line.path;
    let spacing_m = path.length_m() / path.legs() as f64;
    let (bending, straying) = (libm::pow(spacing_m, -3.0), spacing_m / libm::pow(EASING_M, 4.0));
    let mut squares = Squares::new(path.len());
    for index in 0..path.len() {
        let (before, after) = (path.before(index), path.after(index));
        squares.add(straying, 0.0, &[(index, 1.0)]);
        if before != index && after != index {
            squares.add(bending, 0.0, &[(before, 1.0), (index, -2.0), (after, 1.0)]);
        }
    }
    let ranges_m = line.ribs.iter().zip(half_widths_m).map(|(rib, half_m)| {
        let (middle_m, play_m) = (rib.room_m[0].midpoint(rib.room_m[1]), (half_m - apart_m).max(0.0));
        [middle_m - play_m, middle_m + play_m]
    });
    squares.minimise(&ranges_m.collect::<Vec<_>>(), Finish::Fine)
}
