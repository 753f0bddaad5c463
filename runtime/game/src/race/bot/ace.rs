//! The bot that follows the racing line at the planned speeds.

use chicane_world::Random;
use chicane_world::maths::at_height;
use serde::{Deserialize, Serialize};

use super::avoid::{self, Avoidance};
use super::groove::{Course, Groove};
use super::racecraft::{Rival, Stance};
use super::{Thought, View, Wish};
use crate::TICK_S;

/// The share of the limit that a bot of no skill corners at.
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
/// Within this of the line a car is on it.
const ON_LINE_M: f64 = 0.3;
/// The line passes close to walls, so on its outside less will do to be running wide.
const RUNNING_WIDE_M: f64 = 0.08;
const RUNNING_WIDE_RAD: f64 = 0.06;
/// The share of its speed that it gives up in a corner for each metre off the line, up to a limit.
const CAUTION_PER_M: f64 = 0.03;
const MOST_CAUTION: f64 = 0.12;
/// The share of its grip that it spares for getting back, for each metre that it runs wide.
const SPARED_PER_M: f64 = 0.2;

/// A driver of no skill may misjudge a corner by this share of its speed. It thinks afresh this often.
const MOST_MISJUDGED: f64 = 0.08;
const FORM_S: f64 = 3.0;
/// Away from the line it corners at this share of the limit.
const LANE_PACE: f64 = 0.98;
/// It steers for the mean of the bends that are this long ahead. The wheel takes 0.2 s from lock to lock, so it must start early.
const STEERING_TIMES_S: [f64; 4] = [-0.05, 0.0, 0.05, 0.1];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ace {
    pub stance: Stance,
    groove: Groove,
    /// How far to the right of its groove it means to be, to miss something.
    lane_m: f64,
    /// From 0 to 1: how far it is misjudging the limit, and how far it soon will.
    lapse: [f64; 2],
}

impl Ace {
    pub fn new(skill: f64) -> Self {
        Self {
            stance: Stance { pace: SLOWEST_PACE + (1.0 - SLOWEST_PACE) * skill, ..Stance::default() },
            ..Self::default()
        }
    }

    /// Lets its form wander, which makes a driver of less skill less even.
    pub fn waver(&mut self, random: &mut Random) {
        let [now, soon] = &mut self.lapse;
        *now += (*soon - *now).clamp(-TICK_S / FORM_S, TICK_S / FORM_S);
        if random.unit() < TICK_S / FORM_S {
            *soon = random.unit();
        }
    }

    pub fn wish(&mut self, view: &View, skill: f64, errand_m: Option<f64>, thought: &mut Thought) -> Wish {
        let rivals: Vec<Rival> = avoid::rivals(view).collect();
        self.stance = self.stance.revised(view, &rivals);
        self.groove.ease_to(view, self.stance.side);
        let (line, place, speed_mps) = (view.line(), view.place, view.car.speed_mps());
        let course = self.groove.course_at(view, 0.0);
        let planned = self.planned(view, skill, course);

        let errand_m = errand_m.filter(|_| self.stance.side == 0.0);
        let avoidance = Avoidance::plan(view, errand_m.unwrap_or(course.lateral_m), planned.speed_mps, &rivals);
        let drift_mps = self.change_lane(view, course, avoidance.lane_m - course.lateral_m);
        let settling_m = (speed_mps * SETTLING_S).max(SHORTEST_SETTLING_M);
        let slant =
            line.path.tangent_on(line.path.leg_from(place.index, place.distance_m)).perp_dot(view.car.direction());
        let off_course = slant - course.slant - drift_mps / speed_mps.max(1.0);
        let aside_m = place.lateral_m - course.lateral_m;
        let correction = ((self.lane_m - aside_m) / settling_m - 2.0 * off_course) / settling_m;
        let bends = STEERING_TIMES_S.map(|time_s| self.groove.curvature_at(view, speed_mps * time_s));
        let curvature = bends.iter().sum::<f64>() / bends.len() as f64;

        let aimed_at = line.path.leg_from(place.index, place.distance_m + 2.0 * settling_m);
        let (on_line, right) = (line.path.point_on(aimed_at), line.path.tangent(aimed_at.0).perp());
        thought.aim = Some(on_line + at_height(right * (course.lateral_m + self.lane_m), 0.0));
        thought.route_point = Some(on_line);
        thought.avoidance = avoidance.pass;
        let wish = Wish { curvature: curvature / (1.0 - curvature * aside_m).max(0.5) + correction, ..planned };
        let wish = wish.or_slower(avoidance.limit).no_faster_than(staying_on_mps(view, course, slant));
        self.stance.among(view, &rivals, wish)
    }

