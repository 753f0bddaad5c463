//! The network as one way or one layout sees it: that lap is the main road, and the rest hang off it.

use std::sync::Arc;

use chicane_formats::network::{Layout, UnknownLayout};
use chicane_formats::{Id, Level};

use super::mouth::{side_of, sign_of};
use super::{Mouth, Network, NetworkRoad, Way};

/// Why a layout can't be driven.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LayoutError(String);

impl From<UnknownLayout> for LayoutError {
    fn from(unknown: UnknownLayout) -> Self {
        Self(unknown.to_string())
    }
}

impl Network {
    /// The lap of one of `level`'s layouts, over the [built](Self::built) roads.
    pub fn way_of_layout(&self, level: &Level, layout: &Layout) -> Result<Way, LayoutError> {
        let built = self.built();
        let refusal = |cause: String| LayoutError(format!("the layout {:?} can't be driven: {cause}", layout.name));
        if let Some(&road) = layout.via.iter().find(|road| built.way_via(&[**road]).is_none()) {
            return Err(refusal(format!("no lap can take {}", level.road_label(road))));
        }
        let way = built.way_via(&layout.via);
        let way = way.ok_or_else(|| refusal("one of its side roads bypasses the junction of another".to_owned()))?;
        if layout.start.is_some_and(|start| built.place_of(start).and_then(|place| way.distance_of(place)).is_none()) {
            return Err(refusal("its start is not on its lap".to_owned()));
        }
        Ok(if layout.reverse { way.reversed() } else { way })
    }

    /// The network of `level`'s chosen layout. One that can't be driven leaves the roads as built, and says why.
    pub(crate) fn in_layout(self: &Arc<Self>, level: &Level, layout: &Layout) -> Arc<Self> {
        let built = self.built.as_ref().unwrap_or(self);
        Arc::new(match built.way_of_layout(level, layout) {
            Ok(way) => {
                let mut network = built.rooted_on(&way, |road| layout.open.contains(&road));
                network.closures = Arc::new(network.find_closures());
                network
            }
            Err(fault) => Self { layout_fault: Some(fault), ..Self::clone(built) },
        })
    }

    /// The network whose main road is `way`, with those of the other roads that are open and still lead off it.
    pub(crate) fn rooted_on(self: &Arc<Self>, way: &Way, is_open: impl Fn(Id) -> bool) -> Self {
        let mut network = Self::of_main_road(self.flatten(way));
        network.built = Some(self.built.as_ref().unwrap_or(self).clone());
        network.closures = self.closures.clone();
        let turns_round = network.main().road.is_reversed() != self.main().road.is_reversed();
        for member in self.side_roads().iter().filter(|member| is_open(member.id) && !way.takes(member.id)) {
            let moved = |mouth: Mouth| Some(Mouth { parent: network.place_of(mouth.anchor)?, ..mouth });
            let [leaves, joins] = [member.leaves, member.joins].map(|mouth| mouth.and_then(moved));
            if leaves.is_some() == member.leaves.is_some() && joins.is_some() == member.joins.is_some() {
                let side = NetworkRoad { leaves, joins, contacts: Vec::new(), ..member.clone() };
                network.push(if turns_round { self.turned_round(side) } else { side });
            }
        }
        network
    }

    fn turned_round(&self, side: NetworkRoad) -> NetworkRoad {
        let facing_back = |mouth: Mouth| Mouth { side: side_of(-sign_of(mouth.side)), ..mouth };
        NetworkRoad {
            road: Arc::new(self.splice(side.id, &Way::along(&side.road).reversed())),
            leaves: side.joins.map(facing_back),
            joins: side.leaves.map(facing_back),
            apart_m: [side.apart_m[1], side.apart_m[0]].map(|distance_m| side.road.length_m() - distance_m),
            ..side
        }
    }
}
