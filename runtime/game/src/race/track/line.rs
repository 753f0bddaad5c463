//! The ace's racing line.

use chicane_world::maths::at_height;
use chicane_world::{Cancel, Cancelled};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::corridor::{Rib, Surveyor};
use super::solver::{Finish, Squares};
use super::speeds::Conditions;
use super::{Path, quickest, speeds};

/// Two rounds still leave kinks in hairpins.
const ROUNDS: usize = 3;
/// How much length counts against bending, in 1/m². Length is all that matters where a corner is flat out.
const TENSION: f64 = 1e-4;
/// How often the last round is done again, for a line that grazes something between two ribs.
const MOST_REPAIRS: usize = 3;

/// The quickest way round that the optimiser finds, and how fast to take it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RacingLine {
    /// Where the middle of the car goes, laid on the ground.
    pub path: Path,
    /// At each point of the path.
    pub speeds_mps: Vec<f64>,

    pub(crate) curvatures: Vec<f64>,
    pub(crate) ribs: Vec<Rib>,
}

/// A line that has had every round of straightening but the last, with the corridor round it.
pub(super) struct Draft {
    path: Path,
    ribs: Vec<Rib>,
}

impl Draft {
    /// Each round straightens the line of the one before, within a corridor measured from that line.
    pub fn along(route: &Path, surveyor: &Surveyor, cancel: &Cancel) -> Result<Self, Cancelled> {
        let mut path = route.resampled(surveyor.rib_spacing_m());
        for _ in 1..ROUNDS {
            cancel.check()?;
            let ribs = surveyor.ribs(&path, Finish::Rough);
            let straighter = shifted(&path, &least_bending(&path, &surveyor.held(&path, &ribs), Finish::Rough));
            path = surveyor.laid_on_ground(&straighter).resampled(surveyor.rib_spacing_m());
        }
        Ok(Self { ribs: surveyor.ribs(&path, Finish::Fine), path })
    }

    /// The last round of straightening, and from that the line of least time.
    pub fn finish(mut self, surveyor: &Surveyor, cancel: &Cancel) -> Result<RacingLine, Cancelled> {
        let straight_m = straighten(&self.path, &surveyor.held(&self.path, &self.ribs));
        let straight = surveyor.laid_on_ground(&shifted(&self.path, &straight_m));
        // To start from, a line that grazes will do.
        let grazes = surveyor.fend_off(&straight, &straight_m, &mut self.ribs);
        let (straight, conditions) = self.line(straight, &straight_m, surveyor);
        let (quick, quick_m) = self.clear_of_grazes(surveyor, cancel, |path, ribs| {
            quicken(path, ribs, &straight_m, &straight.speeds_mps, &conditions)
        })?;
        let (quick, _) = self.line(quick, &quick_m, surveyor);
        if quick.lap_time_s() < straight.lap_time_s() {
            return Ok(quick);
        }
        // The optimiser knows the ground only under the line that it starts from.
        if !grazes {
            return Ok(straight);
        }
        let (straight, straight_m) = self.clear_of_grazes(surveyor, cancel, straighten)?;
        let (straight, _) = self.line(straight, &straight_m, surveyor);
        Ok(if quick.lap_time_s() < straight.lap_time_s() { quick } else { straight })
    }

    /// The path that `solve` shifts this one to, with those shifts.
    fn clear_of_grazes(
        &mut self,
        surveyor: &Surveyor,
        cancel: &Cancel,
        solve: impl Fn(&Path, &[Rib]) -> Vec<f64>,
    ) -> Result<(Path, Vec<f64>), Cancelled> {
        let mut repairs = 0;
        loop {
            cancel.check()?;
            let shifts_m = solve(&self.path, &surveyor.held(&self.path, &self.ribs));
            let path = surveyor.laid_on_ground(&shifted(&self.path, &shifts_m));
            if repairs == MOST_REPAIRS || !surveyor.fend_off(&path, &shifts_m, &mut self.ribs) {
                return Ok((path, shifts_m));
            }
            repairs += 1;
        }
    }

    fn line(&self, path: Path, shifts_m: &[f64], surveyor: &Surveyor) -> (RacingLine, Vec<Conditions>) {
        let (mut ribs, mut conditions) = (self.ribs.clone(), surveyor.conditions(&path));
        for (rib, shift_m) in ribs.iter_mut().zip(shifts_m) {
            rib.recentre(*shift_m);
        }
        (RacingLine::along(path, ribs, &mut conditions), conditions)
    }
}

impl RacingLine {
    /// Plans the speeds of a path, which may lower the top speeds in `conditions`.
    pub(super) fn along(path: Path, ribs: Vec<Rib>, conditions: &mut [Conditions]) -> Self {
        let curvatures = path.curvatures();
        let speeds_mps = speeds::profile(&path, &curvatures, conditions);

        Self { path, speeds_mps, curvatures, ribs }
    }

    /// Whether a stored line can be followed without harm.
    pub(super) fn is_sound(&self) -> bool {
        let count = self.path.len();
        self.path.is_sound()
            && [self.speeds_mps.len(), self.curvatures.len(), self.ribs.len()] == [count; 3]
            && self.speeds_mps.iter().chain(&self.curvatures).all(|figure| figure.is_finite())
            && self.ribs.iter().all(|rib| rib.room_m[0] <= rib.room_m[1])
    }

