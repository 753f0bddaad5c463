//! The land.

use std::sync::Arc;

use chicane_formats::Level;
use glam::DVec2;

use crate::Road;

/// The ground of one level.
pub struct Terrain {
    road: Arc<Road>,
}

/// What one build of the terrain leaves for the next.
#[derive(Default)]
pub(crate) struct TerrainCache;

impl Terrain {
    pub(crate) fn build(_level: &Arc<Level>, road: &Arc<Road>, _cache: &mut TerrainCache) -> Self {
        Self { road: road.clone() }
    }

    /// The height of the ground at a place on the map.
    pub fn height_at(&self, map: DVec2) -> f64 {
        self.road.nearest(map).map_or(0.0, |near| self.road.frame_at(near.distance_m).position.y)
    }
}
