use std::sync::Arc;

use chicane_world::World;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::race::Track;
use crate::{Event, Input, RacerReport, Scene, Setup};

/// What a game is played on. It never changes during a tick, and clones are cheap.
#[derive(Clone)]
pub struct Venue {
    /// The level, with its road, scenery and land built.
    pub world: Arc<World>,
    /// Only a race needs it. In the editor it may be a few edits older than `world`.
    pub track: Option<Arc<Track>>,
}

impl From<Arc<World>> for Venue {
    /// A venue for the games that need no track.
    fn from(world: Arc<World>) -> Self {
        Self { world, track: None }
    }
}

/// Why a level can't be played yet, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StartError(pub String);

/// One game's state and rules. The state is plain data, so a clone is a snapshot and its bytes are a checksum.
pub trait Rules: Clone + Serialize + DeserializeOwned {
    /// The state before the first tick, or why the venue can't be played.
    fn start(venue: &Venue, setup: &Setup) -> Result<Self, StartError>;

    /// Plays one tick, and adds what happened to `events`. Without `input`, a bot drives the player's car.
    fn step(&mut self, venue: &Venue, input: Option<Input>, events: &mut Vec<Event>);

    /// Carries the run over an edit of the level, with everything staying where it was.
    fn adapt(&mut self, before: &Venue, after: &Venue) -> Result<(), StartError>;

    /// What to draw, `blend` of the way from the tick before to this one.
    fn scene(&self, venue: &Venue, blend: f64) -> Scene;

    /// The player's car first.
    fn racers(&self, venue: &Venue) -> Vec<RacerReport<'_>>;

    /// Ticks played so far.
    fn tick(&self) -> u64;

    /// Whether nobody is left playing. It can still be stepped, to let the cars come to rest.
    fn is_over(&self) -> bool;

    /// The points so far, in a game that is played for points and not against the clock.
    fn score(&self) -> Option<u32> {
        None
    }
}
