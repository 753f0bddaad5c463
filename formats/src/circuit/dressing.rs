//! Tells what automatic dressing made from what a designer has made or changed.

use crate::details::{self, Affects, Owner};
use crate::{Id, Level, key_of};

impl Level {
    /// Marks an object as the work of automatic dressing, for as long as it stays as it is now.
    pub fn mark_as_dressing(&mut self, object: Id) {
        if let Some(fingerprint) = self.fingerprint(object) {
            self.set_detail(&details::DRESSING, object, fingerprint);
        }
    }

    /// Whether automatic dressing made an object, and nobody has changed it since.
    pub fn is_dressing(&self, object: Id) -> bool {
        let stored = *self.detail(&details::DRESSING, object);
        stored != 0 && self.fingerprint(object) == Some(stored)
    }

    /// Makes a change that is no designer's touch, as when an object follows an edit of its road.
    pub fn carry_object(&mut self, object: Id, change: impl FnOnce(&mut Self)) {
        let was_dressing = self.is_dressing(object);
        change(self);
        if was_dressing {
            self.mark_as_dressing(object);
        }
    }

    /// Never 0, which stands for no mark.
    fn fingerprint(&self, object: Id) -> Option<u32> {
        let key = key_of(&(self.objects.get(object)?, self.details_key(Owner::Object(object), Affects::Looks)));
        Some((key as u32).max(1))
    }
}
