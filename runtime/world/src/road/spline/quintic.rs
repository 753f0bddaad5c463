//! The curve of a piece's middle part.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::knots::Chord;
use crate::maths::{forward, lerp, right, wrap_angle};

/// A cubic's handle goes no more than this share of the way to where its two ends' directions cross.
const HANDLE_SHARE: f64 = 0.98;
/// Nor is it shorter than this share of the chord. A slight bend the other way is better than a kink.
const LEAST_HANDLE: f64 = 0.19;

/// How a curve moves at one end, as its parameter runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Motion {
    pub velocity: DVec2,
    pub acceleration: DVec2,
}

/// The motions that give each end its heading and its curvature.
pub(super) fn smooth(chord: Chord, headings_rad: [f64; 2], curvatures: [f64; 2]) -> [Motion; 2] {
    // The speed of a circular arc that leans as far from its chord.
    let lean = |end: usize| wrap_angle(headings_rad[end] - chord.heading_rad).abs();
    let lean_rad = ((lean(0) + lean(1)) / 2.0).clamp(1e-9, FRAC_PI_2);
    let speed = chord.length_m * lean_rad / libm::sin(lean_rad);
    [0, 1].map(|end| Motion {
        velocity: forward(headings_rad[end]) * speed,
        acceleration: right(headings_rad[end]) * (curvatures[end] * speed * speed),
    })
}

/// The motions of a cubic with these headings, which changes its way of bending only if they make it.
pub(super) fn plain(chord: Chord, headings_rad: [f64; 2]) -> [Motion; 2] {
    let leans_rad = [wrap_angle(chord.heading_rad - headings_rad[0]), wrap_angle(headings_rad[1] - chord.heading_rad)];
    let turn_rad = leans_rad[0].abs() + leans_rad[1].abs();
    let cosine = libm::cos(turn_rad.min(2.0 * FRAC_PI_2) / 4.0);
    let of_circle = 1.0 / (3.0 * cosine * cosine);
    let ends_cross = leans_rad[0] * leans_rad[1] > 0.0 && (1e-9..FRAC_PI_2 * 1.9).contains(&turn_rad);
    let [v0, v1] = [0, 1].map(|end| {
        let to_crossing =
            if ends_cross { libm::sin(leans_rad[1 - end].abs()) / libm::sin(turn_rad) } else { f64::INFINITY };
        let handle = of_circle.min(HANDLE_SHARE * to_crossing);
        // It grows back as the other end straightens, so that the curve never jumps while a point is dragged.
        let handle = if handle < LEAST_HANDLE { lerp(of_circle, LEAST_HANDLE, handle / LEAST_HANDLE) } else { handle };
        forward(headings_rad[end]) * 3.0 * chord.length_m * handle
    });
    let span = forward(chord.heading_rad) * chord.length_m;
    [
        Motion { velocity: v0, acceleration: 6.0 * span - 4.0 * v0 - 2.0 * v1 },
        Motion { velocity: v1, acceleration: -6.0 * span + 2.0 * v0 + 4.0 * v1 },
    ]
}

/// The coefficients of t to t⁵, for a curve that starts at the origin.
pub(super) struct Quintic([DVec2; 5]);

impl Quintic {
    pub fn new(span: DVec2, motions: [Motion; 2]) -> Self {
        let [v0, v1] = motions.map(|motion| motion.velocity);
        let [a0, a1] = motions.map(|motion| motion.acceleration);
        Self([
            v0,
            a0 / 2.0,
            10.0 * span - 6.0 * v0 - 4.0 * v1 - 1.5 * a0 + 0.5 * a1,
            -15.0 * span + 8.0 * v0 + 7.0 * v1 + 1.5 * a0 - a1,
            6.0 * span - 3.0 * v0 - 3.0 * v1 - 0.5 * a0 + 0.5 * a1,
        ])
    }

    pub fn point(&self, t: f64) -> DVec2 {
        self.0.iter().rev().fold(DVec2::ZERO, |sum, &term| (sum + term) * t)
    }

    pub fn velocity(&self, t: f64) -> DVec2 {
        self.0.iter().enumerate().rev().fold(DVec2::ZERO, |sum, (index, &term)| sum * t + term * (index + 1) as f64)
    }

    /// The motions of the part between two values of the parameter, as a curve of its own.
    pub fn part(&self, [from, to]: [f64; 2]) -> [Motion; 2] {
        [from, to].map(|t| {
            let terms = self.0.iter().enumerate().skip(1).rev();
            let acceleration =
                terms.fold(DVec2::ZERO, |sum, (index, &term)| sum * t + term * (index * (index + 1)) as f64);
            Motion { velocity: self.velocity(t) * (to - from), acceleration: acceleration * (to - from) * (to - from) }
        })
    }

    /// The length travelled after 0, 1, .. `steps` equal steps of the parameter.
    pub fn running_lengths_m(&self, steps: usize) -> Vec<f64> {
        let mut lengths_m = vec![0.0; steps + 1];
        for step in 0..steps {
            let step_m = self.velocity((step as f64 + 0.5) / steps as f64).length() / steps as f64;
            lengths_m[step + 1] = lengths_m[step] + step_m;
        }
        lengths_m
    }
}

/// The curve parameter at which `wanted_m` has been travelled.
pub(super) fn parameter_at(running_lengths_m: &[f64], wanted_m: f64) -> f64 {
    parameter_before(running_lengths_m, running_lengths_m.partition_point(|&length_m| length_m <= wanted_m), wanted_m)
}

/// The same, where the first `passed` of the lengths are known to be those within `wanted_m`.
pub(super) fn parameter_before(running_lengths_m: &[f64], passed: usize, wanted_m: f64) -> f64 {
    let steps = running_lengths_m.len() - 1;
    let after = passed.clamp(1, steps);
    let (from_m, to_m) = (running_lengths_m[after - 1], running_lengths_m[after]);
    ((after - 1) as f64 + (wanted_m - from_m) / (to_m - from_m).max(f64::MIN_POSITIVE)) / steps as f64
}
