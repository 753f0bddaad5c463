//! The pixels that are wanted from a file, and their values as they come in.

use std::ops::Range;

/// The most values that one window holds.
const MOST_VALUES: f64 = 8e6;
/// No pixel that matters lies farther than this from a file's corner.
const FARTHEST_PX: f64 = 1e12;

/// Evenly spaced columns, or rows.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub first: i64,
    pub step: i64,
    pub count: usize,
}

impl Axis {
    fn new([low, high]: [f64; 2], step: i64) -> Self {
        // Two more at each end, for a smooth surface up to the edge.
        let first = (low.floor() as i64).div_euclid(step) - 2;
        let last = (high.ceil() as i64).div_euclid(step) + 3;
        Self { first: first * step, step, count: (last - first + 1) as usize }
    }

    /// Those among the file's `pixels`: each one's index here, and its index in that range.
    pub fn within(self, pixels: Range<u64>) -> impl ExactSizeIterator<Item = (usize, usize)> {
        let index_from = |pixel: u64| {
            (pixel as i64 - self.first + self.step - 1).div_euclid(self.step).clamp(0, self.count as i64) as usize
        };
        let indices = index_from(pixels.start)..index_from(pixels.end);
        indices.map(move |index| (index, (self.first + index as i64 * self.step - pixels.start as i64) as usize))
    }
}

pub(super) struct Window {
    pub columns: Axis,
    pub rows: Axis,
    /// Row by row. One that the file hasn't given is NaN.
    pub values: Vec<f32>,
}

impl Window {
    pub fn new([a, b]: [[f64; 2]; 2], step: u32) -> Self {
        let held = |pixel: f64| if pixel.is_nan() { 0.0 } else { pixel.clamp(-FARTHEST_PX, FARTHEST_PX) };
        let ends = [0, 1].map(|axis| [held(a[axis]).min(held(b[axis])), held(a[axis]).max(held(b[axis]))]);
        let [across, down] = ends.map(|[low, high]| high - low + 1.0);
        let least_step = (across * down / MOST_VALUES).sqrt().max(across.max(down) / MOST_VALUES.sqrt() / 8.0);
        let [columns, rows] = ends.map(|ends| Axis::new(ends, (least_step.ceil() as i64).max(step.max(1).into())));
        Self { columns, rows, values: vec![f32::NAN; columns.count * rows.count] }
    }

    /// Takes what it wants of the file's `columns` into one of its own rows. `value` counts from the first of them.
    pub fn take(&mut self, row: usize, columns: Range<u64>, value: impl Fn(usize) -> f32) {
        let values = &mut self.values[row * self.columns.count..];
        for (index, offset) in self.columns.within(columns) {
            values[index] = value(offset);
        }
    }
}
