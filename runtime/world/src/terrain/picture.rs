//! A tile seen from above, for maps and thumbnails.

use std::collections::BTreeMap;

use chicane_formats::SwatchId;
use glam::{DVec2, DVec3};

use super::grid::{CELLS, Face};
use super::tile::{change_per_cell, face_in_tile};
use super::{Swatches, Tile};

/// Maps are lit from the north-west.
const TO_LIGHT: DVec3 = DVec3::new(-0.5, 0.707, -0.5);
/// How much a face brightens as it turns to the light.
const RELIEF: f64 = 0.9;
/// Steps that a gradient is read in.
const RAMP_STEPS: usize = 64;

/// A square, opaque sRGB picture, with north at the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub side_px: u32,
    /// Four bytes a pixel, row by row.
    pub rgba: Vec<u8>,
}

/// All that a pixel needs of its face.
struct Facet {
    ramp: usize,
    light: f32,
    /// The shade that the face's plane has at the tile's corner, and its change for each cell.
    shade: f64,
    shade_change: DVec2,
}

impl Tile {
    /// Its colours, shaded by the hills. From about 128 px its triangles show.
    pub fn picture(&self, swatches: &Swatches, side_px: u32) -> Picture {
        let (mut ramps, mut ramp_indices) = (Vec::new(), BTreeMap::new());
        let facets = Face::of_tile().map(|face| {
            let ramp = *ramp_indices.entry(self.swatch(face)).or_insert_with_key(|&id| {
                ramps.push(ramp_of(swatches, id));
                ramps.len() - 1
            });
            let corner = face.corners()[0];
            let shade_change = change_per_cell(face, |vertex| self.shade(vertex).into());
            let shade = f64::from(self.shade(corner)) - shade_change.dot(corner.as_dvec2());
            let light = 1.0 + RELIEF * (self.normal(face).dot(TO_LIGHT) - TO_LIGHT.y);
            Facet { ramp, light: light.max(0.45) as f32, shade, shade_change }
        });
        let facets: Vec<Facet> = facets.collect();

        let cells_per_px = f64::from(CELLS) / f64::from(side_px);
        let mut rgba = Vec::with_capacity(4 * (side_px as usize).pow(2));
        for (x, y) in (0..side_px).flat_map(|y| (0..side_px).map(move |x| (x, y))) {
            let cells = (DVec2::new(x.into(), y.into()) + 0.5) * cells_per_px;
            let (row, slot) = face_in_tile(cells).slot();
            let facet = &facets[row * 2 * CELLS as usize + slot];
            let step = (facet.shade + facet.shade_change.dot(cells)) as usize * RAMP_STEPS / 256;
            let [red, green, blue] = ramps[facet.ramp][step.min(RAMP_STEPS - 1)];
            let lit = |channel: u8| (f32::from(channel) * facet.light) as u8;
            rgba.extend([lit(red), lit(green), lit(blue), u8::MAX]);
        }
        Picture { side_px, rgba }
    }
}

fn ramp_of(swatches: &Swatches, id: SwatchId) -> [[u8; 3]; RAMP_STEPS] {
    let colour_at = |shade: f32| swatches.shown(id).map(|swatch| swatch.colour_at(shade)).unwrap_or_default();
    std::array::from_fn(|step| colour_at(step as f32 / (RAMP_STEPS - 1) as f32).0)
}
