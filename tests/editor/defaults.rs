//! What the editor chooses unasked never spoils a level.

use chicane_formats::{Kind, Mode, Span};
use egui::{Event, Key};

use crate::driver::User;
use crate::files::was_told;
use crate::road::{beside_road, ring};

#[test]
fn a_level_switched_to_a_race_loses_its_traffic_and_says_so_and_undo_brings_it_back() {
    let mut user = User::new();
    user.command("New empty level");
    user.key(Key::V);
    let cars = user.level().settings.traffic.cars;
    assert!(cars > 0);
    user.choose("Game", "Team race");
    assert_eq!((user.level().mode, user.level().settings.traffic.cars), (Mode::Race, 0));
    assert!(was_told(&user, "traffic was cleared"));
    user.undo();
    assert_eq!((user.level().mode, user.level().settings.traffic.cars), (Mode::Arcade, cars));
}

#[test]
fn a_span_changes_only_what_was_chosen() {
    let mut user = User::new().editing(ring());
    let theme = user.editor().cx.world().themes().last().unwrap().clone();
    user.key(Key::N);
    user.choose("Theme", &theme.name);
    user.drag(beside_road(&user, 100.0, 0.0), beside_road(&user, 300.0, 0.0));
    let level = user.level();
    let Kind::Span(span) = &level.objects.iter().next().unwrap().kind else { panic!("no span was laid") };
    assert_eq!(*span, Span { theme: Some(theme.id), end: span.end, ..Span::default() });
}

#[test]
fn points_pasted_into_a_level_with_no_road_take_that_levels_style() {
    let mut source = User::new().editing(ring());
    source.editor_mut().cx.document.selection = ring().roads[0].points().iter().map(|point| point.id).collect();
    let text = source.copy();

    let mut level = ring();
    level.roads[0].points_mut().unwrap().clear();
    level.roads[0].style.lanes = 5;
    let mut user = User::new().editing(level);
    user.harness.event(Event::Paste(text));
    user.frames(1);
    assert_eq!((user.level().roads[0].points().len(), user.level().roads[0].style.lanes), (4, 5));
}
