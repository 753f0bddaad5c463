//! A bot's look ahead.

use glam::{DVec2, DVec3};

use super::grid::{CELL_M, square_of};
use super::{Collision, Fence, Floor, Hit};
use crate::maths::{at_height, on_map};

/// A ray is followed for no more cells than this: some 16 km.
const MOST_CELLS: usize = 4_096;

impl Collision {
    /// The first wall, prop, platform side or ramp on a straight line. It passes through the road and the land.
    pub fn ray(&self, from: DVec3, to: DVec3) -> Option<Hit> {
        let (start, way) = (on_map(from), on_map(to - from));
        let mut cell = square_of(start, CELL_M);
        let step = way.signum().as_ivec2();
        let share_per_cell = (CELL_M / way).abs();
        let next_lines = (cell.as_dvec2() + step.max(glam::IVec2::ZERO).as_dvec2()) * CELL_M;
        let mut exits = DVec2::select(way.cmpeq(DVec2::ZERO), DVec2::INFINITY, (next_lines - start) / way);
        let mut best: Option<Hit> = None;
        for _ in 0..MOST_CELLS {
            if let Some(shapes) = self.grid.cell(cell) {
                let fences = shapes.fences().filter_map(|fence| self.pierce_fence(fence, from, to));
                let hits = fences.chain(shapes.ramps().filter_map(|ramp| pierce_ramp(ramp, from, to)));
                best = hits.chain(best).min_by(|a, b| a.share.total_cmp(&b.share));
            }
            let axis = usize::from(exits.y < exits.x);
            if exits[axis] >= best.map_or(1.0, |hit| hit.share) {
                break;
            }
            cell[axis] = cell[axis].saturating_add(step[axis]);
            exits[axis] += share_per_cell[axis];
        }
        best
    }

    #[inline]
    fn pierce_fence(&self, fence: &Fence, from: DVec3, to: DVec3) -> Option<Hit> {
        let share = fence.entry(on_map(from), on_map(to - from), fence.radius_m)?;
        let position = from + (to - from) * share;
        let (point, [bottom_m, top_m]) = fence.nearest(on_map(position));
        let outward = -(fence.ends[1] - fence.ends[0]).perp().normalize_or_zero();
        let normal = if fence.is_side() { outward } else { (on_map(position) - point).normalize_or(outward) };
        let faces_ray = normal.dot(on_map(to - from)) < 0.0;
        (faces_ray && (bottom_m..=top_m).contains(&position.y)).then(|| Hit {
            share,
            distance_m: from.distance(position),
            position,
            normal: at_height(normal, 0.0),
            depth_m: 0.0,
            part: fence.part,
            source: fence.source,
        })
    }
}

fn pierce_ramp(ramp: &Floor, from: DVec3, to: DVec3) -> Option<Hit> {
    let [start_m, end_m] = [from, to].map(|point| point.y - ramp.height_at(on_map(point)));
    let share = (start_m >= 0.0 && end_m < 0.0).then(|| start_m / (start_m - end_m))?;
    let position = from + (to - from) * share;
    let Floor { normal, part, source, .. } = *ramp;
    let hit = Hit { share, distance_m: from.distance(position), position, normal, depth_m: 0.0, part, source };
    ramp.covers(on_map(position)).then_some(hit)
}
