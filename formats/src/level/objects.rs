use std::sync::Arc;

use imbl::OrdMap;
use imbl::ordmap::DiffItem;

use super::Object;
use crate::Id;
use crate::details::{Details, Owner};

/// A level's objects, in order of id. Clones share all that they haven't changed.
///
/// It also carries all the level's [details](crate::details), so replacing it as a whole replaces those too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Objects {
    by_id: OrdMap<Id, Arc<Object>>,
    pub(crate) details: Details,
}

/// One object before and after an edit. `None` means that it wasn't there.
pub type ObjectChange<'a> = (Option<&'a Arc<Object>>, Option<&'a Arc<Object>>);

impl Objects {
    /// How many objects there are. A scatter rule counts as one.
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    /// Whether there are no objects, whatever details there are.
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Whether an object has this id.
    pub fn contains(&self, id: Id) -> bool {
        self.by_id.contains_key(&id)
    }

    /// The object with this id.
    pub fn get(&self, id: Id) -> Option<&Object> {
        self.by_id.get(&id).map(Arc::as_ref)
    }

    /// The object with this id, to be kept without a copy.
    pub fn shared(&self, id: Id) -> Option<&Arc<Object>> {
        self.by_id.get(&id)
    }

    /// The object with this id, copied first if another clone shares it.
    pub fn get_mut(&mut self, id: Id) -> Option<&mut Object> {
        self.by_id.get_mut(&id).map(Arc::make_mut)
    }

    /// Every object, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Object> {
        self.by_id.values().map(Arc::as_ref)
    }

    /// Stores `object` under its own id, in place of any that had it, whose details it takes over.
    pub fn insert(&mut self, object: Object) {
        self.by_id.insert(object.id, Arc::new(object));
    }

    /// Stores `object` if its id is free, and otherwise hands it back.
    pub(super) fn insert_new(&mut self, object: Object) -> Option<Object> {
        // One search where the id is free, as it nearly always is.
        let earlier = self.by_id.insert(object.id, Arc::new(object))?;
        self.by_id.insert(earlier.id, earlier).map(Arc::unwrap_or_clone)
    }

    /// Takes an object out, and deletes its details.
    pub fn remove(&mut self, id: Id) -> Option<Object> {
        self.details.retain(Owner::Object(id).into(), |_| false);
        self.by_id.remove(&id).map(Arc::unwrap_or_clone)
    }

    /// Removes the objects that `unwanted` picks.
    pub fn remove_where(&mut self, unwanted: impl Fn(&Object) -> bool) {
        for id in self.ids_where(unwanted) {
            self.details.retain(Owner::Object(id).into(), |_| false);
            self.by_id.remove(&id);
        }
    }

    /// The ids of the objects that `wanted` picks.
    pub fn ids_where(&self, wanted: impl Fn(&Object) -> bool) -> Vec<Id> {
        self.iter().filter(|object| wanted(object)).map(|object| object.id).collect()
    }

    /// What differs from `earlier`. Between a level and an edited clone, it costs only what changed.
    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = ObjectChange<'a>> {
        earlier.by_id.diff(&self.by_id).map(|change| match change {
            DiffItem::Add(_, new) => (None, Some(new)),
            DiffItem::Update { old: (_, old), new: (_, new) } => (Some(old), Some(new)),
            DiffItem::Remove(_, old) => (Some(old), None),
        })
    }
}
