//! Passing cars and blocks, for both bots. Everything is measured along and across the racing line.

use glam::{DVec2, DVec3};

use super::racecraft::{Rival, Stance};
use super::{Pass, View, Wish};
use crate::race::track::PathPosition;

/// The gap to leave when passing. What has stopped gets twice as much.
const ELBOW_ROOM_M: f64 = 0.8;
/// How long before reaching something a bot starts to go round it.
const NOTICE_S: f64 = 2.0;
const NOTICE_M: f64 = 6.0;
/// The braking to count on behind another car, as a share of the grip: a corner may want the rest.
const FOLLOWING_GRIP_SHARE: f64 = 0.4;
const FOLLOWING_GAP_M: f64 = 1.5;
/// A car ahead may brake with all its grip at any moment. A bot counts on this share of its own to match that.
const MATCHING_GRIP_SHARE: f64 = 0.75;
/// How fast it drops back from a car that it is too close to, in 1/s.
const DROPPING_BACK_RATE: f64 = 2.0;
/// The share of the grip that a corner may take when there is a swerve to make in it.
const SWERVING_GRIP_SHARE: f64 = 0.6;
/// A lane must stay on the road for this long ahead.
const LANE_ROOM_S: f64 = 0.8;
/// This long before it is level with something, a bot keeps to the side that it is on.
const DRAWING_LEVEL_S: f64 = 1.0;
/// How fast a bot can count on moving aside.
const SIDESTEP_MPS: f64 = 2.0;
/// It noses on at this speed, even behind something that has stopped.
const CREEP_MPS: f64 = 3.0;
/// How far past an obstacle a bot is back on its way.
const REJOIN_M: f64 = 20.0;
/// What is this far above or below is on another level.
const STOREY_M: f64 = 2.0;

/// Something that can move, and that cars must go round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub position: DVec3,
    pub place: PathPosition,
    /// Along the line.
    pub speed_mps: f64,
    /// What its brake lights show.
    pub braking_mps2: f64,
    pub radius_m: f64,
    pub kind: ObstacleKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ObstacleKind {
    Racer {
        team: u8,
        /// Only for an ace that is up to speed on the same line.
        stance: Option<Stance>,
    },
    Traffic,
    /// Its own team drives through it.
    Block {
        team: u8,
    },
}

/// An obstacle as one bot sees it.
#[derive(Clone, Copy)]
pub(super) struct Sighting<'view> {
    pub obstacle: &'view Obstacle,
    pub ahead_m: f64,
    /// Between middles, when touching.
    pub touching_m: f64,
}

impl Sighting<'_> {
    pub fn closing_mps(&self, view: &View) -> f64 {
        view.along_mps - self.obstacle.speed_mps
    }

    /// The fastest that a bot may go behind it, and how that is changing.
    pub fn following(&self, view: &View) -> Wish {
        let (gap_m, its_mps, grip_mps2) = (self.gap_m(), self.obstacle.speed_mps, view.limits.grip_mps2);
        let speed_mps = if gap_m > 0.0 {
            let if_it_holds_mps = its_mps + (2.0 * grip_mps2 * FOLLOWING_GRIP_SHARE * gap_m).sqrt();
            if_it_holds_mps.min((its_mps * its_mps + 2.0 * grip_mps2 * MATCHING_GRIP_SHARE * gap_m).sqrt())
        } else {
            its_mps + gap_m * DROPPING_BACK_RATE
        };
        let slowing_mps2 =
            self.obstacle.braking_mps2 * its_mps + grip_mps2 * MATCHING_GRIP_SHARE * self.closing_mps(view).max(0.0);
        Wish {
            curvature: 0.0,
            speed_mps,
            acceleration_mps2: -slowing_mps2.max(0.0) / speed_mps.max(its_mps).max(CREEP_MPS),
        }
    }

    pub fn lateral_m(&self) -> f64 {
        self.obstacle.place.lateral_m
    }

    fn clear_m(&self) -> f64 {
        self.touching_m + ELBOW_ROOM_M * if self.is_stopped() { 2.0 } else { 1.0 }
    }

    /// The room that is left before the bot is as close as it should follow.
    fn gap_m(&self) -> f64 {
        self.ahead_m - self.touching_m - FOLLOWING_GAP_M
    }

    fn is_stopped(&self) -> bool {
        self.obstacle.speed_mps < CREEP_MPS
    }

    fn is_alongside(&self) -> bool {
        self.ahead_m < self.touching_m * 0.8
    }
}

pub(super) struct Avoidance {
    /// Where to drive, to the right of the line. It is the bot's own choice if nothing is in the way.
    pub lane_m: f64,
    /// Its curvature means nothing.
    pub limit: Wish,
    pub pass: Option<Pass>,
}

