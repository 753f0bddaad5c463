//! A studio's own art, prefabs, and levels that change on disk.

use std::path::Path;

use chicane_core::document::Document;
use chicane_formats::*;
use chicane_pipeline::templates;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use glam::DVec2;

use crate::driver::User;

const STATUE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 80">
<path d="M4 80V66h32v14z" fill="#8a8898"/><path d="M10 66l4-42h12l4 42z" fill="#e8c060"/>
<path d="M20 66V24h6l4 42z" fill="#c89838"/><circle cx="20" cy="14" r="10" fill="#e8c060"/></svg>"##;

fn write_png(file: &Path, height_px: u32) {
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    image::RgbaImage::from_pixel(20, height_px, image::Rgba([200, 60, 60, 255])).save(file).unwrap();
}

/// A straight road, saved as `levels/a.level.ron` and open.
fn editing_saved(mut user: User, change: impl FnOnce(&mut Level)) -> User {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Saved", Mode::Arcade, &mut ids);
    level.roads =
        vec![RoadPlan::from_sections(ids.fresh(), vec![Section { id: ids.fresh(), hold: 160, ..Section::default() }])];
    level.settings_mut().traffic.cars = 0;
    change(&mut level);
    let file = user.file("levels/a.level.ron");
    std::fs::create_dir_all(user.file("levels")).unwrap();
    level.save(&file).unwrap();
    user.editor_mut().act(|cx| cx.open(Document::new(level, Some(file))));
    user.settle();
    user
}

fn with_sign(level: &mut Level) {
    level.assets.push(CustomAsset { id: "sign".into(), path: "../art/sign.png".into(), ..CustomAsset::default() });
    level.add(Object::prop("sign", Place::Free { x_m: 40.0, z_m: -50.0 }), &mut IdSource::seeded(2));
}

fn user_with_sign() -> User {
    let user = User::new();
    write_png(&user.file("art/sign.png"), 20);
    editing_saved(user, with_sign)
}

fn height_m(user: &User, asset: &str) -> f64 {
    let catalog = &user.editor().cx.world().catalog;
    catalog[catalog.find(asset).unwrap()].height_m
}

fn is_art_whole(user: &User) -> bool {
    user.editor().cx.world().catalog.failures().is_empty()
}

fn prop_places(user: &User) -> Vec<DVec2> {
    let mut places: Vec<DVec2> = user.editor().cx.world().scenery.props().map(|prop| prop.map).collect();
    places.sort_by(|a, b| a.y.total_cmp(&b.y));
    places
}

fn save(user: &mut User) {
    user.shortcut(Modifiers::COMMAND, Key::S);
}

/// Changes the level's file as another program would.
fn rename_on_disk(user: &User, name: &str) {
    let file = user.file("levels/a.level.ron");
    Level { name: name.into(), ..Level::load(&file).unwrap() }.save(&file).unwrap();
}

fn name_on_disk(user: &User) -> String {
    Level::load(&user.file("levels/a.level.ron")).unwrap().name
}

#[test]
fn a_dropped_picture_is_sized_over_its_preview_and_placed_from_the_library() {
    let user = User::with_pictures();
    std::fs::write(user.file("statue.svg"), STATUE).unwrap();
    let mut user =
        editing_saved(user, |level| *level = templates::level(Mode::Arcade, "Harbour", &mut IdSource::seeded(1)));
    user.click("Assets tab");
    user.drop_file(&user.file("statue.svg"));
    user.settle();
    user.click("Add it as a sprite instead");
    user.set("Width", "5");
    let rim = user.find("Collision handle").center();
    user.drag(rim, rim + vec2(20.0, 0.0));
    let corner = user.find("Size handle").center();
    user.drag(corner, corner + vec2(-6.0, 30.0));
    let middle = user.find("Asset preview").center();
    user.picture("asset-settings");
    user.click_at(middle + vec2(50.0, 0.0));
    user.click("Apply");

    let asset = user.level().assets[0].clone();
    assert_eq!((asset.id.as_str(), asset.path.as_str()), ("statue", "../statue.svg"));
    assert!((4.0..5.0).contains(&asset.width_m) && asset.radius_m > 1.5 && asset.anchor_y < 0.9, "{asset:?}");
    user.click("Library tab");
    user.click("statue in the library");
    user.click_at(user.on_map((200.0, -100.0)));
    assert!(user.level().objects.iter().any(|object| object.assets() == ["statue"]));
}

