//! What a bot has to go round, measured from the line that it follows.

use chicane_formats::Id;
use chicane_world::maths::on_map;
use glam::{DVec2, DVec3};

use super::blocks::BLOCK_RADIUS_M;
use super::bot::{Obstacle, ObstacleKind};
use super::racer::Racer;
use super::track::{PathPosition, RacingLine};
use super::{Race, Track, traffic};
use crate::{TICK_RATE, Venue};

/// What is measured from another line is seen from this far, if it is this close to the room of the bot's own.
const SIGHT_M: f64 = 200.0;
const BESIDE_M: f64 = 3.0;
/// A bot heeds this many of the cars that are up to speed ahead of it, and this many behind. They hide the rest.
const HEEDED_AHEAD: usize = 4;
const HEEDED_BEHIND: usize = 2;
/// A car is up to speed above this, or above half of what is planned for its place. So is any just after the start.
const UP_TO_SPEED_MPS: f64 = 8.0;
const GETAWAY_TICKS: u64 = 4 * TICK_RATE as u64;

/// A car or a dropped block, as it was when the tick began.
struct Sight {
    /// Its place is on the line of the side road `line`, or else on the lap's.
    obstacle: Obstacle,
    line: Option<Id>,
    velocity: DVec2,
}

/// All that bots must go round in one tick.
#[derive(Default)]
pub(super) struct Sights {
    /// The cars that are up to speed on the lap's line, in order along it, each with its racer's index.
    flowing: Vec<(usize, Sight)>,
    /// The other cars, and the blocks.
    others: Vec<(Option<usize>, Sight)>,
}

impl Sights {
    /// Those that the racer with this index heeds, when it is `line_m` along the lap's line.
    fn near(&self, index: usize, line_m: f64) -> impl Iterator<Item = &Sight> {
        let count = self.flowing.len();
        let next = self.flowing.partition_point(|(_, sight)| sight.obstacle.place.distance_m < line_m);
        let first = (next + count * HEEDED_BEHIND - HEEDED_BEHIND.min(count)).checked_rem(count).unwrap_or(0);
        let (before, from_first) = self.flowing.split_at(first);
        let flowing = from_first.iter().chain(before).filter(move |(racer, _)| *racer != index);
        let others = self.others.iter().filter(move |(racer, _)| *racer != Some(index));
        flowing.take(HEEDED_BEHIND + HEEDED_AHEAD).map(|(_, sight)| sight).chain(others.map(|(_, sight)| sight))
    }
}

impl Race {
    pub(super) fn sights(&self, venue: &Venue, track: &Track) -> Sights {
        let mut sights = Sights::default();
        if self.racers.len() == 1 {
            return sights;
        }
        sights.flowing.reserve(self.racers.len());
        for (index, racer) in self.racers.iter().enumerate().filter(|(_, racer)| racer.is_solid()) {
            match self.sight_of(racer, venue, track) {
                (sight, true) if sight.line.is_none() => sights.flowing.push((index, sight)),
                (sight, _) => sights.others.push((Some(index), sight)),
            }
        }
        sights.flowing.sort_by(|(_, a), (_, b)| a.obstacle.place.distance_m.total_cmp(&b.obstacle.place.distance_m));
        for (_, block, team) in self.blocks.dropped() {
            let obstacle = Obstacle {
                position: block.pose.position,
                place: block.place,
                speed_mps: 0.0,
                braking_mps2: 0.0,
                radius_m: BLOCK_RADIUS_M,
                kind: ObstacleKind::Block { team },
            };
            sights.others.push((None, Sight { obstacle, line: None, velocity: DVec2::ZERO }));
        }
        sights
    }

    /// With whether it is up to speed.
    fn sight_of(&self, racer: &Racer, venue: &Venue, track: &Track) -> (Sight, bool) {
        let ((line, place), velocity, car) = (racer.guide(track), racer.car.velocity, &venue.world.level.settings.car);
        let speed_mps = velocity.dot(line.path.tangent(place.index));
        let is_up_to_speed = speed_mps > UP_TO_SPEED_MPS.min(line.speeds_mps[place.index] / 2.0)
            || (self.green_tick > 0 && self.tick < self.green_tick + GETAWAY_TICKS);
        let obstacle = Obstacle {
            position: racer.car.position,
            place,
            speed_mps,
            braking_mps2: racer.input.brake() * racer.car.limits(car).grip_mps2,
            radius_m: car.radius_m,
            kind: ObstacleKind::Racer {
                team: racer.team,
                stance: racer.bot.stance().filter(|_| is_up_to_speed && !racer.by_player),
            },
        };
        (Sight { obstacle, line: racer.trip().and_then(|trip| trip.plan.line), velocity }, is_up_to_speed)
    }

    /// Fills `seen` with those of `sights`, and the traffic, that the bot of the racer with this index may meet.
    pub(super) fn look(&self, index: usize, venue: &Venue, track: &Track, sights: &Sights, seen: &mut Vec<Obstacle>) {
        let racer = &self.racers[index];
        seen.clear();
        if racer.trip().is_some_and(|trip| trip.is_by_its_box) {
            return;
        }
        let (line, own_place) = racer.guide(track);
        let own_line = racer.trip().and_then(|trip| trip.plan.line);
        for sight in sights.near(index, racer.progress.place.distance_m) {
            if sight.line == own_line {
                seen.push(sight.obstacle);
            } else if let Some(place) = place_by(line, own_place, sight.obstacle.position) {
                let speed_mps = sight.velocity.dot(line.path.tangent(place.index));
                let mut obstacle = Obstacle { place, speed_mps, ..sight.obstacle };
                if let ObstacleKind::Racer { stance, .. } = &mut obstacle.kind {
                    *stance = None;
                }
                seen.push(obstacle);
            }
        }
        for vehicle in traffic::near(&self.traffic, venue, track, racer) {
            let place =
                if own_line.is_some() { place_by(line, own_place, vehicle.position) } else { Some(vehicle.place) };
            seen.extend(place.map(|place| Obstacle { place, ..vehicle }));
        }
    }
}

/// The place on `line` of something that is near a bot at `from`. `None` if it is out of the way, as on another road.
fn place_by(line: &RacingLine, from: PathPosition, position: DVec3) -> Option<PathPosition> {
    let map = on_map(position);
    let gap = map - line.path.map(from.index);
    if gap.length() > SIGHT_M {
        return None;
    }
    let guess_m = from.distance_m + gap.dot(line.path.tangent(from.index));
    let place = line.path.follow(map, line.path.leg_at(guess_m).0);
    let [left_m, right_m] = line.ribs[place.index].room_m;
    let is_level = on_map(line.beside(place.distance_m, place.lateral_m)).distance(map) < BESIDE_M;
    (is_level && (left_m - BESIDE_M..right_m + BESIDE_M).contains(&place.lateral_m)).then_some(place)
}
