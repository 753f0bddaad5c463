//! The roads in a piece of OpenStreetMap.

mod areas;
mod json;
mod xml;

use std::collections::BTreeMap;

pub(super) use self::areas::area_of;
pub(super) use self::json::is_overpass_json;
use super::reading::Reading;
use super::{LineFacts, NamedTrack, SurveyLine, Units, fault, point_from, within_point_limit};
use crate::io::TextError;
use crate::surroundings::Area;

/// A longitude and a latitude.
type Degrees = [f64; 2];

/// What either spelling of the data holds.
#[derive(Default)]
struct Extract {
    nodes: BTreeMap<i64, Degrees>,
    ways: BTreeMap<i64, Way>,
    relations: Vec<Relation>,
    starts: Vec<Degrees>,
    /// What the server says went wrong.
    remark: String,
}

#[derive(Default)]
struct Way {
    nodes: Vec<i64>,
    /// From `out geom`, which leaves a gap where the way is outside the box that was asked for.
    places: Vec<Option<Degrees>>,
    facts: LineFacts,
}

struct Relation {
    id: i64,
    facts: LineFacts,
    members: Vec<Member>,
}

struct Member {
    is_way: bool,
    id: i64,
    role: String,
    places: Vec<Option<Degrees>>,
}

pub(super) fn read(text: &str) -> Result<NamedTrack, TextError> {
    let mut extract = if text.trim_start().starts_with('<') { xml::read(text)? } else { json::read(text)? };
    if extract.remark.contains("error") {
        return Err(fault(format!("is an unfinished answer from Overpass: {}", extract.remark.trim())));
    }
    let mut reading = Reading::default();
    extract.place_ways();
    reading.areas = extract.areas()?;
    extract.apply_relations();
    let Extract { ways, starts, .. } = extract;
    (reading.is_from_openstreetmap, reading.starts) = (true, starts);
    let (count, mut incomplete) = (ways.len(), 0);
    for Way { places, facts, .. } in ways.into_values() {
        incomplete += usize::from(facts.is_road() && places.contains(&None));
        for run in places.split(Option::is_none).filter(|run| run.len() > 1) {
            let points = run.iter().flatten().filter_map(|place| point_from(place)).collect();
            reading.add(SurveyLine { points, closed: false }, facts.clone())?;
        }
    }
    if count == 0 {
        return Err(fault("holds no ways: check the query's box, and that it asks for `way[highway=raceway]`"));
    } else if reading.is_empty() {
        return Err(fault("doesn't say where its ways are: end the query with `out geom;`"));
    } else if incomplete > 0 {
        reading.notes.push(format!("Cut {incomplete} of the roads where the file lacks their nodes"));
    }
    reading.finish(Units::Degrees)
}

impl Extract {
    fn add_node(&mut self, id: i64, place: Degrees, facts: &LineFacts) {
        self.nodes.insert(id, place);
        self.starts.extend(is_start(facts).then_some(place));
    }

    /// An answer may list a way twice, once without its tags.
    fn add_way(&mut self, id: i64, way: Way) {
        let known = self.ways.entry(id).or_default();
        if known.facts == LineFacts::default() {
            known.facts = way.facts;
        }
        if known.nodes.is_empty() {
            known.nodes = way.nodes;
        }
        if known.places.is_empty() {
            known.places = way.places;
        }
    }

    /// Looks up the nodes of each way that only refers to them.
    fn place_ways(&mut self) {
        for way in self.ways.values_mut().filter(|way| way.places.is_empty()) {
            way.places = way.nodes.iter().map(|id| self.nodes.get(id).copied()).collect();
        }
    }

    fn areas(&self) -> Result<Vec<Area>, TextError> {
        let whole = |places: &[Option<Degrees>]| places.iter().copied().collect::<Option<Vec<Degrees>>>();
        let rings =
            self.ways.values().filter_map(|way| area_of(&way.facts, || whole(&way.places).into_iter().collect()));
        let (mut areas, mut points): (Vec<Area>, usize) = (rings.collect(), 0);
        for relation in self.relations.iter().filter(|relation| relation.facts.tag("type") == Some("multipolygon")) {
            let members = relation.members.iter().filter(|member| member.is_way);
            let lines: Vec<&[Option<Degrees>]> = members.map(|member| self.places_of(member)).collect();
            // Any number of relations may name one long way.
            points += lines.iter().map(|line| line.len()).sum::<usize>();
            within_point_limit(points)?;
            areas.extend(area_of(&relation.facts, || lines.into_iter().filter_map(whole).collect()));
        }
        Ok(areas)
    }

    fn places_of<'all>(&'all self, member: &'all Member) -> &'all [Option<Degrees>] {
        match self.ways.get(&member.id) {
            Some(way) if member.places.is_empty() => &way.places,
            _ => &member.places,
        }
    }

    fn apply_relations(&mut self) {
        let mut relations = std::mem::take(&mut self.relations);
        relations.retain(|relation| is_circuit(&relation.facts));
        relations.sort_by_key(|relation| relation.id);
        for Relation { id: relation_id, facts, members } in relations {
            let name = if facts.name.is_empty() { format!("Circuit {relation_id}") } else { facts.name };
            for Member { is_way, id, role, places } in members {
                if is_way && !["outer", "inner"].contains(&role.as_str()) {
                    self.add_way(id, Way { places, ..Way::default() });
                    self.ways.entry(id).or_default().facts.join_circuit(&name, &role);
                } else if !is_way && (role.contains("start") || role.contains("finish")) {
                    self.starts.extend(places.first().copied().flatten().or(self.nodes.get(&id).copied()));
                }
            }
        }
    }
}

/// Whether a relation with these tags lists the ways of a lap.
pub(super) fn is_circuit(relation: &LineFacts) -> bool {
    let is_racing = relation.tag("highway") == Some("raceway")
        || relation.tag("sport").is_some_and(|sport| sport.contains("motor"))
        || relation.tag("route").is_some_and(|route| route.contains("rac"));
    relation.tag("type") == Some("circuit") || (relation.tag("type") == Some("route") && is_racing)
}

/// Whether a node with these tags is on a start line.
pub(super) fn is_start(node: &LineFacts) -> bool {
    node.tag("raceway").is_some_and(|kind| kind.contains("start") || kind.contains("finish"))
}

/// Whether a feature in another format was converted from OpenStreetMap.
pub(super) fn has_id(feature: &LineFacts) -> bool {
    let is_element = |id: &str| id.starts_with("way/") || id.starts_with("relation/");
    ["@id", "id"].iter().filter_map(|key| feature.tag(key)).any(is_element)
        || ["osm_id", "osmid"].iter().any(|key| feature.tag(key).is_some())
}
