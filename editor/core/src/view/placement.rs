//! Between an object's stored place and where it shows, for every kind of place.

use chicane_formats::{Id, Kind, Object, Place};
use chicane_world::flight::Land;
use chicane_world::maths::{at_height, forward, on_map, right, rounded, wrap_angle};
use chicane_world::road::RoadPosition;
use chicane_world::scenery::{Stance, middle_m, offset_for_middle};
use chicane_world::{Pose, Road, World};
use glam::DVec2;

use crate::document::Document;
use crate::roads;

/// Something put down this near the road's edge is anchored to the road.
const ANCHOR_REACH_M: f64 = 60.0;
/// A dragged object leaves its stretch of road for another that is this much nearer.
const CLEARLY_NEARER_M: f64 = 15.0;

/// Where an object's middle shows. `None` if its piece is gone, or its balloon tile is not the one shown.
pub fn pose(document: &Document, object: &Object) -> Option<Pose> {
    match object.place {
        Place::Tile { tile, .. } if Some(tile) != document.shown_tile => None,
        _ => pose_in(document.world(), object),
    }
}

/// The same, whichever tile is shown.
pub fn pose_in(world: &World, object: &Object) -> Option<Pose> {
    pose_with(world, object, Stance::of(&world.level, object.id))
}

/// The same for an object that is yet to be given its stance.
pub fn pose_with(world: &World, object: &Object, stance: Stance) -> Option<Pose> {
    match object.place {
        Place::Tile { tile, x_m, z_m } => {
            let level = &world.level;
            let map = DVec2::new(x_m, z_m);
            let base_m = match object.kind {
                Kind::Flight(_) => level.settings.balloon.altitude_m,
                _ => {
                    let tile = level.flight_tiles.iter().find(|other| other.id == tile)?;
                    Land::new(level, tile).height_at(map)
                }
            };
            let position = at_height(map, base_m + object.lift_m);
            Some(Pose { position, heading_rad: object.yaw_deg.to_radians() })
        }
        Place::Road { piece, along, offset } => {
            let frame = world.network().built().frame_of(object.place.anchor()?)?;
            let lateral_m = middle_m(&frame, offset, breadth_m(world, object, stance));
            let place = Place::Road { piece, along, offset: frame.offset(lateral_m) };
            let yaw_deg = object.yaw_deg + stance.turn_rad(offset).to_degrees();
            let middle = Object { place, yaw_deg, lift_m: object.lift_m, ..Object::default() };
            world.pose_of(&middle)
        }
        Place::Free { .. } => world.pose_of(object),
    }
}

/// A prop stands back from its anchor by half of this.
fn breadth_m(world: &World, object: &Object, stance: Stance) -> f64 {
    match &object.kind {
        Kind::Prop(prop) => stance.breadth_m(&world.catalog[world.catalog.resolve(&prop.asset)]) * object.scale,
        _ => 0.0,
    }
}

/// Keeps an anchored prop's middle where it is, as its stance changes from one to another.
pub fn keep_middle(world: &World, object: &mut Object, [from, to]: [Stance; 2]) {
    let frame = object.place.anchor().and_then(|anchor| world.network().built().frame_of(anchor));
    let [from_m, to_m] = [from, to].map(|stance| breadth_m(world, object, stance));
    if let (Some(frame), Place::Road { offset, .. }) = (frame, &mut object.place)
        && from_m != to_m
    {
        *offset = rounded(offset_for_middle(&frame, middle_m(&frame, *offset, from_m), to_m), 3);
    }
}

/// A place that is free of the road, to the centimetre.
pub fn free(map: DVec2) -> Place {
    Place::Free { x_m: rounded(map.x, 2), z_m: rounded(map.y, 2) }
}

/// A turn as an object stores it: within half a circle either way, to a tenth of a degree.
pub fn yaw_deg(turn_rad: f64) -> f64 {
    rounded(wrap_angle(turn_rad).to_degrees(), 1)
}

/// How far to the right of a pose `map` is, and how far ahead, as an object of this scale stores it.
pub fn offset_from(pose: Pose, scale: f64, map: DVec2) -> (f64, f64) {
    let away = (map - on_map(pose.position)) / scale;
    let right_m = away.dot(right(pose.heading_rad));
    let ahead_m = away.dot(forward(pose.heading_rad));
    (rounded(right_m, 2), rounded(ahead_m, 2))
}

/// The place that puts a new object's middle at `map`: on the shown tile, by the road if that is near, or free.
pub fn place_at(world: &World, shown_tile: Option<Id>, object: &Object, map: DVec2) -> Place {
    if world.level.mode.has_tiles()
        && let Some(tile) = shown_tile
    {
        return Place::Tile { tile, x_m: rounded(map.x, 2), z_m: rounded(map.y, 2) };
    }
    if let Some((road, near)) = roads::nearest(world, map)
        && is_beside(road, &near, map)
        && let Some(place) = by_road(world, road, object, &near)
    {
        return place;
    }
    free(map)
}

