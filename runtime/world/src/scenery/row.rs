//! Spaces a rule's props evenly along their own line, so that a fence has no gap on a bend or between two pieces.

use crate::Road;
use crate::maths::wrap_angle;
use crate::road::Piece;

/// A row is never taken as more than this many times as long as its road, so the limit on props still means something.
const MOST_STRETCH: f64 = 3.0;

/// A line beside the road, and how far along it the next prop is.
#[derive(Clone, Copy)]
pub(super) struct Row {
    offset: f64,
    spacing_m: f64,
    to_next_m: f64,
}

impl Row {
    pub fn new(offset: f64, spacing_m: f64) -> Self {
        Self { offset, spacing_m, to_next_m: spacing_m / 2.0 }
    }

    /// All that the road before has done to it.
    pub fn key(&self) -> u64 {
        self.to_next_m.to_bits()
    }

    /// The shares of a piece at which it has props, between two others.
    pub fn places(mut self, road: &Road, piece: &Piece, shares: [f64; 2]) -> Vec<f64> {
        let mut places = Vec::new();
        self.walk(road, piece, shares, |along| places.push(along));
        places
    }

    /// Goes on from one share of a piece to another, and tells `found` of each prop on the way.
    pub fn walk(&mut self, road: &Road, piece: &Piece, [from, to]: [f64; 2], mut found: impl FnMut(f64)) {
        let count = piece.segments.len() as f64;
        for (row, index) in piece.segments.clone().enumerate() {
            let (start, end) = (from.max(row as f64 / count), to.min((row + 1) as f64 / count));
            if start >= end {
                continue;
            }
            let segment = &road.segments()[index];
            let turn_rad = wrap_angle(road.far(index).heading_rad - segment.near.heading_rad);
            let whole_m = segment.length_m - segment.near.lateral_m(self.offset) * turn_rad;
            let length_m = whole_m.clamp(0.0, MOST_STRETCH * segment.length_m) * (end - start) * count;
            while self.to_next_m < length_m {
                found(start + (end - start) * self.to_next_m / length_m);
                self.to_next_m += self.spacing_m;
            }
            self.to_next_m -= length_m;
        }
    }
}
