//! What each kind of ground does to a race car.

use chicane_formats::{CarSettings, Surface};
use chicane_world::course::{Ground, Part};
use serde::{Deserialize, Serialize};

/// Below this speed the ground's drag fades away, so that a car can drive out of a trap.
const WADING_MPS: f64 = 8.0;

/// What the wheels are on. Replays store a variant by its place here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Footing {
    Paved(Surface),
    Grass,
    Kerb,
    RaisedKerb,
    RunOff,
    Gravel,
    Sand,
}

impl Footing {
    pub(super) fn of(ground: &Ground) -> Self {
        match ground.part {
            Part::Kerb => Self::Kerb,
            Part::RaisedKerb => Self::RaisedKerb,
            Part::RunOff => Self::RunOff,
            Part::Gravel => Self::Gravel,
            Part::Sand => Self::Sand,
            _ => ground.surface.map_or(Self::Grass, Self::Paved),
        }
    }

    /// The kind of roadside that it is, if it is one. Grass may be a verge or the land.
    pub(super) fn roadside(self) -> Option<Part> {
        match self {
            Self::Paved(_) => None,
            Self::Grass => Some(Part::Verge),
            Self::Kerb => Some(Part::Kerb),
            Self::RaisedKerb => Some(Part::RaisedKerb),
            Self::RunOff => Some(Part::RunOff),
            Self::Gravel => Some(Part::Gravel),
            Self::Sand => Some(Part::Sand),
        }
    }

    /// The car's figures here.
    pub(super) fn limits(self, car: &CarSettings) -> CarSettings {
        let (grip, engine, top_speed) = match self {
            Self::Paved(Surface::Asphalt) => (1.0, 1.0, 1.0),
            Self::Paved(Surface::Dirt) => (0.7, 1.0, 1.0),
            Self::Paved(Surface::Ice) => (0.3, 1.0, 1.0),
            Self::Paved(Surface::Boost) => (1.25, 2.0, 1.25),
            Self::Grass => (0.55, 0.7, 0.4),
            Self::Kerb => (0.95, 1.0, 1.0),
            Self::RaisedKerb => (0.55, 0.8, 1.0),
            Self::RunOff => (0.9, 0.6, 1.0),
            Self::Gravel => (0.5, 0.7, 1.0),
            Self::Sand => (0.45, 0.6, 1.0),
        };
        CarSettings {
            grip_mps2: car.grip_mps2 * grip,
            engine_mps2: car.engine_mps2 * engine,
            top_speed_mps: car.top_speed_mps * top_speed,
            ..*car
        }
    }

    /// The speed that the ground itself takes off, whatever the driver does.
    pub(super) fn drag_mps2(self, speed_mps: f64) -> f64 {
        let most_mps2 = match self {
            Self::RaisedKerb => 3.0,
            Self::Gravel => 14.0,
            Self::Sand => 18.0,
            _ => return 0.0,
        };
        most_mps2 * (speed_mps / WADING_MPS).min(1.0)
    }

    pub(super) fn is_off_track(self) -> bool {
        matches!(self, Self::Grass | Self::RunOff | Self::Gravel | Self::Sand)
    }
}

/// A car's figures where the weather leaves this share of the grip.
pub(super) fn in_weather(limits: CarSettings, grip: f64) -> CarSettings {
    CarSettings { grip_mps2: limits.grip_mps2 * grip, ..limits }
}

/// How hard a race car slows on level `ground` at a speed, with its brakes full on.
pub fn stopping_mps2(ground: &Ground, car: &CarSettings, speed_mps: f64) -> f64 {
    let footing = Footing::of(ground);
    footing.limits(car).grip_mps2 + footing.drag_mps2(speed_mps)
}
