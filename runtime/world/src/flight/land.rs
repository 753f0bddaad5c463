use chicane_formats::{FlightTile, Level};
use glam::{DVec2, DVec3};

use crate::World;
use crate::maths::at_height;
use crate::mesh::Mesh;
use crate::scenery::{PlacedProp, place_singles};
use crate::terrain::{Detail, Picture, Swatches, Tile};

/// The ground of one balloon tile, with its middle at the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Land {
    tile: Tile,
    half_side_m: f64,
}

impl Land {
    /// Makes the ground from the tile's paint and the level's terrain settings. Nothing is cached.
    pub fn new(level: &Level, tile: &FlightTile) -> Self {
        Self { tile: Tile::of_flight(&tile.paint, &level.settings.terrain), half_side_m: super::side_m(level) / 2.0 }
    }

    /// A hash of all that it was made from.
    pub fn key(&self) -> u64 {
        self.tile.key()
    }

    /// Beyond an edge, the height at that edge.
    pub fn height_at(&self, map: DVec2) -> f64 {
        self.tile.height_at(map + self.half_side_m)
    }

    /// The middle of a prop's base.
    pub fn position_of(&self, prop: &PlacedProp) -> DVec3 {
        at_height(prop.map, self.height_at(prop.map) + f64::from(prop.lift_m))
    }

    /// Its triangles at full detail, round the tile's middle.
    pub fn mesh(&self, swatches: &Swatches) -> Mesh {
        Mesh { origin: at_height(DVec2::splat(-self.half_side_m), 0.0), ..self.tile.mesh(swatches, Detail::Full) }
    }

    /// The tile from above, `side_px` pixels square.
    pub fn picture(&self, swatches: &Swatches, side_px: u32) -> Picture {
        self.tile.picture(swatches, side_px)
    }

    /// The props on a tile, with prefabs filled in.
    pub fn props(world: &World, tile: &FlightTile) -> Vec<PlacedProp> {
        place_singles(world, world.objects.on_flight_tile(tile.id))
    }
}
