use chicane::views::profile::Profile;
use chicane_core::document::Selection;
use chicane_formats::{IdSource, Kind, Level, Mode, Object, Place, RoadPlan, Side, SplinePoint, Surface};
use chicane_world::maths::on_map;
use egui::{Event, Key, Modifiers, Pos2, vec2};

use crate::driver::User;

const CORNERS: [(f64, f64); 4] = [(-200.0, 200.0), (-200.0, -200.0), (200.0, -200.0), (200.0, 200.0)];

pub fn ring() -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Ring", Mode::Arcade, &mut ids);
    let points = CORNERS.map(|(x_m, z_m)| SplinePoint { id: ids.fresh(), x_m, z_m, ..SplinePoint::default() });
    level.roads.push(RoadPlan::from_points(ids.fresh(), points.to_vec(), true));
    level.settings_mut().traffic.cars = 0;
    level
}

pub fn beside_road(user: &User, distance_m: f64, offset: f64) -> Pos2 {
    let frame = user.editor().cx.world().road.frame_at(distance_m);
    user.on_map(on_map(frame.point(frame.lateral_m(offset))))
}

fn points(user: &User) -> Vec<SplinePoint> {
    user.level().road().unwrap().points().to_vec()
}

fn with_sections(presets: &[&str]) -> User {
    let mut user = User::new();
    user.click("New empty level");
    presets.iter().for_each(|preset| user.click(&format!("Add section: {preset}")));
    user
}

#[test]
fn a_spline_is_drawn_by_clicking_and_closed_on_its_first_point() {
    let mut user = User::new();
    user.click("New empty level");
    for corner in CORNERS {
        user.click_at(user.on_map(corner));
    }
    assert!(!user.level().road().unwrap().closed);
    user.click_at(user.on_map(CORNERS[0]));
    assert!(user.level().road().unwrap().closed);
    for (point, (x_m, z_m)) in points(&user).iter().zip(CORNERS) {
        assert!((point.x_m - x_m).abs() < 0.1 && (point.z_m - z_m).abs() < 0.1, "{point:?}");
    }

    user.click_at(beside_road(&user, 200.0, 0.0));
    assert_eq!(points(&user).len(), 5);
    user.key(Key::Delete);
    assert_eq!(points(&user).len(), 4);
}

#[test]
fn a_drag_is_one_undo_step_and_escape_cancels_it() {
    let mut user = User::new().editing(ring());
    let (before, corner) = (user.level(), user.on_map(CORNERS[1]));
    user.pull_through(&[corner, corner + vec2(30.0, 0.0)]);
    assert!(points(&user)[1].x_m > -190.0);
    user.key(Key::Escape);
    user.hover(corner + vec2(50.0, 0.0));
    user.button(corner + vec2(50.0, 0.0), egui::PointerButton::Primary, false);
    assert_eq!(user.level(), before);

    user.drag(corner, user.on_map((-120.0, -150.0)));
    assert!((points(&user)[1].x_m + 120.0).abs() < 0.1);
    user.undo();
    assert_eq!(user.level(), before);
    assert!(!user.editor().cx.document.is_unsaved());
}

#[test]
fn a_width_handle_widens_its_own_side() {
    let mut user = User::new().editing(ring());
    let corner = user.on_map(CORNERS[1]);
    user.click_at(corner);
    let frame = user.editor().cx.world().road.frame_at(user.editor().cx.world().road.pieces()[1].start_m);
    let right = (user.on_map(frame.map() + frame.right()) - corner).normalized();
    user.drag(corner + right * 16.0, corner + right * 26.0);
    let gained_m = 10.0 / user.editor().cx.map_view.points_per_m;
    assert!((points(&user)[1].right_m - 10.0 - gained_m).abs() < 0.2);
    assert_eq!(points(&user)[1].left_m, 10.0);
}

#[test]
fn the_profile_drags_heights_and_scrubs() {
    let mut user = User::new().editing(ring());
    let grip = user.editor().subject::<Profile>().handle_position(user.editor().cx.world(), 2, 0).unwrap();
    user.drag(grip, grip - vec2(0.0, 30.0));
    assert!(points(&user)[2].y_m > 5.0);
    assert_eq!(points(&user)[1].y_m, 0.0);

    user.click_at(grip - vec2(60.0, 0.0));
    let road = &user.editor().cx.world().road;
    assert!((road.pieces()[1].start_m..road.pieces()[2].start_m).contains(&user.editor().cx.cursor.distance_m));
}

