//! The racing line of each side road. It starts and ends on a line that was made before it, so a bot can change from
//! one to the next, and the work grows with the roads and not with their combinations.

use chicane_formats::Id;
use chicane_world::course::{Course, SideRoute};
use chicane_world::maths::on_map;
use chicane_world::network::{Network, RoadPlace, Way};
use chicane_world::{Cancel, Cancelled};
use glam::DVec3;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::branch::Branch;
use super::corridor::Surveyor;
use super::line::{Draft, shifted};
use super::splice::{Splice, Tie, place_on};
use super::{NODE_SPACING_M, Path, PathPosition, RacingLine, centre_line_of, route_of};

/// The share of the grip that a bot counts on to slow to a side line's first speed.
pub(crate) const RUN_UP_BRAKING_SHARE: f64 = 0.5;
/// An end with less road than this before its junction needs all of it for the turn, and is tied to nothing.
const SHORTEST_LEAD_M: f64 = 30.0;

/// Why bots have no line along a side road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Undrivable {
    /// The navmesh has no way along it, or along a side road that it leaves.
    #[error("it is blocked or broken, or the road that leads to it is")]
    NoRoute,
    /// A lap that took it would not count.
    #[error("it misses a checkpoint")]
    MissesCheckpoint,
    /// Its junctions lie so that no lap can take it.
    #[error("no lap can take it")]
    NoWay,
}

/// What bots follow along a side road, from before it leaves to after it joins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideLine {
    road: Id,
    pub(crate) way: Way,
    /// What the learner follows.
    pub(crate) route: Path,
    line: RacingLine,
    /// Along the line, to the road's start, its second nose and its end.
    pub(crate) leaves_m: f64,
    pub(crate) merges_m: f64,
    pub(crate) joins_m: f64,
    /// Where a car on its way parts from the lap's line, and where it is back on it.
    detour: [Detour; 2],
    /// Against the lap, without stopping.
    pub(crate) driving_cost_s: f64,
    pub(crate) stop_cost_s: f64,
}

/// How one end of a side line is reached from the lap's line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Detour {
    /// The planned time from the start of the lap's line to the place where the way meets it.
    lap_s: f64,
    /// The planned time between there and this end.
    between_s: f64,
}

/// A line for each raced side road, or why it has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sides {
    pub lines: Vec<SideLine>,
    pub undrivable: Vec<(Id, Undrivable)>,
}

impl SideLine {
    /// The side road's id.
    pub fn road(&self) -> Id {
        self.road
    }

    /// The planned time that a lap loses by taking it, with its speed limit and any stop. A short cut's is negative.
    pub fn cost_s(&self) -> f64 {
        self.driving_cost_s + self.stop_cost_s
    }

    /// What the ace follows. It is open, and its ends lie on the lines of the roads that it leaves and joins.
    pub fn line(&self) -> &RacingLine {
        &self.line
    }

    /// The place on the line that is level with a place on a road. `None` for one that the line doesn't pass.
    pub(crate) fn level_with(&self, network: &Network, place: RoadPlace) -> Option<PathPosition> {
        place_on(&self.line.path, &self.way, network, place)
    }
}

/// All of a side road's line that needs no other line, and so can be made while the lap's is.
pub(super) struct SideDraft {
    side: SideRoute,
    line: Draft,
}

/// For each branch, its draft or why it has none.
pub(super) type SideDrafts = Vec<Result<SideDraft, Undrivable>>;

impl SideDraft {
    pub(super) fn all(course: &Course, branches: &[Branch], cancel: &Cancel) -> Result<SideDrafts, Cancelled> {
        branches.par_iter().map(|branch| Self::of(course, branches, branch.id, cancel)).collect()
    }

    fn of(
        course: &Course,
        branches: &[Branch],
        road: Id,
        cancel: &Cancel,
    ) -> Result<Result<Self, Undrivable>, Cancelled> {
        if !course.checkpoints_missed_by(road).is_empty() {
            return Ok(Err(Undrivable::MissesCheckpoint));
        }
        let Some(side) = course.side_route(road, cancel)? else { return Ok(Err(Undrivable::NoWay)) };
        if !side.course.route.is_complete() {
            return Ok(Err(Undrivable::NoRoute));
        }
        let route = first_guess(&side.course);
        let splice = Splice { world: &course.world, branches, way: &side.way, ties: [None; 2] };
        let line = Draft::along(&route, &Surveyor { course: &side.course, gates: &[], splice: Some(&splice) }, cancel)?;
        Ok(Ok(Self { side, line }))
    }
}

