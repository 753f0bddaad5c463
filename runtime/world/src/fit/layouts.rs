//! Makes a layout of the main lap, and one of each other way round.

use chicane_formats::network::{Layout, Role};
use chicane_formats::{Anchor, Id, Level, details, limits};

use super::Change;
use super::laps::Name;
use crate::Road;
use crate::network::Network;

/// A start needs this much straight road, before it and after it.
const START_ROOM: usize = 80;

/// `circuits` has the name of each road's relation, where it has one. The level's start must be at `start`.
pub(super) fn add(
    level: &mut Level,
    network: &Network,
    start: Anchor,
    circuits: &[(Id, String)],
    changes: &mut Vec<Change>,
) {
    let is_always_open =
        |road: Id| *level.detail(&details::ROLE, road) == Role::Pit || Name::new(&level.road_label(road)).is_of_joker();
    let (open, links): (Vec<Id>, Vec<Id>) =
        network.side_roads().iter().map(|side| side.id).partition(|&road| is_always_open(road));
    if links.is_empty() || !network.main().road.is_closed() {
        return;
    }
    let circuit_of =
        |road: Id| circuits.iter().find(|(own, name)| *own == road && !name.is_empty()).map(|(_, name)| name.clone());
    let mut full = Layout::new(&circuit_of(network.main().id).unwrap_or_else(|| "Full lap".to_owned()));
    full.open.clone_from(&open);
    let mut layouts = vec![full];
    for road in links.into_iter().take(limits::LAYOUTS - 1) {
        let Some(way) = network.way_via(&[road]) else { continue };
        let own_name = Some(level.detail(&details::ROAD_NAME, road)).filter(|name| !name.is_empty());
        let by_length = format!("Lap of {:.0} m", way.length_m());
        let names =
            [circuit_of(road), own_name.map(|name| format!("Via {name}").chars().take(64).collect()), Some(by_length)];
        let mut names = names.into_iter().flatten().chain([format!("Layout {}", layouts.len() + 1)]);
        let Some(name) = names.find(|name| layouts.iter().all(|known| known.name != *name)) else { continue };

        let mut layout = Layout::new(&name);
        let passes =
            |mouth: Option<crate::network::Mouth>| mouth.is_some_and(|mouth| way.distance_of(mouth.parent).is_some());
        let is_reached = |road: &Id| network.get(*road).is_some_and(|side| passes(side.leaves) && passes(side.joins));
        (layout.via, layout.open) = (vec![road], open.iter().copied().filter(is_reached).collect());
        if network.place_of(start).and_then(|place| way.distance_of(place)).is_none() {
            layout.start = network.anchor_at(way.place_at(straightest_m(&network.flatten(&way))));
        }
        layouts.push(layout);
    }
    changes.push(Change::LayoutsMade(layouts.iter().map(|layout| layout.name.clone()).collect()));
    level.set_layouts(layouts);
}

fn straightest_m(lap: &Road) -> f64 {
    let segments = lap.segments();
    let turning = |index: &usize| -> f64 {
        let around =
            (0..4 * START_ROOM).map(|step| (index + 2 * START_ROOM * (segments.len() - 1) + step) % segments.len());
        around.map(|index| segments[index].curve.abs()).sum()
    };
    let places = (0..segments.len()).step_by(START_ROOM / 4).map(|index| (turning(&index), segments[index].distance_m));
    places.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, distance_m)| distance_m)
}
