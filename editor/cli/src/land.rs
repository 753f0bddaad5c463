//! The flags that lay an imported track on real land.

use std::path::{Path, PathBuf};

use chicane_formats::Level;
use chicane_formats::elevation::ElevationFile;
use chicane_formats::io::FileError;
use chicane_world::Cancel;
use chicane_world::land::{self, Heightmap, LandError, LandOptions};
use clap::ValueHint;

use crate::overwrite;

#[derive(clap::Args)]
#[group(id = "land_flags")]
pub struct Args {
    /// Lay the track on the land of this elevation file (.tif, .hgt or 16-bit .png)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    land: Option<PathBuf>,
    /// Put the middle of the track here, if its file doesn't say where it is
    #[arg(long, value_name = "LON,LAT", requires = "land", allow_hyphen_values = true, value_parser = pair)]
    land_at: Option<[f64; 2]>,
    /// A PNG's size in metres: from west to east, and from black to white
    #[arg(long, value_name = "WIDTH,HEIGHT", requires = "land", value_parser = pair)]
    land_size: Option<[f64; 2]>,
    /// Keep the track file's own heights, in place of the land's
    #[arg(long, requires = "land")]
    keep_heights: bool,
}

impl Args {
    /// Lays `level` on the land, if any was given, and says what that changed. It is to be written to `output`.
    pub fn lay(&self, level: &mut Level, output: &Path) -> anyhow::Result<Vec<String>> {
        let Some(path) = &self.land else { return Ok(Vec::new()) };
        overwrite::refuse_input(output, path)?;
        let mut options = LandOptions::default();
        options.at_deg = self.land_at;
        options.heightmap = self.land_size.map(|[width_m, height_m]| Heightmap::new(width_m, height_m));
        options.keeps_road_heights = self.keep_heights;

        let mut file = ElevationFile::open(path)?;
        let laid = land::lay(level, &mut file, &options, &Cancel::default());
        let laid = laid.map_err(|error| FileError::new(path, format!("{error}{}", advice(&error, &file))))?;
        *level = laid.level;
        Ok(laid.notes.iter().map(ToString::to_string).collect())
    }
}

fn advice(error: &LandError, file: &ElevationFile) -> String {
    match (error, land::middle_of(file)) {
        (LandError::NoLocation, Some([longitude, latitude])) => {
            format!(": add --land-at LON,LAT. The middle of the file is {longitude:.5},{latitude:.5}")
        }
        (LandError::NoSize, _) => {
            ": add --land-size WIDTH,HEIGHT, in metres from west to east and from black to white".into()
        }
        _ => String::new(),
    }
}

fn pair(text: &str) -> Result<[f64; 2], &'static str> {
    let figures = text
        .split_once(',')
        .and_then(|(first, second)| Some([first.trim().parse().ok()?, second.trim().parse().ok()?]));
    figures.ok_or("give two numbers, with a comma between them")
}
