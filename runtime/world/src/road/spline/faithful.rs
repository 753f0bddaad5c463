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
}

pub(super) fn lean(spline: Spline<'_>, knots: &mut [Knot], bends: &[Option<Bend>]) {
    let turn_at = |index: usize| Turn::new(&knots[spline.previous(index)], &knots[index], bends[index]?);
    let turns: Vec<Option<Turn>> = (0..knots.len()).map(turn_at).collect();
    let mut corners = Vec::new();
    for (index, turn) in turns.iter().enumerate() {
        knots[index].is_free = true;
        let Some(turn) = turn else { continue };
        let size_rad = turn.turn_rad.abs();
        let far_leans_rad = [
            turns[spline.previous(index)].map(|far| far.leans_rad[1]),
            turns[spline.next(index)].map(|far| far.leans_rad[0]),
        ];
        let [before_rad, after_rad] = [0, 1]
            .map(|side| turn.give[side] * far_leans_rad[side].map_or(size_rad, |far_rad| MOST_LEAN_RATIO * far_rad));
        let room_rad = before_rad + after_rad;
        let lean_rad = if room_rad >= size_rad {
            turn.leans_rad[0].max(size_rad - after_rad).min(before_rad)
        } else if room_rad > 0.0 {
            size_rad * before_rad / room_rad
        } else {
            turn.leans_rad[0]
        };
        knots[index].heading_rad = turn.before_rad + lean_rad.copysign(turn.turn_rad);
        // A trim is there to keep the curve that the point had.
        if size_rad > (CORNER_EXCESS * room_rad).max(LEAST_CORNER_RAD) && spline.trim(index).is_none() {
            corners.push(index);
        }
    }
    for index in corners {
        knots[spline.previous(index)].is_straight = true;
        knots[index].is_straight = true;
    }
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
        })
    }
}
