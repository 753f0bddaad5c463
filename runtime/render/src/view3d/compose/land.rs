//! The tiles round the eye. A few are meshed in each frame, and the rest in the background.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use chicane_formats::TileCoord;
use chicane_world::Terrain;
use chicane_world::maths::{gap_to_box, on_map};
use chicane_world::terrain::{Detail, Patch, Tile};
use glam::DVec2;

use super::Sight;
use crate::view3d::PlacedMesh;

/// Enough for the tiles under a brush, so that a stroke shows in the frame that makes it.
const FRAME_BUDGET: Duration = Duration::from_millis(3);
/// The most tiles in one background job, so that a newer request never waits long.
const JOB_TILES: usize = 48;
/// How far each detail reaches, in tiles, before the quality scales it.
const DETAIL_REACHES: [(Detail, f64); 3] = [(Detail::Full, 1.0), (Detail::Half, 2.4), (Detail::Quarter, 5.0)];

/// A meshed patch.
#[derive(Clone)]
struct Plot {
    tile: Arc<Tile>,
    mesh: PlacedMesh,
}

impl Plot {
    fn make(terrain: &Terrain, patch: Patch, detail: Detail) -> Self {
        let mesh = PlacedMesh::new(terrain.mesh_key(patch, detail), Arc::new(terrain.mesh(patch, detail)));
        Self { tile: terrain.tile(patch), mesh }
    }
}

type Plots = BTreeMap<Patch, Plot>;

#[derive(Default)]
pub(super) struct Land {
    /// The latest mesh of each patch in reach. One that is out of date shows until it is replaced.
    plots: Plots,
    /// The land at the last zoom, which shows until the new one is whole.
    outgoing: Plots,
    job: Option<JoinHandle<Plots>>,
    /// The patches that are out of date.
    late: Vec<(Patch, Detail)>,
}

impl Land {
    /// With `wait`, it meshes every tile now.
    pub fn update(&mut self, terrain: &Arc<Terrain>, sight: &Sight, wait: bool) {
        self.collect_job();
        let wanted = wanted(terrain, sight);
        let mut known = std::mem::take(&mut self.plots);
        self.plots = wanted.iter().filter_map(|(patch, _)| known.remove_entry(patch)).collect();
        if self.outgoing.is_empty() {
            self.outgoing = known.into_iter().filter(|(patch, _)| patch.zoom != sight.zoom).collect();
        }

        let is_current = |&(patch, detail): &(Patch, Detail)| {
            self.plots.get(&patch).is_some_and(|plot| plot.mesh.key == terrain.mesh_key(patch, detail))
        };
        let mut late = wanted.iter().copied().filter(|want| !is_current(want)).collect::<Vec<_>>().into_iter();
        let start = Instant::now();
        while (wait || start.elapsed() < FRAME_BUDGET)
            && let Some((patch, detail)) = late.next()
        {
            self.plots.insert(patch, Plot::make(terrain, patch, detail));
        }
        self.late = late.collect();
        if self.plots.len() == wanted.len() {
            self.outgoing.clear();
        }
        if self.job.is_none() && !self.late.is_empty() {
            let (terrain, late) = (terrain.clone(), self.late.clone().into_iter().take(JOB_TILES));
            let make = move || late.map(|(patch, detail)| (patch, Plot::make(&terrain, patch, detail))).collect();
            // Without a thread, later frames' budgets finish the work.
            self.job = std::thread::Builder::new().name("land".into()).spawn(make).ok();
        }
    }

    pub fn is_settled(&self) -> bool {
        self.late.is_empty()
    }

    pub fn meshes(&self) -> impl Iterator<Item = PlacedMesh> {
        self.shown().values().map(|plot| plot.mesh.clone())
    }

    /// The height of the ground that is on show. It never waits for a tile.
    pub fn height_at(&self, map: DVec2) -> Option<f64> {
        let (&Patch { zoom, .. }, any) = self.shown().first_key_value()?;
        let coord = TileCoord::at(map.x, map.y, any.tile.cell_size_m());
        Some(self.shown().get(&Patch { coord, zoom })?.tile.height_at(map))
    }

    fn shown(&self) -> &Plots {
        if self.outgoing.is_empty() { &self.plots } else { &self.outgoing }
    }

    fn collect_job(&mut self) {
        let Some(mut made) = self.job.take_if(|job| job.is_finished()).and_then(|job| job.join().ok()) else { return };
        // A patch that a frame has meshed since is newer than the job's.
        self.plots.extend(self.late.iter().filter_map(|(patch, _)| made.remove_entry(patch)));
    }
}

/// The patches in reach, nearest first.
fn wanted(terrain: &Terrain, sight: &Sight) -> Vec<(Patch, Detail)> {
    let (eye, side_m) = (on_map(sight.camera.eye), terrain.tile_side_m() * f64::from(1 << sight.zoom));
    let above_m = sight.camera.eye.y - sight.camera.target.y;
    let patches =
        terrain.patches_in(sight.bounds(), sight.zoom).map(|patch| (gap_to_box(eye, terrain.bounds(patch)), patch));
    let mut patches: Vec<_> = patches.filter(|(gap_m, _)| *gap_m < sight.reach_m).collect();
    patches.sort_by(|a, b| a.0.total_cmp(&b.0));
    let detail_at = |gap_m: f64| {
        let tiles = gap_m.max(above_m / 4.0) / side_m / sight.detail_reach;
        DETAIL_REACHES.iter().find(|(_, reach)| tiles < *reach).map_or(Detail::Eighth, |(detail, _)| *detail)
    };
    patches.into_iter().map(|(gap_m, patch)| (patch, detail_at(gap_m))).collect()
}
