//! Where a level keeps its details.

use std::sync::Arc;

use imbl::OrdMap;
use imbl::ordmap::DiffItem;

use super::declared::Stored;
use super::{Detail, Holder, Owner};

/// One owner. After a git merge several things may have its id, and each keeps its own details until that is mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seat {
    pub owner: Owner,
    /// How many things before it in the level have the same id.
    pub repeat: usize,
}

impl From<Owner> for Seat {
    fn from(owner: Owner) -> Self {
        Self { owner, repeat: 0 }
    }
}

/// Every value that differs from its detail's usual one. Clones share all that they haven't changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details(OrdMap<Seat, Arc<Vec<Stored>>>);

impl Details {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In order of field name.
    pub fn of(&self, seat: Seat) -> &[Stored] {
        self.0.get(&seat).map_or(&[], |values| values)
    }

    pub fn get<T>(&self, seat: Seat, detail: &'static Detail<T>) -> &T {
        self.of(seat).iter().find_map(detail.unwrap).unwrap_or(&detail.usual)
    }

    /// The usual value is never stored, so that equal levels have equal details and the same bytes.
    pub fn set(&mut self, seat: Seat, value: Stored) {
        let mut values = self.of(seat).to_vec();
        values.retain(|old| old.field() != value.field());
        if value != (value.declaration().usual)() {
            values.push(value);
            values.sort_by_key(Stored::field);
        }
        self.replace(seat, values);
    }

    pub fn retain(&mut self, seat: Seat, keep: impl Fn(&Stored) -> bool) {
        if !self.of(seat).iter().all(&keep) {
            let kept = self.of(seat).iter().filter(|value| keep(value)).cloned().collect();
            self.replace(seat, kept);
        }
    }

    /// Hands all that `from` has to `to`, in place of its own.
    pub fn hand_over(&mut self, from: Seat, to: Seat) {
        let values = self.of(from).to_vec();
        self.replace(from, Vec::new());
        self.replace(to, values);
    }

    fn replace(&mut self, seat: Seat, values: Vec<Stored>) {
        if self.of(seat) == values {
            return;
        }
        if values.is_empty() {
            self.0.remove(&seat);
        } else {
            self.0.insert(seat, Arc::new(values));
        }
    }

    /// The oldest version of the level format that can hold them all.
    pub fn format_version(&self) -> u32 {
        let values = self.0.values().flat_map(|values| values.iter());
        values.map(|value| value.declaration().since_version).max().unwrap_or(1)
    }

    /// The seats that have details: the level's, then those of roads, pieces and objects.
    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.0.keys().copied()
    }

    /// The seats whose details differ from `earlier`'s, at the cost of what changed.
    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Seat> {
        earlier.0.diff(&self.0).map(|change| match change {
            DiffItem::Add(seat, _) | DiffItem::Remove(seat, _) | DiffItem::Update { new: (seat, _), .. } => *seat,
        })
    }
}

impl Stored {
    /// Its name in files and exports.
    pub(crate) fn field(&self) -> &'static str {
        self.declaration().field
    }

    /// How many levels deep it is spread over lines, where its owner is.
    pub(crate) fn spread_depth(&self) -> usize {
        match self {
            Self::LAND(_) => 4,
            Self::CONFLICTS(_) => 1,
            _ => 0,
        }
    }

    pub(super) fn suits(&self, holder: Holder<'_>) -> bool {
        self.declaration().holders.include(holder)
    }
}
