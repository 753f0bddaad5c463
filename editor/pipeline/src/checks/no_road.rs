//! A driving level with nothing to drive on.

use chicane_formats::{IdSource, Level, Mode};
use chicane_world::World;

use super::{Problem, Remedy};
use crate::templates;

pub(super) fn check(world: &World) -> Vec<Problem> {
    if world.level.mode == Mode::Balloon || world.has_somewhere_to_drive() {
        return Vec::new();
    }
    let message = "The level has no road: draw one with the Road tool, or add a section";
    vec![Problem::error("no-road", message).fix(AddStarterRoad)]
}

#[derive(Debug)]
struct AddStarterRoad;

impl Remedy for AddStarterRoad {
    fn label(&self) -> String {
        "Add a starter road".into()
    }

    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        if world.road.is_empty() {
            level.roads = templates::level(level.mode, "", ids).roads;
        }
    }
}
