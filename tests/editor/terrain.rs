use std::path::Path;

use chicane::authoring::terrain::Terrain;
use chicane::views::view3d;
use chicane::views::view3d::View3d;
use chicane_core::view::View;
use chicane_formats::*;
use chicane_pipeline::templates;
use chicane_world::maths::on_map;
use egui::{Key, Modifiers, PointerButton, Pos2, vec2};
use glam::{DVec2, DVec3};
use image::RgbaImage;

use crate::driver::User;
use crate::road::ring;

const FIELD: SwatchId = SwatchId(9);
const WEST: DVec2 = DVec2::new(-70.0, 30.0);
const EAST: DVec2 = DVec2::new(70.0, 30.0);
const MIDDLE: DVec2 = DVec2::new(0.0, 30.0);

fn plain_ring() -> Level {
    let mut level = ring();
    level.settings_mut().terrain.hill_height_m = 0.0;
    level
}

fn in_3d(user: &User, position: DVec3) -> Pos2 {
    user.editor().subject::<View3d>().view(&user.editor().cx.document).unwrap().project(position).unwrap()
}

fn on_ground(user: &User, map: DVec2) -> Pos2 {
    in_3d(user, DVec3::new(map.x, height_at(user, map), map.y))
}

fn height_at(user: &User, map: DVec2) -> f64 {
    user.editor().cx.world().terrain.height_at(map)
}

fn swatch_at(user: &User, map: DVec2) -> SwatchId {
    user.editor().cx.world().terrain.swatch_at(map)
}

/// Shows the 3D pane, looking at `target` from close by.
fn look_at(user: &mut User, target: DVec3, distance_m: f64) {
    user.command("Show pane: 3D");
    user.frames(2);
    let orbit = &mut user.editor_mut().subject_mut::<View3d>().orbit;
    (orbit.target, orbit.distance_m, orbit.heading_rad) = (target, distance_m, 0.4);
    user.frames(2);
}

fn settled_picture(user: &mut User, name: &str) -> RgbaImage {
    user.hover(Pos2::new(700.0, 8.0));
    user.settle();
    user.picture(name)
}

fn colour_at(picture: &RgbaImage, at: Pos2) -> [i32; 3] {
    [0, 1, 2].map(|channel| picture[(at.x as u32, at.y as u32)][channel].into())
}

fn paint_a_field(user: &mut User) {
    user.key(Key::B);
    user.click("Field swatch");
    user.drag(user.on_map(WEST), user.on_map(EAST));
}

#[test]
fn painting_sculpting_and_recolouring_show_in_both_views_and_undo() {
    let mut user = User::with_pictures().editing(plain_ring());
    let is_green = |[red, green, blue]: [i32; 3]| green > red + 25 && green > blue + 25;
    let is_yellow = |[red, green, blue]: [i32; 3]| red >= green && green > blue + 50;
    assert!(is_green(colour_at(&settled_picture(&mut user, "terrain-map-bare"), user.on_map(MIDDLE + 9.0))));
    paint_a_field(&mut user);
    assert_eq!([WEST, MIDDLE, EAST].map(|map| swatch_at(&user, map)), [FIELD; 3]);
    assert!(is_yellow(colour_at(&settled_picture(&mut user, "terrain-map"), user.on_map(MIDDLE + 9.0))));

    look_at(&mut user, DVec3::new(0.0, 0.0, 0.0), 220.0);
    let field = on_ground(&user, WEST);
    let flat = settled_picture(&mut user, "terrain-flat");
    assert!(is_yellow(colour_at(&flat, field)));

    // A hill in front of the field hides it.
    user.key(Key::K);
    user.set("Strength", "1");
    let (hill, behind_hill) = (EAST + DVec2::new(-12.0, 34.0), on_ground(&user, EAST + DVec2::new(0.0, 20.0)));
    user.pull_through(&[on_ground(&user, hill)]);
    user.frames(60);
    user.button(on_ground(&user, hill), PointerButton::Primary, false);
    assert!(height_at(&user, hill) > 8.0, "{}", height_at(&user, hill));
    let hilly = settled_picture(&mut user, "terrain-hill");
    assert!(is_yellow(colour_at(&flat, behind_hill)) && !is_yellow(colour_at(&hilly, behind_hill)));

    user.command("Show pane: Palette");
    for stop in ["Colour stop 3", "Colour stop 2"] {
        user.click(stop);
        user.click("Remove the stop");
    }
    assert_eq!(user.level().palette.as_ref().unwrap().swatch(FIELD).unwrap().stops.len(), 1);
    user.hover(field);
    let recoloured = settled_picture(&mut user, "terrain-palette");
    assert!(colour_at(&recoloured, field)[1] + 20 < colour_at(&flat, field)[1]);

    (0..3).for_each(|_| user.undo());
    assert!(user.level().palette.is_none() && height_at(&user, hill) == 0.0);
    let undone = settled_picture(&mut user, "terrain-undone");
    assert_eq!(
        [field, behind_hill].map(|at| colour_at(&undone, at)),
        [field, behind_hill].map(|at| colour_at(&flat, at))
    );
    user.undo();
    assert!(user.level().tiles.is_empty());
    assert!(is_green(colour_at(&settled_picture(&mut user, "terrain-bare"), field)));
}

