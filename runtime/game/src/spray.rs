//! What flies from a car's back wheels. It is a function of time, so it needs no state.

use chicane_formats::Colour;
use chicane_world::Random;
use glam::DVec3;

use crate::Particle;

pub(crate) const SPARK: Colour = Colour([255, 214, 92]);
pub(crate) const FLAME: Colour = Colour([120, 226, 255]);
pub(crate) const SPECK_LIFE_S: f64 = 0.4;
const SPECKS: u64 = 20;

/// How the specks look when they are half-way through their lives, but for their opacity, which is that at birth.
#[derive(Clone, Copy)]
pub(crate) struct Spray {
    pub colour: Colour,
    pub size_m: f32,
    pub opacity: f32,
}

/// Where one speck has got to.
pub(crate) struct Speck {
    /// From 0 to 1.
    pub age: f64,
    /// From the car's middle.
    pub right_m: f64,
    pub up_m: f64,
}

impl Spray {
    /// The specks behind one car, which `place` puts in the world. Each car has its own `seed`.
    pub fn particles(
        self,
        seed: u64,
        half_width_m: f64,
        time_s: f64,
        place: impl Fn(Speck) -> DVec3,
    ) -> impl Iterator<Item = Particle> {
        (0..SPECKS).map(move |speck| {
            let lives = time_s / SPECK_LIFE_S + speck as f64 / SPECKS as f64;
            let (age, mut random) = (lives.fract(), Random::new(&[seed, speck, lives as u64]));
            let side = if speck % 2 == 0 { -1.0 } else { 1.0 };
            let right_m = side * (half_width_m * 0.8 + age * random.between(-0.3, 1.2));
            Particle {
                position: place(Speck { age, right_m, up_m: 0.15 + age * random.between(0.3, 1.4) }),
                size_m: self.size_m * (0.5 + age as f32),
                colour: self.colour,
                opacity: self.opacity * (1.0 - age as f32),
            }
        })
    }
}
