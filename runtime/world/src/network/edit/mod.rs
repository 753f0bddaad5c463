//! Edits that make, join and remove side roads.
//!
//! `network` is always the level's own network as it was built before the edit. A side road's other points are moved
//! as the main road's are, and [`road::edit`](crate::road::edit) works on any road.

mod pit_lane;
mod remove;

use std::collections::BTreeSet;

use chicane_formats::network::{End, Junction};
use chicane_formats::{Id, IdSource, Level, RoadPlan, Side, SplinePoint, limits};
use glam::DVec2;

pub use self::pit_lane::{SHORTEST_PIT_LANE_M, add_pit_lane};
pub use self::remove::{detach, remove_pieces, remove_road};
use super::mouth::{LONGEST_REACH_M, side_of};
use super::{Network, RoadPlace};
use crate::maths::{lerp, rounded};
use crate::road::edit::point_at;

/// A new side road is this share of its parent's width, and no less than this from its centre line to each edge.
const WIDTH_SHARE: f64 = 0.7;
const LEAST_HALF_WIDTH_M: f64 = 4.0;

/// Why an edit was not made. The level is then unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The place is on no road, or the id is not a side road's.
    #[error("there is no such road")]
    NoSuchRoad,
    /// The level has as many roads as it may.
    #[error("a level can have at most {} roads", limits::ROADS)]
    TooManyRoads,
    /// The road would be its own parent.
    #[error("a road can't meet itself, or a road that branches off it")]
    Circular,
    /// The junction is too far from the side road's next point, or it has none.
    #[error("a junction needs a point of its side road within {LONGEST_REACH_M} m")]
    OutOfReach,
    /// The stretch has no room for a pit lane.
    #[error("a pit lane needs at least {SHORTEST_PIT_LANE_M} m of road")]
    TooShort,
    /// The stretch bends too tightly towards the pit lane.
    #[error("the road bends too tightly for a pit lane on that side")]
    TooTight,
}

/// Adds a side road that leaves at `from` and runs to one point, and returns its id. It takes its parent's style.
pub fn start_side_road(
    level: &mut Level,
    network: &Network,
    from: RoadPlace,
    towards: DVec2,
    ids: &mut IdSource,
) -> Result<Id, EditError> {
    add_side_road(level, network, from, &[towards], None, ids)
}

/// Adds a whole side road through some places on the map, and returns its id. It climbs evenly from end to end.
pub fn add_side_road(
    level: &mut Level,
    network: &Network,
    from: RoadPlace,
    through: &[DVec2],
    to: Option<RoadPlace>,
    ids: &mut IdSource,
) -> Result<Id, EditError> {
    let start = network.frame_at(from).ok_or(EditError::NoSuchRoad)?;
    let end = to.map(|to| network.frame_at(to).ok_or(EditError::NoSuchRoad)).transpose()?;
    let maps: Vec<DVec2> = [start.map()].iter().chain(through).copied().chain(end.map(|end| end.map())).collect();
    let length_m: f64 = maps.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let parent_m = start.left_m.midpoint(start.right_m);
    let half_width_m = rounded((parent_m * WIDTH_SHARE).max(LEAST_HALF_WIDTH_M).min(parent_m), 2);

    let (mut points, mut along_m) = (Vec::new(), 0.0);
    for (index, map) in maps.iter().enumerate() {
        along_m += map.distance(maps[index.saturating_sub(1)]);
        let height_m = lerp(start.position.y, end.unwrap_or(start).position.y, along_m / length_m.max(f64::EPSILON));
        let [x_m, y_m, z_m] = [map.x, height_m, map.y].map(|value| rounded(value, 2));
        let id = ids.fresh();
        points.push(SplinePoint { id, x_m, y_m, z_m, left_m: half_width_m, right_m: half_width_m, bank_deg: 0.0 });
    }
    let mut plan = RoadPlan::from_points(ids.fresh(), points, false);
    plan.style = level.road_by_id(from.road).ok_or(EditError::NoSuchRoad)?.style;
    plan.style.lanes = plan.style.lanes.min(2);
    add_plan(level, network, plan, [Some(from), to])
}

