//! Makes one tile, and its key.

use chicane_formats::{MapTile, TILE_CELLS, TileCoord};
use glam::I64Vec2;

use super::base::{Base, Sample, is_turf};
use super::earthworks::{Earthworks, reach_m};
use super::grid::{CELLS, Face, Field, Grid, Patch, SIDE, grown};
use super::road_index::Run;
use super::themed::Surroundings;
use super::tile::CM_PER_M;
use super::trend::Trend;
use super::{Terrain, Tile};
use crate::memo::key_of_bits;

/// All that one patch is made from.
pub(super) struct Recipe<'a> {
    terrain: &'a Terrain,
    patch: Patch,
    grid: Grid,
    trend: Trend,
    runs: Vec<&'a Run>,
    themes: Surroundings,
}

impl<'a> Recipe<'a> {
    pub fn new(terrain: &'a Terrain, patch: Patch) -> Self {
        let grid = Grid::new(patch, terrain.settings.cell_size_m);
        let runs = terrain.index.within(grown(grid.bounds(), reach_m(&terrain.settings, &grid))).collect();
        let trend = if terrain.land.is_some() { Trend::LEVEL } else { Trend::new(&grid, &terrain.index) };
        Self { terrain, patch, grid, trend, runs, themes: Surroundings::new(terrain, &grid) }
    }

    pub fn key(&self) -> u64 {
        let Patch { coord, zoom } = self.patch;
        let key = key_of_bits([self.terrain.settings_key, coord.x as u64, coord.z as u64, zoom.into()]);
        let key =
            self.trend.0.iter().fold(key, |key, [a, b, c]| key_of_bits([key, a.to_bits(), b.to_bits(), c.to_bits()]));
        let key = self.runs.iter().fold(key, |key, run| key_of_bits([key, run.key]));
        let key = self.runs.iter().filter(|run| run.has_roadsides).fold(key, |key, run| {
            let road = self.terrain.network.built().roads()[run.road].id;
            key_of_bits([key, self.terrain.roadsides.key(road, run.segments.clone())])
        });

        let key = self.themes.key(key);

        let (first, last) = (tile_of(self.grid.vertex(0, 0)), tile_of(self.grid.vertex(TILE_CELLS, TILE_CELLS)));
        let painted = self.terrain.painted.keys.range(first..=last);
        painted.filter(|(at, _)| (first.z..=last.z).contains(&at.z)).fold(key, |key, (at, keys)| {
            let part = if at.x == last.x || at.z == last.z { keys.edges } else { keys.whole };
            key_of_bits([key, at.x as u64, at.z as u64, part])
        })
    }

    pub fn make(&self, key: u64) -> Tile {
        let mut samples = self.seed_base();
        self.lay_paint(&mut samples);
        let network = self.terrain.network.built();
        let demands = Earthworks::demands(
            &self.grid,
            &self.terrain.settings,
            &samples,
            network,
            &self.terrain.roadsides,
            &self.runs,
        );
        for (sample, demand) in samples.as_flattened_mut().iter_mut().zip(demands.as_flattened()) {
            demand.shape(sample);
        }
        let mut reader = PaintReader::new(self.terrain);
        let painted: Vec<_> = (0..TILE_CELLS * TILE_CELLS)
            .map(|cell| {
                let (paint, row, column) = reader.at(self.grid.vertex(cell / TILE_CELLS, cell % TILE_CELLS))?;
                Some([paint.swatch[row][2 * column], paint.swatch[row][2 * column + 1]])
            })
            .collect();
        let paint_on = |face: Face| painted[(face.cell.y * CELLS + face.cell.x) as usize]?[usize::from(face.south)];
        let mut tile = Tile::new(key, self.grid, &samples, &demands, paint_on);
        tile.themed = self.themes.colours(&self.grid, |face| {
            let shade = face.corners().map(|corner| f32::from(tile.shade(corner)) / 255.0).iter().sum::<f32>() / 3.0;
            (paint_on(face).is_none() && is_turf(tile.swatch(face))).then_some(shade)
        });
        tile
    }

    fn seed_base(&self) -> Box<Field<Sample>> {
        let (base, grid) = (Base::new(&self.terrain.settings), &self.grid);
        let mut samples = Box::new([[Sample::default(); SIDE]; SIDE]);
        for (row, samples) in samples.iter_mut().enumerate() {
            for (column, sample) in samples.iter_mut().enumerate() {
                let (vertex, map) = (grid.vertex(row, column), grid.map(row, column));
                *sample = match &self.terrain.land {
                    Some(land) => base.sample_of(land, vertex, map),
                    None => base.sample(vertex, map, self.trend.at(row, column)),
                };
            }
        }
        samples
    }

    fn lay_paint(&self, samples: &mut Field<Sample>) {
        let mut reader = PaintReader::new(self.terrain);
        for (index, sample) in samples.as_flattened_mut().iter_mut().enumerate() {
            if let Some((paint, row, column)) = reader.at(self.grid.vertex(index / SIDE, index % SIDE)) {
                sample.height_m += f64::from(paint.raise_cm[row][column]) / CM_PER_M;
                sample.painted_shade = paint.shade[row][column];
            }
        }
    }
}

fn tile_of(vertex: I64Vec2) -> TileCoord {
    let [x, z] = vertex.to_array().map(|at| at.div_euclid(CELLS.into()).clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    TileCoord { x, z }
}

/// Finds the paint at vertices. It remembers the last tile, since the next vertex is nearly always on it.
struct PaintReader<'a> {
    terrain: &'a Terrain,
    last: Option<(TileCoord, Option<&'a MapTile>)>,
}

impl<'a> PaintReader<'a> {
    fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, last: None }
    }

    /// The painted tile that owns a vertex, and the vertex's row and column in it.
    fn at(&mut self, vertex: I64Vec2) -> Option<(&'a MapTile, usize, usize)> {
        let coord = tile_of(vertex);
        if self.last.is_none_or(|(known, _)| known != coord) {
            self.last = Some((coord, self.terrain.painted.tiles.get(&coord).map(AsRef::as_ref)));
        }
        let within = |at: i64| at.rem_euclid(CELLS.into()) as usize;
        Some((self.last?.1?, within(vertex.y), within(vertex.x)))
    }
}
