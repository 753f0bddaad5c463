//! The preview, verdicts, the timeline, notes and replays.

use std::path::Path;

use chicane_assets::Catalog;
use chicane_formats::details::ROAD_NAME;
use chicane_formats::replay::{NoteStatus, Notes, Replay};
use chicane_formats::{Anchor, IdSource, Kind, Level, Mode, Object, Place, RoadPlan, Section, Wall};
use chicane_game::{Contact, EventKind, RacerReport};
use chicane_pipeline::templates;
use chicane_player::{Session, Wheel};
use chicane_world::World;
use chicane_world::network::{RoadPlace, edit};
use egui::{Event, Key, Modifiers};

use crate::driver::User;

/// A short lap with no traffic: a straight, a bend and a straight.
fn short_road() -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Short road", Mode::Arcade, &mut ids);
    let sections = [(120, 0.0), (60, 1.0), (60, 0.0)].map(|(hold, curve)| Section {
        id: ids.fresh(),
        hold,
        curve,
        ..Section::default()
    });
    level.roads = vec![RoadPlan::from_sections(ids.fresh(), sections.into())];
    level.settings_mut().traffic.cars = 0;
    level
}

fn starter(mode: Mode) -> Level {
    templates::level(mode, "Starter", &mut IdSource::seeded(1))
}

impl User {
    fn session(&self) -> &Session {
        self.editor().cx.player.session().unwrap()
    }

    fn car(&self) -> RacerReport<'_> {
        let recording = self.editor().cx.player.recording().unwrap();
        recording.game().racers(recording.venue()).remove(0)
    }

    /// Holds a key for some frames of a sixth of a second, which is quicker than a frame a tick.
    fn drive(&mut self, key: Key, until: impl Fn(&Self) -> bool) {
        self.key_event(Modifiers::NONE, key, true);
        for _ in 0..400 {
            if until(self) {
                return self.key_event(Modifiers::NONE, key, false);
            }
            self.harness.input_mut().time = Some(self.harness.ctx.input(|input| input.time) + 1.0 / 6.0);
            self.frames(1);
            self.harness.input_mut().time = None;
        }
        panic!("it never happened");
    }

    fn set_curve(&mut self, curve: f64) {
        self.editor_mut()
            .cx
            .document
            .edit("Set curve", |edit| edit.level.roads[0].sections_mut().unwrap()[1].curve = curve);
    }

    fn bot_lap_s(&self) -> f64 {
        self.editor().cx.derived.judge.current(self.editor().cx.world()).unwrap().outcome.lap_s().unwrap()
    }
}

