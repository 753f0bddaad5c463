use std::collections::BTreeSet;

use chicane_world::maths::wrap_angle;
use chicane_world::network::RoadPlace;
use chicane_world::network::edit::add_side_road;
use chicane_world::road::edit::insert_point;
use chicane_world::road::reshape::{self, Figure, ReshapeError, Stamp};

use super::*;

fn all_points(level: &Level) -> Vec<Id> {
    level.roads[0].piece_ids().collect()
}

/// North for 600 m, wobbling on the map and in height.
fn wobbly() -> Level {
    let places: Vec<(f64, f64)> = (0..13).map(|step| (f64::from(step % 2) * 6.0, -50.0 * f64::from(step))).collect();
    let mut level = level_of(&places, false);
    for (step, point) in points(&mut level).iter_mut().enumerate() {
        point.y_m = step as f64 + (step % 2) as f64 * 3.0;
    }
    level
}

/// Makes an edit that needs the level's road.
fn edited<R>(level: &mut Level, edit: impl FnOnce(&mut Level, &Road) -> R) -> R {
    let road = road_of(level);
    edit(level, &road)
}

#[test]
fn a_typed_figure_is_what_the_road_then_has() {
    for closed in [false, true] {
        for (figure, value) in
            [(Figure::Length, 640.0), (Figure::Angle, 70.0), (Figure::Heading, 170.0), (Figure::Grade, -4.0)]
        {
            let mut level = oblong();
            level.roads[0].closed = closed;
            let id = id_of(&level, 1);
            edited(&mut level, |level, road| figure.set(level, road, id, value));
            assert_near(figure.of(&level, &road_of(&level), id).unwrap(), value, 0.002);
        }
    }
}

#[test]
fn a_stretch_of_a_loop_is_the_short_way_round() {
    let level = oblong();
    assert_eq!(
        reshape::stretch_of(&road_of(&level), &BTreeSet::from([0, 3])),
        [3, 0].map(|point| id_of(&level, point))
    );
}

#[test]
fn straightening_leaves_one_true_straight() {
    let (mut level, stretch) = (wobbly(), all_points(&wobbly()));
    edited(&mut level, |level, road| reshape::straighten(level, road, &stretch[2..9]));
    let road = road_of(&level);
    let straight = &road.segments()[road.pieces()[2].segments.start..road.pieces()[8].segments.start];
    assert!(straight.iter().all(|segment| segment.near.position.x.abs() < 1e-6));
    assert_eq!(points(&mut level)[1].x_m, 6.0);
}

#[test]
fn smoothing_takes_out_a_wobble_and_leaves_a_bend() {
    let bending = |level: &Level| road_of(level).segments().iter().map(|segment| segment.curve.abs()).sum::<f64>();
    let mut level = wobbly();
    edited(&mut level, |level, road| reshape::smooth(level, road, &all_points(level)));
    assert!(bending(&level) < bending(&wobbly()) / 4.0);

    let arc: Vec<(f64, f64)> = (0..13).map(|step| (forward(f64::from(step) / 4.0) * 100.0).into()).collect();
    let mut level = level_of(&arc, false);
    edited(&mut level, |level, road| reshape::smooth(level, road, &all_points(level)));
    assert!(road_of(&level).segments().iter().all(|segment| (segment.near.map().length() - 100.0).abs() < 2.0));
}

#[test]
fn an_evened_grade_is_the_same_all_along() {
    let mut level = wobbly();
    edited(&mut level, |level, road| reshape::even_out_grade(level, road, &all_points(level)));
    let road = road_of(&level);
    for segment in road.segments() {
        assert_near(segment.near.position.y, 12.0 * segment.distance_m / road.length_m(), 0.01);
    }
}

#[test]
fn bank_follows_curvature_and_leaves_long_straights_level() {
    let mut level = oblong();
    edited(&mut level, |level, road| {
        reshape::bank_by_curvature(level, road, &all_points(level), 12.0, &mut IdSource::seeded(2))
    });
    let road = road_of(&level);
    for (turn, bank_deg) in road.turns().iter().zip([2.5, 5.0, 1.5, 12.0]) {
        assert_near(turn.camber_deg(&road), bank_deg, 0.05);
    }
    assert!((100..700).all(|distance_m| road.frame_at(distance_m.into()).bank_rad.abs() < 1e-9));
    assert_near(road.length_m(), road_of(&oblong()).length_m(), 0.01);
}