#[test]
fn new_art_leads_the_library_and_is_no_longer_placed_once_it_is_gone() {
    let mut user = editing_saved(User::new(), |_| {});
    write_png(&user.file("art/sign.png"), 20);
    user.drop_file(&user.file("art/sign.png"));
    user.click("Apply");
    let top_of = |user: &User, name: &str| user.harness.get_by_label(&format!("{name} in the library")).rect().top();
    assert!(top_of(&user, "sign") < top_of(&user, "Palm"));

    user.undo();
    user.key(Key::P);
    user.click_at(user.on_map((20.0, -60.0)));
    assert_eq!(user.editor().cx.document.selected_objects().next().unwrap().assets(), ["palm"]);
}

#[test]
fn a_truncated_picture_is_refused_by_name_and_adds_nothing() {
    let mut user = editing_saved(User::new(), |_| {});
    write_png(&user.file("cut.png"), 20);
    std::fs::write(user.file("cut.png"), &std::fs::read(user.file("cut.png")).unwrap()[..50]).unwrap();
    user.drop_file(&user.file("cut.png"));
    assert!(user.sees("cut.png can't be used") && user.level().assets.is_empty());
}

#[test]
fn renaming_an_asset_keeps_its_props_and_removing_it_asks_first() {
    let mut user = user_with_sign();
    user.click("Assets tab");
    user.click("sign in the assets");
    user.set("Name", "notice");
    user.click("Apply");
    assert_eq!(user.level().objects.iter().next().unwrap().assets(), ["notice"]);
    user.click("Remove notice");
    assert_eq!(user.level().assets.len(), 1);
    user.click("Remove");
    assert!(user.level().assets.is_empty() && user.level().objects.is_empty());
}

#[test]
fn a_changed_file_reloads_live_and_a_lost_one_is_relinked_with_its_props_kept() {
    let mut user = user_with_sign();
    write_png(&user.file("art/sign.png"), 60);
    user.until(|user| height_m(user, "sign") == 12.0);
    assert!(!user.editor().cx.document.is_unsaved());

    std::fs::rename(user.file("art"), user.file("moved")).unwrap();
    user.until(|user| user.sees("1 error"));
    assert_eq!(prop_places(&user).len(), 1);
    user.click("1 error");
    user.click("Relink…");
    user.give_path(&user.file("moved/sign.png"));
    user.until(|user| user.sees("No problems"));
    assert_eq!((user.level().assets[0].path.as_str(), height_m(&user, "sign")), ("../moved/sign.png", 12.0));
}

#[test]
fn save_as_into_another_folder_keeps_assets_through_undo_too() {
    let mut user = user_with_sign();
    user.editor_mut().cx.document.edit("Rename", |edit| edit.level.name = "Moved".into());
    std::fs::create_dir_all(user.file("deep/новая папка")).unwrap();
    user.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    user.give_path(&user.file("deep/новая папка/b.level.ron"));
    assert_eq!(Level::load(&user.file("deep/новая папка/b.level.ron")).unwrap().assets[0].path, "../../art/sign.png");
    assert!(is_art_whole(&user) && !user.editor().cx.document.is_unsaved());
    user.undo();
    assert!(user.level().name == "Saved" && is_art_whole(&user));
}

#[test]
fn art_added_to_an_unsaved_level_gets_a_relative_path_when_it_is_saved() {
    let mut user = User::new().editing(templates::level(Mode::Arcade, "New", &mut IdSource::seeded(1)));
    write_png(&user.file("art/sign.png"), 20);
    user.drop_file(&user.file("art/sign.png"));
    user.click("Apply");
    save(&mut user);
    user.give_path(&user.file("new.level.ron"));
    assert_eq!(Level::load(&user.file("new.level.ron")).unwrap().assets[0].path, "art/sign.png");
}

