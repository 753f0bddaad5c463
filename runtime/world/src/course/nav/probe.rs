//! Says where the way between two places breaks, and why.
//!
//! The mesh only shows that there is no way. So scouts walk out from the edge of what can be reached, over the
//! real shapes, and the mildest trouble met by one that comes out on the far side is the cause.

use std::fmt;

use chicane_formats::Id;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Barred, NavMesh, Spot};
use crate::course::collision::Floor;
use crate::course::{Collision, Course, Part};
use crate::maths::{at_height, on_map};

/// A click this close to the mesh means the mesh.
const SNAP_M: f64 = 2.0;
const STRIDE_M: f64 = 0.2;
const LONGEST_WALK_M: f64 = 40.0;
/// A scout turns back after this far with nothing to drive on.
const WIDEST_VOID_M: f64 = 1.0;
/// The most scouts that are sent. Those that start nearest the goal go first.
const MOST_SCOUTS: usize = 30_000;

/// What stops a car.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Obstruction {
    /// A point would get through, but a car doesn't.
    TooNarrow {
        /// The width that a car needs: twice the agent's radius.
        needed_m: f64,
    },
    /// The ground is too steep to drive.
    TooSteep {
        /// Its angle from level.
        slope_deg: f64,
        /// The steepest that the level's settings allow.
        limit_deg: f64,
    },
    /// Something overhead leaves too little room.
    TooLow {
        /// From the floor up to it.
        headroom_m: f64,
        /// The agent's height.
        needed_m: f64,
    },
    /// The floor changes height too suddenly.
    StepTooHigh {
        /// The size of the step.
        height_m: f64,
        /// The highest that the level's settings allow.
        limit_m: f64,
    },
    /// Something of this kind stands in the way.
    Solid(Part),
    /// There is no road, structure or drivable ground beyond.
    NothingToDriveOn,
}

/// The place where a way ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Break {
    /// In the world.
    pub position: DVec3,
    /// What stops a car there.
    pub obstruction: Obstruction,
    /// The object or road piece at fault, if it is one thing.
    pub culprit: Option<Id>,
}

/// The way between two places, or as much of it as there is.
#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    /// Points of the world, in order from the start.
    pub path: Vec<DVec3>,
    /// Where and why it stops short. `None` if it arrives.
    pub broken: Option<Break>,
}

impl Probe {
    /// Along its path, climbs and descents included.
    pub fn length_m(&self) -> f64 {
        self.path.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }
}

impl Obstruction {
    /// The mildest is the likeliest to have been meant as the way through.
    fn severity(self) -> u8 {
        match self {
            Self::TooNarrow { .. } => 0,
            Self::TooSteep { .. } => 1,
            Self::TooLow { .. } => 2,
            Self::StepTooHigh { .. } => 3,
            Self::Solid(_) => 4,
            Self::NothingToDriveOn => 5,
        }
    }
}

impl fmt::Display for Obstruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooNarrow { needed_m } => write!(f, "too narrow: a car needs {needed_m:.1} m"),
            Self::TooSteep { slope_deg, limit_deg } => {
                write!(f, "too steep: {slope_deg:.1}°, and the limit is {limit_deg:.1}°")
            }
            Self::TooLow { headroom_m, needed_m } => {
                write!(f, "too low: {headroom_m:.2} m of headroom, and a car needs {needed_m:.2} m")
            }
            Self::StepTooHigh { height_m, limit_m } => {
                write!(f, "step too high: {height_m:.2} m, and the limit is {limit_m:.2} m")
            }
            Self::Solid(part) => write!(f, "a {} is in the way", part.name()),
            Self::NothingToDriveOn => write!(f, "nothing to drive on"),
        }
    }
}

impl Course {
    /// The shortest way between two places, or the way to where it breaks.
    pub fn probe(&self, from: DVec3, to: DVec3) -> Probe {
        let mesh = &self.navmesh;
        let Some(start) = mesh.locate(from, SNAP_M) else {
            return Probe { path: Vec::new(), broken: Some(self.why_off_mesh(from)) };
        };
        let goal = mesh.locate(to, SNAP_M);
        if let Some(path) = goal.and_then(|goal| mesh.path(start, goal)) {
            return Probe { path, broken: None };
        }
        let (last, broken) = self.find_break(start, to, goal, &Barred::default());
        Probe { path: mesh.path(start, last).unwrap_or_default(), broken: Some(broken) }
    }

    /// Why there is no mesh at a place.
    pub fn why_off_mesh(&self, position: DVec3) -> Break {
        let mut scout = Scout::new(self, position);
        scout.stride(DVec2::ZERO);
        scout.verdict()
    }

    /// The last spot that can be reached on the way to `to`, and what stops a car there.
    pub(in crate::course) fn find_break(
        &self,
        from: Spot,
        to: DVec3,
        goal: Option<Spot>,
        barred: &Barred,
    ) -> (Spot, Break) {
        let mesh = &self.navmesh;
        let reached = mesh.flood(from.polygon, None, barred);
        let mut starts = edge_spots(mesh, &reached);
        starts.sort_by(|a, b| a.0.position.distance_squared(to).total_cmp(&b.0.position.distance_squared(to)));
        let island_of = |spot: Spot| mesh.polygon(spot.polygon).island;
        let crossings = starts.iter().take(MOST_SCOUTS).filter(|_| goal.is_some()).filter_map(|&(start, outward)| {
            let mut scout = Scout::new(self, start.position);
            let end = scout.walk(outward).filter(|end| !reached[end.polygon as usize])?;
            let (broken, astray) = (scout.verdict(), goal.map(island_of) != Some(island_of(end)));
            let detour_m = from.position.distance(start.position) + start.position.distance(to);
            Some(((astray, broken.obstruction.severity(), detour_m.to_bits()), start, broken))
        });
        if let Some((_, start, broken)) = crossings.min_by_key(|(rank, ..)| *rank) {
            return (start, broken);
        }
        let start = starts.first().map_or(from, |(start, _)| *start);
        let mut scout = Scout::new(self, start.position);
        scout.walk(on_map(to - start.position).normalize_or_zero());
        (start, scout.verdict())
    }
}

