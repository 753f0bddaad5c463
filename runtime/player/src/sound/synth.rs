//! Mixes the drone and the effects. It runs on the audio thread, so it never allocates or waits.

use chicane_world::maths::lerp;

use super::drone::DroneVoice;
use super::{Drone, Effect};

const VOICES: usize = 6;
/// Changes arrive once a frame. They are spread over about this long, so that none clicks.
const GLIDE_S: f64 = 0.04;
/// The drone fades when nothing has renewed it for this long: the game is held, hidden or stalled.
const PATIENCE_S: f64 = 0.4;

/// An instruction to a [`Synth`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Glide to this sound. It fades unless it is sent again every few frames.
    Drone(Drone),
    /// Play this once, at a strength from 0 to 1.
    Effect(Effect, f64),
    /// Glide to this loudness of everything, from 0 to 1.
    Gain(f64),
}

#[derive(Clone, Copy)]
struct Voice {
    effect: Effect,
    strength: f64,
    age_s: f64,
}

/// Makes mono samples from [`Cue`]s. It is silent until it is given a gain.
pub struct Synth {
    drone: Drone,
    wanted: Drone,
    since_wanted_s: f64,
    drone_voice: DroneVoice,
    gain: f64,
    wanted_gain: f64,
    voices: [Option<Voice>; VOICES],
    random: fastrand::Rng,
}

impl Default for Synth {
    fn default() -> Self {
        Self {
            drone: Drone::default(),
            wanted: Drone::default(),
            since_wanted_s: 0.0,
            drone_voice: DroneVoice::default(),
            gain: 0.0,
            wanted_gain: 0.0,
            voices: [None; VOICES],
            random: fastrand::Rng::with_seed(0),
        }
    }
}

impl Synth {
    /// Acts on a cue from the next sample on. With every voice in use, an effect cuts off the oldest.
    pub fn follow(&mut self, cue: Cue) {
        match cue {
            Cue::Drone(drone) => {
                self.wanted = drone;
                self.since_wanted_s = 0.0;
            }
            Cue::Gain(gain) => self.wanted_gain = gain,
            Cue::Effect(effect, strength) => {
                let age_s = |voice: &Option<Voice>| voice.map_or(f64::INFINITY, |voice| voice.age_s);
                if let Some(oldest) = self.voices.iter_mut().max_by(|a, b| age_s(a).total_cmp(&age_s(b))) {
                    *oldest = Some(Voice { effect, strength, age_s: 0.0 });
                }
            }
        }
    }

    /// The next `count` samples, `step_s` apart, each from -1 to 1.
    pub fn samples(&mut self, count: usize, step_s: f64) -> impl Iterator<Item = f32> {
        for voice in &mut self.voices {
            voice.take_if(|voice| voice.age_s > voice.effect.length_s());
        }
        let has_faded = self.since_wanted_s > 2.0 * PATIENCE_S && self.voices.iter().all(Option::is_none);
        (0..count).map(move |_| if has_faded { 0.0 } else { self.sample(step_s) })
    }

    fn sample(&mut self, step_s: f64) -> f32 {
        self.since_wanted_s += step_s;
        if self.since_wanted_s > PATIENCE_S {
            self.wanted = Drone { rpm: self.wanted.rpm, ..Drone::default() };
        }
        let share = (step_s / GLIDE_S).min(1.0);
        self.drone = self.drone.towards(self.wanted, share);
        self.gain = lerp(self.gain, self.wanted_gain, share);
        let hiss = self.random.f64() * 2.0 - 1.0;
        let mut sum = self.drone_voice.sample(&self.drone, hiss, step_s);
        for voice in self.voices.iter_mut().flatten() {
            sum += voice.strength * voice.effect.sample(voice.age_s, hiss);
            voice.age_s += step_s;
        }
        // Rounds off the peaks of a pile-up, instead of clipping them.
        (sum.tanh() * self.gain) as f32
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    const RATE_HZ: f64 = 24_000.0;
    const CRUISING: Drone =
        Drone { engine: 1.0, rpm: 4_000.0, load: 1.0, squeal: 0.0, rumble: 0.0, wind: 0.0, scrape: 0.0 };

    fn play(synth: &mut Synth, cues: &[Cue], length_s: f64) -> Vec<f32> {
        for &cue in cues {
            synth.follow(cue);
        }
        synth.samples((length_s * RATE_HZ) as usize, RATE_HZ.recip()).collect()
    }

    fn settled_on(drone: Drone) -> Synth {
        let mut synth = Synth::default();
        play(&mut synth, &[Cue::Gain(1.0), Cue::Drone(drone)], 0.35);
        synth.follow(Cue::Drone(drone));
        synth
    }

    fn strength_at(samples: &[f32], pitch_hz: f64) -> f64 {
        let turned = |(count, &sample): (u32, &f32)| {
            glam::DVec2::from_angle(TAU * pitch_hz * f64::from(count) / RATE_HZ) * f64::from(sample)
        };
        (0..).zip(samples).map(turned).sum::<glam::DVec2>().length() / samples.len() as f64
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn the_engines_strongest_pitch_is_its_firing_rate() {
        for (rpm, firing_hz) in [(2_000.0, 100), (6_000.0, 300)] {
            let samples = play(&mut settled_on(Drone { rpm, ..CRUISING }), &[], 0.1);
            let loudest = (20..1_000).step_by(20).max_by_key(|&hz| (strength_at(&samples, hz.into()) * 1e6) as u32);
            assert_eq!(loudest, Some(firing_hz));
        }
    }

    #[test]
    fn the_throttle_makes_the_engine_brighter() {
        let [coasting, pulling] = [0.0, 1.0].map(|load| {
            let samples = play(&mut settled_on(Drone { load, ..CRUISING }), &[], 0.1);
            strength_at(&samples, 800.0) / strength_at(&samples, 200.0)
        });
        assert!(pulling > 2.0 * coasting, "{coasting} and {pulling}");
    }

    #[test]
    fn a_drone_that_is_not_renewed_fades_to_silence_and_an_effect_still_plays() {
        let mut synth = settled_on(CRUISING);
        assert!(peak(&play(&mut synth, &[], 1.0)) > 0.1);
        assert_eq!(peak(&play(&mut synth, &[], 0.1)), 0.0);
        assert!(peak(&play(&mut synth, &[Cue::Effect(Effect::Pickup, 1.0)], 1.0)) > 0.1);
        assert_eq!(peak(&play(&mut synth, &[], 0.1)), 0.0);
    }

    #[test]
    fn muting_fades_out_without_a_click() {
        let samples = play(&mut settled_on(CRUISING), &[Cue::Gain(0.0)], 0.35);
        assert!(peak(&samples[..240]) > 0.1 && peak(&samples[8_000..]) < 0.001);
    }

    #[test]
    fn everything_at_once_never_clips() {
        let mut synth = settled_on(Drone { squeal: 1.0, rumble: 1.0, wind: 1.0, scrape: 1.0, ..CRUISING });
        let samples = play(&mut synth, &[Cue::Effect(Effect::Hit, 1.0); 50], 0.3);
        assert!(samples.iter().all(|sample| sample.abs() <= 1.0) && peak(&samples) > 0.9);
    }
}
