//! Road networks as level data: junctions, roles and layouts.
//!
//! The first of [`Level::roads`](crate::Level::roads) is the main road, and each other is a side road. Their junctions
//! and rules are [details](crate::details) of the side road, and the layouts are a detail of the level.

mod junction;
mod layout;
mod validate;

use serde::{Deserialize, Serialize};

pub use self::junction::{End, Junction};
pub use self::layout::{Layout, UnknownLayout};
use crate::{Id, Level, RoadPlan, details};

/// What a side road is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// A short cut, a joker lap or one branch of a fork.
    #[default]
    Alternative,
    /// A pit lane, with a box for each car.
    Pit,
    /// A service road. It can be driven on, but is on no lap.
    Scenery,
}

impl Role {
    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Alternative => "alternative",
            Self::Pit => "pit",
            Self::Scenery => "scenery",
        }
    }
}

impl Level {
    /// Every road but the main one.
    pub fn side_roads(&self) -> &[RoadPlan] {
        self.roads.get(1..).unwrap_or_default()
    }

    /// The road with this id.
    pub fn road_by_id(&self, road: Id) -> Option<&RoadPlan> {
        self.roads.iter().find(|plan| plan.id == road)
    }

    /// The road with this id, to be changed.
    pub fn road_by_id_mut(&mut self, road: Id) -> Option<&mut RoadPlan> {
        self.roads.iter_mut().find(|plan| plan.id == road)
    }

    /// The road that has a section or a point with this id.
    pub fn road_of_piece(&self, piece: Id) -> Option<&RoadPlan> {
        self.roads.iter().find(|plan| plan.piece_ids().any(|id| id == piece))
    }

    /// What lists and messages call a road: its name, or else "Main road" or such as "Side road 2".
    pub fn road_label(&self, road: Id) -> String {
        let name = self.detail(&details::ROAD_NAME, road);
        match self.roads.iter().position(|plan| plan.id == road) {
            _ if !name.is_empty() => name.clone(),
            Some(0) => "Main road".to_owned(),
            Some(index) => format!("Side road {index}"),
            None => format!("Road {road}"),
        }
    }
}
