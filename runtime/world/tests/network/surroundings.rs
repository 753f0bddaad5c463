//! Props, spans and land beside side roads, and what an edit costs.

use chicane_formats::*;
use chicane_world::Cancel;
use chicane_world::course::CourseBuilder;
use chicane_world::maths::on_map;
use chicane_world::mesh::{road_mesh, road_mesh_key};
use chicane_world::network::RoadPlace;

use crate::levels::*;

#[test]
fn scatter_keeps_off_other_roads_and_is_otherwise_as_it_was() {
    let mut level = ring();
    let end = world_of(&level).road.anchor_at(940.0).unwrap();
    let props = vec![WeightedProp { asset: "pine".into(), weight: 1.0 }];
    let start = on_main(&level, 0.0);
    put(
        &mut level,
        Kind::Scatter(Scatter { end, props, spacing_m: 3.0, far_offset: 5.0, ..Scatter::default() }),
        start,
        0.0,
    );
    let before = world_of(&level);
    let roads = [add_short_cut(&mut level), add_pit_lane(&mut level)];
    let after = world_of(&level);
    let on_a_side_road = |map| {
        let mut nearest = roads.iter().map(|road| after.network().road(*road).unwrap());
        nearest.any(|road| road.frame_at(road.nearest(map).unwrap().distance_m).map().distance(map) < 4.2)
    };
    assert!(before.scenery.props().any(|prop| on_a_side_road(prop.map)));
    assert!(!after.scenery.props().any(|prop| on_a_side_road(prop.map)));
    assert_eq!(before.scenery.on_piece(5), after.scenery.on_piece(5));
}

#[test]
fn props_spans_and_earthworks_work_on_a_side_road() {
    let mut level = ring();
    let cut = add_short_cut(&mut level);
    level.roads[1].points_mut().unwrap()[2].y_m = 6.0;
    let end = world_of(&level).network().anchor_at(RoadPlace::new(cut, 190.0)).unwrap();
    put(
        &mut level,
        Kind::Span(Span { end, surface: Some(Surface::Dirt), ..Span::default() }),
        RoadPlace::new(cut, 150.0),
        0.0,
    );
    let middle = RoadPlace::new(cut, 170.0);
    let cone = put(&mut level, Kind::Prop(Prop { asset: "rock".into() }), middle, 0.0);
    let course = course_of(&level);
    let (world, position) = (&course.world, course.world.network().frame_at(middle).unwrap().position);
    assert!(position.y > 5.0 && (world.terrain.height_at(on_map(position)) - position.y).abs() < 0.5);
    assert_eq!(course.collision.ground(position).surface, Some(Surface::Dirt));
    let placed = world.scenery.props().find(|prop| prop.source == cone).unwrap();
    assert!(world.position_of(placed).distance(position) < 0.01);
}

#[test]
fn a_side_road_changes_the_main_road_only_at_its_junctions() {
    let mut level = ring();
    let before = world_of(&level);
    add_short_cut(&mut level);
    let after = world_of(&level);
    assert_eq!(before.road, after.road);
    for (piece, has_mouth) in [(0, false), (2, true), (5, false)] {
        let segments = || before.road.pieces()[piece].segments.clone();
        assert_eq!(road_mesh(&before, segments()) != road_mesh(&after, segments()), has_mouth);
        assert_eq!(road_mesh_key(&before, segments()) != road_mesh_key(&after, segments()), has_mouth);
    }
}

#[test]
fn an_edit_far_from_a_side_road_bakes_as_many_tiles_as_without_it() {
    let tiles_baked = |mut level: Level| {
        let mut builder = CourseBuilder::default();
        builder.build(&world_of(&level), &Cancel::default(), &|_| {}).unwrap();
        level.roads[0].points_mut().unwrap()[6].z_m += 5.0;
        builder.build(&world_of(&level), &Cancel::default(), &|_| {}).unwrap();
        builder.tiles_baked()
    };
    let mut with_pit_lane = ring();
    add_pit_lane(&mut with_pit_lane);
    assert_eq!(tiles_baked(with_pit_lane), tiles_baked(ring()));
}
