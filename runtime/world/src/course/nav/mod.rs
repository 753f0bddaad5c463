//! The navmesh: convex polygons over all that a car can drive on, and the ways across them.

mod bake;
mod field;
mod jumps;
mod path;
mod probe;
mod query;
mod regions;
mod search;
mod stitch;
mod tile;

use std::ops::Range;

use chicane_formats::NavSettings;
use glam::{DVec2, DVec3, IVec2};
use serde::{Deserialize, Serialize};

pub use self::bake::{BakeFailure, NavBaker};
pub(super) use self::path::{Path, Waypoint};
pub use self::probe::{Break, Obstruction, Probe};
pub(super) use self::search::{Barred, shortest_via};
use super::Part;
use super::collision::nearest_share;
use crate::maths::on_map;

/// Where cars can drive. Every point of it is about an agent's radius from any wall or edge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NavMesh {
    /// What it was baked with.
    pub settings: NavSettings,
    /// The side of each tile's map square.
    pub tile_size_m: f64,
    /// Those with any polygons, in order of column and then row.
    pub tiles: Vec<NavTile>,
    /// Tile by tile. Links and spots name a polygon by its index here.
    pub polygons: Vec<Polygon>,
    /// In order of the polygon that they leave.
    pub jumps: Vec<Jump>,
    /// Why some or all of it is missing.
    pub failure: Option<BakeFailure>,
}

/// A map square that is baked on its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NavTile {
    /// Its north-west corner, in tiles from the origin.
    pub coord: IVec2,
    /// Its part of [`NavMesh::polygons`].
    pub polygons: Range<u32>,
}

/// A convex piece of the mesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Polygon {
    /// Clockwise on the map.
    pub corners: Vec<DVec3>,
    /// The ways out of it, other than jumps.
    pub links: Vec<Link>,
    /// What it lies on.
    pub part: Part,
    /// The patch of its tile that it was cut from.
    pub region: u16,
    /// Polygons of one island are joined by links.
    pub island: u32,
    /// The lowest and highest ground in its region, which its corners alone may miss on a crest.
    heights_m: [f64; 2],
}

/// A stretch of a polygon's edge that opens onto another polygon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The index of the polygon beyond.
    pub to: u32,
    /// Its left end and its right, seen on the way out.
    pub ends: [DVec2; 2],
    /// For each end that is a corner of the whole mesh, that corner's number. A shortest way turns nowhere else.
    corners: [Option<u32>; 2],
}

/// A one-way flight off a ramp's lip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jump {
    /// Where a car takes off.
    pub from: Spot,
    /// Where it comes down.
    pub to: Spot,
}

/// A point on the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    /// An index into [`NavMesh::polygons`].
    pub polygon: u32,
    /// In the world, on that polygon.
    pub position: DVec3,
}

/// The least that a drivable face's normal points up.
pub(super) fn least_up(settings: &NavSettings) -> f64 {
    libm::cos(settings.max_slope_deg.to_radians()) - 1e-9
}

impl NavMesh {
    /// Whether a face is flat enough to drive up: a ramp, and not a wall.
    pub fn is_drivable(&self, normal: DVec3) -> bool {
        normal.y >= least_up(&self.settings)
    }

    /// The corners of a tile's map square.
    pub fn bounds_of(&self, tile: &NavTile) -> [DVec2; 2] {
        [tile.coord, tile.coord + 1].map(|corner| corner.as_dvec2() * self.tile_size_m)
    }

    /// Whether every index in it points at something.
    pub(super) fn is_sound(&self) -> bool {
        let exists = |index: u32| (index as usize) < self.polygons.len();
        let whole = |polygon: &Polygon| polygon.corners.len() >= 3 && polygon.links.iter().all(|link| exists(link.to));
        self.tile_size_m >= 1.0
            && self.tiles.iter().all(|tile| tile.polygons.end as usize <= self.polygons.len())
            && self.polygons.iter().all(whole)
            && self.jumps.iter().all(|jump| exists(jump.from.polygon) && exists(jump.to.polygon))
    }

    fn polygon(&self, index: u32) -> &Polygon {
        &self.polygons[index as usize]
    }

    fn jumps_from(&self, polygon: u32) -> impl Iterator<Item = &Jump> {
        let first = self.jumps.partition_point(|jump| jump.from.polygon < polygon);
        self.jumps[first..].iter().take_while(move |jump| jump.from.polygon == polygon)
    }
}

impl Link {
    fn new(to: u32, ends: [DVec2; 2]) -> Self {
        Self { to, ends, corners: [None; 2] }
    }
}

impl Spot {
    /// Where it is seen from above.
    pub fn map(&self) -> DVec2 {
        on_map(self.position)
    }
}

impl Polygon {
    /// The two ends of each side, clockwise on the map.
    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> {
        (0..self.corners.len()).map(|index| [self.corners[index], self.corners[(index + 1) % self.corners.len()]])
    }

    /// The edges that lead nowhere, wholly or in part.
    pub fn outer_edges(&self) -> impl Iterator<Item = [DVec3; 2]> {
        self.edges().filter(|edge| {
            let ends = edge.map(on_map);
            let on_edge = self.links.iter().filter(|link| link.ends.iter().all(|end| gap_to(ends, *end) < 1e-6));
            on_edge.map(|link| link.ends[0].distance(link.ends[1])).sum::<f64>() < ends[0].distance(ends[1]) - 1e-6
        })
    }

    /// The mean of its corners, which is always inside it.
    pub fn middle(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }

    /// Its area on the map.
    pub fn area_m2(&self) -> f64 {
        self.upward().y / 2.0
    }

    /// Its mean slope.
    pub fn slope_deg(&self) -> f64 {
        let up = self.upward();
        libm::atan2(on_map(up).length(), up.y).to_degrees()
    }

    /// Its height at a place inside it.
    pub fn height_at(&self, map: DVec2) -> f64 {
        let first = self.corners[0];
        let fan = self.corners[1..].windows(2).filter_map(|pair| {
            let (b, c, point) = (pair[0] - first, pair[1] - first, map - on_map(first));
            let area = on_map(b).perp_dot(on_map(c));
            let (u, v) = (point.perp_dot(on_map(c)) / area, on_map(b).perp_dot(point) / area);
            (area > 0.0).then(|| (u.min(v).min(1.0 - u - v), first.y + b.y * u + c.y * v))
        });
        fan.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(first.y, |(_, height_m)| height_m)
    }

    /// `map` if it is inside, and otherwise the nearest point of the outline.
    fn nearest(&self, map: DVec2) -> DVec2 {
        let (mut best, mut from) = (None::<DVec2>, on_map(self.corners[self.corners.len() - 1]));
        for to in self.corners.iter().map(|corner| on_map(*corner)) {
            if (to - from).perp_dot(map - from) < 0.0 {
                let point = from.lerp(to, nearest_share([from, to], map));
                best = best.filter(|best| best.distance_squared(map) <= point.distance_squared(map)).or(Some(point));
            }
            from = to;
        }
        best.unwrap_or(map)
    }

    /// Its normal, with a length of twice its area.
    fn upward(&self) -> DVec3 {
        self.edges().map(|[a, b]| (b - self.corners[0]).cross(a - self.corners[0])).sum()
    }
}

/// The distance from a point to a line between two ends.
pub(super) fn gap_to(ends: [DVec2; 2], map: DVec2) -> f64 {
    ends[0].lerp(ends[1], nearest_share(ends, map)).distance(map)
}
