use serde::{Deserialize, Serialize};

use crate::Colour;

/// The look of a stretch of road. Each pair of colours is the light band and the dark one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    /// What the level's settings and its spans name it by.
    pub id: String,
    /// What designers call it.
    pub name: String,
    /// The asset ids of the backdrop layers: sky, far and near.
    pub backdrops: [String; 3],
    /// The 3D sky straight up. It fades to the fog colour at the horizon.
    pub sky: Colour,
    /// What the distance fades to.
    pub fog: Colour,
    /// The land beside the road, in the retro view.
    pub ground: [Colour; 2],
    /// The road's asphalt.
    pub road: [Colour; 2],
    /// The kerbs' stripes.
    pub kerb: [Colour; 2],
    /// The lines between lanes.
    pub lane: Colour,
}
