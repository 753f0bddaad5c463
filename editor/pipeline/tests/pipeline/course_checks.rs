//! The checks that need a baked course.

use std::path::PathBuf;

use chicane_formats::*;
use chicane_pipeline::checks::{Problem, check_course, check_world};
use chicane_world::course::Course;
use chicane_world::fit::{ImportOptions, Size, import_file};

use crate::levels::{piece, spline, world_of};

fn problems(level: &Level) -> Vec<Problem> {
    check_course(&Course::build(&world_of(level)))
}

/// Asserts that this is the level's one problem, and that each of its fixes leaves none.
#[track_caller]
fn assert_every_fix_clears(level: &Level, code: &str, words: &str) {
    let [problem] = &problems(level)[..] else { panic!("{:#?}", problems(level)) };
    assert!(problem.code == code && problem.message.contains(words) && !problem.fixes.is_empty(), "{problem:#?}");
    for fix in &problem.fixes {
        let mut edited = level.clone();
        fix.apply(&mut edited, &world_of(level), &mut IdSource::seeded(99));
        edited.validate().unwrap();
        assert!(problems(&edited).is_empty(), "{:?} left {:#?}", fix.label(), problems(&edited));
    }
}

/// 300 m of road, with one thing `along` it.
fn straight_with(object: Object, along: f64) -> Level {
    let mut level = spline(&[(0.0, 0.0), (0.0, -300.0)], false);
    let place = Place::Road { piece: piece(&level, 0), along, offset: 0.0 };
    level.add(Object { place, ..object }, &mut IdSource::seeded(5));
    level
}

fn thing(kind: Kind) -> Object {
    Object { kind, ..Object::default() }
}

#[test]
fn whatever_blocks_the_road_is_named_with_its_place() {
    let wall = Kind::Wall(Wall { points: vec![(-11.0, 0.0), (11.0, 0.0)], ..Wall::default() });
    let step = Kind::Platform(Platform { length_m: 10.0, width_m: 24.0, height_m: 0.8 });
    let ramp = Kind::Ramp(Ramp { length_m: 4.0, width_m: 24.0, height_m: 4.0 });
    for (kind, words) in [(wall, "at 150 m (a wall"), (step, "step too high: 0.80 m"), (ramp, "too steep: 45.0°")] {
        assert_every_fix_clears(&straight_with(thing(kind), 0.5), "road-blocked", words);
    }
}

#[test]
fn a_checkpoint_in_a_field_is_unreachable() {
    let mut level = spline(&[(0.0, 0.0), (0.0, -300.0)], false);
    let place = Place::Free { x_m: 80.0, z_m: -150.0 };
    level.add(Object::new(Kind::Checkpoint(Checkpoint::default()), place), &mut IdSource::seeded(5));
    assert_every_fix_clears(&level, "unreachable-checkpoint", "Checkpoint 1 is off the navmesh");
}

#[test]
fn a_grid_under_a_boulder_or_off_the_end_of_the_road_is_moved() {
    let boulder = thing(Kind::Prop(Prop { asset: "boulder".into() }));
    assert_every_fix_clears(&straight_with(boulder, 0.08), "grid-off-mesh", "2 of the 8 grid slots");
    let grid = thing(Kind::StartGrid(StartGrid::default()));
    assert_every_fix_clears(&straight_with(grid, 0.007), "grid-off-mesh", "nothing to drive on");
}

#[test]
fn a_low_bridge_or_roof_is_raised() {
    let roof =
        Object { lift_m: 1.5, ..thing(Kind::Platform(Platform { length_m: 8.0, width_m: 30.0, height_m: 0.5 })) };
    assert_every_fix_clears(&straight_with(roof, 0.5), "bridge-too-low", "1.50 m of headroom");

    let places = [
        (0.0, 100.0),
        (0.0, -100.0),
        (60.0, -160.0),
        (130.0, -130.0),
        (160.0, -60.0),
        (100.0, 0.0),
        (-100.0, 0.0),
        (-200.0, 0.0),
    ];
    let mut level = spline(&places, false);
    level.roads[0].points_mut().unwrap()[4..].iter_mut().for_each(|point| point.y_m = 2.0);
    assert_every_fix_clears(&level, "bridge-too-low", "The bridge over");
}

#[test]
fn an_arena_needs_a_checkpoint() {
    let mut level = Level { mode: Mode::Race, ..Level::default() };
    level.settings_mut().terrain.hill_height_m = 0.0;
    let floor = Kind::Platform(Platform { length_m: 100.0, width_m: 100.0, height_m: 0.2 });
    for (seed, kind) in (0..).zip([floor, Kind::StartGrid(StartGrid::default())]) {
        level.add(thing(kind), &mut IdSource::seeded(seed));
    }
    assert_eq!(problems(&level).iter().map(|problem| problem.code).collect::<Vec<_>>(), ["no-checkpoint"]);
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn every_reference_circuit_bakes_to_a_complete_route_without_an_error() {
    let circuits = PathBuf::from(std::env::var_os("CHICANE_REFERENCE").unwrap()).join("circuits");
    let files = ["tracks", "geojson", "other"].into_iter().flat_map(|folder| circuits.join(folder).read_dir().unwrap());
    let files: Vec<PathBuf> = files.map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 15);
    for (path, barriers) in files.iter().flat_map(|path| [(path, false), (path, true)]) {
        let size = match path.file_name().unwrap().to_str() {
            Some("monza.svg") => Size::LengthM(5_793.0),
            Some("monza-one-tenth.csv") => Size::Scale(10.0),
            _ => ImportOptions::default().size,
        };
        let world =
            world_of(&import_file(path, &ImportOptions { barriers, size, ..Default::default() }).unwrap().level);
        let course = Course::build(&world);
        let errors: Vec<_> =
            check_world(&world).into_iter().chain(check_course(&course)).filter(Problem::is_error).collect();
        assert!(errors.is_empty(), "{}: {errors:#?}", path.display());
        assert!(
            course.route.is_complete() && course.route.length_m > 0.95 * world.road.length_m(),
            "{}",
            path.display()
        );
    }
}
