use chicane_formats::Mode;
use chicane_formats::details;
use glam::DVec3;

use super::Mesh;
use super::road::{MATERIALS, PAINT_LIFT_M};
use crate::course::Gate;
use crate::maths::{at_height, forward, lerp, on_map};
use crate::{Road, World};

/// The usual side of one square.
const SQUARE_M: f64 = 1.0;
const ROWS: usize = 3;

/// How far along the road the start line is: ahead of a race's grid, or where the arcade car stands.
pub fn start_distance_m(world: &World) -> f64 {
    match world.level.mode {
        Mode::Race => Gate::start_line(world).map_or(0.0, |gate| gate.road_distance_m),
        _ => world.road.wrap(world.level.settings.camera.car_ahead_m()),
    }
}

/// The chequered band at the start. It is empty with neither a road nor a start grid.
pub fn start_line(world: &World) -> Mesh {
    let is_painted = |gate: &Gate| gate.source.is_none_or(|grid| *world.level.detail(&details::START_LINE, grid));
    match Gate::start_line(world).filter(is_painted) {
        None => Mesh::default(),
        Some(gate) if gate.spans_road => across_road(&world.road, start_distance_m(world), gate.half_width_m),
        Some(gate) => chequers(gate.half_width_m, |across, ahead_m| {
            let [left, right] = gate.posts();
            let map = on_map(left.lerp(right, across)) + forward(gate.heading_rad) * ahead_m;
            at_height(map, world.terrain.height_at(map).max(gate.position.y))
        }),
    }
}

pub(super) fn across_road(road: &Road, distance_m: f64, half_width_m: f64) -> Mesh {
    chequers(half_width_m, |across, ahead_m| {
        let frame = road.frame_at(distance_m + ahead_m);
        frame.point(lerp(-frame.left_m, frame.right_m, across))
    })
}

/// `surface` gives the point at a share of the way across, and some metres past the line.
fn chequers(half_width_m: f64, surface: impl Fn(f64, f64) -> DVec3) -> Mesh {
    let columns = (2.0 * half_width_m / SQUARE_M).ceil() as usize;
    let mut mesh = Mesh::at(surface(0.5, 0.0));
    for (row, column) in (0..ROWS).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, ahead)| {
            surface((column + right) as f64 / columns as f64, (row + ahead) as f64 * SQUARE_M)
                + DVec3::Y * 2.0 * PAINT_LIFT_M
        });
        mesh.polygon(&corners, if (row + column).is_multiple_of(2) { MATERIALS.line } else { MATERIALS.black });
    }
    mesh
}
