//! Between anchors and distances. A spliced road may have only part of a piece, have it twice, or run down it.

use chicane_formats::Anchor;

use super::{Frame, Road};
use crate::maths::{lerp, rounded};

/// An anchor is stored to five decimals, so one this far outside a part of a piece is on its end.
const ALONG_SLACK: f64 = 1e-5;

impl Road {
    /// The cross-section at an anchor, unless its piece is gone. Changes to other pieces leave it bit-identical.
    pub fn frame_of(&self, anchor: Anchor) -> Option<Frame> {
        let (piece, share) = self.locate(anchor)?;
        Some(self.frame_on(&self.pieces[piece], share))
    }

    /// How far along the road an anchor is, unless its piece is gone.
    pub fn distance_of(&self, anchor: Anchor) -> Option<f64> {
        let (piece, share) = self.locate(anchor)?;
        Some(self.pieces[piece].start_m + self.pieces[piece].length_m * share)
    }

    /// The anchor at a distance, held at the road's ends. `None` on an empty road.
    pub fn anchor_at(&self, distance_m: f64) -> Option<Anchor> {
        let index = self.segments.get(self.index_at(distance_m))?.piece as usize;
        let piece = &self.pieces[index];
        let anchor = self.anchor_on(index, ((distance_m - piece.start_m) / piece.length_m).clamp(0.0, 1.0));
        Some(Anchor { along: rounded(anchor.along, 5), ..anchor })
    }

    /// The anchor half way along a segment.
    pub(crate) fn middle_of(&self, segment: usize) -> Anchor {
        let index = self.segments[segment].piece as usize;
        let segments = &self.pieces[index].segments;
        self.anchor_on(index, ((segment - segments.start) as f64 + 0.5) / segments.len() as f64)
    }

    /// The `along` at which the piece at an index starts on this road, and the one at which it ends.
    pub(crate) fn cover(&self, piece: usize) -> [f64; 2] {
        self.covers.get(piece).copied().unwrap_or([0.0, 1.0])
    }

    pub(super) fn anchor_on(&self, piece: usize, share: f64) -> Anchor {
        let [from, to] = self.cover(piece);
        Anchor { piece: self.pieces[piece].id, along: lerp(from, to, share) }
    }

    /// The index of the piece that an anchor is on, and the share of the way along that piece.
    pub(super) fn locate(&self, anchor: Anchor) -> Option<(usize, f64)> {
        let first = self.piece_index(anchor.piece)?;
        if self.covers.is_empty() {
            return Some((first, anchor.along));
        }
        for index in (first..self.pieces.len()).filter(|index| self.pieces[*index].id == anchor.piece) {
            let [from, to] = self.covers[index];
            if (from.min(to) - ALONG_SLACK..=from.max(to) + ALONG_SLACK).contains(&anchor.along) {
                return Some((index, ((anchor.along - from) / (to - from)).clamp(0.0, 1.0)));
            }
        }
        None
    }
}
