//! Playing a race, and keeping what a test may ask about it.

use chicane_game::race::Race;
use chicane_game::{Contact, Driver, Event, EventKind, Input, RacerReport, Rules, Setup, StartPlace, Venue};

pub const BOTH: [Driver; 2] = [Driver::Ace, Driver::Learner];
/// No race in these tests is as long as this.
const MOST_TICKS: u64 = 200_000;

pub struct Run<'venue> {
    pub venue: &'venue Venue,
    pub race: Race,
    pub events: Vec<Event>,
}

pub fn bots(count: usize, driver: Driver, laps: u32) -> Setup {
    Setup { laps: Some(laps), ..Setup::with_bots(count, driver) }
}

pub fn under_way(driver: Driver, distance_m: f64, offset: f64, speed_mps: f64) -> Setup {
    in_file(1, driver, distance_m, offset, speed_mps)
}

/// Cars under way one behind another, the first at the back.
pub fn in_file(count: usize, driver: Driver, distance_m: f64, offset: f64, speed_mps: f64) -> Setup {
    Setup { place: StartPlace::OnRoad { distance_m, offset, speed_mps }, ..bots(count, driver, 1) }
}

impl<'venue> Run<'venue> {
    pub fn new(venue: &'venue Venue, setup: &Setup) -> Self {
        Self { venue, race: Race::start(venue, setup).unwrap(), events: Vec::new() }
    }

    pub fn step(&mut self, input: Option<Input>) {
        self.race.step(self.venue, input, &mut self.events);
        assert!(self.race.tick() < MOST_TICKS, "the race never ends");
    }

    pub fn hold(&mut self, input: Input, ticks: u32) {
        (0..ticks).for_each(|_| self.step(Some(input)));
    }

    pub fn finish(mut self) -> Self {
        while !self.race.is_over() {
            self.step(None);
        }
        self
    }

    /// Lets the bots drive until the first car is east of `x_m`, and shows `watch` every tick.
    pub fn drive_past(&mut self, x_m: f64, mut watch: impl FnMut(&Self)) {
        while self.car(0).pose.position.x < x_m {
            self.step(None);
            watch(self);
        }
    }

    pub fn cars(&self) -> Vec<RacerReport<'_>> {
        self.race.racers(self.venue)
    }

    pub fn car(&self, index: usize) -> RacerReport<'_> {
        self.cars().swap_remove(index)
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.events.iter().filter(|event| event.kind == kind).count()
    }

    pub fn hits(&self) -> usize {
        [Contact::Wall, Contact::Prop, Contact::Block].map(|contact| self.count(EventKind::Hit(contact))).iter().sum()
    }
}
