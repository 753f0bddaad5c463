//! What a race tells of its side roads: each car's visits, and what its driver should do next.

use chicane_formats::{Id, Side};
use chicane_world::network::RoadPlace;

use super::Race;
use super::racer::Racer;
use super::track::{Branch, Track};
use super::trip::{BOX_REACH_M, Trip};
use crate::{StartError, TICK_S, Venue};

/// A driver is told of a junction from this far before it.
const NOTICE_M: f64 = 350.0;

/// How one car stands with one side road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visits {
    /// The side road's id.
    pub road: Id,
    /// How often it has driven it from nose to nose, or has finished on it.
    pub taken: u32,
    /// How often it has stood in its box there for the whole stop time.
    pub stops: u32,
    /// How often it must take it.
    pub least: u32,
    /// How often it may.
    pub most: Option<u32>,
    /// The compulsory visits that it has not made. In a pit lane with a stop time, only a stop counts.
    pub owed: u32,
    /// The visits beyond the most.
    pub excess: u32,
}

/// What a driver should know about a side road just now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prompt {
    /// A road that it owes a visit leaves soon.
    Take {
        /// The side road's id.
        road: Id,
        /// The side that it leaves on.
        side: Side,
        /// To where it parts from the road that it leaves.
        ahead_m: f64,
        /// To go by now means a penalty.
        last_chance: bool,
    },
    /// A road that it may not take again leaves soon.
    Spent {
        /// The side road's id.
        road: Id,
    },
    /// It is under a speed limit.
    Limit {
        /// The side road's id.
        road: Id,
        /// The speed that the car keeps to.
        limit_mps: f64,
    },
    /// Its box is ahead.
    Box {
        /// The pit lane's id.
        road: Id,
        /// The side of the lane that the box is on.
        side: Side,
        /// To the middle of the box.
        ahead_m: f64,
    },
    /// It is held in its box.
    Stopped {
        /// The pit lane's id.
        road: Id,
        /// Until it may go.
        left_s: f64,
    },
}

impl Race {
    /// The side roads that every bot takes on every lap.
    pub fn via(&self) -> &[Id] {
        self.racers.first().and_then(Racer::trip).map_or(&[], |trip| &trip.via)
    }

    /// How a racer stands with each side road that the race can take, in the network's order.
    pub fn visits(&self, venue: &Venue, racer: usize) -> Vec<Visits> {
        let (Some(track), Some(trip)) = (&venue.track, self.racers.get(racer).and_then(Racer::trip)) else {
            return Vec::new();
        };
        let rows = track.branches().iter().map(|branch| {
            let (tally, most) = (trip.tally(branch.id), trip.most_visits(branch));
            Visits {
                road: branch.id,
                taken: tally.visits,
                stops: tally.stops,
                least: branch.least_visits,
                most,
                owed: trip.owed(branch),
                excess: most.map_or(0, |most| tally.visits.saturating_sub(most)),
            }
        });
        rows.collect()
    }

    /// The most pressing thing to tell a racer of a side road. `None` once it has finished or retired.
    pub fn prompt(&self, venue: &Venue, racer: usize) -> Option<Prompt> {
        let (track, index) = (venue.track.as_deref()?, racer);
        let racer = self.racers.get(index).filter(|racer| racer.is_racing())?;
        let trip = racer.trip()?;
        let here = track.branch(trip.place.road).and_then(|branch| prompt_on(branch, trip, index));
        here.or_else(|| self.prompt_ahead(track, racer, trip))
    }

    fn prompt_ahead(&self, track: &Track, racer: &Racer, trip: &Trip) -> Option<Prompt> {
        let progress_m = track.network().progress_m(trip.place)?;
        let mut nearest: Option<(f64, &Branch)> = None;
        for branch in track.branches().iter().filter(|branch| trip.owed(branch) > 0 || trip.has_spent(branch)) {
            let ahead_m = track.ahead_m(progress_m, branch.nose_progress_m[0]);
            let is_in_reach = branch.leaves.road == trip.place.road && self.chances(track, racer, ahead_m) > 0;
            if is_in_reach && (0.0..nearest.map_or(NOTICE_M, |(nearest_m, _)| nearest_m)).contains(&ahead_m) {
                nearest = Some((ahead_m, branch));
            }
        }
        let (ahead_m, branch) = nearest?;
        Some(match trip.owed(branch) {
            0 => Prompt::Spent { road: branch.id },
            owed => {
                let last_chance = self.chances(track, racer, ahead_m) <= owed;
                Prompt::Take { road: branch.id, side: branch.side, ahead_m, last_chance }
            }
        })
    }

    fn chances(&self, track: &Track, racer: &Racer, ahead_m: f64) -> u32 {
        track.passes_within(racer.progress.left_m(track, self.laps), ahead_m)
    }
}

fn prompt_on(branch: &Branch, trip: &Trip, racer: usize) -> Option<Prompt> {
    let RoadPlace { road, distance_m, .. } = trip.place;
    if trip.held_ticks > 0 {
        return Some(Prompt::Stopped { road, left_s: f64::from(trip.held_ticks) * TICK_S });
    }
    if let Some(pit_box) = branch.box_of(racer).filter(|_| trip.may_stop_on(branch))
        && distance_m < pit_box.distance_m + BOX_REACH_M
    {
        let side = if pit_box.lateral_m < 0.0 { Side::Left } else { Side::Right };
        return Some(Prompt::Box { road, side, ahead_m: (pit_box.distance_m - distance_m).max(0.0) });
    }
    branch.limit_mps.filter(|_| distance_m < branch.noses_m[1]).map(|limit_mps| Prompt::Limit { road, limit_mps })
}

/// Whether bots can take all of these roads on every lap, and if not then why.
pub(super) fn check_via(track: &Track, via: &[Id]) -> Result<(), StartError> {
    let (level, network) = (&track.course().world.level, track.network());
    let layout = level.chosen_layout();
    let lap = layout.and_then(|layout| network.way_of_layout(level, layout).ok());
    let mut side_roads = Vec::new();
    for &road in via {
        if road == network.main().id || lap.as_ref().is_some_and(|lap| lap.takes(road)) {
            continue;
        }
        let cause = if level.road_by_id(road).is_none() {
            "the level has no such road".to_owned()
        } else if let (None, Some(layout)) = (network.get(road), layout) {
            format!("it is closed in the layout {:?}", layout.name)
        } else if let Some((_, cause)) = track.undrivable().iter().find(|(undrivable, _)| *undrivable == road) {
            cause.to_string()
        } else if track.side_line(road).is_none() {
            "it is scenery, or doesn't lead back to the lap".to_owned()
        } else {
            side_roads.push(road);
            continue;
        };
        return Err(StartError(format!("A race can't take {}: {cause}.", level.road_label(road))));
    }
    if network.way_via(&side_roads).is_none() {
        let names: Vec<String> = side_roads.iter().map(|road| level.road_label(*road)).collect();
        return Err(StartError(format!("No lap takes all of {}: one bypasses another.", names.join(", "))));
    }
    Ok(())
}
