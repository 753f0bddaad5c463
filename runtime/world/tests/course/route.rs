//! Gates, the grid, the route and its corridor.

use std::f64::consts::TAU;

use chicane_formats::*;
use chicane_world::Random;
use chicane_world::course::{BreakKind, Course, Obstruction, Part};
use chicane_world::maths::on_map;
use glam::{DVec2, DVec3};

use crate::levels::*;

fn checkpoint(order: u32, width_m: f64) -> Kind {
    Kind::Checkpoint(Checkpoint { order, width_m, ..Checkpoint::default() })
}

/// The gates that a car passes in turn, by following the route from a little after the start line.
fn gates_passed(course: &Course) -> usize {
    let (route, mut passed) = (&course.route, 0);
    for step in 1..=route.length_m as u32 + 2 {
        let [from, to] = [step, step + 1].map(|along_m| route.point_at(along_m.into()));
        passed += usize::from(course.gates[(passed + 1) % course.gates.len()].is_crossed(from, to));
    }
    passed
}

#[test]
fn a_road_without_checkpoints_gets_a_route_round_its_inside() {
    let course = course_of(&ring(100.0));
    assert!(course.route.is_complete() && course.route.closed);
    // 2 m from the inner barrier.
    assert!((course.route.length_m / TAU - 96.0).abs() < 0.4, "{}", course.route.length_m / TAU);
    assert_eq!(gates_passed(&course), course.gates.len());
    assert!(course.route.nodes[1..].is_sorted_by_key(|node| node.road_distance_m));
}

#[test]
fn the_route_along_a_straight_is_straight() {
    for heading_deg in [0.0, 17.0, 45.0, 90.0] {
        let course = course_of(&road_through([DVec3::ZERO, ahead(heading_deg, 2_000.0)], false));
        let nodes = &course.route.nodes;
        assert!(course.gates.len() > 4 && !course.route.closed);
        assert!(course.route.length_m - nodes[0].position.distance(nodes[nodes.len() - 1].position) < 0.01);
    }
}

#[test]
fn a_rock_on_the_road_bends_the_route() {
    let mut level = straight(30.0);
    let gap_m = |level: &Level| {
        let route = &course_of(level).route;
        (0..3_000)
            .map(|step| route.point_at(f64::from(step) / 10.0).distance(ahead(30.0, 150.0)))
            .fold(f64::MAX, f64::min)
    };
    assert!(gap_m(&level) < 0.5);
    put(&mut level, rock(), 150.0, 0.0);
    assert!((2.4..4.5).contains(&gap_m(&level)), "{}", gap_m(&level));
}

#[test]
fn a_blocked_lap_is_reported_and_not_driven_backwards() {
    for distance_m in [3.0, 100.0, 125.7, 330.0, 620.0] {
        let mut level = ring(100.0);
        let wall = put(&mut level, wall_across(-7.0, 7.0), distance_m, 0.0);
        let course = course_of(&level);
        let [broken] = course.route.breaks[..] else { panic!("{distance_m}: {:?}", course.route.breaks) };
        assert_eq!((broken.cause.obstruction, broken.cause.culprit), (Obstruction::Solid(Part::Wall), Some(wall)));
        assert!((course.road_position(broken.cause.position).unwrap().distance_m - distance_m).abs() < 1.0);
    }
}

#[test]
fn one_late_checkpoint_is_still_reached_the_long_way() {
    let mut level = ring(100.0);
    put(&mut level, checkpoint(0, 0.0), 560.0, 0.0);
    let course = course_of(&level);
    assert!(course.route.length_m > 590.0 && gates_passed(&course) == course.gates.len());
}

#[test]
fn a_checkpoint_off_the_mesh_is_reported_once() {
    let mut level = ring(100.0);
    let id = add(&mut level, free(checkpoint(0, 10.0), DVec2::new(30.0, 0.0), 0.0));
    let course = course_of(&level);
    let [broken] = course.route.breaks[..] else { panic!("{:?}", course.route.breaks) };
    assert_eq!((broken.kind, course.gates[broken.gate as usize].source), (BreakKind::GateOffMesh, Some(id)));
}

#[test]
fn a_figure_eight_keeps_to_its_own_road_at_the_bridge() {
    let course = course_of(&figure_eight(6.0));
    assert!(course.route.is_complete() && course.route.length_m > 0.93 * course.world.road.length_m());
    assert!(course.route.nodes[1..].is_sorted_by_key(|node| node.road_distance_m));
    assert!(matches!(obstruction(&figure_eight(2.2)), Some(Obstruction::TooLow { .. })));
}

#[test]
fn the_route_jumps_a_ramp_that_fills_the_road() {
    let mut level = straight(70.0);
    put(&mut level, ramp(14.0, 12.0, 2.5), 150.0, 0.0);
    let route = &course_of(&level).route;
    assert!(route.is_complete());
    assert_eq!(route.nodes.iter().filter(|node| node.jump).count(), 1);
}

