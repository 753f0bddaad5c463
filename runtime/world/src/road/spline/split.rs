//! Adds a point to a spline without moving the road.
//!
//! A corner becomes two of the same radius. Anywhere else the new point changes the usual curve of its neighbours, and
//! each of them gets a trim that takes the change back.

use chicane_formats::circuit::Trim;
use chicane_formats::{Id, Level, SplinePoint};
use glam::DVec2;

use super::knots::Channels;
use super::line::Line;
use super::quintic::Motion;
use super::{Corner, Pin, Shaping, Spline};
use crate::maths::{forward, rounded, wrap_angle};
use crate::road::Road;

/// A new point can change the curve this many pieces away.
const REACH: isize = 4;
/// The least that either half of a split corner turns, if it has the arc for that.
const LEAST_HALF_RAD: f64 = 0.02;
/// A trim that moves the road by less than this is left out.
const SLIGHTEST_M: f64 = 5e-4;

/// A piece after a split. Its ends are distances from the start of the first piece that the split changed.
#[derive(Clone, Copy)]
pub(in crate::road) struct Part {
    pub id: Id,
    pub ends_m: [f64; 2],
}

/// What a piece must still be after the split.
struct Wanted {
    id: Id,
    heading_rad: f64,
    is_straight: bool,
    motions: [Motion; 2],
    rises: [Channels; 2],
}

/// Splits the piece at `index`, `along_m` from its start, with a point called `id`. Returns the changed pieces in order.
pub(in crate::road) fn split(level: &mut Level, road: &Road, index: usize, along_m: f64, id: Id) -> Option<Vec<Part>> {
    let line = road.line(index)?;
    let [lead_m, middle_m, _] = line.measured().parts_m;
    let count = road.pieces().len();
    let splitter = Splitter { road, window: window(road, index) };
    splitter.settle_corners(level);
    let (parts, changed) = match (&line.from.corner, &line.to.corner) {
        (Some(corner), _) if along_m < lead_m => splitter.split_corner(level, index, corner, lead_m + along_m, id)?,
        (_, Some(corner)) if along_m > lead_m + middle_m => {
            splitter.split_corner(level, (index + 1) % count, corner, along_m - lead_m - middle_m, id)?
        }
        _ => splitter.split_middle(level, index, along_m, id)?,
    };
    let unchanged = splitter.window.iter().filter_map(|&index| splitter.wanted(index));
    let mut wanted: Vec<Wanted> = unchanged.filter(|old| parts.iter().all(|part| part.id != old.id)).collect();
    wanted.extend(changed);
    splitter.trim(level, &wanted);
    Some(parts)
}

fn window(road: &Road, index: usize) -> Vec<usize> {
    let count = road.pieces().len() as isize;
    let near =
        (-REACH..=REACH).map(|step| index as isize + step).filter(|near| road.is_closed() || (0..count).contains(near));
    let mut window: Vec<usize> = near.map(|near| near.rem_euclid(count) as usize).collect();
    window.sort_unstable();
    window.dedup();
    window
}

struct Splitter<'road> {
    /// As it was before.
    road: &'road Road,
    /// The indices of the pieces that may change.
    window: Vec<usize>,
}

