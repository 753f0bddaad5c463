//! The land: a seeded or real base, with paint laid over it, cut and filled to meet the road.
//!
//! The land has no end, so building a [`Terrain`] only indexes its inputs. Each [`Tile`] is made when it is
//! first asked for, on whichever thread asks, and is kept by the hash of what it was made from.

mod base;
mod cache;
mod earthworks;
mod grid;
mod make;
mod mesher;
mod noise;
pub mod paint;
pub mod palette;
mod picture;
mod ray;
mod road_index;
mod swatches;
mod themed;
mod tile;
mod trend;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Arc, OnceLock, PoisonError, RwLock, Weak};

use chicane_formats::land::Land;
use chicane_formats::{Colour, Level, Palette, SwatchId, TerrainSettings, TileCoord, key_of};
use glam::{DVec2, DVec3};

pub(crate) use self::base::WATER;
pub(crate) use self::cache::TerrainCache;
use self::cache::{Painted, TileStore};
pub use self::earthworks::ROAD_CLEARANCE_M;
use self::grid::{CELLS, Grid};
pub use self::grid::{Face, Patch};
use self::make::Recipe;
pub use self::mesher::Detail;
pub use self::picture::Picture;
pub use self::ray::cast_ray;
use self::road_index::RoadIndex;
pub use self::swatches::Swatches;
pub(crate) use self::themed::grounds;
pub use self::tile::Tile;
pub use self::trend::ROAD_REACH_M;
use crate::memo::key_of_bits;
use crate::mesh::Mesh;
use crate::roadside::Roadsides;
use crate::{Network, Road};

/// The most patches whose keys one terrain remembers.
const MOST_KNOWN: usize = 1 << 14;

/// The ground of one level.
pub struct Terrain {
    settings: TerrainSettings,
    /// A hash of the settings that shape the ground, and of the real land.
    settings_key: u64,
    land: Option<Land>,
    /// As it is driven. The land is shaped by the roads as they are built, so it is the same in every layout.
    network: Arc<Network>,
    roadsides: Arc<Roadsides>,
    /// The ground colours of the themes that spans give.
    grounds: Vec<(String, Colour)>,
    /// Of the built roads.
    index: Arc<RoadIndex>,
    /// Of the world's own road, where that is a way or a layout's lap.
    driven_index: OnceLock<RoadIndex>,
    painted: Painted,
    swatches: Arc<Swatches>,
    store: Arc<TileStore>,
    /// Each patch's key, and its tile for as long as the store keeps it.
    known: RwLock<BTreeMap<Patch, (u64, Weak<Tile>)>>,
}

impl Terrain {
    pub(crate) fn build(
        level: &Level,
        palette: &Palette,
        network: &Arc<Network>,
        roadsides: Arc<Roadsides>,
        grounds: Vec<(String, Colour)>,
        cache: &mut TerrainCache,
    ) -> Arc<Self> {
        let settings = &level.settings.terrain;
        let (index, swatches) = (cache.road_index(network, &roadsides), cache.swatches(palette));
        let repainted = cache.painted.update(&level.tiles);
        let unchanged = |last: &&Arc<Self>| {
            !repainted
                && last.settings == *settings
                && last.land.as_ref() == level.land()
                && last.grounds == grounds
                && Arc::ptr_eq(&last.index, &index)
                && Arc::ptr_eq(&last.swatches, &swatches)
        };
        if let Some(last) = cache.last.as_ref().filter(unchanged) {
            return last.clone();
        }
        let shaping =
            TerrainSettings { palette: String::new(), matcap: String::new(), view_distance_m: 0.0, ..*settings };
        let terrain = Self {
            settings: settings.clone(),
            settings_key: level.land().map_or_else(|| key_of(&shaping), |land| key_of(&(&shaping, land))),
            land: level.land().cloned(),
            network: network.clone(),
            roadsides,
            grounds,
            index,
            driven_index: OnceLock::new(),
            painted: cache.painted.clone(),
            swatches,
            store: cache.store.clone(),
            known: RwLock::default(),
        };
        cache.last.insert(Arc::new(terrain)).clone()
    }

    /// The same land, for a world that is driven another way.
    pub(crate) fn driven_on(&self, network: &Arc<Network>) -> Self {
        Self {
            settings: self.settings.clone(),
            settings_key: self.settings_key,
            land: self.land.clone(),
            network: network.clone(),
            roadsides: self.roadsides.clone(),
            grounds: self.grounds.clone(),
            index: self.index.clone(),
            driven_index: OnceLock::new(),
            painted: self.painted.clone(),
            swatches: self.swatches.clone(),
            store: self.store.clone(),
            known: RwLock::default(),
        }
    }

    pub(crate) fn roadsides(&self) -> &Roadsides {
        &self.roadsides
    }

    /// The distance between neighbouring vertices, at zoom 0.
    pub fn cell_size_m(&self) -> f64 {
        self.settings.cell_size_m
    }

