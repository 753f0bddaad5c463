//! The pool of tiles. One that has passed behind the camera goes to the far end, as a new one.

use std::collections::VecDeque;

use chicane_formats::{FlightTile, Id};
use chicane_world::flight::{self, Marker};
use chicane_world::{Random, World};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::StartError;

/// The land reaches at least this far behind the balloon, which is behind the camera too.
const BEHIND_M: f64 = 60.0;
/// A tile arrives this far beyond the fog, so that nothing that overhangs its edge is seen to arrive.
const BEYOND_FOG_M: f64 = 40.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stream {
    random: Random,
    /// From behind the balloon to beyond the fog.
    tiles: VecDeque<LiveTile>,
    /// How far the balloon is past the near edge of the first tile.
    past_m: f64,
    side_m: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LiveTile {
    pub id: Id,
    pub mirrored: bool,
    items: Vec<Item>,
}

/// A marker in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Item {
    /// Its centre is measured from its tile's.
    pub marker: Marker,
    /// Collected, hit, used or missed.
    pub spent: bool,
}

impl Stream {
    /// The balloon starts at the near edge of `first`, or of a tile drawn by weight.
    pub fn start(world: &World, seed: u64, first: Option<Id>) -> Result<Self, StartError> {
        check_has_tiles(world)?;
        let side_m = flight::side_m(&world.level);
        let behind = (BEHIND_M / side_m).ceil() as usize;
        let random = Random::new(&[seed, world.level.settings.balloon.seed.into()]);
        let mut stream = Self { random, tiles: VecDeque::new(), past_m: behind as f64 * side_m, side_m };
        stream.fill_pool(world);
        if let Some(id) = first.filter(|&id| flight::tile(&world.level, id).is_some()) {
            stream.tiles[behind].lay(world, id, false);
        }
        Ok(stream)
    }

    pub fn advance(&mut self, world: &World, ahead_m: f64) {
        self.past_m += ahead_m;
        while self.past_m >= BEHIND_M + self.side_m {
            self.past_m -= self.side_m;
            let freed = self.tiles.pop_front().unwrap_or_default();
            self.add(world, freed);
        }
    }

    /// Lays every tile again from the edited level. What was spent stays spent.
    pub fn adapt(&mut self, world: &World) -> Result<(), StartError> {
        check_has_tiles(world)?;
        let side_m = flight::side_m(&world.level);
        (self.past_m, self.side_m) = (self.past_m * (side_m / self.side_m), side_m);
        for tile in &mut self.tiles {
            let spent: Vec<Id> = tile.items.iter().filter(|item| item.spent).map(|item| item.marker.source).collect();
            let kept = flight::tile(&world.level, tile.id).map(|kept| kept.id);
            let id = kept.unwrap_or_else(|| draw(&world.level.flight_tiles, &mut self.random));
            tile.lay(world, id, tile.mirrored);
            tile.items.iter_mut().for_each(|item| item.spent = spent.binary_search(&item.marker.source).is_ok());
        }
        self.fill_pool(world);
        self.advance(world, 0.0);
        Ok(())
    }

    /// Whether its tiles are of this world's size, and its markers in its catalog.
    pub fn fits(&self, world: &World) -> bool {
        self.side_m == flight::side_m(&world.level)
            && (0.0..BEHIND_M + self.side_m).contains(&self.past_m)
            && self.items().all(|(item, _)| usize::from(item.marker.asset.0) < world.catalog.assets().len())
    }

    fn fill_pool(&mut self, world: &World) {
        let covered_m = BEHIND_M + world.level.settings.horizon.fog_end_m + BEYOND_FOG_M;
        let count = (covered_m / self.side_m).ceil() as usize + 1;
        self.tiles.truncate(count);
        while self.tiles.len() < count {
            self.add(world, LiveTile::default());
        }
    }

    fn add(&mut self, world: &World, mut tile: LiveTile) {
        let id = draw(&world.level.flight_tiles, &mut self.random);
        tile.lay(world, id, self.random.unit() < 0.5);
        self.tiles.push_back(tile);
    }

    /// How far ahead of the balloon the middle of each tile is.
    fn middles_m(&self) -> impl Iterator<Item = f64> + use<> {
        let (side_m, past_m) = (self.side_m, self.past_m);
        (0..).map(move |index| (f64::from(index) + 0.5) * side_m - past_m)
    }

    /// Each tile, and how far ahead its middle is.
    pub fn tiles(&self) -> impl Iterator<Item = (&LiveTile, f64)> {
        self.tiles.iter().zip(self.middles_m())
    }

    /// Each item, and its place on the plane.
    pub fn items(&self) -> impl Iterator<Item = (&Item, DVec2)> {
        let tiles = self.tiles();
        tiles.flat_map(|(tile, ahead_m)| {
            tile.items.iter().map(move |item| (item, item.marker.centre + DVec2::Y * ahead_m))
        })
    }

    pub fn items_mut(&mut self) -> impl Iterator<Item = (DVec2, &mut Item)> {
        let tiles = self.middles_m().zip(&mut self.tiles);
        tiles.flat_map(|(ahead_m, tile)| {
            tile.items.iter_mut().map(move |item| (item.marker.centre + DVec2::Y * ahead_m, item))
        })
    }
}

impl LiveTile {
    fn lay(&mut self, world: &World, id: Id, mirrored: bool) {
        (self.id, self.mirrored) = (id, mirrored);
        self.items.clear();
        let markers = flight::markers(world, id).map(|marker| if mirrored { marker.mirrored() } else { marker });
        self.items.extend(markers.map(|marker| Item { marker, spent: false }));
    }
}

/// A tile by weight, or any tile if all their weights are zero.
fn draw(tiles: &[FlightTile], random: &mut Random) -> Id {
    let index = random.weighted(tiles.iter().map(|tile| tile.weight)).unwrap_or_else(|| random.below(tiles.len()));
    tiles.get(index).map(|tile| tile.id).unwrap_or_default()
}

fn check_has_tiles(world: &World) -> Result<(), StartError> {
    if world.level.flight_tiles.is_empty() {
        return Err(StartError("There is no land to fly over. Add a tile to a balloon level.".into()));
    }
    Ok(())
}
