//! Drives when nobody else does. A few times a second it imagines the next moments on several lines and at
//! several speeds, with the car's real handling, and takes the quickest that touches nothing.

use chicane_formats::Handling;
use chicane_world::World;
use chicane_world::road::Segment;
use serde::{Deserialize, Serialize};

use super::car::{Car, Controls, Grip, HALF_WIDTH_M, handling_on};
use super::journey::Turn;
use super::solids::{Search, Solid, Solids};
use super::{Arcade, NOSE_M};
use crate::{Input, TICK_S};

const THINK_TICKS: u64 = 8;
const IMAGINED_STEPS: u32 = 11;
const IMAGINED_STEP_S: f64 = 0.12;
const IMAGINED_S: f64 = IMAGINED_STEPS as f64 * IMAGINED_STEP_S;
/// The offsets that it chooses from.
const LINES: [f64; 9] = [0.0, -0.2, 0.2, -0.4, 0.4, -0.6, 0.6, -0.8, 0.8];
/// The offsets that it tries when something fixed blocks the road.
const DETOURS: [f64; 6] = [-1.2, 1.2, -1.7, 1.7, -2.6, 2.6];
/// The speeds that it tries when flat out won't do, as shares of its present one.
const LIFTS: [f64; 5] = [1.0, 0.92, 0.8, 0.62, 0.4];
/// The car only steers while it moves, so it never plans less than this share of top speed.
const CRAWL: f64 = 0.06;
/// The share of the way to its line that it tries to close in a second.
const STEERING_GAIN: f64 = 5.0;
/// The widest offset that it plans for.
const EDGE: f64 = 0.95;
const CLEARANCE_M: f64 = 0.25;
/// What each imagined step of trouble costs, in metres of progress.
const HIT_COST_M: f64 = 40.0;
const EDGE_COST_M: f64 = 6.0;
const WRONG_SIDE_COST_M: f64 = 20.0;
/// The cost of a line that something fixed stands on, however long it would take to get there.
const DEAD_END_COST_M: f64 = 200.0;
/// The least distance at which it notices things.
const LEAST_SIGHT_M: f64 = 30.0;

/// The line and speed that the autopilot is holding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Autopilot {
    line: f64,
    /// `None` is flat out.
    cap_mps: Option<f64>,
}

/// Something to keep clear of.
struct Hazard {
    ahead_m: f64,
    speed_mps: f64,
    left_m: f64,
    right_m: f64,
}

/// The road ahead of the car, whose distance counts from 0 here.
struct Outlook<'a> {
    car: Car,
    segments: &'a [Segment],
    first: usize,
    wraps: bool,
    handling: &'a Handling,
    hazards: Vec<Hazard>,
    turn: Option<Turn<'a>>,
}

/// How an imagined plan went.
#[derive(Clone, Copy)]
struct Outcome {
    plan: Autopilot,
    progress_m: f64,
    trouble_m: f64,
}

impl Autopilot {
    pub fn input(&mut self, run: &Arcade, world: &World) -> Input {
        let Arcade { tick, car, .. } = *run;
        let own = run.road(world);
        let handling = handling_on(world, run.under(world));
        let outlook = Outlook {
            car: Car { distance_m: 0.0, ..car },
            segments: own.road.segments(),
            first: own.road.index_at(car.distance_m),
            wraps: own.role.is_none(),
            handling: &handling,
            hazards: Vec::new(),
            turn: None,
        };
        let (under, handling) = (outlook.segment_at(0.0), outlook.handling);
        if tick.is_multiple_of(THINK_TICKS) {
            let (hazards, turn) = (hazards(run, under, world), run.next_turn(world));
            *self = Outlook { hazards, turn, ..outlook }.best_plan(self.line);
        }
        let Controls { throttle, brake, steer } = self.controls(&car, under, handling, TICK_S);
        Input::new(throttle, brake, steer)
    }

    fn controls(&self, car: &Car, under: &Segment, handling: &Handling, time_s: f64) -> Controls {
        let authority = handling.steering * (car.speed_mps / handling.top_speed_mps).max(CRAWL);
        let wanted = (self.line - car.offset) * STEERING_GAIN / authority + car.outward_push(under, handling);
        let steer = (wanted / Grip::of(under.style.surface).steering).clamp(-1.0, 1.0);
        let Some(cap_mps) = self.cap_mps else {
            return Controls { throttle: 1.0, brake: 0.0, steer };
        };
        let beyond_coasting_mps2 = (cap_mps - car.speed_mps) / time_s + handling.coasting_mps2;
        let throttle = beyond_coasting_mps2 / (handling.acceleration_mps2 + handling.coasting_mps2);
        let brake = -beyond_coasting_mps2 / (handling.braking_mps2 - handling.coasting_mps2).max(1.0);
        Controls { throttle: throttle.clamp(0.0, 1.0), brake: brake.clamp(0.0, 1.0), steer }
    }
}

