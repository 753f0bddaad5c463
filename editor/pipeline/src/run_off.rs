//! How much clear ground each turn has for a car that fails to make it, and how much that car needs.

use chicane_game::race::{RacingLine, stopping_mps2};
use chicane_world::World;
use chicane_world::course::{Collision, Hit, Part};
use chicane_world::maths::{at_height, on_map};
use chicane_world::road::{Road, RoadPosition, Turn};
use glam::{DVec2, DVec3};

/// A car that leaves has the speed that it had this far back, as if it had braked that much too late.
const LATE_M: f64 = 30.0;
/// A car may leave wherever it corners with more than this share of its grip.
const LEAVING_GRIP_SHARE: f64 = 0.4;
/// A turn's departures are those from this far before it to this far after.
const TURN_MARGIN_M: f64 = 20.0;
/// A leaving car is followed in steps of this, and no further than that.
pub(crate) const STEP_M: f64 = 2.0;
pub(crate) const FARTHEST_M: f64 = 400.0;

/// One turn's run-off, where it has the smallest share of what it needs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunOff {
    /// The turn's number, from 1.
    pub number: usize,
    /// The turn itself.
    pub turn: Turn,
    /// From the road's edge to the first solid thing, in the direction that a car would leave. At most 400 m.
    pub clear_m: f64,
    /// What that car needs to stop on that ground. 0 where no car is near its limit.
    pub needed_m: f64,
    /// The way that car goes, if one may leave.
    pub departure: Option<Departure>,
}

/// A car that goes straight on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Departure {
    /// Where it stops turning.
    pub from: DVec3,
    /// Where it comes to rest, or is stopped.
    pub to: DVec3,
    /// What it runs into before it can stop, and at what speed.
    pub crash: Option<(Hit, f64)>,
}

impl RunOff {
    /// Whether it has at least this share of what it needs.
    pub fn has(&self, share: f64) -> bool {
        self.clear_m >= self.needed_m * share
    }
}

/// The ace at one point of its line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    pub place: RoadPosition,
    pub position: DVec3,
    pub direction: DVec2,
    pub speed_mps: f64,
    /// In 1/m. Positive turns right.
    pub curvature: f64,
    /// The speed at which it would go straight on from here, if it is cornering hard enough to.
    pub leaving_mps: Option<f64>,
}

/// Each point of `line` that is on `road`, in order of distance along that.
pub(crate) fn passes(world: &World, road: &Road, line: &RacingLine) -> Vec<Pass> {
    let (points, speeds_mps) = (line.path.points(), &line.speeds_mps);
    let count = points.len();
    let spacing_m = line.path.length_m() / count as f64;
    let back = |index: usize, steps: usize| {
        if line.path.is_closed() { (index + count - steps % count) % count } else { index.saturating_sub(steps) }
    };
    let (mut passes, mut segment) = (Vec::new(), None);
    for (index, &position) in points.iter().enumerate() {
        let followed = segment.map(|segment| road.follow(on_map(position), segment));
        let Some(place) = followed.or_else(|| road.nearest(on_map(position))) else { break };
        let is_on = place.offset.abs() <= 1.0
            && road.frame_at(place.distance_m).map().distance(on_map(position)) < place.lateral_m.abs() + 1.0;
        segment = Some(place.segment).filter(|_| is_on);
        let direction = line.path.tangent(index);
        let curvature = line.path.tangent(back(index, 2)).perp_dot(direction) / (2.0 * spacing_m);
        let speed_mps = speeds_mps[index];
        let is_hard = speed_mps * speed_mps * curvature.abs() > LEAVING_GRIP_SHARE * world.car_at_worst().grip_mps2;
        let leaving_mps = is_hard.then(|| speed_mps.max(speeds_mps[back(index, (LATE_M / spacing_m) as usize)]));
        passes.extend(is_on.then_some(Pass { place, position, direction, speed_mps, curvature, leaving_mps }));
    }
    passes.sort_by(|a, b| a.place.distance_m.total_cmp(&b.place.distance_m));
    passes
}

/// The run-off of each turn of a world's own road, for a car on `line`.
pub fn run_offs(world: &World, collision: &Collision, line: &RacingLine) -> Vec<RunOff> {
    let road = &world.road;
    let passes = passes(world, road, line);
    road.turns()
        .into_iter()
        .zip(1..)
        .map(|(turn, number)| run_off_of(world, collision, (number, turn), &passes))
        .collect()
}

/// The passes from which a car may leave a turn.
pub(crate) fn passes_in(road: &Road, turn: Turn, passes: &[Pass]) -> Vec<Pass> {
    let (from_m, to_m) = (turn.start_m - TURN_MARGIN_M, turn.start_m + turn.length_m + TURN_MARGIN_M);
    let laps_m = if road.is_closed() { &[-road.length_m(), 0.0, road.length_m()][..] } else { &[0.0] };
    let index_at = |distance_m: f64| passes.partition_point(|pass| pass.place.distance_m < distance_m);
    let near = laps_m.iter().flat_map(|lap_m| &passes[index_at(from_m + lap_m)..index_at(to_m + lap_m)]);
    near.filter(|pass| pass.curvature * turn.turn_deg > 0.0).copied().collect()
}

pub(crate) fn run_off_of(
    world: &World,
    collision: &Collision,
    (number, turn): (usize, Turn),
    passes: &[Pass],
) -> RunOff {
    let departures =
        passes_in(&world.road, turn, passes).into_iter().step_by(2).filter_map(|pass| leave(world, collision, &pass));
    let worst = departures.min_by(|(a, _), (b, _)| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    let [clear_m, needed_m] = worst.map_or([FARTHEST_M, 0.0], |(lengths_m, _)| lengths_m);
    RunOff { number, turn, clear_m, needed_m, departure: worst.map(|(_, departure)| departure) }
}

/// The clear ground and the ground that is needed, from where a car that goes straight on leaves the road.
fn leave(world: &World, collision: &Collision, pass: &Pass) -> Option<([f64; 2], Departure)> {
    let car = &world.car_at_worst();
    let (mut position, mut speed_mps) = (pass.position, pass.leaving_mps?);
    let (mut off_m, mut needed_m) = (0.0, None);
    let mut departure = Departure { from: position, to: position, crash: None };
    for _ in 0..(FARTHEST_M / STEP_M) as usize {
        let ahead = position + at_height(pass.direction * STEP_M, 0.0);
        let ground = collision.ground(ahead);
        let ahead = ahead.with_y(ground.height_m);
        let slowing_mps2 = stopping_mps2(&ground, car, speed_mps);
        if let Some(hit) = collision.sweep(position, ahead, 0.1) {
            // It would have needed more of the last ground that it crossed.
            let to_stop_m = speed_mps * speed_mps / (2.0 * stopping_mps2(&collision.ground(position), car, speed_mps));
            if needed_m.is_none() {
                (departure.to, departure.crash) = (hit.position, Some((hit, speed_mps)));
            }
            return Some(([off_m + hit.distance_m, needed_m.unwrap_or(off_m + to_stop_m)], departure));
        }
        let to_stop_m = speed_mps * speed_mps / (2.0 * slowing_mps2);
        if off_m > 0.0 || ground.part != Part::Road {
            departure.to = if needed_m.is_none() { ahead } else { departure.to };
            needed_m = needed_m.or((to_stop_m <= STEP_M).then_some(off_m + to_stop_m));
            speed_mps = (speed_mps * speed_mps - 2.0 * slowing_mps2 * STEP_M).max(0.0).sqrt();
            off_m += STEP_M;
        }
        position = ahead;
    }
    Some(([FARTHEST_M, needed_m?], departure))
}
