//! Changes to a tile set that keep its joins and its objects in order.

use std::sync::Arc;

use chicane_formats::{FlightTile, Id, IdSource, Level, Object, Place};

use super::Join;

/// Adds a bare tile that fits the others, and returns its id.
pub fn add_tile(level: &mut Level, ids: &mut IdSource) -> Id {
    let paint = Arc::new(Join::of_set(&level.flight_tiles).extruded());
    let (id, name) = (ids.fresh(), unused_name(level, "Tile"));
    level.flight_tiles.push(FlightTile { id, name, paint, ..FlightTile::default() });
    id
}

/// Copies a tile with all that stands on it, and returns the copy's id.
pub fn duplicate_tile(level: &mut Level, original: Id, ids: &mut IdSource) -> Option<Id> {
    let index = level.flight_tiles.iter().position(|tile| tile.id == original)?;
    let source = &level.flight_tiles[index];
    let name = unused_name(level, source.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end());
    let id = ids.fresh();
    level.flight_tiles.insert(index + 1, FlightTile { id, name, ..source.clone() });
    let copies: Vec<Object> = level.objects.iter().filter(|object| stands_on(object, original)).cloned().collect();
    for mut copy in copies {
        if let Place::Tile { tile, .. } = &mut copy.place {
            *tile = id;
        }
        let original_id = copy.id;
        let copy_id = level.add(copy, ids);
        level.copy_object_details(original_id, copy_id);
    }
    Some(id)
}

/// Removes a tile with all that stands on it.
pub fn remove_tile(level: &mut Level, id: Id) {
    level.flight_tiles.retain(|tile| tile.id != id);
    level.objects.remove_where(|object| stands_on(object, id));
}

fn stands_on(object: &Object, id: Id) -> bool {
    matches!(object.place, Place::Tile { tile, .. } if tile == id)
}

fn unused_name(level: &Level, stem: &str) -> String {
    let numbers = level.flight_tiles.iter().filter_map(|tile| match tile.name.strip_prefix(stem)?.trim() {
        "" => Some(1),
        number => number.parse::<u32>().ok(),
    });
    format!("{stem} {}", numbers.max().unwrap_or(0).saturating_add(1))
}
