//! The lie of the land: a slow swell that follows the road's height, so that a climb is a hillside and not a wall.

use chicane_formats::TILE_CELLS;

use super::grid::{Grid, grown};
use super::road_index::RoadIndex;
use crate::maths::{lerp, on_map, smoothstep};

/// No road moves the land from farther away than this.
pub const ROAD_REACH_M: f64 = 800.0;
/// The land keeps the road's height this far out.
const PLATEAU_M: f64 = 120.0;
/// Road within about this distance counts alike, so the land doesn't copy every bump.
const BLUR_M: f64 = 60.0;
/// Bridges and tunnels leave the ground, so they count for little.
const OFF_GROUND_WEIGHT: f64 = 0.05;
/// Heights are rounded to this, so that most edits leave most tiles' keys as they were.
const STEP_M: f64 = 0.5;
/// Far from a road that lies wholly high or low, the land is at a multiple of this.
const DATUM_STEP_M: f64 = 100.0;
const NODES: usize = 3;
const CELLS_BETWEEN_NODES: usize = TILE_CELLS / (NODES - 1);

/// Heights at a patch's corners, the middles of its sides and its centre.
pub(super) struct Trend(pub [[f64; NODES]; NODES]);

impl Trend {
    /// That of real land, which doesn't follow the road.
    pub const LEVEL: Self = Self([[0.0; NODES]; NODES]);

    pub fn new(grid: &Grid, index: &RoadIndex) -> Self {
        let [lowest_m, highest_m] = index.heights_m;
        let datum_m = (0_f64.clamp(lowest_m, highest_m) / DATUM_STEP_M).trunc() * DATUM_STEP_M;
        if lowest_m == datum_m && highest_m == datum_m {
            return Self([[datum_m + 0.0; NODES]; NODES]);
        }
        let runs: Vec<_> = index.within(grown(grid.bounds(), ROAD_REACH_M)).collect();
        let height_at = |row: usize, column: usize| {
            let map = grid.map(row * CELLS_BETWEEN_NODES, column * CELLS_BETWEEN_NODES);
            let (mut sum_m, mut weights, mut nearest_m2) = (0.0, 0.0, f64::INFINITY);
            for run in &runs {
                let gap_m2 = on_map(run.middle).distance_squared(map);
                let closeness = (1.0 - gap_m2 / (ROAD_REACH_M * ROAD_REACH_M)).max(0.0) / (gap_m2 + BLUR_M * BLUR_M);
                let length = run.segments.len() as f64 * if run.on_ground { 1.0 } else { OFF_GROUND_WEIGHT };
                let weight = closeness * closeness * length;
                sum_m += weight * run.middle.y;
                weights += weight;
                nearest_m2 = nearest_m2.min(gap_m2);
            }
            let near_road_m = if weights > 0.0 { sum_m / weights } else { datum_m };
            let height_m = lerp(near_road_m, datum_m, smoothstep(PLATEAU_M, ROAD_REACH_M, nearest_m2.sqrt()));
            // Adding zero turns -0 into 0, which has another key.
            (height_m / STEP_M).round() * STEP_M + 0.0
        };
        Self(std::array::from_fn(|row| std::array::from_fn(|column| height_at(row, column))))
    }

    /// Every figure here is a short binary fraction, so neighbours agree exactly on their edge.
    pub fn at(&self, row: usize, column: usize) -> f64 {
        let split = |index: usize| {
            let node = (index / CELLS_BETWEEN_NODES).min(NODES - 2);
            (node, (index - node * CELLS_BETWEEN_NODES) as f64 / CELLS_BETWEEN_NODES as f64)
        };
        let ((north, down), (west, across)) = (split(row), split(column));
        let along_row = |row: usize| lerp(self.0[row][west], self.0[row][west + 1], across);
        lerp(along_row(north), along_row(north + 1), down)
    }
}
