//! A true arc between two straights, with a clothoid into it and out of it.

use std::sync::Arc;

use glam::DVec2;

use super::Spline;
use super::knots::{Chord, Knot};
use crate::maths::{forward, right, wrap_angle};
use crate::memo::key_of_bits;

/// Two straights that differ by less than this are one.
const LEAST_TURN_RAD: f64 = 2e-4;
/// Where straights meet at a point with no radius, its arc takes this share of the shorter, and at most this length.
const UNASKED_SHARE: f64 = 0.45;
const UNASKED_TANGENT_M: f64 = 60.0;
/// A corner takes at most this share of a chord whose other end points another way, and so needs room to come round.
const SWERVING_SHARE: f64 = 0.5;
/// Nor is its radius wider than a level could ask for.
const WIDEST_RADIUS_M: f64 = 20_000.0;
/// Rounded coordinates may cost a corner this share of its radius, and it still fits.
const FIT_SLACK: f64 = 0.002;

/// The curve by which a road cuts one of its points.
#[derive(Clone, Debug, PartialEq)]
pub struct Corner {
    vertex: DVec2,
    arriving_rad: f64,
    turn_rad: f64,
    radius_m: f64,
    /// 0 where nobody gave it one.
    asked_radius_m: f64,
    eases_m: [f64; 2],
    /// From where it starts to the vertex, and from there to where it ends.
    tangents_m: [f64; 2],
}

impl Corner {
    /// The radius of its arc, as it is built.
    pub fn radius_m(&self) -> f64 {
        self.radius_m
    }

    /// The radius that its point asks for, if the straights on either side are too short for that.
    pub fn unmet_radius_m(&self) -> Option<f64> {
        (self.radius_m < self.asked_radius_m * (1.0 - FIT_SLACK)).then_some(self.asked_radius_m)
    }

    /// How far it turns the road. Positive is to the right.
    pub fn turn_rad(&self) -> f64 {
        self.turn_rad
    }

    /// The point that it cuts.
    pub fn vertex(&self) -> DVec2 {
        self.vertex
    }

    /// From one straight to the other, along the road.
    pub fn length_m(&self) -> f64 {
        self.radius_m * self.turn_rad.abs() + (self.eases_m[0] + self.eases_m[1]) / 2.0
    }

    /// The lengths of its clothoids, as they are built: in, and out.
    pub fn eases_m(&self) -> [f64; 2] {
        self.eases_m
    }

    /// How much it takes of the line before its point, and of the line after.
    pub fn tangents_m(&self) -> [f64; 2] {
        self.tangents_m
    }

    /// The place on the map and the heading, `along_m` from its start.
    pub fn at(&self, along_m: f64) -> (DVec2, f64) {
        let sign = self.turn_rad.signum();
        let to_end_m = self.length_m() - along_m;
        if to_end_m < self.eases_m[1] {
            let leaving_rad = self.arriving_rad + self.turn_rad;
            let (back, turned_rad) = clothoid(to_end_m, self.eases_m[1], self.radius_m);
            let map =
                self.vertex + forward(leaving_rad) * (self.tangents_m[1] - back.x) + right(leaving_rad) * back.y * sign;
            return (map, leaving_rad - turned_rad * sign);
        }
        let (mut gone, mut turned_rad) = clothoid(along_m.min(self.eases_m[0]), self.eases_m[0], self.radius_m);
        let arc_rad = (along_m - self.eases_m[0]).max(0.0) / self.radius_m;
        let (sin, cos) = libm::sincos(turned_rad + arc_rad / 2.0);
        gone += DVec2::new(cos, sin) * 2.0 * self.radius_m * libm::sin(arc_rad / 2.0);
        turned_rad += arc_rad;
        let ahead = forward(self.arriving_rad) * (gone.x - self.tangents_m[0]);
        (self.vertex + ahead + right(self.arriving_rad) * gone.y * sign, self.arriving_rad + turned_rad * sign)
    }

    fn new(vertex: DVec2, [before, after]: [Chord; 2], radius_m: f64, eases_m: [f64; 2]) -> Option<Self> {
        let turn_rad = wrap_angle(after.heading_rad - before.heading_rad);
        let size_rad = turn_rad.abs();
        if size_rad < LEAST_TURN_RAD {
            return None;
        }
        // A clothoid turns half as far as an arc of its length, and the two can't turn more than the corner does.
        let share = (2.0 * radius_m * size_rad / (eases_m[0] + eases_m[1])).min(1.0);
        let eases_m = eases_m.map(|ease_m| ease_m * share);
        // How far ahead each puts the arc's own start, and how far inward it shifts the arc.
        let [first, last] = eases_m.map(|ease_m| {
            let (end, turned_rad) = clothoid(ease_m, ease_m, radius_m);
            let (sin, cos) = libm::sincos(turned_rad);
            end - DVec2::new(sin, 1.0 - cos) * radius_m
        });
        let tangent_m = |own: DVec2, other: DVec2| {
            own.x + (radius_m + own.y) * libm::tan(size_rad / 2.0) + (other.y - own.y) / libm::sin(size_rad)
        };
        let tangents_m = [tangent_m(first, last), tangent_m(last, first)];
        let arriving_rad = before.heading_rad;
        Some(Self { vertex, arriving_rad, turn_rad, radius_m, asked_radius_m: radius_m, eases_m, tangents_m })
    }

