//! The subjects that get a level ready to leave the editor.

mod builds;
pub mod export;
pub mod packs;
pub mod problems;
pub mod statistics;
