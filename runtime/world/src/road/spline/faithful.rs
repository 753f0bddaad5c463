//! Directions for a spline that bends only the way that its points do.
//!
//! A piece stays on one side of its chord if both ends lean to that side, and neither by much more than the other.
//! So each point shares its turn between its two chords within what their far ends allow.

use super::Spline;
use super::bend::Bend;
use super::knots::Knot;
use crate::maths::{smoothstep, wrap_angle};

/// The most that one end of a piece should lean, as a multiple of the other's lean.
const MOST_LEAN_RATIO: f64 = 2.5;
/// Past this multiple the piece is made a straight, unless neither end leans by more than the slightest.
const LOPSIDED_RATIO: f64 = 4.0;
const SLIGHTEST_LEAN_RAD: f64 = 1e-3;
/// A chord stops taking any of a turn as it grows from the first to the second of these multiples of its neighbour.
const STRAIGHT_RATIOS: [f64; 2] = [4.0, 8.0];
/// A turn of more than this multiple of what its chords can take is a corner between two straights.
const CORNER_EXCESS: f64 = 2.0;
/// A slighter turn than this is never made a corner.
const LEAST_CORNER_RAD: f64 = 0.05;

/// The turn at a point, and how its two chords would share it. Each pair is for the chord before, and the one after.
#[derive(Clone, Copy)]
struct Turn {
    before_rad: f64,
    turn_rad: f64,
    leans_rad: [f64; 2],
    /// 0 for a chord that is so much the longer that it should stay straight.
    give: [f64; 2],
    /// Whether each chord is a straight already.
    straights: [bool; 2],
    /// Whether it is far more than its chords can take.
    is_corner: bool,
}

pub(super) fn lean(spline: Spline<'_>, knots: &mut [Knot], bends: &[Option<Bend>]) {
    // Each new straight leaves more of a turn to its neighbours, so they are looked at again.
    loop {
        let turn_at = |index: usize| Turn::new(&knots[spline.previous(index)], &knots[index], bends[index]?);
        let wanted: Vec<Option<Turn>> = (0..knots.len()).map(turn_at).collect();
        let far_leans_rad = |index: usize| {
            [(spline.previous(index), 1), (spline.next(index), 0)].map(|(far, side)| Some(wanted[far]?.leans_rad[side]))
        };
        let turns: Vec<Option<Turn>> =
            (0..knots.len()).map(|index| Some(wanted[index]?.fitted(far_leans_rad(index)))).collect();

        let mut straights = needed_straights(spline, &turns, Turn::meet_at_a_corner, knots);
        if straights.is_empty() {
            straights = needed_straights(spline, &turns, Turn::are_lopsided, knots);
        }
        for &index in &straights {
            knots[index].is_straight = true;
        }
        if straights.is_empty() {
            for (knot, turn) in knots.iter_mut().zip(turns) {
                knot.is_free = true;
                knot.heading_rad = turn.map_or(0.0, |turn| turn.before_rad + turn.leans_rad[0].copysign(turn.turn_rad));
            }
            return;
        }
    }
}

/// The pieces that are not yet straight, though the turns at their two ends pass `test`.
fn needed_straights(
    spline: Spline<'_>,
    turns: &[Option<Turn>],
    test: fn([Option<Turn>; 2]) -> bool,
    knots: &[Knot],
) -> Vec<usize> {
    let turn_at = |index: usize| turns[index].filter(|_| !spline.trim(index).is_some_and(|trim| trim.is_smooth));
    let curved = (0..knots.len()).filter(|&index| knots[index].chord.is_some() && !knots[index].is_straight);
    curved.filter(|&index| test([turn_at(index), turn_at(spline.next(index))])).collect()
}

impl Turn {
    fn new(previous: &Knot, knot: &Knot, bend: Bend) -> Option<Self> {
        let (before, after) = previous.chord.zip(knot.chord)?;
        let turn_rad = wrap_angle(after.heading_rad - before.heading_rad);
        let give = |from: &Knot, ratio: f64| match from.is_straight {
            true => 0.0,
            false => 1.0 - smoothstep(STRAIGHT_RATIOS[0], STRAIGHT_RATIOS[1], ratio),
        };
        let give = [give(previous, before.length_m / after.length_m), give(knot, after.length_m / before.length_m)];
        let usual_rad = wrap_angle(bend.heading_rad - before.heading_rad).abs();
        let wanted_rad = [usual_rad * give[0], (turn_rad.abs() - usual_rad) * give[1]];
        let scale = turn_rad.abs() / (wanted_rad[0] + wanted_rad[1]).max(f64::MIN_POSITIVE.sqrt());
        Some(Self {
            before_rad: before.heading_rad,
            turn_rad,
            leans_rad: wanted_rad.map(|lean_rad| lean_rad * scale),
            give,
            straights: [previous.is_straight, knot.is_straight],
            is_corner: false,
        })
    }

    /// Shared within what the far end of each chord allows. An open road's end has no lean, and allows any.
    fn fitted(self, far_leans_rad: [Option<f64>; 2]) -> Self {
        let size_rad = self.turn_rad.abs();
        let [before_rad, after_rad] = [0, 1]
            .map(|side| self.give[side] * far_leans_rad[side].map_or(size_rad, |far_rad| MOST_LEAN_RATIO * far_rad));
        let room_rad = before_rad + after_rad;
        let lean_rad = match self.straights {
            [true, _] => 0.0,
            [_, true] => size_rad,
            _ if room_rad >= size_rad => self.leans_rad[0].max(size_rad - after_rad).min(before_rad),
            _ if room_rad > 0.0 => size_rad * before_rad / room_rad,
            _ => self.leans_rad[0],
        };
        let is_corner = size_rad > (CORNER_EXCESS * room_rad).max(LEAST_CORNER_RAD);
        Self { leans_rad: [lean_rad, size_rad - lean_rad], is_corner, ..self }
    }

    fn meet_at_a_corner(ends: [Option<Self>; 2]) -> bool {
        ends.into_iter().flatten().any(|turn| turn.is_corner)
    }

    /// Whether a curve between two turns would have to swing out first.
    fn are_lopsided(ends: [Option<Self>; 2]) -> bool {
        let [Some(from), Some(to)] = ends else { return false };
        let (from_rad, to_rad) = (from.leans_rad[1], to.leans_rad[0]);
        from_rad.max(to_rad) > (LOPSIDED_RATIO * from_rad.min(to_rad)).max(SLIGHTEST_LEAN_RAD)
    }
}
