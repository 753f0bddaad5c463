//! Side roads and layouts: their checks, their verdicts, and their part in the gameplay key.

use chicane_formats::network::{End, Layout, Role};
use chicane_formats::*;
use chicane_game::{GameplayKey, Venue};
use chicane_pipeline::checks::{Problem, Severity, check_source, check_venue, check_world};
use chicane_pipeline::verdict::{estimated_way, verdict};
use chicane_pipeline::{LevelSource, map_picture};
use chicane_world::Cancel;
use chicane_world::network::{RoadPlace, edit};
use glam::DVec2;

use crate::checks::{assert_every_fix_clears, problems};
use crate::levels::{piece, spline, world_of};

fn ids_for(level: &Level) -> IdSource {
    IdSource::seeded(key_of(&level.to_ron()))
}

/// A road 12 m wide on flat land.
fn narrow(places: &[(f64, f64)], closed: bool) -> Level {
    let mut level = spline(places, closed);
    for point in level.roads[0].points_mut().unwrap() {
        (point.left_m, point.right_m) = (6.0, 6.0);
    }
    level.settings_mut().terrain.hill_height_m = 0.0;
    level
}

/// 700 m to the north.
fn straight() -> Level {
    narrow(&(0..=14).map(|step| (0.0, -50.0 * f64::from(step))).collect::<Vec<_>>(), false)
}

/// A clockwise lap of 754 m round the origin, from its northern point.
fn ring() -> Level {
    let angles = (0..12).map(|step| (f64::from(step) * 30.0).to_radians());
    narrow(&angles.map(|angle| (120.0 * libm::sin(angle), -120.0 * libm::cos(angle))).collect::<Vec<_>>(), true)
}

fn add_road(level: &mut Level, name: &str, from_m: f64, through: &[[f64; 2]], to_m: Option<f64>) -> Id {
    let (world, mut ids, main) = (world_of(level), ids_for(level), level.roads[0].id);
    let through: Vec<DVec2> = through.iter().copied().map(DVec2::from).collect();
    let (from, to) = (RoadPlace::new(main, from_m), to_m.map(|to_m| RoadPlace::new(main, to_m)));
    let road = edit::add_side_road(level, world.network(), from, &through, to, &mut ids).unwrap();
    level.set_detail(&details::ROAD_NAME, road, name.to_owned());
    road
}

/// [`straight`], with a gentle loop to the east from 100 m to 400 m.
fn with_loop() -> (Level, Id) {
    let mut level = straight();
    let road = add_road(&mut level, "Loop", 100.0, &[[20.0, -170.0], [45.0, -250.0], [20.0, -330.0]], Some(400.0));
    (level, road)
}

/// [`ring`], with a short cut from 130 m to 600 m.
fn with_short_cut() -> (Level, Id) {
    let mut level = ring();
    let road =
        add_road(&mut level, "Cut", 130.0, &[[100.0, -10.0], [50.0, 25.0], [-50.0, 25.0], [-98.0, 8.0]], Some(600.0));
    (level, road)
}

fn put(level: &mut Level, object: Object, road: Id, distance_m: f64) -> Id {
    let (anchor, mut ids) = (world_of(level).network().anchor_at(RoadPlace::new(road, distance_m)), ids_for(level));
    level.add(Object { place: Place::by_road(anchor.unwrap(), 0.0), ..object }, &mut ids)
}

fn thing(kind: Kind) -> Object {
    Object { kind, ..Object::default() }
}

fn rock() -> Object {
    thing(Kind::Prop(Prop { asset: "rock".into() }))
}

fn wall() -> Object {
    thing(Kind::Wall(Wall { points: vec![(-8.0, 0.0), (8.0, 0.0)], ..Wall::default() }))
}

fn layout(name: &str, via: &[Id], open: &[Id]) -> Layout {
    let mut layout = Layout::new(name);
    (layout.via, layout.open) = (via.to_vec(), open.to_vec());
    layout
}

