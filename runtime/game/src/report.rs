//! What a run tells those who watch it, in terms that all three games share.

use chicane_world::Pose;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::Input;

/// What a car is touching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contact {
    Wall,
    Car,
    Prop,
    Block,
}

/// A completed lap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lap {
    pub time_s: f64,
    pub wall_hits: u32,
}

/// One racer, or the balloon, after a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RacerReport<'game> {
    pub name: &'game str,
    /// `player`, `autopilot`, `ace` or `learner`.
    pub driver: &'static str,
    pub team: u8,
    pub pose: Pose,
    pub speed_mps: f64,
    /// Along the road, wrapping with it. In a flight, the distance flown.
    pub distance_m: f64,
    pub offset: f64,
    /// The controls that the tick used, whoever worked them.
    pub input: Input,
    pub contact: Option<Contact>,
    pub laps: &'game [Lap],
    /// The time since the present lap began.
    pub lap_time_s: f64,
    /// Its place in the race, from 1.
    pub position: u32,
    pub resets: u32,
    pub finished: bool,
}

/// Something worth a mark on the timeline, a sound or a spot on a heat map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub kind: EventKind,
    /// The index of the racer that it happened to.
    pub racer: usize,
    pub position: DVec3,
    pub distance_m: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    Lap(Lap),
    Checkpoint,
    /// The first tick of a contact.
    Hit(Contact),
    /// The first tick off the road.
    OffRoad,
    Overtake,
    Reset,
    Pickup,
    Score(u32),
    Finish,
    /// Out of time or lives.
    GameOver,
}
