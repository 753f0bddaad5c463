//! A tester's replay never leads to overwriting newer work.

use std::fs;
use std::path::PathBuf;

use chicane_formats::replay::Notes;
use chicane_formats::{CustomAsset, IdSource, Level, Object, Place};
use egui::{Key, Modifiers};

use crate::driver::User;
use crate::files::was_told;
use crate::road::ring;

/// A replay with a note, of a level that has its own art and has been edited since.
struct Sent {
    tester: User,
    level: PathBuf,
    replay: PathBuf,
}

fn sent() -> Sent {
    let mut tester = User::new();
    for folder in ["game/levels", "inbox"] {
        fs::create_dir_all(tester.file(folder)).unwrap();
    }
    image::RgbaImage::from_pixel(8, 8, image::Rgba([200; 4])).save(tester.file("game/levels/sign.png")).unwrap();
    let mut level = ring();
    level.assets.push(CustomAsset { id: "sign".into(), path: "sign.png".into(), ..CustomAsset::default() });
    level.add(Object::prop("sign", Place::Free { x_m: 0.0, z_m: 0.0 }), &mut IdSource::seeded(9));
    let file = tester.file("game/levels/ring.level.ron");
    level.save(&file).unwrap();
    tester.editor_mut().act(|cx| cx.open_file(&file));
    tester.frames(10);
    tester.key(Key::T);
    tester.enter("Too wide here");
    tester.command("Save replay");
    let replay = tester.file("inbox/run.chreplay");
    tester.give_path(&replay);
    tester.settle();

    fs::remove_file(Notes::file_beside(&file)).unwrap();
    level.settings_mut().traffic.cars = 3;
    level.save(&file).unwrap();
    Sent { tester, level: file, replay }
}

fn open(user: &mut User, file: &std::path::Path) {
    user.editor_mut().act(|cx| cx.open_file(file));
    user.settle();
}

fn notes_beside(level: &std::path::Path) -> usize {
    Notes::load(&Notes::file_beside(level)).unwrap().0.len()
}

#[test]
fn a_replay_of_another_level_of_the_pack_opens_the_real_level_and_gives_it_the_notes() {
    let sent = sent();
    let pack = sent.tester.file("game/all.pack.ron");
    let source =
        chicane_formats::pack::PackSource { levels: vec!["levels/ring.level.ron".into()], ..Default::default() };
    source.save(&pack).unwrap();
    let mut designer = User::new();
    designer.command("New race level");
    open(&mut designer, &pack);
    open(&mut designer, &sent.replay);
    assert_eq!(designer.editor().cx.document.path(), Some(sent.level.canonicalize().unwrap().as_path()));
    assert_eq!((designer.level().settings.traffic.cars, notes_beside(&sent.level)), (3, 1));
    let played = designer.editor().cx.player.session().unwrap().venue();
    assert_eq!(played.world.level.settings.traffic.cars, 0);
}

#[test]
fn a_recorded_copy_is_marked_has_its_art_and_is_never_saved_over_the_original() {
    let sent = sent();
    let newer = fs::read(&sent.level).unwrap();
    let mut designer = User::new();
    open(&mut designer, &sent.replay);
    assert!(designer.sees("Recorded copy") && designer.editor().cx.document.title() == "Ring (recorded copy)");
    assert!(designer.editor().cx.world().catalog.failures().is_empty());

    designer.shortcut(Modifiers::COMMAND, Key::S);
    assert_eq!(chicane_core::names::file_stem(&designer.editor().cx.document), "ring-recorded-copy");
    designer.give_path(&sent.level);
    designer.click("Replace");
    assert!(was_told(&designer, "is the real level"));
    assert_eq!(fs::read(&sent.level).unwrap(), newer);

    designer.shortcut(Modifiers::COMMAND, Key::S);
    designer.give_path(&designer.file("copy"));
    assert_ne!(Level::load(&designer.file("copy.level.ron")).unwrap().id, ring().id);
    assert!(!designer.editor().cx.document.is_unsaved() && !designer.sees("Recorded copy"));
}

#[test]
fn notes_on_a_recorded_copy_go_to_the_real_level_when_that_opens() {
    let sent = sent();
    let mut designer = User::new();
    open(&mut designer, &sent.replay);
    designer.key(Key::T);
    designer.enter("And too dark");
    open(&mut designer, &sent.level);
    assert_eq!((designer.level().settings.traffic.cars, notes_beside(&sent.level)), (3, 2));
}
