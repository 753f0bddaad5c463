//! The land that is being edited: a driving level's terrain, or the balloon tile on show.

use std::sync::Arc;

use chicane_formats::TileCoord;
use chicane_world::Terrain;
use chicane_world::flight::{self, FlightCanvas};
use chicane_world::maths::{at_height, forward};
use chicane_world::terrain::Tile;
use egui::Stroke;
use glam::{DVec2, DVec3};

use crate::document::Document;
use crate::view::Overlay;

/// The sides of an outline that follows the ground.
const OUTLINE_STEPS: u32 = 64;

/// The ground that the views show.
pub enum Ground {
    /// A driving level's terrain, which measures places as the views do.
    Map(Arc<Terrain>),
    /// The balloon tile on show.
    Flight {
        /// Its heights and paint.
        tile: Arc<Tile>,
        /// What to add to a place in the views to measure it as the tile does, in metres.
        offset: DVec2,
    },
}

impl Ground {
    /// The ground as it is now. For a flight this builds the tile, so keep it for as long as the level stays the same.
    pub fn of(document: &Document) -> Self {
        let level = document.level();
        if let Some(id) = document.flown_tile()
            && let Some(shown) = flight::tile(level, id)
        {
            let tile = Arc::new(Tile::of_flight(&shown.paint, &level.settings.terrain));
            return Self::Flight { tile, offset: FlightCanvas::offset(level) };
        }
        Self::Map(document.world().terrain.clone())
    }

    /// How high the land is at a place in the views, in metres.
    pub fn height_at(&self, map: DVec2) -> f64 {
        let (tile, offset) = self.tile_at(map);
        tile.height_at(map + offset)
    }

    /// The tile at a place, and what to add to a place to measure it as that tile does.
    pub fn tile_at(&self, map: DVec2) -> (Arc<Tile>, DVec2) {
        match self {
            Self::Map(terrain) => (terrain.tile(terrain.coord_at(map)), DVec2::ZERO),
            Self::Flight { tile, offset } => (tile.clone(), *offset),
        }
    }

    /// The tile at a place, as its canvas numbers it.
    pub fn coord_at(&self, map: DVec2) -> TileCoord {
        match self {
            Self::Map(terrain) => terrain.coord_at(map),
            Self::Flight { .. } => TileCoord::default(),
        }
    }

    /// Draws a line that hugs the ground.
    pub fn drape(&self, overlay: &Overlay<'_>, line: impl IntoIterator<Item = DVec2>, stroke: impl Into<Stroke>) {
        let lifted = |map: DVec2| -> DVec3 {
            let height_m = if overlay.view.is_map() { 0.0 } else { self.height_at(map) };
            at_height(map, height_m)
        };
        overlay.bold_path(line.into_iter().map(lifted), stroke);
    }

    /// Draws a circle that hugs the ground, such as the rim of a brush.
    pub fn drape_ring(&self, overlay: &Overlay<'_>, centre: DVec2, radius_m: f64, stroke: impl Into<Stroke>) {
        let on_rim = |step: u32| {
            let angle_rad = std::f64::consts::TAU * f64::from(step) / f64::from(OUTLINE_STEPS);
            centre + forward(angle_rad) * radius_m
        };
        self.drape(overlay, (0..=OUTLINE_STEPS).map(on_rim), stroke);
    }
}
