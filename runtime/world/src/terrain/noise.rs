//! Seeded noise. The unpainted land depends on its exact output, so it is pinned here.

use glam::{DVec2, I64Vec2};

use crate::maths::lerp;

fn hash(x: i64, z: i64, seed: u64) -> u64 {
    let mixed = (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (z as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f) ^ seed;
    (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

fn signed_unit(bits: u64) -> f64 {
    f64::from(bits as i16) / 32_768.0
}

/// From -1 to 1, with no likeness between neighbours.
pub(super) fn speckle(at: I64Vec2, seed: u64) -> f64 {
    signed_unit(hash(at.x, at.y, seed) >> 48)
}

/// Smooth gradient noise with features about one unit apart, mostly within ±1.
pub(super) fn smooth(at: DVec2, seed: u64) -> f64 {
    /// Brings the usual range of the raw noise up to ±1.
    const GAIN: f64 = 2.4;
    let whole = |value: f64| (value as i64).wrapping_sub(i64::from(value < 0.0));
    let (x, z) = (whole(at.x), whole(at.y));
    let (across, down) = (at.x - x as f64, at.y - z as f64);
    let slope = |east: i64, south: i64| {
        let bits = hash(x.wrapping_add(east), z.wrapping_add(south), seed);
        signed_unit(bits >> 48) * (across - east as f64) + signed_unit(bits >> 32) * (down - south as f64)
    };
    let ease = |share: f64| share * share * (3.0 - 2.0 * share);
    let (north, south) = (lerp(slope(0, 0), slope(1, 0), ease(across)), lerp(slope(0, 1), slope(1, 1), ease(across)));
    GAIN * lerp(north, south, ease(down))
}
