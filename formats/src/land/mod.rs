//! Real land, as a level keeps it: heights on the level's own map, near its roads and nowhere else.
//!
//! The land is a sum of [`Layer`]s. A coarse one reaches to the horizon, and a fine one adds what that misses beside
//! the road.

mod block;
mod layer;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::block::BLOCK_SIDE;
pub use self::layer::Layer;
pub(crate) use self::layer::smooth_between;
use crate::details::{self, DetailValue};
use crate::{Level, key_of};

const MOST_LAYERS: usize = 4;
const MOST_SOURCE_LETTERS: usize = 128;

/// The shape of a real place. Cloning, comparing and hashing it cost nothing, whatever its size.
#[derive(Clone)]
pub struct Land {
    parts: Arc<Parts>,
    key: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Parts {
    source: String,
    datum_m: f64,
    base_m: f64,
    layers: Vec<Layer>,
}

impl Land {
    /// Land that lies at `base_m`, with `layers` added to that. `source` names the file that it came from, and
    /// `datum_m` is that file's height at the level's height of 0.
    pub fn new(source: &str, datum_m: f64, base_m: f64, layers: Vec<Layer>) -> Self {
        let source = source.chars().filter(|letter| !letter.is_control()).take(MOST_SOURCE_LETTERS).collect();
        Self::of(Parts { source, datum_m, base_m, layers })
    }

    fn of(parts: Parts) -> Self {
        Self { key: key_of(&parts), parts: Arc::new(parts) }
    }

    /// The name of the file that it came from.
    pub fn source(&self) -> &str {
        &self.parts.source
    }

    /// How far the level's height of 0 is above that file's, which is usually the sea.
    pub fn datum_m(&self) -> f64 {
        self.parts.datum_m
    }

    /// The height in the level of a place on its map.
    pub fn height_at(&self, x_m: f64, z_m: f64) -> f64 {
        self.parts.layers.iter().fold(self.parts.base_m, |height_m, layer| height_m + layer.height_at(x_m, z_m))
    }

    /// A hash of all that it holds.
    pub fn key(&self) -> u64 {
        self.key
    }
}

impl Level {
    /// The real land that takes the place of the seeded hills, if it has any.
    pub fn land(&self) -> Option<&Land> {
        self.detail(&details::LAND, self.id).as_ref()
    }

    /// Gives it real land, or with `None` its seeded hills again. The roads stay as they are.
    pub fn set_land(&mut self, land: Option<Land>) {
        self.set_detail(&details::LAND, self.id, land);
    }
}

impl PartialEq for Land {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl std::fmt::Debug for Land {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Land").field("source", &self.source()).field("key", &self.key).finish_non_exhaustive()
    }
}

/// A binary form is only ever hashed, so there the key stands for the heights.
impl Serialize for Land {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { self.parts.serialize(serializer) } else { self.key.serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for Land {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Parts::deserialize(deserializer).map(Self::of)
    }
}

impl DetailValue for Land {
    fn exported(&self) -> Option<serde_json::Value> {
        Some(serde_json::json!({ "source": self.source(), "datum_m": self.datum_m() }))
    }

    fn fault(&self, _: &RangeInclusive<f64>) -> Option<String> {
        let Parts { source, datum_m, base_m, layers } = &*self.parts;
        let limit_m = crate::limits::COORDINATE_M;
        if ![datum_m, base_m].iter().all(|height_m| height_m.abs() <= limit_m) {
            return Some(format!("has a height past the limit of {limit_m} m"));
        }
        if layers.len() > MOST_LAYERS {
            return Some(format!("has {} layers, which is past the limit of {MOST_LAYERS}", layers.len()));
        }
        let source_fault = source.fault(&(0.0..=MOST_SOURCE_LETTERS as f64));
        source_fault
            .map(|fault| format!("has a `source` that {fault}"))
            .or_else(|| layers.iter().find_map(Layer::fault))
    }
}
