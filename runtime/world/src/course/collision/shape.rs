//! The two shapes that everything solid is made of.

use chicane_formats::{Id, Surface, key_of};
use glam::{DVec2, DVec3};
use serde::Serialize;

use super::{DECK_THICKNESS_M, Part};
use crate::maths::{at_height, enclosing, lerp, on_map};

/// A point this close to a triangle's edge, in square metres of cross product, is on it.
const ON_EDGE: f64 = 1e-7;

/// A triangle that can be stood on.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Floor {
    /// Anticlockwise from above.
    pub corners: [DVec3; 3],
    /// The rise of its plane for each metre east and south.
    pub gradient: DVec2,
    /// On a road this is the segment's and not the triangle's, so that a twisted road doesn't shake a car.
    pub normal: DVec3,
    /// The height that it is solid down to. Without one it is a deck.
    pub base_m: Option<f64>,
    /// The height of a tunnel's roof above it, or infinity.
    pub headroom_m: f64,
    pub surface: Surface,
    pub part: Part,
    pub source: Id,
    /// Its segment's place in its road piece.
    pub row: u32,
}

impl Floor {
    /// `None` for a triangle with no area on the map.
    pub fn new([a, b, c]: [DVec3; 3], part: Part, source: Id) -> Option<Self> {
        let up = (b - a).cross(c - a);
        let (corners, up) = if up.y < 0.0 { ([a, c, b], -up) } else { ([a, b, c], up) };
        (up.y > 1e-6).then(|| Self {
            corners,
            gradient: -on_map(up) / up.y,
            normal: up.normalize(),
            base_m: None,
            headroom_m: f64::INFINITY,
            surface: Surface::Asphalt,
            part,
            source,
            row: 0,
        })
    }

    #[inline]
    pub fn covers(&self, map: DVec2) -> bool {
        let [a, b, c] = &self.corners;
        let inside = |from: &DVec3, to: &DVec3| {
            (to.x - from.x) * (map.y - from.z) - (to.z - from.z) * (map.x - from.x) <= ON_EDGE
        };
        inside(a, b) && inside(b, c) && inside(c, a)
    }

    /// Whether none of its edges has all of a map box outside it.
    pub fn may_touch(&self, [low, high]: [DVec2; 2]) -> bool {
        let ([a, b, c], middle, half) = (self.corners.map(on_map), low.midpoint(high), (high - low) / 2.0);
        let reaches = |from: DVec2, to: DVec2| {
            (to - from).perp_dot(middle - from) - (to - from).perp().abs().dot(half) <= 2.0 * ON_EDGE
        };
        reaches(a, b) && reaches(b, c) && reaches(c, a)
    }

    #[inline]
    pub fn height_at(&self, map: DVec2) -> f64 {
        let origin = &self.corners[0];
        origin.y + self.gradient.x * (map.x - origin.x) + self.gradient.y * (map.y - origin.z)
    }

    /// The height of its underside, where its top is at `height_m`.
    #[inline]
    pub fn underside_m(&self, height_m: f64) -> f64 {
        self.base_m.unwrap_or(height_m - DECK_THICKNESS_M)
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        let [a, b, c] = self.corners.map(on_map);
        [a.min(b).min(c), a.max(b).max(c)]
    }
}

/// An upright obstacle: all that lies within a radius of a line on the map. A prop's line has no length.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fence {
    pub ends: [DVec2; 2],
    pub radius_m: f64,
    pub bottoms_m: [f64; 2],
    pub tops_m: [f64; 2],
    pub part: Part,
    pub source: Id,
}

impl Fence {
    /// The side of a ramp or platform stops only what comes from outside, which is to its left.
    #[inline]
    pub fn is_side(&self) -> bool {
        matches!(self.part, Part::Ramp | Part::Platform)
    }

    /// The nearest point of its line, and its bottom and top there.
    #[inline]
    pub fn nearest(&self, map: DVec2) -> (DVec2, [f64; 2]) {
        let share = nearest_share(self.ends, map);
        let heights_m =
            [lerp(self.bottoms_m[0], self.bottoms_m[1], share), lerp(self.tops_m[0], self.tops_m[1], share)];
        (self.ends[0] + (self.ends[1] - self.ends[0]) * share, heights_m)
    }

    #[inline]
    pub fn bounds(&self) -> [DVec2; 2] {
        let [a, b] = self.ends;
        [a.min(b) - self.radius_m, a.max(b) + self.radius_m]
    }

    /// The share of `way` after which a point that starts outside comes within `reach_m` of the line.
    #[inline]
    pub fn entry(&self, from: DVec2, way: DVec2, reach_m: f64) -> Option<f64> {
        let [a, b] = self.ends;
        let span = b - a;
        let length_m = span.length();
        if length_m > 0.0 {
            let (gap_m, closing_m) = (span.perp_dot(from - a) / length_m, span.perp_dot(way) / length_m);
            let (gap_m, closing_m) = if gap_m < 0.0 { (-gap_m, closing_m) } else { (gap_m, -closing_m) };
            if gap_m - closing_m.max(0.0) > reach_m {
                return None;
            }
            if gap_m >= reach_m && closing_m > 0.0 {
                let share = (gap_m - reach_m) / closing_m;
                if (0.0..=length_m * length_m).contains(&span.dot(from + way * share - a)) {
                    return Some(share);
                }
            }
        }
        [a, b].into_iter().filter_map(|end| circle_entry(from - end, way, reach_m)).reduce(f64::min)
    }

    pub fn triangles(&self) -> [[DVec3; 3]; 2] {
        let widen = if self.ends[0] == self.ends[1] { DVec2::X * self.radius_m } else { DVec2::ZERO };
        let (a, b) = (self.ends[0] - widen, self.ends[1] + widen);
        let (low, high) = (at_height(a, self.bottoms_m[0]), at_height(b, self.tops_m[1]));
        [[low, at_height(b, self.bottoms_m[1]), high], [low, high, at_height(a, self.tops_m[0])]]
    }
}

#[inline]
fn circle_entry(from_centre: DVec2, way: DVec2, radius_m: f64) -> Option<f64> {
    let (closing, speed) = (-from_centre.dot(way), way.length_squared());
    let spread = closing * closing - speed * (from_centre.length_squared() - radius_m * radius_m);
    (closing > 0.0 && spread >= 0.0).then(|| ((closing - spread.sqrt()) / speed).max(0.0)).filter(|share| *share <= 1.0)
}

/// How far along a line its nearest point to `map` is, from 0 to 1.
#[inline]
pub fn nearest_share([a, b]: [DVec2; 2], map: DVec2) -> f64 {
    ((map - a).dot(b - a) / (b - a).length_squared().max(1e-18)).clamp(0.0, 1.0)
}

/// A few shapes that lie close together.
#[derive(Debug)]
pub struct Chunk {
    pub floors: Vec<Floor>,
    pub fences: Vec<Fence>,
    pub bounds: [DVec2; 2],
    /// A hash of its shapes.
    pub key: u64,
}

impl Chunk {
    /// Whether it is the ground beside a road, which no route takes.
    pub fn is_roadside(&self) -> bool {
        self.floors.first().is_some_and(|floor| floor.part.is_roadside())
    }

    /// `None` without any shapes.
    pub fn new(floors: Vec<Floor>, fences: Vec<Fence>) -> Option<Self> {
        let boxes = floors.iter().map(Floor::bounds).chain(fences.iter().map(Fence::bounds));
        let bounds = enclosing(boxes)?;
        Some(Self { key: key_of(&(&floors, &fences)), floors, fences, bounds })
    }
}
