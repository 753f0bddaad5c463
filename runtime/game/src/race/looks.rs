//! A race as a [`Scene`].

use chicane_formats::{Colour, Surface};
use chicane_world::maths::{at_height, on_map, wrap_angle};
use chicane_world::{Pose, World};
use glam::{DVec2, DVec3};

use super::blocks::{BLOCK_RADIUS_M, Block, Holder};
use super::footing::Footing;
use super::racer::Racer;
use super::{CAR_ASSET, Race};
use crate::scene::GHOST_OPACITY;
use crate::spray::{FLAME, SPARK, SPECK_LIFE_S, Speck, Spray, WATER, brake_lights, is_splashing};
use crate::{Actor, Particle, Scene, TICK_S};

const BLOCK_ASSET: &str = "block";
/// At full lock and speed the body points this much further into the turn than the car goes, and leans out of it.
const DRIFT_RAD: f64 = 0.13;
const LEAN_RAD: f64 = 0.05;
const FULL_DRIFT_MPS: f64 = 25.0;
/// A carried block rides on the roof, at this share of its size.
const CARRIED_SCALE: f64 = 0.4;
/// Only cars this near the first one raise dust, since nobody would see the rest.
const SPRAY_SIGHT_M: f64 = 150.0;
const SPARK_TICKS: u32 = 12;
const LOOSE_BLOCK: Colour = Colour([240, 240, 232]);
const DUST: Colour = Colour([196, 170, 128]);
const GRIT: Colour = Colour([168, 160, 150]);
const SAND: Colour = Colour([240, 214, 150]);
const SMOKE: Colour = Colour([225, 225, 225]);

impl Race {
    pub(super) fn draw(&self, world: &World, blend: f64) -> Scene {
        let time_s = (self.tick as f64 - 1.0 + blend).max(0.0) * TICK_S;
        let mut actors: Vec<Actor> = self.racers.iter().map(|racer| self.car_actor(racer, world, blend)).collect();
        let mut particles = Vec::new();
        for (index, (racer, actor)) in self.racers.iter().zip(&actors).enumerate() {
            if actor.pose.position.distance(actors[0].pose.position) < SPRAY_SIGHT_M {
                particles.extend(spray(racer, actor, is_splashing(world, actor), index as u64, time_s));
                particles.extend(brake_lights(world, actor, racer.input));
            }
        }
        let blocks = self.blocks.all().iter().map(|block| self.block_actor(block, &actors, world, time_s));
        actors.extend(blocks.collect::<Vec<_>>());
        actors.extend(self.traffic.actors(world, blend));
        Scene { time_s, actors, particles, ..Scene::default() }
    }

    fn colour_of(&self, team: u8) -> Colour {
        self.teams[usize::from(team)].1
    }

    fn car_actor(&self, racer: &Racer, world: &World, blend: f64) -> Actor {
        let (car, before) = (&racer.car, racer.pose_before);
        let position = before.position.lerp(car.position, blend);
        let swing = car.wheel * (car.forward_mps() / FULL_DRIFT_MPS).clamp(0.0, 1.0);
        let heading_rad = before.heading_rad + wrap_angle(car.heading_rad - before.heading_rad) * blend;
        let grade = match car.footing {
            Some(_) => car.gradient.dot(car.facing),
            None => car.climb_mps / car.speed_mps().max(FULL_DRIFT_MPS),
        };
        let on_road = world.road.follow(on_map(position), racer.on_road.segment);
        Actor {
            asset: world.catalog.resolve(CAR_ASSET),
            pose: Pose { position, heading_rad: heading_rad + swing * DRIFT_RAD },
            pitch_rad: libm::atan(grade),
            roll_rad: -libm::atan(car.gradient.dot(car.facing.perp())) - swing * LEAN_RAD,
            distance_m: on_road.distance_m,
            offset: on_road.offset,
            width_m: 2.0 * world.level.settings.car.radius_m,
            speed_mps: car.speed_mps(),
            steer: car.wheel,
            tint: Some(self.colour_of(racer.team)),
            opacity: if racer.ghost_ticks > 0 || racer.retired { GHOST_OPACITY } else { 1.0 },
        }
    }

    fn block_actor(&self, block: &Block, cars: &[Actor], world: &World, time_s: f64) -> Actor {
        let asset = world.catalog.resolve(BLOCK_ASSET);
        let (pose, width_m, tint) = match block.holder {
            Holder::Racer(index) => {
                let car = cars[index];
                let pose = Pose { position: car.pose.position + DVec3::Y * car.width_m * 0.45, ..car.pose };
                return Actor { asset, pose, width_m: car.width_m * CARRIED_SCALE, steer: 0.0, ..car };
            }
            // A loose block is small, and turns in the air, so that nobody takes it for a solid one.
            Holder::Nobody => {
                let position = block.pose.position + DVec3::Y * (0.5 + 0.15 * libm::sin(3.0 * time_s));
                (Pose { position, heading_rad: 1.5 * time_s }, 1.2 * BLOCK_RADIUS_M, LOOSE_BLOCK)
            }
            Holder::Team { team, .. } => (block.pose, 2.0 * BLOCK_RADIUS_M, self.colour_of(team)),
        };
        let on_road = world.road.follow(on_map(pose.position), block.segment);
        let (distance_m, offset) = (on_road.distance_m, on_road.offset);
        Actor { distance_m, offset, tint: Some(tint), ..Actor::at_rest(asset, pose, width_m) }
    }
}

/// Sparks, dust, smoke or flames.
fn spray(racer: &Racer, actor: &Actor, is_wet: bool, seed: u64, time_s: f64) -> impl Iterator<Item = Particle> {
    let car = racer.car;
    let sliding = car.facing.perp_dot(car.velocity).abs() > 1.5;
    let kind = match car.footing {
        _ if racer.last_touch.is_some_and(|(_, ticks)| ticks < SPARK_TICKS) => Some((SPARK, 0.14, 1.0)),
        Some(_) if is_wet => Some((WATER, 1.5, 0.3)),
        Some(Footing::Grass | Footing::Paved(Surface::Dirt)) => Some((DUST, 0.6, 0.7)),
        Some(Footing::Gravel) => Some((GRIT, 0.45, 0.95)),
        Some(Footing::Sand) => Some((SAND, 1.0, 0.8)),
        Some(Footing::RaisedKerb) => Some((SPARK, 0.1, 0.8)),
        Some(Footing::Paved(Surface::Boost)) => Some((FLAME, 0.35, 0.8)),
        Some(_) if sliding => Some((SMOKE, 0.5, 0.4)),
        _ => None,
    };
    let (origin, radius_m) = (actor.pose.position, actor.width_m / 2.0);
    let place = move |Speck { age, right_m, up_m }| {
        let behind = car.facing.rotate(DVec2::new(-radius_m, right_m)) - car.velocity * age * SPECK_LIFE_S * 0.3;
        origin + at_height(behind, up_m)
    };
    kind.filter(|_| car.speed_mps() > 2.0).into_iter().flat_map(move |(colour, size_m, opacity)| {
        Spray { colour, size_m, opacity }.particles(seed, radius_m, time_s, place)
    })
}
