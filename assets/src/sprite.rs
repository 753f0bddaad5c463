//! Flat art: reading it, and rasterising it at any size.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use chicane_formats::limits::IMAGE_SIDE_PX;
use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};
use resvg::tiny_skia::{ColorU8, PixmapMut, PremultipliedColorU8, Transform};
use resvg::usvg;

use crate::error::LoadError;
use crate::{FONT_BOLD, FONT_REGULAR};

#[derive(Clone)]
pub(crate) enum Sprite {
    /// Embedded SVG, parsed only when it is drawn.
    Builtin(&'static str),
    Vector(Arc<usvg::Tree>),
    /// With straight alpha.
    Bitmap(Arc<RgbaImage>),
}

impl Sprite {
    pub fn height_per_width(&self) -> f64 {
        match self {
            Self::Builtin(source) => Self::parsed(source).height_per_width(),
            Self::Vector(tree) => f64::from(tree.size().height()) / f64::from(tree.size().width()),
            Self::Bitmap(image) => f64::from(image.height()) / f64::from(image.width()),
        }
    }

    /// The sprite stretched to the given size, with premultiplied alpha.
    pub fn premultiplied(&self, width_px: u32, height_px: u32) -> RgbaImage {
        match self {
            Self::Builtin(source) => Self::parsed(source).premultiplied(width_px, height_px),
            Self::Vector(tree) => {
                let mut image = RgbaImage::new(width_px, height_px);
                let size = tree.size();
                let scale = Transform::from_scale(width_px as f32 / size.width(), height_px as f32 / size.height());
                if let Some(mut pixmap) = PixmapMut::from_bytes(&mut image, width_px, height_px) {
                    resvg::render(tree, scale, &mut pixmap);
                }
                image
            }
            // Premultiplied first, or the colour of clear pixels would bleed into the edges.
            Self::Bitmap(image) => {
                imageops::resize(&premultiply(RgbaImage::clone(image)), width_px, height_px, FilterType::Triangle)
            }
        }
    }

    fn parsed(source: &str) -> Self {
        Self::Vector(Arc::new(parse_svg(source.as_bytes()).expect("built-in SVGs are tested")))
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Sprite").finish_non_exhaustive()
    }
}

pub(crate) fn parse_svg(bytes: &[u8]) -> Result<usvg::Tree, LoadError> {
    let mut resolvers = usvg::Resolvers { font: &BundledFonts, ..Default::default() };
    // By default a linked image is read from anywhere on disk, behind the back of the level's reader.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    Ok(usvg::Tree::from_data(bytes, &usvg::Options::default(), &resolvers)?)
}

/// Sets all text in the embedded fonts, so an SVG looks the same on every machine.
struct BundledFonts;

impl usvg::FontResolver for BundledFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        const SEMI_BOLD: u16 = 600;
        Some(usvg::FontKey((font.weight() >= SEMI_BOLD).into()))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(if key.0 == 0 { FONT_REGULAR } else { FONT_BOLD }, 0))
    }
}

/// Decodes a PNG or JPEG, turned as a camera says that it is to be seen.
pub(crate) fn decode_bitmap(bytes: &[u8]) -> Result<RgbaImage, LoadError> {
    let (mut image, orientation) = decode_as_stored(bytes)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// The same for a model's texture, whose coordinates are of the pixels as they are stored.
pub(crate) fn decode_texture(bytes: &[u8]) -> Result<RgbaImage, LoadError> {
    Ok(decode_as_stored(bytes)?.0.into_rgba8())
}

/// The size is checked from the header, before any pixels are allocated.
fn decode_as_stored(bytes: &[u8]) -> Result<(DynamicImage, Orientation), LoadError> {
    let mut decoder =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ImageError::from)?.into_decoder()?;
    let (width_px, height_px) = decoder.dimensions();
    if width_px.max(height_px) > IMAGE_SIDE_PX {
        return Err(LoadError::ImageTooLarge(width_px, height_px));
    }
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

fn premultiply(mut image: RgbaImage) -> RgbaImage {
    for pixel in image.pixels_mut() {
        let colour = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        pixel.0 = [colour.red(), colour.green(), colour.blue(), colour.alpha()];
    }
    image
}

pub(crate) fn demultiply(mut image: RgbaImage) -> RgbaImage {
    for pixel in image.pixels_mut().filter(|pixel| !matches!(pixel.0[3], 0 | 255)) {
        if let Some(colour) = PremultipliedColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]) {
            let colour = colour.demultiply();
            pixel.0 = [colour.red(), colour.green(), colour.blue(), colour.alpha()];
        }
    }
    image
}
