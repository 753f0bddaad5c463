//! The sun and the lamps.

use chicane_world::World;
use chicane_world::climate::lights;
use glam::DVec2;
use schemars::JsonSchema;
use serde::Serialize;

use super::values::number;

/// What lights the level. The hour and the weather are among its `details`, and those of its spans.
#[derive(Serialize, JsonSchema)]
pub(super) struct LightsData {
    /// The unit vector to the sun at the level's own hour, which may be below the horizon. Left out if it sets none.
    #[serde(skip_serializing_if = "Option::is_none")]
    to_sun: Option<[f64; 3]>,
    /// Street lamps, floodlights and the lights of tunnels, which shine after dark. Left out if the level has no hour.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lights: Vec<LightData>,
}

/// One lamp.
#[derive(Serialize, JsonSchema)]
struct LightData {
    /// Of its bulb.
    position: [f64; 3],
    /// The x and z of the middle of the pool that it lights.
    pool: [f64; 2],
    /// The radius of that pool.
    reach_m: f64,
    /// As `#rrggbb`.
    colour: String,
}

impl LightsData {
    pub fn new(world: &World) -> Self {
        let to_sun = world.climate().usual().to_sun();
        let lamps = to_sun.map(|_| lights(world, DVec2::ZERO, f64::INFINITY)).unwrap_or_default();
        let lights = lamps.into_iter().map(|light| LightData {
            position: light.position.to_array().map(number),
            pool: light.pool.to_array().map(number),
            reach_m: number(light.reach_m),
            colour: light.colour.into(),
        });
        Self { to_sun: to_sun.map(|to_sun| to_sun.to_array().map(number)), lights: lights.collect() }
    }
}
