use chicane_assets::material_uv;
use chicane_formats::{Kind, Object};

use super::Mesh;
use crate::World;
use crate::course::structure_triangles;

/// A wall, ramp or platform in its material. The mesh of any other object is empty.
pub fn structure_mesh(world: &World, object: &Object) -> Mesh {
    let material = match object.kind {
        Kind::Ramp(_) => "ramp",
        Kind::Platform(_) => "platform",
        _ => "wall",
    };
    let (top, side) = (material_uv(material, 0.8), material_uv(material, 0.45));
    let triangles = structure_triangles(world, object);
    let mut mesh = Mesh::at(triangles.first().map(|corners| corners[0]).unwrap_or_default());
    for [a, b, c] in triangles {
        let faces_up = (b - a).cross(c - a).normalize_or_zero().y > 0.5;
        mesh.polygon(&[a, b, c], if faces_up { top } else { side });
    }
    mesh
}