/// Spots a cell apart round the edge of what was reached, each with the way out.
fn edge_spots(mesh: &NavMesh, reached: &[bool]) -> Vec<(Spot, DVec2)> {
    let polygons = (0..).zip(&mesh.polygons).filter(|(index, _)| reached[*index as usize]);
    let spots = polygons.flat_map(|(polygon, shape)| {
        shape.outer_edges().flat_map(move |[a, b]| {
            let (steps, outward) =
                ((a.distance(b) / mesh.settings.cell_size_m).ceil(), -on_map(b - a).perp().normalize_or_zero());
            (0..steps as usize)
                .map(move |step| (Spot { polygon, position: a.lerp(b, (step as f64 + 0.5) / steps) }, outward))
        })
    });
    spots.collect()
}

/// A point that walks over the real shapes, and remembers the first that would stop a car.
struct Scout<'a> {
    mesh: &'a NavMesh,
    collision: &'a Collision,
    start: DVec3,
    position: DVec3,
    void_m: f64,
    trouble: Option<Break>,
}

impl<'a> Scout<'a> {
    fn new(course: &'a Course, start: DVec3) -> Self {
        let (mesh, collision) = (&*course.navmesh, &course.collision);
        let heights_m = collision.floors_at(on_map(start)).map(|(height_m, _)| height_m);
        let nearest_m = heights_m.min_by(|a, b| (a - start.y).abs().total_cmp(&(b - start.y).abs()));
        let start = start.with_y(nearest_m.unwrap_or(start.y));
        Self { mesh, collision, start, position: start, void_m: 0.0, trouble: None }
    }

    /// The spot where it comes onto the mesh again, if it does.
    fn walk(&mut self, direction: DVec2) -> Option<Spot> {
        for _ in 0..(LONGEST_WALK_M / STRIDE_M) as usize {
            self.stride(direction * STRIDE_M);
            if self.void_m > WIDEST_VOID_M {
                break;
            }
            if let Some(spot) = self.mesh.locate(self.position, 0.0) {
                return Some(spot);
            }
        }
        None
    }

    fn stride(&mut self, way: DVec2) {
        let (settings, from) = (&self.mesh.settings, self.position);
        let map = on_map(from) + way;
        let within_reach =
            |(height_m, floor): &(f64, &Floor)| floor.underside_m(*height_m) <= from.y + settings.step_height_m;
        let floor = self.collision.floors_at(map).filter(within_reach).max_by(|a, b| a.0.total_cmp(&b.0));
        self.position = at_height(map, floor.map_or(from.y, |(height_m, _)| height_m));
        self.note_fences(from);
        let Some((height_m, floor)) = floor else {
            self.void_m += STRIDE_M;
            return self.note(Obstruction::NothingToDriveOn, None);
        };
        let step_m = (height_m - from.y - floor.gradient.dot(way)).abs().min((height_m - from.y).abs());
        if !self.mesh.is_drivable(floor.normal) && step_m <= settings.step_height_m + floor.gradient.length() * STRIDE_M
        {
            let slope_deg = libm::acos(floor.normal.y).to_degrees();
            self.note(Obstruction::TooSteep { slope_deg, limit_deg: settings.max_slope_deg }, Some(floor.source));
        }
        if step_m > settings.step_height_m {
            self.note(
                Obstruction::StepTooHigh { height_m: step_m, limit_m: settings.step_height_m },
                Some(floor.source),
            );
        }
        if let Some((headroom_m, _, source)) =
            self.collision.headroom(self.position).filter(|roof| roof.0 < settings.agent_height_m)
        {
            self.note(Obstruction::TooLow { headroom_m, needed_m: settings.agent_height_m }, Some(source));
        }
    }

    fn note_fences(&mut self, from: DVec3) {
        let (settings, map) = (&self.mesh.settings, on_map(self.position));
        for fence in self.collision.fences_at(map).filter(|fence| !fence.is_side()) {
            let (point, [bottom_m, top_m]) = fence.nearest(map);
            let (headroom_m, needed_m) = (bottom_m - from.y, settings.agent_height_m);
            if point.distance(map) < fence.radius_m.max(STRIDE_M * 0.51)
                && top_m > from.y + settings.step_height_m
                && headroom_m < needed_m
            {
                let hangs = headroom_m > settings.step_height_m;
                let obstruction =
                    if hangs { Obstruction::TooLow { headroom_m, needed_m } } else { Obstruction::Solid(fence.part) };
                self.note(obstruction, Some(fence.source));
            }
        }
    }

    fn note(&mut self, obstruction: Obstruction, culprit: Option<Id>) {
        let culprit = culprit.filter(|id| *id != Id::default());
        self.trouble.get_or_insert(Break { position: self.position, obstruction, culprit });
    }

    /// Where a point gets through and a car doesn't, it is the car's width that stops it.
    fn verdict(&self) -> Break {
        let obstruction = Obstruction::TooNarrow { needed_m: 2.0 * self.mesh.settings.agent_radius_m };
        self.trouble.unwrap_or(Break { position: self.start.midpoint(self.position), obstruction, culprit: None })
    }
}
