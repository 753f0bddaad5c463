//! Decides which tiles a world needs, and bakes those that aren't cached.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use chicane_formats::{NavSettings, key_of};
use glam::{DVec2, IVec2};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::tile::{Layout, TileMesh};
use super::{NavMesh, jumps, stitch};
use crate::course::collision::{Chunk, squares_over};
use crate::course::{Collision, Progress};
use crate::{Cancel, Cancelled};

/// The most tiles in a navmesh. The longest road needs a tenth of this at the usual settings.
const MOST_TILES: usize = 200_000;

/// Why a navmesh isn't whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum BakeFailure {
    /// The drivable area needs more tiles than the limit.
    #[error("the navmesh would pass the limit of {MOST_TILES} tiles: raise its cell size, or make less drivable")]
    TooManyTiles,
    /// The solid shapes cover more of the map than the collision world can index.
    #[error("the walls, platforms and props together pass the limit of about 2,000 km²: shrink the largest")]
    TooMuchSolid,
    /// One tile couldn't be baked, and leaves a hole.
    #[error("the navmesh tile at x {:.0}, z {:.0} could not be baked: {reason}", map.x, map.y)]
    Tile {
        /// Where that tile is.
        map: DVec2,
        /// What went wrong.
        reason: String,
    },
}

/// Bakes navmeshes, and keeps the tiles of the last so that the next costs what changed.
#[derive(Default)]
pub struct NavBaker {
    tiles: BTreeMap<u64, Result<Arc<TileMesh>, BakeFailure>>,
    tiles_baked: usize,
}

/// One tile, and all that it is made from.
struct Job<'world> {
    coord: IVec2,
    chunks: Vec<&'world Chunk>,
    key: u64,
}

impl NavBaker {
    /// Bakes the tiles that have changed, side by side. A mesh that isn't whole says why in [`NavMesh::failure`].
    pub fn bake(
        &mut self,
        collision: &Collision,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<NavMesh, Cancelled> {
        let settings = *collision.settings();
        let layout = Layout::new(&settings);
        let mut mesh = NavMesh { settings, tile_size_m: layout.tile_size_m(), ..NavMesh::default() };
        if collision.is_refused() {
            return Ok(NavMesh { failure: Some(BakeFailure::TooMuchSolid), ..mesh });
        }
        let Some(jobs) = plan(collision, &settings, &layout) else {
            return Ok(NavMesh { failure: Some(BakeFailure::TooManyTiles), ..mesh });
        };
        self.bake_missing(&jobs, &layout, cancel, progress)?;
        let results = jobs.iter().map(|job| &self.tiles[&job.key]);
        mesh.failure = results.clone().find_map(|result| result.as_ref().err().cloned());
        stitch::join(&mut mesh, &results.filter_map(|result| result.as_deref().ok()).collect::<Vec<_>>());
        mesh.jumps = jumps::find(&mesh, collision);
        Ok(mesh)
    }

    /// How many tiles the last bake didn't find in the cache.
    pub(in crate::course) fn tiles_baked(&self) -> usize {
        self.tiles_baked
    }

    /// Tiles that are finished before a cancel are kept, so a stream of edits still makes headway.
    fn bake_missing(
        &mut self,
        jobs: &[Job<'_>],
        layout: &Layout,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<(), Cancelled> {
        self.tiles =
            jobs.iter().filter_map(|job| self.tiles.get(&job.key).map(|tile| (job.key, tile.clone()))).collect();
        let missing: Vec<&Job<'_>> = jobs.iter().filter(|job| !self.tiles.contains_key(&job.key)).collect();
        let done = AtomicUsize::new(0);
        let baked = missing.par_iter().filter(|_| !cancel.is_cancelled()).map(|job| {
            let map = (job.coord.as_dvec2() + 0.5) * layout.tile_size_m();
            let tile = TileMesh::bake(job.coord, &job.chunks, layout);
            progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / missing.len() as f32);
            (job.key, tile.map(Arc::new).map_err(|reason| BakeFailure::Tile { map, reason }))
        });
        self.tiles.extend(baked.collect::<Vec<_>>());
        self.tiles_baked = missing.len();
        cancel.check()
    }
}

/// The tiles that have something to drive on, in order. `None` if there are too many.
fn plan<'world>(collision: &'world Collision, settings: &NavSettings, layout: &Layout) -> Option<Vec<Job<'world>>> {
    let side_m = layout.tile_size_m();
    let mut tiles: BTreeMap<[i32; 2], Vec<&Chunk>> = BTreeMap::new();
    for chunk in collision.chunks().iter().filter(|chunk| !chunk.floors.is_empty() && !chunk.is_roadside()) {
        for coord in squares_over(chunk.bounds, side_m) {
            tiles.entry(coord.to_array()).or_default();
        }
        if tiles.len() > MOST_TILES {
            return None;
        }
    }
    for chunk in collision.chunks().iter().filter(|chunk| !chunk.is_roadside()) {
        let [low, high] = chunk.bounds;
        for coord in squares_over([low - layout.margin_m(), high + layout.margin_m()], side_m) {
            tiles.entry(coord.to_array()).and_modify(|chunks| chunks.push(chunk));
        }
    }
    let jobs = tiles.into_iter().map(|(coord, chunks)| {
        let key = key_of(&(settings, coord, chunks.iter().map(|chunk| chunk.key).collect::<Vec<_>>()));
        Job { coord: coord.into(), chunks, key }
    });
    Some(jobs.collect())
}
