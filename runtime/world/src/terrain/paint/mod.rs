//! Brushes, as functions over a [`Canvas`].
//!
//! ```
//! # use chicane_world::{World, terrain::paint::*};
//! # use glam::DVec2;
//! # let mut level = chicane_formats::Level::default();
//! let world = World::build(level.clone(), chicane_assets::Catalog::builtin());
//! let mut canvas = MapCanvas::new(&mut level.tiles, &world.terrain);
//! let mut stroke = Stroke::begin(Brush::new(Effect::Raise, 30.0), &mut canvas, DVec2::ZERO);
//! stroke.move_to(&mut canvas, DVec2::new(200.0, 50.0));
//! ```

mod brush;
mod canvas;
mod fill;
mod stamp;
mod stroke;

pub use self::brush::{Brush, Effect, Mask};
pub use self::canvas::{Canvas, MapCanvas, VertexPaint, pick};
pub use self::fill::{FILL_REACH_CELLS, fill};
pub use self::stamp::Stamp;
pub use self::stroke::Stroke;
