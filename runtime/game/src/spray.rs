//! What flies from a car's back wheels. It is a function of time, so it needs no state.

use chicane_formats::Colour;
use chicane_world::maths::{at_height, forward, on_map};
use chicane_world::{Random, World};
use glam::DVec3;

use crate::{Actor, Input, Particle};

pub(crate) const SPARK: Colour = Colour([255, 214, 92]);
pub(crate) const FLAME: Colour = Colour([120, 226, 255]);
/// What a car throws up from a wet road, or from snow.
pub(crate) const WATER: Colour = Colour([226, 234, 242]);
const BRAKE_LIGHT: Colour = Colour([255, 44, 36]);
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

/// Whether a car is fast enough, on ground that is wet enough, to throw up spray.
pub(crate) fn is_splashing(world: &World, car: &Actor) -> bool {
    car.speed_mps > 12.0 && world.climate().grip_at(on_map(car.pose.position)) < 0.9
}

/// A glow at each back corner while the brake is on. Levels with no hour or weather keep the look that they had.
pub(crate) fn brake_lights(world: &World, car: &Actor, input: Input) -> impl Iterator<Item = Particle> + use<> {
    let (is_lit, ahead) = (input.brake() > 0.2 && !world.climate().is_plain(), forward(car.pose.heading_rad));
    let corners = [-0.33, 0.33]
        .map(|right| car.pose.position + at_height(ahead.perp() * right - ahead * 1.08, 0.33) * car.width_m);
    let size_m = 0.3 * car.width_m as f32;
    corners.into_iter().filter(move |_| is_lit).map(move |position| Particle {
        position,
        size_m,
        colour: BRAKE_LIGHT,
        opacity: 0.9,
    })
}
