//! What can be wrong with a balloon level's tile set. A problem's position is measured from its tile's middle.

mod blocked;
mod no_drop_zone;
mod no_tiles;
mod out_of_reach;
mod seam;

use chicane_formats::Mode;
use chicane_world::World;

use super::Problem;

pub(super) fn check(world: &World) -> Vec<Problem> {
    if world.level.mode != Mode::Balloon {
        return Vec::new();
    }
    let checks = [no_tiles::check, seam::check, blocked::check, no_drop_zone::check, out_of_reach::check];
    checks.into_iter().flat_map(|check| check(world)).collect()
}
