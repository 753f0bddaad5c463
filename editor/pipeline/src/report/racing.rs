//! What the stress test's races say of the racing.

use std::collections::BTreeMap;

use chicane_game::TICK_S;
use serde::Serialize;

use crate::stress::{self, IncidentKind, ahead_m};

/// A pass is a corner's from this far before it, where the braking is, to this far after.
const APPROACH_M: f64 = 150.0;
const EXIT_M: f64 = 40.0;
/// The shuffle off the grid is no overtaking. It lasts this long after the countdown.
const GETAWAY_S: f64 = 5.0;

/// Where cars pass each other, and how far they spread.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Racing {
    /// How many races it is read from.
    pub races: usize,
    /// The laps of each.
    pub laps: u32,
    /// Changes of position in a race, on average.
    pub passes: f64,
    /// From the first car home to the last, on average. `None` if no two finished.
    pub spread_s: Option<f64>,
    /// The most first.
    pub places: Vec<Overtaking>,
}

/// The passes at one corner, or on the straight that leads to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overtaking {
    /// Such as "at T4" or "on the straight to T4".
    pub place: String,
    /// How far along the road the middle one of them was.
    pub at_m: f64,
    /// Their share of all the passes, from 0 to 1.
    pub share: f64,
}

impl Racing {
    /// Reads a stress test.
    pub fn of(test: &stress::Report) -> Self {
        let (road, turns) = (&test.venue.world.road, &test.corners);
        let after_s = test.venue.world.level.settings.race.countdown_s + GETAWAY_S;
        let passes = test.incidents.iter().filter(|incident| incident.kind == IncidentKind::Overtake);
        let passes_m: Vec<f64> =
            passes.filter(|pass| pass.tick as f64 * TICK_S > after_s).map(|pass| pass.distance_m).collect();
        let mut by_place = BTreeMap::<String, Vec<f64>>::new();
        for &distance_m in &passes_m {
            let next = turns.partition_point(|turn| turn.start_m + turn.length_m + EXIT_M < distance_m);
            let next = if road.is_closed() { next.checked_rem(turns.len()).unwrap_or(0) } else { next };
            let place = match turns.get(next).map(|turn| ahead_m(road, distance_m, turn.start_m)) {
                Some(..APPROACH_M) => format!("at T{}", next + 1),
                Some(_) => format!("on the straight to T{}", next + 1),
                None => "on the way to the finish".to_owned(),
            };
            by_place.entry(place).or_default().push(distance_m);
        }
        let places = by_place.into_iter().map(|(place, mut distances_m)| {
            distances_m.sort_by(f64::total_cmp);
            Overtaking {
                place,
                at_m: distances_m[distances_m.len() / 2],
                share: distances_m.len() as f64 / passes_m.len() as f64,
            }
        });
        let mut places: Vec<Overtaking> = places.collect();
        places.sort_by(|a, b| b.share.total_cmp(&a.share));
        let spread_s =
            (!test.spreads_s.is_empty()).then(|| test.spreads_s.iter().sum::<f64>() / test.spreads_s.len() as f64);
        let (races, laps) = (test.plan.races, if road.is_closed() { test.plan.laps } else { 1 });
        Self { races, laps, passes: passes_m.len() as f64 / races.max(1) as f64, spread_s, places }
    }
}
