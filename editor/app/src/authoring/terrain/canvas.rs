//! What the brushes work on: a driving level's painted tiles, or the balloon tile on show.
//!
//! A canvas may measure places from another origin than the views do, so each job is handed its place converted.

use chicane_core::document::Document;
use chicane_formats::{Id, Level};
use chicane_world::World;
use chicane_world::flight::FlightCanvas;
use chicane_world::terrain::paint::{Canvas, MapCanvas};
use glam::DVec2;

/// Reads the document's canvas, and changes nothing.
pub(super) fn read<R>(document: &Document, map: DVec2, read: impl FnOnce(&dyn Canvas, DVec2) -> R) -> Option<R> {
    let mut scratch = Level::clone(document.level());
    on_canvas(&mut scratch, document.world(), document.flown_tile(), map, |canvas, at| read(canvas, at))
}

/// Adds to the open gesture on the document's canvas.
pub(super) fn paint<R>(
    document: &mut Document,
    map: DVec2,
    work: impl FnOnce(&mut dyn Canvas, DVec2) -> R,
) -> Option<R> {
    let flown_tile = document.flown_tile();
    document.extend(|edit| on_canvas(edit.level, edit.before, flown_tile, map, work))?
}

/// Runs `work` on the canvas of `level`, whose world is `world`.
fn on_canvas<R>(
    level: &mut Level,
    world: &World,
    flown_tile: Option<Id>,
    map: DVec2,
    work: impl FnOnce(&mut dyn Canvas, DVec2) -> R,
) -> Option<R> {
    match flown_tile {
        Some(tile) => {
            let at = map + FlightCanvas::offset(level);
            let mut canvas = FlightCanvas::new(level, tile)?;
            Some(work(&mut canvas, at))
        }
        None => {
            let mut canvas = MapCanvas::new(&mut level.tiles, &world.terrain);
            Some(work(&mut canvas, map))
        }
    }
}
