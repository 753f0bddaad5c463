//! One piece of a spline, as a curve and then as segments.

use std::sync::Arc;

use chicane_formats::circuit::Trim;
use chicane_formats::key_of;
use glam::DVec2;

use super::Corner;
use super::channels::{Channels, Easing};
use super::knots::{Chord, Knot};
use super::quintic::{self, Motion, Quintic, parameter_at, parameter_before};
use crate::maths::{at_height, forward, heading_of, right, wrap_angle};
use crate::memo::key_of_bits;
use crate::road::build::Shape;
use crate::road::{Frame, UNIT_CURVE_RADIUS_M};

/// A middle part whose ends lean less than this from its chord is straight.
const STRAIGHT_RAD: f64 = 3e-4;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::road) struct Line {
    pub(super) from: Knot,
    pub(super) to: Knot,
    /// The places and headings at the two ends of its middle part.
    pub(super) ends: [(DVec2, f64); 2],
    /// `None` where two corners meet, or where it has no length at all.
    pub(super) chord: Option<Chord>,
    pub(super) motions: [Motion; 2],
    pub(super) easing: Easing,
}

/// A line with its lengths worked out.
pub(super) struct Measured<'line> {
    line: &'line Line,
    pub curve: Quintic,
    running_m: Vec<f64>,
    /// Of the half corner that it starts with, its middle part, and the half corner that it ends with.
    pub parts_m: [f64; 3],
}

impl Line {
    pub(super) fn key(from: &Knot, [from_key, to_key]: [u64; 2], trim: Option<&Trim>) -> u64 {
        let key = key_of_bits([from_key, from.chord.map_or(0, |_| to_key)]);
        trim.map_or(key, |trim| key_of(&(key, trim)))
    }

    pub(super) fn new(from: &Knot, to: &Knot, trim: Option<&Trim>) -> Self {
        // A piece with no length is keyed by its own point alone.
        let to = if from.chord.is_some() { to } else { from };
        let start = from.corner.as_ref().map_or((from.map, from.heading_rad), |corner| corner.at(corner.length_m()));
        let end = to.corner.as_ref().map_or((to.map, to.heading_rad), |corner| corner.at(0.0));
        let chord = from.chord.and_then(|_| Chord::between(start.0, end.0));
        let headings_rad = [start.1, end.1];
        let motions = chord.map(|chord| match from.is_free || to.is_free {
            true => quintic::plain(chord, headings_rad),
            false => quintic::smooth(chord, headings_rad, [from.curvature, to.curvature]),
        });
        let run_m = from.run_m(to).unwrap_or_default();
        let easing =
            Easing::new([from.values, to.values], [from.slopes, to.slopes], run_m, [from, to].map(Knot::half_corner_m));
        let motions = motions.unwrap_or_default();
        let mut line = Self { from: from.clone(), to: to.clone(), ends: [start, end], chord, motions, easing };
        if let Some(trim) = trim {
            line.add(trim);
        }
        line
    }

    /// The corner at its start.
    pub fn corner(&self) -> Option<&Corner> {
        self.from.corner.as_deref()
    }

    /// The length of its middle part, if that is straight.
    pub fn straight_m(&self) -> Option<f64> {
        let Some(chord) = self.chord else { return self.from.chord.map(|_| 0.0) };
        let is_along = |way: DVec2| way.dot(right(chord.heading_rad)).abs() < STRAIGHT_RAD * chord.length_m;
        self.motions
            .iter()
            .all(|motion| is_along(motion.velocity) && is_along(motion.acceleration / 6.0))
            .then_some(chord.length_m)
    }

    fn add(&mut self, trim: &Trim) {
        let is_straight = self.from.is_straight && self.straight_m().is_some();
        let chord_m = self.chord.filter(|_| !is_straight).map_or(0.0, |chord| chord.length_m);
        for end in 0..2 {
            let (ahead, [pull, swing]) = (forward(self.ends[end].1), trim.pulls[end]);
            self.motions[end].velocity += ahead * trim.speeds[end] * chord_m;
            self.motions[end].acceleration += (ahead * pull + ahead.perp() * swing) * chord_m;
            self.easing.bank_holds[end] += trim.bank_holds[end];
            for (rise, extra) in self.easing.rises[end].iter_mut().zip(trim.rises[end]) {
                *rise += extra;
            }
        }
    }

