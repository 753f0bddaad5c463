//! What happens when the balloon's disc meets another.

use chicane_formats::{BalloonSettings, FlightKind};
use chicane_world::flight::Plane;
use glam::DVec2;

use super::sparks::Burst;
use super::{Flight, GRACE_S, rules};
use crate::{Contact, Event, EventKind, TICK_S, Venue};

/// A magnet draws in the cans within this distance.
const MAGNET_REACH_M: f64 = 28.0;
/// How fast it draws them, over and above the balloon's own speed.
const MAGNET_PULL_MPS: f64 = 25.0;

impl Flight {
    pub(super) fn collide(&mut self, venue: &Venue, events: &mut Vec<Event>) {
        let rules = rules(venue);
        let (balloon, step) = (self.place(), self.velocity_mps * TICK_S);
        let pull_m = (self.velocity_mps.y + MAGNET_PULL_MPS) * TICK_S;
        let mut room = rules.load_limit.saturating_sub(self.status.load);
        let mut touched = Vec::new();
        for (place, item) in self.stream.items_mut().filter(|(_, item)| !item.spent) {
            let (kind, reach_m) = (item.marker.kind, item.marker.radius_m + rules.radius_m);
            let wanted = match kind {
                FlightKind::Can => room > 0,
                FlightKind::DropZone => room < rules.load_limit,
                FlightKind::Obstacle => self.grace_s == 0.0,
                _ => true,
            };
            if wanted && closest_approach_m(place - balloon, step) < reach_m {
                item.spent = true;
                room -= u32::from(kind == FlightKind::Can);
                touched.push((kind, place));
            } else if kind == FlightKind::DropZone && place.y < -reach_m {
                item.spent = true;
                if wanted {
                    self.status.streak = 0;
                }
            } else if kind == FlightKind::Can
                && wanted
                && self.status.has(FlightKind::Magnet)
                && place.distance(balloon) < MAGNET_REACH_M
            {
                item.marker.centre += (balloon - place).clamp_length_max(pull_m);
            }
        }
        for (kind, place) in touched {
            let position = Plane::of(&venue.world.level).to_world(place);
            let happened =
                self.touch(kind, rules).into_iter().chain(self.is_newly_over(kind).then_some(EventKind::GameOver));
            events.extend(happened.map(|kind| Event { kind, racer: 0, position, distance_m: self.flown_m }));
            self.bursts.push(Burst { kind, right_m: place.x, tick: self.tick });
            if self.status.lives == 0 {
                break;
            }
        }
    }

    fn is_newly_over(&self, touched: FlightKind) -> bool {
        touched == FlightKind::Obstacle && self.status.lives == 0
    }

    fn touch(&mut self, kind: FlightKind, rules: &BalloonSettings) -> Option<EventKind> {
        match kind {
            FlightKind::Can => {
                self.status.load += 1;
                Some(EventKind::Pickup)
            }
            FlightKind::DropZone => self.drop_load(rules),
            FlightKind::Cloud => {
                self.mist.gather();
                None
            }
            FlightKind::Obstacle => self.hit(),
            FlightKind::Magnet | FlightKind::Shield | FlightKind::DoubleScore => {
                self.status.timer(kind).into_iter().for_each(|left_s| *left_s = left_s.max(rules.bonus_s));
                Some(EventKind::Pickup)
            }
        }
    }

    fn drop_load(&mut self, rules: &BalloonSettings) -> Option<EventKind> {
        let status = &mut self.status;
        let cans = Some(std::mem::take(&mut status.load)).filter(|&cans| cans > 0)?;
        let doubling = if status.has(FlightKind::DoubleScore) { 2 } else { 1 };
        let points = cans * rules.can_points * status.multiplier() * doubling;
        status.score = status.score.saturating_add(points);
        status.streak += 1;
        status.last_drop = Some((points, self.tick));
        Some(EventKind::Score(points))
    }

    /// A shield bursts the obstacle, at no cost.
    fn hit(&mut self) -> Option<EventKind> {
        if self.status.has(FlightKind::Shield) || self.grace_s > 0.0 {
            return None;
        }
        self.status.lives -= 1;
        (self.status.streak, self.grace_s, self.contact) = (0, GRACE_S, Some(Contact::Prop));
        Some(EventKind::Hit(Contact::Prop))
    }
}

/// How near the balloon came, during its last `step`, to what now lies at `away`. So no speed can skip a disc.
fn closest_approach_m(away: DVec2, step: DVec2) -> f64 {
    let back = (-away.dot(step) / step.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (away + step * back).length()
}
