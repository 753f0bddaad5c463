//! Puts a structure or a marker at a place on the map, facing a given way.

use chicane_core::roads;
use chicane_core::view::placement;
use chicane_formats::{Kind, Object, Tunable};
use chicane_world::course::structure_outline;
use chicane_world::maths::{on_map, rounded};
use chicane_world::road::RoadPosition;
use chicane_world::{Road, World};
use glam::{DVec2, DVec3};

/// Something this close to the road's edge counts as on the road.
const VERGE_M: f64 = 1.0;

/// The road at `map` and the place on it, if one is there.
pub(super) fn on_road(world: &World, map: DVec2) -> Option<(&Road, RoadPosition)> {
    let (road, near) = roads::nearest(world, map)?;
    let frame = road.frame_at(near.distance_m);
    let within_edges = frame.point(near.lateral_m.clamp(-frame.left_m, frame.right_m));
    (on_map(within_edges).distance(map) <= VERGE_M).then_some((road, near))
}

/// The way that the road runs at `map`, or north away from it.
pub(super) fn usual_heading_rad(world: &World, map: DVec2) -> f64 {
    on_road(world, map).map_or(0.0, |(road, near)| road.frame_at(near.distance_m).heading_rad)
}

/// An object that is anchored if it is on the road. Anywhere else it is free, so that reshaping the road leaves it be.
pub(super) fn new_object(world: &World, kind: Kind, map: DVec2, heading_rad: f64) -> Object {
    let mut object = Object::new(kind, placement::free(map));
    if let Some((road, near)) = on_road(world, map)
        && let Some(anchored) = placement::by_road(world, road, &object, &near)
    {
        object.place = anchored;
    }
    face(world, &mut object, heading_rad);
    object
}

/// Turns an object to a heading on the map, whatever it is anchored to.
pub(super) fn face(world: &World, object: &mut Object, heading_rad: f64) {
    let frame = object.place.anchor().and_then(|anchor| world.network().frame_of(anchor));
    let road_heading_rad = frame.map_or(0.0, |frame| frame.heading_rad);
    object.yaw_deg = placement::yaw_deg(heading_rad - road_heading_rad);
}

/// How far the highest platform at `map` rises above an object's foot.
pub(super) fn platform_above_m(world: &World, object: &Object, map: DVec2) -> Option<f64> {
    let is_other_platform = |other: &&Object| matches!(other.kind, Kind::Platform(_)) && other.id != object.id;
    let platforms = world.objects.structures().filter(is_other_platform);
    let tops_m = platforms.filter_map(|platform| height_within(&structure_outline(world, platform), map));
    let highest_m = tops_m.reduce(f64::max)?;
    let rise_m = highest_m - world.pose_of(object)?.position.y;
    (rise_m > 0.0).then(|| rounded(rise_m, 2))
}

/// The height of a level, convex outline, if `map` is inside it.
fn height_within(outline: &[DVec3], map: DVec2) -> Option<f64> {
    let first = outline.first()?;
    let mut sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let is_inside = sides.all(|(&from, &to)| on_map(to - from).perp_dot(map - on_map(from)) >= 0.0);
    is_inside.then_some(first.y)
}

/// Lifts an object onto the platform that it was put down on, if any.
pub(super) fn onto_platform(world: &World, mut object: Object, map: DVec2) -> Object {
    object.lift_m += platform_above_m(world, &object, map).unwrap_or(0.0);
    object.clamp_to_ranges();
    object
}
