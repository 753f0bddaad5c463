//! Places, progress, gates and routes.

use chicane_formats::network::Role;
use chicane_formats::*;
use chicane_world::Cancel;
use chicane_world::network::RoadPlace;

use crate::levels::*;

#[test]
fn the_route_keeps_to_the_main_road_and_a_short_cut_has_a_shorter_one_of_its_own() {
    let mut level = ring();
    let plain_m = course_of(&level).route.length_m;
    let cut = add_short_cut(&mut level);
    let course = course_of(&level);
    assert!(keeps_to_its_road(&course) && (course.route.length_m - plain_m).abs() < 3.0);
    let short = course.along(&course.world.network().way_via(&[cut]).unwrap(), &Cancel::default()).unwrap();
    assert!(keeps_to_its_road(&short) && short.route.length_m < plain_m - 100.0);
}

#[test]
fn automatic_gates_lie_where_all_ways_pass_and_a_placed_one_is_reported_as_missed() {
    let mut level = ring();
    let cut = add_short_cut(&mut level);
    let course = course_of(&level);
    assert!(course.gates.len() >= 3);
    assert!(course.gates.iter().all(|gate| !(200.0..700.0).contains(&gate.road_distance_m)));
    assert!(course.stand_in_gates(cut).is_empty());

    let bypassed = on_main(&level, 450.0);
    let missed = put(&mut level, Kind::Checkpoint(Checkpoint::default()), bypassed, 0.0);
    let on_the_cut = put(&mut level, Kind::Checkpoint(Checkpoint::default()), RoadPlace::new(cut, 150.0), 0.0);
    let course = course_of(&level);
    assert_eq!(course.checkpoints_missed_by(cut), [missed]);
    assert!(course.gates.iter().all(|gate| gate.source != Some(on_the_cut)));
}

#[test]
fn the_lap_line_is_carried_on_across_a_pit_lane() {
    let mut level = ring();
    let pit = add_pit_lane(&mut level);
    let course = course_of(&level);
    let [(0, line)] = course.stand_in_gates(pit)[..] else { panic!("{:?}", course.stand_in_gates(pit)) };
    assert!(line.position.x.abs() < 0.1 && line.position.z < -160.0, "{line:?}");
    let segments = course.world.network().road(pit).unwrap().segments();
    let crossings = segments.windows(2).filter(|pair| line.is_crossed(pair[0].near.position, pair[1].near.position));
    assert_eq!(crossings.count(), 1);
}

#[test]
fn a_car_changes_road_only_at_a_junction_and_its_progress_never_jumps() {
    let mut level = ring();
    let roads = [add_short_cut(&mut level), add_pit_lane(&mut level)];
    let course = course_of(&level);
    let network = course.world.network();
    let driven = network.flatten(&network.way_via(&roads).unwrap());
    let mut place = course.place_of(driven.frame_at(0.0).position).unwrap();
    let mut taken = vec![place.road];
    for segment in driven.segments().iter().skip(1) {
        let next = course.follow(segment.near.position, place);
        let gained_m = network.progress_m(next).unwrap() - network.progress_m(place).unwrap();
        assert!((-2.0..4.0).contains(&gained_m), "{gained_m} m from {place:?} to {next:?}");
        place = next;
        taken.push(place.road);
    }
    taken.dedup();
    let main = level.roads[0].id;
    assert_eq!(taken, [roads[1], main, roads[0], main, roads[1]]);
}

#[test]
fn a_road_crosses_another_on_the_level_or_passes_over_it() {
    for (height_m, is_level) in [(1.0, true), (9.0, false)] {
        let mut level = straight();
        let (from, to) = (on_main(&level, 50.0), on_main(&level, 550.0));
        let side = add_side_road(&mut level, from, &[[50.0, -200.0], [0.0, -300.0], [-50.0, -400.0]], Some(to));
        level.roads[1].points_mut().unwrap()[2].y_m = height_m;
        let course = course_of(&level);
        let (network, crossing) = (course.world.network(), on_main(&level, 300.0));
        assert_eq!(network.open_edges(on_main(&level, 312.0)).contains(&true), is_level);
        let road = network.road(side).unwrap();
        let over = road.frame_at(road.length_m() / 2.0).position;
        assert!((over.y - if is_level { 0.0 } else { height_m }).abs() < 0.01, "{over}");
        assert_eq!(course.follow(over, RoadPlace::new(side, road.length_m() / 2.0)).road, side);
        assert_eq!(course.follow(over.with_y(0.0), crossing).road, crossing.road);
        assert!(keeps_to_its_road(&course));
        assert!(keeps_to_its_road(&course.side_route(side, &Cancel::default()).unwrap().unwrap().course));
    }
}

#[test]
fn a_branch_of_an_open_road_has_its_own_finish_and_a_service_road_is_on_no_way() {
    let mut level = straight();
    let from = on_main(&level, 200.0);
    let branch = add_side_road(&mut level, from, &[[40.0, -350.0], [150.0, -500.0]], None);
    let course = course_of(&level);
    let run = course.along(&course.world.network().way_via(&[branch]).unwrap(), &Cancel::default()).unwrap();
    assert!(keeps_to_its_road(&run) && run.gates.last().unwrap().position.x > 140.0);

    level.set_detail(&details::ROLE, branch, Role::Scenery);
    assert_eq!(world_of(&level).network().side_ways().count(), 0);
}

#[test]
fn two_roads_that_bypass_each_others_junctions_make_no_way() {
    let mut level = ring();
    let cut = add_short_cut(&mut level);
    let (from, to) = (on_main(&level, 400.0), on_main(&level, 550.0));
    let outer = add_side_road(&mut level, from, &[[0.0, 180.0]], Some(to));
    let world = world_of(&level);
    assert!(world.network().way_via(&[outer]).is_some() && world.network().way_via(&[cut, outer]).is_none());
}