/// False far from the road, and off the end of an open one.
fn is_beside(road: &Road, near: &RoadPosition, map: DVec2) -> bool {
    let frame = road.frame_at(near.distance_m);
    let edge_m = frame.lateral_m(near.offset.signum()).abs();
    let is_within_reach = near.lateral_m.abs() < edge_m + ANCHOR_REACH_M;
    let is_abreast = on_map(frame.point(near.lateral_m)).distance(map) < 2.0;
    is_within_reach && is_abreast
}

/// The anchored place that puts an object's middle at `at` on `road`.
pub fn by_road(world: &World, road: &Road, object: &Object, at: &RoadPosition) -> Option<Place> {
    let frame = road.frame_at(at.distance_m);
    let offset = offset_for_middle(&frame, at.lateral_m, breadth_m(world, object, Stance::of(&world.level, object.id)));
    let anchor = road.anchor_at(at.distance_m)?;
    Some(Place::by_road(anchor, rounded(offset, 3)))
}

/// `object` moved over the map by `shift`, with the same kind of place. A stretch slides along the road.
pub fn shifted(world: &World, object: &Object, shift: DVec2) -> Option<Object> {
    let mut object = object.clone();
    match &mut object.place {
        Place::Free { x_m, z_m } | Place::Tile { x_m, z_m, .. } => {
            *x_m = rounded(*x_m + shift.x, 2);
            *z_m = rounded(*z_m + shift.y, 2);
        }
        Place::Road { .. } => {
            let road = roads::of_object(world, &object);
            let start_m = road.distance_of(object.place.anchor()?)?;
            let map = on_map(pose_in(world, &object)?.position) + shift;
            let at = position_meant(road, start_m, map)?;
            let is_stretch = object.kind.end().is_some();
            if is_stretch {
                return slid(road, &object, at.distance_m - start_m);
            }
            let (road, at) = other_road_meant(world, road, &at, map).unwrap_or((road, at));
            object.place = by_road(world, road, &object, &at)?;
        }
    }
    Some(object)
}

/// Where on the road a drag from `start_m` to `map` is meant to end.
///
/// It stays with the same stretch of road, under a bridge too, until another is clearly the one meant.
fn position_meant(road: &Road, start_m: f64, map: DVec2) -> Option<RoadPosition> {
    let followed = road.follow(map, road.index_at(start_m));
    let nearest = road.nearest(map)?;
    let is_near_enough = followed.lateral_m.abs() < nearest.lateral_m.abs() + CLEARLY_NEARER_M;
    if is_near_enough && is_beside(road, &followed, map) { Some(followed) } else { Some(nearest) }
}

/// The road that a drag to `map` has left `own` for: one that it is on, or that is clearly nearer.
fn other_road_meant<'a>(
    world: &'a World,
    own: &Road,
    at: &RoadPosition,
    map: DVec2,
) -> Option<(&'a Road, RoadPosition)> {
    if world.network().side_roads().is_empty() || roads::is_on(own, at, map, 0.0) {
        return None;
    }
    let (other, near) = roads::nearest(world, map).filter(|(other, _)| other.id() != own.id())?;
    let is_clearly_nearer = near.lateral_m.abs() + CLEARLY_NEARER_M < at.lateral_m.abs() || !is_beside(own, at, map);
    (is_clearly_nearer || roads::is_on(other, &near, map, 0.0)).then_some((other, near))
}

/// An anchored `object` moved along the road. A stretch keeps its length, so it stops at an open road's ends.
pub fn slid(road: &Road, object: &Object, ahead_m: f64) -> Option<Object> {
    let Place::Road { offset, .. } = object.place else { return None };
    let start_m = road.distance_of(object.place.anchor()?)?;
    let end_m = match object.kind.end() {
        Some(end) => road.distance_of(end)?,
        None => start_m,
    };
    let room_behind_m = start_m.min(end_m);
    let room_ahead_m = road.length_m() - start_m.max(end_m);
    let ahead_m = if road.is_closed() { ahead_m } else { ahead_m.min(room_ahead_m).max(-room_behind_m) };
    let anchor = |distance_m: f64| road.anchor_at(road.confine(distance_m + ahead_m));
    let mut object = Object { place: Place::by_road(anchor(start_m)?, offset), ..object.clone() };
    if let Some(end) = object.kind.end_mut() {
        *end = anchor(end_m)?;
    }
    Some(object)
}
