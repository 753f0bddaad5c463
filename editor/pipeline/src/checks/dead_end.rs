//! A side road that is meant to be raced, but that leads nowhere.

use chicane_formats::network::Role;
use chicane_world::World;
use chicane_world::network::NetworkRoad;

use super::Problem;
use super::side_road::MakeScenery;

pub(super) fn check(world: &World) -> Vec<Problem> {
    let (level, network) = (&world.level, world.network().built());
    let lost = network.lost_junctions(level);
    let mut problems = Vec::new();
    for side in network.side_roads().iter().filter(|side| side.role != Some(Role::Scenery)) {
        let is_reported = lost.iter().any(|(road, _)| *road == side.id);
        if !is_reported && network.way_via(&[side.id]).is_none() {
            let message = format!("No lap can take {}: {}", level.road_label(side.id), reason(side));
            let position = (!side.road.is_empty()).then(|| side.road.frame_at(side.road.length_m()).position);
            problems.push(Problem::warning("dead-end", message).about(side.id).at(position).fix(MakeScenery(side.id)));
        }
    }
    problems
}

fn reason(side: &NetworkRoad) -> &'static str {
    match (side.leaves, side.joins) {
        (None, _) => "it starts on no road",
        (_, None) => "it ends on no road",
        _ => "it doesn't lead from the lap to a later part of it",
    }
}
