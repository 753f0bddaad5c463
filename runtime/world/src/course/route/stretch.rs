//! Which cars a gate counts. It reaches past its posts, but not through a wall or onto another stretch of road.

use glam::{DVec2, DVec3};

use super::Gate;
use super::gates::VERGE_M;
use crate::course::{Course, Part};
use crate::maths::{at_height, on_map};
use crate::road::{Frame, Road};

/// Two roads that are this far apart in height are one over the other.
const STOREY_M: f64 = 2.0;
/// Road that runs the gate's way is another stretch once it is this far along from the gate.
const OWN_STRETCH_M: f64 = 2.0 * VERGE_M;
/// A wall is looked for from this far inside a post, since a barrier stands on the post itself.
const POST_INSET_M: f64 = 0.5;
const SIGHT_RADIUS_M: f64 = 0.05;

impl Course {
    /// Whether a car at `position`, level with `gate`, is on the stretch that the gate stands on. It is not if it is
    /// behind a wall, on a bridge overhead, or nearer to another stretch such as the next leg of a hairpin.
    pub fn is_on_stretch_of(&self, gate: &Gate, position: DVec3) -> bool {
        !self.is_walled_off(gate, position) && !self.is_on_other_road(gate, position)
    }

    fn is_walled_off(&self, gate: &Gate, position: DVec3) -> bool {
        let aside = on_map(position - gate.position);
        if aside.length() <= gate.half_width_m {
            return false;
        }
        let inside = on_map(gate.position) + aside.clamp_length_max((gate.half_width_m - POST_INSET_M).max(0.0));
        let from = at_height(inside, gate.position.y);
        let from = from.with_y(self.collision.ground(from.with_y(from.y + STOREY_M)).height_m);
        let hit = self.collision.sweep(from, position, SIGHT_RADIUS_M);
        hit.is_some_and(|hit| matches!(hit.part, Part::Barrier | Part::Tunnel | Part::Wall))
    }

    fn is_on_other_road(&self, gate: &Gate, position: DVec3) -> bool {
        let road = &self.world.road;
        if road.is_empty() {
            return false;
        }
        let own = road.frame_at(gate.road_distance_m);
        // A checkpoint that stands off the road has no stretch of its own.
        if beyond_edge_m(&own, on_map(gate.position)) > 0.0 {
            return false;
        }
        let is_elsewhere = |frame: &Frame, distance_m: f64| {
            frame.forward().dot(own.forward()) < 0.0 || apart_m(road, distance_m, gate.road_distance_m) > OWN_STRETCH_M
        };
        if beyond_edge_m(&own, on_map(position)) == 0.0 {
            let Some(under) = self.collision.road_under(position) else { return false };
            let frame = road.frame_at(under.distance_m);
            return frame.position.y > gate.position.y + STOREY_M && is_elsewhere(&frame, under.distance_m);
        }
        let wheels = position.with_y(self.collision.ground(position).height_m);
        let own_gap_m = gap_m(&own, 0.0, wheels);
        road.segments().iter().any(|segment| {
            let frame = &segment.near;
            let in_reach =
                frame.map().distance(on_map(wheels)) < own_gap_m + frame.left_m.max(frame.right_m) + segment.length_m;
            in_reach && is_elsewhere(frame, segment.distance_m) && gap_m(frame, segment.length_m, wheels) < own_gap_m
        })
    }
}

/// How far outside the road's edges a point is, measured across `frame`.
fn beyond_edge_m(frame: &Frame, map: DVec2) -> f64 {
    let lateral_m = (map - frame.map()).dot(frame.right());
    (lateral_m - frame.right_m).max(-lateral_m - frame.left_m).max(0.0)
}

/// From a point to the surface of the `length_m` of road that starts at `frame`.
fn gap_m(frame: &Frame, length_m: f64, position: DVec3) -> f64 {
    let way = on_map(position) - frame.map();
    let across = frame.point(way.dot(frame.right()).clamp(-frame.left_m, frame.right_m));
    let along = frame.forward() * way.dot(frame.forward()).clamp(0.0, length_m);
    position.distance(across + at_height(along, 0.0))
}

/// Between two distances along the road: on a lap, by the shorter way round.
fn apart_m(road: &Road, one_m: f64, other_m: f64) -> f64 {
    let apart_m = (one_m - other_m).abs();
    if road.is_closed() { apart_m.min(road.length_m() - apart_m) } else { apart_m }
}
