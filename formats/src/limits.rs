//! The most that Chicane accepts. Anything larger is refused by name.

/// Bytes in a level, track or asset file.
pub const FILE_BYTES: u64 = 128 << 20;
/// Roads in a level, the main one included.
pub const ROADS: usize = 128;
/// Layouts in a level.
pub const LAYOUTS: usize = 64;
/// Metres of road, over all a level's roads.
pub const ROAD_LENGTH_M: f64 = 200_000.0;
/// Sections or spline points, over all a level's roads.
pub(crate) const ROAD_PIECES: usize = 50_000;
/// Props and other objects stored in a level.
pub const STORED_OBJECTS: usize = 200_000;
/// Props once scatter rules and prefabs are filled in.
pub const PLACED_PROPS: usize = 1_000_000;
/// Painted terrain tiles.
pub(crate) const PAINTED_TILES: usize = 4_096;
/// Traffic cars.
pub const TRAFFIC_CARS: u32 = 5_000;
/// Cars in a race.
pub const RACERS: u32 = 64;
/// Pixels along one side of an image.
pub const IMAGE_SIDE_PX: u32 = 8_192;
/// Bytes in an unpacked pack.
pub(crate) const PACK_BYTES: u64 = 1 << 30;
/// Metres from the origin, along any axis.
pub const COORDINATE_M: f64 = 1_000_000.0;
/// Land swatches in a palette.
pub(crate) const LAND_SWATCHES: usize = 48;
/// Water swatches in a palette.
pub(crate) const WATER_SWATCHES: usize = 16;
/// Trackside cameras that a designer has placed.
pub const CAMERAS: usize = 4_096;
