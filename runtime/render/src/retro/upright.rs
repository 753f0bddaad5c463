//! Whatever stands on the road or beside it, gathered in any order and drawn back to front.

use bytemuck::{Pod, Zeroable};
use chicane_assets::AssetIndex;
use chicane_formats::Colour;
use glam::Vec2;

use super::projection::{NEAR_M, Row, Slice};
use super::view::{View, with_alpha};
use crate::texture::AtlasTexture;

// The fills that `upright.wgsl` knows, beside the atlas's mip levels.
const PLAIN: f32 = -1.0;
const DISC: f32 = -2.0;
/// Only a picture's red lamps, lit white. It is read at full size, since a smaller one blends them into the paint.
const HEADLAMPS: f32 = -3.0;
/// A disc that gives its own light, and fades all the way from its middle.
const GLOW: f32 = -4.0;
/// A little sharper than the nearest mip level.
const MIP_BIAS: f32 = -0.3;
/// Beyond this many faces the farthest are left out, so that no level can outgrow the device's buffers.
const MOST_FACES: usize = 100_000;
/// A face counts as this much nearer than it is, so that the land at its foot hides none of it.
const FOOTING_M: f64 = 1.5;
pub(super) const WHITE: Colour = Colour([255; 3]);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct UprightVertex {
    position_px: [f32; 2],
    uv: [f32; 2],
    fill: f32,
    depth: f32,
    colour: [u8; 4],
    fog: [u8; 4],
}

impl UprightVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Unorm8x4, 4 => Unorm8x4];
}

/// How far away a face is, and what that does to it.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// Of two faces at the same depth, the one that was added later is in front.
    pub z_m: f64,
    /// Whether land that is nearer hides it.
    pub can_be_hidden: bool,
    pub opacity: f32,
    fog: [u8; 4],
}

impl Depth {
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

/// A picture from the atlas, standing on its anchor.
#[derive(Clone, Copy)]
pub(super) struct Sprite {
    pub asset: AssetIndex,
    pub foot_px: [f32; 2],
    pub width_px: f32,
    pub tint: Colour,
}

pub(super) struct Uprights<'a> {
    pub view: &'a View<'a>,
    atlas: &'a AtlasTexture,
    faces: Vec<(f64, [UprightVertex; 4])>,
}

impl<'a> Uprights<'a> {
    pub fn new(view: &'a View<'a>, atlas: &'a AtlasTexture) -> Self {
        Self { view, atlas, faces: Vec::new() }
    }

    pub fn depth(&self, slice: &Slice, z_m: f64) -> Depth {
        Depth { z_m, can_be_hidden: true, opacity: 1.0, fog: self.view.fog_at(slice) }
    }

    /// The cross-section and depth `z_m` ahead, if that is within sight.
    pub fn at(&self, z_m: f64) -> Option<(Row, Depth)> {
        self.view.road.at(z_m).map(|(row, slice)| (row, self.depth(slice, z_m)))
    }

    /// A face of one colour. Its corners go round it.
    pub fn face(&mut self, depth: Depth, corners_px: [[f32; 2]; 4], colour: Colour) {
        self.add(depth, corners_px, [0.0; 4], PLAIN, colour);
    }

    /// A face square on to the camera, between two places across the road and two heights.
    pub fn board(&mut self, depth: Depth, row: &Row, across_m: [f64; 2], up_m: [f64; 2], colour: Colour) {
        let corners_px = rectangle(row.point(across_m[0], up_m[1]), row.point(across_m[1], up_m[0]));
        self.face(depth, corners_px, colour);
    }

    /// An ellipse with a soft edge.
    pub fn disc(&mut self, depth: Depth, [x, y]: [f32; 2], [across, down]: [f32; 2], colour: Colour) {
        self.add(
            depth,
            rectangle([x - across, y - down], [x + across, y + down]),
            [-1.0, -1.0, 1.0, 1.0],
            DISC,
            colour,
        );
    }

    /// An ellipse of light.
    pub fn glow(&mut self, depth: Depth, [x, y]: [f32; 2], [across, down]: [f32; 2], colour: Colour) {
        self.add(
            depth,
            rectangle([x - across, y - down], [x + across, y + down]),
            [-1.0, -1.0, 1.0, 1.0],
            GLOW,
            colour,
        );
    }

