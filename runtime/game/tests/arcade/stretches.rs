//! Traffic that spans set for a stretch.

use chicane_formats::details::{ONCOMING_LANES, TRAFFIC_PERCENT, TRAFFIC_VEHICLES};
use chicane_formats::{Id, Kind, Level, Mode, Object, Place, Span, Vehicles};
use chicane_game::replay::Recording;
use chicane_game::{Actor, Contact, EventKind, GameplayKey, Input, Setup, StartPlace};
use chicane_world::Cancel;

use crate::levels::{Run, add, add_span, anchor, assert_none_touch, flat_out, road, venue};

/// 5 km that run north with 20 cars in each, and a span from 2 km to 4 km.
fn with_span() -> (Level, Id) {
    let mut level = road(&[(2_000, 0.0), (2_000, 0.0), (1_000, 0.0)]);
    level.settings_mut().traffic.cars = 100;
    let span = add_span(&mut level, 1, Span::default());
    (level, span)
}

fn two_way() -> Level {
    let (mut level, span) = with_span();
    level.set_detail(&ONCOMING_LANES, span, 1);
    level
}

/// The vehicles in the 300 m ahead of the autopilot, at each second that it spends between two distances.
fn seen_between(run: &mut Run, [from_m, to_m]: [f64; 2]) -> Vec<Actor> {
    let mut seen = Vec::new();
    while run.play(60, None).car().distance_m < to_m {
        let (scene, here_m) = (run.scene(), run.car().distance_m);
        assert!(run.game.tick() < 20_000, "stuck at {here_m} m");
        let in_sight = |car: &&Actor| here_m > from_m && (here_m..here_m + 300.0).contains(&car.distance_m);
        seen.extend(scene.actors[1..].iter().filter(in_sight));
    }
    seen
}

fn is_oncoming(car: &Actor) -> bool {
    car.pose.heading_rad.abs() > 3.0
}

#[test]
fn a_stretch_is_as_dense_as_its_span_asks_when_the_player_gets_there() {
    let [empty, usual, busy] = [0.0, 101.0, 250.0].map(|percent| {
        let (mut level, span) = with_span();
        level.set_detail(&TRAFFIC_PERCENT, span, percent);
        let mut run = Run::new(&level);
        seen_between(&mut run, [0.0, 3_000.0]);
        let start_tick = run.game.tick();
        let seen = seen_between(&mut run, [3_000.0, 3_600.0]);
        seen.len() as f64 / ((run.game.tick() - start_tick) / 60 - 1) as f64
    });
    assert!(empty < 1.0 && (4.5..7.5).contains(&usual) && (11.0..19.0).contains(&busy), "{empty} {usual} {busy}");
}

#[test]
fn a_stretch_has_only_the_vehicles_that_its_span_asks_for() {
    for (vehicles, are_heavy) in [(Vehicles::Heavy, true), (Vehicles::Cars, false)] {
        let (mut level, span) = with_span();
        level.set_detail(&TRAFFIC_VEHICLES, span, vehicles);
        let mut run = Run::new(&level);
        let catalog = run.venue.world.catalog.clone();
        let share = |seen: Vec<Actor>| {
            seen.iter().filter(|car| catalog[car.asset].heavy == are_heavy).count() as f64 / seen.len() as f64
        };
        assert!(share(seen_between(&mut run, [0.0, 1_500.0])) < 0.9);
        assert!(share(seen_between(&mut run, [3_000.0, 3_600.0])) > 0.9);
    }
}

#[test]
fn no_car_comes_or_goes_in_sight() {
    let (mut level, span) = with_span();
    level.set_detail(&TRAFFIC_PERCENT, span, 300.0);
    let mut run = Run::new(&level);
    let numbers_within = |run: &Run, reach_m: f64| -> Vec<u16> {
        let cars = run.arcade().traffic().cars().iter();
        cars.filter(|car| (car.distance_m - run.car().distance_m).abs() < reach_m).map(|car| car.number).collect()
    };
    for _ in 0..4_500 {
        let before = [300.0, 305.0].map(|reach_m| numbers_within(&run, reach_m));
        run.play(1, None);
        let after = [300.0, 305.0].map(|reach_m| numbers_within(&run, reach_m));
        if (400.0..4_600.0).contains(&run.car().distance_m) {
            assert!(before[0].iter().all(|number| after[1].contains(number)));
            assert!(after[0].iter().all(|number| before[1].contains(number)));
        }
    }
}

