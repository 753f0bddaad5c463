//! What ties the line of a side road to the lines that it leaves and joins, and to that road's rules.

use chicane_world::World;
use chicane_world::maths::on_map;
use chicane_world::network::{Network, RoadPlace, Way};

use super::branch::Branch;
use super::corridor::Rib;
use super::speeds::Conditions;
use super::{Path, PathPosition, RacingLine};

/// This many points at each end lie on the other line, so that the two share a direction and a curve.
const PINNED_POINTS: usize = 4;
/// The gap that a line leaves to a car that is in its box.
const BOX_GAP_M: f64 = 0.8;

/// A place on a line that was made earlier.
#[derive(Clone, Copy)]
pub(super) struct Tie<'track> {
    pub line: &'track RacingLine,
    pub place: PathPosition,
}

pub(super) struct Splice<'track> {
    /// The lap's, and not the way's.
    pub world: &'track World,
    pub branches: &'track [Branch],
    /// The open way that the line follows.
    pub way: &'track Way,
    /// At its start and its end.
    pub ties: [Option<Tie<'track>>; 2],
}

impl Splice<'_> {
    /// Narrows the ribs of `path` to where the line must go. A car may still use all of their room.
    pub fn hold(&self, path: &Path, ribs: &mut [Rib]) {
        self.keep_clear_of_boxes(path, ribs);
        let ends = [0..PINNED_POINTS, path.len() - PINNED_POINTS..path.len()];
        for (tie, points) in self.ties.into_iter().zip(ends) {
            let Some(Tie { line, place }) = tie else { continue };
            for index in points {
                let beside = line.path.follow(path.map(index), place.index);
                let squareness = line.path.tangent_at(beside.distance_m).dot(path.tangent(index));
                ribs[index].confine([-beside.lateral_m / squareness.max(0.5); 2]);
            }
        }
    }

    /// Whether a distance along the way is on a side road, and clear of that road's junctions and of the way's own.
    pub fn is_between_noses(&self, way_m: f64) -> bool {
        let place = self.way.place_at(way_m);
        let is_within = |branch: &Branch| (branch.noses_m[0]..branch.noses_m[1]).contains(&place.distance_m);
        let turns_off_here = |branch: &Branch| {
            let [first_m, last_m] = branch.noses_m;
            let mouths = [(Some(branch.leaves), first_m), (branch.joins, branch.length_m - last_m)];
            mouths.into_iter().any(|(mouth, reach_m)| {
                let mouth = mouth.filter(|mouth| mouth.road == place.road);
                mouth.is_some_and(|mouth| (mouth.distance_m - place.distance_m).abs() < reach_m)
            })
        };
        self.branches.iter().any(|branch| branch.id == place.road && is_within(branch))
            && !self.branches.iter().any(|branch| turns_off_here(branch) && self.way.takes(branch.id))
    }

    fn keep_clear_of_boxes(&self, path: &Path, ribs: &mut [Rib]) {
        let clear_m = 2.0 * self.world.level.settings.car.radius_m + BOX_GAP_M;
        for branch in self.branches.iter().filter(|branch| self.way.takes(branch.id)) {
            for pit_box in &branch.boxes {
                let on_lane = RoadPlace::new(branch.id, pit_box.distance_m);
                let Some(level) = place_on(path, self.way, self.world.network(), on_lane) else { continue };
                let place = path.follow(on_map(pit_box.pose.position), level.index);
                ribs[place.index].confine(match pit_box.lateral_m > 0.0 {
                    true => [f64::MIN, place.lateral_m - clear_m],
                    false => [place.lateral_m + clear_m, f64::MAX],
                });
            }
        }
    }

    /// Lowers the top speed to each limit on the way, and at each end to the other line's speed.
    pub fn limit_speeds(&self, path: &Path, conditions: &mut [Conditions]) {
        let mut limit = |index: usize, limit_mps: f64| {
            let top_mps = &mut conditions[index].limits.top_speed_mps;
            *top_mps = top_mps.min(limit_mps);
        };
        for leg in self.way.legs() {
            let Some(branch) = self.branches.iter().find(|branch| branch.id == leg.road) else { continue };
            let ends_m = [leg.from_m.max(branch.noses_m[0]), leg.to_m.min(branch.noses_m[1])];
            let ends =
                ends_m.map(|end_m| place_on(path, self.way, self.world.network(), RoadPlace::new(leg.road, end_m)));
            if let (Some(limit_mps), [Some(from), Some(to)]) = (branch.limit_mps, ends) {
                for index in from.index..=path.after(to.index) {
                    limit(index, limit_mps);
                }
            }
        }
        for (tie, index) in self.ties.into_iter().zip([0, path.len() - 1]) {
            if let Some(Tie { line, place }) = tie {
                limit(index, line.plan_at(place.distance_m).0);
            }
        }
    }
}

/// The place on `path`, which runs the length of `way`, that is level with a place on a road. `None` off the way.
pub(super) fn place_on(path: &Path, way: &Way, network: &Network, place: RoadPlace) -> Option<PathPosition> {
    let share = way.distance_of(place)? / way.length_m();
    Some(path.follow(network.frame_at(place)?.map(), path.leg_at(share * path.length_m()).0))
}
