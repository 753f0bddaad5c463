//! Where a run ends, which both views mark.

use chicane_formats::Mode;
use chicane_game::arcade;
use chicane_world::World;
use chicane_world::course::Gate;

/// How far along the road the finish is. `None` where laps end at the start line.
pub(crate) fn finish_distance_m(world: &World) -> Option<f64> {
    match world.level.mode {
        Mode::Race => Gate::finish_line(world).map(|gate| gate.road_distance_m),
        _ => arcade::goal_line_m(world).filter(|_| !world.road.is_empty()),
    }
}
