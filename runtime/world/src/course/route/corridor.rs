//! How much room there is on each side of the route.
//!
//! The navmesh says which way is open, but its edge is only as true as its cells. So where that edge is the
//! road's or a wall's, the real one is measured instead.

use glam::{DVec2, DVec3};

use super::{Node, Route};
use crate::course::nav::Waypoint;
use crate::course::{Course, Spot};
use crate::maths::{at_height, on_map};
use crate::network::RoadPlace;
use crate::road::{Frame, RoadPosition};

/// Room is measured no further than this to each side.
const WIDEST_M: f64 = 40.0;
/// Nodes keep this much more than the agent's radius from walls and edges, where there is room.
const NODE_MARGIN_M: f64 = 1.0;
/// Off the road, the route's direction is taken over this far each way.
const DIRECTION_BASE_M: f64 = 8.0;
/// The route follows the road while the cosine of the angle between them is above this.
const ALONG_ROAD: f64 = 0.5;
/// The mesh's edge lies within this many cells of where it should.
const EDGE_ERROR_CELLS: f64 = 3.0;

/// A line across the route. A car's centre can be anywhere on it: the agent's radius is already taken off.
#[derive(Clone, Copy)]
struct CrossSection {
    /// On the route.
    position: DVec3,
    /// A unit map vector. It is square to the road where the route follows one.
    right: DVec2,
    left_m: f64,
    right_m: f64,
    /// Along the road, or along the route where there is no road.
    road_distance_m: f64,
}

impl Course {
    /// Makes nodes of waypoints, and moves them clear of the walls.
    pub(super) fn route_through(&self, waypoints: &[(Waypoint, Option<u32>)], closed: bool) -> Route {
        let nodes = waypoints.iter().map(|&(Waypoint { spot, jumps }, gate)| Node {
            position: self.on_floor(spot.position),
            distance_m: 0.0,
            road_distance_m: 0.0,
            right: DVec2::X,
            left_m: 0.0,
            right_m: 0.0,
            gate,
            jump: jumps,
        });
        let taut = Route::measured(nodes.collect(), closed);
        let nodes = taut.nodes.iter().zip(waypoints).enumerate().map(|(index, (node, (waypoint, _)))| {
            let in_narrow_gate = node.gate.is_some_and(|gate| !self.gates[gate as usize].spans_road);
            let pinned = in_narrow_gate || node.jump || index.checked_sub(1).is_some_and(|last| taut.nodes[last].jump);
            let section = self.section(&taut, node.distance_m, waypoint.spot);
            let CrossSection { position, right, left_m, right_m, road_distance_m } =
                section.kept_clear(if pinned { 0.0 } else { NODE_MARGIN_M });
            Node { position: self.on_floor(position), right, left_m, right_m, road_distance_m, ..*node }
        });
        let mut route = Route::measured(nodes.collect(), closed);
        if self.world.road.is_empty() {
            route.nodes.iter_mut().for_each(|node| node.road_distance_m = node.distance_m);
        }
        route
    }

    fn section(&self, route: &Route, distance_m: f64, spot: Spot) -> CrossSection {
        let position = self.on_floor(spot.position);
        let chord = route.point_at(distance_m + DIRECTION_BASE_M) - route.point_at(distance_m - DIRECTION_BASE_M);
        let ahead = on_map(chord).normalize_or(DVec2::NEG_Y);
        let under = self.collision.road_under(position);
        let road = under.map(|near| (near, self.world.road.frame_at(near.distance_m)));
        let road = road.filter(|(_, frame)| frame.forward().dot(ahead) > ALONG_ROAD);
        let right = road.map_or(ahead.perp(), |(_, frame)| frame.right());
        let [left_m, right_m] = self.room(spot, right, road);
        let near = under.or_else(|| self.world.road.nearest(on_map(position)));
        let road_distance_m = near.map_or(distance_m, |near| near.distance_m);
        CrossSection { position, right, left_m, right_m, road_distance_m }
    }

    /// The room to the left and to the right. It is negative on a side where the spot is too close already.
    fn room(&self, spot: Spot, right: DVec2, road: Option<(RoadPosition, Frame)>) -> [f64; 2] {
        let radius_m = self.navmesh.settings.agent_radius_m;
        let reaches = [-right, right].map(|way| self.navmesh.reach(spot, way, WIDEST_M));
        let to_edges_m = road.map(|(near, frame)| [frame.left_m + near.lateral_m, frame.right_m - near.lateral_m]);
        let place = road.map(|(near, _)| RoadPlace::new(self.world.road.id(), near.distance_m));
        let is_open = place.map_or([false; 2], |place| self.world.network().open_edges(place));
        [0, 1].map(|side| {
            let ((reach_m, end), way) = (reaches[side], [-right, right][side]);
            let to_edge_m = to_edges_m.map(|edges_m| edges_m[side] - radius_m);
            // The mouth of another road is no part of this one, however much room it gives.
            if let Some(edge_m) = to_edge_m.filter(|edge_m| is_open[side] && reach_m > edge_m + self.edge_error_m()) {
                return edge_m;
            }
            let room_m = to_edge_m.filter(|edge_m| (edge_m - reach_m).abs() <= self.edge_error_m()).unwrap_or(reach_m);
            let clear_m = reach_m.min(room_m) - self.edge_error_m().min(reaches[0].0.midpoint(reaches[1].0));
            let height_m = self.on_floor(end.position).y;
            let [from, to] = [clear_m, room_m].map(|along_m| at_height(spot.map() + way * along_m, height_m));
            self.collision.sweep(from, to, radius_m).map_or(room_m, |hit| clear_m + hit.distance_m)
        })
    }

    fn edge_error_m(&self) -> f64 {
        EDGE_ERROR_CELLS * self.navmesh.settings.cell_size_m
    }

    /// A point of the mesh, at the true height of the floor there.
    fn on_floor(&self, position: DVec3) -> DVec3 {
        let floors = self.collision.floors_at(on_map(position));
        let (above, below): (Vec<_>, Vec<_>) =
            floors.partition(|(top_m, floor)| floor.underside_m(*top_m) > position.y + 1.0);
        let highest_m = below.iter().map(|(top_m, _)| *top_m).reduce(f64::max);
        position.with_y(highest_m.or(above.iter().map(|(top_m, _)| *top_m).reduce(f64::min)).unwrap_or(position.y))
    }
}

impl CrossSection {
    /// The same line, with its point moved to have `margin_m` on each side, or else to the middle.
    fn kept_clear(self, margin_m: f64) -> Self {
        let (low_m, high_m) = (margin_m - self.left_m, self.right_m - margin_m);
        let shift_m = if low_m < high_m { 0.0_f64.clamp(low_m, high_m) } else { low_m.midpoint(high_m) };
        Self {
            position: self.position + at_height(self.right * shift_m, 0.0),
            left_m: (self.left_m + shift_m).max(0.0),
            right_m: (self.right_m - shift_m).max(0.0),
            ..self
        }
    }
}

impl Route {
    fn measured(mut nodes: Vec<Node>, closed: bool) -> Self {
        let mut length_m = 0.0;
        for index in 0..nodes.len() {
            nodes[index].distance_m = length_m;
            let next = nodes.get(index + 1).or(nodes.first().filter(|_| closed));
            length_m += next.map_or(0.0, |next| on_map(next.position - nodes[index].position).length());
        }
        Self { closed: closed && length_m > 0.0, nodes, length_m, breaks: Vec::new() }
    }
}
