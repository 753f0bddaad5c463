//! A car's disc against walls.

use glam::{DVec2, DVec3};

use super::grid::{CELL_M, square_of};
use super::{Collision, Fence, Hit};
use crate::maths::{at_height, boxes_overlap, on_map};

/// A car passes under anything that is higher than this above its wheels, or than the agent, if that is lower.
const CAR_HEIGHT_M: f64 = 1.4;
/// A sliding disc is kept this far clear, so that rounding never puts it inside.
const SKIN_M: f64 = 1e-4;
/// The walls that a disc may glance off in one move.
const MOST_GLANCES: usize = 4;
/// How far outside a platform's side to look for a ramp that leads onto it.
const THRESHOLD_M: f64 = 0.3;

/// Where a disc ends up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    /// Its centre, after glancing off any walls on the way.
    pub position: DVec3,
    /// The first thing that it touched.
    pub hit: Option<Hit>,
}

/// As much of a [`Hit`] as it takes to tell which of two comes first.
#[derive(Clone, Copy)]
struct Touch<'wall> {
    fence: &'wall Fence,
    share: f64,
    depth_m: f64,
    /// The nearest point of the fence's line.
    point: DVec2,
}

impl Touch<'_> {
    /// Away from the fence, for a disc that touches it from `centre`.
    fn normal(&self, centre: DVec2) -> DVec2 {
        let span = self.fence.ends[1] - self.fence.ends[0];
        (centre - self.point).try_normalize().unwrap_or_else(|| -span.perp().normalize_or(DVec2::X))
    }

    fn into_hit(self, from: DVec3, to: DVec3) -> Hit {
        let Self { fence: &Fence { part, source, .. }, share, depth_m, .. } = self;
        let position = from + (to - from) * share;
        let (distance_m, normal) = (on_map(to - from).length() * share, at_height(self.normal(on_map(position)), 0.0));
        Hit { share, distance_m, position, normal, depth_m, part, source }
    }
}

impl Collision {
    /// The first wall that a disc touches on its way. One that it starts inside is hit at once.
    pub fn sweep(&self, from: DVec3, to: DVec3, radius_m: f64) -> Option<Hit> {
        let (start, end) = (on_map(from), on_map(to));
        let (low, high) = (start.min(end) - radius_m, start.max(end) + radius_m);
        if !(low.is_finite() && high.is_finite()) {
            return None;
        }
        let (first, last) = (square_of(low, CELL_M), square_of(high, CELL_M));
        let mut best: Option<Touch> = None;
        for z in first.y..=last.y {
            for x in first.x..=last.x {
                let Some(cell) = self.grid.cell((x, z).into()) else { continue };
                for fence in cell.fences_near([low, high]) {
                    let bounds = fence.bounds();
                    // It is listed in every cell that it may reach, and is tried in the first.
                    if boxes_overlap(bounds, [low, high])
                        && square_of(bounds[0], CELL_M).max(first) == (x, z).into()
                        && let Some(touch) =
                            self.touch(fence, from, to, radius_m, best.map_or(f64::MAX, |best| best.share))
                        && best.is_none_or(|best| (touch.share, -touch.depth_m) < (best.share, -best.depth_m))
                    {
                        best = Some(touch);
                    }
                }
            }
        }
        best.map(|touch| touch.into_hit(from, to))
    }

    /// Moves a disc as far as walls let it, sliding along those that it meets. It never ends beyond one.
    pub fn slide(&self, from: DVec3, to: DVec3, radius_m: f64) -> Slide {
        let (mut position, mut way, mut first) = (from, to - from, None);
        for _ in 0..MOST_GLANCES {
            let Some(hit) = self.sweep(position, position + way, radius_m) else {
                return Slide { position: position + way, hit: first };
            };
            first = first.or(Some(hit));
            // A short push can't carry the centre across another wall.
            position = hit.position + hit.normal * (hit.depth_m.min(radius_m / 2.0) + SKIN_M);
            way *= 1.0 - hit.share;
            way -= hit.normal * way.dot(hit.normal).min(0.0);
        }
        Slide { position: position.with_y(to.y), hit: first }
    }

    /// Nothing counts beyond `most_share` of the way.
    #[inline]
    fn touch<'wall>(
        &self,
        fence: &'wall Fence,
        from: DVec3,
        to: DVec3,
        radius_m: f64,
        most_share: f64,
    ) -> Option<Touch<'wall>> {
        let (start, way, reach_m) = (on_map(from), on_map(to - from), radius_m + fence.radius_m);
        let span = fence.ends[1] - fence.ends[0];
        if fence.is_side() && span.perp_dot(start - fence.ends[0]) > 0.0 {
            return None;
        }
        let squared_gap = start.distance_squared(fence.nearest(start).0);
        let (share, depth_m) = if squared_gap < reach_m * reach_m {
            (0.0, reach_m - squared_gap.sqrt())
        } else {
            (fence.entry(start, way, reach_m).filter(|share| *share <= most_share)?, 0.0)
        };
        let position = from + (to - from) * share;
        let (point, [bottom_m, top_m]) = fence.nearest(on_map(position));
        let touch = Touch { fence, share, depth_m, point };
        let threshold = || point + touch.normal(on_map(position)) * THRESHOLD_M;
        let in_the_way = top_m > position.y + self.settings.step_height_m
            && bottom_m < position.y + CAR_HEIGHT_M.min(self.settings.agent_height_m)
            && !(fence.is_side() && self.leads_onto(position, threshold(), top_m));
        in_the_way.then_some(touch)
    }

    /// Whether the floor rises from a car to within a step of `top_m`, as a ramp does at a platform.
    fn leads_onto(&self, position: DVec3, threshold: DVec2, top_m: f64) -> bool {
        self.floor_under(at_height(threshold, position.y)).is_some_and(|(height_m, floor)| {
            top_m <= height_m + floor.gradient.length() * THRESHOLD_M + self.settings.step_height_m
        })
    }
}
