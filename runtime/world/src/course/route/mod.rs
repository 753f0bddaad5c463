//! The way round: the start grid, the gates, and the shortest line through them.

mod corridor;
mod find;
mod gates;
mod grid;
mod network;
mod opening;
mod stretch;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub use self::gates::Gate;
pub(super) use self::gates::{allow_touching, gates};
pub(super) use self::grid::all_slots;
pub use self::grid::{grid_slots, grid_slots_on_road};
pub use self::network::SideRoute;
pub(super) use self::network::find_on_own_road;
use super::Break;

/// The shortest way over the navmesh through every gate.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// From the start line. A closed route doesn't repeat its first. A broken one stops at its first break.
    pub nodes: Vec<Node>,
    /// Whether it is a lap. A broken route is not.
    pub closed: bool,
    /// Its length on the map.
    pub length_m: f64,
    /// Why gates can't be got to. Empty on a complete route.
    pub breaks: Vec<RouteBreak>,
}

/// A point of the route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// In the world, on the navmesh.
    pub position: DVec3,
    /// Along the route.
    pub distance_m: f64,
    /// Along the road, or along the route where there is no road.
    pub road_distance_m: f64,
    /// The unit map vector that the widths are measured along.
    pub right: DVec2,
    /// How far a car's centre can go to the left.
    pub left_m: f64,
    /// How far a car's centre can go to the right.
    pub right_m: f64,
    /// The index of the gate that it is on.
    pub gate: Option<u32>,
    /// The way to the next node is a flight off a ramp.
    pub jump: bool,
}

/// One reason why a route isn't complete.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RouteBreak {
    /// Whether the gate itself is at fault, or the way to it.
    pub kind: BreakKind,
    /// The index of the gate that can't be got to.
    pub gate: u32,
    /// Where the trouble is, and what it is.
    pub cause: Break,
}

/// How a gate is out of reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BreakKind {
    /// No part of the gate is on the navmesh.
    GateOffMesh,
    /// No way leads to it from the gate before.
    NoWay,
}

impl Route {
    /// Whether it runs from the start to the finish. A level with fewer than two gates has no route at all.
    pub fn is_complete(&self) -> bool {
        self.breaks.is_empty() && self.nodes.len() >= 2
    }

    /// The index of the last node at or before a distance, and the share of the way on to the next.
    /// The distance is wrapped on a closed route, and otherwise held at the ends.
    fn place_at(&self, distance_m: f64) -> (usize, f64) {
        let distance_m = if self.closed { distance_m.rem_euclid(self.length_m) } else { distance_m };
        let index = self.nodes.partition_point(|node| node.distance_m <= distance_m).saturating_sub(1);
        let [from_m, to_m] =
            [index, index + 1].map(|at| self.nodes.get(at).map_or(self.length_m, |node| node.distance_m));
        (index, if to_m > from_m { ((distance_m - from_m) / (to_m - from_m)).clamp(0.0, 1.0) } else { 0.0 })
    }

    /// The point at a distance along it. The origin, without any nodes.
    pub fn point_at(&self, distance_m: f64) -> DVec3 {
        let (index, share) = self.place_at(distance_m);
        let Some(node) = self.nodes.get(index) else { return DVec3::ZERO };
        node.position.lerp(self.nodes[(index + 1) % self.nodes.len()].position, share)
    }

    pub(super) fn is_sound(&self, gates: usize) -> bool {
        let named = self.nodes.iter().filter_map(|node| node.gate).chain(self.breaks.iter().map(|broken| broken.gate));
        named.into_iter().all(|gate| (gate as usize) < gates)
            && (0.0..=100.0 * chicane_formats::limits::ROAD_LENGTH_M).contains(&self.length_m)
            && self.nodes.iter().all(|node| node.position.is_finite())
    }
}
