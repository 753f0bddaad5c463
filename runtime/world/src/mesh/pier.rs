//! The piers under a bridge: where they stand, how they look, and what a car hits.

use std::ops::Range;

use chicane_formats::Passage;
use glam::DVec3;

use super::Mesh;
use super::band::Rib;
use super::bridge::DECK_DEPTH_M;
use super::road::MATERIALS;
use crate::World;
use crate::maths::lerp;
use crate::road::{Frame, Road, Segment};

/// A pier stands wherever the road crosses a map grid of this size, so piers stay put when earlier road changes.
const GRID_M: f64 = 24.0;
const THICKNESS_M: f64 = 1.8;
/// The share of the road's width that a pier takes at its head, and at its foot.
const HEAD_WIDTH: f64 = 0.7;
const FOOT_WIDTH: f64 = 0.4;
/// A pier goes on this far under the ground at its middle, for sloping land.
const FOUNDATION_M: f64 = 6.0;
/// Road that is this many times farther along than it is away on the map has come round again.
const OTHER_STRETCH: f64 = 2.0;

/// A pier under the near end of a segment.
pub(crate) struct Pier<'world> {
    world: &'world World,
    frame: &'world Frame,
}

impl<'world> Pier<'world> {
    pub const RADIUS_M: f64 = THICKNESS_M / 2.0;

    /// The piers under some segments. Finding them makes no land.
    pub fn all(world: &'world World, road: &'world Road, segments: Range<usize>) -> impl Iterator<Item = Self> {
        let places = segments.filter(|&index| is_due(road, index)).map(|index| &road.segments()[index]);
        places.filter(|over| !has_road_below(world, road, over)).map(move |over| Self { world, frame: &over.near })
    }

    /// A hash of its shape and of the land that it stands on.
    pub fn key(&self) -> u64 {
        let (frame, terrain) = (self.frame, &self.world.terrain);
        chicane_formats::key_of(&(frame.position, frame.edges(), terrain.key(terrain.coord_at(frame.map()))))
    }

    pub(super) fn add_to(&self, mesh: &mut Mesh) {
        let (rib, foot_m) = (Rib::new(self.frame), self.foot_m());
        let (near, far) = (rib.moved(-Self::RADIUS_M), rib.moved(Self::RADIUS_M));
        let ring = |width: f64| {
            let [left, right] = [-rib.left_m, rib.right_m].map(|edge_m| (edge_m * width, -DECK_DEPTH_M / 2.0));
            [near.point(left), near.point(right), far.point(right), far.point(left)]
        };
        let (head, foot) = (ring(HEAD_WIDTH), ring(FOOT_WIDTH).map(|corner| corner.with_y(foot_m)));
        for (side, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            mesh.polygon(&[foot[side], foot[next], head[next], head[side]], MATERIALS.concrete[0]);
        }
    }

    /// The ends of the line along its foot that is solid to [`Self::RADIUS_M`], and its height up to the deck.
    /// That line gives the width that the pier has at the ground.
    pub fn core(&self) -> ([DVec3; 2], f64) {
        let (frame, foot_m) = (self.frame, self.foot_m());
        let width = lerp(FOOT_WIDTH, HEAD_WIDTH, FOUNDATION_M / (frame.position.y - foot_m).max(FOUNDATION_M));
        let (left_m, right_m) = (-frame.left_m * width, frame.right_m * width);
        let inset_m = Self::RADIUS_M.min((right_m - left_m) / 2.0);
        let ends = [left_m + inset_m, right_m - inset_m].map(|lateral_m| frame.point(lateral_m));
        (ends.map(|end| end.with_y(foot_m)), ends[0].y.min(ends[1].y) - DECK_DEPTH_M - foot_m)
    }

    fn foot_m(&self) -> f64 {
        self.world.terrain.height_at(self.frame.map()) - FOUNDATION_M
    }
}

fn is_due(road: &Road, index: usize) -> bool {
    let segment = &road.segments()[index];
    segment.style.passage == Passage::Bridge && {
        let (near, far) = (segment.near.map() / GRID_M, road.far(index).map() / GRID_M);
        let axis = (far - near).abs().max_position();
        near[axis].floor() != far[axis].floor()
    }
}

/// Whether a pier would be in the way of cars: on another stretch, or on its own where that falls very steeply.
fn has_road_below(world: &World, road: &Road, over: &Segment) -> bool {
    let map = over.near.map();
    let clear_m = over.near.left_m.max(over.near.right_m) * HEAD_WIDTH + THICKNESS_M;
    let steep_drop_m = 2.0 * DECK_DEPTH_M + clear_m * 0.1;
    let runs = world.terrain.roads_within([map - clear_m, map + clear_m]);
    let mut nearby = runs.flat_map(|(other, run)| other.segments()[run].iter().map(|segment| (other.id(), segment)));
    nearby.any(|(other, Segment { near, distance_m, .. })| {
        let (away, along_m) = (map - near.map(), (distance_m - over.distance_m).abs());
        let along_m = if road.is_closed() { along_m.min(road.length_m() - along_m) } else { along_m };
        let comes_round = other == road.id() && along_m > OTHER_STRETCH * away.length();
        let least_drop_m = if comes_round { 0.0 } else { steep_drop_m };
        over.near.position.y - near.position.y > least_drop_m
            && away.length() <= near.lateral_m(away.dot(near.right()).signum()).abs() + clear_m
    })
}
