//! Details on their way from some owners to copies of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Owner;
use super::declaration::Declaration;
use super::declared::Stored;
use crate::io::ron_options;
use crate::{Id, Invalid, Level};

/// The details of some owners, for a clipboard to carry beside the owners themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DetailBundle(Vec<Copied>);

/// An owner, a field, and its value as a level file spells it.
type Copied = (Owner, String, String);

impl DetailBundle {
    /// Whether none of the owners had a detail.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Level {
    /// All the details of `owners`.
    pub fn copy_details(&self, owners: impl IntoIterator<Item = Owner>) -> DetailBundle {
        let mut copied = Vec::new();
        for owner in owners {
            for value in self.objects.details.of(owner.into()) {
                let text = ron_options().to_string(value).expect("a detail is plain data");
                copied.push((owner, value.field().to_owned(), text));
            }
        }
        DetailBundle(copied)
    }

    /// Gives `copy` the details of the object that it was copied from, within this level.
    pub fn copy_object_details(&mut self, original: Id, copy: Id) {
        for value in self.objects.details.of(Owner::Object(original).into()).to_vec() {
            self.objects.details.set(Owner::Object(copy).into(), value);
        }
    }

    /// Gives copied details to the copies of their owners, which must be in the level already.
    ///
    /// `new_ids` gives the id of each copy by that of its original. An owner that it leaves out is passed over, and an
    /// id inside a value that it leaves out stays as it is. The bundle may come from anywhere, so each value is
    /// checked, and on an error the level is unchanged.
    pub fn paste_details(&mut self, bundle: &DetailBundle, new_ids: &BTreeMap<Id, Id>) -> Result<(), Invalid> {
        let mut pasted = self.clone();
        for (original, field, text) in &bundle.0 {
            let owner = match original.id().map(|id| new_ids.get(&id)) {
                None => *original,
                Some(Some(&id)) => original.kind().with_id(id),
                Some(None) => continue,
            };
            let mut value = read_value(owner, field, text)?;
            value.value_mut().replace_ids(&|id| new_ids.get(&id).copied().unwrap_or(id));
            pasted.objects.details.set(owner.into(), value);
        }
        pasted.drop_orphaned_details_since(self);
        *self = pasted;
        Ok(())
    }
}

fn read_value(owner: Owner, field: &str, text: &str) -> Result<Stored, Invalid> {
    let invalid = |message| Invalid { message, subject: owner.id(), field: None };
    let Some(declared) = Declaration::find(owner.kind(), field) else {
        return Err(invalid(format!("the copy has a `{field}`, which only a newer Chicane knows")));
    };
    let read = ron_options().from_str_seed(text, declared);
    let value = read.map_err(|error| invalid(format!("the copy's `{field}` can't be read: {}", error.code)))?;
    value.validate(owner)?;
    Ok(value)
}