#[test]
fn after_setting_a_property_and_painting_one_undo_takes_only_the_stroke() {
    let mut user = User::new().editing(ring());
    user.click("Terrain section");
    user.set("Hill height", "31");
    paint_a_field(&mut user);
    assert!(!user.level().tiles.is_empty());
    user.undo();
    assert!(user.level().tiles.is_empty());
    assert_eq!(user.level().settings.terrain.hill_height_m, 31.0);
}

#[test]
fn an_unpainted_level_stores_no_tiles_and_a_stroke_changes_few_lines() {
    let mut level = ring();
    level.roads[0]
        .points_mut()
        .unwrap()
        .iter_mut()
        .for_each(|point| (point.x_m, point.z_m) = (point.x_m * 4.2, point.z_m * 4.2));
    let mut user = User::new().editing(level);
    assert!(user.editor().cx.world().road.length_m() > 7_000.0);
    let text = |user: &User| {
        user.level().save(&user.file("a.level.ron")).unwrap();
        std::fs::read_to_string(user.file("a.level.ron")).unwrap()
    };
    user.settle();
    assert!(user.level().tiles.is_empty() && text(&user).len() < 2_000);
    paint_a_field(&mut user);
    let before = text(&user);
    user.key(Key::K);
    user.drag(user.on_map(WEST), user.on_map(WEST + DVec2::X * 30.0));
    let after = text(&user);
    let changed = before.lines().zip(after.lines()).filter(|(old, new)| old != new).count();
    assert_eq!(before.lines().count(), after.lines().count());
    assert!((1..=13).contains(&changed), "{changed} lines changed");
}

#[test]
fn escape_cancels_a_stroke_and_a_right_click_picks() {
    let mut user = User::new().editing(plain_ring());
    paint_a_field(&mut user);
    let painted = user.level();
    user.click("Sand swatch");
    user.pull_through(&[user.on_map(WEST), user.on_map(-EAST)]);
    user.key(Key::Escape);
    user.button(user.on_map(-EAST), PointerButton::Primary, false);
    assert_eq!(user.level(), painted);
    user.hover(user.on_map(EAST));
    [true, false].into_iter().for_each(|down| user.button(user.on_map(EAST), PointerButton::Secondary, down));
    assert_eq!(user.editor().subject::<Terrain>().swatch, FIELD);
}

