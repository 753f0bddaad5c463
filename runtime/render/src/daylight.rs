//! The colours of the light and of the sky at an hour and in a weather, which both views share.

use chicane_formats::Colour;
use chicane_game::Particle;
use chicane_world::climate::Air;
use glam::{DVec3, Vec3};

/// Where the sun stands in a level that sets no hour.
const USUAL_SUN: DVec3 = DVec3::new(-0.52, 0.72, 0.46);
/// Light never comes from lower than this sine, or its shadows would be endless.
const LOWEST_LIGHT: f64 = 0.13;
/// Below this sine of the sun's height, the moon opposite casts the shadows.
const MOONRISE: f64 = -0.1;

/// The light while the sun is at one height.
struct Phase {
    /// The sine of that height.
    sun_y: f32,
    /// What is in the open is multiplied by this, and what is in shadow by `shade`.
    sun: [f32; 3],
    shade: [f32; 3],
    zenith: [u8; 3],
    horizon: [u8; 3],
    /// How much of the theme's own sky those two replace.
    sky_share: f32,
}

/// Night, the last light, sunset, evening and day.
const PHASES: [Phase; 5] = [
    Phase {
        sun_y: -0.3,
        sun: [0.2, 0.25, 0.4],
        shade: [0.13, 0.16, 0.28],
        zenith: [6, 9, 28],
        horizon: [26, 34, 68],
        sky_share: 1.0,
    },
    Phase {
        sun_y: -0.1,
        sun: [0.3, 0.29, 0.46],
        shade: [0.3, 0.29, 0.46],
        zenith: [26, 30, 84],
        horizon: [140, 82, 112],
        sky_share: 1.0,
    },
    Phase {
        sun_y: 0.02,
        sun: [0.98, 0.6, 0.42],
        shade: [0.42, 0.37, 0.55],
        zenith: [62, 66, 142],
        horizon: [255, 150, 104],
        sky_share: 1.0,
    },
    Phase {
        sun_y: 0.18,
        sun: [1.1, 0.87, 0.62],
        shade: [0.52, 0.52, 0.7],
        zenith: [78, 122, 204],
        horizon: [255, 206, 150],
        sky_share: 0.75,
    },
    Phase {
        sun_y: 0.45,
        sun: [0.96, 0.91, 0.87],
        shade: [0.6, 0.64, 0.78],
        zenith: [78, 122, 204],
        horizon: [255, 206, 150],
        sky_share: 0.0,
    },
];

/// How one place is lit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Daylight {
    pub air: Air,
    pub to_sun: DVec3,
    /// To whatever casts the shadows.
    pub to_light: DVec3,
    pub sun: Vec3,
    pub shade: Vec3,
    /// How much of the sky is cloud or fog, from 0 to 1.
    pub overcast: f32,
    /// How much of the theme's own sky is replaced.
    pub sky_share: f32,
    zenith: Colour,
    horizon: Colour,
}

impl Default for Daylight {
    fn default() -> Self {
        Self::of(Air::default())
    }
}

impl Daylight {
    pub fn of(air: Air) -> Self {
        let to_sun = air.to_sun().unwrap_or(USUAL_SUN.normalize());
        let later = PHASES.partition_point(|phase| phase.sun_y < to_sun.y as f32).clamp(1, PHASES.len() - 1);
        let (from, to) = (&PHASES[later - 1], &PHASES[later]);
        let share = ((to_sun.y as f32 - from.sun_y) / (to.sun_y - from.sun_y)).clamp(0.0, 1.0);
        let [sun, shade] =
            [(from.sun, to.sun), (from.shade, to.shade)].map(|(from, to)| Vec3::from(from).lerp(to.into(), share));
        let [zenith, horizon] = [(from.zenith, to.zenith), (from.horizon, to.horizon)]
            .map(|(from, to)| Colour(from).mix(Colour(to), share));
        let sky_share = from.sky_share + (to.sky_share - from.sky_share) * share;

        let overcast = (air.rain + air.fog + air.snow).min(1.0) as f32;
        let diffuse = sun.lerp(shade, 0.55) * (1.08 - 0.2 * air.rain as f32);
        let cloud =
            Colour((diffuse * diffuse.max_element().min(1.0).sqrt() * 270.0).to_array().map(|level| level as u8));
        let cloud = cloud.mix(horizon, 0.3 * sky_share);
        let sky = |clear: Colour, cloud: Colour| {
            clear.mix(cloud, overcast / (overcast + sky_share * (1.0 - overcast)).max(f32::EPSILON))
        };
        let light = if to_sun.y < MOONRISE { -to_sun } else { to_sun };
        Self {
            air,
            to_sun,
            to_light: light.with_y(light.y.max(LOWEST_LIGHT)).normalize(),
            sun: sun.lerp(diffuse * 1.04, overcast),
            shade: shade.lerp(diffuse * 0.92, overcast),
            overcast,
            sky_share: sky_share.max(overcast),
            zenith: sky(zenith, cloud.mix(Colour([20, 26, 44]), 0.1 + 0.3 * air.rain as f32)),
            horizon: sky(horizon, cloud),
        }
    }

    /// A theme's zenith and horizon, in this light.
    pub fn sky(&self, [zenith, horizon]: [Colour; 2]) -> [Colour; 2] {
        [zenith.mix(self.zenith, self.sky_share), horizon.mix(self.horizon, self.sky_share)]
    }

    /// What a flat picture is multiplied by. It is 1 on a clear day.
    pub fn ambient(&self) -> Vec3 {
        let day = &PHASES[PHASES.len() - 1];
        (self.sun + self.shade) / (Vec3::from(day.sun) + Vec3::from(day.shade))
    }

    /// How brightly lamps and headlights show, from 0 to 1.
    pub fn lamplight(&self) -> f32 {
        (self.air.darkness() as f32).max(0.12 * self.overcast)
    }
}

/// Sparks, flames and brake lights give their own light. They are the particles with a colour at full strength.
pub(crate) fn shines(particle: &Particle) -> bool {
    particle.colour.0.contains(&u8::MAX)
}
