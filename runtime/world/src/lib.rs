//! Builds a level into the things that games and views need.
//!
//! [`World`] holds the stages that are quick enough for every frame of a drag. The slow ones, which
//! only races need, are in [`course`]. Every stage is a pure function of the level, cached by content.

#![warn(missing_docs)]

pub mod cameras;
mod cancel;
pub mod climate;
pub mod course;
pub mod fit;
pub mod flight;
mod index;
pub mod land;
pub mod maths;
mod memo;
pub mod mesh;
pub mod network;
mod random;
pub mod road;
pub mod roadside;
pub mod scenery;
pub mod terrain;
mod world;

pub use cancel::{Cancel, Cancelled};
pub use index::ObjectIndex;
pub use network::Network;
pub use random::Random;
pub use road::Road;
pub use scenery::Scenery;
pub use terrain::Terrain;
pub use world::{Pose, World, WorldBuilder};
