//! The lines, rings and recorded tracks of a KML file, which may be zipped.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::reading::Reading;
use super::xml::{self, Node, child_text, children, text_of};
use super::{LineFacts, NamedTrack, SurveyLine, SurveyPoint, Units, fault, osm, point_from};
use crate::io::TextError;
use crate::limits;

/// The main document of a `.kmz`: `doc.kml`, or else the first in its top folder, or else the first.
pub(super) fn unzip(bytes: &[u8]) -> Result<Vec<u8>, TextError> {
    let damaged = |error: &dyn std::fmt::Display| fault(format!("is not a sound zip archive: {error}"));
    let too_large = || fault(format!("unpacks to more than the limit of {} MiB", limits::FILE_BYTES >> 20));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let documents = (0..archive.len()).filter_map(|index| {
        let name = archive.by_index_data(index).ok()?.name().ok()?.to_lowercase();
        name.ends_with(".kml").then(|| (name != "doc.kml", name.contains('/'), index))
    });
    let (.., index) = documents.min().ok_or_else(|| fault("holds no .kml file"))?;
    let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
    if entry.size() > limits::FILE_BYTES {
        return Err(too_large());
    }
    // The size that it gives may be false.
    let mut document = Vec::new();
    entry.take(limits::FILE_BYTES + 1).read_to_end(&mut document).map_err(|error| damaged(&error))?;
    if document.len() as u64 > limits::FILE_BYTES { Err(too_large()) } else { Ok(document) }
}

pub(super) fn read(text: &str) -> Result<NamedTrack, TextError> {
    let document = xml::parse(text)?;
    let (mut reading, mut has_lost_heights) = (Reading::default(), false);
    let (mut placemark, mut facts) = (None, LineFacts::default());
    for node in document.descendants() {
        let name = node.tag_name().name();
        let is_hole = node.parent().is_some_and(|parent| parent.tag_name().name() == "innerBoundaryIs");
        let points = match name {
            "LineString" | "LinearRing" if !is_hole => coordinates(&child_text(node, "coordinates")),
            "Track" => {
                reading.is_recorded = true;
                let fixes = children(node, "coord").map(text_of).filter(|fix| !fix.trim().is_empty());
                fixes.map(|fix| tuple(&figures(fix.split_whitespace())?)).collect()
            }
            _ => continue,
        };
        let mut points: Vec<SurveyPoint> =
            points.map_err(|cause| xml::fault_in(node, format!("this {name} has unreadable coordinates: {cause}")))?;
        if follows_the_ground(node) {
            for point in &mut points {
                has_lost_heights |= point.height_m.take().is_some_and(|height_m| height_m != 0.0);
            }
        }
        let owner = node.ancestors().find(|ancestor| ancestor.tag_name().name() == "Placemark");
        if owner != placemark {
            (placemark, facts) = (owner, owner.map(facts_of).unwrap_or_default());
        }
        reading.is_from_openstreetmap |= osm::has_id(&facts);
        reading.add(SurveyLine { points, closed: name == "LinearRing" }, facts.clone())?;
    }
    if has_lost_heights {
        reading.notes.push("Left out the heights of a line that follows the ground".to_owned());
    }
    reading.finish(Units::Degrees)
}

/// Whether the file says that its heights are not above sea level. Many loggers give real heights and say nothing.
fn follows_the_ground<'xml>(line: Node<'xml, 'xml>) -> bool {
    // A ring's mode is its polygon's.
    let owner = if line.tag_name().name() == "LinearRing" { line.ancestors().nth(2).unwrap_or(line) } else { line };
    [line, owner].iter().any(|node| !matches!(child_text(*node, "altitudeMode").trim(), "" | "absolute"))
}

fn facts_of<'xml>(placemark: Node<'xml, 'xml>) -> LineFacts {
    let data = children(placemark, "ExtendedData").flat_map(|data| data.descendants());
    let tags = data.filter_map(|node| {
        let value = if node.tag_name().name() == "Data" { child_text(node, "value") } else { text_of(node) };
        Some((node.attribute("name")?.to_owned(), value))
    });
    LineFacts::from_tags(tags.chain([("name".to_owned(), child_text(placemark, "name"))]))
}

/// Tuples are parted by white space, but Google Earth also takes it after a comma, and commas alone.
fn coordinates(text: &str) -> Result<Vec<SurveyPoint>, String> {
    let tidied = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let mut points = Vec::new();
    for run in tidied.split_whitespace() {
        let figures = figures(run.split(',').filter(|figure| !figure.is_empty()))?;
        for figures in figures.chunks(tuple_length(&figures)) {
            points.push(tuple(figures)?);
        }
    }
    Ok(points)
}

/// Whether a run of figures has heights: under the wrong length, its longitudes leap about.
fn tuple_length(figures: &[f64]) -> usize {
    let leaps = |length: usize| {
        figures.iter().zip(figures.iter().skip(length)).map(|(a, b)| (a - b).abs().min(1.0)).sum::<f64>()
    };
    match (figures.len() % 2, figures.len() % 3) {
        (0, 0) if leaps(2) < leaps(3) => 2,
        (0, 1..) => 2,
        _ => 3,
    }
}

fn figures<'text>(texts: impl Iterator<Item = &'text str>) -> Result<Vec<f64>, String> {
    texts.map(|text| text.parse().map_err(|_| format!("{text:?} is no number"))).collect()
}

fn tuple(figures: &[f64]) -> Result<SurveyPoint, String> {
    point_from(figures).ok_or_else(|| "a position has fewer than two numbers".to_owned())
}
