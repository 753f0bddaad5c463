//! Bakes one tile: sample, erode, partition, trace, cut into polygons.

use chicane_formats::NavSettings;
use glam::{DVec3, IVec2, U16Vec3};
use rerecast::{BuildContoursFlags, PolygonNavmesh, RegionId, RegionVertexId};

use super::field::{CELL_HEIGHT_MM, EAST, FLOOR_PARTS, Field, NORTH, SOUTH, Samples, WEST};
use super::{Link, Polygon, least_up, regions};
use crate::course::collision::Chunk;
use crate::maths::{at_height, on_map};

/// Cells along a tile's side. Small tiles hug a road, and keep an edit's cost low.
const TILE_CELLS: i32 = 64;
/// How far an outline may stray from its cells, in cells. The tighter figures are for outlines that would cross.
const OUTLINE_ERRORS: [f32; 3] = [1.3, 0.6, 0.0];
const MOST_CORNERS: u16 = 6;

/// The settings, in the units of the bake.
pub struct Layout {
    pub settings: NavSettings,
    pub least_up: f64,
    pub step_mm: i32,
    pub height_mm: i32,
    radius_cells: i32,
    /// The cells beyond each side that are sampled too, so that erosion sees what its neighbour's does.
    pub border: i32,
    tile_cells: i32,
}

impl Layout {
    pub fn new(settings: &NavSettings) -> Self {
        let radius_cells = (settings.agent_radius_m / settings.cell_size_m - 1e-9).ceil() as i32;
        let border = radius_cells + 2;
        Self {
            settings: *settings,
            least_up: least_up(settings),
            step_mm: (settings.step_height_m * 1_000.0).round() as i32,
            height_mm: (settings.agent_height_m * 1_000.0).round() as i32,
            radius_cells,
            border,
            tile_cells: TILE_CELLS.max(border * 4),
        }
    }

    /// Cells along a side, with both borders.
    #[inline]
    pub fn side(&self) -> i32 {
        self.tile_cells + 2 * self.border
    }

    pub fn tile_size_m(&self) -> f64 {
        f64::from(self.tile_cells) * self.settings.cell_size_m
    }

    /// How far outside a tile a shape can change it.
    pub fn margin_m(&self) -> f64 {
        f64::from(self.border + 1) * self.settings.cell_size_m
    }
}

/// One tile's polygons. Their links count from the tile's first polygon.
#[derive(Default)]
pub struct TileMesh {
    pub coord: IVec2,
    pub polygons: Vec<Polygon>,
    pub seams: Vec<Seam>,
}

/// A polygon's edge on the side of its tile.
pub struct Seam {
    pub polygon: u32,
    /// Recast's direction of that side.
    pub side: u8,
    /// The first cell along the side, counted from the world's origin.
    pub first_cell: i32,
    /// For each cell, the sum of the heights on both sides, if a car can cross. The neighbour finds the same sum
    /// for the same two floors, and for no others, so a bridge is never taken for the road beneath.
    pub crossings_mm: Vec<Option<i64>>,
}

impl TileMesh {
    pub fn bake(coord: IVec2, chunks: &[&Chunk], layout: &Layout) -> Result<Self, String> {
        let origin = coord * layout.tile_cells;
        let Some(mut field) = Samples::new(origin - layout.border, chunks, layout).into_field() else {
            return Ok(Self { coord, ..Self::default() });
        };
        field.compact.erode_walkable_area(layout.radius_cells as u16);
        regions::partition(&mut field.compact)?;
        let mesh = cut_into_polygons(&field)?;
        Ok(Reader { mesh, field, origin, layout }.read(coord))
    }
}

fn cut_into_polygons(field: &Field) -> Result<PolygonNavmesh, String> {
    let attempt = |error: f32| {
        let mut outlines = field.compact.build_contours(error, 0, BuildContoursFlags::empty());
        // Recast would merge regions where they meet on a tile's side, but seams are found by region.
        let vertices = outlines.contours.iter_mut().flat_map(|outline| &mut outline.vertices);
        vertices.for_each(|(_, flags)| *flags &= !RegionVertexId::BORDER_VERTEX.bits());
        let mesh = outlines.into_polygon_mesh(MOST_CORNERS).map_err(|error| error.to_string())?;
        if error > 0.0 && is_folded(&mesh) { Err("its outlines cross".to_owned()) } else { Ok(mesh) }
    };
    let [usual, tighter @ ..] = OUTLINE_ERRORS;
    tighter.into_iter().fold(attempt(usual), |mesh, error| mesh.or_else(|_| attempt(error)))
}

