//! A road's corners, and how cars fared in each.

use chicane_game::RacerReport;
use chicane_world::Road;
use chicane_world::road::Turn;

use super::{Incident, IncidentKind};

/// Trouble this close to a corner is the corner's doing: a late brake, or a wide exit.
const REACH_M: f64 = 50.0;
/// A car that moved further than this between two readings was put there.
const LONGEST_STEP_M: f64 = 30.0;

/// One bend of the road, and how the cars fared in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Corner {
    /// How far along the road it begins.
    pub start_m: f64,
    /// It may run on past the start line.
    pub length_m: f64,
    /// Positive turns right.
    pub turn_deg: f64,
    /// Of the centre line, at its tightest.
    pub radius_m: f64,
    /// How many times a car entered it.
    pub passes: usize,
    /// The mean speed of those passes, at its start.
    pub entry_mps: f64,
    /// Its crashes, trips off the road and resets.
    pub trouble: Vec<Incident>,
}

impl Corner {
    /// Every bend of the road that is tighter than 300 m and turns by 15° or more, before any car has entered it.
    pub fn all_of(road: &Road) -> Vec<Self> {
        let corners = road.turns().into_iter().map(|Turn { start_m, length_m, turn_deg, radius_m, .. }| Self {
            start_m,
            length_m,
            turn_deg,
            radius_m,
            passes: 0,
            entry_mps: 0.0,
            trouble: Vec::new(),
        });
        corners.collect()
    }

    /// Incidents for each car that entered.
    pub fn incident_rate(&self) -> f64 {
        self.trouble.len() as f64 / self.passes.max(1) as f64
    }

    /// How far a place is from it, along the road.
    fn gap_m(&self, road: &Road, distance_m: f64) -> f64 {
        ahead_m(road, self.start_m + self.length_m / 2.0, distance_m).abs() - self.length_m / 2.0
    }
}

/// How far one place is ahead of another: on a closed road, by the shorter way round.
pub(crate) fn ahead_m(road: &Road, from_m: f64, to_m: f64) -> f64 {
    let half_m = road.length_m() / 2.0;
    if road.is_closed() { road.wrap(to_m - from_m + half_m) - half_m } else { to_m - from_m }
}

/// The cars that entered each corner in one race.
pub(super) struct Passes {
    /// For each corner, how many and the sum of their speeds.
    entries: Vec<(usize, f64)>,
    /// Each racer's distance at the last reading.
    last_m: Vec<f64>,
}

impl Passes {
    pub fn new(corners: &[Corner]) -> Self {
        Self { entries: vec![(0, 0.0); corners.len()], last_m: Vec::new() }
    }

    pub fn watch(&mut self, corners: &[Corner], road: &Road, racers: &[RacerReport<'_>]) {
        for (racer, &last_m) in racers.iter().zip(&self.last_m).filter(|(racer, _)| !racer.finished) {
            let next = corners.partition_point(|corner| corner.start_m <= last_m) % corners.len().max(1);
            let Some(corner) = corners.get(next) else { return };
            let (moved_m, to_corner_m) =
                (ahead_m(road, last_m, racer.distance_m), ahead_m(road, last_m, corner.start_m));
            if to_corner_m > 0.0 && (to_corner_m..LONGEST_STEP_M).contains(&moved_m) {
                self.entries[next].0 += 1;
                self.entries[next].1 += racer.speed_mps;
            }
        }
        self.last_m = racers.iter().map(|racer| racer.distance_m).collect();
    }
}

pub(super) fn fill_in<'a>(
    corners: &mut [Corner],
    road: &Road,
    races: impl Iterator<Item = &'a Passes>,
    incidents: &[Incident],
) {
    for passes in races {
        for (corner, (count, sum_mps)) in corners.iter_mut().zip(&passes.entries) {
            corner.passes += count;
            corner.entry_mps += sum_mps;
        }
    }
    corners.iter_mut().for_each(|corner| corner.entry_mps /= corner.passes.max(1) as f64);
    let count = corners.len();
    for incident in incidents.iter().filter(|incident| count > 0 && IncidentKind::TROUBLE.contains(&incident.kind)) {
        let next = corners.partition_point(|corner| corner.start_m <= incident.distance_m);
        let gaps = [next + count - 1, next]
            .map(|index| (index % count, corners[index % count].gap_m(road, incident.distance_m)));
        let (nearer, gap_m) = if gaps[0].1 <= gaps[1].1 { gaps[0] } else { gaps[1] };
        if gap_m < REACH_M {
            corners[nearer].trouble.push(*incident);
        }
    }
}
