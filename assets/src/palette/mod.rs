//! The one small image that colours all terrain and models.

mod layout;
mod materials;
mod texture;

pub use layout::{PaletteLayout, TEAM_UV_RECT, WATER_V_RANGE, material_uv};
pub(crate) use layout::{colour_uv, square_uv};
pub(crate) use materials::{MATERIALS_SOURCE, material_square};
pub use texture::PaletteImage;
