//! Chicane's built-in sprites, models and palettes, and the loader for a studio's own.
//!
//! Start at [`Catalog`]. The art is embedded as its editable sources, and is rasterised or meshed on demand.

#![warn(missing_docs)]

mod asset;
mod atlas;
mod builtin;
mod catalog;
mod custom;
mod error;
mod model;
mod palette;
mod sprite;

pub use asset::{Asset, AssetIndex, Lamp, Role, StartLamps};
pub use atlas::{Atlas, AtlasRect};
pub use builtin::{FONT_BOLD, FONT_REGULAR, app_icon};
pub use catalog::{AssetFailure, Catalog};
pub use model::Model;
pub use palette::{PaletteImage, PaletteLayout, TEAM_UV_RECT, WATER_V_RANGE, colour_uv, material_uv};

/// Fetches a file by its path relative to the level, or says why it can't.
type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;
