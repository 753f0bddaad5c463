//! Reading, setting, checking and hashing a level's details.

use std::collections::BTreeMap;

use serde::de::DeserializeSeed;

use super::declaration::Declaration;
use super::declared::Stored;
use super::{Affects, Detail, Owner};
use crate::{Id, Invalid, Level, Objects, key_of};

impl Level {
    /// A detail of the road, piece or object with this id, or its usual value. The level's own details ignore `id`.
    pub fn detail<T>(&self, detail: &'static Detail<T>, id: Id) -> &T {
        self.objects.details.get(detail.owner(id).into(), detail)
    }

    /// Sets a detail. Setting its usual value takes it out of the file.
    pub fn set_detail<T>(&mut self, detail: &'static Detail<T>, id: Id, value: T) {
        self.objects.details.set(detail.owner(id).into(), (detail.wrap)(value));
    }

    /// A hash of those of an owner's details that affect at least `least`, for a stage to fold into its own key.
    ///
    /// It is 0 for none, and is the same in every release, whatever other details are declared.
    pub fn details_key(&self, owner: Owner, least: Affects) -> u64 {
        self.objects.details_key(owner, least)
    }

    /// The details that an owner has, by field name, as exports show them.
    pub fn exported_details(&self, owner: Owner) -> BTreeMap<&'static str, serde_json::Value> {
        let values = self.objects.details.of(owner.into()).iter();
        values.filter_map(|value| Some((value.field(), value.value().exported()?))).collect()
    }

    /// The details that an owner has, by field name, as files hold them.
    pub fn stored_details(&self, owner: Owner) -> serde_json::Map<String, serde_json::Value> {
        let values = self.objects.details.of(owner.into()).iter().filter(|value| !value.is_hidden_properties());
        values.map(|value| (value.field().to_owned(), serde_json::json!(value))).collect()
    }

    /// Replaces an owner's details with those among `fields`, and takes them out of it.
    pub fn take_details(
        &mut self,
        owner: Owner,
        fields: &mut serde_json::Map<String, serde_json::Value>,
    ) -> serde_json::Result<()> {
        self.objects.details.retain(owner.into(), Stored::is_hidden_properties);
        for (field, value) in std::mem::take(fields) {
            match Declaration::find(owner.kind(), &field).filter(|found| !(found.usual)().is_hidden_properties()) {
                Some(declaration) => self.objects.details.set(owner.into(), declaration.deserialize(value)?),
                None => _ = fields.insert(field, value),
            }
        }
        Ok(())
    }

    /// The oldest version of the level format that can hold this level, which is the one that it is written as.
    pub fn format_version(&self) -> u32 {
        self.version_with(&self.living_details())
    }

    /// The same, given its living details. Version 1 holds one road at most.
    pub(crate) fn version_with(&self, details: &super::Details) -> u32 {
        details.format_version().max(if self.side_roads().is_empty() { 1 } else { 2 })
    }

    /// The level with every detail back at its usual value.
    pub fn without_details(&self) -> Self {
        let mut plain = self.clone();
        plain.objects.details = Default::default();
        plain
    }

    pub(crate) fn validate_details_since(&self, valid: &Self) -> Result<(), Invalid> {
        let details = &self.objects.details;
        for seat in details.changes_since(&valid.objects.details) {
            for value in details.of(seat) {
                value.validate(seat.owner)?;
            }
        }
        Ok(())
    }
}

impl Objects {
    /// As [`Level::details_key`].
    pub fn details_key(&self, owner: Owner, least: Affects) -> u64 {
        let mut key = 0;
        for value in self.details.of(owner.into()) {
            if value.declaration().affects >= least {
                key = key_of(&(key, value.field(), value));
            }
        }
        key
    }

    /// The owners whose details differ from `earlier`'s. Between a level and an edited clone, it costs what changed.
    pub fn detail_changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Owner> {
        self.details.changes_since(&earlier.details).map(|seat| seat.owner)
    }
}

impl<T> Detail<T> {
    fn owner(&self, id: Id) -> Owner {
        self.declaration.holders.kind().with_id(id)
    }
}

impl Stored {
    pub(super) fn validate(&self, owner: Owner) -> Result<(), Invalid> {
        let any_finite = f64::MIN..=f64::MAX;
        let range = self.declaration().range.as_ref().unwrap_or(&any_finite);
        let Some(fault) = self.value().fault(range) else { return Ok(()) };
        let field = self.field();
        Err(Invalid { message: format!("`{field}` {fault}"), subject: owner.id(), field: Some(field) })
    }
}
