//! Puts a structure or a marker at a place on the map, facing a given way.

use chicane_formats::{Kind, Object};
use chicane_world::World;
use chicane_world::course::structure_outline;
use chicane_world::maths::{on_map, rounded};
use chicane_world::road::RoadPosition;
use glam::DVec2;

use crate::viewport::placement;

/// Something this close to the road's edge counts as on the road.
const VERGE_M: f64 = 1.0;

/// The place on the road at `map`, if that is on it.
pub fn on_road(world: &World, map: DVec2) -> Option<RoadPosition> {
    world.road.nearest(map).filter(|near| {
        let frame = world.road.frame_at(near.distance_m);
        on_map(frame.point(near.lateral_m.clamp(-frame.left_m, frame.right_m))).distance(map) <= VERGE_M
    })
}

/// The way that the road runs at `map`, or north away from it.
pub fn usual_heading_rad(world: &World, map: DVec2) -> f64 {
    on_road(world, map).map_or(0.0, |near| world.road.frame_at(near.distance_m).heading_rad)
}

/// An object that is anchored if it is on the road. Anywhere else it is free, so that reshaping the road leaves it be.
pub fn new_object(world: &World, kind: Kind, map: DVec2, heading_rad: f64) -> Object {
    let mut object = Object::new(kind, placement::free(map));
    object.place =
        on_road(world, map).and_then(|near| placement::by_road(world, &object, &near)).unwrap_or(object.place);
    face(world, &mut object, heading_rad);
    object
}

/// Turns an object to a heading on the map, whatever it is anchored to.
pub fn face(world: &World, object: &mut Object, heading_rad: f64) {
    let frame = object.place.anchor().and_then(|anchor| world.road.frame_of(anchor));
    object.yaw_deg = placement::yaw_deg(heading_rad - frame.map_or(0.0, |frame| frame.heading_rad));
}

/// How far the highest platform at `map` rises above an object's foot.
pub fn platform_above_m(world: &World, object: &Object, map: DVec2) -> Option<f64> {
    let platforms =
        world.objects.structures().filter(|other| matches!(other.kind, Kind::Platform(_)) && other.id != object.id);
    let tops_m = platforms.map(|platform| structure_outline(world, platform)).filter_map(|top| {
        let first = *top.first()?;
        let mut sides = top.iter().zip(top.iter().skip(1).chain([&first]));
        sides.all(|(from, to)| on_map(*to - *from).perp_dot(map - on_map(*from)) >= 0.0).then_some(first.y)
    });
    let rise_m = tops_m.reduce(f64::max)? - world.pose_of(object)?.position.y;
    (rise_m > 0.0).then(|| rounded(rise_m, 2))
}

/// Lifts an object onto the platform that it was put down on, if any.
pub fn onto_platform(world: &World, mut object: Object, map: DVec2) -> Object {
    object.lift_m += platform_above_m(world, &object, map).unwrap_or(0.0);
    chicane_formats::Tunable::clamp_to_ranges(&mut object);
    object
}
