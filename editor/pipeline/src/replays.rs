//! Replays as whole files: with their level's own art going in, and as a venue coming out.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::replay::Replay;
use chicane_formats::{CustomAsset, paths};
use chicane_game::replay::Recording;
use chicane_world::World;

use crate::catalog::{in_catalog_order, read_asset_file};
use crate::usage::as_shipped;
use crate::{LevelSource, files_read_by};

/// A recording with its level and the art that the level uses. `source` is where that art is read from.
pub fn bundle(recording: &Recording, source: &LevelSource) -> Replay {
    let mut replay = recording.to_replay();
    replay.level = as_shipped(&replay.level);
    let paths = match source {
        LevelSource::Packed { packed, .. } => packed.assets.keys().cloned().collect(),
        _ => files_read_by(&replay.level.assets, Some(paths::folder_of(&source.file()))),
    };
    // Art that can't be read was a placeholder in the run, and will be one in the replay.
    replay.assets = paths.into_iter().filter_map(|path| Some((path.clone(), source.asset_file(&path).ok()?))).collect();
    replay
}

/// The level as it was when the replay was recorded.
pub fn world_of(replay: &Replay) -> Arc<World> {
    let read = |path: &str| replay.assets.get(path).cloned().ok_or_else(|| "it is not in the replay".to_owned());
    World::build(replay.level.clone(), Catalog::with_custom(&in_catalog_order(replay.level.assets.clone()), &read))
}

/// The art of an edited copy of the replay's level: from the replay, or from disk for what was added by its full path.
pub fn catalog_of(replay: &Replay, assets: &[CustomAsset]) -> Arc<Catalog> {
    let read = |path: &str| replay.assets.get(path).cloned().map_or_else(|| read_asset_file(None, path), Ok);
    Catalog::with_custom(&in_catalog_order(assets.to_vec()), &read)
}
