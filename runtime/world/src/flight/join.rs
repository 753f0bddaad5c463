//! The row of vertices where tiles meet. Any tile may follow any other, mirrored or not, so every tile begins
//! and ends with the same row, and that row is symmetric.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_formats::{FlightPaint, FlightTile, TILE_CELLS};

/// A tile's north and south rows.
pub(super) const JOIN_ROWS: [usize; 2] = [0, TILE_CELLS];

/// The heights and shades along one join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Join {
    raise_cm: [i16; TILE_CELLS + 1],
    shade: [Option<u8>; TILE_CELLS + 1],
}

impl Join {
    /// The join that most of the set's edges have, made symmetric. In a sound set they all have it.
    pub fn of_set(tiles: &[FlightTile]) -> Self {
        let mut counts: BTreeMap<Self, usize> = BTreeMap::new();
        for edge in tiles.iter().flat_map(|tile| JOIN_ROWS.map(|row| Self::at(&tile.paint, row))) {
            *counts.entry(edge).or_default() += 1;
        }
        let commonest = counts.into_iter().max_by_key(|(edge, count)| (*count, *edge == edge.symmetric()));
        commonest.map_or_else(|| Self::at(&FlightPaint::default(), 0), |(edge, _)| edge.symmetric())
    }

    /// The row and column of the first vertex on a tile's edges that differs from this join.
    pub fn first_mismatch(&self, paint: &FlightPaint) -> Option<(usize, usize)> {
        let mut vertices = JOIN_ROWS.into_iter().flat_map(|row| (0..=TILE_CELLS).map(move |column| (row, column)));
        vertices.find(|&(row, column)| {
            (paint.raise_cm[row][column], paint.shade[row][column]) != (self.raise_cm[column], self.shade[column])
        })
    }

    /// Gives both edges of a tile this join.
    pub fn press(&self, tile: &mut FlightTile) {
        if self.first_mismatch(&tile.paint).is_some() {
            let paint = Arc::make_mut(&mut tile.paint);
            for row in JOIN_ROWS {
                (paint.raise_cm[row], paint.shade[row]) = (self.raise_cm, self.shade);
            }
        }
    }

    /// A tile that carries this join from one edge to the other.
    pub(super) fn extruded(&self) -> FlightPaint {
        FlightPaint {
            raise_cm: [self.raise_cm; TILE_CELLS + 1],
            shade: [self.shade; TILE_CELLS + 1],
            ..FlightPaint::default()
        }
    }

    fn at(paint: &FlightPaint, row: usize) -> Self {
        Self { raise_cm: paint.raise_cm[row], shade: paint.shade[row] }
    }

    /// Its west half, reflected.
    fn symmetric(&self) -> Self {
        let west = |column: usize| column.min(TILE_CELLS - column);
        Self {
            raise_cm: std::array::from_fn(|column| self.raise_cm[west(column)]),
            shade: std::array::from_fn(|column| self.shade[west(column)]),
        }
    }
}
