//! What falls from the sky, or hangs in the air.

use serde::{Deserialize, Serialize};

/// The weather of a level or of a span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Weather {
    /// Dry, with the theme's own sky.
    #[default]
    Clear,
    /// A wet road and spray.
    Rain,
    /// Dry, but with little to be seen.
    Fog,
    /// White land and a slippery road.
    Snow,
}

impl Weather {
    /// In the order that the editor lists them.
    pub const LISTED: &[Self] = &[Self::Clear, Self::Rain, Self::Fog, Self::Snow];

    /// What designers call it.
    pub fn label(self) -> &'static str {
        ["Clear", "Rain", "Fog", "Snow"][self as usize]
    }

    /// The share of its dry grip that any ground keeps.
    pub fn grip(self) -> f64 {
        [1.0, 0.75, 1.0, 0.5][self as usize]
    }

    /// How far a driver can make out the road, where that is limited.
    pub fn sight_m(self) -> Option<f64> {
        [None, Some(280.0), Some(80.0), Some(160.0)][self as usize]
    }
}
