//! A balloon level with nothing to fly over.

use chicane_formats::{IdSource, Level};
use chicane_world::World;
use chicane_world::flight::edit::add_tile;

use crate::checks::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    let problem = Problem::error("no-tiles", "The level has no tiles to fly over").fix(AddTile);
    world.level.flight_tiles.is_empty().then_some(problem).into_iter().collect()
}

#[derive(Debug)]
struct AddTile;

impl Remedy for AddTile {
    fn label(&self) -> String {
        "Add a tile".into()
    }

    fn apply(&self, level: &mut Level, _: &World, ids: &mut IdSource) {
        add_tile(level, ids);
    }
}
