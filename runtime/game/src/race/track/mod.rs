//! What is worked out before a race.

mod banded;
mod bends;
mod branch;
mod corridor;
mod estimate;
mod gates;
mod lanes;
mod line;
mod path;
mod quickest;
mod side;
mod solver;
mod speeds;
mod splice;

use std::sync::Arc;

use chicane_formats::Id;
use chicane_world::course::{self, Course, DamagedBake};
use chicane_world::maths::on_map;
use chicane_world::network::Network;
use chicane_world::{Cancel, Cancelled, World};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use self::bends::OpenBend;
pub(super) use self::branch::{BOX_BRAKING_SHARE, Branch};
use self::corridor::Surveyor;
pub use self::estimate::{estimated_change_s, estimated_cost_s};
use self::gates::Gate;
pub(super) use self::lanes::Lanes;
use self::line::Draft;
pub use self::line::RacingLine;
pub use self::path::Path;
pub(super) use self::path::PathPosition;
pub(super) use self::side::RUN_UP_BRAKING_SHARE;
use self::side::SideDraft;
use self::side::Sides;
pub use self::side::{SideLine, Undrivable};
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
    lanes: Lanes,
    open_bends: Vec<OpenBend>,
    branches: Vec<Branch>,
    sides: Arc<Sides>,
}

/// The part of a track that is slow to make, as a pack stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BakedTrack {
    course: course::Baked,
    line: Arc<RacingLine>,
    /// A pack stores these after the rest, which keeps the bytes of a track with one road.
    #[serde(skip)]
    pub(crate) sides: Arc<Sides>,
}

impl Track {
    /// Where the route is broken, bots follow the road instead, as far as they can get.
    pub fn build(course: Arc<Course>, cancel: &Cancel) -> Result<Arc<Self>, Cancelled> {
        let route = route_of(&course);
        let gates = Gate::all(&course, &route);
        let branches = Branch::all(&course);
        let surveyor = Surveyor { course: &course, gates: &gates, splice: None };
        let plan_lap = || Draft::along(&route, &surveyor, cancel)?.finish(&surveyor, cancel);
        let (line, drafts) = beside(&branches, plan_lap, || SideDraft::all(&course, &branches, cancel));
        let (line, drafts) = (line?, drafts?);
        let finish_sides = || Sides::build(&course, &line, &branches, drafts, cancel);
        let (lanes, sides) = beside(&branches, || Lanes::round(&line, &surveyor), finish_sides);
        Ok(Self::assemble(course, route, gates, Arc::new(line), lanes, branches, Arc::new(sides?)))
    }

    /// What [`Self::from_baked`] needs to make it again.
    pub fn baked(&self) -> BakedTrack {
        BakedTrack { course: self.course.baked(), line: self.line.clone(), sides: self.sides.clone() }
    }

    /// The track that `baked` was taken from, without baking again. Side roads get new lines if it has lost them.
    pub fn from_baked(world: &Arc<World>, baked: BakedTrack) -> Result<Arc<Self>, DamagedBake> {
        if !baked.line.is_sound() {
            return Err(DamagedBake);
        }
        let course = Course::from_baked(world, baked.course)?;
        let route = route_of(&course);
        let gates = Gate::all(&course, &route);
        let (branches, mut sides) = (Branch::all(&course), baked.sides);
        if !sides.is_sound(&branches) {
            return Err(DamagedBake);
        }
        if sides.is_empty() {
            let cancel = &Cancel::default();
            let drafts = SideDraft::all(&course, &branches, cancel).unwrap_or_default();
            sides = Arc::new(Sides::build(&course, &baked.line, &branches, drafts, cancel).unwrap_or_default());
        }
        let lanes = Lanes::round(&baked.line, &Surveyor { course: &course, gates: &gates, splice: None });
        Ok(Self::assemble(course, route, gates, baked.line, lanes, branches, sides))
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

    /// The line of each side road that bots can drive, in the network's order.
    pub fn side_lines(&self) -> &[SideLine] {
        &self.sides.lines
    }

    /// The line of one side road.
    pub fn side_line(&self, road: Id) -> Option<&SideLine> {
        self.sides.line_of(road)
    }

    /// The side roads that a race can take but that have no line, each with the cause.
    pub fn undrivable(&self) -> &[(Id, Undrivable)] {
        &self.sides.undrivable
    }

    fn assemble(
        course: Arc<Course>,
        route: Path,
        mut gates: Vec<Gate>,
        line: Arc<RacingLine>,
        lanes: Lanes,
        branches: Vec<Branch>,
        sides: Arc<Sides>,
    ) -> Arc<Self> {
        Gate::place_all(&mut gates, &line.path);
        let open_bends = OpenBend::all(&course, &route);

        Arc::new(Self { course, route, line, gates, lanes, open_bends, branches, sides })
    }

    /// The roads as they are driven.
    pub(super) fn network(&self) -> &Network {
        self.course.world.network()
    }

    pub(super) fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub(super) fn branch(&self, road: Id) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.id == road)
    }

    /// From one progress on to another. On a lap it is never negative.
    pub(super) fn ahead_m(&self, from_m: f64, to_m: f64) -> f64 {
        let road = &self.course.world.road;
        if road.is_closed() { road.wrap(to_m - from_m) } else { to_m - from_m }
    }

    /// How often a car with `left_m` of the line to go comes to a place that is `ahead_m` of progress ahead.
    pub(super) fn passes_within(&self, left_m: f64, ahead_m: f64) -> u32 {
        let laps_beyond = left_m / self.line.path.length_m() - ahead_m / self.course.world.road.length_m();
        if laps_beyond < 0.0 { 0 } else { (laps_beyond as u32).saturating_add(1) }
    }

    pub(super) fn lanes(&self) -> &Lanes {
        &self.lanes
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

/// Does the work for the side roads beside that for the lap. With none, nothing waits for a thread to be free.
fn beside<Lap: Send, Side: Send>(
    branches: &[Branch],
    for_lap: impl FnOnce() -> Lap + Send,
    for_sides: impl FnOnce() -> Side + Send,
) -> (Lap, Side) {
    if branches.is_empty() { (for_lap(), for_sides()) } else { rayon::join(for_lap, for_sides) }
}

fn route_of(course: &Course) -> Path {
    let (route, road) = (&course.route, &course.world.road);
    if route.is_complete() || road.is_empty() {
        return Path::new(route.nodes.iter().map(|node| node.position).collect(), route.closed);
    }
    centre_line_of(course)
}

/// From the first gate on.
fn centre_line_of(course: &Course) -> Path {
    let road = &course.world.road;
    let start_m = course.gates.first().map_or(0.0, |gate| gate.road_distance_m);
    let length_m = road.length_m() - if road.is_closed() { 0.0 } else { start_m };
    let legs = (length_m / NODE_SPACING_M).ceil().max(3.0) as usize;
    let nodes = (0..legs + usize::from(!road.is_closed())).map(|leg| start_m + length_m * leg as f64 / legs as f64);
    Path::new(nodes.map(|distance_m| road.frame_at(distance_m).position).collect(), road.is_closed())
}
