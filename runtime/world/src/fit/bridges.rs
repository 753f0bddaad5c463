//! Lifts one of the two roads wherever a line crosses itself.

use chicane_formats::{IdSource, Kind, Level, Object, Passage, Place, Span};
use rstar::primitives::{GeomWithData, Line as Leg};
use rstar::{RTree, RTreeObject};

use super::line::Line;
use super::{Change, ImportError};
use crate::Road;
use crate::maths::smoothstep;

/// From the lower road's surface to the upper's.
const CLEARANCE_M: f64 = 6.5;
/// Roads that are already this far apart are left alone.
const ENOUGH_CLEARANCE_M: f64 = 4.5;
/// The steepest point of a ramp that has all the room it wants.
const RAMP_GRADE: f64 = 0.06;
/// Level deck beyond each edge of the lower road.
const DECK_MARGIN_M: f64 = 8.0;
/// The share of a ramp that is built as a bridge. The rest is an embankment.
const BRIDGED_RAMP: f64 = 0.4;
/// Legs that cross within this distance of a known crossing are that crossing again.
const SAME_CROSSING_M: f64 = 4.0;
const MOST_CROSSINGS: usize = 200;

/// Two points of the line that lie one over the other.
struct Crossing {
    over: usize,
    under: usize,
    /// How far from the crossing the two roads overlap.
    reach_m: f64,
}

/// Returns where each bridge starts and ends, as shares of the line's length. Points must be a metre apart.
/// `layer_at` says which road the file has on top, by a share of the line's length.
pub(super) fn raise(
    line: &mut Line,
    layer_at: &dyn Fn(f64) -> i32,
    changes: &mut Vec<Change>,
) -> Result<Vec<[f64; 2]>, ImportError> {
    let crossings = choose_levels(line, find(line)?, layer_at);
    let mut lifts_m = vec![0.0_f64; line.points.len()];
    let mut spans = Vec::new();
    for crossing in &crossings {
        let gap_m = line.points[crossing.over].height_m - line.points[crossing.under].height_m;
        let raised_m = if gap_m < ENOUGH_CLEARANCE_M { CLEARANCE_M - gap_m } else { 0.0 };
        let ends = [-1, 1].map(|way| {
            let ramp_m = ramp_m(line, crossing, way, &crossings);
            let foot_m = crossing.reach_m + ramp_m;
            for step in 0..=foot_m as isize {
                let lift_m = &mut lifts_m[line.step(crossing.over, way * step)];
                *lift_m = lift_m.max(raised_m * (1.0 - smoothstep(crossing.reach_m, foot_m, step as f64)));
            }
            line.step(crossing.over, way * (crossing.reach_m + ramp_m * BRIDGED_RAMP) as isize)
        });
        spans.push(ends.map(|index| index as f64 / line.leg_count() as f64));
        if raised_m > 0.0 {
            changes.push(Change::Bridged {
                at: line.points[crossing.over].map,
                distance_m: crossing.over as f64,
                raised_m,
            });
        }
    }
    line.points.iter_mut().zip(lifts_m).for_each(|(point, lift_m)| point.height_m += lift_m);
    Ok(spans)
}

/// Builds each of `bridges` as one.
pub(super) fn add_spans(level: &mut Level, road: &Road, bridges: &[[f64; 2]], ids: &mut IdSource) {
    for shares in bridges {
        add_span(level, road, *shares, Passage::Bridge, ids);
    }
}

pub(super) fn add_span(level: &mut Level, road: &Road, shares: [f64; 2], passage: Passage, ids: &mut IdSource) {
    let [start, end] = shares.map(|share| road.anchor_at(road.confine(share * road.length_m())).unwrap_or_default());
    let span = Span { end, passage: Some(passage), ..Span::default() };
    level.add(Object::new(Kind::Span(span), Place::by_road(start, 0.0)), ids);
}

