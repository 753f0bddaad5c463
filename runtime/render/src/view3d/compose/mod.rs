//! Fills a [`Frame`] from a driving level's world and a scene.

mod cast;
mod land;
mod paint;
mod start_lights;
mod works;

use std::collections::BTreeSet;

use chicane_formats::Id;
use chicane_game::Scene;
use chicane_world::World;
use chicane_world::maths::{gap_to_box, on_map};
use glam::DVec2;

pub(super) use self::cast::instance_of;
use self::land::Land;
use self::paint::Paint;
use self::works::Works;
use super::flight::FlightComposer;
use super::{Atmosphere, Camera, Fog, FogMeasure, Frame, ShadowArea, Sky};
use crate::Quality;

/// A camera sees at least this many times as far as its target is.
const REACH_PER_TARGET_DISTANCE: f64 = 4.0;
/// Before that reach passes this many tiles, the land is drawn from patches of a coarser zoom.
const PATCHES_BEFORE_ZOOMING: f64 = 10.0;
/// The most patches from the eye to the horizon, whatever the view distance and the cell size.
const MOST_PATCHES: f64 = 32.0;
/// Fog starts at this share of the reach.
const FOG_START: f64 = 0.15;
const LEAST_SHADOW_RADIUS_M: f64 = 110.0;
/// A camera that is farther than this from its target is surveying the land, and is shown no clouds.
const CLOUDS_WITHIN_M: f64 = 300.0;

/// What a camera can see.
struct Sight {
    camera: Camera,
    reach_m: f64,
    zoom: u8,
    detail_reach: f64,
}

impl Sight {
    fn new(world: &World, camera: Camera, quality: Quality) -> Self {
        let terrain = &world.terrain;
        let survey_m = camera.eye.distance(camera.target) * REACH_PER_TARGET_DISTANCE;
        let zoom = terrain.zoom_for(terrain.cell_size_m() * survey_m / terrain.tile_side_m() / PATCHES_BEFORE_ZOOMING);
        let most_m = MOST_PATCHES * terrain.tile_side_m() * f64::from(1 << zoom);
        let reach_m = (world.level.settings.terrain.view_distance_m + survey_m).min(most_m);
        Self { camera, reach_m, zoom, detail_reach: quality.detail_reach() }
    }

    fn bounds(&self) -> [DVec2; 2] {
        [-self.reach_m, self.reach_m].map(|shift_m| on_map(self.camera.eye) + shift_m)
    }

    /// Whether any part of a map box is within reach.
    fn reaches(&self, bounds: [DVec2; 2]) -> bool {
        gap_to_box(on_map(self.camera.eye), bounds) < self.reach_m
    }

    /// Round the target, and on past it where that is close.
    fn shadow_area(&self) -> ShadowArea {
        let target_m = self.camera.eye.distance(self.camera.target);
        // In steps, so that shadows don't shimmer as the distance changes.
        let radius_m = LEAST_SHADOW_RADIUS_M * (1.3 * target_m / LEAST_SHADOW_RADIUS_M).max(1.0).log2().ceil().exp2();
        ShadowArea { centre: self.camera.eye + self.camera.axes()[2] * target_m.max(0.6 * radius_m), radius_m }
    }
}

/// Keeps the meshes round one camera from frame to frame.
#[derive(Default)]
pub struct Composer {
    /// Meshes every tile before it gives a frame, as a still picture needs. Otherwise late tiles come later.
    waits: bool,
    /// Props, scatter rules and structures of a driving level to leave out.
    pub hidden: BTreeSet<Id>,
    land: Land,
    works: Works,
    paint: Paint,
    flight: FlightComposer,
    atmosphere: Atmosphere,
}

impl Composer {
    /// A composer whose every frame is complete.
    pub fn waiting() -> Self {
        Self { waits: true, ..Self::default() }
    }

    /// What `camera` sees of a world and a scene.
    pub fn frame(&mut self, world: &World, scene: &Scene, camera: Camera, quality: Quality) -> Frame {
        let mut frame = self.dry_frame(world, scene, camera, quality);
        self.atmosphere = Atmosphere::laid_over(&mut frame, world, scene, quality);
        frame
    }

    /// The hour and the weather of the last frame, for [`Renderer3d::draw_in`](super::Renderer3d::draw_in).
    pub fn atmosphere(&self) -> &Atmosphere {
        &self.atmosphere
    }

    fn dry_frame(&mut self, world: &World, scene: &Scene, camera: Camera, quality: Quality) -> Frame {
        if let Some(flight) = &scene.flight {
            self.land = Land::default();
            return self.flight.frame(world, scene, flight, camera);
        }
        let sight = Sight::new(world, camera, quality);
        self.land.update(&world.terrain, &sight, self.waits);
        self.works.update(world, &sight);

        let mut instances = Vec::new();
        cast::add_props(&mut instances, world, &sight, &self.land, &self.hidden);
        cast::add_gantries(&mut instances, world, &sight);
        cast::add_actors(&mut instances, world, &sight, scene);
        if scene.actors.is_empty() {
            cast::add_blocks(&mut instances, world);
        }
        let mut meshes: Vec<_> = self.works.meshes(&self.hidden).chain(self.land.meshes()).collect();
        meshes.extend(self.paint.meshes(world, &sight, &self.hidden));
        meshes.extend(start_lights::mesh(world, scene, &instances));
        let frame = Frame::new(world, camera);
        let sky = sky_at(world, scene, &camera).unwrap_or(frame.sky);
        if camera.eye.distance(camera.target) < CLOUDS_WITHIN_M {
            cast::add_clouds(&mut instances, world, &sight, sky);
        }
        let start_m = (sight.reach_m * FOG_START).max(camera.eye.distance(camera.target));
        Frame {
            time_s: scene.time_s,
            sky,
            fog: Some(Fog { start_m, end_m: sight.reach_m, measure: FogMeasure::FromEye }),
            shadows: Some(sight.shadow_area()),
            meshes,
            instances,
            particles: scene.particles.clone(),
            ..frame
        }
    }

    /// Whether the last frame showed all the land as it now is. If not, ask for another.
    pub fn is_settled(&self) -> bool {
        self.land.is_settled()
    }
}

/// The sky of the theme where the followed car is, or else where the camera looks.
fn sky_at(world: &World, scene: &Scene, camera: &Camera) -> Option<Sky> {
    let followed_m = scene.actors.get(scene.focus).map(|car| car.distance_m);
    let distance_m = followed_m.or_else(|| Some(world.road.nearest(on_map(camera.target))?.distance_m))?;
    let themes = (!world.road.is_empty()).then(|| world.road.theme_at(distance_m))?;
    Some(Sky::of(world.theme(themes.from)).mix(Sky::of(world.theme(themes.to)), themes.share as f32))
}
