//! Which line a bot follows on a network of roads, and when it changes to another.

use chicane_formats::Id;
use chicane_world::network::RoadPlace;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::choice::Chooser;
use crate::race::racer::Racer;
use crate::race::track::{PathPosition, RacingLine, SideLine, Track};
use crate::race::trip::Trip;

/// How often a bot thinks again about the next side road.
const CHOICE_TICKS: u64 = 30;
/// A car that is on another road, and this far outside its line's room, has gone that road's way.
const ASTRAY_M: f64 = 2.0;
/// A bot leaves a side line this far before its end.
const END_M: f64 = 3.0;
/// This far past a gate that it has missed, it must go back, and takes no side road.
const MISSED_GATE_M: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The side road whose line it follows, or `None` for the lap's.
    pub line: Option<Id>,
    /// On that line.
    pub place: PathPosition,
    /// The side road that it means to take next.
    pub next: Option<Id>,
    /// Its luck, when it explores.
    pub(super) seed: u64,
    /// It chooses no side road, as in training.
    pub keeps_to_lap: bool,
}

impl Plan {
    pub fn new(place: PathPosition, seed: u64) -> Self {
        Self { place, seed, ..Self::default() }
    }

    /// Whether its place is on a line of `track`.
    pub fn fits(&self, track: &Track) -> bool {
        let line = self.line.map_or(Some(track.line()), |road| track.side_line(road).map(SideLine::line));
        line.is_some_and(|line| self.place.index < line.path.len())
    }

    /// Takes up the line of the road that a car is on, or else the lap's, where its progress is `on_lap`.
    pub fn follow_road(&mut self, track: &Track, on_road: RoadPlace, map: DVec2, on_lap: PathPosition) {
        let is_taken_up = track.side_line(on_road.road).is_some_and(|side| self.take_up(track, side, on_road, map));
        if !is_taken_up {
            (self.line, self.place) = (None, track.line().path.follow(map, on_lap.index));
        }
    }

    /// Says whether the line passes the car's place.
    fn take_up(&mut self, track: &Track, side: &SideLine, on_road: RoadPlace, map: DVec2) -> bool {
        let Some(level) = side.level_with(track.network(), on_road) else { return false };
        (self.line, self.place) = (Some(side.road()), side.line().path.follow(map, level.index));
        true
    }

    /// Revises the plan of the racer with this index, whose car has just moved.
    pub(in crate::race) fn revise(racer: &mut Racer, track: &Track, index: usize, tick: u64, laps: u32) {
        let revised = racer.trip().map(|trip| Self::revised(racer, trip, track, index, tick, laps));
        if let Some((trip, plan)) = racer.whereabouts.trip.as_mut().zip(revised) {
            trip.plan = plan;
        }
    }

    fn revised(racer: &Racer, trip: &Trip, track: &Track, index: usize, tick: u64, laps: u32) -> Self {
        let (mut plan, map) = (trip.plan, racer.car.map());
        let (line, last) = racer.guide(track);
        let is_on_lap_line = plan.line.is_none() && trip.is_on_lap(track);
        plan.place = if is_on_lap_line { racer.progress.place } else { line.path.follow(map, last.index) };

        let must_go_back = trip.is_on_lap(track) && racer.to_gate_m(track) < -MISSED_GATE_M;
        if must_go_back || plan.has_left(line, trip, track) {
            plan.follow_road(track, trip.place, map, racer.progress.place);
        }
        if must_go_back || racer.by_player || plan.keeps_to_lap || !racer.is_racing() {
            return Self { next: None, ..plan };
        }
        plan.turn_off(trip, track, map);
        // Bots think in turn, and all of them as the race begins.
        let is_its_turn = (tick + index as u64).is_multiple_of(CHOICE_TICKS) || tick <= racer.launch_tick + 1;
        if is_its_turn || plan.line != trip.plan.line {
            plan.next = Chooser { racer, trip, plan: &plan, track, index, laps }.next_road();
        }
        plan
    }

    /// Whether the car has come to the end of its line, or is on a road that the line doesn't take.
    fn has_left(&self, line: &RacingLine, trip: &Trip, track: &Track) -> bool {
        let [left_m, right_m] = line.ribs[self.place.index].room_m;
        let is_astray = !(left_m - ASTRAY_M..right_m + ASTRAY_M).contains(&self.place.lateral_m);
        match self.line.and_then(|road| track.side_line(road)) {
            Some(side) => {
                let is_past_an_end = !(-END_M..line.path.length_m() - END_M).contains(&self.place.distance_m);
                is_past_an_end || (is_astray && side.way.distance_of(trip.place).is_none())
            }
            None => track.branch(trip.place.road).is_some_and(|branch| {
                let distance_m = trip.place.distance_m;
                distance_m < branch.noses_m[1] && (is_astray || distance_m > branch.noses_m[0])
            }),
        }
    }

    /// Changes to the line of the next side road, once the car is on the stretch that leads to it.
    fn turn_off(&mut self, trip: &Trip, track: &Track, map: DVec2) {
        let Some((next, branch)) = self.next.and_then(|road| track.side_line(road).zip(track.branch(road))) else {
            return;
        };
        let present = self.line.and_then(|road| track.side_line(road));
        let is_free =
            present.is_none_or(|side| side.road() == branch.leaves.road || self.place.distance_m > side.merges_m);
        let mut changed = *self;
        if is_free
            && changed.take_up(track, next, trip.place, map)
            && (0.0..next.leaves_m).contains(&changed.place.distance_m)
        {
            *self = Self { next: None, ..changed };
        }
    }
}
