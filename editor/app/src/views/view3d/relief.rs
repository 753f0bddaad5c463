//! Rough heights of the land round the camera, from which overlays can tell that a hill is in front of them.

use std::sync::{Arc, Weak};

use chicane_core::worker::Worker;
use chicane_world::Terrain;
use chicane_world::maths::on_map;
use glam::{DVec2, DVec3, UVec2};

use super::Orbit;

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
        let wanted_m = (orbit.distance_m * SIDE_PER_DISTANCE).max(LEAST_SIDE_M);
        // A power of two, so that zooming seldom needs a new one.
        let side_m = wanted_m.log2().ceil().exp2();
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
        let mut heights_m = Vec::with_capacity((SIDE * SIDE) as usize);
        for row in 0..SIDE {
            for column in 0..SIDE {
                let map = square.corner + UVec2::new(column, row).as_dvec2() * square.cell_m;
                let patch = terrain.patches_in([map; 2], zoom).next();
                heights_m.push(patch.map_or(0.0, |patch| terrain.tile(patch).height_at(map)));
            }
        }
        let highest_m = heights_m.iter().copied().fold(f64::MIN, f64::max);
        Self { square, heights_m, highest_m }
    }

    /// Whether land stands between the eye and a position. From under the ground, nothing is hidden.
    pub fn hides(&self, eye: DVec3, position: DVec3) -> bool {
        let (to_eye, eye_m) = (eye - position).normalize_and_length();
        let mut along_m = NEAR_CELLS * self.square.cell_m;
        while along_m < eye_m {
            let look = position + to_eye * along_m;
            if look.y >= self.highest_m {
                return false;
            }
            if self.buries(look) {
                return !self.buries(eye);
            }
            along_m *= STRIDE;
        }
        false
    }

    fn buries(&self, position: DVec3) -> bool {
        let cell = ((on_map(position) - self.square.corner) / self.square.cell_m).round();
        let is_inside = cell.min_element() >= 0.0 && cell.max_element() < f64::from(SIDE);
        if !is_inside {
            return false;
        }
        let height_m = self.heights_m[cell.y as usize * SIDE as usize + cell.x as usize];
        height_m > position.y + CLEARANCE_CELLS * self.square.cell_m
    }
}

/// Keeps a relief under the camera, on a worker. The last one serves until the next is made.
#[derive(Default)]
pub(super) struct Surveyor {
    pub relief: Option<Arc<Relief>>,
    worker: Worker<Relief>,
    /// What the worker was last asked for.
    terrain: Weak<Terrain>,
    square: Square,
}

impl Surveyor {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Takes in a relief that the worker has finished.
    pub fn collect(&mut self) {
        if let Some(made) = self.worker.poll() {
            self.relief = made.ok().map(Arc::new);
        }
    }

    /// Asks for another relief if the land has changed, or the camera has moved far enough.
    pub fn follow(&mut self, egui: &egui::Context, terrain: &Arc<Terrain>, orbit: &Orbit) {
        let square = Square::round(orbit);
        let is_asked_for = self.terrain.as_ptr() == Arc::as_ptr(terrain) && self.square == square;
        if self.is_busy() || is_asked_for {
            return;
        }
        self.terrain = Arc::downgrade(terrain);
        self.square = square;
        let terrain = terrain.clone();
        self.worker.request(egui, move |(), _| Relief::of(&terrain, square));
    }
}
