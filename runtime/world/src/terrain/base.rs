//! The seeded or real land, as it is before paint and roads.

use chicane_formats::land::Land;
use chicane_formats::{SwatchId, TerrainSettings};
use glam::{DVec2, I64Vec2, IVec2};

use super::Terrain;
use super::grid::in_tile;
use super::noise::{smooth, speckle};
use crate::Random;
use crate::maths::{lerp, smoothstep};

const GRASS: SwatchId = SwatchId(0);
const MEADOW: SwatchId = SwatchId(1);
const FOREST_FLOOR: SwatchId = SwatchId(2);
const SAND: SwatchId = SwatchId(3);
const ROCK: SwatchId = SwatchId(5);
const SNOW: SwatchId = SwatchId(6);
pub(crate) const WATER: SwatchId = SwatchId(7);

/// Each layer of hills: features in one hill spacing, and height as a share of the hill height.
const OCTAVES: [(f64, f64); 3] = [(1.4, 0.85), (3.1, 0.36), (7.3, 0.12)];
/// Lifts the hills, so that there is more land than lake.
const LAND_BIAS: f64 = 0.16;
/// Now and then a crag rises this many hill heights.
const CRAG_HEIGHT: f64 = 4.8;
const CRAGS_PER_SPACING: f64 = 0.6;
/// Roughness from one vertex to the next, as a share of the hill height. It makes the facets show.
const ROUGHNESS: f64 = 0.007;
const MOST_ROUGHNESS_M: f64 = 0.3;
const REAL_ROUGHNESS_M: f64 = 0.12;
/// The size of a patch of meadow or forest floor.
const COVER_PATCH_M: f64 = 260.0;
const BEACH_HEIGHT_M: f64 = 0.9;
/// Rise over run.
const ROCK_SLOPE: f64 = 0.72;
/// Above the lie of the land.
const SNOW_HEIGHT_M: f64 = 72.0;
/// Water is at the dark end of its gradient from this depth.
const DARKEST_DEPTH_M: f64 = 9.0;
const SHORE_SHADE: f64 = 0.8;
/// How far the rim round a sunken road stands above the water, and the drop over which it fades inside.
const RIM_M: (f64, f64) = (1.5, 15.0);
/// A road must sink at least this far before the land round it is kept dry.
const LEAST_SINKING_M: f64 = 4.0;

/// All that is known of one vertex while its tile is made.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// Without paint, road or water.
    pub base_m: f64,
    pub height_m: f64,
    /// The lie of the land.
    pub trend_m: f64,
    /// The height of the water that would flood it.
    pub water_m: f64,
    /// Above 0 under water.
    pub depth_m: f64,
    /// From forest at -1 to meadow at 1.
    pub cover: f64,
    pub shade: f64,
    pub painted_shade: Option<u8>,
}

impl Sample {
    /// Lifts it to the surface, if it is under water.
    pub fn flood(&mut self) {
        if self.height_m < self.water_m {
            self.depth_m = self.water_m - self.height_m;
            self.height_m = self.water_m;
            self.shade = SHORE_SHADE * (1.0 - self.depth_m / DARKEST_DEPTH_M);
        }
    }
}

pub(super) struct Base {
    seeds: [u64; 6],
    hill_height_m: f64,
    hill_spacing_m: f64,
    water_level_m: f64,
}

impl Base {
    pub fn new(settings: &TerrainSettings) -> Self {
        let mut random = Random::new(&[settings.seed.into()]);
        let TerrainSettings { hill_height_m, hill_spacing_m, water_level_m, .. } = *settings;
        Self { seeds: std::array::from_fn(|_| random.bits()), hill_height_m, hill_spacing_m, water_level_m }
    }