    /// The width of one tile on the map: 32 cells.
    pub fn tile_side_m(&self) -> f64 {
        self.cell_size_m() * f64::from(CELLS)
    }

    /// The level's palette, ready for meshing and drawing.
    pub fn swatches(&self) -> &Arc<Swatches> {
        &self.swatches
    }

    /// The tile that holds a place on the map.
    pub fn coord_at(&self, map: DVec2) -> TileCoord {
        TileCoord::at(map.x, map.y, self.cell_size_m())
    }

    /// A patch's north-west and south-east corners.
    pub fn bounds(&self, patch: impl Into<Patch>) -> [DVec2; 2] {
        Grid::new(patch.into(), self.cell_size_m()).bounds()
    }

    /// The tiles that a map box touches, row by row.
    pub fn tiles_in(&self, bounds: [DVec2; 2]) -> impl Iterator<Item = TileCoord> + use<> {
        self.patches_in(bounds, 0).map(|patch| patch.coord)
    }

    /// The patches of one zoom that a map box touches, row by row.
    pub fn patches_in(&self, bounds: [DVec2; 2], zoom: u8) -> impl Iterator<Item = Patch> + use<> {
        let cell_m = Grid::new(Patch { coord: TileCoord::default(), zoom }, self.cell_size_m()).cell_m();
        let [first, last] = bounds.map(|corner| TileCoord::at(corner.x, corner.y, cell_m));
        (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| Patch { coord: TileCoord { x, z }, zoom }))
    }

    /// The finest zoom whose cells are at least `cell_m` across.
    pub fn zoom_for(&self, cell_m: f64) -> u8 {
        (0..Patch::MOST_ZOOM)
            .find(|zoom| self.cell_size_m() * f64::from(1 << zoom) >= cell_m)
            .unwrap_or(Patch::MOST_ZOOM)
    }

    /// The tiles that any road crosses or reshapes.
    pub fn tiles_near_road(&self) -> BTreeSet<TileCoord> {
        let reach_m = self.settings.road_margin_m + self.settings.road_falloff_m;
        self.index.runs.iter().flat_map(|run| self.tiles_in(grid::grown(run.bounds, reach_m))).collect()
    }

    /// Ranges of segments that hold all of the world's own road in a map box, and a little more.
    pub fn road_within(&self, bounds: [DVec2; 2]) -> impl Iterator<Item = Range<usize>> {
        let index = match self.network.is_as_built() {
            true => &self.index,
            false => {
                self.driven_index.get_or_init(|| RoadIndex::new(&self.network.roads()[..1], &Roadsides::default()))
            }
        };
        index.within(bounds).take_while(|run| run.road == 0).map(|run| run.segments.clone())
    }

    /// The same for every [built](Network::built) road, one road after another.
    pub fn roads_within(&self, bounds: [DVec2; 2]) -> impl Iterator<Item = (&Road, Range<usize>)> {
        let roads = self.network.built().roads();
        self.index.within(bounds).map(|run| (&*roads[run.road].road, run.segments.clone()))
    }

    /// The heights of the roads that pass over, under or within `margin_m` of a place.
    pub fn road_heights_at(&self, map: DVec2, margin_m: f64) -> impl Iterator<Item = f64> {
        let runs = self.roads_within(grid::grown([map; 2], margin_m));
        let segments = runs.flat_map(|(road, run)| &road.segments()[run]);
        segments.filter_map(move |segment| {
            let (near, away) = (&segment.near, map - segment.near.map());
            let width_m = if away.dot(near.right()) < 0.0 { near.left_m } else { near.right_m };
            (away.length() <= width_m + margin_m).then_some(near.position.y)
        })
    }

    /// A hash of all that a patch is made from. It doesn't make the patch.
    pub fn key(&self, patch: impl Into<Patch>) -> u64 {
        let patch = patch.into();
        self.recall(patch).map(|(key, _)| key).unwrap_or_else(|| {
            let key = Recipe::new(self, patch).key();
            self.remember(patch, key, Weak::new());
            key
        })
    }

    /// A patch's land, made now if need be.
    pub fn tile(&self, patch: impl Into<Patch>) -> Arc<Tile> {
        let patch = patch.into();
        self.recall(patch).and_then(|(_, tile)| tile).unwrap_or_else(|| {
            let key = self.key(patch);
            let tile = self.store.get_or_make(patch, key, || Recipe::new(self, patch).make(key));
            self.remember(patch, key, Arc::downgrade(&tile));
            tile
        })
    }

    /// A patch's triangles. They are made anew each time, so keep them by [`Self::mesh_key`].
    pub fn mesh(&self, patch: impl Into<Patch>, detail: Detail) -> Mesh {
        self.tile(patch).mesh(&self.swatches, detail)
    }

    /// A hash of all that [`Self::mesh`] reads. It doesn't make the patch.
    pub fn mesh_key(&self, patch: impl Into<Patch>, detail: Detail) -> u64 {
        key_of_bits([self.key(patch), self.swatches.layout_key(), detail as u64])
    }

    /// A patch from above, in its colours and shaded by its hills.
    pub fn picture(&self, patch: impl Into<Patch>, side_px: u32) -> Picture {
        self.tile(patch).picture(&self.swatches, side_px)
    }

    /// A hash of all that [`Self::picture`] reads, but for the size. It doesn't make the patch.
    pub fn picture_key(&self, patch: impl Into<Patch>) -> u64 {
        key_of_bits([self.key(patch), self.swatches.key()])
    }

    /// The height of the mesh's surface at a place on the map. Over a tunnel, that is the hill above it.
    pub fn height_at(&self, map: DVec2) -> f64 {
        self.tile(self.coord_at(map)).height_at(map)
    }

    /// The height that the nearest vertex would have with no earthworks: the base, sculpting and water.
    pub fn natural_height_at(&self, map: DVec2) -> f64 {
        let (coord, vertex) = grid::in_tile((map / self.cell_size_m()).round().as_ivec2());
        let raise_cm =
            self.painted.tiles.get(&coord).map_or(0, |paint| paint.raise_cm[vertex.y as usize][vertex.x as usize]);
        (self.tile(coord).base_m(vertex) + f64::from(raise_cm) / tile::CM_PER_M)
            .max(self.settings.water_level_m.min(self.height_at(map)))
    }

    /// The upward unit normal of the triangle at a place on the map.
    pub fn normal_at(&self, map: DVec2) -> DVec3 {
        let tile = self.tile(self.coord_at(map));
        tile.normal(tile.face_at(map))
    }

    /// The swatch of the triangle at a place on the map: the painted one, or else the land's own.
    pub fn swatch_at(&self, map: DVec2) -> SwatchId {
        let tile = self.tile(self.coord_at(map));
        tile.swatch(tile.face_at(map))
    }

    /// Whether the swatch that shows at a place on the map is marked as water.
    pub fn is_water(&self, map: DVec2) -> bool {
        self.swatches.shown(self.swatch_at(map)).is_some_and(|swatch| swatch.water)
    }

    /// Whether the ground at a place is painted with a swatch that is marked drivable.
    pub fn is_drivable(&self, map: DVec2) -> bool {
        let (coord, face) = Face::at(map / self.cell_size_m()).in_tile();
        self.is_painted_drivable(coord, face)
    }

    /// The tiles that have drivable triangles.
    pub fn drivable_tiles(&self) -> Vec<TileCoord> {
        let drivable: Vec<SwatchId> = self.swatches.drivable().collect();
        let tiles = self.painted.tiles.iter();
        let tiles = tiles.filter(|(_, paint)| paint.swatch.iter().flatten().flatten().any(|id| drivable.contains(id)));
        tiles.map(|(coord, _)| *coord).collect()
    }

    /// A hash of all that [`Self::drivable_triangles`] reads. It is 0 for an unpainted tile.
    pub fn drivable_key(&self, coord: TileCoord) -> u64 {
        if !self.painted.tiles.contains_key(&coord) {
            return 0;
        }
        let drivable: BTreeSet<SwatchId> = self.swatches.drivable().collect();
        key_of(&(self.key(coord), drivable))
    }

    /// A tile's triangles that enter the navmesh, counter-clockwise from above.
    pub fn drivable_triangles(&self, coord: TileCoord) -> Vec<[DVec3; 3]> {
        let mut faces = Face::of_tile().filter(|face| self.is_painted_drivable(coord, *face)).peekable();
        let Some(tile) = faces.peek().map(|_| self.tile(coord)) else { return Vec::new() };
        let faces = faces.filter(|face| tile.mouths.iter().all(|(mouth, _)| mouth != face));
        faces.map(|face| face.corners().map(|corner| tile.position(corner))).collect()
    }

    /// Where a ray first meets the ground, within `reach_m`.
    pub fn cast_ray(&self, origin: DVec3, direction: DVec3, reach_m: f64) -> Option<DVec3> {
        cast_ray(origin, direction, reach_m, self.cell_size_m(), |map| self.height_at(map))
    }

    fn is_painted_drivable(&self, coord: TileCoord, face: Face) -> bool {
        let (row, slot) = face.slot();
        let painted = self.painted.tiles.get(&coord).and_then(|paint| paint.swatch[row][slot]);
        painted.is_some_and(|id| self.swatches.drivable().any(|drivable| drivable == id))
    }

    fn recall(&self, patch: Patch) -> Option<(u64, Option<Arc<Tile>>)> {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        known.get(&patch).map(|(key, tile)| (*key, tile.upgrade()))
    }

    fn remember(&self, patch: Patch, key: u64, tile: Weak<Tile>) {
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_KNOWN {
            known.clear();
        }
        known.insert(patch, (key, tile));
    }
}
