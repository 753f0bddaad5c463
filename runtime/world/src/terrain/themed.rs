//! The land beside a theme span takes that theme's ground colour, as it does in the retro view.

use chicane_formats::{Colour, Kind, Level, TILE_CELLS, Theme};
use glam::DVec2;

use super::Terrain;
use super::grid::{Face, Grid, grown};
use super::noise::smooth;
use crate::ObjectIndex;
use crate::memo::key_of_bits;

/// A theme colours the land this far from its road, unless another stretch is nearer.
const REACH_M: f64 = 320.0;
/// Its border wanders by this much, over about this distance: in large bays, and in small ones.
const WANDERS_M: [(f64, f64); 2] = [(40.0, 110.0), (14.0, 17.0)];
/// How bright the ground colour is at the dark end of the land's shading, and at the light end.
const BRIGHTNESS: [f32; 2] = [0.72, 1.14];

/// A colour for each face that has one, in the order of [`Face::slot`].
pub(super) type FaceColours = [[Option<Colour>; 2 * TILE_CELLS]; TILE_CELLS];

/// The id and ground colour of each theme that a span gives, but for the level's own.
pub(crate) fn grounds<'a>(
    level: &Level,
    objects: &ObjectIndex,
    themes: impl Iterator<Item = &'a Theme>,
) -> Vec<(String, Colour)> {
    let is_given = |id: &str| {
        objects.spans().any(|object| matches!(&object.kind, Kind::Span(span) if span.theme.as_deref() == Some(id)))
    };
    let given = themes.filter(|theme| theme.id != level.settings.theme && is_given(&theme.id));
    given.map(|theme| (theme.id.clone(), theme.ground[0])).collect()
}

/// Places along the roads round one patch, each with its theme's ground. There are none unless one has a theme.
pub(super) struct Surroundings(Vec<(DVec2, Option<Colour>)>);

impl Surroundings {
    pub fn new(terrain: &Terrain, grid: &Grid) -> Self {
        if terrain.grounds.is_empty() {
            return Self(Vec::new());
        }
        let reach_m = REACH_M + 2.0 * (WANDERS_M[0].0 + WANDERS_M[1].0);
        let places = terrain.roads_within(grown(grid.bounds(), reach_m)).map(|(road, run)| {
            let middle = &road.segments()[run.start.midpoint(run.end)];
            let theme = road.theme_at(middle.distance_m).to;
            (middle.near.map(), terrain.grounds.iter().find(|(id, _)| id == theme).map(|(_, ground)| *ground))
        });
        let places: Vec<_> = places.collect();
        Self(if places.iter().any(|(_, ground)| ground.is_some()) { places } else { Vec::new() })
    }

    pub fn key(&self, key: u64) -> u64 {
        self.0.iter().fold(key, |key, (map, ground)| {
            let ground = ground.map_or(0, |Colour([red, green, blue])| u32::from_be_bytes([1, red, green, blue]));
            key_of_bits([key, map.x.to_bits(), map.y.to_bits(), ground.into()])
        })
    }

    /// `shade_of` gives a face's shade from 0 to 1, or `None` for one that keeps its swatch's colours.
    pub fn colours(&self, grid: &Grid, shade_of: impl Fn(Face) -> Option<f32>) -> Option<Box<FaceColours>> {
        self.0.first()?;
        let mut colours = Box::new([[None; 2 * TILE_CELLS]; TILE_CELLS]);
        for (face, shade) in Face::of_tile().filter_map(|face| Some((face, shade_of(face)?))) {
            let (row, slot) = face.slot();
            let brightness = BRIGHTNESS[0] + (BRIGHTNESS[1] - BRIGHTNESS[0]) * shade;
            let ground = self.ground_at(grid.map(0, 0) + face.centre() * grid.cell_m());
            colours[row][slot] =
                ground.map(|ground| Colour(ground.0.map(|channel| (f32::from(channel) * brightness) as u8)));
        }
        Some(colours)
    }

    fn ground_at(&self, map: DVec2) -> Option<Colour> {
        let wander = |seed: u64| WANDERS_M.iter().map(|(by_m, over_m)| by_m * smooth(map / *over_m, seed)).sum();
        let map = map + DVec2::new(wander(1), wander(2));
        let gaps = self.0.iter().map(|(place, ground)| (place.distance_squared(map), *ground));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(gap_m2, _)| *gap_m2 < REACH_M * REACH_M)?.1
    }
}