/// Ends a side road on another road, with a new last point, and returns that point's id.
///
/// If it was joined already, its old last point stays as an ordinary one.
pub fn end_on_road(
    level: &mut Level,
    network: &Network,
    road: Id,
    at: RoadPlace,
    ids: &mut IdSource,
) -> Result<Id, EditError> {
    let mut edited = level.clone();
    detach(&mut edited, network, road, End::Joins);
    let points = side_points(&mut edited, road)?;
    let point = SplinePoint { id: ids.fresh(), ..*points.last().ok_or(EditError::OutOfReach)? };
    points.push(point);
    slide_junction(&mut edited, network, road, End::Joins, at)?;
    *level = edited;
    Ok(point.id)
}

/// Holds one end of a side road at a place, on its parent or on another road. It makes the junction if there is none.
///
/// The roads are put in another order if that is needed to keep each after its parents.
pub fn slide_junction(
    level: &mut Level,
    network: &Network,
    road: Id,
    end: End,
    to: RoadPlace,
) -> Result<(), EditError> {
    let (anchor, frame) = network.anchor_at(to).zip(network.frame_at(to)).ok_or(EditError::NoSuchRoad)?;
    let mut edited = level.clone();
    let points = side_points(&mut edited, road)?;
    let last = points.len().checked_sub(1).filter(|last| *last > 0).ok_or(EditError::OutOfReach)?;
    let (held, next) = if end == End::Leaves { (0, points[1]) } else { (last, points[last - 1]) };
    let next = DVec2::new(next.x_m, next.z_m);
    if !(0.0..=LONGEST_REACH_M).contains(&next.distance(frame.map())) {
        return Err(EditError::OutOfReach);
    }
    let SplinePoint { id, left_m, right_m, .. } = points[held];
    points[held] = SplinePoint { left_m, right_m, ..point_at(&frame, id) };

    let mut junction = Junction::new(anchor, side_towards(network, to, next));
    junction.angle_deg = level.junction(road, end).and_then(|old| old.angle_deg);
    edited.set_junction(road, end, Some(junction));
    put_parents_first(&mut edited, network)?;
    *level = edited;
    Ok(())
}

fn add_plan(
    level: &mut Level,
    network: &Network,
    plan: RoadPlan,
    ends: [Option<RoadPlace>; 2],
) -> Result<Id, EditError> {
    if level.roads.len() >= limits::ROADS {
        return Err(EditError::TooManyRoads);
    }
    let (mut edited, road) = (level.clone(), plan.id);
    edited.roads.push(plan);
    for (end, place) in End::BOTH.into_iter().zip(ends) {
        if let Some(place) = place {
            slide_junction(&mut edited, network, road, end, place)?;
        }
    }
    *level = edited;
    Ok(road)
}

fn side_points(level: &mut Level, road: Id) -> Result<&mut Vec<SplinePoint>, EditError> {
    let plan = level.roads.iter_mut().skip(1).find(|plan| plan.id == road);
    plan.and_then(RoadPlan::points_mut).ok_or(EditError::NoSuchRoad)
}

fn side_towards(network: &Network, from: RoadPlace, map: DVec2) -> Side {
    let road = network.road(from.road);
    side_of(road.map_or(0.0, |road| road.beside(map, road.index_at(road.confine(from.distance_m))).lateral_m))
}

/// Moves as few roads as it can.
fn put_parents_first(level: &mut Level, network: &Network) -> Result<(), EditError> {
    let mut waiting = std::mem::take(&mut level.roads);
    let mut unplaced: BTreeSet<Id> = waiting.iter().map(|plan| plan.id).collect();
    while !waiting.is_empty() {
        let is_ready = |plan: &RoadPlan| {
            let junctions = End::BOTH.into_iter().filter_map(|end| level.junction(plan.id, end));
            let mut parents = junctions.filter_map(|junction| network.road_of_piece(junction.anchor.piece));
            parents.all(|parent| !unplaced.contains(&parent.id))
        };
        let plan = waiting.remove(waiting.iter().position(is_ready).ok_or(EditError::Circular)?);
        unplaced.remove(&plan.id);
        level.roads.push(plan);
    }
    Ok(())
}
