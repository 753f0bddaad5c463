//! The car, and the rules of a race.

use chicane_assets::Catalog;
use chicane_formats::{
    CarSettings, Checkpoint, IdSource, Kind, Level, Mode, Object, Place, Platform, RaceSettings, Ramp, StartGrid,
    Surface, Tunable, key_of,
};
use chicane_game::race::{Race, Track, Warning};
use chicane_game::{Driver, EventKind, Input, Rules, Setup, Venue};
use chicane_world::{Random, World};

use crate::levels::*;
use crate::run::{BOTH, Run, bots, in_file, under_way};

fn flat_out() -> Input {
    Input::new(1.0, 0.0, 0.0)
}

#[test]
fn nobody_moves_before_the_green_light() {
    let venue = venue(stadium());
    let mut run = Run::new(&venue, &bots(4, Driver::Ace, 1));
    run.hold(flat_out(), 180);
    assert!(run.cars().iter().all(|car| car.speed_mps == 0.0 && car.lap_time_s == 0.0));
    run.hold(flat_out(), 30);
    assert!(run.cars().iter().all(|car| car.speed_mps > 0.0));
}

#[test]
fn no_speed_takes_a_car_through_a_thin_wall() {
    for (top_speed_mps, radius_m) in [(60.0, 1.0), (200.0, 1.0), (200.0, 0.3)] {
        let mut level = with_wall(stadium(), &[(200.0, -HALF_WIDTH_M), (200.0, HALF_WIDTH_M)], 0.02);
        level.settings_mut().car = CarSettings { top_speed_mps, radius_m, ..CarSettings::default() };
        let venue = venue(level);
        for start in 0..8 {
            let mut run =
                Run::new(&venue, &under_way(Driver::Ace, 150.0 + f64::from(start) * 0.43, 0.0, top_speed_mps));
            for _ in 0..120 {
                run.step(Some(flat_out()));
                assert!(run.car(0).pose.position.x < 200.0 - radius_m * 0.9, "at {top_speed_mps} m/s");
            }
            assert!(run.hits() > 0);
        }
    }
}

#[test]
fn riding_the_walls_is_slower_than_a_clean_lap() {
    let venue = venue(stadium());
    let clean_s = Run::new(&venue, &bots(1, Driver::Ace, 1)).finish().car(0).laps[0].time_s;
    let mut run = Run::new(&venue, &bots(1, Driver::Ace, 1));
    while !run.race.is_over() {
        // It steers as well as the ace, and never lifts.
        let mut ace = run.race.clone();
        ace.step(&venue, None, &mut Vec::new());
        run.step(Some(Input::new(1.0, 0.0, ace.racers(&venue)[0].input.steer())));
    }
    assert!(run.hits() > 0 && run.car(0).laps[0].time_s > clean_s * 1.03, "{:?} against {clean_s}", run.car(0).laps);
}

#[test]
fn a_car_flies_off_a_ramp_and_lands() {
    let venue = venue(with(stadium(), Kind::Ramp(Ramp::default()), 150.0, 0.0));
    let mut run = Run::new(&venue, &under_way(Driver::Ace, 100.0, 0.0, 50.0));
    let heights_m: Vec<f64> = (0..240).map(|_| (run.step(Some(flat_out())), run.car(0).pose.position.y).1).collect();
    assert!(heights_m.iter().any(|height_m| *height_m > Ramp::default().height_m + 1.0));
    assert!(heights_m[239].abs() < 0.01 && run.hits() == 0);
}

#[test]
fn a_coasting_car_rolls_down_a_hill() {
    let venue = venue(level_through((0..8).map(|step| [f64::from(step) * 40.0, f64::from(step) * -8.0, 0.0]), false));
    let mut run = Run::new(&venue, &under_way(Driver::Ace, 100.0, 0.0, 0.0));
    run.hold(Input::default(), 180);
    assert!(run.car(0).speed_mps > 2.0);
}

