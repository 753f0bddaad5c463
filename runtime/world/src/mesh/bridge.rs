//! A bridge's deck and piers.

use std::ops::Range;

use chicane_formats::Passage;

use super::Mesh;
use super::band::{Band, Rib};
use super::road::MATERIALS;
use crate::{Road, World};

const DECK_DEPTH_M: f64 = 1.4;
/// A low lip runs along each edge: its width and its height.
const LIP_M: (f64, f64) = (0.7, 0.3);
/// A pier stands wherever the road crosses a map grid of this size, so piers stay put when earlier road changes.
const PIER_GRID_M: f64 = 24.0;
const PIER_THICKNESS_M: f64 = 1.8;
/// The share of the road's width that a pier takes at its head, and at its foot.
const PIER_WIDTHS: (f64, f64) = (0.7, 0.4);
/// A pier goes on this far under the ground at its middle, for sloping land.
const FOUNDATION_M: f64 = 6.0;

pub(super) fn add(mesh: &mut Mesh, band: &Band, world: &World) {
    let (out_m, up_m) = LIP_M;
    band.sweep(mesh, MATERIALS.concrete[1], |rib| {
        [
            rib.right(0.0, 0.0),
            rib.right(0.0, up_m),
            rib.right(out_m, up_m),
            rib.right(out_m, -DECK_DEPTH_M),
            rib.left(out_m, -DECK_DEPTH_M),
            rib.left(out_m, up_m),
            rib.left(0.0, up_m),
            rib.left(0.0, 0.0),
        ]
    });
    pier_segments(&world.road, band.segments.clone()).for_each(|index| add_pier(mesh, world, index));
}

/// The segments at whose near ends a pier may stand.
pub(super) fn pier_segments(road: &Road, segments: Range<usize>) -> impl Iterator<Item = usize> {
    segments.filter(|&index| {
        let segment = &road.segments()[index];
        segment.style.passage == Passage::Bridge && {
            let (near, far) = (segment.near.map() / PIER_GRID_M, road.far(index).map() / PIER_GRID_M);
            let axis = (far - near).abs().max_position();
            near[axis].floor() != far[axis].floor()
        }
    })
}

fn add_pier(mesh: &mut Mesh, world: &World, segment: usize) {
    let frame = &world.road.segments()[segment].near;
    let clear_m = frame.left_m.max(frame.right_m) * PIER_WIDTHS.0 + PIER_THICKNESS_M;
    let under_deck_m = frame.position.y - 2.0 * DECK_DEPTH_M - clear_m * 0.1;
    if world.terrain.road_heights_at(frame.map(), clear_m).any(|road_m| road_m < under_deck_m) {
        return;
    }
    let (rib, foot_m) = (Rib::new(frame), world.terrain.height_at(frame.map()) - FOUNDATION_M);
    let ring = |width: f64| {
        let (near, far) = (rib.moved(-PIER_THICKNESS_M / 2.0), rib.moved(PIER_THICKNESS_M / 2.0));
        let [left, right] = [-rib.left_m, rib.right_m].map(|edge_m| (edge_m * width, -DECK_DEPTH_M / 2.0));
        [near.point(left), near.point(right), far.point(right), far.point(left)]
    };
    let (head, foot) = (ring(PIER_WIDTHS.0), ring(PIER_WIDTHS.1).map(|corner| corner.with_y(foot_m)));
    for (side, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        mesh.polygon(&[foot[side], foot[next], head[next], head[side]], MATERIALS.concrete[0]);
    }
}
