//! Every detail. To add one, add its declaration here.

use super::declaration::details;
use crate::Property;
use crate::circuit::{Barrier, Paintwork, Roadside, Trim};
use crate::map_entries::MapEntries;
use crate::network::{Junction, Layout, Role};
use crate::tunable::FLAG;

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

    /// Where on Earth the level is.
    pub(crate) LOCATION: Option<crate::Location> = None,
        Level, "location", since 2, affects Nothing;

    /// Whose data the level was made from. Every export carries it.
    pub CREDIT: String = String::new(),
        Level, "credit", since 2, affects Nothing, row("Credit", "", 0.0..=256.0);

    /// Has the design report hold the circuit to the three figures below, which start as the FIA's guidelines.
    pub HOLDS_TO_RULES: bool = false,
        Level, "holds_to_rules", since 2, affects Nothing, row("Hold to rules", "", FLAG);

    /// The least width that the rules allow.
    pub RULE_WIDTH_M: f64 = 12.0,
        Level, "rule_width_m", since 2, affects Nothing, row("Least width", "m", 0.0..=400.0);

    /// The least width that they allow on the grid.
    pub RULE_GRID_WIDTH_M: f64 = 15.0,
        Level, "rule_grid_width_m", since 2, affects Nothing, row("Least grid width", "m", 0.0..=400.0);

    /// The longest straight that they allow.
    pub RULE_STRAIGHT_M: f64 = 2_000.0,
        Level, "rule_straight_m", since 2, affects Nothing, row("Longest straight", "m", 1.0..=200_000.0);

    /// The time of day, which places the sun. Without one it stands still in the south-west, under the theme's own sky.
    pub HOUR: Option<f64> = None,
        Level, "hour", since 2, affects Looks, within(0.0..=24.0);

    /// The weather wherever no span sets another.
    pub WEATHER: crate::Weather = crate::Weather::Clear,
        Level, "weather", since 2, affects Gameplay;

    /// The time of day on this stretch.
    pub SPAN_HOUR: Option<f64> = None,
        Object(|kind| matches!(kind, crate::Kind::Span(_))), "hour", since 2, affects Looks, within(0.0..=24.0);

    /// The weather on this stretch.
    pub SPAN_WEATHER: Option<crate::Weather> = None,
        Object(|kind| matches!(kind, crate::Kind::Span(_))), "weather", since 2, affects Gameplay;

    /// Where the trackside cameras stand, east and south. With none they place themselves.
    pub CAMERAS: Vec<(f64, f64)> = Vec::new(),
        Level, "cameras", since 2, affects Nothing;

    /// What a merge left to be decided.
    pub CONFLICTS: Vec<crate::Conflict> = Vec::new(),
        Level, "conflicts", since 2, affects Nothing;

    /// The real land that takes the place of the seeded hills.
    pub LAND: Option<crate::land::Land> = None,
        Level, "land", since 2, affects Looks;

    /// What this stretch of road is called, such as the name of its corner.
    pub PIECE_NAME: String = String::new(),
        Piece, "name", since 2, affects Nothing, row("Name", "", 0.0..=64.0);

    /// Makes the point a corner: the road runs straight towards it and away, and an arc of this radius joins the two.
    pub CORNER_RADIUS_M: f64 = 0.0,
        Point, "corner_radius_m", since 2, affects Gameplay, row("Corner radius", "m", 0.0..=20_000.0);

    /// The length over which a corner tightens from straight to its radius.
    pub EASE_IN_M: f64 = 0.0,
        Point, "ease_in_m", since 2, affects Gameplay, row("Ease in", "m", 0.0..=2_000.0);

    /// The length over which a corner opens from its radius to straight.
    pub EASE_OUT_M: f64 = 0.0,
        Point, "ease_out_m", since 2, affects Gameplay, row("Ease out", "m", 0.0..=2_000.0);

    /// The road runs dead straight from this point to the next.
    pub STRAIGHT: bool = false,
        Point, "straight", since 2, affects Gameplay, row("Straight to next", "", FLAG);

    /// The direction in which the road passes the point, clockwise from north. Without one, its neighbours decide.
    pub HEADING_DEG: Option<f64> = None,
        Point, "heading_deg", since 2, affects Gameplay;

    /// What keeps the road's shape where a point was inserted.
    pub(crate) TRIM: Option<Trim> = None,
        Point, "trim", since 2, affects Gameplay;

    /// The spline bends only the way that its points do. Without this it is smoother, but may bow or flick.
    pub FAITHFUL: bool = false,
        Road, "faithful", since 2, affects Gameplay, row("True to its points", "", FLAG);

    /// What lies beyond the road's left edge.
    pub(crate) ROAD_LEFT: Roadside = Roadside::UNSET,
        Road, "left", since 2, affects Gameplay;

    /// What lies beyond the road's right edge.
    pub(crate) ROAD_RIGHT: Roadside = Roadside::UNSET,
        Road, "right", since 2, affects Gameplay;

    /// How the road is painted.
    pub(crate) ROAD_PAINT: Paintwork = Paintwork::UNSET,
        Road, "paint", since 2, affects Looks;

    /// What lies beyond the left edge of the stretch.
    pub(crate) SPAN_LEFT: Roadside = Roadside::UNSET,
        Object(|kind| matches!(kind, crate::Kind::Span(_))), "left", since 2, affects Gameplay;

    /// What lies beyond the right edge of the stretch.
    pub(crate) SPAN_RIGHT: Roadside = Roadside::UNSET,
        Object(|kind| matches!(kind, crate::Kind::Span(_))), "right", since 2, affects Gameplay;

    /// How the stretch is painted.
    pub(crate) SPAN_PAINT: Paintwork = Paintwork::UNSET,
        Object(|kind| matches!(kind, crate::Kind::Span(_))), "paint", since 2, affects Looks;

    /// The length at each end of the stretch over which its run-off and barriers move out and back.
    pub TAPER_M: f64 = 20.0,
        Object(|kind| matches!(kind, crate::Kind::Span(_))), "taper_m", since 2, affects Gameplay,
        row("Taper", "m", 0.0..=1_000.0);

    /// What the wall is built as, at its own height and thickness.
    pub WALL_PROFILE: Barrier = Barrier::None,
        Object(|kind| matches!(kind, crate::Kind::Wall(_))), "profile", since 2, affects Looks,
        row("Profile", "", 0.0..=0.0);

    /// The id of a model that is repeated along the wall, at its height and thickness.
    pub WALL_MODEL: String = String::new(),
        Object(|kind| matches!(kind, crate::Kind::Wall(_))), "model", since 2, affects Looks;

    /// While it is anchored, turns its front to the road from either side. Its turn is then counted from there.
    pub FACES_ROAD: bool = false,
        Object(|kind| matches!(kind, crate::Kind::Prop(_) | crate::Kind::Scatter(_))), "faces_road", since 2,
        affects Looks, row("Faces the road", "", FLAG);

    /// Lays its picture flat on the road, as paint. Cars drive over it.
    pub DECAL: bool = false,
        Object(|kind| matches!(kind, crate::Kind::Prop(_))), "decal", since 2, affects Looks,
        row("Decal", "", FLAG);

    /// Swaps the left and the right of its props' places.
    pub MIRRORED: bool = false,
        Object(|kind| matches!(kind, crate::Kind::Prefab(_))), "mirrored", since 2, affects Looks,
        row("Mirrored", "", FLAG);

    /// Paints a box for each car of a race behind the start line.
    pub GRID_BOXES: bool = false,
        Object(|kind| matches!(kind, crate::Kind::StartGrid(_))), "boxes", since 2, affects Looks,
        row("Grid boxes", "", FLAG);

    /// Paints the chequered start line.
    pub START_LINE: bool = true,
        Object(|kind| matches!(kind, crate::Kind::StartGrid(_))), "line", since 2, affects Looks,
        row("Start line", "", FLAG);

    /// A hash of the object as automatic dressing made it.
    pub(crate) DRESSING: u32 = 0,
        Object(|_| true), "dressing", since 2, affects Nothing;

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
