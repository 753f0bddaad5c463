//! Edits to a level's palette. Paint names swatches by id, so none of these scrambles it.
//!
//! `world` is always the level's world as built before the edit.

use std::sync::Arc;

use chicane_formats::{Level, Paint, Palette, Swatch, SwatchId};

use crate::World;

/// The level's own palette. The first edit copies the built-in one into the level.
fn own<'level>(level: &'level mut Level, world: &World) -> &'level mut Palette {
    Arc::make_mut(level.palette.get_or_insert_with(|| Arc::new(world.palette().clone())))
}

/// Adds a copy of `like` after it, and returns the copy's id.
pub fn add_swatch(level: &mut Level, world: &World, like: SwatchId) -> Option<SwatchId> {
    let palette = own(level, world);
    // The seeded land uses the built-in ids, so a new swatch never takes one.
    let is_free =
        |id: &SwatchId| world.catalog.palettes().iter().chain([&*palette]).all(|each| each.swatch(*id).is_none());
    let id = (0..=u8::MAX).map(SwatchId).find(is_free)?;
    let index = palette.swatches.iter().position(|swatch| swatch.id == like);
    let original = palette.swatch(like).cloned().unwrap_or_default();
    let copy = Swatch { id, name: format!("{} copy", original.name), ..original };
    palette.swatches.insert(index.map_or(0, |index| index + 1), copy);
    Some(id)
}

/// Stores `swatch` in place of the one with its id.
pub fn replace_swatch(level: &mut Level, world: &World, swatch: Swatch) {
    if let Some(old) = own(level, world).swatches.iter_mut().find(|old| old.id == swatch.id) {
        *old = swatch;
    }
}

/// Moves a swatch to `index` in the list.
pub fn move_swatch(level: &mut Level, world: &World, id: SwatchId, index: usize) {
    if let Some(from) = world.palette().swatches.iter().position(|swatch| swatch.id == id).filter(|from| *from != index)
    {
        let swatches = &mut own(level, world).swatches;
        let swatch = swatches.remove(from);
        swatches.insert(index.min(swatches.len()), swatch);
    }
}

/// Removes a swatch. Ground that was painted with it goes back to the base.
pub fn remove_swatch(level: &mut Level, world: &World, id: SwatchId) {
    own(level, world).swatches.retain(|swatch| swatch.id != id);
    for (coord, mut paint) in level.tiles.clone() {
        if unpaint(&mut paint, id) {
            let _ = if paint.is_blank() { level.tiles.remove(&coord) } else { level.tiles.insert(coord, paint) };
        }
    }
    for tile in &mut level.flight_tiles {
        unpaint(&mut tile.paint, id);
    }
}

/// Says whether anything was painted with `id`.
fn unpaint<const SIDE: usize>(paint: &mut Arc<Paint<SIDE>>, id: SwatchId) -> bool {
    let is_used = paint.swatch.as_flattened().contains(&Some(id));
    if is_used {
        Arc::make_mut(paint)
            .swatch
            .as_flattened_mut()
            .iter_mut()
            .for_each(|face| *face = face.filter(|used| *used != id));
    }
    is_used
}

/// Takes the swatches of the built-in palette with this id. Swatches that the level has added stay.
pub fn use_built_in(level: &mut Level, world: &World, id: &str) {
    let Some(built_in) = world.catalog.palettes().iter().find(|palette| palette.id == id) else { return };
    level.settings_mut().terrain.palette = id.to_owned();
    if let Some(palette) = level.palette.as_mut().map(Arc::make_mut) {
        palette.swatches.retain(|swatch| built_in.swatch(swatch.id).is_none());
        palette.swatches.splice(..0, built_in.swatches.iter().cloned());
    }
}
