//! Fills a [`Frame`] from a balloon flight: streamed tiles, bent and fogged, under mist.

mod cameras;
mod discs;
mod tiles;

use chicane_game::Scene;
use chicane_game::balloon::{self, FlightScene};
use chicane_world::World;
use glam::{DVec3, Vec2};

pub use self::cameras::flight_camera;
use self::tiles::Tiles;
use super::compose::instance_of;
use super::{Bend, Camera, Fog, FogMeasure, Frame, Instance, Lens, Mist, ShadowArea, Wipe};

/// The cloth's size, as a share of the picture's height.
const CLOTH_RADIUS: f32 = 0.11;
/// Markers shine a little by themselves, to stand out from the land.
const MARKER_GLOW: f32 = 0.3;
const SHADOW_RADIUS_M: f64 = 170.0;
/// The land reaches this many times as far to each side as it does ahead, which fills a wide window.
const WIDTH_PER_DEPTH: f64 = 1.3;

/// Keeps the meshes of a tile set from frame to frame.
#[derive(Default)]
pub(super) struct FlightComposer {
    tiles: Tiles,
}

impl FlightComposer {
    /// An orthographic camera gets the debug view: flat, clear, and with every disc drawn.
    pub fn frame(&mut self, world: &World, scene: &Scene, flight: &FlightScene, camera: Camera) -> Frame {
        let settings = &world.level.settings;
        let mut frame = Frame { time_s: scene.time_s, particles: scene.particles.clone(), ..Frame::new(world, camera) };
        let is_debug_view = matches!(camera.lens, Lens::Orthographic { .. });
        let is_flown = !is_debug_view && flight.edited_tile.is_none();
        let aside_m = match (is_flown, is_debug_view) {
            (true, _) => settings.horizon.fog_end_m * WIDTH_PER_DEPTH,
            (false, true) => camera.height_seen_m(1.0) * WIDTH_PER_DEPTH,
            (false, false) => 0.0,
        };
        self.tiles.add_to(&mut frame, world, flight, aside_m + settings.balloon.reach_m);
        let actors = scene.actors.iter().map(|actor| Instance { glow: MARKER_GLOW, ..instance_of(actor, world) });
        frame.instances.extend(actors);

        if is_debug_view {
            frame.particles = flight.discs.iter().flat_map(|disc| discs::outline(disc, &camera)).collect();
        } else {
            let centre = if is_flown { DVec3::NEG_Z * SHADOW_RADIUS_M / 2.0 } else { DVec3::ZERO };
            frame.shadows = Some(ShadowArea { centre, radius_m: SHADOW_RADIUS_M });
        }
        if is_flown {
            add_weather(&mut frame, world, flight);
        }
        frame
    }
}

fn add_weather(frame: &mut Frame, world: &World, flight: &FlightScene) {
    let horizon = &world.level.settings.horizon;
    // Either pair can be tuned past each other, and then the change is as sudden as it can be.
    let (bend_start_m, fog_start_m) =
        (horizon.bend_start_m.min(horizon.bend_end_m - 1.0), horizon.fog_start_m.min(horizon.fog_end_m - 1.0));
    let bend = Bend { start_m: bend_start_m, end_m: horizon.bend_end_m, amount_m: horizon.bend_m };
    let skyline = bend.applied_to(DVec3::NEG_Z * horizon.fog_end_m) - frame.camera.eye;
    frame.sky.dip = -skyline.normalize_or_zero().y as f32;
    frame.bend = Some(bend);
    frame.fog = Some(Fog { start_m: fog_start_m, end_m: horizon.fog_end_m, measure: FogMeasure::Ahead });
    frame.mist = (flight.mist > 0.0)
        .then(|| Mist { amount: flight.mist as f32, trail: flight.wipes.iter().map(stroke).collect() });
}

fn stroke(wipe: &balloon::Wipe) -> Wipe {
    let [from, to] = [wipe.from, wipe.to].map(|place| Vec2::from(place.map(f32::from)) / f32::from(u8::MAX));
    Wipe { from, to, radius: CLOTH_RADIUS, strength: 1.0 }
}
