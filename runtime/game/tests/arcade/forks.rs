//! Levels that fork.

use std::collections::BTreeSet;

use chicane_formats::details::{ONCOMING_LANES, TRAFFIC_PERCENT};
use chicane_formats::{Checkpoint, Id, IdSource, Kind, Level, Mode, Object, Place, RoadPlan, Span, SplinePoint};
use chicane_game::arcade::Ending;
use chicane_game::replay::Recording;
use chicane_game::{Contact, EventKind, Game, Setup, StartPlace};
use chicane_world::network::{RoadPlace, edit};
use chicane_world::{Cancel, Random};
use glam::DVec2;

use crate::levels::{Run, add, assert_none_touch, flat_out, road, venue};

/// Adds a side road to a main road that runs north, through places given as metres east and north.
fn add_branch(level: &mut Level, from_m: f64, through_m: &[[f64; 2]], to_m: Option<f64>) -> Id {
    let world = venue(level).world;
    let on_main = |distance_m| RoadPlace::new(world.road.id(), distance_m);
    let through: Vec<DVec2> = through_m.iter().map(|&[east_m, north_m]| DVec2::new(east_m, -north_m)).collect();
    let ids = &mut IdSource::seeded(from_m as u64);
    edit::add_side_road(level, world.network(), on_main(from_m), &through, to_m.map(on_main), ids).unwrap()
}

/// A stage of 2.4 km. A loop to the right leaves at 400 m and rejoins at 1,200 m. A spur to the left leaves at 1,600 m.
fn forked() -> (Level, [Id; 2]) {
    let mut level = road(&[(800, 0.0), (800, 0.0), (800, 0.0)]);
    level.settings_mut().stage.ends_at_goal = true;
    let lakeside = add_branch(&mut level, 400.0, &[[40.0, 600.0], [90.0, 800.0], [40.0, 1_000.0]], Some(1_200.0));
    let spur = add_branch(&mut level, 1_600.0, &[[-40.0, 1_800.0], [-140.0, 2_100.0]], None);
    (level, [lakeside, spur])
}

fn beside(level: &Level, road: Id, distance_m: f64) -> Place {
    Place::by_road(venue(level).world.network().anchor_at(RoadPlace::new(road, distance_m)).unwrap(), 0.0)
}

fn add_span(level: &mut Level, road: Id, [from_m, to_m]: [f64; 2]) -> Id {
    let span = Span { end: beside(level, road, to_m).anchor().unwrap(), ..Span::default() };
    let place = beside(level, road, from_m);
    add(level, Object::new(Kind::Span(span), place))
}

fn by_way_of(level: &Level, roads: &[Id]) -> Run {
    let mut run = Run::new(level);
    let Game::Arcade(arcade) = &mut run.game else { unreachable!() };
    arcade.choose_way(&run.venue.world.network().way_via(roads).unwrap());
    run
}

/// Lets the autopilot drive until `is_done`, and fails if the car or its progress ever jumps.
fn drive_until(run: &mut Run, is_done: impl Fn(&Run) -> bool) {
    while !is_done(run) {
        let (position, progress_m) = (run.car().pose.position, run.car().distance_m);
        let (lap_m, tick) = (run.venue.world.road.length_m(), run.game.tick());
        let car = run.play(1, None).car();
        let wrapped = car.distance_m < progress_m - lap_m / 2.0;
        assert!(wrapped || car.pose.position.distance(position) < 1.5, "it jumps at {progress_m} m");
        assert!(wrapped || car.distance_m >= progress_m, "it goes back at {progress_m} m");
        assert!(tick < 20_000, "stuck at {progress_m} m");
    }
}

fn finish(run: &mut Run) {
    drive_until(run, |run| run.game.is_over());
    assert_eq!(run.arcade().ending(), Some(Ending::Finished));
}

#[test]
fn the_cars_side_picks_a_branch_without_any_steering() {
    let (level, [lakeside, _]) = forked();
    for (offset, road) in [(-0.5, level.roads[0].id), (0.0, level.roads[0].id), (0.7, lakeside)] {
        let place = StartPlace::OnRoad { distance_m: 350.0, offset, speed_mps: 20.0 };
        let mut run = Run::with(&level, &Setup { place, ..Setup::default() });
        while run.car().distance_m < 600.0 {
            run.play(1, flat_out(0.0));
        }
        assert_eq!(run.arcade().place(&run.venue.world).road, road, "from {offset}");
    }
}

