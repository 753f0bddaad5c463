//! A map's areas, on the level's own map.

use chicane_formats::Location;
use chicane_formats::surroundings::{Area, Cover};
use glam::DVec2;
use rstar::primitives::{GeomWithData, Line, Rectangle};
use rstar::{AABB, RTree};

use crate::maths::box_around;

pub(super) struct Shape<'map> {
    pub area: &'map Area,
    pub outline: Vec<Vec<DVec2>>,
    edges: RTree<Line<[f64; 2]>>,
}

pub(super) struct Areas<'map> {
    pub shapes: Vec<Shape<'map>>,
    /// The box round each shape, with its index.
    boxes: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl<'map> Areas<'map> {
    pub fn new(areas: &'map [Area], location: Location) -> Self {
        let (mut shapes, mut boxes) = (Vec::new(), Vec::new());
        for area in areas {
            let on_map = |line: &Vec<[f64; 2]>| line.iter().map(|&place| location.map_of(place).into()).collect();
            let outline: Vec<Vec<DVec2>> = area.outline.iter().map(on_map).collect();
            let is_sound = outline.iter().flatten().all(|point| point.is_finite());
            let Some([low, high]) = box_around(outline.iter().flatten().copied()).filter(|_| is_sound) else {
                continue;
            };
            let edges =
                outline.iter().flat_map(|line| line.windows(2)).map(|ends| Line::new(ends[0].into(), ends[1].into()));
            boxes.push(GeomWithData::new(Rectangle::from_corners(low.into(), high.into()), shapes.len()));
            shapes.push(Shape { area, edges: RTree::bulk_load(edges.collect()), outline });
        }
        Self { shapes, boxes: RTree::bulk_load(boxes) }
    }

    /// The shapes that may reach into a map box.
    pub fn within(&self, [low, high]: [DVec2; 2]) -> impl Iterator<Item = &Shape<'map>> {
        let boxes = self.boxes.locate_in_envelope_intersecting(AABB::from_corners(low.into(), high.into()));
        boxes.map(|found| &self.shapes[found.data])
    }

    /// What covers a place. A wood may be drawn right over the lakes and houses in it.
    pub fn covers_at(&self, map: DVec2) -> impl Iterator<Item = Cover> {
        self.within([map; 2]).filter(move |shape| shape.holds(map)).map(|shape| shape.area.cover)
    }
}

impl Shape<'_> {
    /// A line to the east from a place inside crosses the outline an odd number of times.
    fn holds(&self, map: DVec2) -> bool {
        let eastward = self.edges.locate_in_envelope_intersecting(AABB::from_corners(map.into(), [f64::MAX, map.y]));
        let crossed = eastward.filter(|edge| {
            let (from, to) = (DVec2::from(edge.from), DVec2::from(edge.to));
            (from.y > map.y) != (to.y > map.y) && from.lerp(to, (map.y - from.y) / (to.y - from.y)).x > map.x
        });
        crossed.count() % 2 == 1
    }
}
