//! Adds a point to a spline without moving the road.
//!
//! A corner becomes two of the same radius. Anywhere else the new point changes the usual curve of its neighbours, and
//! [`keep`] takes that change back.

mod keep;

use chicane_formats::{Id, IdSource, Level, SplinePoint};
use glam::DVec2;

use self::keep::Wanted;
use super::Corner;
use super::channels::{BANK, Channels, Easing};
use crate::maths::{forward, lerp, rounded};
use crate::road::Road;

/// The least that either half of a split corner turns, if it has the arc for that.
const LEAST_HALF_RAD: f64 = 0.02;
/// A new point is no nearer than this to another.
const SHORTEST_PART_M: f64 = 0.5;
/// The most that splitting a corner should raise, lower or widen the road.
const MOST_STRAY_M: f64 = 0.02;

/// A piece after a split. Its ends are distances from the start of the first piece that the split changed.
#[derive(Clone, Copy)]
pub(in crate::road) struct Part {
    pub id: Id,
    pub ends_m: [f64; 2],
}

/// What a split made.
pub(in crate::road) struct Split {
    /// The new point that is nearest to where one was asked for.
    pub point: Id,
    /// The pieces that it changed, in order.
    pub parts: Vec<Part>,
}

/// Splits the piece at `index`, `along_m` from its start. `None` if it is too short for that.
pub(in crate::road) fn split(
    level: &mut Level,
    road: &Road,
    index: usize,
    along_m: f64,
    ids: &mut IdSource,
) -> Option<Split> {
    let line = road.line(index)?;
    let [lead_m, middle_m, _] = line.measured().parts_m;
    let before = level.clone();
    let mut splitter = Splitter { level, road, ids, wanted: Vec::new() };
    let split = match (&line.from.corner, &line.to.corner) {
        (Some(corner), _) if along_m < lead_m => splitter.split_corner(index, corner, lead_m + along_m),
        (_, Some(corner)) if along_m > lead_m + middle_m => {
            splitter.split_corner((index + 1) % road.pieces().len(), corner, along_m - lead_m - middle_m)
        }
        // There is a point there already. A corner's stands off the road, so the middle of its arc is free.
        _ if along_m <= 0.0 || along_m >= road.pieces()[index].length_m => None,
        _ => splitter.split_middle(index, along_m),
    }?;
    keep::shape(splitter.level, &before, road, splitter.wanted);
    Some(split)
}

struct Splitter<'a> {
    level: &'a mut Level,
    /// As it was before.
    road: &'a Road,
    ids: &'a mut IdSource,
    /// What each part must be.
    wanted: Vec<Wanted>,
}

