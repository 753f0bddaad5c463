//! Holds the manual to the editor, and takes its pictures.

use std::fs;
use std::path::{Path, PathBuf};

use chicane::views::profile::Profile;
use chicane_formats::Mode;
use egui::{Key, ModifierNames, Modifiers, vec2};

use crate::driver::User;
use crate::road::beside_road;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl User {
    /// A picture for the manual: with the work done, the preview under way, and no pointer.
    fn portrait(&mut self, name: &str) {
        self.harness.remove_cursor();
        self.settle();
        self.frames(30);
        self.settle();
        self.picture(name);
    }
}

#[test]
fn the_first_level_is_made_as_the_manual_says() {
    let mut user = User::with_pictures();
    user.picture("welcome");
    user.click("New empty level");
    let corners = [
        (-300.0, 150.0),
        (-290.0, -130.0),
        (-70.0, -300.0),
        (120.0, -170.0),
        (320.0, -20.0),
        (220.0, 240.0),
        (-70.0, 300.0),
    ];
    corners.iter().chain(&corners[..1]).for_each(|&corner| user.click_at(user.on_map(corner)));
    user.portrait("first-loop");
    let lap_s = |user: &User| {
        user.editor().cx.derived.judge.current(user.editor().cx.world()).unwrap().outcome.lap_s().unwrap()
    };
    let first_lap_s = lap_s(&user);

    user.key(Key::Escape);
    user.drag(user.on_map(corners[3]), user.on_map((170.0, -280.0)));
    let grip = user.editor().subject::<Profile>().handle_position(user.editor().cx.world(), 3, 0).unwrap();
    user.drag(grip, grip - vec2(0.0, 30.0));
    user.portrait("roads");
    assert_ne!(lap_s(&user), first_lap_s);

    user.click("Palm in the library");
    user.drag_through(&[20.0, 250.0, 500.0, 750.0].map(|at_m| beside_road(&user, at_m, -1.6)));
    user.set("Search props", "surf");
    user.click("Surf billboard in the library");
    user.click_at(beside_road(&user, 120.0, 2.4));
    user.key(Key::Escape);
    user.click_at(user.on_map(user.editor().cx.world().scenery.on_piece(1)[0].map));
    user.key(Key::F5);
    user.key(Key::Escape);
    user.portrait("first-scenery");
    assert!(user.editor().cx.world().scenery.props().count() > 30);

    user.key(Key::B);
    user.click("Flowers swatch");
    user.drag(user.on_map((-220.0, 120.0)), user.on_map((-200.0, -100.0)));
    user.click("3D tab");
    user.portrait("first-3d");
    assert!(!user.level().tiles.is_empty());

    user.shortcut(Modifiers::COMMAND, Key::E);
    user.give_path(&user.file("first.chpack"));
    user.settle();
    assert!(user.file("first.chpack").exists());

    user.click("Level settings");
    user.choose("Game", "Team race");
    user.settle();
    assert!(user.level().mode == Mode::Race && lap_s(&user) > 20.0);
}

#[test]
fn the_circuit_sample_opens_from_the_welcome_screen_and_its_report_has_nothing_to_change() {
    let mut user = User::with_pictures();
    user.harness.set_size(vec2(1600.0, 900.0));

    user.click("Heron Park");
    user.settle();
    let point = user.level().roads[0].points()[2];
    user.click_at(user.on_map((point.x_m, point.z_m)));
    user.editor_mut().cx.cursor.move_to(4_100.0);
    user.frames(100);
    user.editor_mut().cx.preferences.view3d.quality = Some(chicane_render::Quality::High);
    user.portrait("editor");
    user.editor_mut().cx.preferences.view3d.quality = None;

    user.key(Key::Escape);
    user.command("Show the design report");
    user.until(|user| user.sees("Nothing to change"));
    user.portrait("report");
    assert_eq!(user.editor().cx.derived.problems().count(), 0);
}

#[test]
fn the_arcade_sample_opens_from_the_welcome_screen_with_no_problems() {
    let mut user = User::with_pictures();
    user.harness.set_size(vec2(1600.0, 900.0));
    user.click("Sunset Run");
    user.settle();
    let point = user.level().roads[0].points()[12];
    user.click_at(user.on_map((point.x_m, point.z_m)));
    user.click("Scatter rules");
    user.editor_mut().cx.cursor.move_to(1_150.0);
    user.frames(100);
    user.portrait("arcade-sample");
    assert_eq!(user.editor().cx.derived.problems().filter(|problem| !problem.accepted).count(), 0);
}

#[test]
fn every_shortcut_is_listed_and_belongs_to_one_command() {
    let (page, mut taken) =
        (fs::read_to_string(root().join("docs/window.md")).unwrap(), std::collections::BTreeSet::new());
    let user = User::new();
    for command in user.editor().cx.commands() {
        for keys in command.keys(&user.editor().cx) {
            let name =
                keys.format(&ModifierNames::NAMES, false).replace("OpenBracket", "[").replace("CloseBracket", "]");
            assert!(page.contains(&format!("`{name}`")), "docs/window.md lacks {name}, for {}", command.label());
            assert!(taken.insert(name), "{} has another command's keys", command.label());
        }
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let pages =
        fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut broken = Vec::new();
    for page in pages.chain([root().join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let missing = targets.filter(|target| !target.contains("://") && !page.parent().unwrap().join(target).exists());
        broken.extend(missing.map(str::to_owned));
    }
    assert_eq!(broken, [""; 0]);
}
