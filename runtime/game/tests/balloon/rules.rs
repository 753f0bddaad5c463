use chicane_formats::FlightKind::{self, *};
use chicane_game::balloon::Wipe;
use chicane_game::{Contact, EventKind, Input, Rules};

use crate::{Run, course};

/// Flies straight through these, one every 50 m.
fn through(kinds: &[FlightKind]) -> Run {
    let markers: Vec<_> = (1..).zip(kinds).map(|(place, &kind)| (kind, 0.0, 50.0 * f64::from(place))).collect();
    let mut run = Run::over(course(&markers));
    run.drift(2.5 * kinds.len() as f64 + 1.0);
    run
}

#[test]
fn cans_are_collected_up_to_the_limit_and_score_only_when_dropped() {
    let status = through(&[Can; 8]).flight.status();
    assert_eq!((status.load, status.score), (6, 0));
    let status = through(&[Can, Can, DropZone]).flight.status();
    assert_eq!((status.load, status.score), (0, 200));
}

#[test]
fn drops_in_a_row_multiply_until_a_hit_or_a_missed_zone() {
    assert_eq!(through(&[Can, DropZone, Can, DropZone, Can, DropZone]).flight.status().score, 600);
    assert_eq!(through(&[Can, DropZone, Obstacle, Can, DropZone]).flight.status().score, 200);
    let missed =
        [(Can, 0.0, 50.0), (DropZone, 0.0, 100.0), (Can, 0.0, 150.0), (DropZone, 25.0, 200.0), (DropZone, 0.0, 250.0)];
    assert_eq!(Run::over(course(&missed)).drift(14.0).flight.status().score, 200);
}

#[test]
fn three_hits_end_the_game() {
    let run = through(&[Obstacle, Obstacle, Obstacle, Can]);
    let hit = EventKind::Hit(Contact::Prop);
    assert_eq!(run.events, [hit, hit, hit, EventKind::GameOver]);
    assert!(run.flight.is_over());
}

#[test]
fn each_bonus_works_while_it_lasts() {
    assert_eq!(through(&[Shield, Obstacle, Cloud, Cloud, Cloud, Obstacle]).flight.status().lives, 2);
    assert_eq!(through(&[DoubleScore, Can, DropZone]).flight.status().score, 200);
    let load_after =
        |first| Run::over(course(&[(first, 0.0, 50.0), (Can, 15.0, 100.0)])).drift(8.0).flight.status().load;
    assert_eq!((load_after(Magnet), load_after(Shield)), (1, 0));
}

#[test]
fn discs_touch_when_their_centres_are_nearer_than_their_radii_at_any_speed() {
    for (right_m, load) in [(3.99, 1), (4.01, 0)] {
        let mut level = course(&[(Can, right_m, 101.0)]);
        let rules = &mut level.settings_mut().balloon;
        (rules.start_speed_mps, rules.top_speed_mps) = (150.0, 150.0);
        assert_eq!(Run::over(level).drift(1.0).flight.status().load, load);
    }
}

#[test]
fn steering_stops_at_the_reach_and_speed_at_the_top() {
    let mut level = course(&[]);
    level.settings_mut().balloon.speed_up_mps2 = 5.0;
    let mut run = Run::over(level);
    run.play(10.0, Some(Input::new(0.0, 0.0, 1.0)));
    let report = &run.flight.racers(&run.venue)[0];
    assert_eq!((report.offset, report.speed_mps), (1.0, 55.0));
}

#[test]
fn a_cloud_mists_the_view_and_the_pointer_or_a_key_wipes_a_trail_until_it_clears() {
    let mut run = through(&[Cloud]);
    assert!(run.scene().mist > 0.8);
    let mut input = Input::default();
    for at in [[10, 20], [90, 20]] {
        input.wipe = Some(at);
        run.play(0.1, Some(input));
    }
    assert_eq!(run.scene().wipes.last(), Some(&Wipe { from: [10, 20], to: [90, 20] }));
    (input.wipe, input.action) = (None, true);
    assert!(run.play(0.05, Some(input)).drift(1.0).scene().wipes.len() > 30);
    let scene = run.drift(8.0).scene();
    assert!(scene.mist == 0.0 && scene.wipes.is_empty());
}

#[test]
fn the_autopilot_threads_gaps_and_delivers_every_can() {
    let wall =
        |gap_m: f64, ahead_m: f64| [-38.0, -24.0, -11.0, 11.0, 24.0, 38.0].map(|x_m| (Obstacle, gap_m + x_m, ahead_m));
    let prizes = [(Can, -20.0, 60.0), (Can, 20.0, 200.0), (DropZone, -20.0, 400.0)];
    let status = Run::over(course(&[&wall(14.0, 130.0)[..], &wall(-14.0, 290.0), &prizes].concat()))
        .play(22.0, None)
        .flight
        .status();
    assert_eq!((status.lives, status.score), (3, 200));
}
