use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::FlightPaint;
use crate::Id;
use crate::tunable::{SEED, tunable};

/// What the balloon can fly into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FlightKind {
    /// Picked up, and carried to a drop zone.
    #[default]
    Can,
    /// Turns the cans on board into points.
    DropZone,
    /// Mists up the view.
    Cloud,
    /// Costs a life.
    Obstacle,
    /// A bonus that draws cans in.
    Magnet,
    /// A bonus that bursts obstacles.
    Shield,
    /// A bonus that doubles the points.
    DoubleScore,
}

impl FlightKind {
    /// In the order that the editor lists them.
    pub const ALL: [Self; 7] =
        [Self::Can, Self::DropZone, Self::Cloud, Self::Obstacle, Self::Magnet, Self::Shield, Self::DoubleScore];

    /// What designers call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Can => "Can",
            Self::DropZone => "Drop zone",
            Self::Cloud => "Cloud",
            Self::Obstacle => "Obstacle",
            Self::Magnet => "Magnet",
            Self::Shield => "Shield",
            Self::DoubleScore => "Double score",
        }
    }
}

tunable! {
    /// A disc on the plane that the balloon flies in.
    pub struct FlightMarker {
        /// What it does to the balloon.
        kind: FlightKind = FlightKind::Can;
        /// The catalog asset that shows it, in place of its kind's usual one.
        asset: Option<String> = None;
    }

    /// One tile of a balloon level's set.
    pub struct FlightTile {
        /// What the objects on it name it by.
        id: Id = Id::default();
        /// The designer's name for it.
        name: String = String::new();
        /// How often it comes up, relative to the other tiles.
        weight: f64 = 1.0, "Weight", "", 0.0..=100.0;
        /// Its land.
        paint: Arc<FlightPaint> = Arc::default();
    }

    /// The rules of the balloon game.
    #[derive(Copy)]
    pub struct BalloonSettings {
        /// How fast the flight begins.
        start_speed_mps: f64 = 22.0, "Start speed", "m/s", 1.0..=150.0;
        /// The speed at which it stops gaining.
        top_speed_mps: f64 = 55.0, "Top speed", "m/s", 1.0..=150.0;
        /// Speed gained each second.
        speed_up_mps2: f64 = 0.15, "Speed-up", "m/s²", 0.0..=5.0;
        /// The fastest that the balloon moves sideways.
        steer_speed_mps: f64 = 30.0, "Steering", "m/s", 1.0..=150.0;
        /// How far to either side the balloon can go.
        reach_m: f64 = 30.0, "Reach", "m", 5.0..=200.0;
        /// The height of the plane that everything collides in.
        altitude_m: f64 = 20.0, "Altitude", "m", 2.0..=200.0;
        /// The size of the balloon's disc.
        radius_m: f64 = 3.0, "Radius", "m", 0.5..=20.0;
        /// The most cans that it carries.
        load_limit: u32 = 6, "Load limit", "", 1.0..=99.0;
        /// Hits that end the game.
        lives: u32 = 3, "Lives", "", 1.0..=99.0;
        /// Points for a dropped can, before multipliers.
        can_points: u32 = 100, "Can points", "", 1.0..=100_000.0;
        /// How long a bonus lasts.
        bonus_s: f64 = 10.0, "Bonus time", "s", 1.0..=120.0;
        /// How long mist takes to clear unwiped.
        mist_s: f64 = 8.0, "Mist time", "s", 1.0..=60.0;
        /// Another seed gives another order of tiles in the preview.
        seed: u32 = 0, "Seed", "", SEED;
    }

    /// How the balloon's world curves away and fades.
    #[derive(Copy)]
    pub struct Horizon {
        /// How far ahead the land begins to bend.
        bend_start_m: f64 = 150.0, "Bend start", "m", 0.0..=1_000.0;
        /// How far ahead the bend is complete.
        bend_end_m: f64 = 270.0, "Bend end", "m", 1.0..=1_000.0;
        /// How far the bend moves the land down and away.
        bend_m: f64 = 30.0, "Bend", "m", 0.0..=300.0;
        /// How far ahead fog begins.
        fog_start_m: f64 = 130.0, "Fog start", "m", 0.0..=1_000.0;
        /// How far ahead fog hides everything. Tiles arrive beyond it.
        fog_end_m: f64 = 320.0, "Fog end", "m", 20.0..=1_000.0;
    }
}
