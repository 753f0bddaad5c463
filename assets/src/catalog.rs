use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::{Arc, LazyLock};

use chicane_formats::{CustomAsset, Palette, Theme, key_of};

use crate::asset::{Asset, AssetIndex, Role};
use crate::builtin::Listing;
use crate::error::LoadError;
use crate::{ReadFile, custom};

const PLACEHOLDER_ID: &str = "missing";
/// A level's own assets come after this many built-in ones, however many more there are, since replays store indices.
const FIRST_OWN_INDEX: usize = 79;

/// Every asset, theme and palette that a level can name.
#[derive(Clone, Debug)]
pub struct Catalog {
    assets: Vec<Asset>,
    indices: BTreeMap<String, AssetIndex>,
    themes: Vec<Theme>,
    palettes: Vec<Palette>,
    failures: Vec<AssetFailure>,
    key: u64,
}

/// A level's own asset that could not be loaded, and shows as the placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetFailure {
    /// What the level's objects call it.
    pub id: String,
    /// As the level gives it.
    pub path: String,
    /// What went wrong, in words for the designer.
    pub reason: String,
}

impl Catalog {
    /// The built-in art alone. It is cached, and rasterises nothing.
    pub fn builtin() -> Arc<Self> {
        static BUILTIN: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
            let listing = Listing::load();
            let assets = listing.assets();
            Arc::new(Catalog {
                indices: assets.iter().zip(0..).map(|(asset, index)| (asset.id.clone(), AssetIndex(index))).collect(),
                assets,
                palettes: listing.palettes(),
                themes: listing.themes,
                failures: Vec::new(),
                key: Listing::key(),
            })
        });
        BUILTIN.clone()
    }

    /// The built-in art and a level's own. `read` is given paths relative to the level, those of a glTF's buffers
    /// and textures too.
    ///
    /// An asset with a built-in id takes that one's place. One that can't be loaded keeps its id and width, looks
    /// like the placeholder, and is listed in [`failures`](Self::failures).
    pub fn with_custom(assets: &[CustomAsset], read: ReadFile) -> Arc<Self> {
        let builtin = Self::builtin();
        if assets.is_empty() {
            return builtin;
        }
        let key = Cell::new(key_of(&(builtin.key, assets)));
        let read_and_hash = |path: &str| {
            let contents = read(path);
            key.set(key_of(&(key.get(), &contents)));
            contents
        };
        let mut catalog = Self::clone(&builtin);
        let later = catalog.assets.split_off(FIRST_OWN_INDEX);
        catalog.indices.retain(|_, index| usize::from(index.0) < FIRST_OWN_INDEX);
        for settings in assets {
            let asset = custom::load(settings, &read_and_hash).unwrap_or_else(|error| {
                catalog.note_failure(settings, &error);
                custom::stand_in(settings, &builtin[builtin.resolve(PLACEHOLDER_ID)])
            });
            if let Err(error) = catalog.insert(asset) {
                catalog.note_failure(settings, &error);
            }
        }
        for asset in later {
            if catalog.find(&asset.id).is_none() {
                // In a full catalog it shows as the placeholder.
                _ = catalog.insert(asset);
            }
        }
        catalog.key = key.get();
        Arc::new(catalog)
    }

    /// A hash of the content, for caches.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// All the assets, in index order.
    pub fn assets(&self) -> &[Asset] {
        &self.assets
    }

    /// The asset called `id`, if there is one. [`Self::resolve`] always gives something to draw.
    pub fn find(&self, id: &str) -> Option<AssetIndex> {
        self.indices.get(id).copied()
    }

    /// The asset called `id`, or the placeholder if there is none.
    pub fn resolve(&self, id: &str) -> AssetIndex {
        self.find(id).unwrap_or_else(|| self.indices[PLACEHOLDER_ID])
    }

    /// The built-in themes. The first stands in for one that is unknown.
    pub fn themes(&self) -> &[Theme] {
        &self.themes
    }

    /// The built-in palettes. The first stands in for one that is unknown.
    pub fn palettes(&self) -> &[Palette] {
        &self.palettes
    }

    /// Those of the level's own assets that couldn't be loaded, in the level's order.
    pub fn failures(&self) -> &[AssetFailure] {
        &self.failures
    }

    fn insert(&mut self, mut asset: Asset) -> Result<(), LoadError> {
        if let Some(index) = self.find(&asset.id) {
            let shadowed = &mut self.assets[usize::from(index.0)];
            // A level has no way to state these, so new art for a pose or a lorry inherits them.
            asset.heavy = shadowed.heavy;
            asset.faces_road = shadowed.faces_road;

            if matches!(shadowed.role, Role::Player | Role::Marker) {
                asset.role = shadowed.role;
            }
            *shadowed = asset;
        } else {
            // The last index stays free, so that the count of assets fits an index too.
            let count = u16::try_from(self.assets.len() + 1).map_err(|_| LoadError::CatalogFull)?;
            self.indices.insert(asset.id.clone(), AssetIndex(count - 1));
            self.assets.push(asset);
        }
        Ok(())
    }

    fn note_failure(&mut self, settings: &CustomAsset, error: &LoadError) {
        let (id, path) = (settings.id.clone(), settings.path.clone());
        self.failures.push(AssetFailure { id, path, reason: error.to_string() });
    }
}

impl Index<AssetIndex> for Catalog {
    type Output = Asset;

    fn index(&self, index: AssetIndex) -> &Asset {
        &self.assets[usize::from(index.0)]
    }
}
