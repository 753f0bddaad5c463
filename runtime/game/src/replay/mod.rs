//! Recording, rewinding and replaying runs.

mod ghost;
mod racer_inputs;
mod recording;
mod script;
mod snapshots;
mod stored_script;
mod stored_state;

use chicane_formats::Mode;

pub use self::ghost::{Ghost, PoseReel, recorded_pose};
pub use self::recording::{Mark, Recording};
pub use self::script::{ReplayError, Script};

/// The version at which every game began. [`simulation_version`] gives a game's present one.
pub const SIMULATION_VERSION: u32 = 1;

/// The version of one game's rules. Replays of any other version play their poses.
///
/// Raise it whenever the same level, setup and racers' inputs would give another run, or the game's stored state
/// changes shape. A change in how a bot drives needs no new version.
pub fn simulation_version(mode: Mode) -> u32 {
    match mode {
        Mode::Arcade | Mode::Balloon => SIMULATION_VERSION,
        Mode::Race => 2,
    }
}