    pub fn sample(&self, vertex: I64Vec2, map: DVec2, trend_m: f64) -> Sample {
        let [.., crag_seed, cover_seed, speckle_seed] = self.seeds;
        let place = map / self.hill_spacing_m;
        let layers: [f64; 3] = std::array::from_fn(|layer| smooth(place * OCTAVES[layer].0 + 0.37, self.seeds[layer]));
        let hills = layers[0] * OCTAVES[0].1 + layers[1] * OCTAVES[1].1 + layers[2] * OCTAVES[2].1;
        let crag = smoothstep(0.15, 0.95, smooth(place * CRAGS_PER_SPACING + 0.21, crag_seed));
        let ridges = 1.0 - 0.5 * layers[1].abs() - 0.16 * layers[2].abs();
        let speckle = speckle(vertex, speckle_seed);
        let roughness_m = (self.hill_height_m * ROUGHNESS).min(MOST_ROUGHNESS_M) * (1.0 + 5.0 * crag);
        let relief_m = (hills + LAND_BIAS + crag * ridges * CRAG_HEIGHT) * self.hill_height_m + speckle * roughness_m;
        let (base_m, water_m) = self.kept_dry(trend_m + relief_m, trend_m);

        // Meadows take the rises, and forest the hollows.
        let cover = 0.8 * smooth(map / COVER_PATCH_M, cover_seed) + 0.4 * layers[1] + 0.15 * layers[2] - crag * 0.5;
        let shade = 0.46 + 0.2 * layers[0] + 0.14 * layers[2] + 0.3 * crag + 0.06 * speckle;
        Sample { base_m, height_m: base_m, trend_m, water_m, cover, shade, ..Sample::default() }
    }

    /// Real land has its own heights. The seed only mottles it.
    pub fn sample_of(&self, land: &Land, vertex: I64Vec2, map: DVec2) -> Sample {
        let [broad_seed, fine_seed, .., cover_seed, speckle_seed] = self.seeds;
        let place = map / COVER_PATCH_M;
        let (broad, fine) = (smooth(place, broad_seed), smooth(place * OCTAVES[2].0, fine_seed));
        let speckle = speckle(vertex, speckle_seed);
        let height_m = land.height_at(map.x, map.y) + speckle * REAL_ROUGHNESS_M;
        Sample {
            base_m: height_m,
            height_m,
            // No height above the road says where a real place has snow.
            trend_m: height_m,
            water_m: self.water_level_m,
            cover: 0.9 * smooth(place, cover_seed) + 0.25 * fine,
            shade: 0.5 + 0.2 * broad + 0.14 * fine + 0.06 * speckle,
            ..Sample::default()
        }
    }

    /// Where a road takes the land below the water level, a rim holds the water back.
    /// Gives the land's height and the water's.
    fn kept_dry(&self, height_m: f64, trend_m: f64) -> (f64, f64) {
        let brink_m = self.water_level_m.min(-LEAST_SINKING_M);
        let inside = trend_m <= brink_m;
        let rim = match inside {
            true => smoothstep(brink_m - RIM_M.1, brink_m, trend_m),
            false => smoothstep(0.0, -brink_m, -trend_m),
        };
        let height_m = height_m.max(lerp(height_m, self.water_level_m + RIM_M.0, rim));
        (height_m, if inside { f64::NEG_INFINITY } else { self.water_level_m })
    }
}

impl Terrain {
    /// A vertex's height without paint, road or water.
    pub(crate) fn base_height_m(&self, vertex: IVec2) -> f64 {
        let (coord, within) = in_tile(vertex);
        self.tile(coord).base_m(within)
    }
}

/// The swatch of an unpainted triangle, by its height and its slope as rise over run.
pub(super) fn swatch_for([a, b, c]: [&Sample; 3], slope: f64) -> SwatchId {
    let cover = (a.cover + b.cover + c.cover) / 3.0;
    let lowest_m = a.height_m.min(b.height_m).min(c.height_m);
    if a.depth_m > 0.0 && b.depth_m > 0.0 && c.depth_m > 0.0 {
        WATER
    } else if slope > ROCK_SLOPE * (1.0 + 0.15 * cover) {
        ROCK
    } else if (0.0..BEACH_HEIGHT_M).contains(&(lowest_m - a.water_m)) {
        SAND
    } else if lowest_m - a.trend_m > SNOW_HEIGHT_M * (1.0 + 0.15 * cover) {
        SNOW
    } else if cover > 0.55 {
        MEADOW
    } else if cover < -0.7 {
        FOREST_FLOOR
    } else {
        GRASS
    }
}

/// Whether it is one of the green swatches that cover unpainted land.
pub(super) fn is_turf(swatch: SwatchId) -> bool {
    [GRASS, MEADOW, FOREST_FLOOR].contains(&swatch)
}