    /// The speed that it would drive at alone. Less skill uses less of the grip, so it brakes earlier and corners slower.
    fn planned(&self, view: &View, skill: f64, course: Course) -> Wish {
        let (line, place, step_m) = (view.line(), view.place, view.car.speed_mps() * TICK_S);
        let off_line_m = ((place.lateral_m - course.lateral_m).abs() - ON_LINE_M).max(0.0);
        let is_on_line = self.groove.is_on_line();
        let pace = self.stance.pace
            * (1.0 - (1.0 - skill) * MOST_MISJUDGED * self.lapse[0])
            * (1.0 - (off_line_m * CAUTION_PER_M).min(MOST_CAUTION))
            * if is_on_line { 1.0 } else { LANE_PACE };
        let wish_of = |now_mps: f64, next_mps: f64| Wish {
            curvature: 0.0,
            speed_mps: now_mps,
            acceleration_mps2: (next_mps - now_mps) / TICK_S,
        };
        let within = |groove: Groove| {
            let [now_mps, next_mps] = [0.0, step_m].map(|ahead_m| groove.course_at(view, ahead_m).envelope_mps * pace);
            wish_of(now_mps, next_mps)
        };
        let planned_mps = |ahead_m: f64| line.plan_on(line.path.leg_from(place.index, place.distance_m + ahead_m)).0;
        let planned = wish_of(planned_mps(0.0), planned_mps(step_m));
        match (is_on_line, pace < 1.0) {
            (true, false) => planned,
            (true, true) => planned.or_slower(within(self.groove)),
            (false, _) => {
                planned.or_slower(within(self.groove)).or_slower(within(Groove::settled_in(self.stance.side)))
            }
        }
    }

    /// Moves the lane towards `wanted_m`, and returns how fast it moved.
    fn change_lane(&mut self, view: &View, course: Course, wanted_m: f64) -> f64 {
        const EASING_S: f64 = 0.4;
        let (aside_m, speed_mps) = (view.place.lateral_m - course.lateral_m, view.car.speed_mps());
        self.lane_m = self.lane_m.clamp(aside_m - LANE_SLACK_M, aside_m + LANE_SLACK_M);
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
fn staying_on_mps(view: &View, course: Course, slant: f64) -> f64 {
    let (line, place, curvature) = (view.line(), view.place, course.curvature);
    let inward = curvature.signum();
    let drifting_out = -inward * (slant - course.slant);
    if -inward * (place.lateral_m - course.lateral_m) < RUNNING_WIDE_M && drifting_out < RUNNING_WIDE_RAD {
        return f64::INFINITY;
    }
    let outside_m = line.room_m(place.index, view.car.speed_mps() * SETTLING_S * 2.0)[usize::from(inward < 0.0)];
    let room_m = (inward * (place.lateral_m - outside_m)).max(ON_LINE_M);
    let turning_back = drifting_out.max(0.0) * drifting_out.max(0.0) / (2.0 * room_m);
    let wide_m = (-inward * (place.lateral_m - course.lateral_m)).clamp(0.0, ON_LINE_M);
    let grip_mps2 = view.limits.grip_mps2 * (1.0 - SPARED_PER_M * wide_m);
    (grip_mps2 / (curvature.abs() + turning_back).max(f64::EPSILON)).sqrt()
}
