//! Finds the shapes near a place: a sorted list of map squares, each divided into cells.

use std::sync::Arc;

use chicane_formats::key_of;
use glam::{DVec2, IVec2, UVec2};

use super::{Chunk, Fence, Floor, Part};
use crate::memo::Memo;

pub const CELL_M: f64 = 4.0;
/// Cells along one side of a square.
const SIDE: i32 = 8;
const CELLS: usize = (SIDE * SIDE) as usize;
const SQUARE_M: f64 = CELL_M * SIDE as f64;
/// The most squares that chunks may cover, counted once for each chunk.
const MOST_SQUARES: f64 = 2e6;
/// A point this close outside a shape may still count as on it.
const ROUNDING_M: f64 = 1e-3;

pub struct Grid {
    /// Sorted, and in step with `squares`.
    places: Vec<[i32; 2]>,
    squares: Vec<Arc<Square>>,
    /// Where the squares of each x start among those, from the least x to one past the greatest.
    columns: Vec<usize>,
}

pub struct Square {
    chunks: Vec<Arc<Chunk>>,
    floors: CellLists,
    fences: CellLists,
    /// The floors that are ramps, which a ray can hit.
    ramps: CellLists,
}

/// The shapes of each cell of a square.
struct CellLists {
    starts: [u32; CELLS + 1],
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    chunk: u32,
    /// Within that chunk.
    index: u32,
    /// A cell at a junction has hundreds of small floors, and this rules most of them out without fetching them.
    parts: Parts,
}

/// Some of the sixteen equal parts of a cell, a bit each, row by row.
type Parts = u16;

/// The parts of the cell at `corner` that a map box touches. One outside it counts as at its edge.
#[inline]
fn parts_under(corner: DVec2, bounds: [DVec2; 2]) -> Parts {
    let [low, high] = bounds.map(|map| ((map - corner) * (4.0 / CELL_M)).as_uvec2().min(UVec2::splat(3)));
    let columns: Parts = (2 << high.x) - (1 << low.x);
    let rows = (16_u32 << (4 * high.y)) - (1 << (4 * low.y));
    (columns * 0x1111) & rows as Parts
}

/// The shapes that may reach into one cell.
#[derive(Clone, Copy)]
pub struct Cell<'grid> {
    square: &'grid Square,
    index: usize,
    corner: DVec2,
}

/// The squares of side `side_m` that a map box touches.
pub fn squares_over([low, high]: [DVec2; 2], side_m: f64) -> impl Iterator<Item = IVec2> {
    let (low, high) = (square_of(low, side_m), square_of(high, side_m));
    (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| IVec2::new(x, z)))
}

#[inline]
pub fn square_of(map: DVec2, side_m: f64) -> IVec2 {
    // Without SSE4, `floor` is a library call, and this is in every query.
    let floor = |value: f64| (value as i32).saturating_sub(i32::from(value < f64::from(value as i32)));
    IVec2::new(floor(map.x / side_m), floor(map.y / side_m))
}

impl Grid {
    pub fn is_too_large(chunks: &[Arc<Chunk>]) -> bool {
        let squares = |chunk: &Arc<Chunk>| ((chunk.bounds[1] - chunk.bounds[0]) / SQUARE_M + 1.0).element_product();
        chunks.iter().map(squares).sum::<f64>() > MOST_SQUARES
    }

    pub fn new(chunks: &[Arc<Chunk>], cache: &mut Memo<Arc<Square>>) -> Self {
        let members =
            chunks.iter().flat_map(|chunk| squares_over(chunk.bounds, SQUARE_M).map(move |square| (square, chunk)));
        let mut members: Vec<(IVec2, &Arc<Chunk>)> = members.collect();
        members.sort_by_key(|(square, _)| square.to_array());
        let squares = members.chunk_by(|a, b| a.0 == b.0).map(|members| {
            let (square, chunks) = (members[0].0, members.iter().map(|(_, chunk)| *chunk));
            let key = key_of(&(square, chunks.clone().map(|chunk| chunk.key).collect::<Vec<_>>()));
            (square.to_array(), cache.get_or_make(key, || Arc::new(Square::new(square, chunks.cloned().collect()))))
        });
        let (places, squares): (Vec<[i32; 2]>, _) = squares.unzip();
        cache.sweep();
        let xs = places.first().zip(places.last()).map_or(0..0, |(first, last)| first[0]..last[0] + 2);
        let columns = xs.map(|x| places.partition_point(|place| place[0] < x)).collect();
        Self { places, squares, columns }
    }

