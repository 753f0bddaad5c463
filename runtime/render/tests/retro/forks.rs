//! Junctions, and the roads that the view doesn't follow.

use chicane_formats::{Id, IdSource, Kind, Level, Mode, Place, Prop, Span};
use chicane_game::{Actor, Scene};
use chicane_world::World;
use chicane_world::network::{RoadPlace, edit};
use image::RgbaImage;

use crate::pictures::{changed_rows, draw, flat_straight, is_turf, with, world_of};

/// A straight that runs north, with a branch that leaves to the right at 100 m.
fn forked() -> (Level, Id) {
    let mut level = flat_straight();
    let world = world_of(&level);
    let (from, through) = (RoadPlace::new(world.road.id(), 100.0), [(45.0, -280.0).into(), (160.0, -520.0).into()]);
    let branch = edit::add_side_road(&mut level, world.network(), from, &through, None, &mut IdSource::seeded(7));
    (level, branch.unwrap())
}

/// A car as the games describe it: by its progress along the main road, and its offset on its own.
fn car_at(world: &World, place: RoadPlace, offset: f64) -> Actor {
    let (frame, progress_m) = (world.network().frame_at(place).unwrap(), world.network().progress_m(place).unwrap());
    let mut car = Scene::at_distance(world, progress_m).actors[0];
    (car.pose.position, car.pose.heading_rad) = (frame.point(frame.lateral_m(offset)), frame.heading_rad);
    Actor { offset, ..car }
}

fn draw_from(name: &str, level: &Level, place: RoadPlace, offset: f64) -> RgbaImage {
    let world = world_of(level);
    draw(name, &world, &Scene { actors: vec![car_at(&world, place, offset)], ..Scene::default() })
}

/// How many separate roads a row of pixels crosses.
fn roads_across(picture: &RgbaImage, y: u32) -> usize {
    let turf: Vec<bool> = (0..picture.width()).map(|x| is_turf(picture.get_pixel(x, y))).collect();
    turf.chunk_by(|a, b| a == b).filter(|run| !run[0] && run.len() > 20).count()
}

fn mean_difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn one_road_parts_into_two_in_an_arcade_level_and_in_a_race() {
    for mode in [Mode::Arcade, Mode::Race] {
        let (level, branch) = forked();
        let level = Level { mode, ..level };
        let nose_m = 100.0 + world_of(&level).network().get(branch).unwrap().apart_m[0];
        let place = RoadPlace::new(level.roads[0].id, nose_m - 10.0);
        let picture = draw_from(&format!("fork-{}", mode.name()), &level, place, 0.0);
        assert_eq!([340, 243].map(|y| roads_across(&picture, y)), [1, 2], "{mode:?}");
    }
}

#[test]
fn from_a_branch_the_main_road_and_its_props_show_until_they_are_out_of_sight() {
    let (level, branch) = forked();
    let anchor = world_of(&level).road.anchor_at(260.0).unwrap();
    let housed = with(&level, Kind::Prop(Prop { asset: "house".into() }), Place::by_road(anchor, -1.5));
    let shows_house = [110.0, 400.0].map(|distance_m| {
        let [bare, housed] = [&level, &housed]
            .map(|level| draw_from(&format!("branch-{distance_m}"), level, RoadPlace::new(branch, distance_m), 0.0));
        !changed_rows(&bare, &housed).is_empty()
    });
    assert_eq!(shows_house, [true, false]);
    assert_eq!(roads_across(&draw_from("branch", &level, RoadPlace::new(branch, 110.0), 0.0), 250), 2);
}

#[test]
fn the_picture_does_not_jump_as_the_car_changes_road() {
    let (level, branch) = forked();
    let world = world_of(&level);
    let on_branch = RoadPlace::new(branch, 60.0);
    let frame = world.network().frame_at(on_branch).unwrap();
    let point = frame.point(frame.lateral_m(-0.4));
    let beside = world.road.nearest((point.x, point.z).into()).unwrap();
    let on_main = |ahead_m| RoadPlace::new(world.road.id(), beside.distance_m + ahead_m);

    let from_main = draw_from("change-main", &level, on_main(0.0), beside.offset);
    let from_branch = draw_from("change-branch", &level, on_branch, -0.4);
    let two_ticks_on = draw_from("change-later", &level, on_main(2.0), beside.offset + 0.07);
    let [changing, driving] = [&from_branch, &two_ticks_on].map(|other| mean_difference(&from_main, other));
    assert!(changing < driving * 1.5, "{changing} against {driving}");
}

#[test]
fn a_barrier_opens_for_a_mouth() {
    let (level, _) = forked();
    let world = world_of(&level);
    let [start, end] = [130.0, 150.0].map(|distance_m| world.road.anchor_at(distance_m).unwrap());
    let place = RoadPlace::new(world.road.id(), 120.0);
    let bare = draw_from("mouth", &level, place, 0.0);
    let shows = [[true, false], [false, true]].map(|[left, right]| {
        let span = Span { end, left_barrier: Some(left), right_barrier: Some(right), ..Span::default() };
        let walled = with(&level, Kind::Span(span), Place::by_road(start, 0.0));
        !changed_rows(&bare, &draw_from(&format!("mouth-{left}"), &walled, place, 0.0)).is_empty()
    });
    assert_eq!(shows, [true, false]);
}
