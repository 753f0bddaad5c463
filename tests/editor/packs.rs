//! The pack pane.

use chicane_formats::pack::{Pack, PackSource};
use chicane_formats::{IdSource, Mode, Object, Place};
use chicane_pipeline::templates;

use crate::driver::User;

fn write_levels(user: &User) {
    std::fs::create_dir(user.file("levels")).unwrap();
    for (mode, name) in [(Mode::Arcade, "Coast"), (Mode::Race, "Ring"), (Mode::Balloon, "Sky")] {
        let file = user.file(&format!("levels/{}.level.ron", name.to_lowercase()));
        templates::level(mode, name, &mut IdSource::seeded(1)).save(&file).unwrap();
    }
}

fn listed(user: &User) -> Vec<String> {
    let levels = PackSource::load(&user.file("tour.pack.ron")).unwrap().levels;
    levels.iter().map(|path| path.trim_start_matches("levels/").trim_end_matches(".level.ron").to_owned()).collect()
}

#[test]
fn a_pack_is_made_ordered_and_exported_in_the_pane() {
    let mut user = User::with_pictures();
    write_levels(&user);
    user.drop_file(&user.file("levels/coast.level.ron"));
    user.command("New pack");
    user.give_path(&user.file("tour.pack.ron"));
    user.set("Pack title", "Grand tour");
    for name in ["sky", "ring"] {
        user.click("Add a level…");
        user.give_path(&user.file(&format!("levels/{name}.level.ron")));
    }
    user.settle();
    user.click("Move level 3 up");
    assert_eq!(listed(&user), ["coast", "ring", "sky"]);
    user.click("Take level 1 out");
    assert_eq!(listed(&user), ["ring", "sky"]);
    user.click("Undo the last change to the pack");

    user.click("Export the pack…");
    user.give_path(&user.file("tour.chpack"));
    user.settle();
    user.picture("pack-pane");
    let pack = Pack::open(&user.file("tour.chpack")).unwrap();
    assert_eq!(pack.manifest().title, "Grand tour");
    assert_eq!(
        pack.manifest().levels.iter().map(|level| level.name.as_str()).collect::<Vec<_>>(),
        ["Coast", "Ring", "Sky"]
    );
    assert!(user.sees("Navmesh and routes"));
    user.click("Edit level 3");
    assert_eq!(user.level().name, "Sky");
}

#[test]
fn the_pane_follows_its_files_and_a_level_with_an_error_stops_the_export() {
    let mut user = User::new();
    write_levels(&user);
    let mut source = PackSource { title: "Tour".into(), levels: vec!["levels/coast.level.ron".into()] };
    source.save(&user.file("tour.pack.ron")).unwrap();
    user.drop_file(&user.file("tour.pack.ron"));
    user.until(|user| user.sees("1. Coast"));
    assert_eq!(user.level().name, "Coast");

    source.levels.push("levels/gone.level.ron".into());
    source.save(&user.file("tour.pack.ron")).unwrap();
    user.until(|user| user.sees("Can't be read"));
    let ghost = Object::prop("ghost", Place::Free { x_m: 90.0, z_m: 0.0 });
    user.editor_mut().cx.document.edit("Add a ghost", |edit| edit.add_selected(ghost));
    user.click("Export the pack…");
    user.click("Save");
    user.give_path(&user.file("tour.chpack"));
    user.settle();
    assert!(user.sees("no asset called \"ghost\" [missing-asset]") && user.sees("gone.level.ron can't be read"));
    assert!(!user.file("tour.chpack").exists());
}

#[test]
fn the_empty_pack_pane_does_not_hide_the_preview_at_the_next_start() {
    let mut user = User::new().editing(crate::road::ring());
    user.command("Show pane: Pack");
    user.click("Preview tab");
    user.click("Pack tab");
    assert!(user.sees("No pack is open"));
    let next = User::start(user.folder.clone(), false).editing(crate::road::ring());
    assert!(next.sees("Pack tab") && next.sees("Game view"));
}

#[test]
fn a_file_for_each_level_replaces_none_without_asking() {
    let mut user = User::new();
    write_levels(&user);
    let source = PackSource { title: "Tour".into(), levels: vec!["levels/coast.level.ron".into()] };
    source.save(&user.file("tour.pack.ron")).unwrap();
    user.drop_file(&user.file("tour.pack.ron"));
    user.until(|user| user.sees("1. Coast"));
    let file = user.file("tour-01-coast.json");
    std::fs::write(&file, "mine").unwrap();

    for (answer, is_kept) in [("Cancel", true), ("Replace", false)] {
        user.click("Export a file for each level…");
        // A whole path may be typed after the folder that is offered.
        user.set("Path", &format!("offered//{}", user.file("tour.json").display()).replace("///", "//"));
        assert!(user.sees("may write over tour-01-coast.json"));
        user.click(answer);
        user.settle();
        assert_eq!(std::fs::read_to_string(&file).unwrap() == "mine", is_kept);
    }
}
