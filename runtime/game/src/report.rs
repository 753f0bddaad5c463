//! What a run tells those who watch it, in terms that all three games share.

use chicane_formats::Id;
use chicane_world::Pose;
use chicane_world::network::RoadPlace;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::Input;

/// What a car is touching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contact {
    /// A barrier, a wall, the side of a structure, or a cliff.
    Wall,
    /// A rival, or traffic.
    Car,
    /// A solid piece of scenery.
    Prop,
    /// One that the other team dropped.
    Block,
}

/// A completed lap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lap {
    /// From line to line. A race's first lap is timed from the green light.
    pub time_s: f64,
    /// A long scrape counts once.
    pub wall_hits: u32,
}

/// One racer, or the balloon, after a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RacerReport<'game> {
    /// The entrant's.
    pub name: &'game str,
    /// `player`, `autopilot`, `ace` or `learner`.
    pub driver: &'static str,
    /// 0 or 1. Always 0 outside a race.
    pub team: u8,
    /// Where it is in the world, and which way it faces.
    pub pose: Pose,
    /// Over the ground. It is not negative in reverse.
    pub speed_mps: f64,
    /// Along the road, wrapping with it. A side road counts as the stretch that it bypasses. In a flight, the distance flown.
    pub distance_m: f64,
    /// Across the road, where -1 and +1 are its edges. In a flight, across the balloon's reach.
    pub offset: f64,
    /// In a race, the level's road that it is on, and how far along that as it was drawn. `None` without a road.
    pub road: Option<RoadPlace>,
    /// The controls that the tick used, whoever worked them.
    pub input: Input,
    /// What it touched in that tick.
    pub contact: Option<Contact>,
    /// The kind of ground that it is on, where that is beside a road. Open land counts as a verge.
    pub roadside: Option<chicane_world::course::Part>,
    /// Those completed, in order.
    pub laps: &'game [Lap],
    /// The time since the present lap began.
    pub lap_time_s: f64,
    /// Its place in the race, from 1.
    pub position: u32,
    /// How often it has been put back on the road.
    pub resets: u32,
    /// Whether it has done its laps or reached the goal. A flight finishes with its last life.
    pub finished: bool,
}

/// Something worth a mark on the timeline, a sound or a spot on a heat map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The index of the racer that it happened to.
    pub racer: usize,
    /// Where, in the world.
    pub position: DVec3,
    /// Where, measured as in [`RacerReport::distance_m`].
    pub distance_m: f64,
}

/// What an [`Event`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// It completed a lap that counts.
    Lap(Lap),
    /// It passed a checkpoint.
    Checkpoint,
    /// The first tick of a contact.
    Hit(Contact),
    /// The first tick off the road.
    OffRoad,
    /// It took a place from a car that is still racing.
    Overtake,
    /// It was put back on the road. The event's place is where it was taken from.
    Reset,
    /// It picked up a block, a can or a bonus.
    Pickup,
    /// It won this many points.
    Score(u32),
    /// It did its last lap, or reached the goal.
    Finish,
    /// Out of time or lives.
    GameOver,
    /// It drove this side road from nose to nose, or finished on it.
    Visit(Id),
    /// It completed a stop in this pit lane.
    PitStop(Id),
    /// It took this side road once too often, or finished without taking it often enough.
    Penalty(Id),
}
