//! What a view draws. Views read this and the world, and never a game's rules.

use chicane_assets::AssetIndex;
use chicane_formats::{Colour, Mode};
use chicane_world::{Pose, Road, World};
use glam::DVec3;

use crate::balloon::FlightScene;

/// Of a car that others pass through.
pub(crate) const GHOST_OPACITY: f32 = 0.45;

/// One moment of a run.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Since the run began. It drives water and other motion that is only for looks.
    pub time_s: f64,
    /// Racers first, in the order of their reports.
    pub actors: Vec<Actor>,
    /// The index of the actor that cameras follow.
    pub focus: usize,
    /// They are only for looks, and touch nothing.
    pub particles: Vec<Particle>,
    /// Set in a balloon flight, whose land is streamed tiles and not the world's terrain.
    pub flight: Option<FlightScene>,
}

/// Something that moves. It has a place in the world for the 3D view, and one on the road for the retro view.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Actor {
    /// What it looks like, in the world's catalog.
    pub asset: AssetIndex,
    /// The middle of its base.
    pub pose: Pose,
    /// Positive lifts the nose.
    pub pitch_rad: f64,
    /// Positive lifts the left side.
    pub roll_rad: f64,
    /// Along the road.
    pub distance_m: f64,
    /// Across the road, where -1 and +1 are its edges.
    pub offset: f64,
    /// How wide to draw it, whatever its asset's usual size.
    pub width_m: f64,
    /// Over the ground.
    pub speed_mps: f64,
    /// From -1 to 1, for the pose of its sprite.
    pub steer: f64,
    /// Its team's colour.
    pub tint: Option<Colour>,
    /// Below 1 for a ghost.
    pub opacity: f32,
}

impl Scene {
    /// The player's car, standing alone on the centre line: for pictures, and for looking along the road.
    pub fn at_distance(world: &World, distance_m: f64) -> Self {
        let id = if world.level.mode == Mode::Race { crate::race::CAR_ASSET } else { crate::arcade::PLAYER_ASSET };
        let car = Actor::on_road(world, world.catalog.resolve(id), world.road.confine(distance_m), 0.0);
        Self { actors: vec![car], ..Self::default() }
    }
}

impl Actor {
    /// An asset at its usual size, at rest on the road, `lateral_m` to the right of the centre line.
    pub fn on_road(world: &World, asset: AssetIndex, distance_m: f64, lateral_m: f64) -> Self {
        Self::along(world, &world.road, asset, distance_m, lateral_m)
    }

    /// The same on any road.
    pub(crate) fn along(world: &World, road: &Road, asset: AssetIndex, distance_m: f64, lateral_m: f64) -> Self {
        let frame = road.frame_at(distance_m);
        let rise_m = road.frame_at(distance_m + 1.0).position.y - frame.position.y;
        let pose = Pose { position: frame.point(lateral_m), heading_rad: frame.heading_rad };
        Self {
            pitch_rad: libm::atan(rise_m),
            roll_rad: frame.bank_rad,
            distance_m,
            offset: frame.offset(lateral_m),
            ..Self::at_rest(asset, pose, world.catalog[asset].width_m)
        }
    }

    /// Level, solid and in its own colours, with no place on the road.
    pub(crate) fn at_rest(asset: AssetIndex, pose: Pose, width_m: f64) -> Self {
        Self {
            asset,
            pose,
            pitch_rad: 0.0,
            roll_rad: 0.0,
            distance_m: 0.0,
            offset: 0.0,
            width_m,
            speed_mps: 0.0,
            steer: 0.0,
            tint: None,
            opacity: 1.0,
        }
    }
}

/// A speck of dust, a spark or the like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Of its middle, in the world.
    pub position: DVec3,
    /// How large to draw it.
    pub size_m: f32,
    /// One flat colour.
    pub colour: Colour,
    /// From 0 for unseen to 1 for solid.
    pub opacity: f32,
}
