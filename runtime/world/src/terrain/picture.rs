//! A tile seen from above, for maps and thumbnails.

use std::collections::BTreeMap;

use chicane_formats::SwatchId;
use glam::{DVec2, DVec3};

use super::grid::{CELLS, Face};
use super::tile::face_in_tile;
use super::{Swatches, Tile};

/// Maps are lit from the north-west.
const TO_LIGHT: DVec3 = DVec3::new(-0.5, 0.707, -0.5);
/// How much a face brightens as it turns to the light.
const RELIEF: f64 = 0.9;
const LEAST_LIGHT: f64 = 0.45;
/// Steps that a gradient is read in.
const RAMP_STEPS: usize = 64;

/// A square, opaque sRGB picture, with north at the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Its width, and its height.
    pub side_px: u32,
    /// Four bytes a pixel, row by row.
    pub rgba: Vec<u8>,
}

impl Tile {
    /// The colours of each face's corners from above, shaded by the hills, in the order of [`Face::slot`].
    pub fn face_colours(&self, swatches: &Swatches) -> Vec<[[u8; 3]; 3]> {
        let mut ramps = BTreeMap::new();
        let colours = Face::of_tile().map(|face| {
            let ramp = ramps.entry(self.swatch(face)).or_insert_with_key(|&id| ramp_of(swatches, id));
            let light = (1.0 + RELIEF * (self.normal(face).dot(TO_LIGHT) - TO_LIGHT.y)).max(LEAST_LIGHT);
            let lit = |channel: u8| (f64::from(channel) * light) as u8;
            let own = |corner| ramp[usize::from(self.shade(corner)) * RAMP_STEPS / 256];
            face.corners().map(|corner| self.theme_colour(face).map_or_else(|| own(corner), |colour| colour.0).map(lit))
        });
        colours.collect()
    }

    /// The same as a picture, with each face in one colour. From about 128 px its triangles show.
    pub fn picture(&self, swatches: &Swatches, side_px: u32) -> Picture {
        let mean = |[a, b, c]: [[u8; 3]; 3]| {
            let channel = |at: usize| ((u16::from(a[at]) + u16::from(b[at]) + u16::from(c[at])) / 3) as u8;
            [channel(0), channel(1), channel(2), u8::MAX]
        };
        let colours: Vec<[u8; 4]> = self.face_colours(swatches).into_iter().map(mean).collect();
        // A hair off centre, so that no pixel lies exactly on a diagonal.
        let cells_at = |px: u32, nudge: f64| (f64::from(px) + 0.5 + nudge) * f64::from(CELLS) / f64::from(side_px);
        let mut rgba = Vec::with_capacity(4 * (side_px as usize).pow(2));
        for y in 0..side_px {
            for x in 0..side_px {
                let (row, slot) = face_in_tile(DVec2::new(cells_at(x, 0.0), cells_at(y, 0.01))).slot();
                rgba.extend_from_slice(&colours[row * 2 * CELLS as usize + slot]);
            }
        }
        Picture { side_px, rgba }
    }
}

fn ramp_of(swatches: &Swatches, id: SwatchId) -> [[u8; 3]; RAMP_STEPS] {
    let colour_at = |shade: f32| swatches.shown(id).map(|swatch| swatch.colour_at(shade)).unwrap_or_default();
    std::array::from_fn(|step| colour_at(step as f32 / (RAMP_STEPS - 1) as f32).0)
}
