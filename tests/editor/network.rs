//! Side roads, junctions and layouts, made and edited by pointer.

use chicane::views::profile::Profile;
use chicane_core::Request;
use chicane_core::document::Selection;
use chicane_formats::network::{End, Layout, Role};
use chicane_formats::{Id, IdSource, Kind, Level, Mode, RoadPlan, Side, SplinePoint, Surface, details};
use chicane_world::network::edit::add_side_road;
use chicane_world::network::{NetworkRoad, RoadPlace};
use chicane_world::{Road, World};
use egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::DVec2;

use crate::driver::User;

/// A clockwise lap, with a straight along the north and a bulge to the south-east that a short cut can skip.
const LAP: [(f64, f64); 12] = [
    (0.0, -150.0),
    (150.0, -150.0),
    (250.0, -110.0),
    (280.0, 0.0),
    (270.0, 130.0),
    (170.0, 190.0),
    (60.0, 130.0),
    (-60.0, 100.0),
    (-200.0, 100.0),
    (-280.0, 0.0),
    (-250.0, -110.0),
    (-150.0, -150.0),
];
const CUT_FROM: DVec2 = DVec2::new(268.0, -70.0);
const CUT_THROUGH: [DVec2; 2] = [DVec2::new(215.0, 30.0), DVec2::new(100.0, 65.0)];
const CUT_TO: DVec2 = DVec2::new(-90.0, 100.0);

fn circuit(mode: Mode) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Circuit", mode, &mut ids);
    let points = LAP.map(|(x_m, z_m)| SplinePoint {
        id: ids.fresh(),
        x_m,
        z_m,
        left_m: 8.0,
        right_m: 8.0,
        ..SplinePoint::default()
    });
    level.roads.push(RoadPlan::from_points(ids.fresh(), points.to_vec(), true));
    level.settings_mut().traffic.cars = 0;
    level.settings_mut().race.racers = 4;
    level
}

/// An arcade level, which has nothing to bake, with the short cut already made.
fn with_short_cut() -> User {
    let mut level = circuit(Mode::Arcade);
    let world = World::build(level.clone(), chicane_pipeline::catalog_for(&level, None));
    let [from, to] = [CUT_FROM, CUT_TO].map(|map| RoadPlace::new(world.road.id(), along_m(&world.road, map)));
    let cut = add_side_road(&mut level, world.network(), from, &CUT_THROUGH, Some(to), &mut IdSource::seeded(2));
    level.set_detail(&details::ROAD_NAME, cut.unwrap(), "Link".to_owned());
    User::new().editing(level)
}

fn along_m(road: &Road, map: DVec2) -> f64 {
    road.nearest(map).unwrap().distance_m
}

impl User {
    fn side(&self, index: usize) -> NetworkRoad {
        self.editor().cx.world().network().side_roads()[index].clone()
    }

    fn selection(&self) -> Vec<Id> {
        self.editor().cx.document.selection.iter().copied().collect()
    }

    fn was_told(&self, words: &str) -> bool {
        self.editor().cx.notices.texts().any(|text| text.contains(words))
    }

    /// Where on the screen a road is at a distance, and an offset from its centre line.
    fn on_road(&self, road: &Road, distance_m: f64, offset: f64) -> Pos2 {
        let frame = road.frame_at(distance_m);
        self.on_map(frame.map() + frame.right() * frame.lateral_m(offset))
    }

    fn draw_short_cut(&mut self) {
        self.key(Key::R);
        let main = self.editor().cx.world().road.clone();
        self.drag(self.on_road(&main, along_m(&main, CUT_FROM), 1.0), self.on_map(CUT_THROUGH[0]));
        self.click_at(self.on_map(CUT_THROUGH[1]));
        self.click_at(self.on_map(CUT_TO));
    }

    /// On the outside of the straight, across the lap line.
    fn add_pit_lane(&mut self) {
        self.key(Key::V);
        self.drag(self.on_map((-185.0, -185.0)), self.on_map((185.0, -135.0)));
        self.shortcut(Modifiers::SHIFT, Key::P);
        self.click("On the left");
    }