fn codes(level: &Level) -> Vec<&'static str> {
    check_world(&world_of(level)).iter().map(|problem| problem.code).collect()
}

/// The same as [`assert_every_fix_clears`], for the checks that need a bake. Returns the problem.
#[track_caller]
fn assert_every_slow_fix_clears(level: &Level, code: &str) -> Problem {
    let found = |level: &Level| {
        let problems = check_venue(&Venue::for_race(world_of(level)), &Cancel::default());
        problems.into_iter().filter(|problem| problem.code == code).collect::<Vec<_>>()
    };
    let [problem] = &found(level)[..] else { panic!("{:#?}", found(level)) };
    let fixes: Vec<_> = problem.fixes.iter().filter(|fix| !fix.label().starts_with("Accept")).collect();
    assert!(!fixes.is_empty());
    for fix in fixes {
        let mut edited = level.clone();
        fix.apply(&mut edited, &world_of(level), &mut IdSource::seeded(99));
        edited.validate().unwrap();
        assert!(found(&edited).is_empty(), "{:?} left {:#?}", fix.label(), found(&edited));
    }
    problem.clone()
}

#[test]
fn junctions_level_crossings_and_things_on_side_roads_are_no_problem() {
    let (mut level, road) = with_loop();
    put(&mut level, thing(Kind::Block), road, 150.0);
    add_road(&mut level, "Weave", 420.0, &[[-20.0, -470.0], [0.0, -530.0], [20.0, -590.0]], Some(680.0));
    assert_eq!(codes(&level), [""; 0]);
}

#[test]
fn a_side_road_just_over_another_road_gets_a_bridge() {
    let mut level = straight();
    let road = add_road(&mut level, "Over", 20.0, &[[-40.0, -200.0], [0.0, -350.0], [40.0, -500.0]], Some(680.0));
    level.settings_mut().nav.agent_height_m = 2.5;
    level.road_by_id_mut(road).unwrap().points_mut().unwrap()[1..4].iter_mut().for_each(|point| point.y_m = 3.0);
    assert!(problems(&level, "road-crosses")[0].message.starts_with("Over crosses another road at 350 m"));
    assert_every_fix_clears(&level, "road-crosses", Severity::Error);
}

#[test]
fn a_prop_on_a_side_road_is_moved_off_it() {
    let (mut level, road) = with_loop();
    put(&mut level, rock(), road, 150.0);
    assert_every_fix_clears(&level, "prop-on-road", Severity::Warning);
}

#[test]
fn a_fold_in_a_side_road_is_narrowed_there() {
    let mut level = straight();
    let road = add_road(&mut level, "Spur", 100.0, &[[60.0, -200.0], [120.0, -210.0], [60.0, -220.0]], Some(400.0));
    level.road_by_id_mut(road).unwrap().points_mut().unwrap()[2].left_m = 8.0;
    let fixed = assert_every_fix_clears(&level, "road-folds", Severity::Warning);
    assert_eq!(fixed.roads[0], level.roads[0]);
}

#[test]
fn a_junction_whose_piece_is_gone_is_joined_again() {
    let (mut level, road) = with_loop();
    let held = level.junction(road, End::Joins).unwrap().anchor.piece;
    level.roads[0].points_mut().unwrap().retain(|point| point.id != held);
    assert_eq!(codes(&level), ["lost-junction"]);
    assert_eq!(codes(&assert_every_fix_clears(&level, "lost-junction", Severity::Error)), [""; 0]);
}

#[test]
fn a_layout_that_lost_a_road_or_its_start_keeps_the_rest() {
    let (mut level, road) = with_loop();
    level.set_layouts(vec![layout("East", &[road, IdSource::seeded(77).fresh()], &[])]);
    assert_eq!(assert_every_fix_clears(&level, "broken-layout", Severity::Error).layouts()[0].via, [road]);

    let mut bypassed = layout("East", &[road], &[]);
    bypassed.start = Some(Anchor { piece: piece(&level, 5), along: 0.0 });
    level.set_layouts(vec![bypassed]);
    assert_eq!(assert_every_fix_clears(&level, "broken-layout", Severity::Error).layouts()[0].via, [road]);
}

