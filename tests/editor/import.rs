//! Importing a track, and tracing a picture.

use chicane_formats::{IdSource, Level, Mode};
use egui::{Key, Modifiers};

use crate::driver::User;

/// A figure of eight of about 2 km.
fn write_track(user: &User) -> std::path::PathBuf {
    let angles = (0..300).map(|step| std::f64::consts::TAU * f64::from(step) / 300.0 + 1.0);
    let rows: String =
        angles.map(|angle| format!("{:.2},{:.2}\n", 400.0 * angle.sin(), 150.0 * (2.0 * angle).sin())).collect();
    std::fs::write(user.file("eight.csv"), format!("x_m,y_m\n{rows}")).unwrap();
    user.file("eight.csv")
}

#[test]
fn a_track_is_previewed_adjusted_and_imported_as_an_unsaved_level() {
    let mut user = User::with_pictures();
    let track = write_track(&user);
    user.shortcut(Modifiers::COMMAND, Key::I);
    user.give_path(&track);
    user.settle();
    assert!(user.sees("Raised a bridge"));
    user.set("Length", "3000");
    user.set("Width", "14");
    user.choose("Direction", "Reversed");
    user.settle();
    user.picture("import");
    user.key(Key::Enter);

    let road = &user.editor().cx.world().road;
    assert!((road.length_m() - 3_000.0).abs() < 2.0 && road.frame_at(0.0).left_m == 7.0);
    assert!(road.frame_at(0.0).forward().x < 0.0);
    assert!(user.level().mode == Mode::Race && user.editor().cx.document.is_unsaved());
}

#[test]
fn an_ambiguous_file_says_so_and_imports_once_its_decimal_mark_is_chosen() {
    let mut user = User::new();
    let path = user.file("stage.csv");
    std::fs::write(&path, "x_m;y_m\n0;0\n1.250;0\n").unwrap();
    user.editor_mut().act(|cx| cx.open_file(&path));
    user.settle();
    assert!(user.sees("stage.csv:3:1"));
    user.choose("Decimal mark", "Comma: 1,5");
    user.settle();
    user.click("Import");
    assert_eq!(user.editor().cx.world().road.length_m().round(), 1_250.0);
}

#[test]
fn a_reference_picture_lies_under_the_map_and_is_moved_scaled_and_faded() {
    let mut user = User::with_pictures().editing(Level::new("Trace", Mode::Race, &mut IdSource::seeded(1)));
    let path = user.file("plan.png");
    image::RgbaImage::from_pixel(40, 20, image::Rgba([255, 0, 255, 255])).save(&path).unwrap();
    user.command("trace a picture");
    user.give_path(&path);
    user.settle();
    user.set("Width", "200");
    user.set("Opacity", "1");
    user.drag(user.on_map((0.0, 0.0)), user.on_map((150.0, 100.0)));
    let picture = user.picture("tracing");
    let is_picture =
        |map: (f64, f64)| picture[(user.on_map(map).x as u32, user.on_map(map).y as u32)].0 == [255, 0, 255, 255];
    assert!(is_picture((230.0, 130.0)) && !is_picture((230.0, 170.0)) && !is_picture((20.0, 20.0)));
}
