use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;

use super::LEVEL_VERSION;
use crate::Id;
use crate::io::{TextError, TextPosition, parse_ron};
use crate::level::*;

/// The file's layout. Objects carry their own places, so where they are listed matters only to git.
#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct LevelFile {
    version: u32,
    #[serde(default)]
    id: Id,
    name: String,
    mode: Mode,
    #[serde(default)]
    settings: Arc<Settings>,
    #[serde(default)]
    properties: Properties,
    #[serde(default)]
    accepted: BTreeSet<AcceptedWarning>,
    #[serde(default)]
    reference_picture: Option<ReferencePicture>,
    #[serde(default)]
    shared: Vec<SharedFile>,
    #[serde(default)]
    themes: Vec<Theme>,
    #[serde(default)]
    assets: Vec<CustomAsset>,
    #[serde(default)]
    prefabs: Vec<Arc<Prefab>>,
    #[serde(default)]
    palette: Option<Arc<Palette>>,
    #[serde(default)]
    roads: Vec<RoadEntry>,
    #[serde(default)]
    flight_tiles: Vec<FlightTileEntry>,
    #[serde(default)]
    map: Vec<MapEntry>,
}

#[derive(Deserialize)]
#[serde(rename = "Road", deny_unknown_fields)]
struct RoadEntry {
    id: Id,
    #[serde(default)]
    closed: bool,
    #[serde(default)]
    style: RoadStyle,
    form: FormEntry,
}

#[derive(Deserialize)]
#[serde(rename = "Form")]
enum FormEntry {
    Sections(Vec<PieceEntry<Section>>),
    Spline(Vec<PieceEntry<SplinePoint>>),
}

#[derive(Deserialize)]
#[serde(rename = "Piece", deny_unknown_fields)]
struct PieceEntry<Shape> {
    piece: Shape,
    #[serde(default)]
    objects: Vec<Object>,
}

#[derive(Deserialize)]
#[serde(rename = "FlightTile", deny_unknown_fields)]
struct FlightTileEntry {
    tile: FlightTile,
    rows: Arc<FlightPaint>,
    #[serde(default)]
    objects: Vec<Object>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum MapEntry {
    Tile { at: TileCoord, rows: Arc<MapTile> },
    Object(Box<Object>),
}

#[derive(Deserialize)]
#[serde(rename = "Level")]
struct VersionOnly {
    version: u32,
}

impl Level {
    /// Reads and validates a level's text.
    pub fn from_ron(text: &str) -> Result<Self, TextError> {
        // A newer file may not parse at all, and its version is then the better explanation.
        let file = parse_ron::<LevelFile>(text).map_err(|error| {
            let version = parse_ron::<VersionOnly>(text).ok();
            version.and_then(|file| check_version(file.version, text).err()).unwrap_or(error)
        })?;
        check_version(file.version, text)?;
        let level = file.into_level(text)?;
        level.validate().map_err(|invalid| TextError { position: locate(&invalid, text), message: invalid.message })?;
        Ok(level)
    }
}

fn check_version(version: u32, text: &str) -> Result<(), TextError> {
    let message = match version {
        LEVEL_VERSION => return Ok(()),
        0 => "level format versions start at 1".to_owned(),
        _ => format!(
            "this level is format version {version}, from a newer Chicane; this one reads up to version {LEVEL_VERSION}"
        ),
    };
    Err(TextError { position: TextPosition::of("version", text), message })
}

/// The faulty field on its owner's line, or as close to that as can be found.
fn locate(invalid: &Invalid, text: &str) -> Option<TextPosition> {
    let field_in = |text: &str| TextPosition::of(&format!("{}:", invalid.field?), text);
    let Some(owner) = invalid.subject.and_then(|id| TextPosition::of(&format!("id: \"{id}\""), text)) else {
        return field_in(text);
    };
    let field = text.lines().nth(owner.line - 1).and_then(field_in);
    Some(TextPosition { column: field.unwrap_or(owner).column, ..owner })
}

impl LevelFile {
    fn into_level(self, text: &str) -> Result<Level, TextError> {
        let mut objects = Vec::new();
        let roads = self.roads.into_iter().map(|road| road.into_plan(&mut objects)).collect();
        let flight_tiles = self.flight_tiles.into_iter().map(|entry| {
            objects.extend(entry.objects);
            FlightTile { paint: entry.rows, ..entry.tile }
        });
        let mut level = Level {
            id: self.id,
            name: self.name,
            mode: self.mode,
            settings: self.settings,
            roads,
            palette: self.palette,
            flight_tiles: flight_tiles.collect(),
            shared: self.shared,
            themes: self.themes,
            assets: self.assets,
            prefabs: self.prefabs,
            reference_picture: self.reference_picture,
            accepted: self.accepted,
            properties: self.properties,
            ..Level::default()
        };
        for entry in self.map {
            match entry {
                MapEntry::Object(object) => objects.push(*object),
                MapEntry::Tile { at, rows } => {
                    if level.tiles.insert(at, rows).is_some() {
                        let name = format!("(x: {}, z: {})", at.x, at.z);
                        let message = format!("the tile at {name} is painted twice: delete one of the two");
                        return Err(TextError { position: TextPosition::of(&name, text), message });
                    }
                }
            }
        }
        for object in objects {
            if level.objects.contains(object.id) {
                level.repeated.push(object);
            } else {
                level.objects.insert(object);
            }
        }
        Ok(level)
    }
}

impl RoadEntry {
    fn into_plan(self, objects: &mut Vec<Object>) -> RoadPlan {
        fn shapes<Shape>(entries: Vec<PieceEntry<Shape>>, objects: &mut Vec<Object>) -> Arc<Vec<Shape>> {
            let shapes = entries.into_iter().map(|entry| {
                objects.extend(entry.objects);
                entry.piece
            });
            Arc::new(shapes.collect())
        }
        let form = match self.form {
            FormEntry::Sections(entries) => RoadForm::Sections(shapes(entries, objects)),
            FormEntry::Spline(entries) => RoadForm::Spline(shapes(entries, objects)),
        };
        RoadPlan { id: self.id, closed: self.closed, style: self.style, form }
    }
}
