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

/// A rectangular lap of 1,800 m, a link across its middle, and a kart track to the east, at the equator.
fn write_map(user: &User) -> std::path::PathBuf {
    let way = |id: u32, tags: &str, points: &[[f64; 2]]| {
        let places: Vec<String> =
            points.iter().map(|[x, y]| format!(r#"{{"lon": {}, "lat": {}}}"#, x / 111_319.5, y / 110_574.3)).collect();
        let tags = format!(r#"{{"highway": "raceway", "oneway": "yes"{tags}}}"#);
        format!(r#"{{"type": "way", "id": {id}, "tags": {tags}, "geometry": [{}]}}"#, places.join(","))
    };
    let ways = [
        way(1, "", &[[0.0, 0.0], [400.0, 0.0], [600.0, 0.0], [600.0, 300.0], [400.0, 300.0], [0.0, 300.0], [0.0, 0.0]]),
        way(2, r#", "name": "Club link""#, &[[400.0, 0.0], [400.0, 300.0]]),
        way(3, r#", "sport": "karting""#, &[[700.0, 0.0], [900.0, 0.0], [900.0, 100.0], [700.0, 100.0], [700.0, 0.0]]),
    ];
    std::fs::write(user.file("circuit.json"), format!(r#"{{"elements": [{}]}}"#, ways.join(","))).unwrap();
    user.file("circuit.json")
}

/// Opens that map, and says where its places are in the dialog, which shows all 900 m with a margin.
fn open_map(user: &mut User) -> impl Fn(f32, f32) -> egui::Pos2 + use<> {
    let path = write_map(user);
    user.editor_mut().act(|cx| cx.open_file(&path));
    user.settle();
    let map = user.find("Map of the file");
    move |east, north| map.center() + egui::vec2(east - 450.0, 150.0 - north) * map.width() / (900.0 * 1.2)
}

#[test]
fn another_lap_of_a_map_is_chosen_in_the_list_or_by_a_click_on_it() {
    let mut user = User::with_pictures();
    let on_map = open_map(&mut user);
    user.picture("import-candidates");
    assert!(user.sees("It makes a loop of 17") && user.sees("passed over 3 other candidates"));
    user.click("Lap 2: Club link");
    user.settle();
    assert!(user.sees("It makes a loop of 13"));
    user.hover(on_map(800.0, 100.0));
    user.click_at(on_map(800.0, 100.0));
    user.settle();
    user.click("Import");
    assert!((user.editor().cx.world().road.length_m() - 590.0).abs() < 20.0);
    assert!(user.level().to_ron().contains("OpenStreetMap contributors"));
}

#[test]
fn a_lap_is_built_by_clicking_lines_in_and_out() {
    let mut user = User::with_pictures();
    let on_map = open_map(&mut user);
    user.click("Build by hand");
    user.settle();
    let mut click = |east: f32, north: f32, wanted: &str| {
        user.hover(on_map(east, north));
        user.click_at(on_map(east, north));
        user.settle();
        assert!(user.sees(wanted), "{wanted}");
    };
    click(0.0, 150.0, "It makes a stage of 6");
    click(800.0, 0.0, "don't make one road");
    click(800.0, 0.0, "It makes a stage of 6");
    click(400.0, 150.0, "It makes a loop of 9");
    user.picture("import-by-hand");
    user.click("Import");
    assert!((user.editor().cx.world().road.length_m() - 990.0).abs() < 20.0);
}

#[test]
fn an_import_can_go_on_to_be_dressed() {
    let mut user = User::new();
    let _ = open_map(&mut user);
    user.click("Dress it");
    user.click("Import");
    user.settle();
    user.click("Dress");
    user.settle();
    let level = user.level();
    assert!(level.objects.iter().filter(|object| level.is_dressing(object.id)).count() > 10);
}
