//! What a side road gains or costs, from the roads' shapes alone. It needs no bake, so it can follow a drag.

use chicane_formats::{Id, details};
use chicane_world::World;
use chicane_world::maths::on_map;
use chicane_world::network::{RoadPlace, Way};

use super::branch::Branch;
use super::corridor::{EDGE_MARGIN_M, Rib};
use super::line::{shifted, straighten};
use super::speeds::{self, Conditions};
use super::{Path, RacingLine};
use crate::race::car::GRAVITY_MPS2;
use crate::race::footing::Footing;

/// Both ways are timed from this far before they part to this far after they meet, to take in braking and getaway.
const LEAD_M: f64 = 250.0;
const SPACING_M: f64 = 4.0;
const FEWEST_LEGS: f64 = 8.0;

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
        Some(rough_line(world, &part)?.lap_time_s())
    };
    let lane_mps = branch.limit_mps.unwrap_or(f64::INFINITY).min(world.level.settings.car.top_speed_mps);
    Some(time_s(&way, way_start_m)? - time_s(&lap, lap_start_m)? + branch.stop_cost_s(world, lane_mps))
}

/// A line between the edges of an open way, straightened once.
fn rough_line(world: &World, way: &Way) -> Option<RacingLine> {
    let car = &world.level.settings.car;
    let legs = (way.length_m() / SPACING_M).ceil().max(FEWEST_LEGS);
    let (mut points, mut ribs, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
    for leg in 0..=legs as usize {
        let place = way.place_at(way.length_m() * leg as f64 / legs);
        let member = world.network().get(place.road)?;
        let frame = member.road.frame_at(place.distance_m);
        let surface = member.road.segments().get(member.road.index_at(place.distance_m))?.style.surface;
        let mut limits = Footing::Paved(surface).limits(car);
        let limit_mps = *world.level.detail(&details::SPEED_LIMIT_MPS, place.road);
        if limit_mps > 0.0 && (member.apart_m[0]..member.apart_m[1]).contains(&place.distance_m) {
            limits.top_speed_mps = limits.top_speed_mps.min(limit_mps);
        }
        let room_m = [frame.left_m, frame.right_m].map(|edge_m| (edge_m - car.radius_m - EDGE_MARGIN_M).max(0.0));
        points.push(frame.position);
        ribs.push(Rib { room_m: [-room_m[0], room_m[1]], edges_m: [None; 2] });
        conditions.push(Conditions { limits, grade: 0.0, bank_mps2: GRAVITY_MPS2 * libm::sin(frame.bank_rad) });
    }
    let middle = Path::new(points, false);
    let path = shifted(&middle, &straighten(&middle, &ribs));
    for (index, pair) in path.points().windows(2).enumerate() {
        conditions[index].grade = (pair[1].y - pair[0].y) / on_map(pair[1] - pair[0]).length().max(1.0);
    }
    let curvatures: Vec<f64> = (0..path.len()).map(|index| path.curvature(index)).collect();
    let speeds_mps = speeds::profile(&path, &curvatures, &conditions);
    Some(RacingLine { path, speeds_mps, curvatures, ribs })
}
