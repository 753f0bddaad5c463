//! Turns a track file into a level that can be edited by hand, and says what it changed on the way.

mod bridges;
mod centre_line;
mod change;
mod clean;
mod gather;
mod graph;
mod knots;
mod line;
mod markers;
mod placing;
mod polygon;
mod role;
mod shape;
mod side_ends;
mod side_roads;
mod trails;
mod untangle;

use std::ops::RangeInclusive;
use std::path::Path;

use chicane_formats::io::FileError;
use chicane_formats::track::{NamedTrack, Survey, Track, Units};
use chicane_formats::{IdSource, Invalid, Level, Mode, RoadPlan, Section, TerrainSettings, Tunable, key_of, limits};
use glam::DVec2;

use self::centre_line::CentreLine;
pub use self::change::Change;
pub use self::polygon::UnfitCorner;
pub use self::role::RoleGuess;
use self::side_roads::Treatment;
use crate::{Cancel, Cancelled, Road};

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
}

/// Why a track can't become a level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// An option is outside its limits.
    #[error("the {name} is {value}, but its limits are {} and {}", range.start(), range.end())]
    OutOfRange {
        /// The option, as a message names it.
        name: &'static str,
        /// What it was set to.
        value: f64,
        /// What it may be.
        range: RangeInclusive<f64>,
    },
    /// The line is only this many metres long.
    #[error(
        "its line is {0:.1} m long, and a road needs {SHORTEST_ROAD_M} m: if it isn't in metres, give its scale or length"
    )]
    TooShort(f64),
    /// The line is this many metres long, which is past the limit for a road.
    #[error("{:.1} km of road is past the limit of {} km: if it isn't in metres, give its scale or length", .0 / 1000.0, limits::ROAD_LENGTH_M / 1000.0)]
    TooLong(f64),
    /// The line crosses itself more than this many times.
    #[error("its line crosses itself more than the limit of {0} times, so it can't be one track")]
    Tangled(usize),
    /// An option that reshapes a centre line was given for a table of sections.
    #[error("sections are taken as they are: only a width and barriers can be set for them")]
    SectionsReshaped,
    /// Smoothing was asked for a table with corner radii.
    #[error("its corners have exact radii, so it can't be smoothed")]
    PolygonSmoothed,
    /// Some of a polygon's corners need more of the straights beside them than there is.
    #[error("{}: give smaller radii, or move the corners apart", listed(.0))]
    UnfitCorners(Vec<UnfitCorner>),
    /// The level that came out breaks one of the format's limits.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The caller stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// The first few, and a count of the rest.
fn listed(things: &[impl ToString]) -> String {
    const MOST: usize = 6;
    let rest = (things.len() > MOST).then(|| format!("and {} more", things.len() - MOST));
    things.iter().take(MOST).map(ToString::to_string).chain(rest).collect::<Vec<_>>().join("; ")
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

/// The same as [`import`], with all else that the file says: names, banks and corner radii.
pub fn import_named(
    named: &NamedTrack,
    name: &str,
    options: &ImportOptions,
    cancel: &Cancel,
) -> Result<Imported, ImportError> {
    options.check()?;
    let ids = &mut IdSource::seeded(key_of(&named.track));
    let mut imported = match &named.track {
        Track::Sections(sections) => arcade_level(sections, name, options, ids)?,
        Track::Survey(survey) if named.corner_radii_m.iter().any(|radius_m| *radius_m > 0.0) => {
            polygon::race_level(survey, named, name, options, ids)?
        }
        Track::Survey(survey) => race_level(survey, named, name, options, ids, cancel)?,
    };
    for road in &mut imported.level.roads {
        (road.style.left_barrier, road.style.right_barrier) = (options.barriers, options.barriers);
    }
    if matches!(named.track, Track::Survey(_)) {
        drain_lakes(&mut imported.level);
    }
    imported.level.validate()?;
    Ok(imported)
}

/// A real place has no crags or lakes by chance. So the hills are low, and the water is below their deepest hollow.
fn drain_lakes(level: &mut Level) {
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
    Ok(Imported { level, changes: Vec::new(), source_line: Vec::new(), scale: 1.0 })
}

fn race_level(
    survey: &Survey,
    named: &NamedTrack,
    name: &str,
    options: &ImportOptions,
    ids: &mut IdSource,
    cancel: &Cancel,
) -> Result<Imported, ImportError> {
    let CentreLine { mut line, sides, smoothing_m, source_line, mut changes, noisy, scale, location } =
        CentreLine::at_size(survey, named, options, cancel)?;
    let limits_grade = noisy || survey.units == Units::Degrees;
    if limits_grade {
        shape::limit_grade(&mut line, &mut changes);
    }
    shape::narrow_hairpins(&mut line, &mut changes);
    if options.width_m.is_none() && survey.points().any(|point| point.widths_m.is_some()) {
        shape::ease_between_edges(&mut line);
    }
    cancel.check()?;
    let bridges = bridges::raise(&mut line, &mut changes)?;
    let mut points = knots::fit(&line, noisy, limits_grade, cancel)?;
    knots::unfold(&mut points, line.closed, &mut changes);

    let mut level = Level::new(name, Mode::Race, ids);
    points.iter_mut().for_each(|point| point.id = ids.fresh());
    let plan = RoadPlan::from_points(ids.fresh(), points, line.closed);
    let road = Road::of_plan(&plan);
    level.roads.push(plan);
    let treatment = Treatment { smoothing_m, noisy, limits_grade, reversed: options.reversed };
    let network = side_roads::add(&mut level, &road, sides, treatment, &mut changes, ids, cancel)?;
    markers::add(&mut level, &network, None, &mut changes, ids);
    bridges::add_spans(&mut level, &road, &bridges, ids);
    level.set_location(location);
    Ok(Imported { level, changes, source_line, scale })
}
