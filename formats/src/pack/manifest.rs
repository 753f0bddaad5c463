use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::map_entries::without_repeats;

/// The name of the manifest in a pack.
pub(super) const MANIFEST_ENTRY: &str = "manifest.json";
/// What a manifest's `format` says.
pub(super) const FORMAT_NAME: &str = "chicane-pack";

/// A pack's table of contents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// Always `chicane-pack`.
    pub format: String,
    /// The pack format's version: 1, unless one of its levels needs a later one.
    pub version: u32,
    /// What players see the pack called.
    pub title: String,
    /// In playing order.
    pub levels: Vec<PackedLevel>,
    /// Every entry but the manifest itself.
    #[serde(deserialize_with = "without_repeats")]
    pub files: BTreeMap<String, FileRecord>,
}

/// One level of a pack. Each path is the name of an entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedLevel {
    /// What players see the level called.
    pub name: String,
    /// `arcade`, `race` or `balloon`.
    pub mode: String,
    /// The level as Chicane reads it.
    pub level: String,
    /// The level as any engine reads it.
    pub json: String,
    /// A race's navmesh, route and racing line, as Chicane reads them.
    pub baked: Option<String>,
    /// A PNG of its map.
    pub thumbnail: String,
    /// A PNG of its palette, which its meshes take their colours from.
    pub palette: String,
    /// A PNG of its sprites, with premultiplied alpha.
    pub atlas: String,
    /// The entry for each file of the level's own art, by the path that the level knows it by.
    #[serde(deserialize_with = "without_repeats")]
    pub assets: BTreeMap<String, String>,
}

/// What an entry must unpack to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRecord {
    /// Its size once unpacked.
    pub bytes: u64,
    /// In small hexadecimal digits.
    pub sha256: String,
}

impl PackedLevel {
    pub(super) fn entries(&self) -> impl Iterator<Item = &String> {
        let always = [&self.level, &self.json, &self.thumbnail, &self.palette, &self.atlas];
        always.into_iter().chain(&self.baked).chain(self.assets.values())
    }
}

impl FileRecord {
    /// The size and hash of these contents.
    pub fn of(bytes: &[u8]) -> Self {
        Self::from_hasher(bytes.len() as u64, Sha256::new_with_prefix(bytes))
    }

    pub(super) fn from_hasher(bytes: u64, hasher: Sha256) -> Self {
        Self { bytes, sha256: hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect() }
    }
}