impl Avoidance {
    /// For a bot that would drive in `lane_m` at `free_mps` if it were alone. It sees to `rivals` itself.
    pub fn plan(view: &View, lane_m: f64, free_mps: f64, rivals: &[Rival]) -> Self {
        let mut plan = Self { lane_m, limit: Wish::at(f64::INFINITY), pass: None };
        let speed_mps = view.car.speed_mps();
        let eager_mps = free_mps.clamp(speed_mps, speed_mps + CREEP_MPS);
        let is_rival = |seen: &Sighting| rivals.iter().any(|rival| std::ptr::eq(rival.seen.obstacle, seen.obstacle));
        let seen = sightings(view, eager_mps).filter(|seen| !is_rival(seen));
        for rival in rivals.iter().filter(|rival| rival.seen.ahead_m.abs() < rival.seen.touching_m) {
            plan.hold_side(view, rival.seen);
        }
        if rivals.len() == view.obstacles.len() && plan.lane_m == lane_m {
            return plan;
        }
        let in_the_way = seen.clone().filter(|seen| {
            !seen.is_alongside()
                && eager_mps > seen.obstacle.speed_mps
                && (seen.lateral_m() - lane_m).abs() < seen.clear_m()
        });
        let reached_s = |seen: &Sighting| seen.ahead_m / (eager_mps - seen.obstacle.speed_mps);
        let mut held_m = speed_mps * LANE_ROOM_S;
        if let Some(first) = in_the_way.min_by(|a, b| reached_s(a).total_cmp(&reached_s(b))) {
            plan.go_round(view, first, seen.clone());
            plan.slow_to_swerve(view, first);
        }
        for seen in seen.clone() {
            plan.hold_side(view, seen);
            if seen.is_stopped() {
                // Missing it comes first, and there is the rest of the road after that.
                held_m = held_m.min(seen.ahead_m + seen.touching_m);
            }
        }
        if plan.lane_m != lane_m || plan.pass.is_some() {
            let [left_m, right_m] = view.line().room_m(view.place.index, held_m);
            plan.lane_m = plan.lane_m.max(left_m).min(right_m);
        }
        seen.for_each(|seen| plan.keep_distance(view, seen));
        plan
    }

    /// The line uses all the grip in a corner, so a swerve there needs a lower speed.
    fn slow_to_swerve(&mut self, view: &View, seen: Sighting) {
        if seen.is_stopped() {
            let grip_mps2 = view.limits.grip_mps2;
            let (_, curvature) = view.line().plan_at(seen.obstacle.place.distance_m);
            let there_squared = grip_mps2 * SWERVING_GRIP_SHARE / curvature.abs().max(f64::EPSILON);
            self.limit = Wish::at((there_squared + grip_mps2 * FOLLOWING_GRIP_SHARE * seen.ahead_m).sqrt());
        }
    }

    /// Takes the shorter side that has room.
    fn go_round<'view>(&mut self, view: &View, first: Sighting, all: impl Iterator<Item = Sighting<'view>> + Clone) {
        let [left_m, right_m] = view.line().room_m(first.obstacle.place.index, first.obstacle.speed_mps.max(0.0));
        let ways = [-1.0, 1.0].map(|side| (side, past_group(first, side, all.clone())));
        let length_m = |lane_m: f64| {
            DVec2::new(first.ahead_m, lane_m - view.place.lateral_m).length()
                + DVec2::new(REJOIN_M, lane_m - self.lane_m).length()
        };
        let squeeze_m = first.clear_m() - first.touching_m - ELBOW_ROOM_M / 2.0;
        let open = ways.into_iter().filter(|(_, lane_m)| (left_m - squeeze_m..right_m + squeeze_m).contains(lane_m));
        if let Some((side, lane_m)) = open.min_by(|a, b| length_m(a.1).total_cmp(&length_m(b.1))) {
            let reach_m = (lane_m - first.lateral_m()).abs();
            let turned =
                turned_round(DVec2::new(-first.ahead_m, view.place.lateral_m - first.lateral_m()), side, reach_m);
            self.lane_m = first.lateral_m() + side * (turned.y * side).max(reach_m - ELBOW_ROOM_M / 2.0);
            let point = view.line().beside(first.obstacle.place.distance_m + turned.x, self.lane_m);
            self.pass = Some(Pass { obstacle: first.obstacle.position, point });
        }
    }

    /// Doesn't turn into what is beside it, or soon will be.
    fn hold_side(&mut self, view: &View, seen: Sighting) {
        let aside_m = view.place.lateral_m - seen.lateral_m();
        let closing_mps = (view.car.speed_mps() - seen.obstacle.speed_mps).max(0.0);
        let draws_level = aside_m.abs() > seen.touching_m && seen.gap_m() < closing_mps * DRAWING_LEVEL_S;
        let crosses = (self.lane_m - seen.lateral_m()) * aside_m.signum() < seen.clear_m();
        if crosses && (seen.is_alongside() || draws_level) {
            self.lane_m = seen.lateral_m() + seen.clear_m() * aside_m.signum();
        }
    }

    /// Doesn't run into what is ahead.
    fn keep_distance(&mut self, view: &View, seen: Sighting) {
        let (closing_mps, gap_m) = (view.car.speed_mps() - seen.obstacle.speed_mps, seen.gap_m());
        let overlap_in = |lane_m: f64| seen.touching_m + ELBOW_ROOM_M / 4.0 - (lane_m - seen.lateral_m()).abs();
        let (now_m, later_m) = (overlap_in(view.place.lateral_m), overlap_in(self.lane_m));
        let steps_aside = later_m <= 0.0 && closing_mps * now_m / SIDESTEP_MPS < gap_m;
        if now_m.max(later_m) > 0.0 && !steps_aside && !seen.is_alongside() {
            let following = seen.following(view);
            self.limit =
                self.limit.or_slower(if following.speed_mps > CREEP_MPS { following } else { Wish::at(CREEP_MPS) });
        }
    }
}

