use std::sync::Arc;

use imbl::OrdMap;
use imbl::ordmap::DiffItem;

use super::Object;
use crate::Id;

/// A level's objects, in order of id. Clones share all that they haven't changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Objects(OrdMap<Id, Arc<Object>>);

/// One object before and after an edit. `None` means that it wasn't there.
pub type ObjectChange<'a> = (Option<&'a Arc<Object>>, Option<&'a Arc<Object>>);

impl Objects {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, id: Id) -> bool {
        self.0.contains_key(&id)
    }

    pub fn get(&self, id: Id) -> Option<&Object> {
        self.0.get(&id).map(Arc::as_ref)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Object> {
        self.0.get_mut(&id).map(Arc::make_mut)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Object> {
        self.0.values().map(Arc::as_ref)
    }

    /// Stores `object` under its own id, in place of any that had it.
    pub fn insert(&mut self, object: Object) {
        self.0.insert(object.id, Arc::new(object));
    }

    pub fn remove(&mut self, id: Id) -> Option<Object> {
        self.0.remove(&id).map(Arc::unwrap_or_clone)
    }

    /// Removes the objects that `unwanted` picks.
    pub fn remove_where(&mut self, unwanted: impl Fn(&Object) -> bool) {
        for id in self.ids_where(unwanted) {
            self.0.remove(&id);
        }
    }

    /// The ids of the objects that `wanted` picks.
    pub fn ids_where(&self, wanted: impl Fn(&Object) -> bool) -> Vec<Id> {
        self.iter().filter(|object| wanted(object)).map(|object| object.id).collect()
    }

    /// What differs from `earlier`. Between a level and an edited clone, it costs only what changed.
    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = ObjectChange<'a>> {
        earlier.0.diff(&self.0).map(|change| match change {
            DiffItem::Add(_, new) => (None, Some(new)),
            DiffItem::Update { old: (_, old), new: (_, new) } => (Some(old), Some(new)),
            DiffItem::Remove(_, old) => (Some(old), None),
        })
    }
}
