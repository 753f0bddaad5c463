//! A racer on a network of roads: how its place on a side road becomes a place in the race.

use chicane_formats::Id;
use chicane_world::maths::on_map;
use chicane_world::network::RoadPlace;
use chicane_world::road::RoadPosition;
use glam::DVec3;

use super::bot::Plan;
use super::progress::Aside;
use super::racer::Racer;
use super::track::{PathPosition, RacingLine, SideLine, Track};
use super::trip::Trip;
use crate::{EventKind, TICK_S};

/// A change of road that moves a car's place by more than this is no junction, and is not smoothed over.
const MOST_SKEW_M: f64 = 30.0;
/// The skew dies away by this share of the progress that the car makes.
const SKEW_DECAY: f64 = 0.25;

impl<AnyBot> Racer<AnyBot> {
    pub fn trip(&self) -> Option<&Trip> {
        self.whereabouts.trip.as_deref()
    }

    pub fn penalty_s(&self) -> f64 {
        self.trip().map_or(0.0, |trip| trip.penalty_s)
    }

    /// The tick at which it finished, put back by its penalties.
    pub fn classified_at(&self) -> Option<f64> {
        Some(self.progress.finished_at? + self.penalty_s() / TICK_S)
    }

    pub fn is_in_its_box(&self) -> bool {
        self.trip().is_some_and(|trip| trip.held_ticks > 0)
    }
}

impl Racer {
    /// Gives it a trip, if the race needs one. It starts on the lap.
    pub fn set_out(&mut self, track: &Track, via: &[Id], seed: u64) {
        if !track.network().side_roads().is_empty() || !via.is_empty() {
            let place = RoadPlace::new(track.network().main().id, self.on_road.distance_m);
            self.whereabouts.trip = Some(Box::new(Trip::new(place, via, Plan::new(self.progress.place, seed))));
        }
    }

    /// Finds its road on a changed track, which may have gained its first side road or lost its last.
    pub fn carry_trip_over(&mut self, track: &Track) -> RoadPlace {
        if track.network().side_roads().is_empty() {
            self.whereabouts.trip = None;
        } else if self.trip().is_none() {
            self.set_out(track, &[], 0);
        }
        let Some(trip) = &mut self.whereabouts.trip else { return RoadPlace::default() };
        trip.place = track.course().place_of(self.car.position).unwrap_or_default();
        trip.place
    }

