//! Playing a built pack. Nothing is baked on the way: a race's navmesh, route and racing line are read from it.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::pack::{Pack, PackError, PackedLevel};
use chicane_world::World;

use crate::Venue;

/// One of the manifest's levels, ready to play.
pub fn load_venue(pack: &Pack, packed: &PackedLevel) -> Result<Venue, PackError> {
    Ok(Venue { world: load_world(pack, packed)?, track: None })
}

/// One of the manifest's levels, with its own art.
pub fn load_world(pack: &Pack, packed: &PackedLevel) -> Result<Arc<World>, PackError> {
    let level = pack.level(packed)?;
    let catalog = Catalog::with_custom(&level.assets, &|path| pack.asset_file(packed, path));
    Ok(World::build(level, catalog))
}
