//! Readers for track files made elsewhere. They report what a file says, and leave cleaning it to `chicane-world`.

mod drawing;
mod facts;
mod geojson;
mod gpx;
mod kml;
mod osm;
mod reading;
mod table;
mod xml;

use std::path::Path;

use serde::Serialize;

pub use self::facts::{LineFacts, OPENSTREETMAP_CREDIT};
pub use self::table::DecimalMark;
use crate::io::{self, FileError, TextError, TextPosition};
use crate::surroundings::Area;
use crate::{Section, limits};

/// The most points that a track file may hold.
const MOST_POINTS: usize = 2_000_000;
/// The most lines. Of a map, only the roads count.
const MOST_LINES: usize = 50_000;

/// The kinds of track file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackFormat {
    /// A table of points or of sections.
    Csv,
    /// Lines or polygons, in longitude and latitude. An Overpass answer, whose name also ends in `.json`, is read too.
    GeoJson,
    /// A GPS receiver's tracks or routes.
    Gpx,
    /// Lines or rings from a map program.
    Kml,
    /// The paths of a drawing.
    Svg,
    /// OpenStreetMap's ways, as XML or as Overpass JSON.
    Osm,
    /// KML in a zip archive. It is no text, so [`NamedTrack::from_bytes`] reads it.
    Kmz,
}

impl TrackFormat {
    /// Each file ending, and the format that it stands for.
    const ENDINGS: [(&str, Self); 10] = [
        ("csv", Self::Csv),
        ("tsv", Self::Csv),
        ("txt", Self::Csv),
        ("geojson", Self::GeoJson),
        ("json", Self::GeoJson),
        ("gpx", Self::Gpx),
        ("kml", Self::Kml),
        ("kmz", Self::Kmz),
        ("osm", Self::Osm),
        ("svg", Self::Svg),
    ];

    /// The format that a file's ending stands for, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::ENDINGS.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known)).map(|&(_, format)| format)
    }
}

/// What a track file holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Track {
    /// An arcade road. The sections have no ids yet.
    Sections(Vec<Section>),
    /// Points along a centre line.
    Survey(Survey),
}

/// The centre line of a track, as its file gives it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Survey {
    /// What its points' `east` and `north` are measured in.
    pub units: Units,
    /// Whether it comes from a GPS receiver, and so is noisy.
    pub recorded: bool,
    /// Each has two points or more.
    pub lines: Vec<SurveyLine>,
    /// The headings of the columns that were not read.
    #[serde(skip)]
    pub unread_columns: Vec<String>,
}

/// What a survey's positions are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Units {
    /// On a flat map.
    Metres,
    /// Longitude and latitude.
    Degrees,
    /// A drawing's own units, which have no scale.
    Pixels,
}

/// One unbroken line of a survey.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SurveyLine {
    /// In the file's order.
    pub points: Vec<SurveyPoint>,
    /// Whether the file says that it is a ring.
    pub closed: bool,
}

/// Every figure in it is finite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct SurveyPoint {
    /// In the survey's units. In degrees it is the longitude.
    pub east: f64,
    /// In the survey's units. In degrees it is the latitude.
    pub north: f64,
    /// `None` where the file gives no height.
    pub height_m: Option<f64>,
    /// From the centre line to the left edge, and to the right.
    pub widths_m: Option<[f64; 2]>,
}

/// A track, with all else that its file says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedTrack {
    /// What the file holds.
    pub track: Track,
    /// By the index of each [line](Survey::lines). It is empty if nothing is known of any.
    pub lines: Vec<LineFacts>,
    /// The longitude and latitude of each start line that the file marks.
    pub starts: Vec<[f64; 2]>,
    /// The buildings, woods and water of a map.
    pub areas: Vec<Area>,
    /// Whose data it is, if the file shows that.
    pub credit: Option<&'static str>,
    /// What the reader left out or worked out, as sentences for the user.
    pub notes: Vec<String>,
    /// A table's bank for each point of its line, as a spline point has it. It is empty without that column.
    pub banks_deg: Vec<f64>,
    /// A table's corner radius for each point of its line, or 0. It is empty without that column.
    pub corner_radii_m: Vec<f64>,
}

impl Track {
    /// Reads a track file. `decimal_mark` settles a table whose numbers could be read in two ways.
    pub fn load(path: &Path, decimal_mark: Option<DecimalMark>) -> Result<Self, FileError> {
        Ok(NamedTrack::load(path, decimal_mark)?.track)
    }

    /// Reads the text of a track file.
    pub fn parse(text: &str, format: TrackFormat, decimal_mark: Option<DecimalMark>) -> Result<Self, TextError> {
        Ok(NamedTrack::parse(text, format, decimal_mark)?.track)
    }
}

