//! One frame's view of a world, which all of the picture's layers read.

use chicane_formats::{Colour, Mode, Theme};
use chicane_game::Scene;
use chicane_world::World;
use chicane_world::maths::gap_to_box;
use chicane_world::mesh::start_distance_m;
use glam::DVec2;

use super::projection::{Projection, Viewpoint};
use crate::finish::finish_distance_m;

/// Slices between the samples that a search for a place on the map starts from.
const SEARCH_STRIDE: usize = 16;
/// Things farther from the road than this aren't drawn.
const SIDEWAYS_SIGHT_M: f64 = 150.0;

pub(super) struct View<'a> {
    pub world: &'a World,
    pub road: Projection<'a>,
    pub from: Viewpoint,
    pub time_s: f64,
    pub fog: Colour,
}

/// A theme's colours, blended with the theme before.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub ground: [Colour; 2],
    pub road: [Colour; 2],
    pub kerb: [Colour; 2],
    pub lane: Colour,
}

impl<'a> View<'a> {
    pub fn new(world: &'a World, scene: &Scene, size_px: [u32; 2]) -> Self {
        let (level, focus) = (&world.level, scene.actors.get(scene.focus));
        let is_circuit = level.mode == Mode::Arcade && !level.settings.stage.ends_at_goal;
        let from = Viewpoint {
            distance_m: focus.map_or(0.0, |car| car.distance_m),
            offset: focus.map_or(0.0, |car| car.offset),
            wraps: world.road.is_closed() || is_circuit,
        };
        let road = Projection::new(&world.road, &level.settings.camera, from, size_px);
        let mut view = Self { world, road, from, time_s: scene.time_s, fog: Colour::default() };
        let (before, now, share) = view.themes_at(from.distance_m);
        view.fog = before.fog.mix(now.fog, share);
        view
    }

    /// The theme before, the theme here, and how far it has blended in.
    pub fn themes_at(&self, distance_m: f64) -> (&'a Theme, &'a Theme, f32) {
        let mix = self.world.road.theme_at(distance_m);
        let theme = |id: &str| self.world.theme(if id.is_empty() { &self.world.level.settings.theme } else { id });
        (theme(mix.from), theme(mix.to), if mix.from == mix.to { 1.0 } else { mix.share as f32 })
    }

    pub fn look_at(&self, distance_m: f64) -> Look {
        let (before, now, share) = self.themes_at(distance_m);
        let pair = |from: [Colour; 2], to: [Colour; 2]| match share {
            1.0 => to,
            _ => [from[0].mix(to[0], share), from[1].mix(to[1], share)],
        };
        Look {
            ground: pair(before.ground, now.ground),
            road: pair(before.road, now.road),
            kerb: pair(before.kerb, now.kerb),
            lane: before.lane.mix(now.lane, share),
        }
    }

    /// How far ahead of the camera a distance along the road is.
    pub fn z_of(&self, distance_m: f64) -> f64 {
        let ahead_m = distance_m - self.road.camera_m;
        if self.from.wraps { self.world.road.wrap(ahead_m) } else { ahead_m }
    }

    /// How far ahead the last slice ends.
    pub fn sight_m(&self) -> f64 {
        self.road.slices.last().map_or(0.0, |slice| slice.far.z_m)
    }

    /// Whether any part of a map box may be within sight.
    pub fn may_see(&self, bounds: [DVec2; 2]) -> bool {
        self.road.slices.iter().step_by(SEARCH_STRIDE * 2).any(|slice| {
            let map = slice.segment.near.map();
            gap_to_box(map, bounds) < SIDEWAYS_SIGHT_M
        })
    }

    /// A place on the map, as how far it is ahead of the camera and to the right of the road in view.
    pub fn locate(&self, map: DVec2) -> Option<(f64, f64)> {
        let (slices, segments) = (&self.road.slices, self.world.road.segments());
        let real = slices.iter().filter(|slice| (slice.index as usize) < segments.len());
        let gaps = real.step_by(SEARCH_STRIDE).map(|slice| (slice.segment.near.map().distance_squared(map), slice));
        let (_, nearest) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let place = self.world.road.follow(map, nearest.index as usize);
        let lap_m = self.world.road.length_m();
        let mut along_m = place.distance_m - nearest.segment.distance_m;
        if self.world.road.is_closed() {
            along_m = (along_m + lap_m / 2.0).rem_euclid(lap_m) - lap_m / 2.0;
        }
        // Off either end of the road, the nearest place is that end.
        let end = &segments[place.segment].near;
        let beyond_m = (map - end.map()).dot(end.forward()) - (place.distance_m - segments[place.segment].distance_m);
        let is_off_an_end = !self.world.road.is_closed() && (place.segment == 0 || place.segment + 1 == segments.len());
        let z_m = nearest.near.z_m + along_m + if is_off_an_end { beyond_m } else { 0.0 };
        (place.lateral_m.abs() < SIDEWAYS_SIGHT_M).then_some((z_m, place.lateral_m))
    }

    /// Where the chequered lines are painted: the start, and the goal if there is one.
    pub fn lines_m(&self) -> impl Iterator<Item = f64> + use<> {
        std::iter::once(start_distance_m(self.world)).chain(finish_distance_m(self.world))
    }
}
