//! One tick of a race, as a list of steps.

use chicane_world::Pose;
use chicane_world::maths::at_height;
use glam::DVec2;

use super::blocks::BLOCK_RADIUS_M;
use super::bot::{Duty, Plan};
use super::bump::Overlap;
use super::footing::Footing;
use super::racer::Racer;
use super::{Race, Track, motion, traffic};
use crate::{Contact, Event, EventKind, Input, Venue};

/// How far behind its car a block lands, in the car's radii.
const DROP_BEHIND: f64 = 1.0;

impl Race {
    /// A racer's entry in `recorded`, if it has one, overrules its bot.
    pub(crate) fn play_tick(
        &mut self,
        venue: &Venue,
        input: Option<Input>,
        recorded: &[Input],
        events: &mut Vec<Event>,
    ) {
        let Some(track) = venue.track.as_deref() else { return };
        self.tick += 1;
        self.racers[0].by_player = input.is_some();
        if self.tick <= self.green_tick {
            self.racers[0].input = input.unwrap_or_default();
            return;
        }
        for racer in &mut self.racers {
            racer.car.slip = 1.0 - venue.world.climate().grip_at(racer.car.map());
        }
        self.take_controls(venue, track, input, recorded, events);
        traffic::step(&mut self.traffic, venue, &self.racers);
        for racer in &mut self.racers {
            racer.begin_tick();
            racer.car.drive(racer.input, &venue.world.level.settings.car);
            if let Some(trip) = &racer.whereabouts.trip {
                trip.restrain(track, &mut racer.car);
            }
        }
        let pairs = self.close_pairs(2.0 * venue.world.level.settings.car.radius_m);
        for index in 0..self.racers.len() {
            let others = pairs.iter().filter(|pair| pair[0] == index).map(|pair| pair[1]);
            let push = self.bump(index, others, venue, events);
            self.move_car(index, push, track, events);
        }
        self.rank(track, events);
    }

    fn take_controls(
        &mut self,
        venue: &Venue,
        track: &Track,
        player: Option<Input>,
        recorded: &[Input],
        events: &mut Vec<Event>,
    ) {
        let (sights, mut obstacles) = (self.sights(venue, track), Vec::new());
        for index in 0..self.racers.len() {
            let racer = &mut self.racers[index];
            let input = match player {
                Some(input) if index == 0 && racer.progress.finished_at.is_none() => {
                    racer.retired = false;
                    racer.bot.stand_by();
                    input
                }
                _ if self.tick <= racer.launch_tick || racer.retired => {
                    recorded.get(index).copied().unwrap_or_default()
                }
                _ if racer.is_in_its_box() => {
                    racer.bot.stand_by();
                    recorded.get(index).copied().unwrap_or_default()
                }
                _ => {
                    let mut bot = std::mem::take(&mut racer.bot);
                    self.look(index, venue, track, &sights, &mut obstacles);
                    let duty = Duty::of(&self.racers, index, track);
                    let input =
                        bot.drive(&self.racers[index].view(index, venue, track, &obstacles, &self.blocks, duty)).0;
                    self.racers[index].bot = bot;
                    recorded.get(index).copied().unwrap_or(input)
                }
            };
            let racer = &mut self.racers[index];
            let pressed = input.action && !racer.input.action;
            racer.input = input;
            if input.reset && racer.ghost_ticks == 0 && !racer.is_in_its_box() {
                events.push(racer.event(index, EventKind::Reset));
                racer.reset(track);
            }
            self.use_block(index, pressed, venue, track, events);
        }
    }

    fn use_block(&mut self, index: usize, pressed: bool, venue: &Venue, track: &Track, events: &mut Vec<Event>) {
        let racer = &self.racers[index];
        let car = &racer.car;
        if pressed && car.footing.is_some() {
            let behind = -car.facing * DROP_BEHIND * venue.world.level.settings.car.radius_m;
            let position = car.position + at_height(behind, car.gradient.dot(behind));
            if self.blocks.put_down(
                index,
                racer.team,
                Pose { position, ..car.pose() },
                track,
                racer.progress.place.index,
            ) {
                return;
            }
        }
        if racer.is_racing() && self.blocks.pick_up(index, car.position, pressed.then_some(racer.team)) {
            events.push(racer.event(index, EventKind::Pickup));
        }
    }

    /// The cars that began the tick within `reach_m` of each other, as indices both ways round, in order.
    fn close_pairs(&self, reach_m: f64) -> Vec<[usize; 2]> {
        /// Few roads run square to this.
        const AXIS: DVec2 = DVec2::new(0.8, 0.6);
        let mut pairs = Vec::new();
        if self.racers.len() == 1 {
            return pairs;
        }
        let mut places: Vec<(DVec2, usize)> =
            self.racers.iter().map(|racer| AXIS.rotate(racer.car.map())).zip(0..).collect();
        places.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
        for (order, &(place, index)) in places.iter().enumerate() {
            let level = places[order + 1..].iter().take_while(|(other, _)| other.x - place.x <= reach_m);
            for &(_, other) in level.filter(|(other, _)| (other.y - place.y).abs() <= reach_m) {
                pairs.extend([[index, other], [other, index]]);
            }
        }
        pairs.sort_unstable();
        pairs
    }