#[test]
fn loose_and_icy_roads_take_longer_to_stop_on() {
    let stopping_m = [Surface::Asphalt, Surface::Dirt, Surface::Ice].map(|surface| {
        let mut level = stadium();
        level.roads[0].style.surface = surface;
        let venue = venue(level);
        let mut run = Run::new(&venue, &under_way(Driver::Ace, 100.0, 0.0, 40.0));
        while run.car(0).speed_mps > 0.5 {
            run.step(Some(Input::new(0.0, 1.0, 0.0)));
        }
        run.car(0).distance_m - 100.0
    });
    assert!((stopping_m[0] - 40.0).abs() < 1.0 && stopping_m[1] > 50.0 && stopping_m[2] > 100.0, "{stopping_m:?}");
}

#[test]
fn reversing_over_the_start_line_wins_nothing() {
    let venue = venue(stadium());
    let mut run = Run::new(&venue, &bots(1, Driver::Ace, 3));
    let shuttle = |run: &mut Run| {
        for _ in 0..3 {
            while run.car(0).pose.position.x > -5.0 {
                run.step(Some(Input::new(0.0, 1.0, 0.0)));
            }
            while run.car(0).pose.position.x < 5.0 {
                run.step(Some(flat_out()));
            }
        }
    };
    shuttle(&mut run);
    assert!(run.car(0).laps.is_empty());
    while run.car(0).laps.is_empty() {
        run.step(None);
    }
    shuttle(&mut run);
    assert_eq!(run.car(0).laps.len(), 1);
    let run = run.finish();
    let laps = run.car(0).laps;
    assert!(laps.len() == 3 && laps[1].time_s > laps[2].time_s, "{laps:?}");
}

#[test]
fn positions_hold_where_a_figure_eight_crosses_itself() {
    let venue = venue(without_barriers(figure_eight()));
    let mut setup = in_file(3, Driver::Ace, 20.0, 0.0, 20.0);
    setup.entrants.iter_mut().zip([0.4, 0.7, 1.0]).for_each(|(entrant, skill)| entrant.skill = skill);
    let (mut run, mut crossings) = (Run::new(&venue, &setup), 0);
    let mut driven_m: Vec<f64> = run.cars().iter().map(|car| car.distance_m).collect();
    while run.count(EventKind::Finish) == 0 {
        run.step(None);
        let cars = run.cars();
        for (car, driven_m) in cars.iter().zip(&mut driven_m) {
            let step_m = venue.world.road.wrap(car.distance_m - *driven_m + 5.0) - 5.0;
            assert!(step_m < 5.0, "a car jumped to {} m", car.distance_m);
            *driven_m += step_m;
            crossings += usize::from(car.pose.position.length() < HALF_WIDTH_M);
        }
        for (one, other) in [(0, 1), (1, 2), (0, 2)] {
            let lead_m = driven_m[one] - driven_m[other];
            let in_order = (lead_m > 0.0) == (cars[one].position < cars[other].position);
            assert!(in_order || lead_m.abs() < 8.0, "{driven_m:?} {cars:?}");
        }
    }
    assert!(crossings > 4);
}

#[test]
fn the_team_with_the_better_places_wins() {
    let venue = venue(stadium());
    let mut setup = bots(4, Driver::Ace, 2);
    setup.entrants.iter_mut().for_each(|entrant| entrant.skill = f64::from(entrant.team));
    let run = Run::new(&venue, &setup).finish();
    assert_eq!(run.race.team_scores().map(|team| team.points), [3, 7]);
    assert!(run.race.standings().is_sorted_by(|a, b| a.time_s < b.time_s));
}

#[test]
fn a_team_drives_through_its_own_block() {
    let venue = venue(with(stadium(), Kind::Block, 110.0, 0.0));
    let mut run = Run::new(&venue, &under_way(Driver::Ace, 100.0, 0.0, 10.0));
    run.hold(Input::default(), 90);
    assert!(run.race.carries_block(0));
    let mut drop = Input::new(0.0, 1.0, 0.0);
    drop.action = true;
    run.hold(drop, 180);
    let (block, team) = run.race.blocks().next().unwrap();
    assert!(team == Some(0) && run.car(0).pose.position.x < block.position.x - 3.0 && run.hits() == 0);
}

