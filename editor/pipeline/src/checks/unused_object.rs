//! An object that stands where no game looks for it.

use chicane_formats::{Kind, Mode, Object, Place};
use chicane_world::World;
use chicane_world::course::Gate;

use super::Problem;
use super::edits::Delete;

/// The start or the finish stands in for a checkpoint that is this close to it.
const SAME_LINE_M: f64 = 15.0;

pub(super) fn check(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    for object in world.level.objects.iter() {
        if let Some(reason) = wrong_sort_of_place(object).or_else(|| outside_the_race(world, object)) {
            let message = format!("A {} is not used, because {reason}", object.kind.label().to_lowercase());
            let position = world.pose_of(object).map(|pose| pose.position);
            let problem = Problem::warning("unused-object", message).about(object.id).at(position);
            problems.push(problem.fix(Delete(vec![object.id])));
        }
    }
    problems
}

fn wrong_sort_of_place(object: &Object) -> Option<&'static str> {
    let is_on_tile = matches!(object.place, Place::Tile { .. });
    match object.kind {
        Kind::Prop(_) | Kind::Prefab(_) => None,
        Kind::Flight(_) => (!is_on_tile).then_some("it is not on a balloon level's tile"),
        _ => is_on_tile.then_some("a balloon level's tile holds only props and flight markers"),
    }
}

fn is_on_no_lap(world: &World, object: &Object) -> bool {
    let network = world.network().built();
    let anchor = object.place.anchor().filter(|_| matches!(object.kind, Kind::Checkpoint(_)));
    let side = anchor.and_then(|anchor| network.road_of_piece(anchor.piece)).filter(|member| member.role.is_some());
    side.is_some_and(|side| {
        let mut laps = world.level.layouts().iter().filter_map(|layout| network.way_via(&layout.via));
        !laps.any(|lap| lap.takes(side.id))
    })
}

fn outside_the_race(world: &World, object: &Object) -> Option<&'static str> {
    if world.level.mode != Mode::Race {
        return None;
    }
    if is_on_no_lap(world, object) {
        return Some("it is on a side road that is no layout's lap");
    }
    let distance_m = Gate::of_checkpoint(world, object).filter(|gate| gate.one_way)?.road_distance_m;
    // A race in laps has no finish line of its own, and passes everything.
    let finish_m = Gate::finish_line(world)?.road_distance_m;
    let start_m = Gate::start_line(world)?.road_distance_m;
    let raced_m = start_m - SAME_LINE_M..=finish_m + SAME_LINE_M;
    (!raced_m.contains(&distance_m)).then_some("it is before the start or past the finish")
}