#[test]
fn a_mirrored_road_turns_the_other_way_by_as_much() {
    for seed in 0..10 {
        let mut level = random_circuit(&mut Random::new(&[seed]), true);
        edited(&mut level, |level, road| insert_point(level, road, 333.0, &mut IdSource::seeded(2)));
        let before = road_of(&level);
        reshape::mirror(&mut level, &before, &before.pieces().iter().map(|piece| piece.id).collect::<Vec<_>>());
        let after = road_of(&level);
        for segment in before.segments() {
            let (was, is) = (segment.near, after.frame_at(segment.distance_m));
            let [turned_rad, mirrored_rad] =
                [(was, &before), (is, &after)].map(|(frame, road)| frame.heading_rad - road.frame_at(0.0).heading_rad);
            assert_near(wrap_angle(turned_rad + mirrored_rad), 0.0, 0.01);
            assert_near(is.left_m, was.right_m, 0.01);
            assert_near(is.bank_rad, -was.bank_rad, 0.001);
        }
    }
}

#[test]
fn a_scaled_lap_has_the_length_asked_for_and_its_old_shape() {
    let mut level = oblong();
    let scale = 3_500.0 / road_of(&level).length_m();
    edited(&mut level, |level, road| reshape::scale_to_length(level, road, 3_500.0)).unwrap();
    assert_near(road_of(&level).length_m(), 3_500.0, 0.05);
    assert_near(level.point_form(id_of(&level, 1)).radius_m, 120.0 * scale, 0.01);
}

#[test]
fn moving_some_points_reaches_a_length_with_every_radius_kept() {
    let mut level = oblong();
    let moved = BTreeSet::from([2, 3].map(|point| id_of(&level, point)));
    edited(&mut level, |level, road| reshape::stretch_to_length(level, road, &moved, 3_500.0)).unwrap();
    let road = road_of(&level);
    assert_near(road.length_m(), 3_500.0, 0.05);
    assert_near(road.straight_m(id_of(&level, 0)).unwrap(), 755.0, 0.1);

    let before = level.clone();
    let refusal = reshape::stretch_to_length(&mut level, &road, &moved, 500.0);
    assert!(matches!(refusal, Err(ReshapeError::OutOfReach(_))) && level == before);
}

#[test]
fn a_reversed_lap_leaves_every_road_and_prop_where_it_stood() {
    for seed in 0..20 {
        let mut level = faithful(random_circuit(&mut Random::new(&[seed]), true));
        edited(&mut level, |level, road| insert_point(level, road, 333.0, &mut IdSource::seeded(2)));
        let built = world(&level);
        let [from, to] = [0.1, 0.6].map(|share| RoadPlace::new(built.road.id(), share * built.road.length_m()));
        add_side_road(&mut level, built.network(), from, &[glam::DVec2::ZERO], Some(to), &mut IdSource::seeded(9))
            .unwrap();
        line_with_billboards(&mut level);
        let before = world(&level);
        reshape::reverse(&mut level, &before.road).unwrap();
        level.validate().unwrap();

        let after = world(&level);
        for (old, new) in before.network().roads().iter().zip(after.network().roads()) {
            for segment in old.road.segments() {
                let [right, left] = new.road.frame_at(new.road.length_m() - segment.distance_m).edges();
                let [old_left, old_right] = segment.near.edges();
                let gap_m = left.distance(old_left).max(right.distance(old_right));
                assert!(gap_m < 0.1, "seed {seed}: {gap_m} m at {} m along {:?}", segment.distance_m, old.role);
            }
        }
        for object in before.level.objects.iter() {
            let (was, is) =
                (before.pose_of(object).unwrap(), after.pose_of(level.objects.get(object.id).unwrap()).unwrap());
            assert!(on_map(was.position - is.position).length() < 0.05, "seed {seed}");
            assert_near(wrap_angle(was.heading_rad - is.heading_rad), 0.0, 0.01);
        }
    }
}

#[test]
fn every_stamp_fits_its_radii_and_leaves_the_rest_of_the_lap_alone() {
    for stamp in [Stamp::Hairpin, Stamp::Chicane, Stamp::Esses] {
        for (mut level, distance_m) in [(oblong(), 500.0), (level_of(&[(0.0, 0.0), (0.0, -900.0)], false), 901.0)] {
            let before = road_of(&level);
            let corners = stamp.apply(&mut level, &before, distance_m, true, &mut IdSource::seeded(2)).unwrap();
            let road = road_of(&level);
            assert!(corners.iter().all(|id| road.corner(*id).unwrap().unmet_radius_m().is_none()), "{stamp:?}");
            assert!(road.corner(corners[0]).unwrap().turn_rad() < 0.0);
            assert!(road.frame_at(200.0).position.distance(before.frame_at(200.0).position) < 0.001);
        }
    }
}

#[test]
fn a_stamp_says_how_much_room_it_needs() {
    let mut level = wobbly();
    let refusal =
        edited(&mut level, |level, road| Stamp::Esses.apply(level, road, 70.0, false, &mut IdSource::seeded(2)));
    assert_eq!(refusal.unwrap_err().to_string(), "it needs a piece at least 284 m long");
    assert_eq!(level, wobbly());
}
