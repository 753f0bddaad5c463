//! Chicane's files: levels, packs and replays, and readers for track files made elsewhere.
//!
//! This crate is plain data. It knows nothing of geometry, games or drawing.

#![warn(missing_docs)]

pub mod circuit;
mod colour;
mod conflict;
pub mod details;
mod draft;
pub mod elevation;
mod id;
pub mod io;
mod key;
pub mod land;
mod level;
pub mod limits;
mod location;
mod map_entries;
mod mistaken;
pub mod network;
pub mod pack;
pub mod paths;
pub mod replay;
pub mod surroundings;
pub mod track;
mod tunable;
mod version;
mod weather;

pub use colour::Colour;
pub use conflict::Conflict;
pub use id::{Id, IdSource};
pub use key::key_of;
pub use level::*;
pub use location::Location;
pub use tunable::{Field, FieldKind, Tunable};
pub use version::{VersionError, check_version};
pub use weather::Weather;
