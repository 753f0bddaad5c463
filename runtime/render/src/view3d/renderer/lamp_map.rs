//! All the lamplight round the eye as one picture from above, so that a pixel costs the same for any number of lamps.
//!
//! Its texels grow with their distance from the middle, and it so covers the whole map. `scene.wgsl` undoes that.

use glam::{DVec3, Vec2, Vec3};
use image::RgbaImage;

use crate::view3d::atmosphere::Pool;

const SIDE_PX: usize = 192;
/// Half the texels of each row lie within this of the eye.
const NEAR_M: f32 = 55.0;
/// The brightest light that a texel holds, and the range of the heights in its alpha.
const BRIGHTEST: f32 = 2.0;
const HEIGHTS_M: f32 = 255.0;
/// The light in the middle of a lamp's pool, and of a beam.
const LAMP: f32 = 0.58;
const BEAM: f32 = 2.0;
/// A beam's half-width at its start, and what that gains for each metre.
const BEAM_ROOT_M: f32 = 1.6;
const BEAM_SPREAD: f32 = 0.3;

fn texel_of(offset_m: f32) -> usize {
    (((offset_m / (offset_m.abs() + NEAR_M) + 1.0) / 2.0 * SIDE_PX as f32) as usize).min(SIDE_PX - 1)
}

fn offset_m_of(texel: usize) -> f32 {
    let share = (texel as f32 + 0.5) / SIDE_PX as f32 * 2.0 - 1.0;
    NEAR_M * share / (1.0 - share.abs())
}

/// Its middle is under `centre`. In alpha is how far above that its light reaches.
pub(super) fn paint(pools: &[Pool], centre: DVec3) -> RgbaImage {
    if pools.is_empty() {
        return RgbaImage::new(1, 1);
    }
    let offsets_m: [f32; SIDE_PX] = std::array::from_fn(offset_m_of);
    let mut texels = vec![(Vec3::ZERO, -HEIGHTS_M); SIDE_PX * SIDE_PX];
    for pool in pools {
        let middle = (pool.centre - chicane_world::maths::on_map(centre)).as_vec2();
        let (reach_m, top_m, beam) =
            (pool.reach_m as f32, (pool.top_m - centre.y) as f32, pool.beam.map(|beam| beam.as_vec2()));
        let (hub, radius_m) = beam.map_or((middle, reach_m), |beam| (middle + beam * reach_m / 2.0, reach_m * 0.6));
        let [columns, rows] = hub.to_array().map(|at_m| texel_of(at_m - radius_m)..=texel_of(at_m + radius_m));
        for row in rows {
            for column in columns.clone() {
                let away = Vec2::new(offsets_m[column], offsets_m[row]) - middle;
                let strength = beam.map_or_else(
                    || LAMP * fade(away.length_squared() / (reach_m * reach_m)),
                    |beam| in_beam(away, beam, reach_m),
                );
                if strength > 0.0 {
                    let (light, highest_m) = &mut texels[row * SIDE_PX + column];
                    // Lights that overlap add up less and less, so that a row of them doesn't burn out.
                    *light += pool.colour * strength * (1.0 - *light / BRIGHTEST) * (1.0 - *light / BRIGHTEST);
                    *highest_m = highest_m.max(top_m);
                }
            }
        }
    }
    let bytes = texels.into_iter().flat_map(|(light, top_m)| {
        // A dark texel has no top of its own, and must not pull down that of a lit neighbour.
        let top = if light == Vec3::ZERO { 0.6 } else { top_m / HEIGHTS_M + 0.5 };
        ((light / BRIGHTEST).extend(top) * 255.0).to_array().map(|level| level as u8)
    });
    RgbaImage::from_vec(SIDE_PX as u32, SIDE_PX as u32, bytes.collect()).expect("it has four bytes for each texel")
}

/// From 1 to 0, as the square of a share of the reach goes from 0 to 1.
fn fade(squared: f32) -> f32 {
    (1.0 - squared).max(0.0).powi(2)
}

fn in_beam(away: Vec2, beam: Vec2, reach_m: f32) -> f32 {
    let (ahead_m, aside_m) = (away.dot(beam), away.perp_dot(beam));
    let across = aside_m / (BEAM_ROOT_M + BEAM_SPREAD * ahead_m.max(0.0));
    BEAM * (ahead_m / 3.0).clamp(0.0, 1.0) * fade(ahead_m / reach_m) * fade(across * across)
}
