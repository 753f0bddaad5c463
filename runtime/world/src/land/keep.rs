//! Reads the part of a file that lies round the roads, and lays it on the level's own lattices.

use std::collections::BTreeSet;

use chicane_formats::elevation::{ElevationFile, Raster};
use chicane_formats::land::{BLOCK_SIDE, Land, Layer};
use chicane_formats::{Level, TerrainSettings};
use glam::{DVec2, IVec2};

use super::placement::{Placement, corners_of};
use super::stations::Stations;
use super::{LandError, LandOptions, Note};
use crate::Cancel;
use crate::maths::{box_around, lerp, rounded, smoothstep};

/// The land is true this far from a road, and then sinks or rises to a plain over one more block.
const FAR_REACH_M: f64 = 1_500.0;
const FAR_CELL_M: f64 = 30.0;
/// It is as fine as the file this far from a road.
const NEAR_REACH_M: f64 = 150.0;
const FINEST_CELL_M: f64 = 4.0;
/// A layer's cells grow until it has no more blocks than this.
const MOST_BLOCKS: usize = Layer::MOST_BLOCKS / 2;
/// The share of the road that may lie over gaps.
const MOST_FILLED: f64 = 0.5;
/// Where this share of the land is at exactly 0 m, and the road is well above that, it is the sea.
const LEAST_SEA: f64 = 0.02;
const SEA_DEPTH_M: f64 = 0.4;
/// Without a sea, the water lies this far under the lowest land, for a designer to dig down to.
const WATER_TABLE_M: f64 = 2.0;
const WATER_LEVEL_LIMIT_M: f64 = 1_000.0;
/// Land with more relief than this would lose its valleys in the usual fog.
const MOUNTAINS_M: f64 = 200.0;

pub(super) struct Kept {
    pub land: Land,
    water_level_m: f64,
    /// From its lowest place to its highest.
    relief_m: f64,
}

impl Kept {
    pub fn read(
        file: &mut ElevationFile,
        placement: &Placement,
        stations: &Stations,
        options: &LandOptions,
        notes: &mut Vec<Note>,
        cancel: &Cancel,
    ) -> Result<Self, LandError> {
        let pixel_m = placement.pixel_m(file, stations.bounds()[0]).unwrap_or(FAR_CELL_M);
        let far = Cover::round(stations, FAR_REACH_M, FAR_CELL_M);
        // Cells of half a pixel lose nothing to lying askew of the file's.
        let near = Cover::round(stations, NEAR_REACH_M, (pixel_m / 2.0).clamp(FINEST_CELL_M, FAR_CELL_M).round());

        let corners = far.blocks.iter().flat_map(|&block| corners_of(far.bounds_of(block)));
        let window = box_around(corners.filter_map(|map| placement.pixel_at(file, map))).unwrap_or_default();
        let raster = file.read(window.map(Into::into), (near.cell_m / pixel_m) as u32, &|| cancel.is_cancelled())?;
        cancel.check()?;
        let source = Source { file, placement, raster };

        let under_road = source.survey(stations.all().map(|station| station.map()));
        if under_road.filled > MOST_FILLED {
            return Err(LandError::MostlyGaps(under_road.filled));
        }
        let around = source.survey(far.lattice());
        let scale = placement.scale();
        let datum_m = if options.keeps_road_heights {
            let road_m =
                stations.all().map(|station| station.frame.position.y).sum::<f64>() / stations.all().count() as f64;
            rounded(under_road.mean_m - road_m / scale, 1)
        } else {
            under_road.lowest_m.floor()
        };
        let in_level = |height_m: f64| (height_m - datum_m) * scale;

        let base_m = in_level(around.mean_m).round();
        let coarse = far.layer(|map| in_level(source.height_m(map)) - base_m);
        cancel.check()?;
        let missed_m = |map: DVec2| in_level(source.height_m(map)) - base_m - coarse.height_at(map.x, map.y);
        let fine = (near.cell_m < far.cell_m).then(|| near.layer(missed_m));
        let name = source.file.path().file_name().unwrap_or_default().to_string_lossy();
        let land = Land::new(&name, datum_m, base_m, [coarse].into_iter().chain(fine).collect());

        notes.push(Note::Kept { spacing_m: pixel_m / scale, heights_m: [around.lowest_m, around.highest_m], datum_m });
        if under_road.filled + around.filled > 0.0 {
            notes.push(Note::Filled { under_road: under_road.filled, around: around.filled });
        }
        let has_sea = around.at_zero > LEAST_SEA && under_road.lowest_m * scale > 2.0 * SEA_DEPTH_M;
        notes.extend(has_sea.then_some(Note::Sea));
        let dry_m = in_level(around.lowest_m.min(under_road.lowest_m)) - WATER_TABLE_M;
        let water_level_m = if has_sea { in_level(0.0) + SEA_DEPTH_M } else { dry_m.floor() };
        let water_level_m = rounded(water_level_m, 2).clamp(-WATER_LEVEL_LIMIT_M, WATER_LEVEL_LIMIT_M);
        Ok(Self { land, water_level_m, relief_m: (around.highest_m - around.lowest_m) * scale })
    }

