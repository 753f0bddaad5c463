//! One choice at each junction, from start to finish.

use std::sync::Arc;

use chicane_formats::Id;
use serde::{Deserialize, Serialize};

use super::{Network, NetworkRoad, RoadPlace};
use crate::Road;

/// A leg that is shorter than this is left out, and a lap may be this much too long.
const SLACK_M: f64 = 1e-6;

/// One stretch of one road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leg {
    /// The road's id.
    pub road: Id,
    /// Where on that road it starts.
    pub from_m: f64,
    /// Where it ends. It never runs on past the end of a closed road.
    pub to_m: f64,
}

/// A lap, or a run from start to finish. Distances along it are those along its [flattened](Network::flatten) road.
///
/// It starts where the main road does, or level with there on a side road that passes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Way {
    legs: Vec<Leg>,
    closed: bool,
}

impl Leg {
    /// Its length on the map.
    pub fn length_m(&self) -> f64 {
        (self.to_m - self.from_m).abs()
    }

    fn at_m(&self, along_m: f64) -> f64 {
        self.from_m + along_m.copysign(self.to_m - self.from_m)
    }
}

impl Way {
    /// In driving order.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// Whether it is a lap.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Its length on the map.
    pub fn length_m(&self) -> f64 {
        self.legs.iter().map(Leg::length_m).sum()
    }

    /// Whether any of it is on this road.
    pub fn takes(&self, road: Id) -> bool {
        self.legs.iter().any(|leg| leg.road == road)
    }

    /// The road and the distance along it, at a distance along the way. That is wrapped on a lap, or held at the ends.
    pub fn place_at(&self, distance_m: f64) -> RoadPlace {
        let mut left_m = if self.closed { distance_m.rem_euclid(self.length_m()) } else { distance_m.max(0.0) };
        for leg in &self.legs {
            if left_m < leg.length_m() {
                return RoadPlace::new(leg.road, leg.at_m(left_m));
            }
            left_m -= leg.length_m();
        }
        self.legs.last().map(|leg| RoadPlace::new(leg.road, leg.to_m)).unwrap_or_default()
    }

    /// The inverse of [`Self::place_at`]. `None` for a place that it doesn't pass.
    pub fn distance_of(&self, place: RoadPlace) -> Option<f64> {
        let mut start_m = 0.0;
        for leg in &self.legs {
            let within = leg.from_m.min(leg.to_m) - SLACK_M..=leg.from_m.max(leg.to_m) + SLACK_M;
            if leg.road == place.road && within.contains(&place.distance_m) {
                return Some(start_m + (place.distance_m - leg.from_m).abs());
            }
            start_m += leg.length_m();
        }
        None
    }

    /// The open way over `length_m` of it, from a distance. On a lap it may run on past the start, once.
    pub fn part(&self, start_m: f64, length_m: f64) -> Self {
        let start_m = if self.closed { start_m.rem_euclid(self.length_m()) } else { start_m };
        let (mut part, mut leg_start_m) = (Self::default(), 0.0);
        for leg in self.legs.iter().chain(self.legs.iter().filter(|_| self.closed)) {
            let ends_m = [start_m, start_m + length_m].map(|end_m| (end_m - leg_start_m).clamp(0.0, leg.length_m()));
            part.push(leg.road, leg.at_m(ends_m[0]), leg.at_m(ends_m[1]));
            leg_start_m += leg.length_m();
        }
        part
    }

    pub(super) fn reversed(&self) -> Self {
        let legs = self.legs.iter().rev().map(|leg| Leg { from_m: leg.to_m, to_m: leg.from_m, ..*leg });
        Self { legs: legs.collect(), closed: self.closed }
    }

    pub(super) fn along(road: &Road) -> Self {
        let mut way = Self { legs: Vec::new(), closed: road.is_closed() };
        way.push(road.id(), 0.0, road.length_m());
        way
    }

    fn push(&mut self, road: Id, from_m: f64, to_m: f64) {
        if (to_m - from_m).abs() > SLACK_M {
            self.legs.push(Leg { road, from_m, to_m });
        }
    }
}

impl Network {
    /// The way that takes no side road.
    pub fn main_way(&self) -> Way {
        Way::along(&self.main().road)
    }

