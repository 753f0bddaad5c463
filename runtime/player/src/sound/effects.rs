//! The short sounds, each written as a few notes.

use std::f64::consts::TAU;

const ATTACK_S: f64 = 0.004;
/// A note has died away after this many times its decay.
const DECAYS: f64 = 8.0;
/// How far a chime's overtones bend its sine.
const CHIME_COLOUR: f64 = 0.9;
const CHIME_GAIN: f64 = 0.3;
const THUD_GAIN: f64 = 0.8;
const CRUNCH_GAIN: f64 = 0.5;

const C4: f64 = 261.63;
const E_FLAT4: f64 = 311.13;
const G4: f64 = 392.0;
const C5: f64 = 2.0 * C4;
const E5: f64 = 659.26;
const G5: f64 = 2.0 * G4;
const C6: f64 = 2.0 * C5;
const E6: f64 = 2.0 * E5;
const G6: f64 = 2.0 * G5;

/// A sound that plays once, when something happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A thud and a crunch, for running into something.
    Hit,
    /// Two quick high notes, for collecting something.
    Pickup,
    /// Three quick rising notes, for winning points.
    Score,
    /// One short high note, for passing a gate.
    Checkpoint,
    /// A rising chord, for crossing the line.
    Lap,
    /// A fanfare, for reaching the end.
    Finish,
    /// Three slow falling notes, for losing.
    GameOver,
    /// Two falling notes, for being put back on the road.
    Reset,
    /// A beep for each red light before a race.
    Count,
    /// A longer beep an octave higher, for the green light.
    Go,
}

#[derive(Clone, Copy)]
enum Timbre {
    Chime,
    /// A low tone that falls.
    Thud,
    Crunch,
}

/// Its timbre, when it starts in seconds, its pitch in hertz, and the seconds in which it falls to a third.
type Note = (Timbre, f64, f64, f64);

impl Effect {
    fn notes(self) -> &'static [Note] {
        use Timbre::{Chime, Crunch, Thud};
        match self {
            Self::Hit => &[(Thud, 0.0, 130.0, 0.11), (Crunch, 0.0, 410.0, 0.06), (Crunch, 0.07, 730.0, 0.04)],
            Self::Pickup => &[(Chime, 0.0, C6, 0.04), (Chime, 0.06, G6, 0.09)],
            Self::Score => &[(Chime, 0.0, G5, 0.05), (Chime, 0.06, C6, 0.05), (Chime, 0.12, E6, 0.16)],
            Self::Checkpoint => &[(Chime, 0.0, E6, 0.07)],
            Self::Lap => &[(Chime, 0.0, E5, 0.08), (Chime, 0.1, G5, 0.08), (Chime, 0.2, C6, 0.25)],
            Self::Finish => &[
                (Chime, 0.0, C5, 0.1),
                (Chime, 0.13, E5, 0.1),
                (Chime, 0.26, G5, 0.1),
                (Chime, 0.42, C6, 0.45),
                (Chime, 0.42, E5, 0.45),
            ],
            Self::GameOver => &[(Chime, 0.0, G4, 0.16), (Chime, 0.25, E_FLAT4, 0.16), (Chime, 0.5, C4, 0.45)],
            Self::Reset => &[(Chime, 0.0, C5, 0.05), (Chime, 0.08, G4, 0.08)],
            Self::Count => &[(Chime, 0.0, C5, 0.12)],
            Self::Go => &[(Chime, 0.0, C6, 0.3)],
        }
    }

    pub(super) fn length_s(self) -> f64 {
        let ends_s = self.notes().iter().map(|(_, start_s, _, decay_s)| start_s + DECAYS * decay_s);
        ends_s.fold(0.0, f64::max)
    }

    /// `hiss` is white noise from -1 to 1.
    pub(super) fn sample(self, age_s: f64, hiss: f64) -> f64 {
        self.notes().iter().map(|&note| sound_of(note, age_s, hiss)).sum()
    }
}

fn sound_of((timbre, start_s, pitch_hz, decay_s): Note, effect_age_s: f64, hiss: f64) -> f64 {
    let age_s = effect_age_s - start_s;
    if !(0.0..DECAYS * decay_s).contains(&age_s) {
        return 0.0;
    }
    let left = (-age_s / decay_s).exp();
    let angle_rad = TAU * pitch_hz * age_s;
    let wave = match timbre {
        Timbre::Chime => CHIME_GAIN * (angle_rad + CHIME_COLOUR * left * (2.0 * angle_rad).sin()).sin(),
        // The pitch slides down an octave as the note decays.
        Timbre::Thud => THUD_GAIN * ((angle_rad + TAU * pitch_hz * decay_s * (1.0 - left)) / 2.0).sin(),
        Timbre::Crunch => CRUNCH_GAIN * (angle_rad + 2.0 * hiss).sin(),
    };
    let attack = (age_s / ATTACK_S).min(1.0);
    wave * left * attack
}
