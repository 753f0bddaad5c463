//! A road that crosses itself, or passes over another, with no room for a car to pass beneath.

use std::ops::Range;

use chicane_formats::{Anchor, IdSource, Kind, Level, Mode, Object, Passage, Place, Span};
use chicane_world::maths::{lerp, rounded, smoothstep};
use chicane_world::road::edit::insert_point;
use chicane_world::{Road, World};
use glam::DVec3;

use super::road_index::{RoadIndex, bounds, runs};
use super::side_road::{built_roads, metres_along, points_of, road_with, title};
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
/// Two roads whose centre lines are closer in height than this are one surface: a junction, or a level crossing.
const LEVEL_M: f64 = 0.5;
/// The search ends here, because a road coiled on itself has crossings by the million.
const MOST_CROSSINGS: usize = 200;

/// One of the two passes of a crossing.
#[derive(Clone, Copy)]
struct Pass<'world> {
    road: &'world Road,
    distance_m: f64,
}

impl Pass<'_> {
    fn position(self) -> DVec3 {
        self.road.frame_at(self.distance_m).position
    }

    fn is_at(self, other: Self) -> bool {
        self.road.id() == other.road.id() && (self.distance_m - other.distance_m).abs() < 1.0
    }
}

pub(super) fn check(world: &World) -> Vec<Problem> {
    let roads: Vec<&Road> = built_roads(world).iter().map(|member| &*member.road).collect();
    let (index, clearance_m) = (RoadIndex::new(&roads), clearance_m(&world.level));
    let all_runs = roads.iter().enumerate().flat_map(|(number, road)| runs(road).map(move |run| (number, run)));
    let crossings = all_runs.filter_map(|(number, run)| crossing_in(&roads, &index, number, run, clearance_m));
    let mut crossings: Vec<[Pass<'_>; 2]> = crossings.take(MOST_CROSSINGS).collect();
    // A crossing at the joint of two runs is found in both.
    crossings.dedup_by(|later, earlier| later[0].is_at(earlier[0]) && later[1].is_at(earlier[1]));
    crossings.into_iter().filter_map(|passes| problem(world, passes)).collect()
}

fn clearance_m(level: &Level) -> f64 {
    level.settings.nav.agent_height_m + DECK_M
}

/// The two passes, where a run of the road `number` crosses road that comes before it.
fn crossing_in<'world>(
    roads: &[&'world Road],
    index: &RoadIndex,
    number: usize,
    run: Range<usize>,
    clearance_m: f64,
) -> Option<[Pass<'world>; 2]> {
    let road = roads[number];
    let ends = run.clone().flat_map(|segment| [road.segments()[segment].near.position, road.far(segment).position]);
    let [low, high] = bounds(ends);
    let near = index.within([low - DVec3::Y * clearance_m, high + DVec3::Y * clearance_m]);
    let near = near.flat_map(|(other, segments)| segments.map(move |segment| (other, segment)));
    let last = road.segments().len() - 1;
    let are_apart = |first: usize, second: usize| first + 1 < second && (first, second) != (0, last);
    near.filter(|&earlier| earlier < (number, run.end)).find_map(|(other, first)| {
        let too_close_m = if other == number { 0.0..clearance_m } else { LEVEL_M..clearance_m };
        let mut seconds = run.clone().filter(|&second| other != number || are_apart(first, second));
        seconds.find_map(|second| {
            let [first_m, second_m] = intersection([(roads[other], first), (road, second)])?;
            let passes = [Pass { road: roads[other], distance_m: first_m }, Pass { road, distance_m: second_m }];
            too_close_m.contains(&(passes[0].position().y - passes[1].position().y).abs()).then_some(passes)
        })
    })
}

/// How far along its road each of two segments is where they meet on the map.
fn intersection(segments: [(&Road, usize); 2]) -> Option<[f64; 2]> {
    let [first, second] = segments.map(|(road, index)| &road.segments()[index]);
    let [first_span, second_span] =
        segments.map(|(road, index)| road.far(index).map() - road.segments()[index].near.map());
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

fn problem(world: &World, passes: [Pass<'_>; 2]) -> Option<Problem> {
    let level = &world.level;
    let [first, second] = passes.map(Pass::position);
    let [first_m, second_m] = passes.map(|pass| pass.distance_m);
    let [earlier, later] = passes.map(|pass| pass.road.id());
    let (first_anchor, second_anchor) = (passes[0].road.anchor_at(first_m)?, passes[1].road.anchor_at(second_m)?);
    let crossed = match earlier == later {
        true => format!("itself at {first_m:.0} m and {second_m:.0} m"),
        false => format!("another road at {}", metres_along(level, earlier, first_m)),
    };
    let message = format!(
        "{} crosses {crossed}, with {:.1} m of the {:.1} m that a bridge needs",
        title(level, later),
        (first.y - second.y).abs(),
        clearance_m(level),
    );
    let upper = if first.y > second.y { earlier } else { later };
    let problem = if level.road_by_id(upper)?.points().is_empty() {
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
        let (Some(before), Some(lower)) = (road_with(world, self.upper.piece), road_with(world, self.lower.piece))
        else {
            return;
        };
        let (Some(upper_m), Some(lower_m)) = (before.distance_of(self.upper), lower.distance_of(self.lower)) else {
            return;
        };
        let deck_height_m = lower.frame_at(lower_m).position.y + clearance_m(level) + SPARE_M;
        let reach_m = BRIDGE_REACH_M.min(room_m(world, before, upper_m));
        let reach_m =
            if before.id() == lower.id() { reach_m.min(gap_m(before, upper_m, lower_m) / 2.0) } else { reach_m };
        let deck_m = reach_m * DECK_SHARE;
        let mut road = Road::clone(before);
        for ahead_m in [reach_m, deck_m, -deck_m, -reach_m] {
            let place = before.frame_at(upper_m + ahead_m).map();
            let distance_m = road.follow(place, road.index_at(road.confine(upper_m + ahead_m))).distance_m;
            if road.pieces().iter().all(|piece| gap_m(&road, piece.start_m, distance_m) > NEAR_POINT_M) {
                insert_point(level, &road, distance_m, ids);
                road = level.road_by_id(before.id()).map(|plan| Road::of_plan_in(level, plan)).unwrap_or_default();
            }
        }
        let upper_m = road.follow(before.frame_at(upper_m).map(), road.index_at(upper_m)).distance_m;
        let points = points_of(level, before.id()).into_iter().flatten();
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

/// How far a place on a side road is from its nearer junction, where its ramps must be down.
fn room_m(world: &World, road: &Road, distance_m: f64) -> f64 {
    let side = world.network().built().side_roads().iter().find(|side| side.id == road.id());
    side.map_or(f64::INFINITY, |side| {
        (distance_m - side.apart_m[0]).min(side.apart_m[1] - distance_m).max(NEAR_POINT_M)
    })
}

/// The shorter way along the road between two distances.
fn gap_m(road: &Road, first_m: f64, second_m: f64) -> f64 {
    let gap_m = (first_m - second_m).abs();
    if road.is_closed() { gap_m.min(road.length_m() - gap_m) } else { gap_m }
}
