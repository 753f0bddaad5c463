//! Settles, for each point, all that the pieces on either side of it must agree on.

use std::sync::Arc;

use chicane_formats::SplinePoint;
use glam::DVec2;

use super::bend::Bend;
use super::channels::{BANK, Channels};
use super::corner::{self, Corner};
use super::{Spline, faithful};
use crate::maths::{heading_of, wrap_angle};
use crate::memo::key_of_bits;

/// Points closer than this on the map have no road between them.
pub(super) const SHORTEST_CHORD_M: f64 = 0.01;

/// The straight line from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chord {
    pub length_m: f64,
    pub heading_rad: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Knot {
    pub map: DVec2,
    /// Of no account at a corner.
    pub heading_rad: f64,
    pub curvature: f64,
    pub values: Channels,
    /// The change of each channel for each metre.
    pub slopes: Channels,
    pub corner: Option<Arc<Corner>>,
    /// Something other than its neighbours' places has set its direction.
    pub is_held: bool,
    /// That was a handle or a junction.
    pub is_aimed: bool,
    /// The pieces on either side take no curvature from it.
    pub is_free: bool,
    /// To the next point. `None` where no road leads there.
    pub chord: Option<Chord>,
    /// Whether the road to the next point is meant to be straight.
    pub is_straight: bool,
}

pub(super) fn of(spline: Spline<'_>) -> Vec<Knot> {
    let mut knots: Vec<Knot> = spline.points.iter().map(Knot::at).collect();
    for index in (0..knots.len()).filter(|index| spline.closed || index + 1 < spline.points.len()) {
        knots[index].chord = Chord::between(knots[index].map, knots[spline.next(index)].map);
    }
    mark_straights(spline, &mut knots);
    let mut has_heading = lean(spline, &mut knots);
    hold(spline, &mut knots, &mut has_heading);
    lean_ends(spline, &mut knots, &has_heading);
    for (index, form) in &spline.shaping.forms {
        if let Some(trim) = form.trim.filter(|_| !knots[*index].is_held) {
            knots[*index].heading_rad += trim.turn_deg.to_radians();
        }
    }
    corner::round_off(spline, &mut knots);
    slope(spline, &mut knots);
    knots
}

fn mark_straights(spline: Spline<'_>, knots: &mut [Knot]) {
    for (index, form) in &spline.shaping.forms {
        knots[*index].is_straight |= form.is_straight || form.radius_m > 0.0;
        knots[spline.previous(*index)].is_straight |= form.radius_m > 0.0;
    }
}

/// Gives a direction to each point that has road on both sides, and says which those are.
fn lean(spline: Spline<'_>, knots: &mut [Knot]) -> Vec<bool> {
    let around = |index: usize| (knots[spline.previous(index)].chord, knots[index].chord);
    let bends: Vec<Option<Bend>> = (0..knots.len()).map(|index| Bend::between(around(index))).collect();
    if spline.shaping.is_faithful {
        faithful::lean(spline, knots, &bends);
    } else {
        for (index, knot) in knots.iter_mut().enumerate() {
            if let Some(bend) = bends[index] {
                (knot.heading_rad, knot.curvature) =
                    bend.refined(bends[spline.previous(index)], bends[spline.next(index)]);
            }
        }
    }
    bends.iter().map(Option::is_some).collect()
}

/// A junction has the last word on a direction, then a designer's handle, and then a straight.
fn hold(spline: Spline<'_>, knots: &mut [Knot], has_heading: &mut [bool]) {
    for index in 0..knots.len() {
        let straight = [index, spline.previous(index)].into_iter().find_map(|from| knots[from].straight());
        let by_hand = spline.shaping.form(index).filter(|form| form.radius_m == 0.0).and_then(|form| form.heading_deg);
        let held_rad = by_hand.map(|heading_deg| wrap_angle(heading_deg.to_radians()));
        if let Some(heading_rad) = held_rad.or(straight.map(|chord| chord.heading_rad)) {
            let knot = &mut knots[index];
            (knot.heading_rad, knot.is_held, knot.is_free) = (heading_rad, true, true);
            knot.is_aimed = held_rad.is_some();
            has_heading[index] = true;
        }
    }
    for (index, pin) in [0, knots.len().saturating_sub(1)].into_iter().zip(spline.pins) {
        if let Some(pin) = pin {
            let knot = &mut knots[index];
            (knot.heading_rad, knot.curvature, knot.is_held) = (pin.heading_rad, pin.curvature, true);
            knot.is_aimed = true;
            has_heading[index] = true;
        }
    }
}

