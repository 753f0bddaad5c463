//! Readers for elevation files: GeoTIFF, SRTM `.hgt` and 16-bit PNG.
//!
//! Such a file can be far larger than the track, so opening one reads only its header, and [`ElevationFile::read`]
//! unpacks only what it is asked for. A *pixel* here is a (column, row) that is whole at the middle of a pixel.

mod geo_keys;
mod georeference;
mod geotiff;
mod heightmap;
mod raster;
mod samples;
mod shared_file;
mod srtm;
mod window;

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

pub use self::georeference::Georeference;
pub use self::raster::Raster;
use self::window::Window;
use crate::io::FileError;

/// The most pixels along one side of a file.
const MOST_SIDE_PX: u32 = 1_000_000;
/// The most that is unpacked from one file.
const MOST_UNPACKED_BYTES: u64 = 1 << 30;

trait Bytes: BufRead + Seek + Send {}
impl<T: BufRead + Seek + Send> Bytes for T {}

/// What is wrong with a file, as the end of a sentence that starts with its name.
type Fault = String;

/// The pixels of one kind of file.
trait Pixels {
    /// Gives the window every row that it wants, or stops early once `is_cancelled`.
    fn read(&mut self, window: &mut Window, is_cancelled: &dyn Fn() -> bool) -> Result<(), Fault>;
}

struct Opened {
    size_px: [u32; 2],
    georeference: Option<Georeference>,
    pixels: Box<dyn Pixels>,
}

/// An open elevation file.
pub struct ElevationFile {
    path: PathBuf,
    opened: Opened,
}

impl ElevationFile {
    /// Opens a file of the kind that its ending stands for.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|error| FileError::new(path, unreadable(error)))?;
        Self::from_reader(path, BufReader::new(file))
    }

    /// The same, for a file whose contents come from `reader`.
    pub fn from_reader(path: &Path, reader: impl BufRead + Seek + Send + 'static) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let opened = match name.rsplit_once('.').map(|(_, ending)| ending) {
            Some("tif" | "tiff") => geotiff::open(Box::new(reader)),
            Some("hgt") => srtm::open(&name, Box::new(reader)),
            Some("png") => heightmap::open(Box::new(reader)),
            Some("zip" | "gz") => Err("is an archive: unpack it, and give the elevation file that is in it".into()),
            _ => Err("is not an elevation file: its name must end in .tif, .tiff, .hgt or .png".into()),
        };
        Ok(Self { path: path.to_owned(), opened: opened.map_err(|fault| FileError::new(path, fault))? })
    }

    /// Where it was opened from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its columns and its rows.
    pub fn size_px(&self) -> [u32; 2] {
        self.opened.size_px
    }

    /// Where on Earth its pixels are. A PNG heightmap has no place, and its values run from 0 for black to 1 for
    /// white. Those of any other file are metres.
    pub fn georeference(&self) -> Option<&Georeference> {
        self.opened.georeference.as_ref()
    }

    /// Reads the box between two pixels, which may reach outside the file. It takes one pixel in `step` each way, or
    /// fewer if that would be too many. What the file lacks is filled in.
    pub fn read(
        &mut self,
        corners: [[f64; 2]; 2],
        step: u32,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Raster, FileError> {
        let mut window = Window::new(corners, step);
        self.opened.pixels.read(&mut window, is_cancelled).map_err(|fault| FileError::new(&self.path, fault))?;
        Ok(Raster::new(window))
    }
}

fn unreadable(error: impl std::fmt::Display) -> Fault {
    format!("can't be read: {error}")
}

fn check_size([columns, rows]: [u32; 2]) -> Result<(), Fault> {
    if columns.max(rows) > MOST_SIDE_PX {
        return Err(format!("is {columns} by {rows} pixels, which is past the limit of {MOST_SIDE_PX} along a side"));
    }
    Ok(())
}

fn check_unpacked(bytes: u64) -> Result<(), Fault> {
    if bytes > MOST_UNPACKED_BYTES {
        let (needed, limit) = (bytes >> 20, MOST_UNPACKED_BYTES >> 20);
        return Err(format!(
            "unpacks to {needed} MiB round the track, which is past the limit of {limit} MiB: crop it, or save it with larger pixels"
        ));
    }
    Ok(())
}
