use chicane_formats::Level;
use chicane_game::{Contact, EventKind, Input, Setup};

use crate::levels::{Run, highway, road};

const FIVE_MINUTES: u32 = 5 * 60 * 60;

/// Plays, and fails if any two cars anywhere on the road ever touch, or if one steers twice in two seconds.
fn play_watching_traffic(level: &Level, seed: u64, ticks: u32, input: Option<Input>) -> (Run, usize) {
    let mut run = Run::with(level, &Setup { seed, ..Setup::default() });
    let lap_m = run.venue.world.road.length_m();
    let mut last_moves = vec![None; run.arcade().traffic().cars().len()];
    let mut moves = 0;
    for tick in 0..ticks {
        let cars = run.play(1, input).arcade().traffic().cars();
        for (index, car) in cars.iter().enumerate() {
            let ahead = cars[index + 1..].iter().chain(&cars[..index]);
            for other in ahead.take_while(|other| (other.distance_m - car.distance_m).rem_euclid(lap_m) < car.length_m)
            {
                let apart = (other.lateral_m - car.lateral_m).abs() >= car.half_width_m + other.half_width_m;
                assert!(apart, "tick {tick}: {car:?} touches {other:?}");
            }
            if car.aim_m != car.lateral_m
                && let Some((last_tick, aim_m)) = last_moves[usize::from(car.number)].replace((tick, car.aim_m))
                && aim_m != car.aim_m
            {
                assert!(tick - last_tick >= 120, "tick {tick}: {car:?} weaves");
                moves += 1;
            }
        }
    }
    (run, moves)
}

#[test]
fn in_five_minutes_200_cars_pass_each_other_and_never_touch_or_weave() {
    let (run, moves) = play_watching_traffic(&highway(), 0, FIVE_MINUTES, None);
    let cars = run.arcade().traffic().cars();
    assert_eq!(cars.len(), 200);
    assert!(moves > 1_000, "only {moves} passes");
    let mean_mps = cars.iter().map(|car| car.speed_mps).sum::<f64>() / 200.0;
    assert!(mean_mps > 22.0, "traffic has jammed at {mean_mps} m/s");
}

#[test]
fn cars_queue_without_touching_where_the_road_narrows_and_the_player_has_stopped() {
    let mut level = road(&[(300, 0.0), (300, 0.0), (300, 0.0)]);
    for section in level.roads[0].sections_mut().unwrap().iter_mut().step_by(2) {
        (section.left_m, section.right_m) = (2.0, 2.0);
    }
    level.settings_mut().traffic.cars = 60;
    let (run, _) = play_watching_traffic(&level, 3, 7_200, Some(Input::default()));
    assert!(run.arcade().traffic().cars().iter().filter(|car| car.speed_mps < 0.1).count() > 30);
}

#[test]
fn a_short_road_gets_only_the_cars_that_fit() {
    let mut level = road(&[(200, 0.0)]);
    level.settings_mut().traffic.cars = 5_000;
    assert_eq!(play_watching_traffic(&level, 1, 1_200, None).0.arcade().traffic().cars().len(), 10);
}

#[test]
fn the_autopilot_makes_its_way_through_traffic_with_hardly_a_touch() {
    for seed in 0..3 {
        let mut run = Run::with(&highway(), &Setup { seed, ..Setup::default() });
        let laps = run.play(FIVE_MINUTES, None).car().laps.to_vec();
        let (hits, excursions) = (run.count(EventKind::Hit(Contact::Car)), run.count(EventKind::OffRoad));
        assert!(laps.len() >= 2 && hits + excursions <= 3, "seed {seed}: {hits} hits, {excursions} off, {laps:?}");
    }
}
