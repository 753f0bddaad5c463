use std::fs;

use chicane_formats::Level;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::driver::User;
use crate::road::ring;

fn edited() -> User {
    let mut user = User::new().editing(ring());
    user.set("Name", "Edited");
    user
}

pub fn was_told(user: &User, text: &str) -> bool {
    user.editor().cx.notices.texts().any(|notice| notice.contains(text))
}

#[test]
fn unsaved_work_is_dropped_only_after_a_question() {
    let mut user = edited();
    user.shortcut(Modifiers::COMMAND, Key::N);
    user.click("Cancel");
    assert_eq!(user.level().name, "Edited");

    user.shortcut(Modifiers::COMMAND, Key::N);
    user.click("Save");
    user.give_path(&user.file("kept"));
    assert_eq!(Level::load(&user.file("kept.level.ron")).unwrap().name, "Edited");
    assert_eq!(user.level().name, "Untitled");

    user.choose("File menu", "Open recent");
    user.click("kept.level.ron");
    assert_eq!(user.level().name, "Edited");
}

#[test]
fn a_broken_file_is_named_with_its_line_and_column_and_the_open_level_is_untouched() {
    let mut user = edited();
    let before = user.level();
    fs::write(user.file("broken.level.ron"), "(\n  version: 1,\n  nmae: \"Typo\",\n)").unwrap();
    user.shortcut(Modifiers::COMMAND, Key::O);
    user.give_path(&user.file("broken.level.ron"));
    assert!(user.sees("broken.level.ron:3:3: "), "{:?}", user.editor().cx.notices.texts().collect::<Vec<_>>());
    assert!(was_told(&user, "nmae"));
    assert_eq!(user.level(), before);
    assert!(user.editor().cx.document.history().can_undo());
}

#[test]
fn a_level_from_a_newer_version_is_refused_by_name_and_left_alone() {
    let mut user = edited();
    let newer = "(version: 7, name: \"Later\", mode: Kart, weather: Rain)";
    fs::write(user.file("newer.level.ron"), newer).unwrap();
    user.shortcut(Modifiers::COMMAND, Key::O);
    user.give_path(&user.file("newer.level.ron"));
    assert!(was_told(&user, "version 7, from a newer Chicane"));
    assert_eq!(user.editor().cx.document.path(), None);
    assert_eq!(fs::read_to_string(user.file("newer.level.ron")).unwrap(), newer);
}

#[test]
fn a_failed_save_says_so_and_leaves_the_old_file_whole() {
    let mut user = edited();
    let path = user.file("locked.level.ron");
    user.shortcut(Modifiers::COMMAND, Key::S);
    user.give_path(&path);
    let (old, mut permissions) = (fs::read(&path).unwrap(), path.metadata().unwrap().permissions());
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    user.set("Name", "Edited again");
    user.shortcut(Modifiers::COMMAND, Key::S);
    assert!(was_told(&user, "wasn't saved") && was_told(&user, "read-only"));
    assert_eq!(fs::read(&path).unwrap(), old);
    assert!(user.editor().cx.document.is_unsaved());
}

#[test]
fn a_typed_path_asks_before_it_replaces_a_file() {
    let mut user = edited();
    fs::write(user.file("taken.level.ron"), "precious").unwrap();
    user.shortcut(Modifiers::COMMAND, Key::S);
    user.give_path(&user.file("taken"));
    user.click("Cancel");
    assert_eq!(fs::read_to_string(user.file("taken.level.ron")).unwrap(), "precious");
}

#[test]
fn an_edit_past_a_limit_is_refused() {
    let mut user = User::new().editing(ring());
    let before = user.level();
    user.click_at(user.on_map((200.0, 200.0)));
    user.set("X", "900000");
    assert!(was_told(&user, "limit of 200 km"));
    assert_eq!(user.level(), before);
}

#[test]
fn damaged_settings_are_set_aside_and_the_editor_starts() {
    let folder = std::sync::Arc::new(tempfile::tempdir().unwrap());
    fs::create_dir(folder.path().join("home")).unwrap();
    fs::write(folder.path().join("home/settings.ron"), "(recent_files: [").unwrap();
    let user = User::start(folder, false);
    assert!(user.sees("New arcade level") && was_told(&user, "set aside"));
    assert_eq!(fs::read_to_string(user.file("home/settings.damaged.ron")).unwrap(), "(recent_files: [");
}

