//! The road as one table of segments, whichever form it was authored in.

mod anchors;
mod beside;
mod build;
pub mod edit;
mod frame;
mod locate;
mod matching;
pub mod presets;
pub mod reshape;
mod sections;
mod spans;
mod splice;
mod spline;
mod turns;

use std::ops::Range;

use chicane_formats::{Id, RoadStyle};
use glam::DVec2;

pub(crate) use self::build::RoadCache;
pub use self::frame::Frame;
pub use self::locate::RoadPosition;
pub use self::matching::Matching;
pub(crate) use self::spans::THEME_BLEND_M;
pub use self::spans::{Stretch, ThemeMix};
pub use self::spline::Corner;
pub(crate) use self::spline::{Pin, Shaping};
pub use self::turns::Turn;

/// The radius of a curve of 1.
pub const UNIT_CURVE_RADIUS_M: f64 = 500.0;

/// About a metre of road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// The cross-section at its near end.
    pub near: Frame,
    /// From the start of the road to its near end, on the map.
    pub distance_m: f64,
    /// From its near end to its far end, on the map.
    pub length_m: f64,
    /// Curvature in units of 1/500 per metre. Positive turns right.
    pub curve: f64,
    /// Its piece's place in [`Road::pieces`].
    pub piece: u32,
    /// The road's own, with any spans laid over it.
    pub style: RoadStyle,
}

/// The segments of one section, or from one spline point to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// That of its section, or of the spline point that it starts at. Anchors name it by this.
    pub id: Id,
    /// Empty for a piece of no length, such as the last point of an open spline.
    pub segments: Range<usize>,
    /// From the start of the road to its near end.
    pub start_m: f64,
    /// Along its centre line, on the map.
    pub length_m: f64,
    /// A hash of its shape and place in the world, whatever its distance along the road.
    pub shape_key: u64,
    /// A hash of its shape and its segments' styles.
    pub key: u64,
    /// The corners of a map box that holds it, edges included.
    pub bounds: [DVec2; 2],
}

/// A compiled road. It may be empty, and then every frame is the default one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Road {
    id: Id,
    segments: Vec<Segment>,
    /// The far end of the last segment.
    end: Frame,
    length_m: f64,
    pieces: Vec<Piece>,
    /// In order of id, and then of index.
    piece_indices: Vec<(Id, usize)>,
    /// The index of the segment at each whole metre, or of one just before it.
    metre_indices: Vec<u32>,
    /// What each piece was made from. A spliced road has none.
    shapes: Vec<std::sync::Arc<build::Shape>>,
    /// In a road that is spliced from others, the `along` at which each piece starts and ends. Otherwise empty.
    covers: Vec<[f64; 2]>,
    /// How far the middle of each cross-section stands above the line between its edges. A side road needs this to lie
    /// across a parent that twists or crests. Empty for any other road.
    crowns_m: Vec<f64>,
    closed: bool,
    reversed: bool,
    /// Where each theme starts, in road order.
    themes: Vec<(f64, String)>,
    key: u64,
}

impl Road {
    /// That of its plan. A [flattened](crate::Network::flatten) way has the main road's.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Whether it runs against the direction that it was drawn in, as in a reverse layout.
    pub fn is_reversed(&self) -> bool {
        self.reversed
    }

    /// In driving order, from the start.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// One for each section or point of the plan, in the same order. A flattened way has the parts that it passes.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// A piece's place in [`Self::pieces`], unless it is gone.
    pub fn piece_index(&self, id: Id) -> Option<usize> {
        let first = self.piece_indices.partition_point(|(other, _)| *other < id);
        self.piece_indices.get(first).filter(|(found, _)| *found == id).map(|(_, index)| *index)
    }

    /// The piece that an anchor names by this id, unless it is gone.
    pub fn piece(&self, id: Id) -> Option<&Piece> {
        self.piece_index(id).map(|index| &self.pieces[index])
    }

