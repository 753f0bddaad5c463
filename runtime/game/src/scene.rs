//! What a view draws. Views read this and the world, and never a game's rules.

use chicane_assets::AssetIndex;
use chicane_formats::Colour;
use chicane_world::Pose;
use glam::DVec3;

use crate::balloon::FlightScene;

/// One moment of a run.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Since the run began. It drives water and other motion that is only for looks.
    pub time_s: f64,
    /// Racers first, in the order of their reports.
    pub actors: Vec<Actor>,
    /// The index of the actor that cameras follow.
    pub focus: usize,
    pub particles: Vec<Particle>,
    /// Set in a balloon flight, whose land is streamed tiles and not the world's terrain.
    pub flight: Option<FlightScene>,
}

/// Something that moves. It has a place in the world for the 3D view, and one on the road for the retro view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor {
    pub asset: AssetIndex,
    /// The middle of its base.
    pub pose: Pose,
    /// Positive lifts the nose.
    pub pitch_rad: f64,
    /// Positive lifts the left side.
    pub roll_rad: f64,
    pub distance_m: f64,
    pub offset: f64,
    /// How wide to draw it, whatever its asset's usual size.
    pub width_m: f64,
    pub speed_mps: f64,
    /// From -1 to 1, for the pose of its sprite.
    pub steer: f64,
    /// Its team's colour.
    pub tint: Option<Colour>,
    /// Below 1 for a ghost.
    pub opacity: f32,
}

/// A speck of dust, a spark or the like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: DVec3,
    pub size_m: f32,
    pub colour: Colour,
    pub opacity: f32,
}
