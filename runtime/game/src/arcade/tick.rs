//! One tick of an arcade run.

use super::car::handling_on;
use chicane_world::World;
use chicane_world::road::Segment;

use super::along::wrapped;
use super::car::{Car, Controls, HALF_WIDTH_M, LENGTH_M};
use super::roadside::Beside;
use super::solids::Search;
use super::traffic::Obstacle;
use super::{Arcade, NOSE_M, goal_line_m, playable};
use crate::{Contact, Event, EventKind, Input, Rules, TICK_S, Venue};

/// The share of both cars' widths that has to overlap for them to collide.
const CAR_OVERLAP: f64 = 0.8;
/// The share of the way to the real steering that the sprite's pose moves in a tick.
const POSE_EASING: f64 = 0.3;

impl Arcade {
    /// `recorded` overrules the autopilot.
    pub(crate) fn play_tick(
        &mut self,
        venue: &Venue,
        input: Option<Input>,
        recorded: Option<Input>,
        events: &mut Vec<Event>,
    ) {
        let Ok(world) = playable(venue) else { return };
        let under = self.under(world);
        let was_resetting = self.input.reset;
        self.take_controls(world, input, recorded);
        if self.input.reset && !was_resetting {
            self.car = Car { offset: 0.0, speed_mps: 0.0, ..self.car };
            self.resets += 1;
            let (position, distance_m) = (self.pose(world).position, self.progress_m());
            events.push(Event { kind: EventKind::Reset, racer: 0, position, distance_m });
        }
        self.car_before = self.car;
        let (own, from_m) = (self.road(world), self.progress_m());
        let player = self.as_obstacle(world, under);
        match &mut self.additions.flow {
            Some(flow) => flow.step(world, self.tick, own.id, player),
            None => self.traffic.step(world, &[player]),
        }
        let contact = self.drive(world, under);
        self.change_road(world);

        let (car, position, distance_m) = (self.car, self.pose(world).position, self.progress_m());
        let mut announce = |kind| events.push(Event { kind, racer: 0, position, distance_m });
        if let Some(contact) = contact.filter(|_| contact != self.contact) {
            self.clock.wall_hits += u32::from(contact == Contact::Wall);
            announce(EventKind::Hit(contact));
        }
        if car.is_off_road() && !self.car_before.is_off_road() {
            announce(EventKind::OffRoad);
        }
        self.clock.tick(world, [from_m, distance_m], announce);
        if let Some(journey) = self.additions.journey.as_mut().filter(|_| self.clock.lap_ticks == 0) {
            journey.begin_lap();
        }
        self.contact = contact;
        self.tick += 1;
    }

    /// Measures the car from another road, if it has come onto one.
    fn change_road(&mut self, world: &World) {
        let road_before = self.road(world).id;
        let Some(journey) = &mut self.additions.journey else { return };
        journey.follow(world.network(), &mut self.car_before, &mut self.car);
        if self.road(world).id != road_before {
            self.clock.survey(world, self.road(world));
        }
    }

    fn take_controls(&mut self, world: &World, input: Option<Input>, recorded: Option<Input>) {
        self.by_player = input.is_some();
        self.input = match input {
            _ if self.is_over() => Input::new(0.0, 1.0, 0.0),
            Some(input) => input,
            None => {
                let mut autopilot = self.autopilot;
                let chosen = autopilot.input(self, world);
                self.autopilot = autopilot;
                recorded.unwrap_or(chosen)
            }
        };
        self.shown_steer += (self.input.steer() - self.shown_steer) * POSE_EASING;
    }

    fn as_obstacle(&self, world: &World, under: &Segment) -> Obstacle {
        Obstacle {
            distance_m: wrapped(world, &self.road(world).road, self.car.distance_m + NOSE_M - LENGTH_M),
            lateral_m: under.near.lateral_m(self.car.offset),
            speed_mps: self.car.speed_mps,
            half_width_m: HALF_WIDTH_M,
            length_m: LENGTH_M,
        }
    }

    /// Moves the car, and stops it at the first thing on its way. Nothing moves it back, so no line is crossed twice.
    fn drive(&mut self, world: &World, under: &Segment) -> Option<Contact> {
        let handling = &handling_on(world, under);
        let controls =
            Controls { throttle: self.input.throttle(), brake: self.input.brake(), steer: self.input.steer() };
        let own = self.road(world);
        let (road, from_m) = (&*own.road, self.car.distance_m);
        let scraped = match self.additions.jump.is_flying {
            true => self.car.fly(under, TICK_S),
            false => self.car.drive(controls, under, handling, TICK_S),
        };
        let beside = Beside::of(world, road, &self.car).filter(|_| !self.additions.jump.is_flying);
        let meets_barrier = beside.is_some_and(|beside| beside.act_on(&mut self.car, handling, TICK_S));
        let mut contact = (scraped || meets_barrier).then_some(Contact::Wall);
        let height_m = self.additions.jump.clearance_m();
        let (lateral_m, speed_mps) = (under.near.lateral_m(self.car.offset), self.car.speed_mps);
        let reach_m = self.car.distance_m - from_m + NOSE_M;
        let others = self.traffic_ahead(world, from_m, reach_m);
        let mut stop_at = |ahead_m: f64, slowed_mps: f64, touched| {
            self.car.distance_m = self.car.distance_m.min(from_m + (ahead_m - NOSE_M).max(0.0));
            self.car.speed_mps = self.car.speed_mps.min(slowed_mps);
            contact = Some(touched);
        };

        let search = Search { road, from_m, reach_m, lateral_m, aside_m: HALF_WIDTH_M, height_m };
        self.solids.each(world, search, |solid| {
            if (solid.lateral_m - lateral_m).abs() < solid.half_width_m + HALF_WIDTH_M {
                stop_at(solid.ahead_m, handling.crash_speed_mps, solid.contact);
            }
        });
        for other in others {
            let overlaps = (other.lateral_m - lateral_m).abs() < (other.half_width_m + HALF_WIDTH_M) * CAR_OVERLAP;
            if overlaps && other.speed_mps < speed_mps && height_m <= world.catalog[other.asset].height_m {
                // An oncoming car won't get out of the way, so the player is left the speed to slide round it.
                let behind_mps = other.speed_mps * other.speed_mps / speed_mps;
                let slowed_mps = if other.is_oncoming { handling.crash_speed_mps } else { behind_mps };
                stop_at(other.ahead_m, slowed_mps, Contact::Car);
            }
        }
        if !self.ignores_ramps && self.additions.jump.follow(world, road, self.car_before, &mut self.car) {
            contact = Some(Contact::Wall);
        }
        let ends_here = goal_line_m(world).is_some() && own.joins.is_none();
        if self.is_over() && ends_here && self.car.distance_m >= road.length_m() {
            self.car = Car { distance_m: from_m, speed_mps: 0.0, ..self.car };
        }
        self.car.distance_m = wrapped(world, road, self.car.distance_m);
        contact
    }
}
