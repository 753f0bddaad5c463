//! What cars stand on and run into.

use chicane_formats::*;
use chicane_world::course::{Part, structure_bounds, structure_triangles};
use chicane_world::mesh::road_mesh;
use chicane_world::{Random, maths};
use glam::{DVec2, DVec3};

use crate::levels::*;

#[test]
fn the_ground_at_a_crossing_is_the_road_that_the_car_is_on() {
    let course = course_of(&figure_eight(8.0));
    for height_m in [-4.0, 4.0] {
        let ground = course.collision.ground(DVec3::Y * (height_m + 0.2));
        assert!(ground.part == Part::Road && (ground.height_m - height_m).abs() < 0.2, "{ground:?}");
    }
    let [below, above] = [-4.0, 4.0].map(|height_m| course.road_position(DVec3::Y * height_m).unwrap().distance_m);
    assert!(((below - above).abs() - course.world.road.length_m() / 2.0).abs() < 2.0);
    assert_eq!(course.collision.ground(DVec3::new(900.0, 0.0, 0.0)).surface, None);
}

#[test]
fn a_disc_at_any_speed_stays_between_the_barriers() {
    let mut random = Random::new(&[5]);
    let course = course_of(&random_circuit(&mut random));
    let mut position = course.grid[0].position;
    for _ in 0..20_000 {
        let way = ahead(random.between(0.0, 360.0), random.between(0.0, 3.0));
        position = course.collision.slide(position, position + way, 1.0).position;
        let ground = course.collision.ground(position + DVec3::Y);
        assert_eq!(ground.part, Part::Road, "{position}");
        position.y = ground.height_m;
    }
}

#[test]
fn a_thin_wall_stops_a_disc_at_its_radius_unless_the_disc_flies_over() {
    let mut level = straight(0.0);
    let wall = put(&mut level, wall_across(-7.0, 7.0), 100.0, 0.0);
    let course = course_of(&level);
    let sweep =
        |height_m| course.collision.sweep(ahead(0.0, 90.0).with_y(height_m), ahead(0.0, 150.0).with_y(height_m), 1.0);
    let hit = sweep(0.0).unwrap();
    assert!(hit.source == wall && (hit.distance_m - 8.99).abs() < 0.01 && hit.normal.abs_diff_eq(DVec3::Z, 1e-9));
    assert_eq!(sweep(2.0), None);
}

#[test]
fn a_disc_drives_up_a_steep_ramp_onto_a_platform_but_not_through_its_side() {
    let mut level = straight(0.0);
    put(&mut level, ramp(6.0, 4.0, 4.0), 97.0, 0.0);
    put(&mut level, platform(20.0, 4.0, 4.0), 110.0, 0.0);
    let collision = &course_of(&level).collision;
    let mut position = ahead(0.0, 90.3);
    for _ in 0..25 {
        let slide = collision.slide(position, position + ahead(0.0, 1.0), 1.0);
        assert_eq!(slide.hit, None);
        position = slide.position.with_y(collision.ground(slide.position).height_m);
    }
    assert!((position.y - 4.0).abs() < 1e-6);
    let beside = ahead(0.0, 110.0) + DVec3::X * 4.0;
    assert_eq!(collision.sweep(beside, beside - DVec3::X * 3.0, 1.0).map(|hit| hit.part), Some(Part::Platform));
}

#[test]
fn a_ray_tells_a_ramp_from_a_wall_by_its_normal() {
    for (kind, drivable) in
        [(ramp(14.0, 8.0, 2.5), true), (ramp(2.0, 8.0, 2.5), false), (wall_across(-4.0, 4.0), false), (rock(), false)]
    {
        let mut level = straight(33.0);
        let id = put(&mut level, kind, 100.0, 0.0);
        let course = course_of(&level);
        let hit = course.collision.ray(ahead(33.0, 20.0).with_y(0.6), ahead(33.0, 140.0).with_y(0.6)).unwrap();
        assert_eq!((hit.source, course.navmesh.is_drivable(hit.normal)), (id, drivable));
    }
}

#[test]
fn a_structure_is_a_closed_solid_whose_faces_point_outward() {
    let corner =
        Kind::Wall(Wall { points: vec![(0.0, 0.0), (0.0, 10.0), (10.0, 10.0)], height_m: 2.0, thickness_m: 1.0 });
    for (kind, volume_m3) in [(platform(10.0, 4.0, 2.0), 80.0), (ramp(10.0, 4.0, 2.0), 40.0), (corner, 40.0)] {
        let object = Object { lift_m: 3.0, ..free(kind, maths::forward(1.0) * 500.0, 25.0) };
        let triangles = structure_triangles(&world_of(&straight(0.0)), &object);
        let measured_m3: f64 = triangles.iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
        assert!((measured_m3 - volume_m3).abs() < 0.1, "{measured_m3} for {volume_m3}");
    }
}