#[test]
fn the_first_stroke_beside_sections_offers_to_make_them_a_spline() {
    let sections = || User::new().editing(templates::level(Mode::Arcade, "Sections", &mut IdSource::seeded(1)));
    for (answer, stays_sections) in [("Convert", false), ("Keep sections", true)] {
        let mut user = sections();
        let middle = user.find("Map view").center();
        user.key(Key::B);
        user.click_at(middle);
        assert!(user.level().tiles.is_empty());
        user.click(answer);
        user.click_at(middle);
        assert!(!user.level().tiles.is_empty());
        assert_eq!(user.level().road().unwrap().points().is_empty(), stays_sections);
    }
}

#[test]
fn reordering_and_deleting_swatches_scrambles_no_paint() {
    let mut user = User::new().editing(plain_ring());
    paint_a_field(&mut user);
    user.command("Show pane: Palette");
    user.click("Add a swatch");
    user.set("Swatch name", "Lagoon");
    user.click("Water");
    user.click_at(user.on_map(-EAST));
    let shown = |user: &User| {
        let swatches = user.editor().cx.world().terrain.swatches().clone();
        [EAST, -EAST].map(|map| swatches.shown(swatch_at(user, map)).unwrap().name.clone())
    };
    assert!(user.editor().cx.world().terrain.is_water(-EAST));
    user.click("Move the swatch earlier");
    user.click("Sand swatch");
    user.click("Delete the swatch");
    assert_eq!(shown(&user), ["Field", "Lagoon"]);
    user.click("Lagoon swatch");
    user.click("Delete the swatch");
    assert_eq!(shown(&user)[0], "Field");
    assert!(!user.editor().cx.world().terrain.is_water(-EAST));
    assert!(user.level().tiles.keys().all(|coord| coord.z == 0));
}

#[test]
fn dragging_a_colour_stop_recolours_as_it_goes_and_is_one_undo_step() {
    let mut user = User::new().editing(plain_ring());
    user.command("Show pane: Palette");
    let stop = user.find("Colour stop 2").center();
    let shade = |user: &User| user.editor().cx.world().palette().swatch(SwatchId(1)).unwrap().stops[1].0;
    user.pull_through(&[stop, stop + vec2(20.0, 0.0), stop + vec2(50.0, 0.0)]);
    assert!(shade(&user) > 0.6);
    user.button(stop + vec2(50.0, 0.0), PointerButton::Primary, false);
    user.undo();
    assert!(user.level().palette.is_none());
}

#[test]
fn a_copied_tile_is_stamped_mirrored() {
    let mut user = User::new().editing(plain_ring());
    user.key(Key::B);
    user.click("Field swatch");
    user.click_at(user.on_map((30.0, 64.0)));
    user.click("Stamp a tile");
    user.click_at(user.on_map((64.0, 64.0)));
    user.hold(Modifiers::SHIFT);
    user.click_at(user.on_map((64.0, -64.0)));
    assert_eq!([30.0, 98.0].map(|x| swatch_at(&user, DVec2::new(x, -64.0)) == FIELD), [false, true]);
}

#[test]
fn brushed_props_keep_off_the_road_and_follow_the_ground() {
    let mut user = User::new().editing(plain_ring());
    user.key(Key::J);
    user.drag(user.on_map((-330.0, 0.0)), user.on_map((0.0, 0.0)));
    let world = user.editor().cx.world().clone();
    assert!(world.scenery.props().count() > 30);
    assert!(world.scenery.props().all(|prop| world.road.nearest(prop.map).unwrap().offset.abs() > 1.0));
    let prop = *world.scenery.props().max_by(|a, b| a.map.x.total_cmp(&b.map.x)).unwrap();
    user.key(Key::K);
    user.click_at(user.on_map(prop.map));
    assert!(user.editor().cx.world().position_of(&prop).y > world.position_of(&prop).y + 0.3);
    user.key(Key::J);
    user.hold(Modifiers::SHIFT);
    user.click_at(user.on_map(prop.map));
    assert!(user.level().objects.get(prop.source).is_none() && !user.level().objects.is_empty());
}

