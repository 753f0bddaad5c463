//! The JSON that Overpass answers with.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Degrees, Extract, Member, Relation, Way};
use crate::io::TextError;
use crate::track::{LineFacts, json_fault};

#[derive(Deserialize)]
struct Answer {
    elements: Vec<Element>,
    #[serde(default)]
    remark: String,
}

/// A node, a way, a relation, or a relation's member.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Element {
    #[serde(rename = "type")]
    kind: String,
    #[serde(alias = "ref")]
    id: Option<i64>,
    lon: Option<f64>,
    lat: Option<f64>,
    nodes: Vec<i64>,
    geometry: Vec<Option<Place>>,
    tags: BTreeMap<String, Value>,
    members: Vec<Element>,
    role: String,
}

#[derive(Deserialize)]
struct Place {
    lon: f64,
    lat: f64,
}

/// Tells it from GeoJSON. A broken file is told by its keys, so that its message names the right format.
pub(in crate::track) fn is_overpass_json(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Outline {
        elements: Option<IgnoredAny>,
    }
    text.contains("\"elements\"")
        && serde_json::from_str(text).map_or(true, |outline: Outline| outline.elements.is_some())
}

pub(super) fn read(text: &str) -> Result<Extract, TextError> {
    let answer: Answer = serde_json::from_str(text).map_err(|error| json_fault("Overpass JSON", &error))?;
    let mut extract = Extract { remark: answer.remark, ..Extract::default() };
    for (index, element) in (0..).zip(answer.elements) {
        // Elements without an id must not be taken for one another.
        let (id, facts) = (element.id.unwrap_or(i64::MIN + index), element.facts());
        match (element.kind().as_str(), element.place()) {
            ("node", Some(place)) => extract.add_node(id, place, &facts),
            ("way", _) => extract.add_way(id, Way { places: element.places(), nodes: element.nodes, facts }),
            ("relation", _) => {
                let members = element.members.iter().filter_map(Element::member).collect();
                extract.relations.push(Relation { id, facts, members });
            }
            _ => {}
        }
    }
    Ok(extract)
}

impl Element {
    fn kind(&self) -> String {
        self.kind.trim_matches(|letter: char| !letter.is_alphabetic()).to_lowercase()
    }

    fn facts(&self) -> LineFacts {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let tags = self.tags.iter().filter(|(_, value)| !value.is_null());
        LineFacts::from_tags(tags.map(|(key, value)| (key.clone(), text(value))))
    }

    fn place(&self) -> Option<Degrees> {
        Some([self.lon?, self.lat?])
    }

    fn places(&self) -> Vec<Option<Degrees>> {
        self.geometry.iter().map(|place| place.as_ref().map(|place| [place.lon, place.lat])).collect()
    }

    fn member(&self) -> Option<Member> {
        let is_way = self.kind() == "way";
        let places = if is_way { self.places() } else { vec![self.place()] };
        Some(Member { is_way, id: self.id?, role: self.role.clone(), places })
    }
}
