//! The subjects that play the level, and say how it plays.

pub mod bots;
pub mod navmesh;
mod note_places;
pub mod notes;
pub mod preview;
pub mod report;
pub mod results;
pub mod stress;
pub mod testers;
pub mod verdict;
