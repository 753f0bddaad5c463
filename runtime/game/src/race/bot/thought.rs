//! Why a bot does what it does, for a designer to see.

use glam::{DVec2, DVec3};

/// What went into one tick of a bot's driving. A part that the bot didn't use is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thought {
    /// Whether it is racing, or getting out of trouble.
    pub doing: Doing,
    /// What the learner brakes by.
    pub ray: Option<Ray>,
    /// Its velocity, projected along the route.
    pub route_point: Option<DVec3>,
    /// Its velocity, projected straight ahead.
    pub world_point: Option<DVec3>,
    /// What it steers for.
    pub aim: Option<DVec3>,
    /// How far learning has moved the aim, on the map.
    pub offset: Option<DVec2>,
    /// How it means to get by the car or block that is in its way.
    pub avoidance: Option<Pass>,
}

/// What a bot is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Doing {
    /// Following its line or its route.
    #[default]
    Racing,
    /// Reversing, from where it was stuck or out of a dead end.
    BackingOut,
    /// Finding its way back to the line.
    Rejoining,
}

/// The learner's look ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Just above the car's wheels.
    pub from: DVec3,
    /// Where it ends if it hits nothing.
    pub to: DVec3,
    /// The first thing in its way.
    pub hit: Option<RayHit>,
}

/// What the learner's ray met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// Where it met it, in the world.
    pub point: DVec3,
    /// From the car.
    pub distance_m: f64,
    /// From 0 for a glance to 1 for head on.
    pub squareness: f64,
    /// What the learner takes it for.
    pub seen: Seen,
}

/// What a ray took a face for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// Too steep to drive up.
    Wall,
    /// Flat enough to drive up, so no cause to brake.
    Ramp,
    /// The edge of the road, or a drop.
    Edge,
}

/// The way round an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    /// Where the car or block is.
    pub obstacle: DVec3,
    /// The place beside it that the bot heads for.
    pub point: DVec3,
}
