//! How far round the lap a place on any road counts as being.
//!
//! Within a junction a side road keeps pace with its parent, so a car has the same progress on either. Between its two
//! noses, its length is spread evenly over the rest of what it bypasses.

use chicane_formats::Id;

use super::{Mouth, Network, NetworkRoad, RoadPlace};
use crate::maths::lerp;

/// The least progress for each metre within a junction. A T would otherwise make none.
const LEAST_PACE: f64 = 0.01;
/// The most of a bypass that its two junctions take.
const MOST_JUNCTION_SHARE: f64 = 0.98;

/// The stretch of the main road that a side road stands in for. On a closed road it may run on past the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bypass {
    /// Along the main road.
    pub start_m: f64,
    /// Of the main road.
    pub length_m: f64,
    /// How much of it the junction at each end takes.
    junctions_m: [f64; 2],
}

impl NetworkRoad {
    /// The progress that is made from the road's start to a distance along it.
    pub(super) fn gained_m(&self, distance_m: f64) -> f64 {
        self.stations_m().map_or(distance_m, |[along_m, gained_m]| convert(distance_m, along_m, gained_m))
    }

    /// The inverse of [`Self::gained_m`].
    pub(super) fn distance_gaining_m(&self, progress_m: f64) -> f64 {
        self.stations_m().map_or(progress_m, |[along_m, gained_m]| convert(progress_m, gained_m, along_m))
    }

    /// Its start, its noses and its end: as distances along it, and as progress.
    fn stations_m(&self) -> Option<[[f64; 4]; 2]> {
        let Bypass { length_m, junctions_m: [leaving_m, joining_m], .. } = self.bypass?;
        let along_m = [0.0, self.apart_m[0], self.apart_m[1], self.road.length_m()];
        Some([along_m, [0.0, leaving_m, length_m - joining_m, length_m]])
    }
}

/// Takes a value from one rising scale to another, and holds it at their ends.
fn convert(value: f64, from: [f64; 4], to: [f64; 4]) -> f64 {
    let step = from[1..3].partition_point(|station| *station <= value);
    let share = (value - from[step]) / (from[step + 1] - from[step]).max(f64::MIN_POSITIVE);
    lerp(to[step], to[step + 1], share.clamp(0.0, 1.0))
}

fn loops_back(leaves: RoadPlace, joins: RoadPlace) -> bool {
    joins.road == leaves.road && joins.distance_m <= leaves.distance_m
}

impl Network {
    /// How far along the main road a place counts as being. It rises steadily along any way, and is the same on both
    /// roads within a junction. `None` on a side road that has no [`Bypass`].
    pub fn progress_m(&self, place: RoadPlace) -> Option<f64> {
        let member = self.get(place.road)?;
        if member.role.is_none() {
            return Some(place.distance_m);
        }
        Some(self.main().road.confine(member.bypass?.start_m + member.gained_m(place.distance_m)))
    }

    /// The inverse of [`Self::progress_m`] on one side road. `None` if it doesn't bypass that part of the main road.
    pub fn distance_at_progress_m(&self, road: Id, progress_m: f64) -> Option<f64> {
        let member = self.get(road)?;
        let bypass = member.bypass?;
        let ahead_m = self.ahead_m(bypass.start_m, progress_m);
        (0.0..=bypass.length_m).contains(&ahead_m).then(|| member.distance_gaining_m(ahead_m))
    }

    /// From one distance along the main road on to another. On a lap it is never negative.
    pub(crate) fn ahead_m(&self, from_m: f64, to_m: f64) -> f64 {
        let main = &self.main().road;
        if main.is_closed() { main.wrap(to_m - from_m) } else { to_m - from_m }
    }

    pub(super) fn bypass_of(&self, side: &NetworkRoad) -> Option<Bypass> {
        let (main, leaves) = (&self.main().road, side.leaves?);
        let start_m = self.progress_m(leaves.parent)?;
        let length_m = match side.joins.map(|mouth| mouth.parent) {
            None if main.is_closed() => return None,
            None => (main.length_m() - start_m).max(LEAST_PACE),
            Some(joins) if joins.road != main.id() && loops_back(leaves.parent, joins) => return None,
            Some(joins) => self.ahead_m(start_m, self.progress_m(joins)?),
        };
        if length_m <= 0.0 {
            return None;
        }
        // A side road that is never clear of its parent has no middle part to take up the difference.
        let [first_nose_m, last_nose_m] = side.apart_m;
        if first_nose_m >= last_nose_m {
            let share = first_nose_m / side.road.length_m();
            let junctions_m = [share * length_m, (1.0 - share) * length_m];
            return Some(Bypass { start_m, length_m, junctions_m });
        }
        let leaving_m = self.taken_by_junction_m(side, &leaves, 0.0, first_nose_m);
        let joining_m =
            side.joins.map_or(0.0, |joins| self.taken_by_junction_m(side, &joins, side.road.length_m(), last_nose_m));
        let squeeze = (MOST_JUNCTION_SHARE * length_m / (leaving_m + joining_m)).min(1.0);
        Some(Bypass { start_m, length_m, junctions_m: [leaving_m * squeeze, joining_m * squeeze] })
    }

    /// The parent's progress between a junction and its nose. `end_m` and `nose_m` are those along the side road.
    fn taken_by_junction_m(&self, side: &NetworkRoad, mouth: &Mouth, end_m: f64, nose_m: f64) -> f64 {
        let least_m = (nose_m - end_m).abs() * LEAST_PACE;
        let Some(parent) = self.get(mouth.parent.road) else { return least_m };
        let level = parent.road.follow(side.road.frame_at(nose_m).map(), parent.road.index_at(mouth.parent.distance_m));
        let mut gained_m = parent.gained_m(level.distance_m) - parent.gained_m(mouth.parent.distance_m);
        if parent.road.is_closed() {
            let half_lap_m = parent.road.length_m() / 2.0;
            gained_m = parent.road.wrap(gained_m + half_lap_m) - half_lap_m;
        }
        (gained_m * (nose_m - end_m).signum()).max(least_m)
    }
}
