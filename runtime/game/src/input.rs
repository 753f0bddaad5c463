use serde::{Deserialize, Serialize};

const STEPS: f64 = 120.0;

/// One tick of a driver's controls. People and bots get the same steps, so a list of these is an exact replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    throttle: u8,
    brake: u8,
    steer: i8,
    /// Picks up or drops a block in a race, and wipes the mist by key in a flight.
    pub action: bool,
    /// Asks to be put back on the road.
    pub reset: bool,
    /// Where the pointer wipes the mist, from (0, 0) at the view's top left to (255, 255) at its bottom right.
    pub wipe: Option<[u8; 2]>,
}

impl Input {
    /// Pedals from 0 to 1, and steering from -1 (left) to 1 (right).
    pub fn new(throttle: f64, brake: f64, steer: f64) -> Self {
        let steps = |value: f64, least: f64| (value.clamp(least, 1.0) * STEPS).round();
        let (throttle, brake) = (steps(throttle, 0.0) as u8, steps(brake, 0.0) as u8);
        Self { throttle, brake, steer: steps(steer, -1.0) as i8, ..Self::default() }
    }

    /// From 0 to 1.
    pub fn throttle(self) -> f64 {
        (f64::from(self.throttle) / STEPS).min(1.0)
    }

    /// From 0 to 1. In a race it reverses from a standstill.
    pub fn brake(self) -> f64 {
        (f64::from(self.brake) / STEPS).min(1.0)
    }

    /// From -1 (left) to 1 (right).
    pub fn steer(self) -> f64 {
        (f64::from(self.steer) / STEPS).clamp(-1.0, 1.0)
    }
}
