//! The arcade game as a [`Scene`].

use chicane_formats::{Colour, Surface};
use chicane_world::World;
use chicane_world::maths::{lerp, on_map};
use chicane_world::network::RoadPlace;
use glam::DVec3;

use super::along::{lap_m, signed_ahead_m, wrapped};
use super::car::{HALF_WIDTH_M, LENGTH_M};
use super::ramps::ramps;
use super::{Arcade, NOSE_M, PLAYER_ASSET};
use crate::spray::{FLAME, SPARK, Speck, Spray, WATER, brake_lights, is_splashing};
use crate::{Actor, Contact, Particle, Scene, TICK_S};

/// The car raises nothing below this speed.
const DUSTY_MPS: f64 = 4.0;
const DIRT: Colour = Colour([196, 156, 108]);
const WHITE: Colour = Colour([255; 3]);

impl Arcade {
    pub(super) fn draw(&self, world: &World, blend: f64) -> Scene {
        let time_s = (self.tick as f64 - 1.0 + blend).max(0.0) * TICK_S;
        let player = self.player(world, blend);
        let progress_m = world.network().progress_m(RoadPlace::new(self.road(world).id, player.distance_m));
        let mut actors = vec![Actor { distance_m: progress_m.unwrap_or_default(), ..player }];
        match &self.additions.flow {
            Some(flow) => actors.extend(flow.actors(world, blend)),
            None => actors.extend(self.traffic.actors(world, blend)),
        }
        if !self.ignores_ramps {
            lift_over_ramps(&mut actors[1..], world);
        }
        let mut particles = self.spray(world, &player, time_s);
        particles.extend(brake_lights(world, &player, self.input));
        Scene { time_s, particles, actors, ..Scene::default() }
    }

    /// Its distance is along its own road.
    fn player(&self, world: &World, blend: f64) -> Actor {
        let road = &*self.road(world).road;
        let moved_m = signed_ahead_m(self.car_before.distance_m, self.car.distance_m, lap_m(world, road));
        let distance_m = wrapped(world, road, self.car.distance_m - moved_m * (1.0 - blend));
        let offset = lerp(self.car_before.offset, self.car.offset, blend);
        let lateral_m = road.frame_at(distance_m).lateral_m(offset);
        let middle_m = distance_m + NOSE_M - LENGTH_M / 2.0;
        let mut player = Actor {
            distance_m,
            offset,
            width_m: HALF_WIDTH_M * 2.0,
            speed_mps: self.car.speed_mps,
            steer: self.shown_steer,
            ..Actor::along(world, road, world.catalog.resolve(PLAYER_ASSET), middle_m, lateral_m)
        };
        let jump = &self.additions.jump;
        player.pose.position.y += jump.height_m(blend);
        player.pitch_rad += libm::atan(jump.climb_mps / self.car.speed_mps.max(DUSTY_MPS));
        player
    }

    /// Dust, sparks or flames from the back wheels.
    fn spray(&self, world: &World, player: &Actor, time_s: f64) -> Vec<Particle> {
        let road = &self.road(world).road;
        let (colour, size_m) = match self.under(world).style.surface {
            _ if self.car.speed_mps < DUSTY_MPS || self.additions.jump.clearance_m() > 0.0 => return Vec::new(),
            _ if self.contact == Some(Contact::Wall) => (SPARK, 0.16),
            _ if is_splashing(world, player) => (WATER, 0.6),
            _ if self.car.is_off_road() => {
                (world.theme(road.theme_at(player.distance_m).to).ground[0].mix(WHITE, 0.45), 0.7)
            }
            Surface::Dirt => (DIRT, 0.6),
            Surface::Boost => (FLAME, 0.4),
            Surface::Asphalt | Surface::Ice => return Vec::new(),
        };
        let lateral_m = road.frame_at(player.distance_m).lateral_m(player.offset);
        let place = |Speck { age, right_m, up_m }| {
            road.frame_at(player.distance_m - 0.1 - age * 0.5).point(lateral_m + right_m) + DVec3::Y * up_m
        };
        Spray { colour, size_m, opacity: 0.8 }.particles(0, HALF_WIDTH_M, time_s, place).collect()
    }
}

/// Traffic jumps only for looks: to the rules it is still on the road.
fn lift_over_ramps(traffic: &mut [Actor], world: &World) {
    let ramps: Vec<_> = ramps(world).collect();
    for car in traffic {
        let met = ramps.iter().filter(|ramp| ramp.is_level_with(car.pose.position));
        let heights_m = met.map(|ramp| ramp.arc_at(on_map(car.pose.position), car.speed_mps));
        car.pose.position.y += heights_m.fold(0.0, f64::max);
    }
}