#[test]
fn sections_are_reordered_duplicated_and_converted_with_their_props() {
    let mut user = with_sections(&["Straight", "Right curve", "Hill"]);
    let curves =
        |user: &User| user.level().road().unwrap().sections().iter().map(|section| section.curve).collect::<Vec<_>>();
    user.click("Palm in the library");
    user.click_at(beside_road(&user, 190.0, 3.0));
    user.key(Key::Escape);
    user.click_at(beside_road(&user, 150.0, 0.0));
    user.command("Move sections earlier");
    assert_eq!(curves(&user), [4.0, 0.0, 0.0]);
    user.shortcut(Modifiers::COMMAND, Key::D);
    assert_eq!(curves(&user), [4.0, 4.0, 0.0, 0.0]);

    let places = |user: &User| user.editor().cx.world().scenery.props().map(|prop| prop.map).collect::<Vec<_>>();
    let before = places(&user);
    assert_eq!(before.len(), 2);
    user.command("Convert sections");
    assert!(points(&user).len() > 4);
    assert!(places(&user).iter().zip(before).all(|(now, before)| now.distance(before) < 0.5));
}

#[test]
fn a_drag_along_the_road_makes_a_scatter_rule_or_a_span() {
    let mut user = User::new().editing(ring());
    user.click("Palm in the library");
    let path = [100.0, 200.0, 300.0, 400.0].map(|at_m| beside_road(&user, at_m, -2.0));
    user.drag_through(&path);
    let Kind::Scatter(rule) = user.level().objects.iter().next().unwrap().kind.clone() else { panic!() };
    assert_eq!(rule.side, Side::Left);
    let count = user.editor().cx.world().scenery.props().count();
    assert!((13..=17).contains(&count), "{count}");
    user.click("Turn the rule into single props");
    assert_eq!(user.level().objects.len(), count);

    // Backwards, and across the start line.
    user.key(Key::N);
    user.choose("Surface", "Dirt");
    let path = [100.0, 0.0, -100.0].map(|at_m| beside_road(&user, at_m, 0.0));
    user.drag_through(&path);
    let road = &user.editor().cx.world().road;
    let surface = |at_m: f64| road.segments()[road.index_at(road.wrap(at_m))].style.surface;
    assert_eq!(
        [-150.0, -50.0, 50.0, 150.0].map(surface),
        [Surface::Asphalt, Surface::Dirt, Surface::Dirt, Surface::Asphalt]
    );
}

#[test]
fn the_inspector_edits_several_objects_at_once() {
    let (mut level, mut ids) = (ring(), IdSource::seeded(2));
    for (x_m, scale) in [(-40.0, 1.0), (40.0, 2.0)] {
        level.add(Object { scale, ..Object::prop("oak", Place::Free { x_m, z_m: 0.0 }) }, &mut ids);
    }
    let mut user = User::new().editing(level);
    user.drag(user.on_map((-90.0, -60.0)), user.on_map((90.0, 60.0)));
    user.set("Scale", "1,5");
    assert_eq!(user.level().objects.iter().map(|object| object.scale).collect::<Vec<_>>(), [1.5, 1.5]);

    // Each letter is a tool's key, and Backspace deletes.
    user.click("Name");
    [Key::R, Key::P, Key::Backspace].into_iter().for_each(|key| user.key(key));
    user.enter("Twins");
    assert_eq!(user.editor().cx.tools.kind().label, "Select");
    assert!(user.level().objects.iter().all(|object| object.name == "Twins"));
    user.undo();
    assert!(user.level().objects.iter().all(|object| object.name.is_empty() && object.scale == 1.5));
}

#[test]
fn what_is_copied_in_one_window_is_pasted_in_another() {
    let mut source = User::new().editing(ring());
    let library = source.find("Oak in the library").center();
    source.drag(library, beside_road(&source, 300.0, 2.0));
    let text = source.copy();

    let mut target = with_sections(&["Straight"]);
    target.hover(beside_road(&target, 60.0, -2.0));
    target.harness.event(Event::Paste(text));
    target.frames(1);
    let prop = *target.editor().cx.world().scenery.props().next().unwrap();
    assert_eq!(target.editor().cx.world().catalog[prop.asset].id, "oak");
    assert!(prop.map.distance((-20.0, -60.0).into()) < 0.5, "{prop:?}");
}

