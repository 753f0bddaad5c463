//! The hour and the weather of one picture: its light, its lamps, and what falls through it.

use chicane_assets::Role;
use chicane_formats::Colour;
use chicane_game::{Actor, Particle, Scene};
use chicane_world::climate::{Air, lights};
use chicane_world::maths::{at_height, forward, on_map};
use chicane_world::{Random, World};
use glam::{DVec2, DVec3, Vec3};

use super::{Frame, Sky};
use crate::Quality;
use crate::daylight::{Daylight, shines};

/// Fog hides everything from this many times as far as a driver can make out the road.
const HIDDEN_PER_SIGHT: f64 = 1.35;
/// Lamps are looked for this far from the eye, before the quality scales it, and headlights this far.
const LAMP_SIGHT_M: f64 = 900.0;
const HEADLIGHT_SIGHT_M: f64 = 260.0;
const HEADLIGHT: Colour = Colour([255, 244, 214]);
const TAIL_LIGHT: Colour = Colour([255, 40, 30]);
const BEAM_M: f64 = 75.0;
/// Drops fill a box of this side ahead of the eye, and there are this many before the quality scales them.
const DROP_BOX_M: f64 = 22.0;
const DROPS: f64 = 700.0;
const DROP_SHUTTER_S: f64 = 0.012;

/// What a [`Frame`] is drawn in. The default is the fixed daylight of a level that sets no hour or weather.
#[derive(Clone, Debug, Default)]
pub struct Atmosphere {
    pub(super) daylight: Daylight,
    /// Whether it needs more than the default does.
    pub(super) is_set: bool,
    pub(super) pools: Vec<Pool>,
    pub(super) drops: Vec<Drop>,
}

/// A patch of light on the ground, and on what stands there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pool {
    pub centre: DVec2,
    pub reach_m: f64,
    pub colour: Vec3,
    /// Nothing higher than this is lit.
    pub top_m: f64,
    /// The direction of a beam from its centre. Without one it is round.
    pub beam: Option<DVec2>,
}

/// A raindrop or a snowflake.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drop {
    pub speck: Particle,
    /// How far it goes while the shutter is open.
    pub streak: Vec3,
}

impl Atmosphere {
    /// Finds the air where `frame` looks, and gives it that air's sky, fog and glows.
    pub(super) fn laid_over(frame: &mut Frame, world: &World, scene: &Scene, quality: Quality) -> Self {
        let climate = world.climate();
        if climate.is_plain() {
            return Self::default();
        }
        let focus = scene.actors.get(scene.focus).filter(|_| scene.flight.is_none());
        let air = climate.at(on_map(focus.map_or(frame.camera.target, |car| car.pose.position)));
        let mut atmosphere = Self { daylight: Daylight::of(air), is_set: true, ..Self::default() };
        atmosphere.tint(frame, air);
        if atmosphere.daylight.lamplight() > 0.0 {
            atmosphere.light_lamps(frame, world, scene, quality);
        }
        if !air.is_sheltered || focus.is_none() {
            let velocity =
                focus.map_or(DVec3::ZERO, |car| at_height(forward(car.pose.heading_rad) * car.speed_mps, 0.0));
            atmosphere.let_fall(frame, air, velocity, quality);
        }
        atmosphere
    }

    fn tint(&self, frame: &mut Frame, air: Air) {
        let [zenith, horizon] = self.daylight.sky([frame.sky.zenith, frame.sky.horizon]);
        frame.sky = Sky { zenith, horizon, ..frame.sky };
        let (mut outdoors, surveyed_m) = (air, frame.camera.eye.distance(frame.camera.target));
        outdoors.is_sheltered = false;
        if let Some(fog) = &mut frame.fog {
            // What a designer looks at from afar stays in sight.
            let end_m = fog.end_m.min(HIDDEN_PER_SIGHT * (outdoors.sight_m() + surveyed_m));
            (fog.start_m, fog.end_m) = (fog.start_m * (end_m / fog.end_m).powi(3), end_m);
        }
        let (ambient, cloud) = (self.daylight.ambient(), frame.catalog.find("cloud"));
        for particle in frame.particles.iter_mut().filter(|particle| !shines(particle)) {
            particle.colour = lit(particle.colour, ambient + 0.2 * self.daylight.lamplight());
        }
        // The sky's own clouds are those that cast no shadow.
        for instance in frame.instances.iter_mut().filter(|it| Some(it.asset) == cloud && !it.casts_shadow) {
            instance.tint =
                instance.tint.map(|tint| tint.mix(horizon.mix(lit(tint, ambient), 0.3), self.daylight.sky_share));
        }
    }

