//! Shapes that egui lacks.

use egui::{Color32, Mesh, Pos2};

/// A band of one colour, from each pair of points across it to the next.
pub fn strip(rungs: impl ExactSizeIterator<Item = [Pos2; 2]>, colour: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(2 * rungs.len());
    mesh.reserve_triangles(2 * rungs.len());
    rungs.flatten().for_each(|corner| mesh.colored_vertex(corner, colour));
    (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
    mesh
}
