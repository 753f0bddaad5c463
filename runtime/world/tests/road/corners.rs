use std::f64::consts::{FRAC_PI_2, TAU};

use chicane_world::road::UNIT_CURVE_RADIUS_M;
use glam::DVec2;

use super::*;

/// That of the circle through three places of the centre line, round a distance.
fn measured_radius_m(road: &Road, distance_m: f64) -> f64 {
    let middle = road.index_at(distance_m) + road.segments().len();
    let [a, b, c] =
        [middle - 5, middle, middle + 5].map(|index| road.segments()[index % road.segments().len()].near.map());
    a.distance(b) * b.distance(c) * c.distance(a) / (2.0 * (b - a).perp_dot(c - a).abs())
}

#[test]
fn a_polygon_with_radii_has_true_arcs_true_straights_and_its_exact_length() {
    let (level, radii_m) = (oblong(), [25.0, 120.0, 60.0, 200.0]);
    let road = road_of(&level);
    let sum_m: f64 = radii_m.iter().sum();
    assert_near(road.length_m(), 2_600.0 - 2.0 * sum_m + FRAC_PI_2 * sum_m, 0.001);
    for (index, side_m) in [900.0, 400.0, 900.0, 400.0].into_iter().enumerate() {
        let piece = &road.pieces()[index];
        assert_near(measured_radius_m(&road, piece.start_m), radii_m[index], 0.001);
        assert_near(road.straight_m(piece.id).unwrap(), side_m - radii_m[index] - radii_m[(index + 1) % 4], 0.001);
    }
    let on_top = road.segments().iter().filter(|segment| (25.0..780.0).contains(&segment.near.position.x));
    assert!(on_top.map(|segment| segment.near.position.z).filter(|z_m| *z_m < 200.0).all(|z_m| z_m.abs() < 1e-6));
}

#[test]
fn an_eased_corner_tightens_evenly_to_its_radius_and_still_meets_both_straights() {
    let mut level = polygon(&[(0.0, 400.0, 0.0), (0.0, 0.0, 80.0), (400.0, 0.0, 0.0)], false);
    let id = id_of(&level, 1);
    level.change_point_form(id, |form| form.eases_m = [60.0, 30.0]);
    let road = road_of(&level);
    let (corner, start_m) = (road.corner(id).unwrap(), road.straight_m(id_of(&level, 0)).unwrap());
    assert_near(corner.length_m(), 80.0 * FRAC_PI_2 + 45.0, 1e-9);
    for (index, segment) in road.segments().iter().enumerate() {
        let along_m = segment.distance_m + segment.length_m / 2.0 - start_m;
        let share = (along_m / 60.0).min((corner.length_m() - along_m) / 30.0).clamp(0.0, 1.0);
        assert_near(segment.curve / UNIT_CURVE_RADIUS_M, share / 80.0, 1e-4);
        // A gap where two parts meet would show as a segment of another length.
        assert_near(segment.near.map().distance(road.far(index).map()), segment.length_m, 1e-4);
    }
    assert!(corner.at(0.0).0.x.abs() < 1e-9 && corner.at(corner.length_m()).0.y.abs() < 1e-9);
}

#[test]
fn corners_that_do_not_fit_share_their_straight_and_say_so() {
    let level = polygon(&[(0.0, 500.0, 0.0), (0.0, 0.0, 150.0), (100.0, 0.0, 50.0), (100.0, 500.0, 0.0)], false);
    let road = road_of(&level);
    for (index, built_m, asked_m) in [(1, 75.0, 150.0), (2, 25.0, 50.0)] {
        let corner = road.corner(id_of(&level, index)).unwrap();
        assert_near(corner.radius_m(), built_m, 1e-6);
        assert_eq!(corner.unmet_radius_m(), Some(asked_m));
    }
}

#[test]
fn a_set_direction_is_the_roads_at_that_point() {
    let mut level = level_of(&[(0.0, 0.0), (0.0, -200.0), (0.0, -400.0)], false);
    level.change_point_form(id_of(&level, 1), |form| form.heading_deg = Some(20.0));
    let road = road_of(&level);
    let frame = road.frame_at(road.pieces()[1].start_m);
    assert_near(frame.heading_rad.to_degrees(), 20.0, 1e-6);
    assert!(frame.map().distance(DVec2::new(0.0, -200.0)) < 1e-6);
}

