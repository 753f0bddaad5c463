//! Exact geometry: corners, typed figures, stamps, measuring and the profile's bars.

use std::sync::Arc;

use chicane::views::profile::Profile;
use chicane_formats::*;
use chicane_world::Road;
use chicane_world::maths::forward;
use chicane_world::road::{Segment, UNIT_CURVE_RADIUS_M};
use egui::{Key, Modifiers, Pos2, vec2};
use glam::DVec2;

use crate::driver::User;
use crate::road::{beside_road, ring};

fn road(user: &User) -> Arc<Road> {
    user.editor().cx.world().road.clone()
}

fn point(user: &User, index: usize) -> SplinePoint {
    user.level().roads[0].points()[index]
}

fn place_of(user: &User, index: usize) -> DVec2 {
    DVec2::new(point(user, index).x_m, point(user, index).z_m)
}

fn select(user: &mut User, index: usize) {
    user.click_at(user.on_map(place_of(user, index)));
}

/// Turns the wheel over the map until it shows this much from side to side.
fn zoom_out_to(user: &mut User, width_m: f64) {
    user.hover(user.editor().cx.map_view.rect.center());
    while f64::from(user.editor().cx.map_view.rect.width()) / user.editor().cx.map_view.points_per_m < width_m {
        user.harness.event(egui::Event::Zoom(0.9));
        user.frames(1);
    }
}

/// The place on the screen that lies some points from a point of the road, towards a place on the map.
fn towards(user: &User, index: usize, map: DVec2, points: f32) -> Pos2 {
    let from = user.on_map(place_of(user, index));
    from + (user.on_map(map) - from).normalized() * points
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
}

/// Measured on the road's own segments, and not read from its points.
fn longest_straight_m(road: &Road) -> f64 {
    let is_straight = |segment: &Segment| segment.curve.abs() < 1e-3;
    let runs = road.segments().chunk_by(|a, b| is_straight(a) == is_straight(b)).filter(|run| is_straight(&run[0]));
    runs.map(|run| run.iter().map(|segment| segment.length_m).sum()).fold(0.0, f64::max)
}

