//! The design report, the provisional verdict and the learner's own lap.

use chicane_formats::{IdSource, Level, Mode};
use chicane_pipeline::templates;
use chicane_world::maths::on_map;
use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::driver::User;

fn starter() -> Level {
    templates::level(Mode::Race, "Starter", &mut IdSource::seeded(1))
}

fn walled() -> Level {
    let mut level = starter();
    (level.roads[0].style.left_barrier, level.roads[0].style.right_barrier) = (true, true);
    level
}

#[test]
fn a_finding_goes_to_its_place_and_its_fix_is_one_step() {
    let mut user = User::with_pictures().editing(walled());
    let bare = user.level();
    user.command("Show the design report");
    user.until(|user| user.sees("T1: it has"));
    user.picture("report-findings");
    let message = user.harness.get_by_label_contains("T1: it has").rect().center();
    user.click_at(message);
    let first = user.editor().cx.world().road.turns()[0];
    assert!((user.editor().cx.cursor_on_lap_m() - first.middle_m()).abs() < first.length_m + 60.0);

    let fix = user.harness.get_all_by_label("Make room").next().unwrap().rect().center();
    user.click_at(fix);
    user.settle();
    assert!(user.level().objects.len() > bare.objects.len() && !user.sees("T1: it has"));
    user.undo();
    assert_eq!(user.level(), bare);
}

#[test]
fn the_report_follows_an_edit_compares_with_history_and_is_saved_as_a_page() {
    let mut user = User::with_pictures().editing(walled());
    user.command("Show the design report");
    user.until(|user| user.sees("The lap"));
    user.editor_mut().act(|cx| {
        cx.document.edit("Stretch", |edit| edit.level.roads[0].points_mut().unwrap()[2].x_m += 40.0);
    });
    user.settle();
    user.click("Compare");
    user.choose("Older version", "Before any change");
    user.until(|user| user.sees("flying, was"));
    assert!(user.sees("radius") && user.editor().cx.player.older_ghost.is_some());
    user.picture("report-compare");

    user.command("Save the report as a page");
    user.give_path(&user.file("page.html"));
    user.settle();
    assert!(std::fs::read_to_string(user.file("page.html")).unwrap().contains("Against the older version"));
    user.click("Stop comparing");
    assert!(user.editor().cx.player.older_ghost.is_none());
}

#[test]
fn a_provisional_lap_time_shows_during_a_drag_while_the_bake_is_held_up() {
    let mut user = User::new().editing(starter());
    user.settle();
    user.editor_mut().act(|cx| cx.derived.baking.toggle_pause());
    let point = user.level().roads[0].points()[2];
    let from = user.on_map([point.x_m, point.z_m]);
    user.click_at(from);
    user.pull_through(&[from, user.on_map([point.x_m + 25.0, point.z_m])]);
    user.until(|user| user.sees("Verdict: Lap ≈"));
    assert!(user.editor().cx.document.in_gesture() && !user.sees("no change"));
}

#[test]
fn the_learners_lap_follows_an_offset_that_is_being_dragged() {
    let mut user = User::new().editing(walled());
    user.key(Key::X);
    user.until(|user| user.sees("Learner 0:"));
    user.settle();
    let track = user.editor().cx.derived.venue(user.editor().cx.raced()).unwrap().track.unwrap();
    let node = track.route().points().len() / 2;
    let (map, right) = (on_map(track.route().points()[node]), track.route().tangent(node).perp());
    user.editor_mut().cx.frame([map - 40.0, map + 40.0]);
    user.frames(60);
    let figure = |user: &User| user.harness.get_by_label_contains("Learner 0:").value().unwrap();
    let before = figure(&user);
    user.pull_through(&[user.on_map(map), user.on_map(map - right * 6.0), user.on_map(map - right * 25.0)]);
    assert!(user.editor().cx.document.in_gesture());
    user.settle();

    assert!(figure(&user) != before && figure(&user).contains('('), "{} after {before}", figure(&user));
}
