//! The rules of side roads: which road a car is on, its speed limit, its visits and its stops.

use chicane_formats::Id;
use chicane_world::network::RoadPlace;
use glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::bot::Plan;
use super::car::Car;
use super::track::{Branch, Track};
use crate::{EventKind, TICK_RATE};

/// What is added to a car's time for each visit too few or too many, on top of the time that it saved.
pub const PENALTY_S: f64 = 30.0;

/// Before a limit line, the limiter takes speed off at this rate. It is more than any brakes, for those who forget.
const LIMITER_MPS2: f64 = 40.0;
/// A visit begins within this share of the road after its first nose, and ends this far before its second.
const END_SHARE: f64 = 0.3;
const EXIT_M: f64 = 10.0;
/// A car is away from a side road once its progress is this far outside what that road bypasses.
const BYPASS_MARGIN_M: f64 = 20.0;
/// A car is taken into its box from this far along or across the lane, at up to this speed.
pub(super) const BOX_REACH_M: f64 = 2.5;
const BOX_SPEED_MPS: f64 = 2.0;
/// From this far before its box to this far after, a car passes through others. A narrow lane would be shut otherwise.
pub(super) const BOX_APPROACH_M: f64 = 30.0;
const BOX_GETAWAY_M: f64 = 12.0;

/// Where a car is, beyond its place on the lap.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Whereabouts {
    pub off_road: bool,
    /// Only where there are side roads.
    pub trip: Option<Box<Trip>>,
}

/// On one road this has the bytes of `off_road` alone, which keeps the checksums and replays of such races.
#[derive(Serialize, Deserialize)]
enum StoredWhereabouts<AnyTrip> {
    OnRoad,
    OffRoad,
    OnNetwork { off_road: bool, trip: AnyTrip },
}

impl Serialize for Whereabouts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = match (&self.trip, self.off_road) {
            (Some(trip), off_road) => StoredWhereabouts::OnNetwork { off_road, trip },
            (None, false) => StoredWhereabouts::OnRoad,
            (None, true) => StoredWhereabouts::OffRoad,
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Whereabouts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match StoredWhereabouts::deserialize(deserializer)? {
            StoredWhereabouts::OnRoad => Self { off_road: false, trip: None },
            StoredWhereabouts::OffRoad => Self { off_road: true, trip: None },
            StoredWhereabouts::OnNetwork { off_road, trip } => Self { off_road, trip: Some(trip) },
        })
    }
}

/// One car's race over a network of roads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trip {
    /// On the roads as they are driven.
    pub place: RoadPlace,
    /// The side roads that its bot takes on every lap.
    pub via: Vec<Id>,
    /// One for each side road that it has entered.
    pub tallies: Vec<Tally>,
    /// The time left in its box. It can't move until that is over.
    pub held_ticks: u32,
    pub is_by_its_box: bool,
    pub penalty_s: f64,
    /// Two roads measure a junction a little differently. This takes up the difference, and then dies away.
    pub skew_m: f64,
    /// Its bot's. No rule reads it.
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    road: Id,
    pub visits: u32,
    pub stops: u32,
    stage: Stage,
    /// It has made this visit's stop.
    has_stopped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Away,
    Entered,
    Halfway,
    /// The visit has counted.
    Through,
    /// On its last stretch, where to go onto any other road is to have finished it.
    Nearly,
}

impl Trip {
    pub fn new(place: RoadPlace, via: &[Id], plan: Plan) -> Self {
        Self { place, via: via.to_vec(), plan, ..Self::default() }
    }

    pub fn is_on_lap(&self, track: &Track) -> bool {
        self.place.road == track.network().main().id
    }

    /// The point of the lap's centre line that a car on a side road counts as being at.
    pub fn lap_point(&self, track: &Track) -> Option<DVec3> {
        let progress_m = track.network().progress_m(self.place).filter(|_| !self.is_on_lap(track))?;
        Some(track.network().main().road.frame_at(progress_m).position)
    }

    pub fn tally(&self, road: Id) -> Tally {
        self.tallies.iter().copied().find(|tally| tally.road == road).unwrap_or_default()
    }

