use glam::{DVec2, DVec3};

use crate::maths::{self, at_height, lerp, on_map, wrap_angle};

/// A cross-section of the road. Widths are measured on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// On the centre line.
    pub position: DVec3,
    /// The way that the road runs, clockwise from north.
    pub heading_rad: f64,
    /// From the centre line to the left edge.
    pub left_m: f64,
    /// From the centre line to the right edge.
    pub right_m: f64,
    /// Positive raises the left edge.
    pub bank_rad: f64,
}

impl Default for Frame {
    fn default() -> Self {
        Self { position: DVec3::ZERO, heading_rad: 0.0, left_m: 10.0, right_m: 10.0, bank_rad: 0.0 }
    }
}

impl Frame {
    /// Where its centre line is on the map.
    pub fn map(&self) -> DVec2 {
        on_map(self.position)
    }

    /// The unit map vector along the road.
    pub fn forward(&self) -> DVec2 {
        maths::forward(self.heading_rad)
    }

    /// The unit map vector towards the right edge.
    pub fn right(&self) -> DVec2 {
        maths::right(self.heading_rad)
    }

    /// Metres to the right of the centre line at an offset, where -1 and +1 are the edges.
    pub fn lateral_m(&self, offset: f64) -> f64 {
        offset * if offset < 0.0 { self.left_m } else { self.right_m }
    }

    /// The inverse of [`Self::lateral_m`].
    pub fn offset(&self, lateral_m: f64) -> f64 {
        lateral_m / if lateral_m < 0.0 { self.left_m } else { self.right_m }
    }

    /// The point `lateral_m` to the right of the centre line. Beyond an edge it keeps that edge's height.
    pub fn point(&self, lateral_m: f64) -> DVec3 {
        let drop_m = lateral_m.clamp(-self.left_m, self.right_m) * libm::tan(self.bank_rad);
        at_height(self.map() + self.right() * lateral_m, self.position.y - drop_m)
    }

    /// The left edge and the right.
    pub fn edges(&self) -> [DVec3; 2] {
        [self.point(-self.left_m), self.point(self.right_m)]
    }

    /// The cross-section `share` of the way to `other`.
    pub fn towards(&self, other: &Self, share: f64) -> Self {
        Self {
            position: self.position + (other.position - self.position) * share,
            heading_rad: self.heading_rad + wrap_angle(other.heading_rad - self.heading_rad) * share,
            left_m: lerp(self.left_m, other.left_m, share),
            right_m: lerp(self.right_m, other.right_m, share),
            bank_rad: lerp(self.bank_rad, other.bank_rad, share),
        }
    }

    pub(super) fn bits(&self) -> [u64; 7] {
        let DVec3 { x, y, z } = self.position;
        [x, y, z, self.heading_rad, self.left_m, self.right_m, self.bank_rad].map(f64::to_bits)
    }
}