#[test]
fn a_side_road_that_ends_nowhere_on_a_lap_becomes_scenery() {
    let mut level = ring();
    let road = add_road(&mut level, "Spur", 100.0, &[[200.0, -60.0]], None);
    let fixed = assert_every_fix_clears(&level, "dead-end", Severity::Warning);
    assert_eq!(*fixed.detail(&details::ROLE, road), Role::Scenery);
}

#[test]
fn a_square_merge_gets_a_slip_road_on_either_side() {
    for east in [1.0, -1.0] {
        let mut level = straight();
        let through = [[30.0 * east, -170.0], [90.0 * east, -240.0], [60.0 * east, -300.0]];
        add_road(&mut level, "Lane", 100.0, &through, Some(300.0));
        assert_eq!(codes(&assert_every_fix_clears(&level, "steep-merge", Severity::Warning)), [""; 0]);
    }
}

#[test]
fn a_square_turn_off_is_a_steep_merge_only_in_a_layout_that_runs_in_reverse() {
    let mut level = straight();
    let road = add_road(&mut level, "Lane", 300.0, &[[60.0, -300.0], [90.0, -360.0], [25.0, -450.0]], Some(520.0));
    assert_eq!(codes(&level), [""; 0]);
    let mut back = layout("Back", &[], &[road]);
    back.reverse = true;
    level.set_layouts(vec![back]);
    assert_eq!(codes(&assert_every_fix_clears(&level, "steep-merge", Severity::Warning)), [""; 0]);
}

#[test]
fn a_merge_behind_a_crest_is_moved_to_where_a_driver_can_see() {
    let mut level = straight();
    level.roads[0].points_mut().unwrap()[7].y_m = 4.0;
    add_road(&mut level, "Loop", 100.0, &[[20.0, -170.0], [45.0, -270.0], [20.0, -360.0]], Some(420.0));
    assert!(problems(&level, "blind-merge")[0].message.contains("a crest"));
    assert_eq!(codes(&assert_every_fix_clears(&level, "blind-merge", Severity::Warning)), [""; 0]);
}

#[test]
fn a_step_at_a_junction_is_eased() {
    let (mut level, road) = with_loop();
    level.road_by_id_mut(road).unwrap().points_mut().unwrap()[1].y_m = 40.0;
    assert_every_fix_clears(&level, "junction-step", Severity::Warning);
}

#[test]
fn a_checkpoint_that_a_side_road_misses_is_moved_to_a_shared_stretch() {
    let (mut level, _) = with_loop();
    let main = level.roads[0].id;
    let checkpoint = put(&mut level, thing(Kind::Checkpoint(Checkpoint::default())), main, 250.0);
    assert_eq!(assert_every_slow_fix_clears(&level, "missed-checkpoint").subject, Some(checkpoint));
}

#[test]
fn a_wall_across_a_side_road_is_named_as_what_stops_the_bots() {
    let (mut level, road) = with_loop();
    let wall = put(&mut level, wall(), road, 150.0);
    let problem = assert_every_slow_fix_clears(&level, "way-undrivable");
    assert!(problem.is_error() && problem.subject == Some(wall), "{problem:#?}");
}

#[test]
fn a_short_cut_that_always_wins_is_rationed() {
    let mut level = ring();
    add_road(&mut level, "Cut", 75.0, &[[85.0, -55.0], [45.0, -10.0], [-45.0, -10.0], [-85.0, -55.0]], Some(678.0));
    let problem = assert_every_slow_fix_clears(&level, "main-road-pointless");
    assert!(problem.message.starts_with("Cut saves "), "{problem:#?}");
}

