//! A 16-bit PNG, from black for the lowest ground to white for the highest. A clear pixel is a gap.

use png::{BitDepth, ColorType, Decoder, Reader};

use super::window::Window;
use super::{Bytes, Fault, Opened, Pixels, check_size, check_unpacked, unreadable};

struct Heightmap(Box<dyn Bytes>);

pub(super) fn open(reader: Box<dyn Bytes>) -> Result<Opened, Fault> {
    let mut heightmap = Heightmap(reader);
    let size_px = heightmap.rows()?.info().size().into();
    Ok(Opened { size_px, georeference: None, pixels: Box::new(heightmap) })
}

impl Heightmap {
    /// A PNG can only be read from its start.
    fn rows(&mut self) -> Result<Reader<&mut Box<dyn Bytes>>, Fault> {
        self.0.rewind().map_err(unreadable)?;
        let mut decoder = Decoder::new(&mut self.0);
        let header = decoder.read_header_info().map_err(not_png)?;
        check_size(header.size().into())?;
        if header.bit_depth != BitDepth::Sixteen {
            let bits = header.bit_depth as u8;
            return Err(format!("has {bits}-bit pixels, which would make terraces: save the heightmap as 16-bit grey"));
        }
        if header.interlaced {
            return Err("is interlaced: save it without that".into());
        }
        decoder.read_info().map_err(not_png)
    }
}

impl Pixels for Heightmap {
    fn read(&mut self, window: &mut Window, is_cancelled: &dyn Fn() -> bool) -> Result<(), Fault> {
        let mut reader = self.rows()?;
        let info = reader.info();
        let (columns, pixel_bytes) = (u64::from(info.width), info.bytes_per_pixel());
        let has_alpha = matches!(info.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
        let wanted: Vec<(usize, usize)> = window.rows.within(0..info.height.into()).collect();
        check_unpacked(wanted.last().map_or(0, |(_, last)| *last as u64 + 1) * columns * pixel_bytes as u64)?;

        let mut rows_read = 0;
        for (row, in_file) in wanted.into_iter().take_while(|_| !is_cancelled()) {
            for _ in rows_read..in_file {
                reader.next_row().map_err(not_png)?;
            }
            rows_read = in_file + 1;
            let bytes = reader.next_row().map_err(not_png)?.ok_or("is cut short")?.data();
            window.take(row, 0..columns, |column| {
                let pixel = &bytes[column * pixel_bytes..][..pixel_bytes];
                let is_clear = has_alpha && pixel.ends_with(&[0, 0]);
                if is_clear {
                    f32::NAN
                } else {
                    f32::from(u16::from_be_bytes([pixel[0], pixel[1]])) / f32::from(u16::MAX)
                }
            });
        }
        Ok(())
    }
}

fn not_png(error: png::DecodingError) -> Fault {
    format!("is not a sound PNG: {error}")
}
