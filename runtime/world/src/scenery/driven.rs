//! The props along a world's own road, where that is a way or a layout's lap.

use std::sync::Arc;

use super::{PlacedProp, PropChunk};
use crate::Network;
use crate::memo::key_of_bits;

/// A chunk for each piece of the network's main road. `by_road` has those of each piece of each built road.
pub(super) fn chunks_along(network: &Network, by_road: &[Vec<Arc<PropChunk>>]) -> Vec<Arc<PropChunk>> {
    let (built, road) = (network.built(), &network.main().road);
    if Arc::ptr_eq(road, &built.main().road) {
        return by_road.first().cloned().unwrap_or_default();
    }
    let mut chunks = Vec::new();
    for (index, piece) in road.pieces().iter().enumerate() {
        let mut roads = built.roads().iter().zip(by_road);
        let whole = roads.find_map(|(member, chunks)| chunks.get(member.road.piece_index(piece.id)?));
        chunks.push(whole.map(|whole| part_of(whole, road.cover(index))).unwrap_or_default());
    }
    chunks
}

/// The props between two shares of a piece, as seen in driving from the first to the second.
fn part_of(whole: &Arc<PropChunk>, [from, to]: [f64; 2]) -> Arc<PropChunk> {
    if [from, to] == [0.0, 1.0] {
        return whole.clone();
    }
    let facing = (to - from).signum();
    let mut props = Vec::new();
    for prop in &whole.props {
        let along = (prop.along - from) / (to - from);
        if (0.0..=1.0).contains(&along) {
            props.push(PlacedProp { along, offset: prop.offset * facing, lateral_m: prop.lateral_m * facing, ..*prop });
        }
    }
    props.sort_by(|a, b| a.along.total_cmp(&b.along));
    PropChunk::new(props, key_of_bits([whole.key, from.to_bits(), to.to_bits()]))
}
