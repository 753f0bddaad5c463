//! Bot offsets as a level stores them: objects anchored to the road, which outlive any one bake.

use std::collections::BTreeMap;

use chicane_formats::{Anchor, BotOffset, Id, IdSource, Kind, Level, Object, Place, key_of};
use chicane_world::maths::{on_map, rounded};
use chicane_world::{Road, World};

use super::{Offsets, Track, ground};

/// An offset is stale once the road changes within this many segments of it.
const NEARBY_SEGMENTS: usize = 30;
/// An offset further than this from the node that follows the last one's is looked for from nothing.
const NEAR_NODE_M: f64 = 8.0;

/// A node further from the road than this many half-widths has no place on it, and is stored by its place on the map.
const FARTHEST_OFFSET: f64 = 20.0;

/// One of a level's offsets, and the node of the route that it acts on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    /// Of its object in the level.
    pub id: Id,
    /// The index of the route's node that it acts on.
    pub node: usize,
    /// What it does to the learner there.
    pub offset: BotOffset,
    /// The road nearby has changed since it was made.
    pub stale: bool,
}

/// A level's offsets in road order, but for any whose piece of road is gone.
pub fn placed(world: &World, track: &Track) -> Vec<Placed> {
    let found = world.objects.bot_offsets().filter_map(|object| {
        let Kind::BotOffset(offset) = object.kind else { return None };
        let anchor = object.place.anchor();
        let distance_m = anchor.and_then(|anchor| world.road.distance_of(anchor)).unwrap_or_default();
        let stale = anchor.is_some_and(|anchor| road_key(&world.road, anchor) != offset.road_key);
        Some((distance_m, world.pose_of(object)?.position, Placed { id: object.id, node: 0, offset, stale }))
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (route, mut last) = (track.route(), 0);
    let on_nodes = found.into_iter().map(|(_, position, placed)| {
        let mut place = route.follow(on_map(position), last);
        if route.point_at(place.distance_m).distance(position) > NEAR_NODE_M / 2.0 {
            place = route.nearest(position);
        }
        let past_half = place.distance_m - route.distance_m(place.index) > route.leg_m(place.index) / 2.0;
        last = if past_half { route.after(place.index) } else { place.index };
        Placed { node: last, ..placed }
    });
    on_nodes.collect()
}

/// What a learner starts a race knowing.
pub(super) fn of_level(world: &World, track: &Track) -> Offsets {
    by_node(placed(world, track)).into_iter().map(|(node, placed)| (node, placed.offset)).collect()
}

/// What training starts from. A stale offset is learnt afresh, unless it is locked.
pub(super) fn trusted(world: &World, track: &Track) -> Offsets {
    let trusted = placed(world, track).into_iter().filter(|placed| placed.offset.locked || !placed.stale);
    by_node(trusted).into_iter().map(|(node, placed)| (node, placed.offset)).collect()
}

/// Where two fall on one node, a locked one wins.
fn by_node(all: impl IntoIterator<Item = Placed>) -> BTreeMap<usize, Placed> {
    let mut all: Vec<_> = all.into_iter().collect();
    all.sort_by_key(|placed| placed.offset.locked);
    all.into_iter().map(|placed| (placed.node, placed)).collect()
}

/// Puts `learnt` in place of all of `level`'s offsets that are not locked. One on the same node keeps its id.
pub fn keep(level: &mut Level, learnt: &Offsets, world: &World, track: &Track, ids: &mut IdSource) {
    let before = by_node(placed(world, track));
    level.objects.remove_where(|object| matches!(object.kind, Kind::BotOffset(offset) if !offset.locked));
    for (&node, &offset) in learnt {
        let does_nothing = offset.right_m.abs() + offset.ahead_m.abs() < 0.01 && offset.speed_cap_mps == 0.0;
        match (before.get(&node), object_on(node, BotOffset { locked: false, ..offset }, world, track)) {
            // Only a locked one is still there.
            (Some(old), _) if level.objects.contains(old.id) => {}
            (Some(old), Some(object)) if !does_nothing => level.objects.insert(Object { id: old.id, ..object }),
            (None, Some(object)) if !does_nothing => drop(level.add(object, ids)),
            _ => {}
        }
    }
}

/// An object that puts `offset` on a node, and is fresh. `None` if there is no such node.
pub fn object_on(node: usize, offset: BotOffset, world: &World, track: &Track) -> Option<Object> {
    let position = *track.route().points().get(node)?;
    let on_road = world.road.follow(on_map(position), ground::place_on_road(track.course(), position).segment);
    let anchor = world.road.anchor_at(on_road.distance_m);
    let free = Place::Free { x_m: rounded(position.x, 2), z_m: rounded(position.z, 2) };
    let place = anchor
        .filter(|_| on_road.offset.abs() < FARTHEST_OFFSET)
        .map_or(free, |anchor| Place::by_road(anchor, rounded(on_road.offset, 3)));
    let offset = BotOffset {
        right_m: rounded(offset.right_m, 2),
        ahead_m: rounded(offset.ahead_m, 2),
        speed_cap_mps: rounded(offset.speed_cap_mps, 1),
        road_key: anchor.map_or(0, |anchor| road_key(&world.road, anchor)),
        ..offset
    };
    let object = Object::new(Kind::BotOffset(offset), place);
    // A node on a platform keeps its height, so as not to be taken for one on the road below.
    let lift_m = (position.y - world.pose_of(&object)?.position.y).round().clamp(-100.0, 100.0) + 0.0;
    Some(Object { lift_m, ..object })
}

/// A hash of the shape of the road round an anchor. It doesn't depend on where that stretch lies, or how far along.
pub fn road_key(road: &Road, anchor: Anchor) -> u32 {
    let (Some(piece), count) = (road.piece(anchor.piece), road.segments().len()) else { return 0 };
    let middle = piece.segments.start + (anchor.along * piece.segments.len() as f64) as usize;
    let nearby = (0..=2 * NEARBY_SEGMENTS).filter_map(|step| {
        let index = (middle + step).wrapping_sub(NEARBY_SEGMENTS) as isize;
        let index = if road.is_closed() { index.checked_rem_euclid(count as isize)? } else { index };
        let segment = road.segments().get(usize::try_from(index).ok()?)?;
        let rise_m = road.far(index as usize).position.y - segment.near.position.y;
        let figures = [segment.curve, segment.near.left_m, segment.near.right_m, segment.near.bank_rad, rise_m];
        Some((figures.map(|figure| rounded(figure, 2)), segment.style.surface))
    });
    key_of(&nearby.collect::<Vec<_>>()) as u32
}
