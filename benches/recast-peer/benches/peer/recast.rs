//! C++ Recast's usual tiled pipeline, as far as the polygon mesh.
//!
//! This is the one place with `unsafe` code, since Recast's interface is C++. No part of the product links it.

use std::collections::BTreeMap;

use chicane_formats::NavSettings;
use glam::{DVec3, IVec2, Vec3, Vec3Swizzles};
use recastnavigation_sys::*;

// The figures that Chicane's own bake uses.
const CELL_HEIGHT_M: f32 = 0.05;
const OUTLINE_ERROR: f32 = 1.3;
const MOST_CORNERS: i32 = 6;
/// Recast's sample merges regions smaller than this, in cells.
const MERGED_REGION: i32 = 400;

#[derive(Clone, Copy)]
pub enum Partition {
    Watershed,
    Monotone,
}

/// The triangles of each tile that has any, sorted before the clock starts.
pub struct Tiles {
    settings: NavSettings,
    tile_cells: i32,
    radius_cells: i32,
    corners: BTreeMap<[i32; 2], Vec<[f32; 3]>>,
}

/// What a bake made.
#[derive(Default)]
pub struct Made {
    pub polygons: usize,
    pub area_m2: f64,
}

impl Tiles {
    pub fn new(triangles: &[[DVec3; 3]], settings: NavSettings, tile_cells: i32) -> Self {
        let radius_cells = (settings.agent_radius_m / settings.cell_size_m).ceil() as i32;
        let mut tiles = Self { settings, tile_cells, radius_cells, corners: BTreeMap::new() };
        let [side_m, margin_m] = [tile_cells, tiles.border()].map(|cells| cells as f32 * settings.cell_size_m as f32);
        // The first pass finds the tiles that are needed, and the second fills them, borders included.
        for (margin_m, fills) in [(0.0, false), (margin_m, true)] {
            for triangle in triangles.iter().map(|corners| corners.map(DVec3::as_vec3)) {
                let [a, b, c] = triangle.map(Vec3::xz);
                let [low, high] = [a.min(b).min(c) - margin_m, a.max(b).max(c) + margin_m]
                    .map(|corner| (corner / side_m).floor().as_ivec2());
                for coord in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| [x, z])) {
                    if !fills {
                        tiles.corners.entry(coord).or_default();
                    } else if let Some(corners) = tiles.corners.get_mut(&coord) {
                        corners.extend(triangle.map(|corner| corner.to_array()));
                    }
                }
            }
        }
        tiles
    }

    pub fn bake(&self, partition: Partition) -> Made {
        let mut made = Made::default();
        // SAFETY: the context is made and freed here, and outlives every tile.
        unsafe {
            let context = CreateContext(false);
            self.corners
                .iter()
                .for_each(|(coord, corners)| self.bake_tile(context, (*coord).into(), corners, partition, &mut made));
            DeleteContext(context);
        }
        made
    }

    fn border(&self) -> i32 {
        self.radius_cells + 2
    }

    /// # Safety
    /// `context` must be live.
    unsafe fn bake_tile(
        &self,
        context: *mut rcContext,
        coord: IVec2,
        corners: &[[f32; 3]],
        partition: Partition,
        made: &mut Made,
    ) {
        let NavSettings { max_slope_deg, step_height_m, agent_height_m, cell_size_m, .. } = self.settings;
        let [climb, height] =
            [step_height_m, agent_height_m].map(|metres| (metres as f32 / CELL_HEIGHT_M).round() as i32);
        let (cell_m, border) = (cell_size_m as f32, self.border());
        let side = self.tile_cells + 2 * border;
        let heights_m = corners.iter().map(|corner| corner[1]);
        let origin = (coord * self.tile_cells - border).as_vec2() * cell_m;
        let low = [origin.x, heights_m.clone().fold(f32::MAX, f32::min) - 1.0, origin.y];
        let high = [
            origin.x + side as f32 * cell_m,
            heights_m.fold(f32::MIN, f32::max) + 1.0,
            origin.y + side as f32 * cell_m,
        ];
        let (vertices, vertex_count, count) = (corners.as_ptr().cast(), corners.len() as i32, corners.len() as i32 / 3);
        let (indices, mut areas) = (Vec::from_iter(0..vertex_count), vec![0; count as usize]);
        // SAFETY: each array is as long as the count passed with it, and each object is used between its
        // allocation and its release.
        unsafe {
            let field = rcAllocHeightfield();
            assert!(rcCreateHeightfield(
                context,
                field,
                side,
                side,
                low.as_ptr(),
                high.as_ptr(),
                cell_m,
                CELL_HEIGHT_M
            ));
            rcMarkWalkableTriangles(
                context,
                max_slope_deg as f32,
                vertices,
                vertex_count,
                indices.as_ptr(),
                count,
                areas.as_mut_ptr(),
            );
            assert!(rcRasterizeTriangles(
                context,
                vertices,
                vertex_count,
                indices.as_ptr(),
                areas.as_ptr(),
                count,
                field,
                climb
            ));
            rcFilterLowHangingWalkableObstacles(context, climb, field);
            rcFilterLedgeSpans(context, height, climb, field);
            rcFilterWalkableLowHeightSpans(context, height, field);

            let compact = rcAllocCompactHeightfield();
            assert!(rcBuildCompactHeightfield(context, height, climb, field, compact));
            assert!(rcErodeWalkableArea(context, self.radius_cells, compact));
            assert!(match partition {
                Partition::Watershed =>
                    rcBuildDistanceField(context, compact) && rcBuildRegions(context, compact, border, 0, MERGED_REGION),
                Partition::Monotone => rcBuildRegionsMonotone(context, compact, border, 0, MERGED_REGION),
            });

            let (outlines, mesh) = (rcAllocContourSet(), rcAllocPolyMesh());
            assert!(rcBuildContours(context, compact, OUTLINE_ERROR, 0, outlines, 0));
            assert!(rcBuildPolyMesh(context, outlines, MOST_CORNERS, mesh));
            made.polygons += (*mesh).npolys as usize;
            made.area_m2 += area_cells(&*mesh) * cell_size_m * cell_size_m;

            rcFreePolyMesh(mesh);
            rcFreeContourSet(outlines);
            rcFreeCompactHeightfield(compact);
            rcFreeHeightField(field);
        }
    }
}

/// # Safety
/// `mesh` must have been built by Recast.
unsafe fn area_cells(mesh: &rcPolyMesh) -> f64 {
    if mesh.npolys == 0 {
        return 0.0;
    }
    let stride = 2 * MOST_CORNERS as usize;
    // SAFETY: these are the lengths that Recast documents.
    let (vertices, polygons) = unsafe {
        (
            std::slice::from_raw_parts(mesh.verts, 3 * mesh.nverts as usize),
            std::slice::from_raw_parts(mesh.polys, stride * mesh.npolys as usize),
        )
    };
    let twice_areas = polygons.chunks(stride).map(|polygon| {
        let used =
            polygon[..stride / 2].iter().take_while(|index| **index != u16::MAX).map(|index| 3 * usize::from(*index));
        let corners: Vec<IVec2> = used.map(|at| IVec2::new(vertices[at].into(), vertices[at + 2].into())).collect();
        corners.windows(2).map(|pair| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]).abs()).sum::<i32>()
    });
    f64::from(twice_areas.sum::<i32>()) / 2.0
}
