//! Rough heights of the land round the camera, from which overlays can tell that a hill is in front of them.

use std::sync::{Arc, Weak};

use chicane_world::Terrain;
use chicane_world::maths::on_map;
use glam::{DVec2, DVec3, UVec2};

use super::Orbit;
use crate::worker::Worker;

/// The heights along each side of the square.
const SIDE: u32 = 256;
/// The square is at least this many times as wide as the camera is far from its target.
const SIDE_PER_DISTANCE: f64 = 6.0;
const LEAST_SIDE_M: f64 = 1_024.0;
/// The square moves in steps of this share of its side, so that panning seldom needs a new one.
const STEP_SHARE: f64 = 1.0 / 8.0;
/// Land this near to a point, or this little above its line of sight, is within the heights' error. Both are in cells.
const NEAR_CELLS: f64 = 2.0;
const CLEARANCE_CELLS: f64 = 0.25;
/// Each look along a line of sight is this many times as far as the last.
const STRIDE: f64 = 1.15;

/// A square of the map.
#[derive(Clone, Copy, Default, PartialEq)]
struct Square {
    corner: DVec2,
    cell_m: f64,
}

impl Square {
    fn round(orbit: &Orbit) -> Self {
        let side_m = (orbit.distance_m * SIDE_PER_DISTANCE).max(LEAST_SIDE_M).log2().ceil().exp2();
        let step_m = side_m * STEP_SHARE;
        let middle = (on_map(orbit.target) / step_m).round() * step_m;
        Self { corner: middle - side_m / 2.0, cell_m: side_m / f64::from(SIDE) }
    }
}

pub(super) struct Relief {
    square: Square,
    /// Row by row.
    heights_m: Vec<f64>,
    highest_m: f64,
}

impl Relief {
    fn of(terrain: &Terrain, square: Square) -> Self {
        let zoom = terrain.zoom_for(square.cell_m);
        let heights_m = (0..SIDE * SIDE).map(|index| {
            let map = square.corner + UVec2::new(index % SIDE, index / SIDE).as_dvec2() * square.cell_m;
            terrain.patches_in([map; 2], zoom).next().map_or(0.0, |patch| terrain.tile(patch).height_at(map))
        });
        let heights_m: Vec<f64> = heights_m.collect();
        Self { square, highest_m: heights_m.iter().copied().fold(f64::MIN, f64::max), heights_m }
    }

    /// Whether land stands between the eye and a position. From under the ground, nothing is hidden.
    pub fn hides(&self, eye: DVec3, position: DVec3) -> bool {
        let (to_eye, eye_m) = (eye - position).normalize_and_length();
        let looks_m = std::iter::successors(Some(NEAR_CELLS * self.square.cell_m), |along_m| Some(along_m * STRIDE));
        let looks = looks_m.take_while(|along_m| *along_m < eye_m).map(|along_m| position + to_eye * along_m);
        looks.take_while(|look| look.y < self.highest_m).any(|look| self.buries(look)) && !self.buries(eye)
    }

    fn buries(&self, position: DVec3) -> bool {
        let cell = ((on_map(position) - self.square.corner) / self.square.cell_m).round();
        let is_inside = cell.min_element() >= 0.0 && cell.max_element() < f64::from(SIDE);
        let height_m = || self.heights_m[cell.y as usize * SIDE as usize + cell.x as usize];
        is_inside && height_m() > position.y + CLEARANCE_CELLS * self.square.cell_m
    }
}

/// Keeps a relief under the camera, on a worker. The last one serves until the next is made.
#[derive(Default)]
pub(super) struct Surveyor {
    pub relief: Option<Arc<Relief>>,
    worker: Worker<Relief>,
    asked: (Weak<Terrain>, Square),
}

impl Surveyor {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub fn collect(&mut self) {
        if let Some(made) = self.worker.poll() {
            self.relief = made.ok().map(Arc::new);
        }
    }

    pub fn follow(&mut self, ctx: &egui::Context, terrain: &Arc<Terrain>, orbit: &Orbit) {
        let square = Square::round(orbit);
        if !self.is_busy() && (self.asked.0.as_ptr(), self.asked.1) != (Arc::as_ptr(terrain), square) {
            self.asked = (Arc::downgrade(terrain), square);
            let terrain = terrain.clone();
            self.worker.request(ctx, move |(), _| Relief::of(&terrain, square));
        }
    }
}
