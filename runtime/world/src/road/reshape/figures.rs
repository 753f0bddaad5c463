//! The figures of a point that can be typed, though the level stores only places.

use chicane_formats::{Id, Level, SplinePoint};
use glam::DVec2;

use super::{map_of, move_to, points_of, rebuilt};
use crate::maths::{forward, heading_of, rounded, wrap_angle};
use crate::road::Road;

/// A figure of a spline point, or of the piece that starts there.
///
/// Setting one moves the next point. On an open road that no junction ends, the rest of the road goes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// How far the road turns at the point, in degrees. Positive is to the right.
    Angle,
    /// The length of the straight between the corners at the piece's ends, or else the distance to the next point.
    Length,
    /// The direction to the next point, in degrees clockwise from north.
    Heading,
    /// The climb to the next point, in per cent of the piece's length.
    Grade,
}

/// A point, and its neighbours where the road leads to them.
struct Around {
    index: usize,
    before: Option<DVec2>,
    here: SplinePoint,
    next: SplinePoint,
}

impl Around {
    fn of(level: &Level, road: &Road, point: Id) -> Option<Self> {
        let (points, index) = (level.road_by_id(road.id())?.points(), road.piece_index(point)?);
        let at = |index: usize| points.get(if road.is_closed() { index % points.len().max(1) } else { index }).copied();
        let previous = index.checked_sub(1).or(points.len().checked_sub(1).filter(|_| road.is_closed()));
        Some(Self {
            index,
            before: previous.and_then(at).map(|point| map_of(&point)),
            here: at(index)?,
            next: at(index + 1)?,
        })
    }

    fn chord(&self) -> DVec2 {
        map_of(&self.next) - map_of(&self.here)
    }
}

impl Figure {
    /// Its value, if the point has one.
    pub fn of(self, level: &Level, road: &Road, point: Id) -> Option<f64> {
        let around = Around::of(level, road, point)?;
        let heading_rad = heading_of(around.chord());
        Some(match self {
            Self::Angle => wrap_angle(heading_rad - heading_of(map_of(&around.here) - around.before?)).to_degrees(),
            Self::Length => road.straight_m(point).unwrap_or(around.chord().length()),
            Self::Heading => heading_rad.to_degrees().rem_euclid(360.0),
            Self::Grade => 100.0 * (around.next.y_m - around.here.y_m) / road.piece(point)?.length_m.max(0.01),
        })
    }

    /// Gives the point this value.
    pub fn set(self, level: &mut Level, road: &Road, point: Id, value: f64) {
        /// Moving a point changes its corner, which changes the straight again, by less each time.
        const ROUNDS: usize = 24;
        let mut built = None;
        for _ in 0..if self == Self::Length { ROUNDS } else { 1 } {
            let road = built.as_deref().unwrap_or(road);
            let Some((now, around)) = self.of(level, road, point).zip(Around::of(level, road, point)) else { return };
            if (value - now).abs() < 1e-3 {
                return;
            }
            self.change(level, road, &around, value - now);
            built = rebuilt(level, road);
        }
    }

    fn change(self, level: &mut Level, road: &Road, around: &Around, gain: f64) {
        let (pivot, chord) = (map_of(&around.here), around.chord());
        let takes_the_rest =
            !road.is_closed() && level.junction(road.id(), chicane_formats::network::End::Joins).is_none();
        let Some(points) = points_of(level, road) else { return };
        let next = (around.index + 1) % points.len();
        let moved = if takes_the_rest { &mut points[next..] } else { &mut points[next..=next] };
        let ids: Vec<Id> = moved.iter().map(|point| point.id).collect();
        for point in moved {
            match self {
                Self::Angle | Self::Heading => {
                    let away = map_of(point) - pivot;
                    move_to(point, pivot + forward(heading_of(away) + gain.to_radians()) * away.length());
                }
                Self::Length => {
                    move_to(point, map_of(point) + chord.normalize_or_zero() * gain.max(1.0 - chord.length()))
                }
                Self::Grade => point.y_m = rounded(point.y_m + gain / 100.0 * road.pieces()[around.index].length_m, 3),
            }
        }
        for id in ids.into_iter().filter(|_| matches!(self, Self::Angle | Self::Heading)) {
            level.change_point_form(id, |form| {
                form.heading_deg =
                    form.heading_deg.map(|heading_deg| rounded((heading_deg + gain).rem_euclid(360.0), 3));
            });
        }
    }
}
