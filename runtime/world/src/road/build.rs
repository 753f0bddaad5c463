//! Joins the shapes of a road's pieces into its table.

use std::sync::Arc;

use chicane_formats::{Id, Level, RoadForm, RoadPlan, RoadStyle, key_of};
use glam::{DVec2, DVec3};

use super::spline::{Line, Shaping, Spline};
use super::{Frame, Piece, Pin, Road, Segment, sections};
use crate::ObjectIndex;
use crate::memo::{Memo, key_of_bits};

/// One piece, divided into equal segments.
#[derive(Debug, PartialEq)]
pub(super) struct Shape {
    /// Each segment's near end and curve.
    rows: Vec<(Frame, f64)>,
    pub end: Frame,
    segment_length_m: f64,
    bounds: [DVec2; 2],
    key: u64,
    extremes: Extremes,
    /// What a spline's piece was made from.
    pub line: Option<Line>,
}

impl Shape {
    pub fn new(rows: Vec<(Frame, f64)>, end: Frame, segment_length_m: f64, key: u64, line: Option<Line>) -> Arc<Self> {
        let bounds = box_round(rows.iter().map(|(near, _)| near).chain([&end]));
        let mut extremes = Extremes::default();
        for (near, curve) in &rows {
            extremes.curve = extremes.curve.max(curve.abs());
            extremes.bank_rad = extremes.bank_rad.max(near.bank_rad.abs());
        }
        Arc::new(Self { rows, end, segment_length_m, bounds, key, extremes, line })
    }
}

/// The most that any segment of a piece has, to either side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Extremes {
    pub curve: f64,
    pub bank_rad: f64,
}

fn box_round<'a>(frames: impl Iterator<Item = &'a Frame>) -> [DVec2; 2] {
    frames.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], frame| {
        let reach_m = frame.left_m.max(frame.right_m);
        [low.min(frame.map() - reach_m), high.max(frame.map() + reach_m)]
    })
}

pub(super) type Shapes = Memo<Arc<Shape>>;

/// What one build of the road leaves for the next.
#[derive(Default)]
pub(crate) struct RoadCache {
    shapes: Shapes,
    inputs: Option<(Option<RoadPlan>, Shaping, String, u64)>,
    road: Arc<Road>,
}

impl RoadCache {
    pub fn build(&mut self, level: &Level, objects: &ObjectIndex, spans_key: u64) -> Arc<Road> {
        let shaping = level.road().map(|plan| Shaping::of(level, plan)).unwrap_or_default();
        let inputs = Some((level.road().cloned(), shaping.clone(), level.settings.theme.clone(), spans_key));
        if inputs != self.inputs {
            let road = level.road().map(|plan| Road::from_shapes(plan, &shaping, [None; 2], &mut self.shapes));
            let mut road = road.unwrap_or_default();
            let restyled = road.apply_spans(objects.spans(), &level.settings.theme);
            road.make_keys(restyled);
            self.shapes.sweep();
            (self.inputs, self.road) = (inputs, Arc::new(road));
        }
        self.road.clone()
    }
}

impl Road {
    /// Compiles a plan on its own, without a level's details, spans or junctions.
    pub fn of_plan(plan: &RoadPlan) -> Self {
        Self::alone(plan, &Shaping::default())
    }

    /// Compiles one of a level's roads with its corners and straights, but without spans or junctions.
    pub fn of_plan_in(level: &Level, plan: &RoadPlan) -> Self {
        Self::alone(plan, &Shaping::of(level, plan))
    }

    fn alone(plan: &RoadPlan, shaping: &Shaping) -> Self {
        let mut road = Self::from_shapes(plan, shaping, [None; 2], &mut Shapes::default());
        road.make_keys([]);
        road
    }

    /// A side road whose ends are on their junctions, before it is fitted to the heights of the roads that it meets.
    pub(crate) fn of_side_road(
        plan: &RoadPlan,
        shaping: &Shaping,
        pins: [Option<Pin>; 2],
        objects: &ObjectIndex,
        theme: &str,
    ) -> Self {
        let mut road = Self::from_shapes(plan, shaping, pins, &mut Shapes::default());
        let restyled = road.apply_spans(objects.spans(), theme);
        road.make_keys(restyled);
        road
    }

    /// The same road with another height (x), tilt (y) and crown (z) at each of its [frames](Self::frames).
    pub(crate) fn with_heights(&self, heights: &[DVec3]) -> Self {
        let mut road = self.clone();
        let frames = road.segments.iter_mut().map(|segment| &mut segment.near).chain([&mut road.end]);
        for (frame, height) in frames.zip(heights) {
            frame.position.y = height.x;
            frame.bank_rad = libm::atan(height.y);
        }
        road.crowns_m = heights.iter().map(|height| height.z).collect();
        road.renew_pieces(0..self.pieces.len());
        road
    }

    /// Makes the bounds and keys of pieces whose cross-sections were changed, and then the road's key.
    pub(super) fn renew_pieces(&mut self, changed: impl IntoIterator<Item = usize> + Clone) {
        for index in changed.clone() {
            let segments = self.pieces[index].segments.clone();
            let end = self.segments.get(segments.end).map_or(&self.end, |next| &next.near);
            let crowns_m = self.crowns_m.get(segments.start..=segments.end).unwrap_or_default();
            let crowns_key = crowns_m.iter().fold(0, |key, crown_m| key_of_bits([key, crown_m.to_bits()]));
            let frames = self.segments[segments].iter().map(|segment| &segment.near).chain([end]);
            let shape_key = frames.clone().fold(crowns_key, |key, frame| key_of_bits([key, key_of_bits(frame.bits())]));
            let bounds = box_round(frames);
            self.pieces[index].shape_key = shape_key;
            self.pieces[index].bounds = bounds;
        }
        self.make_keys(changed);
    }