#[test]
fn the_autopilot_drives_each_way_through_traffic_to_its_goal() {
    let (mut level, [lakeside, spur]) = forked();
    level.settings_mut().traffic.cars = 40;
    for roads in [&[][..], &[lakeside], &[spur], &[lakeside, spur]] {
        let mut run = by_way_of(&level, roads);
        finish(&mut run);
        assert_eq!(run.arcade().roads_taken(), roads);
        assert!(run.count(EventKind::OffRoad) + run.count(EventKind::Hit(Contact::Car)) <= 1, "{:?}", run.events);
        let (world, place) = (run.venue.world.clone(), run.arcade().place(&run.venue.world));
        let left_m = world.network().road(place.road).unwrap().length_m() - place.distance_m;
        assert!((38.0..=40.0).contains(&left_m), "{left_m}");
        assert_eq!(run.play(600, None).arcade().place(&world).road, place.road);
    }
}

#[test]
fn every_branch_of_random_levels_is_driven_whatever_its_angle() {
    let mut random = Random::new(&[14]);
    for _ in 0..24 {
        let mut level = road(&[(1_200, 0.0)]);
        level.settings_mut().stage.ends_at_goal = true;
        let east_m = random.between(60.0, 120.0) * [-1.0, 1.0][random.below(2)];
        let [first_m, last_m] = [random.between(310.0, 500.0), random.between(700.0, 890.0)];
        let branch = add_branch(&mut level, 300.0, &[[east_m, first_m], [east_m, last_m]], Some(900.0));
        let mut run = by_way_of(&level, &[branch]);
        finish(&mut run);
        assert_eq!(run.arcade().roads_taken(), [branch], "{east_m} {first_m} {last_m}");
    }
}

#[test]
fn a_branch_forks_again() {
    let (mut level, [lakeside, _]) = forked();
    level.settings_mut().traffic.cars = 30;
    let (world, ids) = (venue(&level).world, &mut IdSource::seeded(5));
    let through = [DVec2::new(130.0, -880.0), DVec2::new(260.0, -1_200.0)];
    let from = RoadPlace::new(lakeside, 260.0);
    let lane = edit::add_side_road(&mut level, world.network(), from, &through, None, ids).unwrap();
    for (via, taken) in [(lane, &[lakeside, lane][..]), (lakeside, &[lakeside])] {
        let mut run = by_way_of(&level, &[via]);
        finish(&mut run);
        assert_eq!(run.arcade().roads_taken(), taken);
    }
}

#[test]
fn traffic_never_touches_at_the_junctions_of_random_levels() {
    let mut random = Random::new(&[15]);
    for seed in 0..8 {
        let mut level = road(&[(1_200, 0.0)]);
        level.settings_mut().traffic.cars = 40;
        let east_m = random.between(30.0, 90.0) * [-1.0, 1.0][random.below(2)];
        let [first_m, last_m] = [random.between(450.0, 550.0), random.between(650.0, 750.0)];
        add_branch(&mut level, 300.0, &[[east_m, first_m], [east_m, last_m]], Some(900.0));
        let mut run = Run::with(&level, &Setup { seed, ..Setup::default() });
        for _ in 0..500 {
            assert_none_touch(&run.play(6, None).scene());
        }
        assert!(run.car().laps.len() == 1 || run.car().laps.len() == 2, "{:?}", run.car().laps);
    }
}

#[test]
fn weaving_across_a_fork_neither_loses_nor_doubles_a_checkpoint_or_a_lap() {
    let (mut level, [lakeside, _]) = forked();
    for distance_m in (405..480).step_by(10) {
        let place = beside(&level, level.roads[0].id, f64::from(distance_m));
        level
            .add(Object::new(Kind::Checkpoint(Checkpoint::default()), place), &mut IdSource::seeded(distance_m as u64));
    }
    let place = StartPlace::OnRoad { distance_m: 390.0, offset: 0.0, speed_mps: 20.0 };
    let mut run = Run::with(&level, &Setup { place, ..Setup::default() });
    let (mut changes, mut was_on_branch) = (0, false);
    while run.car().distance_m < 500.0 {
        let steer = if was_on_branch { -1.0 } else { 1.0 };
        let is_on_branch = run.play(1, flat_out(steer)).arcade().roads_taken() == [lakeside];
        changes += u32::from(is_on_branch != was_on_branch);
        was_on_branch = is_on_branch;
    }
    assert!(changes >= 4, "{changes}");
    assert_eq!((run.count(EventKind::Checkpoint), run.game.is_over()), (8, false));
}

