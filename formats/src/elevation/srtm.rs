//! SRTM `.hgt`: a bare square of heights over one degree, whose name gives its south-west corner.

use std::io::SeekFrom;

use super::samples::{Number, Samples};
use super::window::Window;
use super::{Bytes, Fault, Georeference, Opened, Pixels, check_size, unreadable};

const SAMPLES: Samples =
    Samples { number: Number::I16, is_big_endian: true, pixel_bytes: 2, no_data: None, scale: 1.0, offset_m: 0.0 };

struct Srtm {
    reader: Box<dyn Bytes>,
    side_px: u64,
}

/// `name` is in small letters.
pub(super) fn open(name: &str, mut reader: Box<dyn Bytes>) -> Result<Opened, Fault> {
    let corner = (0..name.len()).find_map(|start| corner_named(name.get(start..start + 7)?));
    let [west_deg, south_deg] =
        corner.ok_or("has a name that doesn't say where it is: give it back its own, such as N34W119.hgt")?;
    let bytes = reader.seek(SeekFrom::End(0)).map_err(unreadable)?;
    let side_px = (bytes / 2).isqrt();
    if side_px < 2 || side_px * side_px * 2 != bytes {
        return Err(format!("has {bytes} bytes, which is no square of heights: it may be cut short"));
    }
    let size_px = [u32::try_from(side_px).unwrap_or(u32::MAX); 2];
    check_size(size_px)?;
    // The outermost heights lie on the edges of the degree.
    let pixel_deg = 1.0 / (side_px - 1) as f64;
    let georeference =
        Georeference::new([[pixel_deg, 0.0, west_deg], [0.0, -pixel_deg, south_deg + 1.0]], None, size_px)?;
    Ok(Opened { size_px, georeference: Some(georeference), pixels: Box::new(Srtm { reader, side_px }) })
}

/// The longitude and latitude in a text such as `n34w119`.
fn corner_named(text: &str) -> Option<[f64; 2]> {
    let signed = |text: &str, [plus, minus]: [char; 2]| {
        let degrees = f64::from(text.strip_prefix([plus, minus])?.parse::<u8>().ok()?);
        Some(if text.starts_with(minus) { -degrees } else { degrees })
    };
    let (latitude, longitude) = text.split_at_checked(3)?;
    Some([signed(longitude, ['e', 'w'])?, signed(latitude, ['n', 's'])?])
}

impl Pixels for Srtm {
    fn read(&mut self, window: &mut Window, _: &dyn Fn() -> bool) -> Result<(), Fault> {
        SAMPLES.read_plain(&mut *self.reader, 0, self.side_px, [0..self.side_px, 0..self.side_px], window)
    }
}
