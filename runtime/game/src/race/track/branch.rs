//! A side road that a race can take, with its rules.

use chicane_formats::network::Role;
use chicane_formats::{Id, Side, details};
use chicane_world::World;
use chicane_world::course::Course;
use chicane_world::maths::on_map;
use chicane_world::network::{Network, NetworkRoad, PitBox, RoadPlace};
use glam::DVec3;

/// A road with a finish of its own has it at least this far before its end.
const RUN_OUT_M: f64 = 7.0;
/// A car this far above or below a road is on another level.
const STOREY_M: f64 = 2.5;
/// The share of the grip that a car brakes for its box with.
pub(crate) const BOX_BRAKING_SHARE: f64 = 0.4;

/// Distances are along the side road as it is driven, unless they are called progress.
pub(crate) struct Branch {
    pub id: Id,
    pub leaves: RoadPlace,
    /// The side of its parent that it leaves on.
    pub side: Side,
    /// `None` if it has a finish of its own.
    pub joins: Option<RoadPlace>,
    pub length_m: f64,
    /// Between these it is clear of its parents, and its rules hold.
    pub noses_m: [f64; 2],
    /// The progress at its start, and at each nose.
    pub start_progress_m: f64,
    pub nose_progress_m: [f64; 2],
    /// The progress from its start to its end.
    pub bypass_m: f64,
    pub is_pit: bool,
    pub limit_mps: Option<f64>,
    pub least_visits: u32,
    pub most_visits: Option<u32>,
    /// Empty unless cars stop here.
    pub boxes: Vec<PitBox>,
    pub stop_s: f64,
    /// Each gate that it bypasses, by index, and where it passes that gate instead.
    stand_ins: Vec<(usize, f64)>,
}

impl Branch {
    /// Each after its parents.
    pub(super) fn all(course: &Course) -> Vec<Self> {
        let mut branches = Vec::new();
        for member in course.world.network().side_roads() {
            if let Some(mut branch) = Self::of(&course.world, member) {
                branch.find_stand_ins(course);
                branches.push(branch);
            }
        }
        branches
    }

    /// It knows no gates yet. `None` for a road that is not raced.
    pub(super) fn of(world: &World, member: &NetworkRoad) -> Option<Self> {
        let (level, id) = (&world.level, member.id);
        let leaves = member.leaves.filter(|_| member.is_raced())?;
        let progress_m = |distance_m| world.network().progress_m(RoadPlace::new(id, distance_m));
        let stop_s = *level.detail(&details::STOP_TIME_S, id);
        Some(Self {
            id,
            leaves: leaves.parent,
            side: leaves.side,
            joins: member.joins.map(|mouth| mouth.parent),
            length_m: member.road.length_m(),
            noses_m: member.apart_m,
            start_progress_m: progress_m(0.0)?,
            nose_progress_m: [progress_m(member.apart_m[0])?, progress_m(member.apart_m[1])?],
            bypass_m: member.bypass?.length_m,
            is_pit: member.role == Some(Role::Pit),
            limit_mps: Some(*level.detail(&details::SPEED_LIMIT_MPS, id)).filter(|limit_mps| *limit_mps > 0.0),
            least_visits: *level.detail(&details::LEAST_VISITS, id),
            most_visits: Some(*level.detail(&details::MOST_VISITS, id)).filter(|most| *most > 0),
            boxes: if stop_s > 0.0 { world.pit_boxes(id) } else { Vec::new() },
            stop_s,
            stand_ins: Vec::new(),
        })
    }

    /// A designer's checkpoint has none: it is there to be driven through.
    fn find_stand_ins(&mut self, course: &Course) {
        let missed = course.checkpoints_missed_by(self.id);
        let last_m = if self.joins.is_some() { self.length_m } else { self.length_m - RUN_OUT_M };
        for (index, gate) in course.gates.iter().enumerate() {
            let is_missed = gate.source.is_some_and(|source| missed.contains(&source));
            if let Some(distance_m) = gate.crossing_on_m(course.world.network(), self.id).filter(|_| !is_missed) {
                self.stand_ins.push((index, distance_m.min(last_m)));
            }
        }
    }

    /// Where it passes a gate that it bypasses.
    pub fn stand_in_m(&self, gate: usize) -> Option<f64> {
        self.stand_ins.iter().find(|(index, _)| *index == gate).map(|(_, distance_m)| *distance_m)
    }

    /// How far along it a point is, if that is on its surface. `gained_m` is the point's progress from its start.
    pub fn distance_under_m(&self, network: &Network, position: DVec3, gained_m: f64) -> Option<f64> {
        let road = network.road(self.id)?;
        let near = road.follow(on_map(position), road.index_at(road.confine(gained_m * self.length_m / self.bypass_m)));
        let surface = road.frame_at(near.distance_m).point(near.lateral_m);
        (near.offset.abs() <= 1.0 && surface.distance(position) < STOREY_M).then_some(near.distance_m)
    }

    pub fn has_stop(&self) -> bool {
        !self.boxes.is_empty()
    }

    /// Cars share boxes if there are too few.
    pub fn box_of(&self, racer: usize) -> Option<&PitBox> {
        self.boxes.get(racer.checked_rem(self.boxes.len())?)
    }

    /// What a stop adds to a run along it at `speed_mps`, with the braking and the getaway.
    pub(super) fn stop_cost_s(&self, world: &World, speed_mps: f64) -> f64 {
        if !self.has_stop() {
            return 0.0;
        }
        let car = world.car_at_worst();
        let braking_s = speed_mps / (car.grip_mps2 * BOX_BRAKING_SHARE);
        let getaway_s = speed_mps / car.engine_mps2.min(car.grip_mps2);
        // At half the speed on average, half of each is time lost.
        self.stop_s + (braking_s + getaway_s) / 2.0
    }
}