/// Where the gizmo at `pivot` has the point `offset` away, in its own radii.
fn on_gizmo(user: &User, pivot: DVec3, offset: DVec3) -> Pos2 {
    in_3d(
        user,
        pivot
            + offset
                * 68.0
                * user.editor().subject::<View3d>().view(&user.editor().cx.document).unwrap().metres_per_point(pivot),
    )
}

#[test]
fn gizmos_lift_and_bank_a_road_point() {
    let mut user = User::with_pictures().editing(ring());
    let point = |user: &User| user.level().road().unwrap().points()[1];
    let corner = DVec3::new(-200.0, 0.0, -200.0);
    look_at(&mut user, corner, 90.0);
    user.click_at(in_3d(&user, corner));
    user.hold(Modifiers::COMMAND);
    user.drag(on_gizmo(&user, corner, DVec3::Y * 0.7), on_gizmo(&user, corner, DVec3::Y * 1.4));
    user.hold(Modifiers::NONE);
    let lifted = point(&user);
    assert_eq!((lifted.x_m, lifted.z_m, lifted.y_m % user.editor().cx.preferences.snap_m), (-200.0, -200.0, 0.0));
    assert!(lifted.y_m > 4.0, "{lifted:?}");
    settled_picture(&mut user, "gizmo-move");

    user.key(Key::Num2);
    let frame = user.editor().cx.world().road.frame_of(Anchor { piece: lifted.id, along: 0.0 }).unwrap();
    let round = |angle_deg: f64| {
        let (sin, cos) = angle_deg.to_radians().sin_cos();
        on_gizmo(&user, frame.position, DVec3::new(frame.right().x * sin, cos, frame.right().y * sin))
    };
    let (from, to) = (round(0.0), round(20.0));
    user.drag(from, to);
    assert!((point(&user).bank_deg - 20.0).abs() <= 1.0, "{:?}", point(&user));
    settled_picture(&mut user, "gizmo-bank");
    user.undo();
    assert_eq!(point(&user), lifted);
}

#[test]
fn gizmos_move_turn_and_scale_a_prop_and_snap_it_to_the_ground() {
    let mut level = plain_ring();
    let lifted = Object { lift_m: 2.0, ..Object::prop("barn", Place::Free { x_m: 0.0, z_m: 0.0 }) };
    let id = level.add(lifted, &mut IdSource::seeded(2));
    let mut user = User::new().editing(level);
    let barn = |user: &User| user.level().objects.get(id).unwrap().clone();
    let pivot = DVec3::Y * 2.0;
    look_at(&mut user, pivot, 90.0);
    user.click_at(in_3d(&user, pivot + DVec3::Y));
    user.key(Key::Num2);
    user.drag(on_gizmo(&user, pivot, DVec3::X), on_gizmo(&user, pivot, DVec3::Z));
    assert_eq!(barn(&user).yaw_deg, 90.0);
    user.key(Key::Num3);
    let knob = in_3d(&user, pivot) + vec2(48.0, -48.0);
    user.drag(knob, knob + vec2(48.0, -48.0));
    assert_eq!(barn(&user).scale, 2.0);

    user.key(Key::Num1);
    user.click("Snap to ground");
    let path = [0.7, 1.2, 1.7].map(|out| on_gizmo(&user, pivot, DVec3::X * out));
    user.pull_through(&path);
    user.key(Key::Escape);
    user.button(path[2], PointerButton::Primary, false);
    assert_eq!(barn(&user).place, Place::Free { x_m: 0.0, z_m: 0.0 });
    user.drag_through(&path);
    assert!(matches!(barn(&user).place, Place::Free { x_m: 5.0.., z_m: 0.0 }) && barn(&user).lift_m == 0.0);
}

