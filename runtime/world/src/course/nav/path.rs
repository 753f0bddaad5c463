//! What a search finds.

use glam::DVec2;

use super::{NavMesh, Spot};

/// A way across the mesh.
#[derive(Clone, Debug)]
pub struct Path {
    /// Its start, each corner, and its end.
    pub corners: Vec<Corner>,
}

#[derive(Clone, Debug)]
pub struct Corner {
    pub map: DVec2,
    /// The polygons from here to the next corner. The corner is on the first.
    pub(super) polygons: Vec<u32>,
    /// The way to the next corner is through the air.
    pub(super) jumps: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub spot: Spot,
    pub jumps: bool,
}

impl Path {
    pub fn length_m(&self) -> f64 {
        self.corners.windows(2).map(|pair| pair[0].map.distance(pair[1].map)).sum()
    }

    /// Its corners, and enough points between them that none is over `spacing_m` from the next, but in the air.
    pub fn waypoints(&self, mesh: &NavMesh, spacing_m: f64) -> Vec<Waypoint> {
        let mut waypoints = Vec::new();
        for (index, corner) in self.corners.iter().enumerate() {
            waypoints.push(Waypoint { spot: mesh.spot(corner.polygons[0], corner.map), jumps: corner.jumps });
            let Some(next) = self.corners.get(index + 1).filter(|_| !corner.jumps) else { continue };
            let steps = (corner.map.distance(next.map) / spacing_m).ceil();
            for step in 1..steps as usize {
                let map = corner.map.lerp(next.map, step as f64 / steps);
                let gaps = corner
                    .polygons
                    .iter()
                    .map(|&index| (mesh.polygon(index).nearest(map).distance_squared(map), index));
                let polygon = gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(corner.polygons[0], |(_, index)| index);
                waypoints.push(Waypoint { spot: mesh.spot(polygon, map), jumps: false });
            }
        }
        waypoints
    }
}
