//! The sounds that never stop: engine, tyres and wind.

use std::f64::consts::TAU;

use chicane_world::maths::lerp;

/// One bank of a V6 fires this often in a turn of the crank. Both together make the even harmonics.
const PULSES_PER_TURN: f64 = 1.5;
const HARMONICS: u32 = 14;
const ODD_HARMONICS: f64 = 0.45;
/// Each harmonic's strength as a share of the one below: coasting, and at full throttle.
const BRIGHTNESS: [f64; 2] = [0.62, 0.82];
const ENGINE_GAIN: [f64; 2] = [0.2, 0.26];
/// How much the engine's note shakes, which keeps it from sounding like an organ.
const ROUGHNESS: f64 = 2.2;
const SQUEAL_HZ: f64 = 940.0;
const SQUEAL_WAVER: f64 = 1.6;
const SQUEAL_GAIN: f64 = 0.075;
const RUMBLE_GAIN: f64 = 1.7;
const WIND_GAIN: f64 = 0.16;
const SCRAPE_GAIN: f64 = 0.22;
/// Where each band of noise is cut off: the tremble, the rumble, the wind and the scrape.
const NOISE_HZ: [f64; 4] = [30.0, 140.0, 900.0, 3_500.0];

/// How the car sounds at one moment. All but `rpm` are from 0 to 1, and the default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drone {
    /// How loud the engine is.
    pub engine: f64,
    /// Turns of the crank in a minute, which set the engine's pitch.
    pub rpm: f64,
    /// How far the throttle is open. It makes the engine brighter.
    pub load: f64,
    /// How loudly the tyres slide on a hard road.
    pub squeal: f64,
    /// How loud loose ground is under the tyres.
    pub rumble: f64,
    /// How loudly the air rushes past.
    pub wind: f64,
    /// How loudly bodywork grinds along a wall.
    pub scrape: f64,
}

impl Drone {
    pub(super) fn towards(self, other: Self, share: f64) -> Self {
        Self {
            engine: lerp(self.engine, other.engine, share),
            rpm: lerp(self.rpm, other.rpm, share),
            load: lerp(self.load, other.load, share),
            squeal: lerp(self.squeal, other.squeal, share),
            rumble: lerp(self.rumble, other.rumble, share),
            wind: lerp(self.wind, other.wind, share),
            scrape: lerp(self.scrape, other.scrape, share),
        }
    }
}

#[derive(Default)]
pub(super) struct DroneVoice {
    engine_turns: f64,
    squeal_turns: f64,
    noises: [f64; NOISE_HZ.len()],
}

impl DroneVoice {
    /// `hiss` is white noise from -1 to 1.
    pub fn sample(&mut self, drone: &Drone, hiss: f64, step_s: f64) -> f64 {
        for (noise, cutoff_hz) in self.noises.iter_mut().zip(NOISE_HZ) {
            *noise = lerp(*noise, hiss, (TAU * cutoff_hz * step_s).min(1.0));
        }
        let [tremble, rumble, wind, scrape] = self.noises;
        let engine_hz = drone.rpm / 60.0 * PULSES_PER_TURN;
        let squeal_hz = SQUEAL_HZ * (1.0 + SQUEAL_WAVER * tremble);
        self.engine_turns = (self.engine_turns + engine_hz * step_s).fract();
        self.squeal_turns = (self.squeal_turns + squeal_hz * step_s).fract();
        let engine = exhaust(self.engine_turns * TAU, drone.load) * (1.0 + ROUGHNESS * rumble);
        let squeal_rad = self.squeal_turns * TAU;
        let squeal = (squeal_rad + squeal_rad.sin()).sin();
        drone.engine * engine
            + drone.squeal * SQUEAL_GAIN * (squeal + scrape)
            + drone.rumble * RUMBLE_GAIN * rumble
            + drone.wind * WIND_GAIN * wind
            + drone.scrape * SCRAPE_GAIN * (scrape - wind)
    }
}

/// A sum of harmonics, which can't alias as a sawtooth would. Each sine comes from the two before it.
fn exhaust(angle_rad: f64, load: f64) -> f64 {
    let brightness = lerp(BRIGHTNESS[0], BRIGHTNESS[1], load);
    let twice_cosine = 2.0 * angle_rad.cos();
    let mut sine_below = 0.0;
    let mut sine = angle_rad.sin();
    let mut strength = 1.0;
    let mut sum = 0.0;
    for harmonic in 1..=HARMONICS {
        let weight = if harmonic % 2 == 1 { ODD_HARMONICS } else { 1.0 };
        sum += sine * strength * weight;
        let sine_above = twice_cosine * sine - sine_below;
        sine_below = sine;
        sine = sine_above;
        strength *= brightness;
    }
    sum * lerp(ENGINE_GAIN[0], ENGINE_GAIN[1], load)
}