#[test]
fn a_problem_is_shown_by_a_click_and_mended_by_its_fix() {
    let mut level = ring();
    let piece = level.roads[0].points()[2].id;
    let rock =
        level.add(Object::prop("boulder", Place::Road { piece, along: 0.5, offset: 0.2 }), &mut IdSource::seeded(2));
    let mut user = User::new().editing(level);
    user.click("Problems tab");
    user.settle();
    let about_rock =
        |user: &User| user.editor().cx.derived.problems().find(|problem| problem.subject == Some(rock)).cloned();
    let problem = about_rock(&user).unwrap();
    user.click(&problem.message);
    assert_eq!(user.editor().cx.document.selection, Selection::from([rock]));
    assert!(user.editor().cx.map_view.centre.distance(on_map(problem.position.unwrap())) < 1.0);
    user.click(&problem.fixes[0].label());
    user.settle();
    assert!(about_rock(&user).is_none());
}

#[test]
fn a_locked_object_is_not_picked() {
    let mut level = ring();
    level.add(Object::prop("oak", Place::Free { x_m: 0.0, z_m: 0.0 }), &mut IdSource::seeded(2));
    let mut user = User::new().editing(level);
    user.set("Search the level", "oak");
    let row = user.find("Oak").center();
    user.hover(row);
    user.click("Lock");
    user.click_at(user.on_map((0.0, 0.0)));
    assert!(user.editor().cx.document.selection.is_empty());
    user.shortcut(Modifiers::SHIFT, Key::H);
    user.click_at(user.on_map((0.0, 0.0)));
    assert_eq!(user.editor().cx.document.selection.len(), 1);
}

#[test]
fn words_typed_before_the_palette_has_appeared_are_not_shortcuts() {
    let mut user = with_sections(&[]);
    let press = |key, modifiers| Event::Key { key, physical_key: Some(key), pressed: true, repeat: false, modifiers };
    let mut events = vec![press(Key::P, Modifiers::COMMAND | Modifiers::SHIFT)];
    for letter in "bumps".chars().map(String::from) {
        events.extend([press(Key::from_name(&letter).unwrap(), Modifiers::NONE), Event::Text(letter)]);
    }
    user.harness.input_mut().events.extend(events);
    user.frames(2);
    user.key(Key::Enter);
    assert_eq!(user.editor().cx.tools.kind().label, "Draw the road");
    assert_eq!(user.level().roads[0].sections().len(), 6);
}

#[test]
fn a_road_is_laid_out_dressed_driven_saved_reopened_and_exported() {
    let mut user = with_sections(&["Straight", "Hill", "Right curve"]);
    let road = user.editor().cx.world().road.clone();
    assert!((road.frame_at(300.0).position.y - 24.0).abs() < 0.01);
    assert_eq!(road.segments()[375].curve, 4.0);

    user.click("Oak in the library");
    user.click_at(beside_road(&user, 60.0, -3.0));
    user.click_at(beside_road(&user, 200.0, 3.0));
    let sides =
        |user: &User| user.editor().cx.world().scenery.props().map(|prop| prop.offset.signum()).collect::<Vec<_>>();
    assert_eq!(sides(&user), [-1.0, 1.0]);

    let car = |user: &User| {
        let run = user.editor().cx.player.recording().unwrap();
        let car = run.game().racers(run.venue()).remove(0);
        (car.driver, car.distance_m, car.offset)
    };
    user.key(Key::F5);
    user.key_event(Modifiers::NONE, Key::ArrowUp, true);
    user.key_event(Modifiers::NONE, Key::ArrowLeft, true);
    user.frames(90);
    let (driver, distance_m, offset) = car(&user);
    assert!(driver == "player" && distance_m > 12.0 && offset < -0.1, "{:?}", car(&user));

    // An edit reaches the run under way.
    user.undo();
    assert_eq!(sides(&user), [-1.0]);
    assert_eq!(user.editor().cx.player.recording().unwrap().venue().world.level, user.level());
    assert!(car(&user).0 == "player" && car(&user).1 > distance_m);
    user.key(Key::Escape);

    user.shortcut(Modifiers::COMMAND, Key::S);
    user.give_path(&user.file("hill"));
    let made = user.level();
    assert_eq!((made.name.as_str(), made.objects.len()), ("Hill", 1));
    assert!(!user.editor().cx.document.is_unsaved());
    user.shortcut(Modifiers::COMMAND, Key::N);
    assert_ne!(user.level(), made);
    user.shortcut(Modifiers::COMMAND, Key::O);
    user.give_path(&user.file("hill.level.ron"));
    assert_eq!(user.level(), made);

    user.shortcut(Modifiers::COMMAND, Key::E);
    user.give_path(&user.file("hill.chpack"));
    user.settle();
    let pack = chicane_formats::pack::Pack::open(&user.file("hill.chpack")).unwrap();
    let packed = pack.level(&pack.manifest().levels[0]).unwrap();
    assert!(packed.roads == made.roads && packed.objects == made.objects);
}

