use chicane::testing::navmesh::Navmesh;
use chicane_formats::{IdSource, Kind, Level, Mode, Object, RoadPlan, SplinePoint};
use chicane_world::course::Obstruction;
use egui::{Event, Key, Pos2};
use glam::DVec2;

use crate::driver::User;

/// A race along 240 m of road, 24 m wide, from west to east. The map shows its middle.
fn on_a_straight(user: User) -> User {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Straight", Mode::Race, &mut ids);
    let point = |x_m| SplinePoint { id: ids.fresh(), x_m, left_m: 12.0, right_m: 12.0, ..SplinePoint::default() };
    let points = [-120.0, 120.0].map(point).to_vec();
    level.roads.push(RoadPlan::from_points(ids.fresh(), points, false));
    level.settings_mut().terrain.hill_height_m = 0.0;
    let mut user = user.editing(level);
    user.settle();
    // The map keeps the whole level framed until it is zoomed by hand.
    user.hover(at(&user, 0.0, 0.0));
    user.harness.event(Event::Zoom(2.0));
    user.frames(2);
    let view = &mut user.editor_mut().cx.map_view;
    (view.centre, view.points_per_m) = (DVec2::new(-6.0, 16.0), 4.0);
    user.settle();
    user.click("Course tools");
    user
}

fn at(user: &User, x_m: f64, z_m: f64) -> Pos2 {
    user.on_map((x_m, z_m))
}

fn click(user: &mut User, x_m: f64, z_m: f64) {
    user.click_at(at(user, x_m, z_m));
}

fn drag(user: &mut User, from: (f64, f64), to: (f64, f64)) {
    user.drag(user.on_map(from), user.on_map(to));
}

fn selected(user: &User) -> Object {
    user.editor().cx.document.selected_objects().next().unwrap().clone()
}

fn has_route(user: &mut User) -> bool {
    user.settle();
    user.editor().cx.derived.course_of(user.editor().cx.world()).unwrap().route.is_complete()
}

fn wall_corners(user: &User) -> usize {
    let Kind::Wall(wall) = selected(user).kind else { panic!("a wall should be selected") };
    wall.points.len()
}

#[test]
fn a_wall_across_the_road_is_a_problem_until_its_corner_is_dragged_clear() {
    let mut user = on_a_straight(User::new());
    assert!(has_route(&mut user));
    for (x_m, z_m) in [(0.0, -16.0), (10.0, -4.0), (10.0, 16.0)] {
        click(&mut user, x_m, z_m);
    }
    user.key(Key::Enter);
    assert_eq!(wall_corners(&user), 3);
    assert!(!has_route(&mut user) && user.sees("No route"));
    assert!(user.editor().cx.derived.problems().any(|problem| problem.code == "road-blocked"));

    user.key(Key::V);
    drag(&mut user, (10.0, 16.0), (20.0, 4.0));
    assert!(has_route(&mut user) && user.editor().cx.derived.problems().next().is_none());
    assert!(user.editor().cx.derived.course().unwrap().route.nodes.iter().any(|node| node.position.z > 5.0));

    drag(&mut user, (20.0, 4.0), (10.0, -4.0));
    assert_eq!(wall_corners(&user), 2);
    (0..3).for_each(|_| user.undo());
    assert!(user.level().objects.is_empty() && has_route(&mut user));
}

#[test]
fn escape_gives_up_a_wall_that_is_half_drawn() {
    let mut user = on_a_straight(User::new());
    click(&mut user, 0.0, -16.0);
    click(&mut user, 0.0, 16.0);
    assert!(!has_route(&mut user));
    user.key(Key::Escape);
    assert!(user.level().objects.is_empty() && has_route(&mut user));
}

#[test]
fn a_ramp_takes_the_height_of_its_platform_and_the_probe_says_when_it_is_too_steep() {
    let mut user = on_a_straight(User::with_pictures());
    user.click("Platform");
    user.set("Height", "4");
    drag(&mut user, (5.0, 5.0), (30.0, 5.0));
    user.click("Ramp");
    drag(&mut user, (-12.0, 5.0), (5.0, 5.0));
    assert!(matches!(selected(&user).kind, Kind::Ramp(ramp) if ramp.height_m == 4.0));
    user.key(Key::L);
    drag(&mut user, (-32.0, -13.0), (-26.0, 3.0));

    user.key(Key::I);
    user.settle();
    click(&mut user, 20.0, 7.0);
    assert!(user.sees("on the platform") && user.sees("reachable"));
    user.picture("navmesh");

    user.key(Key::O);
    click(&mut user, -42.0, 8.0);
    click(&mut user, 24.0, 5.0);
    user.settle();
    assert_eq!(user.editor().subject::<Navmesh>().probe().unwrap().broken, None);

    user.set("Slope limit", "10");
    user.settle();
    let broken = user.editor().subject::<Navmesh>().probe().unwrap().broken.unwrap();
    assert!(matches!(broken.obstruction, Obstruction::TooSteep { .. }) && user.sees("Too steep"));
    user.picture("navmesh-probe");
}

#[test]
fn a_platform_grows_from_the_side_that_is_dragged() {
    let mut user = on_a_straight(User::new());
    user.click("Platform");
    click(&mut user, 0.0, 0.0);
    user.key(Key::V);
    drag(&mut user, (10.0, 0.0), (30.0, 0.0));
    let platform = selected(&user);
    assert!(matches!(platform.kind, Kind::Platform(size) if (size.length_m - 40.0).abs() < 0.3));
    assert!((user.editor().cx.world().pose_of(&platform).unwrap().position.x - 10.0).abs() < 0.3);
}

#[test]
fn markers_become_the_gates_and_the_one_grid_of_the_race() {
    let mut user = on_a_straight(User::with_pictures());
    user.click("Start grid");
    click(&mut user, -30.0, 3.0);
    click(&mut user, -10.0, 3.0);
    user.click("Block");
    click(&mut user, 5.0, -6.0);
    user.click("Checkpoint");
    click(&mut user, 40.0, 0.0);
    drag(&mut user, (15.0, 3.0), (15.0, 11.0));
    assert!(has_route(&mut user));
    assert_eq!(user.level().objects.len(), 4);
    let course = user.editor().cx.derived.course().unwrap().clone();
    assert_eq!(course.gates[..3].iter().map(|gate| gate.position.x.round()).collect::<Vec<_>>(), [-10.0, 15.0, 40.0]);
    assert!(course.route.nodes.iter().any(|node| node.gate == Some(1) && node.position.z > 3.0));

    user.command("Overlay: Regions");
    user.command("Overlay: Tile borders");
    user.picture("navmesh-regions");
}

#[test]
fn a_paused_bake_catches_up_when_it_is_resumed() {
    let mut user = on_a_straight(User::new());
    user.command("Pause baking");
    drag(&mut user, (0.0, -16.0), (0.0, 16.0));
    user.settle();
    assert!(user.editor().cx.derived.course_of(user.editor().cx.world()).is_none());
    user.click("Baking paused");
    assert!(!has_route(&mut user));
}