/// Each pair of legs that cross, the earlier first.
fn find(line: &Line) -> Result<Vec<[usize; 2]>, ImportError> {
    let leg =
        |index: usize| Leg::new(line.points[index].map.to_array(), line.points[line.step(index, 1)].map.to_array());
    let legs = RTree::bulk_load((0..line.leg_count()).map(|index| GeomWithData::new(leg(index), index)).collect());
    let mut pairs: Vec<[usize; 2]> = Vec::new();
    for early in 0..line.leg_count() {
        let near = legs.locate_in_envelope_intersecting(leg(early).envelope()).map(|other| other.data);
        let crossed = near.filter(|&late| late > early + 1 && line.step(late, 1) != early && cross(line, early, late));
        let is_new = |late: &usize| {
            !pairs.iter().any(|pair| {
                [early, *late].iter().all(|&leg| pair.iter().any(|&known| way_m(line, known, leg) <= SAME_CROSSING_M))
            })
        };
        if let Some(late) = crossed.filter(is_new).min() {
            pairs.push([early, late]);
        }
        if pairs.len() > MOST_CROSSINGS {
            return Err(ImportError::Tangled(MOST_CROSSINGS));
        }
    }
    Ok(pairs)
}

fn cross(line: &Line, a: usize, b: usize) -> bool {
    // A little past each end, so that a crossing exactly on a point isn't lost to rounding.
    let on_leg = -1e-6..=1.0 + 1e-6;
    let (between, turn) = (line.points[b].map - line.points[a].map, line.leg(a).perp_dot(line.leg(b)));
    turn.abs() > 1e-6 && [b, a].iter().all(|&other| on_leg.contains(&(between.perp_dot(line.leg(other)) / turn)))
}

/// The shorter way along the line between two points.
fn way_m(line: &Line, a: usize, b: usize) -> f64 {
    let apart = a.abs_diff(b);
    (if line.closed { apart.min(line.points.len() - apart) } else { apart }) as f64
}

/// The higher road goes over. Between level roads it is the higher layer, or the one that leaves the longer ramps, or
/// else the later.
fn choose_levels(line: &Line, pairs: Vec<[usize; 2]>, layer_at: &dyn Fn(f64) -> i32) -> Vec<Crossing> {
    /// Roads that meet at a finer angle than this sine are treated as meeting at it.
    const FINEST_SINE: f64 = 0.15;
    const LEVEL_WITHIN_M: f64 = 1.0;
    let mut crossings: Vec<Crossing> = Vec::new();
    for [early, late] in pairs {
        let room_m = |over: usize, under: usize| {
            let ways_m =
                crossings.iter().flat_map(|other| [way_m(line, over, other.under), way_m(line, under, other.over)]);
            ways_m.fold(full_ramp_m(), f64::min)
        };
        let rise_m = line.points[early].height_m - line.points[late].height_m;
        let [early_layer, late_layer] = [early, late].map(|index| layer_at(index as f64 / line.leg_count() as f64));
        let early_is_over = if rise_m.abs() > LEVEL_WITHIN_M {
            rise_m > 0.0
        } else if early_layer != late_layer {
            early_layer > late_layer
        } else {
            room_m(early, late) > room_m(late, early)
        };
        let (over, under) = if early_is_over { (early, late) } else { (late, early) };
        let sine = line.direction(over).perp_dot(line.direction(under)).abs().max(FINEST_SINE);
        let sides_m: f64 =
            [over, under].map(|index| line.points[index].widths_m.into_iter().fold(0.0, f64::max)).iter().sum();
        crossings.push(Crossing { over, under, reach_m: sides_m / sine + DECK_MARGIN_M });
    }
    crossings
}

/// The steepest point of an S-curve is one and a half times its mean.
fn full_ramp_m() -> f64 {
    1.5 * CLEARANCE_M / RAMP_GRADE
}

/// The length of the ramp on one side of a bridge. It must be down before the road passes under any other.
fn ramp_m(line: &Line, bridge: &Crossing, way: isize, crossings: &[Crossing]) -> f64 {
    const SHORTEST_RAMP_M: f64 = 25.0;
    let rooms_m = crossings.iter().filter_map(|other| {
        let ahead = (other.under as isize - bridge.over as isize) * way;
        let ahead = if line.closed { ahead.rem_euclid(line.points.len() as isize) } else { ahead };
        (ahead > 0).then_some(ahead as f64 - bridge.reach_m - other.reach_m)
    });
    rooms_m.fold(full_ramp_m(), f64::min).max(SHORTEST_RAMP_M)
}