impl Splitter<'_> {
    /// Writes down the straights and the radii that only follow from the points, which the new one would change.
    fn settle_corners(&self, level: &mut Level) {
        for &index in &self.window {
            let Some(line) = self.road.line(index) else { continue };
            level.change_point_form(self.road.pieces()[index].id, |form| {
                if let Some(corner) =
                    line.corner().filter(|corner| form.radius_m == 0.0 || corner.unmet_radius_m().is_some())
                {
                    form.radius_m = rounded(corner.radius_m(), 3).min(20_000.0);
                    form.eases_m = corner.eases_m().map(|ease_m| rounded(ease_m, 3));
                }
                form.is_straight |= line.from.is_straight && line.from.corner.is_none() && line.to.corner.is_none();
            });
        }
    }

    fn wanted(&self, index: usize) -> Option<Wanted> {
        let Line { from, motions, rises, .. } = self.road.line(index)?;
        let id = self.road.pieces()[index].id;
        Some(Wanted {
            id,
            heading_rad: from.heading_rad,
            is_straight: from.is_straight,
            motions: *motions,
            rises: *rises,
        })
    }

    fn split_middle(&self, level: &mut Level, index: usize, along_m: f64, id: Id) -> Option<(Vec<Part>, Vec<Wanted>)> {
        let (line, whole) = (self.road.line(index)?, self.wanted(index)?);
        let measured = line.measured();
        let (map, heading_rad) = measured.at(along_m);
        let [values, _] = line.channels_at(along_m / measured.length_m());
        level.road_by_id_mut(self.road.id())?.points_mut()?.insert(index + 1, point(id, map, values));
        let is_straight = line.from.is_straight && line.straight_m().is_some();
        if line.from.is_straight {
            level.change_point_form(id, |form| form.is_straight = is_straight);
            level.change_point_form(whole.id, |form| form.is_straight = is_straight && form.radius_m == 0.0);
        }

        let t = measured.parameter_at(along_m);
        let parts =
            vec![Part { id: whole.id, ends_m: [0.0, along_m] }, Part { id, ends_m: [along_m, measured.length_m()] }];
        let halves = [(whole.heading_rad, [0.0, t]), (heading_rad, [t, 1.0])];
        let wanted = parts.iter().zip(halves).map(|(part, (heading_rad, ends))| Wanted {
            id: part.id,
            heading_rad,
            is_straight,
            motions: measured.curve.part(ends),
            rises: self.rises(index, part),
        });
        let wanted = wanted.collect();
        Some((parts, wanted))
    }

    /// `at_m` is from the corner's own start. A clothoid can't be split, so the place is brought onto the arc.
    fn split_corner(
        &self,
        level: &mut Level,
        index: usize,
        corner: &Corner,
        at_m: f64,
        id: Id,
    ) -> Option<(Vec<Part>, Vec<Wanted>)> {
        let pieces = self.road.pieces();
        let previous = (index + pieces.len() - 1) % pieces.len();
        let ([ease_in_m, ease_out_m], length_m) = (corner.eases_m(), corner.length_m());
        let margin_m = (corner.radius_m() * LEAST_HALF_RAD).min((length_m - ease_in_m - ease_out_m) / 2.0);
        let at_m = at_m.max(ease_in_m + margin_m).min(length_m - ease_out_m - margin_m);

        let start_m = pieces[previous].length_m - length_m / 2.0;
        let middles_m = [start_m + at_m / 2.0, start_m + at_m.midpoint(length_m)];
        let vertices = [0.0, length_m].map(|end_m| crossing(corner.at(end_m), corner.at(at_m)));
        let ids = [pieces[index].id, id];
        let [first, second] =
            [0, 1].map(|half| point(ids[half], vertices[half], self.channels_at(previous, middles_m[half])[0]));
        level.road_by_id_mut(self.road.id())?.points_mut()?.splice(index..=index, [first, second]);
        let whole = level.point_form(ids[0]);
        level.change_point_form(ids[0], |form| form.eases_m = [rounded(ease_in_m, 3), 0.0]);
        level.change_point_form(id, |form| {
            (form.radius_m, form.eases_m) = (whole.radius_m, [0.0, rounded(ease_out_m, 3)])
        });

        let parts = vec![
            Part { id: pieces[previous].id, ends_m: [0.0, middles_m[0]] },
            Part { id: ids[0], ends_m: middles_m },
            Part { id, ends_m: [middles_m[1], pieces[previous].length_m + pieces[index].length_m] },
        ];
        let mut wanted = Vec::new();
        for (part, like) in parts.iter().zip([previous, index, index]) {
            wanted.push(Wanted { id: part.id, rises: self.rises(previous, part), ..self.wanted(like)? });
        }
        Some((parts, wanted))
    }

    /// The channels, and their change for each metre, at a distance from a piece's start. It may lie on the next.
    fn channels_at(&self, first: usize, along_m: f64) -> [Channels; 2] {
        let pieces = self.road.pieces();
        let is_past = along_m > pieces[first].length_m + 1e-6;
        let (index, along_m) =
            if is_past { ((first + 1) % pieces.len(), along_m - pieces[first].length_m) } else { (first, along_m) };
        let length_m = pieces[index].length_m;
        let [values, rises] =
            self.road.line(index).map(|line| line.channels_at(along_m / length_m)).unwrap_or_default();
        [values, rises.map(|rise| rise / length_m)]
    }

    fn rises(&self, first: usize, part: &Part) -> [Channels; 2] {
        part.ends_m
            .map(|end_m| self.channels_at(first, end_m)[1].map(|slope| slope * (part.ends_m[1] - part.ends_m[0])))
    }

    /// Each step changes what the next one starts from.
    fn trim(&self, level: &mut Level, wanted: &[Wanted]) {
        if self.pair(level, wanted).iter().any(|(wanted, line)| line.from.is_straight && !wanted.is_straight) {
            for wanted in wanted {
                level.change_point_form(wanted.id, |form| form.trim = Some(form.trim.unwrap_or_default()));
            }
        }
        for (wanted, line) in self.pair(level, wanted).into_iter().filter(|(_, line)| !line.from.is_held) {
            let turn_rad = wrap_angle(wanted.heading_rad - line.from.heading_rad);
            if turn_rad.abs() > 1e-7 {
                add_to_trim(level, wanted.id, |trim| trim.turn_deg = rounded(trim.turn_deg + turn_rad.to_degrees(), 5));
            }
        }
        for (wanted, line) in self.pair(level, wanted) {
            for end in 0..2 {
                trim_motion(level, wanted, &line, end);
                trim_rises(level, wanted, &line, end);
            }
        }
    }

    /// Each wanted piece, with the line that it has now.
    fn pair<'wanted>(&self, level: &Level, wanted: &'wanted [Wanted]) -> Vec<(&'wanted Wanted, Line)> {
        let Some(plan) = level.road_by_id(self.road.id()) else { return Vec::new() };
        let mut points = plan.points().to_vec();
        let mut pins = [None; 2];
        // A junction holds its end where it was.
        let ends = [(0, 0), (points.len() - 1, self.road.pieces().len() - 1)];
        for ((end, pin), (index, old)) in chicane_formats::network::End::BOTH.into_iter().zip(&mut pins).zip(ends) {
            if let Some(Line { from, .. }) = self.road.line(old).filter(|_| level.junction(plan.id, end).is_some()) {
                points[index] = point(points[index].id, from.map, from.values);
                *pin = Some(Pin { heading_rad: from.heading_rad, curvature: from.curvature });
            }
        }
        let lines = Spline { points: &points, closed: plan.closed, shaping: &Shaping::of(level, plan), pins }.lines();
        let pairs = points.iter().zip(lines);
        pairs.filter_map(|(point, line)| Some((wanted.iter().find(|wanted| wanted.id == point.id)?, line))).collect()
    }
}

