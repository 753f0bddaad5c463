//! Makes a whole pit lane beside a stretch of road.

use chicane_formats::network::Role;
use chicane_formats::{Id, IdSource, Level, RoadPlan, RoadStyle, Side, SplinePoint, details};

use super::{EditError, add_plan};
use crate::maths::{lerp, rounded, smoothstep};
use crate::network::mouth::sign_of;
use crate::network::{Network, RoadPlace};
use crate::road::edit::point_at;
use crate::road::{Frame, UNIT_CURVE_RADIUS_M};

/// The least road that a pit lane is added to.
pub const SHORTEST_PIT_LANE_M: f64 = 180.0;
/// The lane has room for a car to pass one that is in its box.
const HALF_WIDTH_M: f64 = 5.5;
/// Between the parent's edge and the lane's. The pit wall stands here.
const GAP_M: f64 = 4.0;
/// The entry and the exit each take this much road, or this share of the stretch if that is less.
const TAPER_M: f64 = 120.0;
const TAPER_SHARE: f64 = 0.3;
const TAPER_POINTS: usize = 3;
/// The most road between two points of the lane proper.
const POINT_SPACING_M: f64 = 60.0;

/// Adds a pit lane beside `length_m` of a road from `from`, with its wall and a speed limit, and returns its id.
///
/// On a closed road the stretch may run on past the start. Its boxes and limit lines follow from its role.
pub fn add_pit_lane(
    level: &mut Level,
    network: &Network,
    from: RoadPlace,
    length_m: f64,
    side: Side,
    ids: &mut IdSource,
) -> Result<Id, EditError> {
    let parent = network.road(from.road).ok_or(EditError::NoSuchRoad)?;
    let room_m = parent.length_m() - if parent.is_ring() { SHORTEST_PIT_LANE_M / 2.0 } else { from.distance_m };
    if length_m.is_nan() || length_m.min(room_m) < SHORTEST_PIT_LANE_M {
        return Err(EditError::TooShort);
    }
    let (length_m, sign) = (length_m.min(room_m), sign_of(side));
    for metre in 0..length_m as usize {
        let segment = &parent.segments()[parent.index_at(parent.confine(from.distance_m + metre as f64))];
        let reach_m = segment.near.lateral_m(sign).abs() + GAP_M + 2.0 * HALF_WIDTH_M;
        if segment.curve * sign / UNIT_CURVE_RADIUS_M * reach_m >= 1.0 {
            return Err(EditError::TooTight);
        }
    }

    let mut points = Vec::new();
    for (along_m, out) in stations(length_m) {
        points.push(lane_point(&parent.frame_at(from.distance_m + along_m), sign, out, ids.fresh()));
    }
    let mut plan = RoadPlan::from_points(ids.fresh(), points, false);
    let style = parent.segments()[parent.index_at(parent.confine(from.distance_m))].style;
    plan.style = RoadStyle { lanes: 1, kerbs: false, ..style };
    plan.style.left_barrier |= sign > 0.0;
    plan.style.right_barrier |= sign < 0.0;

    let to = RoadPlace::new(from.road, parent.confine(from.distance_m + length_m));
    let lane = add_plan(level, network, plan, [Some(from), Some(to)])?;
    level.set_detail(&details::ROAD_NAME, lane, unused_name(level));
    level.set_detail(&details::ROLE, lane, Role::Pit);
    level.set_detail(&details::SPEED_LIMIT_MPS, lane, crate::network::PIT_LIMIT_MPS);
    Ok(lane)
}

/// Each point's distance along the stretch, and how far out it is: from 0 at a junction to 1 in the lane proper.
fn stations(length_m: f64) -> Vec<(f64, f64)> {
    let taper_m = TAPER_M.min(length_m * TAPER_SHARE);
    let entry = (0..TAPER_POINTS).map(|point| taper_m * point as f64 / TAPER_POINTS as f64);
    let steps = ((length_m - 2.0 * taper_m) / POINT_SPACING_M).ceil() as usize;
    let lane = (0..=steps).map(|step| lerp(taper_m, length_m - taper_m, step as f64 / steps as f64));
    let exit = entry.clone().rev().map(|back_m| length_m - back_m);
    let out = |along_m: f64| smoothstep(0.0, taper_m, along_m.min(length_m - along_m));
    entry.chain(lane).chain(exit).map(|along_m| (along_m, out(along_m))).collect()
}

fn lane_point(parent: &Frame, sign: f64, out: f64, id: Id) -> SplinePoint {
    let edge_m = parent.lateral_m(sign).abs();
    let position = parent.point(sign * (edge_m + GAP_M + HALF_WIDTH_M) * out);
    // The outer edge peels off the parent's, and never dips back inside it.
    let outer_m = rounded(lerp(edge_m, HALF_WIDTH_M, out), 2);
    let (left_m, right_m) = if sign > 0.0 { (HALF_WIDTH_M, outer_m) } else { (outer_m, HALF_WIDTH_M) };
    point_at(&Frame { position, left_m, right_m, bank_rad: parent.bank_rad * (1.0 - out), ..*parent }, id)
}

fn unused_name(level: &Level) -> String {
    let mut name = "Pit lane".to_owned();
    for number in 2.. {
        if level.roads.iter().all(|plan| *level.detail(&details::ROAD_NAME, plan.id) != name) {
            break;
        }
        name = format!("Pit lane {number}");
    }
    name
}