impl Sides {
    pub(super) fn build(
        course: &Course,
        lap: &RacingLine,
        branches: &[Branch],
        drafts: SideDrafts,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let (mut sides, mut waiting) = (Self::default(), Vec::new());
        for (branch, draft) in branches.iter().zip(drafts) {
            let parents_fault = sides.undrivable.iter().find(|(road, _)| *road == branch.leaves.road);
            match (draft, parents_fault.map(|(_, cause)| *cause)) {
                (Err(cause @ Undrivable::MissesCheckpoint), _) | (_, Some(cause)) | (Err(cause), None) => {
                    sides.undrivable.push((branch.id, cause));
                }
                (Ok(draft), None) => waiting.push((branch, draft)),
            }
        }
        // Each run of roads that start and end on none of each other is made side by side.
        while !waiting.is_empty() {
            let is_held_up = |index: &usize| {
                let ends = [0, 1].map(|end| place_of_end(&waiting[*index].1.side, end).map(|place| place.road));
                waiting[..*index].iter().any(|(earlier, _)| ends.contains(&Some(earlier.id)))
            };
            let ready = (1..waiting.len()).find(is_held_up).unwrap_or(waiting.len());
            let maker = LineMaker { course, lap, branches, earlier: &sides };
            let lines = waiting.par_drain(..ready).map(|(branch, draft)| maker.make(branch, draft, cancel));
            let lines: Vec<SideLine> = lines.collect::<Result<_, _>>()?;
            sides.lines.extend(lines);
        }
        Ok(sides)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.undrivable.is_empty()
    }

    pub(super) fn line_of(&self, road: Id) -> Option<&SideLine> {
        self.lines.iter().find(|line| line.road == road)
    }

    /// Whether stored lines can be followed without harm.
    pub(super) fn is_sound(&self, branches: &[Branch]) -> bool {
        self.lines.iter().all(|side| {
            let figures = [side.leaves_m, side.merges_m, side.joins_m, side.cost_s(), side.way.length_m()];
            branches.iter().any(|branch| branch.id == side.road)
                && side.line.is_sound()
                && side.route.is_sound()
                && figures.iter().all(|figure| figure.is_finite())
        })
    }
}

struct LineMaker<'track> {
    course: &'track Course,
    lap: &'track RacingLine,
    branches: &'track [Branch],
    earlier: &'track Sides,
}

impl<'track> LineMaker<'track> {
    fn make(&self, branch: &Branch, draft: SideDraft, cancel: &Cancel) -> Result<SideLine, Cancelled> {
        let SideDraft { side, line } = draft;
        let meetings = [0, 1].map(|end| self.meeting(&side, end));
        let before_m = side.way.distance_of(RoadPlace::new(branch.id, 0.0)).unwrap_or_default();
        let leads_m = [before_m, side.way.length_m() - before_m - branch.length_m];
        let ties = [0, 1].map(|end| meetings[end].filter(|_| leads_m[end] > SHORTEST_LEAD_M).map(|(tie, _)| tie));

        let splice = Splice { world: &self.course.world, branches: self.branches, way: &side.way, ties };
        let surveyor = Surveyor { course: &side.course, gates: &[], splice: Some(&splice) };
        let line = line.finish(&surveyor, cancel)?;
        let detour = [0, 1].map(|end| self.detour(&line, meetings[end], end));
        Ok(self.measured(branch, side.way, cautious(&line), line, detour))
    }

    /// The line that passes the start (0) or the end (1) of a route, and its side road unless it is the lap's.
    fn meeting(&self, side: &SideRoute, end: usize) -> Option<(Tie<'track>, Option<&'track SideLine>)> {
        let network = self.course.world.network();
        let place = place_of_end(side, end)?;
        if place.road == network.main().id {
            let frame = network.frame_at(place)?;
            return Some((
                Tie { line: self.lap, place: self.lap.path.nearest_along(frame.position, frame.forward()) },
                None,
            ));
        }
        let other = self.earlier.line_of(place.road)?;
        Some((Tie { line: &other.line, place: other.level_with(network, place)? }, Some(other)))
    }

