//! Particles. Each is a pure function of time, so they rewind with the run and never touch its generator.

use std::f64::consts::TAU;

use chicane_formats::{Colour, FlightKind};
use chicane_world::Random;
use chicane_world::flight::colour_of;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Particle, TICK_S};

const BURST_S: f64 = 0.9;
const GRAVITY_MPS2: f64 = 14.0;
/// Sparks fall behind the balloon at this speed.
const WAKE_MPS: f64 = 7.0;

/// Sparks from something that the balloon touched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Burst {
    pub kind: FlightKind,
    pub right_m: f64,
    pub tick: u64,
}

impl Burst {
    pub fn is_alive(&self, tick: u64) -> bool {
        (tick - self.tick) as f64 * TICK_S < BURST_S
    }

    pub fn particles(self, time_s: f64, altitude_m: f64) -> impl Iterator<Item = Particle> {
        let age_s = (time_s - self.tick as f64 * TICK_S).clamp(0.0, BURST_S);
        let (count, speed_mps, size_m) = match self.kind {
            FlightKind::Can => (12, 9.0, 0.5),
            FlightKind::Cloud => (16, 8.0, 2.6),
            FlightKind::DropZone | FlightKind::Obstacle => (40, 17.0, 0.8),
            FlightKind::Magnet | FlightKind::Shield | FlightKind::DoubleScore => (24, 12.0, 0.6),
        };
        let mut random = Random::new(&[self.tick, self.right_m.to_bits()]);
        (0..count).map(move |_| {
            let way = DVec3::from([(); 3].map(|()| random.between(-1.0, 1.0))).normalize_or_zero();
            let velocity_mps = way * speed_mps * random.between(0.5, 1.0) + DVec3::new(0.0, speed_mps / 2.0, WAKE_MPS);
            let start = DVec3::new(self.right_m, altitude_m - GRAVITY_MPS2 * age_s * age_s / 2.0, 0.0);
            let colour = colour_of(self.kind).mix(Colour([255; 3]), random.between(0.0, 0.6) as f32);
            Particle { position: start + velocity_mps * age_s, size_m, colour, opacity: (1.0 - age_s / BURST_S) as f32 }
        })
    }
}

/// Beads that circle `centre`.
pub(super) fn ring(centre: DVec3, radius_m: f64, kind: FlightKind, time_s: f64) -> impl Iterator<Item = Particle> {
    const BEADS: u32 = 18;
    const TURNS_A_SECOND: f64 = 0.15;
    (0..BEADS).map(move |bead| {
        let (sin, cos) = libm::sincos(TAU * (f64::from(bead) / f64::from(BEADS) + time_s * TURNS_A_SECOND));
        let position = centre + DVec3::new(cos, 0.0, sin) * radius_m;
        Particle { position, size_m: 0.8, colour: colour_of(kind), opacity: 0.9 }
    })
}
