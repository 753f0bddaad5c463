use serde::{Deserialize, Serialize};

use crate::Colour;

/// The look of a stretch of road. Each pair of colours is the light band and the dark one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub id: String,
    pub name: String,
    /// The asset ids of the backdrop layers: sky, far and near.
    pub backdrops: [String; 3],
    /// The 3D sky straight up. It fades to the fog colour at the horizon.
    pub sky: Colour,
    pub fog: Colour,
    pub ground: [Colour; 2],
    pub road: [Colour; 2],
    pub kerb: [Colour; 2],
    pub lane: Colour,
}
