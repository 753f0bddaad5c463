//! The polyline that every step of an import works on.

use chicane_formats::{RoadPlan, SplinePoint};
use glam::DVec2;

use crate::Road;
use crate::maths::{heading_of, lerp, wrap_angle};

/// Points closer than this are the same point.
pub(super) const SAME_POINT_M: f64 = 0.01;

/// A point of the centre line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Station {
    pub map: DVec2,
    pub height_m: f64,
    /// Left, then right.
    pub widths_m: [f64; 2],
    /// Positive raises the left edge.
    pub bank_deg: f64,
}

impl Station {
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self {
            map: self.map.lerp(other.map, share),
            height_m: lerp(self.height_m, other.height_m, share),
            widths_m: [0, 1].map(|side| lerp(self.widths_m[side], other.widths_m[side], share)),
            bank_deg: lerp(self.bank_deg, other.bank_deg, share),
        }
    }

    /// The same place, driven the other way.
    pub fn turned_round(self) -> Self {
        Self { widths_m: [self.widths_m[1], self.widths_m[0]], bank_deg: 0.0 - self.bank_deg, ..self }
    }

    pub fn spline_point(self) -> SplinePoint {
        let Self { map, height_m, widths_m: [left_m, right_m], bank_deg } = self;
        SplinePoint { x_m: map.x, y_m: height_m, z_m: map.y, left_m, right_m, bank_deg, ..SplinePoint::default() }
    }
}

/// It always has at least one point.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub points: Vec<Station>,
    pub closed: bool,
}

impl Line {
    /// A point for each of a road's segments, and one for the end of a stage. `None` if the road has no length.
    pub fn along(road: &Road) -> Option<Self> {
        let last = road.segments().len().checked_sub(1)?;
        let frames =
            road.segments().iter().map(|segment| &segment.near).chain((!road.is_closed()).then(|| road.far(last)));
        let points = frames.map(|frame| Station {
            map: frame.map(),
            height_m: frame.position.y,
            widths_m: [frame.left_m, frame.right_m],
            bank_deg: frame.bank_rad.to_degrees(),
        });
        Some(Self { points: points.collect(), closed: road.is_closed() })
    }

