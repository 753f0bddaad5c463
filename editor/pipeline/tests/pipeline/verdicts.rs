use chicane_formats::{BotOffset, IdSource, Kind, Level, Mode, Object, Place, Wall};
use chicane_game::Venue;
use chicane_game::race::offsets;
use chicane_pipeline::checks::check_venue;
use chicane_pipeline::verdict::{Outcome, Verdict, medals_for, verdict};
use chicane_pipeline::{templates, venue_for};
use chicane_world::Cancel;

use crate::levels::{sections, spline, world_of};

fn venue_of(level: &Level) -> Venue {
    venue_for(&world_of(level), level.mode, &Cancel::default()).unwrap()
}

fn verdict_on(level: &Level) -> Verdict {
    verdict(&venue_of(level), &Cancel::default()).unwrap()
}

#[test]
fn the_bot_finishes_every_starter_level() {
    for mode in Mode::ALL {
        let outcome = verdict_on(&templates::level(mode, "Starter", &mut IdSource::seeded(1))).outcome;
        assert!(matches!(outcome, Outcome::Lap { time_s: 10.0.. } | Outcome::Score(1..)), "{mode:?}: {outcome:?}");
    }
}

#[test]
fn a_tighter_bend_costs_time_and_the_speed_falls_in_that_bend() {
    let [easy, hard] =
        [2.0, 7.0].map(|curve| verdict_on(&sections(&[(400, 0.0, 0.0), (200, curve, 0.0), (400, 0.0, 0.0)])));
    assert!(hard.outcome.lap_s().unwrap() > easy.outcome.lap_s().unwrap() + 1.0);
    let under_way = hard.speeds.samples().iter().filter(|sample| sample.distance_m > 200.0);
    let slowest = under_way.min_by(|a, b| a.speed_mps.total_cmp(&b.speed_mps)).unwrap();
    assert!((400.0..=600.0).contains(&slowest.distance_m) && slowest.speed_mps < 45.0, "{slowest:?}");
    assert!((hard.speeds.range_mps().unwrap()[0] - slowest.speed_mps).abs() < 3.0);
}

#[test]
fn a_wall_across_the_road_is_an_error_at_the_wall() {
    let mut level = sections(&[(600, 0.0, 0.0)]);
    let wall = Kind::Wall(Wall { points: vec![(-50.0, 0.0), (50.0, 0.0)], ..Wall::default() });
    level.add(Object::new(wall, Place::Free { x_m: 0.0, z_m: -300.0 }), &mut IdSource::seeded(3));
    let problems = check_venue(&venue_of(&level), &Cancel::default());
    assert!(problems[0].is_error() && problems[0].code == "bot-cannot-finish");
    assert!((problems[0].position.unwrap().z + 300.0).abs() < 5.0);
}

/// A straight race with a barrier on each side.
fn walled_straight() -> Level {
    let mut level = spline(&[(0.0, 0.0), (0.0, -150.0), (0.0, -300.0), (0.0, -450.0)], false);
    let style = &mut level.roads[0].style;
    (style.left_barrier, style.right_barrier) = (true, true);
    level
}

#[test]
fn a_race_that_is_blocked_is_reported_once_and_where_the_bot_first_stuck() {
    let mut level = walled_straight();
    let wall = Kind::Wall(Wall { points: vec![(-50.0, 0.0), (50.0, 0.0)], ..Wall::default() });
    level.add(Object::new(wall, Place::Free { x_m: 0.0, z_m: -200.0 }), &mut IdSource::seeded(3));
    let mut problems = check_venue(&venue_of(&level), &Cancel::default());
    problems.retain(|problem| problem.code.starts_with("bot-"));
    assert!(problems.len() == 1 && problems[0].message.starts_with("The ace bot can't finish"));
    assert!((problems[0].position.unwrap().z + 200.0).abs() < 3.0, "{:?}", problems[0].position);
}

#[test]
fn the_learner_is_tried_only_where_the_level_races_one() {
    // Offsets steer the learner alone. These hold it against the barrier from 200 m on.
    let mut level = walled_straight();
    let venue = venue_of(&level);
    let track = venue.track.as_deref().unwrap();
    let nodes = track.route().points().iter().enumerate().filter(|(_, point)| point.z < -200.0);
    let astray = BotOffset { right_m: 50.0, ..BotOffset::default() };
    let learnt = nodes.map(|(node, _)| (node, astray)).collect();
    offsets::keep(&mut level, &learnt, &venue.world, track, &mut IdSource::seeded(3));

    let problems = check_venue(&venue_of(&level), &Cancel::default());
    assert!(problems.len() == 1 && problems[0].message.starts_with("The learner bot"), "{problems:?}");
    // It arrives flat out, and scrapes along the barrier before it stops.
    let stuck = problems[0].position.unwrap();
    assert!(stuck.x > 8.0 && (-300.0..-200.0).contains(&stuck.z), "{problems:?}");
    level.settings_mut().race.learner_share = 0.0;
    assert!(check_venue(&venue_of(&level), &Cancel::default()).is_empty());
}

#[test]
fn a_time_limit_that_is_too_short_has_a_fix_that_clears_it() {
    let mut level = sections(&[(1_200, 0.0, 0.0)]);
    level.settings_mut().stage.time_limit_s = 10.0;
    let venue = venue_of(&level);
    let problems = check_venue(&venue, &Cancel::default());
    assert!(problems[0].message.contains("out of time"));
    problems[0].fixes[0].apply(&mut level, &venue.world, &mut IdSource::seeded(1));
    assert!(check_venue(&venue_of(&level), &Cancel::default()).is_empty());
}

#[test]
fn medals_are_slower_than_the_bot_and_in_order() {
    let medals = medals_for(61.23);
    assert!([61.23, medals.gold_s, medals.silver_s, medals.bronze_s].is_sorted_by(|a, b| a < b));
}
