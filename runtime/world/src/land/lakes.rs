//! Lakes are ground that is painted as water and sculpted level, as a designer would make them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chicane_formats::surroundings::Cover;
use chicane_formats::{Level, MapTile, Palette, TILE_CELLS, TileCoord};
use glam::IVec2;

use super::Note;
use super::areas::Areas;
use super::stations::Stations;
use crate::maths::smoothstep;
use crate::terrain::{Face, TerrainCache, WATER};
use crate::{Network, Terrain};

const CELLS: i32 = TILE_CELLS as i32;
/// Water is painted this far from a road, on this many tiles at most, the nearest first.
const REACH_M: f64 = 600.0;
const MOST_TILES: usize = 400;
/// Water keeps out of this share of the road's falloff, where the ground tilts to meet the road.
const FALLOFF_KEPT_DRY: f64 = 0.5;
/// The land eases to a lake's height over this many cells.
const SHORE_CELLS: u32 = 8;
/// Water on real land that falls farther than this is a river, and is left on its slope.
const MOST_FALL_M: f64 = 8.0;

type Vertex = [i32; 2];

pub(super) fn add(
    level: &mut Level,
    areas: &Areas<'_>,
    stations: &Stations,
    network: &Arc<Network>,
    notes: &mut Vec<Note>,
) {
    let settings = &level.settings.terrain;
    let (cell_m, dry_m) = (settings.cell_size_m, settings.road_margin_m + settings.road_falloff_m * FALLOFF_KEPT_DRY);
    for first in tiles_with_water(areas, stations, cell_m) {
        for face in Face::all(first, first + CELLS - 1) {
            let map = face.centre() * cell_m;
            if areas.covers_at(map).any(|cover| cover == Cover::Water) && stations.gap_m(map) > dry_m {
                let (coord, within) = face.in_tile();
                let (row, slot) = within.slot();
                paint_of(level, coord).swatch[row][slot] = Some(WATER);
            }
        }
    }
    let count = level_all(level, network);
    notes.extend((count > 0).then_some(Note::Lakes(count)));
}

/// The first vertex of each tile that may have some.
fn tiles_with_water(areas: &Areas<'_>, stations: &Stations, cell_m: f64) -> Vec<IVec2> {
    let side_m = cell_m * f64::from(CELLS);
    let under_roads: BTreeSet<TileCoord> =
        stations.all().map(|station| TileCoord::at(station.map().x, station.map().y, cell_m)).collect();
    let reach = (REACH_M / side_m).ceil() as i32;
    let mut near = BTreeSet::new();
    for TileCoord { x, z } in under_roads {
        near.extend((x - reach..=x + reach).flat_map(|x| (z - reach..=z + reach).map(move |z| [x, z])));
    }
    let mut tiles: Vec<(f64, IVec2)> = Vec::new();
    for tile in near.into_iter().map(IVec2::from) {
        let corner = tile.as_dvec2() * side_m;
        if areas.within([corner, corner + side_m]).any(|shape| shape.area.cover == Cover::Water) {
            tiles.push((stations.gap_m(corner + side_m / 2.0), tile * CELLS));
        }
    }
    tiles.sort_by(|a, b| a.0.total_cmp(&b.0));
    tiles.into_iter().take(MOST_TILES).map(|(_, first)| first).collect()
}

/// Levels each stretch of painted water on the land as it now is, and returns how many there are.
pub(super) fn level_all(level: &mut Level, network: &Arc<Network>) -> usize {
    let lakes = lakes_of(level);
    let bare = Level { tiles: Default::default(), ..level.clone() };
    let terrain =
        Terrain::build(&bare, &Palette::default(), network, Arc::default(), Vec::new(), &mut TerrainCache::default());
    let base_m = |vertex: Vertex| terrain.base_height_m(vertex.into());

    // Each vertex's distance from the nearest lake in cells, and that lake's height.
    let mut surfaces: BTreeMap<Vertex, (u32, Option<f64>)> = BTreeMap::new();
    for lake in &lakes {
        let mut heights_m: Vec<f64> = lake.iter().copied().map(base_m).collect();
        heights_m.sort_by(f64::total_cmp);
        let [low_m, middling_m, high_m] = [1, 4, 9].map(|tenths| heights_m[heights_m.len() * tenths / 10]);
        let is_river = level.land().is_some() && high_m - low_m > MOST_FALL_M;
        let surface_m = (!is_river).then_some(middling_m.max(level.settings.terrain.water_level_m));
        surfaces.extend(lake.iter().map(|&vertex| (vertex, (0, surface_m))));
    }
    let mut rim: Vec<Vertex> = surfaces.keys().copied().collect();
    for cells in 1..SHORE_CELLS {
        for inner in std::mem::take(&mut rim) {
            let (_, surface_m) = surfaces[&inner];
            for outer in neighbours(inner) {
                surfaces.entry(outer).or_insert_with(|| {
                    rim.push(outer);
                    (cells, surface_m)
                });
            }
        }
    }
    for ([x, z], (cells, surface_m)) in surfaces {
        let pull = 1.0 - smoothstep(0.0, SHORE_CELLS.into(), cells.into());
        let raise_m = surface_m.map_or(0.0, |surface_m| (surface_m - base_m([x, z])) * pull);
        let paint = paint_of(level, TileCoord { x: x.div_euclid(CELLS), z: z.div_euclid(CELLS) });
        paint.raise_cm[z.rem_euclid(CELLS) as usize][x.rem_euclid(CELLS) as usize] = (raise_m * 100.0).round() as i16;
    }
    let blank: Vec<TileCoord> =
        level.tiles.iter().filter(|(_, paint)| paint.is_blank()).map(|(coord, _)| *coord).collect();
    for coord in blank {
        level.tiles.remove(&coord);
    }
    lakes.len()
}

/// The vertices of each joined stretch of ground that is painted with the land's own water swatch.
fn lakes_of(level: &Level) -> Vec<Vec<Vertex>> {
    let mut wet = BTreeSet::new();
    for (coord, paint) in &level.tiles {
        let first = IVec2::new(coord.x, coord.z) * CELLS;
        for face in Face::all(IVec2::ZERO, IVec2::splat(CELLS - 1)) {
            let (row, slot) = face.slot();
            if paint.swatch[row][slot] == Some(WATER) {
                wet.extend(face.corners().map(|corner| (first + corner).to_array()));
            }
        }
    }
    let mut lakes = Vec::new();
    while let Some(start) = wet.pop_first() {
        let (mut lake, mut visited) = (vec![start], 0);
        while let Some(&vertex) = lake.get(visited) {
            lake.extend(neighbours(vertex).filter(|next| wet.remove(next)));
            visited += 1;
        }
        lakes.push(lake);
    }
    lakes
}

fn neighbours([x, z]: Vertex) -> impl Iterator<Item = Vertex> {
    (-1..=1).flat_map(move |east| (-1..=1).map(move |south| [x + east, z + south]))
}

fn paint_of(level: &mut Level, coord: TileCoord) -> &mut MapTile {
    Arc::make_mut(level.tiles.entry(coord).or_default())
}