    /// The index `by` points on from `index`: round a loop, and held at the ends of a stage.
    pub fn step(&self, index: usize, by: isize) -> usize {
        let (index, count) = (index as isize + by, self.points.len() as isize);
        (if self.closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) }) as usize
    }

    pub fn leg_count(&self) -> usize {
        self.points.len() - usize::from(!self.closed)
    }

    /// From a point to the next.
    pub fn leg(&self, index: usize) -> DVec2 {
        self.points[self.step(index, 1)].map - self.points[index].map
    }

    pub fn leg_lengths_m(&self) -> impl Iterator<Item = f64> + '_ {
        (0..self.leg_count()).map(|index| self.leg(index).length())
    }

    pub fn length_m(&self) -> f64 {
        self.leg_lengths_m().sum()
    }

    /// The unit vector along the line at a point.
    pub fn direction(&self, index: usize) -> DVec2 {
        (self.points[self.step(index, 1)].map - self.points[self.step(index, -1)].map).normalize_or_zero()
    }

    /// The turn at a point, seen from `reach` points either side. Positive is to the right.
    pub fn turn_rad(&self, index: usize, reach: isize) -> f64 {
        let [before, here, after] = [-reach, 0, reach].map(|by| self.points[self.step(index, by)].map);
        if before == here || here == after {
            0.0
        } else {
            wrap_angle(heading_of(after - here) - heading_of(here - before))
        }
    }

    /// Turns it round. A loop keeps its start.
    pub fn reverse(&mut self) {
        self.points[usize::from(self.closed)..].reverse();
        for point in &mut self.points {
            *point = point.turned_round();
        }
    }

    /// Lines end to end. Where one starts at the end of the last, that point is kept once.
    pub fn joining(parts: impl Iterator<Item = Vec<Station>>, closed: bool) -> Self {
        let mut points: Vec<Station> = Vec::new();
        for part in parts {
            let repeats = points.last().is_some_and(|last| last.map.distance(part[0].map) < SAME_POINT_M);
            points.extend(&part[usize::from(repeats)..]);
        }
        Self { points, closed }
    }

    /// A ring as an open line that ends at its start.
    pub fn opened(&self) -> Self {
        let again = self.points.first().filter(|_| self.closed);
        Self { points: self.points.iter().chain(again).copied().collect(), closed: false }
    }

    /// The same ring, from a distance along it.
    pub fn started_at(&self, start_m: f64) -> Self {
        let open = self.opened();
        let distances_m: Vec<f64> = open.distances_m().collect();
        let parts = [(start_m, open.length_m()), (0.0, start_m)].into_iter();
        Self::joining(parts.map(|(from_m, to_m)| open.part(&distances_m, from_m, to_m).points), true)
    }

    /// How far along it each point is.
    pub fn distances_m(&self) -> impl Iterator<Item = f64> + '_ {
        (0..self.points.len())
            .scan(0.0, |sum_m, index| Some(std::mem::replace(sum_m, *sum_m + self.leg(index).length())))
    }

    /// The place at a distance along an open line, given its [`Self::distances_m`].
    pub fn station_at(&self, distances_m: &[f64], distance_m: f64) -> Station {
        match distances_m.partition_point(|&point_m| point_m <= distance_m) {
            0 => self.points[0],
            next if next == self.points.len() => self.points[next - 1],
            next => {
                let share = (distance_m - distances_m[next - 1]) / (distances_m[next] - distances_m[next - 1]);
                self.points[next - 1].towards(self.points[next], share)
            }
        }
    }

    /// The stretch of an open line between two distances, given its [`Self::distances_m`].
    pub fn part(&self, distances_m: &[f64], from_m: f64, to_m: f64) -> Self {
        let [first, last] = [from_m + SAME_POINT_M, to_m - SAME_POINT_M]
            .map(|end_m| distances_m.partition_point(|&point_m| point_m < end_m));
        let mut points = vec![self.station_at(distances_m, from_m)];
        points.extend(&self.points[first..last.max(first)]);
        points.push(self.station_at(distances_m, to_m));
        Self { points, closed: false }
    }

    /// The same line with equal legs of about `spacing_m`.
    pub fn resampled(&self, spacing_m: f64) -> Self {
        let length_m = self.length_m();
        let count = ((length_m / spacing_m).round() as usize).max(3);
        let (mut leg, mut leg_start_m) = (0, 0.0);
        let points = (0..count + usize::from(!self.closed)).map(|index| {
            let wanted_m = length_m * index as f64 / count as f64;
            while leg + 1 < self.leg_count() && leg_start_m + self.leg(leg).length() < wanted_m {
                leg_start_m += self.leg(leg).length();
                leg += 1;
            }
            let share = (wanted_m - leg_start_m) / self.leg(leg).length().max(f64::EPSILON);
            self.points[leg].towards(self.points[self.step(leg, 1)], share)
        });
        Self { points: points.collect(), closed: self.closed }
    }

    /// A Gaussian average around a point, `sigma` points wide. It narrows towards a stage's ends, which stay put.
    pub fn blurred(&self, index: usize, sigma: f64) -> Station {
        let room = if self.closed { self.points.len() / 2 } else { index.min(self.points.len() - 1 - index) };
        let reach = ((3.0 * sigma).ceil() as usize).min(room) as isize;
        let (mut mean, mut total) = (self.points[index], 0.0);
        for by in -reach..=reach {
            let weight = libm::exp(-0.5 * (by * by) as f64 / (sigma * sigma));
            total += weight;
            mean = mean.towards(self.points[self.step(index, by)], weight / total);
        }
        mean
    }

    /// Lowers `values`, one for each point, until none is more than `slope` above its neighbour.
    pub fn limit_slope(&self, values: &mut [f64], slope: f64) {
        let count = values.len();
        // Twice round, so that a dip just before a loop's start reaches past it.
        let forward = (0..2 * count).map(|index| (index % count, -1));
        let backward = (0..2 * count).rev().map(|index| (index % count, 1));
        for (index, by) in forward.chain(backward) {
            values[index] = values[index].min(values[self.step(index, by)] + slope);
        }
    }
}

/// The road that the level format makes of these points.
pub(super) fn road_through(points: Vec<SplinePoint>, closed: bool) -> Road {
    Road::of_plan(&RoadPlan::from_points(Default::default(), points, closed))
}

/// The index of the largest value in each run of positive ones. Runs less than `gap` apart count as one.
pub(super) fn peaks(values: &[f64], gap: usize) -> Vec<usize> {
    let positive: Vec<usize> = (0..values.len()).filter(|&index| values[index] > 0.0).collect();
    let runs = positive.chunk_by(|a, b| b - a <= gap);
    runs.filter_map(|run| run.iter().copied().max_by(|&a, &b| values[a].total_cmp(&values[b]))).collect()
}
