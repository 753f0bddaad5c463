//! From a file's bytes to heights.

use std::io::SeekFrom;
use std::ops::Range;

use super::window::Window;
use super::{Bytes, Fault, unreadable};

/// No land is this far from sea level. Files mark a gap with such a figure, and don't always say which.
const FARTHEST_FROM_SEA_M: f64 = 9_000.0;

#[derive(Clone, Copy)]
pub(super) enum Number {
    I16,
    U16,
    I32,
    U32,
    F32,
    F64,
}

/// How a file spells a height.
#[derive(Clone, Copy)]
pub(super) struct Samples {
    pub number: Number,
    pub is_big_endian: bool,
    /// From one pixel to the next. The height is the first of a pixel's numbers.
    pub pixel_bytes: usize,
    pub no_data: Option<f64>,
    /// A height in metres is the number times this, plus the offset.
    pub scale: f64,
    pub offset_m: f64,
}

impl Samples {
    /// The height of one pixel of a row, or NaN for a gap.
    pub fn height_m(&self, row: &[u8], pixel: usize) -> f32 {
        let bytes = &row[pixel * self.pixel_bytes..];
        let number = match self.number {
            Number::I16 => i16::from_le_bytes(self.little_endian(bytes)).into(),
            Number::U16 => u16::from_le_bytes(self.little_endian(bytes)).into(),
            Number::I32 => i32::from_le_bytes(self.little_endian(bytes)).into(),
            Number::U32 => u32::from_le_bytes(self.little_endian(bytes)).into(),
            Number::F32 => f32::from_le_bytes(self.little_endian(bytes)).into(),
            Number::F64 => f64::from_le_bytes(self.little_endian(bytes)),
        };
        let height_m = number * self.scale + self.offset_m;
        // The mark is written as text, which may have more digits than the pixels do.
        let is_marked = self.no_data.is_some_and(|mark| mark as f32 == number as f32);
        if height_m.abs() < FARTHEST_FROM_SEA_M && !is_marked { height_m as f32 } else { f32::NAN }
    }

    fn little_endian<const COUNT: usize>(&self, bytes: &[u8]) -> [u8; COUNT] {
        std::array::from_fn(|index| bytes[if self.is_big_endian { COUNT - 1 - index } else { index }])
    }

    /// Reads the wanted part of a rectangle of pixels that are not compressed, and that start at byte `start`.
    pub fn read_plain(
        &self,
        reader: &mut dyn Bytes,
        start: u64,
        row_px: u64,
        [columns, rows]: [Range<u64>; 2],
        window: &mut Window,
    ) -> Result<(), Fault> {
        let mut wanted = window.columns.within(columns.clone()).map(|(_, offset)| offset as u64);
        let Some(first) = wanted.next() else { return Ok(()) };
        let end = wanted.last().unwrap_or(first) + 1;
        let mut bytes = vec![0; (end - first) as usize * self.pixel_bytes];
        for (row, offset) in window.rows.within(rows) {
            let skipped_bytes = (offset as u64 * row_px + first) * self.pixel_bytes as u64;
            reader.seek(SeekFrom::Start(start.saturating_add(skipped_bytes))).map_err(unreadable)?;
            reader.read_exact(&mut bytes).map_err(cut_short)?;
            window.take(row, columns.start + first..columns.start + end, |pixel| self.height_m(&bytes, pixel));
        }
        Ok(())
    }
}

pub(super) fn cut_short(error: std::io::Error) -> Fault {
    match error.kind() {
        std::io::ErrorKind::UnexpectedEof => "is cut short: copy or download it again".into(),
        _ => unreadable(error),
    }
}
