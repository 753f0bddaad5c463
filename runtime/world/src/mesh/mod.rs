//! The road as triangles on the palette's materials, for the 3D view and for export.

mod band;
mod bridge;
mod decal;
mod fittings;
mod junction;
mod pictured;
mod pier;
mod road;
mod roadside;
mod start_line;
mod structure;
mod swept;
mod tunnel;

use chicane_assets::Model;
use glam::DVec3;

pub use self::decal::decal_mesh;
pub use self::fittings::network_fittings;
pub use self::pictured::{PicturedMesh, road_pictures, road_pictures_key};
pub(crate) use self::pier::Pier;
pub(crate) use self::road::BARRIER_REACH_M;
pub(crate) use self::road::{BARRIER_THICKNESS_M, KERB_M, LINE_WIDTH_M, barriers};
pub use self::road::{road_mesh, road_mesh_key, road_mesh_key_of, road_mesh_of};
pub(crate) use self::roadside::band_quads;
pub use self::roadside::{roadside_mesh, roadside_mesh_key};
pub use self::start_line::{start_distance_m, start_line};
pub use self::structure::structure_mesh;
pub use self::swept::Fineness;
pub use self::tunnel::TUNNEL_HEIGHT_M;
pub(crate) use self::tunnel::TUNNEL_WALL_M;

/// Positions and UVs, measured from a place in the world so that `f32` is exact enough anywhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The point of the world that the model's positions are measured from.
    pub origin: DVec3,
    /// Its triangles, in the world's own axes.
    pub model: Model,
}

impl Mesh {
    /// An empty mesh.
    pub fn at(origin: DVec3) -> Self {
        Self { origin, model: Model::default() }
    }

    /// Adds a convex polygon of one colour. Seen from outside, its points run counter-clockwise.
    pub fn polygon(&mut self, points: &[DVec3], uv: [f32; 2]) {
        if points.len() < 3 {
            return;
        }
        let first = self.model.positions.len() as u32;
        for &point in points {
            self.vertex(point, uv);
        }
        let fan = (first + 1..first + points.len() as u32 - 1).flat_map(|second| [first, second, second + 1]);
        self.model.indices.extend(fan);
    }

    /// A hash of its content.
    pub fn key(&self) -> u64 {
        chicane_formats::key_of(&(self.origin, &self.model.positions, &self.model.uvs, &self.model.indices))
    }

    /// Its triangles, in the world.
    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let position = |index: u32| self.origin + glam::Vec3::from(self.model.positions[index as usize]).as_dvec3();
        self.model.indices.as_chunks().0.iter().map(move |corners: &[u32; 3]| corners.map(position))
    }

    pub(crate) fn vertex(&mut self, position: DVec3, uv: [f32; 2]) -> u32 {
        self.model.positions.push((position - self.origin).as_vec3().to_array());
        self.model.uvs.push(uv);
        self.model.positions.len() as u32 - 1
    }
}
