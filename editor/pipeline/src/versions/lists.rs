//! Merges lists whose items have ids, and finds the order that keeps both sides' insertions in place.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use serde_json::Value;

use super::things::key_in;
use super::three_way::{Merger, Three};

#[derive(Default)]
struct Keyed<'tree> {
    order: Vec<String>,
    items: BTreeMap<String, &'tree Value>,
}

impl<'tree> Keyed<'tree> {
    /// `None` unless it is a list in which each item has a key of its own.
    fn of(name: &str, list: Option<&'tree Value>) -> Option<Self> {
        let mut keyed = Self::default();
        for item in list.map_or(Some(&[][..]), |list| list.as_array().map(Vec::as_slice))? {
            let key = key_in(name, item)?;
            keyed.order.push(key.clone());
            if keyed.items.insert(key, item).is_some() {
                return None;
            }
        }
        Some(keyed)
    }

    fn shared_with(&self, other: &Self) -> Vec<&String> {
        self.order.iter().filter(|key| other.items.contains_key(*key)).collect()
    }

    fn keeps_order_of(&self, other: &Self) -> bool {
        self.shared_with(other) == other.shared_with(self)
    }

    /// The runs of items that `other` lacks, by the shared item that each follows.
    fn runs_beside(&self, other: &Self) -> BTreeMap<Option<&String>, Vec<&String>> {
        let (mut runs, mut after) = (BTreeMap::<_, Vec<_>>::new(), None);
        for key in &self.order {
            match other.items.contains_key(key) {
                true => after = Some(key),
                false => runs.entry(after).or_default().push(key),
            }
        }
        runs
    }
}

/// `None` if they aren't such lists, or if each side put the same items in another order.
pub(super) fn merge(merger: &mut Merger, name: &str, three: Three<'_>) -> Option<Value> {
    let lists = [Keyed::of(name, three[0])?, Keyed::of(name, three[1])?, Keyed::of(name, three[2])?];
    let [base, ours, theirs] = &lists;
    let shared = match (ours.keeps_order_of(base), theirs.keeps_order_of(base)) {
        _ if ours.keeps_order_of(theirs) => ours.shared_with(theirs),
        (true, false) => theirs.shared_with(ours),
        (false, true) => ours.shared_with(theirs),
        _ => return None,
    };
    let map_of = |key: &String| {
        let point = lists.iter().find_map(|list| list.items.get(key)).filter(|_| name == "points")?;
        Some(DVec2::from(["x_m", "z_m"].map(|axis| point[axis].as_f64().unwrap_or_default())))
    };
    let mut runs = [ours.runs_beside(theirs), theirs.runs_beside(ours)];
    let mut order = Vec::new();
    for after in [None].into_iter().chain(shared.into_iter().map(Some)) {
        order.extend(after);
        let runs = runs.each_mut().map(|runs| runs.remove(&after).unwrap_or_default());
        order.extend(interleaved(runs, after.and_then(map_of), &map_of));
    }
    let merged = order.into_iter().filter_map(|key| {
        merger.within(key, |merger| merger.item(lists.each_ref().map(|list| list.items.get(key).copied())))
    });
    Some(Value::Array(merged.collect()))
}

/// Points go in the order in which a car would meet them from `from`. Other runs stay whole.
fn interleaved<'key>(
    mut runs: [Vec<&'key String>; 2],
    mut from: Option<DVec2>,
    map_of: &impl Fn(&String) -> Option<DVec2>,
) -> Vec<&'key String> {
    runs.sort();
    let [mut first, mut second] = runs.map(|run| run.into_iter().peekable());
    let mut order = Vec::new();
    while let (Some(here), Some(&one), Some(&other)) = (from, first.peek(), second.peek()) {
        let [one_m, other_m] = [one, other].map(|key| map_of(key).unwrap_or(here).distance(here));
        order.extend(if one_m <= other_m { first.next() } else { second.next() });
        from = order.last().and_then(|key| map_of(key));
    }
    order.into_iter().chain(first).chain(second).collect()
}

/// Whether three versions of a road can be merged piece by piece. They can't once one has been turned into a spline or
/// put in another order, or both have carried the same end on in different ways.
pub(super) fn is_one_road(three: Three<'_>) -> bool {
    let form = if three[0].is_some_and(|road| road.get("points").is_some()) { "points" } else { "sections" };
    let [Some(base), Some(ours), Some(theirs)] = three.map(|road| Keyed::of(form, Some(road?.get(form)?))) else {
        return false;
    };
    let is_open_spline = form == "points" && three[0].is_some_and(|road| road["closed"] == false);
    let new_ends = |end: fn(&[String]) -> Option<&String>| {
        let ends = [&ours, &theirs].into_iter().filter_map(|side| end(&side.order));
        ends.filter(|key| !base.items.contains_key(*key)).collect::<BTreeSet<_>>().len()
    };
    let forks = is_open_spline && (new_ends(<[_]>::first) > 1 || new_ends(<[_]>::last) > 1);
    !forks && ours.keeps_order_of(&base) && theirs.keeps_order_of(&base)
}