    fn look_at(&mut self, centre: DVec2, points_per_m: f64) {
        self.editor_mut().act(|cx| cx.request(Request::LookAt { centre, points_per_m }));
        self.frames(2);
    }
}

#[test]
fn a_pit_lane_and_a_short_cut_are_drawn_raced_in_a_second_layout_saved_reopened_and_exported() {
    let mut user = User::with_pictures().editing(circuit(Mode::Race));
    user.add_pit_lane();
    let pit = user.side(0);
    assert!(pit.role == Some(Role::Pit) && pit.is_raced() && pit.leaves.unwrap().side == Side::Left);
    assert!((pit.bypass.unwrap().length_m - 300.0).abs() < 5.0, "{:?}", pit.bypass);

    user.draw_short_cut();
    user.key(Key::V);
    user.set("Road name", "Link");
    let cut = user.side(1);
    assert!(cut.is_raced() && cut.road.length_m() < cut.bypass.unwrap().length_m);
    user.settle();
    user.picture("network-drawn");
    let lap_s = |user: &User| {
        let cx = &user.editor().cx;
        cx.derived.judge.current(cx.raced()).unwrap().outcome.lap_s().unwrap()
    };
    let full_lap_s = lap_s(&user);
    user.key(Key::Escape);
    assert!(user.sees("Way: Pit lane +") && user.sees("Way: Link −"));

    user.choose("Layout", "Add a layout");
    user.set("Layout name", "Grand Prix");
    user.choose("Link", "Closed");
    user.click("Add a layout");
    user.set("Layout name", "Club");
    user.choose("Link", "Part of the lap");
    user.settle();
    let club_lap_s = lap_s(&user);
    assert!(user.sees("Way: Pit lane +") && !user.sees("Way: Link"));
    assert!(club_lap_s < full_lap_s - 1.0, "{club_lap_s} against {full_lap_s}");
    user.command("Set medals from");
    user.settle();
    let level = user.level();
    assert!(level.layouts()[1].medals.gold_s > 0.0 && level.settings.medals.gold_s == 0.0);

    // The preview's race is the layout's, so its leader takes the short cut.
    let leader = |user: &User| {
        let run = user.editor().cx.player.recording().unwrap();
        let position = run.game().racers(run.venue())[0].pose.position;
        DVec2::new(position.x, position.z)
    };
    crate::race::skip_until(&mut user, |user| leader(user).distance(CUT_THROUGH[1]) < 10.0);
    user.look_at(DVec2::new(245.0, -30.0), 2.5);
    user.picture("network-closure");
    user.look_at(DVec2::new(-80.0, -160.0), 2.2);
    user.picture("network-pit-lane");

    let file = user.file("circuit.level.ron");
    user.shortcut(Modifiers::COMMAND, Key::S);
    user.give_path(&file);
    let mut other = User::new();
    other.editor_mut().act(|cx| cx.open_file(&file));
    other.frames(2);
    assert_eq!(other.level(), level);

    other.choose("Layout", "Club");
    let out = other.file("club.chpack");
    other.shortcut(Modifiers::COMMAND, Key::E);
    other.give_path(&out);
    other.settle();
    assert_eq!(lap_s(&other), club_lap_s);
    assert!(out.exists(), "{:?}", other.editor().cx.notices.texts().collect::<Vec<_>>());
    let pack = chicane_formats::pack::Pack::open(&out).unwrap();
    let venue = chicane_game::pack::load_venue(&pack, &pack.manifest().levels[0]).unwrap();
    assert_eq!(venue.world.level.chosen_layout().unwrap().name, "Club");
    assert_eq!(venue.world.road.length_m(), other.editor().cx.raced().road.length_m());
}

