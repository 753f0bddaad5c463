//! The spline: a quintic Hermite curve whose direction and curvature at each point come from its neighbours.
//!
//! Both pieces at a point share those two values, so curvature is continuous. A piece depends on six points
//! at most, so an edit stays local. The curve is part of the level format, and a fixture pins it.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use chicane_formats::SplinePoint;
use glam::DVec2;

use super::build::{Shape, Shapes};
use super::{Frame, UNIT_CURVE_RADIUS_M};
use crate::maths::{at_height, forward, heading_of, right, wrap_angle};
use crate::memo::key_of_bits;

/// Points closer than this on the map have no road between them.
const SHORTEST_CHORD_M: f64 = 0.01;
/// The most that a point's farther neighbours may turn the road there, so that a zigzag can't make it loop.
const MOST_REFINED_RAD: f64 = 0.2;

/// The straight line from one point to the next.
#[derive(Clone, Copy)]
struct Chord {
    length_m: f64,
    heading_rad: f64,
    /// The change of each channel per metre.
    slopes: Channels,
}

/// Height, left width, right width and bank, which are all interpolated alike.
type Channels = [f64; 4];

/// A point, with all that the pieces on either side of it must agree on.
#[derive(Clone, Copy, Default)]
struct Knot {
    map: DVec2,
    heading_rad: f64,
    curvature: f64,
    values: Channels,
    slopes: Channels,
}

/// The direction and curvature that a junction gives one end of a side road.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Pin {
    pub heading_rad: f64,
    pub curvature: f64,
}

/// `pins` are for the first point and the last.
pub(super) fn shapes(
    points: &[SplinePoint],
    closed: bool,
    pins: [Option<Pin>; 2],
    cache: &mut Shapes,
) -> Vec<Arc<Shape>> {
    let count = points.len();
    let (previous, next) = (|index: usize| (index + count - 1) % count, |index: usize| (index + 1) % count);
    let mut knots: Vec<Knot> = points.iter().map(Knot::at).collect();
    // `chords[i]` leaves point `i`.
    let chords: Vec<Option<Chord>> = (0..count)
        .map(|from| Chord::between(&knots[from], &knots[next(from)]).filter(|_| closed || from + 1 < count))
        .collect();
    let around = |index: usize| (chords[previous(index)], chords[index]);
    let bends: Vec<Option<Bend>> = (0..count).map(|index| Bend::between(around(index))).collect();

    for (index, knot) in knots.iter_mut().enumerate() {
        let (before, after) = around(index);
        knot.slopes = slopes_between(before, after);
        if let Some(bend) = bends[index] {
            (knot.heading_rad, knot.curvature) = bend.refined(bends[previous(index)], bends[next(index)]);
        }
    }
    let mut has_heading: Vec<bool> = bends.iter().map(Option::is_some).collect();
    for (index, pin) in [0, count.saturating_sub(1)].into_iter().zip(pins) {
        if let Some(pin) = pin {
            (knots[index].heading_rad, knots[index].curvature) = (pin.heading_rad, pin.curvature);
            has_heading[index] = true;
        }
    }
    for index in (0..count).filter(|&index| !has_heading[index]) {
        // At an end the curvature is zero, which a cubic has when it leans half as far as at its other end.
        let (before, after) = around(index);
        let (Some(chord), inner) = (after.or(before), if after.is_some() { next(index) } else { previous(index) })
        else {
            continue;
        };
        let lean_rad = if has_heading[inner] { wrap_angle(knots[inner].heading_rad - chord.heading_rad) } else { 0.0 };
        knots[index].heading_rad = chord.heading_rad - lean_rad / 2.0;
    }

    let shapes = (0..count).map(|index| {
        let (from, to) = (&knots[index], &knots[next(index)]);
        let key = key_of_bits([from.key(), chords[index].map_or(0, |_| to.key())]);
        cache.get_or_make(key, || match chords[index] {
            Some(chord) => shape(from, to, chord, key),
            None => Shape::new(Vec::new(), from.frame(), 1.0, key),
        })
    });
    shapes.collect()
}

/// The turn at a point, judged from its two chords alone.
#[derive(Clone, Copy)]
struct Bend {
    before_m: f64,
    after_m: f64,
    heading_rad: f64,
    curvature: f64,
    /// 1 where the chords are alike enough to be taken for a circle's, falling to 0 as one outgrows the other.
    evenness: f64,
}

