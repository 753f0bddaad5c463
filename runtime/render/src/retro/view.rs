//! One frame's view of a world, which all of the picture's layers read.

use chicane_formats::{Colour, Mode, Passage, Theme};
use chicane_game::Actor;
use chicane_game::arcade::traffic::TwoWay;
use chicane_world::maths::{gap_to_box, on_map, smoothstep};
use chicane_world::mesh::start_distance_m;
use chicane_world::{Road, World};
use glam::{DVec2, DVec3};

use super::followed::Followed;
use super::projection::{Projection, Row, Slice, Viewpoint};
use super::relief::Relief;
use super::roadworks::TUNNEL_DARK;
use crate::daylight::Daylight;
use crate::finish::finish_distance_m;

/// Slices between the samples that a search for a place on the map starts from.
const SEARCH_STRIDE: usize = 16;
/// Things farther from the road than this aren't drawn.
pub(super) const SIDEWAYS_SIGHT_M: f64 = 150.0;
/// They fade out over this last share of that.
const SIDEWAYS_FADING: f64 = 0.25;
/// Hills grow out of the horizon from this share of the draw distance on, or they would pop up against the sky.
const GROWN: f64 = 0.55;
/// Anything less far above the ground than this is drawn on it.
const AIRBORNE_M: f64 = 0.3;
/// The share of a jump's height that the camera rises by.
const JUMP_FOLLOWING: f64 = 0.9;

pub(super) struct View<'a> {
    pub followed: &'a Followed<'a>,
    pub world: &'a World,
    /// The road that the camera follows, which everything is measured from.
    pub spine: &'a Road,
    pub road: Projection<'a>,
    pub relief: Relief<'a>,
    pub from: Viewpoint,
    pub time_s: f64,
    pub fog: Colour,
    pub daylight: Daylight,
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
    pub fn new(followed: &'a Followed<'a>, size_px: [u32; 2]) -> Self {
        let (world, scene) = (followed.world(), &*followed.scene);
        let (level, focus) = (&world.level, scene.actors.get(scene.focus));
        let is_circuit = level.mode == Mode::Arcade && !level.settings.stage.ends_at_goal;
        let from = Viewpoint {
            distance_m: focus.map_or(0.0, |car| car.distance_m),
            offset: focus.map_or(0.0, |car| car.offset),
            wraps: world.road.is_closed() || is_circuit,
        };
        let spine = &*world.road;
        let relief = Relief::new(&world.terrain, spine);
        let rise_m = focus.map_or(0.0, |car| {
            land_rise_m(&relief, spine, from) + JUMP_FOLLOWING * airborne_m(world, spine, car, from.distance_m)
        });
        let road = Projection::raised(spine, &level.settings.camera, from, size_px, rise_m, followed.swing);
        let daylight = Daylight::of(world.climate().at(spine.frame_at(from.distance_m).map()));
        let mut view =
            Self { followed, world, spine, road, relief, from, time_s: scene.time_s, fog: Colour::default(), daylight };
        let (before, now, share) = view.themes_at(from.distance_m);
        view.fog = before.fog.mix(now.fog, share);
        view
    }

    /// The theme before, the theme here, and how far it has blended in.
    pub fn themes_at(&self, distance_m: f64) -> (&'a Theme, &'a Theme, f32) {
        self.themes_on(self.spine, distance_m)
    }

    fn themes_on(&self, road: &Road, distance_m: f64) -> (&'a Theme, &'a Theme, f32) {
        let mix = road.theme_at(distance_m);
        let theme = |id: &str| self.world.theme(if id.is_empty() { &self.world.level.settings.theme } else { id });
        (theme(mix.from), theme(mix.to), if mix.from == mix.to { 1.0 } else { mix.share as f32 })
    }

    pub fn look_at(&self, distance_m: f64) -> Look {
        self.look_on(self.spine, distance_m)
    }

    pub fn look_on(&self, road: &Road, distance_m: f64) -> Look {
        let (before, now, share) = self.themes_on(road, distance_m);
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

    /// What a slice fades into with distance, and how far it has.
    pub fn fog_at(&self, slice: &Slice) -> [u8; 4] {
        let is_tunnel = slice.segment.style.passage == Passage::Tunnel;
        with_alpha(if is_tunnel { TUNNEL_DARK.mix(self.fog, 0.25) } else { self.fog }, 1.0 - slice.clear)
    }

    /// The same for what is level with a slice, but outside any tunnel.
    pub fn outdoor_fog_at(&self, slice: &Slice) -> [u8; 4] {
        with_alpha(self.fog, 1.0 - slice.clear)
    }

    /// The parts of one of the game's roads that have oncoming lanes.
    pub fn two_way_on(&self, road: &Road) -> Vec<TwoWay> {
        if self.world.level.mode == Mode::Arcade { TwoWay::all_on(self.followed.driven, road) } else { Vec::new() }
    }

    /// The share of their true height that hills and valleys are drawn at, `z_m` ahead.
    pub fn growth_at(&self, z_m: f64) -> f64 {
        1.0 - smoothstep(GROWN, 1.0, z_m / self.sight_m())
    }

    /// `row`, raised or lowered to the land that is `lateral_m` to the right.
    pub fn on_land(&self, row: &Row, lateral_m: f64) -> Row {
        row.raised(self.relief.rise_m(row.segments, [row.left_m, row.right_m], lateral_m) * self.growth_at(row.z_m))
    }

    /// How far ahead of the camera a distance along the road is.
    pub fn z_of(&self, distance_m: f64) -> f64 {
        let ahead_m = distance_m - self.road.camera_m;
        if self.from.wraps { self.spine.wrap(ahead_m) } else { ahead_m }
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
        let (slices, segments) = (&self.road.slices, self.spine.segments());
        let real = slices.iter().filter(|slice| (slice.index as usize) < segments.len());
        let gaps = real.step_by(SEARCH_STRIDE).map(|slice| (slice.segment.near.map().distance_squared(map), slice));
        let (_, nearest) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let place = self.spine.follow(map, nearest.index as usize);
        let lap_m = self.spine.length_m();
        let mut along_m = place.distance_m - nearest.segment.distance_m;
        if self.spine.is_closed() {
            along_m = (along_m + lap_m / 2.0).rem_euclid(lap_m) - lap_m / 2.0;
        }
        // Off either end of the road, the nearest place is that end.
        let end = &segments[place.segment].near;
        let beyond_m = (map - end.map()).dot(end.forward()) - (place.distance_m - segments[place.segment].distance_m);
        let is_off_an_end = !self.spine.is_closed() && (place.segment == 0 || place.segment + 1 == segments.len());
        let z_m = nearest.near.z_m + along_m + if is_off_an_end { beyond_m } else { 0.0 };
        (place.lateral_m.abs() < SIDEWAYS_SIGHT_M).then_some((z_m, place.lateral_m))
    }

    /// Where the chequered lines are painted: the start, and the goal if there is one.
    pub fn lines_m(&self) -> impl Iterator<Item = f64> + use<> {
        std::iter::once(start_distance_m(self.world)).chain(finish_distance_m(self.world))
    }
}

