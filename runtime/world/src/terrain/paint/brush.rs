//! What one dab of a brush does.

use chicane_formats::SwatchId;
use glam::{DVec2, IVec2};

use super::canvas::{Canvas, Shown, VertexPaint};
use crate::maths::{lerp, smoothstep};
use crate::terrain::grid::vertices;
use crate::terrain::tile::CM_PER_M;
use crate::terrain::{Face, Tile};

/// At full strength, one dab raises the ground by this share of the brush's radius.
const RAISE_PER_RADIUS: f64 = 0.06;
/// The smallest brush still reaches a vertex and a face wherever it is.
const LEAST_RADIUS_CELLS: f64 = 0.8;
/// The largest brush. It bounds the work of one dab.
const MOST_RADIUS_CELLS: f64 = 64.0;
/// Smoothing looks this share of the radius to each side, so that a large brush evens out large bumps.
const SMOOTHING_REACH: f64 = 0.15;

/// Paint that comes this close to a road runs on under its edge, by that much.
const MEETING_CELLS: f64 = 1.0;
const TUCK_CELLS: f64 = 0.9;

/// What a brush changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Paints whole faces with this swatch.
    Swatch(SwatchId),
    /// Moves vertices towards this place along their gradient.
    Shade(u8),
    /// Takes swatches, shades and heights back to the base.
    Erase,
    /// Lifts the ground, by more for a larger brush.
    Raise,
    /// Sinks the ground, by more for a larger brush.
    Lower,
    /// Moves each vertex towards the mean height round it.
    Smooth,
    /// Levels the ground at this height.
    Flatten {
        /// Measured in the world, not from the land's base.
        height_m: f64,
    },
}

/// Keeps a brush to ground of certain heights and slopes. Each pair is the least and the most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mask {
    /// Of a face's middle, in the world.
    pub heights_m: [f64; 2],
    /// Of a face, from 0 for level to 90.
    pub slopes_deg: [f64; 2],
}

impl Mask {
    fn admits(&self, tile: &Tile, face: Face) -> bool {
        let height_m = face.corners().iter().map(|corner| tile.height_m(*corner)).sum::<f64>() / 3.0;
        let slope_deg = libm::atan(tile.gradient(face).length()).to_degrees();
        let within = |value: f64, [least, most]: [f64; 2]| (least..=most).contains(&value);
        within(height_m, self.heights_m) && within(slope_deg, self.slopes_deg)
    }
}

/// A round brush.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// What each dab does.
    pub effect: Effect,
    /// As the designer set it. [`Self::reach_m`] holds it to what the cells allow.
    pub radius_m: f64,
    /// From 0 to 1. A swatch is laid whole, whatever the strength.
    pub strength: f64,
    /// The share of the radius over which the effect fades, from 0 for a hard edge to 1.
    pub falloff: f64,
    /// Without one, it paints ground of any height and slope.
    pub mask: Option<Mask>,
}

impl Brush {
    /// A soft brush of middling strength.
    pub fn new(effect: Effect, radius_m: f64) -> Self {
        Self { effect, radius_m, strength: 0.5, falloff: 0.7, mask: None }
    }

    /// The radius that it paints with, on cells of this size.
    pub fn reach_m(&self, cell_size_m: f64) -> f64 {
        self.radius_m.max(LEAST_RADIUS_CELLS * cell_size_m).min(MOST_RADIUS_CELLS * cell_size_m)
    }

    /// Applies it once.
    pub fn dab(&self, canvas: &mut dyn Canvas, map: DVec2) {
        let cell_m = canvas.cell_size_m();
        let (centre, radius) = (map / cell_m, self.reach_m(cell_m) / cell_m);
        let mut dab = Dab { brush: self, centre, radius, shown: Shown::default() };
        match self.effect {
            Effect::Swatch(swatch) => dab.lay(canvas, Some(swatch)),
            Effect::Erase => {
                dab.lay(canvas, None);
                dab.work(canvas);
            }
            _ => dab.work(canvas),
        }
    }
}

/// One touch of a brush, measured in cells.
struct Dab<'a> {
    brush: &'a Brush,
    centre: DVec2,
    radius: f64,
    shown: Shown,
}