impl Bend {
    /// Shares the turn between the chords.
    ///
    /// A circle gives each chord a share in proportion to its length. That holds until one is twice the other;
    /// beyond that the long one's share falls away, so a straight stays straight up to a tight corner.
    fn between((before, after): (Option<Chord>, Option<Chord>)) -> Option<Self> {
        let (before, after) = before.zip(after)?;
        let (before_m, after_m) = (before.length_m, after.length_m);
        let ratio = (before_m / after_m).max(after_m / before_m);
        let circle_share = ratio / (1.0 + ratio);
        let long_share = circle_share.min(8.0 / 3.0 / (ratio * ratio));
        let turn_rad = wrap_angle(after.heading_rad - before.heading_rad);
        let lean_before_rad = turn_rad * if before_m > after_m { long_share } else { 1.0 - long_share };
        // The mean of each side's arc. The longer counts for more, since a wrong curvature would bend it further.
        let bulge_m = |lean_rad: f64, chord_m: f64| 2.0 * libm::sin(lean_rad.clamp(-FRAC_PI_2, FRAC_PI_2)) * chord_m;
        let curvature = (bulge_m(lean_before_rad, before_m) + bulge_m(turn_rad - lean_before_rad, after_m))
            / (before_m * before_m + after_m * after_m);
        let heading_rad = before.heading_rad + lean_before_rad;
        Some(Self { before_m, after_m, heading_rad, curvature, evenness: long_share / circle_share })
    }

    /// The heading and curvature, allowing for how the curvature changes from one neighbour to the other.
    ///
    /// Without this, a bend that tightens is drawn as a row of arcs, and its curvature ripples between points.
    fn refined(self, previous: Option<Self>, next: Option<Self>) -> (f64, f64) {
        let (Some(previous), Some(next)) = (previous, next) else { return (self.heading_rad, self.curvature) };
        let Self { before_m, after_m, .. } = self;
        // Each estimate holds at the middle of its three points, so those are the distances between estimates.
        let (behind_m, ahead_m) =
            ((previous.before_m + before_m + after_m) / 3.0, (before_m + after_m + next.after_m) / 3.0);
        let behind = (self.curvature - previous.curvature) / behind_m;
        let ahead = (next.curvature - self.curvature) / ahead_m;
        let (behind_weight, ahead_weight) = (after_m + next.after_m, before_m + previous.before_m);
        let slope = (behind * behind_weight + ahead * ahead_weight) / (behind_weight + ahead_weight);
        let peak = 2.0 * (ahead - behind) / (before_m + after_m);
        let heading_error_rad = (before_m * after_m * slope / 6.0).clamp(-MOST_REFINED_RAD, MOST_REFINED_RAD);
        let curvature_error = slope * (after_m - before_m) / 3.0 + before_m * after_m * peak / 12.0;
        (self.heading_rad - self.evenness * heading_error_rad, self.curvature - self.evenness * curvature_error)
    }
}

/// Fritsch and Butland's slopes, with which a cubic never overshoots its points.
fn slopes_between(before: Option<Chord>, after: Option<Chord>) -> Channels {
    let (Some(before), Some(after)) = (before, after) else {
        return before.or(after).map_or([0.0; 4], |chord| chord.slopes);
    };
    let (weight_before, weight_after) =
        (2.0 * after.length_m + before.length_m, after.length_m + 2.0 * before.length_m);
    std::array::from_fn(|channel| {
        let (a, b) = (before.slopes[channel], after.slopes[channel]);
        if a * b > 0.0 { (weight_before + weight_after) / (weight_before / a + weight_after / b) } else { 0.0 }
    })
}

fn shape(from: &Knot, to: &Knot, chord: Chord, key: u64) -> Arc<Shape> {
    let curve = Quintic::between(from, to, chord);
    let lengths_m = curve.running_lengths_m((chord.length_m * 2.0).clamp(16.0, 65_536.0) as usize);
    let length_m = lengths_m[lengths_m.len() - 1];
    let count = (length_m.round() as usize).max(1);
    let frame = |row: usize| {
        if row == 0 || row == count {
            return if row == 0 { from } else { to }.frame();
        }
        let share = row as f64 / count as f64;
        let t = parameter_at(&lengths_m, share * length_m);
        let values = std::array::from_fn(|channel| {
            let slopes = [from, to].map(|knot| knot.slopes[channel] * chord.length_m);
            cubic(from.values[channel], to.values[channel], slopes, share)
        });
        let heading_rad = heading_of(curve.velocity(t));
        Knot { map: from.map + curve.point(t), heading_rad, values, ..Knot::default() }.frame()
    };
    let frames: Vec<Frame> = (0..=count).map(frame).collect();
    let segment_length_m = length_m / count as f64;
    let rows = frames.windows(2).map(|ends| {
        (ends[0], wrap_angle(ends[1].heading_rad - ends[0].heading_rad) / segment_length_m * UNIT_CURVE_RADIUS_M)
    });
    Shape::new(rows.collect(), frames[count], segment_length_m, key)
}

