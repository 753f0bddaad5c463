//! The spans, structures and markers that a game reads.

use std::collections::BTreeMap;

use chicane_formats::details::{Affects, Owner};
use chicane_formats::{Id, Kind, Mode, Object, Place, key_of};
use chicane_world::World;
use chicane_world::flight::Marker;

use super::{centimetres, key_of_set};

/// `numbers` has the number of each road piece or tile.
pub(super) fn key(world: &World, mode: Mode, numbers: &BTreeMap<Id, u32>) -> u64 {
    let mut keys = Vec::new();
    for object in world.level.objects.iter() {
        let kind = match mode {
            Mode::Arcade | Mode::Race => driven_kind(world, object, mode),
            Mode::Balloon => flown_kind(world, object),
        };
        let details = world.level.details_key(Owner::Object(object.id), Affects::Gameplay);
        if kind.is_some() || details != 0 {
            let end = object.kind.end().map(|end| (numbers.get(&end.piece), end.along));
            keys.push(key_of(&(kind, details, place(object, numbers), end)));
        }
    }
    key_of_set(keys)
}

/// What an object is to a car. `None` if it is nothing, or is a source of props, which are keyed once placed.
fn driven_kind(world: &World, object: &Object, mode: Mode) -> Option<u64> {
    let figures = match &object.kind {
        Kind::Span(span) => {
            let felt = (span.surface, span.left_barrier, span.right_barrier, span.passage);
            return (felt != (None, None, None, None)).then(|| key_of(&felt));
        }
        Kind::Wall(_) | Kind::Ramp(_) | Kind::Platform(_) | Kind::Checkpoint(_) => key_of(&object.kind),
        Kind::StartGrid(_) | Kind::Block if mode == Mode::Race => key_of(&object.kind),
        Kind::StartGrid(_) | Kind::Block => return None,
        // An offset only coaches a rival, and training must not empty a ranking.
        Kind::BotOffset(_) => return None,
        Kind::Prop(_) | Kind::Prefab(_) | Kind::Scatter(_) | Kind::Flight(_) => return None,
    };
    // Only a race has heights, and there the land under a structure lifts it.
    let pose = if mode == Mode::Race { world.pose_of(object) } else { None };
    let height_cm = pose.map(|pose| centimetres(pose.position.y));
    Some(key_of(&(figures, object.yaw_deg, object.scale, object.lift_m, height_cm)))
}

fn flown_kind(world: &World, object: &Object) -> Option<u64> {
    let marker = Marker::of(object, &world.catalog)?;
    Some(key_of(&(marker.kind, centimetres(marker.radius_m))))
}

fn place(object: &Object, numbers: &BTreeMap<Id, u32>) -> u64 {
    match object.place {
        // A span covers the whole width, wherever its handle is.
        Place::Road { piece, along, .. } if matches!(object.kind, Kind::Span(_)) => {
            key_of(&(numbers.get(&piece), along))
        }
        Place::Road { piece, along, offset } => key_of(&(numbers.get(&piece), along, offset)),
        Place::Free { x_m, z_m } => key_of(&(x_m, z_m)),
        Place::Tile { tile, x_m, z_m } => key_of(&(numbers.get(&tile), x_m, z_m)),
    }
}