/// Whether a polygon is inside out or flat, as when the two sides of a narrow way are drawn past each other.
fn is_folded(mesh: &PolygonNavmesh) -> bool {
    mesh.polygons().any(|polygon| {
        let mut corners = polygon.map(|index| cell_of(mesh.vertices[usize::from(index)]));
        let [Some(a), Some(b), Some(c)] = [corners.next(), corners.next(), corners.next()] else { return true };
        (b - a).perp_dot(c - a) >= 0
    })
}

fn cell_of(vertex: U16Vec3) -> IVec2 {
    IVec2::new(vertex.x.into(), vertex.z.into())
}

/// Brings Recast's polygons into world space.
struct Reader<'bake> {
    mesh: PolygonNavmesh,
    field: Field,
    origin: IVec2,
    layout: &'bake Layout,
}

impl Reader<'_> {
    fn read(&self, coord: IVec2) -> TileMesh {
        let heights_m = self.region_heights_m();
        let mut tile = TileMesh { coord, ..TileMesh::default() };
        for (index, corners) in self.mesh.polygons().enumerate() {
            let vertices: Vec<U16Vec3> = corners.map(|corner| self.mesh.vertices[usize::from(corner)]).collect();
            let (region, mut links) = (self.mesh.regions[index], Vec::new());
            for (edge, &from) in vertices.iter().enumerate() {
                let to = vertices[(edge + 1) % vertices.len()];
                let neighbour = self.mesh.polygon_neighbors[index * usize::from(MOST_CORNERS) + edge];
                if neighbour & RegionId::BORDER_REGION.bits() == 0 {
                    links.push(Link::new(neighbour.into(), [to, from].map(|end| on_map(self.position(end)))));
                } else if neighbour != PolygonNavmesh::NO_CONNECTION {
                    tile.seams.push(self.seam(index as u32, region, (neighbour & 3) as u8, [from, to].map(cell_of)));
                }
            }
            tile.polygons.push(Polygon {
                corners: vertices.iter().rev().map(|vertex| self.position(*vertex)).collect(),
                links,
                part: FLOOR_PARTS[usize::from(self.mesh.areas[index].0) - 1],
                region: region.bits(),
                island: 0,
                heights_m: heights_m[usize::from(region.bits())],
            });
        }
        tile
    }

    fn position(&self, vertex: U16Vec3) -> DVec3 {
        let height_mm = f64::from(self.field.base_mm) + f64::from(i32::from(vertex.y) * CELL_HEIGHT_MM);
        at_height((self.origin + cell_of(vertex)).as_dvec2() * self.layout.settings.cell_size_m, height_mm / 1_000.0)
    }

    fn region_heights_m(&self) -> Vec<[f64; 2]> {
        let mut ranges_mm = vec![[i32::MAX, i32::MIN]; self.field.compact.max_region.bits().into()];
        for (span, &height_mm) in self.field.compact.spans.iter().zip(&self.field.heights_mm) {
            if let Some([low_mm, high_mm]) = ranges_mm.get_mut(usize::from(span.region.bits())) {
                (*low_mm, *high_mm) = (height_mm.min(*low_mm), height_mm.max(*high_mm));
            }
        }
        ranges_mm.into_iter().map(|range_mm| range_mm.map(|height_mm| f64::from(height_mm) / 1_000.0)).collect()
    }

    fn seam(&self, polygon: u32, region: RegionId, side: u8, [from, to]: [IVec2; 2]) -> Seam {
        let Field { compact, heights_mm, .. } = &self.field;
        let along = usize::from(side == WEST || side == EAST);
        let cells = from[along].min(to[along])..from[along].max(to[along]);
        let crossings_mm = cells.clone().map(|step| {
            let mut cell = IVec2::splat(if side == WEST || side == NORTH { 0 } else { self.layout.tile_cells - 1 });
            cell[along] = step;
            let IVec2 { x, y: z } = cell + self.layout.border;
            let inside =
                compact.cell_at(x as u16, z as u16).index_range().find(|&span| compact.spans[span].region == region)?;
            let (.., outside) = compact.con_indices(x, z, side, compact.spans[inside].con(side)?);
            Some(i64::from(heights_mm[inside]) + i64::from(heights_mm[outside]))
        });
        Seam { polygon, side, first_cell: self.origin[along] + cells.start, crossings_mm: crossings_mm.collect() }
    }
}

/// The sides that are stitched from this tile: the side, the step to the neighbour, and the neighbour's side.
pub const JOINS: [(u8, IVec2, u8); 2] = [(EAST, IVec2::X, WEST), (SOUTH, IVec2::Y, NORTH)];
