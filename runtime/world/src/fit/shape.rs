//! Makes a line drivable. After [`curve_through`] its points are a metre apart, so an index is also a distance.

use super::Change;
use super::line::{Line, Station, peaks, road_through};
use super::placing::NARROWEST_SIDE_M;
use crate::maths::smoothstep;
use crate::{Cancel, Cancelled};

const SPACING_M: f64 = 1.0;
/// The steepest that a recorded road may be.
pub(super) const STEEPEST_GRADE: f64 = 0.2;
/// The share of a corner's radius that its inner side may take.
pub(super) const INNER_SHARE: f64 = 0.8;
/// Changes closer together than this many points are reported as one.
pub(super) const ONE_PLACE: usize = 30;

/// A smooth curve through the points.
pub(super) fn curve_through(line: &Line) -> Line {
    let corners = (0..line.points.len()).flat_map(|index| cut_corner(line, index));
    let road = road_through(corners.map(Station::spline_point).collect(), line.closed);
    Line::along(&road).as_ref().unwrap_or(line).resampled(SPACING_M)
}

/// A curve through a sharp corner between long legs would bulge far from them. So such a corner becomes two
/// points, one on each leg, and the legs stay straight.
fn cut_corner(line: &Line, index: usize) -> Vec<Station> {
    const WIDEST_BULGE_M: f64 = 1.5;
    const CORNER_RADIUS_M: f64 = 10.0;
    let (here, turn_rad) = (line.points[index], line.turn_rad(index, 1).abs());
    let neighbours = [-1, 1].map(|by| line.points[line.step(index, by)]);
    let [before_m, after_m] = neighbours.map(|point| point.map.distance(here.map));
    let shorter_m = before_m.min(after_m);
    // An arc strays from its chord by an eighth of the chord times the turn.
    if shorter_m * turn_rad / 8.0 <= WIDEST_BULGE_M {
        return vec![here];
    }
    let cut_m = (WIDEST_BULGE_M / libm::tan(turn_rad / 4.0)).max(CORNER_RADIUS_M * libm::tan(turn_rad / 2.0));
    let cut_m = cut_m.min(shorter_m / 3.0);
    vec![here.towards(neighbours[0], cut_m / before_m), here.towards(neighbours[1], cut_m / after_m)]
}

pub(super) fn smooth(
    line: &mut Line,
    over_m: f64,
    noisy: bool,
    changes: &mut Vec<Change>,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    /// A receiver's heights are this many times noisier than its positions.
    const HEIGHT_NOISE: f64 = 3.0;
    if over_m < SPACING_M / 4.0 {
        return Ok(());
    }
    let points = (0..line.points.len()).map(|index| {
        cancel.check()?;
        let point = line.blurred(index, over_m);
        let height_m = if noisy { line.blurred(index, over_m * HEIGHT_NOISE).height_m } else { point.height_m };
        Ok(Station { height_m, ..point })
    });
    *line = Line { points: points.collect::<Result<_, Cancelled>>()?, closed: line.closed }.resampled(SPACING_M);
    changes.push(Change::Smoothed { over_m });
    Ok(())
}

/// Opens out corners that are too sharp for any road, and leaves the rest where it is.
pub(super) fn round_kinks(line: &mut Line, changes: &mut Vec<Change>, cancel: &Cancel) -> Result<(), Cancelled> {
    const TIGHTEST_RADIUS_M: f64 = 4.0;
    const MOST_ROUNDS: usize = 40;
    for round in 0..MOST_ROUNDS {
        cancel.check()?;
        let count = line.points.len();
        let excess: Vec<f64> =
            (0..count).map(|index| line.turn_rad(index, 1).abs() - SPACING_M / TIGHTEST_RADIUS_M).collect();
        let kinks = peaks(&excess, ONE_PLACE);
        if kinks.is_empty() {
            break;
        } else if round == 0 {
            changes.extend(
                kinks.iter().map(|&index| Change::KinkRounded { at: line.points[index].map, distance_m: index as f64 }),
            );
        }
        *line = blurred_where(line, &excess).resampled(SPACING_M);
    }
    Ok(())
}

