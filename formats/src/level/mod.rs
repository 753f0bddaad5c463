//! The level: what a designer decided, and nothing that can be derived.

mod balloon;
mod custom_asset;
mod file;
mod nav;
mod object;
mod objects;
mod palette;
mod race;
mod road;
mod scenery;
mod settings;
mod terrain;
mod theme;
mod tile;
mod validate;
mod vehicles;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::{
    balloon::*, custom_asset::*, file::*, nav::*, object::*, objects::*, palette::*, race::*, road::*, scenery::*,
    settings::*, terrain::*, theme::*, tile::*, validate::Invalid, vehicles::Vehicles,
};
use crate::{Id, IdSource};

/// The game that a level is made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    /// One car through traffic, against the clock.
    #[default]
    Arcade,
    /// Two teams of cars, with bots that drive by a navmesh.
    Race,
    /// An endless flight over a set of tiles, for points.
    Balloon,
}

impl Mode {
    /// In the order that the editor lists them.
    pub const ALL: [Self; 3] = [Self::Arcade, Self::Race, Self::Balloon];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Arcade => "arcade",
            Self::Race => "race",
            Self::Balloon => "balloon",
        }
    }

    /// Whether it is driven, on a road and the land round it.
    pub fn has_road(self) -> bool {
        matches!(self, Self::Arcade | Self::Race)
    }

    /// Whether bots race in it, and so need a course and a racing line.
    pub fn has_bots(self) -> bool {
        self == Self::Race
    }

    /// Whether it is flown, over an endless stream of tiles.
    pub fn has_tiles(self) -> bool {
        self == Self::Balloon
    }

    /// Whether it is one car against the clock, held to the road, with the level's handling and stage settings.
    pub fn has_stage_clock(self) -> bool {
        self == Self::Arcade
    }
}

/// A warning that the designer has seen and chosen to keep.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AcceptedWarning {
    /// The kind of warning, such as `road-folds`.
    pub code: String,
    /// The piece, object or tile that it is about, if any.
    #[serde(default)]
    pub subject: Option<Id>,
}

/// A whole level. A clone is cheap, and shares everything large with its original.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// Stays the same through edits and renames, so that results can be kept by level.
    pub id: Id,
    /// What players see it called.
    pub name: String,
    /// The game that it is made for.
    pub mode: Mode,
    /// Every figure that holds for the level as a whole.
    pub settings: Arc<Settings>,
    /// The main road, and then its [side roads](crate::network).
    pub roads: Vec<RoadPlan>,
    /// All that is placed in it, and the [details](crate::details) of everything.
    pub objects: Objects,
    /// Objects whose id was taken when the file was read, as after a git merge. They are saved, but not played.
    pub repeated: Vec<Object>,
    /// The level's own palette. Without one it uses the built-in one that its terrain settings name.
    pub palette: Option<Arc<Palette>>,
    /// The painted tiles of a driving level.
    pub tiles: imbl::OrdMap<TileCoord, Arc<MapTile>>,
    /// The tile set of a balloon level.
    pub flight_tiles: Vec<FlightTile>,
    /// The level's own themes. One with a built-in theme's id replaces it.
    pub themes: Vec<Theme>,
    /// The studio's own art.
    pub assets: Vec<CustomAsset>,
    /// The groups of props that its instances show.
    pub prefabs: Vec<Arc<Prefab>>,
    /// The parts above that live in files of their own.
    pub shared: Vec<SharedFile>,
    /// A picture to trace over. It is never exported.
    pub reference_picture: Option<ReferencePicture>,
    /// The warnings that the designer has chosen to keep.
    pub accepted: BTreeSet<AcceptedWarning>,
    /// The studio's own data on the level.
    pub properties: Properties,
}

impl Level {
    /// An empty level.
    pub fn new(name: &str, mode: Mode, ids: &mut IdSource) -> Self {
        let mut settings = Settings::default();
        if mode != Mode::Arcade {
            settings.traffic.cars = 0;
        }
        Self { id: ids.fresh(), name: name.to_owned(), mode, settings: Arc::new(settings), ..Self::default() }
    }

    /// The main road. A balloon level or an arena has none.
    pub fn road(&self) -> Option<&RoadPlan> {
        self.roads.first()
    }

    /// The main road, to be changed.
    pub fn road_mut(&mut self) -> Option<&mut RoadPlan> {
        self.roads.first_mut()
    }

    /// The settings, copied first if another clone shares them.
    pub fn settings_mut(&mut self) -> &mut Settings {
        Arc::make_mut(&mut self.settings)
    }

    /// Adds `object` under a new id, and returns that id.
    pub fn add(&mut self, mut object: Object, ids: &mut IdSource) -> Id {
        object.id = ids.fresh();
        while self.objects.contains(object.id) {
            object.id = ids.fresh();
        }
        let id = object.id;
        self.objects.insert(object);
        id
    }
}
