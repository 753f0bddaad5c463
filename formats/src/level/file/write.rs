//! Lays a level out for git: one thing on a line, and a line that stays put between any two places.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ron::ser::PrettyConfig;
use serde::Serialize;

use crate::Id;
use crate::details::{Details, Owner, Seat, Seating};
use crate::io::ron_options;
use crate::level::*;

/// The map's tiles are dealt into this many sectors each way. Every sector has a heading, even when
/// empty, so additions to different tiles land on different lines and merge.
const SECTORS: i32 = 8;

/// The list that an object is written in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    /// Under a road piece or a flight tile.
    Under(Id),
    Map(TileCoord),
}

impl Level {
    /// The level's text, whole, with its shared parts in it. Equal levels give the same bytes.
    pub fn to_ron(&self) -> String {
        let details = &self.living_details();
        let objects = objects_by_home(self);
        let mut out = Writer { text: String::new(), depth: 0, objects, details, seating: Seating::default() };
        out.block("(", ")", |out| {
            out.field("version", &self.version_with(details));
            out.field("id", &self.id);
            out.field("name", &self.name);
            out.field("mode", &self.mode);
            out.detail_lines(Owner::Level.into());
            out.spread_field("settings", &self.settings, 2);
            let properties = details.listed_properties(Owner::Level.into(), &self.properties);
            if !properties.0.is_empty() {
                out.spread_field("properties", &properties, 1);
            }
            if let Some(picture) = &self.reference_picture {
                out.field("reference_picture", picture);
            }
            out.list("accepted", &self.accepted);
            out.list("shared", &self.shared);
            out.list("themes", &self.themes);
            out.list("assets", &self.assets);
            out.list("prefabs", &self.prefabs);
            if let Some(palette) = &self.palette {
                out.spread_field("palette", palette, 2);
            }
            out.block("roads: [", "],", |out| {
                for road in &self.roads {
                    out.road(road);
                }
            });
            if !self.flight_tiles.is_empty() {
                out.block("flight_tiles: [", "],", |out| {
                    for tile in &self.flight_tiles {
                        out.flight_tile(tile);
                    }
                });
            }
            out.block("map: [", "],", |out| out.map(self));
        });
        out.text
    }
}

fn objects_by_home(level: &Level) -> BTreeMap<Home, Vec<&Object>> {
    let pieces = level.roads.iter().flat_map(RoadPlan::piece_ids);
    let owners: BTreeSet<Id> = pieces.chain(level.flight_tiles.iter().map(|tile| tile.id)).collect();
    let mut homes: BTreeMap<Home, Vec<&Object>> = BTreeMap::new();
    for object in level.objects.iter() {
        let home = match object.place {
            Place::Road { piece: owner, .. } | Place::Tile { tile: owner, .. } if owners.contains(&owner) => {
                Home::Under(owner)
            }
            Place::Free { x_m, z_m } => Home::Map(TileCoord::at(x_m, z_m, level.settings.terrain.cell_size_m)),
            Place::Road { .. } | Place::Tile { .. } => Home::Map(TileCoord::default()),
        };
        homes.entry(home).or_default().push(object);
    }
    homes
}

struct Writer<'level> {
    text: String,
    depth: usize,
    /// The objects not yet written.
    objects: BTreeMap<Home, Vec<&'level Object>>,
    details: &'level Details,
    seating: Seating,
}

