//! A junction, worked out: where it holds the side road's end, and at what angle.

use std::f64::consts::FRAC_PI_2;

use chicane_formats::network::{End, Junction};
use chicane_formats::{Anchor, Side, SplinePoint};
use glam::{DVec2, DVec3};

use super::{Network, RoadPlace};
use crate::maths::{lerp, smoothstep};
use crate::road::{Frame, Pin, UNIT_CURVE_RADIUS_M};

/// A junction lets go of a road whose next point is farther away than this.
pub(super) const LONGEST_REACH_M: f64 = 2_000.0;
/// With no angle set, a side road is tangent while its next point lies within the first of these bearings, and
/// heads straight for it from the second.
const TANGENT_TO_STRAIGHT_DEG: [f64; 2] = [35.0, 70.0];
/// Below this angle a side road's outer edge starts on its parent's, so that the road seems to widen and part.
const TAPERED_DEG: f64 = 15.0;
/// The most of its parent's far half that a side road starts on. It must never stick out on that side.
const FAR_SHARE: f64 = 0.7;

/// Where one end of a side road meets its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mouth {
    /// On the parent. On the side road it is at the very start or end.
    pub parent: RoadPlace,
    /// The same place, as the level stores it.
    pub anchor: Anchor,
    /// On both centre lines.
    pub position: DVec3,
    /// The side of the parent that the side road lies on: left or right.
    pub side: Side,
    /// Between the two centre lines, from 0 where they are tangent to π/2 at a T.
    pub angle_rad: f64,
}

/// -1 for the left, and +1 for the right.
pub(super) fn sign_of(side: Side) -> f64 {
    if side == Side::Left { -1.0 } else { 1.0 }
}

pub(super) fn side_of(lateral_m: f64) -> Side {
    if lateral_m < 0.0 { Side::Left } else { Side::Right }
}

impl Network {
    /// Moves the point at one end of `points` onto its junction. `None` if the junction is lost.
    pub(super) fn hold(&self, points: &mut [SplinePoint], end: End, junction: Junction) -> Option<(Mouth, Pin)> {
        let last = points.len().checked_sub(1).filter(|last| *last > 0)?;
        let (held, next, ahead) = if end == End::Leaves { (0, 1, 1.0) } else { (last, last - 1, -1.0) };
        let parent = self.place_of(junction.anchor)?;
        let road = self.road(parent.road).filter(|road| !road.is_empty())?;
        let (frame, segment) = (road.frame_of(junction.anchor)?, road.index_at(parent.distance_m));
        let next = DVec2::new(points[next].x_m, points[next].z_m);
        let chord = next - frame.map();
        if chord.length() > LONGEST_REACH_M {
            return None;
        }

        // A point that has been dragged over to the other side takes the junction with it.
        let beside = road.beside(next, segment);
        let side = if beside.gap_m() > beside.past_end_m { side_of(beside.lateral_m) } else { junction.side };
        let bearing_rad = libm::atan2(chord.dot(frame.right()), chord.dot(frame.forward()) * ahead);
        let angle_rad = match junction.angle_deg {
            Some(angle_deg) => angle_deg.to_radians(),
            None => natural_angle_rad(bearing_rad * sign_of(side)),
        };
        let taper = 1.0 - smoothstep(0.0, TAPERED_DEG, angle_rad.to_degrees());
        points[held] = on_parent(points[held], &frame, side, angle_rad, taper);

        // It bends with its parent at first, but never so hard that it would swing wide of its next point.
        let most_curvature = 2.0 * libm::sin(bearing_rad.abs().min(FRAC_PI_2)) / chord.length().max(1.0);
        let curvature = road.segments()[segment].curve / UNIT_CURVE_RADIUS_M * taper;
        let pin = Pin {
            heading_rad: frame.heading_rad + angle_rad * sign_of(side) * ahead,
            curvature: curvature.clamp(-most_curvature, most_curvature),
        };
        Some((Mouth { parent, anchor: junction.anchor, position: frame.position, side, angle_rad }, pin))
    }
}

fn natural_angle_rad(bearing_rad: f64) -> f64 {
    let [tangent_deg, straight_deg] = TANGENT_TO_STRAIGHT_DEG;
    bearing_rad.clamp(0.0, FRAC_PI_2) * smoothstep(tangent_deg, straight_deg, bearing_rad.to_degrees())
}

/// A point on the parent's centre line, no wider than fits on the parent's surface.
fn on_parent(point: SplinePoint, frame: &Frame, side: Side, angle_rad: f64, taper: f64) -> SplinePoint {
    let squareness = libm::cos(angle_rad).max(1e-3);
    let width_m = |own_m: f64, parents_m: f64, is_outer: bool| match is_outer {
        true => lerp(own_m.min(parents_m / squareness), parents_m, taper),
        false => own_m.min(parents_m * FAR_SHARE / squareness),
    };
    SplinePoint {
        id: point.id,
        x_m: frame.position.x,
        y_m: frame.position.y,
        z_m: frame.position.z,
        left_m: width_m(point.left_m, frame.left_m, side == Side::Left),
        right_m: width_m(point.right_m, frame.right_m, side == Side::Right),
        bank_deg: frame.bank_rad.to_degrees() * squareness,
    }
}
