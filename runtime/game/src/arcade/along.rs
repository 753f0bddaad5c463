//! Distances along a road that wraps.

use chicane_world::Road;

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
    let on_its_piece = before.segments().get(before.index_at(distance_m)).and_then(|segment| {
        let old = &before.pieces()[segment.piece as usize];
        let new = after.piece(old.id)?;
        Some(new.start_m + (distance_m - old.start_m) / old.length_m * new.length_m)
    });
    after.wrap(on_its_piece.unwrap_or(distance_m))
}
