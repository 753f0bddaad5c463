//! Laps, checkpoints and the time limit.

use chicane_formats::{Kind, Object};
use chicane_world::maths::on_map;
use chicane_world::network::{NetworkRoad, RoadPlace};
use chicane_world::{Road, World};
use serde::{Deserialize, Serialize};

use super::Junction;
use super::along::ahead_m;
use crate::{EventKind, Lap, TICK_S};

/// The greatest share of the road that goes untimed, at either end.
const LONGEST_RUN_UP: f64 = 0.1;

/// The road after a goal.
const RUN_OFF_M: f64 = 40.0;

/// How an arcade run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// At the goal, or after the last lap.
    Finished,
    /// The stage's clock ran down first.
    OutOfTime,
}

/// A checkpoint, as a line across the road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// Along the road.
    pub distance_m: f64,
    /// What passing it adds to the clock.
    pub extra_time_s: f64,
}

/// The checkpoints of a level's main road, in no order.
pub fn gates(world: &World) -> impl Iterator<Item = Gate> {
    gates_on(world, &world.road)
}

/// The same for any road of the world's network.
pub fn gates_on<'a>(world: &'a World, road: &'a Road) -> impl Iterator<Item = Gate> {
    world.objects.markers().filter_map(|object| match &object.kind {
        Kind::Checkpoint(gate) => {
            Some(Gate { distance_m: distance_of(object, world, road)?, extra_time_s: gate.extra_time_s })
        }
        _ => None,
    })
}

/// How far along a road an object stands. A free one belongs to the road that is nearest.
fn distance_of(object: &Object, world: &World, road: &Road) -> Option<f64> {
    if let Some(anchor) = object.place.anchor() {
        return road.distance_of(anchor);
    }
    let (nearest, place) = world.network().nearest(on_map(world.pose_of(object)?.position))?;
    (nearest == road.id()).then_some(place.distance_m)
}

/// Where the car starts, and laps count from.
pub(super) fn start_line_m(world: &World) -> f64 {
    world.road.wrap(world.level.settings.camera.car_ahead_m())
}

/// Where a stage ends, if it does. The road beyond is for stopping on.
pub fn goal_line_m(world: &World) -> Option<f64> {
    let length_m = world.road.length_m();
    world.level.settings.stage.ends_at_goal.then(|| length_m - RUN_OFF_M.min(length_m * LONGEST_RUN_UP))
}

/// Where along a side road a stage ends, if that road joins no other and so has a goal of its own.
pub fn own_goal_line_m(world: &World, branch: &NetworkRoad) -> Option<f64> {
    let run_off_m = world.road.length_m() - goal_line_m(world)?;
    let length_m = branch.road.length_m();
    (branch.is_raced() && branch.joins.is_none()).then(|| length_m - run_off_m.min(length_m / 2.0))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Clock {
    pub laps: Vec<Lap>,
    pub lap_ticks: u64,
    /// Off for a lap that began part of the way round.
    pub lap_counts: bool,
    pub wall_hits: u32,
    pub ending: Option<Ending>,
    /// Time won at checkpoints, less time driven.
    balance_s: f64,
    /// A run that starts part of the way along has no time limit.
    limited: bool,
    laps_to_finish: Option<u32>,
    /// Where a lap ends.
    line_m: f64,
    gates: Vec<Gate>,
}

impl Clock {
    pub fn new(world: &World, from_the_start: bool, laps_to_finish: Option<u32>) -> Self {
        let mut clock = Self {
            laps: Vec::new(),
            lap_ticks: 0,
            lap_counts: from_the_start,
            wall_hits: 0,
            ending: None,
            balance_s: 0.0,
            limited: from_the_start,
            laps_to_finish,
            line_m: 0.0,
            gates: Vec::new(),
        };
        clock.survey(world, world.network().main());
        clock
    }

    /// Finds the lines that matter to a car on `own` as it is now, by their progress along the main road.
    pub fn survey(&mut self, world: &World, own: &NetworkRoad) {
        let network = world.network();
        let progress_m = |place: RoadPlace| Some(world.road.wrap(network.progress_m(place)?));
        let own_goal_m = own_goal_line_m(world, own).and_then(|line_m| progress_m(RoadPlace::new(own.id, line_m)));
        self.line_m = own_goal_m.or(goal_line_m(world)).unwrap_or_else(|| start_line_m(world));

        let placed = |member: &NetworkRoad| -> Vec<(RoadPlace, Gate)> {
            gates_on(world, &member.road).map(|gate| (RoadPlace::new(member.id, gate.distance_m), gate)).collect()
        };
        let mut met = placed(own);
        // Where two roads share their surface, they share their checkpoints too.
        for junction in Junction::all_on(network, own.id) {
            met.extend(placed(junction.other(own.id)).into_iter().filter(|(at, _)| junction.outside_m(*at) == 0.0));
        }
        let gates = met.into_iter().filter_map(|(place, gate)| Some(Gate { distance_m: progress_m(place)?, ..gate }));
        self.gates = gates.collect();
    }

    pub fn time_left_s(&self, world: &World) -> Option<f64> {
        let limit_s = world.level.settings.stage.time_limit_s;
        (self.limited && limit_s > 0.0).then(|| (limit_s + self.balance_s).max(0.0))
    }

    /// Counts a tick in which the car went from `from_m` to `to_m`, both on the road.
    pub fn tick(&mut self, world: &World, [from_m, to_m]: [f64; 2], mut announce: impl FnMut(EventKind)) {
        if self.ending.is_some() {
            return;
        }
        let lap_m = world.road.length_m();
        // The lap's clock waits until the camera has passed the start line too.
        let run_up_m = world.level.settings.camera.car_ahead_m().min(lap_m * LONGEST_RUN_UP);
        self.lap_ticks += u64::from(ahead_m(start_line_m(world), to_m, lap_m) >= run_up_m);
        self.balance_s -= TICK_S;
        let crossed = |line_m: f64| line_m != from_m && ahead_m(from_m, line_m, lap_m) <= ahead_m(from_m, to_m, lap_m);
        for gate in self.gates.iter().filter(|gate| crossed(gate.distance_m)) {
            self.balance_s += gate.extra_time_s;
            announce(EventKind::Checkpoint);
        }
        if crossed(self.line_m) {
            self.end_lap(&mut announce);
            let enough = self.laps_to_finish.is_some_and(|laps| self.laps.len() >= laps as usize);
            if enough || world.level.settings.stage.ends_at_goal {
                self.ending = Some(Ending::Finished);
                return announce(EventKind::Finish);
            }
            self.lap_ticks = 0;
        }
        if self.time_left_s(world) == Some(0.0) {
            self.ending = Some(Ending::OutOfTime);
            announce(EventKind::GameOver);
        }
    }

    fn end_lap(&mut self, announce: &mut impl FnMut(EventKind)) {
        let lap = Lap { time_s: self.lap_ticks as f64 * TICK_S, wall_hits: std::mem::take(&mut self.wall_hits) };
        if std::mem::replace(&mut self.lap_counts, true) {
            self.laps.push(lap);
            announce(EventKind::Lap(lap));
        }
    }
}
