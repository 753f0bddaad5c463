//! A level's things and fields, as a designer would name them.

use chicane_formats::{Id, Kind, Level, Object, details};
use chicane_world::maths::rounded;
use serde_json::Value;

use super::things::Thing;

/// How fields' names end, and the unit that each ending stands for.
const UNITS: [(&str, &str); 6] =
    [("_mps2", " m/s²"), ("_mps", " m/s"), ("_deg", "°"), ("_m", " m"), ("_s", " s"), ("_percent", "%")];

/// `1 tree` or `12 benches`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    let hisses = ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending));
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None if noun.ends_with('s') && !noun.ends_with("ss") && !noun.ends_with("us") => format!("{count} {noun}"),
        None => format!("{count} {noun}{}", if hisses { "es" } else { "s" }),
    }
}

/// The first few, and a count of the rest.
pub(super) fn listed(mut parts: Vec<String>, most: usize) -> String {
    if parts.len() > most + 1 {
        let rest = parts.drain(most..).count();
        parts.push(format!("and {rest} more"));
    }
    parts.join(", ")
}

/// The start of a path in the frame that leads to the piece, road, item or setting that it is about.
pub(super) fn owner_of(path: &[String]) -> &[String] {
    let steps: Vec<&str> = path.iter().map(String::as_str).collect();
    match steps[..] {
        ["roads", _, "points" | "sections", _, ..] => &path[..4],
        ["roads" | "themes" | "assets" | "prefabs" | "flight_tiles" | "layouts" | "settings", _, ..] => &path[..2],
        _ => &[],
    }
}

pub(super) fn noun_of(object: &Object) -> String {
    match &object.kind {
        Kind::Prop(prop) => prop.asset.replace(['-', '_'], " "),
        kind => kind.label().to_lowercase(),
    }
}

/// `owner` is from [`owner_of`], and `level` a version that has the thing.
pub(super) fn title(thing: Thing, owner: &[String], level: &Level) -> String {
    let id = |step: &str| step.parse::<Id>().unwrap_or_default();
    let steps: Vec<&str> = owner.iter().map(String::as_str).collect();
    match (thing, &steps[..]) {
        (Thing::Object(id), _) => match level.objects.get(id) {
            Some(object) if !object.name.is_empty() => format!("The {} \"{}\"", noun_of(object), object.name),
            object => format!("The {} \"{id}\"", object.map_or("object".to_owned(), noun_of)),
        },
        (Thing::Tile(at), _) => format!("The terrain tile ({}, {})", at.x, at.z),
        (Thing::FlightPaint(tile), _) => flight_tile_title(tile, level),
        (_, ["flight_tiles", tile]) => flight_tile_title(id(tile), level),
        (_, ["roads", road]) => level.road_label(id(road)),
        (_, ["roads", road, form, piece]) => {
            let index = level.road_by_id(id(road)).and_then(|plan| plan.piece_ids().position(|own| own == id(piece)));
            let name = level.detail(&details::PIECE_NAME, id(piece));
            let name = if name.is_empty() { String::new() } else { format!(" ({name})") };
            format!(
                "{}, {} {}{name}",
                level.road_label(id(road)),
                form.trim_end_matches('s'),
                index.unwrap_or_default() + 1
            )
        }
        (_, ["settings", group]) => format!("Settings, {}", group.replace('_', " ")),
        (_, [list, key]) => format!("The {} \"{key}\"", list.trim_end_matches('s')),
        _ => "The level".to_owned(),
    }
}

fn flight_tile_title(id: Id, level: &Level) -> String {
    let tile = level.flight_tiles.iter().find(|tile| tile.id == id && !tile.name.is_empty());
    format!("The tile \"{}\"", tile.map_or(id.to_string(), |tile| tile.name.clone()))
}

/// A path from its owner, without units and the names of variants.
pub(super) fn field_name(path: &[String]) -> String {
    let is_property = path.first().is_some_and(|step| step == "properties");
    if let (true, Some(name)) = (is_property, path.get(1)) {
        return format!("property \"{name}\"");
    }
    let is_word = |step: &&String| !step.starts_with(char::is_uppercase) && (path.len() == 1 || *step != "kind");
    let words = path
        .iter()
        .filter(is_word)
        .map(|step| UNITS.iter().find_map(|(ending, _)| step.strip_suffix(ending)).unwrap_or(step));
    words.collect::<Vec<_>>().join(" ").replace('_', " ")
}

/// `None` for a value that is too large to spell out.
pub(super) fn value_text(path: &[String], value: Option<&Value>) -> Option<String> {
    let unit = path
        .last()
        .and_then(|name| UNITS.iter().find(|(ending, _)| name.ends_with(ending)))
        .map_or("", |(_, unit)| unit);
    match value {
        None | Some(Value::Null) => Some("the usual".to_owned()),
        Some(Value::Number(number)) => Some(format!("{}{unit}", rounded(number.as_f64()?, 3))),
        Some(Value::Bool(is_on)) => Some(if *is_on { "on" } else { "off" }.to_owned()),
        Some(Value::String(text)) => Some(format!("\"{text}\"")),
        Some(Value::Array(_) | Value::Object(_)) => None,
    }
}