impl Dab<'_> {
    fn corners(&self) -> (IVec2, IVec2) {
        ((self.centre - self.radius).floor().as_ivec2(), (self.centre + self.radius).floor().as_ivec2())
    }

    fn lay(&mut self, canvas: &mut dyn Canvas, swatch: Option<SwatchId>) {
        let to_road = self.way_to_road(canvas);
        let (first, last) = self.corners();
        let beyond = to_road.map_or(0, |_| (MEETING_CELLS + TUCK_CELLS).ceil() as i32);
        for face in Face::all(first - beyond, last + beyond) {
            let away = face.centre() - self.centre;
            let is_between = |(towards, cells): (DVec2, f64)| {
                (0.0..=cells).contains(&away.dot(towards))
                    && away.perp_dot(towards).abs() <= (self.radius / 2.0).max(LEAST_RADIUS_CELLS)
            };
            if (away.length() <= self.radius || to_road.is_some_and(is_between)) && self.admits(canvas, face) {
                canvas.set_swatch(face, swatch);
            }
        }
    }

    /// The way to a road that it nearly reaches, and the cells to go. Paint that stopped short would end in steps.
    fn way_to_road(&self, canvas: &dyn Canvas) -> Option<(DVec2, f64)> {
        let [edge, middle] =
            canvas.road_edge(self.centre * canvas.cell_size_m())?.map(|map| map / canvas.cell_size_m());
        let towards = (middle - edge).try_normalize()?;
        let cells = (edge - self.centre).dot(towards);
        (cells > 0.0 && edge.distance(self.centre) < self.radius + MEETING_CELLS)
            .then_some((towards, cells + TUCK_CELLS))
    }

    fn admits(&mut self, canvas: &dyn Canvas, face: Face) -> bool {
        let shown = self.shown.face(canvas, face);
        shown.is_some_and(|(tile, face)| self.brush.mask.is_none_or(|mask| mask.admits(tile, face)))
    }

    /// Reads every vertex before it writes any, so that the order makes no difference.
    fn work(&mut self, canvas: &mut dyn Canvas) {
        let (first, last) = self.corners();
        let changes = vertices(first, last).filter_map(|vertex| Some((vertex, self.worked(canvas, vertex)?)));
        for (vertex, paint) in changes.collect::<Vec<_>>() {
            canvas.set_vertex(vertex, paint);
        }
    }

    fn worked(&mut self, canvas: &dyn Canvas, vertex: IVec2) -> Option<VertexPaint> {
        let Brush { effect, strength, falloff, mask, .. } = *self.brush;
        let out = vertex.as_dvec2().distance(self.centre) / self.radius;
        if out >= 1.0 {
            return None;
        }
        let (tile, local) = self.shown.vertex(canvas, vertex)?;
        if mask.is_some_and(|mask| !mask.admits(tile, tile.face_at(crate::maths::on_map(tile.position(local))))) {
            return None;
        }
        let (base_m, shown_shade, paint) = (tile.base_m(local), tile.shade(local), canvas.vertex(vertex));
        let weight = strength * (1.0 - smoothstep(1.0 - falloff, 1.0, out));
        let raise_m = f64::from(paint.raise_cm) / CM_PER_M;
        let step_m = weight * RAISE_PER_RADIUS * self.radius * canvas.cell_size_m();
        let raised = |raise_m: f64| VertexPaint { raise_cm: (raise_m * CM_PER_M).round() as i16, ..paint };
        Some(match effect {
            Effect::Swatch(_) => paint,
            Effect::Shade(target) => {
                let shade = lerp(paint.shade.unwrap_or(shown_shade).into(), target.into(), weight);
                VertexPaint { shade: Some(shade.round() as u8), ..paint }
            }
            // Rounding towards zero lets a weak eraser finish the job.
            Effect::Erase => VertexPaint { raise_cm: (f64::from(paint.raise_cm) * (1.0 - weight)) as i16, shade: None },
            Effect::Raise => raised(raise_m + step_m),
            Effect::Lower => raised(raise_m - step_m),
            Effect::Smooth => raised(lerp(raise_m, self.mean_height_m(canvas, vertex) - base_m, weight)),
            Effect::Flatten { height_m } => raised(lerp(raise_m, height_m - base_m, weight)),
        })
    }

    fn mean_height_m(&mut self, canvas: &dyn Canvas, vertex: IVec2) -> f64 {
        let far = ((self.radius * SMOOTHING_REACH) as i32).max(1);
        let steps = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        let diagonals = [IVec2::new(far, far), IVec2::new(far, -far), IVec2::new(-far, far), IVec2::new(-far, -far)];
        let heights_m = steps.into_iter().chain(diagonals).filter_map(|step| {
            let (tile, local) = self.shown.vertex(canvas, vertex + step)?;
            Some(tile.base_m(local) + f64::from(canvas.vertex(vertex + step).raise_cm) / CM_PER_M)
        });
        let (sum_m, count) = heights_m.fold((0.0, 0.0), |(sum_m, count), height_m| (sum_m + height_m, count + 1.0));
        sum_m / count
    }
}
