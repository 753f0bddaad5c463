//! Tells the user what an edit has cost any side road.

use chicane_formats::network::End;
use chicane_world::World;
use chicane_world::network::NetworkRoad;

use super::Selection;
use crate::roads;

/// A warning names no more roads than this.
const MOST_NAMED: usize = 4;

/// `selected` is what the edit was made to. A road that was removed on purpose is no loss.
pub(super) fn describe(before: &World, after: &World, selected: &Selection) -> Option<String> {
    let mut lines = Vec::new();
    for old in before.network().side_roads() {
        let loss = match roads::side_road(after, old.id) {
            Some(new) => loss_between(old, new),
            None if is_wholly_in(old, selected) => None,
            None => Some("was removed, as it had fewer than two points left."),
        };
        if let Some(loss) = loss {
            lines.push(format!("“{}” {loss}", before.level.road_label(old.id)));
        }
    }
    if lines.len() > MOST_NAMED {
        let rest = lines.split_off(MOST_NAMED);
        lines.push(format!("The same goes for {} more.", rest.len()));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn loss_between(old: &NetworkRoad, new: &NetworkRoad) -> Option<&'static str> {
    if End::BOTH.into_iter().any(|end| old.mouth(end).is_some() && new.mouth(end).is_none()) {
        Some("lost a junction, and stays where it was. Drag its free end onto a road to join it again.")
    } else if old.bypass.is_some() && new.bypass.is_none() {
        Some("no longer leads on to a later part of the road, so no lap can take it.")
    } else {
        None
    }
}

fn is_wholly_in(side: &NetworkRoad, selected: &Selection) -> bool {
    selected.contains(&side.id) || side.road.pieces().iter().all(|piece| selected.contains(&piece.id))
}
