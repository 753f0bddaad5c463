//! Lays a level on real land, from an elevation file.
//!
//! The level [keeps](chicane_formats::land) the land round its roads, and the roads take an evened profile of it.
//! The buildings, woods and water of a map can stand on it.

mod areas;
mod buildings;
mod heights;
mod keep;
mod lakes;
mod note;
mod options;
mod placement;
mod profile;
mod roads;
mod stations;
mod woods;

use chicane_formats::elevation::ElevationFile;
use chicane_formats::io::FileError;
use chicane_formats::surroundings::Area;
use chicane_formats::{IdSource, Invalid, Level, key_of};

use self::areas::Areas;
use self::keep::Kept;
pub use self::note::Note;
pub use self::options::{Heightmap, LandOptions};
use self::placement::Placement;
pub use self::placement::middle_of;
use self::roads::Roads;
use self::stations::Stations;
use crate::{Cancel, Cancelled};

/// A level on real land.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Laid {
    /// It is valid, and so can be saved as it is.
    pub level: Level,
    /// What was done, and all that was guessed.
    pub notes: Vec<Note>,
}

/// Why a level can't be laid on an elevation file. Each reads as the end of a sentence that starts with that file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LandError {
    /// The level has no road to keep the land round.
    #[error("has no road to lie under: draw or import one first")]
    NoRoad,
    /// The file has a place on Earth, and the level has none.
    #[error("can't be placed, because the track doesn't say where on Earth it is")]
    NoLocation,
    /// The file is a heightmap, and no size was given.
    #[error("is a heightmap, which doesn't say how large it is")]
    NoSize,
    /// An option is outside its limits.
    #[error("can't have a {0} of {1}")]
    OutOfRange(&'static str, f64),
    /// Some of the road lies outside the file.
    #[error("doesn't cover the track: the file reaches {file}, and the track {track}")]
    NotCovered {
        /// The file's extent, in words.
        file: String,
        /// The roads' extent, in words.
        track: String,
    },
    /// The file has a gap under this share of the road.
    #[error("has no heights under {:.0}% of the road, which is too much to fill in", .0 * 100.0)]
    MostlyGaps(f64),
    /// The file is damaged, or is past a limit.
    #[error("{}", .0.message)]
    File(#[from] FileError),
    /// The level that came out breaks one of the format's limits.
    #[error("makes a level in which {0}")]
    Invalid(#[from] Invalid),
    /// The caller stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Gives `level` the land that `file` has round its roads, in place of its seeded hills or any earlier land.
pub fn lay(level: &Level, file: &mut ElevationFile, options: &LandOptions, cancel: &Cancel) -> Result<Laid, LandError> {
    options.check()?;
    let (mut level, mut notes) = (level.clone(), Vec::new());
    let mut roads = Roads::default();
    let network = roads.build(&level);
    if !level.mode.has_road() || network.main().road.is_empty() {
        return Err(LandError::NoRoad);
    }
    let stations = Stations::of(&network);

    let placement = Placement::new(&mut level, file, &stations, options, &mut notes)?;
    placement.check_cover(file, &stations)?;
    let kept = Kept::read(file, &placement, &stations, options, &mut notes, cancel)?;
    kept.store_in(&mut level);

    if !options.keeps_road_heights {
        let profiles = profile::evened(&stations, &kept.land, &mut notes, cancel)?;
        let ids = &mut IdSource::seeded(key_of(&(kept.land.key(), network.main().road.key())));
        heights::take(&mut level, &mut roads, &profiles, ids, &mut notes, cancel)?;
    }
    let network = roads.build(&level);
    lakes::level_all(&mut level, &network);
    level.validate()?;
    Ok(Laid { level, notes })
}

/// Puts a map's areas round the roads of a level that knows where it is: buildings as blocks, woods as scatter rules
/// and water as painted lakes. All are kept off the roads.
pub fn surround(
    level: &mut Level,
    areas: &[Area],
    ids: &mut IdSource,
    cancel: &Cancel,
) -> Result<Vec<Note>, Cancelled> {
    let Some(location) = level.location().filter(|_| !areas.is_empty()) else { return Ok(Vec::new()) };
    let network = Roads::default().build(level);
    let (stations, areas) = (Stations::of(&network), Areas::new(areas, location));
    let mut notes = Vec::new();
    buildings::add(level, &areas, &stations, location.scale, ids, &mut notes);
    cancel.check()?;
    woods::add(level, &areas, &stations, &network, ids, &mut notes);
    cancel.check()?;
    lakes::add(level, &areas, &stations, &network, &mut notes);
    Ok(notes)
}