    pub(super) fn measured(&self) -> Measured<'_> {
        let curve = Quintic::new(self.ends[1].0 - self.ends[0].0, self.motions);
        let running_m = match self.chord {
            Some(chord) => curve.running_lengths_m((chord.length_m * 2.0).clamp(16.0, 65_536.0) as usize),
            None => vec![0.0; 2],
        };

        let parts_m = [self.from.half_corner_m(), running_m[running_m.len() - 1], self.to.half_corner_m()];
        Measured { line: self, curve, running_m, parts_m }
    }

    pub(super) fn into_shape(self, key: u64) -> Arc<Shape> {
        if self.from.chord.is_none() {
            return Shape::new(Vec::new(), frame_of(&self.from), 1.0, key, Some(self));
        }
        let measured = self.measured();
        let length_m = measured.length_m();
        let count = (length_m.round() as usize).max(1);
        let frames = measured.frames(count);
        let segment_length_m = length_m / count as f64;
        let rows = frames.windows(2).map(|ends| {
            (ends[0], wrap_angle(ends[1].heading_rad - ends[0].heading_rad) / segment_length_m * UNIT_CURVE_RADIUS_M)
        });
        Shape::new(rows.collect(), frames[count], segment_length_m, key, Some(self))
    }
}

impl Measured<'_> {
    pub fn length_m(&self) -> f64 {
        self.parts_m[0] + self.parts_m[1] + self.parts_m[2]
    }

    /// The middle part's parameter at a distance along the whole line.
    pub fn parameter_at(&self, along_m: f64) -> f64 {
        parameter_at(&self.running_m, along_m - self.parts_m[0])
    }

    /// The place and the heading at a distance along it.
    pub fn at(&self, along_m: f64) -> (DVec2, f64) {
        self.place_at(along_m, self.parameter_at(along_m))
    }

    /// The cross-sections that cut it into `count` equal lengths, with both its ends.
    fn frames(&self, count: usize) -> Vec<Frame> {
        let length_m = self.length_m();
        let mut frames = Vec::with_capacity(count + 1);
        frames.push(frame_of(&self.line.from));
        // Each row lies beyond the last, so the table of lengths is walked once and never searched.
        let mut passed = 0;
        for row in 1..count {
            let share = row as f64 / count as f64;
            let along_m = share * length_m;
            let in_middle_m = along_m - self.parts_m[0];
            passed += self.running_m[passed..].iter().take_while(|&&passed_m| passed_m <= in_middle_m).count();
            let place = self.place_at(along_m, parameter_before(&self.running_m, passed, in_middle_m));
            frames.push(frame_at(place, self.line.easing.at(share)[0]));
        }
        frames.push(frame_of(&self.line.to));
        frames
    }

    /// The place and the heading at a distance, given the middle part's parameter there.
    #[inline]
    fn place_at(&self, along_m: f64, t: f64) -> (DVec2, f64) {
        let [lead_m, middle_m, _] = self.parts_m;
        let (map, heading_rad) = match (&self.line.from.corner, &self.line.to.corner) {
            (Some(corner), _) if along_m <= lead_m => corner.at(lead_m + along_m),
            (_, Some(corner)) if along_m >= lead_m + middle_m => corner.at(along_m - lead_m - middle_m),
            _ => return (self.line.ends[0].0 + self.curve.point(t), heading_of(self.curve.velocity(t))),
        };
        (map, wrap_angle(heading_rad))
    }
}

/// The cross-section where a point's piece starts. For a corner, that is half way round it.
fn frame_of(knot: &Knot) -> Frame {
    let middle = knot.corner.as_ref().map(|corner| corner.at(corner.length_m() / 2.0));
    frame_at(
        middle.map_or((knot.map, knot.heading_rad), |(map, heading_rad)| (map, wrap_angle(heading_rad))),
        knot.values,
    )
}

fn frame_at((map, heading_rad): (DVec2, f64), [height_m, left_m, right_m, bank_rad]: Channels) -> Frame {
    /// A trim can make a width overshoot once its points have been changed.
    const LEAST_WIDTH_M: f64 = 0.05;
    let [left_m, right_m] = [left_m, right_m].map(|width_m| width_m.max(LEAST_WIDTH_M));
    Frame { position: at_height(map, height_m), heading_rad, left_m, right_m, bank_rad }
}
