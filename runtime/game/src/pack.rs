//! Playing a built pack. Nothing is baked on the way: a race's navmesh, route and racing line are read from it.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::pack::{Pack, PackError, PackedLevel};
use chicane_world::World;

use crate::Venue;
use crate::race::Track;

/// One of the manifest's levels, ready to play.
pub fn load_venue(pack: &Pack, packed: &PackedLevel) -> Result<Venue, PackError> {
    let world = load_world(pack, packed)?;
    Ok(Venue { track: load_track(pack, packed, &world)?, world })
}

/// One of the manifest's levels, with its own art.
pub fn load_world(pack: &Pack, packed: &PackedLevel) -> Result<Arc<World>, PackError> {
    let level = pack.level(packed)?;
    let catalog = Catalog::with_custom(&level.assets, &|path| pack.asset_file(packed, path));
    Ok(World::build(level, catalog))
}

/// The track of a level whose `world` is loaded. Only a race has one.
pub fn load_track(pack: &Pack, packed: &PackedLevel, world: &Arc<World>) -> Result<Option<Arc<Track>>, PackError> {
    let Some(entry) = &packed.baked else { return Ok(None) };
    let baked = postcard::from_bytes(&pack.read(entry)?).ok();
    let track = baked.and_then(|baked| Track::from_baked(world, baked).ok());
    track.map(Some).ok_or_else(|| PackError::Damaged(format!("{entry} is not a bake that this Chicane can read")))
}

/// What [`load_track`] reads.
pub fn track_bytes(track: &Track) -> Vec<u8> {
    postcard::to_stdvec(&track.baked()).expect("a bake is plain data of known length")
}
