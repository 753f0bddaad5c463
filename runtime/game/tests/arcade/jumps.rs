use chicane_formats::replay::Replay;
use chicane_formats::{Kind, Level, Object, Place, Platform, Ramp};
use chicane_game::replay::Recording;
use chicane_game::{Contact, EventKind, Game, Input};
use chicane_world::Cancel;

use crate::levels::{Run, add, anchor, flat_out, road, venue};

/// A straight with a ramp whose middle is at 400 m, and whose lip is at 407 m unless it is turned.
fn with_ramp(offset: f64, yaw_deg: f64) -> Level {
    let mut level = road(&[(800, 0.0), (400, 0.0)]);
    let place = Place::by_road(anchor(&level, 0, 0.5), offset);
    add(&mut level, Object { yaw_deg, ..Object::new(Kind::Ramp(Ramp::default()), place) });
    level
}

fn drive_to(run: &mut Run, distance_m: f64) {
    for _ in 0..2_000 {
        if run.play(1, flat_out(0.0)).car().distance_m >= distance_m {
            return;
        }
    }
    panic!("stuck at {} m", run.car().distance_m);
}

#[test]
fn the_car_climbs_a_ramp_flies_without_grip_and_lands() {
    let mut run = Run::new(&with_ramp(0.0, 0.0));
    drive_to(&mut run, 400.0);
    assert!((1.2..1.5).contains(&run.car().pose.position.y), "{:?}", run.car().pose);
    drive_to(&mut run, 412.0);
    let flying = run.play(20, Some(Input::new(0.0, 1.0, 1.0))).car();
    assert!(flying.pose.position.y > 4.0, "{:?}", flying.pose);
    assert_eq!((flying.speed_mps, flying.offset), (60.0, 0.0));
    drive_to(&mut run, 480.0);
    assert_eq!(run.car().pose.position.y, 0.0);
    assert!(run.events.is_empty(), "{:?}", run.events);
}

#[test]
fn a_jump_clears_a_rock_and_lands_on_a_platform() {
    let mut level = with_ramp(0.0, 0.0);
    let rock = Object::prop("rock", Place::by_road(anchor(&level, 0, 420.0 / 800.0), 0.0));
    let platform = Kind::Platform(Platform { length_m: 80.0, ..Platform::default() });
    let platform = Object::new(platform, Place::by_road(anchor(&level, 0, 470.0 / 800.0), 0.0));
    add(&mut level, rock);
    add(&mut level, platform);
    let mut run = Run::new(&level);
    drive_to(&mut run, 490.0);
    assert_eq!(run.car().pose.position.y, 2.5);
    drive_to(&mut run, 600.0);
    assert!(run.events.is_empty(), "{:?}", run.events);
}

#[test]
fn a_ramps_lip_stops_the_car_and_the_autopilot_goes_round_it() {
    let level = with_ramp(0.0, 180.0);
    let mut run = Run::new(&level);
    let car = run.play(900, flat_out(0.0)).car();
    assert_eq!(car.contact, Some(Contact::Wall));
    assert!((392.0..=393.0).contains(&car.distance_m), "{}", car.distance_m);

    let mut run = Run::new(&level);
    assert!(run.play(900, None).car().distance_m > 600.0);
    assert_eq!(run.count(EventKind::Hit(Contact::Wall)), 0);
}

#[test]
fn a_ramp_that_is_passed_by_leaves_the_run_as_it_was() {
    let levels = [with_ramp(0.8, 0.0), road(&[(800, 0.0), (400, 0.0)])];
    let [passed, bare] = levels.map(|level| Run::new(&level).play(900, None).game.checksum());
    assert_eq!(passed, bare);
}

#[test]
fn a_car_in_the_air_is_stored_and_read_back_whole() {
    let mut run = Run::new(&with_ramp(0.0, 0.0));
    drive_to(&mut run, 420.0);
    let bytes = postcard::to_stdvec(&run.game).unwrap();
    assert_eq!(postcard::from_bytes::<Game>(&bytes).unwrap(), run.game);
}

#[test]
fn a_release_1_replay_still_drives_through_its_ramp_even_when_saved_again() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/simulation-1/arcade.chreplay");
    let mut replay = Replay::load(fixture.as_ref()).unwrap();
    let simulate = |replay: &Replay| Recording::of_replay(replay, &venue(&replay.level), &Cancel::default()).unwrap();
    // Ramps were no part of release 1's state, so one across the car's path leaves the recording valid.
    let mut recording = simulate(&replay);
    recording.seek(600);
    let distance_m = recording.game().racers(recording.venue())[0].distance_m;
    let place = Place::by_road(recording.venue().world.road.anchor_at(distance_m).unwrap(), 0.0);
    add(&mut replay.level, Object::new(Kind::Ramp(Ramp { width_m: 40.0, ..Ramp::default() }), place));

    let saved_again = simulate(&replay).to_replay();
    assert_eq!(simulate(&saved_again).checksum(), replay.checksums[1200]);
    let mut today = Run::with(&replay.level, recording.setup());
    assert_ne!(today.play(1200, None).game.checksum(), replay.checksums[1200]);
}
