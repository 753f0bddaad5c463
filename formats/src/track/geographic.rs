//! Tracks in longitude and latitude: GeoJSON, GPX and KML. Each reader adds a name, perhaps empty, for each line.

use geojson::{Feature, GeoJson, Geometry, GeometryValue, Position};
use usvg::roxmltree::Node;

use super::{Survey, SurveyLine, SurveyPoint, Units, fault, fault_at, parse_xml};
use crate::io::TextError;

pub(super) fn read_geojson(text: &str, names: &mut Vec<String>) -> Result<Survey, TextError> {
    let document: GeoJson = serde_json::from_str(text).map_err(|error| match error.line() {
        0 => fault(format!("is not GeoJSON: {error}")),
        line => fault_at(line, error.column().max(1), format!("is not GeoJSON: {error}")),
    })?;
    let geometries: Vec<(Geometry, String)> = match document {
        GeoJson::Geometry(geometry) => vec![(geometry, String::new())],
        GeoJson::Feature(feature) => named_geometry(feature).into_iter().collect(),
        GeoJson::FeatureCollection(all) => all.features.into_iter().filter_map(named_geometry).collect(),
    };
    let mut lines = Vec::new();
    for (geometry, name) in &geometries {
        for positions in strings_of(geometry) {
            let points = positions.iter().map(|position| point_from(position.as_slice()));
            let points =
                points.collect::<Option<_>>().ok_or_else(|| fault("has a position with fewer than two numbers"))?;
            lines.push(SurveyLine { points, closed: false });
            names.push(kept_name(Some(name)));
        }
    }
    Ok(Survey::new(Units::Degrees, lines))
}

fn named_geometry(feature: Feature) -> Option<(Geometry, String)> {
    let name = kept_name(["name", "Name", "NAME"].iter().find_map(|key| feature.property(key)?.as_str()));
    Some((feature.geometry?, name))
}

/// As much of a name as a road can have.
fn kept_name(name: Option<&str>) -> String {
    const MOST_LETTERS: usize = 64;
    let letters = name.unwrap_or_default().trim().chars().take(MOST_LETTERS);
    letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// The lines of a geometry. A polygon's is its outer ring.
fn strings_of(geometry: &Geometry) -> Vec<&Vec<Position>> {
    match &geometry.value {
        GeometryValue::Point { .. } | GeometryValue::MultiPoint { .. } => Vec::new(),
        GeometryValue::LineString { coordinates } => vec![coordinates],
        GeometryValue::MultiLineString { coordinates } => coordinates.iter().collect(),
        GeometryValue::Polygon { coordinates } => coordinates.iter().take(1).collect(),
        GeometryValue::MultiPolygon { coordinates } => coordinates.iter().filter_map(|rings| rings.first()).collect(),
        GeometryValue::GeometryCollection { geometries } => geometries.iter().flat_map(strings_of).collect(),
    }
}

/// Longitude, latitude, and perhaps height.
fn point_from(figures: &[f64]) -> Option<SurveyPoint> {
    let [east, north, rest @ ..] = figures else { return None };
    Some(SurveyPoint { east: *east, north: *north, height_m: rest.first().copied(), widths_m: None })
}

pub(super) fn read_gpx(text: &str, names: &mut Vec<String>) -> Result<Survey, TextError> {
    parse_xml(text)?;
    let document = gpx::read(text.as_bytes()).map_err(|error| fault(format!("is not GPX: {error}")))?;
    let point = |waypoint: &gpx::Waypoint| SurveyPoint {
        east: waypoint.point().x(),
        north: waypoint.point().y(),
        height_m: waypoint.elevation,
        widths_m: None,
    };
    // A track's segments follow each other in time, with a gap where the signal was lost.
    let tracks = document.tracks.iter().map(|track| track.segments.iter().flat_map(|part| &part.points).map(point));
    let mut lines: Vec<_> = tracks.map(|points| SurveyLine { points: points.collect(), closed: false }).collect();
    let recorded = lines.iter().any(|line| !line.points.is_empty());
    if recorded {
        names.extend(document.tracks.iter().map(|track| kept_name(track.name.as_deref())));
    } else {
        names.extend(document.routes.iter().map(|route| kept_name(route.name.as_deref())));
        let routes = document.routes.iter().map(|route| route.points.iter().map(point).collect());
        lines = routes.map(|points| SurveyLine { points, closed: false }).collect();
    }
    Ok(Survey { recorded, ..Survey::new(Units::Degrees, lines) })
}

/// Walks the XML itself, because the `kml` crate's document reader knows no `gx:Track` and gives no line numbers.
pub(super) fn read_kml(text: &str, names: &mut Vec<String>) -> Result<Survey, TextError> {
    let document = parse_xml(text)?;
    let mut survey = Survey::new(Units::Degrees, Vec::new());
    for node in document.descendants() {
        let name = node.tag_name().name();
        let is_hole = node.parent().is_some_and(|parent| parent.tag_name().name() == "innerBoundaryIs");
        let tuples = match name {
            "LineString" | "LinearRing" if !is_hole => {
                let tuples = texts_of(node, "coordinates").flat_map(|list| list.split(',')).map(str::trim);
                tuples.collect::<Vec<_>>().join(",")
            }
            "Track" => {
                survey.recorded = true;
                let tuples = texts_of(node, "coord").map(|one| one.split_whitespace().collect::<Vec<_>>().join(","));
                tuples.collect::<Vec<_>>().join(" ")
            }
            _ => continue,
        };
        let coordinates = kml::types::coords_from_str::<f64>(&tuples).map_err(|error| {
            let at = document.text_pos_at(node.range().start);
            fault_at(at.row as usize, at.col as usize, format!("this {name} has unreadable coordinates: {error}"))
        })?;
        let points =
            coordinates.iter().map(|at| SurveyPoint { east: at.x, north: at.y, height_m: at.z, widths_m: None });
        survey.lines.push(SurveyLine { points: points.collect(), closed: name == "LinearRing" });
        let placemark = node.ancestors().find(|ancestor| ancestor.tag_name().name() == "Placemark");
        names.push(kept_name(placemark.and_then(|placemark| texts_of(placemark, "name").next())));
    }
    Ok(survey)
}

/// The text in each child of `node` that is called `name`.
fn texts_of<'xml>(node: Node<'xml, 'xml>, name: &'static str) -> impl Iterator<Item = &'xml str> {
    let children = node.children().filter(move |child| child.tag_name().name() == name);
    children.flat_map(|child| child.children()).filter(Node::is_text).filter_map(|text| text.text())
}
