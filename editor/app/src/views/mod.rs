//! The subjects that show the level, and select in it.

pub mod inspector;
pub mod map;
pub mod profile;
pub mod select;
pub mod view3d;