/// The curve parameter at which `wanted_m` has been travelled.
fn parameter_at(running_lengths_m: &[f64], wanted_m: f64) -> f64 {
    let steps = running_lengths_m.len() - 1;
    let after = running_lengths_m.partition_point(|&length_m| length_m <= wanted_m).clamp(1, steps);
    let (from_m, to_m) = (running_lengths_m[after - 1], running_lengths_m[after]);
    ((after - 1) as f64 + (wanted_m - from_m) / (to_m - from_m).max(f64::MIN_POSITIVE)) / steps as f64
}

fn cubic(from: f64, to: f64, [leaving, arriving]: [f64; 2], t: f64) -> f64 {
    let rise = to - from;
    from + t * (leaving + t * (3.0 * rise - 2.0 * leaving - arriving + t * (leaving + arriving - 2.0 * rise)))
}

/// The coefficients of t to t⁵, for a curve that starts at the origin.
struct Quintic([DVec2; 5]);

impl Quintic {
    fn between(from: &Knot, to: &Knot, chord: Chord) -> Self {
        // The speed of a circular arc that leans as far from its chord.
        let lean = |knot: &Knot| wrap_angle(knot.heading_rad - chord.heading_rad).abs();
        let lean_rad = ((lean(from) + lean(to)) / 2.0).clamp(1e-9, FRAC_PI_2);
        let speed = chord.length_m * lean_rad / libm::sin(lean_rad);
        let [v0, v1] = [from, to].map(|knot| forward(knot.heading_rad) * speed);
        let [a0, a1] = [from, to].map(|knot| right(knot.heading_rad) * (knot.curvature * speed * speed));
        let span = to.map - from.map;
        Self([
            v0,
            a0 / 2.0,
            10.0 * span - 6.0 * v0 - 4.0 * v1 - 1.5 * a0 + 0.5 * a1,
            -15.0 * span + 8.0 * v0 + 7.0 * v1 + 1.5 * a0 - a1,
            6.0 * span - 3.0 * v0 - 3.0 * v1 - 0.5 * a0 + 0.5 * a1,
        ])
    }

    fn point(&self, t: f64) -> DVec2 {
        self.0.iter().rev().fold(DVec2::ZERO, |sum, &term| (sum + term) * t)
    }

    fn velocity(&self, t: f64) -> DVec2 {
        self.0.iter().enumerate().rev().fold(DVec2::ZERO, |sum, (index, &term)| sum * t + term * (index + 1) as f64)
    }

    /// The length travelled after 0, 1, .. `steps` equal steps of the parameter.
    fn running_lengths_m(&self, steps: usize) -> Vec<f64> {
        let lengths_m = (0..steps).scan(0.0, |length_m, step| {
            *length_m += self.velocity((step as f64 + 0.5) / steps as f64).length() / steps as f64;
            Some(*length_m)
        });
        std::iter::once(0.0).chain(lengths_m).collect()
    }
}

impl Chord {
    fn between(from: &Knot, to: &Knot) -> Option<Self> {
        let length_m = from.map.distance(to.map);
        (length_m >= SHORTEST_CHORD_M).then(|| Self {
            length_m,
            heading_rad: heading_of(to.map - from.map),
            slopes: std::array::from_fn(|channel| (to.values[channel] - from.values[channel]) / length_m),
        })
    }
}

impl Knot {
    fn at(point: &SplinePoint) -> Self {
        let values = [point.y_m, point.left_m, point.right_m, point.bank_deg.to_radians()];
        Self { map: DVec2::new(point.x_m, point.z_m), values, ..Self::default() }
    }

    fn frame(&self) -> Frame {
        let [height_m, left_m, right_m, bank_rad] = self.values;
        Frame { position: at_height(self.map, height_m), heading_rad: self.heading_rad, left_m, right_m, bank_rad }
    }

    fn key(&self) -> u64 {
        let ([a, b, c, d], [e, f, g, h]) = (self.values, self.slopes);
        key_of_bits(
            [self.map.x, self.map.y, self.heading_rad, self.curvature, a, b, c, d, e, f, g, h].map(f64::to_bits),
        )
    }
}