#[test]
fn a_rebound_key_works_and_is_remembered() {
    let mut user = User::new().editing(ring());
    user.key(Key::F1);
    user.set("Search commands", "draw the road");
    user.click("Shortcut for Tool: Draw the road");
    user.key(Key::Y);
    user.click("Done");

    let mut next = User::start(user.folder.clone(), false).editing(ring());
    next.key(Key::R);
    assert_eq!(next.editor().cx.tools.kind().label, "Select");
    next.key(Key::Y);
    assert_eq!(next.editor().cx.tools.kind().label, "Draw the road");
}

fn copies(user: &User) -> usize {
    let files = fs::read_dir(user.file("home/recovery")).into_iter().flatten().flatten();
    files.filter(|file| file.path().extension().is_some_and(|ending| ending == "ron")).count()
}

#[test]
fn each_editors_unsaved_work_is_offered_once_that_editor_is_gone() {
    let mut first = edited();
    let mut second = User::start(first.folder.clone(), false).editing(ring());
    second.set("Name", "Second");
    first.until(|user| copies(user) == 1);
    second.until(|user| copies(user) == 2);
    assert!(!User::start(first.folder.clone(), false).sees("unsaved work"));

    let lost = first.level();
    drop(first);
    let mut next = User::start(second.folder.clone(), false);
    assert!(next.sees("“Edited”") && !next.sees("“Second”"));
    next.click("Recover");
    assert_eq!(next.level(), lost);
    assert!(next.editor().cx.document.is_unsaved());

    next.shortcut(Modifiers::COMMAND, Key::S);
    next.give_path(&next.file("recovered"));
    next.until(|user| copies(user) == 1);
}

#[test]
fn work_is_offered_by_an_editor_that_started_just_before_the_last_let_go_of_it() {
    let mut dying = edited();
    dying.until(|user| copies(user) == 1);
    let mut next = User::start(dying.folder.clone(), false);
    assert!(!next.sees("unsaved work"));
    let lost = dying.level();
    drop(dying);
    next.until(|user| user.sees("unsaved work"));
    next.click("Recover");
    assert_eq!(next.level(), lost);
}

#[test]
fn a_panic_leaves_the_latest_work_to_be_recovered() {
    let user = edited();
    let (folder, lost) = (user.folder.clone(), user.level());
    // It comes long before a copy was due.
    let ended = chicane_core::worker::catching(move || {
        let _held = user;
        panic!("a fault")
    });
    assert!(ended.is_err());
    let mut next = User::start(folder, false);
    next.click("Recover");
    assert_eq!(next.level(), lost);
}

#[test]
fn the_first_releases_settings_still_open() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.ron"), include_str!("../fixtures/settings-0.1.ron")).unwrap();
    let settings = chicane_core::preferences::Preferences::load(home.path(), &mut Default::default());
    assert_eq!((settings.zoom, settings.snap_m, settings.preview.show_hud), (1.25, 2.0, false));
    assert_eq!(settings.shortcuts["tool.road"], [egui::KeyboardShortcut::new(Modifiers::ALT, Key::Y)]);
    assert_eq!(settings.recent_files, [std::path::Path::new("/levels/harbour.level.ron")]);
}

#[test]
fn the_settings_that_the_first_releases_editor_wrote_still_open() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.ron"), include_str!("../fixtures/home-1/settings.ron")).unwrap();
    let settings = chicane_core::preferences::Preferences::load(home.path(), &mut Default::default());
    assert_eq!((settings.zoom, settings.preview.sound.volume_percent), (1.1, 70.0));
}

#[test]
fn notes_on_a_level_that_was_never_saved_are_not_dropped_unasked() {
    let mut user = User::new().editing(ring());
    user.key(Key::T);
    user.frames(2);
    user.enter("Too wide here");
    user.shortcut(Modifiers::COMMAND, Key::N);
    user.click("Save");
    user.give_path(&user.file("noted"));
    assert_eq!(user.level().name, "Untitled");
    let notes = chicane_formats::replay::Notes::file_beside(&user.file("noted.level.ron"));
    assert!(fs::read_to_string(notes).unwrap().contains("Too wide here"));
}

#[test]
fn an_overlay_stays_as_it_was_switched_in_the_next_editor() {
    let mut user = User::new().editing(ring());
    let is_on = |user: &User| user.editor().cx.command("terrain.on_map").is_checked();
    assert_eq!(is_on(&user), Some(true));
    user.command("overlay terrain on the map");
    user.frames(2);
    assert_eq!(is_on(&User::start(user.folder.clone(), false).editing(ring())), Some(false));
}

