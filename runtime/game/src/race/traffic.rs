//! Traffic in a race. It keeps to the road by the arcade game's rules, and racers meet it as rows of discs.

use chicane_world::maths::on_map;
use glam::DVec2;

use super::Track;
use super::bot::{Obstacle, ObstacleKind};
use super::bump::Overlap;
use super::racer::Racer;
use crate::Venue;
use crate::arcade::traffic::{self, Traffic, TrafficCar};

/// The longest vehicle's tail is within this of its nose.
const LONGEST_M: f64 = 14.0;
/// How far ahead a bot looks for traffic.
const SIGHT_S: f64 = 3.0;

pub(super) fn step(traffic: &mut Traffic, venue: &Venue, racers: &[Racer]) {
    if traffic.cars().is_empty() {
        return;
    }
    let (road, radius_m) = (&venue.world.road, venue.world.level.settings.car.radius_m);
    let obstacles = racers.iter().filter(|racer| racer.is_racing()).map(|racer| traffic::Obstacle {
        distance_m: road.wrap(racer.on_road.distance_m - radius_m),
        lateral_m: racer.on_road.lateral_m,
        speed_mps: racer.car.forward_mps().max(0.0),
        half_width_m: radius_m,
        length_m: 2.0 * radius_m,
    });
    traffic.step(&venue.world, &obstacles.collect::<Vec<_>>());
}

/// The vehicles that a racer's bot can see, each as its disc that is nearest the racer.
pub(super) fn near(traffic: &Traffic, venue: &Venue, track: &Track, racer: &Racer) -> impl Iterator<Item = Obstacle> {
    let (road, line) = (&venue.world.road, &track.line().path);
    within(traffic, venue, racer, LONGEST_M + racer.car.speed_mps() * SIGHT_S).map(move |(ahead_m, vehicle)| {
        let position = road.frame_at(racer.on_road.distance_m + ahead_m).point(vehicle.lateral_m);
        Obstacle {
            position,
            place: line.follow(on_map(position), line.leg_at(racer.progress.place.distance_m + ahead_m).0),
            speed_mps: vehicle.speed_mps,
            braking_mps2: 0.0,
            radius_m: vehicle.half_width_m,
            kind: ObstacleKind::Traffic,
        }
    })
}

/// How a racer overlaps a vehicle, if it does, and that vehicle's velocity.
pub(super) fn overlap(traffic: &Traffic, venue: &Venue, racer: &Racer) -> Option<(Overlap, DVec2)> {
    let radius_m = venue.world.level.settings.car.radius_m;
    within(traffic, venue, racer, radius_m).find_map(|(ahead_m, vehicle)| {
        let frame = venue.world.road.frame_at(racer.on_road.distance_m + ahead_m);
        let overlap = Overlap::between(&racer.car, frame.point(vehicle.lateral_m), radius_m + vehicle.half_width_m)?;
        Some((overlap, frame.forward() * vehicle.speed_mps))
    })
}

/// The vehicles from beside a racer to `reach_m` ahead, each with how far ahead its nearest disc is.
fn within<'a>(
    traffic: &'a Traffic,
    venue: &Venue,
    racer: &Racer,
    reach_m: f64,
) -> impl Iterator<Item = (f64, &'a TrafficCar)> + use<'a> {
    let road = &venue.world.road;
    let found = traffic.ahead_of(road.wrap(racer.on_road.distance_m - LONGEST_M), LONGEST_M + reach_m, road.length_m());
    found.map(|(tail_m, vehicle)| {
        let rearmost_m = tail_m - LONGEST_M + vehicle.half_width_m;
        let foremost_m = rearmost_m + vehicle.length_m - 2.0 * vehicle.half_width_m;
        (foremost_m.min(0.0).max(rearmost_m), vehicle)
    })
}
