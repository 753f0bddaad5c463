//! One collision world, for the navmesh, the cars and the bots' rays.
//!
//! It holds floors, which are stood on, and fences, which are run into. The land is under them all.

mod gather;
mod grid;
mod ground;
mod ray;
mod roadside;
mod shape;
mod sweep;

use std::sync::Arc;

use chicane_formats::{Id, NavSettings, Surface};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::grid::Grid;
pub(super) use self::grid::squares_over;
pub(super) use self::shape::{Chunk, Fence, Floor, nearest_share};
pub use self::sweep::Slide;
use crate::World;
use crate::memo::Memo;

/// From a road's surface to its underside.
const DECK_THICKNESS_M: f64 = 0.5;

/// What a floor or an obstacle belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Part {
    /// The road's surface.
    Road,
    /// The terrain.
    Land,
    /// A rail along the road's edge.
    Barrier,
    /// The side of a tunnel.
    Tunnel,
    /// A wall that the designer drew.
    Wall,
    /// A ramp's slope, or one of its sides.
    Ramp,
    /// A platform's top, or one of its sides.
    Platform,
    /// A solid prop's disc.
    Prop,
    /// A pillar under a bridge.
    Pier,
    /// A flat kerb beyond the road's edge.
    Kerb,
    /// A raised one.
    RaisedKerb,
    /// Grass beside the road.
    Verge,
    /// Paving beside the road.
    RunOff,
    /// A gravel trap.
    Gravel,
    /// A sand trap.
    Sand,
}

impl Part {
    /// What designers call it, in the middle of a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Road => "road",
            Self::Land => "terrain",
            Self::Barrier => "barrier",
            Self::Tunnel => "tunnel wall",
            Self::Wall => "wall",
            Self::Ramp => "ramp",
            Self::Platform => "platform",
            Self::Prop => "prop",
            Self::Pier => "bridge pier",
            Self::Kerb => "kerb",
            Self::RaisedKerb => "raised kerb",
            Self::Verge => "verge",
            Self::RunOff => "paved run-off",
            Self::Gravel => "gravel",
            Self::Sand => "sand",
        }
    }

    /// Whether it is ground beyond a road's edge. Cars can drive on that, but it is no part of the navmesh.
    pub fn is_roadside(self) -> bool {
        matches!(self, Self::Kerb | Self::RaisedKerb | Self::Verge | Self::RunOff | Self::Gravel | Self::Sand)
    }
}

/// What a car stands on, or would land on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Of its surface, in the world.
    pub height_m: f64,
    /// Its upward unit normal.
    pub normal: DVec3,
    /// `None` on grass, gravel, sand and land. Land that is painted with a drivable swatch counts as dirt.
    pub surface: Option<Surface>,
    /// What kind of thing it is.
    pub part: Part,
    /// The road piece or the object. The empty id on land.
    pub source: Id,
}

/// The first thing in the way of a disc or a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How much of the way was clear, from 0 to 1.
    pub share: f64,
    /// How much of the way was clear, as a length.
    pub distance_m: f64,
    /// Where the disc's centre, or the ray, stopped.
    pub position: DVec3,
    /// Out of the face that was hit.
    pub normal: DVec3,
    /// How far a disc was already inside when it set out.
    pub depth_m: f64,
    /// What kind of thing was hit.
    pub part: Part,
    /// The road piece or the object.
    pub source: Id,
}

/// Everything solid in a world. Positions given to it are at the height of a car's wheels.
#[derive(Clone)]
pub struct Collision {
    world: Arc<World>,
    settings: NavSettings,
    /// In order of key, so that nothing depends on the order in which they were made.
    chunks: Arc<[Arc<Chunk>]>,
    grid: Arc<Grid>,
    /// The shapes cover too much of the map to index, so it has none.
    is_refused: bool,
}

/// What one build of the collision world leaves for the next.
#[derive(Default)]
pub(super) struct CollisionCache {
    chunks: gather::ChunkCache,
    squares: Memo<Arc<grid::Square>>,
}

impl CollisionCache {
    pub fn build(&mut self, world: &Arc<World>) -> Collision {
        let mut chunks = gather::chunks(world, &mut self.chunks);
        let is_refused = Grid::is_too_large(&chunks);
        if is_refused {
            chunks.clear();
        }
        chunks.sort_by_key(|chunk| chunk.key);
        let grid = Arc::new(Grid::new(&chunks, &mut self.squares));
        Collision { world: world.clone(), settings: world.level.settings.nav, chunks: chunks.into(), grid, is_refused }
    }
}

impl Collision {
    /// The triangles that the navmesh is baked from, for other tools: floors, then a sheet through each obstacle.
    pub fn triangles(&self) -> Vec<[DVec3; 3]> {
        let floors = self.chunks.iter().flat_map(|chunk| &chunk.floors).map(|floor| floor.corners);
        floors.chain(self.chunks.iter().flat_map(|chunk| &chunk.fences).flat_map(Fence::triangles)).collect()
    }

    /// The same shapes, for a world that is this one driven another way.
    pub(super) fn in_world(&self, world: &Arc<World>) -> Self {
        Self { world: world.clone(), ..self.clone() }
    }

    pub(super) fn chunks(&self) -> &[Arc<Chunk>] {
        &self.chunks
    }

    pub(super) fn is_refused(&self) -> bool {
        self.is_refused
    }

    pub(super) fn settings(&self) -> &NavSettings {
        &self.settings
    }
}
