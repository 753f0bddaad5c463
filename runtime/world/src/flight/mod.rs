//! The tiles of a balloon level: their land, what stands on them, and how they join.
//!
//! A place on a tile is measured from its middle. The balloon flies north.

mod canvas;
pub mod edit;
mod join;
mod land;
mod marker;

use chicane_formats::{FlightTile, Id, Level, TILE_CELLS};
use glam::{DVec2, DVec3};

pub use self::canvas::FlightCanvas;
pub use self::join::Join;
pub use self::land::Land;
pub use self::marker::{Marker, colour_of, markers, radius_m, usual_asset};

/// The length of each side of a level's tiles.
pub fn side_m(level: &Level) -> f64 {
    level.settings.terrain.cell_size_m * TILE_CELLS as f64
}

/// The tile of the level's set that has this id, unless it is gone.
pub fn tile(level: &Level, id: Id) -> Option<&FlightTile> {
    level.flight_tiles.iter().find(|tile| tile.id == id)
}

/// The plane that the game is played on. A place on it is metres to the right, and metres ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Its height in the world, the same over every tile.
    pub altitude_m: f64,
}

impl Plane {
    /// At the altitude of the level's balloon settings.
    pub fn of(level: &Level) -> Self {
        Self { altitude_m: level.settings.balloon.altitude_m }
    }

    /// Where a place on the plane is in the world. Ahead is north.
    pub fn to_world(self, game: DVec2) -> DVec3 {
        DVec3::new(game.x, self.altitude_m, -game.y)
    }

    /// The place on the plane straight above or below a point.
    pub fn to_game(self, world: DVec3) -> DVec2 {
        DVec2::new(world.x, -world.z)
    }
}
