//! Picks few spline points that still give the line. It measures the real road, so what it promises is what is built.

use chicane_formats::SplinePoint;

use super::Change;
use super::line::{Line, road_through};
use super::placing::NARROWEST_SIDE_M;
use super::shape::{ONE_PLACE, STEEPEST_GRADE};
use crate::maths::{on_map, rounded};
use crate::road::{Piece, UNIT_CURVE_RADIUS_M};
use crate::{Cancel, Cancelled, Road};

/// How far a fitted edge may lie from the line's.
const EDGE_TOLERANCE_M: f64 = 0.25;
const HEIGHT_TOLERANCE_M: f64 = 0.15;
const BANK_TOLERANCE_DEG: f64 = 0.3;
/// All are this many times wider for a recording, whose small wobbles aren't worth a point.
const RECORDING_SLACK: f64 = 3.0;
/// The first pieces, before any is split.
const LONGEST_PIECE: usize = 240;
/// A piece of fewer points than this is never split.
const SHORTEST_SPLIT: usize = 4;
/// Removing a point changes this many pieces on either side of it.
const REACH: usize = 3;
/// The share of the radius that a built corner's inner side may take.
const MOST_SHARE: f64 = 0.95;
const MILLIMETRES: u32 = 3;

/// The spline points for a line whose own points are a metre apart.
pub(super) fn fit(
    line: &Line,
    noisy: bool,
    limits_grade: bool,
    cancel: &Cancel,
) -> Result<Vec<SplinePoint>, Cancelled> {
    let fitter = Fitter { line, slack: if noisy { RECORDING_SLACK } else { 1.0 }, limits_grade };
    let legs = line.leg_count();
    let pieces = legs.div_ceil(LONGEST_PIECE).max(3);
    let mut knots: Vec<usize> = (0..pieces + usize::from(!line.closed)).map(|piece| piece * legs / pieces).collect();
    while fitter.split_worst(&mut knots) {
        cancel.check()?;
    }
    for phase in (0..=2 * REACH).chain(0..=2 * REACH) {
        cancel.check()?;
        fitter.prune(&mut knots, phase);
    }
    Ok(fitter.points(&knots))
}

struct Fitter<'line> {
    line: &'line Line,
    slack: f64,
    limits_grade: bool,
}

/// The worst place on one piece.
#[derive(Clone, Copy)]
struct Miss {
    /// 1 is just within tolerance.
    size: f64,
    index: usize,
}

