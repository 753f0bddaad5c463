//! A ramp in a game that has no jumps.

use chicane_formats::{Kind, Mode};
use chicane_world::World;

use super::Problem;
use super::edits::Delete;

pub(super) fn check(world: &World) -> Vec<Problem> {
    if world.level.mode != Mode::Arcade {
        return Vec::new();
    }
    let ramps = world.objects.structures().filter(|object| matches!(object.kind, Kind::Ramp(_)));
    let problems = ramps.map(|ramp| {
        Problem::warning("ramp-in-arcade", "The arcade car drives through ramps: only a race car jumps them")
            .about(ramp.id)
            .at(world.pose_of(ramp).map(|pose| pose.position))
            .fix(Delete(vec![ramp.id]))
    });
    problems.collect()
}