#[test]
fn a_level_changed_on_disk_reloads_as_one_step_and_saving_its_undoing_asks() {
    let mut user = user_with_sign();
    rename_on_disk(&user, "Pulled");
    user.until(|user| user.level().name == "Pulled");
    assert!(!user.editor().cx.document.is_unsaved());
    user.undo();
    assert_eq!(user.level().name, "Saved");
    save(&mut user);
    assert_eq!(name_on_disk(&user), "Pulled");
    user.click("Overwrite");
    assert_eq!(name_on_disk(&user), "Saved");
}

#[test]
fn unsaved_work_is_never_replaced_unasked_and_never_overwrites_unasked() {
    let mut user = user_with_sign();
    user.editor_mut().cx.document.edit("Rename", |edit| edit.level.name = "Mine".into());
    rename_on_disk(&user, "Theirs");
    save(&mut user);
    user.click("Cancel");
    user.until(|user| user.sees("Changed on disk: reload"));
    assert_eq!((user.level().name.as_str(), name_on_disk(&user).as_str()), ("Mine", "Theirs"));
    user.click("Changed on disk: reload");
    assert_eq!(user.level().name, "Theirs");
    user.undo();
    assert_eq!(user.level().name, "Mine");
}

#[test]
fn conflict_markers_on_disk_are_named_and_leave_the_open_level_alone() {
    let mut user = user_with_sign();
    let before = user.level();
    std::fs::write(user.file("levels/a.level.ron"), format!("<<<<<<< HEAD\n{}", before.to_ron())).unwrap();
    user.until(|user| user.sees("git conflict markers"));
    assert_eq!(user.level(), before);
    save(&mut user);
    assert!(user.sees("The level changed on disk"));
}

#[test]
fn a_prefabs_instances_follow_it_and_unpack_where_they_stand() {
    let mut user = editing_saved(User::with_pictures(), |level| {
        let (piece, mut ids) = (level.road().unwrap().sections()[0].id, IdSource::seeded(2));
        for (asset, along, offset) in [("tent", 0.1, 2.0), ("pine", 0.2, 3.5), ("boulder", 0.25, 1.5)] {
            level.add(Object::prop(asset, Place::Road { piece, along, offset }), &mut ids);
        }
    });
    let is_near = |a: &[DVec2], b: &[DVec2]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.distance(*b) < 0.05);
    let singles = prop_places(&user);
    user.editor_mut().cx.document.selection = user.level().objects.iter().map(|object| object.id).collect();
    user.shortcut(Modifiers::COMMAND, Key::G);
    assert!(user.level().objects.len() == 1 && is_near(&prop_places(&user), &singles));

    user.click("Prefab 1 in the assets");
    user.click_at(user.on_map((-45.0, -120.0)));
    user.key(Key::Escape);
    let before = prop_places(&user);
    assert_eq!(before.len(), 6);
    user.drag(user.on_map(before[0]), user.on_map(before[0] + DVec2::new(12.0, 0.0)));
    let after = prop_places(&user);
    let moved: Vec<usize> = (0..6).filter(|&index| after[index].distance(before[index]) > 10.0).collect();
    assert_eq!(moved, [0, 3], "the same part of each instance");
    user.picture("prefabs");

    user.click("Unpack");
    assert!(user.level().objects.len() == 4 && is_near(&prop_places(&user), &after));
}

#[test]
fn a_shared_palette_is_saved_in_its_own_file_and_follows_changes_to_it() {
    let mut user = user_with_sign();
    let file = user.file("art/night.palette.ron");
    user.click("Assets tab");
    user.click("Share the palette…");
    user.give_path(&file);
    save(&mut user);
    let text = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, text.replacen(&format!("{:?}", user.editor().cx.world().palette().name), "\"Night\"", 1))
        .unwrap();
    user.until(|user| user.editor().cx.world().palette().name == "Night");

    let mut other = editing_saved(User::new(), |_| {});
    other.drop_file(&file);
    assert_eq!(other.editor().cx.world().palette().name, "Night");
}

impl User {
    /// Drops a file on the window.
    pub fn drop_file(&mut self, file: &Path) {
        #[derive(Debug)]
        struct Dropped(std::path::PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }

            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file.to_owned())));
        self.frames(3);
    }
}
