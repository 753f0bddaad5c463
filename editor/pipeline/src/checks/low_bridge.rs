//! A bridge, a roof or a tunnel that a car can't get under.

use chicane_formats::{Id, IdSource, Level};
use chicane_world::World;
use chicane_world::course::{Break, Course, Obstruction, Part};
use chicane_world::maths::rounded;

use super::route_break::{Fault, SetLimit, breaks, place_of};
use super::side_road::{points_of, road_with};
use super::{Problem, Remedy};

/// A fix adds this to what is missing, since a sloping bridge may be lower on its other side.
const SPARE_M: f64 = 1.5;

pub(super) fn check(course: &Course) -> Vec<Problem> {
    breaks(course, Fault::Headroom).filter_map(|broken| problem(course, &broken.cause)).collect()
}

fn problem(course: &Course, cause: &Break) -> Option<Problem> {
    let Obstruction::TooLow { headroom_m, needed_m } = cause.obstruction else { return None };
    let in_tunnel = course.collision.headroom(cause.position).is_some_and(|(_, part, _)| part == Part::Tunnel);
    let object = cause.culprit.and_then(|id| course.world.level.objects.get(id));
    let name = object.map_or(if in_tunnel { "tunnel" } else { "bridge" }, |object| object.kind.label()).to_lowercase();
    let place = place_of(course, cause);
    let message =
        format!("The {name} over {place} leaves {headroom_m:.2} m of headroom, and a car needs {needed_m:.2} m");
    let problem = Problem::error("bridge-too-low", message).about(cause.culprit).at(cause.position);
    let plan = cause.culprit.and_then(|piece| course.world.level.road_of_piece(piece));
    let can_rise = object.is_some() || plan.is_some_and(|plan| !plan.points().is_empty());
    Some(match cause.culprit.filter(|_| can_rise && !in_tunnel) {
        Some(id) => problem.fix(Raise { id, by_m: rounded(needed_m - headroom_m + SPARE_M, 1) }),
        None => SetLimit::new("agent_height_m", (headroom_m * 10.0 - 0.5).floor() / 10.0)
            .into_iter()
            .fold(problem, Problem::fix),
    })
}

/// Lifts an object, or a road piece with a point to spare at each end.
#[derive(Debug)]
struct Raise {
    id: Id,
    by_m: f64,
}

impl Remedy for Raise {
    fn label(&self) -> String {
        format!("Raise it by {} m", self.by_m)
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        if let Some(object) = level.objects.get_mut(self.id) {
            object.lift_m = rounded(object.lift_m + self.by_m, 2);
            return chicane_formats::Tunable::clamp_to_ranges(object);
        }
        let Some(road) = road_with(world, self.id) else { return };
        let (Some(piece), Some(points)) = (road.piece_index(self.id), points_of(level, road.id())) else { return };
        let count = points.len();
        let is_near = |index: usize| {
            if road.is_closed() {
                (index + count + 1 - piece) % count < 4
            } else {
                (piece..piece + 4).contains(&(index + 1))
            }
        };
        for (_, point) in points.iter_mut().enumerate().filter(|(index, _)| is_near(*index)) {
            point.y_m = rounded(point.y_m + self.by_m, 2);
        }
    }
}
