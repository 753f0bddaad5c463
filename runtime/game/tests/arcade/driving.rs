use chicane_formats::{Checkpoint, Kind, Level, Mode, Object, Place, Platform, Span, Surface, Tunable, Wall};
use chicane_game::arcade::Ending;
use chicane_game::{Contact, EventKind, Game, Setup, StartPlace};
use proptest::prelude::*;

use crate::levels::{Run, add, add_span, anchor, flat_out, highway, road, venue};

fn straight() -> Level {
    road(&[(400, 0.0), (400, 0.0), (400, 0.0)])
}

fn with_boulder_at(place: impl Fn(&Level) -> Place) -> Level {
    let mut level = straight();
    let boulder = Object::prop("boulder", place(&level));
    add(&mut level, boulder);
    level
}

#[test]
fn a_solid_prop_holds_the_car_back_until_it_slides_round() {
    let anchored = with_boulder_at(|level| Place::by_road(anchor(level, 0, 0.5), 0.0));
    let free = with_boulder_at(|_| Place::Free { x_m: 0.0, z_m: -200.0 });
    for level in [anchored, free] {
        let mut run = Run::new(&level);
        let car = run.play(600, flat_out(0.0)).car();
        assert_eq!((car.contact, car.speed_mps), (Some(Contact::Prop), 12.0));
        assert!((198.0..200.0).contains(&car.distance_m));
        assert!(run.play(90, flat_out(1.0)).car().distance_m > 200.0);
        assert_eq!(run.count(EventKind::Hit(Contact::Prop)), 1);
    }
}

#[test]
fn the_car_hits_only_what_stands_up_from_the_road_at_its_scale_and_lift() {
    let place = Place::Free { x_m: 0.0, z_m: -200.0 };
    let slab = Object::new(Kind::Platform(Platform { height_m: 0.3, ..Platform::default() }), place);
    let wall = Object::new(Kind::Wall(Wall { points: vec![(-12.0, 0.0), (12.0, 0.0)], ..Wall::default() }), place);
    let boulder = Object::prop("boulder", place);
    let is_hit = |object: &Object, scale, lift_m| {
        let mut level = straight();
        add(&mut level, Object { scale, lift_m, ..object.clone() });
        Run::new(&level).play(600, flat_out(0.0)).events.iter().any(|event| matches!(event.kind, EventKind::Hit(_)))
    };
    assert!(!is_hit(&slab, 1.0, 0.0) && is_hit(&slab, 4.0, 0.0) && is_hit(&slab, 1.0, 1.0));
    for object in [&wall, &boulder] {
        assert!(is_hit(object, 1.0, 0.0) && !is_hit(object, 1.0, -20.0) && !is_hit(object, 1.0, 3.0), "{object:?}");
    }
}

#[test]
fn the_autopilot_drives_round_a_boulder_and_a_wall() {
    let mut level = with_boulder_at(|level| Place::by_road(anchor(level, 0, 0.5), 0.0));
    let wall = Kind::Wall(Wall { points: vec![(-12.0, 0.0), (3.0, 0.0)], ..Wall::default() });
    add(&mut level, Object::new(wall, Place::Free { x_m: 0.0, z_m: -600.0 }));
    let mut run = Run::new(&level);
    assert_eq!(run.play(1_600, None).car().laps.len(), 1);
    assert!(!run.events.iter().any(|event| matches!(event.kind, EventKind::Hit(_))), "{:?}", run.events);
}

#[test]
fn a_barrier_keeps_the_car_on_the_road_and_costs_speed() {
    let mut level = straight();
    add_span(&mut level, 1, Span { right_barrier: Some(true), ..Span::default() });
    let mut run = Run::new(&level);
    let car = run.play(560, flat_out(0.0)).play(120, flat_out(1.0)).car();
    assert_eq!(car.contact, Some(Contact::Wall));
    assert!(car.offset < 1.0 && car.speed_mps < 30.0, "{car:?}");
}

