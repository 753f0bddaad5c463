//! The named ways of racing one network.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::details::{self, DetailValue};
use crate::{Anchor, Id, Level, Medals, Tunable, limits};

const NAME_LETTERS: RangeInclusive<f64> = 0.0..=64.0;

/// A named choice of roads, such as Grand Prix, Club or Reverse. A side road that it doesn't list is closed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Layout {
    /// No other layout of the level has it.
    pub name: String,
    /// The side roads that are part of its lap. The stretches that they bypass are closed.
    #[serde(skip_serializing_if = "is_usual")]
    pub via: Vec<Id>,
    /// The side roads that a driver may choose.
    #[serde(skip_serializing_if = "is_usual")]
    pub open: Vec<Id>,
    /// Its start line, in place of the level's.
    #[serde(skip_serializing_if = "is_usual")]
    pub start: Option<Anchor>,
    /// Whether it is driven against the direction that the roads were drawn in.
    #[serde(skip_serializing_if = "is_usual")]
    pub reverse: bool,
    /// Its lap times to beat, in place of the level's.
    #[serde(skip_serializing_if = "is_usual")]
    pub medals: Medals,
    /// For editors, which clear a level's [choice](Level::chosen_layout): the one to choose again when it is saved.
    #[serde(skip)]
    pub is_default: bool,
}

/// A level has no layout of the name asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownLayout(String);

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Layout {
    /// The main road alone, from the level's own start.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    fn fault(&self) -> Option<String> {
        if self.name.trim().is_empty() {
            return Some("has one with no name".to_owned());
        }
        if let Some(fault) = self.name.fault(&NAME_LETTERS) {
            return Some(format!("has a name that {fault}"));
        }
        if self.via.len().max(self.open.len()) > limits::ROADS {
            return Some(format!("lists more roads in {:?} than the limit of {}", self.name, limits::ROADS));
        }
        for field in Medals::FIELDS {
            if let Some(fault) = (field.read)(&self.medals).fault(&field.range) {
                return Some(format!("has a `{}` in {:?} that {fault}", field.name, self.name));
            }
        }
        self.start.fault(&NAME_LETTERS)
    }
}

impl Level {
    /// Its layouts. With none chosen, a level is raced on its main road with every side road open.
    pub fn layouts(&self) -> &[Layout] {
        self.detail(&details::LAYOUTS, self.id).as_slice()
    }

    /// Replaces its layouts. The choice of one that is no longer among them is dropped.
    pub fn set_layouts(&mut self, layouts: Vec<Layout>) {
        self.set_detail(&details::LAYOUTS, self.id, layouts);
        if self.chosen_layout().is_none() {
            self.clear_chosen_layout();
        }
    }

    /// The layout that this copy of the level is built and raced as.
    pub fn chosen_layout(&self) -> Option<&Layout> {
        let name = self.detail(&details::CHOSEN_LAYOUT, self.id);
        self.layouts().iter().find(|layout| layout.name == *name)
    }

    /// A copy that is built and raced as one of its layouts, with that layout's medals.
    ///
    /// The choice is part of the copy, so its replays, packs and rankings are the layout's.
    pub fn in_layout(&self, name: &str) -> Result<Self, UnknownLayout> {
        let mut chosen = self.clone();
        let medals = chosen.choose_layout(name)?.medals;
        chosen.settings_mut().medals = medals;
        Ok(chosen)
    }

    /// Has it built and raced as one of its layouts, which it returns. The level keeps its own medals.
    pub fn choose_layout(&mut self, name: &str) -> Result<&Layout, UnknownLayout> {
        let index = self.layouts().iter().position(|layout| layout.name == name);
        let index = index.ok_or_else(|| self.unknown_layout(name))?;
        self.set_detail(&details::CHOSEN_LAYOUT, self.id, name.to_owned());
        Ok(&self.layouts()[index])
    }

    /// Goes back to the main road with every side road open, which is how a level is edited.
    pub fn clear_chosen_layout(&mut self) {
        self.set_detail(&details::CHOSEN_LAYOUT, self.id, String::new());
    }

    pub(super) fn unknown_layout(&self, name: &str) -> UnknownLayout {
        let names: Vec<String> = self.layouts().iter().map(|layout| format!("{:?}", layout.name)).collect();
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        UnknownLayout(format!("there is no layout named {name:?}: the level has {known}"))
    }
}

impl DetailValue for Vec<Layout> {
    fn exported(&self) -> Option<Value> {
        serde_json::to_value(self).ok()
    }

    fn fault(&self, _: &RangeInclusive<f64>) -> Option<String> {
        if self.len() > limits::LAYOUTS {
            return Some(format!("has {} layouts, which is past the limit of {}", self.len(), limits::LAYOUTS));
        }
        for (index, layout) in self.iter().enumerate() {
            if let Some(fault) = layout.fault() {
                return Some(fault);
            }
            if self[..index].iter().any(|earlier| earlier.name == layout.name) {
                return Some(format!("has two named {:?}", layout.name));
            }
        }
        None
    }

    fn replace_ids(&mut self, new_id: &dyn Fn(Id) -> Id) {
        for layout in self {
            layout.start.replace_ids(new_id);
            for road in layout.via.iter_mut().chain(&mut layout.open) {
                *road = new_id(*road);
            }
        }
    }
}