impl NamedTrack {
    /// As [`Track::load`].
    pub fn load(path: &Path, decimal_mark: Option<DecimalMark>) -> Result<Self, FileError> {
        let format = TrackFormat::of(path).ok_or_else(|| {
            let endings = TrackFormat::ENDINGS.map(|(ending, _)| ending).join(", .");
            FileError::new(path, format!("is not a track file: its name must end in one of .{endings}"))
        })?;
        let bytes = io::read_bytes(path, limits::FILE_BYTES)?;
        Self::from_bytes(&bytes, format, decimal_mark).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a track file.
    pub fn from_bytes(bytes: &[u8], format: TrackFormat, decimal_mark: Option<DecimalMark>) -> Result<Self, TextError> {
        match format {
            TrackFormat::Kmz => Self::from_bytes(&kml::unzip(bytes)?, TrackFormat::Kml, None),
            _ => Self::parse(&io::decode_text(bytes)?, format, decimal_mark),
        }
    }

    /// As [`Track::parse`].
    pub fn parse(text: &str, format: TrackFormat, decimal_mark: Option<DecimalMark>) -> Result<Self, TextError> {
        if text.trim().is_empty() {
            return Err(fault("is empty"));
        }
        match format {
            TrackFormat::Csv => table::read(text, decimal_mark),
            TrackFormat::GeoJson if osm::is_overpass_json(text) => osm::read(text),
            TrackFormat::GeoJson => geojson::read(text),
            TrackFormat::Gpx => gpx::read(text),
            TrackFormat::Kml | TrackFormat::Kmz => kml::read(text),
            TrackFormat::Osm => osm::read(text),
            TrackFormat::Svg => drawing::read(text),
        }
    }

    /// A track of which no more is known.
    pub fn plain(track: Track) -> Self {
        Self {
            track,
            lines: Vec::new(),
            starts: Vec::new(),
            areas: Vec::new(),
            credit: None,
            notes: Vec::new(),
            banks_deg: Vec::new(),
            corner_radii_m: Vec::new(),
        }
    }

    /// Whether its lines are ways from a map, with OpenStreetMap's tags. Their order then means nothing.
    pub fn is_mapped(&self) -> bool {
        self.credit.is_some() || self.lines.iter().any(|line| line.tag("highway").is_some())
    }
}

impl SurveyLine {
    fn has_length(&self) -> bool {
        self.points.len() > 1
    }
}

impl Survey {
    fn new(units: Units, lines: Vec<SurveyLine>) -> Self {
        Self { units, recorded: false, lines, unread_columns: Vec::new() }
    }

    /// The points of all its lines.
    pub fn points(&self) -> impl Iterator<Item = &SurveyPoint> {
        self.lines.iter().flat_map(|line| &line.points)
    }

    fn checked(mut self) -> Result<Track, TextError> {
        self.lines.retain(SurveyLine::has_length);
        if self.lines.is_empty() {
            return Err(fault("holds no line of two or more points to make a road from"));
        }
        within_point_limit(self.points().count())?;
        for (number, point) in (1..).zip(self.points()) {
            let SurveyPoint { east, north, height_m, widths_m } = *point;
            if ![east, north, height_m.unwrap_or_default()].iter().all(|figure| figure.is_finite()) {
                return Err(fault(format!("point {number} has a figure that is not a finite number")));
            }
            // Beyond this, sums of them overflow.
            let limit_m = limits::COORDINATE_M;
            if widths_m.into_iter().flatten().chain(height_m).any(|metres| metres.abs() > limit_m) {
                return Err(fault(format!("point {number} has a width or a height past the limit of {limit_m} m")));
            }
            if self.units == Units::Degrees && (east.abs() > 360.0 || north.abs() > 90.0) {
                return Err(fault(format!(
                    "point {number} is at ({east}, {north}), which is no longitude and latitude: save the file in WGS 84"
                )));
            }
        }
        Ok(Track::Survey(self))
    }
}

fn within_point_limit(count: usize) -> Result<(), TextError> {
    if count <= MOST_POINTS { Ok(()) } else { Err(fault(format!("has more than the limit of {MOST_POINTS} points"))) }
}

fn fault(message: impl ToString) -> TextError {
    TextError { position: None, message: message.to_string() }
}

fn fault_at(line: usize, column: usize, message: impl ToString) -> TextError {
    TextError { position: Some(TextPosition { line, column }), message: message.to_string() }
}

fn json_fault(format: &str, error: &serde_json::Error) -> TextError {
    match error.line() {
        0 => fault(format!("is not {format}: {error}")),
        line => fault_at(line, error.column().max(1), format!("is not {format}: {error}")),
    }
}

/// A longitude, a latitude, and perhaps a height.
fn point_from(figures: &[f64]) -> Option<SurveyPoint> {
    let [east, north, rest @ ..] = figures else { return None };
    Some(SurveyPoint { east: *east, north: *north, height_m: rest.first().copied(), widths_m: None })
}
