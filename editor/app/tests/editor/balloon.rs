//! Making a tile set, and flying over it.

use chicane_formats::{FlightKind, Kind, Level};
use chicane_pipeline::samples;
use egui::Key;

use crate::driver::User;

fn count(user: &User, kind: FlightKind) -> usize {
    user.level()
        .objects
        .iter()
        .filter(|object| matches!(&object.kind, Kind::Flight(marker) if marker.kind == kind))
        .count()
}

#[test]
fn a_tile_set_is_built_from_the_template_and_flown() {
    let mut user = User::new();
    user.command("new balloon level");
    user.click("Tile: Pond");
    let objects = user.level().objects.len();
    user.click("Duplicate the tile");
    assert!(user.level().flight_tiles[2].name == "Pond 2" && user.level().objects.len() > objects);
    user.click("Delete the tile");
    assert_eq!(user.level().objects.len(), objects);

    user.click("Add a tile");
    user.set("Tile name", "Mine");
    user.set("Weight", "3");
    let tile = user.level().flight_tiles[3].clone();
    assert_eq!((tile.name.as_str(), tile.weight), ("Mine", 3.0));

    let (cans, zones) = (count(&user, FlightKind::Can), count(&user, FlightKind::DropZone));
    user.key(Key::M);
    user.drag(user.on_map((0.0, 44.0)), user.on_map((0.0, 10.0)));
    user.click("Drop zone");
    user.click_at(user.on_map((0.0, -10.0)));
    assert_eq!((count(&user, FlightKind::Can), count(&user, FlightKind::DropZone)), (cans + 3, zones + 1));
}

#[test]
fn the_sample_opens_with_all_its_tiles_in_the_strip() {
    let sample = samples::all().iter().find(|sample| sample.file_name.starts_with("patchwork")).unwrap();
    let mut user = User::with_pictures().editing(Level::from_ron(sample.text).unwrap());
    user.click("Tile: Village");
    user.key(Key::M);
    user.settle();
    user.picture("balloon");
    assert_eq!(user.level().flight_tiles.iter().filter(|tile| user.sees(&format!("Tile: {}", tile.name))).count(), 9);
}
