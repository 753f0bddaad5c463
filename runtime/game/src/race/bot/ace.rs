//! The bot that follows the racing line at the planned speeds.

use chicane_world::maths::smoothstep;
use serde::{Deserialize, Serialize};

use super::avoid::Avoidance;
use super::{Thought, View, Wish};
use crate::TICK_S;

/// The share of the planned speed that a bot of no skill drives at.
const SLOWEST_PACE: f64 = 0.65;
/// The time in which an error dies away.
const SETTLING_S: f64 = 0.25;
/// The distance over which an error dies away, at a crawl.
const SHORTEST_SETTLING_M: f64 = 3.0;
/// How fast its lane moves across the road, at most, and as a share of its speed.
const LANE_CHANGE_MPS: f64 = 4.0;
const LANE_CHANGE_SHARE: f64 = 0.8;
/// A car that is knocked further than this from its lane takes a new one, and eases back.
const LANE_SLACK_M: f64 = 1.0;
/// Within this of the line, and this of its direction, a car is on it.
const ON_LINE_M: f64 = 0.3;
const RUNNING_WIDE_RAD: f64 = 0.06;
/// The share of its speed that it gives up in a corner for each metre off the line, up to a limit.
const CAUTION_PER_M: f64 = 0.03;
const MOST_CAUTION: f64 = 0.12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ace {
    /// How far to the right of the line it means to be.
    lane_m: f64,
}

impl Ace {
    pub fn wish(&mut self, view: &View, skill: f64, errand_m: Option<f64>, thought: &mut Thought) -> Wish {
        let (line, place, speed_mps) = (view.line(), view.place, view.car.speed_mps());
        let pace = SLOWEST_PACE + (1.0 - SLOWEST_PACE) * skill;
        let (planned_mps, _) = line.plan_at(place.distance_m);
        let (next_mps, curvature) = line.plan_at(place.distance_m + speed_mps * TICK_S);

        let avoidance = Avoidance::plan(view, errand_m.unwrap_or(0.0), planned_mps * pace);
        let drift_mps = self.change_lane(view, avoidance.lane_m);
        let settling_m = (speed_mps * SETTLING_S).max(SHORTEST_SETTLING_M);
        let off_course =
            line.path.tangent_at(place.distance_m).perp_dot(view.car.direction()) - drift_mps / speed_mps.max(1.0);
        let correction = ((self.lane_m - place.lateral_m) / settling_m - 2.0 * off_course) / settling_m;

        let (later_mps, later_curvature) = line.plan_at(place.distance_m + 2.0 * settling_m);
        let load_mps2 =
            (planned_mps * planned_mps * curvature.abs()).max(later_mps * later_mps * later_curvature.abs());
        let cornering =
            if later_mps < planned_mps { 1.0 } else { smoothstep(0.4, 0.9, load_mps2 / view.limits.grip_mps2) };
        let off_line_m = (place.lateral_m.abs() - ON_LINE_M).max(0.0);
        let pace = pace.min(1.0 - (off_line_m * CAUTION_PER_M).min(MOST_CAUTION) * cornering);

        thought.aim = Some(line.beside(place.distance_m + 2.0 * settling_m, self.lane_m));
        thought.route_point = Some(line.path.point_at(place.distance_m + 2.0 * settling_m));
        thought.avoidance = avoidance.pass;
        let planned = Wish {
            curvature: curvature / (1.0 - curvature * place.lateral_m).max(0.5) + correction,
            speed_mps: planned_mps * pace,
            acceleration_mps2: (next_mps - planned_mps) * pace / TICK_S,
        };
        planned.no_faster_than(avoidance.speed_limit_mps).no_faster_than(staying_on_mps(view, curvature))
    }

    /// Moves the lane towards `wanted_m`, and returns how fast it moved.
    fn change_lane(&mut self, view: &View, wanted_m: f64) -> f64 {
        const EASING_S: f64 = 0.4;
        let (place, speed_mps) = (view.place, view.car.speed_mps());
        self.lane_m = self.lane_m.clamp(place.lateral_m - LANE_SLACK_M, place.lateral_m + LANE_SLACK_M);
        if wanted_m == 0.0 && self.lane_m.abs() < 0.01 {
            self.lane_m = 0.0;
            return 0.0;
        }
        let fastest_mps = (speed_mps * LANE_CHANGE_SHARE).min(LANE_CHANGE_MPS);
        let drift_mps = ((wanted_m - self.lane_m) / EASING_S).clamp(-fastest_mps, fastest_mps);
        self.lane_m += drift_mps * TICK_S;
        drift_mps
    }
}

/// The speed at which a car that is running wide can still make its corner. It has no hold on one that is on the line.
fn staying_on_mps(view: &View, curvature: f64) -> f64 {
    let (line, place, inward) = (view.line(), view.place, curvature.signum());
    let drifting_out = -inward * line.path.tangent_at(place.distance_m).perp_dot(view.car.direction());
    if -inward * place.lateral_m < ON_LINE_M && drifting_out < RUNNING_WIDE_RAD {
        return f64::INFINITY;
    }
    let outside_m = line.room_m(place.index, view.car.speed_mps() * SETTLING_S * 2.0)[usize::from(inward < 0.0)];
    let room_m = (inward * (place.lateral_m - outside_m)).max(ON_LINE_M);
    let turning_back = drifting_out.max(0.0) * drifting_out.max(0.0) / (2.0 * room_m);
    (view.limits.grip_mps2 / (curvature.abs() + turning_back).max(f64::EPSILON)).sqrt()
}