    fn tally_mut(&mut self, road: Id) -> &mut Tally {
        let index = self.tallies.iter().position(|tally| tally.road == road).unwrap_or_else(|| {
            self.tallies.push(Tally { road, ..Tally::default() });
            self.tallies.len() - 1
        });
        &mut self.tallies[index]
    }

    /// The compulsory visits that it has still to make. Where cars stop, only a stop counts.
    pub fn owed(&self, branch: &Branch) -> u32 {
        let tally = self.tally(branch.id);
        branch.least_visits.saturating_sub(if branch.has_stop() { tally.stops } else { tally.visits })
    }

    /// A road that it is sent along on every lap has no most.
    pub fn most_visits(&self, branch: &Branch) -> Option<u32> {
        branch.most_visits.filter(|_| !self.via.contains(&branch.id))
    }

    /// Whether another visit would be one too many.
    pub fn has_spent(&self, branch: &Branch) -> bool {
        self.most_visits(branch).is_some_and(|most| self.tally(branch.id).visits >= most)
    }

    pub fn may_stop_on(&self, branch: &Branch) -> bool {
        branch.has_stop() && !self.tally(branch.id).has_stopped
    }

    /// Holds a car in its box, or to the speed limit.
    pub fn restrain(&self, track: &Track, car: &mut Car) {
        let fastest_mps = if self.held_ticks > 0 { Some(0.0) } else { self.speed_limit_mps(track) };
        if let Some(fastest_mps) = fastest_mps {
            car.velocity = car.velocity.clamp_length_max(fastest_mps);
        }
    }

    fn speed_limit_mps(&self, track: &Track) -> Option<f64> {
        /// More than a car goes in a tick, so that it is never over the limit when it is over the line.
        const EARLY_M: f64 = 2.0;
        let branch = track.branch(self.place.road).filter(|branch| self.place.distance_m < branch.noses_m[1])?;
        let (limit_mps, to_line_m) = (branch.limit_mps?, branch.noses_m[0] - EARLY_M - self.place.distance_m);
        Some((limit_mps * limit_mps + 2.0 * LIMITER_MPS2 * to_line_m.max(0.0)).sqrt())
    }

    /// Counts the visits and stops of the car with this index, which is still racing and has just moved.
    pub fn keep_count(&mut self, track: &Track, racer: usize, car: &Car, tell: &mut impl FnMut(EventKind)) {
        self.is_by_its_box = false;
        let progress_m = track.network().progress_m(self.place);
        for branch in track.branches() {
            let into_m =
                progress_m.map(|progress_m| track.ahead_m(branch.start_progress_m - BYPASS_MARGIN_M, progress_m));
            if branch.id == self.place.road {
                self.pass_along(track, branch, self.place.distance_m, tell);
            } else if self.tally(branch.id).stage == Stage::Nearly {
                self.count_visit(track, branch, tell);
            } else if let Some(into_m) =
                into_m.filter(|into_m| (0.0..branch.bypass_m + 2.0 * BYPASS_MARGIN_M).contains(into_m))
            {
                // Where roads overlap, a car is on the surface of more than its own.
                if let Some(distance_m) =
                    branch.distance_under_m(track.network(), car.position, into_m - BYPASS_MARGIN_M)
                {
                    self.pass_along(track, branch, distance_m, tell);
                }
            } else if let Some(tally) = self.tallies.iter_mut().find(|tally| tally.road == branch.id) {
                (tally.stage, tally.has_stopped) = (Stage::Away, false);
            }
        }
        match track.branch(self.place.road) {
            Some(branch) => self.serve_stop(track, branch, racer, car, tell),
            None => self.held_ticks = 0,
        }
    }

