//! What must travel with copied objects for them to work in another level.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use chicane_core::document::Document;
use chicane_formats::{CustomAsset, Kind, Level, Object, Prefab, SharedPart};
use serde::{Deserialize, Serialize};

/// The prefabs and own art that the copied objects name, which another level may lack. Paths are full ones.
#[derive(Serialize, Deserialize)]
pub(super) struct Needs {
    prefabs: Vec<Arc<Prefab>>,
    assets: Vec<CustomAsset>,
}

impl Needs {
    pub fn of(document: &Document, objects: &[&Object]) -> Self {
        let level = document.level();
        let mut prefab_ids = BTreeSet::new();
        let mut asset_ids = BTreeSet::new();
        for object in objects {
            asset_ids.extend(object.assets());
            if let Kind::Prefab(instance) = &object.kind {
                prefab_ids.insert(instance.prefab);
            }
        }
        let mut prefabs = Vec::new();
        for prefab in level.prefabs.iter().filter(|prefab| prefab_ids.contains(&prefab.id)) {
            asset_ids.extend(prefab.parts.iter().map(|part| part.asset.as_str()));
            prefabs.push(prefab.clone());
        }
        let assets = level.assets.iter().filter(|asset| asset_ids.contains(asset.id.as_str())).cloned().collect();
        Self { prefabs, assets: rebased(assets, document.folder(), None) }
    }

    /// What the level has under the same id already is left as it is.
    pub fn supply(&self, level: &mut Level, folder: Option<&Path>) {
        for prefab in &self.prefabs {
            if !level.has_part(&SharedPart::Prefab(prefab.id)) {
                level.prefabs.push(prefab.clone());
            }
        }
        for asset in rebased(self.assets.clone(), None, folder) {
            if !level.has_part(&SharedPart::Asset(asset.id.clone())) {
                level.assets.push(asset);
            }
        }
    }
}

/// `assets`, with paths that name the same files from another folder.
fn rebased(assets: Vec<CustomAsset>, from: Option<&Path>, to: Option<&Path>) -> Vec<CustomAsset> {
    let mut holder = Level { assets, ..Level::default() };
    holder.rebase_paths(from, to);
    holder.assets
}
