//! Details, by their first uses: the names of a road and of its pieces.

use chicane_formats::details::{ONCOMING_LANES, PIECE_NAME, ROAD_NAME, TRAFFIC_PERCENT};
use chicane_formats::{Anchor, Id, IdSource, Kind, Level, Object, Place, Span};
use egui::{Event, Key, Modifiers};

use crate::driver::User;
use crate::road::ring;

fn piece_names(user: &User) -> Vec<String> {
    let level = user.level();
    level.roads[0].piece_ids().map(|id| level.detail(&PIECE_NAME, id).clone()).collect()
}

fn select_pieces(user: &mut User, indices: &[usize]) {
    let ids: Vec<Id> = user.level().roads[0].piece_ids().collect();
    user.editor_mut().cx.document.selection = indices.iter().map(|&index| ids[index]).collect();
    user.frames(2);
}

fn with_hairpin() -> User {
    let mut user = User::new().editing(ring());
    select_pieces(&mut user, &[1]);
    user.set("Name", "Hairpin");
    user
}

#[test]
fn a_piece_is_named_in_the_inspector_found_in_the_outliner_and_undone_to_the_same_bytes() {
    let mut user = with_hairpin();
    assert_eq!(piece_names(&user), ["", "Hairpin", "", ""]);
    assert_eq!(Level::from_ron(&user.level().to_ron()).unwrap(), *user.level());
    user.set("Search the level", "hairp");
    assert!(user.sees("2 · Hairpin") && !user.sees("Point 1"));

    select_pieces(&mut user, &[1, 2]);
    user.set("Name", "Esses");
    assert_eq!(piece_names(&user), ["", "Esses", "Esses", ""]);
    user.undo();
    user.undo();
    assert_eq!(user.level().to_ron(), ring().to_ron());
}

#[test]
fn a_name_that_is_too_long_is_refused_with_its_limit() {
    let mut user = with_hairpin();
    user.set("Name", &"x".repeat(65));
    assert_eq!(piece_names(&user)[1], "Hairpin");
    assert!(user.sees("limit of 64"));
}

#[test]
fn a_name_is_duplicated_pasted_and_deleted_with_its_piece() {
    let mut user = with_hairpin();
    let copied = user.copy();
    user.shortcut(Modifiers::COMMAND, Key::D);
    assert_eq!(piece_names(&user), ["", "Hairpin", "Hairpin", "", ""]);

    select_pieces(&mut user, &[1, 2]);
    user.key(Key::Delete);
    assert_eq!(*user.level(), user.level().without_details());

    let mut other = User::new().editing(ring());
    other.harness.event(Event::Paste(copied));
    other.frames(2);
    assert_eq!(piece_names(&other), ["", "", "", "", "Hairpin"]);
}

#[test]
fn the_road_is_named_in_the_inspector_and_listed_by_that_name() {
    let mut user = User::new().editing(ring());
    user.set("Road name", "Quayside");
    let level = user.level();
    assert_eq!(level.detail(&ROAD_NAME, level.roads[0].id), "Quayside");
    assert!(user.sees("Road · Quayside"));
}

#[test]
fn a_spans_traffic_is_set_in_the_inspector() {
    let mut level = ring();
    let [start, end] = [0, 1].map(|index| Anchor { piece: level.roads[0].points()[index].id, along: 0.5 });
    let span = Object::new(Kind::Span(Span { end, ..Span::default() }), Place::by_road(start, 0.0));
    let span = level.add(span, &mut IdSource::seeded(9));
    let mut user = User::new().editing(level);
    user.editor_mut().cx.document.selection = [span].into_iter().collect();
    user.frames(2);
    user.set("Traffic", "250");
    user.set("Oncoming lanes", "1");
    assert!(user.sees("Vehicles"));
    assert_eq!((*user.level().detail(&TRAFFIC_PERCENT, span), *user.level().detail(&ONCOMING_LANES, span)), (250.0, 1));
}
