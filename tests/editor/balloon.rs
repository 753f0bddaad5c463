//! Making a tile set, and flying over it.

use chicane_formats::{FlightKind, Kind, Level};
use chicane_game::balloon::Status;
use chicane_pipeline::samples;
use egui::{Key, PointerButton, Vec2};

use crate::driver::User;

fn count(user: &User, kind: FlightKind) -> usize {
    user.level()
        .objects
        .iter()
        .filter(|object| matches!(&object.kind, Kind::Flight(marker) if marker.kind == kind))
        .count()
}

fn status(user: &User) -> Status {
    user.editor().cx.player.recording().unwrap().game().as_flight().unwrap().status()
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
    user.set("Weight", "100");
    user.key(Key::K);
    user.drag(user.on_map((45.0, 30.0)), user.on_map((45.0, -64.0)));
    user.key(Key::B);
    user.drag(user.on_map((-30.0, 0.0)), user.on_map((10.0, 0.0)));
    let level = user.level();
    let (tile, first) = (&level.flight_tiles[3], &level.flight_tiles[0]);
    assert_eq!((tile.name.as_str(), tile.weight), ("Mine", 100.0));
    assert!(tile.paint.raise_cm[16][27] > 0 && tile.paint.swatch[16][28].is_some());
    assert!(first.paint.raise_cm[32][5] > 0, "the stroke reached the join, so every tile has it on both sides");

    let (cans, zones) = (count(&user, FlightKind::Can), count(&user, FlightKind::DropZone));
    user.key(Key::M);
    user.drag(user.on_map((0.0, 44.0)), user.on_map((0.0, 10.0)));
    user.click("Drop zone");
    user.click_at(user.on_map((0.0, -10.0)));
    assert_eq!((count(&user, FlightKind::Can), count(&user, FlightKind::DropZone)), (cans + 3, zones + 1));

    user.click("Play from this tile");
    user.until(|user| status(user).score > 0);
    assert_eq!((status(&user).score, status(&user).lives), (300, 3));
    let game_view = user.find("Game view");
    user.pull_through(&[game_view.center() + Vec2::X * game_view.width() * 0.2]);
    user.frames(90);
    let run = user.editor().cx.player.recording().unwrap();
    let balloon = run.game().racers(run.venue()).remove(0);
    assert!(balloon.driver == "player" && (balloon.offset - 0.5).abs() < 0.02, "{balloon:?}");
    user.button(game_view.center(), PointerButton::Primary, false);

    // Only a flight from the start is ranked.
    user.key(Key::F5);
    user.until(|user| status(user).score > 0);
    let score = status(&user).score;
    user.key(Key::Escape);
    user.until(|user| user.editor().cx.player.best_score.is_some());
    assert_eq!(user.editor().cx.player.best_score, Some(score));
}

#[test]
fn the_sample_opens_with_all_its_tiles_in_the_strip() {
    let sample = samples::all().iter().find(|sample| sample.file_name.starts_with("patchwork")).unwrap();
    let mut user = User::with_pictures().editing(Level::from_ron(sample.text).unwrap());
    user.click("Tile: Village");
    user.key(Key::M);
    user.click("Play from this tile");
    user.until(|user| status(user).load > 0);
    user.key(Key::Escape);
    user.key(Key::F6);
    user.settle();
    user.picture("balloon");
    user.choose("Camera", "Debug view");
    user.picture("balloon-debug");
    assert_eq!(user.level().flight_tiles.iter().filter(|tile| user.sees(&format!("Tile: {}", tile.name))).count(), 9);
}
