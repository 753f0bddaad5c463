//! What lies outward from a road's edge, and how a road is painted.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::details::{self, DetailValue, Owner};
use crate::tunable::tunable;
use crate::{Colour, Level};

/// The most that one band, or the distance to a barrier, may be.
pub const WIDEST_ROADSIDE_M: f64 = 150.0;
const MOST_DEPTHS: usize = 256;
const REPEATS_M: RangeInclusive<f64> = 1.0..=200.0;

/// What lies along a road's very edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kerb {
    /// The first band starts at the edge.
    #[default]
    None,
    /// Paint, level with the road.
    Flat,
    /// A ridge that unsettles a car.
    Raised,
}

/// A thing that is swept along a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Barrier {
    /// Nothing beside a road, and a plain slab for a wall.
    #[default]
    None,
    /// Steel beams on posts.
    GuardRail,
    /// A wall with a splayed foot.
    Concrete,
    /// Stacks of tyres.
    Tyres,
    /// Wires on tall posts, over a low wall.
    CatchFence,
    /// A clipped hedge.
    Hedge,
    /// Advertising boards.
    Boards,
}

tunable! {
    /// One side of a road, outward from its edge. A part that is `None` stays as the road or a longer span has it.
    #[non_exhaustive]
    pub struct Roadside {
        /// The kind of kerb.
        kerb: Option<Kerb> = None;
        /// The kerb's width.
        kerb_m: Option<f64> = None;
        /// The width of the grass after the kerb.
        verge_m: Option<f64> = None;
        /// The width of the paved run-off after that.
        paved_m: Option<f64> = None;
        /// The width of the gravel after that.
        gravel_m: Option<f64> = None;
        /// The width of the sand after that.
        sand_m: Option<f64> = None;
        /// The kind of barrier.
        barrier: Option<Barrier> = None;
        /// From the road's edge to the barrier, which never stands inside the bands.
        barrier_m: Option<f64> = None;
        /// The id of a model that is repeated in place of the barrier's built-in profile. Empty for none.
        barrier_model: Option<String> = None;
        /// The width of level ground behind it all, for stands and buildings.
        terrace_m: Option<f64> = None;
        /// The share of its widths that a span has, at even steps from its start to its end. Empty for all of them.
        depths: Vec<f64> = Vec::new();
    }

    /// How a road is painted. A part that is `None` stays as the road or a longer span has it.
    #[non_exhaustive]
    pub struct Paintwork {
        /// Whether a line runs along each edge.
        edge_lines: Option<bool> = None;
        /// The id of a picture that is laid from edge to edge. Empty for none.
        road_picture: Option<String> = None;
        /// The length of road that the picture covers before it repeats.
        repeat_m: Option<f64> = None;
        /// The left kerb's two stripes.
        left_kerb: Option<[Colour; 2]> = None;
        /// The right kerb's two stripes.
        right_kerb: Option<[Colour; 2]> = None;
        /// The id of a picture that is laid on the kerbs in place of their stripes. Empty for none.
        kerb_picture: Option<String> = None;
    }
}

impl Roadside {
    pub(crate) const UNSET: Self = Self {
        kerb: None,
        kerb_m: None,
        verge_m: None,
        paved_m: None,
        gravel_m: None,
        sand_m: None,
        barrier: None,
        barrier_m: None,
        barrier_model: None,
        terrace_m: None,
        depths: Vec::new(),
    };

    /// Whether it leaves everything as it is.
    pub fn is_unset(&self) -> bool {
        *self == Self::UNSET
    }

    /// The widths of the kerb, the verge, the paving, the gravel and the sand.
    pub fn bands_m(&self) -> [Option<f64>; 5] {
        [self.kerb_m, self.verge_m, self.paved_m, self.gravel_m, self.sand_m]
    }

    /// The same as [`Self::bands_m`], to be changed.
    pub fn bands_m_mut(&mut self) -> [&mut Option<f64>; 5] {
        [&mut self.kerb_m, &mut self.verge_m, &mut self.paved_m, &mut self.gravel_m, &mut self.sand_m]
    }
}

