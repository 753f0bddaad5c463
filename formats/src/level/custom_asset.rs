use serde::{Deserialize, Serialize};

use crate::tunable::tunable;

/// What a studio's own asset is used as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum AssetUse {
    /// Scenery, placed by hand or by a rule.
    #[default]
    Prop,
    /// One of the cars in traffic.
    Vehicle,
    /// A layer behind the retro view.
    Backdrop,
    /// The lighting of the 3D view.
    Matcap,
}

tunable! {
    /// A PNG, SVG or glTF file of the studio's own.
    pub struct CustomAsset {
        /// What props and themes call it.
        id: String = String::new();
        /// Relative to the level, with `/`.
        path: String = String::new();
        /// Where the level may use it.
        used_as: AssetUse = AssetUse::Prop;
        /// How wide it stands. Its height follows from its shape.
        width_m: f64 = 4.0, "Width", "m", 0.05..=500.0;
        /// The size of the disc that cars hit. 0 lets them through.
        radius_m: f64 = 1.0, "Collision radius", "m", 0.0..=250.0;
        /// Where it meets the ground, from its left edge at 0 to its right at 1.
        anchor_x: f64 = 0.5, "Anchor across", "", 0.0..=1.0;
        /// Where it meets the ground, from its top at 0 to its bottom at 1.
        anchor_y: f64 = 1.0, "Anchor down", "", 0.0..=1.0;
    }
}
