//! What a side road or an edit gains or costs, from the roads' shapes alone. It needs no bake, so it can follow a drag.

use std::collections::BTreeSet;

use chicane_formats::{Id, details};
use chicane_world::World;
use chicane_world::course::Gate;
use chicane_world::maths::on_map;
use chicane_world::network::{RoadPlace, Way};
use chicane_world::road::Piece;
use glam::DVec3;

use super::branch::Branch;
use super::corridor::{EDGE_MARGIN_M, Rib};
use super::line::{quicken, shifted, straighten};
use super::speeds::Conditions;
use super::{Path, RacingLine};
use crate::race::car::GRAVITY_MPS2;
use crate::race::footing::{Footing, in_weather};

/// Both ways are timed from this far before they part to this far after they meet, to take in braking and getaway.
const LEAD_M: f64 = 250.0;
const SPACING_M: f64 = 3.0;
/// The pole sitter has this far to go to the start line.
const RUN_UP_M: f64 = 4.0;
const FEWEST_LEGS: f64 = 8.0;
const EVENING_ROUNDS: usize = 8;

/// The time that a lap loses by taking a side road, with its speed limit and any stop. A short cut's is negative.
///
/// It sees nothing that stands on the roads: [`SideLine::cost_s`](super::SideLine::cost_s) does. `None` for a road that
/// no race can take.
pub fn estimated_cost_s(world: &World, road: Id) -> Option<f64> {
    let network = world.network();
    let branch = Branch::of(world, network.get(road)?)?;
    let (way, lap) = (network.way_via(&[road])?, network.main_way());
    let mut first = network.get(road)?;
    while let Some(parent) = network.get(first.leaves?.parent.road).filter(|parent| parent.role.is_some()) {
        first = parent;
    }
    let way_start_m = way.distance_of(RoadPlace::new(first.id, 0.0))?;
    let lap_start_m = first.leaves?.parent.distance_m;

    let on_lap = way.legs().iter().filter(|leg| leg.road == network.main().id);
    let shared_m: f64 = on_lap.map(|leg| leg.length_m()).sum();
    let [before_m, after_m] = match way.is_closed() {
        true => [shared_m / 2.0; 2],
        false => [lap_start_m, shared_m - lap_start_m],
    }
    .map(|room_m| room_m.min(LEAD_M));
    let time_s = |way: &Way, start_m: f64| {
        let part = way.part(start_m - before_m, before_m + way.length_m() - shared_m + after_m);
        Some(rough_line(world, &part, &places_m(part.length_m(), [before_m, after_m]))?.lap_time_s())
    };
    let lane_mps = branch.limit_mps.unwrap_or(f64::INFINITY).min(world.level.settings.car.top_speed_mps);
    Some(time_s(&way, way_start_m)? - time_s(&lap, lap_start_m)? + branch.stop_cost_s(world, lane_mps))
}

/// The time that the ace's standing lap loses by an edit of its road. It solves only the stretch round the edit, before
/// and after, and so takes the same time on a lap of any length.
///
/// It sees nothing that stands on the road. `None` if the two roads have no piece in common, the car has changed, or the
/// stretch is too tight for it.
pub fn estimated_change_s(before: &World, after: &World) -> Option<f64> {
    let is_comparable =
        before.car_at_worst() == after.car_at_worst() && before.road.is_closed() == after.road.is_closed();
    let [old_m, new_m] = changed_stretches_m(before, after).filter(|_| is_comparable)?;
    Some(standing_time_s(after, new_m)? - standing_time_s(before, old_m)?)
}

/// The start and the length, on each road, of the one stretch that holds all their differences.
fn changed_stretches_m(before: &World, after: &World) -> Option<[[f64; 2]; 2]> {
    let (old, new) = (before.road.pieces(), after.road.pieces());
    let alike = |pairs: &mut dyn Iterator<Item = (&Piece, &Piece)>| {
        pairs.take_while(|(a, b)| a.key == b.key).map(|(piece, _)| piece.length_m).sum::<f64>()
    };
    if !after.road.is_closed() {
        let (first_m, last_m) = (alike(&mut old.iter().zip(new)), alike(&mut old.iter().rev().zip(new.iter().rev())));
        return Some([before, after].map(|world| [first_m, (world.road.length_m() - first_m - last_m).max(0.0)]));
    }
    // What is left when the longest run of pieces that they share is taken away.
    let old_keys: BTreeSet<u64> = old.iter().map(|piece| piece.key).collect();
    let is_shared = |index: usize| old_keys.contains(&new[index % new.len()].key);
    let runs =
        (0..new.len()).filter(|&index| is_shared(index) && !is_shared(index + new.len() - 1)).filter_map(|index| {
            let old_index = before.road.piece_index(new[index].id)?;
            let mut pairs = old.iter().cycle().skip(old_index).zip(new.iter().cycle().skip(index)).take(new.len());
            Some((alike(&mut pairs), [old[old_index].start_m, new[index].start_m]))
        });
    let (shared_m, starts_m) = runs.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(
        [(before, starts_m[0]), (after, starts_m[1])]
            .map(|(world, start_m)| [start_m + shared_m, world.road.length_m() - shared_m]),
    )
}

