use chicane_formats::Kind;

use super::Mesh;
use super::band::Rib;
use super::road::{MATERIALS, PAINT_LIFT_M};
use crate::World;
use crate::maths::{lerp, on_map};

/// The usual side of one square.
const SQUARE_M: f64 = 1.0;
const ROWS: usize = 3;

/// How far along the road the start line is: at the start grid, or else at the road's own start.
pub fn start_distance_m(world: &World) -> f64 {
    let mut grids = world.objects.markers().filter(|object| matches!(object.kind, Kind::StartGrid(_)));
    let distance_m = grids.find_map(|grid| match grid.place.anchor() {
        Some(anchor) => world.road.distance_of(anchor),
        None => Some(world.road.nearest(on_map(world.pose_of(grid)?.position))?.distance_m),
    });
    distance_m.unwrap_or(0.0)
}

/// The chequered band across the road at the start. It is empty if the road is.
pub fn start_line(world: &World) -> Mesh {
    let start_m = start_distance_m(world);
    let rib = |row: usize| Rib::new(&world.road.frame_at(start_m + row as f64 * SQUARE_M));
    let mut mesh = Mesh::at(world.road.frame_at(start_m).position);
    if world.road.is_empty() {
        return mesh;
    }
    let columns = ((rib(0).left_m + rib(0).right_m) / SQUARE_M).ceil() as usize;
    for row in 0..ROWS {
        let (near, far) = (rib(row), rib(row + 1));
        for column in 0..columns {
            let point = |rib: &Rib, column: usize| {
                rib.point((lerp(-rib.left_m, rib.right_m, column as f64 / columns as f64), 2.0 * PAINT_LIFT_M))
            };
            let corners =
                [point(&near, column), point(&near, column + 1), point(&far, column + 1), point(&far, column)];
            mesh.polygon(&corners, if (row + column).is_multiple_of(2) { MATERIALS.line } else { MATERIALS.black });
        }
    }
    mesh
}
