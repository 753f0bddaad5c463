//! Turns a track file into a level that can be edited by hand, and says what it changed on the way.

mod bridges;
mod centre_line;
mod change;
mod clean;
mod error;
mod features;
mod knots;
mod laps;
mod layouts;
mod line;
mod markers;
mod placing;
mod polygon;
mod race;
mod retrace;
mod role;
mod shape;
mod side_ends;
mod side_roads;

use std::ops::RangeInclusive;
use std::path::Path;

use chicane_formats::io::FileError;
use chicane_formats::track::{NamedTrack, Track};
use chicane_formats::{IdSource, Level, Mode, RoadPlan, Section, TerrainSettings, Tunable, details, key_of, limits};
use glam::DVec2;

use self::centre_line::Source;
pub use self::change::Change;
pub use self::error::ImportError;
pub use self::laps::{Candidate, Candidates, Pick, StartClue};
pub use self::polygon::UnfitCorner;
pub use self::role::RoleGuess;
use crate::{Cancel, Road, land};

/// The overall width of a road whose file gives none.
pub const USUAL_WIDTH_M: f64 = 10.0;
const SHORTEST_ROAD_M: f64 = 50.0;

/// How to read a track. The default takes everything from its file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ImportOptions {
    /// Walls on both edges of the road.
    pub barriers: bool,
    /// From edge to edge, in place of any widths in the file.
    pub width_m: Option<f64>,
    /// The file's own size, unless a scale or a length is given.
    pub size: Size,
    /// The distance over which wobbles are averaged out.
    pub smoothing_m: Option<f64>,
    /// Drives it the other way.
    pub reversed: bool,
    /// Makes it a loop or a stage, whatever its ends suggest.
    pub closed: Option<bool>,
}

impl ImportOptions {
    /// The overall widths that an import accepts.
    pub const WIDTHS_M: RangeInclusive<f64> = 0.2..=400.0;
    /// What [`Size::Scale`] may be.
    pub const SCALES: RangeInclusive<f64> = 1e-6..=1e6;
    /// What [`Size::LengthM`] may be.
    pub const LENGTHS_M: RangeInclusive<f64> = SHORTEST_ROAD_M..=limits::ROAD_LENGTH_M;
    /// The smoothing distances that an import accepts. 0 turns smoothing off.
    pub const SMOOTHINGS_M: RangeInclusive<f64> = 0.0..=50.0;

    fn check(&self) -> Result<(), ImportError> {
        let size = match self.size {
            Size::Scale(scale) => ("scale", Some(scale), Self::SCALES),
            Size::LengthM(length_m) => ("length", Some(length_m), Self::LENGTHS_M),
        };
        let figures =
            [size, ("width", self.width_m, Self::WIDTHS_M), ("smoothing", self.smoothing_m, Self::SMOOTHINGS_M)];
        figures.into_iter().try_for_each(|(name, value, range)| match value {
            Some(value) if !range.contains(&value) => Err(ImportError::OutOfRange { name, value, range }),
            _ => Ok(()),
        })
    }
}

/// How large a track is made. Its heights and widths grow with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// The file's figures are multiplied by this.
    Scale(f64),
    /// It is scaled to this length along its centre line.
    LengthM(f64),
}

impl Default for Size {
    fn default() -> Self {
        Self::Scale(1.0)
    }
}

/// A level made from a track file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// It is valid, and so can be saved as it is.
    pub level: Level,
    /// Each way in which the level differs from the file.
    pub changes: Vec<Change>,
    /// The file's own centre line, on the level's map. It is empty for sections.
    pub source_line: Vec<DVec2>,
    /// What the file's figures were multiplied by.
    pub scale: f64,
    /// The indices in [`Candidates::lines`] of those that its main road runs along.
    pub lines: Vec<usize>,
    /// Where its origin is, on the file's map at its scale.
    shift: DVec2,
}

/// Reads a track file and makes a level of it, named after the file.
pub fn import_file(path: &Path, options: &ImportOptions) -> Result<Imported, FileError> {
    let imported = import_named(&NamedTrack::load(path, None)?, &name_for(path), options, &Cancel::default());
    imported.map_err(|error| FileError::new(path, error))
}