impl Fitter<'_> {
    fn points(&self, knots: &[usize]) -> Vec<SplinePoint> {
        let points = knots.iter().map(|&index| {
            let mut point = self.line.points[index].spline_point();
            for figure in [&mut point.x_m, &mut point.y_m, &mut point.z_m, &mut point.left_m, &mut point.right_m] {
                *figure = rounded(*figure, MILLIMETRES);
            }
            point.bank_deg = rounded(point.bank_deg, 2);
            point
        });
        points.collect()
    }

    /// The index of the line's point at which a piece ends. On a loop the last ends one past the last point.
    fn end_of(&self, knots: &[usize], piece: usize) -> usize {
        knots.get(piece + 1).copied().unwrap_or(self.line.leg_count())
    }

    /// One for each knot.
    fn misses(&self, knots: &[usize]) -> Vec<Miss> {
        let road = road_through(self.points(knots), self.line.closed);
        let misses = road.pieces().iter().enumerate().map(|(number, piece)| {
            let (start, end) = (knots[number], self.end_of(knots, number));
            let misses = (start..end).map(|index| {
                let share = (index - start) as f64 / (end - start) as f64;
                Miss { size: self.miss_at(&road, piece.start_m + share * piece.length_m, index), index }
            });
            let own = Miss { size: self.own_fault(&road, piece), index: (start + end) / 2 };
            misses.fold(own, |worst, miss| if miss.size > worst.size { miss } else { worst })
        });
        misses.collect()
    }

    fn miss_at(&self, road: &Road, about_m: f64, index: usize) -> f64 {
        let (wanted, guess) = (self.line.points[index], road.frame_at(about_m));
        let frame = road.frame_at(about_m + (wanted.map - guess.map()).dot(guess.forward()));
        let across = self.line.direction(index).perp();
        let edges = [wanted.map - across * wanted.widths_m[0], wanted.map + across * wanted.widths_m[1]];
        let edge_misses_m =
            edges.iter().zip(frame.edges()).map(|(edge, built)| (*edge - on_map(built)).dot(across).abs());
        let miss_m = edge_misses_m.fold(wanted.map.distance(frame.map()), f64::max);
        let height_miss = (wanted.height_m - frame.position.y).abs() / HEIGHT_TOLERANCE_M;
        let bank_miss = (wanted.bank_deg - frame.bank_rad.to_degrees()).abs() / BANK_TOLERANCE_DEG;
        (miss_m / EDGE_TOLERANCE_M).max(height_miss).max(bank_miss) / self.slack
    }

    /// Above 1 if the piece is steeper than a recording may be, or folds its inner edge.
    fn own_fault(&self, road: &Road, piece: &Piece) -> f64 {
        let grades = piece.segments.clone().filter(|_| self.limits_grade).map(|index| {
            let segment = &road.segments()[index];
            (road.far(index).position.y - segment.near.position.y).abs() / segment.length_m
        });
        let segments = road.segments()[piece.segments.clone()].iter();
        let shares = segments
            .map(|segment| segment.near.lateral_m(segment.curve.signum()) * segment.curve / UNIT_CURVE_RADIUS_M);
        grades.map(|grade| grade / STEEPEST_GRADE).chain(shares.map(|share| share / MOST_SHARE)).fold(0.0, f64::max)
    }

    /// Adds a knot for each piece that misses by more than its neighbours do, since that often mends them too.
    fn split_worst(&self, knots: &mut Vec<usize>) -> bool {
        let (misses, count) = (self.misses(knots), knots.len());
        let remedies: Vec<Option<usize>> = (0..count).map(|piece| self.remedy(knots, piece, misses[piece])).collect();
        let need = |piece: usize| remedies[piece % count].map_or(0.0, |_| misses[piece % count].size);
        let worst = (0..count).filter(|&piece| need(piece) >= need(piece + 1).max(need(piece + count - 1)));
        knots.extend(worst.filter_map(|piece| remedies[piece]));
        knots.sort_unstable();
        knots.dedup();
        knots.len() > count
    }

    /// Where a new knot would help a piece that misses. The spline follows an arc only while no piece is over
    /// twice as long as the next, so a much longer neighbour is split first.
    fn remedy(&self, knots: &[usize], piece: usize, miss: Miss) -> Option<usize> {
        let length = |piece: usize| self.end_of(knots, piece) - knots[piece];
        let (own, count) = (length(piece), knots.len());
        let (before, after) = ((piece + count - 1) % count, (piece + 1) % count);
        let step = |neighbour: usize| (length(neighbour) / 2).min(own * 3 / 2).max(1);
        if miss.size <= 1.0 || own == 0 {
            None
        } else if length(before) >= 2 * own.max(SHORTEST_SPLIT / 2) && length(before) >= length(after) {
            Some(self.end_of(knots, before) - step(before))
        } else if length(after) >= 2 * own.max(SHORTEST_SPLIT / 2) {
            Some(knots[after] + step(after))
        } else {
            let margin = (own * 2).div_ceil(5).min(own / 2);
            (own >= SHORTEST_SPLIT).then(|| miss.index.clamp(knots[piece] + margin, knots[piece] + own - margin))
        }
    }

    /// Tries without a set of knots too far apart to affect each other, and puts back those that were needed.
    fn prune(&self, knots: &mut Vec<usize>, phase: usize) {
        let stride = 2 * REACH + 1;
        if knots.len() <= stride {
            return;
        }
        let candidates = (1 + phase..knots.len() - 1).step_by(stride).filter(|&at| {
            let clear_of_first = !self.line.closed || at == 1 + phase || knots.len() - at + 1 + phase >= stride;
            clear_of_first && knots[at + 1] - knots[at - 1] <= LONGEST_PIECE
        });
        let candidates: Vec<usize> = candidates.map(|at| knots[at]).collect();
        knots.retain(|knot| candidates.binary_search(knot).is_err());
        let (misses, count) = (self.misses(knots), knots.len());
        let needed = candidates.into_iter().filter(|&candidate| {
            let piece = knots.partition_point(|&knot| knot < candidate) - 1;
            (1..2 * REACH).any(|step| misses[(piece + count + step - REACH) % count].size > 1.0)
        });
        let needed: Vec<usize> = needed.collect();
        knots.extend(needed);
        knots.sort_unstable();
    }
}

/// The spline can be a little tighter than the line that it follows. Narrows it wherever that would fold an edge.
pub(super) fn unfold(points: &mut [SplinePoint], closed: bool, changes: &mut Vec<Change>) {
    const MOST_ROUNDS: usize = 8;
    for _ in 0..MOST_ROUNDS {
        let road = road_through(points.to_vec(), closed);
        let mut folded = false;
        for (index, segment) in road.segments().iter().enumerate() {
            let (curvature, far) = (segment.curve / UNIT_CURVE_RADIUS_M, road.far(index));
            let inward = curvature.signum();
            let from_m = segment.near.lateral_m(inward).abs().max(far.lateral_m(inward).abs());
            if from_m * curvature.abs() <= MOST_SHARE {
                continue;
            }
            folded = true;
            let to_m = rounded((MOST_SHARE - 0.01) / curvature.abs(), MILLIMETRES).max(NARROWEST_SIDE_M);
            let (piece, count) = (segment.piece as usize, points.len());
            for end in [piece, (piece + 1) % count] {
                let inner_m = if curvature > 0.0 { &mut points[end].right_m } else { &mut points[end].left_m };
                *inner_m = inner_m.min(to_m);
            }
            note_narrowing(changes, segment.near.map(), segment.distance_m, [from_m, to_m]);
        }
        if !folded {
            return;
        }
    }
}

/// Adds to the report of this hairpin, or begins one.
fn note_narrowing(changes: &mut Vec<Change>, at: glam::DVec2, distance_m: f64, [from_m, to_m]: [f64; 2]) {
    let reported = changes.iter_mut().find_map(|change| match change {
        Change::Narrowed { distance_m: other_m, to_m, .. } if (*other_m - distance_m).abs() < ONE_PLACE as f64 => {
            Some(to_m)
        }
        _ => None,
    });
    match reported {
        Some(reported_m) => *reported_m = reported_m.min(to_m),
        None => changes.push(Change::Narrowed { at, distance_m, from_m, to_m }),
    }
}
