use serde::{Deserialize, Serialize};

/// The vehicles that make up the traffic on a stretch of road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Vehicles {
    /// Every vehicle of the catalog.
    #[default]
    All,
    /// Those that aren't heavy.
    Cars,
    /// Lorries, buses and any other heavy ones.
    Heavy,
}

impl Vehicles {
    /// Whether a vehicle that is heavy, or isn't, is one of them.
    pub fn include(self, is_heavy: bool) -> bool {
        match self {
            Self::All => true,
            Self::Cars => !is_heavy,
            Self::Heavy => is_heavy,
        }
    }
}