#[test]
fn oncoming_cars_keep_to_their_lane_and_nothing_touches_them() {
    let mut run = Run::new(&two_way());
    let mut oncoming = 0;
    for _ in 0..500 {
        let scene = run.play(12, None).scene();
        assert_none_touch(&scene);
        for car in scene.actors[1..].iter().filter(|car| is_oncoming(car)) {
            assert!((2_000.0..4_000.0).contains(&car.distance_m) && car.offset < -0.4, "{car:?}");
            oncoming += 1;
        }
    }
    assert!((30..50).contains(&(oncoming / 500)), "{oncoming}");
    assert!(run.car().laps.len() == 1 || run.car().distance_m > 4_000.0, "{}", run.car().distance_m);
    assert!(run.count(EventKind::Hit(Contact::Car)) <= 1, "{:?}", run.events);
}

#[test]
fn an_oncoming_car_stops_the_player_who_can_slide_round_it() {
    let place = StartPlace::OnRoad { distance_m: 2_500.0, offset: -0.67, speed_mps: 60.0 };
    let mut run = Run::with(&two_way(), &Setup { place, ..Setup::default() });
    let held = run.play(300, flat_out(0.0)).car();
    assert_eq!((held.contact, held.speed_mps), (Some(Contact::Car), 12.0));
    let held_m = held.distance_m;
    assert!(held_m < 2_620.0, "{held_m}");
    assert!(run.play(90, flat_out(1.0)).play(30, flat_out(0.0)).car().distance_m > held_m + 10.0);
}

#[test]
fn oncoming_cars_go_round_and_round_a_lap_that_is_all_two_way() {
    let mut level = road(&[(400, 0.0), (400, 0.0)]);
    level.roads[0].closed = true;
    level.settings_mut().traffic.cars = 16;
    let kind = Kind::Span(Span { end: anchor(&level, 1, 1.0), ..Span::default() });
    let place = Place::by_road(anchor(&level, 0, 0.0), 0.0);
    let span = add(&mut level, Object::new(kind, place));
    level.set_detail(&ONCOMING_LANES, span, 1);
    let mut run = Run::new(&level);
    let oncoming = |run: &Run| run.scene().actors.into_iter().filter(is_oncoming).collect::<Vec<_>>();
    let at_first = oncoming(&run).len();
    let later = oncoming(run.play(3_600, Some(Input::default())));
    assert!(at_first > 8 && later.len() == at_first, "{at_first} {}", later.len());
    assert!(later.iter().all(|car| car.opacity == 1.0 && car.speed_mps > 20.0), "{later:?}");
}

#[test]
fn a_run_with_such_traffic_replays_even_from_the_middle_of_an_edit() {
    let venue = venue(&two_way());
    let mut recording =
        Recording::start(Mode::Arcade, &crate::levels::venue(&with_span().0), &Setup::default()).unwrap();
    recording.step(None);
    let mut recording = recording.carried_over(&venue).unwrap();
    for _ in 0..120 {
        recording.step(None);
    }
    assert!(recording.game().scene(&venue, 1.0).actors.iter().any(is_oncoming));
    let again = Recording::of_replay(&recording.to_replay(), &venue, &Cancel::default()).unwrap();
    assert_eq!(again.checksum(), recording.checksum());
}

#[test]
fn it_is_saved_with_its_span_and_its_lanes_start_a_new_ranking() {
    let level = two_way();
    assert!(level.to_ron().contains("oncoming_lanes: 1"));
    assert_eq!(Level::from_ron(&level.to_ron()).unwrap(), level);
    let mut halved = level.clone();
    halved.roads[0].style.lanes = 2;
    assert_ne!(GameplayKey::of(&level, Mode::Arcade), GameplayKey::of(&halved, Mode::Arcade));
}