#[test]
fn a_structure_lies_within_its_bounds() {
    let level = straight(20.0);
    let (world, mut random) = (world_of(&level), Random::new(&[3]));
    let hook =
        Kind::Wall(Wall { points: vec![(-30.0, 5.0), (40.0, 5.0), (0.0, 9.0)], height_m: 2.0, thickness_m: 6.0 });
    for kind in [platform(30.0, 4.0, 2.0), ramp(5.0, 40.0, 2.0), hook] {
        for place in [on_road(&level, 120.0, -3.0), Place::Free { x_m: 70.0, z_m: 10.0 }] {
            let (yaw_deg, scale) = (random.between(0.0, 360.0), random.between(0.2, 4.0));
            let object = Object { yaw_deg, scale, ..Object::new(kind.clone(), place) };
            let [low, high] = structure_bounds(&world, &object).unwrap();
            let corners = structure_triangles(&world, &object).into_iter().flatten().map(maths::on_map);
            let [least, most] = maths::box_around(corners).unwrap();
            assert!(low.cmple(least).all() && most.cmple(high).all(), "{object:?}");
        }
    }
}

/// With no barriers of its own.
fn as_bridge(mut level: Level) -> Level {
    level.roads[0].style = RoadStyle { passage: Passage::Bridge, ..RoadStyle::default() };
    level
}

/// It runs north along x = 0.
fn viaduct() -> Level {
    let places = [[0.0, 12.0, 0.0], [0.0, 12.0, -300.0]].map(DVec3::from);
    as_bridge(road_through(places, false))
}

#[test]
fn a_bridge_without_barriers_has_rails_that_are_both_seen_and_hit() {
    let course = course_of(&viaduct());
    let corners: Vec<DVec3> = road_mesh(&course.world, 100..110).triangles().flatten().collect();
    for side in [-1.0, 1.0] {
        let middle = DVec3::new(0.0, 12.0, -105.0);
        let hit = course.collision.sweep(middle, middle + DVec3::X * side * 20.0, 1.0).unwrap();
        assert!(hit.part == Part::Barrier && (hit.distance_m - 5.0).abs() < 0.01, "{hit:?}");
        assert!(corners.iter().any(|corner| (corner.x - side * 6.0).abs() < 0.01 && corner.y > 12.9));
    }
}

#[test]
fn a_pier_is_solid_where_it_is_drawn_and_not_on_the_deck() {
    let course = course_of(&viaduct());
    let feet =
        road_mesh(&course.world, 110..130).triangles().flatten().filter(|corner| corner.y < 9.0).collect::<Vec<_>>();
    let [low, high] = maths::box_around(feet.into_iter().map(maths::on_map)).unwrap();
    let pier = low.midpoint(high);
    let pass = |aside_m: f64, height_m: f64| {
        let [from, to] = [5.0, -5.0].map(|along_m| maths::at_height(pier + DVec2::new(aside_m, along_m), height_m));
        course.collision.sweep(from, to, 1.0)
    };
    let ground_m = course.world.terrain.height_at(pier);
    let hit = pass(0.0, ground_m).unwrap();
    assert!(hit.part == Part::Pier && (hit.position.z - 1.0 - high.y).abs() < 0.01, "{hit:?}");
    assert_eq!((pass(5.5, ground_m), pass(0.0, 12.0)), (None, None));
}

#[test]
fn no_pier_stands_on_a_road_below_however_low_the_bridge_is() {
    for rise_m in [2.8, 3.2, 8.0] {
        for shift_m in [0.0, 5.0, 12.0] {
            let mut level = as_bridge(figure_eight(rise_m));
            level.roads[0].points_mut().unwrap().iter_mut().for_each(|point| point.x_m += shift_m);
            let course = course_of(&level);
            let road = &course.world.road;
            for (index, segment) in road.segments().iter().enumerate() {
                let hit = course.collision.sweep(segment.near.position, road.far(index).position, 4.0);
                assert!(hit.is_none_or(|hit| hit.part != Part::Pier), "{rise_m} {shift_m}: {hit:?}");
            }
        }
    }
}
