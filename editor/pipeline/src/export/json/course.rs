use chicane_game::Venue;
use chicane_game::race::{RacingLine, Track, offsets};
use chicane_world::Pose;
use chicane_world::course::{Gate, NavMesh, Node, Polygon};
use schemars::JsonSchema;
use serde::Serialize;

use super::values::{heading_deg, number, point, variant_name};

/// Where cars can drive. Every point of it is about an agent's radius from any wall or edge.
#[derive(Serialize, JsonSchema)]
pub(super) struct NavMeshData {
    polygons: Vec<PolygonData>,
    /// One-way flights off ramps.
    jumps: Vec<JumpData>,
}

/// A convex piece of the navmesh.
#[derive(Serialize, JsonSchema)]
struct PolygonData {
    /// Clockwise from above.
    corners: Vec<[f64; 3]>,
    /// What it lies on, such as `road` or `ramp`.
    part: String,
    links: Vec<LinkData>,
}

/// A stretch of a polygon's edge that opens onto another polygon.
#[derive(Serialize, JsonSchema)]
struct LinkData {
    /// An index into `polygons`.
    to: u32,
    /// The x and z of its left end and of its right, seen on the way out.
    ends: [[f64; 2]; 2],
}

#[derive(Serialize, JsonSchema)]
struct JumpData {
    /// Indices into `polygons`: the lip's, and the landing's.
    polygons: [u32; 2],
    positions: [[f64; 3]; 2],
}

/// The way round a race. In any other level each of these is null or empty.
#[derive(Default, Serialize, JsonSchema)]
pub(super) struct RaceData {
    route: Option<RouteData>,
    racing_line: Option<RacingLineData>,
    /// The start line, then the gates that cars pass, in order. On an open road the last is the finish.
    checkpoints: Vec<GateData>,
    /// Where each of the level's racers starts, pole first.
    grid: Vec<SlotData>,
    /// Corrections to a bot that follows the route.
    offsets: Vec<OffsetData>,
}

/// The shortest way over the navmesh through the checkpoints.
#[derive(Serialize, JsonSchema)]
struct RouteData {
    /// A closed route doesn't repeat its first node.
    closed: bool,
    length_m: f64,
    nodes: Vec<NodeData>,
}

#[derive(Serialize, JsonSchema)]
struct NodeData {
    position: [f64; 3],
    distance_m: f64,
    /// How far a car's centre can go to the left.
    left_m: f64,
    /// How far a car's centre can go to the right.
    right_m: f64,
    /// The way to the next node is a flight off a ramp.
    jump: bool,
}

/// The quickest way round, with the speed to take each point at.
#[derive(Serialize, JsonSchema)]
pub(super) struct RacingLineData {
    closed: bool,
    length_m: f64,
    /// A flying lap at these speeds.
    lap_time_s: f64,
    points: Vec<[f64; 3]>,
    speeds_mps: Vec<f64>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct GateData {
    /// Its middle, on the ground.
    position: [f64; 3],
    /// The way that it is passed.
    heading_deg: f64,
    width_m: f64,
    /// The id of its checkpoint or start grid in `objects`. Null for an automatic one.
    source: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SlotData {
    position: [f64; 3],
    heading_deg: f64,
}

#[derive(Serialize, JsonSchema)]
struct OffsetData {
    /// An index into the route's `nodes`.
    node: usize,
    right_m: f64,
    ahead_m: f64,
    /// 0 sets no cap.
    speed_cap_mps: f64,
}

impl NavMeshData {
    pub fn new(navmesh: &NavMesh) -> Self {
        let polygon = |polygon: &Polygon| PolygonData {
            corners: polygon.corners.iter().copied().map(point).collect(),
            part: variant_name(polygon.part),
            links: polygon
                .links
                .iter()
                .map(|link| LinkData { to: link.to, ends: link.ends.map(|end| end.to_array().map(number)) })
                .collect(),
        };
        let jumps = navmesh.jumps.iter().map(|jump| [jump.from, jump.to]).map(|ends| JumpData {
            polygons: ends.map(|end| end.polygon),
            positions: ends.map(|end| point(end.position)),
        });
        Self { polygons: navmesh.polygons.iter().map(polygon).collect(), jumps: jumps.collect() }
    }
}

impl RaceData {
    pub fn new(venue: &Venue) -> Self {
        let Some(track) = venue.track.as_deref() else { return Self::default() };
        let (course, racers) = (track.course(), venue.world.level.settings.race.racers as usize);
        let offsets = offsets::placed(&venue.world, track).into_iter().map(|placed| OffsetData {
            node: placed.node,
            right_m: placed.offset.right_m,
            ahead_m: placed.offset.ahead_m,
            speed_cap_mps: placed.offset.speed_cap_mps,
        });
        Self {
            route: Some(RouteData::new(track)),
            racing_line: Some(RacingLineData::new(track.line())),
            checkpoints: course.gates.iter().map(GateData::new).collect(),
            grid: course.grid.iter().take(racers).map(SlotData::new).collect(),
            offsets: offsets.collect(),
        }
    }
}

impl RouteData {
    fn new(track: &Track) -> Self {
        let route = &track.course().route;
        let node = |node: &Node| NodeData {
            position: point(node.position),
            distance_m: number(node.distance_m),
            left_m: number(node.left_m),
            right_m: number(node.right_m),
            jump: node.jump,
        };
        Self { closed: route.closed, length_m: number(route.length_m), nodes: route.nodes.iter().map(node).collect() }
    }
}

impl GateData {
    pub fn new(gate: &Gate) -> Self {
        Self {
            position: point(gate.position),
            heading_deg: heading_deg(gate.heading_rad),
            width_m: number(2.0 * gate.half_width_m),
            source: gate.source.map(|id| id.to_string()),
        }
    }
}

impl SlotData {
    pub fn new(pose: &Pose) -> Self {
        Self { position: point(pose.position), heading_deg: heading_deg(pose.heading_rad) }
    }
}

impl RacingLineData {
    pub fn new(line: &RacingLine) -> Self {
        Self {
            closed: line.path.is_closed(),
            length_m: number(line.path.length_m()),
            lap_time_s: number(line.lap_time_s()),
            points: line.path.points().iter().copied().map(point).collect(),
            speeds_mps: line.speeds_mps.iter().copied().map(number).collect(),
        }
    }
}
