//! How aces race each other: which side to take, when to attack, and when to back out.
//!
//! Two that are in opposite lanes ignore each other. In any other case the one behind follows.

use serde::{Deserialize, Serialize};

use super::avoid::Sighting;
use super::groove::Groove;
use super::{View, Wish};

/// Cars are alongside until there is this much between one's tail and the other's nose.
const CLEAR_M: f64 = 2.5;
/// One that is closing counts as alongside this long before.
const CLOSING_S: f64 = 0.8;
/// An attack starts from this far behind, and this long.
const ATTACK_M: f64 = 8.0;
const ATTACK_S: f64 = 0.3;
/// It is kept up from this many times as far.
const PERSISTENCE: f64 = 1.5;
/// A rival of the same pace is attacked if it is this much slower without braking.
const SLOW_MPS: f64 = 4.0;
/// The road must be wide for this long to start a pass, and for this long to stay alongside.
const ROOM_TO_PASS_S: f64 = 4.0;
const ROOM_TO_STAY_S: f64 = 2.5;
/// The side of a pass is the one that is quicker over this long.
const SET_UP_S: f64 = 5.0;
/// With less than this between them, two cars are not safely apart.
const APART_M: f64 = 0.4;
/// A driver gives up this share of its speed to a quicker one that is alongside.
const CONCESSION: f64 = 0.04;

/// What an ace is doing about its rivals, as they see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stance {
    /// -1 for the left lane, 1 for the right, and 0 for the racing line.
    pub side: f64,
    pub attacks: bool,
    /// The share of the limit that it corners at.
    pub pace: f64,
}

/// Another ace that is up to speed on the same line.
#[derive(Clone, Copy)]
pub(super) struct Rival<'view> {
    pub seen: Sighting<'view>,
    pub stance: Stance,
}

impl Rival<'_> {
    fn is_alongside(&self, view: &View) -> bool {
        let Sighting { ahead_m, touching_m, .. } = self.seen;
        let closing_mps = (self.seen.closing_mps(view) * ahead_m.signum()).max(0.0);
        ahead_m.abs() < touching_m + CLEAR_M + closing_mps * CLOSING_S && self.aside_m(view).abs() > touching_m * 0.6
    }

    /// How far the bot is to the right of it.
    fn aside_m(&self, view: &View) -> f64 {
        view.place.lateral_m - self.seen.lateral_m()
    }

    fn is_within_reach(&self, view: &View, keenness: f64) -> bool {
        let closing_mps = (self.seen.closing_mps(view) * self.seen.ahead_m.signum()).max(0.0);
        self.seen.ahead_m.abs() < (ATTACK_M + view.car.speed_mps() * ATTACK_S + closing_mps) * keenness
    }
}

impl Stance {
    /// What to do next, among these rivals.
    pub(super) fn revised(self, view: &View, rivals: &[Rival]) -> Self {
        let nearest = |wanted: &dyn Fn(&Rival) -> bool| {
            rivals
                .iter()
                .filter(|rival| wanted(rival))
                .min_by(|a, b| a.seen.ahead_m.abs().total_cmp(&b.seen.ahead_m.abs()))
        };
        let prey = nearest(&|rival| rival.seen.ahead_m > 0.0).filter(|rival| self.would_attack(view, rival));
        let attacks = prey.is_some();
        if let Some(beside) = nearest(&|rival| rival.is_alongside(view)) {
            return Self { side: beside.aside_m(view).signum(), attacks, ..self };
        }
        let attacker = nearest(&|rival| rival.seen.ahead_m <= 0.0)
            .filter(|rival| rival.stance.attacks && rival.is_within_reach(view, PERSISTENCE));
        let side = match (attacker, prey) {
            (_, Some(prey)) if prey.stance.side != 0.0 => -prey.stance.side,
            (Some(_), _) | (_, Some(_)) if self.side != 0.0 => self.side,
            (Some(attacker), _) => -attacker.stance.side,
            (None, Some(_)) => quicker_side(view),
            (None, None) => 0.0,
        };
        // Once it has braked for one line, it is too late to take a slower one.
        let is_too_late = view.car.speed_mps() > Groove::settled_in(side).course_at(view, 0.0).envelope_mps;
        Self { side: if is_too_late { self.side } else { side }, attacks, ..self }
    }

    fn would_attack(self, view: &View, rival: &Rival) -> bool {
        let is_slow = rival.seen.closing_mps(view) > SLOW_MPS && rival.seen.obstacle.braking_mps2 == 0.0;
        (self.pace > rival.stance.pace || is_slow)
            && rival.is_within_reach(view, if self.attacks { PERSISTENCE } else { 1.0 })
            && is_wide_for(view, ROOM_TO_PASS_S)
    }

    /// Slows `wish` for each rival that it must follow or let by.
    pub(super) fn among(self, view: &View, rivals: &[Rival], mut wish: Wish) -> Wish {
        let mut concedes = false;
        for rival in rivals {
            let is_apart = self.side * rival.stance.side < 0.0
                && rival.aside_m(view) * self.side > rival.seen.touching_m + APART_M
                && is_wide_for(view, ROOM_TO_STAY_S);
            if is_apart {
                concedes |= rival.stance.pace > self.pace && rival.is_alongside(view);
            } else if rival.seen.ahead_m > 0.0 {
                wish = wish.or_slower(rival.seen.following(view));
            }
        }
        if concedes {
            wish.no_faster_than(wish.speed_mps.min(view.limits.top_speed_mps) * (1.0 - CONCESSION))
        } else {
            wish
        }
    }
}

fn is_wide_for(view: &View, time_s: f64) -> bool {
    view.side.is_none() && view.track.lanes().wide_m[view.place.index] > CLEAR_M + view.car.speed_mps() * time_s
}

fn quicker_side(view: &View) -> f64 {
    let [left, right] = &view.track.lanes().sides;
    let (mut left_s, mut right_s) = (0.0, 0.0);
    for index in view.line().path.onwards(view.place.index) {
        (left_s, right_s) = (left_s + left.legs_s[index], right_s + right.legs_s[index]);
        if left_s > SET_UP_S {
            break;
        }
    }
    if left_s < right_s { -1.0 } else { 1.0 }
}
