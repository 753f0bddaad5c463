//! Which side road a bot takes next.
//!
//! Each road has a worth: the time that it saves, or more if it is compulsory. Working back from a lap ahead gives the
//! best way on from every junction, without trying their combinations.

use chicane_formats::Id;
use chicane_world::Random;
use chicane_world::network::RoadPlace;

use super::plan::Plan;
use crate::Driver;
use crate::race::racer::Racer;
use crate::race::track::{Branch, RUN_UP_BRAKING_SHARE, SideLine, Track};
use crate::race::trip::Trip;

/// Worths that outweigh any time, and each other.
const ORDERED_S: f64 = 1e7;
const FORBIDDEN_S: f64 = -1e5;
const COMPULSORY_S: f64 = 1e3;
/// The worth of a road that a learner wants to see, and less this of one that a bot has no use for.
const WHIM_S: f64 = 1.0;
/// How often a learner tries a road that it has not been along, and goes against what it knows of one that it has.
const CURIOSITY: f64 = 0.6;
const DOUBT: f64 = 0.2;
/// A junction that is closer than this, and than it takes to brake for it, comes too soon.
const LEAST_NOTICE_M: f64 = 5.0;

pub(super) struct Chooser<'tick> {
    pub racer: &'tick Racer,
    pub trip: &'tick Trip,
    pub plan: &'tick Plan,
    pub track: &'tick Track,
    /// The racer's.
    pub index: usize,
    pub laps: u32,
}

struct Junction<'track> {
    branch: &'track Branch,
    /// In progress, from where the bot is next free to choose.
    ahead_m: f64,
    /// Of taking it, and the best way on from there.
    worth_s: f64,
}

impl Chooser<'_> {
    pub fn next_road(&self) -> Option<Id> {
        let (from, run_up_m) = self.free_from();
        let from_m = self.track.network().progress_m(from)?;
        let mut ahead = Vec::new();
        // Of two at one place, the later road may leave the earlier, and so comes first here.
        for side in self.track.side_lines().iter().rev() {
            let branch = self.track.branch(side.road())?;
            let ahead_m = self.track.ahead_m(from_m, branch.start_progress_m);
            let has_time = self.plan.next == Some(branch.id) || self.can_brake_for(side, run_up_m + ahead_m);
            if ahead_m >= 0.0 && branch.id != from.road && has_time {
                ahead.push((ahead_m, branch, side));
            }
        }
        ahead.sort_by(|a, b| b.0.total_cmp(&a.0));

        let owed = self.track.branches().iter().map(|branch| self.trip.owed(branch)).sum();
        let mut junctions = Vec::with_capacity(ahead.len());
        for (ahead_m, branch, side) in ahead {
            let onward = self.best_from(RoadPlace::new(branch.id, 0.0), ahead_m, &junctions);
            let worth_s = self.worth_s(branch, side, owed) + onward.map_or(0.0, |best| best.worth_s);
            junctions.push(Junction { branch, ahead_m, worth_s });
        }
        self.best_from(from, 0.0, &junctions).map(|best| best.branch.id)
    }

    /// The first place at which it is not bound to its present line, and how far off that is.
    fn free_from(&self) -> (RoadPlace, f64) {
        let line_m = self.plan.place.distance_m;
        match self.plan.line.and_then(|road| self.track.side_line(road)) {
            Some(side) if self.trip.place.road != side.road() && line_m < side.merges_m => {
                (RoadPlace::new(side.road(), 0.0), (side.leaves_m - line_m).max(0.0))
            }
            _ => (self.trip.place, 0.0),
        }
    }

    fn can_brake_for(&self, side: &SideLine, ahead_m: f64) -> bool {
        let braking_mps2 = self.track.course().world.car_at_worst().grip_mps2 * RUN_UP_BRAKING_SHARE;
        let (turn_mps, speed_mps) = (side.line().plan_at(side.leaves_m).0, self.racer.car.speed_mps());
        // An order, or a line that leads up to the junction already, leaves it no cause to wait a lap.
        let is_bound = self.plan.line.is_some() || self.trip.via.contains(&side.road());
        is_bound
            || ahead_m > LEAST_NOTICE_M + (speed_mps * speed_mps - turn_mps * turn_mps).max(0.0) / (2.0 * braking_mps2)
    }

    /// The junction to take first from a place that is `ahead_m` on, unless it is best to take none.
    fn best_from<'all>(
        &self,
        mut place: RoadPlace,
        mut ahead_m: f64,
        junctions: &'all [Junction<'all>],
    ) -> Option<&'all Junction<'all>> {
        let network = self.track.network();
        let mut best: Option<&Junction> = None;
        loop {
            for junction in junctions.iter().filter(|junction| junction.branch.leaves.road == place.road) {
                let is_passed = place.road != network.main().id && junction.branch.leaves.distance_m < place.distance_m;
                if junction.ahead_m >= ahead_m && !is_passed && junction.worth_s > best.map_or(0.0, |best| best.worth_s)
                {
                    best = Some(junction);
                }
            }
            // A road joins only one that was made before it, so this ends at the lap.
            let Some(joins) = self.track.branch(place.road).and_then(|branch| branch.joins) else { return best };
            ahead_m += self.track.ahead_m(network.progress_m(place)?, network.progress_m(joins)?);
            place = joins;
        }
    }

    /// `owed` counts the visits that it owes to all roads.
    fn worth_s(&self, branch: &Branch, side: &SideLine, owed: u32) -> f64 {
        let parent_s = self.track.side_line(branch.leaves.road).map_or(0.0, |parent| parent.driving_cost_s);
        let saved_s = parent_s - side.cost_s();
        let to_nose_m = self.track.ahead_m(self.racer.on_road.distance_m, branch.nose_progress_m[0]);
        let chances = self.track.passes_within(self.racer.progress.left_m(self.track, self.laps), to_nose_m);
        // Every car keeps a lap in hand, and not all of them the same one.
        let spare_laps = 1 + self.index as u32 % self.laps.div_ceil(2).max(1);

        if self.trip.via.contains(&branch.id) {
            ORDERED_S
        } else if self.trip.owed(branch) > 0 && (1..=owed + spare_laps).contains(&chances) {
            COMPULSORY_S * (1.0 + f64::from(self.trip.owed(branch)) / f64::from(chances)) + saved_s
        } else if self.trip.has_spent(branch) {
            FORBIDDEN_S
        } else if !self.trip.via.is_empty() {
            -WHIM_S
        } else if self.racer.bot.driver() == Driver::Ace || branch.is_pit {
            saved_s
        } else if self.fancies(branch, saved_s, chances) {
            WHIM_S
        } else {
            -WHIM_S
        }
    }

    /// A learner knows whether a road is quicker only once it has been along it. Its mind is made up for each lap.
    fn fancies(&self, branch: &Branch, saved_s: f64, chances: u32) -> bool {
        let number = self.track.branches().iter().position(|other| other.id == branch.id).unwrap_or_default();
        let luck = Random::new(&[self.plan.seed, self.index as u64, number as u64, chances.into()]).unit();
        if self.trip.tally(branch.id).visits == 0 { luck < CURIOSITY } else { (saved_s > 0.0) != (luck < DOUBT) }
    }
}
