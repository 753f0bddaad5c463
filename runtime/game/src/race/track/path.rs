use chicane_world::maths::on_map;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// A polyline that cars follow, measured on the map. It has at least two points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    points: Vec<DVec3>,
    /// To each point, and on a closed path back to the first as well.
    distances_m: Vec<f64>,
    /// The unit direction at each point.
    tangents: Vec<DVec2>,
    closed: bool,
}

/// A place measured from a [`Path`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PathPosition {
    /// The point at which its leg starts.
    pub index: usize,
    /// It runs on past the ends of an open path.
    pub distance_m: f64,
    /// To the right.
    pub lateral_m: f64,
}

/// Keeps legs between repeated points from dividing by zero.
const SHORTEST_LEG_M: f64 = 1e-6;

impl Path {
    pub(super) fn new(mut points: Vec<DVec3>, closed: bool) -> Self {
        points.resize(points.len().max(2), points.last().copied().unwrap_or_default());
        let mut path = Self { points, distances_m: vec![0.0], tangents: Vec::new(), closed };
        let mut distance_m = 0.0;
        for index in 0..path.legs() {
            distance_m += path.leg(index).length().max(SHORTEST_LEG_M);
            path.distances_m.push(distance_m);
        }
        let tangents = (0..path.len()).map(|index| {
            let sum = path.leg(path.before(index)).normalize_or_zero() + path.leg(index).normalize_or_zero();
            sum.normalize_or(DVec2::NEG_Y)
        });
        path.tangents = tangents.collect();
        path
    }

    /// In the order that they are driven. A closed path doesn't repeat its first.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// Whether its last point leads back to its first.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// On the map, and all the way round if it is closed.
    pub fn length_m(&self) -> f64 {
        self.distances_m[self.legs()]
    }

    /// The unit map direction at a point.
    pub fn tangent(&self, index: usize) -> DVec2 {
        self.tangents[index]
    }

    pub(super) fn is_sound(&self) -> bool {
        self.points.iter().all(|point| point.is_finite()) && *self == Self::new(self.points.clone(), self.closed)
    }

    /// The points at which it turns, each moved `clear_m` to the outside of its turn, and then its end.
    pub(super) fn corners(&self, clear_m: f64) -> Vec<DVec2> {
        const STRAIGHT: f64 = 0.05;
        let corners = (1..self.len() - 1).filter_map(|index| {
            let outward = self.leg(index - 1).normalize_or_zero() - self.leg(index).normalize_or_zero();
            (outward.length() > STRAIGHT).then(|| self.map(index) + outward.normalize() * clear_m)
        });
        corners.chain([self.map(self.len() - 1)]).collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.points.len()
    }

    pub(crate) fn legs(&self) -> usize {
        self.len() - usize::from(!self.closed)
    }

    pub(crate) fn map(&self, index: usize) -> DVec2 {
        on_map(self.points[index])
    }

    pub(crate) fn distance_m(&self, index: usize) -> f64 {
        self.distances_m[index]
    }

    /// The next point. The end of an open path is its own next.
    pub(crate) fn after(&self, index: usize) -> usize {
        match index + 1 {
            next if next < self.len() => next,
            _ if self.closed => 0,
            _ => index,
        }
    }

    pub(crate) fn before(&self, index: usize) -> usize {
        index.checked_sub(1).unwrap_or(if self.closed { self.len() - 1 } else { 0 })
    }

    /// The points from `index` on, for one lap at most.
    pub(crate) fn onwards(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        (index..self.len()).chain(0..if self.closed { index } else { 0 })
    }

    pub(crate) fn leg(&self, index: usize) -> DVec2 {
        self.map(self.after(index)) - self.map(index)
    }

    pub(crate) fn leg_m(&self, index: usize) -> f64 {
        self.distances_m.get(index + 1).map_or(0.0, |end_m| end_m - self.distances_m[index])
    }

    pub(super) fn curvatures(&self) -> Vec<f64> {
        (0..self.len()).map(|index| self.curvature(index)).collect()
    }

    /// Of the circle through a point and its neighbours, in 1/m. Positive turns right.
    pub(crate) fn curvature(&self, index: usize) -> f64 {
        let (arriving, leaving) = (self.leg(self.before(index)), self.leg(index));
        let sides = arriving.length() * leaving.length() * (arriving + leaving).length();
        2.0 * arriving.perp_dot(leaving) / sides.max(SHORTEST_LEG_M)
    }

    /// How far `to_m` is ahead of `from_m`: on a closed path, by the shorter way round.
    pub(crate) fn gap_m(&self, from_m: f64, to_m: f64) -> f64 {
        let (gap_m, length_m) = (to_m - from_m, self.length_m());
        if self.closed && gap_m.abs() > length_m / 2.0 { gap_m - (gap_m / length_m).round() * length_m } else { gap_m }
    }

    /// The leg at a distance, and the share of it. The share runs on past the ends of an open path.
    pub(crate) fn leg_at(&self, mut distance_m: f64) -> (usize, f64) {
        if self.closed && !(0.0..self.length_m()).contains(&distance_m) {
            distance_m = distance_m.rem_euclid(self.length_m());
        }
        let index = self
            .guess_leg(distance_m)
            .unwrap_or_else(|| self.distances_m[1..self.legs()].partition_point(|&start_m| start_m <= distance_m));
        (index, (distance_m - self.distances_m[index]) / self.leg_m(index))
    }