    fn detour(&self, line: &RacingLine, meeting: Option<(Tie, Option<&SideLine>)>, end: usize) -> Detour {
        let point = if end == 0 { 0 } else { line.path.len() - 1 };
        let Some((tie, other)) = meeting else {
            // A finish of its own stands for the lap's. A road that has no line is as good as the lap beside it.
            let lap_m = if self.lap.path.is_closed() || end == 0 {
                self.lap.path.nearest(line.path.points()[point]).distance_m
            } else {
                self.lap.path.length_m()
            };
            return Detour { lap_s: self.lap.time_to_s(lap_m), between_s: 0.0 };
        };
        let place = tie.line.path.follow(on_map(line.path.points()[point]), tie.place.index);
        let time_s = tie.line.time_to_s(place.distance_m);
        let lost_s = self.lost_by_speed_s(Tie { place, ..tie }, line.speeds_mps[point], end);
        match other {
            None => Detour { lap_s: time_s, between_s: lost_s },
            Some(other) => {
                let along_other_s = if end == 0 { time_s } else { other.line.lap_time_s() - time_s };
                let Detour { lap_s, between_s } = other.detour[end];
                Detour { lap_s, between_s: between_s + along_other_s + lost_s }
            }
        }
    }

    /// The time lost on another line in braking to `speed_mps` before a side line, or in gaining speed after it.
    fn lost_by_speed_s(&self, Tie { line, place }: Tie, mut speed_mps: f64, end: usize) -> f64 {
        let car = self.course.world.car_at_worst();
        let change_mps2 = if end == 0 { car.grip_mps2 * RUN_UP_BRAKING_SHARE } else { car.engine_mps2 };
        let (mut index, mut lost_s) = (place.index, 0.0);
        for _ in 0..line.path.len() {
            let next = if end == 0 { line.path.before(index) } else { line.path.after(index) };
            let leg_m = line.path.map(index).distance(line.path.map(next));
            speed_mps = (speed_mps * speed_mps + 2.0 * change_mps2 * leg_m).sqrt();
            if next == index || speed_mps >= line.speeds_mps[next] {
                break;
            }
            lost_s += leg_m / speed_mps - leg_m / line.speeds_mps[next];
            index = next;
        }
        lost_s
    }

    fn measured(&self, branch: &Branch, way: Way, route: Path, line: RacingLine, detour: [Detour; 2]) -> SideLine {
        let world = &self.course.world;
        let line_m = |distance_m: f64| {
            let place = place_on(&line.path, &way, world.network(), RoadPlace::new(branch.id, distance_m));
            place.map_or(line.path.length_m(), |place| place.distance_m)
        };
        let mut skipped_s = detour[1].lap_s - detour[0].lap_s;
        if self.lap.path.is_closed() {
            skipped_s = skipped_s.rem_euclid(self.lap.lap_time_s());
        }
        let (lane_mps, _) = line.plan_at(line_m(branch.noses_m[0].midpoint(branch.noses_m[1])));
        SideLine {
            road: branch.id,
            leaves_m: line_m(0.0),
            merges_m: line_m(branch.noses_m[1]),
            joins_m: line_m(branch.length_m),
            driving_cost_s: detour[0].between_s + line.lap_time_s() + detour[1].between_s - skipped_s,
            stop_cost_s: branch.stop_cost_s(world, lane_mps),
            way,
            route,
            line,
            detour,
        }
    }
}

/// Where a route starts (0) or ends (1).
fn place_of_end(side: &SideRoute, end: usize) -> Option<RoadPlace> {
    Some(side.way.place_at(side.course.gates.get(end)?.road_distance_m))
}

/// The course's route, which goes round what stands on the road. Where roads overlap, that may stray onto another,
/// and then the centre line is the better start.
fn first_guess(course: &Course) -> Path {
    const STRAY_OFFSET: f64 = 1.3;
    let (route, road) = (route_of(course), &course.world.road);
    let strays = |point: &DVec3| road.nearest(on_map(*point)).is_some_and(|near| near.offset.abs() > STRAY_OFFSET);
    if route.points().iter().any(strays) { centre_line_of(course) } else { route }
}

/// What the learner follows: `line`, kept clear of the edges. It cuts corners, and on a side road it learns no better.
fn cautious(line: &RacingLine) -> Path {
    const MARGIN_M: f64 = 1.5;
    let shifts_m = line.ribs.iter().map(|rib| {
        let [left_m, right_m] = rib.room_m;
        let margin_m = MARGIN_M.min((right_m - left_m) / 2.0);
        (left_m + margin_m).max(0.0).min(right_m - margin_m)
    });
    shifted(&line.path, &shifts_m.collect::<Vec<_>>()).resampled(NODE_SPACING_M / 2.0)
}
