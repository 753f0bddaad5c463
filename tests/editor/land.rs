//! Laying the open level on real land.

use std::path::{Path, PathBuf};

use chicane_formats::{IdSource, Level, Mode, RoadPlan, SplinePoint};
use chicane_world::fit::{ImportOptions, import_file};
use egui::Key;

use crate::driver::User;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/land").join(name)
}

/// A level road, 600 m from west to east.
fn stage() -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Stage", Mode::Arcade, ids);
    let points = [0.0, 600.0].map(|x_m| SplinePoint { id: ids.fresh(), x_m, ..SplinePoint::default() });
    level.roads.push(RoadPlan::from_points(ids.fresh(), points.to_vec(), false));
    level
}

#[test]
fn a_heightmap_is_sized_and_laid_in_one_step_and_can_be_removed() {
    let mut user = User::new().editing(stage());
    user.command("lay on real land");
    user.give_path(&fixture("ramp.png"));
    user.settle();
    user.set("Width", "500");
    user.settle();
    assert!(user.sees("doesn't cover the track"));
    user.set("Width", "1000");
    user.set("Black to white", "100");
    user.settle();
    assert_eq!(*user.level(), stage());
    user.click("Lay it");
    let climb_m = [0.0, 600.0].map(|distance_m| user.editor().cx.world().road.frame_at(distance_m).position.y);
    assert!((climb_m[1] - climb_m[0] - 61.5).abs() < 0.5, "{climb_m:?}");

    user.click("Real land section");
    user.click("Remove the real land");
    assert!(user.level().land().is_none());
    user.undo();
    assert!(user.level().land().is_some());
    user.undo();
    assert_eq!(*user.level(), stage());
}

#[test]
fn a_drawn_track_starts_in_the_middle_of_a_dropped_file_and_is_moved_by_typing() {
    let mut user = User::new().editing(stage());
    user.editor_mut().act(|cx| cx.open_file(fixture("degrees-tiles-deflate.tif")));
    user.settle();
    assert!(user.sees("longitude -1.02000, latitude 52.07000"));
    user.set("Latitude", "52.07125");
    user.settle();
    user.click("Lay it");
    assert!((user.level().location().unwrap().latitude_deg - 52.07125).abs() < 1e-5);
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_canyon_is_laid_under_its_imported_road() {
    let folder = PathBuf::from(std::env::var_os("CHICANE_REFERENCE").unwrap()).join("land");
    let level = import_file(&folder.join("canyon-road.gpx"), &ImportOptions::default()).unwrap().level;
    let mut user = User::with_pictures().editing(level);
    user.editor_mut().act(|cx| cx.open_file(folder.join("canyon-utm.tif")));
    user.settle();
    user.picture("land-dialog");
    user.key(Key::Enter);
    user.settle();
    assert_eq!(user.level().land().unwrap().source(), "canyon-utm.tif");
    user.picture("land");
}
