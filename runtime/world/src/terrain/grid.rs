//! The lattice that terrain is made on. Vertex (x, z) lies at (x, z) times the cell size on the map.

use chicane_formats::{TILE_CELLS, TileCoord};
use glam::{DVec2, I64Vec2, IVec2};

/// Cells along one side of a tile.
pub(super) const CELLS: i32 = TILE_CELLS as i32;
/// Vertices along one side of a tile, both edges included.
pub(super) const SIDE: usize = TILE_CELLS + 1;

/// One value for each vertex of a tile, by row and column.
pub(super) type Field<T> = [[T; SIDE]; SIDE];

/// A square of land 32 cells across. At zoom 0 it is a tile, and each further zoom doubles its cells' size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Patch {
    /// Its place among the patches of its zoom.
    pub coord: TileCoord,
    /// From 0 to [`Self::MOST_ZOOM`].
    pub zoom: u8,
}

impl Patch {
    /// The coarsest zoom.
    pub const MOST_ZOOM: u8 = 14;
}

impl From<TileCoord> for Patch {
    fn from(coord: TileCoord) -> Self {
        Self { coord, zoom: 0 }
    }
}

/// One of a cell's two triangles. Diagonals alternate, so a mirrored tile has the same triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    /// The vertex at the cell's north-west corner.
    pub cell: IVec2,
    /// Whether it has the cell's south side. The other has the north side.
    pub south: bool,
}

impl Face {
    /// The face that holds a place, measured in cells.
    pub fn at(cells: DVec2) -> Self {
        let cell = cells.floor();
        Self::in_cell(cell.as_ivec2(), cells - cell)
    }

    pub(super) fn in_cell(cell: IVec2, share: DVec2) -> Self {
        Self { cell, south: share.y > if falls_eastward(cell) { share.x } else { 1.0 - share.x } }
    }

    /// Both faces of every cell from `first` to `last`.
    pub fn all(first: IVec2, last: IVec2) -> impl Iterator<Item = Self> {
        vertices(first, last).flat_map(|cell| [false, true].map(|south| Self { cell, south }))
    }

    pub(super) fn of_tile() -> impl Iterator<Item = Self> {
        Self::all(IVec2::ZERO, IVec2::splat(CELLS - 1))
    }

    /// Its vertices, counter-clockwise from above.
    pub fn corners(self) -> [IVec2; 3] {
        let north_west = self.cell;
        let (north_east, south_west, south_east) = (north_west + IVec2::X, north_west + IVec2::Y, north_west + 1);
        match (falls_eastward(self.cell), self.south) {
            (true, false) => [north_west, south_east, north_east],
            (true, true) => [north_west, south_west, south_east],
            (false, false) => [north_west, south_west, north_east],
            (false, true) => [north_east, south_west, south_east],
        }
    }

    /// Its middle, measured in cells.
    pub fn centre(self) -> DVec2 {
        let [a, b, c] = self.corners();
        (a + b + c).as_dvec2() / 3.0
    }

    pub(super) fn has_east_side(self) -> bool {
        falls_eastward(self.cell) != self.south
    }

    /// The three faces that share a side with it.
    pub(super) fn neighbours(self) -> [Self; 3] {
        let beyond = if self.south { IVec2::Y } else { IVec2::NEG_Y };
        let beside = if self.has_east_side() { IVec2::X } else { IVec2::NEG_X };
        [
            Self { cell: self.cell, south: !self.south },
            Self { cell: self.cell + beyond, south: !self.south },
            Self { cell: self.cell + beside, south: self.south },
        ]
    }

    /// Its tile, and the same face measured from that tile's corner.
    pub fn in_tile(self) -> (TileCoord, Self) {
        let (coord, cell) = in_tile(self.cell);
        (coord, Self { cell, ..self })
    }

    /// The row and column of a face of one tile in [`Paint::swatch`](chicane_formats::Paint::swatch).
    pub fn slot(self) -> (usize, usize) {
        (self.cell.y as usize, 2 * self.cell.x as usize + usize::from(self.south))
    }
}

/// Whether a cell's diagonal runs from north-west to south-east.
fn falls_eastward(cell: IVec2) -> bool {
    (cell.x ^ cell.y) & 1 == 0
}

/// The tile that owns a vertex, and the vertex measured from that tile's corner.
pub(super) fn in_tile(vertex: IVec2) -> (TileCoord, IVec2) {
    let coord = TileCoord { x: vertex.x.div_euclid(CELLS), z: vertex.y.div_euclid(CELLS) };
    (coord, IVec2::new(vertex.x.rem_euclid(CELLS), vertex.y.rem_euclid(CELLS)))
}

/// Every vertex from `first` to `last`, row by row.
pub(super) fn vertices(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)))
}

/// Where a patch's vertices lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    first: I64Vec2,
    /// Lattice cells in one of its own.
    pub stride: i64,
    lattice_m: f64,
}

impl Grid {
    pub fn new(patch: Patch, cell_size_m: f64) -> Self {
        let stride = 1 << patch.zoom.min(Patch::MOST_ZOOM);
        let first = IVec2::new(patch.coord.x, patch.coord.z).as_i64vec2() * i64::from(CELLS) * stride;
        Self { first, stride, lattice_m: cell_size_m }
    }

    pub fn cell_m(&self) -> f64 {
        self.lattice_m * self.stride as f64
    }

    pub fn vertex(&self, row: usize, column: usize) -> I64Vec2 {
        I64Vec2::new(self.first.x + column as i64 * self.stride, self.first.y + row as i64 * self.stride)
    }

    /// Made from whole numbers, so that two tiles agree to the bit on a vertex that they share.
    pub fn map(&self, row: usize, column: usize) -> DVec2 {
        self.vertex(row, column).as_dvec2() * self.lattice_m
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        [self.map(0, 0), self.map(TILE_CELLS, TILE_CELLS)]
    }

    /// Calls `visit` with the row, column and place of each vertex in a map box.
    pub fn visit(&self, [low, high]: [DVec2; 2], mut visit: impl FnMut(usize, usize, DVec2)) {
        let [first, last] = [low, high].map(|corner| (corner - self.map(0, 0)) / self.cell_m());
        let span = |first: f64, last: f64| first.ceil() as usize..((last + 1.0) as usize).min(SIDE);
        let columns = span(first.x, last.x);
        for row in span(first.y, last.y) {
            for column in columns.clone() {
                visit(row, column, self.map(row, column));
            }
        }
    }
}

pub(super) fn grown([low, high]: [DVec2; 2], by_m: f64) -> [DVec2; 2] {
    [low - by_m, high + by_m]
}

pub(super) fn overlap(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    a[0].x <= b[1].x && b[0].x <= a[1].x && a[0].y <= b[1].y && b[0].y <= a[1].y
}
