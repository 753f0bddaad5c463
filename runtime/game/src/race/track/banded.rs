//! Linear equations whose unknowns form a chain or a ring, and meet only their near neighbours.
//!
//! Solving them takes time in step with their number.

/// Where the two sides of a ring meet, factors die away to subnormal numbers, which are very slow on some processors.
const LEAST_FACTOR: f64 = 1e-100;

/// Symmetric equations in which no unknown meets one that is `WIDTH` or more away.
#[derive(Clone)]
pub(super) struct Banded<const WIDTH: usize> {
    /// The lower half: `columns[j][k]` is at row `j + k`. Spare ones at the end let every step be of one size.
    columns: Vec<[f64; WIDTH]>,
    /// The right-hand sides, and after [`Self::solve`] the unknowns.
    pub values: Vec<f64>,
}

/// Orders `count` links first, last, second, last but one and so on, which keeps a ring's neighbours close.
pub(super) fn folded(link: usize, count: usize) -> usize {
    (2 * link).min(2 * (count - link) - 1)
}

impl<const WIDTH: usize> Banded<WIDTH> {
    pub fn new(unknowns: usize) -> Self {
        Self { columns: vec![[0.0; WIDTH]; unknowns + WIDTH], values: vec![0.0; unknowns + WIDTH] }
    }

    pub fn unknowns(&self) -> usize {
        self.values.len() - WIDTH
    }

    pub fn clear(&mut self) {
        self.columns.fill([0.0; WIDTH]);
        self.values.fill(0.0);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.columns.copy_from_slice(&other.columns);
        self.values.copy_from_slice(&other.values);
    }

    /// Adds to an entry and to its mirror image.
    pub fn add(&mut self, row: usize, column: usize, amount: f64) {
        self.columns[row.min(column)][row.abs_diff(column)] += amount;
    }

    /// The entries from the diagonal down.
    pub fn column(&self, column: usize) -> &[f64; WIDTH] {
        &self.columns[column]
    }

    /// By Gaussian elimination, whose factors take the matrix's place.
    pub fn solve(&mut self) {
        for first in 0..self.unknowns() {
            let (Some(columns), Some(values)) =
                (self.columns[first..].first_chunk_mut(), self.values[first..].first_chunk_mut())
            else {
                break;
            };
            Self::eliminate(columns, values);
        }
        for row in (0..self.unknowns()).rev() {
            let (factors, later) = (&self.columns[row], &self.values[row..row + WIDTH]);
            self.values[row] = (1..WIDTH).rev().fold(later[0], |value, below| value - factors[below] * later[below]);
        }
    }

    /// Takes the first unknown out of the equations after its own.
    fn eliminate(columns: &mut [[f64; WIDTH]; WIDTH], values: &mut [f64; WIDTH]) {
        let (pivots, value) = (columns[0], values[0]);
        let scale = 1.0 / pivots[0].max(f64::EPSILON);
        let factors = pivots.map(|pivot| if pivot.abs() < LEAST_FACTOR { 0.0 } else { pivot * scale });
        for below in 1..WIDTH {
            values[below] -= factors[below] * value;
            for row in 0..WIDTH - below {
                columns[below][row] -= factors[below] * pivots[below + row];
            }
        }
        (columns[0], values[0]) = (factors, value * scale);
    }
}
