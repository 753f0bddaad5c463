//! A level's world in each of its layouts.

use chicane_formats::network::Layout;
use chicane_formats::*;
use chicane_world::course::Course;
use chicane_world::maths::forward;
use chicane_world::network::RoadPlace;

use crate::levels::*;

/// A ring with a short cut and a pit lane, and a layout named "Club" that `shape` is given those two for.
fn club(shape: impl FnOnce(&mut Layout, [Id; 2])) -> (Level, [Id; 2]) {
    let mut level = ring();
    let roads = [add_short_cut(&mut level), add_pit_lane(&mut level)];
    let mut layout = Layout::new("Club");
    shape(&mut layout, roads);
    level.set_layouts(vec![layout]);
    (level, roads)
}

fn can_reach(course: &Course, place: RoadPlace) -> bool {
    let island =
        |position| course.navmesh.polygons[course.navmesh.locate(position, 1.0).unwrap().polygon as usize].island;
    island(course.gates[0].position) == island(course.world.network().built().frame_at(place).unwrap().position)
}

#[test]
fn barriers_shut_what_a_layout_closes_and_nothing_else() {
    for (takes_cut, opens_pit) in [(false, false), (true, false), (true, true)] {
        let (level, [cut, pit]) = club(|layout, [cut, pit]| {
            layout.via.extend(takes_cut.then_some(cut));
            layout.open.extend(opens_pit.then_some(pit));
        });
        let course = course_of(&level.in_layout("Club").unwrap());
        assert!(keeps_to_its_road(&course), "{:?}", course.route.breaks);
        assert_eq!(can_reach(&course, RoadPlace::new(cut, 150.0)), takes_cut);
        assert_eq!(can_reach(&course, on_main(&level, 450.0)), !takes_cut);
        assert_eq!(can_reach(&course, RoadPlace::new(pit, 140.0)), opens_pit);
        assert_eq!(course.world.network().way_via(&[pit]).is_some(), opens_pit);
    }
}

#[test]
fn a_reverse_layout_turns_the_race_round_and_moves_nothing() {
    let (mut level, [_, pit]) = club(|layout, [_, pit]| (layout.reverse, layout.open) = (true, vec![pit]));
    let beside = on_main(&level, 430.0);
    let rock = put(&mut level, Kind::Prop(Prop { asset: "rock".into() }), beside, 2.0);
    for (order, distance_m) in [(1, 300.0), (2, 600.0)] {
        let place = on_main(&level, distance_m);
        put(&mut level, Kind::Checkpoint(Checkpoint { order, width_m: 12.0, ..Checkpoint::default() }), place, 0.0);
    }
    let (usual, course) = (world_of(&level), course_of(&level.in_layout("Club").unwrap()));
    let reverse = &course.world;
    assert!(keeps_to_its_road(&course) && course.route.length_m < usual.road.length_m());
    assert!(forward(course.grid[0].heading_rad).x < -0.9 && course.grid[0].position.x > 0.0);
    assert!(course.gates.is_sorted_by_key(|gate| gate.road_distance_m) && course.gates.iter().all(|gate| gate.one_way));

    let rock = level.objects.get(rock).unwrap();
    assert_eq!(usual.pose_of(rock), reverse.pose_of(rock));
    let mut pieces = reverse.road.pieces().iter().enumerate();
    let (piece, prop) =
        pieces.find_map(|(index, piece)| Some((piece, reverse.scenery.on_piece(index).first()?))).unwrap();
    let distance_m = piece.start_m + piece.length_m * prop.along;
    assert!((distance_m - (usual.road.length_m() - 430.0)).abs() < 0.01 && prop.offset == -2.0);

    let (boxes, turned) = (usual.pit_boxes(pit), reverse.pit_boxes(pit));
    assert!(boxes.len() == 8 && boxes[0].pose.position.distance(turned[7].pose.position) < 0.01);
    assert_eq!(course.stand_in_gates(pit).len(), 1);
}

#[test]
fn a_layout_has_its_own_start_which_must_be_on_its_lap() {
    let (mut level, [cut, _]) = club(|layout, [cut, _]| layout.via = vec![cut]);
    let mut started_at = |place: RoadPlace| {
        let mut layouts = level.layouts().to_vec();
        layouts[0].start = world_of(&level).network().anchor_at(place);
        level.set_layouts(layouts);
        world_of(&level).in_layout("Club")
    };
    let world = started_at(RoadPlace::new(cut, 150.0)).unwrap();
    let wanted = world.network().built().frame_at(RoadPlace::new(cut, 150.0)).unwrap().position;
    assert!(Course::build(&world).gates[0].position.distance(wanted) < 0.1);
    assert!(world.network() == world_of(&world.level).network());

    let refusal = started_at(RoadPlace::new(world.road.id(), 450.0)).err().unwrap();
    assert_eq!(refusal.to_string(), "the layout \"Club\" can't be driven: its start is not on its lap");
    assert!(world_of(&level.in_layout("Club").unwrap()).network().layout_fault().is_some());
    assert!(world.in_layout("Oval").err().unwrap().to_string().contains("the level has \"Club\""));
}
