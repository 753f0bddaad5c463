//! The bot that needs only the route: it steers by a mirror, brakes by a ray, and learns from its hits.

use chicane_world::maths::{at_height, on_map};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::avoid::Avoidance;
use super::lessons::{Lessons, Mistake, Offsets};
use super::{Seen, Thought, View, Wish, ray};
use crate::race::track::PathPosition;

/// The share of the top speed that a learner of no skill holds to.
const SLOWEST_PACE: f64 = 0.7;
/// How far ahead it projects its velocity.
const LOOK_AHEAD_S: f64 = 0.4;
const LEAST_LOOK_AHEAD_M: f64 = 5.0;
/// The share of the grip that it counts on to brake for what the ray sees, and for a cap.
const RAY_BRAKING_SHARE: f64 = 0.9;
const CAP_BRAKING_SHARE: f64 = 0.7;
const REACTION_S: f64 = 0.1;
/// A wall that is met at 30° or more counts as head on.
const SQUARENESS_GAIN: f64 = 2.0;
/// The ray alone never slows it below this, or it would stop in every hairpin.
const LEAST_RAY_SPEED_MPS: f64 = 8.0;
/// It holds a bend's speed for this far on each side, because steering leaves it no grip to brake with.
const BEND_MARGIN_M: f64 = 6.0;
/// With the wheel turned further than this, it had no steering to spare.
const FULL_LOCK: f64 = 0.9;
/// After a mistake, or after going round something, further hits say nothing about the route.
const UNSETTLED_TICKS: u32 = 45;
/// After another car's touch, a hit is that car's fault.
const RAMMED_TICKS: u32 = 150;
/// Further than this from where it should be, it has lost its place on the route.
const STRAYED_M: f64 = 40.0;
/// The share of the ace's speed that it dares on a side road.
const SIDE_ROAD_PACE: f64 = 0.9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Learner {
    pub lessons: Lessons,
    place: PathPosition,
    /// Until this runs out, it learns nothing.
    excused_ticks: u32,
}

impl Learner {
    pub fn new(offsets: Offsets) -> Self {
        Self { lessons: Lessons::new(offsets), place: PathPosition::default(), excused_ticks: 0 }
    }

