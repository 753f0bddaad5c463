//! A tile whose edge doesn't meet the others'. The brushes can't cause it, but a git merge can.

use chicane_formats::{IdSource, Level};
use chicane_world::World;
use chicane_world::flight::{FlightCanvas, Join};
use chicane_world::maths::at_height;
use glam::DVec2;

use crate::checks::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    let level = &world.level;
    let join = Join::of_set(&level.flight_tiles);
    let problems = level.flight_tiles.iter().filter_map(|tile| {
        let (row, column) = join.first_mismatch(&tile.paint)?;
        let edge = if row == 0 { "far" } else { "near" };
        let map =
            DVec2::new(column as f64, row as f64) * level.settings.terrain.cell_size_m - FlightCanvas::offset(level);
        let message =
            format!("The {edge} edge of the tile \"{}\" doesn't match the others, so a seam would show", tile.name);
        Some(Problem::error("seam-mismatch", message).about(tile.id).at(at_height(map, 0.0)).fix(MatchSeams))
    });
    problems.collect()
}

#[derive(Debug)]
struct MatchSeams;

impl Remedy for MatchSeams {
    fn label(&self) -> String {
        "Match every seam".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        let join = Join::of_set(&level.flight_tiles);
        level.flight_tiles.iter_mut().for_each(|tile| join.press(tile));
    }
}