fn trim_motion(level: &mut Level, wanted: &Wanted, line: &Line, end: usize) {
    let Some(chord) = line.chord.filter(|_| !(line.from.is_straight && line.straight_m().is_some())) else { return };
    let ahead = forward(line.ends[end].1);
    let speed = (wanted.motions[end].velocity - line.motions[end].velocity).dot(ahead);
    let pull = wanted.motions[end].acceleration - line.motions[end].acceleration;
    if speed.abs().max(pull.length() / 10.0) > SLIGHTEST_M {
        add_to_trim(level, wanted.id, |trim| {
            let add = |figure: &mut f64, extra_m: f64| *figure = rounded(*figure + extra_m / chord.length_m, 6);
            add(&mut trim.speeds[end], speed);
            add(&mut trim.pulls[end][0], pull.dot(ahead));
            add(&mut trim.pulls[end][1], pull.dot(ahead.perp()));
        });
    }
}

fn trim_rises(level: &mut Level, wanted: &Wanted, line: &Line, end: usize) {
    for channel in 0..4 {
        let extra = wanted.rises[end][channel] - line.rises[end][channel];
        if extra.abs() > SLIGHTEST_M {
            add_to_trim(level, wanted.id, |trim| {
                trim.rises[end][channel] = rounded(trim.rises[end][channel] + extra, 4)
            });
        }
    }
}

fn add_to_trim(level: &mut Level, point: Id, change: impl FnOnce(&mut Trim)) {
    level.change_point_form(point, |form| change(form.trim.get_or_insert_default()));
}

/// Where two lines cross. Each is a place and a heading.
fn crossing((from, from_rad): (DVec2, f64), (to, to_rad): (DVec2, f64)) -> DVec2 {
    let (along, other) = (forward(from_rad), forward(to_rad));
    from + along * (to - from).perp_dot(other) / along.perp_dot(other)
}

fn point(id: Id, map: DVec2, [y_m, left_m, right_m, bank_rad]: Channels) -> SplinePoint {
    let [x_m, z_m] = [map.x, map.y].map(|metres| rounded(metres, 4));
    let [left_m, right_m] = [left_m, right_m].map(|width_m| rounded(width_m, 3).clamp(0.1, 200.0));
    let bank_deg = rounded(bank_rad.to_degrees(), 3).clamp(-45.0, 45.0);
    SplinePoint { id, x_m, y_m: rounded(y_m, 3), z_m, left_m, right_m, bank_deg }
}
