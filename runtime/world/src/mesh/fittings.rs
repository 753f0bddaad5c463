//! What a network adds to its roads: limit lines, pit boxes, the lap line on side roads, and a layout's barriers.

use chicane_formats::{Mode, details};
use glam::DVec3;

use super::Mesh;
use super::road::{BARRIER_HEIGHT_M, BARRIER_THICKNESS_M, LINE_WIDTH_M, MATERIALS, PAINT_LIFT_M};
use super::start_line::across_road;
use crate::course::Gate;
use crate::maths::{at_height, lerp, on_map};
use crate::network::PitBox;
use crate::{Road, World};

const LIMIT_LINE_M: f64 = 0.8;
/// A box's painted width, and the most of its length that is painted.
const BOX_M: (f64, f64) = (3.4, 7.0);
/// A closing barrier changes colour after this many of its lines.
const STRIPE_LINES: usize = 2;
/// Paint is laid in patches no longer than this, so that it follows the road.
const PATCH_M: f64 = 2.0;

/// One mesh for each side road that has markings of its own, and one for a layout's barriers. The boxes of a start grid are one more.
pub fn network_fittings(world: &World) -> Vec<Mesh> {
    let (network, mut meshes) = (world.network(), Vec::new());
    let lap_line = Gate::start_line(world).filter(|_| world.level.mode == Mode::Race);
    for side in network.side_roads().iter().filter(|side| !side.road.is_empty()) {
        let mut mesh = Mesh::at(side.road.segments()[0].near.position);
        if *world.level.detail(&details::SPEED_LIMIT_MPS, side.id) > 0.0 {
            for distance_m in side.apart_m {
                let frame = side.road.frame_at(distance_m);
                paint(&mut mesh, &side.road, [distance_m, distance_m + LIMIT_LINE_M], [-frame.left_m, frame.right_m]);
            }
        }
        for pit_box in world.pit_boxes(side.id) {
            paint_box(&mut mesh, &side.road, &pit_box);
        }
        meshes.push(mesh);
        let crossing_m = lap_line.and_then(|line| line.crossing_on_m(network, side.id));
        if let Some(distance_m) = crossing_m.filter(|at_m| (side.apart_m[0]..side.apart_m[1]).contains(at_m)) {
            let frame = side.road.frame_at(distance_m);
            meshes.push(across_road(&side.road, distance_m, frame.left_m.midpoint(frame.right_m)));
        }
    }
    meshes.push(grid_boxes(world));
    meshes.push(closures(network.closures()));
    meshes.retain(|mesh| !mesh.model.indices.is_empty());
    meshes
}

/// A bracket round the nose of each car on the grid, if the level asks for them.
fn grid_boxes(world: &World) -> Mesh {
    const HALF_WIDTH_M: f64 = 1.5;
    const NOSE_M: f64 = 2.2;
    const WING_M: f64 = 1.8;
    let grid = Gate::start_line(world).filter(|line| line.spans_road).and_then(|line| line.source);
    let has_boxes =
        world.level.mode == Mode::Race && grid.is_some_and(|grid| *world.level.detail(&details::GRID_BOXES, grid));
    let slots = crate::course::grid_slots(world, if has_boxes { world.level.settings.race.racers } else { 0 });
    let mut mesh = Mesh::at(slots.first().map(|slot| slot.position).unwrap_or_default());
    for slot in slots.iter().filter_map(|slot| world.road.nearest(on_map(slot.position))) {
        let front_m = world.road.confine(slot.distance_m + NOSE_M);
        let [left_m, right_m] = [-HALF_WIDTH_M, HALF_WIDTH_M].map(|side_m| slot.lateral_m + side_m);
        paint(&mut mesh, &world.road, [front_m, front_m + LINE_WIDTH_M], [left_m, right_m]);
        for side_m in [left_m, right_m - LINE_WIDTH_M] {
            paint(&mut mesh, &world.road, [front_m - WING_M, front_m], [side_m, side_m + LINE_WIDTH_M]);
        }
    }
    mesh
}

fn paint_box(mesh: &mut Mesh, road: &Road, pit_box: &PitBox) {
    let half_length_m = BOX_M.1.min(pit_box.length_m * 0.8) / 2.0;
    let [back_m, front_m] = [-half_length_m, half_length_m].map(|shift_m| pit_box.distance_m + shift_m);
    let [left_m, right_m] = [-0.5, 0.5].map(|side| pit_box.lateral_m + side * BOX_M.0);
    for end_m in [back_m - LINE_WIDTH_M, front_m] {
        paint(mesh, road, [end_m, end_m + LINE_WIDTH_M], [left_m, right_m]);
    }
    for side_m in [left_m, right_m - LINE_WIDTH_M] {
        paint(mesh, road, [back_m, front_m], [side_m, side_m + LINE_WIDTH_M]);
    }
}

fn paint(mesh: &mut Mesh, road: &Road, [from_m, to_m]: [f64; 2], [left_m, right_m]: [f64; 2]) {
    let patches = ((to_m - from_m) / PATCH_M).ceil() as usize;
    for patch in 0..patches {
        let [near, far] = [patch, patch + 1].map(|end| road.frame_at(lerp(from_m, to_m, end as f64 / patches as f64)));
        let corners = [near.point(left_m), near.point(right_m), far.point(right_m), far.point(left_m)];
        let height_m = |corner: DVec3| {
            road.beside(on_map(corner), road.index_at(road.confine(from_m))).height_m + 2.0 * PAINT_LIFT_M
        };
        mesh.polygon(&corners.map(|corner| corner.with_y(height_m(corner))), MATERIALS.line);
    }
}

/// Red and white blocks, which tell a closed road from the edge of an open one.
fn closures(lines: &[[DVec3; 2]]) -> Mesh {
    let mut mesh = Mesh::at(lines.first().map(|line| line[0]).unwrap_or_default());
    let mut blocks = Vec::new();
    for &[from, to] in lines {
        let count = from.distance(to).round().max(1.0) as usize;
        blocks.extend((0..count).map(|block| [block, block + 1].map(|end| from.lerp(to, end as f64 / count as f64))));
    }
    for (index, [from, to]) in blocks.into_iter().enumerate() {
        let uv = MATERIALS.kerb[index / STRIPE_LINES % 2];
        let right = at_height(on_map(to - from).normalize_or_zero().perp() * BARRIER_THICKNESS_M / 2.0, 0.0);
        let foot = [from - right, from + right, to + right, to - right];
        let top = foot.map(|corner| corner + DVec3::Y * BARRIER_HEIGHT_M);
        mesh.polygon(&top, uv);
        for (side, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            mesh.polygon(&[foot[side], foot[next], top[next], top[side]], uv);
        }
    }
    mesh
}