impl Splitter<'_> {
    fn split_middle(&mut self, index: usize, along_m: f64) -> Option<Split> {
        let (line, whole) = (self.road.line(index)?, Wanted::as_built(self.road, index)?);
        let measured = line.measured();
        let ([lead_m, middle_m, tail_m], length_m) = (measured.parts_m, measured.length_m());
        // A cut between two segments leaves every cross-section where it was.
        let count = self.road.pieces()[index].segments.len() as f64;
        if count < 2.0 {
            return None;
        }
        let along_m = (along_m / length_m * count).round().clamp(1.0, count - 1.0) * length_m / count;

        // A corner aims at its neighbours, so a curve that leads to one needs a point where the two meet.
        let is_straight = line.from.is_straight && line.straight_m().is_some();
        let (has_lead, has_tail) = (!is_straight && lead_m > 0.0, !is_straight && tail_m > 0.0);
        let mut cuts_m = Vec::new();
        cuts_m.extend(has_lead.then_some(lead_m));
        cuts_m.extend(has_tail.then_some(lead_m + middle_m));
        if cuts_m.iter().all(|cut_m| (cut_m - along_m).abs() > SHORTEST_PART_M) {
            cuts_m.push(along_m);
        }
        cuts_m.sort_by(f64::total_cmp);

        if !is_straight {
            self.drop_idle_radii(index);
        }
        let mut parts = vec![Part { id: whole.id, ends_m: [0.0, length_m] }];
        for cut_m in cuts_m {
            let (id, [values, _]) = (self.ids.fresh(), line.easing.at(cut_m / length_m));
            self.points()?.insert(index + parts.len(), point(id, measured.at(cut_m).0, values));
            parts.last_mut()?.ends_m[1] = cut_m;
            parts.push(Part { id, ends_m: [cut_m, length_m] });
        }
        for (place, part) in parts.iter().enumerate() {
            let is_first = place == 0;
            let is_straight = is_straight || (has_lead && is_first) || (has_tail && place + 1 == parts.len());
            self.level.change_point_form(part.id, |form| form.is_straight &= is_straight);
            self.wanted.push(Wanted {
                id: part.id,
                heading_rad: if is_first { whole.heading_rad } else { measured.at(part.ends_m[0]).1 },
                corner: whole.corner.filter(|_| is_first),
                is_straight,
                motions: measured.curve.part(part.ends_m.map(|end_m| measured.parameter_at(end_m).clamp(0.0, 1.0))),
                easing: self.easing(index, part.ends_m),
            });
        }
        let gap_m = |part: &&Part| (part.ends_m[0] - along_m).abs();
        let point = parts[1..].iter().min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))?.id;
        Some(Split { point, parts })
    }

    /// A radius that makes no corner, such as one at the road's end, would still make a piece's new parts straight.
    fn drop_idle_radii(&mut self, index: usize) {
        let pieces = self.road.pieces();
        for id in [index, (index + 1) % pieces.len()].map(|index| pieces[index].id) {
            if self.road.corner(id).is_none() && self.level.point_form(id).radius_m > 0.0 {
                self.level.change_point_form(id, |form| (form.radius_m, form.heading_deg) = (0.0, None));
            }
        }
    }

    /// `at_m` is from the corner's own start.
    fn split_corner(&mut self, index: usize, corner: &Corner, at_m: f64) -> Option<Split> {
        let pieces = self.road.pieces();
        let previous = (index + pieces.len() - 1) % pieces.len();
        let (length_m, [ease_in_m, ease_out_m]) = (corner.length_m(), corner.eases_m());
        if length_m < 2.0 * SHORTEST_PART_M {
            return None;
        }
        let start_m = pieces[previous].length_m - length_m / 2.0;
        let cuts_m = self.cuts_m(previous, corner, at_m, index == 0);
        // Of three corners, the middle one is still where the old one was.
        let heir = cuts_m.len() - 3;

        let mut parts = vec![Part { id: pieces[previous].id, ends_m: [0.0; 2] }];
        let mut wanted = vec![Wanted::as_built(self.road, previous)?];
        let mut points = Vec::new();
        for (place, ends_m) in cuts_m.windows(2).enumerate() {
            let (is_first, is_last) = (place == 0, place + 2 == cuts_m.len());
            let id = if place == heir { pieces[index].id } else { self.ids.fresh() };
            let middle_m = start_m + ends_m[0].midpoint(ends_m[1]);
            let vertex = crossing(corner.at(ends_m[0]), corner.at(ends_m[1]));
            points.push(point(id, vertex, self.channels_at(previous, middle_m)[0]));
            parts[place].ends_m[1] = middle_m;
            parts.push(Part { id, ends_m: [middle_m, pieces[previous].length_m + pieces[index].length_m] });
            let eases_m = [if is_first { ease_in_m } else { 0.0 }, if is_last { ease_out_m } else { 0.0 }];
            wanted.push(Wanted {
                id,
                corner: Some((corner.radius_m(), eases_m)),
                ..Wanted::as_built(self.road, index)?
            });
        }
        self.points()?.splice(index..=index, points);
        if index == 0 {
            self.points()?.rotate_left(heir);
        }
        for (place, (part, wanted)) in parts.iter().zip(wanted).enumerate() {
            if place > 0 {
                wanted.write_corner(self.level);
            }
            self.wanted.push(Wanted { easing: self.easing(previous, part.ends_m), ..wanted });
        }
        Some(Split { point: parts.last()?.id, parts })
    }

    /// The ends of the corners that one is split into, from its own start. A clothoid can't be split.
    ///
    /// Heights and widths change their curve at a corner's middle, and a lap may start there. Where that matters, a third
    /// corner keeps the middle in place.
    fn cuts_m(&self, previous: usize, corner: &Corner, at_m: f64, starts_the_lap: bool) -> Vec<f64> {
        let (length_m, [ease_in_m, ease_out_m]) = (corner.length_m(), corner.eases_m());
        let margin_m = (corner.radius_m() * LEAST_HALF_RAD).min((length_m - ease_in_m - ease_out_m) / 4.0);
        let (first_m, last_m) = (ease_in_m + margin_m, length_m - ease_out_m - margin_m);
        let start_m = self.road.pieces()[previous].length_m - length_m / 2.0;
        let stray_m = |at_m: f64| self.stray_m(previous, [start_m + at_m / 2.0, start_m + at_m.midpoint(length_m)]);

        let at_m = at_m.max(first_m).min(last_m);
        if stray_m(at_m) < MOST_STRAY_M && !starts_the_lap {
            return vec![0.0, at_m, length_m];
        }
        let least_m = first_m.max(length_m - last_m);
        let outer_m = at_m.min(length_m - at_m).min(length_m / 3.0).max(least_m);
        if length_m - 2.0 * outer_m > SHORTEST_PART_M {
            return vec![0.0, outer_m, length_m - outer_m, length_m];
        }
        vec![0.0, if stray_m(first_m) < stray_m(last_m) { first_m } else { last_m }, length_m]
    }

    /// How far an edge would move if one piece took the place of the road between two distances.
    fn stray_m(&self, first: usize, ends_m: [f64; 2]) -> f64 {
        let easing = self.easing(first, ends_m);
        let strays_m = (1..8).map(|eighth| {
            let share = f64::from(eighth) / 8.0;
            let [old, _] = self.channels_at(first, lerp(ends_m[0], ends_m[1], share));
            let [new, _] = easing.at(share);
            let [height_m, left_m, right_m, bank_rad] =
                std::array::from_fn(|channel| (new[channel] - old[channel]).abs());
            height_m + left_m.max(right_m) + bank_rad * old[1].max(old[2])
        });
        strays_m.fold(0.0, f64::max)
    }

    /// The channels, and their change for each metre, at a distance from a piece's start. It may lie on the next.
    fn channels_at(&self, first: usize, along_m: f64) -> [Channels; 2] {
        let pieces = self.road.pieces();
        let is_past = along_m > pieces[first].length_m + 1e-6;
        let (index, along_m) =
            if is_past { ((first + 1) % pieces.len(), along_m - pieces[first].length_m) } else { (first, along_m) };
        let length_m = pieces[index].length_m;
        let [values, rises] = self.road.line(index).map(|line| line.easing.at(along_m / length_m)).unwrap_or_default();
        [values, rises.map(|rise| rise / length_m)]
    }

    /// What one piece needs to take the place of the road between two distances from a piece's start.
    fn easing(&self, first: usize, ends_m: [f64; 2]) -> Easing {
        let length_m = ends_m[1] - ends_m[0];
        let twist_m = self.twist_m(first, ends_m);
        let mut easing = Easing {
            bank_holds: [twist_m[0] - ends_m[0], ends_m[1] - twist_m[1]].map(|held_m| held_m / length_m),
            ..Easing::default()
        };
        for end in 0..2 {
            let [values, slopes] = self.channels_at(first, ends_m[end]);
            (easing.values[end], easing.rises[end]) = (values, slopes.map(|slope| slope * length_m));
            easing.rises[end][BANK] = self.channels_at(first, twist_m[end])[1][BANK] * (twist_m[1] - twist_m[0]);
        }
        easing
    }

    /// The part of `ends_m` in which the bank changes, or else all of it.
    fn twist_m(&self, first: usize, ends_m: [f64; 2]) -> [f64; 2] {
        let pieces = self.road.pieces();
        let starts_m = [(first, 0.0), ((first + 1) % pieces.len(), pieces[first].length_m)];
        let twists_m = starts_m.into_iter().filter_map(|(index, start_m)| {
            let shares = self.road.line(index).filter(|line| line.easing.twists())?.easing.twist();
            Some(shares.map(|share| (start_m + share * pieces[index].length_m).clamp(ends_m[0], ends_m[1])))
        });
        twists_m.filter(|[from_m, to_m]| to_m - from_m > 0.01).reduce(|a, b| [a[0], b[1]]).unwrap_or(ends_m)
    }

    fn points(&mut self) -> Option<&mut Vec<SplinePoint>> {
        self.level.road_by_id_mut(self.road.id())?.points_mut()
    }
}

/// Where two lines cross. Each is a place and a heading.
fn crossing((from, from_rad): (DVec2, f64), (to, to_rad): (DVec2, f64)) -> DVec2 {
    let (along, other) = (forward(from_rad), forward(to_rad));
    from + along * (to - from).perp_dot(other) / along.perp_dot(other)
}

fn point(id: Id, map: DVec2, [y_m, left_m, right_m, bank_rad]: Channels) -> SplinePoint {
    // A long straight may take its direction from a short chord.
    let [x_m, z_m] = [map.x, map.y].map(|metres| rounded(metres, 5));
    let [left_m, right_m] = [left_m, right_m].map(|width_m| rounded(width_m, 3).clamp(0.1, 200.0));
    let bank_deg = rounded(bank_rad.to_degrees(), 3).clamp(-45.0, 45.0);
    SplinePoint { id, x_m, y_m: rounded(y_m, 3), z_m, left_m, right_m, bank_deg }
}