#[test]
fn the_autopilot_drives_until_a_person_plays_and_again_after_escape() {
    let mut user = User::new().editing(short_road());
    user.frames(20);
    assert!(user.car().driver == "autopilot" && user.car().speed_mps > 1.0);

    user.key(Key::F5);
    assert_eq!((user.car().driver, user.car().speed_mps), ("player", 0.0));
    // On a French keyboard the key in W's place types Z.
    let key = |pressed| Event::Key {
        key: Key::Z,
        physical_key: Some(Key::W),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    user.harness.event(key(true));
    user.frames(20);
    assert!(user.car().speed_mps > 3.0);
    user.harness.event(key(false));

    user.key(Key::Escape);
    assert!(user.car().driver == "autopilot" && !user.editor().cx.keys_captured);
}

#[test]
fn a_paused_preview_asks_for_no_frames_and_steps_a_tick_at_a_time() {
    let mut user = User::new().editing(short_road());
    user.frames(10);
    user.key(Key::F6);
    user.settle();
    let tick = user.session().tick();
    user.frames(30);
    assert!(!user.harness.ctx.has_requested_repaint(), "{:?}", user.harness.ctx.repaint_causes());
    user.key(Key::F7);
    assert_eq!(user.session().tick(), tick + 1);
    user.shortcut(Modifiers::SHIFT, Key::F7);
    assert_eq!(user.session().tick(), tick);
}

#[test]
fn an_edit_reaches_the_run_in_the_next_frame_and_keeps_the_car_where_it_is() {
    let mut user = User::new().editing(short_road());
    user.key(Key::F5);
    user.drive(Key::ArrowUp, |user| user.car().distance_m > 40.0);
    let (distance_m, tick) = (user.car().distance_m, user.session().tick());
    assert!(user.editor().cx.player.recording().unwrap().is_comparable());
    user.set_curve(5.0);
    user.frames(1);
    assert!(std::sync::Arc::ptr_eq(&user.session().venue().world, user.editor().cx.world()));
    assert!((0.0..1.5).contains(&(user.car().distance_m - distance_m)) && *user.session().ticks().start() == tick);
    assert!(user.session().wheel == Wheel::Person && !user.editor().cx.player.recording().unwrap().is_comparable());
}

#[test]
fn the_camera_follows_the_road_cursor_and_play_from_here_starts_there() {
    let mut user = User::new().editing(short_road());
    user.key(Key::F6);
    user.editor_mut().cx.cursor.move_to(150.0);
    user.frames(2);
    let scene = user.editor().cx.player.scene(&user.editor().cx.preferences.preview).unwrap();
    assert_eq!(scene.actors[0].distance_m, 150.0);
    user.shortcut(Modifiers::SHIFT, Key::F5);
    assert!(user.car().driver == "player" && (150.0..155.0).contains(&user.car().distance_m));
}

#[test]
fn a_persons_fastest_lap_is_remembered_and_returns_as_a_ghost() {
    let mut user = User::new().editing(short_road());
    user.drive(Key::Q, |user| !user.car().laps.is_empty());
    assert_eq!(user.editor().cx.player.best_lap_s(), None);
    user.key(Key::F5);
    user.drive(Key::ArrowUp, |user| !user.car().laps.is_empty());
    let lap_s = user.car().laps[0].time_s;
    user.key(Key::Escape);
    user.until(|user| user.editor().cx.driver.best == Some(chicane_pipeline::results::Outcome::Time(lap_s)));

    let mut again = User::start(user.folder.clone(), false).editing(short_road());
    again.until(|user| user.editor().cx.player.best_lap_s() == Some(lap_s));
    again.key(Key::F5);
    again.drive(Key::ArrowUp, |user| user.car().distance_m > 60.0);
    let scene = again.editor().cx.player.scene(&again.editor().cx.preferences.preview).unwrap();
    assert!(scene.actors[1].opacity < 1.0 && (scene.actors[1].distance_m - scene.actors[0].distance_m).abs() < 3.0);
}

#[test]
fn a_moved_tree_and_a_new_name_keep_the_fastest_lap_and_the_ranking_and_a_moved_wall_starts_both_afresh() {
    use chicane_formats::{IdSource, Kind, Object, Place, Wall};

    let mut level = short_road();
    let piece = level.roads[0].piece_ids().next().unwrap();
    let beside = |along: f64| Place::Road { piece, along, offset: 2.0 };
    let ids = &mut IdSource::seeded(99);
    let tree = level.add(Object::prop("oak", beside(0.2)), ids);
    let wall = Kind::Wall(Wall { points: vec![(0.0, 0.0), (0.0, 5.0)], ..Wall::default() });
    let wall = level.add(Object::new(wall, beside(0.5)), ids);
    let mut user = User::new().editing(level.clone());
    user.key(Key::F5);
    user.drive(Key::ArrowUp, |user| !user.car().laps.is_empty());
    user.key(Key::Escape);
    let are_kept =
        |user: &User| [user.editor().cx.player.best_lap_s().is_some(), user.editor().cx.driver.best.is_some()];
    user.until(|user| are_kept(user) == [true; 2]);

    level.name = "Another".into();
    level.objects.get_mut(tree).unwrap().place = beside(0.8);
    let mut again = User::start(user.folder.clone(), false).editing(level);
    again.until(|user| are_kept(user) == [true; 2]);
    let document = &mut again.editor_mut().cx.document;
    document.edit("Move the wall", |edit| edit.level.objects.get_mut(wall).unwrap().place = beside(0.6));
    again.until(|user| are_kept(user) == [false; 2]);
    again.undo();
    again.until(|user| are_kept(user) == [true; 2]);
}

#[test]
fn the_timeline_scrubs_back_and_taking_over_replaces_what_came_after() {
    let mut user = User::new().editing(short_road());
    user.click("Timeline tab");
    user.drive(Key::Q, |user| user.session().tick() > 400);
    let track = user.find("Playhead");
    user.click_at(track.left_center() + egui::vec2(track.width() * 0.1, 10.0));
    let tick = user.session().tick();
    assert!(user.session().paused && (120..220).contains(&tick), "{tick}");
    user.key(Key::F4);
    assert!(user.car().driver == "player" && *user.session().ticks().end() < tick + 10);
}

#[test]
fn each_edit_gets_a_verdict_with_its_change_and_medals_follow_the_bots_lap() {
    let mut user = User::new().editing(short_road());
    user.settle();
    let before_s = user.bot_lap_s();
    user.set_curve(8.0);
    assert!(user.editor().cx.derived.judge.current(user.editor().cx.world()).is_none());
    user.settle();
    assert!(user.bot_lap_s() > before_s && user.sees(&format!("({:+.2})", user.bot_lap_s() - before_s)));
    user.command("Set medals");
    user.settle();
    assert!((1.0..1.1).contains(&(user.level().settings.medals.gold_s / user.bot_lap_s())));
}

#[test]
fn a_level_that_the_bot_cannot_finish_is_a_problem_until_it_is_mended() {
    let mut user = User::new().editing(short_road());
    let wall = Kind::Wall(Wall { points: vec![(-50.0, 0.0), (50.0, 0.0)], ..Wall::default() });
    user.editor_mut()
        .cx
        .document
        .edit("Add wall", |edit| edit.add_selected(Object::new(wall, Place::Free { x_m: 0.0, z_m: -90.0 })));
    let is_listed =
        |user: &User| user.editor().cx.derived.problems().any(|problem| problem.code == "bot-cannot-finish");
    user.settle();
    assert!(is_listed(&user) && user.sees("Can't finish"));
    user.undo();
    user.settle();
    assert!(!is_listed(&user));
}

/// Drives into a boulder, pins a note there, and saves the replay. Returns the note's tick and distance.
fn crash_and_report(user: &mut User) -> (u64, f64) {
    let mut level = short_road();
    level.roads[0].sections_mut().unwrap()[0].hold = 400;
    let place = Place::by_road(Anchor { piece: level.roads[0].sections()[0].id, along: 0.75 }, 0.0);
    level.add(Object::prop("boulder", place), &mut IdSource::seeded(2));
    let file = user.file("road.level.ron");
    level.save(&file).unwrap();
    user.editor_mut().act(|cx| cx.open_file(&file));
    user.frames(2);
    user.settle();

    user.key(Key::F5);
    user.drive(Key::ArrowUp, |user| user.car().contact == Some(Contact::Prop));
    user.key(Key::T);
    let moment = (user.session().tick(), user.car().distance_m);
    user.enter("A boulder, and no warning");
    user.command("Save replay");
    user.give_path(&user.file("crash.chreplay"));
    user.settle();
    user.key(Key::Escape);
    moment
}

#[test]
fn a_tester_crashes_and_pins_a_note_and_a_designer_lands_on_it_after_the_level_has_changed() {
    let mut tester = User::new();
    let (tick, distance_m) = crash_and_report(&mut tester);
    tester.editor_mut().cx.document.edit("Clear", |edit| edit.level.objects = Default::default());
    tester.shortcut(Modifiers::COMMAND, Key::S);
    assert!(Level::load(&tester.file("road.level.ron")).unwrap().objects.is_empty());

    let mut designer = User::with_pictures();
    designer.command("Open replay…");
    designer.give_path(&tester.file("crash.chreplay"));
    designer.settle();
    designer.settle();
    assert_eq!((designer.session().tick(), designer.car().distance_m), (tick, distance_m));
    assert!(designer.session().paused && designer.car().contact == Some(Contact::Prop));
    let (notebook, recording) = (&designer.editor().cx.notebook, designer.editor().cx.player.recording().unwrap());
    assert_eq!(notebook.get(notebook.selected.unwrap()).unwrap().text, "A boulder, and no warning");
    assert!(recording.marks().iter().any(|mark| mark.event.kind == EventKind::Hit(Contact::Prop)));
    designer.picture("replay");

    designer.click("Race this run");
    assert!(designer.car().driver == "player" && designer.session().tick() < 10);
    assert!(designer.editor().cx.player.rival.is_some());
}

#[test]
fn a_note_lives_beside_its_level_and_is_retested_from_five_seconds_before() {
    let mut user = User::new();
    let (tick, _) = crash_and_report(&mut user);
    let poses = Replay::load(&user.file("crash.chreplay")).unwrap().poses.remove(0);
    let earlier = poses[(tick as usize - 300) / 6];
    user.click("Notes tab");
    user.choose("Status of the note", "Fixed");
    let notes = Notes::load(&user.file("road.notes.ron")).unwrap();
    assert_eq!(notes.0.values().map(|note| note.status).collect::<Vec<_>>(), [NoteStatus::Fixed]);
    user.click("Retest");
    let car = user.car();
    assert!((car.distance_m - f64::from(earlier.distance_m)).abs() < 6.0 && car.driver == "player", "{car:?}");
    assert!((car.speed_mps - f64::from(earlier.speed_mps)).abs() < 2.0, "{car:?}");
}

#[test]
fn a_replay_of_another_version_plays_its_poses_and_says_so() {
    let mut user = User::new();
    let (tick, distance_m) = crash_and_report(&mut user);
    let file = user.file("crash.chreplay");
    let mut replay = Replay::load(&file).unwrap();
    replay.heading.simulation_version = 0;
    replay.save(&file).unwrap();
    user.editor_mut().act(|cx| cx.open_file(&file));
    user.settle();
    assert!(user.editor().cx.notices.texts().any(|text| text.contains("plays its recorded poses")));
    assert!(
        user.session().tick().abs_diff(tick) < 6
            && (user.session().scene().actors[0].distance_m - distance_m).abs() < 7.0
    );
}

#[test]
fn of_release_1s_replays_only_a_race_plays_from_its_poses() {
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/simulation-1");
    for (run, from_poses) in [("arcade", false), ("race", true)] {
        let mut user = User::new();
        user.editor_mut().act(|cx| cx.open_file(fixtures.join(format!("{run}.chreplay"))));
        user.settle();
        let says_so = user.editor().cx.notices.texts().any(|text| text.contains("plays its recorded poses"));
        assert_eq!((says_so, *user.session().ticks().end()), (from_poses, 1200), "{run}");
    }
}

#[test]
fn the_preview_draws_each_driving_game_with_its_verdict() {
    for mode in [Mode::Arcade, Mode::Race] {
        let mut level = starter(mode);
        level.settings_mut().stage.time_limit_s = 90.0;
        let mut user = User::with_pictures().editing(level);
        user.settle();
        user.settle();
        user.click("Timeline tab");
        user.drive(Key::Q, |user| user.session().tick() > 600);
        let (view, picture) = (user.find("Game view"), user.picture(&format!("preview-{}", mode.name())));
        let sky = picture.get_pixel(view.center().x as u32 + 50, (view.center().y - view.height() * 0.33) as u32);
        assert!(sky[2] > 150 && user.sees("Verdict: Lap"), "{sky:?}");
    }
}

#[test]
fn a_bend_that_is_dragged_gets_its_verdict_before_the_button_is_let_go() {
    let level = Level::from_ron(include_str!("../../samples/sunset-run.level.ron")).unwrap();

    let mut user = User::with_pictures().editing(level);
    user.settle();
    let before_s = user.bot_lap_s();
    let road = user.editor().cx.world().road.clone();
    let bend = road.frame_at(road.pieces()[road.pieces().len() * 2 / 3].start_m);
    let from = user.on_map(bend.map());
    let to = from + (user.on_map(bend.map() + bend.right()) - from).normalized() * 9.0;
    user.pull_through(&[from, from.lerp(to, 0.8), to]);
    user.settle();
    assert!(user.editor().cx.document.in_gesture());
    assert_ne!(user.bot_lap_s(), before_s);
    assert!(user.sees(&format!("({:+.2})", user.bot_lap_s() - before_s)));
    user.button(to, egui::PointerButton::Primary, false);

    user.click("Timeline tab");
    user.click("2×");
    user.shortcut(Modifiers::SHIFT, Key::F8);
    user.drive(Key::Q, |user| user.session().tick() > 800);
    user.key(Key::T);
    user.enter("The crest hides this bend");
    user.drive(Key::Q, |user| user.session().tick() > 1_400);
    user.click("1×");
    user.settle();
    user.harness.event(Event::PointerGone);
    user.picture("play-testing");
}

#[test]
fn closing_the_editor_in_mid_drive_keeps_the_laps_so_far() {
    let mut level = short_road();
    level.roads[0].sections_mut().unwrap()[1].curve = 0.0;
    let mut user = User::new().editing(level);
    user.key(Key::F5);
    user.drive(Key::ArrowUp, |user| !user.car().laps.is_empty());
    let (folder, home) = (user.folder.clone(), user.editor().cx.home.clone());
    eframe::App::on_exit(user.editor_mut());
    drop(user);
    assert_eq!(chicane_pipeline::results::Store::open(&home).unwrap().runs(None).unwrap().len(), 1);
    drop(folder);
}

#[test]
fn a_stray_click_does_not_lose_a_note_that_is_being_typed() {
    let mut user = User::new().editing(short_road());
    user.frames(10);
    user.key(Key::T);
    user.harness.event(Event::Text("Too dark".into()));
    user.click_at(egui::pos2(20.0, 600.0));
    user.click("Pin");
    assert_eq!(user.editor().cx.notebook.notes().next().unwrap().text, "Too dark");
}

#[test]
fn the_bots_speed_starts_from_the_grid_and_makes_way_for_other_colourings() {
    let mut user = User::new().editing(
        Level::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples/pinewood-pass.level.ron")).unwrap(),
    );
    user.settle();
    let mut traces = Vec::new();
    chicane_core::Subject::traces(
        user.editor().subject::<chicane::testing::verdict::Verdict>(),
        &user.editor().cx,
        &mut traces,
    );
    let speeds_mps: Vec<f64> = traces[0].samples.iter().take(10).map(|sample| sample.1).collect();
    assert!(speeds_mps[0] == 0.0 && speeds_mps.is_sorted(), "{speeds_mps:?}");

    for overlay in ["Walkable surface", "Ace's planned line"] {
        assert!(chicane::testing::verdict::shows_speeds(&user.editor().cx));
        user.command(overlay);
        assert!(!chicane::testing::verdict::shows_speeds(&user.editor().cx), "{overlay}");
        user.command(overlay);
    }
}

#[test]
fn a_run_that_forks_ends_on_a_map_of_the_way_taken() {
    let mut level = short_road();
    level.settings_mut().stage.ends_at_goal = true;
    let world = World::build(level.clone(), Catalog::builtin());
    let from = RoadPlace::new(world.road.id(), 20.0);
    let through = [(20.0, -130.0).into(), (80.0, -260.0).into()];
    let ids = &mut IdSource::seeded(2);
    let spur = edit::add_side_road(&mut level, world.network(), from, &through, None, ids);
    level.set_detail(&ROAD_NAME, spur.unwrap(), "Harbour".to_owned());

    let mut user = User::with_pictures().editing(level);
    user.settle();
    user.key(Key::F5);
    user.key_event(Modifiers::NONE, Key::ArrowUp, true);
    user.drive(Key::ArrowRight, |user| user.car().offset > 0.4);
    let gold = |user: &mut User| {
        let (view, picture) = (user.find("Game view"), user.picture("way-map"));
        let below_banner = |x: u32, y: u32| {
            view.shrink(view.width() / 4.0).x_range().contains(x as f32)
                && (view.center().y..view.bottom()).contains(&(y as f32))
        };
        picture
            .enumerate_pixels()
            .filter(|(x, y, pixel)| below_banner(*x, *y) && pixel.0[..3] == [0xff, 0xd2, 0x40])
            .count()
    };
    let before = gold(&mut user);
    user.drive(Key::ArrowUp, |user| user.car().finished);
    let finish_tick = user.session().tick();
    user.drive(Key::ArrowUp, |user| user.session().tick() > finish_tick + 100);
    let recording = user.editor().cx.player.recording().unwrap();
    assert_eq!(recording.game().as_arcade().unwrap().roads_taken(), [spur.unwrap()]);
    assert!(gold(&mut user) > before + 150);
}