#[test]
fn overlays_know_when_a_hill_is_in_front_of_them() {
    let mut user = User::new().editing(plain_ring());
    let (hill, beyond, before) = (DVec2::ZERO, DVec3::new(0.0, 0.5, -45.0), DVec3::new(0.0, 0.5, 45.0));
    let is_hidden = |user: &User, position| {
        user.editor().subject::<View3d>().view(&user.editor().cx.document).unwrap().is_behind_land(position)
    };
    user.command("Show pane: 3D");
    user.frames(2);
    user.editor_mut().subject_mut::<View3d>().orbit =
        view3d::Orbit { target: DVec3::ZERO, heading_rad: 0.0, pitch_rad: 0.1, distance_m: 120.0 };
    user.settle();
    assert!(!is_hidden(&user, beyond));

    user.command("Show pane: Map");
    user.key(Key::K);
    user.pull_through(&[user.on_map(hill)]);
    user.until(|user| height_at(user, hill) > 12.0);
    user.button(user.on_map(hill), PointerButton::Primary, false);
    user.command("Show pane: 3D");
    user.settle();
    assert!(is_hidden(&user, beyond) && !is_hidden(&user, before));
}

#[test]
fn the_camera_orbits_and_flies_without_touching_the_level() {
    let mut user = User::new().editing(plain_ring());
    look_at(&mut user, DVec3::ZERO, 100.0);
    let (level, start, middle) = (user.level(), user.editor().subject::<View3d>().orbit, user.find("3D view").center());
    user.key(Key::B);
    user.hold(Modifiers::ALT);
    user.drag_through(&[0.0, 20.0, 50.0, 80.0].map(|right| middle + vec2(right, 0.0)));
    user.hold(Modifiers::NONE);
    let orbited = user.editor().subject::<View3d>().orbit;
    assert!(orbited.heading_rad > start.heading_rad + 0.2 && orbited.target == start.target);

    user.hover(middle);
    user.button(middle, PointerButton::Secondary, true);
    user.key_event(Modifiers::NONE, Key::E, true);
    user.frames(10);
    user.key_event(Modifiers::NONE, Key::E, false);
    user.button(middle, PointerButton::Secondary, false);
    assert!(user.editor().subject::<View3d>().orbit.target.y > 5.0);
    assert!(user.editor().cx.tools.kind().id == "tool.paint" && !user.editor().cx.keys_captured);
    user.click("Look from above");
    assert!(user.editor().subject::<View3d>().orbit.pitch_rad > 1.5);
    assert_eq!(user.level(), level);
}

#[test]
fn the_brushes_work_on_the_tile_that_a_balloon_level_shows() {
    let mut user = User::new().editing(templates::level(Mode::Balloon, "Flight", &mut IdSource::seeded(1)));
    let middle_cm = |user: &User| user.level().flight_tiles[0].paint.raise_cm[16][16];
    let before_cm = middle_cm(&user);
    user.key(Key::K);
    user.click_at(user.on_map((0.0, 0.0)));
    assert!(middle_cm(&user) > before_cm + 50 && user.level().tiles.is_empty());
}

#[test]
fn the_arcade_sample_has_painted_land_with_water_that_shows_in_3d() {
    let level = Level::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples/sunset-run.level.ron")).unwrap();
    let mut user = User::with_pictures().editing(level);
    let world = user.editor().cx.world().clone();
    assert!(world.level.tiles.len() > 20);
    let coast = world.road.frame_at(120.0);
    let sea = (40..200).map(|out_m| on_map(coast.point(-f64::from(out_m)))).find(|map| world.terrain.is_water(*map));
    let sea = sea.unwrap() - coast.right() * 15.0;
    look_at(&mut user, coast.position, 170.0);
    user.editor_mut().subject_mut::<View3d>().orbit.heading_rad = coast.heading_rad + 0.5;
    user.editor_mut().subject_mut::<View3d>().orbit.pitch_rad = 0.5;
    user.command("Show pane: Palette");
    user.key(Key::B);
    user.hover(on_ground(&user, on_map(coast.point(45.0))));
    user.settle();
    let [red, _, blue] = colour_at(&user.picture("terrain-painting"), on_ground(&user, sea));
    assert!(blue > red + 30, "{red} {blue}");
}
