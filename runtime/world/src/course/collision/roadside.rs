//! The ground and the barriers beside a road, as shapes.

use chicane_formats::Id;

use super::gather::standing;
use super::{Chunk, DECK_THICKNESS_M, Floor, Part};
use crate::mesh::band_quads;
use crate::roadside::Slab;

/// Slabs in one chunk.
const RUN: usize = 4;

/// Floors and barriers are in chunks of their own, because the navmesh takes only the barriers.
pub(super) fn chunks(slabs: &[Slab<'_>], source: Id) -> Vec<Option<Chunk>> {
    let mut chunks = Vec::new();
    for run in slabs.chunks(RUN) {
        for side in 0..2 {
            let (mut floors, mut fences) = (Vec::new(), Vec::new());
            for slab in run {
                for (part, [a, b, c, d]) in band_quads(slab, side) {
                    floors.extend(
                        [[a, b, c], [a, c, d]].into_iter().filter_map(|corners| Floor::new(corners, part, source)),
                    );
                }
                if let Some((fencing, feet)) = slab.barrier(side) {
                    fences.push(standing(
                        feet,
                        fencing.thickness_m / 2.0,
                        [DECK_THICKNESS_M, fencing.height_m],
                        Part::Barrier,
                        source,
                    ));
                }
            }
            chunks.extend([Chunk::new(floors, Vec::new()), Chunk::new(Vec::new(), fences)]);
        }
    }
    chunks
}
