use chicane_formats::limits::COORDINATE_M;
use glam::DVec2;

use super::{Brush, Canvas};

/// Dabs are this share of the radius apart.
const SPACING: f64 = 0.25;

/// A brush being drawn along. It dabs at even steps, however fast the pointer moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    brush: Brush,
    last_dab: DVec2,
}

impl Stroke {
    /// Puts the brush down.
    pub fn begin(brush: Brush, canvas: &mut dyn Canvas, map: DVec2) -> Self {
        let stroke = Self { brush, last_dab: in_world(map) };
        stroke.dwell(canvas);
        stroke
    }

    /// Draws it in a straight line to `map`.
    pub fn move_to(&mut self, canvas: &mut dyn Canvas, map: DVec2) {
        let spacing_m = self.brush.reach_m(canvas.cell_size_m()) * SPACING;
        let way = in_world(map) - self.last_dab;
        for _ in 0..(way.length() / spacing_m) as usize {
            self.last_dab += way.normalize() * spacing_m;
            self.dwell(canvas);
        }
    }

    /// Dabs again where it is, as when the pointer is held still.
    pub fn dwell(&self, canvas: &mut dyn Canvas) {
        self.brush.dab(canvas, self.last_dab);
    }
}

fn in_world(map: DVec2) -> DVec2 {
    map.max(DVec2::splat(-COORDINATE_M)).min(DVec2::splat(COORDINATE_M))
}
