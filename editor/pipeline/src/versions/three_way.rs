//! Merges two trees that grew from one, field by field. Swapping the two changes only which is held in a clash.

use std::collections::BTreeSet;

use serde_json::Value;

use super::lists;
use super::things::{Fields, Path};

/// Structs whose fields make sense only together.
const INDIVISIBLE: [&str; 3] = ["trim", "land", "location"];

/// The base's, ours and theirs. `None` is a field at its usual value, or a thing that isn't there.
pub(super) type Three<'tree> = [Option<&'tree Value>; 3];

/// A field that the two sides changed in different ways.
pub(super) struct Clash {
    pub path: Path,
    pub ours: Option<Value>,
    pub theirs: Option<Value>,
    /// Ours is held, unless that would drop a thing that they changed.
    pub holds_theirs: bool,
}

#[derive(Default)]
pub(super) struct Merger {
    path: Path,
    pub clashes: Vec<Clash>,
    /// How many points lost the fine shaping that each side's insertion nearby had given them.
    pub trims_dropped: usize,
}

impl Merger {
    /// A whole thing, or an item of a list, which either side may have deleted.
    pub fn item(&mut self, three: Three<'_>) -> Option<Value> {
        match three {
            [Some(base), Some(kept), None] | [Some(base), None, Some(kept)] if is_untouched(base, kept) => None,
            [Some(_), Some(kept), None] | [Some(_), None, Some(kept)] => {
                self.clash(three, three[1].is_none());
                Some(kept.clone())
            }
            _ => self.field(three),
        }
    }

    pub fn within(&mut self, step: &str, merge: impl FnOnce(&mut Self) -> Option<Value>) -> Option<Value> {
        self.path.push(step.to_owned());
        let merged = merge(self);
        self.path.pop();
        merged
    }

    fn field(&mut self, three: Three<'_>) -> Option<Value> {
        let [base, ours, theirs] = three;
        if ours == theirs || theirs == base {
            return ours.cloned();
        }
        if ours == base {
            return theirs.cloned();
        }
        let name = self.path.last().cloned().unwrap_or_default();
        if name == "trim" {
            self.trims_dropped += 1;
            return None;
        }
        if !INDIVISIBLE.contains(&name.as_str()) {
            if self.can_go_by_field(three) {
                return Some(self.by_field(three));
            }
            if let Some(merged) = lists::merge(self, &name, three) {
                return Some(merged);
            }
        }
        self.clash(three, false);
        ours.cloned()
    }

    fn can_go_by_field(&self, three: Three<'_>) -> bool {
        let (name, holder) = (self.path.last().map_or("", String::as_str), self.path.iter().rev().nth(1));
        if three.iter().flatten().any(|tree| !tree.is_object()) {
            return false;
        }
        // Most structs are left out while they are at their usual values. These have none.
        if matches!(name, "kind" | "place" | "leaves" | "joins") || holder.is_some_and(|holder| holder == "properties")
        {
            let variant = |tree: Option<&Value>| tree?.as_object()?.keys().next().cloned();
            return three.iter().all(|&tree| tree.is_some() && variant(tree) == variant(three[0]));
        }
        holder.is_none_or(|holder| holder != "roads") || lists::is_one_road(three)
    }

    fn by_field(&mut self, three: Three<'_>) -> Value {
        let names: BTreeSet<&String> =
            three.iter().flatten().filter_map(|tree| tree.as_object()).flat_map(Fields::keys).collect();
        let mut fields = Fields::new();
        for name in names {
            let merged = self.within(name, |merger| merger.field(three.map(|tree| tree?.get(name))));
            fields.extend(merged.map(|value| (name.clone(), value)));
        }
        Value::Object(fields)
    }

    fn clash(&mut self, [_, ours, theirs]: Three<'_>, holds_theirs: bool) {
        self.clashes.push(Clash {
            path: self.path.clone(),
            ours: ours.cloned(),
            theirs: theirs.cloned(),
            holds_theirs,
        });
    }
}

/// A trim is no designer's edit: inserting a point gives one to its neighbours.
fn is_untouched(base: &Value, side: &Value) -> bool {
    let untrimmed = |tree: &Value| {
        let mut tree = tree.clone();
        tree.as_object_mut().map(|fields| fields.remove("trim"));
        tree
    };
    base == side || untrimmed(base) == untrimmed(side)
}
