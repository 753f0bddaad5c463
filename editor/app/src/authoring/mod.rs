//! The subjects that change the level.

pub mod assets;
pub mod balloon;
pub mod cameras;
pub mod climate;
mod dropping;
pub mod import;
pub mod land;
pub mod layouts;
mod placing;
pub mod road;
pub mod scenery;
pub mod shaping;
mod stretch;
pub mod structures;
pub mod terrain;
pub mod trackside;
