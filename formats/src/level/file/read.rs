use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;

use super::LEVEL_VERSION;
use crate::Id;
use crate::details::{Detailed, HasDetails, Holder, Owner, OwnerKind, Seat, Seating, Stored};
use crate::io::{TextError, TextPosition};
use crate::level::*;
use crate::version::VersionedFile;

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
    roads: Vec<Detailed<RoadEntry>>,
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
#[serde(rename = "Piece", deny_unknown_fields, bound = "Shape: HasDetails + Deserialize<'de>")]
struct PieceEntry<Shape> {
    piece: Detailed<Shape>,
    #[serde(default)]
    objects: Vec<Detailed<Object>>,
}

#[derive(Deserialize)]
#[serde(rename = "FlightTile", deny_unknown_fields)]
struct FlightTileEntry {
    tile: FlightTile,
    rows: Arc<FlightPaint>,
    #[serde(default)]
    objects: Vec<Detailed<Object>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum MapEntry {
    Tile { at: TileCoord, rows: Arc<MapTile> },
    Object(Box<Detailed<Object>>),
}

impl VersionedFile for Detailed<LevelFile> {
    const NOUN: &str = "level";
    const READABLE: RangeInclusive<u32> = 1..=LEVEL_VERSION;

    fn version(&self) -> u32 {
        self.owner.version
    }
}

impl Level {
    /// Reads and validates a level's text.
    pub fn from_ron(text: &str) -> Result<Self, TextError> {
        let file = Detailed::<LevelFile>::parse(text)?;
        let level = Reader::read(file, text)?;
        level.validate().map_err(|invalid| TextError { position: locate(&invalid, text), message: invalid.message })?;
        Ok(level)
    }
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

/// Moves a file's entries into a level.
struct Reader {
    level: Level,
    seating: Seating,
}

impl Reader {
    fn read(Detailed { owner: file, details }: Detailed<LevelFile>, text: &str) -> Result<Level, TextError> {
        let level = Level {
            id: file.id,
            name: file.name,
            mode: file.mode,
            settings: file.settings,
            palette: file.palette,
            shared: file.shared,
            themes: file.themes,
            assets: file.assets,
            prefabs: file.prefabs,
            reference_picture: file.reference_picture,
            accepted: file.accepted,
            properties: file.properties,
            ..Level::default()
        };
        let mut reader = Self { level, seating: Seating::default() };
        reader.add_details(Owner::Level.into(), details);
        for road in file.roads {
            reader.add_road(road);
        }
        for entry in file.flight_tiles {
            reader.add_flight_tile(entry, text)?;
        }
        for entry in file.map {
            match entry {
                MapEntry::Object(object) => reader.add_object(*object),
                MapEntry::Tile { at, rows } => reader.add_map_tile(at, rows, text)?,
            }
        }
        Ok(reader.level)
    }

    fn add_road(&mut self, Detailed { owner: road, details }: Detailed<RoadEntry>) {
        let seat = self.seating.next(Owner::Road(road.id));
        self.add_details(seat, details);
        let form = match road.form {
            FormEntry::Sections(entries) => RoadForm::Sections(self.add_pieces(entries, |section| section.id)),
            FormEntry::Spline(entries) => RoadForm::Spline(self.add_pieces(entries, |point| point.id)),
        };
        self.level.roads.push(RoadPlan { id: road.id, closed: road.closed, style: road.style, form });
    }

    /// Adds the pieces' details and objects, and returns their shapes.
    fn add_pieces<Shape>(&mut self, entries: Vec<PieceEntry<Shape>>, id_of: fn(&Shape) -> Id) -> Arc<Vec<Shape>> {
        let mut shapes = Vec::with_capacity(entries.len());
        for PieceEntry { piece, objects } in entries {
            let seat = self.seating.next(Owner::Piece(id_of(&piece.owner)));
            self.add_details(seat, piece.details);
            shapes.push(piece.owner);
            for object in objects {
                self.add_object(object);
            }
        }
        Arc::new(shapes)
    }

    fn add_flight_tile(&mut self, entry: FlightTileEntry, text: &str) -> Result<(), TextError> {
        if !entry.tile.paint.is_blank() {
            let message = format!("the tile \"{}\" has both `paint` and `rows`: delete its `paint`", entry.tile.id);
            return Err(TextError { position: TextPosition::of("paint:", text), message });
        }
        self.level.flight_tiles.push(FlightTile { paint: entry.rows, ..entry.tile });
        for object in entry.objects {
            self.add_object(object);
        }
        Ok(())
    }

    fn add_map_tile(&mut self, at: TileCoord, rows: Arc<MapTile>, text: &str) -> Result<(), TextError> {
        if self.level.tiles.insert(at, rows).is_some() {
            let name = format!("(x: {}, z: {})", at.x, at.z);
            let message = format!("the tile at {name} is painted twice: delete one of the two");
            return Err(TextError { position: TextPosition::of(&name, text), message });
        }
        Ok(())
    }

    fn add_object(&mut self, Detailed { owner: object, details }: Detailed<Object>) {
        let owner = Owner::Object(object.id);
        let mut seat = owner.into();
        if let Some(repeated) = self.level.objects.insert_new(object) {
            self.level.repeated.push(repeated);
            seat = self.seating.next(owner);
        }
        self.add_details(seat, details);
    }

    fn add_details(&mut self, seat: Seat, details: Vec<Stored>) {
        for value in details {
            self.level.objects.details.set(seat, value);
        }
    }
}

impl HasDetails for LevelFile {
    const KIND: OwnerKind = OwnerKind::Level;

    fn holder(&self) -> Holder<'_> {
        Holder::Level
    }

    fn properties_mut(&mut self) -> Option<&mut Properties> {
        Some(&mut self.properties)
    }
}

impl HasDetails for RoadEntry {
    const KIND: OwnerKind = OwnerKind::Road;

    fn holder(&self) -> Holder<'_> {
        Holder::Road
    }
}

impl HasDetails for Section {
    const KIND: OwnerKind = OwnerKind::Piece;

    fn holder(&self) -> Holder<'_> {
        Holder::Section
    }
}

impl HasDetails for SplinePoint {
    const KIND: OwnerKind = OwnerKind::Piece;

    fn holder(&self) -> Holder<'_> {
        Holder::Point
    }
}

impl HasDetails for Object {
    const KIND: OwnerKind = OwnerKind::Object;

    fn holder(&self) -> Holder<'_> {
        Holder::Object(&self.kind)
    }

    fn properties_mut(&mut self) -> Option<&mut Properties> {
        Some(&mut self.properties)
    }
}
