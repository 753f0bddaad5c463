use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::*;
use crate::tunable::tunable;
use crate::{Colour, Id};

/// Where an object stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Place {
    /// By the road, `along` a piece from 0 to 1. An `offset` of -1 is the left edge and +1 the right.
    Road {
        /// The id of a section or a spline point.
        piece: Id,
        /// From 0 at the piece's start to 1 at its end.
        along: f64,
        /// Across the road, in widths of that side. Negative is to the left.
        offset: f64,
    },
    /// On the ground, anywhere on the map.
    Free {
        /// Position to the east.
        x_m: f64,
        /// Position to the south.
        z_m: f64,
    },
    /// On a balloon level's tile, measured from the tile's centre.
    Tile {
        /// The id of one of the level's flight tiles.
        tile: Id,
        /// East of the tile's centre.
        x_m: f64,
        /// South of the tile's centre.
        z_m: f64,
    },
}

impl Place {
    /// At `anchor`, and `offset` across: -1 is the left edge and +1 the right.
    pub fn by_road(anchor: Anchor, offset: f64) -> Self {
        Self::Road { piece: anchor.piece, along: anchor.along, offset }
    }

    /// Its place along the road, if it is anchored to one.
    pub fn anchor(self) -> Option<Anchor> {
        match self {
            Self::Road { piece, along, .. } => Some(Anchor { piece, along }),
            Self::Free { .. } | Self::Tile { .. } => None,
        }
    }
}

/// What an object is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// One piece of scenery.
    Prop(Prop),
    /// A copy of a group of props.
    Prefab(PrefabInstance),
    /// A rule that fills a stretch of roadside with props.
    Scatter(Scatter),
    /// A change of style or theme over a stretch of road.
    Span(Span),
    /// A solid wall.
    Wall(Wall),
    /// A wedge to jump from.
    Ramp(Ramp),
    /// A box to drive on.
    Platform(Platform),
    /// Where a race starts. A level uses one.
    StartGrid(StartGrid),
    /// A gate that cars must pass.
    Checkpoint(Checkpoint),
    /// A block that a race car picks up, and drops in the other team's way.
    Block,
    /// A correction to the learner bot.
    BotOffset(BotOffset),
    /// Something that the balloon can fly into.
    Flight(FlightMarker),
}

impl Kind {
    /// What designers call it.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Prop(_) => "Prop",
            Self::Prefab(_) => "Prefab",
            Self::Scatter(_) => "Scatter rule",
            Self::Span(_) => "Span",
            Self::Wall(_) => "Wall",
            Self::Ramp(_) => "Ramp",
            Self::Platform(_) => "Platform",
            Self::StartGrid(_) => "Start grid",
            Self::Checkpoint(_) => "Checkpoint",
            Self::Block => "Block",
            Self::BotOffset(_) => "Bot offset",
            Self::Flight(marker) => marker.kind.label(),
        }
    }

    /// Where it ends, if it covers a stretch of road.
    pub fn end(&self) -> Option<Anchor> {
        match self {
            Self::Scatter(Scatter { end, .. }) | Self::Span(Span { end, .. }) => Some(*end),
            _ => None,
        }
    }

    /// The same as [`Self::end`], to be changed.
    pub fn end_mut(&mut self) -> Option<&mut Anchor> {
        match self {
            Self::Scatter(Scatter { end, .. }) | Self::Span(Span { end, .. }) => Some(end),
            _ => None,
        }
    }
}

/// A studio's own data on an object or a level. Every export carries it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Property {
    /// Any text.
    Text(String),
    /// A finite number.
    Number(f64),
    /// On or off.
    Flag(bool),
    /// An opaque colour.
    Colour(Colour),
}

/// Custom properties by name.
pub type Properties = BTreeMap<String, Property>;

tunable! {
    /// Anything placed in a level, other than the road's pieces and the terrain.
    pub struct Object {
        /// No other object of the level has it.
        id: Id = Id::default();
        /// What it is, with that kind's own figures.
        kind: Kind = Kind::Prop(Prop::default());
        /// Where it stands, or where it starts if it covers a stretch of road.
        place: Place = Place::Free { x_m: 0.0, z_m: 0.0 };
        /// Turn, clockwise on the map: from the road's direction if anchored, and otherwise from north.
        yaw_deg: f64 = 0.0, "Turn", "°", -360.0..=360.0;
        /// Size, as a multiple of the usual one.
        scale: f64 = 1.0, "Scale", "×", 0.05..=50.0;
        /// Height above the road or the ground.
        lift_m: f64 = 0.0, "Lift", "m", -500.0..=500.0;
        /// The designer's name for it, or empty.
        name: String = String::new();
        /// The studio's own data on it.
        properties: Properties = Properties::new();
    }
}

impl Object {
    /// An object without an id. [`Level::add`] gives it one.
    pub fn new(kind: Kind, place: Place) -> Self {
        Self { kind, place, ..Self::default() }
    }

    /// A prop that shows the catalog's `asset`.
    pub fn prop(asset: &str, place: Place) -> Self {
        Self::new(Kind::Prop(Prop { asset: asset.to_owned() }), place)
    }

    /// The ids of the catalog assets that it names.
    pub fn assets(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Prop(prop) => vec![&prop.asset],
            Kind::Scatter(rule) => rule.props.iter().map(|choice| choice.asset.as_str()).collect(),
            Kind::Flight(marker) => marker.asset.as_deref().into_iter().collect(),
            _ => Vec::new(),
        }
    }
}
