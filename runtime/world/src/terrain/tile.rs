//! One finished square of land.

use chicane_formats::{Colour, FlightPaint, SwatchId, TILE_CELLS, TerrainSettings, TileCoord};
use glam::{DVec2, DVec3, IVec2};

use super::base::{Sample, swatch_for};
use super::earthworks::Demand;
use super::grid::{CELLS, Face, Field, Grid, SIDE};
use super::noise::smooth;
use super::themed::FaceColours;
use crate::maths::at_height;
use crate::memo::key_of_bits;
use crate::road::Frame;

pub(super) const CM_PER_M: f64 = 100.0;

/// The land of one patch: base, paint, road and water together. Vertices and faces count from its own corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    key: u64,
    grid: Grid,
    heights_m: Field<f32>,
    base_m: Field<f32>,
    shades: Field<u8>,
    swatches: [[SwatchId; 2 * TILE_CELLS]; TILE_CELLS],
    /// A bit for each vertex whose triangles may lie under or over the road.
    pub(super) by_road: [u64; SIDE],
    /// The faces that stand across a tunnel's mouth, in order, with the tunnel's cross-section there.
    pub(super) mouths: Vec<(Face, Frame)>,
    pub(super) themed: Option<Box<FaceColours>>,
}

impl Tile {
    pub(super) fn new(
        key: u64,
        grid: Grid,
        samples: &Field<Sample>,
        demands: &[[Demand; SIDE]],
        painted_swatch: impl Fn(Face) -> Option<SwatchId>,
    ) -> Self {
        let shade_of = |sample: &Sample| sample.painted_shade.unwrap_or((sample.shade * 255.0) as u8);
        let mut tile = Self {
            key,
            grid,
            heights_m: each(samples, |sample| sample.height_m as f32),
            base_m: each(samples, |sample| sample.base_m as f32),
            shades: each(samples, shade_of),
            swatches: [[SwatchId::default(); 2 * TILE_CELLS]; TILE_CELLS],
            by_road: [0; SIDE],
            mouths: Vec::new(),
            themed: None,
        };
        for face in Face::of_tile() {
            let (row, slot) = face.slot();
            tile.swatches[row][slot] = painted_swatch(face).unwrap_or_else(|| {
                let corners = face.corners().map(|corner| &samples[corner.y as usize][corner.x as usize]);
                swatch_for(corners, tile.gradient(face).length())
            });
        }
        for (bits, row) in tile.by_road.iter_mut().zip(demands) {
            *bits = row.iter().rev().fold(0, |bits, demand| bits << 1 | u64::from(demand.is_by_road()));
        }
        if demands.as_flattened().iter().any(|demand| demand.tunnel.is_some()) {
            tile.mouths = Face::of_tile().filter_map(|face| Some((face, tile.tunnel_across(face, demands)?))).collect();
        }
        tile
    }

    /// A balloon level's tile, with its north-west corner at the origin. Its base is flat, and alike along every edge.
    pub fn of_flight(paint: &FlightPaint, settings: &TerrainSettings) -> Self {
        /// The size of the light and dark patches on unpainted ground, and how far from an edge they fade.
        const MOTTLE_CELLS: f64 = 6.0;
        let (cell_size_m, water_m) = (settings.cell_size_m, settings.water_level_m);
        let mut samples = Box::new([[Sample::default(); SIDE]; SIDE]);
        for (index, sample) in samples.as_flattened_mut().iter_mut().enumerate() {
            let (row, column) = (index / SIDE, index % SIDE);
            let from_edge = row.min(column).min(TILE_CELLS - row.max(column)) as f64;
            let mottle = smooth(DVec2::new(column as f64, row as f64) / MOTTLE_CELLS, settings.seed.into());
            *sample = Sample {
                height_m: f64::from(paint.raise_cm[row][column]) / CM_PER_M,
                water_m,
                shade: 0.5 + 0.2 * mottle * (from_edge / MOTTLE_CELLS).min(1.0),
                painted_shade: paint.shade[row][column],
                ..Sample::default()
            };
            sample.flood();
        }
        let key = key_of_bits([paint.key(), cell_size_m.to_bits(), water_m.to_bits(), settings.seed.into()]);
        Self::new(key, Grid::new(TileCoord::default().into(), cell_size_m), &samples, &[], |face| {
            let (row, slot) = face.slot();
            paint.swatch[row][slot]
        })
    }

    /// A hash of all that it was made from.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The distance between neighbouring vertices, which doubles with each zoom.
    pub fn cell_size_m(&self) -> f64 {
        self.grid.cell_m()
    }

