//! Cans that can be collected, with nowhere to drop them.

use chicane_formats::{FlightKind, FlightMarker, Id, IdSource, Kind, Level, Object, Place};
use chicane_world::World;
use chicane_world::flight::{self, Marker, Plane};

use super::out_of_reach::is_in_reach;
use crate::checks::{Problem, Remedy};

/// A new drop zone goes this share of a tile ahead of its middle.
const NEW_ZONE_AHEAD: f64 = 0.35;

pub(super) fn check(world: &World) -> Vec<Problem> {
    let tiles = &world.level.flight_tiles;
    let all_unweighted = tiles.iter().all(|tile| tile.weight == 0.0);
    let first = |kind: FlightKind| -> Option<(Id, Marker)> {
        let flown = tiles.iter().filter(|tile| tile.weight > 0.0 || all_unweighted);
        let mut markers = flown.flat_map(|tile| flight::markers(world, tile.id).map(|marker| (tile.id, marker)));
        markers.find(|(_, marker)| marker.kind == kind && is_in_reach(&world.level, marker))
    };
    let (Some((tile, can)), None) = (first(FlightKind::Can), first(FlightKind::DropZone)) else { return Vec::new() };
    let message = "There are cans, but no tile that comes up has a drop zone within reach, so nobody can score";
    let position = Plane::of(&world.level).to_world(can.centre);
    vec![Problem::error("no-drop-zone", message).about(can.source).at(position).fix(AddDropZone(tile))]
}

#[derive(Debug)]
struct AddDropZone(Id);

impl Remedy for AddDropZone {
    fn label(&self) -> String {
        "Add a drop zone".into()
    }

    fn apply(&self, level: &mut Level, _: &World, ids: &mut IdSource) {
        if flight::tile(level, self.0).is_some() {
            let place = Place::Tile { tile: self.0, x_m: 0.0, z_m: (-NEW_ZONE_AHEAD * flight::side_m(level)).round() };
            level.add(Object::new(Kind::Flight(FlightMarker { kind: FlightKind::DropZone, asset: None }), place), ids);
        }
    }
}
