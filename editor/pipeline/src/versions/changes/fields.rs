//! The fields in which two versions of a thing differ.

use std::collections::{BTreeMap, BTreeSet};

use chicane_formats::{Section, Settings, SplinePoint, Tunable};
use serde_json::Value;

use crate::versions::things::{Path, key_in};
use crate::versions::words;

const MOST_FIELDS: usize = 4;

pub(super) struct Difference {
    pub path: Path,
    /// The old and the new.
    pub values: [Option<Value>; 2],
}

pub(super) fn compare(pair: [Option<&Value>; 2], path: &mut Path, found: &mut Vec<Difference>) {
    let name = path.last().cloned().unwrap_or_default();
    if pair[0] == pair[1] || name == "trim" {
        return;
    }
    let is_item = !path.is_empty() && words::owner_of(path).len() == path.len() && path[0] != "settings";
    let children = pair.map(|tree| match tree {
        None if !is_item => Some(Vec::new()),
        Some(Value::Object(fields)) if name != "land" => {
            Some(fields.iter().map(|(name, field)| (name.clone(), field)).collect())
        }
        Some(Value::Array(items)) if !matches!(name.as_str(), "accepted" | "conflicts" | "shared") => {
            items.iter().map(|item| Some((key_in(&name, item)?, item))).collect::<Option<Vec<_>>>()
        }
        _ => None,
    });
    let [Some(old), Some(new)] = children else {
        return found.push(Difference { path: path.clone(), values: pair.map(|value| value.cloned()) });
    };
    let maps = [&old, &new].map(|children| children.iter().cloned().collect::<BTreeMap<String, &Value>>());
    let shared = |children: &[(String, &Value)]| {
        children
            .iter()
            .map(|(key, _)| key.clone())
            .filter(|key| maps.iter().all(|map| map.contains_key(key)))
            .collect::<Vec<_>>()
    };
    if pair[0].is_some_and(Value::is_array) && shared(&old) != shared(&new) {
        let path = [&path[..path.len() - 1], &[format!("order of {name}")]].concat();
        found.push(Difference { path, values: [Some(Value::Array(Vec::new())), None] });
    }
    for step in maps.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        path.push(step.clone());
        compare(maps.each_ref().map(|map| map.get(step).copied()), path, found);
        path.pop();
    }
}

/// `usual` gives the figure that a field has where a file leaves it out.
pub(super) fn spelt(
    differences: &[Difference],
    owner_steps: usize,
    usual: impl Fn(&[String]) -> Option<f64>,
) -> String {
    let told = differences.iter().map(|Difference { path, values }| {
        let name = words::field_name(&path[owner_steps.min(path.len() - 1)..]);
        let is_figure = values.iter().flatten().all(Value::is_number);
        let filled = values.clone().map(|value| value.or_else(|| usual(path).filter(|_| is_figure).map(Value::from)));
        match filled.map(|value| words::value_text(path, value.as_ref())) {
            [Some(was), Some(is)] => format!("{name} {was} to {is}"),
            _ => format!("{name} changed"),
        }
    });
    words::listed(told.collect(), MOST_FIELDS)
}

pub(super) fn usual<T: Tunable>(name: &str) -> Option<f64> {
    T::FIELDS.iter().find(|field| field.name == name).map(|field| (field.read)(&T::default()))
}

pub(super) fn usual_in_frame(path: &[String]) -> Option<f64> {
    fn of<T: Tunable>(_: &T, name: &str) -> Option<f64> {
        usual::<T>(name)
    }
    let settings = Settings::default();
    match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["roads", _, "points", _, name] => usual::<SplinePoint>(name).or(Some(0.0)),
        ["roads", _, "sections", _, name] => usual::<Section>(name),
        ["settings", "race", name] => of(&settings.race, name),
        ["settings", "car", name] => of(&settings.car, name),
        ["settings", "handling", name] => of(&settings.handling, name),
        ["settings", "traffic", name] => of(&settings.traffic, name),
        ["settings", "terrain", name] => of(&settings.terrain, name),
        ["settings", "balloon", name] => of(&settings.balloon, name),
        _ => None,
    }
}