    /// The segments that `is_wanted` accepts. Pieces that can have none are passed over whole.
    pub(super) fn segments_with(&self, is_wanted: impl Fn(Extremes) -> bool + Copy) -> impl Iterator<Item = &Segment> {
        let may_have_one = move |(index, piece): &(usize, &Piece)| {
            let unchanged = self.shapes.get(*index).filter(|shape| shape.key == piece.shape_key);
            unchanged.is_none_or(|shape| is_wanted(shape.extremes))
        };
        let pieces = self.pieces.iter().enumerate().filter(may_have_one);
        pieces.flat_map(|(_, piece)| &self.segments[piece.segments.clone()]).filter(move |segment| {
            is_wanted(Extremes { curve: segment.curve.abs(), bank_rad: segment.near.bank_rad.abs() })
        })
    }

    pub(super) fn index_pieces(&mut self) {
        self.piece_indices = self.pieces.iter().enumerate().map(|(index, piece)| (piece.id, index)).collect();
        self.piece_indices.sort_unstable();
    }

    /// Makes the index of metres for segments of any lengths.
    pub(super) fn index_metres(&mut self) {
        for (index, segment) in (0..).zip(&self.segments) {
            while f64::from(self.metre_indices.len() as u32) < segment.distance_m + segment.length_m {
                self.metre_indices.push(index);
            }
        }
    }

    /// Extends it over a piece of equal segments. Fixed point is quicker here, and errs only towards an earlier segment.
    fn index_metres_of(&mut self, piece: &Piece, segment_length_m: f64) {
        const ONE: f64 = (1_u64 << 32) as f64;
        let known = self.metre_indices.len();
        let metres = ((piece.start_m + piece.length_m).ceil() as usize).saturating_sub(known);
        let into_piece = (known as f64 - piece.start_m) / segment_length_m - 1e-6;
        let (start, step) = ((into_piece * ONE) as u64, (ONE / segment_length_m) as u64);
        let first = piece.segments.start as u32;
        self.metre_indices.extend((0..metres as u64).map(|metre| first + ((start + step * metre) >> 32) as u32));
    }

    fn from_shapes(plan: &RoadPlan, shaping: &Shaping, pins: [Option<Pin>; 2], cache: &mut Shapes) -> Self {
        let shapes = match &plan.form {
            RoadForm::Sections(list) => sections::shapes(list, cache),
            RoadForm::Spline(points) => Spline { points, closed: plan.closed, shaping, pins }.shapes(cache),
        };
        let mut road = Self { id: plan.id, closed: plan.closed, ..Self::default() };
        road.segments.reserve(shapes.iter().map(|shape| shape.rows.len()).sum());
        road.metre_indices.reserve(road.segments.capacity() + shapes.len());
        road.pieces.reserve(shapes.len());
        let style_key = key_of(&plan.style);
        for (id, shape) in plan.piece_ids().zip(&shapes) {
            road.append(id, shape, plan.style, style_key);
        }
        road.shapes = shapes;
        road.index_pieces();
        road
    }

    fn append(&mut self, id: Id, shape: &Shape, style: RoadStyle, style_key: u64) {
        let (first, start_m, piece) = (self.segments.len(), self.length_m, self.pieces.len() as u32);
        let length_m = shape.segment_length_m;
        self.segments.extend(shape.rows.iter().enumerate().map(|(row, &(near, curve))| Segment {
            near,
            distance_m: start_m + row as f64 * length_m,
            length_m,
            curve,
            piece,
            style,
        }));
        let length_m = length_m * shape.rows.len() as f64;
        let segments = first..self.segments.len();
        if !segments.is_empty() || first == 0 {
            self.end = shape.end;
        }
        self.length_m += length_m;
        let key = with_run(shape.key, style_key, segments.len());
        let piece = Piece { id, segments, start_m, length_m, shape_key: shape.key, key, bounds: shape.bounds };
        self.index_metres_of(&piece, shape.segment_length_m);
        self.pieces.push(piece);
    }

    /// Makes the road's key, and those of the pieces whose segments no longer have the plan's style.
    fn make_keys(&mut self, restyled: impl IntoIterator<Item = usize>) {
        let mut known = (RoadStyle::default(), key_of(&RoadStyle::default()));
        for index in restyled {
            let piece = &mut self.pieces[index];
            let runs = self.segments[piece.segments.clone()].chunk_by(|a, b| a.style == b.style);
            piece.key = runs.fold(piece.shape_key, |key, run| {
                if known.0 != run[0].style {
                    known = (run[0].style, key_of(&run[0].style));
                }
                with_run(key, known.1, run.len())
            });
        }
        self.key = self.pieces.iter().fold(self.closed.into(), |key, piece| key_of_bits([key, piece.key]));
    }
}

/// A piece's key so far, and then a run of its segments in one style.
fn with_run(key: u64, style_key: u64, segments: usize) -> u64 {
    if segments == 0 { key } else { key_of_bits([key, style_key, segments as u64]) }
}
