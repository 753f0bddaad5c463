//! What differs from one desktop to the next: touchpads, tooltips and file filters.

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, Vec2, vec2};

use crate::climate::starter;
use crate::driver::User;
use crate::road::ring;

/// Whether scrolling by these steps over the map zooms it, rather than panning it.
fn zooms(unit: MouseWheelUnit, steps: &[Vec2]) -> bool {
    let mut user = User::new().editing(ring());
    user.hover(user.on_map((0.0, 0.0)));
    let before = user.editor().cx.map_view;
    for &delta in steps {
        let (phase, source, modifiers) = (TouchPhase::Move, MouseWheelSource::Unknown, Modifiers::NONE);
        user.harness.event(Event::MouseWheel { unit, delta, phase, source, modifiers });
        user.frames(1);
    }
    user.frames(20);
    let after = user.editor().cx.map_view;
    assert!(after != before);
    after.points_per_m != before.points_per_m
}

#[test]
fn two_fingers_pan_and_a_wheel_zooms_where_the_system_does_not_name_the_device() {
    assert!(zooms(MouseWheelUnit::Line, &[vec2(0.0, 1.0), vec2(0.0, 2.0)]));
    assert!(zooms(MouseWheelUnit::Line, &[vec2(0.0, 0.125), vec2(0.0, 0.25)]));
    assert!(!zooms(MouseWheelUnit::Point, &[vec2(0.0, 12.0)]));
    assert!(!zooms(MouseWheelUnit::Line, &[vec2(0.0, 0.07), vec2(0.0, 1.0), vec2(0.1, 0.5)]));
}

#[test]
fn a_tooltip_goes_when_a_dialog_opens() {
    let mut user = User::new().editing(ring());
    let help = "What the preview and a pack play.";
    let label = egui_kittest::kittest::Queryable::get_all_by_label(&user.harness, "Game").next().unwrap().rect();
    user.hover(label.center());
    user.frames(60);
    assert!(user.sees(help));
    user.shortcut(Modifiers::COMMAND, Key::Comma);
    user.frames(60);
    assert!(user.sees("Interface size") && !user.sees(help));
}

#[test]
fn the_import_dialog_lists_every_kind_of_file_that_import_reads() {
    let mut user = User::new().editing(ring());
    let names = ["a.csv", "b.tsv", "c.txt", "d.geojson", "e.json", "f.gpx", "g.kml", "h.svg"];
    for name in names.iter().chain(&["other.pdf"]) {
        std::fs::write(user.file(name), "").unwrap();
    }
    let recent = user.file("last.level.ron");
    user.editor_mut().cx.preferences.remember_file(&recent);
    user.shortcut(Modifiers::COMMAND, Key::I);
    user.frames(3);
    for name in names {
        assert!(user.sees(name), "{name}");
    }
    assert!(!user.sees("other.pdf"));
}

#[test]
fn neither_a_drag_with_shift_nor_closing_a_menu_drops_the_selection() {
    let mut user = User::new().editing(starter());
    let point = user.level().roads[0].points()[3];
    let at = user.on_map([point.x_m, point.z_m]);
    user.click_at(at);
    user.frames(60);
    user.hold(Modifiers::SHIFT);
    user.drag(at, at + vec2(25.0, 4.0));
    user.hold(Modifiers::NONE);
    let moved = user.level().roads[0].points()[3];
    assert!(moved.x_m > point.x_m + 5.0 && moved.z_m == point.z_m, "{moved:?}");
    user.click("File menu");
    user.key(Key::Escape);
    assert!(user.editor().cx.document.selection.contains(&point.id) && !user.sees("Export…"));
    user.key(Key::Escape);
    assert!(user.editor().cx.document.selection.is_empty());
}

#[test]
fn a_key_counts_in_the_frame_after_a_dialog_has_closed_but_not_while_it_is_open() {
    let mut user = User::new().editing(starter());
    let tool = |user: &User| user.editor().cx.tools.kind().label;
    user.command("Preferences");
    user.key(Key::R);
    user.key_event(Modifiers::NONE, Key::Escape, true);
    assert_eq!(tool(&user), "Select");
    user.key_event(Modifiers::NONE, Key::R, true);
    user.frames(1);
    assert_eq!(tool(&user), "Draw the road");
}
