//! The buildings, woods and water that a map has round a track.

/// What covers an area.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cover {
    /// With its height in metres, where the map gives that or its storeys.
    Building(Option<f64>),
    /// Trees of any kind.
    Wood,
    /// Trees with needles.
    Conifers,
    /// Trees with broad leaves.
    Broadleaves,
    /// A lake, a pond or a wide river.
    Water,
}

/// One area of a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// What is there.
    pub cover: Cover,
    /// It may be empty.
    pub name: String,
    /// Lines of longitudes and latitudes, which together close round it and round any holes in it.
    pub outline: Vec<Vec<[f64; 2]>>,
}

impl Area {
    /// An area with no name.
    pub fn new(cover: Cover, outline: Vec<Vec<[f64; 2]>>) -> Self {
        Self { cover, name: String::new(), outline }
    }
}