    #[inline]
    pub fn cell(&self, cell: IVec2) -> Option<Cell<'_>> {
        let square = IVec2::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE));
        let column = usize::try_from(square.x - self.places.first()?[0]).ok()?;
        let &[start, end] = self.columns.get(column..)?.first_chunk()?;
        let found = start + self.places[start..end].binary_search_by_key(&square.y, |place| place[1]).ok()?;
        let index = cell.x.rem_euclid(SIDE) + cell.y.rem_euclid(SIDE) * SIDE;
        Some(Cell { square: &self.squares[found], index: index as usize, corner: cell.as_dvec2() * CELL_M })
    }

    #[inline]
    pub fn cell_at(&self, map: DVec2) -> Option<Cell<'_>> {
        self.cell(square_of(map, CELL_M))
    }
}

impl Square {
    fn new(square: IVec2, chunks: Vec<Arc<Chunk>>) -> Self {
        let floors = || {
            let numbered = (0..).zip(&chunks);
            numbered.flat_map(|(at, chunk)| (0..).zip(&chunk.floors).map(move |(index, floor)| ([at, index], floor)))
        };
        let fences = (0..)
            .zip(&chunks)
            .flat_map(|(at, chunk)| (0..).zip(&chunk.fences).map(move |(index, fence)| ([at, index], fence)));
        let ramps = floors().filter(|(_, floor)| floor.part == Part::Ramp);
        Self {
            // The box of a slanting road's triangle has many times its area.
            floors: CellLists::new(square, floors(), Floor::bounds, Floor::may_touch),
            fences: CellLists::new(square, fences, Fence::bounds, |_, _| true),
            ramps: CellLists::new(square, ramps, Floor::bounds, |_, _| true),
            chunks,
        }
    }
}

impl CellLists {
    fn new<'chunk, Shape: 'chunk>(
        square: IVec2,
        shapes: impl Iterator<Item = ([u32; 2], &'chunk Shape)>,
        bounds: impl Fn(&Shape) -> [DVec2; 2],
        may_touch: impl Fn(&Shape, [DVec2; 2]) -> bool,
    ) -> Self {
        let mut entries = Vec::new();
        for ([chunk, index], shape) in shapes {
            let bounds = bounds(shape);
            let [low, high] = bounds.map(|corner| square_of(corner, CELL_M).saturating_sub(square * SIDE));
            for z in low.y.max(0)..=high.y.min(SIDE - 1) {
                for x in low.x.max(0)..=high.x.min(SIDE - 1) {
                    let corner = (square * SIDE + IVec2::new(x, z)).as_dvec2() * CELL_M;
                    if may_touch(shape, [corner, corner + CELL_M]) {
                        let parts = parts_under(corner, [bounds[0] - ROUNDING_M, bounds[1] + ROUNDING_M]);
                        entries.push(((x + z * SIDE) as usize, Entry { chunk, index, parts }));
                    }
                }
            }
        }
        let mut starts = [0; CELLS + 1];
        entries.iter().for_each(|(cell, _)| starts[cell + 1] += 1);
        (0..CELLS).for_each(|cell| starts[cell + 1] += starts[cell]);
        let (mut next, mut sorted) = (starts, vec![Entry::default(); entries.len()]);
        for (cell, entry) in entries {
            sorted[next[cell] as usize] = entry;
            next[cell] += 1;
        }
        Self { starts, entries: sorted }
    }

    #[inline]
    fn of(&self, cell: usize, parts: Parts) -> impl Iterator<Item = &Entry> {
        let entries = &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        entries.iter().filter(move |entry| entry.parts & parts != 0)
    }
}

impl<'grid> Cell<'grid> {
    /// Those that may cover a place in it.
    #[inline]
    pub fn floors_near(self, map: DVec2) -> impl Iterator<Item = &'grid Floor> {
        self.floors_in(&self.square.floors, parts_under(self.corner, [map; 2]))
    }

    #[inline]
    pub fn ramps(self) -> impl Iterator<Item = &'grid Floor> {
        self.floors_in(&self.square.ramps, Parts::MAX)
    }

    #[inline]
    pub fn fences(self) -> impl Iterator<Item = &'grid Fence> {
        self.fences_in(Parts::MAX)
    }

    /// Those that may touch a map box within it.
    #[inline]
    pub fn fences_near(self, bounds: [DVec2; 2]) -> impl Iterator<Item = &'grid Fence> {
        self.fences_in(parts_under(self.corner, bounds))
    }

    #[inline]
    fn fences_in(self, parts: Parts) -> impl Iterator<Item = &'grid Fence> {
        let chunks = &self.square.chunks;
        self.square.fences.of(self.index, parts).map(|entry| &chunks[entry.chunk as usize].fences[entry.index as usize])
    }

    #[inline]
    fn floors_in(self, lists: &'grid CellLists, parts: Parts) -> impl Iterator<Item = &'grid Floor> {
        let chunks = &self.square.chunks;
        lists.of(self.index, parts).map(|entry| &chunks[entry.chunk as usize].floors[entry.index as usize])
    }
}