    /// Every node of the route that it knows of.
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.lessons.nodes().chain([self.place.index])
    }

    /// Keeps its place on the route, and learns from what the last tick did to it. It does so whoever is steering.
    pub fn observe(&mut self, view: &View, own_driving: bool) {
        let (route, line) = (view.route(), &view.line().path);
        self.place = route.follow(view.car.map(), self.place.index);
        let expected_m = view.place.distance_m * route.length_m() / line.length_m();
        if route.gap_m(self.place.distance_m, expected_m).abs() > STRAYED_M {
            self.place = route.follow(view.car.map(), route.leg_at(expected_m).0);
        }
        self.excused_ticks = self.excused_ticks.saturating_sub(1);
        if view.felt.rammed {
            self.excused_ticks = RAMMED_TICKS;
        } else if !own_driving {
            self.excuse();
        }
        match view.felt.wall {
            Some(away) if self.excused_ticks == 0 => {
                let turning_away = view.car.wheel * view.car.facing.perp_dot(away).signum();
                let head_on = view.car.facing.dot(away) < -0.5;
                let too_fast = turning_away > FULL_LOCK || head_on;
                self.lessons.learn(route, &Mistake { distance_m: self.place.distance_m, away, too_fast });
                self.excuse();
            }
            _ => self.lessons.note_speed(self.place.index, view.car.speed_mps()),
        }
    }

    pub fn excuse(&mut self) {
        self.excused_ticks = self.excused_ticks.max(UNSETTLED_TICKS);
    }

    /// On a side road it has no lessons to go by, and learns none, so it takes more care.
    pub fn wish_aside(view: &View, skill: f64, thought: &mut Thought) -> Wish {
        let (route, line) = (view.route(), view.line());
        let expected_m = view.place.distance_m * route.length_m() / line.path.length_m();
        let place = route.follow(view.car.map(), route.leg_at(expected_m).0);
        let wish = Self { place, ..Self::new(Offsets::new()) }.wish(view, skill, None, thought);
        let ahead_m = view.car.speed_mps() * LOOK_AHEAD_S;
        let [here_mps, later_mps] = [0.0, ahead_m].map(|ahead_m| line.plan_at(view.place.distance_m + ahead_m).0);
        wish.no_faster_than(here_mps.min(later_mps) * SIDE_ROAD_PACE)
    }

    pub fn wish(&mut self, view: &View, skill: f64, errand_m: Option<f64>, thought: &mut Thought) -> Wish {
        let free_mps = self.free_speed_mps(view, skill, thought);
        let (route, car) = (view.route(), view.car);
        let ahead_m = (car.speed_mps() * LOOK_AHEAD_S).max(LEAST_LOOK_AHEAD_M);
        let mut route_point = route.point_at(self.place.distance_m + ahead_m);
        let world_point = car.map() + car.direction() * ahead_m;
        let offset = self.lessons.offset_at(route, self.place.distance_m + ahead_m / 2.0);

        let mut limit = Wish::at(f64::INFINITY);
        if !view.obstacles.is_empty() {
            let on_line = view.line().path.follow(on_map(route_point), view.place.index);
            let avoidance = Avoidance::plan(view, errand_m.unwrap_or(on_line.lateral_m), free_mps, &[]);
            if avoidance.lane_m != on_line.lateral_m {
                route_point = view.line().beside(on_line.distance_m, avoidance.lane_m);
                self.excuse();
            }
            (limit, thought.avoidance) = (avoidance.limit, avoidance.pass);
        }

        let aim = 2.0 * on_map(route_point) - world_point + offset;
        thought.route_point = Some(route_point);
        thought.world_point = Some(at_height(world_point, car.position.y));
        thought.aim = Some(at_height(aim, route_point.y));
        thought.offset = (offset != DVec2::ZERO).then_some(offset);
        let curvature = car.direction().perp_dot(aim - car.map()) / (ahead_m * ahead_m);
        Wish { curvature, speed_mps: free_mps, acceleration_mps2: 0.0 }.or_slower(limit)
    }

    /// Flat out, but for what the ray sees, the caps that it has learnt, and bends with no wall to learn from.
    fn free_speed_mps(&self, view: &View, skill: f64, thought: &mut Thought) -> f64 {
        let (speed_mps, grip_mps2) = (view.car.speed_mps(), view.limits.grip_mps2);
        let pace = SLOWEST_PACE + (1.0 - SLOWEST_PACE) * skill;
        let braking_mps2 = grip_mps2 * RAY_BRAKING_SHARE * pace;
        let stopping_m = speed_mps * speed_mps / (2.0 * braking_mps2);
        let ray = ray::cast(view, stopping_m + speed_mps * REACTION_S + view.limits.radius_m);
        thought.ray = Some(ray);
        let by_ray_mps = match ray.hit {
            Some(hit) if hit.seen != Seen::Ramp => {
                // A wall that is met at a glance needs less braking than one that is met head on.
                let squareness = (hit.squareness * SQUARENESS_GAIN).clamp(0.05, 1.0);
                let room_m = (hit.distance_m - speed_mps * REACTION_S).max(0.0);
                (2.0 * braking_mps2 * room_m / squareness).sqrt().max(LEAST_RAY_SPEED_MPS)
            }
            _ => f64::INFINITY,
        };
        let cap_braking_mps2 = grip_mps2 * CAP_BRAKING_SHARE;
        let reach_m = speed_mps * speed_mps / (2.0 * cap_braking_mps2);
        let by_caps_mps = self.lessons.speed_limit_mps(view.route(), self.place.distance_m, reach_m, cap_braking_mps2);
        let top_mps = if skill < 1.0 { view.limits.top_speed_mps * pace } else { 2.0 * view.limits.top_speed_mps };
        top_mps.min(by_ray_mps).min(by_caps_mps).min(self.by_open_bends_mps(view, cap_braking_mps2))
    }

    fn by_open_bends_mps(&self, view: &View, braking_mps2: f64) -> f64 {
        let mut least_squared = f64::INFINITY;
        for bend in view.track.open_bends().iter().filter(|_| view.side.is_none()) {
            let ahead_m = view.route().gap_m(self.place.distance_m, bend.distance_m);
            if ahead_m > -BEND_MARGIN_M {
                let room_m = (ahead_m - BEND_MARGIN_M).max(0.0);
                least_squared = least_squared.min(bend.speed_mps * bend.speed_mps + 2.0 * braking_mps2 * room_m);
            }
        }
        least_squared.sqrt()
    }
}
