//! The land that is being edited: a driving level's terrain, or the balloon tile on show.

use std::sync::Arc;

use chicane_formats::{Id, Level, Mode, TileCoord};
use chicane_world::flight::{self, FlightCanvas};
use chicane_world::maths::{at_height, forward};
use chicane_world::terrain::Tile;
use chicane_world::terrain::paint::{Canvas, MapCanvas};
use chicane_world::{Terrain, World};
use egui::Stroke;
use glam::{DVec2, DVec3};

use crate::document::Document;
use crate::viewport::Overlay;

/// The sides of an outline that follows the ground.
const OUTLINE_STEPS: u32 = 64;

/// The ground that the views show.
pub enum Ground {
    Map(Arc<Terrain>),
    /// A balloon tile, whose own places are `offset` from the views'.
    Flight {
        tile: Arc<Tile>,
        offset: DVec2,
    },
}

impl Ground {
    pub fn of(document: &Document) -> Self {
        let level = document.level();
        match flown_tile(level, document.shown_tile).and_then(|id| flight::tile(level, id)) {
            Some(shown) => {
                let tile = Arc::new(Tile::of_flight(&shown.paint, &level.settings.terrain));
                Self::Flight { tile, offset: FlightCanvas::offset(level) }
            }
            None => Self::Map(document.world().terrain.clone()),
        }
    }

    pub fn height_at(&self, map: DVec2) -> f64 {
        let (tile, offset) = self.tile_at(map);
        tile.height_at(map + offset)
    }

    /// The tile at a place, and what to add to a place to measure it as that tile does.
    pub(super) fn tile_at(&self, map: DVec2) -> (Arc<Tile>, DVec2) {
        match self {
            Self::Map(terrain) => (terrain.tile(terrain.coord_at(map)), DVec2::ZERO),
            Self::Flight { tile, offset } => (tile.clone(), *offset),
        }
    }

    /// The tile at a place, as its canvas numbers it.
    pub(super) fn coord_at(&self, map: DVec2) -> TileCoord {
        match self {
            Self::Map(terrain) => terrain.coord_at(map),
            Self::Flight { .. } => TileCoord::default(),
        }
    }

    /// Draws a line that hugs the ground.
    pub(super) fn drape(
        &self,
        overlay: &Overlay<'_>,
        line: impl IntoIterator<Item = DVec2>,
        stroke: impl Into<Stroke>,
    ) {
        let lifted =
            |map: DVec2| -> DVec3 { at_height(map, if overlay.view.is_map() { 0.0 } else { self.height_at(map) }) };
        overlay.bold_path(line.into_iter().map(lifted), stroke);
    }

    pub(super) fn drape_ring(&self, overlay: &Overlay<'_>, centre: DVec2, radius_m: f64, stroke: impl Into<Stroke>) {
        let angles_rad =
            (0..=OUTLINE_STEPS).map(|step| std::f64::consts::TAU * f64::from(step) / f64::from(OUTLINE_STEPS));
        self.drape(overlay, angles_rad.map(|angle_rad| centre + forward(angle_rad) * radius_m), stroke);
    }
}

/// The balloon tile that is being edited, if the level is a flight.
pub(super) fn flown_tile(level: &Level, shown_tile: Option<Id>) -> Option<Id> {
    shown_tile.filter(|_| level.mode == Mode::Balloon)
}

/// Runs `work` on the canvas of `level`, whose world is `world`. `work` is also given `map` as the canvas measures it.
pub(super) fn on_canvas<R>(
    level: &mut Level,
    world: &World,
    shown_tile: Option<Id>,
    map: DVec2,
    work: impl FnOnce(&mut dyn Canvas, DVec2) -> R,
) -> Option<R> {
    let offset = FlightCanvas::offset(level);
    Some(match flown_tile(level, shown_tile) {
        Some(tile) => work(&mut FlightCanvas::new(level, tile)?, map + offset),
        None => work(&mut MapCanvas::new(&mut level.tiles, &world.terrain), map),
    })
}

/// Reads the document's canvas, and changes nothing.
pub(super) fn read_canvas<R>(document: &Document, map: DVec2, read: impl FnOnce(&dyn Canvas, DVec2) -> R) -> Option<R> {
    on_canvas(&mut Level::clone(document.level()), document.world(), document.shown_tile, map, |canvas, at| {
        read(canvas, at)
    })
}

/// Adds to the open gesture on the document's canvas.
pub(super) fn paint<R>(
    document: &mut Document,
    map: DVec2,
    work: impl FnOnce(&mut dyn Canvas, DVec2) -> R,
) -> Option<R> {
    let shown_tile = document.shown_tile;
    document.extend(|edit| on_canvas(edit.level, edit.before, shown_tile, map, work))?
}
