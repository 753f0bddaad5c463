use chicane_formats::{Colour, Palette};
use image::{Rgba, RgbaImage};

use super::layout::{CUBE_LEVELS, INSET_PX, SIDE_PX, SQUARE_PX, cube_pixel, square_corner_px, swatch_squares};
use super::materials::{Material, materials};

/// The sRGB texture that every mesh's UVs point into: a palette's swatches, the materials and a colour cube.
#[derive(Clone, Debug)]
pub struct PaletteImage {
    image: RgbaImage,
}

impl PaletteImage {
    /// Draws `palette`. A swatch with a material's name, in any letter case, recolours that material too.
    pub fn new(palette: &Palette) -> Self {
        let mut this = Self { image: RgbaImage::from_pixel(SIDE_PX, SIDE_PX, Rgba([128, 128, 128, 255])) };
        for (square, swatch) in swatch_squares(palette) {
            this.fill_square(square, |shade| swatch.colour_at(shade));
        }
        for (square, Material(name, dark, light)) in materials() {
            match palette.swatches.iter().find(|swatch| swatch.name.eq_ignore_ascii_case(name)) {
                Some(swatch) => this.fill_square(square, |shade| swatch.colour_at(shade)),
                None => this.fill_square(square, |shade| dark.mix(*light, shade)),
            }
        }
        this.fill_cube();
        this
    }

    /// The texture: opaque, and 512 pixels a side.
    pub fn image(&self) -> &RgbaImage {
        &self.image
    }

    /// The colour of the pixel at `uv`.
    pub fn colour_at(&self, uv: [f32; 2]) -> Colour {
        let [x, y] = uv.map(|share| ((share * SIDE_PX as f32) as u32).min(SIDE_PX - 1));
        let [red, green, blue, _] = self.image[(x, y)].0;
        Colour([red, green, blue])
    }

    fn fill_square(&mut self, square: u32, colour_at: impl Fn(f32) -> Colour) {
        let (left_px, top_px) = square_corner_px(square);
        for row in 0..SQUARE_PX {
            let shade = (row as f32 + 0.5 - INSET_PX) / (SQUARE_PX as f32 - 2.0 * INSET_PX);
            let Colour([red, green, blue]) = colour_at(shade.clamp(0.0, 1.0));
            for column in 0..SQUARE_PX {
                self.image[(left_px + column, top_px + row)] = Rgba([red, green, blue, 255]);
            }
        }
    }

    fn fill_cube(&mut self) {
        for index in 0..CUBE_LEVELS.pow(3) {
            let levels = [index, index / CUBE_LEVELS, index / CUBE_LEVELS.pow(2)].map(|level| level % CUBE_LEVELS);
            let [red, green, blue] = levels.map(|level| (level * 255 / (CUBE_LEVELS - 1)) as u8);
            self.image[cube_pixel(levels)] = Rgba([red, green, blue, 255]);
        }
    }
}