impl Paintwork {
    pub(crate) const UNSET: Self = Self {
        edge_lines: None,
        road_picture: None,
        repeat_m: None,
        left_kerb: None,
        right_kerb: None,
        kerb_picture: None,
    };

    /// Whether it leaves everything as it is.
    pub fn is_unset(&self) -> bool {
        *self == Self::UNSET
    }
}

impl DetailValue for Roadside {
    fn exported(&self) -> Option<Value> {
        let mut value = json!(self);
        for (field, kind) in [
            ("kerb", self.kerb.and_then(|kerb| kerb.exported())),
            ("barrier", self.barrier.and_then(|barrier| barrier.exported())),
        ] {
            if let Some(kind) = kind {
                value[field] = kind;
            }
        }
        Some(value)
    }

    fn fault(&self, _: &RangeInclusive<f64>) -> Option<String> {
        let mut widths_m = self.bands_m().into_iter().chain([self.barrier_m, self.terrace_m]).flatten();
        if let Some(width_m) = widths_m.find(|width_m| !(0.0..=WIDEST_ROADSIDE_M).contains(width_m)) {
            return Some(format!("has a width of {width_m}, but its limits are 0 and {WIDEST_ROADSIDE_M}"));
        }
        if self.depths.len() > MOST_DEPTHS {
            return Some(format!("has {} depths, which is past the limit of {MOST_DEPTHS}", self.depths.len()));
        }
        let depth = self.depths.iter().find(|depth| !(0.0..=1.0).contains(*depth))?;
        Some(format!("has a depth of {depth}, but its limits are 0 and 1"))
    }
}

impl DetailValue for Paintwork {
    fn exported(&self) -> Option<Value> {
        Some(json!(self))
    }

    fn fault(&self, _: &RangeInclusive<f64>) -> Option<String> {
        let repeat_m = self.repeat_m.filter(|repeat_m| !REPEATS_M.contains(repeat_m))?;
        Some(format!(
            "has a `repeat_m` of {repeat_m}, but its limits are {} and {}",
            REPEATS_M.start(),
            REPEATS_M.end()
        ))
    }
}

impl Level {
    /// The left side and the right that a road or a span sets. Any other owner sets nothing.
    pub fn roadsides(&self, owner: Owner) -> [&Roadside; 2] {
        static UNSET: Roadside = Roadside::UNSET;
        match owner {
            Owner::Road(id) => [&details::ROAD_LEFT, &details::ROAD_RIGHT].map(|side| self.detail(side, id)),
            Owner::Object(id) => [&details::SPAN_LEFT, &details::SPAN_RIGHT].map(|side| self.detail(side, id)),
            _ => [&UNSET; 2],
        }
    }

    /// Changes the left side (0) or the right (1) of a road or a span.
    pub fn change_roadside(&mut self, owner: Owner, side: usize, change: impl FnOnce(&mut Roadside)) {
        let mut roadside = self.roadsides(owner)[side].clone();
        change(&mut roadside);
        match owner {
            Owner::Road(id) => self.set_detail([&details::ROAD_LEFT, &details::ROAD_RIGHT][side], id, roadside),
            Owner::Object(id) => self.set_detail([&details::SPAN_LEFT, &details::SPAN_RIGHT][side], id, roadside),
            _ => {}
        }
    }

    /// The paint that a road or a span sets. Any other owner sets nothing.
    pub fn paintwork(&self, owner: Owner) -> &Paintwork {
        static UNSET: Paintwork = Paintwork::UNSET;
        match owner {
            Owner::Road(id) => self.detail(&details::ROAD_PAINT, id),
            Owner::Object(id) => self.detail(&details::SPAN_PAINT, id),
            _ => &UNSET,
        }
    }

    /// Changes the paint of a road or a span.
    pub fn change_paintwork(&mut self, owner: Owner, change: impl FnOnce(&mut Paintwork)) {
        let mut paint = self.paintwork(owner).clone();
        change(&mut paint);
        match owner {
            Owner::Road(id) => self.set_detail(&details::ROAD_PAINT, id, paint),
            Owner::Object(id) => self.set_detail(&details::SPAN_PAINT, id, paint),
            _ => {}
        }
    }
}