    fn scaled(self, scale: f64) -> Self {
        Self {
            radius_m: self.radius_m * scale,
            eases_m: self.eases_m.map(|ease_m| ease_m * scale),
            tangents_m: self.tangents_m.map(|tangent_m| tangent_m * scale),
            ..self
        }
    }

    pub(super) fn key(&self) -> u64 {
        let figures =
            [self.arriving_rad, self.turn_rad, self.radius_m, self.asked_radius_m, self.eases_m[0], self.eases_m[1]];
        key_of_bits(figures.map(f64::to_bits))
    }
}

/// How far ahead and inward a clothoid has got `along_m` from its straight end, and how far it has turned.
fn clothoid(along_m: f64, length_m: f64, radius_m: f64) -> (DVec2, f64) {
    /// Enough of Fresnel's series for a half turn, to well within a micrometre.
    const TERMS: u32 = 24;
    if along_m <= 0.0 {
        return (DVec2::ZERO, 0.0);
    }
    let turned_rad = along_m * along_m / (2.0 * radius_m * length_m);
    let (mut sum, mut term) = (DVec2::ZERO, DVec2::X);
    for power in 0..TERMS {
        sum += term / f64::from(2 * power + 1);
        term = term.perp() * turned_rad / f64::from(power + 1);
    }
    (sum * along_m, turned_rad)
}

/// Gives a corner to each point that has a radius, and then to each other at which two straights meet.
pub(super) fn round_off(spline: Spline<'_>, knots: &mut [Knot]) {
    let chords_at =
        |knots: &[Knot], index: usize| Some([knots[spline.previous(index)].straight()?, knots[index].straight()?]);
    let asked = |index: usize| {
        let form = spline.shaping.form(index).filter(|form| form.radius_m > 0.0)?;
        Corner::new(knots[index].map, chords_at(knots, index)?, form.radius_m, form.eases_m)
    };
    // Corners that want more of a chord than there is share it in proportion.
    let fit = |from: usize| {
        let taken_m = |index: usize, side: usize| asked(index).map_or(0.0, |corner| corner.tangents_m[side]);
        let Some(chord) = knots[from].chord else { return 1.0 };
        let swerves = |index: usize| {
            knots[index].is_aimed && wrap_angle(knots[index].heading_rad - chord.heading_rad).abs() > LEAST_TURN_RAD
        };
        let share = if swerves(from) || swerves(spline.next(from)) { SWERVING_SHARE } else { 1.0 };
        share * chord.length_m / (taken_m(from, 1) + taken_m(spline.next(from), 0))
    };
    let fitted = spline.shaping.forms.iter().filter_map(|&(index, _)| {
        Some((index, asked(index)?.scaled(fit(spline.previous(index)).min(fit(index)).min(1.0))))
    });
    for (index, corner) in fitted.collect::<Vec<_>>() {
        knots[index].corner = Some(Arc::new(corner));
    }

    let unasked = (0..knots.len()).filter_map(|index| {
        let chords = chords_at(knots, index).filter(|_| knots[index].corner.is_none())?;
        if spline.shaping.form(index).is_some_and(|form| form.heading_deg.is_some()) {
            return None;
        }
        let taken_m =
            |other: usize, side: usize| knots[other].corner.as_ref().map_or(0.0, |corner| corner.tangents_m[side]);
        let free_m = (chords[0].length_m - taken_m(spline.previous(index), 1))
            .min(chords[1].length_m - taken_m(spline.next(index), 0));
        let unit = Corner::new(knots[index].map, chords, 1.0, [0.0; 2])?;
        let scale = (free_m * UNASKED_SHARE).clamp(1e-6, UNASKED_TANGENT_M) / unit.tangents_m[0];
        Some((index, Corner { asked_radius_m: 0.0, ..unit.scaled(scale.min(WIDEST_RADIUS_M)) }))
    });
    for (index, corner) in unasked.collect::<Vec<_>>() {
        knots[index].corner = Some(Arc::new(corner));
    }
}
