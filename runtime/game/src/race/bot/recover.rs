//! Getting going again, for both bots: backing out, finding the way back to the line, and at last a reset.

use chicane_world::Random;
use chicane_world::maths::{at_height, on_map};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Doing, Thought, View, Wish, off_mesh};
use crate::{Input, TICK_RATE};

/// Slower than this for this long, a car is stuck.
const STALLED_MPS: f64 = 1.0;
const STALLED_TICKS: u32 = TICK_RATE / 2;
/// The time spent backing out varies, so that a car doesn't repeat what has failed.
const BACKING_TICKS: [f64; 2] = [45.0, 85.0];
const LONGEST_REVERSE_TICKS: u32 = 8 * TICK_RATE;
/// A gap is left slowly, because the car scrapes its walls.
const LONGEST_GAP_TICKS: u32 = 15 * TICK_RATE;
/// This long without getting any further round, it asks for a reset.
const HOPELESS_TICKS: u32 = 20 * TICK_RATE;
/// Further than this outside the corridor, or above or below the line, a car is lost.
const LOST_M: f64 = 2.5;
/// How often a lost car looks for a way back.
const REPLAN_TICKS: u32 = TICK_RATE;
/// Where a lost car rejoins: this far ahead, or this far before a gate that it has missed.
const REJOIN_M: f64 = 25.0;
const BEFORE_GATE_M: f64 = 10.0;
/// A waypoint this close has been reached.
const REACHED_M: f64 = 2.0;
/// It reverses to a waypoint that is behind it and this close. For a further one it turns round.
const REVERSE_M: f64 = 40.0;
const TURNING_MPS: f64 = 6.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Plan {
    #[default]
    Race,
    /// On opposite lock, to swing the nose round.
    BackOut { ticks_left: u32, steer: f64 },
    /// Out of a dead end.
    Reverse { ticks_left: u32, to: DVec2 },
    /// The next waypoint is the last in the list.
    Detour { waypoints: Vec<DVec2> },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Recovery {
    plan: Plan,
    stalled_ticks: u32,
    /// Until it may look for a way back again.
    wait_ticks: u32,
    furthest_m: Option<f64>,
    fruitless_ticks: u32,
}

impl Recovery {
    pub fn has_the_wheel(&self) -> bool {
        self.plan != Plan::Race
    }

    /// The controls, if the car is in trouble.
    pub fn take_over(&mut self, view: &View, random: &mut Random, thought: &mut Thought) -> Option<Input> {
        if view.finished {
            return None;
        }
        if self.is_hopeless(view) {
            let mut input = Input::default();
            input.reset = true;
            return Some(input);
        }
        self.revise_plan(view, random);
        let (doing, aim, input) = match &self.plan {
            Plan::Race => return None,
            Plan::BackOut { steer, .. } => (Doing::BackingOut, None, Input::new(0.0, 0.7, *steer)),
            Plan::Reverse { to, .. } => (Doing::BackingOut, Some(*to), reverse_to(view, *to)),
            Plan::Detour { waypoints } => (Doing::Rejoining, waypoints.last().copied(), follow(view, waypoints)),
        };
        (thought.doing, thought.aim) = (doing, aim.map(|aim| at_height(aim, view.car.position.y)));
        Some(input)
    }

    fn is_hopeless(&mut self, view: &View) -> bool {
        if self.furthest_m.is_none_or(|furthest_m| view.progress_m > furthest_m + 1.0) {
            (self.furthest_m, self.fruitless_ticks) = (Some(view.progress_m), 0);
        }
        self.fruitless_ticks += 1;
        self.fruitless_ticks > HOPELESS_TICKS
    }

    fn revise_plan(&mut self, view: &View, random: &mut Random) {
        let car = view.car;
        self.stalled_ticks = if car.speed_mps() < STALLED_MPS { self.stalled_ticks + 1 } else { 0 };
        self.wait_ticks = self.wait_ticks.saturating_sub(1);
        // A weak engine, or ice, takes longer to get a car moving.
        let pickup_s = STALLED_MPS / view.limits.engine_mps2.min(view.limits.grip_mps2);
        let stalled = self.stalled_ticks > STALLED_TICKS + (2.0 * pickup_s * f64::from(TICK_RATE)) as u32;
        let next = match &mut self.plan {
            Plan::BackOut { ticks_left, .. } => {
                *ticks_left -= 1;
                (*ticks_left == 0).then(|| way_back(view, true))
            }
            Plan::Reverse { ticks_left, to } => {
                *ticks_left -= 1;
                (*ticks_left == 0 || stalled || car.facing.dot(*to - car.map()) > -1.0).then(|| way_back(view, false))
            }
            Plan::Race if stalled => Some(back_out(view, rejoining_point(view), random)),
            Plan::Race => (self.wait_ticks == 0 && is_lost(view)).then(|| way_back(view, true)),
            Plan::Detour { waypoints } => {
                waypoints.pop_if(|next| has_reached(view, *next));
                let back_on_line = self.wait_ticks == 0 && waypoints.len() == 1 && !is_lost(view);
                match waypoints.last() {
                    Some(next) if stalled => Some(back_out(view, *next, random)),
                    Some(_) if !back_on_line => None,
                    _ => Some(Plan::Race),
                }
            }
        };
        if let Some(next) = next {
            (self.plan, self.stalled_ticks, self.wait_ticks) = (next, 0, REPLAN_TICKS);
        }
    }
}

fn is_lost(view: &View) -> bool {
    let (line, place, car) = (view.line(), view.place, view.car);
    let [left_m, right_m] = line.ribs[place.index].room_m;
    let on_the_way = (0.0..line.path.length_m()).contains(&place.distance_m);
    let astray = !(left_m - LOST_M..right_m + LOST_M).contains(&place.lateral_m)
        || (car.position.y - line.path.points()[place.index].y).abs() > LOST_M;
    let turned = car.direction().dot(line.path.tangent(place.index)) < 0.2;
    car.footing.is_some() && on_the_way && (astray || turned || view.to_gate_m < -BEFORE_GATE_M)
}

fn rejoining_m(view: &View) -> f64 {
    let ahead_m = if view.to_gate_m < 0.0 {
        view.to_gate_m - BEFORE_GATE_M
    } else {
        REJOIN_M.min(view.to_gate_m + REACHED_M * 3.0)
    };
    view.place.distance_m + ahead_m
}

fn rejoining_point(view: &View) -> DVec2 {
    on_map(view.line().path.point_at(rejoining_m(view)))
}

fn has_reached(view: &View, waypoint: DVec2) -> bool {
    let gap = waypoint - view.car.map();
    let missed = gap.length() < view.limits.tightest_turn_m && gap.dot(view.car.velocity) < 0.0;
    gap.length() < REACHED_M || missed
}

fn back_out(view: &View, wanted: DVec2, random: &mut Random) -> Plan {
    // Between two walls there is no room to swing the nose round, and the only way is straight back.
    if let Some(to) = off_mesh::mouth_of_gap(view) {
        return Plan::Reverse { ticks_left: LONGEST_GAP_TICKS, to };
    }
    let car = view.car;
    // Against a wall, the nose must swing away from it whatever the way on.
    let side = car.facing.perp_dot((wanted - car.map()).normalize_or_zero() + view.felt.wall.unwrap_or_default() / 2.0);
    Plan::BackOut { ticks_left: random.between(BACKING_TICKS[0], BACKING_TICKS[1]) as u32, steer: -side.signum() }
}

/// The navmesh's way back to the line. Off the mesh, that is straight over the land.
fn way_back(view: &View, may_reverse: bool) -> Plan {
    let (car, goal) = (view.car, view.line().path.point_at(rejoining_m(view)));
    let over_land = || vec![off_mesh::goal_over_land(view, rejoining_m(view))];
    let mut waypoints = view.track.way_between(car.position, goal).unwrap_or_else(over_land);
    waypoints.reverse();
    while waypoints.len() > 1 && waypoints.pop_if(|next| next.distance(car.map()) < REACHED_M).is_some() {}
    match waypoints[..] {
        [.., _, corner] if may_reverse && is_close_behind(view, corner) => {
            // Going on past the corner leaves room to turn round it.
            let beyond = (corner - car.map()).normalize_or_zero() * view.limits.tightest_turn_m * 1.5;
            Plan::Reverse { ticks_left: LONGEST_REVERSE_TICKS, to: corner + beyond }
        }
        _ => Plan::Detour { waypoints },
    }
}

fn is_close_behind(view: &View, point: DVec2) -> bool {
    let gap = point - view.car.map();
    gap.length() < REVERSE_M && view.car.facing.dot(gap.normalize_or_zero()) < -0.5
}

fn reverse_to(view: &View, point: DVec2) -> Input {
    let aside = view.car.facing.perp_dot((point - view.car.map()).normalize_or_zero());
    let pedal = if view.car.forward_mps() > -TURNING_MPS { 1.0 } else { 0.0 };
    Input::new(0.0, pedal, if view.car.forward_mps() > 0.0 { 0.0 } else { 3.0 * aside })
}

fn follow(view: &View, waypoints: &[DVec2]) -> Input {
    let car = view.car;
    let gap = waypoints.last().map_or(car.facing, |next| *next - car.map());
    let (ahead, aside) = (car.facing.dot(gap.normalize_or_zero()), car.facing.perp_dot(gap.normalize_or_zero()));
    let aside = if ahead < 0.0 { aside.signum() } else { aside };
    let run_m = if ahead > 0.9 { gap.length() } else { 0.0 };
    let speed_mps = (TURNING_MPS * TURNING_MPS + view.limits.grip_mps2 * run_m).sqrt();
    let curvature = 2.0 * aside / gap.length().min(car.speed_mps() / 2.0).max(REACHED_M);
    Wish { curvature, speed_mps, acceleration_mps2: 0.0 }.input(view)
}
