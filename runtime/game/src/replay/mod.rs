//! Recording, rewinding and replaying runs.

mod ghost;
mod recording;
mod script;
mod snapshots;
mod stored_state;

pub use self::ghost::{Ghost, PoseReel, recorded_pose};
pub use self::recording::{Mark, Recording};
pub use self::script::{ReplayError, Script};

/// Raise it whenever the same level, setup and inputs would give another run, or a game's state changes shape.
/// Replays of any other version play their poses.
pub const SIMULATION_VERSION: u32 = 1;
