//! What one build of the terrain leaves for the next.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use chicane_formats::{MapTile, Palette, TileCoord, key_of};
use imbl::OrdMap;
use imbl::ordmap::DiffItem;

use super::road_index::RoadIndex;
use super::{Patch, Swatches, Terrain, Tile};
use crate::roadside::Roadsides;

/// The most that finished tiles take. It holds about 4,000.
const BUDGET_BYTES: usize = 48 << 20;
/// A drag makes a patch anew on every frame. These are enough for the editor, a bake that is behind it, and an undo.
const VERSIONS: usize = 3;

/// Finished tiles, shared by every thread and by every terrain of one builder.
#[derive(Default)]
pub(super) struct TileStore(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    by_patch: BTreeMap<Patch, Shelf>,
    oldest_first: VecDeque<Patch>,
    bytes: usize,
}

#[derive(Default)]
struct Shelf {
    /// The one that was last asked for comes first.
    versions: Vec<Arc<Tile>>,
    /// Whether it was asked for since eviction last passed it.
    is_used: bool,
}

impl TileStore {
    /// The lock is not held while a tile is made, so no thread waits for another's.
    pub fn get_or_make(&self, patch: Patch, key: u64, make: impl FnOnce() -> Tile) -> Arc<Tile> {
        let shelves = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tile) = shelves().find(patch, key) {
            return tile;
        }
        let tile = Arc::new(make());
        shelves().insert(patch, tile)
    }
}

impl Shelves {
    fn find(&mut self, patch: Patch, key: u64) -> Option<Arc<Tile>> {
        let shelf = self.by_patch.get_mut(&patch)?;
        let index = shelf.versions.iter().position(|tile| tile.key() == key)?;
        shelf.versions[..=index].rotate_right(1);
        shelf.is_used = true;
        Some(shelf.versions[0].clone())
    }

    fn insert(&mut self, patch: Patch, tile: Arc<Tile>) -> Arc<Tile> {
        if let Some(known) = self.find(patch, tile.key()) {
            return known;
        }
        self.bytes += tile.bytes();
        self.keep_within_budget();
        let shelf = self.by_patch.entry(patch).or_insert_with(|| {
            self.oldest_first.push_back(patch);
            Shelf::default()
        });
        if shelf.versions.len() == VERSIONS {
            self.bytes -= shelf.versions.remove(VERSIONS - 1).bytes();
        }
        shelf.versions.insert(0, tile.clone());
        tile
    }

    fn keep_within_budget(&mut self) {
        while self.bytes > BUDGET_BYTES
            && let Some(patch) = self.oldest_first.pop_front()
        {
            if self.by_patch.get_mut(&patch).is_some_and(|shelf| std::mem::take(&mut shelf.is_used)) {
                self.oldest_first.push_back(patch);
            } else if let Some(evicted) = self.by_patch.remove(&patch) {
                self.bytes -= evicted.versions.iter().map(|tile| tile.bytes()).sum::<usize>();
            }
        }
    }
}

/// Hashes of one painted tile.
#[derive(Clone, Copy)]
pub(super) struct PaintKeys {
    pub whole: u64,
    /// Of the vertices that its neighbours to the north and west share.
    pub edges: u64,
}

impl PaintKeys {
    fn of(paint: &MapTile) -> Self {
        let west = (paint.raise_cm.each_ref().map(|row| row[0]), paint.shade.each_ref().map(|row| row[0]));
        Self { whole: paint.key(), edges: key_of(&(paint.raise_cm[0], paint.shade[0], west)) }
    }
}

/// A level's painted tiles, with their keys.
#[derive(Clone, Default)]
pub(super) struct Painted {
    pub tiles: OrdMap<TileCoord, Arc<MapTile>>,
    pub keys: OrdMap<TileCoord, PaintKeys>,
}

impl Painted {
    /// Catches up with `tiles`, at the cost of what changed. Says whether anything did.
    pub fn update(&mut self, tiles: &OrdMap<TileCoord, Arc<MapTile>>) -> bool {
        let mut changed = false;
        for change in self.tiles.diff(tiles) {
            changed = true;
            match change {
                DiffItem::Add(coord, paint) | DiffItem::Update { new: (coord, paint), .. } => {
                    self.keys.insert(*coord, PaintKeys::of(paint))
                }
                DiffItem::Remove(coord, _) => self.keys.remove(coord),
            };
        }
        self.tiles = tiles.clone();
        changed
    }
}

#[derive(Default)]
pub(crate) struct TerrainCache {
    pub(super) last: Option<Arc<Terrain>>,
    pub(super) painted: Painted,
    pub(super) store: Arc<TileStore>,
}

impl TerrainCache {
    pub(super) fn road_index(&self, network: &Arc<crate::Network>, roadsides: &Arc<Roadsides>) -> Arc<RoadIndex> {
        let same = self
            .last
            .as_ref()
            .filter(|last| Arc::ptr_eq(&last.network, network) && Arc::ptr_eq(&last.roadsides, roadsides));
        same.map_or_else(|| Arc::new(RoadIndex::new(network.built().roads(), roadsides)), |last| last.index.clone())
    }

    pub(super) fn swatches(&self, palette: &Palette) -> Arc<Swatches> {
        let same = self.last.as_ref().filter(|last| last.swatches.palette() == palette);
        same.map_or_else(|| Arc::new(Swatches::new(palette)), |last| last.swatches.clone())
    }
}
