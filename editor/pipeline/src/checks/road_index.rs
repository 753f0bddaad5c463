//! Finds the segments of road near a place, without reading them all.

use std::ops::Range;

use chicane_world::Road;
use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

const RUN_SEGMENTS: usize = 8;

/// Short runs of segments, each in a box that holds its surface.
pub(super) struct RoadIndex(RTree<GeomWithData<Rectangle<[f64; 3]>, Run>>);

/// The index of a road, and some of its segments.
type Run = (usize, Range<usize>);

impl RoadIndex {
    pub fn new(roads: &[&Road]) -> Self {
        let mut boxes = Vec::new();
        for (number, road) in roads.iter().enumerate() {
            for run in runs(road) {
                let frames = run.clone().map(|index| &road.segments()[index].near).chain([road.far(run.end - 1)]);
                let [low, high] = bounds(frames.flat_map(|frame| frame.edges()));
                boxes.push(GeomWithData::new(Rectangle::from_corners(low.into(), high.into()), (number, run)));
            }
        }
        Self(RTree::bulk_load(boxes))
    }

    /// The runs whose boxes touch this one.
    pub fn within(&self, [low, high]: [DVec3; 2]) -> impl Iterator<Item = Run> {
        self.0.locate_in_envelope_intersecting(AABB::from_corners(low.into(), high.into())).map(|run| run.data.clone())
    }
}

/// The road's segments, a few at a time.
pub(super) fn runs(road: &Road) -> impl Iterator<Item = Range<usize>> {
    let count = road.segments().len();
    (0..count).step_by(RUN_SEGMENTS).map(move |start| start..count.min(start + RUN_SEGMENTS))
}

pub(super) fn bounds(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], point| [low.min(point), high.max(point)])
}
