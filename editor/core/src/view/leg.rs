//! The straight line by which a point is reached, as a designer measures it.

use chicane_formats::SplinePoint;
use chicane_world::maths::{forward, heading_of, on_map, rounded, wrap_angle};
use glam::{DVec2, DVec3};

use super::View;
use crate::ui::text;

/// A rounded length moves in steps of at least this many points of the screen.
const STEP_POINTS: f64 = 3.0;
/// A rounded angle moves in steps of this.
const STEP_DEG: f64 = 5.0;

/// Leads from one point of a spline to wherever the next is put.
#[derive(Clone, Copy, PartialEq)]
pub struct Leg {
    /// The point that it leaves.
    pub from: DVec3,
    /// The heading of the leg before it, if there is one.
    arriving_rad: Option<f64>,
}

/// The nearest length that is a round figure at the scale of a view.
pub fn round_length_m(length_m: f64, metres_per_point: f64) -> f64 {
    let step_m = text::round_step(STEP_POINTS * metres_per_point).max(0.5);
    (length_m / step_m).round() * step_m
}

impl Leg {
    /// The leg from the first of `points`, which go back the way that the road came.
    pub fn after<'a>(points: impl IntoIterator<Item = &'a SplinePoint>) -> Option<Self> {
        let mut positions = points.into_iter().map(|point| DVec3::new(point.x_m, point.y_m, point.z_m));
        let from = positions.next()?;
        Some(Self { from, arriving_rad: positions.next().map(|before| heading_of(on_map(from - before))) })
    }

    /// The place nearest to `map` that gives it a round length and a round angle.
    pub fn rounded(&self, map: DVec2, view: &dyn View) -> DVec2 {
        let length_m = round_length_m(on_map(self.from).distance(map), view.metres_per_point(self.from));
        let turn_deg = (self.turn_deg(map) / STEP_DEG).round() * STEP_DEG;
        let way = forward(self.arriving_rad.unwrap_or(0.0) + turn_deg.to_radians());
        (on_map(self.from) + way * length_m).map(|metres| rounded(metres, 3))
    }

    /// Its length if it ended at `map`, and how far it would turn. A first leg has a heading instead.
    pub fn describe(&self, map: DVec2) -> String {
        let (length, turn_deg) = (text::metres(on_map(self.from).distance(map)), self.turn_deg(map).round());
        match self.arriving_rad {
            Some(_) => format!("{length} · {}°", turn_deg.abs()),
            None => format!("{length} · heading {}°", turn_deg.rem_euclid(360.0) + 0.0),
        }
    }

    fn turn_deg(&self, map: DVec2) -> f64 {
        wrap_angle(heading_of(map - on_map(self.from)) - self.arriving_rad.unwrap_or(0.0)).to_degrees()
    }
}