    /// Its north-west and south-east corners.
    pub fn bounds(&self) -> [DVec2; 2] {
        self.grid.bounds()
    }

    /// Where a vertex is in the world.
    pub fn position(&self, vertex: IVec2) -> DVec3 {
        at_height(self.grid.map(vertex.y as usize, vertex.x as usize), self.height_m(vertex))
    }

    /// A vertex's finished height in the world. Both of its coordinates must be from 0 to 32.
    pub fn height_m(&self, vertex: IVec2) -> f64 {
        self.heights_m[vertex.y as usize][vertex.x as usize].into()
    }

    /// A vertex's height without paint, road or water.
    pub(super) fn base_m(&self, vertex: IVec2) -> f64 {
        self.base_m[vertex.y as usize][vertex.x as usize].into()
    }

    /// A vertex's place along its swatch's gradient, from 0 for dark to 255 for light.
    pub fn shade(&self, vertex: IVec2) -> u8 {
        self.shades[vertex.y as usize][vertex.x as usize]
    }

    /// A face's painted swatch, or else the land's own.
    pub fn swatch(&self, face: Face) -> SwatchId {
        let (row, slot) = face.slot();
        self.swatches[row][slot]
    }

    /// The colour that a theme span gives a face, in place of its swatch's.
    pub fn theme_colour(&self, face: Face) -> Option<Colour> {
        let (row, slot) = face.slot();
        self.themed.as_ref()?[row][slot]
    }

    /// The face at a place on the map, or the nearest one.
    pub fn face_at(&self, map: DVec2) -> Face {
        face_in_tile(self.cells_to(map))
    }

    /// The height of its surface at a place on the map, or at the nearest place that it holds.
    pub fn height_at(&self, map: DVec2) -> f64 {
        let cells = self.cells_to(map);
        let face = face_in_tile(cells);
        let corner = face.corners()[0];
        self.height_m(corner) + self.gradient(face).dot(cells - corner.as_dvec2()) * self.cell_size_m()
    }

    /// The metres that a face rises for each metre east, and for each metre south.
    pub fn gradient(&self, face: Face) -> DVec2 {
        change_per_cell(face, |vertex| self.height_m(vertex)) / self.cell_size_m()
    }

    /// A face's upward unit normal.
    pub fn normal(&self, face: Face) -> DVec3 {
        at_height(-self.gradient(face), 1.0).normalize()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.mouths.as_slice()) + self.themed.as_deref().map_or(0, size_of_val)
    }

    fn cells_to(&self, map: DVec2) -> DVec2 {
        ((map - self.grid.map(0, 0)) / self.cell_size_m()).max(DVec2::ZERO).min(DVec2::splat(CELLS.into()))
    }

    /// The ground steps from the road up to the hill just inside a tunnel, and that step has to be opened.
    fn tunnel_across(&self, face: Face, demands: &[[Demand; SIDE]]) -> Option<Frame> {
        let [a, b, c] = face.corners().map(|corner| demands[corner.y as usize][corner.x as usize].tunnel);
        let (_, tunnel) = [a?, b?, c?].into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        let roof_m = tunnel.position.y + crate::mesh::TUNNEL_HEIGHT_M;
        let heights_m = face.corners().map(|corner| self.height_m(corner));
        let crosses = heights_m.iter().any(|&at_m| at_m < roof_m) && heights_m.iter().any(|&at_m| at_m > roof_m);
        crosses.then_some(tunnel)
    }
}

fn each<T>(samples: &Field<Sample>, read: impl Fn(&Sample) -> T) -> Field<T> {
    std::array::from_fn(|row| std::array::from_fn(|column| read(&samples[row][column])))
}

pub(super) fn face_in_tile(cells: DVec2) -> Face {
    let cell = cells.as_ivec2().min(IVec2::splat(CELLS - 1));
    Face::in_cell(cell, cells - cell.as_dvec2())
}

/// How much a value that is given at vertices changes across a face, going one cell east and one cell south.
fn change_per_cell(face: Face, value_at: impl Fn(IVec2) -> f64) -> DVec2 {
    let level_side = face.cell + IVec2::new(0, face.south.into());
    let upright_side = face.cell + IVec2::new(face.has_east_side().into(), 0);
    DVec2::new(
        value_at(level_side + IVec2::X) - value_at(level_side),
        value_at(upright_side + IVec2::Y) - value_at(upright_side),
    )
}