    /// Bounces a car off whatever moves or can be moved. Returns how far it must shift to be clear.
    fn bump(
        &mut self,
        index: usize,
        others: impl Iterator<Item = usize>,
        venue: &Venue,
        events: &mut Vec<Event>,
    ) -> DVec2 {
        let radius_m = venue.world.level.settings.car.radius_m;
        let mut push = DVec2::ZERO;
        if !self.racers[index].is_solid() {
            return push;
        }
        for other in others {
            let (car, rival) = (&self.racers[index].car, &self.racers[other]);
            // Where the rival was before this tick moved it, so that both cars see the same overlap.
            let overlap = Overlap::between(car, rival.pose_before.position, 2.0 * radius_m);
            if let Some(overlap) = overlap.filter(|_| rival.is_solid()) {
                push += overlap.away * overlap.depth_m / 2.0;
                if other > index {
                    let shared = overlap.rebound(car, rival.car.velocity) / 2.0;
                    self.racers[index].car.velocity += shared;
                    self.racers[other].car.velocity -= shared;
                }
                self.touch(index, Contact::Car, events);
            }
        }
        if let Some((overlap, velocity)) = traffic::overlap(&self.traffic, venue, &self.racers[index]) {
            push += self.bounce_off(index, overlap, velocity);
            self.touch(index, Contact::Car, events);
        }
        let racer = &self.racers[index];
        let struck = self.blocks.dropped().filter(|(.., team)| *team != racer.team).find_map(|(number, block, _)| {
            Some((number, Overlap::between(&racer.car, block.pose.position, radius_m + BLOCK_RADIUS_M)?))
        });
        if let Some((number, overlap)) = struck {
            push += self.bounce_off(index, overlap, DVec2::ZERO);
            if self.touch(index, Contact::Block, events) {
                self.blocks.take_hit(number);
            }
        }
        push
    }

    fn bounce_off(&mut self, index: usize, overlap: Overlap, velocity: DVec2) -> DVec2 {
        let car = &mut self.racers[index].car;
        car.velocity += overlap.rebound(car, velocity);
        overlap.away * overlap.depth_m
    }

    fn touch(&mut self, index: usize, contact: Contact, events: &mut Vec<Event>) -> bool {
        let racer = &mut self.racers[index];
        let is_new = racer.touch(contact);
        if is_new && racer.is_racing() {
            events.push(racer.event(index, EventKind::Hit(contact)));
        }
        is_new
    }

    /// Whether a car that has been by its box is still inside another, in the lane. It must not turn solid there.
    fn is_passing_through(&self, index: usize, track: &Track) -> bool {
        let (racer, radius_m) = (&self.racers[index], track.course().world.level.settings.car.radius_m);
        let is_touching = |(other, rival): (usize, &Racer)| {
            other != index && rival.is_racing() && rival.car.position.distance(racer.car.position) < 2.0 * radius_m
        };
        racer.trip().is_some_and(|trip| trip.is_by_its_box && !trip.is_on_lap(track))
            && self.racers.iter().enumerate().any(is_touching)
    }

    fn move_car(&mut self, index: usize, push: DVec2, track: &Track, events: &mut Vec<Event>) {
        let racer = &mut self.racers[index];
        let from = racer.car.position;
        if let Some(wall) = motion::advance(&mut racer.car, push, track.course()) {
            racer.felt.wall = Some(wall.away);
            self.touch(index, wall.contact, events);
        }
        let stays_unsolid = self.is_passing_through(index, track);
        let racer = &mut self.racers[index];
        let mut happened = Vec::new();
        let tell = |kind| happened.push(kind);
        if racer.trip().is_some() {
            racer.roam(track, from, index, self.tick, self.laps, tell);
            if let Some(trip) = &mut racer.whereabouts.trip {
                trip.is_by_its_box |= stays_unsolid;
            }
            Plan::revise(racer, track, index, self.tick, self.laps);
        } else {
            racer.on_road = track.course().world.road.follow(racer.car.map(), racer.on_road.segment);
            racer.progress.advance(track, [from, racer.car.position], None, self.tick, self.laps, tell);
        }
        let here = racer.event(index, EventKind::Checkpoint);
        events.extend(happened.into_iter().map(|kind| Event { kind, ..here }));
        racer.watch_for_trouble(track);

        let off_road = racer.car.footing.map_or(racer.whereabouts.off_road, Footing::is_off_track);
        if off_road && !racer.whereabouts.off_road && racer.is_racing() {
            racer.felt.wall = Some(racer.towards_line(track));
            events.push(Event { kind: EventKind::OffRoad, ..here });
        }
        racer.whereabouts.off_road = off_road;
        if racer.is_racing() && motion::has_sunk(&racer.car, track.course()) {
            events.push(Event { kind: EventKind::Reset, ..here });
            racer.reset(track);
        }
    }
}
