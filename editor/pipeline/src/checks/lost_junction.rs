//! A junction whose parent's piece is gone or out of reach, as a git merge can leave.

use chicane_formats::network::End;
use chicane_formats::{Id, IdSource, Level};
use chicane_world::World;
use chicane_world::network::{RoadPlace, edit};
use glam::DVec3;

use super::side_road::built_roads;
use super::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (road, end) in world.network().lost_junctions(&world.level) {
        let verb = if end == End::Leaves { "leaves" } else { "joins" };
        let message = format!("{} has lost the road that it {verb}", world.level.road_label(road));
        let mut problem = Problem::error("lost-junction", message).about(road).at(end_of(world, road, end));
        if nearest_parent(world, road, end).is_some() {
            problem = problem.fix(Rejoin { road, end });
        }
        problems.push(problem.fix(LetGo { road, end }));
    }
    problems
}

fn end_of(world: &World, road: Id, end: End) -> Option<DVec3> {
    let points = world.level.road_by_id(road)?.points();
    let point = if end == End::Leaves { points.first()? } else { points.last()? };
    Some(DVec3::new(point.x_m, point.y_m, point.z_m))
}

/// The nearest place on an earlier road, since only those can be its parent.
fn nearest_parent(world: &World, road: Id, end: End) -> Option<RoadPlace> {
    /// Any farther, and joining it would redraw the road.
    const FARTHEST_M: f64 = 500.0;
    let map = chicane_world::maths::on_map(end_of(world, road, end)?);
    let earlier = built_roads(world).iter().take_while(|member| member.id != road);
    let places = earlier.filter_map(|member| {
        let distance_m = member.road.nearest(map)?.distance_m;
        Some((member.road.frame_at(distance_m).map().distance(map), RoadPlace::new(member.id, distance_m)))
    });
    places.filter(|(gap_m, _)| *gap_m < FARTHEST_M).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
}

#[derive(Debug)]
struct Rejoin {
    road: Id,
    end: End,
}

impl Remedy for Rejoin {
    fn label(&self) -> String {
        "Join it to the nearest road".into()
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        if let Some(place) = nearest_parent(world, self.road, self.end) {
            // A refusal leaves the level as it was, and the problem in the list.
            edit::slide_junction(level, world.network().built(), self.road, self.end, place).ok();
        }
    }
}

#[derive(Debug)]
struct LetGo {
    road: Id,
    end: End,
}

impl Remedy for LetGo {
    fn label(&self) -> String {
        "Leave that end free".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.set_junction(self.road, self.end, None);
    }
}