/// Blurs the line around each point whose `excess` is positive.
fn blurred_where(line: &Line, excess: &[f64]) -> Line {
    const BLUR_M: f64 = 2.0;
    const FADE_M: f64 = 8.0;
    let mut kept: Vec<f64> = excess.iter().map(|&excess| if excess > 0.0 { 0.0 } else { 1.0 }).collect();
    line.limit_slope(&mut kept, SPACING_M / FADE_M);
    let points = line.points.iter().enumerate().map(|(index, &point)| match smoothstep(0.0, 1.0, kept[index]) {
        1.0 => point,
        share => Station { map: line.blurred(index, BLUR_M).map.lerp(point.map, share), ..point },
    });
    Line { points: points.collect(), closed: line.closed }
}

/// A survey's centre line often turns in jerks, each of which would fold the inner edge. This evens them out, and
/// changes the widths to match, so that both edges stay where they were measured.
pub(super) fn ease_between_edges(line: &mut Line) {
    const MOST_ROUNDS: usize = 6;
    for _ in 0..MOST_ROUNDS {
        let excess = line.points.iter().enumerate().map(|(index, point)| {
            let curvature = line.turn_rad(index, 1) / SPACING_M;
            point.widths_m[usize::from(curvature > 0.0)] * curvature.abs() - INNER_SHARE
        });
        let excess: Vec<f64> = excess.collect();
        if excess.iter().all(|&excess| excess <= 0.0) {
            return;
        }
        let mut eased = blurred_where(line, &excess);
        for (index, point) in eased.points.iter_mut().enumerate() {
            let right_m = (point.map - line.points[index].map).dot(line.direction(index).perp());
            point.widths_m =
                [point.widths_m[0] + right_m, point.widths_m[1] - right_m].map(|side_m| side_m.max(NARROWEST_SIDE_M));
        }
        *line = eased.resampled(SPACING_M);
    }
}

pub(super) fn limit_grade(line: &mut Line, changes: &mut Vec<Change>) {
    /// Leaves the fitted spline room to be a little steeper than the line.
    const MARGIN: f64 = 0.9;
    let grade =
        |index: usize| (line.points[line.step(index, 1)].height_m - line.points[index].height_m).abs() / SPACING_M;
    let Some(steepest) = (0..line.leg_count()).max_by(|&a, &b| grade(a).total_cmp(&grade(b))) else { return };
    let was = grade(steepest);
    if was <= STEEPEST_GRADE {
        return;
    }
    // Halfway between only cutting and only filling.
    let [cut, filled] = [1.0, -1.0].map(|sign| {
        let mut heights_m: Vec<f64> = line.points.iter().map(|point| sign * point.height_m).collect();
        line.limit_slope(&mut heights_m, STEEPEST_GRADE * MARGIN * SPACING_M);
        heights_m
    });
    for (index, point) in line.points.iter_mut().enumerate() {
        point.height_m = (cut[index] - filled[index]) / 2.0;
    }
    changes.push(Change::GradeLimited { at: line.points[steepest].map, distance_m: steepest as f64, was });
}

/// Narrows the inside of each corner whose edge would otherwise fold over itself.
pub(super) fn narrow_hairpins(line: &mut Line, changes: &mut Vec<Change>) {
    /// Curvature is measured over this many points either side, as a survey would show it.
    const REACH: isize = 5;
    /// Width regained per metre, away from the hairpin.
    const TAPER: f64 = 0.3;
    /// A corner that is only a little too tight keeps its width, since its edge doesn't fold yet.
    const LEEWAY: f64 = 0.87;
    for (side, inward) in [(0, -1.0), (1, 1.0)] {
        let curvature = |index: usize| inward * line.turn_rad(index, REACH) / (REACH as f64 * SPACING_M);
        let room = |index: usize| match INNER_SHARE / curvature(index) {
            room_m if room_m > 0.0 && room_m < line.points[index].widths_m[side] * LEEWAY => {
                room_m.max(NARROWEST_SIDE_M)
            }
            _ => f64::INFINITY,
        };
        let mut room_m: Vec<f64> = (0..line.points.len()).map(room).collect();
        line.limit_slope(&mut room_m, TAPER * SPACING_M);
        let lost_m: Vec<f64> =
            line.points.iter().zip(&room_m).map(|(point, room_m)| point.widths_m[side] - room_m).collect();
        for index in peaks(&lost_m, ONE_PLACE) {
            let Station { map: at, widths_m, .. } = line.points[index];
            changes.push(Change::Narrowed {
                at,
                distance_m: index as f64,
                from_m: widths_m[side],
                to_m: room_m[index],
            });
        }
        for (point, room_m) in line.points.iter_mut().zip(room_m) {
            point.widths_m[side] = point.widths_m[side].min(room_m);
        }
    }
}
