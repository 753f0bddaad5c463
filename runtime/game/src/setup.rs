use chicane_formats::{FlightKind, Id};
use serde::{Deserialize, Serialize};

/// Which bot drives a car. The arcade and balloon games have only their autopilot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Driver {
    /// Follows the racing line at the planned speeds.
    #[default]
    Ace,
    /// Knows only the route, and learns from the walls that it hits.
    Learner,
}

/// One car on the grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// Shown in the standings, and kept in a replay.
    pub name: String,
    /// The bot that drives it whenever no player does.
    pub driver: Driver,
    /// From 0 to 1.
    pub skill: f64,
    /// 0 or 1.
    pub team: u8,
}

/// Where a run begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StartPlace {
    /// The level's own start.
    #[default]
    Start,
    /// Part of the way along the road, with no countdown. The first lap doesn't count.
    OnRoad {
        /// Along the road.
        distance_m: f64,
        /// Across it, where -1 and +1 are its edges.
        offset: f64,
        /// The speed that the car already has.
        speed_mps: f64,
    },
    /// Over this tile of a balloon level.
    Tile(Id),
}

/// All that a run depends on, other than its level and its inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// Another seed gives other traffic, reaction times and tiles.
    pub seed: u64,
    /// The player's input goes to the first. Only a race has more than one.
    pub entrants: Vec<Entrant>,
    /// Each team's name and colour.
    pub teams: [(String, chicane_formats::Colour); 2],
    /// The laps after which a car has finished. `None` takes a race's own number, and never ends an arcade run.
    pub laps: Option<u32>,
    /// In place of the level's number of traffic cars.
    pub traffic: Option<u32>,
    /// Where the run begins.
    pub place: StartPlace,
    /// Bonuses that a flight begins with.
    pub bonuses: Vec<FlightKind>,
}

impl Default for Setup {
    /// One ace, alone.
    fn default() -> Self {
        use chicane_formats::Colour;
        Self {
            seed: 0,
            entrants: vec![Entrant { name: "Player".into(), driver: Driver::Ace, skill: 1.0, team: 0 }],
            teams: [("Orange".into(), Colour([255, 138, 36])), ("Blue".into(), Colour([58, 150, 255]))],
            laps: None,
            traffic: None,
            place: StartPlace::Start,
            bonuses: Vec::new(),
        }
    }
}
