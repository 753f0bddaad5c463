//! A bridge's deck.

use super::Mesh;
use super::band::Band;
use super::road::{BARRIER_THICKNESS_M, MATERIALS};

pub(super) const DECK_DEPTH_M: f64 = 1.4;
/// A low lip runs behind each rail: how far out from the road's edge it reaches, and its height.
const LIP_M: (f64, f64) = (0.7, 0.3);

pub(super) fn add(mesh: &mut Mesh, band: &Band) {
    let (out_m, up_m) = LIP_M;
    band.sweep(mesh, MATERIALS.concrete[1], |rib| {
        [
            rib.right(BARRIER_THICKNESS_M, up_m),
            rib.right(out_m, up_m),
            rib.right(out_m, -DECK_DEPTH_M),
            rib.left(out_m, -DECK_DEPTH_M),
            rib.left(out_m, up_m),
            rib.left(BARRIER_THICKNESS_M, up_m),
        ]
    });
}

/// The deck's underside alone, for a junction.
pub(super) fn add_underside(mesh: &mut Mesh, band: &Band) {
    band.sweep(mesh, MATERIALS.concrete[1], |rib| [rib.right(0.0, -DECK_DEPTH_M), rib.left(0.0, -DECK_DEPTH_M)]);
}

/// The rest of the deck on the left (0) or the right (1).
pub(super) fn add_lip(mesh: &mut Mesh, band: &Band, side: usize) {
    let (out_m, up_m) = LIP_M;
    let profile = [(BARRIER_THICKNESS_M, up_m), (out_m, up_m), (out_m, -DECK_DEPTH_M), (0.0, -DECK_DEPTH_M)];
    band.sweep_edge(mesh, MATERIALS.concrete[1], side, profile);
}
