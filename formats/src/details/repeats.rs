//! What a git merge can leave twice: a custom property's name, or an id. Both are kept until the designer chooses.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::declared::{HIDDEN_LEVEL_PROPERTIES, HIDDEN_OBJECT_PROPERTIES, Stored};
use super::value::DetailValue;
use super::{Detail, Details, Owner, Seat};
use crate::map_entries::MapEntries;
use crate::{Id, IdSource, Level, Properties, Property};

/// A value of a custom property whose name comes again later in the same list. It is saved, but not used.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HiddenProperty {
    /// The level or an object.
    pub owner: Owner,
    /// The repeated name.
    pub name: String,
    /// The earlier value.
    pub value: Property,
}

impl Level {
    /// Every property value that a later one of the same name hides.
    pub fn hidden_properties(&self) -> Vec<HiddenProperty> {
        let details = &self.objects.details;
        let mut hidden = Vec::new();
        for seat in details.seats().filter(|seat| seat.repeat == 0) {
            for (name, value) in &details.get(seat, hidden_properties_of(seat.owner)).0 {
                hidden.push(HiddenProperty { owner: seat.owner, name: name.clone(), value: value.clone() });
            }
        }
        hidden
    }

    /// Deletes a hidden value, and returns whether it was there.
    pub fn remove_hidden_property(&mut self, hidden: &HiddenProperty) -> bool {
        let (seat, detail) = (hidden.owner.into(), hidden_properties_of(hidden.owner));
        let mut entries = self.objects.details.get(seat, detail).clone();
        let found = entries.0.iter().position(|(name, value)| *name == hidden.name && *value == hidden.value);
        let Some(index) = found else { return false };
        entries.0.remove(index);
        self.objects.details.set(seat, (detail.wrap)(entries));
        true
    }

    /// Gives a new id to every object and road piece but the first that has `id`. Each keeps its details.
    pub fn renew_repeated_id(&mut self, id: Id, ids: &mut IdSource) {
        let copies: Vec<_> = self.repeated.extract_if(.., |object| object.id == id).collect();
        for (copy, repeat) in copies.into_iter().zip(1..) {
            let new_id = self.add(copy, ids);
            self.objects.details.hand_over(Seat { owner: Owner::Object(id), repeat }, Owner::Object(new_id).into());
        }

        let mut piece_ids = Vec::new();
        for road in &mut self.roads {
            if road.points().is_empty() {
                piece_ids.extend(road.sections_mut().into_iter().flatten().map(|section| &mut section.id));
            } else {
                piece_ids.extend(road.points_mut().into_iter().flatten().map(|point| &mut point.id));
            }
        }
        for (repeat, piece_id) in piece_ids.into_iter().filter(|piece_id| **piece_id == id).enumerate().skip(1) {
            *piece_id = ids.fresh();
            self.objects.details.hand_over(Seat { owner: Owner::Piece(id), repeat }, Owner::Piece(*piece_id).into());
        }
    }
}

fn hidden_properties_of(owner: Owner) -> &'static Detail<MapEntries<Property>> {
    if owner == Owner::Level { &HIDDEN_LEVEL_PROPERTIES } else { &HIDDEN_OBJECT_PROPERTIES }
}

/// A file's whole `properties` list is read as a detail. This moves the last value of each name to its owner.
pub(super) fn take_properties(details: &mut [Stored], properties: &mut Properties) {
    for value in details {
        let (Stored::HIDDEN_LEVEL_PROPERTIES(listed) | Stored::HIDDEN_OBJECT_PROPERTIES(listed)) = value else {
            continue;
        };
        for (name, value) in std::mem::take(&mut listed.0) {
            match properties.get_mut(&name) {
                None => _ = properties.insert(name, value),
                Some(earlier) => listed.0.push((name, std::mem::replace(earlier, value))),
            }
        }
        // Two equal values leave nothing to choose between.
        listed.0.retain(|(name, value)| properties.get(name) != Some(value));
        listed.0.sort_by(|a, b| a.0.cmp(&b.0));
    }
}

impl Details {
    /// An owner's `properties` as its file lists them: each hidden value just before the one that hides it.
    pub fn listed_properties(&self, seat: Seat, properties: &Properties) -> MapEntries<Property> {
        let mut by_name: BTreeMap<&String, Vec<&Property>> = BTreeMap::new();
        let hidden = self.get(seat, hidden_properties_of(seat.owner)).0.iter().map(|(name, value)| (name, value));
        for (name, value) in hidden.chain(properties) {
            by_name.entry(name).or_default().push(value);
        }
        let mut listed = Vec::new();
        for (name, values) in by_name {
            listed.extend(values.into_iter().map(|value| (name.clone(), value.clone())));
        }
        MapEntries(listed)
    }
}

impl Stored {
    /// Whether it is written as part of its owner's `properties`, and not as a field of its own.
    pub(crate) fn is_hidden_properties(&self) -> bool {
        matches!(self, Self::HIDDEN_LEVEL_PROPERTIES(_) | Self::HIDDEN_OBJECT_PROPERTIES(_))
    }
}

impl DetailValue for MapEntries<Property> {
    fn exported(&self) -> Option<serde_json::Value> {
        None
    }

    fn fault(&self, _: &RangeInclusive<f64>) -> Option<String> {
        let is_infinite = |value: &Property| matches!(value, Property::Number(number) if !number.is_finite());
        let (name, _) = self.0.iter().find(|(_, value)| is_infinite(value))?;
        Some(format!("has a value of {name:?} that is not a finite number"))
    }
}