#[test]
fn a_player_going_the_wrong_way_is_warned_and_a_bot_that_takes_over_turns_round() {
    let venue = venue(stadium());
    for driver in BOTH {
        let mut run = Run::new(&venue, &under_way(driver, 300.0, -0.7, 6.0));
        while libm::sin(run.car(0).pose.heading_rad) > -0.99 {
            run.step(Some(Input::new(0.02, 0.0, 1.0)));
        }
        run.hold(Input::new(0.3, 0.0, 0.0), 60);
        assert_eq!((run.race.warning(&venue, 0), run.car(0).driver), (Some(Warning::WrongWay), "player"));
        run.drive_past(400.0, |_| {});
        assert_eq!((run.race.warning(&venue, 0), run.car(0).resets), (None, 0), "{driver:?}");
        assert_ne!(run.car(0).driver, "player");
    }
}

#[test]
fn a_reset_is_counted_and_gains_nothing() {
    let venue = venue(without_barriers(stadium()));
    let mut run = Run::new(&venue, &under_way(Driver::Ace, 100.0, -2.0, 0.0));
    let mut reset = Input::default();
    reset.reset = true;
    run.hold(reset, 10);
    let car = run.car(0);
    assert!(car.resets == 1 && car.offset.abs() < 1.0 && car.distance_m < 100.0);
}

#[test]
fn an_open_road_is_raced_once_from_end_to_end() {
    let venue =
        venue(level_through((0..12).map(|step| [f64::from(step) * 50.0, 0.0, 25.0 * libm::sin(step.into())]), false));
    for driver in BOTH {
        let run = Run::new(&venue, &bots(4, driver, 3)).finish();
        assert!(run.cars().iter().all(|car| car.finished && car.laps.len() == 1 && car.resets == 0), "{driver:?}");
        assert_eq!(run.count(EventKind::Finish), 4);
    }
}

#[test]
fn a_stored_race_on_a_stored_track_plays_on_the_same() {
    let venue = venue(with(stadium(), Kind::Block, 250.0, 0.0));
    let mut run = Run::new(&venue, &Setup { traffic: Some(5), ..Setup::for_race(&RaceSettings::default()) });
    (0..900).for_each(|_| run.step(None));
    let bytes = postcard::to_stdvec(&(&run.race, venue.track.as_ref().unwrap().baked())).unwrap();
    let (race, baked) = postcard::from_bytes(&bytes).unwrap();
    let track = Track::from_baked(&venue.world, baked).unwrap();
    let loaded = Venue { track: Some(track), ..venue.clone() };
    let mut copy = Run { venue: &loaded, race, events: Vec::new() };
    for _ in 0..900 {
        run.step(None);
        copy.step(None);
    }
    assert_eq!(key_of(&run.race), key_of(&copy.race));
}

#[test]
fn a_race_carries_on_over_an_edit() {
    let (before, mut level) = (venue(stadium()), stadium());
    let mut run = Run::new(&before, &Setup::for_race(&RaceSettings::default()));
    run.drive_past(300.0, |_| {});
    let place = run.car(0).pose.position;
    level.roads[0].points_mut().unwrap()[3].z_m -= 12.0;
    let after = venue(level);
    run.race.adapt(&before, &after).unwrap();
    run.venue = &after;
    assert!(run.car(0).pose.position.distance(place) < 0.01);
    assert!(run.finish().cars().iter().all(|car| car.finished && car.laps.len() == 3));
}