#[test]
fn an_arena_without_a_road_takes_a_ramp_shortcut_where_that_is_shorter() {
    let mut level = straight(0.0);
    level.roads.clear();
    let mut place = |kind, x_m, z_m, yaw_deg| add(&mut level, free(kind, DVec2::new(x_m, z_m), yaw_deg));
    place(platform(200.0, 200.0, 0.1), 0.0, 0.0, 0.0);
    place(Kind::StartGrid(StartGrid::default()), 0.0, 50.0, 0.0);
    place(checkpoint(1, 10.0), 0.0, -60.0, 0.0);
    place(checkpoint(2, 10.0), 85.0, 0.0, 0.0);
    place(checkpoint(3, 10.0), 20.0, 80.0, 90.0);
    place(platform(10.0, 140.0, 3.0), 0.0, 0.0, 0.0);
    let round = course_of(&level);
    assert!(round.route.is_complete() && gates_passed(&round) == 4);

    add(&mut level, free(ramp(14.0, 8.0, 3.0), DVec2::new(0.0, 12.0), 0.0));
    add(&mut level, free(ramp(14.0, 8.0, 3.0), DVec2::new(0.0, -12.0), 180.0));
    let over = course_of(&level);
    assert!(over.route.length_m < round.route.length_m - 40.0);
    assert!(over.route.nodes.iter().any(|node| node.position.y > 2.9));
}

#[test]
fn the_corridor_ends_one_radius_from_each_barrier_and_the_route_keeps_clear() {
    for seed in 0..6 {
        let course = course_of(&random_circuit(&mut Random::new(&[seed])));
        assert!(course.route.is_complete(), "seed {seed}: {:?}", course.route.breaks);
        for node in &course.route.nodes {
            let frame = course.world.road.frame_at(node.road_distance_m);
            let error_m = node.left_m + node.right_m - (frame.left_m + frame.right_m - 2.0);
            assert!(error_m.abs() < 0.1, "seed {seed}: {error_m} at {node:?}");
            assert!(node.left_m.min(node.right_m) > 0.3, "seed {seed}: {node:?}");
            assert!((course.collision.ground(node.position).height_m - node.position.y).abs() < 0.2);
        }
    }
}

#[test]
fn grid_slots_stand_apart_on_the_mesh_behind_the_line() {
    let mut narrow = straight(10.0);
    narrow.roads[0].points_mut().unwrap().iter_mut().for_each(|point| (point.left_m, point.right_m) = (2.5, 2.5));
    for level in [ring(100.0), straight(10.0), narrow] {
        let course = course_of(&level);
        let (slots, line) = (&course.grid[..8], course.gates[0]);
        for (index, slot) in slots.iter().enumerate() {
            assert!(course.navmesh.locate(slot.position, 0.0).is_some());
            assert!(on_map(slot.position - line.position).dot(chicane_world::maths::forward(line.heading_rad)) < 0.0);
            assert!(slots[..index].iter().all(|other| other.position.distance(slot.position) > 2.0));
        }
    }
}

#[test]
fn reversing_over_a_gate_does_not_pass_it() {
    let gate = course_of(&straight(0.0)).gates[0];
    let [before, after] = [-1.0, 1.0].map(|along_m| gate.position + ahead(0.0, along_m));
    assert!(gate.is_crossed(before, after) && !gate.is_crossed(after, before));
}

#[test]
fn an_empty_level_and_a_tiny_road_have_no_route() {
    for level in [Level::default(), road_through([DVec3::ZERO], true), road_through([DVec3::ZERO, DVec3::X], false)] {
        let course = course_of(&level);
        assert!(!course.route.is_complete() && course.route.nodes.is_empty());
        assert!(course.probe(DVec3::ZERO, DVec3::X).broken.is_some());
    }
}

#[test]
fn a_checkpoint_on_the_start_line_or_out_of_road_order_can_still_be_passed() {
    let mut level = ring(100.0);
    put(&mut level, checkpoint(0, 0.0), 0.0, 0.0);
    put(&mut level, checkpoint(1, 0.0), 210.0, 0.0);
    put(&mut level, checkpoint(2, 0.0), 200.0, 0.0);
    let course = course_of(&level);
    assert!(course.route.is_complete() && gates_passed(&course) == course.gates.len());
    assert!(course.route.length_m > 1_150.0, "it takes two turns, not {} m", course.route.length_m);
}

#[test]
fn an_arena_race_there_and_back_ends_by_touching_the_start_line() {
    let mut level = straight(0.0);
    level.roads.clear();
    add(&mut level, free(platform(200.0, 200.0, 0.1), DVec2::ZERO, 0.0));
    add(&mut level, free(Kind::StartGrid(StartGrid::default()), DVec2::new(3.0, 50.0), 0.0));
    add(&mut level, free(checkpoint(1, 10.0), DVec2::new(3.0, -60.0), 0.0));
    let course = course_of(&level);
    assert!(course.route.is_complete() && gates_passed(&course) >= 2);
}

#[test]
fn two_walls_are_two_breaks() {
    let mut level = ring(100.0);
    let walls = [60.0, 440.0].map(|distance_m| Some(put(&mut level, wall_across(-7.0, 7.0), distance_m, 0.0)));
    assert_eq!(course_of(&level).route.breaks.iter().map(|broken| broken.cause.culprit).collect::<Vec<_>>(), walls);
}
