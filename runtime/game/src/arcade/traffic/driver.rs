//! What one traffic driver decides.
//!
//! Two rules keep cars from ever meeting. A driver never goes so fast that it could reach, before its next
//! thought, a car whose claim on the road's width overlaps its own. And it widens its claim only over road
//! that no car beside it, or too close behind, has claimed.

use chicane_world::road::Frame;

use super::{Carriageway, Obstacle, THINK_TICKS, TrafficCar};
use crate::TICK_S;
use crate::arcade::along::{ahead_m, signed_ahead_m};

const THINK_S: f64 = THINK_TICKS as f64 * TICK_S;
/// The least room between bumpers.
pub(super) const MARGIN_M: f64 = 1.5;
/// The room left beside a car that is passed.
const PASSING_ROOM_M: f64 = 0.6;
/// The gap that a driver likes to the car ahead, as time at that car's speed.
const HEADWAY_S: f64 = 0.25;
const ACCELERATION_MPS2: f64 = 6.0;
/// The braking that drivers plan for.
const BRAKING_MPS2: f64 = 40.0;
/// Sideways speed in the gentlest pass and in the hardest.
const SIDEWAYS_MPS: [f64; 2] = [2.5, 9.0];
/// A car that is slower by less than this isn't worth passing.
const WORTH_PASSING_MPS: f64 = 1.0;
/// Thoughts of holding straight after a move, so that no car weaves.
const REST_THOUGHTS: u8 = 10;
/// How far ahead a driver notices the road narrowing, in segments.
const NARROWING_SIGHT: usize = 50;
/// The share of its speed that a driver keeps when it has to merge and can't.
const MERGING_PACE: f64 = 0.9;

/// The leftmost and rightmost places for the middle of a car.
pub(super) fn lateral_range_m(frame: &Frame, spread: f64, half_width_m: f64) -> [f64; 2] {
    let reach_m = |edge_m: f64| (edge_m * spread).min(edge_m - half_width_m).max(0.0);
    [-reach_m(frame.left_m), reach_m(frame.right_m)]
}

/// A part of the road's width.
#[derive(Clone, Copy)]
struct Claim {
    left_m: f64,
    right_m: f64,
}

impl Claim {
    fn between(from_m: f64, to_m: f64, half_width_m: f64) -> Self {
        let (left_m, right_m) = if from_m < to_m { (from_m, to_m) } else { (to_m, from_m) };
        Self { left_m: left_m - half_width_m, right_m: right_m + half_width_m }
    }

    fn of(car: &TrafficCar) -> Self {
        Self::between(car.lateral_m, car.aim_m, car.half_width_m)
    }

    fn overlaps(self, other: Self) -> bool {
        (self.left_m < other.right_m) & (other.left_m < self.right_m)
    }
}

/// Another road user, as a driver sees it.
#[derive(Clone, Copy)]
struct Other {
    /// From bumper to bumper. Negative when it is alongside.
    gap_m: f64,
    claim: Claim,
    speed_mps: f64,
}

/// All that one driver can see.
pub(super) struct Surroundings<'a> {
    pub cars: &'a [TrafficCar],
    pub index: usize,
    pub obstacles: &'a [Obstacle],
    pub way: &'a Carriageway<'a>,
}