#[test]
fn a_circuit_is_built_to_a_brief_by_pointer_and_keys() {
    let mut user = User::with_pictures();
    user.click("New empty level");
    user.set("Road width", "12");
    zoom_out_to(&mut user, 1_700.0);

    // The polygon, with round lengths and angles: the start, a corner, the straight, two for the hairpin, and the way home.
    user.hold(Modifiers::SHIFT);
    for map in [(-500.0, 0.0), (-500.0, -200.0), (500.0, -200.0)] {
        user.click_at(user.on_map(map));
    }
    user.hover(user.on_map((500.0, -100.0)));
    user.picture("brief-drawing");
    user.click_at(user.on_map((500.0, -100.0)));
    user.hold(Modifiers::NONE);
    user.set("Distance", "50");
    user.hold(Modifiers::SHIFT);
    for map in [(100.0, -150.0), (100.0, 300.0), (-500.0, 300.0)] {
        user.click_at(user.on_map(map));
    }
    user.hold(Modifiers::NONE);
    select(&mut user, 0);
    user.key(Key::V);
    assert!(road(&user).is_closed());

    for (index, radius) in [(1, "60"), (2, "25"), (3, "25"), (4, "80"), (5, "120"), (6, "90")] {
        select(&mut user, index);
        user.set("Corner radius", radius);
    }
    // Typing the straight's length moves the corner at its end, and the hairpin's other half is then squared up to it.
    select(&mut user, 1);
    user.set("Straight length", "900");
    select(&mut user, 2);
    user.set("Angle", "90");
    user.set("Straight length", "0");
    select(&mut user, 1);
    user.set("Straight length", "900");
    select(&mut user, 5);
    user.picture("brief-corner");
    user.click("Bank by curvature…");
    user.set("Steepest bank", "8");
    user.click("Apply the bank");
    user.set("Name", "Sweeper");

    user.shortcut(Modifiers::SHIFT, Key::C);
    user.hover(user.on_map((-250.0, 280.0)));
    user.picture("brief-stamp");
    user.click_at(user.on_map((-250.0, 280.0)));
    user.key(Key::V);

    // The far side of the lap moves out until the length is right.
    user.drag(user.on_map((-640.0, 90.0)), user.on_map((240.0, 380.0)));
    user.command("Scale the lap to a length");
    user.set("Lap length", "3500");
    user.click("Selected points only");
    user.picture("brief-length");
    user.click("Set the length");
    user.key(Key::Escape);
    user.key(Key::Home);
    select(&mut user, 4);
    user.harness.remove_cursor();
    user.settle();
    user.picture("geometry");
    user.key(Key::Escape);

    let built = road(&user);
    assert_near(built.length_m(), 3_500.0, 5.0);
    assert_near(built.straight_m(point(&user, 1).id).unwrap(), 900.0, 0.01);
    assert_near(longest_straight_m(&built), 900.0, 2.0);
    assert!(built.segments().iter().all(|segment| (segment.near.left_m + segment.near.right_m - 12.0).abs() < 0.001));
    let turns = built.turns();
    assert_near(turns[1].radius_m, 25.0, 0.25);
    assert_near(turns[1].turn_deg, 180.0, 2.0);
    assert_eq!(turns[3].name(&user.level(), &built), "Sweeper");
    assert_near(turns[3].radius_m, 120.0, 1.2);
    assert_near(turns[3].camber_deg(&built), 8.0, 0.05);
    for along_m in [1.0, turns[3].length_m - 1.0] {
        assert_near(built.frame_at(turns[3].start_m + along_m).bank_rad.to_degrees(), 8.0, 0.01);
    }
    let chicane: Vec<(f64, f64)> =
        turns[4..7].iter().map(|turn| (turn.turn_deg.signum(), turn.radius_m.round())).collect();
    assert_eq!(chicane, [(1.0, 20.0), (-1.0, 20.0), (1.0, 20.0)]);
    assert_eq!(user.editor().cx.derived.problems().filter(|problem| problem.is_error()).count(), 0);

    // A click on the road with the road tool inserts a point, on straights and in corners alike.
    user.key(Key::R);

    for distance_m in [500.0, 900.0, turns[2].start_m + 2.0, turns[3].middle_m() + 30.0, turns[7].middle_m(), 3_420.0] {
        let (count, map) = (road(&user).pieces().len(), built.frame_at(distance_m).map());
        // From far off, a click on a corner is a click on its point.
        user.editor_mut().cx.frame([map - 80.0, map + 80.0]);
        user.frames(60);

        user.click_at(beside_road(&user, distance_m, 0.0));
        let now = road(&user);
        assert!(now.pieces().len() > count, "no point was inserted at {distance_m} m");
        // Its handles would be in the way of the next click.
        user.key(Key::Escape);
        user.key(Key::Escape);
        user.key(Key::R);
        for segment in built.segments() {
            let (was, is) = (segment.near, now.frame_at(segment.distance_m));
            assert!(was.position.distance(is.position) <= 0.05, "a point at {distance_m} m moved {was:?} to {is:?}");
            assert_near(is.bank_rad * 6.0, was.bank_rad * 6.0, 0.05);
        }
    }

    user.click("3D tab");
    user.settle();
    user.picture("brief-3d");
}

#[test]
fn the_radius_handle_makes_a_corner_in_round_figures_and_takes_it_away() {
    let mut user = User::new().editing(ring());
    let (id, previous) = (point(&user, 1).id, place_of(&user, 0));
    select(&mut user, 1);
    user.drag(towards(&user, 1, previous, 28.0), user.on_map((-200.0, -119.7)));
    assert_eq!(road(&user).corner(id).unwrap().radius_m(), 80.0);
    let piece = road(&user).piece(id).unwrap().clone();
    assert_near(road(&user).segments()[piece.segments.start].curve, UNIT_CURVE_RADIUS_M / 80.0, 1e-6);

    user.drag(user.on_map((-200.0, -120.0)), user.on_map((-200.0, -230.0)));
    assert_eq!(*user.level(), ring());
}

#[test]
fn the_direction_handle_sets_a_direction_until_it_is_freed() {
    let mut user = User::new().editing(ring());
    select(&mut user, 1);
    let ahead = |heading_deg: f64| DVec2::new(-200.0, -200.0) + forward(heading_deg.to_radians()) * 50.0;
    user.drag(towards(&user, 1, ahead(45.0), 44.0), towards(&user, 1, ahead(60.2), 60.0));
    assert_near(road(&user).frame_at(road(&user).pieces()[1].start_m).heading_rad.to_degrees(), 60.0, 1e-6);
    user.click("Free the direction");
    assert_eq!(*user.level(), ring());
}

