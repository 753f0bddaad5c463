//! Where the trackside cameras stand.

use chicane_formats::{Passage, details};
use glam::{DVec2, DVec3};

use crate::World;
use crate::maths::{at_height, on_map};

const WIDEST_GAP_M: f64 = 160.0;
/// Of two turns that are closer together than this, one camera sees both.
const LEAST_GAP_M: f64 = 70.0;
/// Over the edge itself, where no roadside prop can stand in the way.
const OFFSET: f64 = 0.98;
const HEIGHT_M: f64 = 6.0;
const TUNNEL_HEIGHT_M: f64 = 4.0;

/// The eye of each: those that the designer has placed, or else one outside each turn and more along the straights.
pub fn trackside(world: &World) -> Vec<DVec3> {
    let placed = world.level.detail(&details::CAMERAS, world.level.id);
    let places = if placed.is_empty() { automatic(world) } else { placed.iter().map(|&place| place.into()).collect() };
    places.into_iter().map(|map| eye_over(world, map)).collect()
}

fn automatic(world: &World) -> Vec<DVec2> {
    let road = &world.road;
    let mut posts: Vec<(f64, f64)> =
        road.turns().iter().map(|turn| (road.confine(turn.middle_m()), -turn.turn_deg.signum())).collect();
    posts.extend([(LEAST_GAP_M.min(road.length_m()) / 2.0, 1.0)].into_iter().filter(|_| !road.is_empty()));
    posts.sort_by(|a, b| a.0.total_cmp(&b.0));
    posts.dedup_by(|later, earlier| later.0 - earlier.0 < LEAST_GAP_M);
    let ends_m = posts.iter().skip(1).map(|(distance_m, _)| *distance_m).chain([road.length_m()]);
    let mut places = Vec::new();
    for (&(from_m, side), to_m) in posts.iter().zip(ends_m) {
        let count = ((to_m - from_m) / WIDEST_GAP_M).ceil().max(1.0);
        for step in 0..count as usize {
            let frame = road.frame_at(from_m + (to_m - from_m) * step as f64 / count);
            places.push(on_map(frame.point(frame.lateral_m(OFFSET * if step % 2 == 0 { side } else { -side }))));
        }
    }
    places
}

fn eye_over(world: &World, map: DVec2) -> DVec3 {
    let over_road = world.network().nearest(map).filter(|(_, near)| near.offset.abs() <= 1.0).and_then(|(id, near)| {
        let road = world.network().road(id)?;
        let is_tunnel = road.segments()[near.segment].style.passage == Passage::Tunnel;
        Some(
            road.frame_at(near.distance_m).point(near.lateral_m).y + if is_tunnel { TUNNEL_HEIGHT_M } else { HEIGHT_M },
        )
    });
    at_height(map, over_road.unwrap_or_else(|| world.terrain.height_at(map) + HEIGHT_M))
}