    /// The way that takes these side roads, and those that they leave, and otherwise keeps to the road that it is on.
    ///
    /// `None` if one of them is not [raced](NetworkRoad::is_raced), or if taking one skips the junction of another.
    pub fn way_via(&self, roads: &[Id]) -> Option<Way> {
        let main = self.main();
        let mut wanted: Vec<&NetworkRoad> = Vec::new();
        for &road in roads {
            let mut member = self.get(road)?;
            while member.id != main.id && wanted.iter().all(|known| known.id != member.id) {
                wanted.push(Some(member).filter(|member| member.is_raced())?);
                member = self.get(member.leaves?.parent.road)?;
            }
        }
        let first = wanted.iter().filter_map(|member| member.leaves).find(|mouth| mouth.parent.road == main.id);
        let Some(first) = first else { return Some(self.main_way()) };
        // A lap is walked from a junction, since the main road's own start may be bypassed.
        let start_m = if main.road.is_closed() { first.parent.distance_m } else { 0.0 };
        let way = self.walk(start_m, wanted)?;
        Some(if way.closed { self.begun_at_the_start(&way, start_m) } else { way })
    }

    /// Each side road that a race can take, with the way that takes it and as few others as can be.
    pub fn side_ways(&self) -> impl Iterator<Item = (Id, Way)> {
        self.side_roads().iter().filter_map(|member| Some((member.id, self.way_via(&[member.id])?)))
    }

    /// A way as one road, with the main road's id. Anchors on what it passes work on it, and others give `None`.
    pub fn flatten(&self, way: &Way) -> Arc<Road> {
        if *way == self.main_way() { self.main().road.clone() } else { Arc::new(self.splice(self.main().id, way)) }
    }

    pub(super) fn splice(&self, id: Id, way: &Way) -> Road {
        let stretches = way.legs.iter().filter_map(|leg| Some((&**self.road(leg.road)?, [leg.from_m, leg.to_m])));
        Road::spliced(id, &stretches.collect::<Vec<_>>(), way.closed)
    }

    fn walk(&self, start_m: f64, mut wanted: Vec<&NetworkRoad>) -> Option<Way> {
        let main = &self.main().road;
        let mut way = Way { legs: Vec::new(), closed: main.is_closed() };
        let (mut at, mut progress_left_m) = (RoadPlace::new(main.id(), start_m), main.length_m());
        loop {
            let member = self.get(at.road)?;
            let road = &member.road;
            let left_m = if road.is_closed() { progress_left_m } else { road.length_m() - at.distance_m };
            let next = next_junction(road, at.distance_m, &wanted).filter(|(_, ahead_m)| *ahead_m <= left_m);
            let ahead_m = next.map_or(left_m, |(_, ahead_m)| ahead_m);
            way.push(at.road, at.distance_m, (at.distance_m + ahead_m).min(road.length_m()));
            way.push(at.road, 0.0, (at.distance_m + ahead_m - road.length_m()).max(0.0));
            progress_left_m -= member.gained_m(at.distance_m + ahead_m) - member.gained_m(at.distance_m);
            if way.closed && progress_left_m < -SLACK_M {
                return None;
            }
            at = match (next, member.joins) {
                (Some((index, _)), _) => RoadPlace::new(wanted.remove(index).id, 0.0),
                (None, Some(mouth)) => mouth.parent,
                (None, None) => return wanted.is_empty().then_some(way),
            };
        }
    }

    /// A lap that was walked from `start_m` along the main road, turned to begin level with that road's start.
    fn begun_at_the_start(&self, way: &Way, start_m: f64) -> Way {
        let (mut progress_left_m, mut distance_m) = (self.main().road.wrap(-start_m), 0.0);
        for leg in &way.legs {
            let Some(member) = self.get(leg.road) else { continue };
            let [from_m, to_m] = [leg.from_m, leg.to_m].map(|end_m| member.gained_m(end_m));
            if progress_left_m < to_m - from_m {
                distance_m += member.distance_gaining_m(from_m + progress_left_m) - leg.from_m;
                break;
            }
            distance_m += leg.length_m();
            progress_left_m -= to_m - from_m;
        }
        Way { closed: true, ..way.part(distance_m, way.length_m()) }
    }
}

/// The first of `wanted` to leave a road at or after a distance, and how far ahead it does.
fn next_junction(road: &Road, distance_m: f64, wanted: &[&NetworkRoad]) -> Option<(usize, f64)> {
    let ahead = wanted.iter().enumerate().filter_map(|(index, member)| {
        let ahead_m = member.leaves.filter(|mouth| mouth.parent.road == road.id())?.parent.distance_m - distance_m;
        let ahead_m = if road.is_closed() { road.wrap(ahead_m) } else { ahead_m };
        (ahead_m >= 0.0).then_some((index, ahead_m))
    });
    ahead.min_by(|a, b| a.1.total_cmp(&b.1))
}
