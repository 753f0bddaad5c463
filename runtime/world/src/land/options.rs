//! What a designer can say about an elevation file.

use std::ops::RangeInclusive;

use super::LandError;

/// How a level is laid on an elevation file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LandOptions {
    /// The longitude and latitude at which to put the middle of the track. A level that knows where it is needs none.
    pub at_deg: Option<[f64; 2]>,
    /// The size of a heightmap. Any other file knows its own.
    pub heightmap: Option<Heightmap>,
    /// Leaves the roads' heights alone, and puts the land where it needs the least cut and fill.
    pub keeps_road_heights: bool,
}

/// The size of a heightmap, which is laid north up with its middle under the middle of the track.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heightmap {
    /// From its west edge to its east. Its pixels are square.
    pub width_m: f64,
    /// How far white stands above black.
    pub height_m: f64,
}

impl Heightmap {
    /// What its width may be.
    pub const WIDTHS_M: RangeInclusive<f64> = 50.0..=1_000_000.0;
    /// What its height may be.
    pub const HEIGHTS_M: RangeInclusive<f64> = 0.1..=70_000.0;

    /// A heightmap of this size.
    pub fn new(width_m: f64, height_m: f64) -> Self {
        Self { width_m, height_m }
    }
}

impl LandOptions {
    /// What a longitude may be.
    pub const LONGITUDES_DEG: RangeInclusive<f64> = -180.0..=180.0;
    /// What a latitude may be.
    pub const LATITUDES_DEG: RangeInclusive<f64> = -90.0..=90.0;

    pub(super) fn check(&self) -> Result<(), LandError> {
        let figures = [
            ("longitude", self.at_deg.map(|at| at[0]), Self::LONGITUDES_DEG),
            ("latitude", self.at_deg.map(|at| at[1]), Self::LATITUDES_DEG),
            ("width", self.heightmap.map(|size| size.width_m), Heightmap::WIDTHS_M),
            ("height", self.heightmap.map(|size| size.height_m), Heightmap::HEIGHTS_M),
        ];
        figures.into_iter().try_for_each(|(name, value, range)| match value {
            Some(value) if !range.contains(&value) => Err(LandError::OutOfRange(name, value)),
            _ => Ok(()),
        })
    }
}
