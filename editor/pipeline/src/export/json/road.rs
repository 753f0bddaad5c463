use chicane_formats::Kind;
use chicane_world::road::Segment;
use chicane_world::{Road, World};
use schemars::JsonSchema;
use serde::Serialize;

use super::values::{PropertiesData, heading_deg, number, point, properties, variant_name};

/// The compiled road. A balloon level's has no segments.
#[derive(Serialize, JsonSchema)]
pub(super) struct RoadData {
    closed: bool,
    /// Measured on the map.
    length_m: f64,
    /// The centre of the last segment's far end.
    end: [f64; 3],
    segments: Vec<SegmentData>,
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
}

impl RoadData {
    pub fn new(road: &Road) -> Self {
        Self {
            closed: road.is_closed(),
            length_m: number(road.length_m()),
            end: point(road.far(road.segments().len()).position),
            segments: road.segments().iter().map(SegmentData::new).collect(),
        }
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

/// In road order.
pub(super) fn spans(world: &World) -> Vec<SpanData> {
    let spans = world.objects.spans().filter_map(|object| {
        let (Kind::Span(span), stretch) = (&object.kind, world.road.stretch_of(object)?) else { return None };
        Some(SpanData {
            id: object.id.to_string(),
            name: object.name.clone(),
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
        })
    });
    let mut spans: Vec<SpanData> = spans.collect();
    spans.sort_by(|a, b| a.start_m.total_cmp(&b.start_m));
    spans
}
