//! Playing a built pack. A race's navmesh, route and racing line are read from it, unless another release baked them.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::pack::{Pack, PackError, PackedLevel};
use chicane_world::World;

use crate::Venue;
use crate::race::{BakedTrack, Track};

/// Goes up whenever a level would be baked differently, in layout or in content. The first release's had no version.
const BAKE_VERSION: u32 = 2;
/// A bake ends with this, and then its version. At the end, they are passed over by the first release, which can
/// therefore play a new pack for as long as the layout before them stays the same.
const BAKE_MARK: &[u8] = b"chicane-bake";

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

/// The track of a level whose `world` is loaded. Only a race has one. It is baked again if another release baked it.
pub fn load_track(pack: &Pack, packed: &PackedLevel, world: &Arc<World>) -> Result<Option<Arc<Track>>, PackError> {
    match stored_track(pack, packed, world)? {
        None if packed.baked.is_some() => Ok(Venue::for_race(world.clone()).track),
        stored => Ok(stored),
    }
}

/// The same, but it never bakes: `None` also where the pack's bake is another release's.
pub fn stored_track(pack: &Pack, packed: &PackedLevel, world: &Arc<World>) -> Result<Option<Arc<Track>>, PackError> {
    let Some(entry) = &packed.baked else { return Ok(None) };
    let bytes = pack.read(entry)?;
    let Some(bake) = bytes.strip_suffix(bake_ending().as_slice()) else { return Ok(None) };
    let track = read_bake(bake).and_then(|baked| Track::from_baked(world, baked).ok());
    track.map(Some).ok_or_else(|| PackError::Damaged(format!("{entry} is not a bake that this Chicane can read")))
}

/// The lines of side roads follow the rest, if there are any.
fn read_bake(bytes: &[u8]) -> Option<BakedTrack> {
    let (mut baked, sides): (BakedTrack, _) = postcard::take_from_bytes(bytes).ok()?;
    if !sides.is_empty() {
        baked.sides = postcard::from_bytes(sides).ok()?;
    }
    Some(baked)
}

/// What [`load_track`] reads.
pub fn track_bytes(track: &Track) -> Vec<u8> {
    let baked = track.baked();
    let bytes = match baked.sides.is_empty() {
        true => postcard::to_stdvec(&baked),
        false => postcard::to_stdvec(&(&baked, &baked.sides)),
    };
    let mut bytes = bytes.expect("a bake is plain data of known length");
    bytes.extend(bake_ending());
    bytes
}

fn bake_ending() -> Vec<u8> {
    [BAKE_MARK, &BAKE_VERSION.to_le_bytes()].concat()
}
