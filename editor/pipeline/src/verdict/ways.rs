//! What each side road gains or costs. It is read from the lines that the ace plans, so no more laps are driven.

use std::fmt;

use chicane_formats::Id;
use chicane_game::Venue;
use chicane_game::race::{Track, Undrivable, estimated_cost_s};
use chicane_world::course::Break;
use chicane_world::{Cancel, World};

/// What taking one side road does to a lap. It prints as the toolbar shows it, such as "Joker +2.4 s".
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WayVerdict {
    /// The side road's id.
    pub road: Id,
    /// What the level calls it.
    pub label: String,
    /// Against staying on the lap, with its speed limit and one stop. Positive is slower. `None` if no bot can take it.
    pub cost_s: Option<f64>,
    pub(crate) hindrance: Option<Hindrance>,
}

/// Why no bot can take a side road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hindrance {
    /// Its route ends here.
    Blocked(Break),
    MissesCheckpoint,
    Other(Undrivable),
}

/// A side road's cost from the shapes of the roads alone. It needs no bake, so it can keep up with a drag.
pub fn estimated_way(world: &World, road: Id) -> Option<WayVerdict> {
    let cost_s = Some(estimated_cost_s(world, road)?);
    Some(WayVerdict { road, label: world.level.road_label(road), cost_s, hindrance: None })
}

pub(super) fn all(venue: &Venue, cancel: &Cancel) -> Vec<WayVerdict> {
    let Some(track) = &venue.track else { return Vec::new() };
    let mut ways = Vec::new();
    for side in venue.world.network().side_roads().iter().filter(|side| side.is_raced()) {
        ways.push(WayVerdict {
            road: side.id,
            label: venue.world.level.road_label(side.id),
            cost_s: track.side_line(side.id).map(|line| line.cost_s()),
            hindrance: hindrance(track, side.id, cancel),
        });
    }
    ways
}

fn hindrance(track: &Track, road: Id, cancel: &Cancel) -> Option<Hindrance> {
    let &(_, reason) = track.undrivable().iter().find(|(id, _)| *id == road)?;
    if reason == Undrivable::MissesCheckpoint {
        return Some(Hindrance::MissesCheckpoint);
    }
    let side_route = track.course().side_route(road, cancel).ok().flatten();
    let cause = side_route.and_then(|side| side.course.route.breaks.first().map(|broken| broken.cause));
    Some(cause.map_or(Hindrance::Other(reason), Hindrance::Blocked))
}

impl fmt::Display for WayVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = &self.label;
        match (self.cost_s, self.hindrance) {
            (Some(cost_s), _) => write!(f, "{label} {}{:.1} s", if cost_s <= -0.05 { '−' } else { '+' }, cost_s.abs()),
            (None, Some(Hindrance::MissesCheckpoint)) => write!(f, "{label}: misses a checkpoint"),
            (None, _) => write!(f, "{label}: no bot can drive it"),
        }
    }
}