/// The time that a lap from the grid spends on a stretch, with its approach and its getaway.
fn standing_time_s(world: &World, [start_m, length_m]: [f64; 2]) -> Option<f64> {
    let (road, car) = (&world.road, &world.level.settings.car);
    let [before_m, after_m] = match road.is_closed() {
        true => [(road.length_m() - length_m) / 2.0; 2],
        false => [start_m, road.length_m() - start_m - length_m],
    }
    .map(|room_m| room_m.min(LEAD_M));
    let way = world.network().main_way().part(start_m - before_m, before_m + length_m + after_m);
    let places_m = places_m(way.length_m(), [before_m, after_m]);
    // Where the road folds over itself, its edges say little of the room that there is.
    let can_be_driven = |line: &RacingLine| line.curvatures.iter().all(|bend| bend.abs() * car.tightest_turn_m < 1.0);
    let line = rough_line(world, &way, &places_m).filter(can_be_driven)?;
    let grid_m = Gate::start_line(world)?.road_distance_m - (start_m - before_m);
    let grid_m = if road.is_closed() { road.wrap(grid_m) } else { grid_m };
    let mut time_s = 0.0;
    for (index, ends_m) in places_m.windows(2).enumerate() {
        let step_m = ends_m[1] - ends_m[0];
        let past_grid_m = ends_m[0].midpoint(ends_m[1]) - grid_m;
        let planned_mps = line.speeds_mps[index].midpoint(line.speeds_mps[index + 1]);
        // The share of the leg that lies past the start line, which the car reaches from rest.
        let share = (past_grid_m / step_m + 0.5).clamp(0.0, 1.0);
        let launched_mps = planned_mps.min((2.0 * car.engine_mps2 * (past_grid_m.max(0.0) + RUN_UP_M)).sqrt());
        let flying_share = if road.is_closed() { 1.0 - share } else { 0.0 };
        time_s += line.path.leg_m(index) * (share / launched_mps + flying_share / planned_mps);
    }
    Some(time_s)
}

/// Where a way is measured. Its two leads are the same road in both versions, and are measured at the same places, so that
/// their errors cancel.
fn places_m(length_m: f64, leads_m: [f64; 2]) -> Vec<f64> {
    // The middle takes some of each lead, so that its legs are never much shorter than theirs.
    let [before, after] = leads_m.map(|lead_m| (lead_m / SPACING_M - FEWEST_LEGS) as usize);
    let (from_m, to_m) = (before as f64 * SPACING_M, length_m - after as f64 * SPACING_M);
    let legs = ((to_m - from_m) / SPACING_M).round().max(FEWEST_LEGS);
    let middle_m = (0..legs as usize).map(|leg| from_m + (to_m - from_m) * leg as f64 / legs);
    let lead_in_m = (0..before).map(|leg| leg as f64 * SPACING_M);
    lead_in_m.chain(middle_m).chain((0..=after).map(|leg| to_m + leg as f64 * SPACING_M)).collect()
}

/// The quickest line between the edges of an open way.
fn rough_line(world: &World, way: &Way, places_m: &[f64]) -> Option<RacingLine> {
    let car = &world.level.settings.car;

    let (mut points, mut ribs, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
    for &place_m in places_m {
        let place = way.place_at(place_m);
        let member = world.network().get(place.road)?;
        let frame = member.road.frame_at(place.distance_m);
        let surface = member.road.segments().get(member.road.index_at(place.distance_m))?.style.surface;
        let mut limits = in_weather(Footing::Paved(surface).limits(car), world.climate().grip_at(frame.map()));
        let limit_mps = *world.level.detail(&details::SPEED_LIMIT_MPS, place.road);
        if limit_mps > 0.0 && (member.apart_m[0]..member.apart_m[1]).contains(&place.distance_m) {
            limits.top_speed_mps = limits.top_speed_mps.min(limit_mps);
        }
        let room_m = [frame.left_m, frame.right_m].map(|edge_m| (edge_m - car.radius_m - EDGE_MARGIN_M).max(0.0));
        points.push(frame.position);
        ribs.push(Rib { room_m: [-room_m[0], room_m[1]], edges_m: [None; 2] });
        conditions.push(Conditions { limits, grade: 0.0, bank_mps2: GRAVITY_MPS2 * libm::sin(frame.bank_rad) });
    }
    let middle = evened(points, &mut ribs);
    for (index, pair) in middle.points().windows(2).enumerate() {
        conditions[index].grade = (pair[1].y - pair[0].y) / on_map(pair[1] - pair[0]).length().max(1.0);
    }
    let straight_m = straighten(&middle, &ribs);
    let straight = RacingLine::along(shifted(&middle, &straight_m), Vec::new(), &mut conditions);
    let quick_m = quicken(&middle, &ribs, &straight_m, &straight.speeds_mps, &conditions);
    Some(RacingLine::along(shifted(&middle, &quick_m), ribs, &mut conditions))
}

/// The middle of the road without its kinks, at which the ribs would cross. They are measured from it afresh.
fn evened(points: Vec<DVec3>, ribs: &mut [Rib]) -> Path {
    let mut even = points.clone();
    for _ in 0..EVENING_ROUNDS {
        let inner: Vec<DVec3> = even.windows(3).map(|three| three[1].midpoint(three[0].midpoint(three[2]))).collect();
        even[1..=inner.len()].copy_from_slice(&inner);
    }
    let path = Path::new(even, false);
    for (index, (rib, point)) in ribs.iter_mut().zip(points).enumerate() {
        rib.recentre(path.tangent(index).perp_dot(path.map(index) - on_map(point)));
    }
    path
}
