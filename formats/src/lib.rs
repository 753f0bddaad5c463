//! Chicane's files: levels, packs and replays, and readers for track files made elsewhere.
//!
//! This crate is plain data. It knows nothing of geometry, games or drawing.

mod colour;
mod draft;
mod id;
pub mod io;
mod key;
mod level;
pub mod limits;
pub mod pack;
pub mod paths;
pub mod replay;
pub mod track;
mod tunable;

pub use colour::Colour;
pub use id::{Id, IdSource};
pub use key::key_of;
pub use level::*;
pub use tunable::{Field, FieldKind, Tunable};
