//! What side roads ask of both bots: to slow for a junction, give way at a merge, and stop in their box.

use chicane_world::maths::{on_map, smoothstep};
use chicane_world::network::RoadPlace;

use super::{Thought, View, Wish};
use crate::race::racer::Racer;
use crate::race::track::{BOX_BRAKING_SHARE, PathPosition, RUN_UP_BRAKING_SHARE, SideLine, Track};
use crate::race::trip::{BOX_APPROACH_M, BOX_REACH_M, Trip};

/// A bot looks over its shoulder for this long before a merge.
const LOOK_S: f64 = 3.5;
/// It goes first only with this much time in hand, and otherwise follows this long after.
const LEAD_S: f64 = 1.2;
const FOLLOW_S: f64 = 0.8;
/// It gives way with no more than this share of its grip, and never slows below this speed for it.
const GIVING_WAY_GRIP_SHARE: f64 = 0.6;
const GIVING_WAY_MPS: f64 = 6.0;
/// It rolls into its box at this speed, and is in line with it from this far before.
const ROLLING_MPS: f64 = 1.3;
const LINED_UP_M: f64 = 6.0;
const LOOK_AHEAD_S: f64 = 0.35;
const LEAST_LOOK_AHEAD_M: f64 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct Duty {
    pub(super) speed_limit_mps: f64,
    /// The box that it is to stop in, measured from its line.
    pit_box: Option<PathPosition>,
}

impl Duty {
    /// Of the racer with this index.
    pub(in crate::race) fn of(racers: &[Racer], index: usize, track: &Track) -> Self {
        let racer = &racers[index];
        let mut duty = Self { speed_limit_mps: f64::INFINITY, pit_box: None };
        let Some(trip) = racer.trip().filter(|_| racer.is_racing()) else { return duty };
        let grip_mps2 = racer.car.limits(&track.course().world.level.settings.car).grip_mps2;
        let side = racer.side_line(track);

        duty.pit_box = side.and_then(|side| box_ahead(trip, side, index, track));
        let for_box_mps = duty.pit_box.map(|pit_box| {
            let room_m = (pit_box.distance_m - trip.plan.place.distance_m).max(0.0);
            (2.0 * grip_mps2 * BOX_BRAKING_SHARE * room_m).sqrt().max(ROLLING_MPS)
        });
        let for_merge_mps = side.and_then(|side| giving_way_mps(racer, side, racers, track, grip_mps2));
        for limit_mps in [for_box_mps, for_merge_mps, run_up_mps(trip, side, track, grip_mps2)].into_iter().flatten() {
            duty.speed_limit_mps = duty.speed_limit_mps.min(limit_mps);
        }
        duty
    }

    /// Steers a bot into its box, once that is close.
    pub(super) fn turn_in(&self, view: &View, wish: Wish, thought: &mut Thought) -> Wish {
        let Some(pit_box) = self.pit_box else { return wish };
        if pit_box.distance_m - view.place.distance_m > BOX_APPROACH_M {
            return wish;
        }
        let aim_m = view.place.distance_m + (view.car.speed_mps() * LOOK_AHEAD_S).max(LEAST_LOOK_AHEAD_M);
        let share = smoothstep(-BOX_APPROACH_M, -LINED_UP_M, aim_m - pit_box.distance_m);
        let aim = view.line().beside(aim_m, pit_box.lateral_m * share);
        let gap = on_map(aim) - view.car.map();
        thought.aim = Some(aim);
        Wish { curvature: 2.0 * view.car.direction().perp_dot(gap) / gap.length_squared().max(1.0), ..wish }
    }
}

/// On the road of its line, or on the one that it takes to get there.
fn box_ahead(trip: &Trip, side: &SideLine, racer: usize, track: &Track) -> Option<PathPosition> {
    [trip.place.road, side.road()].into_iter().find_map(|road| {
        let pit_box = track.branch(road).filter(|branch| trip.may_stop_on(branch))?.box_of(racer)?;
        let level = side.level_with(track.network(), RoadPlace::new(road, pit_box.distance_m))?;
        let place = side.line().path.follow(on_map(pit_box.pose.position), level.index);
        (trip.plan.place.distance_m < place.distance_m + BOX_REACH_M).then_some(place)
    })
}

/// The speed from which it can still take up the line of its next side road.
fn run_up_mps(trip: &Trip, present: Option<&SideLine>, track: &Track, grip_mps2: f64) -> Option<f64> {
    let (next, branch) = trip.plan.next.and_then(|road| track.side_line(road).zip(track.branch(road)))?;
    let (network, line_m) = (track.network(), trip.plan.place.distance_m);
    let to_junction_m = match present {
        Some(side) if side.road() == branch.leaves.road => side.level_with(network, branch.leaves)?.distance_m - line_m,
        Some(side) if line_m < side.joins_m => {
            let joins_m = network.progress_m(track.branch(side.road())?.joins?)?;
            side.joins_m - line_m + track.ahead_m(joins_m, branch.start_progress_m)
        }
        _ => track.ahead_m(network.progress_m(trip.place)?, branch.start_progress_m),
    };
    let next_m = next.leaves_m - to_junction_m;
    let (planned_mps, _) = next.line().plan_at(next_m.max(0.0));
    Some((planned_mps * planned_mps + 2.0 * grip_mps2 * RUN_UP_BRAKING_SHARE * (-next_m).max(0.0)).sqrt())
}

/// The speed at which it merges behind a car that it would otherwise meet. The road that is joined has priority.
fn giving_way_mps(racer: &Racer, side: &SideLine, racers: &[Racer], track: &Track, grip_mps2: f64) -> Option<f64> {
    let branch = track.branch(side.road())?;
    let (joined, speed_mps) = (branch.joins?.road, racer.car.speed_mps().max(1.0));
    let to_merge_m = side.merges_m - racer.trip()?.plan.place.distance_m;
    let own_s = to_merge_m / speed_mps;
    if !(0.0..LOOK_S).contains(&own_s) {
        return None;
    }
    let mut slowest_mps = f64::INFINITY;
    for other in racers.iter().filter(|other| other.is_solid()) {
        let is_on_joined_road = other.trip().is_some_and(|trip| trip.place.road == joined);
        let other_m = track.ahead_m(other.on_road.distance_m, branch.nose_progress_m[1]);
        let other_s = other_m / other.car.speed_mps().max(1.0);
        if is_on_joined_road && other_m >= 0.0 && (own_s - FOLLOW_S..own_s + LEAD_S).contains(&other_s) {
            slowest_mps = slowest_mps.min((to_merge_m / (other_s + FOLLOW_S)).max(GIVING_WAY_MPS));
        }
    }
    // Too late to give way, it does better to get on.
    let braking_m = (speed_mps * speed_mps - slowest_mps * slowest_mps) / (2.0 * grip_mps2 * GIVING_WAY_GRIP_SHARE);
    (braking_m < to_merge_m).then_some(slowest_mps)
}
