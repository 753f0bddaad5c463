//! Keeps details from outliving their owners.
//!
//! An object's go when it is removed. Roads and pieces are in plain lists that anyone may change, so theirs are swept
//! up after an edit.

use std::collections::{BTreeMap, BTreeSet};

use super::{Details, Holder, Owner, Seat};
use crate::Level;

impl Level {
    /// Drops the details whose owner is gone, or has become a kind of thing that can't have them. They are never saved
    /// in any case.
    pub fn drop_orphaned_details(&mut self) {
        self.drop_orphaned_details_since(&Self::default());
    }

    /// The same, for a level made by editing `earlier`, which had none. Unchanged objects are not looked at.
    pub fn drop_orphaned_details_since(&mut self, earlier: &Self) {
        self.objects.details = self.living_details_since(earlier);
    }

    /// The details that have an owner.
    pub(crate) fn living_details(&self) -> Details {
        self.living_details_since(&Self::default())
    }

    fn living_details_since(&self, earlier: &Self) -> Details {
        let mut details = self.objects.details.clone();
        if details.is_empty() {
            return details;
        }
        let suspects = self.possible_orphans(earlier);
        let holders = self.listed_holders(&suspects);
        for seat in suspects {
            let holder = match seat {
                Seat { owner: owner @ (Owner::Level | Owner::Object(_)), repeat: 0 } => self.holder(owner),
                _ => holders.get(&seat).copied(),
            };
            details.retain(seat, |value| holder.is_some_and(|holder| value.suits(holder)));
        }
        details
    }

    fn possible_orphans(&self, earlier: &Self) -> BTreeSet<Seat> {
        let details = &self.objects.details;
        let mut suspects: BTreeSet<Seat> = details.changes_since(&earlier.objects.details).collect();
        if earlier.objects.details.is_empty() {
            return suspects;
        }
        suspects.extend(details.seats().take_while(|seat| !matches!(seat.owner, Owner::Object(_))));
        let edited = self.objects.changes_since(&earlier.objects).filter_map(|(_, new)| new);
        suspects.extend(edited.map(|object| Seat::from(Owner::Object(object.id))));
        if self.repeated != earlier.repeated {
            suspects.extend(details.seats().filter(|seat| seat.repeat > 0));
        }
        suspects
    }

    /// What sits in each of the `wanted` seats, among the things that can't be looked up by id.
    fn listed_holders(&self, wanted: &BTreeSet<Seat>) -> BTreeMap<Seat, Holder<'_>> {
        let owners: BTreeSet<Owner> = wanted.iter().map(|seat| seat.owner).collect();
        let roads = self.roads.iter().map(|road| (Owner::Road(road.id), Holder::Road));
        let pieces = self.piece_holders().map(|(id, holder)| (Owner::Piece(id), holder));
        let repeated = self.repeated.iter().map(|object| (Owner::Object(object.id), Holder::Object(&object.kind)));

        let mut seating = Seating::default();
        let mut holders = BTreeMap::new();
        for (owner, holder) in roads.chain(pieces).chain(repeated) {
            if owners.contains(&owner) {
                holders.insert(seating.next(owner), holder);
            }
        }
        holders
    }
}

/// Gives seats to roads, pieces and [repeated](Level::repeated) objects, in the order of their lists.
#[derive(Default)]
pub(crate) struct Seating(BTreeMap<Owner, usize>);

impl Seating {
    pub fn next(&mut self, owner: Owner) -> Seat {
        // The first object with an id is in `Level::objects`, and so is never seated here.
        let first = usize::from(matches!(owner, Owner::Object(_)));
        let count = self.0.entry(owner).or_insert(first);
        let seat = Seat { owner, repeat: *count };
        *count += 1;
        seat
    }
}
