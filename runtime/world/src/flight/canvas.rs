use std::sync::Arc;

use chicane_formats::{FlightTile, Id, Level, SwatchId, TILE_CELLS, TileCoord};
use glam::{DVec2, IVec2};

use super::join::JOIN_ROWS;
use crate::terrain::paint::{Canvas, VertexPaint};
use crate::terrain::{Face, Tile};

/// One tile of a set, for the terrain brushes. Paint on a join goes to both joins of every tile, and is mirrored.
pub struct FlightCanvas<'level> {
    tiles: &'level mut [FlightTile],
    index: usize,
    shown: Arc<Tile>,
}

impl<'level> FlightCanvas<'level> {
    /// `None` if the level has no such tile.
    pub fn new(level: &'level mut Level, tile: Id) -> Option<Self> {
        let index = level.flight_tiles.iter().position(|each| each.id == tile)?;
        let shown = Arc::new(Tile::of_flight(&level.flight_tiles[index].paint, &level.settings.terrain));
        Some(Self { tiles: &mut level.flight_tiles, index, shown })
    }

    /// Brushes measure from a tile's north-west corner. Add this to a place that is measured from its middle.
    pub fn offset(level: &Level) -> DVec2 {
        DVec2::splat(super::side_m(level) / 2.0)
    }
}

fn row_and_column(vertex: IVec2) -> Option<(usize, usize)> {
    let index = |along: i32| usize::try_from(along).ok().filter(|&index| index <= TILE_CELLS);
    index(vertex.y).zip(index(vertex.x))
}

fn slot(face: Face) -> Option<(usize, usize)> {
    (face.in_tile().0 == TileCoord::default()).then(|| face.slot())
}

fn write(tile: &mut FlightTile, (row, column): (usize, usize), new: VertexPaint) {
    // Unchanged paint stays shared with the history.
    if (tile.paint.raise_cm[row][column], tile.paint.shade[row][column]) != (new.raise_cm, new.shade) {
        let paint = Arc::make_mut(&mut tile.paint);
        (paint.raise_cm[row][column], paint.shade[row][column]) = (new.raise_cm, new.shade);
    }
}

impl Canvas for FlightCanvas<'_> {
    fn cell_size_m(&self) -> f64 {
        self.shown.cell_size_m()
    }

    fn shown(&self, coord: TileCoord) -> Option<Arc<Tile>> {
        (coord == TileCoord::default()).then(|| self.shown.clone())
    }

    fn vertex(&self, vertex: IVec2) -> VertexPaint {
        let paint = &self.tiles[self.index].paint;
        row_and_column(vertex).map_or_else(VertexPaint::default, |(row, column)| VertexPaint {
            raise_cm: paint.raise_cm[row][column],
            shade: paint.shade[row][column],
        })
    }

    fn set_vertex(&mut self, vertex: IVec2, paint: VertexPaint) {
        let Some((row, column)) = row_and_column(vertex) else { return };
        if !JOIN_ROWS.contains(&row) {
            return write(&mut self.tiles[self.index], (row, column), paint);
        }
        for tile in self.tiles.iter_mut() {
            for row in JOIN_ROWS {
                write(tile, (row, column), paint);
                write(tile, (row, TILE_CELLS - column), paint);
            }
        }
    }

    fn swatch(&self, face: Face) -> Option<SwatchId> {
        slot(face).and_then(|(row, slot)| self.tiles[self.index].paint.swatch[row][slot])
    }

    fn set_swatch(&mut self, face: Face, swatch: Option<SwatchId>) {
        if let Some((row, slot)) = slot(face).filter(|_| self.swatch(face) != swatch) {
            Arc::make_mut(&mut self.tiles[self.index].paint).swatch[row][slot] = swatch;
        }
    }
}