/// At an end the curvature is zero, which a cubic has when it leans half as far as at its other end.
fn lean_ends(spline: Spline<'_>, knots: &mut [Knot], has_heading: &[bool]) {
    for index in (0..knots.len()).filter(|&index| !has_heading[index]) {
        let (chord, inner) = match (knots[index].chord, knots[spline.previous(index)].chord) {
            (Some(after), _) => (after, spline.next(index)),
            (None, Some(before)) => (before, spline.previous(index)),
            (None, None) => continue,
        };
        let lean_rad = if has_heading[inner] { wrap_angle(knots[inner].heading_rad - chord.heading_rad) } else { 0.0 };
        knots[index].heading_rad = chord.heading_rad - lean_rad / 2.0;
    }
}

fn slope(spline: Spline<'_>, knots: &mut [Knot]) {
    let climbs: Vec<Option<Climb>> =
        (0..knots.len()).map(|index| Climb::between(&knots[index], &knots[spline.next(index)])).collect();
    for (index, knot) in knots.iter_mut().enumerate() {
        knot.slopes = slopes_between(climbs[spline.previous(index)], climbs[index]);
        if knot.corner.is_some() {
            knot.slopes[BANK] = 0.0;
        }
    }
}

/// How the channels change from one point to the next.
#[derive(Clone, Copy)]
struct Climb {
    length_m: f64,
    slopes: Channels,
}

impl Climb {
    fn between(from: &Knot, to: &Knot) -> Option<Self> {
        let length_m = from.run_m(to)?;
        Some(Self {
            length_m,
            slopes: std::array::from_fn(|channel| (to.values[channel] - from.values[channel]) / length_m),
        })
    }
}

/// Fritsch and Butland's slopes, with which a cubic never overshoots its points.
fn slopes_between(before: Option<Climb>, after: Option<Climb>) -> Channels {
    let (Some(before), Some(after)) = (before, after) else {
        return before.or(after).map_or([0.0; 4], |climb| climb.slopes);
    };
    let (weight_before, weight_after) =
        (2.0 * after.length_m + before.length_m, after.length_m + 2.0 * before.length_m);
    std::array::from_fn(|channel| {
        let (a, b) = (before.slopes[channel], after.slopes[channel]);
        if a * b > 0.0 { (weight_before + weight_after) / (weight_before / a + weight_after / b) } else { 0.0 }
    })
}

impl Chord {
    pub fn between(from: DVec2, to: DVec2) -> Option<Self> {
        let length_m = from.distance(to);
        (length_m >= SHORTEST_CHORD_M).then(|| Self { length_m, heading_rad: heading_of(to - from) })
    }
}

impl Knot {
    fn at(point: &SplinePoint) -> Self {
        let values = [point.y_m, point.left_m, point.right_m, point.bank_deg.to_radians()];
        Self { map: DVec2::new(point.x_m, point.z_m), values, ..Self::default() }
    }

    /// How much of each piece beside it its corner takes.
    pub fn half_corner_m(&self) -> f64 {
        self.corner.as_ref().map_or(0.0, |corner| corner.length_m() / 2.0)
    }

    /// Its chord, if the road follows that.
    pub fn straight(&self) -> Option<Chord> {
        self.chord.filter(|_| self.is_straight)
    }

    /// The length that the channels are spread over on the way to the next point: the chord, less what corners cut.
    pub fn run_m(&self, to: &Self) -> Option<f64> {
        let saved_m = |knot: &Self, side: usize| {
            knot.corner.as_ref().map_or(0.0, |corner| corner.tangents_m()[side] - corner.length_m() / 2.0)
        };
        Some((self.chord?.length_m - saved_m(self, 1) - saved_m(to, 0)).max(SHORTEST_CHORD_M))
    }

    pub fn key(&self) -> u64 {
        let ([a, b, c, d], [e, f, g, h]) = (self.values, self.slopes);
        let figures = [self.map.x, self.map.y, self.heading_rad, self.curvature, a, b, c, d, e, f, g, h];
        let key = key_of_bits(figures.map(f64::to_bits));
        if !self.is_free {
            return key;
        }
        let corner_key = self.corner.as_ref().map_or(0, |corner| corner.key());
        key_of_bits([key, corner_key, self.is_held.into(), self.is_straight.into()])
    }
}
