use chicane_assets::material_uv;
use chicane_formats::details;
use chicane_formats::{Kind, Object};

use super::Mesh;
use super::swept::{Fineness, sweep};
use crate::World;
use crate::course::structure_triangles;
use crate::roadside::Fencing;

/// A wall, ramp or platform in its material. The mesh of any other object is empty.
pub fn structure_mesh(world: &World, object: &Object) -> Mesh {
    if let Some(mesh) = swept_wall(world, object) {
        return mesh;
    }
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

/// `None` for anything but a wall with a profile or a model.
fn swept_wall(world: &World, object: &Object) -> Option<Mesh> {
    let model = Fencing::of_model(&world.catalog, world.level.detail(&details::WALL_MODEL, object.id).as_str());
    let usual = model.or_else(|| Fencing::usual(*world.level.detail(&details::WALL_PROFILE, object.id)))?;
    let (feet, [height_m, thickness_m]) = crate::course::wall_line(world, object)?;
    let mut mesh = Mesh::at(*feet.first()?);
    sweep(&mut mesh, &world.catalog, &Fencing { height_m, thickness_m, ..usual }, &feet, Fineness::Near);
    Some(mesh)
}
