//! Normals for a mesh that has none.

use std::collections::BTreeMap;

use chicane_assets::Model;
use glam::Vec3;

/// Gives one for each vertex. Faces that meet at less than `crease_deg` are smoothed together, and a vertex is split
/// where they meet at more.
pub(super) fn add_to(model: &mut Model, crease_deg: f32) -> Vec<[f32; 3]> {
    let corners_of = |triangle: &[u32; 3]| triangle.map(|index| Vec3::from(model.positions[index as usize]));
    // Each is as long as its face is large.
    let faces: Vec<Vec3> =
        model.indices.as_chunks().0.iter().map(corners_of).map(|[a, b, c]| (b - a).cross(c - a)).collect();
    let mut places = BTreeMap::new();
    let place_of: Vec<usize> = model
        .positions
        .iter()
        .map(|position| {
            let count = places.len();
            *places.entry(position.map(f32::to_bits)).or_insert(count)
        })
        .collect();
    let mut faces_at = vec![Vec::new(); places.len()];
    for (corner, &index) in model.indices.iter().enumerate() {
        faces_at[place_of[index as usize]].push(faces[corner / 3]);
    }

    let least_cosine = libm::cosf(crease_deg.to_radians());
    let mut normals: Vec<Option<Vec3>> = vec![None; model.positions.len()];
    for (corner, index) in model.indices.iter_mut().enumerate() {
        let (own, vertex) = (faces[corner / 3].normalize_or_zero(), *index as usize);
        let alike = faces_at[place_of[vertex]].iter().filter(|face| face.dot(own) >= least_cosine * face.length());
        let normal = alike.sum::<Vec3>().try_normalize().unwrap_or(Vec3::Y);
        if normals[vertex].get_or_insert(normal).distance(normal) > 1e-3 {
            *index = model.positions.len() as u32;
            model.positions.push(model.positions[vertex]);
            model.uvs.push(model.uvs[vertex]);
            normals.push(Some(normal));
        }
    }
    normals.into_iter().map(|normal| normal.unwrap_or(Vec3::Y).into()).collect()
}