    /// The side line that its bot follows, if any.
    pub fn side_line<'track>(&self, track: &'track Track) -> Option<&'track SideLine> {
        track.side_line(self.trip()?.plan.line?)
    }

    /// The line that its bot follows, and its place on that.
    pub fn guide<'track>(&self, track: &'track Track) -> (&'track RacingLine, PathPosition) {
        let line = self.side_line(track).map_or(track.line(), SideLine::line);
        (line, self.trip().map_or(self.progress.place, |trip| trip.plan.place))
    }

    /// Whether its next gate is one that it will pass on the side road that it is on.
    fn awaits_stand_in(&self, track: &Track) -> bool {
        let branch = self.trip().and_then(|trip| track.branch(trip.place.road));
        branch.is_some_and(|branch| branch.stand_in_m(self.progress.next_gate(track)).is_some())
    }

    /// Along the lap's line to its next gate. Negative once it has missed it.
    pub fn to_gate_m(&self, track: &Track) -> f64 {
        let to_gate_m = self.progress.to_gate_m(track);
        if self.awaits_stand_in(track) { to_gate_m.max(0.0) } else { to_gate_m }
    }

    /// The distance raced, along the lap's line whichever roads it took.
    pub fn raced_m(&self, track: &Track) -> f64 {
        let raced_m = self.progress.raced_m(track);
        let Some(trip) = self.trip() else { return raced_m };
        // A gate's line may cross a side road later than the gate's own progress.
        let beyond_m = if self.awaits_stand_in(track) { (-self.progress.to_gate_m(track)).max(0.0) } else { 0.0 };
        raced_m + beyond_m + trip.skew_m
    }

    /// Follows a car that has just moved from `from`, and counts its gates, visits and stops.
    pub fn roam(
        &mut self,
        track: &Track,
        from: DVec3,
        index: usize,
        tick: u64,
        laps: u32,
        mut tell: impl FnMut(EventKind),
    ) {
        let (before_m, was_racing) = (self.raced_m(track), self.is_racing());
        let Some(mut trip) = self.whereabouts.trip.take() else { return };
        let last = trip.place;
        trip.place = track.course().follow(self.car.position, last);
        let changed_road = trip.place.road != last.road;
        let aside = trip.lap_point(track).map(|lap_point| Aside {
            lap_point,
            branch: track.branch(trip.place.road),
            along_m: [if changed_road { trip.place.distance_m } else { last.distance_m }, trip.place.distance_m],
        });
        if changed_road {
            self.progress.find_near(track, aside.map_or(self.car.position, |aside| aside.lap_point));
        }
        self.progress.advance(track, [from, self.car.position], aside, tick, laps, &mut tell);
        if was_racing {
            trip.keep_count(track, index, &self.car, &mut tell);
            if self.progress.finished_at.is_some() {
                trip.settle(track, &mut tell);
            }
        }
        self.on_road = place_on_lap(track, &trip, self.car.position);
        self.whereabouts.trip = Some(trip);
        self.smooth_progress(self.raced_m(track) - before_m, changed_road);
    }

    fn smooth_progress(&mut self, gained_m: f64, changed_road: bool) {
        let Some(trip) = &mut self.whereabouts.trip else { return };
        if changed_road {
            trip.skew_m = Some(trip.skew_m - gained_m).filter(|skew_m| skew_m.abs() < MOST_SKEW_M).unwrap_or(0.0);
        } else {
            let most_m = gained_m.abs() * SKEW_DECAY;
            trip.skew_m -= trip.skew_m.clamp(-most_m, most_m);
        }
    }

    /// The line of the side road that a reset keeps it on, and its distance along that.
    ///
    /// `None` on the lap, on a road that no bot can drive, and after a missed gate: the lap is the only way on.
    pub fn side_road_to_reset_on<'track>(&self, track: &'track Track) -> Option<(&'track SideLine, f64)> {
        let place = self.trip().filter(|_| self.to_gate_m(track) >= 0.0)?.place;
        let side = track.side_line(place.road)?;
        Some((side, side.level_with(track.network(), place)?.distance_m))
    }

    /// Finds its places afresh, after the car has been put down on or near `place`.
    pub fn land_on(&mut self, track: &Track, place: RoadPlace) {
        let Some(trip) = &mut self.whereabouts.trip else { return };
        (trip.place, trip.skew_m) = (track.course().follow(self.car.position, place), 0.0);
        self.progress.find_near(track, trip.lap_point(track).unwrap_or(self.car.position));
        self.on_road = place_on_lap(track, trip, self.car.position);
        trip.plan.follow_road(track, trip.place, self.car.map(), self.progress.place);
    }
}

/// The distance is along the lap, and the offset is across the road that the car is on.
fn place_on_lap(track: &Track, trip: &Trip, position: DVec3) -> RoadPosition {
    let (network, map) = (track.network(), on_map(position));
    let lap = &network.main().road;
    let Some(own_road) = network.road(trip.place.road) else { return RoadPosition::default() };
    let own = own_road.follow(map, own_road.index_at(trip.place.distance_m));
    if trip.is_on_lap(track) {
        return own;
    }
    let Some(distance_m) = network.progress_m(trip.place) else {
        return RoadPosition { offset: own.offset, ..lap.nearest(map).unwrap_or_default() };
    };
    let frame = lap.frame_at(distance_m);
    let aside = map - frame.map();
    let lateral_m = aside.length().copysign(aside.dot(frame.right()));
    RoadPosition { segment: lap.index_at(distance_m), distance_m, lateral_m, offset: own.offset }
}
