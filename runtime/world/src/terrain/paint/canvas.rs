use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_formats::{MapTile, Passage, SwatchId, TileCoord, limits};
use glam::{DVec2, IVec2};
use imbl::OrdMap;

use crate::Terrain;
use crate::terrain::grid::{CELLS, in_tile};
use crate::terrain::{Face, Tile};

/// What is painted on one vertex. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VertexPaint {
    /// How far it is sculpted above the land's base. Negative is below.
    pub raise_cm: i16,
    /// Its place along its swatch's gradient, from 0 for dark to 255 for light. `None` leaves the land's own.
    pub shade: Option<u8>,
}

/// Ground that can be painted. Vertex (x, z) lies at (x, z) times the cell size.
///
/// Beyond a canvas's edge there is no paint, and writes do nothing.
pub trait Canvas {
    /// The distance between neighbouring vertices.
    fn cell_size_m(&self) -> f64;
    /// A tile as the designer last saw it, or `None` beyond the edge. It need not show later writes.
    fn shown(&self, coord: TileCoord) -> Option<Arc<Tile>>;
    /// What is painted on a vertex, with all writes so far.
    fn vertex(&self, vertex: IVec2) -> VertexPaint;
    /// Replaces a vertex's sculpting and shade.
    fn set_vertex(&mut self, vertex: IVec2, paint: VertexPaint);
    /// The swatch that is painted on a face. `None` where the land's own shows.
    fn swatch(&self, face: Face) -> Option<SwatchId>;
    /// Paints a face, or with `None` takes its paint off.
    fn set_swatch(&mut self, face: Face, swatch: Option<SwatchId>);
    /// The closest place on the outer edge of a road or its sides, and the place on its centre line there.
    fn road_edge(&self, _map: DVec2) -> Option<[DVec2; 2]> {
        None
    }
}

/// The swatch that shows at a place, and the shade of the nearest vertex.
pub fn pick(canvas: &dyn Canvas, map: DVec2) -> Option<(SwatchId, u8)> {
    let (mut shown, cells) = (Shown::default(), map / canvas.cell_size_m());
    let swatch = shown.face(canvas, Face::at(cells)).map(|(tile, face)| tile.swatch(face))?;
    let (tile, vertex) = shown.vertex(canvas, cells.round().as_ivec2())?;
    Some((swatch, tile.shade(vertex)))
}

/// The tiles of a canvas that a brush has looked at.
#[derive(Default)]
pub(super) struct Shown(BTreeMap<TileCoord, Option<Arc<Tile>>>);

impl Shown {
    /// A face's tile, and the face measured from its corner.
    pub fn face(&mut self, canvas: &dyn Canvas, face: Face) -> Option<(&Tile, Face)> {
        let (coord, face) = face.in_tile();
        Some((self.tile(canvas, coord)?, face))
    }

    /// A tile that has this vertex, and the vertex measured from its corner.
    pub fn vertex(&mut self, canvas: &dyn Canvas, vertex: IVec2) -> Option<(&Tile, IVec2)> {
        // On a canvas's south or east edge, the tile that would own the vertex is missing.
        let mut coords = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter().map(|back| in_tile(vertex - back).0);
        let coord = coords.find(|coord| self.tile(canvas, *coord).is_some())?;
        Some((self.tile(canvas, coord)?, vertex - IVec2::new(coord.x, coord.z) * CELLS))
    }

    fn tile(&mut self, canvas: &dyn Canvas, coord: TileCoord) -> Option<&Tile> {
        self.0.entry(coord).or_insert_with(|| canvas.shown(coord)).as_deref()
    }
}

/// A driving level's painted tiles. When it is dropped, tiles that are left blank are no longer stored.
pub struct MapCanvas<'a> {
    tiles: &'a mut OrdMap<TileCoord, Arc<MapTile>>,
    terrain: &'a Terrain,
    touched: Vec<TileCoord>,
}

impl<'a> MapCanvas<'a> {
    /// `terrain` is the level's, as last built.
    pub fn new(tiles: &'a mut OrdMap<TileCoord, Arc<MapTile>>, terrain: &'a Terrain) -> Self {
        Self { tiles, terrain, touched: Vec::new() }
    }

    fn paint_mut(&mut self, coord: TileCoord) -> &mut MapTile {
        if !self.touched.contains(&coord) {
            self.touched.push(coord);
        }
        Arc::make_mut(self.tiles.entry(coord).or_default())
    }
}

impl Drop for MapCanvas<'_> {
    fn drop(&mut self) {
        for coord in &self.touched {
            if self.tiles.get(coord).is_some_and(|paint| paint.is_blank()) {
                self.tiles.remove(coord);
            }
        }
    }
}

impl Canvas for MapCanvas<'_> {
    fn cell_size_m(&self) -> f64 {
        self.terrain.cell_size_m()
    }

    fn road_edge(&self, map: DVec2) -> Option<[DVec2; 2]> {
        let network = self.terrain.network.built();
        let (id, near) = network.nearest(map)?;
        let road = network.road(id).filter(|road| road.segments()[near.segment].style.passage == Passage::Ground)?;
        let (frame, sign) = (road.frame_at(near.distance_m), near.lateral_m.signum());
        let slab = self.terrain.roadsides.slab_at(id, near.segment);
        let reach_m = slab.map_or(0.0, |slab| slab.ends[0].flanks[usize::from(sign > 0.0)].reach_m);
        Some([frame.map() + frame.right() * (frame.lateral_m(sign) + sign * reach_m), frame.map()])
    }

    fn shown(&self, coord: TileCoord) -> Option<Arc<Tile>> {
        let in_world =
            self.terrain.bounds(coord).iter().all(|corner| corner.abs().max_element() <= limits::COORDINATE_M);
        in_world.then(|| self.terrain.tile(coord))
    }

    fn vertex(&self, vertex: IVec2) -> VertexPaint {
        let (coord, vertex) = in_tile(vertex);
        let (row, column) = (vertex.y as usize, vertex.x as usize);
        let paint = self.tiles.get(&coord);
        paint.map_or_else(VertexPaint::default, |paint| VertexPaint {
            raise_cm: paint.raise_cm[row][column],
            shade: paint.shade[row][column],
        })
    }

    fn set_vertex(&mut self, vertex: IVec2, new: VertexPaint) {
        if self.vertex(vertex) != new {
            let (coord, vertex) = in_tile(vertex);
            let (paint, row, column) = (self.paint_mut(coord), vertex.y as usize, vertex.x as usize);
            (paint.raise_cm[row][column], paint.shade[row][column]) = (new.raise_cm, new.shade);
        }
    }

    fn swatch(&self, face: Face) -> Option<SwatchId> {
        let (coord, face) = face.in_tile();
        let (row, slot) = face.slot();
        self.tiles.get(&coord)?.swatch[row][slot]
    }

    fn set_swatch(&mut self, face: Face, swatch: Option<SwatchId>) {
        if self.swatch(face) != swatch {
            let (coord, face) = face.in_tile();
            let (row, slot) = face.slot();
            self.paint_mut(coord).swatch[row][slot] = swatch;
        }
    }
}
