//! The one small image that colours all terrain and models.

mod layout;
mod materials;
mod texture;

pub(crate) use layout::square_uv;
pub use layout::{PaletteLayout, TEAM_UV_RECT, WATER_V_RANGE, colour_uv, material_uv};
pub(crate) use materials::{MATERIALS_SOURCE, material_square};
pub use texture::PaletteImage;
