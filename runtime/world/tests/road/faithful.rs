use chicane_world::maths::{heading_of, wrap_angle};
use chicane_world::road::UNIT_CURVE_RADIUS_M;
use glam::DVec2;

use super::*;

/// How far a piece turns left and right in all, in degrees.
fn turning_deg(road: &Road, piece: usize) -> [f64; 2] {
    let turns_deg = road.segments()[road.pieces()[piece].segments.clone()]
        .iter()
        .map(|segment| (segment.curve * segment.length_m / UNIT_CURVE_RADIUS_M).to_degrees());
    [-1.0, 1.0].map(|way| turns_deg.clone().map(|turn_deg| (turn_deg * way).max(0.0)).sum())
}

#[test]
fn a_long_straight_into_a_hairpin_neither_bows_nor_flicks() {
    let places = [(0.0, 0.0), (0.0, -900.0), (25.0, -925.0), (50.0, -900.0), (50.0, -300.0)];
    let road = road_of(&faithful(level_of(&places, false)));
    let straight = &road.segments()[road.pieces()[0].segments.clone()];
    assert!(straight.iter().all(|segment| segment.near.position.x.abs() < 0.01));
    assert!(road.segments().iter().all(|segment| segment.curve > -1e-6));
    assert_near(road.turns()[0].radius_m, 25.0, 0.5);
}

#[test]
fn a_faithful_road_never_bends_against_its_points() {
    let mut faults = Vec::new();
    for seed in 0..400 {
        let (mut random, mut heading_rad) = (Random::new(&[seed]), 0.0);
        let mut places = vec![DVec2::ZERO];
        for _ in 0..8 {
            heading_rad +=
                [0.0, random.between(-0.2, 0.2), random.between(-1.5, 1.5), random.between(0.0, 1.5)][random.below(4)];
            let length_m = [random.between(20.0, 80.0), random.between(80.0, 900.0)][random.below(2)];
            places.push(places[places.len() - 1] + forward(heading_rad) * length_m);
        }
        let road = road_of(&faithful(level_of(&places.iter().map(|&map| map.into()).collect::<Vec<_>>(), false)));
        let turn_at = |point: usize| match places.get(point.wrapping_sub(1)).zip(places.get(point + 1)) {
            Some((&before, &after)) => {
                wrap_angle(heading_of(after - places[point]) - heading_of(places[point] - before))
            }
            None => 0.0,
        };
        for piece in 0..8 {
            for (way, turned_deg) in [-1.0, 1.0].into_iter().zip(turning_deg(&road, piece)) {
                let is_asked = [piece, piece + 1].iter().any(|point| turn_at(*point) * way > 1e-9);
                if !is_asked && turned_deg > 0.05 {
                    faults.push(format!("seed {seed}, piece {piece}: {turned_deg:.2}°"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} pieces bend the wrong way: {faults:#?}", faults.len());
}

#[test]
fn a_stored_level_keeps_the_curve_that_it_had() {
    for seed in 0..10 {
        let level = reread(&random_circuit(&mut Random::new(&[seed]), false));
        assert!(level.to_ron().contains("version: 1"));
        assert_eq!(road_of(&level).segments(), Road::of_plan(&level.roads[0]).segments());
    }
}
