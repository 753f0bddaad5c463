//! The figures of the program that the arcade game follows.

use chicane_formats::{Level, Section};
use chicane_game::{Input, TICK_S};

use crate::levels::{Run, level_of, venue};

fn rows<const COLUMNS: usize>(name: &str) -> Vec<[f64; COLUMNS]> {
    let path = format!("{}/arcade/{name}", std::env::var("CHICANE_REFERENCE").unwrap());
    let records = csv::Reader::from_path(path).unwrap().into_records().map(Result::unwrap);
    records.map(|record| std::array::from_fn(|column| record[column].parse().unwrap())).collect()
}

fn reference_level() -> Level {
    level_of(rows("sections.csv").into_iter().map(|[enter, hold, leave, curve, hill_m]| Section {
        enter: enter as u32,
        hold: hold as u32,
        leave: leave as u32,
        curve,
        hill_m,
        ..Section::default()
    }))
}

fn follow_drive(name: &str) -> Run {
    let mut run = Run::new(&reference_level());
    for [tick, throttle, brake, steer, distance_m, offset, speed_mps] in rows(name) {
        let car = run.play(1, Some(Input::new(throttle, brake, steer))).car();
        assert!((car.distance_m - distance_m).abs() <= 0.01, "tick {tick}: at {} m, not {distance_m}", car.distance_m);
        assert!((car.offset - offset).abs() <= 0.001, "tick {tick}: offset {}, not {offset}", car.offset);
        assert!((car.speed_mps - speed_mps).abs() <= 0.01, "tick {tick}: {} m/s, not {speed_mps}", car.speed_mps);
    }
    run
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_road_has_the_reference_curves_and_heights() {
    let (road, expected) = (venue(&reference_level()).world.road.clone(), rows("segments.csv"));
    assert_eq!(road.segments().len(), expected.len());
    for (index, [_, curve, far_height_m]) in expected.into_iter().enumerate() {
        assert!((road.segments()[index].curve - curve).abs() <= 0.001, "curve of segment {index}");
        assert!((road.far(index).position.y - far_height_m).abs() <= 0.001, "height of segment {index}");
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_reference_lap_is_followed_tick_by_tick_and_takes_its_time() {
    let run = follow_drive("drive-lap.csv");
    let laps = run.car().laps;
    assert_eq!(laps.len(), 1);
    assert!((laps[0].time_s - 113.95).abs() < TICK_S, "{laps:?}");
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_reference_drive_off_the_road_is_followed_tick_by_tick() {
    assert!(follow_drive("drive-off-road.csv").count(chicane_game::EventKind::OffRoad) > 0);
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_autopilot_laps_the_reference_road_about_as_fast_as_the_reference_driver() {
    let mut run = Run::new(&reference_level());
    let laps = run.play(7_500, None).car().laps.to_vec();
    assert!(laps[0].time_s < 113.95 * 1.03, "{laps:?}");
    assert_eq!(run.count(chicane_game::EventKind::OffRoad), 0);
}
