//! Heights on one square lattice, of which only some blocks are kept.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::block::{BLOCK_SIDE, Block, STEPS_PER_M};

const CELLS_M: RangeInclusive<f64> = 1.0..=100_000.0;
const SIDE: i64 = BLOCK_SIDE as i64;

/// One part of the land's height. Height (x, z) lies at (x, z) times the cell size on the map, and is 0 where the layer
/// has no block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    cell_m: f64,
    blocks: BTreeMap<(i32, i32), Block>,
}

impl Layer {
    /// The most blocks that a layer may have.
    pub const MOST_BLOCKS: usize = 4_096;

    /// A layer with no blocks, whose heights are `cell_m` apart.
    pub fn new(cell_m: f64) -> Self {
        Self { cell_m, blocks: BTreeMap::new() }
    }

    /// Fills the block that is `x` blocks east of the origin and `z` south. `height_m` is asked for places on the map.
    pub fn fill_block(&mut self, x: i32, z: i32, height_m: impl Fn(f64, f64) -> f64) {
        let on_map = |block: i32, within: usize| (i64::from(block) * SIDE + within as i64) as f64 * self.cell_m;
        let block = Block::new(|row, column| height_m(on_map(x, column), on_map(z, row)));
        self.blocks.insert((x, z), block);
    }

    /// The height at a place on the map, on a smooth surface through the lattice's.
    pub fn height_at(&self, x_m: f64, z_m: f64) -> f64 {
        // The sixteen heights nearly always share a block.
        let mut last: Option<((i64, i64), Option<&Block>)> = None;
        let steps = smooth_between(x_m / self.cell_m, z_m / self.cell_m, |x, z| {
            let at = (x.div_euclid(SIDE), z.div_euclid(SIDE));
            let block = match last {
                Some((known, block)) if known == at => block,
                _ => last.insert((at, self.block(at))).1,
            };
            block.map_or(0.0, |block| block.0[z.rem_euclid(SIDE) as usize][x.rem_euclid(SIDE) as usize].into())
        });
        steps / STEPS_PER_M
    }

    fn block(&self, (x, z): (i64, i64)) -> Option<&Block> {
        self.blocks.get(&(x.try_into().ok()?, z.try_into().ok()?))
    }

    pub(super) fn fault(&self) -> Option<String> {
        let (count, limit) = (self.blocks.len(), Self::MOST_BLOCKS);
        if !CELLS_M.contains(&self.cell_m) {
            return Some(format!(
                "has a `cell_m` of {}, but its limits are {} and {}",
                self.cell_m,
                CELLS_M.start(),
                CELLS_M.end()
            ));
        }
        (count > limit).then(|| format!("has a layer of {count} blocks, which is past the limit of {limit}"))
    }
}

/// The Catmull-Rom surface through values at whole-numbered places.
pub(crate) fn smooth_between(x: f64, y: f64, mut value_at: impl FnMut(i64, i64) -> f64) -> f64 {
    let weights = |at: f64| {
        let (t, u) = (at - at.floor(), 1.0 - (at - at.floor()));
        [-0.5 * t * u * u, 1.0 + t * t * (1.5 * t - 2.5), 1.0 + u * u * (1.5 * u - 2.5), -0.5 * t * t * u]
    };
    let first = |at: f64| i64::from(at.floor() as i32) - 1;
    let mut sum = 0.0;
    for (row, down) in (first(y)..).zip(weights(y)) {
        for (column, across) in (first(x)..).zip(weights(x)) {
            sum += down * across * value_at(column, row);
        }
    }
    sum
}