fn hazards(run: &Arcade, under: &Segment, world: &World) -> Vec<Hazard> {
    let car = run.car;
    let fastest_mps = car.speed_mps + world.level.settings.handling.acceleration_mps2 * IMAGINED_S / 2.0;
    let reach_m = (fastest_mps * IMAGINED_S + NOSE_M).max(LEAST_SIGHT_M);
    let hazard = |ahead_m: f64, speed_mps, [left_m, right_m]: [f64; 2], half_width_m: f64| {
        let room_m = half_width_m + HALF_WIDTH_M + CLEARANCE_M;
        Hazard { ahead_m, speed_mps, left_m: left_m - room_m, right_m: right_m + room_m }
    };
    let mut hazards = Vec::new();
    let oncoming_m = world.level.settings.traffic.fastest_mps * IMAGINED_S;
    for other in run.traffic_ahead(world, car.distance_m, reach_m + oncoming_m) {
        let is_in_sight = other.is_oncoming || other.ahead_m <= reach_m;
        if is_in_sight && other.ahead_m + other.speed_mps * IMAGINED_S < reach_m + other.length_m {
            let sweep_m = [other.lateral_m.min(other.aim_m), other.lateral_m.max(other.aim_m)];
            hazards.push(hazard(other.ahead_m, other.speed_mps, sweep_m, other.half_width_m));
        }
    }
    let aside_m = under.near.left_m.max(under.near.right_m) * DETOURS[DETOURS.len() - 1];
    let search =
        Search { road: &run.road(world).road, from_m: car.distance_m, reach_m, lateral_m: 0.0, aside_m, height_m: 0.0 };
    let mut note = |solid: Solid| hazards.push(hazard(solid.ahead_m, 0.0, [solid.lateral_m; 2], solid.half_width_m));
    run.solids.each(world, search, &mut note);
    if !run.ignores_ramps {
        Solids::of_ramps(world, &under.near).each_face(world, search, note);
    }
    hazards
}

impl<'a> Outlook<'a> {
    fn best_plan(&self, line_now: f64) -> Autopilot {
        let mut lines = LINES.to_vec();
        lines.retain(|line| self.turn.is_none_or(|turn| line / turn.least_line >= 1.0));
        lines.sort_by(|a, b| (a - line_now).abs().total_cmp(&(b - line_now).abs()));
        let crawl_mps = self.handling.top_speed_mps * CRAWL;
        let caps = [None].into_iter().chain(LIFTS.map(|share| Some((self.car.speed_mps * share).max(crawl_mps))));
        let plans = caps.flat_map(|cap_mps| lines.iter().map(move |&line| Autopilot { line, cap_mps }));
        if let Some(clean) = plans.clone().find(|plan| self.imagine(*plan, true).trouble_m == 0.0) {
            return clean;
        }
        let detours =
            DETOURS.map(|line| Autopilot { line, cap_mps: Some(self.handling.off_road_speed_mps.max(crawl_mps)) });
        let outcomes = plans.chain(detours).map(|plan| self.imagine(plan, false));
        let worth_m = |outcome: &Outcome| outcome.progress_m - outcome.trouble_m;
        let best = outcomes.reduce(|best, next| if worth_m(&next) > worth_m(&best) { next } else { best });
        best.map(|outcome| outcome.plan).unwrap_or_default()
    }

    fn imagine(&self, plan: Autopilot, stop_at_trouble: bool) -> Outcome {
        let mut car = self.car;
        let mut trouble_m = if self.is_dead_end(plan.line) { DEAD_END_COST_M } else { 0.0 };
        for step in 0..IMAGINED_STEPS {
            if stop_at_trouble && trouble_m > 0.0 {
                break;
            }
            let (before, time_s) = (car, f64::from(step) * IMAGINED_STEP_S);
            let under = self.segment_at(car.distance_m + car.speed_mps * IMAGINED_STEP_S / 2.0);
            let controls = plan.controls(&car, under, self.handling, IMAGINED_STEP_S);
            let scraped = car.drive(controls, under, self.handling, IMAGINED_STEP_S);
            if scraped || car.offset.abs() > EDGE {
                trouble_m += EDGE_COST_M * car.offset.abs().max(1.0);
            }
            if self.misses_the_turn(car) {
                trouble_m += WRONG_SIDE_COST_M;
            }
            let [from_m, to_m] = [before.offset, car.offset].map(|offset| under.near.lateral_m(offset));
            for hazard in &self.hazards {
                let tail_m = hazard.ahead_m + hazard.speed_mps * time_s;
                let stop_m = tail_m + hazard.speed_mps * IMAGINED_STEP_S - NOSE_M - CLEARANCE_M;
                let reaches = before.distance_m <= tail_m && car.distance_m >= stop_m;
                if reaches && from_m.max(to_m) > hazard.left_m && from_m.min(to_m) < hazard.right_m {
                    trouble_m += HIT_COST_M;
                    car.distance_m = stop_m.max(before.distance_m);
                    car.speed_mps = car.speed_mps.min(hazard.speed_mps.max(self.handling.crash_speed_mps));
                }
            }
        }
        Outcome { plan, progress_m: car.distance_m, trouble_m }
    }

    /// Whether a car is between a fork's mouth and its nose, and on the side of the wrong branch.
    fn misses_the_turn(&self, car: Car) -> bool {
        self.turn.is_some_and(|Turn { least_line, ahead_m: [mouth_m, nose_m], .. }| {
            (mouth_m..nose_m).contains(&car.distance_m) && car.offset * least_line < 0.0
        })
    }

    /// Whether something fixed stands on a line, close ahead.
    fn is_dead_end(&self, line: f64) -> bool {
        self.hazards.iter().any(|hazard| {
            hazard.speed_mps == 0.0
                && hazard.ahead_m < LEAST_SIGHT_M
                && (hazard.left_m..hazard.right_m).contains(&self.segment_at(hazard.ahead_m).near.lateral_m(line))
        })
    }

    fn segment_at(&self, ahead_m: f64) -> &'a Segment {
        if let Some(Turn { onto: Some(branch), ahead_m: [mouth_m, _], .. }) = self.turn
            && ahead_m > mouth_m
        {
            return &branch.segments()[branch.index_at(ahead_m - mouth_m)];
        }
        let index = self.first + ahead_m as usize;
        let count = self.segments.len();
        self.segments.get(index).unwrap_or_else(|| &self.segments[if self.wraps { index % count } else { count - 1 }])
    }
}