#[test]
fn every_edit_of_a_network_undoes_and_redoes_to_the_same_bytes() {
    type Step = fn(&mut User);
    let edits: [(&str, Step); 8] = [
        ("a pit lane", User::add_pit_lane),
        ("a short cut", User::draw_short_cut),
        ("a rule", |user| {
            user.key(Key::V);
            user.set("Least visits", "1");
        }),
        ("a slide", |user| user.drag(user.on_map(CUT_TO), user.on_map((-150.0, 104.0)))),
        ("a layout", |user| user.command("Add a layout")),
        ("a copy", |user| {
            user.click_at(user.on_road(&user.side(1).road, 180.0, 0.0));
            user.shortcut(Modifiers::COMMAND, Key::D);
        }),
        ("a parent's point", |user| {
            user.click_at(user.on_map(LAP[7]));
            user.key(Key::Delete);
        }),
        ("everything", |user| {
            user.shortcut(Modifiers::COMMAND, Key::A);
            user.key(Key::Delete);
        }),
    ];
    let mut user = User::new().editing(circuit(Mode::Arcade));
    let state = |user: &User| (user.editor().cx.document.history().position(), user.level().to_ron());
    let mut states = vec![state(&user)];
    for (name, edit) in edits {
        edit(&mut user);
        assert_ne!(state(&user).1, states.last().unwrap().1, "{name} changed nothing");
        states.push(state(&user));
    }
    for (position, text) in states.iter().rev() {
        while state(&user).0 > *position {
            user.undo();
        }
        assert_eq!(&state(&user).1, text);
    }
    for (position, text) in &states {
        while state(&user).0 < *position {
            user.shortcut(Modifiers::COMMAND, Key::Y);
        }
        assert_eq!(&state(&user).1, text);
    }
}

#[test]
fn a_click_on_an_edge_inserts_a_point_and_escape_gives_up_a_drag_from_it() {
    let mut user = User::new().editing(circuit(Mode::Arcade));
    let (before, main) = (user.level(), user.editor().cx.world().road.clone());
    user.key(Key::R);
    let edge = user.on_road(&main, 70.0, 1.0);
    user.pull_through(&[edge, user.on_map((150.0, -80.0))]);
    assert_eq!((user.level().roads.len(), user.level().roads[0].points().len()), (2, LAP.len()));
    user.key(Key::Escape);
    user.button(edge, egui::PointerButton::Primary, false);
    assert_eq!(user.level(), before);

    user.click_at(edge);
    assert_eq!((user.level().roads.len(), user.level().roads[0].points().len()), (1, LAP.len() + 1));
}

#[test]
fn one_drag_from_edge_to_road_links_them_and_a_road_of_sections_can_fork() {
    let mut user = User::new().editing(circuit(Mode::Arcade));
    let main = user.editor().cx.world().road.clone();
    user.key(Key::R);
    user.drag(user.on_road(&main, 70.0, 1.0), user.on_map((10.0, 112.0)));
    assert!(user.side(0).is_raced() && user.selection() == [user.side(0).id]);

    let mut user = User::new();
    user.click("New empty level");
    for preset in ["Straight", "Right curve", "Straight"] {
        user.click(&format!("Add section: {preset}"));
    }
    user.key(Key::Home);
    let main = user.editor().cx.world().road.clone();
    let edge = user.on_road(&main, 30.0, -1.0);
    user.drag(edge, edge + vec2(-40.0, -70.0));
    user.click_at(edge + vec2(-70.0, -130.0));
    assert_eq!(user.level().roads[1].points().len(), 3);
    assert!(user.side(0).leaves.is_some() && user.side(0).joins.is_none());
}

#[test]
fn a_junction_slides_along_its_parent_and_a_free_end_takes_hold_again() {
    let mut user = with_short_cut();
    let joins_m = |user: &User| user.side(0).joins.map(|mouth| mouth.parent.distance_m);
    let before_m = joins_m(&user).unwrap();
    user.drag(user.on_map(CUT_TO), user.on_map((-150.0, 140.0)));
    let after_m = joins_m(&user).unwrap();
    assert!((after_m - before_m - 55.0).abs() < 15.0, "{before_m} to {after_m}");

    user.click("Detach");
    assert!(joins_m(&user).is_none() && user.was_told("“Link” lost a junction"));
    let cut = user.side(0).road;
    user.drag(user.on_road(&cut, cut.length_m(), 0.0), user.on_map(CUT_TO));
    assert!((joins_m(&user).unwrap() - before_m).abs() < 3.0);
}

