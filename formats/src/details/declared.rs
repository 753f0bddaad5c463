//! Every detail. To add one, add its declaration here.

use super::declaration::details;
use crate::Property;
use crate::map_entries::MapEntries;

details! {
    /// What the road is called, in lists and in exports.
    pub ROAD_NAME: String = String::new(),
        Road, "name", since 2, affects Nothing, row("Road name", "", 0.0..=64.0);

    /// What this stretch of road is called, such as the name of its corner.
    pub PIECE_NAME: String = String::new(),
        Piece, "name", since 2, affects Nothing, row("Name", "", 0.0..=64.0);

    /// The values of the level's custom properties that a later one of the same name hides.
    pub(crate) HIDDEN_LEVEL_PROPERTIES: MapEntries<Property> = MapEntries(Vec::new()),
        Level, "properties", since 1, affects Nothing;

    /// The same for an object.
    pub(crate) HIDDEN_OBJECT_PROPERTIES: MapEntries<Property> = MapEntries(Vec::new()),
        Object(|_| true), "properties", since 1, affects Nothing;

    // The rest exist only in this crate's own tests, which try each kind of owner and value on them.

    #[cfg(test)]
    /// The time of day.
    pub(crate) TEST_HOUR: u32 = 12,
        Level, "test_hour", since 2, affects Looks, row("Hour", "h", 0.0..=23.0);

    #[cfg(test)]
    /// The radius of the corner.
    pub(crate) TEST_RADIUS: f64 = 0.0,
        Point, "test_radius_m", since 2, affects Gameplay, row("Radius", "m", 0.0..=500.0);

    #[cfg(test)]
    /// The side that the wall faces.
    pub(crate) TEST_FACING: crate::Side = crate::Side::Both,
        Object(|kind| matches!(kind, crate::Kind::Wall(_))), "test_facing", since 2, affects Looks,
        row("Facing", "", 0.0..=0.0);

    #[cfg(test)]
    /// Where the road leaves another.
    pub(crate) TEST_JUNCTION: Option<crate::Anchor> = None,
        Road, "test_junction", since 2, affects Gameplay;
}