#[test]
fn an_idle_editor_with_the_preview_paused_asks_for_no_frames() {
    let mut user = User::new().editing(ring());
    user.key(Key::F6);
    user.settle();
    user.frames(30);
    let delay = user.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert_eq!(delay, std::time::Duration::MAX, "{:?}", user.harness.ctx.repaint_causes());
}

#[test]
fn an_arrow_nudges_the_selection_unless_it_is_still_held_from_driving() {
    let mut user = User::new().editing(ring());
    user.click_at(user.on_map(CORNERS[1]));
    user.key(Key::F5);
    user.key_event(Modifiers::NONE, Key::ArrowUp, true);
    user.key(Key::Escape);
    user.key_event(Modifiers::NONE, Key::ArrowUp, true);
    user.key_event(Modifiers::NONE, Key::ArrowUp, false);
    assert_eq!(points(&user)[1].z_m, -200.0);

    user.key(Key::ArrowUp);
    assert_eq!(points(&user)[1].z_m, -201.0);
}

#[test]
fn the_colour_picker_and_an_emoji_in_a_name_have_their_glyphs() {
    let mut user = User::new().editing(ring());
    user.set("Name", "Ring 🏁");
    user.click("Theme colours section");
    user.click("Fog colour");
    assert!(user.sees("📋") && user.level().name == "Ring 🏁");
}

#[test]
fn a_drag_from_a_scattered_prop_draws_a_box_and_a_click_on_it_selects_its_rule() {
    let mut user = User::new().editing(ring());
    user.click("Palm in the library");
    user.drag_through(&[100.0, 200.0, 300.0].map(|at_m| beside_road(&user, at_m, -3.0)));
    user.key(Key::Escape);
    user.key(Key::Escape);
    let (before, palm) = (user.level(), *user.editor().cx.world().scenery.props().nth(3).unwrap());

    user.drag(user.on_map(palm.map), user.on_map((230.0, 230.0)));
    assert_eq!(user.level(), before);
    assert!(user.editor().cx.document.selection.contains(&points(&user)[3].id));
    user.click_at(user.on_map(palm.map));
    assert_eq!(user.editor().cx.document.selection, Selection::from([palm.source]));
}

#[test]
fn a_sections_height_moves_alone_in_the_profile_unless_alt_is_held() {
    let mut user = with_sections(&["Straight", "Straight", "Straight"]);
    let end_heights_m = |user: &User| {
        let road = &user.editor().cx.world().road;
        road.pieces().iter().map(|piece| road.far(piece.segments.end - 1).position.y).collect::<Vec<_>>()
    };
    let raise_the_first = |user: &mut User| {
        let grip = user.editor().subject::<Profile>().handle_position(user.editor().cx.world(), 0, 0).unwrap();
        user.drag(grip, grip - vec2(0.0, 20.0));
    };
    raise_the_first(&mut user);
    let raised_m = end_heights_m(&user)[0];
    assert!(raised_m > 1.0);
    assert_eq!(end_heights_m(&user), [raised_m, 0.0, 0.0]);

    user.undo();
    user.hold(Modifiers::ALT);
    raise_the_first(&mut user);
    assert_eq!(end_heights_m(&user), [raised_m; 3]);
}

#[test]
fn a_road_drawn_over_hills_in_3d_has_its_points_under_the_clicks_and_closes() {
    let mut user = User::new();
    user.click("New empty level");
    user.editor_mut().cx.document.edit("Hills", |edit| edit.level.settings_mut().terrain.hill_height_m = 120.0);
    user.click("3D tab");
    let middle = user.find("3D view").center();
    let clicks = [vec2(-90.0, 90.0), vec2(-70.0, -30.0), vec2(80.0, -20.0), vec2(90.0, 80.0)].map(|by| middle + by);
    clicks.into_iter().chain([clicks[0]]).for_each(|at| user.click_at(at));
    assert!(user.level().road().unwrap().closed);
    let view = user.editor().subject::<chicane::views::view3d::View3d>().view(&user.editor().cx.document).unwrap();
    for (point, click) in points(&user).iter().zip(clicks) {
        let shown = chicane_core::view::View::project(&view, (point.x_m, point.y_m, point.z_m).into()).unwrap();
        assert!(shown.distance(click) < 0.5, "{shown} for {click}");
    }
}
