//! Why a bot does what it does, for a designer to see.

use glam::{DVec2, DVec3};

/// What went into one tick of a bot's driving. A part that the bot didn't use is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thought {
    pub doing: Doing,
    pub ray: Option<Ray>,
    /// Its velocity, projected along the route.
    pub route_point: Option<DVec3>,
    /// Its velocity, projected straight ahead.
    pub world_point: Option<DVec3>,
    /// What it steers for.
    pub aim: Option<DVec3>,
    /// How far learning has moved the aim, on the map.
    pub offset: Option<DVec2>,
    pub avoidance: Option<Pass>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Doing {
    #[default]
    Racing,
    BackingOut,
    /// Finding its way back to the line.
    Rejoining,
}

/// The learner's look ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub from: DVec3,
    /// Where it ends if it hits nothing.
    pub to: DVec3,
    pub hit: Option<RayHit>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub point: DVec3,
    pub distance_m: f64,
    /// From 0 for a glance to 1 for head on.
    pub squareness: f64,
    pub seen: Seen,
}

/// What a ray took a face for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Wall,
    /// Flat enough to drive up, so no cause to brake.
    Ramp,
    /// The edge of the road, or a drop.
    Edge,
}

/// The way round an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    pub obstacle: DVec3,
    pub point: DVec3,
}