    fn light_lamps(&mut self, frame: &mut Frame, world: &World, scene: &Scene, quality: Quality) {
        let (strength, eye) = (self.daylight.lamplight(), frame.camera.eye);
        let mut glow = |position: DVec3, size_m: f64, colour: Colour, opacity: f32| {
            let position = position + (eye - position).normalize_or_zero() * size_m / 2.0;
            frame.particles.push(Particle { position, size_m: size_m as f32, colour, opacity: opacity * strength });
        };
        let mut pool = |centre: DVec2, reach_m: f64, colour: Colour, top_m: f64, beam: Option<DVec2>| {
            self.pools.push(Pool { centre, reach_m, colour: Vec3::from(colour.to_f32()) * strength, top_m, beam });
        };
        if scene.flight.is_some() {
            // A flight has no lamps, so the balloon's burner lights the way.
            let balloon = scene.actors.first().map(|balloon| balloon.pose.position);
            return balloon
                .into_iter()
                .for_each(|at| pool(on_map(at) - DVec2::Y * 25.0, 75.0, Colour([255, 190, 120]), at.y + 30.0, None));
        }
        let sight_m = LAMP_SIGHT_M * quality.detail_reach().min(1.0) + eye.distance(frame.camera.target);
        for light in lights(world, on_map(eye), sight_m) {
            pool(
                light.pool,
                light.reach_m,
                light.colour,
                light.position.y + if light.is_indoors { 1.0 } else { 6.0 },
                None,
            );
            if !light.is_indoors {
                glow(light.position, 0.12 * light.reach_m, light.colour, 0.16);
                glow(light.position, 0.05 * light.reach_m, light.colour, 0.7);
            }
        }
        let is_car =
            |car: &&Actor| matches!(world.catalog[car.asset].role, Role::Player | Role::Vehicle) && car.opacity >= 1.0;
        for car in scene.actors.iter().filter(is_car).filter(|car| car.pose.position.distance(eye) < HEADLIGHT_SIGHT_M)
        {
            let (at, ahead) = (car.pose.position, forward(car.pose.heading_rad));
            pool(on_map(at) + ahead * car.width_m, BEAM_M, HEADLIGHT, at.y + 14.0, Some(ahead));
            pool(on_map(at), 2.2 * car.width_m, Colour([120, 112, 116]), at.y + 5.0, None);
            let (end, colour) = if ahead.dot(on_map(eye - at)) > 0.0 { (1.0, HEADLIGHT) } else { (-1.0, TAIL_LIGHT) };
            for right in [-0.33, 0.33] {
                glow(
                    at + at_height(ahead.perp() * right + ahead * end, 0.33) * car.width_m,
                    (0.25 + 0.1 * end) * car.width_m,
                    colour,
                    0.7,
                );
            }
        }
    }

    /// Each drop keeps its own place in the world, within a box that wraps round as the eye moves.
    fn let_fall(&mut self, frame: &Frame, air: Air, eye_velocity: DVec3, quality: Quality) {
        let corner = frame.camera.eye + frame.camera.axes()[2] * DROP_BOX_M * 0.55 - DROP_BOX_M / 2.0;
        let colour = lit(Colour([236, 242, 250]), self.daylight.ambient() + 0.35);
        let kinds = [
            (air.rain, DVec3::new(1.5, -16.0, 0.5), 0.022, 0.42, 0.05),
            (air.snow, DVec3::new(0.6, -2.0, 0.3), 0.085, 0.9, 0.0),
        ];
        for (kind, (share, velocity, size_m, opacity, trail_s)) in (0..).zip(kinds) {
            for index in 0..(DROPS * share * quality.detail_reach().min(1.5)) as u64 {
                let mut random = Random::new(&[kind, index]);
                let start = DVec3::new(random.unit(), random.unit(), random.unit()) * DROP_BOX_M;
                let position = corner + (start + velocity * frame.time_s - corner).rem_euclid(DVec3::splat(DROP_BOX_M));
                let streak = (velocity * trail_s - eye_velocity * DROP_SHUTTER_S).as_vec3();
                self.drops.push(Drop { speck: Particle { position, size_m, colour, opacity }, streak });
            }
        }
    }
}

fn lit(Colour(rgb): Colour, light: Vec3) -> Colour {
    Colour((Vec3::from(rgb.map(f32::from)) * light.min(Vec3::ONE)).to_array().map(|level| level as u8))
}
