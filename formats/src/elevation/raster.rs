//! A part of a file in memory, with its gaps filled.

use super::window::{Axis, Window};
use crate::land::smooth_between;

/// How often the filled values are evened out, at each scale.
const RELAXATIONS: usize = 4;

/// The values in a box of a file's pixels.
pub struct Raster {
    columns: Axis,
    rows: Axis,
    grid: Grid,
    is_known: Vec<bool>,
}

impl Raster {
    pub(super) fn new(Window { columns, rows, values }: Window) -> Self {
        let is_known = values.iter().map(|value| !value.is_nan()).collect();
        let mut grid = Grid { columns: columns.count, rows: rows.count, values };
        grid.fill_gaps();
        Self { columns, rows, grid, is_known }
    }

    /// The value at a pixel, on a smooth surface through those that were read.
    pub fn value_at(&self, pixel: [f64; 2]) -> f64 {
        let [column, row] = self.place_of(pixel);
        smooth_between(column, row, |column, row| self.grid.at(column, row).into())
    }

    /// Whether the file has a value of its own at a pixel.
    pub fn is_known(&self, pixel: [f64; 2]) -> bool {
        let [column, row] = self.place_of(pixel).map(|at| at.round() as i64);
        self.is_known[self.grid.index(column, row)]
    }

    fn place_of(&self, [column, row]: [f64; 2]) -> [f64; 2] {
        [(column, self.columns), (row, self.rows)].map(|(pixel, axis)| (pixel - axis.first as f64) / axis.step as f64)
    }
}

struct Grid {
    columns: usize,
    rows: usize,
    values: Vec<f32>,
}

impl Grid {
    /// A place outside the grid takes the nearest one inside.
    fn index(&self, column: i64, row: i64) -> usize {
        row.clamp(0, self.rows as i64 - 1) as usize * self.columns + column.clamp(0, self.columns as i64 - 1) as usize
    }

    fn at(&self, column: i64, row: i64) -> f32 {
        self.values[self.index(column, row)]
    }

    /// Stretches a skin over each gap. A grid of half the size is filled first, so a wide gap costs no more.
    fn fill_gaps(&mut self) {
        let gaps: Vec<u32> =
            (0..self.values.len() as u32).filter(|&index| self.values[index as usize].is_nan()).collect();
        if gaps.len() == self.values.len() {
            self.values.fill(0.0);
            return;
        }
        if gaps.is_empty() {
            return;
        }
        let mut half = self.halved();
        half.fill_gaps();
        let columns = self.columns as u32;
        let place = |index: u32| (i64::from(index % columns), i64::from(index / columns));
        for &gap in &gaps {
            let (column, row) = place(gap);
            self.values[gap as usize] = half.at(column / 2, row / 2);
        }
        for _ in 0..RELAXATIONS {
            for &gap in &gaps {
                let (column, row) = place(gap);
                let sides = self.at(column - 1, row) + self.at(column + 1, row);
                self.values[gap as usize] = (sides + self.at(column, row - 1) + self.at(column, row + 1)) / 4.0;
            }
        }
    }

    /// Each value is the mean of those that are known among four.
    fn halved(&self) -> Self {
        let (columns, rows) = (self.columns.div_ceil(2), self.rows.div_ceil(2));
        let mut values = Vec::with_capacity(columns * rows);
        for row in 0..rows as i64 {
            for column in 0..columns as i64 {
                let four =
                    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| self.at(2 * column + east, 2 * row + south));
                let known = four.iter().filter(|value| !value.is_nan());
                values.push(known.clone().sum::<f32>() / known.count() as f32);
            }
        }
        Self { columns, rows, values }
    }
}
