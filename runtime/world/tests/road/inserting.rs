use chicane_world::network::RoadPlace;
use chicane_world::network::edit::add_side_road;
use chicane_world::road::edit::{insert_point, remove_pieces};

use super::*;

const MOST_MOVED_M: f64 = 0.05;

/// Inserts points one after another at random places on a road, and describes each that moved anything too far.
fn faults_of_inserting(mut level: Level, road: usize, random: &mut Random) -> Vec<String> {
    let (mut faults, mut ids, id) = (Vec::new(), IdSource::seeded(random.bits()), level.roads[road].id);
    let mut before = world(&level);
    for round in 0..6 {
        let old = before.network().road(id).unwrap();
        let piece = &old.pieces()[random.below(old.pieces().len() - usize::from(!old.is_closed()))];
        let distance_m =
            piece.start_m + piece.length_m * [random.unit(), random.between(0.001, 0.03)][usize::from(round == 3)];
        let is_inserted = insert_point(&mut level, old, distance_m, &mut ids).is_some();
        assert!(is_inserted || piece.length_m < 2.0);
        level.validate().unwrap();

        let after = world(&level);
        let roads = before.network().roads().iter().zip(after.network().roads());
        let moved_m = roads.map(|(old, new)| edges_apart_m(&old.road, &new.road)).fold(0.0, f64::max);
        let place_of = |world: &World, id: Id| world.pose_of(world.level.objects.get(id).unwrap()).unwrap().position;
        let shifts_m =
            level.objects.iter().map(|prop| on_map(place_of(&before, prop.id) - place_of(&after, prop.id)).length());
        let shifted_m = shifts_m.fold(0.0, f64::max);
        if moved_m > MOST_MOVED_M || shifted_m > 2.0 * MOST_MOVED_M {
            faults.push(format!(
                "point {round} at {distance_m:.1} m moved a road {moved_m:.3} m, and a prop {shifted_m:.3} m"
            ));
        }
        before = after;
    }
    faults
}

#[track_caller]
fn assert_shape_is_kept(road: usize, make: impl Fn(&mut Random) -> Level) {
    let mut faults = Vec::new();
    for seed in 0..100 {
        let mut random = Random::new(&[seed]);
        let mut level = make(&mut random);
        line_with_billboards(&mut level);
        faults.extend(
            faults_of_inserting(level, road, &mut random).into_iter().map(|fault| format!("seed {seed}: {fault}")),
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn with_side_road(random: &mut Random) -> Level {
    let mut level = random_circuit(random, false);
    let world = world(&level);
    let [from, to] = [random.between(0.05, 0.2), random.between(0.45, 0.7)]
        .map(|share| RoadPlace::new(world.road.id(), share * world.road.length_m()));
    let [start, end] = [from, to].map(|place| world.road.frame_at(place.distance_m).map());
    let through = [start * 0.6 + end * 0.1, end * 0.6 + start * 0.1];
    let side = add_side_road(&mut level, world.network(), from, &through, Some(to), &mut IdSource::seeded(9)).unwrap();
    level.set_detail(&details::FAITHFUL, side, random.unit() < 0.5);
    level.change_point_form(level.roads[1].points()[1].id, |form| form.radius_m = [0.0, 60.0][random.below(2)]);
    level
}

#[test]
fn a_new_point_keeps_the_shape_of_a_stored_spline() {
    assert_shape_is_kept(0, |random| random_circuit(random, false));
}

#[test]
fn a_new_point_keeps_the_shape_of_a_faithful_spline() {
    assert_shape_is_kept(0, |random| faithful(random_circuit(random, false)));
}

#[test]
fn a_new_point_keeps_corners_straights_and_set_directions() {
    assert_shape_is_kept(0, |random| random_circuit(random, true));
    assert_shape_is_kept(0, |random| faithful(random_circuit(random, true)));
}

#[test]
fn a_new_point_keeps_the_shape_of_a_side_road() {
    assert_shape_is_kept(1, with_side_road);
}

#[test]
fn a_new_point_keeps_the_side_roads_that_meet_its_road() {
    assert_shape_is_kept(0, with_side_road);
}

#[test]
fn a_point_in_a_level_corner_makes_two_of_its_radius_and_needs_no_trim() {
    let mut level = oblong();
    let road = road_of(&level);
    let id = insert_point(&mut level, &road, road.pieces()[1].start_m + 20.0, &mut IdSource::seeded(2)).unwrap();
    assert_eq!((points(&mut level).len(), level.point_form(id).radius_m), (5, 120.0));
    assert!(!level.to_ron().contains("trim"));
}

#[test]
fn deleting_a_new_point_gives_back_the_road_without_its_trims() {
    let mut level = random_circuit(&mut Random::new(&[1]), false);
    let before = level.clone();
    let id = insert_point(&mut level, &road_of(&before), 700.0, &mut IdSource::seeded(2)).unwrap();
    let road = road_of(&level);
    remove_pieces(&mut level, &road, &[id].into());
    assert_eq!(level, before);
}
