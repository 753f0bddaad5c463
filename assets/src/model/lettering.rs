//! Figures and capitals for signs, as straight strokes.

use glam::{Vec2, vec2};

/// Each of these is a share of the lettering's height.
const STROKE: f32 = 0.17;
const WIDTH: f32 = 0.56;
const GAP: f32 = 0.17;

/// A stroke's ends, from (0, 0) at the bottom left of its character to (2, 2) at the top right.
type Stroke = [(u8, u8); 2];

const LEFT: Stroke = [(0, 0), (0, 2)];
const RIGHT: Stroke = [(2, 0), (2, 2)];
const TOP: Stroke = [(0, 2), (2, 2)];
const MIDDLE: Stroke = [(0, 1), (2, 1)];
const BOTTOM: Stroke = [(0, 0), (2, 0)];

/// It has only the characters that the built-in signs need.
fn strokes_of(character: char) -> &'static [Stroke] {
    match character {
        '0' => &[LEFT, RIGHT, TOP, BOTTOM],
        '1' | 'I' => &[LEFT],
        '5' => &[TOP, [(0, 1), (0, 2)], MIDDLE, [(2, 0), (2, 1)], BOTTOM],
        'A' => &[LEFT, RIGHT, TOP, MIDDLE],
        'C' => &[LEFT, TOP, BOTTOM],
        'E' => &[LEFT, TOP, MIDDLE, BOTTOM],
        'H' => &[LEFT, RIGHT, MIDDLE],
        'N' => &[LEFT, RIGHT, [(0, 2), (2, 0)]],
        _ => panic!("there is no lettering for {character:?}"),
    }
}

/// The counter-clockwise corners of each stroke of `text`, which is 1 high and centred on the origin.
pub(super) fn outlines(text: &str) -> Vec<[Vec2; 4]> {
    let cell = (vec2(WIDTH, 1.0) - STROKE) / 2.0;
    let (mut outlines, mut left) = (Vec::new(), 0.0);
    for strokes in text.chars().map(strokes_of) {
        let place = |(x, y): (u8, u8)| vec2(left, 0.0) + STROKE / 2.0 + cell * vec2(x.into(), y.into());
        outlines.extend(strokes.iter().map(|ends| outline(ends.map(place))));
        left += GAP + if strokes == [LEFT] { STROKE } else { WIDTH };
    }
    let middle = vec2(left - GAP, 1.0) / 2.0;
    outlines.into_iter().map(|corners| corners.map(|corner| corner - middle)).collect()
}

/// A level stroke has upright ends and any other has level ones, so that a slanting one stays inside its character.
fn outline([from, to]: [Vec2; 2]) -> [Vec2; 4] {
    let along = if from.y == to.y { Vec2::X } else { Vec2::Y * (to.y - from.y).signum() } * STROKE / 2.0;
    let (start, end, aside) = (from - along, to + along, along.perp());
    [start - aside, end - aside, end + aside, start + aside]
}