#[test]
fn a_dragged_point_takes_a_round_length_and_angle_while_ctrl_and_shift_are_held() {
    let mut user = User::new().editing(ring());
    let target = user.on_map((151.0, -137.0));
    user.pull_through(&[user.on_map(place_of(&user, 2)), target]);
    user.hold(Modifiers::COMMAND | Modifiers::SHIFT);
    user.button(target, egui::PointerButton::Primary, false);
    let wanted = place_of(&user, 1) + forward(100_f64.to_radians()) * 360.0;
    assert!(place_of(&user, 2).distance(wanted) < 0.01, "{}", place_of(&user, 2));
}

#[test]
fn a_typed_grade_and_heading_move_the_next_point() {
    let mut user = User::new().editing(ring());
    select(&mut user, 1);
    user.set("Heading", "100");
    assert!(place_of(&user, 2).distance(place_of(&user, 1) + forward(100_f64.to_radians()) * 400.0) < 0.01);
    user.set("Grade", "5");
    assert_near(point(&user, 2).y_m, 0.05 * road(&user).pieces()[1].length_m, 0.001);
}

#[test]
fn the_measuring_tool_gives_the_distance_straight_and_along_the_road() {
    let mut user = User::new().editing(ring());
    user.shortcut(Modifiers::SHIFT, Key::R);
    user.drag(user.on_map(place_of(&user, 1)) + vec2(2.0, 1.0), user.on_map(place_of(&user, 2)));
    assert!(user.sees("400.0 m · heading 90°") && user.sees("m along the road"));
    assert_eq!(*user.level(), ring());
}

#[test]
fn each_reshaping_command_is_one_step_that_undoes() {
    let mut level = ring();
    level.roads[0].points_mut().unwrap()[1].y_m = 9.0;
    let mut user = User::new().editing(level.clone());
    for words in ["Straighten", "Smooth the stretch", "Even out the grade", "Mirror the stretch", "Reverse the lap"] {
        user.editor_mut().cx.document.selection = (0..3).map(|index| point(&user, index).id).collect();
        user.command(words);
        assert_ne!(*user.level(), level, "{words}");
        user.undo();
        assert_eq!(*user.level(), level, "{words}");
    }
    user.command("Scale the lap to a length");
    user.set("Lap length", "2500");
    user.click("Set the length");
    assert_near(road(&user).length_m(), 2_500.0, 0.1);
}

#[test]
fn the_profile_drags_bank_and_slides_and_stretches_a_span() {
    let mut level = ring();
    let [start, end] = [0, 1].map(|index| Anchor { piece: level.roads[0].points()[index].id, along: 0.5 });
    let span = Object::new(
        Kind::Span(Span { end, surface: Some(Surface::Dirt), ..Span::default() }),
        Place::by_road(start, 0.0),
    );
    let span = level.add(span, &mut IdSource::seeded(9));
    let mut user = User::with_pictures().editing(level);
    let grip = user.editor().subject::<Profile>().handle_position(user.editor().cx.world(), 2, 3).unwrap();
    user.drag(grip, grip + vec2(0.0, 9.0));
    assert!(point(&user, 2).bank_deg < -3.0 && point(&user, 1).bank_deg == 0.0);

    let stretch = |user: &User| road(user).stretch_of(user.level().objects.get(span).unwrap()).unwrap();
    let bar = |user: &User| user.editor().subject::<Profile>().bar_of(span).unwrap();
    let (before, first) = (stretch(&user), bar(&user));
    let step_m = 40.0 * before.length_m / f64::from(first.width());
    user.drag(first.center(), first.center() + vec2(40.0, 0.0));
    assert_near(stretch(&user).start_m, before.start_m + step_m, 1.0);
    assert_near(stretch(&user).length_m, before.length_m, 0.1);
    let end = bar(&user).right_center() - vec2(1.0, 0.0);
    user.drag(end, end + vec2(40.0, 0.0));
    assert_near(stretch(&user).length_m, before.length_m + step_m, 1.0);
    user.picture("profile-bars");
}