impl Surroundings<'_> {
    /// The car, with the course that it holds until its next thought.
    pub fn think(&self) -> TrafficCar {
        let mut car = self.cars[self.index];
        let mut wanted_mps = car.cruise_mps.min(car.speed_mps + ACCELERATION_MPS2 * THINK_S);
        let (mut safe_mps, blocker) = self.look_ahead(&car);
        if car.is_steering() {
            car.rest = REST_THOUGHTS;
        } else if car.rest > 0 {
            car.rest -= 1;
        } else {
            let [left_m, right_m] = self.lateral_range_m(&car);
            let inside_m = car.lateral_m.max(left_m).min(right_m);
            if inside_m != car.lateral_m {
                if !self.try_move(&mut car, inside_m, SIDEWAYS_MPS[1] / 2.0) {
                    wanted_mps = wanted_mps.min((car.speed_mps * MERGING_PACE).max(car.cruise_mps / 2.0));
                }
            } else if let Some(blocker) = blocker.filter(|_| !self.way.is_near_a_junction(car.distance_m)) {
                self.try_pass(&mut car, blocker, [left_m, right_m]);
            }
            if car.is_steering() {
                car.rest = REST_THOUGHTS;
                safe_mps = self.look_ahead(&car).0;
            }
        }
        car.speed_mps = wanted_mps.min(safe_mps);
        car
    }

    /// The fastest that is safe, and the nearest car in the way that is worth passing.
    fn look_ahead(&self, car: &TrafficCar) -> (f64, Option<Other>) {
        let (claim, mut safe_mps, mut blocker) = (Claim::of(car), f64::INFINITY, None::<Other>);
        self.each_ahead(car, |other| {
            if other.claim.overlaps(claim) {
                safe_mps = safe_mps.min(following_speed_mps(other));
                if self.holds_up(car, other) && blocker.is_none_or(|nearest| other.gap_m < nearest.gap_m) {
                    blocker = Some(other);
                }
            }
        });
        (safe_mps, blocker)
    }

    fn holds_up(&self, car: &TrafficCar, other: Other) -> bool {
        let sight_m = f64::from(self.way.settings.look_ahead).max(2.0 * MARGIN_M + other.speed_mps * HEADWAY_S);
        other.gap_m < sight_m && other.speed_mps < car.cruise_mps - WORTH_PASSING_MPS
    }

    /// Steers for the nearer side of `blocker` that is free: harder when it is closer, and slower.
    fn try_pass(&self, car: &mut TrafficCar, blocker: Other, [left_m, right_m]: [f64; 2]) {
        let room_m = car.half_width_m + PASSING_ROOM_M;
        let mut sides_m = [blocker.claim.left_m - room_m, blocker.claim.right_m + room_m];
        if car.lateral_m - sides_m[0] > sides_m[1] - car.lateral_m {
            sides_m.reverse();
        }
        let urgency = (car.speed_mps - blocker.speed_mps) / blocker.gap_m.max(MARGIN_M);
        for aim_m in sides_m.into_iter().filter(|aim_m| (left_m..=right_m).contains(aim_m)) {
            let sideways_mps = ((aim_m - car.lateral_m).abs() * urgency).clamp(SIDEWAYS_MPS[0], SIDEWAYS_MPS[1]);
            if self.is_quicker_at(car, aim_m, blocker) && self.try_move(car, aim_m, sideways_mps) {
                return;
            }
        }
    }

    fn is_quicker_at(&self, car: &TrafficCar, aim_m: f64, blocker: Other) -> bool {
        let (lane, mut quicker) = (Claim::between(aim_m, aim_m, car.half_width_m), true);
        self.each_ahead(car, |other| {
            let no_faster = other.speed_mps < blocker.speed_mps + WORTH_PASSING_MPS;
            quicker &= !(other.claim.overlaps(lane) && no_faster && self.holds_up(car, other));
        });
        quicker
    }

    /// Starts a move to `aim_m`, unless it would cut anyone up.
    fn try_move(&self, car: &mut TrafficCar, aim_m: f64, sideways_mps: f64) -> bool {
        let (held, wanted) = (Claim::of(car), Claim::between(car.lateral_m, aim_m, car.half_width_m));
        let is_new = |other: Other| other.claim.overlaps(wanted) && !other.claim.overlaps(held);
        let mut free = true;
        self.each_ahead(car, |other| {
            free &= !is_new(other) || other.gap_m > room_to_follow_m(car.speed_mps, other.speed_mps);
        });
        if free {
            self.each_behind(car, |other| {
                free &= !is_new(other) || other.gap_m > room_to_follow_m(other.speed_mps, car.speed_mps);
            });
        }
        if free {
            (car.aim_m, car.sideways_mps) = (aim_m, sideways_mps);
        }
        free
    }

    fn lateral_range_m(&self, car: &TrafficCar) -> [f64; 2] {
        let segments = self.way.road.segments();
        // Segments are all about a metre long, so two guesses land close enough, with no search.
        let guess =
            ((car.distance_m / self.way.road.length_m() * segments.len() as f64) as usize).min(segments.len() - 1);
        let here = guess.saturating_add_signed((car.distance_m - segments[guess].distance_m) as isize);
        let [near, far] = [here, here + NARROWING_SIGHT].map(|index| {
            let index = if index < segments.len() { index } else { index % segments.len() };
            lateral_range_m(&segments[index].near, self.way.settings.spread, car.half_width_m)
        });
        let range_m = [near[0].max(far[0]), near[1].min(far[1])];
        self.way.clear_of_oncoming(range_m, car.distance_m, car.half_width_m)
    }

    /// Each with what is added to the gap behind it.
    fn each_obstacle(&self, mut see: impl FnMut(&Obstacle, f64)) {
        for obstacle in self.obstacles {
            see(obstacle, 0.0);
        }
        for neighbour in self.way.neighbours {
            see(&neighbour.obstacle, neighbour.slack_m);
        }
    }

    fn each_ahead(&self, car: &TrafficCar, mut see: impl FnMut(Other)) {
        let lap_m = self.way.lap_m;
        let sight_m = room_to_follow_m(car.cruise_mps, 0.0).max(self.way.settings.look_ahead.into());
        for other in self.cars[self.index + 1..].iter().chain(&self.cars[..self.index]) {
            let gap_m = ahead_m(car.distance_m, other.distance_m, lap_m) - car.length_m;
            if gap_m > sight_m {
                break;
            }
            see(Other { gap_m, claim: Claim::of(other), speed_mps: other.speed_mps });
        }
        self.each_obstacle(|obstacle, slack_m| {
            let gap_m = ahead_m(car.distance_m, obstacle.distance_m, lap_m) - car.length_m + slack_m;
            if gap_m <= sight_m {
                see(obstacle.seen_at(gap_m));
            }
        });
    }

    fn each_behind(&self, car: &TrafficCar, mut see: impl FnMut(Other)) {
        let lap_m = self.way.lap_m;
        let fastest_mps = self.way.settings.fastest_mps.max(self.way.settings.fastest_lorry_mps);
        let sight_m = room_to_follow_m(fastest_mps, car.speed_mps) + super::spawn::SLOT_M;
        for other in self.cars[..self.index].iter().rev().chain(self.cars[self.index + 1..].iter().rev()) {
            let behind_m = ahead_m(other.distance_m, car.distance_m, lap_m);
            if behind_m > sight_m {
                break;
            }
            see(Other { gap_m: behind_m - other.length_m, claim: Claim::of(other), speed_mps: other.speed_mps });
        }
        self.each_obstacle(|obstacle, _| {
            let behind_m = signed_ahead_m(obstacle.distance_m, car.distance_m, lap_m);
            if behind_m > 0.0 {
                see(obstacle.seen_at(behind_m - obstacle.length_m));
            }
        });
    }
}

impl Obstacle {
    fn seen_at(&self, gap_m: f64) -> Other {
        let claim = Claim::between(self.lateral_m, self.lateral_m, self.half_width_m);
        Other { gap_m, claim, speed_mps: self.speed_mps }
    }
}

/// The gap in which a follower can notice a leader and slow to its speed.
fn room_to_follow_m(follower_mps: f64, leader_mps: f64) -> f64 {
    let closing_mps = (follower_mps - leader_mps).max(0.0);
    MARGIN_M + follower_mps * HEADWAY_S + closing_mps * closing_mps / (2.0 * BRAKING_MPS2)
}

/// The fastest that a driver goes behind `leader`.
fn following_speed_mps(leader: Other) -> f64 {
    let spare_m = leader.gap_m - MARGIN_M - leader.speed_mps * HEADWAY_S;
    let closing_mps = (spare_m / (2.0 * THINK_S)).min((2.0 * BRAKING_MPS2 * spare_m.max(0.0)).sqrt());
    let even_if_it_stops_mps = (leader.gap_m - MARGIN_M) / THINK_S;
    (leader.speed_mps + closing_mps).min(even_if_it_stops_mps).max(0.0)
}
