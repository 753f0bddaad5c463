//! Where things lie in the palette image. Squares are numbered in reading order.

use std::ops::Range;

use chicane_formats::{Palette, Swatch, SwatchId};

use super::materials::material_square;

pub(super) const SIDE_PX: u32 = 512;
pub(super) const SQUARE_PX: u32 = 32;
/// A gradient stops this far from its square's ends, so filtering never reaches a neighbour.
pub(super) const INSET_PX: f32 = 2.5;
const COLUMNS: u32 = SIDE_PX / SQUARE_PX;

const LAND_SQUARES: Range<u32> = 0..48;
const WATER_SQUARES: Range<u32> = 48..64;
pub(super) const MATERIAL_SQUARES: Range<u32> = 64..128;
/// The colour cube has one pixel for each colour of five bits a channel.
const CUBE_TOP_PX: u32 = 256;
pub(super) const CUBE_LEVELS: u32 = 32;

/// The least and greatest V of the water swatches.
pub const WATER_V_RANGE: [f32; 2] = [3.0 / 16.0, 4.0 / 16.0];
/// The square of the `team` material, which is tinted per instance: least U, least V, greatest U, greatest V.
pub const TEAM_UV_RECT: [f32; 4] = [0.0, 4.0 / 16.0, 1.0 / 16.0, 5.0 / 16.0];

/// Gives UVs for a palette's swatches without drawing its image. It doesn't depend on their colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaletteLayout {
    /// Indexed by swatch id.
    squares: [u8; 256],
}

impl PaletteLayout {
    /// Gives each swatch a square, in the palette's order. There is room for 48 of land and 16 of water.
    pub fn new(palette: &Palette) -> Self {
        let first = swatch_squares(palette).next().map_or(0, |(square, _)| square);
        let mut squares = [first as u8; 256];
        for (square, swatch) in swatch_squares(palette) {
            squares[usize::from(swatch.id.0)] = square as u8;
        }
        Self { squares }
    }

    /// The UV of `swatch` at `shade`, from 0 to 1. An unknown swatch is taken as the palette's first.
    pub fn uv(&self, swatch: SwatchId, shade: f32) -> [f32; 2] {
        square_uv(self.squares[usize::from(swatch.0)].into(), shade)
    }
}

/// The UV of a material of `materials.ron`, at a `shade` from 0 (dark) to 1 (light). An unknown one is white.
pub fn material_uv(name: &str, shade: f32) -> [f32; 2] {
    square_uv(material_square(name).or_else(|| material_square("white")).unwrap_or_default(), shade)
}

/// Each swatch that there is room for, with its square.
pub(super) fn swatch_squares(palette: &Palette) -> impl Iterator<Item = (u32, &Swatch)> {
    let (mut land, mut water) = (LAND_SQUARES, WATER_SQUARES);
    palette.swatches.iter().filter_map(move |swatch| {
        let square = if swatch.water { water.next() } else { land.next() };
        Some((square?, swatch))
    })
}

pub(super) fn square_corner_px(square: u32) -> (u32, u32) {
    (square % COLUMNS * SQUARE_PX, square / COLUMNS * SQUARE_PX)
}

pub(crate) fn square_uv(square: u32, shade: f32) -> [f32; 2] {
    let (left_px, top_px) = square_corner_px(square);
    let down_px = INSET_PX + shade.clamp(0.0, 1.0) * (SQUARE_PX as f32 - 2.0 * INSET_PX);
    [(left_px + SQUARE_PX / 2) as f32, top_px as f32 + down_px].map(|px| px / SIDE_PX as f32)
}

/// The cube is 32 squares, one for each level of blue, with red across and green down.
pub(super) fn cube_pixel([red, green, blue]: [u32; 3]) -> (u32, u32) {
    let (left_px, top_px) = square_corner_px(blue);
    (left_px + red, CUBE_TOP_PX + top_px + green)
}

/// The UV of the cube's nearest colour to `srgb`, whose channels run from 0 to 1.
pub fn colour_uv(srgb: [f32; 3]) -> [f32; 2] {
    let (x, y) = cube_pixel(srgb.map(|channel| (channel.clamp(0.0, 1.0) * (CUBE_LEVELS - 1) as f32).round() as u32));
    [x, y].map(|px| (px as f32 + 0.5) / SIDE_PX as f32)
}
