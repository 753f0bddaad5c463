//! Removes roads and their points. A side road that loses its parent stays where it is, and is named to the caller.

use std::collections::BTreeSet;

use chicane_formats::network::End;
use chicane_formats::{Id, Level};

use crate::network::Network;
use crate::road::edit::{self, let_go};

/// Takes away the junction at one end of a side road. Its point stays where the junction was.
pub fn detach(level: &mut Level, network: &Network, road: Id, end: End) {
    let frame = level.junction(road, end).and_then(|junction| network.frame_of(junction.anchor));
    let_go(level, road, end, frame);
}

/// Removes a road and what is anchored on it, and returns the side roads that thereby lost a junction.
///
/// While there are side roads, the main road is only emptied, so that none of them takes its place.
pub fn remove_road(level: &mut Level, network: &Network, road: Id) -> Vec<Id> {
    let pieces = level.road_by_id(road).map(|plan| plan.piece_ids().collect()).unwrap_or_default();
    let mut orphans = remove_pieces(level, network, &pieces);
    if level.roads.len() == 1 || level.side_roads().iter().any(|plan| plan.id == road) {
        forget(level, road);
    }
    orphans.retain(|orphan| *orphan != road);
    orphans
}

/// Removes sections or points from any roads, and returns the side roads that thereby lost a junction.
///
/// A junction moves to the road that takes its piece's place, as a prop does. It is lost when no road is left there,
/// or when its own point is removed. A side road that would be left with fewer than two points goes altogether.
pub fn remove_pieces(level: &mut Level, network: &Network, doomed: &BTreeSet<Id>) -> Vec<Id> {
    let before = level.clone();
    for (index, plan) in before.roads.iter().enumerate() {
        let (Some(road), true) = (network.road(plan.id), plan.piece_ids().any(|id| doomed.contains(&id))) else {
            continue;
        };
        if index > 0 && plan.piece_ids().filter(|id| !doomed.contains(id)).count() < 2 {
            edit::remove_pieces(level, road, &plan.piece_ids().collect());
            forget(level, plan.id);
        } else {
            edit::remove_pieces(level, road, doomed);
        }
    }
    let has_lost = |road: Id, end: End| before.junction(road, end).is_some() && level.junction(road, end).is_none();
    let remaining = level.side_roads().iter().map(|plan| plan.id);
    remaining.filter(|road| End::BOTH.into_iter().any(|end| has_lost(*road, end))).collect()
}

/// Takes a road that has no pieces left out of the level and its layouts.
fn forget(level: &mut Level, road: Id) {
    level.roads.retain(|plan| plan.id != road);
    level.drop_orphaned_details();
    let mut layouts = level.layouts().to_vec();
    for layout in &mut layouts {
        layout.via.retain(|id| *id != road);
        layout.open.retain(|id| *id != road);
    }
    level.set_layouts(layouts);
}