#[test]
fn save_as_asks_before_it_overwrites_a_shared_file_that_someone_else_changed() {
    let mut user = User::new().editing(ring());
    let palette = user.editor().cx.world().palette().clone();
    user.editor_mut().cx.document.edit("Share", |edit| {
        edit.level.palette = Some(palette.clone().into());
        edit.level.share(chicane_formats::SharedPart::Palette, Some("studio.palette.ron".into()));
    });
    user.shortcut(Modifiers::COMMAND, Key::S);
    user.give_path(&user.file("first"));
    user.set("Name", "Edited");
    let shared = user.file("studio.palette.ron");
    let theirs = fs::read_to_string(&shared).unwrap().replacen(&format!("{:?}", palette.name), "\"Theirs\"", 1);
    fs::write(&shared, &theirs).unwrap();

    user.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    user.give_path(&user.file("second"));
    assert_eq!(fs::read_to_string(&shared).unwrap(), theirs);
    user.click("Overwrite");
    assert_eq!(Level::load(&user.file("second.level.ron")).unwrap().palette.unwrap().name, palette.name);
}

#[test]
fn typing_in_the_save_dialog_replaces_the_name_and_keeps_its_folder_and_ending() {
    let mut user = edited();
    user.shortcut(Modifiers::COMMAND, Key::S);
    user.give_path(&user.file("première"));
    user.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    user.frames(2);
    user.harness.event(egui::Event::Text("second".into()));
    user.key(Key::Enter);
    assert_eq!(user.editor().cx.document.path(), Some(user.file("second.level.ron").as_path()));
}

#[test]
fn an_overlay_that_was_switched_outside_the_menu_stays_so_in_the_next_level() {
    let mut user = User::new().editing(ring());
    user.command("overlay bot's speed");
    user.settle();
    assert!(!user.editor().cx.preferences.is_on(chicane_core::preferences::SPEEDS_OVERLAY));
    let verdict = user.harness.get_by_label_contains("Verdict: Lap").rect().center();
    user.click_at(verdict);
    assert!(user.editing(ring()).editor().cx.preferences.is_on(chicane_core::preferences::SPEEDS_OVERLAY));
}

#[test]
fn notes_on_a_level_that_was_never_saved_are_recovered_with_it() {
    let mut user = User::new().editing(ring());
    user.key(Key::T);
    user.frames(2);
    user.enter("Too wide here");
    let folder = user.folder.clone();
    drop(user);
    let mut next = User::start(folder, false);
    next.click("Recover");
    assert_eq!(next.editor().cx.notebook.notes().next().unwrap().text, "Too wide here");
}

#[test]
fn closing_a_minimised_window_brings_it_back_to_ask_about_unsaved_work() {
    let mut user = edited();
    let mut input = egui::RawInput::default();
    let window = input.viewports.entry(egui::ViewportId::ROOT).or_default();
    window.minimized = Some(true);
    window.events.push(egui::ViewportEvent::Close);
    // This is all that eframe runs for a window that can't be seen.
    let output = user.harness.ctx.clone().run_logic(&input, |egui| {
        eframe::App::logic(user.editor_mut(), egui, &mut eframe::Frame::_new_kittest());
    });
    let commands = &output.viewport_commands[&egui::ViewportId::ROOT];
    assert!(commands.contains(&egui::ViewportCommand::CancelClose), "{commands:?}");
    assert!(commands.contains(&egui::ViewportCommand::Minimized(false)));
    user.frames(2);
    assert!(user.sees("Save your changes?"));
}

#[test]
fn an_edit_made_while_the_level_is_being_saved_is_still_unsaved() {
    let mut user = edited();
    user.shortcut(Modifiers::COMMAND, Key::S);
    user.give_path(&user.file("slow"));
    user.set("Name", "Saved");
    user.editor_mut().act(|cx| cx.save(|_| {}));
    user.editor_mut().cx.document.edit("Rename", |edit| edit.level.name = "Later".into());
    user.settle();
    assert_eq!(Level::load(&user.file("slow.level.ron")).unwrap().name, "Saved");
    assert!(user.level().name == "Later" && user.editor().cx.document.is_unsaved());
    user.undo();
    assert!(!user.editor().cx.document.is_unsaved());
}

#[cfg(unix)]
#[test]
fn frames_go_on_while_a_level_is_slow_to_read() {
    let mut user = User::new();
    // Reading a pipe waits until someone writes to it.
    let pipe = user.file("far-away.level.ron");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    user.editor_mut().act(|cx| cx.open_file(&pipe));
    user.harness.run_steps(3);
    assert!(user.sees("Opening far-away.level.ron…"));
    fs::write(&pipe, ring().to_ron()).unwrap();
    user.frames(1);
    assert_eq!(user.level().name, "Ring");
}