#[test]
fn any_mix_of_corners_straights_and_directions_is_one_unbroken_road_that_a_file_keeps() {
    for seed in 0..60 {
        let level = random_circuit(&mut Random::new(&[seed]), true);
        let level = if seed % 2 == 0 { faithful(level) } else { level };
        let road = road_of(&level);
        for (index, segment) in road.segments().iter().enumerate() {
            let step = road.far(index).map() - segment.near.map();
            assert!((step.length() - segment.length_m).abs() < 0.01, "seed {seed} has a gap at {index}");
            assert!(step.normalize().dot(segment.near.forward()) > 0.98, "seed {seed} has a kink at {index}");
        }
        assert_eq!(road_of(&reread(&level)), road);
    }
}

#[test]
fn corners_on_stacked_and_doubled_back_points_give_a_finite_road() {
    for seed in 0..300 {
        let mut random = Random::new(&[seed]);
        let (step_m, count) = ([1e-9, 0.011, 1.0, 90.0][random.below(4)], random.below(7));
        let mut spot = |_| {
            (random.below(3) as f64 * step_m, random.below(3) as f64 * step_m, [0.0, 1e-6, 30.0, 2e4][random.below(4)])
        };
        let level = faithful(polygon(&(0..count).map(&mut spot).collect::<Vec<_>>(), seed % 2 == 0));
        for segment in road_of(&level).segments() {
            assert!(
                segment.near.edges().iter().all(|edge| edge.is_finite()) && segment.curve.is_finite(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn turns_are_counted_from_the_start_with_their_names_and_camber() {
    let mut level = oblong();
    level.set_detail(&details::PIECE_NAME, id_of(&level, 2), "Quarry".to_owned());
    points(&mut level)[1].bank_deg = -4.0;
    let road = road_of(&level);
    let turns = road.turns();
    assert_eq!(turns.iter().map(|turn| turn.radius_m.round()).collect::<Vec<_>>(), [120.0, 60.0, 200.0, 25.0]);
    assert_near(turns.iter().map(|turn| turn.turn_deg).sum(), TAU.to_degrees(), 1.0);
    assert_eq!(turns.iter().map(|turn| turn.name(&level, &road)).collect::<Vec<_>>(), ["", "Quarry", "", ""]);
    assert_eq!(turns.iter().map(|turn| turn.is_off_camber(&road)).collect::<Vec<_>>(), [true, false, false, false]);
}

#[test]
fn a_corner_holds_its_bank_all_the_way_round() {
    let mut level = oblong();
    points(&mut level)[1].bank_deg = 8.0;
    let road = road_of(&level);
    for segment in road.segments().iter().filter(|segment| (segment.curve - UNIT_CURVE_RADIUS_M / 120.0).abs() < 1e-6) {
        assert_near(segment.near.bank_rad.to_degrees(), 8.0, 1e-9);
    }
    assert!(road.segments().windows(2).all(|pair| (pair[1].near.bank_rad - pair[0].near.bank_rad).abs() < 0.002));
}

#[test]
fn each_corner_is_listed_with_the_piece_that_starts_in_its_middle() {
    let level = oblong();
    let listed: Vec<_> = road_of(&level).corners().map(|(piece, corner)| (piece.id, corner.radius_m())).collect();
    let expected =
        [25.0, 120.0, 60.0, 200.0].into_iter().enumerate().map(|(at, radius_m)| (id_of(&level, at), radius_m));
    assert_eq!(listed, expected.collect::<Vec<_>>());
}

#[test]
fn banked_stretches_hold_just_the_segments_that_lean_enough_to_either_side() {
    let (mut level, least_rad) = (oblong(), 2.0_f64.to_radians());
    assert!(road_of(&level).banked_stretches_m(least_rad).is_empty());
    points(&mut level)[1].bank_deg = 8.0;
    points(&mut level)[3].bank_deg = -5.0;
    let road = road_of(&level);
    let stretches_m = road.banked_stretches_m(least_rad);
    assert_eq!(stretches_m.len(), 2);
    for segment in road.segments() {
        let middle_m = segment.distance_m + segment.length_m / 2.0;
        let is_held = stretches_m.iter().any(|[start_m, length_m]| (*start_m..start_m + length_m).contains(&middle_m));
        assert_eq!(is_held, segment.near.bank_rad.abs() >= least_rad, "{middle_m}");
    }
}