    fn pass_along(&mut self, track: &Track, branch: &Branch, distance_m: f64, tell: &mut impl FnMut(EventKind)) {
        let [first_m, last_m] = branch.noses_m;
        let (past_m, end_m) = (distance_m - first_m, (last_m - first_m) * END_SHARE);
        match self.tally(branch.id).stage {
            // On a lap that is nearly all bypassed, a car may never be away.
            Stage::Away | Stage::Through if (0.0..end_m).contains(&past_m) => {
                let tally = self.tally_mut(branch.id);
                (tally.stage, tally.has_stopped) = (Stage::Entered, false);
            }
            Stage::Entered | Stage::Nearly if (first_m + end_m..last_m - end_m).contains(&distance_m) => {
                self.tally_mut(branch.id).stage = Stage::Halfway;
            }
            _ if self.is_visiting(branch) && distance_m > last_m - EXIT_M.min(end_m) => {
                self.count_visit(track, branch, tell)
            }
            Stage::Halfway if distance_m > last_m - end_m => self.tally_mut(branch.id).stage = Stage::Nearly,
            _ => {}
        }
    }

    /// Only to have crossed the start of a road is not enough, unless the car is on that road now.
    fn is_visiting(&self, branch: &Branch) -> bool {
        let stage = self.tally(branch.id).stage;
        matches!(stage, Stage::Halfway | Stage::Nearly) || (stage == Stage::Entered && self.place.road == branch.id)
    }

    fn count_visit(&mut self, track: &Track, branch: &Branch, tell: &mut impl FnMut(EventKind)) {
        let is_too_many = self.has_spent(branch);
        let tally = self.tally_mut(branch.id);
        (tally.stage, tally.visits) = (Stage::Through, tally.visits.saturating_add(1));
        tell(EventKind::Visit(branch.id));
        if is_too_many {
            self.penalty_s += PENALTY_S + (-cost_s(track, branch)).max(0.0);
            tell(EventKind::Penalty(branch.id));
        }
    }

    fn serve_stop(
        &mut self,
        track: &Track,
        branch: &Branch,
        racer: usize,
        car: &Car,
        tell: &mut impl FnMut(EventKind),
    ) {
        let (Some(pit_box), Some(frame)) = (branch.box_of(racer), track.network().frame_at(self.place)) else {
            self.held_ticks = 0;
            return;
        };
        let past_m = self.place.distance_m - pit_box.distance_m;
        let aside_m = (car.map() - frame.map()).dot(frame.right()) - pit_box.lateral_m;
        let is_in_box = past_m.abs() < BOX_REACH_M && aside_m.abs() < BOX_REACH_M;
        self.is_by_its_box = (-BOX_APPROACH_M..BOX_GETAWAY_M).contains(&past_m);
        if self.held_ticks > 0 {
            self.held_ticks -= 1;
            if self.held_ticks == 0 {
                self.count_stop(branch, tell);
            }
        } else if is_in_box && car.speed_mps() < BOX_SPEED_MPS && self.may_stop_on(branch) {
            self.held_ticks = (branch.stop_s * f64::from(TICK_RATE)).ceil() as u32;
        }
    }

    fn count_stop(&mut self, branch: &Branch, tell: &mut impl FnMut(EventKind)) {
        let tally = self.tally_mut(branch.id);
        (tally.has_stopped, tally.stops) = (true, tally.stops.saturating_add(1));
        tell(EventKind::PitStop(branch.id));
    }

    /// Adds up what a car owes as it finishes.
    pub fn settle(&mut self, track: &Track, tell: &mut impl FnMut(EventKind)) {
        (self.held_ticks, self.is_by_its_box) = (0, false);
        for branch in track.branches() {
            // The finish may lie across the road, and even before the car's box.
            if self.is_visiting(branch) {
                self.count_visit(track, branch, tell);
                if self.owed(branch) > 0 && self.may_stop_on(branch) {
                    self.penalty_s += track.side_line(branch.id).map_or(branch.stop_s, |side| side.stop_cost_s);
                    self.count_stop(branch, tell);
                }
            }
            let missed = self.owed(branch);
            if missed > 0 {
                self.penalty_s += f64::from(missed) * (PENALTY_S + cost_s(track, branch).max(0.0));
                tell(EventKind::Penalty(branch.id));
            }
        }
    }
}

fn cost_s(track: &Track, branch: &Branch) -> f64 {
    track.side_line(branch.id).map_or(0.0, |side| side.cost_s())
}
