//! Replays, and testers' notes.

mod file;
mod notes;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::file::{REPLAY_ENDING, ReplayFileError, SCRIPT_2_TAG};
pub use self::notes::{Note, NoteStatus, Notes};
use crate::{Level, Mode};

/// Ticks from one recorded pose to the next.
pub const POSE_TICKS: u64 = 6;

/// One run, with all that is needed to watch it on another machine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    /// Who played, and how it went.
    pub heading: Heading,
    /// The level as it was played, with its shared parts in it.
    pub level: Level,
    /// The files of the level's own art, by the paths that the level knows them by.
    pub assets: BTreeMap<String, Vec<u8>>,
    /// The setup, start state and inputs. Only the simulation version that wrote them can read them.
    pub script: Vec<u8>,
    /// Of the start state, and then of the state after each tick. From format version 2 they leave out the bots' plans.
    pub checksums: Vec<u64>,
    /// Each racer's, from the first tick and every [`POSE_TICKS`] after. Any version can play these.
    pub poses: Vec<Vec<RecordedPose>>,
}

/// What can be told of a run without playing it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Heading {
    /// Of the game in `mode`. Each game counts its own.
    pub simulation_version: u32,
    /// The game that was played, which need not be the level's own.
    pub mode: Mode,
    /// The first racer's name.
    pub player: String,
    /// What the run's random choices were made from.
    pub seed: u64,
    /// The tick of the start state: 0, unless the recording began during a run.
    pub first_tick: u64,
    /// Whether it was played from the start on one level, with no rewinding and no change of driver.
    pub comparable: bool,
    /// `None` until the first racer has ended a lap.
    pub best_lap_s: Option<f64>,
    /// `None` in a game that is not played for points.
    pub score: Option<u32>,
    /// Those that the tester pinned during the run.
    pub notes: Vec<Note>,
}

/// Where one racer was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecordedPose {
    /// In metres: east, up and south.
    pub position: [f32; 3],
    /// Clockwise from north.
    pub heading_rad: f32,
    /// Along the road, or flown.
    pub distance_m: f32,
    /// Across the road: -1 at its left edge and +1 at its right.
    pub offset: f32,
    /// Along its heading.
    pub speed_mps: f32,
    /// Laps completed.
    pub laps: u32,
    /// Since its present lap began.
    pub lap_time_s: f32,
}

impl RecordedPose {
    fn is_finite(&self) -> bool {
        let others = [self.heading_rad, self.distance_m, self.offset, self.speed_mps, self.lap_time_s];
        self.position.iter().chain(&others).all(|figure| figure.is_finite())
    }
}
