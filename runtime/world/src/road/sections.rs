//! Sections, laid end to end from the origin, heading north.

use std::f64::consts::PI;
use std::sync::Arc;

use chicane_formats::{Id, Section, key_of};

use super::build::{Shape, Shapes};
use super::{Frame, UNIT_CURVE_RADIUS_M};
use crate::maths::{at_height, forward, lerp};
use crate::memo::key_of_bits;

pub(super) fn shapes(sections: &[Section], cache: &mut Shapes) -> Vec<Arc<Shape>> {
    let first = sections.first().copied().unwrap_or_default();
    let mut start = Frame { left_m: first.left_m, right_m: first.right_m, ..Frame::default() };
    let shapes = sections.iter().map(|section| {
        let key = key_of_bits([key_of_bits(start.bits()), key_of(&Section { id: Id::default(), ..*section })]);
        let shape = cache.get_or_make(key, || shape(section, start, key));
        start = shape.end;
        shape
    });
    shapes.collect()
}

fn shape(section: &Section, start: Frame, key: u64) -> Arc<Shape> {
    let count = section.length_m();
    // Widths change on the way in, or over the whole section if it has no way in.
    let widening = if section.enter > 0 { section.enter } else { count };
    let mut near = start;
    let rows = (0..count).map(|row| {
        let curve = section.curve * envelope(section, row);
        let turn_rad = curve / UNIT_CURVE_RADIUS_M;
        let widened = ease(f64::from(row + 1) / f64::from(widening));
        let far = Frame {
            position: at_height(
                near.map() + forward(near.heading_rad + turn_rad / 2.0),
                start.position.y + section.hill_m * ease(f64::from(row) / f64::from(count)),
            ),
            heading_rad: near.heading_rad + turn_rad,
            left_m: lerp(start.left_m, section.left_m, widened),
            right_m: lerp(start.right_m, section.right_m, widened),
            bank_rad: section.bank_deg.to_radians() * envelope(section, row),
        };
        (std::mem::replace(&mut near, far), curve)
    });
    let rows = rows.collect();
    Shape::new(rows, near, 1.0, key, None)
}

/// How much of the section's curve and bank one of its segments has.
fn envelope(section: &Section, row: u32) -> f64 {
    if row < section.enter {
        let share = f64::from(row) / f64::from(section.enter);
        share * share
    } else if row < section.enter + section.hold {
        1.0
    } else {
        1.0 - ease(f64::from(row - section.enter - section.hold) / f64::from(section.leave))
    }
}

fn ease(share: f64) -> f64 {
    (1.0 - libm::cos(PI * share.min(1.0))) / 2.0
}
