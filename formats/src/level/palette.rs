use serde::{Deserialize, Serialize};

use crate::Colour;

/// What painted ground stores. It never changes, so reordering a palette scrambles nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SwatchId(pub u8);

/// A gradient that terrain is painted with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swatch {
    /// What painted ground names it by.
    pub id: SwatchId,
    /// What designers call it.
    pub name: String,
    /// Colours by shade, from 0 to 1.
    pub stops: Vec<(f32, Colour)>,
    /// Water ripples.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub water: bool,
    /// Ground painted with it enters the navmesh.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drivable: bool,
}

impl Swatch {
    /// The gradient's colour at `shade`. The stops may be in any order.
    pub fn colour_at(&self, shade: f32) -> Colour {
        let by_shade = |a: &&(f32, Colour), b: &&(f32, Colour)| a.0.total_cmp(&b.0);
        let below = self.stops.iter().filter(|stop| stop.0 <= shade).max_by(by_shade);
        let above = self.stops.iter().filter(|stop| stop.0 > shade).min_by(by_shade);
        match (below, above) {
            (Some(below), Some(above)) => below.1.mix(above.1, (shade - below.0) / (above.0 - below.0)),
            _ => below.or(above).map(|stop| stop.1).unwrap_or_default(),
        }
    }
}

/// The swatches of a level, in the order that the editor shows them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// What a level's terrain settings name a built-in one by.
    pub id: String,
    /// What designers call it.
    pub name: String,
    /// At most 48 of land and 16 of water.
    pub swatches: Vec<Swatch>,
}

impl Palette {
    /// The swatch with this id, if the palette still has it.
    pub fn swatch(&self, id: SwatchId) -> Option<&Swatch> {
        self.swatches.iter().find(|swatch| swatch.id == id)
    }
}
