//! Distances along a road that wraps.

use chicane_world::{Road, World};

/// Longer than anything can see.
const BEYOND_SIGHT_M: f64 = 100_000.0;

/// The distance after which a road starts again. The main road wraps, but a side road's end is far from its start.
pub(super) fn lap_m(world: &World, road: &Road) -> f64 {
    if is_main(world, road) { road.length_m() } else { road.length_m() + BEYOND_SIGHT_M }
}

/// `distance_m` brought onto the main road by whole laps. On a side road it is left as it is.
pub(super) fn wrapped(world: &World, road: &Road, distance_m: f64) -> f64 {
    if is_main(world, road) { road.wrap(distance_m) } else { distance_m }
}

pub(super) fn is_main(world: &World, road: &Road) -> bool {
    road.id() == world.road.id()
}

/// How far `to_m` is ahead of `from_m`, from 0 up to a lap. Both are on the road already.
#[inline]
pub(super) fn ahead_m(from_m: f64, to_m: f64, lap_m: f64) -> f64 {
    let ahead_m = to_m - from_m;
    if ahead_m < 0.0 { ahead_m + lap_m } else { ahead_m }
}

/// The same, but negative where `to_m` is under half a lap behind.
#[inline]
pub(super) fn signed_ahead_m(from_m: f64, to_m: f64, lap_m: f64) -> f64 {
    let ahead_m = ahead_m(from_m, to_m, lap_m);
    if ahead_m > lap_m / 2.0 { ahead_m - lap_m } else { ahead_m }
}

/// The place on an edited road that matches `distance_m` on the road before: on the same piece, if that is left.
pub(super) fn carried_over(distance_m: f64, before: &Road, after: &Road) -> f64 {
    if before.key() == after.key() {
        return distance_m;
    }
    let started = before.pieces().partition_point(|piece| piece.start_m <= distance_m.max(0.0));
    let on_its_piece = before.pieces()[..started].iter().rfind(|piece| !piece.segments.is_empty()).and_then(|old| {
        let new = after.piece(old.id)?;
        Some(new.start_m + (distance_m - old.start_m) / old.length_m * new.length_m)
    });
    after.wrap(on_its_piece.unwrap_or(distance_m))
}