#[test]
fn cars_go_with_a_road_that_is_moved_from_under_them() {
    let (before, mut level) = (venue(stadium()), stadium());
    let mut run = Run::new(&before, &Setup::for_race(&RaceSettings::default()));
    run.drive_past(300.0, |_| {});
    let places: Vec<_> = run.cars().iter().map(|car| car.pose.position).collect();
    level.roads[0].points_mut().unwrap().iter_mut().for_each(|point| point.z_m += 40.0);
    let after = venue(level);
    run.race.adapt(&before, &after).unwrap();
    run.venue = &after;
    for (car, place) in run.cars().iter().zip(places) {
        assert!((car.pose.position - place).distance([0.0, 0.0, 40.0].into()) < 0.1, "{}", car.pose.position - place);
    }
    let run = run.finish();
    assert!(run.cars().iter().all(|car| car.laps.len() == 3) && run.count(EventKind::Reset) == 0);
}

#[test]
fn an_arena_without_a_road_is_raced_round_its_checkpoints() {
    let mut level = stadium();
    level.roads.clear();
    let mut level = with(level, Kind::Platform(Platform { length_m: 300.0, width_m: 300.0, height_m: 0.1 }), 0.0, 0.0);
    level = with(level, Kind::StartGrid(StartGrid::default()), 0.0, -60.0);
    for (order, [x_m, z_m]) in (1..).zip([[70.0, 0.0], [0.0, 60.0], [-70.0, 0.0]]) {
        level = with(level, Kind::Checkpoint(Checkpoint { order, ..Checkpoint::default() }), x_m, z_m);
    }
    let venue = venue(level);
    for driver in BOTH {
        let run = Run::new(&venue, &bots(2, driver, 2)).finish();
        assert!(run.cars().iter().all(|car| car.finished && car.laps.len() == 2), "{driver:?}: {:?}", run.cars());
    }
}

#[test]
fn a_block_on_a_bridge_is_shown_on_the_bridge_and_not_on_the_road_below() {
    let mut level = figure_eight();
    for (step, point) in (4..).zip(level.roads[0].points_mut().unwrap()) {
        point.y_m = 4.0 * libm::cos(std::f64::consts::TAU * f64::from(step) / 32.0);
    }
    // The road crosses itself at these two points. Off the centre line, a block is nearer the other road's.
    let pieces = [12, 28].map(|index| level.roads[0].points()[index].id);
    let ids = &mut IdSource::seeded(5);
    for piece in pieces {
        level.add(Object::new(Kind::Block, Place::Road { piece, along: 0.0, offset: 0.5 }), ids);
    }
    let venue = venue(level);
    let scene = Run::new(&venue, &bots(1, Driver::Ace, 1)).race.scene(&venue, 1.0);
    let blocks = scene.actors.iter().filter(|actor| actor.asset == venue.world.catalog.resolve("block"));
    let rises_m = blocks.map(|block| block.pose.position.y - venue.world.road.frame_at(block.distance_m).position.y);
    assert_eq!(rises_m.filter(|rise_m| rise_m.abs() < 1.0).count(), 2);
}

#[test]
fn a_level_with_no_road_says_what_it_needs() {
    let empty = Venue::for_race(World::build(Level { mode: Mode::Race, ..Level::default() }, Catalog::builtin()));
    assert!(Race::start(&empty, &Setup::default()).unwrap_err().0.contains("needs a road"));
}

#[test]
fn extreme_cars_on_odd_roads_stay_finite() {
    let mut random = Random::new(&[7]);
    for round in 0..24 {
        let reach_m = [0.5, 20.0, 150.0][round % 3];
        let points: Vec<_> =
            (0..2 + round % 5).map(|_| [1.0, 0.1, 1.0].map(|scale| random.between(0.0, reach_m) * scale)).collect();
        let mut level = level_through(points, round % 2 == 0);
        for field in CarSettings::FIELDS {
            (field.write)(&mut level.settings_mut().car, *[field.range.start(), field.range.end()][random.below(2)]);
        }
        let venue = venue(level);
        let mut run = Run::new(&venue, &Setup::for_race(&RaceSettings::default()));
        (0..500).for_each(|_| run.step(None));
        assert!(
            run.race.scene(&venue, 0.5).actors.iter().all(|actor| actor.pose.position.is_finite()),
            "round {round}"
        );
    }
}
