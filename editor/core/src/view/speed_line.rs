//! A line on the road that is coloured by speed. Drawing it costs what is in sight, however long it is.

use std::ops::RangeInclusive;

use chicane_world::maths::{gap_to_box, on_map};
use egui::{Color32, Mesh, Pos2, Rect, Vec2};
use glam::DVec3;

use crate::ui::legend::ramp;
use crate::view::{Overlay, View};

/// The line's width: as much of the road as this, within these limits in points.
const WIDTH_M: f64 = 7.0;
const WIDTH_POINTS: RangeInclusive<f32> = 3.0..=9.0;
/// The least length of a straight part on the screen.
const STEP_POINTS: f64 = 3.0;
/// Out of sight, a step is this share of the way back to the view. It is small because points are unevenly spaced.
const UNSEEN_STEP_SHARE: f64 = 0.125;
/// A step that goes this much farther than it was meant to has crossed a gap in the line.
const BREAK_M: f64 = 60.0;
const BREAK_STEPS: f64 = 3.0;
const HOVER_POINTS: f32 = 10.0;

/// A place on the line, and the speed there in metres a second.
pub type SpeedPoint = (DVec3, f64);

/// A path to draw, whose points are asked for only as they are needed.
pub struct SpeedLine<'a> {
    /// How many points it has.
    pub points: usize,
    /// Gives the point at any index below [`Self::points`], in the order that they were driven.
    pub point: &'a dyn Fn(usize) -> SpeedPoint,
    /// The speeds at the ends of the colour ramp.
    pub range_mps: [f64; 2],
    /// From 0 (unseen) to 1 (solid).
    pub opacity: f32,
}

/// A point that is drawn.
#[derive(Clone, Copy)]
struct Joint {
    point: SpeedPoint,
    screen: Pos2,
}

impl SpeedLine<'_> {
    /// Paints it under the other overlays, and returns the point that the pointer rests on.
    pub fn paint(&self, overlay: &Overlay<'_>) -> Option<SpeedPoint> {
        let joints = self.joints(overlay.view);
        overlay.under_all(self.mesh(overlay, &joints));
        hovered_point(overlay, &joints)
    }

    fn mesh(&self, overlay: &Overlay<'_>, joints: &[Option<Joint>]) -> Mesh {
        let seen = overlay.view.rect().expand(*WIDTH_POINTS.end());
        let mut mesh = Mesh::default();
        let mut last_edge = None;
        for pair in joints.windows(2) {
            if let [Some(from), Some(to)] = *pair
                && seen.intersects(Rect::from_two_pos(from.screen, to.screen))
            {
                let way = (to.screen - from.screen).normalized();
                let behind = last_edge.unwrap_or_else(|| self.add_edge(&mut mesh, overlay, from, way));
                let ahead = self.add_edge(&mut mesh, overlay, to, way);
                for strip in 0..3 {
                    mesh.add_triangle(behind + strip, behind + strip + 1, ahead + strip);
                    mesh.add_triangle(behind + strip + 1, ahead + strip + 1, ahead + strip);
                }
                last_edge = Some(ahead);
            } else {
                last_edge = None;
            }
        }
        mesh
    }

    /// Its points, a few screen points apart, with `None` where it is broken or behind the camera.
    fn joints(&self, view: &dyn View) -> Vec<Option<Joint>> {
        let mut joints = Vec::new();
        let Some(last) = self.points.checked_sub(1) else { return joints };
        let visible = view.visible();
        let mut index = 0;
        loop {
            let (position, speed_mps) = (self.point)(index);
            joints.push(view.project(position).map(|screen| Joint { point: (position, speed_mps), screen }));
            if index == last {
                return joints;
            }
            let away_m = gap_to_box(on_map(position), visible);
            let step_m = (STEP_POINTS * view.metres_per_point(position)).max(away_m * UNSEEN_STEP_SHARE);
            let (neighbour, _) = (self.point)(index + 1);
            let spacing_m = position.distance(neighbour).max(1.0);
            let stride = (step_m / spacing_m).ceil() as usize;
            index += stride.clamp(1, last - index);

            let (reached, _) = (self.point)(index);
            if position.distance(reached) > BREAK_M + BREAK_STEPS * step_m {
                joints.push(None);
            }
        }
    }

    /// Four vertices across the line, whose outer two are clear to smooth its edges. Returns the first's index.
    fn add_edge(&self, mesh: &mut Mesh, overlay: &Overlay<'_>, joint: Joint, way: Vec2) -> u32 {
        let (position, speed_mps) = joint.point;
        let [slowest_mps, fastest_mps] = self.range_mps;
        let colour = ramp((speed_mps - slowest_mps) / (fastest_mps - slowest_mps).max(f64::EPSILON));
        let colour = overlay.as_seen(position, colour.gamma_multiply(self.opacity));
        let width = (WIDTH_M / overlay.view.metres_per_point(position)) as f32;
        let half = width.clamp(*WIDTH_POINTS.start(), *WIDTH_POINTS.end()) / 2.0;
        let first = mesh.vertices.len() as u32;
        let clear = Color32::TRANSPARENT;
        for (aside, colour) in [(-half - 1.0, clear), (-half, colour), (half, colour), (half + 1.0, clear)] {
            mesh.colored_vertex(joint.screen + way.rot90() * aside, colour);
        }
        first
    }
}

/// The point nearest to the pointer, if that is close and no button is down.
fn hovered_point(overlay: &Overlay<'_>, joints: &[Option<Joint>]) -> Option<SpeedPoint> {
    let egui = overlay.painter.ctx();
    if !overlay.has_pointer || egui.input(|input| input.pointer.any_down()) {
        return None;
    }
    let pointer = egui.input(|input| input.pointer.hover_pos())?;
    let mut nearest = None;
    let mut least_gap = HOVER_POINTS;
    for joint in joints.iter().flatten() {
        let gap = joint.screen.distance(pointer);
        if gap < least_gap {
            least_gap = gap;
            nearest = Some(joint.point);
        }
    }
    nearest
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::view::MapView;

    /// How many points are looked at, and how many are drawn in sight, of a straight line with one every 2 m.
    fn work_for(length_m: usize, points_per_m: f64) -> (usize, usize) {
        let rect = Rect::from_min_size(Pos2::ZERO, Vec2::splat(600.0));
        let view = MapView { rect, points_per_m, ..MapView::default() };
        let looks = Cell::new(0);
        let point = |index: usize| {
            looks.set(looks.get() + 1);
            (DVec3::X * (2.0 * index as f64 - length_m as f64 / 2.0), 30.0)
        };
        let line = SpeedLine { points: length_m / 2, point: &point, range_mps: [0.0, 60.0], opacity: 1.0 };
        let joints = line.joints(&view);
        assert!(joints.iter().all(Option::is_some));
        (looks.get(), joints.iter().flatten().filter(|joint| rect.contains(joint.screen)).count())
    }

    #[test]
    fn ten_times_the_road_is_not_twice_the_work_close_up_or_from_afar() {
        for [short, long] in [[(7_000, 2.0), (70_000, 2.0)], [(7_000, 0.08), (70_000, 0.008)]] {
            let work = [short, long].map(|(length_m, points_per_m)| work_for(length_m, points_per_m));
            let [(short_looks, _), (long_looks, long_drawn)] = work;
            assert!(long_looks < 2 * short_looks && long_drawn > 100, "{work:?}");
        }
    }
}