#[test]
fn the_verdict_says_what_each_way_gains_or_costs() {
    let (mut level, cut) = with_short_cut();
    let (world, mut ids) = (world_of(&level), ids_for(&level));
    let from = RoadPlace::new(level.roads[0].id, 620.0);
    let pits = edit::add_pit_lane(&mut level, world.network(), from, 240.0, Side::Left, &mut ids).unwrap();
    level.set_detail(&details::LEAST_VISITS, pits, 1);
    let venue = Venue::for_race(world_of(&level));
    let [plain, judged] =
        [&Venue::for_race(world_of(&ring())), &venue].map(|venue| verdict(venue, &Cancel::default()).unwrap());
    assert!((judged.outcome.lap_s().unwrap() - plain.outcome.lap_s().unwrap()).abs() < 0.5, "its lap takes neither");
    let ways = judged.ways;
    assert_eq!(ways.iter().map(|way| way.road).collect::<Vec<_>>(), [cut, pits]);
    assert!(ways[0].to_string().starts_with("Cut −") && ways[1].to_string().starts_with("Pit lane +"), "{ways:?}");
    for way in ways {
        let (planned_s, estimated_s) =
            (way.cost_s.unwrap(), estimated_way(&venue.world, way.road).unwrap().cost_s.unwrap());
        assert!((planned_s - estimated_s).abs() < 2.0, "{planned_s} s against {estimated_s} s");
    }
}

#[test]
fn a_fault_that_only_a_layout_meets_is_reported_with_its_name() {
    let (mut level, road) = with_loop();
    put(&mut level, wall(), road, 150.0);
    level.set_layouts(vec![layout("West", &[], &[]), layout("East", &[road], &[])]);
    let findings =
        check_source(&LevelSource::Open { world: world_of(&level), file: None }, &Cancel::default()).findings;
    assert_eq!(findings[0].code, "road-blocked");
    assert!(findings.iter().all(|finding| finding.message.starts_with("In the layout \"East\": ")), "{findings:#?}");
}

#[test]
fn the_gameplay_key_follows_side_roads_and_the_chosen_layout() {
    let (mut level, road) = with_loop();
    level.set_layouts(vec![layout("West", &[], &[]), layout("East", &[road], &[])]);
    let key = |level: &Level| GameplayKey::of(level, Mode::Race);
    let changes_key = |edit: &dyn Fn(&mut Level)| {
        let mut edited = level.clone();
        edit(&mut edited);
        key(&edited) != key(&level)
    };
    assert!(changes_key(&|level| level.roads[1].points_mut().unwrap()[2].x_m += 1.0));
    assert!(changes_key(&|level| level.set_detail(&details::SPEED_LIMIT_MPS, road, 20.0)));
    assert!(changes_key(&|level| level.set_junction(road, End::Joins, None)));
    assert!(changes_key(&|level| _ = put(level, rock(), road, 150.0)));
    assert!(!changes_key(&|level| level.set_detail(&details::ROAD_NAME, road, "Joker".to_owned())));
    assert!(!changes_key(&|level| level.set_layouts(Vec::new())));

    let [west, east] = ["West", "East"].map(|name| key(&level.in_layout(name).unwrap()));
    assert!(west != east && west != key(&level) && east != key(&level));
    level.set_layouts(vec![layout("West", &[], &[road]), layout("East", &[road], &[])]);
    assert_ne!(key(&level.in_layout("West").unwrap()), west);
    assert_eq!(key(&level.in_layout("East").unwrap()), east, "an edit to one layout keeps the other's rankings");
}

#[test]
fn the_map_picture_shows_a_side_road() {
    let (with, without) =
        (map_picture(&world_of(&with_short_cut().0), 200, 200), map_picture(&world_of(&ring()), 200, 200));
    // The bottom of the ring, and the middle of the short cut.
    let (on_ring, on_cut) = ((100, 182), (100, 120));
    assert_eq!(with[on_cut], with[on_ring]);
    assert_ne!(without[on_cut], without[on_ring]);
}
