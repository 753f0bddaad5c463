//! A road that crosses itself with no room for a car to pass beneath.

use std::ops::Range;

use chicane_formats::{Anchor, IdSource, Kind, Level, Mode, Object, Passage, Place, Span};
use chicane_world::maths::{lerp, rounded, smoothstep};
use chicane_world::road::edit::insert_point;
use chicane_world::{Road, World};
use glam::DVec3;

use super::road_index::{RoadIndex, bounds, runs};
use super::{Problem, Remedy};

const CODE: &str = "road-crosses";
/// What a bridge needs beyond a car's headroom, for its deck.
const DECK_M: f64 = 1.5;
/// What a new bridge adds to the least clearance.
const SPARE_M: f64 = 2.5;
/// How far a new bridge and its ramps reach to either side of the crossing.
const BRIDGE_REACH_M: f64 = 140.0;
/// The share of that reach which is level deck.
const DECK_SHARE: f64 = 0.25;
/// A bridge makes do with a point that is already this close to where it needs one.
const NEAR_POINT_M: f64 = 3.0;
/// Segments at less of an angle are parallel, and rounding alone would decide where they meet.
const PARALLEL_SINE: f64 = 1e-6;
/// The search ends here, because a road coiled on itself has crossings by the million.
const MOST_CROSSINGS: usize = 200;

pub(super) fn check(world: &World) -> Vec<Problem> {
    let (road, clearance_m) = (&world.road, clearance_m(&world.level));
    let index = RoadIndex::new(road);
    let crossings = runs(road).filter_map(|run| crossing_in(road, &index, run, clearance_m));
    let mut crossings: Vec<[f64; 2]> = crossings.take(MOST_CROSSINGS).collect();
    // A crossing at the joint of two runs is found in both.
    crossings.dedup_by(|later, earlier| (later[0] - earlier[0]).abs() < 1.0 && (later[1] - earlier[1]).abs() < 1.0);
    crossings.into_iter().filter_map(|distances_m| problem(world, distances_m)).collect()
}

fn clearance_m(level: &Level) -> f64 {
    level.settings.nav.agent_height_m + DECK_M
}

/// The distances of the two passes, where a run crosses road that comes before it.
fn crossing_in(road: &Road, index: &RoadIndex, run: Range<usize>, clearance_m: f64) -> Option<[f64; 2]> {
    let ends = run.clone().flat_map(|segment| [road.segments()[segment].near.position, road.far(segment).position]);
    let [low, high] = bounds(ends);
    let earlier = index.within([low - DVec3::Y * clearance_m, high + DVec3::Y * clearance_m]).flatten();
    let last = road.segments().len() - 1;
    let are_apart = |first: usize, second: usize| first + 1 < second && (first, second) != (0, last);
    earlier.filter(|&first| first < run.end).find_map(|first| {
        let mut passes = run.clone().filter(|&second| are_apart(first, second));
        passes.find_map(|second| {
            let distances_m = intersection(road, [first, second])?;
            let [first_m, second_m] = distances_m.map(|distance_m| road.frame_at(distance_m).position.y);
            ((first_m - second_m).abs() < clearance_m).then_some(distances_m)
        })
    })
}

/// How far along the road each of two segments is where they meet on the map.
fn intersection(road: &Road, segments: [usize; 2]) -> Option<[f64; 2]> {
    let [first, second] = segments.map(|index| &road.segments()[index]);
    let [first_span, second_span] = segments.map(|index| road.far(index).map() - road.segments()[index].near.map());
    let between = second.near.map() - first.near.map();
    let shares = [between.perp_dot(second_span), between.perp_dot(first_span)];
    let sine = first_span.perp_dot(second_span);
    if sine.abs() < PARALLEL_SINE {
        return None;
    }
    let shares = shares.map(|share| share / sine);
    // A little slack, or a crossing exactly at a joint could slip between two segments.
    let meet = shares.iter().all(|share| (-1e-9..=1.0 + 1e-9).contains(share));
    meet.then(|| [first.distance_m + first.length_m * shares[0], second.distance_m + second.length_m * shares[1]])
}

fn problem(world: &World, [first_m, second_m]: [f64; 2]) -> Option<Problem> {
    let road = &world.road;
    let [first, second] = [first_m, second_m].map(|distance_m| road.frame_at(distance_m).position);
    let (first_anchor, second_anchor) = (road.anchor_at(first_m)?, road.anchor_at(second_m)?);
    let message = format!(
        "The road crosses itself at {first_m:.0} m and {second_m:.0} m, with {:.1} m of the {:.1} m that a bridge needs",
        (first.y - second.y).abs(),
        clearance_m(&world.level),
    );
    let problem = if world.level.road()?.points().is_empty() {
        let unseen = if world.level.mode == Mode::Arcade { ". The retro view never shows it" } else { "" };
        Problem::warning(CODE, message + unseen)
    } else if first.y > second.y {
        Problem::error(CODE, message).fix(RaiseBridge { upper: first_anchor, lower: second_anchor })
    } else {
        Problem::error(CODE, message).fix(RaiseBridge { upper: second_anchor, lower: first_anchor })
    };
    Some(problem.about(second_anchor.piece).at(second))
}

#[derive(Debug)]
struct RaiseBridge {
    upper: Anchor,
    lower: Anchor,
}

impl Remedy for RaiseBridge {
    fn label(&self) -> String {
        "Raise a bridge".into()
    }

    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        let before = &world.road;
        let (Some(upper_m), Some(lower_m)) = (before.distance_of(self.upper), before.distance_of(self.lower)) else {
            return;
        };
        let deck_height_m = before.frame_at(lower_m).position.y + clearance_m(level) + SPARE_M;
        let reach_m = BRIDGE_REACH_M.min(gap_m(before, upper_m, lower_m) / 2.0);
        let deck_m = reach_m * DECK_SHARE;
        let mut road = Road::clone(before);
        for ahead_m in [reach_m, deck_m, -deck_m, -reach_m] {
            let place = before.frame_at(upper_m + ahead_m).map();
            let distance_m = road.follow(place, road.index_at(road.confine(upper_m + ahead_m))).distance_m;
            if road.pieces().iter().all(|piece| gap_m(&road, piece.start_m, distance_m) > NEAR_POINT_M) {
                insert_point(level, &road, distance_m, ids);
                road = level.road().map(Road::of_plan).unwrap_or_default();
            }
        }
        let upper_m = road.follow(before.frame_at(upper_m).map(), road.index_at(upper_m)).distance_m;
        let points = level.road_mut().and_then(|plan| plan.points_mut()).into_iter().flatten();
        for (point, piece) in points.zip(road.pieces()) {
            let share = 1.0 - smoothstep(deck_m + NEAR_POINT_M, reach_m, gap_m(&road, piece.start_m, upper_m));
            if share > 0.0 && point.y_m < deck_height_m {
                point.y_m = rounded(lerp(point.y_m, deck_height_m, share), 2);
            }
        }
        let ends = [-1.0, 1.0].map(|sign| road.anchor_at(road.confine(upper_m + sign * reach_m / 2.0)));
        if let [Some(start), Some(end)] = ends {
            let span = Span { end, passage: Some(Passage::Bridge), ..Span::default() };
            level.add(Object::new(Kind::Span(span), Place::by_road(start, 0.0)), ids);
        }
    }
}

/// The shorter way along the road between two distances.
fn gap_m(road: &Road, first_m: f64, second_m: f64) -> f64 {
    let gap_m = (first_m - second_m).abs();
    if road.is_closed() { gap_m.min(road.length_m() - gap_m) } else { gap_m }
}
