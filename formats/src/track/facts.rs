//! What a file says of a line, beside its points.

use std::collections::BTreeMap;

/// The credit that OpenStreetMap's licence asks for.
pub const OPENSTREETMAP_CREDIT: &str = "© OpenStreetMap contributors, ODbL: openstreetmap.org/copyright";

/// The values of `highway` that no car drives on.
const NOT_FOR_CARS: [&str; 11] = [
    "footway",
    "path",
    "steps",
    "cycleway",
    "bridleway",
    "pedestrian",
    "corridor",
    "platform",
    "elevator",
    "proposed",
    "rest_area",
];

/// A line's name and tags.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct LineFacts {
    /// As much of it as a road can have. It may be empty.
    pub name: String,
    /// The name of each circuit that a relation puts it in.
    pub circuits: Vec<String>,
    tags: BTreeMap<String, String>,
}

impl LineFacts {
    /// From keys and values, as OpenStreetMap has them.
    pub fn from_tags(tags: impl IntoIterator<Item = (String, String)>) -> Self {
        let tags = tags.into_iter().filter(|(_, value)| !value.trim().is_empty());
        let tags: BTreeMap<_, _> = tags.map(|(key, value)| (key.to_lowercase(), value.trim().to_owned())).collect();
        let name = ["name", "name:en"].iter().find_map(|key| tags.get(*key));
        Self { name: kept_name(name.map_or("", String::as_str)), circuits: Vec::new(), tags }
    }

    pub(super) fn named(name: &str) -> Self {
        Self { name: kept_name(name), ..Self::default() }
    }

    /// The value of a tag or property. Keys are in small letters.
    ///
    /// A relation's roles show as `raceway=pit_lane`, and as `circuit:direction=forward` or `backward`.
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.tags.get(key).map(String::as_str)
    }

    /// The number that a tag starts with.
    pub fn number(&self, key: &str) -> Option<f64> {
        let mut parts = self.tag(key)?.split(|letter: char| !letter.is_ascii_digit() && letter != '.' && letter != ',');
        parts.next()?.replace(',', ".").parse().ok()
    }

    /// A tag that is a length, such as `12`, `12.5 m` or `40'`.
    pub fn metres(&self, key: &str) -> Option<f64> {
        let text = self.tag(key)?;
        let is_in_feet = text.contains('\'') || text.contains("ft") || text.contains("feet");
        Some(self.number(key)? * if is_in_feet { 0.3048 } else { 1.0 })
    }

    /// Its names in every language.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let others = self.tags.iter().filter(|(key, _)| key.starts_with("name:") || *key == "alt_name");
        std::iter::once(self.name.as_str()).chain(others.map(|(_, name)| name.as_str()))
    }

    /// Whether it is tagged as a road for racing, or is part of a circuit.
    pub fn is_raceway(&self) -> bool {
        let is_for_motors = self.tag("sport").is_some_and(|sports| sports.split(';').any(|sport| sport == "motor"));
        ["highway", "disused:highway"].iter().any(|key| self.tag(key) == Some("raceway"))
            || !self.circuits.is_empty()
            || (self.tag("highway").is_some() && (is_for_motors || self.tag("raceway").is_some()))
    }

    /// Takes in what a relation says of it.
    pub(super) fn join_circuit(&mut self, name: &str, role: &str) {
        let mut set = |key: &str, value: &str| self.tags.insert(key.to_owned(), value.to_owned());
        if role.contains("pit") {
            set("raceway", "pit_lane");
            return;
        }
        if ["forward", "backward"].contains(&role) {
            set("circuit:direction", role);
        }
        self.circuits.push(kept_name(name));
        self.circuits.sort();
        self.circuits.dedup();
    }

    /// Whether it is the middle of something to drive on, and not a path or the outline of an area.
    pub(super) fn is_road(&self) -> bool {
        let is_for_cars = self.tag("highway").is_some_and(|kind| !NOT_FOR_CARS.contains(&kind));
        (is_for_cars || self.is_raceway()) && self.tag("area") != Some("yes")
    }

    /// Whether its tags say that it is something else, such as a building.
    pub(super) fn is_other_feature(&self) -> bool {
        const KEYS: [&str; 9] =
            ["highway", "building", "landuse", "natural", "barrier", "waterway", "railway", "amenity", "boundary"];
        !self.is_road() && KEYS.iter().any(|key| self.tag(key).is_some())
    }
}

fn kept_name(name: &str) -> String {
    const MOST_LETTERS: usize = 64;
    let letters = name.trim().chars().take(MOST_LETTERS);
    letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
