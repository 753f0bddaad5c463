//! Where a side road meets its parent.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::details::{self, Detail, DetailValue};
use crate::{Anchor, Id, Level, Side};

/// One end of a side road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum End {
    /// Its first point, where it leaves a road.
    Leaves,
    /// Its last point, where it joins one.
    Joins,
}

/// Holds a side road's first or last point to the centre line of an earlier road, which is its parent.
///
/// That point takes its place, height and bank from the parent. Its own are used only if the parent's piece is gone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Junction {
    /// On the parent.
    pub anchor: Anchor,
    /// The side of the parent that the side road lies on: left or right.
    pub side: Side,
    /// Between the two roads, from 0 to 90. Without one they are tangent, unless the next point lies well off to a side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub angle_deg: Option<f64>,
}

impl End {
    /// Both, in driving order.
    pub const BOTH: [Self; 2] = [Self::Leaves, Self::Joins];

    fn detail(self) -> &'static Detail<Option<Junction>> {
        match self {
            Self::Leaves => &details::LEAVES,
            Self::Joins => &details::JOINS,
        }
    }
}

impl Junction {
    /// A junction that finds its own angle.
    pub fn new(anchor: Anchor, side: Side) -> Self {
        Self { anchor, side, angle_deg: None }
    }
}

impl Level {
    /// The junction at one end of a side road.
    pub fn junction(&self, road: Id, end: End) -> Option<Junction> {
        *self.detail(end.detail(), road)
    }

    /// Sets or clears the junction at one end of a side road.
    pub fn set_junction(&mut self, road: Id, end: End, junction: Option<Junction>) {
        self.set_detail(end.detail(), road, junction);
    }
}

impl DetailValue for Junction {
    fn exported(&self) -> Option<Value> {
        Some(json!({"anchor": self.anchor, "side": self.side.exported(), "angle_deg": self.angle_deg}))
    }

    fn fault(&self, range: &RangeInclusive<f64>) -> Option<String> {
        if self.side == Side::Both {
            return Some("must be on the left or the right, not both".to_owned());
        }
        if let Some(angle_deg) = self.angle_deg.filter(|angle_deg| !(0.0..=90.0).contains(angle_deg)) {
            return Some(format!("has an `angle_deg` that is {angle_deg}, but its limits are 0 and 90"));
        }
        self.anchor.fault(range)
    }

    fn replace_ids(&mut self, new_id: &dyn Fn(Id) -> Id) {
        self.anchor.replace_ids(new_id);
    }
}
