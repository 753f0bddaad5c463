//! Low-poly meshes on the palette.

mod crowd;
mod import;
mod lettering;
mod parts;
mod portrait;
mod solid;

use glam::Vec3;

/// A mesh in metres, Y up, standing on y = 0 and facing -Z. Seen from outside, triangles run counter-clockwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// The x, y and z of each vertex.
    pub positions: Vec<[f32; 3]>,
    /// Into the [`PaletteImage`](crate::PaletteImage), one for each position.
    pub uvs: Vec<[f32; 2]>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Model {
    /// The lowest and highest corners of the box round it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let points = self.positions.iter().copied().map(Vec3::from);
        points.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(low, high), point| (low.min(point), high.max(point)))
    }

    /// Stood on the ground and scaled to the given size. Its length scales with its width.
    pub(crate) fn fitted(mut self, width_m: f32, height_m: f32) -> Self {
        let (low, high) = self.bounds();
        let across = width_m / (high.x - low.x);
        let up = if high.y > low.y { height_m / (high.y - low.y) } else { 0.0 };
        for [x, y, z] in &mut self.positions {
            (*x, *y, *z) = (*x * across, (*y - low.y) * up, *z * across);
        }
        self
    }
}
