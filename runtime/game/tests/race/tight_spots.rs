//! Gates that stand close to other road, and gaps that are too narrow for a car.

use std::path::PathBuf;

use chicane_formats::{Checkpoint, IdSource, Kind, Level, Object, Place};
use chicane_game::{Driver, EventKind, Input, Rules, TICK_S};
use chicane_world::maths::on_map;
use glam::DVec3;

use crate::levels::*;
use crate::run::{BOTH, Run, bots, under_way};

fn with_checkpoint(mut level: Level, point: usize) -> Level {
    let place = Place::Road { piece: level.roads[0].points()[point].id, along: 0.0, offset: 0.0 };
    level.add(Object::new(Kind::Checkpoint(Checkpoint::default()), place), &mut IdSource::seeded(7));
    level
}

/// Its straights are 6 m apart, and the first has a checkpoint at x = 200.
fn close_straights() -> Level {
    with_checkpoint(stadium_with_bends_of(HALF_WIDTH_M + 3.0), 8)
}

#[test]
fn a_gate_counts_its_own_verge_but_not_the_next_leg_or_what_is_behind_a_wall() {
    let counts = |level: Level, places_m: [f64; 4]| {
        let course = venue(level).track.unwrap().course().clone();
        let gate = course.gates.iter().find(|gate| (gate.position.x - 200.0).abs() < 1.0 && gate.position.z < 1.0);
        places_m.map(|z_m| course.is_on_stretch_of(gate.unwrap(), DVec3::new(200.0, 0.0, z_m)))
    };
    let places_m = [7.0, -14.0, 10.0, 18.0];
    assert_eq!(counts(without_barriers(close_straights()), places_m), [true, true, true, false]);
    assert_eq!(counts(close_straights(), places_m), [true, false, false, false]);
}

#[test]
fn a_gate_under_a_bridge_counts_a_jumping_car_but_not_one_on_the_bridge() {
    let mut level = figure_eight();
    for (step, point) in (4..).zip(level.roads[0].points_mut().unwrap()) {
        point.y_m = 4.0 * libm::cos(std::f64::consts::TAU * f64::from(step) / 32.0);
    }
    let course = venue(with_checkpoint(level, 12)).track.unwrap().course().clone();
    let gate = course.gates.iter().find(|gate| gate.source.is_some()).unwrap();
    assert_eq!(
        [0.0, 4.0, 8.0].map(|up_m| course.is_on_stretch_of(gate, gate.position + DVec3::Y * up_m)),
        [true, true, false]
    );
}

#[test]
fn a_car_on_the_next_leg_keeps_the_gate_that_it_has_passed() {
    for level in [close_straights(), without_barriers(close_straights())] {
        let venue = venue(level);
        for driver in BOTH {
            let run = Run::new(&venue, &bots(1, driver, 1)).finish();
            assert!(run.car(0).finished && run.count(EventKind::Reset) == 0, "{driver:?}");
        }
    }
}

/// Plays a tick, and returns how much faster the car's speed reads than it moved.
fn step_for_false_speed_mps(run: &mut Run, input: Option<Input>) -> f64 {
    let before = run.car(0).pose.position;
    run.step(input);
    run.car(0).speed_mps - on_map(run.car(0).pose.position - before).length() / TICK_S
}

#[test]
fn a_car_that_is_wedged_between_two_walls_has_no_speed_and_its_bot_backs_out() {
    for narrowing_m in [0.3, 1.0, 3.0] {
        let level = with_wall(stadium(), &[(200.0, 5.5 - narrowing_m), (230.0, 5.5 + narrowing_m)], 0.4);
        let venue = venue(level);
        let mut run = Run::new(&venue, &under_way(Driver::Ace, 190.0, 0.87, 5.0));
        run.hold(Input::new(1.0, 0.0, 0.0), 600);
        assert!(run.car(0).pose.position.x < 230.0, "{narrowing_m}");
        for _ in 0..60 {
            assert!(step_for_false_speed_mps(&mut run, Some(Input::new(1.0, 0.0, 0.0))) < 0.5, "{narrowing_m}");
        }
        run.drive_past(300.0, |_| {});
        assert_eq!(run.car(0).resets, 0, "{narrowing_m}");
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn both_bots_finish_the_reference_levels_at_speeds_that_are_real() {
    let folder = PathBuf::from(std::env::var_os("CHICANE_REFERENCE").expect("CHICANE_REFERENCE is set")).join("levels");
    for name in ["hairpin-gate", "learner-retires", "ace-wedged-by-ramp"] {
        let venue = venue(Level::load(&folder.join(format!("{name}.level.ron"))).unwrap());
        for driver in BOTH {
            let (mut run, mut false_ticks) = (Run::new(&venue, &bots(1, driver, 3)), 0);
            while !run.race.is_over() {
                // In the tick of a bounce, a car has speed that it hasn't used yet.
                false_ticks = if step_for_false_speed_mps(&mut run, None) > 1.0 { false_ticks + 1 } else { 0 };
                assert!(false_ticks < 3, "{name}, {driver:?}: {:?}", run.car(0));
            }
            assert!(run.car(0).finished && run.car(0).resets == 0, "{name}, {driver:?}: {:?}", run.car(0));
        }
    }
}
