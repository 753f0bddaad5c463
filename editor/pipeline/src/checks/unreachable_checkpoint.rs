//! A checkpoint that a car can't get to.

use chicane_formats::{Id, IdSource, Kind, Level, Place};
use chicane_world::World;
use chicane_world::course::{BreakKind, Course, RouteBreak};
use chicane_world::maths::on_map;

use super::route_break::{Fault, Remove, breaks, place_of, with_fixes};
use super::{Problem, Remedy};

pub(super) fn check(course: &Course) -> Vec<Problem> {
    breaks(course, Fault::Checkpoint).map(|broken| problem(course, broken)).collect()
}

fn problem(course: &Course, RouteBreak { kind, gate: index, cause }: &RouteBreak) -> Problem {
    let gate = &course.gates[*index as usize];
    let number = course.gates[1..=*index as usize].iter().filter(|gate| gate.source.is_some()).count();
    let name = if *index == 0 { "The finish line".to_owned() } else { format!("Checkpoint {number}") };
    let message = match kind {
        BreakKind::GateOffMesh => format!("{name} is off the navmesh ({})", cause.obstruction),
        BreakKind::NoWay => {
            format!("{name} can't be reached: the way ends at {} ({})", place_of(course, cause), cause.obstruction)
        }
    };
    let mut problem = Problem::error("unreachable-checkpoint", message).about(gate.source).at(cause.position);
    let checkpoint = gate.source.filter(|_| *index > 0);
    if let Some(id) = checkpoint.filter(|_| !gate.spans_road && !course.world.road.is_empty()) {
        problem = problem.fix(SpanRoad(id));
    }
    problem = with_fixes(problem, &course.world, cause);
    checkpoint.into_iter().fold(problem, |problem, id| problem.fix(Remove { id, label: "checkpoint" }))
}

#[derive(Debug)]
struct SpanRoad(Id);

impl Remedy for SpanRoad {
    fn label(&self) -> String {
        "Move it onto the road".into()
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let Some(object) = level.objects.get_mut(self.0) else { return };
        let nearest = || world.road.anchor_at(world.road.nearest(on_map(world.pose_of(object)?.position))?.distance_m);
        let (Some(anchor), Kind::Checkpoint(checkpoint)) = (object.place.anchor().or_else(nearest), &mut object.kind)
        else {
            return;
        };
        checkpoint.width_m = 0.0;
        (object.place, object.yaw_deg, object.lift_m) = (Place::by_road(anchor, 0.0), 0.0, 0.0);
    }
}
