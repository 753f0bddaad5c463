//! What is worked out before a race.

mod bends;
mod corridor;
mod gates;
mod line;
mod path;
mod solver;
mod speeds;

use std::sync::Arc;

use chicane_world::course::{self, Course, DamagedBake};
use chicane_world::maths::on_map;
use chicane_world::{Cancel, Cancelled, World};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use self::bends::OpenBend;
use self::corridor::Surveyor;
use self::gates::Gate;
pub use self::line::RacingLine;
pub use self::path::Path;
pub(super) use self::path::PathPosition;
use crate::Venue;

/// The gap between nodes where the road's centre line stands in for the route.
const NODE_SPACING_M: f64 = 8.0;
/// A car this far off the navmesh can still get onto it.
const OFF_MESH_M: f64 = 3.0;

/// A way that is this much longer than a straight line goes round the lap backwards, or as good as.
const LONGEST_DETOUR_M: f64 = 250.0;

/// A course, with the lines that the bots follow.
pub struct Track {
    course: Arc<Course>,
    route: Path,
    line: Arc<RacingLine>,
    gates: Vec<Gate>,
    open_bends: Vec<OpenBend>,
}

/// The part of a track that is slow to make, as a pack stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BakedTrack {
    course: course::Baked,
    line: Arc<RacingLine>,
}

impl Track {
    /// Where the route is broken, bots follow the road instead, as far as they can get.
    pub fn build(course: Arc<Course>, cancel: &Cancel) -> Result<Arc<Self>, Cancelled> {
        let route = route_of(&course);
        let gates = Gate::all(&course, &route);
        let line = RacingLine::optimise(&route, &Surveyor { course: &course, gates: &gates }, cancel)?;
        Ok(Self::assemble(course, route, gates, Arc::new(line)))
    }

    /// What [`Self::from_baked`] needs to make it again.
    pub fn baked(&self) -> BakedTrack {
        BakedTrack { course: self.course.baked(), line: self.line.clone() }
    }

    /// The track that `baked` was taken from, without baking again.
    pub fn from_baked(world: &Arc<World>, baked: BakedTrack) -> Result<Arc<Self>, DamagedBake> {
        if !baked.line.is_sound() {
            return Err(DamagedBake);
        }
        let course = Course::from_baked(world, baked.course)?;
        let route = route_of(&course);
        let gates = Gate::all(&course, &route);
        Ok(Self::assemble(course, route, gates, baked.line))
    }

    /// The collision world, navmesh and gates that it was built on.
    pub fn course(&self) -> &Arc<Course> {
        &self.course
    }

    /// What the learner follows. Its points are the route's nodes.
    pub fn route(&self) -> &Path {
        &self.route
    }

    /// What the ace follows.
    pub fn line(&self) -> &RacingLine {
        &self.line
    }

    /// Whether it is raced in laps.
    pub fn is_loop(&self) -> bool {
        self.line.path.is_closed()
    }

    fn assemble(course: Arc<Course>, route: Path, mut gates: Vec<Gate>, line: Arc<RacingLine>) -> Arc<Self> {
        Gate::place_all(&mut gates, &line.path);
        let open_bends = OpenBend::all(&course, &route);
        Arc::new(Self { course, route, line, gates, open_bends })
    }

    pub(super) fn open_bends(&self) -> &[OpenBend] {
        &self.open_bends
    }

    pub(super) fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// How many gates of a lap lie before a distance along the line.
    pub(super) fn gates_before(&self, line_m: f64) -> usize {
        let passed = self.gates.partition_point(|gate| gate.line_m <= line_m);
        if self.is_loop() { passed } else { passed.min(self.gates.len() - 1) }
    }

    /// The distance along the line, over any number of laps, to the gate that comes after `passed` others.
    pub(super) fn raced_at_gate_m(&self, passed: usize) -> f64 {
        let count = self.gates.len();
        match self.is_loop() {
            true => (passed / count) as f64 * self.line.path.length_m() + self.gates[passed % count].line_m,
            false => self.gates[passed.min(count - 1)].line_m,
        }
    }

    /// The place on the line of a car on the grid.
    pub(super) fn place_before_start(&self, position: DVec3) -> PathPosition {
        if self.is_loop() { self.line.path.nearest(position) } else { self.line.path.follow(on_map(position), 0) }
    }

    /// The corners of the navmesh's way from one place to another, if there is a short one.
    pub(super) fn way_between(&self, from: DVec3, to: DVec3) -> Option<Vec<DVec2>> {
        let mesh = &self.course.navmesh;
        let points = mesh.path(mesh.locate(from, OFF_MESH_M)?, mesh.locate(to, OFF_MESH_M)?)?;
        let way = Path::new(points, false);
        (way.length_m() < from.distance(to) + LONGEST_DETOUR_M)
            .then(|| way.corners(self.course.world.level.settings.car.radius_m))
    }
}

impl Venue {
    /// Bakes a world's track from nothing.
    pub fn for_race(world: Arc<World>) -> Self {
        Self { track: Track::build(Course::build(&world), &Cancel::default()).ok(), world }
    }
}

fn route_of(course: &Course) -> Path {
    let (route, road) = (&course.route, &course.world.road);
    if route.is_complete() || road.is_empty() {
        return Path::new(route.nodes.iter().map(|node| node.position).collect(), route.closed);
    }
    let start_m = course.gates.first().map_or(0.0, |gate| gate.road_distance_m);
    let length_m = road.length_m() - if road.is_closed() { 0.0 } else { start_m };
    let legs = (length_m / NODE_SPACING_M).ceil().max(3.0) as usize;
    let nodes = (0..legs + usize::from(!road.is_closed())).map(|leg| start_m + length_m * leg as f64 / legs as f64);
    Path::new(nodes.map(|distance_m| road.frame_at(distance_m).position).collect(), road.is_closed())
}
