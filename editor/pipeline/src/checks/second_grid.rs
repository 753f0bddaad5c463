//! More than one start grid. A race starts from one, and nothing uses the others.

use chicane_formats::{Id, IdSource, Kind, Level, Object};
use chicane_world::World;
use chicane_world::course::Gate;

use super::edits::Delete;
use super::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    let Some(used) = Gate::start_line(world).and_then(|line| line.source) else { return Vec::new() };
    let unused = world.objects.markers().filter(|marker| is_grid(marker) && marker.id != used);
    let problems = unused.map(|grid| {
        let message = format!("The start grid \"{}\" is not used: a race has one, and starts from \"{used}\"", grid.id);
        Problem::warning("second-start-grid", message)
            .about(grid.id)
            .at(world.pose_of(grid).map(|pose| pose.position))
            .fix(Delete(vec![grid.id]))
            .fix(StartHere(grid.id))
    });
    problems.collect()
}

fn is_grid(object: &Object) -> bool {
    matches!(object.kind, Kind::StartGrid(_))
}

#[derive(Debug)]
struct StartHere(Id);

impl Remedy for StartHere {
    fn label(&self) -> String {
        "Keep only this grid".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        if level.objects.contains(self.0) {
            level.objects.remove_where(|object| is_grid(object) && object.id != self.0);
        }
    }
}
