//! A picture that is draped over the road, or over the ground beside it.

use glam::DVec2;

use super::{Mesh, PicturedMesh};
use crate::maths::{at_height, forward, right};
use crate::scenery::PlacedProp;
use crate::{Road, World};

/// Over the lane marks, and under the start line.
const LIFT_M: f64 = 0.05;
/// The usual side of a cell, and the most cells along a side.
const CELL_M: f64 = 1.0;
const MOST_CELLS: f64 = 32.0;

/// The mesh of one of [`Scenery::decals`](crate::Scenery::decals). The top of its picture is ahead.
pub fn decal_mesh(world: &World, decal: &PlacedProp) -> PicturedMesh {
    let (asset, heading_rad) = (&world.catalog[decal.asset], f64::from(decal.heading_rad));
    let size_m = DVec2::new(asset.width_m, asset.height_m) * f64::from(decal.scale);
    let [columns, rows] = (size_m / CELL_M).ceil().clamp(DVec2::ONE, DVec2::splat(MOST_CELLS)).as_uvec2().to_array();
    let mut mesh = Mesh::at(world.position_of(decal));
    let lift_m = f64::from(decal.lift_m);
    let ground = Ground::round(world, decal.map, size_m.length() / 2.0, mesh.origin.y - lift_m);
    for row in 0..=rows {
        for column in 0..=columns {
            let uv = DVec2::new(column.into(), row.into()) / DVec2::new(columns.into(), rows.into());
            let away_m = (uv - 0.5) * size_m;
            let map = decal.map + right(heading_rad) * away_m.x - forward(heading_rad) * away_m.y;
            let corner = mesh.vertex(at_height(map, ground.height_at(map) + lift_m + LIFT_M), uv.as_vec2().into());
            if row > 0 && column > 0 {
                let above = corner - columns - 1;
                mesh.model.indices.extend([corner - 1, corner, above, corner - 1, above, above - 1]);
            }
        }
    }
    PicturedMesh { picture: decal.asset, mesh }
}

/// What a decal may lie on.
struct Ground<'world> {
    world: &'world World,
    /// Each stretch of road nearby, and its segment that is nearest the decal.
    stretches: Vec<(&'world Road, usize)>,
    /// Where roads cross, the decal is on the one that is nearest this height.
    height_m: f64,
}

impl<'world> Ground<'world> {
    fn round(world: &'world World, middle: DVec2, reach_m: f64, height_m: f64) -> Self {
        let mut stretches: Vec<(&Road, usize)> = Vec::new();
        for (road, run) in world.terrain.roads_within([middle - reach_m, middle + reach_m]) {
            let segment = road.beside(middle, run.start).segment;
            if !stretches.iter().any(|&(known, at)| known.id() == road.id() && at == segment) {
                stretches.push((road, segment));
            }
        }
        Self { world, stretches, height_m }
    }

    fn height_at(&self, map: DVec2) -> f64 {
        let heights_m = self.stretches.iter().filter_map(|&(road, segment)| self.surface_m(road, segment, map));
        let nearest_m = heights_m.min_by(|a, b| (a - self.height_m).abs().total_cmp(&(b - self.height_m).abs()));
        nearest_m.unwrap_or_else(|| self.world.terrain.height_at(map))
    }

    /// The height of a road or of its run-off, if either is at `map`.
    fn surface_m(&self, road: &Road, hint: usize, map: DVec2) -> Option<f64> {
        let beside = road.beside(map, hint);
        if beside.gap_m() <= 0.0 {
            return Some(beside.height_m);
        }
        let slab = self.world.roadsides().slab_at(road.id(), beside.segment);
        let reach_m = slab.map_or(0.0, |slab| slab.ends[0].flanks[usize::from(beside.lateral_m > 0.0)].reach_m);
        // A cell's worth past the edge stays level with it, or the cell would dip under the road.
        let is_level = beside.past_end_m == 0.0 && beside.gap_m() <= reach_m + CELL_M;
        is_level.then(|| road.frame_at(road.follow(map, beside.segment).distance_m).point(beside.lateral_m).y)
    }
}