/// How much shows of something that is found by the map, `lateral_m` from the road.
pub(super) fn sideways_opacity(lateral_m: f64) -> f64 {
    1.0 - smoothstep(1.0 - SIDEWAYS_FADING, 0.95, lateral_m.abs() / SIDEWAYS_SIGHT_M)
}

pub(super) fn with_alpha(Colour([red, green, blue]): Colour, alpha: f64) -> [u8; 4] {
    [red, green, blue, (alpha * 255.0) as u8]
}

/// How far a car that is about `distance_m` along `road` is drawn above the ground.
pub(super) fn airborne_m(world: &World, road: &Road, car: &Actor, distance_m: f64) -> f64 {
    let position = car.pose.position;
    let place = road.follow(on_map(position), road.index_at(distance_m));
    (height_above_ground_m(world, road, position, [place.distance_m, place.lateral_m]) - AIRBORNE_M).max(0.0)
}

/// Off the road, a race's cars are on the land and the arcade's are level with the edge, so it takes the higher.
pub(super) fn height_above_ground_m(world: &World, road: &Road, position: DVec3, place_m: [f64; 2]) -> f64 {
    let [distance_m, lateral_m] = place_m;
    let frame = road.frame_at(distance_m);
    let mut ground_m = frame.point(lateral_m).y;
    if frame.offset(lateral_m).abs() > 1.0 {
        ground_m = ground_m.max(world.terrain.height_at(on_map(position)));
    }
    (position.y - ground_m).max(0.0)
}

fn land_rise_m(relief: &Relief, road: &Road, from: Viewpoint) -> f64 {
    let index = road.index_at(from.distance_m);
    let Some(segment) = road.segments().get(index) else { return 0.0 };
    let segments = index as f64 + (from.distance_m - segment.distance_m) / segment.length_m;
    let frame = road.frame_at(from.distance_m);
    relief.rise_m(segments, [frame.left_m, frame.right_m], frame.lateral_m(from.offset))
}
