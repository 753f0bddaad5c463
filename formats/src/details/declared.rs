//! Every detail. To add one, add its declaration here.

use super::declaration::details;
use crate::Property;
use crate::map_entries::MapEntries;
use crate::network::{Junction, Layout, Role};

details! {
    /// What the road is called, in lists and in exports.
    pub ROAD_NAME: String = String::new(),
        Road, "name", since 2, affects Nothing, row("Road name", "", 0.0..=64.0);

    /// What the side road is for: a way to race, a pit lane, or a service road that is on no lap.
    pub ROLE: Role = Role::Alternative,
        SideRoad, "role", since 2, affects Gameplay, row("Role", "", 0.0..=0.0);

    /// The junction at the side road's start.
    pub(crate) LEAVES: Option<Junction> = None,
        SideRoad, "leaves", since 2, affects Gameplay;

    /// The junction at the side road's end.
    pub(crate) JOINS: Option<Junction> = None,
        SideRoad, "joins", since 2, affects Gameplay;

    /// The speed that cars keep to by themselves, from one nose to the other. 0 sets no limit.
    pub SPEED_LIMIT_MPS: f64 = 0.0,
        SideRoad, "speed_limit_mps", since 2, affects Gameplay, row("Speed limit", "m/s", 0.0..=200.0);

    /// How many times in a race each car must take this road.
    pub LEAST_VISITS: u32 = 0,
        SideRoad, "least_visits", since 2, affects Gameplay, row("Least visits", "", 0.0..=999.0);

    /// How many times in a race each car may take this road. 0 sets no limit.
    pub MOST_VISITS: u32 = 0,
        SideRoad, "most_visits", since 2, affects Gameplay, row("Most visits", "", 0.0..=999.0);

    /// How many boxes a pit lane has. 0 gives one to each car in the race.
    pub PIT_BOXES: u32 = 0,
        SideRoad, "pit_boxes", since 2, affects Gameplay, row("Pit boxes", "", 0.0..=crate::limits::RACERS as f64);

    /// How long a car stands in its box, in a pit lane.
    pub STOP_TIME_S: f64 = 3.0,
        SideRoad, "stop_time_s", since 2, affects Gameplay, row("Stop time", "s", 0.0..=600.0);

    /// The named ways of racing the level. None of them changes a run until it is chosen.
    pub(crate) LAYOUTS: Vec<Layout> = Vec::new(),
        Level, "layouts", since 2, affects Nothing;

    /// The name of the layout that the level is built and raced as.
    pub(crate) CHOSEN_LAYOUT: String = String::new(),
        Level, "layout", since 2, affects Gameplay;

    /// What this stretch of road is called, such as the name of its corner.
    pub PIECE_NAME: String = String::new(),
        Piece, "name", since 2, affects Nothing, row("Name", "", 0.0..=64.0);

    /// How dense an arcade run's traffic is on this stretch, against the level's.
    pub TRAFFIC_PERCENT: f64 = 100.0,
        Object(|kind| matches!(kind, crate::Kind::Span(_))), "traffic_percent", since 2, affects Gameplay,
        row("Traffic", "%", 0.0..=1_000.0);

    /// What an arcade run's traffic is made of on this stretch.
    pub TRAFFIC_VEHICLES: crate::Vehicles = crate::Vehicles::All,
        Object(|kind| matches!(kind, crate::Kind::Span(_))), "vehicles", since 2, affects Gameplay,
        row("Vehicles", "", 0.0..=0.0);

    /// How many lanes, from the left, come the other way in an arcade run. One lane always goes the player's way.
    pub ONCOMING_LANES: u32 = 0,
        Object(|kind| matches!(kind, crate::Kind::Span(_))), "oncoming_lanes", since 2, affects Gameplay,
        row("Oncoming lanes", "", 0.0..=11.0);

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
