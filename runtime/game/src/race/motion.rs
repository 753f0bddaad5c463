//! Moves a car through the course: along walls, over the ground and through the air.

use chicane_world::course::{Course, Part};
use chicane_world::maths::{at_height, on_map};
use glam::{DVec2, DVec3};

use super::car::{Car, FALL_MPS2};
use super::footing::Footing;
use super::ground::Underfoot;
use crate::{Contact, TICK_S};

/// The wheels keep their grip until the car is this far above the ground.
const SUSPENSION_M: f64 = 0.25;
/// The share of the speed into a wall that comes back as a bounce.
const BOUNCE: f64 = 0.15;
/// Speed along a wall that is lost for each unit of speed into it.
const WALL_FRICTION: f64 = 1.0;
/// The share of its speed that a car loses in each tick that it scrapes a wall, so that riding one never pays.
const SCRAPE: f64 = 0.025;
/// A car that gets less than this share of its way along a wall is being held by something else.
const HELD_SHARE: f64 = 0.5;
/// A move along a cliff that rises less than this is level.
const LEVEL_M: f64 = 0.002;
const LONGEST_SHAKE_S: f64 = 1.5;
/// A car this far under water is fetched back.
const SUNK_M: f64 = 1.0;

/// A touch of something that doesn't move.
pub(super) struct Knock {
    pub contact: Contact,
    /// The unit map vector out of it.
    pub away: DVec2,
}

/// Moves a car by a tick of its velocity, and by `push`.
pub(super) fn advance(car: &mut Car, push: DVec2, course: &Course) -> Option<Knock> {
    let (from, settings) = (car.position, &course.world.level.settings);
    car.climb_mps -= FALL_MPS2 * TICK_S;
    let way = at_height(car.velocity * TICK_S + push, car.climb_mps * TICK_S);
    let slide = course.collision.slide(from, from + way, settings.car.radius_m);
    let mut knock = slide.hit.map(|hit| Knock {
        contact: if hit.part == Part::Prop { Contact::Prop } else { Contact::Wall },
        away: on_map(hit.normal),
    });
    // A falling car must not drop through a floor that it began the tick above.
    let ground_at = |map| Underfoot::at(course, at_height(map, from.y.max(slide.position.y)));
    let (mut position, mut ground) = (slide.position, ground_at(on_map(slide.position)));
    if is_cliff(&ground, car, course) && ground.height_m > position.y {
        let away = -ground.gradient.normalize_or(car.facing);
        knock = Some(Knock { contact: Contact::Wall, away });
        position = along_cliff(course, from, glancing(on_map(position - from), away)).with_y(position.y);
        ground = ground_at(on_map(position));
    }
    if let Some(knock) = &knock {
        let before_mps = car.speed_mps();
        let kept = free_share(on_map(way), on_map(position - from), knock.away);
        car.velocity = rebound(car.velocity, knock.away) * kept;
        // The car is held back for as long as braking would have taken, so that a wall is no brake.
        car.shaken_s = (car.shaken_s + (before_mps - car.speed_mps()) / settings.car.grip_mps2).min(LONGEST_SHAKE_S);
    }
    car.position = position;
    land(car, &ground);
    knock
}

/// A car put down on whatever is beneath it.
pub(super) fn settled(mut car: Car, course: &Course) -> Car {
    let ground = Underfoot::at(course, car.position);
    (car.position.y, car.climb_mps) = (ground.height_m, f64::MIN);
    land(&mut car, &ground);
    car
}

pub(super) fn has_sunk(car: &Car, course: &Course) -> bool {
    let surface_m = course.world.level.settings.terrain.water_level_m;
    car.footing == Some(Footing::Grass)
        && car.position.y < surface_m - SUNK_M
        && course.world.terrain.is_water(car.map())
}

/// Land that is too steep to drive up stops a car as a wall does.
fn is_cliff(ground: &Underfoot, car: &Car, course: &Course) -> bool {
    ground.footing == Footing::Grass
        && ground.gradient.dot(car.velocity) > 0.0
        && !course.navmesh.is_drivable(at_height(-ground.gradient, 1.0).normalize())
}

/// Where a car gets to by sliding along the foot of a cliff. In a cleft, that is nowhere.
fn along_cliff(course: &Course, from: DVec3, way: DVec2) -> DVec3 {
    let to =
        course.collision.slide(from, from + at_height(way, 0.0), course.world.level.settings.car.radius_m).position;
    let ground = course.collision.ground(to);
    let climbs_cliff = !course.navmesh.is_drivable(ground.normal) && ground.height_m > from.y + LEVEL_M;
    if climbs_cliff { from } else { to }
}

/// What is left of `way` along a face.
fn glancing(way: DVec2, away: DVec2) -> DVec2 {
    way - away * way.dot(away).min(0.0)
}

/// How much of its speed is left to a car that meant to go `way`, met a face, and has `moved`.
///
/// One face only turns a car. A second may hold it where it is, and then it has no speed to keep.
fn free_share(way: DVec2, moved: DVec2, away: DVec2) -> f64 {
    let along = glancing(way, away);
    if along == DVec2::ZERO {
        return 1.0;
    }
    let made_good = moved.dot(along) / along.length_squared();
    if made_good < HELD_SHARE { made_good.max(0.0) } else { 1.0 }
}

fn rebound(velocity: DVec2, away: DVec2) -> DVec2 {
    let into_mps = -velocity.dot(away);
    if into_mps <= 0.0 {
        return velocity;
    }
    let along = velocity + away * into_mps;
    let kept_mps = (along.length() * (1.0 - SCRAPE) - WALL_FRICTION * into_mps).max(along.length() / 4.0);
    along.normalize_or_zero() * kept_mps + away * into_mps * BOUNCE
}

fn land(car: &mut Car, ground: &Underfoot) {
    let clearance_m = car.position.y - ground.height_m;
    if clearance_m <= 0.0 {
        (car.position.y, car.climb_mps) = (ground.height_m, ground.gradient.dot(car.velocity));
    }
    car.footing = (clearance_m < SUSPENSION_M).then_some(ground.footing);
    if car.footing.is_some() {
        car.gradient = ground.gradient;
    }
}
