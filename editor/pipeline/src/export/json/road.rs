use chicane_formats::details::Owner;
use chicane_formats::{Id, Kind, Level, Object};
use chicane_world::road::Segment;
use chicane_world::{Road, World};
use schemars::JsonSchema;
use serde::Serialize;

use super::network::has_network;
use super::values::{DetailsData, PropertiesData, heading_deg, number, point, properties, variant_name};

/// The compiled road. A balloon level's has no segments.
#[derive(Serialize, JsonSchema)]
pub(super) struct RoadData {
    closed: bool,
    /// Measured on the map.
    length_m: f64,
    /// The centre of the last segment's far end.
    end: [f64; 3],
    segments: Vec<SegmentData>,
    #[serde(flatten)]
    details: RoadDetails,
}

/// The details of the road and of its pieces.
#[derive(Serialize, JsonSchema)]
pub(super) struct RoadDetails {
    /// The road's own, such as its `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<DetailsData>,
    /// Those of its sections or spline pieces that have details, in road order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pieces: Vec<PieceData>,
}

/// One section, or the road from one spline point to the next.
#[derive(Serialize, JsonSchema)]
struct PieceData {
    id: String,
    start_m: f64,
    length_m: f64,
    /// Such as its `name`.
    details: DetailsData,
}

/// About a metre of road, described at its near end.
#[derive(Serialize, JsonSchema)]
struct SegmentData {
    distance_m: f64,
    /// On the centre line.
    position: [f64; 3],
    heading_deg: f64,
    /// Curvature in units of 1/500 per metre. Positive turns right.
    curve: f64,
    left_m: f64,
    right_m: f64,
    /// Positive raises the left edge.
    bank_deg: f64,
    /// `asphalt`, `dirt`, `ice` or `boost`.
    surface: String,
    lanes: u32,
    kerbs: bool,
    /// Whether there is one on the left, and on the right.
    barriers: [bool; 2],
    /// `ground`, `bridge` or `tunnel`.
    passage: String,
}

/// A stretch that the designer restyled. Segments already carry the result, all but the theme. Null changes nothing.
#[derive(Serialize, JsonSchema)]
pub(super) struct SpanData {
    id: String,
    name: String,
    /// The one of `roads` that it is on, if the level has those.
    #[serde(skip_serializing_if = "Option::is_none")]
    road: Option<String>,
    start_m: f64,
    /// On a closed road it may run on past the start line. Where spans overlap, the shorter wins.
    length_m: f64,
    surface: Option<String>,
    lanes: Option<u32>,
    kerbs: Option<bool>,
    left_barrier: Option<bool>,
    right_barrier: Option<bool>,
    passage: Option<String>,
    theme: Option<String>,
    properties: PropertiesData,
    #[serde(skip_serializing_if = "DetailsData::is_empty")]
    details: DetailsData,
}

impl RoadData {
    pub fn new(level: &Level, road: &Road) -> Self {
        Self {
            closed: road.is_closed(),
            length_m: number(road.length_m()),
            end: point(road.far(road.segments().len()).position),
            segments: road.segments().iter().map(SegmentData::new).collect(),
            details: RoadDetails::new(level, road),
        }
    }

    pub fn drop_segments(&mut self) {
        self.segments.clear();
    }
}

impl RoadDetails {
    pub fn new(level: &Level, road: &Road) -> Self {
        let mut pieces = Vec::new();
        for piece in road.pieces() {
            let details = DetailsData::new(level, Owner::Piece(piece.id));
            if !details.is_empty() {
                let (start_m, length_m) = (number(piece.start_m), number(piece.length_m));
                pieces.push(PieceData { id: piece.id.to_string(), start_m, length_m, details });
            }
        }
        let details = level.road_by_id(road.id()).map(|plan| DetailsData::new(level, Owner::Road(plan.id)));
        Self { details: details.filter(|details| !details.is_empty()), pieces }
    }

    pub fn is_empty(&self) -> bool {
        self.details.is_none() && self.pieces.is_empty()
    }
}

impl SegmentData {
    fn new(&Segment { near, distance_m, curve, style, .. }: &Segment) -> Self {
        Self {
            distance_m: number(distance_m),
            position: point(near.position),
            heading_deg: heading_deg(near.heading_rad),
            curve: number(curve),
            left_m: number(near.left_m),
            right_m: number(near.right_m),
            bank_deg: number(near.bank_rad.to_degrees()),
            surface: variant_name(style.surface),
            lanes: style.lanes,
            kerbs: style.kerbs,
            barriers: [style.left_barrier, style.right_barrier],
            passage: variant_name(style.passage),
        }
    }
}

/// What says which road a distance is along. A level with one road needs nothing.
pub(super) fn road_name(world: &World, road: Id) -> Option<String> {
    has_network(world).then(|| road.to_string())
}

/// Road by road, in road order.
pub(super) fn spans(world: &World) -> Vec<SpanData> {
    let mut spans = Vec::new();
    for member in world.network().built().roads() {
        let first = spans.len();
        spans.extend(world.objects.spans().filter_map(|object| SpanData::new(world, &member.road, object)));
        spans[first..].sort_by(|a, b| a.start_m.total_cmp(&b.start_m));
    }
    spans
}

impl SpanData {
    /// `None` unless it is on this road.
    fn new(world: &World, road: &Road, object: &Object) -> Option<Self> {
        let (Kind::Span(span), stretch) = (&object.kind, road.stretch_of(object)?) else { return None };
        Some(Self {
            id: object.id.to_string(),
            name: object.name.clone(),
            road: road_name(world, road.id()),
            start_m: number(stretch.start_m),
            length_m: number(stretch.length_m),
            surface: span.surface.map(variant_name),
            lanes: span.lanes,
            kerbs: span.kerbs,
            left_barrier: span.left_barrier,
            right_barrier: span.right_barrier,
            passage: span.passage.map(variant_name),
            theme: span.theme.clone(),
            properties: properties(&object.properties),
            details: DetailsData::new(&world.level, Owner::Object(object.id)),
        })
    }
}
