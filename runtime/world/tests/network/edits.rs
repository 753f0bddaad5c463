//! Making, moving and removing side roads and their parents.

use std::collections::BTreeSet;

use chicane_formats::network::{End, Layout};
use chicane_formats::*;
use chicane_world::network::RoadPlace;
use chicane_world::network::edit::{self, EditError};
use chicane_world::road::edit::insert_point;
use glam::DVec3;

use crate::levels::*;

fn ends_of(level: &Level, road: Id) -> [DVec3; 2] {
    let road = world_of(level).network().road(road).unwrap().clone();
    [0.0, road.length_m()].map(|distance_m| road.frame_at(distance_m).position)
}

#[test]
fn a_junction_follows_its_parent_through_edits() {
    let mut level = ring();
    let cut = add_short_cut(&mut level);
    let before = ends_of(&level, cut);
    let (world, mut ids) = (world_of(&level), ids_for(&level));
    insert_point(&mut level, &world.road, 192.0, &mut ids).unwrap();
    insert_point(&mut level, world.network().road(cut).unwrap(), 120.0, &mut ids).unwrap();
    assert!(ends_of(&level, cut)[0].distance(before[0]) < 0.5);
    assert_eq!([0, 1].map(|road| level.roads[road].points().len()), [13, 6]);

    for point in level.roads[0].points_mut().unwrap() {
        point.y_m += 4.0;
    }
    assert!((ends_of(&level, cut)[1].y - 4.0).abs() < 1e-6);

    let (world, holder) = (world_of(&level), level.junction(cut, End::Leaves).unwrap().anchor.piece);
    assert_eq!(edit::remove_pieces(&mut level, world.network(), &BTreeSet::from([holder])), []);
    assert!(ends_of(&level, cut)[0].with_y(0.0).distance(before[0]) < 3.0);
}

#[test]
fn a_side_road_whose_parent_is_removed_stays_where_it_was_and_is_named() {
    let mut level = ring();
    let cut = add_short_cut(&mut level);
    let nested = add_side_road(&mut level, RoadPlace::new(cut, 120.0), &[[0.0, 20.0], [-40.0, -20.0]], None);
    let mut layout = Layout::new("Club");
    layout.via = vec![cut];
    level.set_layouts(vec![layout]);
    let (before, world) = (ends_of(&level, nested), world_of(&level));

    let mut without_cut = level.clone();
    assert_eq!(edit::remove_road(&mut without_cut, world.network(), cut), [nested]);
    assert!(ends_of(&without_cut, nested)[0].distance(before[0]) < 0.02);
    assert!(without_cut.roads.len() == 2 && without_cut.layouts()[0].via.is_empty());

    assert_eq!(edit::remove_road(&mut level, world.network(), world.road.id()), [cut]);
    assert!(world_of(&level).road.is_empty() && level.side_roads().len() == 2);
    assert!(course_of(&level).gates.is_empty());
}

#[test]
fn a_junction_whose_piece_was_taken_out_of_the_file_is_listed_as_lost() {
    let mut level = ring();
    let cut = add_short_cut(&mut level);
    let holder = level.junction(cut, End::Joins).unwrap().anchor.piece;
    level.roads[0].points_mut().unwrap().retain(|point| point.id != holder);
    assert_eq!(world_of(&level).network().lost_junctions(&level), [(cut, End::Joins)]);
}

#[test]
fn a_junction_slides_onto_any_road_but_its_own_branches() {
    let mut level = ring();
    let (cut, pit) = (add_short_cut(&mut level), add_pit_lane(&mut level));
    let world = world_of(&level);
    edit::slide_junction(&mut level, world.network(), cut, End::Joins, RoadPlace::new(pit, 20.0)).unwrap();
    assert_eq!([level.roads[1].id, level.roads[2].id], [pit, cut]);

    let (world, before) = (world_of(&level), level.clone());
    assert_eq!(world.network().get(cut).unwrap().joins.unwrap().parent.road, pit);
    let refusal = edit::slide_junction(&mut level, world.network(), pit, End::Leaves, RoadPlace::new(cut, 50.0));
    assert!(refusal == Err(EditError::Circular) && level == before);
}

#[test]
fn a_pit_lane_has_a_wall_a_limit_and_a_box_for_each_car_or_says_why_it_does_not_fit() {
    let mut level = ring();
    let pit = add_pit_lane(&mut level);
    let (world, mut ids) = (world_of(&level), ids_for(&level));
    let [from_m, to_m] = world.network().get(pit).unwrap().apart_m;
    assert!(world.pit_boxes(pit).iter().all(|pit_box| (from_m..to_m).contains(&pit_box.distance_m)));
    assert!(level.road_label(pit) == "Pit lane" && *level.detail(&details::SPEED_LIMIT_MPS, pit) > 0.0);
    let from = on_main(&level, 300.0);
    let refusal = edit::add_pit_lane(&mut level, world.network(), from, 100.0, Side::Left, &mut ids);
    assert_eq!(refusal, Err(EditError::TooShort));
}