#[test]
fn a_side_roads_points_are_moved_raised_banked_and_added_to() {
    let mut user = with_short_cut();
    let main = user.level().roads[0].clone();
    let point = |user: &User| user.level().roads[1].points()[2];
    user.drag(user.on_map(CUT_THROUGH[1]), user.on_map((100.0, 40.0)));
    assert!((point(&user).z_m - 40.0).abs() < 1.0 && user.selection() == [point(&user).id]);
    user.set("Bank", "6");
    user.set("Left width", "9");
    assert_eq!((point(&user).bank_deg, point(&user).left_m), (6.0, 9.0));

    let grip = user.editor().subject::<Profile>().handle_position(user.editor().cx.world(), 2, 0).unwrap();
    user.drag(grip, grip - vec2(0.0, 15.0));
    assert!(point(&user).y_m > 1.0);

    user.key(Key::R);
    user.click_at(user.on_road(&user.side(0).road, 180.0, 0.0));
    assert_eq!(user.level().roads[1].points().len(), 5);
    assert_eq!(user.level().roads[0], main);
}

#[test]
fn spans_props_and_rules_stay_on_the_side_road_that_they_are_put_by_and_are_copied_with_it() {
    let mut user = with_short_cut();
    let cut = user.side(0);
    user.key(Key::N);
    user.choose("Surface", "Dirt");
    user.drag(user.on_road(&cut.road, 150.0, 0.0), user.on_road(&cut.road, 220.0, 0.0));
    user.key(Key::P);
    user.drag(user.on_road(&cut.road, 140.0, 2.5), user.on_road(&cut.road, 230.0, 2.5));
    user.click_at(user.on_road(&cut.road, 260.0, 3.0));
    let anchored_to = |user: &User, road: Id| {
        let level = user.level();
        let pieces = level.objects.iter().filter_map(|object| Some(object.place.anchor()?.piece));
        pieces.filter(|&piece| level.road_of_piece(piece).unwrap().id == road).count()
    };
    assert_eq!(anchored_to(&user, cut.id), 3);
    assert!(user.level().objects.iter().any(|object| matches!(object.kind, Kind::Scatter(_))));
    assert_eq!(user.side(0).road.segments()[180].style.surface, Surface::Dirt);

    user.key(Key::V);
    user.harness.get_by_role_and_label(egui::Role::TreeItem, "Link").click();
    user.frames(2);
    assert_eq!(user.selection(), [cut.id]);
    let text = user.copy();
    let mut other = User::new().editing(circuit(Mode::Arcade));
    other.harness.event(Event::Paste(text));
    other.frames(2);
    let copy = other.side(0);
    assert!(copy.is_raced() && copy.id != cut.id && other.level().road_label(copy.id) == "Link");
    assert_eq!(anchored_to(&other, copy.id), 3);

    user.key(Key::Delete);
    assert!(user.level().roads.len() == 1 && user.level().objects.is_empty() && !user.was_told("Link"));
}

#[test]
fn a_side_road_outlives_its_parent_and_the_user_is_told() {
    let mut user = with_short_cut();
    let before = user.side(0);
    user.editor_mut().cx.document.selection = user.level().roads[0].piece_ids().collect::<Selection>();
    user.key(Key::Delete);
    assert!(user.was_told("“Link” lost a junction"));
    assert!(End::BOTH.iter().all(|&end| user.level().junction(before.id, end).is_none()));
    assert!(user.side(0).road.frame_at(0.0).map().distance(before.road.frame_at(0.0).map()) < 0.1);

    user.key(Key::R);
    user.click_at(user.on_map(LAP[11]));
    assert!(user.level().roads[0].points().len() == 1 && user.level().roads[1].id == before.id);
}

