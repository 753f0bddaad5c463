//! Finds the road that something is on. Where there is none, each of these falls back on the main road.

use chicane_formats::network::End;
use chicane_formats::{Id, Object, SplinePoint};
use chicane_world::network::{NetworkRoad, RoadPlace};
use chicane_world::road::RoadPosition;
use chicane_world::{Road, World};
use glam::{DVec2, DVec3};

/// The road with this id.
pub fn with_id(world: &World, id: Id) -> &Road {
    world.network().road(id).unwrap_or(&world.road)
}

/// The road that has this section or point.
pub fn of_piece(world: &World, piece: Id) -> &Road {
    match world.network().side_roads().iter().find(|side| side.road.piece(piece).is_some()) {
        Some(side) => &side.road,
        None => &world.road,
    }
}

/// The road that an object is anchored to.
pub fn of_object<'a>(world: &'a World, object: &Object) -> &'a Road {
    object.place.anchor().map_or(&*world.road, |anchor| of_piece(world, anchor.piece))
}

/// The road whose surface is nearest, and the closest place on its centre line. `None` in a level with no road.
pub fn nearest(world: &World, map: DVec2) -> Option<(&Road, RoadPosition)> {
    let (id, near) = world.network().nearest(map)?;
    Some((with_id(world, id), near))
}

/// Whether `map` is on a road's surface or within `slack_m` of it. `near` is the closest place on that road.
pub fn is_on(road: &Road, near: &RoadPosition, map: DVec2, slack_m: f64) -> bool {
    let frame = road.frame_at(near.distance_m);
    frame.map().distance(map) <= frame.lateral_m(near.offset.signum()).abs() + slack_m
}

/// The place under `map` on the earliest road that is there, other than `own`.
pub fn other_under(world: &World, own: Id, map: DVec2, slack_m: f64) -> Option<RoadPlace> {
    world.network().roads().iter().filter(|member| member.id != own).find_map(|member| {
        let near = member.road.nearest(map)?;
        is_on(&member.road, &near, map, slack_m).then(|| RoadPlace::new(member.id, near.distance_m))
    })
}

/// The side road with this id. `None` for the main road, and for anything else.
pub fn side_road(world: &World, id: Id) -> Option<&NetworkRoad> {
    world.network().side_roads().iter().find(|side| side.id == id)
}

/// The side road that starts or ends at this point, and which it does.
pub fn end_at(world: &World, point: Id) -> Option<(&NetworkRoad, End)> {
    world.network().side_roads().iter().find_map(|side| match side.road.pieces() {
        [first, ..] if first.id == point => Some((side, End::Leaves)),
        [.., last] if last.id == point => Some((side, End::Joins)),
        _ => None,
    })
}

/// Whether a junction holds this point.
pub fn is_junction(world: &World, point: Id) -> bool {
    end_at(world, point).is_some_and(|(side, end)| side.mouth(end).is_some())
}

/// Where one of a road's points is. One that a junction holds is there, whatever it stores.
pub fn position_of(member: &NetworkRoad, point: &SplinePoint) -> DVec3 {
    let pieces = member.road.pieces();
    for (mouth, piece) in [(&member.leaves, pieces.first()), (&member.joins, pieces.last())] {
        if let Some(mouth) = mouth
            && piece.is_some_and(|piece| piece.id == point.id)
        {
            return mouth.position;
        }
    }
    DVec3::new(point.x_m, point.y_m, point.z_m)
}
