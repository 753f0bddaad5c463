//! What the selection holds, by kind.

use std::collections::BTreeSet;

use chicane_formats::Object;
use chicane_world::Road;
use chicane_world::network::NetworkRoad;

use super::Document;

impl Document {
    /// In the order of their ids, and without the road pieces that are selected too.
    pub fn selected_objects(&self) -> impl Iterator<Item = &Object> {
        self.selection.iter().filter_map(|&id| self.level().objects.get(id))
    }

    /// The indices of the main road's selected pieces, in road order.
    pub fn selected_pieces(&self) -> BTreeSet<usize> {
        self.selected_pieces_of(&self.world.road)
    }

    /// The same for any road.
    pub fn selected_pieces_of(&self, road: &Road) -> BTreeSet<usize> {
        if self.selection.len() <= road.pieces().len() {
            return self.selection.iter().filter_map(|&id| road.piece_index(id)).collect();
        }
        // A selection can hold a whole forest.
        let pieces = road.pieces().iter().enumerate();
        pieces.filter(|(_, piece)| self.selection.contains(&piece.id)).map(|(index, _)| index).collect()
    }

    /// The roads that are selected, or that have a piece which is, in the level's order.
    pub fn selected_roads(&self) -> impl Iterator<Item = &NetworkRoad> {
        let is_selected = |member: &&NetworkRoad| {
            self.selection.contains(&member.id) || !self.selected_pieces_of(&member.road).is_empty()
        };
        self.world.network().roads().iter().filter(is_selected)
    }
}
