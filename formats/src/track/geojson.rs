//! The lines and rings of a GeoJSON file, with their properties.

use geojson::{Feature, GeoJson, Geometry, GeometryValue, Position};
use serde_json::{Map, Value};

use super::reading::Reading;
use super::{LineFacts, NamedTrack, SurveyLine, Units, fault, json_fault, osm, point_from};
use crate::io::TextError;

pub(super) fn read(text: &str) -> Result<NamedTrack, TextError> {
    let features = match serde_json::from_str(text).map_err(|error| json_fault("GeoJSON", &error))? {
        GeoJson::Geometry(geometry) => vec![Feature::from(geometry)],
        GeoJson::Feature(feature) => vec![feature],
        GeoJson::FeatureCollection(all) => all.features,
    };
    let mut reading = Reading::default();
    for Feature { geometry, properties, .. } in features {
        let Some(geometry) = geometry else { continue };
        let properties = properties.unwrap_or_default();
        let mut facts = LineFacts::from_tags(tags_of(&properties));
        for relation in properties.get("@relations").and_then(Value::as_array).into_iter().flatten() {
            let tags = LineFacts::from_tags(relation["reltags"].as_object().map(tags_of).unwrap_or_default());
            if osm::is_circuit(&tags) {
                facts.join_circuit(&tags.name, relation["role"].as_str().unwrap_or_default());
            }
        }
        reading.is_from_openstreetmap |= osm::has_id(&facts);
        if let GeometryValue::Point { coordinates } = &geometry.value
            && osm::is_start(&facts)
        {
            reading.starts.extend(coordinates.as_slice().first_chunk::<2>());
        }
        reading.areas.extend(osm::area_of(&facts, || rings_of(&geometry)));
        for positions in strings_of(&geometry) {
            let points = positions.iter().map(|position| point_from(position.as_slice()));
            let points =
                points.collect::<Option<_>>().ok_or_else(|| fault("has a position with fewer than two numbers"))?;
            reading.add(SurveyLine { points, closed: false }, facts.clone())?;
        }
    }
    reading.finish(Units::Degrees)
}

/// Converters keep a way's tags as properties, or in an object called `tags`, or as `"key"=>"value"` in `other_tags`.
fn tags_of(properties: &Map<String, Value>) -> Vec<(String, String)> {
    let mut tags = Vec::new();
    for (key, value) in properties {
        match (key.as_str(), value) {
            ("tags", Value::Object(inner)) => tags.extend(tags_of(inner)),
            ("other_tags", Value::String(pairs)) => {
                let pairs = pairs.trim_matches('"').split("\",\"").filter_map(|pair| pair.split_once("\"=>\""));
                tags.extend(pairs.map(|(key, value)| (key.to_owned(), value.to_owned())));
            }
            (_, Value::String(text)) => tags.push((key.clone(), text.clone())),
            (_, Value::Number(_) | Value::Bool(_)) => tags.push((key.clone(), value.to_string())),
            _ => {}
        }
    }
    tags
}

/// All that bounds an area, its holes too. Some converters write one as a closed line.
fn rings_of(geometry: &Geometry) -> Vec<Vec<[f64; 2]>> {
    let rings = match &geometry.value {
        GeometryValue::Polygon { coordinates } => coordinates.iter().collect(),
        GeometryValue::MultiPolygon { coordinates } => coordinates.iter().flatten().collect(),
        _ => strings_of(geometry),
    };
    let places =
        |ring: &Vec<Position>| ring.iter().filter_map(|position| position.as_slice().first_chunk().copied()).collect();
    rings.into_iter().map(places).collect()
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
