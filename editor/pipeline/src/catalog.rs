//! A level's own art, read from disk.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::{AssetUse, CustomAsset, Level, io, limits, paths};

/// Files whose line ends git may change on checkout.
const TEXT_ENDINGS: [&str; 2] = [".svg", ".gltf"];

/// The built-in art and the level's own. `folder` is the level's, if it has been saved.
///
/// An asset that can't be read shows as the placeholder, and the checks report it.
pub fn catalog_for(level: &Level, folder: Option<&Path>) -> Arc<Catalog> {
    Catalog::with_custom(&in_catalog_order(level.assets.clone()), &|path| read_asset_file(folder, path))
}

/// The paths of the files that these assets are made of, a model's buffers and textures included.
pub fn files_read_by(assets: &[CustomAsset], folder: Option<&Path>) -> BTreeSet<String> {
    let mut paths: BTreeSet<String> = assets.iter().map(|asset| asset.path.clone()).collect();
    let linked = RefCell::new(BTreeSet::new());
    let is_model =
        |asset: &&CustomAsset| [".gltf", ".glb"].iter().any(|end| paths::has_ending(asset.path.as_ref(), end));
    Catalog::with_custom(&assets.iter().filter(is_model).cloned().collect::<Vec<_>>(), &|path| {
        linked.borrow_mut().insert(path.to_owned());
        read_asset_file(folder, path)
    });
    paths.append(&mut linked.borrow_mut());
    paths
}

/// Vehicles first. A run's state holds their indices, which must not shift when a pack leaves unused art out.
pub(crate) fn in_catalog_order(mut assets: Vec<CustomAsset>) -> Vec<CustomAsset> {
    assets.sort_by_key(|asset| asset.used_as != AssetUse::Vehicle);
    assets
}

pub(crate) fn read_asset_file(folder: Option<&Path>, path: &str) -> Result<Vec<u8>, String> {
    let file = paths::resolve(folder, path)?;
    let bytes = io::read_bytes(&file, limits::FILE_BYTES).map_err(|error| format!("it {}", error.message))?;
    match std::str::from_utf8(&bytes) {
        Ok(text) if TEXT_ENDINGS.iter().any(|ending| paths::has_ending(&file, ending)) => {
            Ok(text.replace("\r\n", "\n").into_bytes())
        }
        _ => Ok(bytes),
    }
}
