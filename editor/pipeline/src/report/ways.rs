//! What each way round and each layout takes.

use chicane_formats::{Id, Mode};
use chicane_game::race::Track;
use chicane_world::{Cancel, World};
use rayon::prelude::*;
use serde::Serialize;

use super::{Lap, drive};
use crate::venue_for;

/// The lap by one road.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Way {
    /// The main road's id, or a side road's.
    pub id: Id,
    /// What the level calls that road.
    pub name: String,
    /// "main", "pit" or "alternative".
    pub role: &'static str,
    /// The time that it adds to the lap, with its speed limit and one stop. `None` if no bot can take it.
    pub cost_s: Option<f64>,
    /// A flying lap by it, or a stage from a standing start.
    pub time_s: Option<f64>,
}

/// One of the level's layouts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// What the level calls it.
    pub name: String,
    /// Of its centre line.
    pub length_m: f64,
    /// How many it has.
    pub corners: usize,
    /// A flying lap, or a stage from a standing start. `None` if the ace can't finish it.
    pub time_s: Option<f64>,
}

pub(super) fn all(world: &World, track: &Track, lap: &Lap) -> Vec<Way> {
    let raced = world.network().roads().iter().filter(|member| member.role.is_none() || member.is_raced());
    let ways = raced.map(|member| {
        let cost_s =
            if member.role.is_none() { Some(0.0) } else { track.side_line(member.id).map(|line| line.cost_s()) };
        Way {
            id: member.id,
            name: world.level.road_label(member.id),
            role: member.role.map_or("main", |role| role.name()),
            cost_s,
            time_s: cost_s.map(|cost_s| lap.flying_s.unwrap_or(lap.standing_s) + cost_s),
        }
    });
    ways.collect()
}

pub(super) fn layouts(world: &World, cancel: &Cancel) -> Vec<Layout> {
    let layouts = world.level.layouts().par_iter().filter_map(|layout| {
        cancel.check().ok()?;
        let world = World::build(world.level.in_layout(&layout.name).ok()?, world.catalog.clone());
        let venue = venue_for(&world, Mode::Race, cancel).ok().filter(|_| world.network().layout_fault().is_none());
        let time_s = venue.and_then(|venue| drive::record(&venue, cancel).ok()).map(|(drive, _)| drive.time_s);
        Some(Layout {
            name: layout.name.clone(),
            length_m: world.road.length_m(),
            corners: world.road.turns().len(),
            time_s,
        })
    });
    layouts.collect()
}
