//! The learner's look straight ahead.

use chicane_world::maths::{at_height, on_map};
use glam::DVec3;

use super::{Ray, RayHit, Seen, View};

/// Above the wheels, and below the top of a barrier.
const EYE_HEIGHT_M: f64 = 0.6;
/// A barrier stands on the road's edge. The ray looks this far past an edge to find it.
const PAST_EDGE_M: f64 = 3.0;
/// Edges are looked for at every second rib.
const RIB_STRIDE: usize = 2;

/// What lies within `length_m` ahead. The ray tilts with the car.
pub(super) fn cast(view: &View, length_m: f64) -> Ray {
    let (course, way) = (view.track.course(), view.car.direction());
    let from = view.car.position + DVec3::Y * EYE_HEIGHT_M;
    let along = |distance_m: f64| from + at_height(way, view.car.gradient.dot(way)) * distance_m;
    let edge = first_edge(view, length_m);
    let clear_m = edge.map_or(length_m, |(distance_m, _)| distance_m + PAST_EDGE_M);
    let face = course.collision.ray(from, along(clear_m)).map(|hit| RayHit {
        point: hit.position,
        distance_m: hit.share * clear_m,
        squareness: -on_map(hit.normal).normalize_or_zero().dot(way),
        seen: if course.navmesh.is_drivable(hit.normal) { Seen::Ramp } else { Seen::Wall },
    });
    let edge = edge.map(|(distance_m, squareness)| RayHit {
        point: along(distance_m),
        distance_m,
        squareness,
        seen: Seen::Edge,
    });
    Ray { from, to: along(length_m), hit: face.or(edge) }
}

/// How far ahead the car's way leaves the road or the top of a platform, and how squarely.
fn first_edge(view: &View, length_m: f64) -> Option<(f64, f64)> {
    let (line, from, way) = (view.line(), view.car.map(), view.car.direction());
    // The distance along the ray at the last rib, and how far inside each edge it was there.
    let mut last = (0.0, [None::<f64>; 2]);
    for index in line.path.onwards(view.place.index).step_by(RIB_STRIDE) {
        let (middle, tangent) = (line.path.map(index), line.path.tangent(index));
        let distance_m = (middle - from).dot(tangent) / way.dot(tangent).max(0.05);
        let lateral_m = tangent.perp_dot(from + way * distance_m - middle);
        let [left_m, right_m] = line.ribs[index].edges_m;
        let inside_m = [left_m.map(|edge_m| lateral_m - edge_m), right_m.map(|edge_m| edge_m - lateral_m)];
        for (before_m, now_m) in last.1.into_iter().zip(inside_m).filter_map(|(before, now)| before.zip(now)) {
            if before_m > 0.0 && now_m <= 0.0 {
                let run_m = (distance_m - last.0).max(f64::EPSILON);
                let edge_m = last.0 + run_m * before_m / (before_m - now_m);
                return (0.0..length_m).contains(&edge_m).then_some((edge_m, ((before_m - now_m) / run_m).min(1.0)));
            }
        }
        if distance_m > length_m || way.dot(tangent) < 0.0 {
            break;
        }
        last = (distance_m, inside_m);
    }
    None
}
