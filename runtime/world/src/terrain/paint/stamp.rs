use chicane_formats::{FlightPaint, TileCoord};
use glam::IVec2;

use super::{Canvas, VertexPaint};
use crate::terrain::Face;
use crate::terrain::grid::{CELLS, vertices};

/// A copy of all that is painted on one tile, its four edges included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp(Box<FlightPaint>);

impl Stamp {
    /// Takes a tile's swatches, shades and sculpting. The land's base is no part of it.
    pub fn copy(canvas: &dyn Canvas, coord: TileCoord) -> Self {
        let (corner, mut paint) = (corner_of(coord), Box::<FlightPaint>::default());
        for vertex in vertices(IVec2::ZERO, IVec2::splat(CELLS)) {
            let (row, column) = (vertex.y as usize, vertex.x as usize);
            let VertexPaint { raise_cm, shade } = canvas.vertex(corner + vertex);
            (paint.raise_cm[row][column], paint.shade[row][column]) = (raise_cm, shade);
        }
        for face in Face::of_tile() {
            let (row, slot) = face.slot();
            paint.swatch[row][slot] = canvas.swatch(Face { cell: corner + face.cell, ..face });
        }
        Self(paint)
    }

    /// Whether nothing is painted on it, so that pressing it clears a tile.
    pub fn is_blank(&self) -> bool {
        self.0.is_blank()
    }

    /// Replaces a tile's paint with the copy. Mirroring swaps east and west.
    pub fn press(&self, canvas: &mut dyn Canvas, coord: TileCoord, mirrored: bool) {
        if canvas.shown(coord).is_none() {
            return;
        }
        let placed = |at: IVec2, last: i32| corner_of(coord) + if mirrored { at.with_x(last - at.x) } else { at };
        for vertex in vertices(IVec2::ZERO, IVec2::splat(CELLS)) {
            let (row, column) = (vertex.y as usize, vertex.x as usize);
            let paint = VertexPaint { raise_cm: self.0.raise_cm[row][column], shade: self.0.shade[row][column] };
            canvas.set_vertex(placed(vertex, CELLS), paint);
        }
        for face in Face::of_tile() {
            let (row, slot) = face.slot();
            canvas.set_swatch(Face { cell: placed(face.cell, CELLS - 1), ..face }, self.0.swatch[row][slot]);
        }
    }
}

fn corner_of(coord: TileCoord) -> IVec2 {
    IVec2::new(coord.x, coord.z) * CELLS
}