/// The name of the level that a track file makes.
pub fn name_for(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// An imported level in a few words, such as "a loop of 5793 m, with 126 points".
pub fn describe(level: &Level, road: &Road) -> String {
    let (shape, pieces) = match level.mode {
        Mode::Race if road.is_closed() => ("a loop", "points"),
        Mode::Race => ("a stage", "points"),
        _ => ("an arcade road", "sections"),
    };
    let side_roads = match level.side_roads().len() {
        0 => String::new(),
        1 => " and 1 side road".to_owned(),
        count => format!(" and {count} side roads"),
    };
    format!("{shape} of {:.0} m, with {} {pieces}{side_roads}", road.length_m(), road.pieces().len())
}

/// Makes an arcade level from sections, or a race level from a centre line. The same track gives the same ids.
pub fn import(track: &Track, name: &str, options: &ImportOptions, cancel: &Cancel) -> Result<Imported, ImportError> {
    import_named(&NamedTrack::plain(track.clone()), name, options, cancel)
}

/// The same as [`import`], with all else that the file says: names, tags, banks and corner radii.
pub fn import_named(
    named: &NamedTrack,
    name: &str,
    options: &ImportOptions,
    cancel: &Cancel,
) -> Result<Imported, ImportError> {
    import_picked(named, &Candidates::of(named, cancel)?, &Pick::Best, name, options, cancel)
}

/// The same, for any of its laps or stages. `candidates` must be this track's.
pub fn import_picked(
    named: &NamedTrack,
    candidates: &Candidates,
    pick: &Pick,
    name: &str,
    options: &ImportOptions,
    cancel: &Cancel,
) -> Result<Imported, ImportError> {
    options.check()?;
    let ids = &mut IdSource::seeded(key_of(&named.track));
    let scale = if let Size::Scale(scale) = options.size { scale } else { 1.0 };
    let (chosen, candidate) = match &named.track {
        Track::Survey(_) => Some(candidates.choose(pick, scale, options.closed.is_some())?).unzip(),
        Track::Sections(_) => (None, None),
    };
    let mut imported = match (&named.track, &chosen) {
        (Track::Sections(sections), _) => arcade_level(sections, name, options, ids)?,
        (Track::Survey(survey), Some(chosen)) if named.corner_radii_m.iter().all(|radius_m| *radius_m == 0.0) => {
            race::level(Source { survey, named, chosen, scale: candidates.scale }, name, options, ids, cancel)?
        }
        (Track::Survey(survey), _) => polygon::race_level(survey, named, name, options, ids)?,
    };
    if let Some(candidate) = candidate {
        imported.lines = candidate.lines;
        calm_the_land(&mut imported.level);
    }
    if let Pick::LapLengthM(length_m) = *pick {
        check_lap_length(&imported, length_m, scale)?;
    }
    let level = &mut imported.level;
    for road in &mut level.roads {
        (road.style.left_barrier, road.style.right_barrier) = (options.barriers, options.barriers);
    }
    let notes = land::surround(level, &named.areas, ids, cancel)?;
    imported.changes.extend(notes.into_iter().map(Change::Surrounded));
    if let Some(credit) = named.credit {
        level.set_detail(&details::CREDIT, level.id, credit.to_owned());
        imported.changes.push(Change::Credited(credit.to_owned()));
    }
    imported.level.validate()?;
    Ok(imported)
}

/// A lone line shows its true length, and whether it is a lap, only once it is a road.
fn check_lap_length(imported: &Imported, length_m: f64, scale: f64) -> Result<(), ImportError> {
    let road = imported.level.road().map(|plan| Road::of_plan_in(&imported.level, plan)).unwrap_or_default();
    match road.is_closed().then(|| road.length_m() * scale / imported.scale) {
        Some(lap_m) if (lap_m / length_m - 1.0).abs() <= laps::LAP_LENGTH_SLACK => Ok(()),
        nearest_m => Err(ImportError::NoLapOfLength { length_m, nearest_m }),
    }
}

/// A real place has no crags or lakes by chance. So the hills are low, and the water is below their deepest hollow.
fn calm_the_land(level: &mut Level) {
    const GENTLE_HILLS_M: f64 = 7.0;
    let lowest_m = level.roads.iter().flat_map(RoadPlan::points).map(|point| point.y_m).fold(0.0, f64::min);
    let terrain = &mut level.settings_mut().terrain;
    terrain.hill_height_m = GENTLE_HILLS_M;
    let field = TerrainSettings::FIELDS.iter().find(|field| field.name == "water_level_m");
    let least_m = field.map_or(f64::MIN, |field| *field.range.start());
    terrain.water_level_m = (lowest_m - 2.0 * terrain.hill_height_m).floor().max(least_m);
}

fn arcade_level(
    sections: &[Section],
    name: &str,
    options: &ImportOptions,
    ids: &mut IdSource,
) -> Result<Imported, ImportError> {
    if (ImportOptions { barriers: false, width_m: None, ..*options }) != ImportOptions::default() {
        return Err(ImportError::SectionsReshaped);
    }
    let mut level = Level::new(name, Mode::Arcade, ids);
    let sections = sections.iter().map(|section| {
        let half_m = options.width_m.map_or(section.left_m, |width_m| width_m / 2.0);
        Section { id: ids.fresh(), left_m: half_m, right_m: half_m, ..*section }
    });
    let sections = sections.collect();
    level.roads.push(RoadPlan::from_sections(ids.fresh(), sections));
    Ok(Imported {
        level,
        changes: Vec::new(),
        source_line: Vec::new(),
        scale: 1.0,
        lines: Vec::new(),
        shift: DVec2::ZERO,
    })
}