#[test]
fn checkpoints_and_props_count_only_on_their_own_branch() {
    let (mut level, [lakeside, _]) = forked();
    let places = [beside(&level, lakeside, 300.0), beside(&level, lakeside, 400.0)];
    add(&mut level, Object::new(Kind::Checkpoint(Checkpoint::default()), places[0]));
    add(&mut level, Object { scale: 6.0, ..Object::prop("rock", places[1]) });
    let [main, branch] = [&[][..], &[lakeside]].map(|roads| {
        let mut run = by_way_of(&level, roads);
        drive_until(&mut run, |run| run.car().distance_m > 740.0);
        run.play(120, flat_out(0.0));
        [EventKind::Checkpoint, EventKind::Hit(Contact::Prop)].map(|kind| run.count(kind))
    });
    assert_eq!((main, branch), ([0, 0], [1, 1]));
}

#[test]
fn a_branch_that_joins_nothing_ends_the_lap_of_a_level_that_has_no_goal() {
    let (mut level, [_, spur]) = forked();
    level.settings_mut().stage.ends_at_goal = false;
    let mut run = by_way_of(&level, &[spur]);
    drive_until(&mut run, |run| run.car().laps.len() == 2);
    assert!(run.car().distance_m < 10.0 && run.arcade().roads_taken().is_empty());
    assert!(run.car().laps[1].time_s < 2_200.0 / 60.0, "{:?}", run.car().laps);
}

#[test]
fn traffic_splits_and_merges_and_never_touches() {
    let (mut level, [lakeside, _]) = forked();
    level.settings_mut().traffic.cars = 70;
    // Long sight keeps every car from being swapped, and the player waits off the road.
    level.settings_mut().camera.draw_distance = 2_000;
    for seed in 0..3 {
        let place = StartPlace::OnRoad { distance_m: 800.0, offset: -2.5, speed_mps: 0.0 };
        let mut run = Run::with(&level, &Setup { seed, place, ..Setup::default() });
        let (mut were_on_main, mut were_on_branch) = (BTreeSet::new(), BTreeSet::new());
        let (mut split, mut merged) = (BTreeSet::new(), BTreeSet::new());
        for _ in 0..1_200 {
            assert_none_touch(&run.play(6, Some(Default::default())).scene());
            for car in run.arcade().traffic_on(lakeside).unwrap().cars() {
                split.extend(were_on_main.get(&car.number).copied());
                were_on_branch.insert(car.number);
            }
            for car in run.arcade().traffic().cars() {
                merged.extend(were_on_branch.get(&car.number).copied());
                were_on_main.insert(car.number);
            }
        }
        assert!(split.len() > 10 && merged.len() > 20, "{} split and {} merged", split.len(), merged.len());
        let cars = &run.scene().actors[1..];
        assert!(cars.iter().all(|car| car.speed_mps > 5.0), "it has jammed: {cars:?}");
    }
}

#[test]
fn each_branch_has_its_own_traffic_even_on_a_lap_that_takes_only_part_of_a_span() {
    let (mut level, [lakeside, _]) = forked();
    level.settings_mut().traffic.cars = 60;
    let main = level.roads[0].id;
    let empty = add_span(&mut level, main, [0.0, 1_000.0]);
    level.set_detail(&TRAFFIC_PERCENT, empty, 0.0);
    let two_way = add_span(&mut level, lakeside, [0.0, 800.0]);
    level.set_detail(&ONCOMING_LANES, two_way, 1);

    let world = venue(&level).world;
    let flattened = world.along(&world.network().way_via(&[lakeside]).unwrap());
    for world in [world, flattened] {
        let venue = world.into();
        let scene = Game::start(Mode::Arcade, &venue, &Setup::default()).unwrap().scene(&venue, 1.0);
        let (oncoming, others): (Vec<&chicane_game::Actor>, _) =
            scene.actors[1..].iter().partition(|car| car.pose.heading_rad.abs() > 2.0);
        assert!(oncoming.len() > 4 && oncoming.iter().any(|car| car.pose.position.x > 50.0), "{oncoming:?}");
        assert!(others.iter().all(|car| car.pose.position.z < -390.0), "{others:?}");
    }
}