/// The aces near enough to race with.
pub(super) fn rivals<'view>(view: &'view View) -> impl Iterator<Item = Rival<'view>> {
    let (speed_mps, grip_mps2) = (view.car.speed_mps(), view.limits.grip_mps2);
    let notice_m = REJOIN_M + speed_mps * speed_mps / (2.0 * grip_mps2 * MATCHING_GRIP_SHARE);
    view.obstacles.iter().filter_map(move |obstacle| {
        let ObstacleKind::Racer { stance: Some(stance), .. } = obstacle.kind else { return None };
        let ahead_m = view.line().path.gap_m(view.place.distance_m, obstacle.place.distance_m);
        let seen = Sighting { obstacle, ahead_m, touching_m: view.limits.radius_m + obstacle.radius_m };
        (ahead_m.abs() < notice_m).then_some(Rival { seen, stance })
    })
}

/// The obstacles that are beside a bot, or that it will soon reach at `speed_mps`.
fn sightings<'view>(view: &'view View, speed_mps: f64) -> impl Iterator<Item = Sighting<'view>> + Clone {
    view.obstacles.iter().filter_map(move |obstacle| {
        let ahead_m = view.line().path.gap_m(view.place.distance_m, obstacle.place.distance_m);
        let touching_m = view.limits.radius_m + obstacle.radius_m;
        let closing_mps = (speed_mps - obstacle.speed_mps).max(0.0);
        let stopping_m = closing_mps * closing_mps / (2.0 * view.limits.grip_mps2 * FOLLOWING_GRIP_SHARE);
        let notice_m = touching_m + NOTICE_M + (closing_mps * NOTICE_S).max(stopping_m);
        if ahead_m < -touching_m || ahead_m > notice_m {
            return None;
        }
        let solid = match obstacle.kind {
            ObstacleKind::Block { team } => team != view.team,
            ObstacleKind::Racer { .. } | ObstacleKind::Traffic => true,
        };
        let same_level = (obstacle.position.y - view.car.position.y).abs() < STOREY_M + ahead_m.abs() / 2.0;
        (solid && same_level).then_some(Sighting { obstacle, ahead_m, touching_m })
    })
}

/// The nearest lane on one `side` that clears `first`, and any others that stand abreast of it.
fn past_group<'view>(first: Sighting, side: f64, all: impl Iterator<Item = Sighting<'view>> + Clone) -> f64 {
    let abreast = all.filter(|other| (other.ahead_m - first.ahead_m).abs() < NOTICE_M);
    let mut lane_m = first.lateral_m() + side * first.clear_m();
    while let Some(next) = abreast.clone().find(|other| (other.lateral_m() - lane_m).abs() < other.touching_m) {
        lane_m = next.lateral_m() + side * next.clear_m();
    }
    lane_m
}

/// The point `reach_m` from an obstacle that a car at `from` sees on its very edge. It turns round the obstacle as
/// the car comes by. Both are (ahead, right) of the obstacle.
fn turned_round(from: DVec2, side: f64, reach_m: f64) -> DVec2 {
    let cos = (reach_m / from.length()).min(1.0);
    from.normalize_or(DVec2::NEG_X).rotate(DVec2::new(cos, -side * (1.0 - cos * cos).sqrt())) * reach_m
}
