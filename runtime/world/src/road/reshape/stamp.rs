//! Ready-made corners.

use chicane_formats::{Anchor, Id, IdSource, Level, SplinePoint};
use glam::DVec2;

use super::{ReshapeError, move_to, points_of, rebuilt};
use crate::maths::{forward, heading_of};
use crate::road::edit::{insert_point, point_at};
use crate::road::{Frame, Road};

/// The straight that a stamp leaves at each of its ends.
const LEAD_M: f64 = 15.0;
/// The least that it leaves of its piece at each end.
const MARGIN_M: f64 = 2.0;

/// A few corners that are added in one go. They are ordinary points afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stamp {
    /// Half a circle of 25 m.
    Hairpin,
    /// A step aside and back, with radii of 20 m.
    Chicane,
    /// Bends of 70 m that change hands three times.
    Esses,
}

impl Stamp {
    /// Its corners: each one's metres ahead and aside, and its radius. All but an end's hairpin come back to the line.
    fn corners(self, is_at_the_end: bool) -> &'static [[f64; 3]] {
        match self {
            Self::Hairpin if is_at_the_end => &[[25.0, 0.0, 25.0], [25.0, 50.0, 25.0]],
            Self::Hairpin => &[[35.0, 0.0, 35.0], [35.0, 140.0, 25.0], [85.0, 140.0, 25.0], [85.0, 0.0, 35.0]],
            Self::Chicane => &[[10.0, 0.0, 20.0], [42.0, 24.0, 20.0], [74.0, 0.0, 20.0]],
            Self::Esses => &[[20.0, 0.0, 70.0], [80.0, 28.0, 70.0], [170.0, -28.0, 70.0], [230.0, 0.0, 70.0]],
        }
    }

    /// Adds it round `distance_m`, or as near as that piece has room. From an open road's length on, it extends the road.
    ///
    /// It goes first to the right, or with `to_the_left` to the left. Returns its corners' ids.
    pub fn apply(
        self,
        level: &mut Level,
        road: &Road,
        distance_m: f64,
        to_the_left: bool,
        ids: &mut IdSource,
    ) -> Result<Vec<Id>, ReshapeError> {
        let is_spline = level.road_by_id(road.id()).is_some_and(|plan| !plan.points().is_empty());
        let last = road.pieces().last().filter(|_| is_spline && !road.is_empty()).ok_or(ReshapeError::NotASpline)?;
        let is_at_the_end = !road.is_closed() && distance_m >= road.length_m();
        let corners = self.corners(is_at_the_end);
        let length_m = corners[0][0] + corners[corners.len() - 1][0] + 2.0 * LEAD_M;
        let (after, [start, end]) = match is_at_the_end {
            true => (last.id, [road.frame_at(road.length_m()); 2]),
            false => make_room(level, road, distance_m, length_m, ids)?,
        };

        let heading_rad = if is_at_the_end { start.heading_rad } else { heading_of(end.map() - start.map()) };
        let (ahead, sign) = (forward(heading_rad), if to_the_left { -1.0 } else { 1.0 });
        let place =
            |ahead_m: f64, aside_m: f64| start.map() + ahead * (LEAD_M + ahead_m) + ahead.perp() * aside_m * sign;
        let mut added = Vec::new();
        for &[ahead_m, aside_m, radius_m] in corners {
            let corner = level_point(&start.towards(&end, (LEAD_M + ahead_m) / length_m), place(ahead_m, aside_m), ids);
            level.change_point_form(corner.id, |form| form.radius_m = radius_m);
            added.push(corner);
        }
        let corner_ids = added.iter().map(|corner| corner.id).collect();
        if is_at_the_end {
            let [_, aside_m, _] = corners[corners.len() - 1];
            let ahead_m = if self == Self::Hairpin { -LEAD_M } else { length_m - LEAD_M };
            added.push(level_point(&end, place(ahead_m, aside_m), ids));
        }
        let points = points_of(level, road).ok_or(ReshapeError::NotASpline)?;
        let slot = points.iter().position(|point| point.id == after).ok_or(ReshapeError::NotASpline)? + 1;
        points.splice(slot..slot, added);
        Ok(corner_ids)
    }
}

/// Puts a point at each end of `length_m` on one piece. Returns the first's id, and both cross-sections.
fn make_room(
    level: &mut Level,
    road: &Road,
    distance_m: f64,
    length_m: f64,
    ids: &mut IdSource,
) -> Result<(Id, [Frame; 2]), ReshapeError> {
    let index = road.segments()[road.index_at(distance_m)].piece as usize;
    let piece = &road.pieces()[index];
    let half_m = |index: usize| {
        road.corner(road.pieces()[index % road.pieces().len()].id).map_or(0.0, |corner| corner.length_m() / 2.0)
    };
    let (lead_m, tail_m) = (half_m(index), half_m(index + 1));
    let spare_m = piece.length_m - lead_m - tail_m - length_m;
    if spare_m < 2.0 * MARGIN_M {
        return Err(ReshapeError::NoRoom(piece.length_m - spare_m + 2.0 * MARGIN_M));
    }
    let first_m = piece.start_m + lead_m;
    let start_m = (distance_m - length_m / 2.0).clamp(first_m + MARGIN_M, first_m + spare_m - MARGIN_M);
    let ends_m = [start_m, start_m + length_m];
    let second = insert_point(level, road, ends_m[1], ids).ok_or(ReshapeError::NotASpline)?;
    let split = rebuilt(level, road).ok_or(ReshapeError::NotASpline)?;

    let first = insert_point(level, &split, ends_m[0], ids).ok_or(ReshapeError::NotASpline)?;

    let split = rebuilt(level, road).ok_or(ReshapeError::NotASpline)?;
    let [start, end] = [first, second].map(|piece| split.frame_of(Anchor { piece, along: 0.0 }).unwrap_or_default());
    level.change_point_form(first, |form| form.trim = None);
    Ok((first, [start, end]))
}

fn level_point(like: &Frame, map: DVec2, ids: &mut IdSource) -> SplinePoint {
    let mut point = SplinePoint { bank_deg: 0.0, ..point_at(like, ids.fresh()) };
    move_to(&mut point, map);
    point
}
