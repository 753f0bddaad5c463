//! Turns a tile into positions and UVs.

use chicane_assets::colour_uv;
use chicane_formats::{Colour, SwatchId};
use glam::{DVec3, IVec2};

use super::grid::{CELLS, Face, SIDE, vertices};
use super::tile::face_in_tile;
use super::{Swatches, Tile};
use crate::maths::{at_height, on_map};
use crate::mesh::{Mesh, TUNNEL_HEIGHT_M, TUNNEL_WALL_M};
use crate::road::Frame;

/// How finely a tile is meshed. Its edges and the ground by the road are always whole, so tiles of any two
/// details meet without a crack, and no ground shows through a distant road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    /// Every cell has its own two triangles.
    Full,
    /// Cells are merged in blocks of 2 by 2.
    Half,
    /// Cells are merged in blocks of 4 by 4.
    Quarter,
    /// Cells are merged in blocks of 8 by 8.
    Eighth,
}

impl Detail {
    /// From the finest to the coarsest.
    pub const ALL: [Self; 4] = [Self::Full, Self::Half, Self::Quarter, Self::Eighth];

    fn block_cells(self) -> i32 {
        1 << self as i32
    }
}

impl Tile {
    /// Its mesh, whose origin is its north-west corner at height 0.
    pub fn mesh(&self, swatches: &Swatches, detail: Detail) -> Mesh {
        let mesh = Mesh::at(at_height(self.bounds()[0], 0.0));
        let mut mesher = Mesher { tile: self, swatches, mesh, latest: vec![None; SIDE * SIDE] };
        let size = detail.block_cells();
        if detail == Detail::Full {
            Face::of_tile().for_each(|face| mesher.face(face));
        } else {
            vertices(IVec2::ZERO, IVec2::splat(CELLS / size - 1)).for_each(|block| mesher.block(block * size, size));
        }
        mesher.mesh
    }
}

struct Mesher<'a> {
    tile: &'a Tile,
    swatches: &'a Swatches,
    mesh: Mesh,
    /// The paint and index that each vertex was last written with. Faces of one paint share vertices.
    latest: Vec<Option<(Paint, u32)>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Swatch(SwatchId),
    Themed(Colour),
}

impl Mesher<'_> {
    fn block(&mut self, corner: IVec2, size: i32) {
        if self.is_whole(corner, size) {
            return Face::all(corner, corner + size - 1).for_each(|face| self.face(face));
        }
        // Counter-clockwise, with every vertex of a side that is shared with whole ground.
        let mut outline = Vec::new();
        let mut start = corner;
        for along in [IVec2::Y, IVec2::X, IVec2::NEG_Y, IVec2::NEG_X] {
            let steps = if self.is_whole(corner + along.perp() * size, size) { size } else { 1 };
            outline.extend((0..steps).map(|step| start + along * step));
            start += along * size;
        }
        if let [a, b, c, d] = outline[..] {
            self.coarse_triangle([a, b, c]);
            self.coarse_triangle([a, c, d]);
        } else {
            for (index, &vertex) in outline.iter().enumerate() {
                self.coarse_triangle([corner + size / 2, vertex, outline[(index + 1) % outline.len()]]);
            }
        }
    }

    /// Whether a block keeps all its faces. Those beyond the tile are taken to.
    fn is_whole(&self, corner: IVec2, size: i32) -> bool {
        if corner.min_element() < 0 || corner.max_element() >= CELLS {
            return true;
        }
        // A face that meets the road has all its corners by it, so each cell's north-west one is enough.
        let columns = ((1_u64 << size) - 1) << corner.x;
        self.tile.by_road[corner.y as usize..][..size as usize].iter().any(|row| row & columns != 0)
    }

    fn coarse_triangle(&mut self, [a, b, c]: [IVec2; 3]) {
        self.triangle([a, b, c], face_in_tile((a + b + c).as_dvec2() / 3.0));
    }

    fn face(&mut self, face: Face) {
        match self.tile.mouths.binary_search_by_key(&face.slot(), |(face, _)| face.slot()) {
            Ok(index) => self.face_round_tunnel(face, &self.tile.mouths[index].1),
            Err(_) => self.triangle(face.corners(), face),
        }
    }

    /// It takes its colours from `face`.
    fn triangle(&mut self, corners: [IVec2; 3], face: Face) {
        let paint = self.paint_of(face);
        for corner in corners {
            let slot = corner.y as usize * SIDE + corner.x as usize;
            let index = match self.latest[slot] {
                Some((known, index)) if known == paint => index,
                _ => self.mesh.vertex(self.tile.position(corner), self.uv(paint, corner)),
            };
            self.latest[slot] = Some((paint, index));
            self.mesh.model.indices.push(index);
        }
    }

    fn paint_of(&self, face: Face) -> Paint {
        self.tile.theme_colour(face).map_or(Paint::Swatch(self.tile.swatch(face)), Paint::Themed)
    }

    fn uv(&self, paint: Paint, corner: IVec2) -> [f32; 2] {
        match paint {
            Paint::Themed(colour) => colour_uv(colour.to_f32()),
            Paint::Swatch(swatch) => self.swatches.uv(swatch, self.tile.shade(corner)),
        }
    }

    /// Draws what is left, right and above of the tunnel. The cut runs inside its walls, which hide it.
    fn face_round_tunnel(&mut self, face: Face, tunnel: &Frame) {
        let uv = self.uv(self.paint_of(face), face.corners()[0]);
        let lateral_m = |point: DVec3| (on_map(point) - tunnel.map()).dot(tunnel.right());
        let outside: [&dyn Fn(DVec3) -> f64; 3] = [
            &|point| -lateral_m(point) - tunnel.left_m - TUNNEL_WALL_M / 2.0,
            &|point| lateral_m(point) - tunnel.right_m - TUNNEL_WALL_M / 2.0,
            &|point| point.y - tunnel.point(lateral_m(point)).y - TUNNEL_HEIGHT_M - TUNNEL_WALL_M / 2.0,
        ];
        let mut rest = face.corners().map(|corner| self.tile.position(corner)).to_vec();
        for distance_m in outside {
            self.mesh.polygon(&clipped(&rest, distance_m), uv);
            rest = clipped(&rest, &|point| -distance_m(point));
        }
    }
}

/// The part of a convex polygon where `distance_m` is positive.
fn clipped(polygon: &[DVec3], distance_m: &dyn Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (index, &from) in polygon.iter().enumerate() {
        let to = polygon[(index + 1) % polygon.len()];
        let (from_m, to_m) = (distance_m(from), distance_m(to));
        if from_m > 0.0 {
            kept.push(from);
        }
        if (from_m > 0.0) != (to_m > 0.0) {
            kept.push(from.lerp(to, from_m / (from_m - to_m)));
        }
    }
    kept
}