    /// The time of a flying lap at the planned speeds.
    pub fn lap_time_s(&self) -> f64 {
        let mean_mps = |index| (self.speeds_mps[index] + self.speeds_mps[self.path.after(index)]) / 2.0;
        (0..self.path.legs()).map(|index| self.path.leg_m(index) / mean_mps(index)).sum()
    }

    /// The planned time from its start to a distance along it.
    pub(super) fn time_to_s(&self, distance_m: f64) -> f64 {
        let leg_s =
            |index| 2.0 * self.path.leg_m(index) / (self.speeds_mps[index] + self.speeds_mps[self.path.after(index)]);
        let (last, share) = self.path.leg_at(distance_m);
        (0..last).map(leg_s).sum::<f64>() + leg_s(last) * share
    }

    /// The planned speed and the curvature at a distance.
    pub(crate) fn plan_at(&self, distance_m: f64) -> (f64, f64) {
        self.plan_on(self.path.leg_at(distance_m))
    }

    /// The same for a leg and a share of it.
    pub(crate) fn plan_on(&self, (index, share): (usize, f64)) -> (f64, f64) {
        let (next, share) = (self.path.after(index), share.clamp(0.0, 1.0));
        let blend = |values: &[f64]| values[index] + (values[next] - values[index]) * share;
        (blend(&self.speeds_mps), blend(&self.curvatures))
    }

    /// The lateral range that is clear all the way for `length_m` from the point `index`.
    pub(crate) fn room_m(&self, index: usize, length_m: f64) -> [f64; 2] {
        let count = (length_m / self.path.leg_m(index).max(1.0)) as usize + 2;
        let rooms_m = self.path.onwards(index).take(count).map(|index| self.ribs[index].room_m);
        rooms_m.fold([f64::MIN, f64::MAX], |a, b| [a[0].max(b[0]), a[1].min(b[1])])
    }

    /// The point `lateral_m` to the right of the line.
    pub(crate) fn beside(&self, distance_m: f64, lateral_m: f64) -> DVec3 {
        let leg = self.path.leg_at(distance_m);
        self.path.point_on(leg) + at_height(self.path.tangent_on(leg).perp() * lateral_m, 0.0)
    }
}

/// The sideways shifts, within the ribs, that make `path` bend least.
pub(super) fn straighten(path: &Path, ribs: &[Rib]) -> Vec<f64> {
    least_bending(path, ribs, Finish::Fine)
}

fn least_bending(path: &Path, ribs: &[Rib], finish: Finish) -> Vec<f64> {
    let spacing_m = path.length_m() / path.legs() as f64;
    let right = |index| path.tangent(index).perp();
    let mut squares = Squares::new(path.len());
    for index in 0..path.legs() {
        let (before, after) = (path.before(index), path.after(index));
        let (leg, bend) = (path.leg(index), path.leg(index) - path.leg(before));
        for axis in 0..2 {
            let stretch = [(index, -right(index)[axis]), (after, right(after)[axis])];
            squares.add(TENSION / spacing_m, leg[axis], &stretch);
        }
        if before != index {
            let across = |other| right(other).dot(right(index));
            let terms = [(before, across(before)), (index, -2.0), (after, across(after))];
            squares.add(1.0 / (spacing_m * spacing_m * spacing_m), bend.dot(right(index)), &terms);
        }
    }
    squares.minimise(&ranges_m(path, ribs), finish)
}

/// The shifts of `path` that take least time. It starts from `first_m`, which give a line of these speeds and conditions.
pub(super) fn quicken(
    path: &Path,
    ribs: &[Rib],
    first_m: &[f64],
    speeds_mps: &[f64],
    conditions: &[Conditions],
) -> Vec<f64> {
    let stations = ranges_m(path, ribs).into_iter().enumerate().map(|(index, range_m)| {
        let (right, first_m) = (path.tangent(index).perp(), first_m[index]);
        conditions[index].station(
            path.map(index) + right * first_m,
            right,
            range_m.map(|end_m| end_m - first_m),
            speeds_mps[index],
        )
    });
    let further_m = quickest::shifts_m(&stations.collect::<Vec<_>>(), path.is_closed());
    first_m.iter().zip(further_m).map(|(first_m, further_m)| first_m + further_m).collect()
}

/// How far each point may shift.
fn ranges_m(path: &Path, ribs: &[Rib]) -> Vec<[f64; 2]> {
    let spacing_m = path.length_m() / path.legs() as f64;
    let ranges_m = ribs.iter().enumerate().map(|(index, rib)| {
        // Ribs cross at the middle of a turn, so a point must stay well short of it.
        let [left_m, right_m] = rib.room_m;
        let turn = path.tangent(path.before(index)).perp_dot(path.tangent(path.after(index)));
        let inward_m = spacing_m / turn.abs().max(f64::EPSILON);
        if turn > 0.0 {
            [left_m, right_m.min(inward_m).max(left_m)]
        } else {
            [left_m.max(-inward_m).min(right_m), right_m]
        }
    });
    ranges_m.collect()
}

pub(super) fn shifted(path: &Path, shifts_m: &[f64]) -> Path {
    let points = path
        .points()
        .iter()
        .zip(shifts_m)
        .enumerate()
        .map(|(index, (point, shift_m))| *point + at_height(path.tangent(index).perp() * *shift_m, 0.0));
    Path::new(points.collect(), path.is_closed())
}
