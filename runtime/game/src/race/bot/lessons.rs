//! What a learner knows about each node of its route, and how a wall hit adds to it.

use std::collections::{BTreeMap, VecDeque};

use chicane_formats::BotOffset;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::race::track::Path;

/// Enough nodes to cover the stretch before a hit that is capped.
const REMEMBERED_NODES: usize = 24;
/// A hit moves the nodes within this distance of it, and within this time at the speed of the hit.
const SPREAD_M: f64 = 12.0;
const SPREAD_S: f64 = 0.4;
/// How far a hit moves the aim, and how far if speed was to blame.
const PUSH_M: f64 = 1.5;
const PUSH_IF_TOO_FAST_M: f64 = 0.5;
/// Where speed was to blame, the nodes this far before the hit are capped at this share of the speed there.
const CAPPED_M: f64 = 40.0;
const CAP_SHARE: f64 = 0.92;
const LARGEST_OFFSET_M: f64 = 8.0;
const LOWEST_CAP_MPS: f64 = 6.0;

/// Offsets by the index of their node.
pub type Offsets = BTreeMap<usize, BotOffset>;

/// A wall hit, or a trip off the road, that was the bot's own doing.
pub(super) struct Mistake {
    /// Along the route.
    pub distance_m: f64,
    /// The unit map vector back towards the road.
    pub away: DVec2,
    /// It was already turning away as hard as it could, so no offset would have helped.
    pub too_fast: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Lessons {
    pub offsets: Offsets,
    /// The last nodes passed and the speed at each, the latest first.
    passed: VecDeque<(usize, f64)>,
}

impl Lessons {
    pub fn new(offsets: Offsets) -> Self {
        Self { offsets, passed: VecDeque::new() }
    }

    /// The nodes that it has an offset or a speed for.
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.offsets.keys().copied().chain(self.passed.iter().map(|(node, _)| *node))
    }

    pub fn note_speed(&mut self, node: usize, speed_mps: f64) {
        if self.passed.front().is_none_or(|(last, _)| *last != node) {
            self.passed.truncate(REMEMBERED_NODES - 1);
            self.passed.push_front((node, speed_mps));
        }
    }

    /// The shift of the aim at a distance along the route, as a map vector.
    pub fn offset_at(&self, route: &Path, distance_m: f64) -> DVec2 {
        let (node, share) = route.leg_at(distance_m);
        let vector = |node| {
            let offset = self.offsets.get(&node);
            offset.map_or(DVec2::ZERO, |offset| route.tangent(node).rotate(DVec2::new(offset.ahead_m, offset.right_m)))
        };
        vector(node).lerp(vector(route.after(node)), share.clamp(0.0, 1.0))
    }

    /// The fastest that leaves room to brake for every cap within `reach_m`.
    pub fn speed_limit_mps(&self, route: &Path, distance_m: f64, reach_m: f64, braking_mps2: f64) -> f64 {
        let (node, _) = route.leg_at(distance_m);
        let wrapped = self.offsets.range(..if route.is_closed() { node } else { 0 });
        let ahead = self.offsets.range(node..).chain(wrapped);
        let gaps = ahead.map(|(&node, offset)| (route.gap_m(distance_m, route.distance_m(node)), offset.speed_cap_mps));
        let near = gaps.take_while(|(gap_m, _)| (-2.0 * route.leg_m(node)..reach_m).contains(gap_m));
        let squares = near.filter(|(_, cap_mps)| *cap_mps > 0.0);
        let squares = squares.map(|(gap_m, cap_mps)| cap_mps * cap_mps + 2.0 * braking_mps2 * gap_m.max(0.0));
        squares.fold(f64::INFINITY, f64::min).sqrt()
    }

    pub fn learn(&mut self, route: &Path, mistake: &Mistake) {
        let speed_mps = self.passed.front().map_or(0.0, |(_, speed_mps)| *speed_mps);
        let spread_m = SPREAD_M + speed_mps * SPREAD_S;
        let push_m = if mistake.too_fast { PUSH_IF_TOO_FAST_M } else { PUSH_M };
        let (nearest, _) = route.leg_at(mistake.distance_m);
        let side = route.tangent(nearest).perp_dot(mistake.away).signum();
        let offset_failed = self.offsets.get(&nearest).is_some_and(|offset| offset.right_m * side > 2.0 * PUSH_M);
        for node in route.onwards(route.leg_at(mistake.distance_m - spread_m).0).skip(1) {
            let share = 1.0 - route.gap_m(mistake.distance_m, route.distance_m(node)).abs() / spread_m;
            if share < 0.0 {
                break;
            }
            if let Some(offset) = self.unlocked(node) {
                let largest_m = LARGEST_OFFSET_M.max(offset.right_m.abs());
                offset.right_m = (offset.right_m + side * push_m * share).clamp(-largest_m, largest_m);
            }
        }
        if mistake.too_fast || offset_failed {
            self.cap_approach(route, mistake.distance_m);
        }
    }

    fn cap_approach(&mut self, route: &Path, hit_m: f64) {
        for (node, speed_mps) in self.passed.clone() {
            let before_m = route.gap_m(route.distance_m(node), hit_m);
            if let Some(offset) = (0.0..CAPPED_M).contains(&before_m).then(|| self.unlocked(node)).flatten() {
                let known_mps =
                    if offset.speed_cap_mps > 0.0 { offset.speed_cap_mps.min(speed_mps) } else { speed_mps };
                offset.speed_cap_mps = (known_mps * CAP_SHARE).max(LOWEST_CAP_MPS);
            }
        }
    }

    fn unlocked(&mut self, node: usize) -> Option<&mut BotOffset> {
        Some(self.offsets.entry(node).or_default()).filter(|offset| !offset.locked)
    }
}