    pub fn sprite(&mut self, depth: Depth, Sprite { asset, foot_px, width_px, tint }: Sprite) {
        let Some(uv_rect) = self.atlas.uv_rect(asset) else { return };
        let art = &self.view.world.catalog[asset];
        let height_px = width_px * (art.height_m / art.width_m) as f32;
        let (left, top) = (foot_px[0] - art.anchor[0] * width_px, foot_px[1] - art.anchor[1] * height_px);
        let texels = (uv_rect[2] - uv_rect[0]) * self.atlas.view.texture().width() as f32;
        let mip_level = ((texels / width_px).log2() + MIP_BIAS).max(0.0);
        self.add(depth, rectangle([left, top], [left + width_px, top + height_px]), uv_rect, mip_level, tint);
    }

    /// Part of a picture that lies on the ground, and so under all that stands. Its corners go round from the top left.
    pub fn paint(&mut self, depth: Depth, asset: AssetIndex, part: [Vec2; 2], corners_px: [[f32; 2]; 4]) {
        let Some([left, top, right, bottom]) = self.atlas.uv_rect(asset) else { return };
        let [from, to] = part.map(|share| Vec2::new(left, top) + share * Vec2::new(right - left, bottom - top));
        let [a, b, _, d] = corners_px.map(Vec2::from);
        let size = self.atlas.view.texture().size();
        let texels = (to - from) * Vec2::new(size.width as f32, size.height as f32);
        let texels_per_px = (texels.element_product() / (b - a).perp_dot(d - a).abs()).sqrt();
        let first = self.faces.len();
        self.add(depth, corners_px, [from.x, from.y, to.x, to.y], (texels_per_px.log2() + MIP_BIAS).max(0.0), WHITE);
        if let Some((order, _)) = self.faces.get_mut(first) {
            *order = f64::INFINITY;
        }
    }

    /// A vehicle that is coming this way. Its picture is of its back, so the red lamps are lit as headlamps.
    pub fn oncoming_sprite(&mut self, depth: Depth, sprite: Sprite) {
        let first = self.faces.len();
        self.sprite(depth, sprite);
        if let Some(&(z_m, face)) = self.faces.get(first) {
            self.faces.push((z_m, face.map(|vertex| UprightVertex { fill: HEADLAMPS, ..vertex })));
        }
    }

    /// Turns all that `add` adds clockwise about a pixel.
    pub fn leaning(&mut self, pivot_px: [f32; 2], lean_rad: f32, add: impl FnOnce(&mut Self)) {
        let first = self.faces.len();
        add(self);
        let (pivot_px, turn) = (Vec2::from(pivot_px), Vec2::from_angle(lean_rad));
        for vertex in self.faces[first..].iter_mut().flat_map(|(_, face)| face) {
            vertex.position_px = (pivot_px + turn.rotate(Vec2::from(vertex.position_px) - pivot_px)).into();
        }
    }

    /// Sorts all that `add` adds as if it were `extra_m` farther away.
    pub fn behind(&mut self, extra_m: f64, add: impl FnOnce(&mut Self)) {
        let first = self.faces.len();
        add(self);
        for (z_m, _) in &mut self.faces[first..] {
            *z_m += extra_m;
        }
    }

    pub fn into_vertices(mut self) -> Vec<UprightVertex> {
        self.faces.sort_by(|a, b| b.0.total_cmp(&a.0));
        let nearest = &self.faces[self.faces.len().saturating_sub(MOST_FACES)..];
        nearest.iter().flat_map(|&(_, [a, b, c, d])| [a, b, c, a, c, d]).collect()
    }

    fn add(&mut self, depth: Depth, corners_px: [[f32; 2]; 4], uv_rect: [f32; 4], fill: f32, colour: Colour) {
        let [a, b, c, d] = corners_px;
        let (left, right) = (a[0].min(b[0]).min(c[0]).min(d[0]), a[0].max(b[0]).max(c[0]).max(d[0]));
        let top = a[1].min(b[1]).min(c[1]).min(d[1]);
        let [width_px, height_px] = self.view.road.size_px;
        if right < 0.0 || left > width_px as f32 || top > height_px as f32 {
            return;
        }
        let colour = with_alpha(colour, depth.opacity.into());
        let hidden_from_m = if depth.can_be_hidden { depth.z_m - FOOTING_M } else { 0.0 };
        let nearness = (NEAR_M / hidden_from_m.max(NEAR_M)) as f32;
        let vertex = |position_px, uv| UprightVertex { position_px, uv, fill, depth: nearness, colour, fog: depth.fog };
        let [u0, v0, u1, v1] = uv_rect;
        let face = [vertex(a, [u0, v0]), vertex(b, [u1, v0]), vertex(c, [u1, v1]), vertex(d, [u0, v1])];
        self.faces.push((depth.z_m, face));
    }
}

fn rectangle([left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> [[f32; 2]; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}
