//! Linear equations whose unknowns form a chain or a ring, and meet only their near neighbours.
//!
//! Solving them takes time in step with their number.

/// The lower half of a symmetric matrix: `rows[i][k]` is its entry at row `i` and column `i - k`.
pub(super) type Banded<const WIDTH: usize> = [[f64; WIDTH]];

/// Orders `count` links first, last, second, last but one and so on, which keeps a ring's neighbours close.
pub(super) fn folded(link: usize, count: usize) -> usize {
    (2 * link).min(2 * (count - link) - 1)
}

/// Solves `matrix * x = values`. The Cholesky factors take the matrix's place, and `x` takes that of the values.
pub(super) fn solve<const WIDTH: usize>(matrix: &mut Banded<WIDTH>, values: &mut [f64]) {
    let count = matrix.len();
    for row in 0..count {
        let (done, later) = matrix.split_at_mut(row + 1);
        let scale = 1.0 / done[row][0].max(f64::EPSILON).sqrt();
        // The main diagonal is kept as its reciprocal.
        done[row][0] = scale;
        values[row] *= scale;
        // From the far end, as each later row has them.
        let mut column = [0.0; WIDTH];
        for (below, entries) in (1..WIDTH).zip(later) {
            let factor = entries[below] * scale;
            entries[below] = factor;
            column[WIDTH - below] = factor;
            values[row + below] -= factor * values[row];
            for (entry, other) in entries.iter_mut().zip(&column[WIDTH - below..]) {
                *entry -= factor * other;
            }
        }
    }
    for (row, factors) in matrix.iter().enumerate().rev() {
        values[row] *= factors[0];
        for diagonal in 1..WIDTH.min(row + 1) {
            values[row - diagonal] -= factors[diagonal] * values[row];
        }
    }
}
