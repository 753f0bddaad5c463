//! A key that drives reaches no widget.

use chicane_formats::{IdSource, Level, Mode, Object, Place, RoadPlan, Section};
use egui::{Event, Key, Modifiers};

use crate::driver::User;

/// Each key, and what it types.
const DRIVING_KEYS: [(Key, &str); 10] = [
    (Key::ArrowUp, ""),
    (Key::ArrowDown, ""),
    (Key::ArrowLeft, ""),
    (Key::ArrowRight, ""),
    (Key::W, "w"),
    (Key::A, "a"),
    (Key::S, "s"),
    (Key::D, "d"),
    (Key::R, "r"),
    (Key::Space, " "),
];

fn straight_with_a_tree() -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Straight", Mode::Arcade, &mut ids);
    let section = Section { id: ids.fresh(), hold: 2_000, ..Section::default() };
    level.roads = vec![RoadPlan::from_sections(ids.fresh(), vec![section])];
    level.settings_mut().traffic.cars = 0;
    level.add(Object::prop("oak", Place::Free { x_m: 60.0, z_m: -100.0 }), &mut ids);
    level
}

/// What the system sends again and again while a key is held.
fn repeat(user: &mut User, key: Key, text: &str) {
    for _ in 0..2 {
        let events = &mut user.harness.input_mut().events;
        events.push(Event::Key {
            key,
            physical_key: Some(key),
            pressed: true,
            repeat: true,
            modifiers: Modifiers::NONE,
        });
        if !text.is_empty() {
            events.push(Event::Text(text.to_owned()));
        }
        user.frames(1);
    }
}

#[test]
fn holding_each_driving_key_while_clicking_every_kind_of_widget_leaves_the_level_as_it_was() {
    let mut user = User::new().editing(straight_with_a_tree());
    let before = user.level();
    let section = before.roads[0].sections()[0].id;
    let tree = before.objects.iter().next().unwrap().id;
    let widgets = [
        (Some(section), "Bank"),
        (Some(tree), "Scale"),
        (Some(tree), "Outliner tab"),
        (None, "Name"),
        (None, "Game"),
        (None, "Level section"),
        (None, "Edit menu"),
        (None, "Search props"),
    ];
    user.key(Key::F5);
    for (selected, widget) in widgets {
        user.editor_mut().cx.document.selection = selected.into_iter().collect();
        user.frames(1);
        let place = user.find(widget).center();
        for (key, text) in DRIVING_KEYS {
            user.key_event(Modifiers::NONE, key, true);
            user.click_at(place);
            let focus = user.harness.ctx.memory(|memory| memory.focused());
            repeat(&mut user, key, text);
            user.key_event(Modifiers::NONE, key, false);
            assert_eq!(user.level(), before, "{key:?} on {widget}");
            assert_eq!(user.harness.ctx.memory(|memory| memory.focused()), focus, "{key:?} on {widget}");
        }
    }
    assert!(user.editor().cx.player.is_driven());

    // A checkbox changes the level when it is clicked, so it gets the focus as it would from Tab.
    user.editor_mut().cx.document.selection = [tree].into();
    user.frames(2);
    egui_kittest::kittest::Queryable::get_all_by_role(&user.harness, egui::Role::CheckBox).last().unwrap().focus();
    user.frames(2);
    for (key, text) in DRIVING_KEYS {
        repeat(&mut user, key, text);
        user.key_event(Modifiers::NONE, key, false);
    }
    assert_eq!(user.level(), before);
}

#[test]
fn a_key_still_held_after_the_drive_types_nothing_until_it_is_pressed_again() {
    let mut user = User::new().editing(straight_with_a_tree());
    user.key(Key::F5);
    user.key_event(Modifiers::NONE, Key::W, true);
    user.key(Key::Escape);
    user.click("Name");
    repeat(&mut user, Key::W, "w");
    assert_eq!(user.level().name, "Straight");

    user.key_event(Modifiers::NONE, Key::W, false);
    repeat(&mut user, Key::W, "w");
    assert_eq!(user.level().name, "Straightww");
}

#[test]
fn the_car_keeps_its_throttle_while_a_field_has_the_focus() {
    let mut user = User::new().editing(straight_with_a_tree());
    user.key(Key::F5);
    user.click("Name");
    user.key_event(Modifiers::NONE, Key::ArrowUp, true);
    user.frames(20);
    let run = user.editor().cx.player.recording().unwrap();
    assert!(run.game().racers(run.venue())[0].speed_mps > 3.0);
}
