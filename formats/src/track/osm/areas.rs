//! The buildings, woods and water of a map, by their tags.

use std::collections::BTreeSet;

use super::Degrees;
use crate::surroundings::{Area, Cover};
use crate::track::LineFacts;

const STOREY_M: f64 = 3.0;

/// `None` unless the tags name a cover and the lines close round it. An extract's box often cuts an outline short.
pub(in crate::track) fn area_of(facts: &LineFacts, outline: impl FnOnce() -> Vec<Vec<Degrees>>) -> Option<Area> {
    let cover = cover_of(facts)?;
    let outline = outline();
    is_closed(&outline).then(|| Area { name: facts.name.clone(), ..Area::new(cover, outline) })
}

fn cover_of(facts: &LineFacts) -> Option<Cover> {
    let is = |key: &str, values: &[&str]| facts.tag(key).is_some_and(|value| values.contains(&value));
    let is_in_the_open = !is("location", &["underground"]) && !is("building", &["no", "roof", "bridge"]);
    if facts.tag("building").is_some() && is_in_the_open {
        let storeys_m = facts.number("building:levels").map(|storeys| storeys * STOREY_M);
        Some(Cover::Building(facts.metres("height").or(storeys_m).filter(|height_m| *height_m > 0.0)))
    } else if is("natural", &["wood"]) || is("landuse", &["forest"]) {
        Some(match facts.tag("leaf_type") {
            Some("needleleaved") => Cover::Conifers,
            Some("broadleaved") => Cover::Broadleaves,
            _ => Cover::Wood,
        })
    } else {
        let is_water = is("natural", &["water"]) || is("landuse", &["reservoir"]) || is("waterway", &["riverbank"]);
        is_water.then_some(Cover::Water)
    }
}

/// Whether the ends of the lines pair up.
fn is_closed(outline: &[Vec<Degrees>]) -> bool {
    let mut loose_ends = BTreeSet::new();
    for end in outline.iter().flat_map(|line| [line.first(), line.last()]).flatten() {
        let end = end.map(f64::to_bits);
        if !loose_ends.remove(&end) {
            loose_ends.insert(end);
        }
    }
    loose_ends.is_empty() && outline.iter().map(Vec::len).sum::<usize>() > 3
}
