//! Where a run ends, which both views mark.

use chicane_formats::Mode;
use chicane_game::arcade;
use chicane_world::World;
use chicane_world::course::Gate;
use chicane_world::road::Frame;

/// How far along the road the finish is. `None` where laps end at the start line.
pub(crate) fn finish_distance_m(world: &World) -> Option<f64> {
    match world.level.mode {
        Mode::Race => Gate::finish_line(world).map(|gate| gate.road_distance_m),
        _ => arcade::goal_line_m(world).filter(|_| !world.road.is_empty()),
    }
}

/// The goals and checkpoints of an arcade level's side roads.
pub(crate) fn lines_on_branches(world: &World) -> Vec<Frame> {
    let mut lines = Vec::new();
    for branch in world.network().side_roads().iter().filter(|_| world.level.mode == Mode::Arcade) {
        let gates_m = arcade::gates_on(world, &branch.road).map(|gate| gate.distance_m);
        lines.extend(gates_m.chain(arcade::own_goal_line_m(world, branch)).map(|line_m| branch.road.frame_at(line_m)));
    }
    lines
}
