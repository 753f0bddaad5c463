//! Sound, with no recordings: a [`Listener`] turns a run into [`Cue`]s, and a [`Synth`] turns those into samples.

mod drone;
mod effects;
mod gearbox;
mod listener;
#[cfg(feature = "sound")]
mod speaker;
mod synth;

use serde::{Deserialize, Serialize};

pub use self::drone::Drone;
pub use self::effects::Effect;
pub use self::listener::Listener;
#[cfg(feature = "sound")]
pub(crate) use self::speaker::Speaker;
pub use self::synth::{Cue, Synth};
use crate::Wheel;

/// What the user wants to hear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Silences everything, and leaves the volume as it is for later.
    pub muted: bool,
    /// From 0 to 100. Anything beyond counts as the nearer end.
    pub volume_percent: f64,
    /// A bot drives for as long as the designer edits, so it is silent unless this is set.
    pub hear_bot: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { muted: false, volume_percent: 70.0, hear_bot: false }
    }
}

impl Preferences {
    /// From 0 to 1. It is the square of the volume, which the ear hears as even steps.
    pub fn gain(&self, wheel: Wheel) -> f64 {
        let is_heard = !self.muted && self.volume_percent > 0.0 && (self.hear_bot || wheel != Wheel::Bot);
        if is_heard { (self.volume_percent / 100.0).min(1.0).powi(2) } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_person_and_a_replay_are_heard_unless_muted_and_the_bot_only_on_request() {
        let usual = Preferences::default();
        let heard = |sound: Preferences| [Wheel::Person, Wheel::Spectator, Wheel::Bot].map(|at| sound.gain(at) > 0.0);
        assert_eq!(heard(usual), [true, true, false]);
        assert_eq!(heard(Preferences { hear_bot: true, ..usual }), [true; 3]);
        assert_eq!(heard(Preferences { hear_bot: true, muted: true, ..usual }), [false; 3]);
    }

    #[test]
    fn no_volume_in_a_settings_file_is_louder_than_full() {
        let gain = |volume_percent| Preferences { volume_percent, ..Preferences::default() }.gain(Wheel::Person);
        assert_eq!([900.0, -900.0, f64::NAN].map(gain), [1.0, 0.0, 0.0]);
    }
}