#[test]
fn an_edit_leaves_the_car_on_its_branch_unless_that_is_gone_and_the_run_replays() {
    let (mut level, [lakeside, _]) = forked();
    level.settings_mut().traffic.cars = 20;
    let place = StartPlace::OnRoad { distance_m: 380.0, offset: 0.7, speed_mps: 40.0 };
    let mut recording = Recording::start(Mode::Arcade, &venue(&level), &Setup { place, ..Setup::default() }).unwrap();
    for tick in 0..400 {
        recording.step(flat_out(0.0).filter(|_| tick < 120));
    }
    let place_in = |recording: &Recording| recording.game().as_arcade().unwrap().place(&recording.venue().world);
    assert_eq!(place_in(&recording).road, lakeside);

    level.name = "Renamed".into();
    let mut renamed = recording.carried_over(&venue(&level)).unwrap();
    assert_eq!(place_in(&renamed), place_in(&recording));
    renamed.step(None);
    for run in [&recording, &renamed] {
        let again = Recording::of_replay(&run.to_replay(), run.venue(), &Cancel::default()).unwrap();
        assert_eq!(again.checksum(), run.checksum());
    }

    level.roads.truncate(1);
    let plain = place_in(&recording.carried_over(&venue(&level)).unwrap());
    let progress_m = recording.game().racers(recording.venue())[0].distance_m;
    assert!(plain.road == level.roads[0].id && (plain.distance_m - progress_m).abs() < 0.01, "{plain:?}");
}

#[test]
fn a_branch_that_spans_the_lap_line_neither_loses_nor_doubles_a_lap() {
    let (mut level, ids) = (road(&[]), &mut IdSource::seeded(3));
    let round = |radius_m: f64, angle_deg: f64| DVec2::from_angle(angle_deg.to_radians()) * radius_m;
    let points = (0..12).map(|hour| round(250.0, f64::from(hour) * 30.0)).map(|map| SplinePoint {
        id: ids.fresh(),
        x_m: map.x,
        z_m: map.y,
        ..SplinePoint::default()
    });
    let points = points.collect();
    level.roads = vec![RoadPlan::from_points(ids.fresh(), points, true)];
    level.settings_mut().traffic.cars = 20;
    let world = venue(&level).world;
    let [from, to] = [-300.0, 300.0].map(|distance_m| RoadPlace::new(world.road.id(), world.road.wrap(distance_m)));
    let through = [round(275.0, -35.0), round(295.0, 0.0), round(275.0, 35.0)];
    let outside = edit::add_side_road(&mut level, world.network(), from, &through, Some(to), ids).unwrap();

    let mut run = by_way_of(&level, &[outside]);
    for lap in 1..=3 {
        drive_until(&mut run, |run| run.car().laps.len() == lap);
        assert_eq!(run.arcade().place(&run.venue.world).road, outside);
        assert!((24.0..36.0).contains(&run.car().laps[lap - 1].time_s), "{:?}", run.car().laps);
    }
}

#[test]
fn every_way_through_twin_capes_reaches_a_goal_in_time() {
    let level = Level::from_ron(include_str!("../../../../samples/twin-capes.level.ron")).unwrap();
    let [canyon, summit] = [1, 2].map(|index| level.roads[index].id);
    for roads in [&[][..], &[canyon], &[summit], &[canyon, summit]] {
        let mut run = by_way_of(&level, roads);
        finish(&mut run);
        assert_eq!((run.arcade().roads_taken(), run.count(EventKind::Checkpoint)), (roads, 3));
        assert!(run.car().laps[0].time_s < level.settings.medals.silver_s, "{:?}", run.car().laps);
    }
}
