use serde::{Deserialize, Serialize};

use super::Anchor;
use crate::Id;
use crate::tunable::{COORDINATE, SEED, tunable};

/// Which side of the road a scatter rule fills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// The driver's left.
    Left,
    /// The driver's right.
    Right,
    /// Each side, with props of its own.
    #[default]
    Both,
}

tunable! {
    /// One thing from the catalog.
    pub struct Prop {
        /// The id of a built-in asset, or of one of the level's own.
        asset: String = String::new();
    }

    /// One of the props that a scatter rule chooses from.
    pub struct WeightedProp {
        /// The id of a built-in asset, or of one of the level's own.
        asset: String = String::new();
        /// How often it is chosen, relative to the others.
        weight: f64 = 1.0, "Weight", "", 0.0..=1_000.0;
    }

    /// Fills the roadside with props, from its object's anchor to `end`.
    pub struct Scatter {
        /// Where it stops.
        end: Anchor = Anchor::default();
        /// What it chooses from. With none it places nothing.
        props: Vec<WeightedProp> = Vec::new();
        /// Which side of the road it fills.
        side: Side = Side::Both;
        /// The usual distance between props on one side.
        spacing_m: f64 = 20.0, "Spacing", "m", 0.5..=2_000.0;
        /// The closest that a prop comes. 1 is the road's edge.
        near_offset: f64 = 1.3, "Nearest", "× edge", 0.0..=50.0;
        /// The farthest that a prop goes. 1 is the road's edge.
        far_offset: f64 = 2.5, "Farthest", "× edge", 0.0..=50.0;
        /// 0 gives an even row. 1 varies each prop's place, size and turn the most.
        jitter: f64 = 0.7, "Jitter", "", 0.0..=1.0;
        /// Another seed gives another arrangement.
        seed: u32 = 0, "Seed", "", SEED;
    }

    /// A group of props that can be placed many times. Its instances follow its changes.
    pub struct Prefab {
        /// What its instances name it by.
        id: Id = Id::default();
        /// What designers call it.
        name: String = String::new();
        /// Its props.
        parts: Vec<PrefabPart> = Vec::new();
    }

    /// One prop of a prefab, relative to the instance.
    pub struct PrefabPart {
        /// The id of a built-in asset, or of one of the level's own.
        asset: String = String::new();
        /// Distance to the instance's right.
        right_m: f64 = 0.0, "Right", "m", COORDINATE;
        /// Distance ahead of the instance.
        ahead_m: f64 = 0.0, "Ahead", "m", COORDINATE;
        /// Height above the ground.
        lift_m: f64 = 0.0, "Lift", "m", -500.0..=500.0;
        /// Turn from the instance's direction, clockwise.
        yaw_deg: f64 = 0.0, "Turn", "°", -360.0..=360.0;
        /// Size, as a multiple of the usual one.
        scale: f64 = 1.0, "Scale", "×", 0.05..=50.0;
    }

    /// A placed copy of a prefab.
    pub struct PrefabInstance {
        /// The id of one of the level's prefabs.
        prefab: Id = Id::default();
    }
}
