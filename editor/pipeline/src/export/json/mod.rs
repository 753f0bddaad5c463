//! A level as JSON, with everything worked out, for an engine that knows nothing of Chicane.
//!
//! The doc comments on these types are the descriptions in the schema.

mod art;
mod course;
mod extras;
mod lights;
mod network;
mod objects;
mod road;
mod values;

use std::collections::BTreeMap;

use chicane_formats::details::Owner;
use chicane_game::Venue;
use schemars::JsonSchema;
use serde::Serialize;

use self::art::{AssetData, PaletteData, ThemeData};
use self::course::{NavMeshData, RaceData};
pub(super) use self::extras::{InstanceExtras, LevelExtras};
use self::lights::LightsData;
use self::network::NetworkData;
use self::objects::PropData;
pub(super) use self::objects::{ObjectData, TileData};
use self::road::{RoadData, SpanData};
use self::values::{DetailsData, Figures, PropertiesData, figures, properties};
use super::pack_art::Art;
use super::{ExportError, Output, Watch, convert_levels};
use crate::Playlist;

/// Goes up when a field changes its meaning or goes away. New fields leave it as it is.
const JSON_VERSION: u32 = 1;

/// A Chicane level. Metres, seconds and degrees; right-handed with Y up; headings are clockwise from -Z.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Chicane level")]
pub(super) struct LevelData {
    /// Always `chicane-level`.
    format: &'static str,
    version: u32,
    id: String,
    name: String,
    /// `arcade`, `race` or `balloon`.
    mode: &'static str,
    properties: PropertiesData,
    #[serde(skip_serializing_if = "DetailsData::is_empty")]
    details: DetailsData,
    /// Every figure of the level, defaults included, by group.
    settings: BTreeMap<&'static str, Figures>,
    /// The id of the theme wherever no span sets another.
    theme: String,
    /// The main road, or the lap of the layout that was exported.
    road: RoadData,
    #[serde(flatten)]
    network: NetworkData,
    spans: Vec<SpanData>,
    /// Every placed prop, with scatter rules and prefabs filled in.
    props: Vec<PropData>,
    /// Structures, markers and bot offsets.
    objects: Vec<ObjectData>,
    /// A balloon level's tile set.
    tiles: Vec<TileData>,
    /// Null unless the level is a race.
    navmesh: Option<NavMeshData>,
    #[serde(flatten)]
    race: RaceData,
    #[serde(flatten)]
    lights: LightsData,
    themes: Vec<ThemeData>,
    palette: PaletteData,
    /// The pack entry that `atlas_rect`s are in. Its alpha is premultiplied. Null outside a pack.
    atlas: Option<String>,
    /// The art that the level and its game use, by id.
    assets: BTreeMap<String, AssetData>,
}

/// Several levels in one file.
#[derive(Serialize)]
struct PackData<'pack> {
    format: &'static str,
    version: u32,
    title: &'pack str,
    levels: Vec<LevelData>,
}

/// The JSON Schema of an exported level.
pub fn schema() -> String {
    let generator = schemars::generate::SchemaSettings::draft2020_12().for_serialize().into_generator();
    serde_json::to_string_pretty(&generator.into_root_schema_for::<LevelData>()).expect("a schema is JSON") + "\n"
}

pub(super) fn build(playlist: &Playlist, watch: Watch<'_>) -> Result<Output, ExportError> {
    let (levels, warnings) = convert_levels(playlist, watch, |_, venue| Ok(LevelData::new(venue, None)))?;
    let size_of = |part: fn(&LevelData) -> usize| levels.iter().map(part).sum::<usize>() as u64;
    let mut parts = vec![
        ("Road", size_of(|level| to_json(&level.road).len())),
        ("Road network", size_of(|level| level.network.roads.iter().map(|road| to_json(road).len()).sum())),
        ("Props", size_of(|level| to_json(&level.props).len())),
        (
            "Navmesh and routes",
            size_of(|level| level.navmesh.iter().map(|navmesh| to_json(&(navmesh, &level.race)).len()).sum()),
        ),
    ];
    let bytes = match levels.as_slice() {
        [level] => level.to_json(),
        _ => to_json(&PackData { format: "chicane-levels", version: JSON_VERSION, title: &playlist.title, levels }),
    };
    parts.push(("The rest", bytes.len() as u64 - parts.iter().map(|(_, bytes)| bytes).sum::<u64>()));
    parts.retain(|&(_, bytes)| bytes > 0);
    Ok(Output { bytes, parts, warnings, ..Output::default() })
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("level data is plain, with text for keys")
}

impl LevelData {
    pub fn new(venue: &Venue, art: Option<&Art>) -> Self {
        let (world, level) = (&venue.world, &venue.world.level);
        let settings = &level.settings;
        Self {
            format: "chicane-level",
            version: JSON_VERSION,
            id: level.id.to_string(),
            name: level.name.clone(),
            mode: level.mode.name(),
            properties: properties(&level.properties),
            details: DetailsData::new(level, Owner::Level),
            settings: BTreeMap::from([
                ("camera", figures(&settings.camera)),
                ("handling", figures(&settings.handling)),
                ("traffic", figures(&settings.traffic)),
                ("stage", figures(&settings.stage)),
                ("medals", figures(&settings.medals)),
                ("terrain", figures(&settings.terrain)),
                ("nav", figures(&settings.nav)),
                ("race", figures(&settings.race)),
                ("car", figures(&settings.car)),
                ("balloon", figures(&settings.balloon)),
                ("horizon", figures(&settings.horizon)),
            ]),
            theme: settings.theme.clone(),
            road: RoadData::new(level, &world.road),
            network: NetworkData::new(venue),
            spans: road::spans(world),
            props: objects::props(world),
            objects: level.objects.iter().filter_map(|object| ObjectData::new(world, object)).collect(),
            tiles: level.flight_tiles.iter().map(TileData::new).collect(),
            navmesh: venue.track.as_ref().map(|track| NavMeshData::new(&track.course().navmesh)),
            race: RaceData::new(venue),
            lights: LightsData::new(world),
            themes: art::themes(world),
            palette: PaletteData::new(world.palette()),
            atlas: art.map(|art| art.atlas.clone()),
            assets: art::assets(world, art),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        to_json(self)
    }
}