    /// Legs are nearly equal, so a few corrections mostly find the one at a distance, and sooner than a search does.
    fn guess_leg(&self, distance_m: f64) -> Option<usize> {
        let (legs_per_m, mut index) = (self.legs() as f64 / self.length_m(), 0);
        for _ in 0..2 {
            index =
                ((index as f64 + (distance_m - self.distances_m[index]) * legs_per_m) as usize).min(self.legs() - 1);
        }
        let holds = |index: &usize| {
            *index < self.legs() && (self.distances_m[*index]..self.distances_m[index + 1]).contains(&distance_m)
        };
        [index, index + 1, index.saturating_sub(1)].into_iter().find(holds)
    }

    /// As [`Self::leg_at`], but quicker for a distance that is within a few legs of the point `near`.
    pub(crate) fn leg_from(&self, near: usize, distance_m: f64) -> (usize, f64) {
        const NEAR_LEGS: usize = 8;
        let first = if self.distances_m.get(near).is_some_and(|at_m| distance_m < *at_m) {
            near.saturating_sub(2)
        } else {
            near
        };
        let found = (first..self.legs()).take(NEAR_LEGS).find(|&index| distance_m < self.distances_m[index + 1]);
        match found.filter(|&index| distance_m >= self.distances_m[index]) {
            Some(index) => (index, (distance_m - self.distances_m[index]) / self.leg_m(index)),
            None => self.leg_at(distance_m),
        }
    }

    pub(crate) fn point_at(&self, distance_m: f64) -> DVec3 {
        self.point_on(self.leg_at(distance_m))
    }

    /// The same for a leg and a share of it.
    pub(crate) fn point_on(&self, (index, share): (usize, f64)) -> DVec3 {
        self.points[index].lerp(self.points[self.after(index)], share)
    }

    pub(crate) fn tangent_at(&self, distance_m: f64) -> DVec2 {
        self.tangent_on(self.leg_at(distance_m))
    }

    /// The same for a leg and a share of it.
    pub(crate) fn tangent_on(&self, (index, share): (usize, f64)) -> DVec2 {
        let blend = self.tangents[index].lerp(self.tangents[self.after(index)], share.clamp(0.0, 1.0));
        blend.normalize_or(self.tangents[index])
    }

    /// The same shape, in equal legs of about `spacing_m`.
    pub(super) fn resampled(&self, spacing_m: f64) -> Self {
        const FEWEST_LEGS: usize = 8;
        let legs = ((self.length_m() / spacing_m).round() as usize).max(FEWEST_LEGS);
        let points = (0..legs + usize::from(!self.closed)).map(|leg| self.length_m() * leg as f64 / legs as f64);
        Self::new(points.map(|distance_m| self.point_at(distance_m)).collect(), self.closed)
    }

    /// The place that is reached by sliding from the leg `last` for as long as it gets closer. A crossing can't
    /// confuse it.
    pub(crate) fn follow(&self, map: DVec2, last: usize) -> PathPosition {
        let mut index = last.min(self.legs() - 1);
        let mut gap = self.squared_gap(index, map);
        for step in [Self::after, Self::before] {
            loop {
                let next = step(self, index).min(self.legs() - 1);
                let next_gap = self.squared_gap(next, map);
                if next_gap >= gap || next_gap.is_nan() {
                    break;
                }
                (index, gap) = (next, next_gap);
            }
        }
        self.position_on(index, map)
    }

    /// The closest place of all. Height counts for most, to tell a bridge from what is beneath.
    pub(crate) fn nearest(&self, position: DVec3) -> PathPosition {
        const HEIGHT_WEIGHT: DVec3 = DVec3::new(1.0, 4.0, 1.0);
        let gaps = self.points.iter().map(|point| ((*point - position) * HEIGHT_WEIGHT).length_squared());
        let closest = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        self.follow(on_map(position), closest.map_or(0, |(index, _)| index))
    }

    /// The closest place at which it runs roughly along `direction`. A crossing can't confuse it.
    pub(super) fn nearest_along(&self, position: DVec3, direction: DVec2) -> PathPosition {
        let gap = |index: &usize| self.points[*index].distance_squared(position);
        let alike = (0..self.len()).filter(|index| self.tangents[*index].dot(direction) > 0.8);
        match alike.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            Some(index) => self.follow(on_map(position), index),
            None => self.nearest(position),
        }
    }

    fn share_of(&self, index: usize, map: DVec2) -> f64 {
        (map - self.map(index)).dot(self.leg(index)) / (self.leg_m(index) * self.leg_m(index))
    }

    fn squared_gap(&self, index: usize, map: DVec2) -> f64 {
        map.distance_squared(self.map(index) + self.leg(index) * self.share_of(index, map).clamp(0.0, 1.0))
    }

    fn position_on(&self, index: usize, map: DVec2) -> PathPosition {
        let least = if !self.closed && index == 0 { f64::MIN } else { 0.0 };
        let most = if !self.closed && index + 1 == self.legs() { f64::MAX } else { 1.0 };
        PathPosition {
            index,
            distance_m: self.distances_m[index] + self.leg_m(index) * self.share_of(index, map).clamp(least, most),
            lateral_m: self.leg(index).perp_dot(map - self.map(index)) / self.leg_m(index),
        }
    }
}
