//! The team race, and its bots.

/// What a race needs beyond the world.
pub struct Track;