#[test]
fn the_chosen_layout_is_no_edit_and_outlasts_a_rename_and_its_undo() {
    let mut user = with_short_cut();
    let (mut level, cut) = (Level::clone(&user.level()), user.side(0).id);
    let mut club = Layout::new("Club");
    club.via = vec![cut];
    level.set_layouts(vec![Layout::new("Full"), club]);
    user = user.editing(level);
    let chosen = |user: &User| user.editor().cx.raced().level.chosen_layout().map(|layout| layout.name.clone());
    user.choose("Layout", "Club");
    assert!(chosen(&user).unwrap() == "Club" && !user.editor().cx.document.is_unsaved());

    // The cursor is on the level's own roads, and the preview is on the layout's lap.
    user.click_at(user.on_road(&user.side(0).road, 180.0, 0.0));
    let cx = &user.editor().cx;
    let on_lap = cx.raced().road.frame_at(cx.cursor_on_lap_m());
    assert!(on_lap.map().distance(user.side(0).road.frame_at(180.0).map()) < 2.0);

    user.choose("Layout", "Edit layouts");
    user.set("Layout name", "Full");
    assert_eq!(chosen(&user).unwrap(), "Club");
    user.set("Layout name", "Short");
    assert_eq!(chosen(&user).unwrap(), "Short");
    user.undo();
    assert_eq!(chosen(&user).unwrap(), "Club");
    user.click("Reverse");
    assert!(user.editor().cx.raced().road.is_reversed() && !user.editor().cx.world().road.is_reversed());
    user.click("Delete this layout");
    assert!(chosen(&user).is_none() && user.level().layouts().len() == 1);
}

#[test]
fn a_layout_that_cannot_be_driven_says_so_and_is_not_exported() {
    let mut user = with_short_cut();
    user.command("Add a layout");
    user.choose("Link", "Part of the lap");
    let cut = user.side(0).id;
    user.editor_mut().cx.document.edit("Set role", |edit| edit.level.set_detail(&details::ROLE, cut, Role::Scenery));
    user.frames(2);
    assert!(user.sees("no lap can take Link"));
    user.shortcut(Modifiers::COMMAND, Key::E);
    assert!(user.was_told("Nothing was exported, because the layout"));
}

#[test]
fn what_a_short_cut_gains_follows_a_drag_with_no_bake() {
    let mut user = with_short_cut();
    let mut level = Level::clone(&user.level());
    level.mode = Mode::Race;
    user.editor_mut().act(|cx| cx.open(chicane_core::document::Document::new(level, None)));
    user.editor_mut().cx.derived.baking.toggle_pause();
    let cost_s = |user: &User| -> f64 {
        let label = user.harness.get_by_label_contains("Way: Link").accesskit_node().label().unwrap();
        label.split(' ').nth(2).unwrap().replace('−', "-").parse().unwrap()
    };
    user.settle();
    let before_s = cost_s(&user);
    user.pull_through(&[user.on_map(CUT_THROUGH[1]), user.on_map((100.0, -60.0))]);
    user.settle();
    assert!(user.editor().cx.document.in_gesture() && user.editor().cx.derived.course().is_none());
    assert!(before_s < 0.0 && cost_s(&user) > before_s + 1.0, "{before_s} to {}", cost_s(&user));
}

#[test]
fn a_link_that_is_only_a_layouts_lap_is_not_shown_as_a_fault() {
    let mut user = User::new().editing(Level::from_ron(include_str!("../../samples/quarry-hill.level.ron")).unwrap());
    user.settle();
    assert!(user.sees("Way: Joker +") && !user.sees("Way: Club link"));
}

#[test]
fn a_save_keeps_the_default_layout_until_another_is_made_that() {
    let (mut user, text) = (User::new(), include_str!("../../samples/heron-park.level.ron"));
    let file = user.file("park.level.ron");
    std::fs::write(&file, text).unwrap();
    user.editor_mut().act(|cx| cx.open_file(&file));
    user.settle();
    user.choose("Layout", "Club");
    user.editor_mut().cx.document.edit("Rename", |edit| edit.level.name = "Egret Park".to_owned());
    user.shortcut(Modifiers::COMMAND, Key::S);
    user.settle();
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text.replace("\r\n", "\n").replace("Heron Park", "Egret Park"));
    assert!(!user.editor().cx.document.is_unsaved());

    user.command("Show pane: Layouts");
    user.click("Default");
    user.set("Layout name", "Short");
    user.shortcut(Modifiers::COMMAND, Key::S);
    user.settle();
    assert_eq!(
        Level::from_ron(&std::fs::read_to_string(&file).unwrap()).unwrap().chosen_layout().unwrap().name,
        "Short"
    );
    assert!(!user.editor().cx.document.is_unsaved());
    user.undo();
    user.undo();
    assert_eq!(user.editor().cx.document.level_to_save(None).chosen_layout().unwrap().name, "Grand Prix");
}
