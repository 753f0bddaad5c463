use std::collections::BTreeSet;

use chicane_formats::Id;

/// Hiding and locking are aids to editing: the level doesn't store them, and the game ignores them.
#[derive(Default)]
pub struct Visibility {
    /// The objects and pieces that the views leave out.
    pub hidden: BTreeSet<Id>,
    /// Those that show, but can't be picked.
    pub locked: BTreeSet<Id>,
}

impl Visibility {
    /// Whether the views leave it out.
    pub fn is_hidden(&self, id: Id) -> bool {
        self.hidden.contains(&id)
    }

    /// Whether a click or a box can select it.
    pub fn can_pick(&self, id: Id) -> bool {
        !self.is_hidden(id) && !self.locked.contains(&id)
    }
}