    /// Gives `level` the land, and the settings that suit it.
    pub fn store_in(&self, level: &mut Level) {
        level.set_land(Some(self.land.clone()));
        let settings = &mut level.settings_mut().terrain;
        settings.water_level_m = self.water_level_m;
        if self.relief_m > MOUNTAINS_M && settings.view_distance_m == TerrainSettings::default().view_distance_m {
            settings.view_distance_m = FAR_REACH_M;
        }
    }
}

/// A file's heights, by places on the level's map.
struct Source<'a> {
    file: &'a ElevationFile,
    placement: &'a Placement,
    raster: Raster,
}

/// The file's heights at some places.
struct Survey {
    lowest_m: f64,
    highest_m: f64,
    mean_m: f64,
    /// The share of them that the file lacks.
    filled: f64,
    /// The share of them that are exactly 0.
    at_zero: f64,
}

impl Source<'_> {
    fn pixel_at(&self, map: DVec2) -> [f64; 2] {
        self.placement.pixel_at(self.file, map).unwrap_or(DVec2::NEG_ONE).into()
    }

    fn height_m(&self, map: DVec2) -> f64 {
        self.raster.value_at(self.pixel_at(map)) * self.placement.unit_m()
    }

    fn survey(&self, places: impl Iterator<Item = DVec2>) -> Survey {
        let pixels: Vec<[f64; 2]> = places.map(|map| self.pixel_at(map)).collect();
        let heights_m: Vec<f64> =
            pixels.iter().map(|&pixel| self.raster.value_at(pixel) * self.placement.unit_m()).collect();
        let count = pixels.len() as f64;
        Survey {
            lowest_m: heights_m.iter().copied().fold(f64::INFINITY, f64::min),
            highest_m: heights_m.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            mean_m: heights_m.iter().sum::<f64>() / count,
            filled: pixels.iter().filter(|&&pixel| !self.raster.is_known(pixel)).count() as f64 / count,
            at_zero: heights_m.iter().filter(|&&height_m| height_m == 0.0).count() as f64 / count,
        }
    }
}

/// The blocks of one layer.
struct Cover {
    cell_m: f64,
    /// Those that the layer holds in full.
    inner: BTreeSet<[i32; 2]>,
    /// The same with a ring round them, over which it fades to nothing.
    blocks: BTreeSet<[i32; 2]>,
}

impl Cover {
    fn round(stations: &Stations, reach_m: f64, mut cell_m: f64) -> Self {
        loop {
            let side_m = cell_m * BLOCK_SIDE as f64;
            let boxes = stations.all().map(|station| {
                [-reach_m, reach_m].map(|out_m| ((station.map() + out_m) / side_m).floor().as_ivec2().to_array())
            });
            let boxes: BTreeSet<[[i32; 2]; 2]> = boxes.collect();
            let blocks_in = |ring: i32| {
                boxes
                    .iter()
                    .flat_map(|&[low, high]| between(IVec2::from(low) - ring, IVec2::from(high) + ring))
                    .collect()
            };
            let cover = Self { cell_m, inner: blocks_in(0), blocks: blocks_in(1) };
            if cover.blocks.len() <= MOST_BLOCKS {
                return cover;
            }
            cell_m = (cell_m * 1.25).ceil();
        }
    }

    fn side_m(&self) -> f64 {
        self.cell_m * BLOCK_SIDE as f64
    }

    fn bounds_of(&self, block: [i32; 2]) -> [DVec2; 2] {
        [0, 1].map(|out| (IVec2::from(block) + out).as_dvec2() * self.side_m())
    }

    /// The places of all its heights.
    fn lattice(&self) -> impl Iterator<Item = DVec2> {
        let side = BLOCK_SIDE as i32;
        let firsts = self.blocks.iter().map(move |&block| IVec2::from(block) * side);
        firsts
            .flat_map(move |first| between(first, first + side - 1))
            .map(|node| IVec2::from(node).as_dvec2() * self.cell_m)
    }

    fn layer(&self, height_m: impl Fn(DVec2) -> f64) -> Layer {
        let mut layer = Layer::new(self.cell_m);
        for &block in &self.blocks {
            let bounds = self.bounds_of(block);
            let [north_west, north_east, south_east, south_west] =
                corners_of(bounds).map(|corner| self.weight_at(corner));
            layer.fill_block(block[0], block[1], |x_m, z_m| {
                let (east, south) =
                    (smoothstep(bounds[0].x, bounds[1].x, x_m), smoothstep(bounds[0].y, bounds[1].y, z_m));
                let weight = lerp(lerp(north_west, north_east, east), lerp(south_west, south_east, east), south);
                weight * height_m(DVec2::new(x_m, z_m))
            });
        }
        layer
    }

    /// 1 at a corner of an inner block, and 0 at any other corner.
    fn weight_at(&self, corner: DVec2) -> f64 {
        let south_east = (corner / self.side_m()).round().as_ivec2();
        if between(south_east - 1, south_east).any(|block| self.inner.contains(&block)) { 1.0 } else { 0.0 }
    }
}

fn between(low: IVec2, high: IVec2) -> impl Iterator<Item = [i32; 2]> {
    (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| [x, z]))
}
