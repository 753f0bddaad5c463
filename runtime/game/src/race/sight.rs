//! What a bot has to go round, measured from the line that it follows.

use chicane_formats::Id;
use chicane_world::maths::on_map;
use glam::{DVec2, DVec3};

use super::blocks::BLOCK_RADIUS_M;
use super::bot::{Obstacle, ObstacleKind};
use super::track::{PathPosition, RacingLine};
use super::{Race, Track, traffic};
use crate::Venue;

/// What is measured from another line is seen from this far, if it is this close to the room of the bot's own.
const SIGHT_M: f64 = 200.0;
const BESIDE_M: f64 = 3.0;

/// A car or a dropped block, as it was when the tick began.
pub(super) struct Sight {
    /// Its place is on the line of the side road `line`, or else on the lap's.
    obstacle: Obstacle,
    line: Option<Id>,
    velocity: DVec2,
}

impl Race {
    /// The cars and dropped blocks that bots must go round.
    pub(super) fn sights(&self, venue: &Venue, track: &Track) -> Vec<Sight> {
        let mut sights = Vec::new();
        if self.racers.len() == 1 {
            return sights;
        }
        for (index, racer) in self.racers.iter().enumerate().filter(|(_, racer)| racer.is_solid()) {
            let ((line, place), velocity) = (racer.guide(track), racer.car.velocity);
            let obstacle = Obstacle {
                position: racer.car.position,
                place,
                speed_mps: velocity.dot(line.path.tangent(place.index)),
                radius_m: venue.world.level.settings.car.radius_m,
                kind: ObstacleKind::Racer { index, team: racer.team },
            };
            sights.push(Sight { obstacle, line: racer.trip().and_then(|trip| trip.plan.line), velocity });
        }
        for (_, block, team) in self.blocks.dropped() {
            let obstacle = Obstacle {
                position: block.pose.position,
                place: block.place,
                speed_mps: 0.0,
                radius_m: BLOCK_RADIUS_M,
                kind: ObstacleKind::Block { team },
            };
            sights.push(Sight { obstacle, line: None, velocity: DVec2::ZERO });
        }
        sights
    }

    /// Fills `seen` with those of `sights`, and the traffic, that the bot of the racer with this index may meet.
    pub(super) fn look(&self, index: usize, venue: &Venue, track: &Track, sights: &[Sight], seen: &mut Vec<Obstacle>) {
        let racer = &self.racers[index];
        seen.clear();
        if racer.trip().is_some_and(|trip| trip.is_by_its_box) {
            return;
        }
        let (line, own_place) = racer.guide(track);
        let own_line = racer.trip().and_then(|trip| trip.plan.line);
        for sight in sights {
            if sight.line == own_line {
                seen.push(sight.obstacle);
            } else if let Some(place) = place_by(line, own_place, sight.obstacle.position) {
                let speed_mps = sight.velocity.dot(line.path.tangent(place.index));
                seen.push(Obstacle { place, speed_mps, ..sight.obstacle });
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
