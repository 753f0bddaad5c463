//! Positions, team scores, and what the player needs telling.

use std::cmp::Ordering;

use chicane_formats::Colour;

use super::racer::Racer;
use super::{Race, Track};
use crate::{Event, EventKind, TICK_RATE, TICK_S, Venue};

/// A car must be this far ahead to take a place, so that two side by side don't swap at every tick.
const CLEAR_LEAD_M: f64 = 1.0;
/// Trouble must last this long to be worth a warning.
const WRONG_WAY_TICKS: u32 = TICK_RATE * 3 / 4;
const STUCK_TICKS: u32 = TICK_RATE * 2;
const MISSED_GATE_M: f64 = 15.0;

/// One row of the results.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing<'race> {
    /// Its index among the racers.
    pub racer: usize,
    /// The entrant's.
    pub name: &'race str,
    /// 0 or 1.
    pub team: u8,
    /// What its place earns for its team: 1 for last, and 1 more for each place above. None if it retired.
    pub points: u32,
    /// From the green light to its finish, with its penalty.
    pub time_s: Option<f64>,
    /// For visits to side roads that were too many, and once it has finished for those that it missed.
    pub penalty_s: f64,
    /// `None` until it has completed a lap.
    pub best_lap_s: Option<f64>,
    /// Its bot gave up, after resets that got it nowhere.
    pub retired: bool,
}

/// How one team stands.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamScore<'race> {
    /// As the setup gave it.
    pub name: &'race str,
    /// What its cars and blocks are tinted with.
    pub colour: Colour,
    /// If the race ended with the cars in their present order.
    pub points: u32,
}

/// Trouble that a driver should be told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// It is driving against the direction of the race.
    WrongWay,
    /// It has gone by its next gate without passing through.
    MissedCheckpoint,
    /// It is going nowhere with the throttle down.
    Stuck,
}

impl Race {
    /// The racers from first to last.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let rows = self.racers.iter().enumerate().map(|(index, racer)| Standing {
            racer: index,
            name: &racer.name,
            team: racer.team,
            points: self.points_of(racer),
            time_s: racer.classified_at().map(|ticks| (ticks - self.green_tick as f64) * TICK_S),
            penalty_s: racer.penalty_s(),
            best_lap_s: racer.progress.laps.iter().map(|lap| lap.time_s).min_by(f64::total_cmp),
            retired: racer.retired,
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| self.racers[row.racer].position);
        rows
    }

    /// Team 0's, and then team 1's.
    pub fn team_scores(&self) -> [TeamScore<'_>; 2] {
        [0, 1].map(|team| {
            let (name, colour) = &self.teams[usize::from(team)];
            let members = self.racers.iter().filter(|racer| racer.team == team);
            TeamScore { name, colour: *colour, points: members.map(|racer| self.points_of(racer)).sum() }
        })
    }

    /// The most pressing trouble that a racer is in. `None` once it has finished or retired.
    pub fn warning(&self, venue: &Venue, racer: usize) -> Option<Warning> {
        let racer = self.racers.get(racer).filter(|racer| racer.is_racing())?;
        if racer.to_gate_m(venue.track.as_deref()?) < -MISSED_GATE_M {
            Some(Warning::MissedCheckpoint)
        } else if racer.wrong_way_ticks > WRONG_WAY_TICKS {
            Some(Warning::WrongWay)
        } else {
            (racer.stuck_ticks > STUCK_TICKS).then_some(Warning::Stuck)
        }
    }

    /// Whether a racer's present lap began at the start line, and so will be timed.
    pub fn lap_counts(&self, racer: usize) -> bool {
        self.racers.get(racer).is_some_and(|racer| racer.progress.whole_lap)
    }

    /// Whether a racer has a block to drop.
    pub fn carries_block(&self, racer: usize) -> bool {
        self.blocks.is_carried_by(racer)
    }

    fn points_of(&self, racer: &Racer) -> u32 {
        if racer.retired { 0 } else { self.racers.len() as u32 + 1 - racer.position }
    }

    /// Puts the cars in order, and tells of each that has taken a place from one still racing.
    pub(super) fn rank(&mut self, track: &Track, events: &mut Vec<Event>) {
        let mut order: Vec<_> = self.racers.iter().map(|racer| racer.raced_m(track)).enumerate().collect();
        order.sort_by_key(|(index, _)| self.racers[*index].position);
        for start in 1..order.len() {
            for place in (1..=start).rev() {
                let ((chaser, chaser_m), (leader, leader_m)) = (order[place], order[place - 1]);
                let (racer, rival) = (&self.racers[chaser], &self.racers[leader]);
                if !is_ahead(racer, rival, chaser_m - leader_m) {
                    break;
                }
                if rival.is_racing() && racer.is_racing() {
                    events.push(racer.event(chaser, EventKind::Overtake));
                }
                order.swap(place, place - 1);
            }
        }
        for ((index, _), position) in order.into_iter().zip(1..) {
            self.racers[index].position = position;
        }
    }
}

fn is_ahead(racer: &Racer, rival: &Racer, lead_m: f64) -> bool {
    match (racer.classified_at(), rival.classified_at()) {
        (None, None) => lead_m > CLEAR_LEAD_M,
        (Some(own), Some(other)) => own.total_cmp(&other) == Ordering::Less,
        (own, _) => own.is_some(),
    }
}
