//! The solid props that a car can touch while its middle is still on the track.

use chicane_formats::{Kind, Mode, key_of};
use chicane_world::World;
use chicane_world::course::structure_bounds;
use chicane_world::maths::gap_to_box;
use chicane_world::road::Frame;
use chicane_world::scenery::PlacedProp;
use glam::DVec2;

use super::{centimetres, key_of_set};

/// From the middle of the arcade car to its side.
const ARCADE_CAR_REACH_M: f64 = 1.5;

pub(super) fn key(world: &World, mode: Mode) -> u64 {
    let car_reach_m = if mode == Mode::Race { world.level.settings.car.radius_m } else { ARCADE_CAR_REACH_M };
    let decks = decks(world);
    let has_drivable_land = !world.terrain.drivable_tiles().is_empty();

    let mut keys = Vec::new();
    for (prop, frame) in placed_props(world) {
        let radius_m = world.catalog[prop.asset].radius_m * f64::from(prop.scale);
        if radius_m == 0.0 {
            continue;
        }
        let reach_m = radius_m + car_reach_m;
        let is_in_reach = match (mode, frame) {
            (Mode::Race, _) => {
                is_by_road(world, prop.map, reach_m)
                    || decks.iter().any(|&deck| gap_to_box(prop.map, deck) < reach_m)
                    || (has_drivable_land && is_by_drivable_land(world, prop.map, reach_m))
            }
            // The arcade car meets an anchored prop only on that prop's own stretch, however the road winds on the map.
            (_, Some(frame)) => (-frame.left_m - reach_m..frame.right_m + reach_m).contains(&prop.lateral_m),
            (_, None) => is_by_road(world, prop.map, reach_m),
        };
        if is_in_reach {
            keys.push(key_of(&[prop.map.x, prop.map.y, prop.lift_m.into(), radius_m].map(centimetres)));
        }
    }
    key_of_set(keys)
}

/// Every prop, and the cross-section of the road that it is anchored to, if it is.
fn placed_props(world: &World) -> impl Iterator<Item = (&PlacedProp, Option<Frame>)> {
    let roads = world.network().built().roads().iter().map(|member| &member.road);
    let pieces =
        roads.flat_map(|road| road.pieces().iter().enumerate().map(move |(index, piece)| (road, index, piece)));
    let anchored = pieces.flat_map(|(road, index, piece)| {
        let props = world.scenery.on_piece_of(road.id(), index).iter();
        props.map(|prop| (prop, Some(road.frame_at(piece.start_m + piece.length_m * prop.along))))
    });
    let free = world.scenery.free().iter().flat_map(|chunk| &chunk.props);
    anchored.chain(free.map(|prop| (prop, None)))
}

/// A map box round each ramp and platform.
fn decks(world: &World) -> Vec<[DVec2; 2]> {
    let decks = world.objects.structures().filter(|object| matches!(object.kind, Kind::Ramp(_) | Kind::Platform(_)));
    decks.filter_map(|deck| structure_bounds(world, deck)).collect()
}

fn is_by_road(world: &World, map: DVec2, reach_m: f64) -> bool {
    world.terrain.road_heights_at(map, reach_m).next().is_some()
}

/// Tries the prop's middle, and the sides and corners of the square round its reach.
fn is_by_drivable_land(world: &World, map: DVec2, reach_m: f64) -> bool {
    let shifts_m = [0.0, -reach_m, reach_m];
    shifts_m.iter().any(|&x_m| shifts_m.iter().any(|&z_m| world.terrain.is_drivable(map + DVec2::new(x_m, z_m))))
}