    /// The arc by which it cuts the spline point with this id, if it does.
    pub fn corner(&self, point: Id) -> Option<&Corner> {
        self.line(self.piece_index(point)?)?.corner()
    }

    /// Each such arc, with the piece that starts in its middle.
    pub fn corners(&self) -> impl Iterator<Item = (&Piece, &Corner)> {
        self.pieces.iter().zip(&self.shapes).filter_map(|(piece, shape)| Some((piece, shape.line.as_ref()?.corner()?)))
    }

    /// The length of the straight between a spline point, or its corner, and the next. `None` where that is a curve.
    pub fn straight_m(&self, point: Id) -> Option<f64> {
        self.line(self.piece_index(point)?)?.straight_m()
    }

    fn line(&self, piece: usize) -> Option<&spline::Line> {
        self.shapes.get(piece)?.line.as_ref()
    }

    /// Whether it has no length, as in a level without a road.
    pub fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    /// Whether its end joins its start on the map.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Its length on the map.
    pub fn length_m(&self) -> f64 {
        self.length_m
    }

    /// A hash of its shape and styles.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The corners of a map box that holds it.
    pub fn bounds(&self) -> Option<[DVec2; 2]> {
        crate::maths::enclosing(self.pieces.iter().map(|piece| piece.bounds))
    }

    /// The pieces with any length that may reach into a map box.
    pub(crate) fn pieces_within(&self, bounds: [DVec2; 2]) -> impl Iterator<Item = &Piece> {
        let pieces = self.pieces.iter().filter(|piece| !piece.segments.is_empty());
        pieces.filter(move |piece| crate::maths::boxes_overlap(piece.bounds, bounds))
    }

    /// Each segment's near cross-section, and then the last one's far one.
    pub(crate) fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.segments.iter().map(|segment| &segment.near).chain([&self.end])
    }

    /// The cross-section at the far end of a segment.
    pub fn far(&self, segment: usize) -> &Frame {
        self.segments.get(segment + 1).map_or(&self.end, |next| &next.near)
    }

    /// `distance_m` brought onto the road by whole laps.
    pub fn wrap(&self, distance_m: f64) -> f64 {
        if self.is_empty() { 0.0 } else { crate::maths::wrapped(distance_m, self.length_m) }
    }

    /// `distance_m` brought onto the road: wrapped if the road is closed, and otherwise held at its ends.
    pub fn confine(&self, distance_m: f64) -> f64 {
        if self.closed { self.wrap(distance_m) } else { distance_m.clamp(0.0, self.length_m) }
    }

    /// The index of the segment at a distance, or of the nearer end's. 0 on an empty road.
    pub fn index_at(&self, distance_m: f64) -> usize {
        // A search of the whole table would miss the cache at every step.
        let Some(&start) = self.metre_indices.get(distance_m as usize).or(self.metre_indices.last()) else { return 0 };
        let later = self.segments[start as usize + 1..].iter();
        start as usize + later.take_while(|segment| segment.distance_m <= distance_m).count()
    }

    /// The cross-section at a distance, which is first [confined](Self::confine).
    pub fn frame_at(&self, distance_m: f64) -> Frame {
        let distance_m = self.confine(distance_m);
        let index = self.index_at(distance_m);
        self.segments.get(index).map_or(self.end, |segment| {
            segment.near.towards(self.far(index), (distance_m - segment.distance_m) / segment.length_m)
        })
    }

    pub(crate) fn frame_on(&self, piece: &Piece, along: f64) -> Frame {
        if piece.segments.is_empty() {
            return self.segments.get(piece.segments.start).map_or(self.end, |segment| segment.near);
        }
        let segments = along * piece.segments.len() as f64;
        let whole = (segments as usize).min(piece.segments.len() - 1);
        let index = piece.segments.start + whole;
        self.segments[index].near.towards(self.far(index), segments - whole as f64)
    }
}
