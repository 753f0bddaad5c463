//! Placed props, by where they are.

use std::sync::Arc;

use chicane_formats::Id;

use super::{PlacedProp, PropChunk, driven};
use crate::Network;

/// Either all of a level's standing props, or all its decals.
#[derive(Debug, Default, PartialEq)]
pub struct Placements {
    /// The roads as they are driven, which `by_piece` follows.
    pub(super) network: Arc<Network>,
    /// For each piece of the world's own road.
    by_piece: Vec<Arc<PropChunk>>,
    /// For each piece of each built road.
    by_road: Arc<Vec<Vec<Arc<PropChunk>>>>,
    free: Arc<Vec<Arc<PropChunk>>>,
}

impl Placements {
    pub(super) fn new(network: &Arc<Network>, by_road: Vec<Vec<Arc<PropChunk>>>, free: Vec<Arc<PropChunk>>) -> Self {
        let by_piece = driven::chunks_along(network, &by_road);
        Self { network: network.clone(), by_piece, by_road: Arc::new(by_road), free: Arc::new(free) }
    }

    /// The same, for a world that is driven another way.
    pub(super) fn driven_on(&self, network: &Arc<Network>) -> Self {
        let by_piece = driven::chunks_along(network, &self.by_road);
        Self { network: network.clone(), by_piece, by_road: self.by_road.clone(), free: self.free.clone() }
    }

    /// Those anchored to the piece at this index of [`crate::Road::pieces`], in order along it.
    pub fn on_piece(&self, piece: usize) -> &[PlacedProp] {
        self.by_piece.get(piece).map_or(&[], |chunk| &chunk.props)
    }

    /// The same for any [built](Network::built) road.
    pub fn on_piece_of(&self, road: Id, piece: usize) -> &[PlacedProp] {
        let chunks = self.network.built().index_of(road).and_then(|index| self.by_road.get(index));
        chunks.and_then(|chunks| chunks.get(piece)).map_or(&[], |chunk| &chunk.props)
    }

    /// The chunks of those that are anchored to no road.
    pub fn free(&self) -> &[Arc<PropChunk>] {
        &self.free
    }

    /// Every chunk that has any in it.
    pub fn chunks(&self) -> impl Iterator<Item = &Arc<PropChunk>> {
        self.by_road.iter().flatten().chain(self.free.iter()).filter(|chunk| !chunk.props.is_empty())
    }
}