impl Writer<'_> {
    fn road(&mut self, road: &RoadPlan) {
        self.block("(", "),", |out| {
            out.field("id", &road.id);
            let seat = out.seating.next(Owner::Road(road.id));
            out.detail_lines(seat);
            out.field("closed", &road.closed);
            out.field("style", &road.style);
            match &road.form {
                RoadForm::Sections(sections) => out.block("form: Sections([", "]),", |out| {
                    for section in sections.iter() {
                        out.piece(section.id, section);
                    }
                }),
                RoadForm::Spline(points) => out.block("form: Spline([", "]),", |out| {
                    for point in points.iter() {
                        out.piece(point.id, point);
                    }
                }),
            }
        });
    }

    fn piece(&mut self, id: Id, shape: &impl Serialize) {
        let seat = self.seating.next(Owner::Piece(id));
        self.begin_value("(piece: ", shape);
        self.add_details(seat);
        self.text.push_str(",\n");
        self.objects_under(id, "]),");
    }

    fn flight_tile(&mut self, tile: &FlightTile) {
        self.value("(tile: ", &FlightTile { paint: Arc::default(), ..tile.clone() }, ",");
        self.block(" rows: [", " ],", |out| out.values(tile.paint.rows()));
        self.objects_under(tile.id, " ]),");
    }

    fn objects_under(&mut self, owner: Id, close: &str) {
        let objects = self.objects.remove(&Home::Under(owner)).unwrap_or_default();
        self.block(" objects: [", close, |out| {
            for object in objects {
                out.object("", object, Owner::Object(object.id).into());
            }
        });
    }

    fn object(&mut self, before: &str, object: &Object, seat: Seat) {
        if self.details.of(seat).iter().any(|value| value.is_hidden_properties()) {
            self.begin_value(before, &Object { properties: Properties::new(), ..object.clone() });
            self.add_field("properties", &self.details.listed_properties(seat, &object.properties));
        } else {
            self.begin_value(before, object);
        }
        self.add_details(seat);
        self.text.push_str(",\n");
    }

    /// The details of an owner that is spread over lines.
    fn detail_lines(&mut self, seat: Seat) {
        for value in self.details.of(seat).iter().filter(|value| !value.is_hidden_properties()) {
            self.spread_field(value.field(), value, value.spread_depth());
        }
    }

    /// The details of the owner that has just been written on one line.
    fn add_details(&mut self, seat: Seat) {
        for value in self.details.of(seat).iter().filter(|value| !value.is_hidden_properties()) {
            self.add_field(value.field(), value);
        }
    }

    /// Puts one more field inside the brackets of the struct that has just been written.
    fn add_field(&mut self, name: &str, value: &impl Serialize) {
        self.text.pop();
        if !self.text.ends_with('(') {
            self.text.push_str(", ");
        }
        self.text.push_str(name);
        self.text.push_str(": ");
        append_ron(&mut self.text, value, 0);
        self.text.push(')');
    }

    fn map(&mut self, level: &Level) {
        let occupied = self.objects.keys().filter_map(|home| match home {
            Home::Map(coord) => Some(coord),
            Home::Under(_) => None,
        });
        let coords: BTreeSet<TileCoord> = occupied.chain(level.tiles.keys()).copied().collect();
        for sector in 0..SECTORS * SECTORS {
            let (x, z) = (sector / SECTORS, sector % SECTORS);
            self.line(&format!("// sector {x} {z}"));
            for coord in coords.iter().filter(|at| (at.x.rem_euclid(SECTORS), at.z.rem_euclid(SECTORS)) == (x, z)) {
                if let Some(tile) = level.tiles.get(coord) {
                    let open = format!("Tile(at: (x: {}, z: {}), rows: [", coord.x, coord.z);
                    self.block(&open, "]),", |out| out.values(tile.rows()));
                }
                for object in self.objects.remove(&Home::Map(*coord)).unwrap_or_default() {
                    self.object("Object", object, Owner::Object(object.id).into());
                }
            }
        }
        // Last, so that on reading the same object keeps the id.
        for object in &level.repeated {
            let seat = self.seating.next(Owner::Object(object.id));
            self.object("Object", object, seat);
        }
    }

    fn list(&mut self, name: &str, items: impl IntoIterator<Item = impl Serialize>) {
        self.block(&format!("{name}: ["), "],", |out| out.values(items));
    }

    fn values(&mut self, items: impl IntoIterator<Item = impl Serialize>) {
        for item in items {
            self.value("", &item, ",");
        }
    }

    fn field(&mut self, name: &str, value: &impl Serialize) {
        self.value(&format!("{name}: "), value, ",");
    }

    /// A field spread over lines, `depth` levels deep.
    fn spread_field(&mut self, name: &str, value: &impl Serialize, depth: usize) {
        let mut spread = format!("{name}: ");
        append_ron(&mut spread, value, depth);
        spread.push(',');
        for line in spread.lines() {
            self.line(line);
        }
    }

    fn block(&mut self, open: &str, close: &str, body: impl FnOnce(&mut Self)) {
        self.line(open);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(close);
    }

    fn value(&mut self, before: &str, value: &impl Serialize, after: &str) {
        self.begin_value(before, value);
        self.text.push_str(after);
        self.text.push('\n');
    }

    /// Starts a line with a value, and leaves the line open.
    fn begin_value(&mut self, before: &str, value: &impl Serialize) {
        self.indent();
        self.text.push_str(before);
        append_ron(&mut self.text, value, 0);
    }

    fn line(&mut self, line: &str) {
        self.indent();
        self.text.push_str(line);
        self.text.push('\n');
    }

    fn indent(&mut self) {
        self.text.extend(std::iter::repeat_n("  ", self.depth));
    }
}

pub(super) fn append_ron(text: &mut String, value: &impl Serialize, spread_depth: usize) {
    let layout = PrettyConfig::new().new_line("\n").indentor("  ").depth_limit(spread_depth);
    ron_options().to_writer_pretty(text, value, layout).expect("level data is plain, and a string takes any text");
}