#[test]
fn surfaces_change_the_speed_and_the_steering() {
    let after_two_seconds_on = |surface, steer| {
        let mut level = straight();
        add_span(&mut level, 1, Span { surface: Some(surface), ..Span::default() });
        let place = StartPlace::OnRoad { distance_m: 400.0, offset: 0.0, speed_mps: 60.0 };
        let mut run = Run::with(&level, &Setup { place, ..Setup::default() });
        let car = run.play(120, flat_out(steer)).car();
        (car.speed_mps, car.offset)
    };
    assert_eq!(after_two_seconds_on(Surface::Dirt, 0.0).0, 45.0);
    assert_eq!(after_two_seconds_on(Surface::Boost, 0.0).0, 78.0);
    assert!(after_two_seconds_on(Surface::Ice, 0.2).1 < 0.6 * after_two_seconds_on(Surface::Asphalt, 0.2).1);
}

#[test]
fn running_into_a_slower_car_leaves_the_player_behind_it_and_slower_still() {
    let mut run = Run::new(&highway());
    while run.count(EventKind::Hit(Contact::Car)) == 0 {
        assert!(run.play(1, flat_out(0.0)).game.tick() < 3_600, "it never met a car");
    }
    let car = run.car();
    let (_, hit) = run.arcade().traffic().ahead_of(car.distance_m, 2.0, 6_000.0).next().unwrap();
    assert!(car.speed_mps < hit.speed_mps);
}

#[test]
fn a_stage_is_lost_on_time_unless_a_checkpoint_extends_it() {
    let mut level = straight();
    level.settings_mut().stage = chicane_formats::Stage { ends_at_goal: true, time_limit_s: 15.0 };
    assert_eq!(Run::new(&level).play(1_800, None).arcade().ending(), Some(Ending::OutOfTime));

    let gate = Object::new(Kind::Checkpoint(Checkpoint::default()), Place::by_road(anchor(&level, 1, 0.0), 0.0));
    add(&mut level, gate);
    let mut run = Run::new(&level);
    assert_eq!(run.play(1_800, None).arcade().ending(), Some(Ending::Finished));
    assert_eq!((run.count(EventKind::Checkpoint), run.car().laps.len(), run.car().speed_mps), (1, 1, 0.0));
}

#[test]
fn a_lap_that_begins_part_of_the_way_round_is_not_counted() {
    let place = StartPlace::OnRoad { distance_m: 900.0, offset: 0.0, speed_mps: 60.0 };
    let mut run = Run::with(&straight(), &Setup { place, ..Setup::default() });
    assert!(run.play(600, None).car().laps.is_empty());
    assert_eq!(run.play(1_200, None).car().laps.len(), 1);
}

#[test]
fn lengthening_an_early_section_leaves_the_car_on_its_own() {
    let mut level = straight();
    let mut run = Run::new(&level);
    let before = run.play(700, flat_out(0.0)).car().distance_m;
    level.roads[0].sections_mut().unwrap()[0].hold += 100;
    let edited = venue(&level);
    run.game.adapt(&run.venue, &edited).unwrap();
    let car = run.game.racers(&edited).remove(0);
    assert!((car.distance_m - before - 100.0).abs() < 1e-6 && car.speed_mps == 60.0);
}

#[test]
fn a_level_with_no_road_says_so() {
    let error = Game::start(Mode::Arcade, &venue(&Level::default()), &Setup::default()).unwrap_err();
    assert!(error.0.contains("no road"));
}

fn at_extremes<T: Tunable>(figures: &mut T, choices: &[u8]) {
    for (field, choice) in T::FIELDS.iter().zip(choices) {
        match choice {
            0 => (field.write)(figures, *field.range.start()),
            1 => (field.write)(figures, *field.range.end()),
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn extreme_settings_keep_everything_finite(
        choices in proptest::collection::vec(0_u8..3, 24),
        length_m in 10_u32..600,
        curve in -100.0..100.0,
        width_m in prop_oneof![Just(0.1), Just(10.0), Just(200.0)],
    ) {
        let mut level = road(&[(length_m, curve)]);
        level.roads[0].sections_mut().unwrap()[0].left_m = width_m;
        level.roads[0].style.left_barrier = true;
        at_extremes(&mut level.settings_mut().handling, &choices);
        at_extremes(&mut level.settings_mut().traffic, &choices[10..]);
        at_extremes(&mut level.settings_mut().camera, &choices[18..]);
        let mut run = Run::new(&level);
        run.play(200, None).play(100, flat_out(-1.0));
        for actor in run.game.scene(&run.venue, 0.5).actors {
            prop_assert!(actor.pose.position.is_finite() && actor.offset.is_finite() && actor.speed_mps >= 0.0);
        }
    }
}
