use chicane_formats::*;
use chicane_game::{Game, Setup};
use chicane_pipeline::checks::{Problem, Severity, check_world};

use crate::levels::{piece, sections, spline, world_of};

pub fn problems(level: &Level, code: &str) -> Vec<Problem> {
    check_world(&world_of(level)).into_iter().filter(|problem| problem.code == code).collect()
}

/// Asserts that the level has one problem of this kind, and that each fix clears it. Returns what the first leaves.
#[track_caller]
pub fn assert_every_fix_clears(level: &Level, code: &str, severity: Severity) -> Level {
    let found = problems(level, code);
    assert_eq!(found.iter().map(|problem| problem.severity).collect::<Vec<_>>(), [severity], "{found:#?}");
    let mut fixed = Vec::new();
    for fix in found[0].fixes.iter().filter(|fix| fix.asset_to_relink().is_none()) {
        let mut edited = level.clone();
        fix.apply(&mut edited, &world_of(level), &mut IdSource::seeded(99));
        edited.validate().unwrap();
        let left = problems(&edited, code);
        let is_cleared = if fix.label().starts_with("Accept") { left[0].accepted } else { left.is_empty() };
        assert!(is_cleared, "{:?} left {left:#?}", fix.label());
        fixed.push(edited);
    }
    fixed.remove(0)
}

fn straight() -> Level {
    sections(&[(300, 0.0, 0.0), (300, 0.0, 0.0)])
}

fn with(mut level: Level, object: Object) -> Level {
    level.add(object, &mut IdSource::seeded(level.objects.len() as u64 + 50));
    level
}

fn by_road(level: &Level, offset: f64) -> Place {
    Place::Road { piece: piece(level, 0), along: 0.5, offset }
}

fn scatter(level: &Level, last: usize, rule: Scatter) -> Object {
    let props = vec![WeightedProp { asset: "rock".into(), weight: 1.0 }];
    let rule = Scatter { end: Anchor { piece: piece(level, last), along: 1.0 }, props, ..rule };
    Object::new(Kind::Scatter(rule), Place::Road { piece: piece(level, 0), along: 0.0, offset: 0.0 })
}

fn figure_of_eight() -> Level {
    spline(&[(-200.0, -120.0), (200.0, 120.0), (350.0, 0.0), (200.0, -120.0), (-200.0, 120.0), (-350.0, 0.0)], true)
}

#[test]
fn a_plain_road_has_no_problems() {
    let mut level = straight();
    level.settings_mut().traffic.cars = 20;
    assert!(check_world(&world_of(&level)).is_empty());
}

#[test]
fn traffic_that_the_road_has_no_room_for_is_cut_to_what_the_game_places() {
    for mode in [Mode::Arcade, Mode::Race] {
        let crowded = Level { mode, ..straight() };
        let fixed = assert_every_fix_clears(&crowded, "too-much-traffic", Severity::Warning);
        let game = Game::start(Mode::Arcade, &world_of(&crowded).into(), &Setup::default()).unwrap();
        assert_eq!(fixed.settings.traffic.cars as usize, game.as_arcade().unwrap().traffic().cars().len());
    }
    assert!(problems(&Level::default(), "too-much-traffic").is_empty(), "no road is a problem of its own");
}

#[test]
fn a_driving_level_without_a_road_is_offered_one() {
    for mode in [Mode::Arcade, Mode::Race] {
        assert_every_fix_clears(&Level { mode, ..Level::default() }, "no-road", Severity::Error);
    }
    assert!(problems(&Level { mode: Mode::Balloon, ..Level::default() }, "no-road").is_empty());
    let grid = Object::new(Kind::StartGrid(StartGrid::default()), Place::Free { x_m: 0.0, z_m: 0.0 });
    assert!(problems(&with(Level { mode: Mode::Race, ..Level::default() }, grid), "no-road").is_empty(), "an arena");
}

#[test]
fn a_hairpin_tighter_than_its_width_folds_until_it_is_narrowed() {
    let level = spline(&[(0.0, 100.0), (0.0, 0.0), (7.0, -7.0), (14.0, 0.0), (14.0, 100.0)], false);
    let mut fixed = level.clone();
    assert!(!problems(&level, "road-folds").is_empty());
    for problem in problems(&level, "road-folds") {
        let world = world_of(&fixed);
        problem.fixes[0].apply(&mut fixed, &world, &mut IdSource::seeded(0));
    }
    assert!(problems(&fixed, "road-folds").is_empty());
    assert!(fixed.road().unwrap().points().iter().all(|point| point.left_m == 10.0), "the outer side is kept");
    assert_every_fix_clears(&sections(&[(50, 0.0, 0.0), (10, -80.0, 0.0)]), "road-folds", Severity::Warning);
}

#[test]
fn a_spline_that_crosses_itself_is_an_error_until_it_has_a_bridge() {
    let bridged = assert_every_fix_clears(&figure_of_eight(), "road-crosses", Severity::Error);
    let road = &world_of(&bridged).road;
    let top = road.segments().iter().max_by(|a, b| a.near.position.y.total_cmp(&b.near.position.y)).unwrap();
    assert_eq!(top.style.passage, Passage::Bridge);
}

#[test]
fn a_sections_road_that_crosses_itself_is_a_warning_unless_it_clears_itself() {
    let looping = |hill_m| sections(&[(300, 0.0, 0.0), (300, 8.0, hill_m), (300, 0.0, 0.0)]);
    assert_every_fix_clears(&looping(0.0), "road-crosses", Severity::Warning);
    assert!(problems(&looping(8.0), "road-crosses").is_empty());
}

#[test]
fn a_road_coiled_on_itself_gets_a_short_list() {
    let found = problems(&sections(&[(70_000, 8.0, 0.0)]), "road-crosses");
    assert!((1..=101).contains(&found.len()));
}

#[test]
fn a_road_that_wraps_must_end_as_high_and_as_wide_as_it_starts() {
    let mut hilly = sections(&[(100, 0.0, 0.0), (100, 0.0, 0.93)]);
    assert_every_fix_clears(&hilly, "wrap-step", Severity::Warning);
    hilly.settings_mut().stage.ends_at_goal = true;
    assert!(problems(&hilly, "wrap-step").is_empty());

    let mut open = Level { mode: Mode::Arcade, ..spline(&[(0.0, 0.0), (0.0, -200.0)], false) };
    open.roads[0].points_mut().unwrap()[1].left_m = 4.0;
    assert_every_fix_clears(&open, "wrap-step", Severity::Warning);
}

#[test]
fn a_race_on_sections_that_never_meet_their_start_is_not_a_loop() {
    let mut level = Level { mode: Mode::Race, ..straight() };
    level.roads[0].closed = true;
    assert_every_fix_clears(&level, "open-loop", Severity::Error);
}

#[test]
fn a_curve_past_eight_is_a_warning_only_in_an_arcade_level() {
    assert_every_fix_clears(&sections(&[(50, -12.0, 0.0)]), "sharp-curve", Severity::Warning);
    assert!(problems(&sections(&[(50, 8.0, 0.0)]), "sharp-curve").is_empty());
    let bend = spline(&[(0.0, 0.0), (20.0, -20.0), (40.0, 0.0)], false);
    assert!(problems(&bend, "sharp-curve").is_empty());
    assert_every_fix_clears(&Level { mode: Mode::Arcade, ..bend }, "sharp-curve", Severity::Warning);
}

#[test]
fn a_solid_prop_on_the_road_moves_off_by_its_nearer_side() {
    for mode in [Mode::Arcade, Mode::Race] {
        let level = Level { mode, ..straight() };
        for place in [by_road(&level, -0.3), Place::Free { x_m: -3.0, z_m: -100.0 }] {
            let blocked = with(level.clone(), Object::prop("boulder", place));
            let moved = world_of(&assert_every_fix_clears(&blocked, "prop-on-road", Severity::Warning));
            assert!((-15.0..-12.0).contains(&moved.scenery.props().next().unwrap().map.x));
        }
    }
}

#[test]
fn a_stand_that_faces_the_road_is_moved_just_off_it_and_a_decal_stays() {
    let level = straight();
    let mut level = with(level.clone(), Object::prop("stand-open", by_road(&level, -0.5)));
    let stand = level.objects.ids_where(|object| object.assets() == ["stand-open"])[0];
    level.set_detail(&chicane_formats::details::FACES_ROAD, stand, true);
    let moved = world_of(&assert_every_fix_clears(&level, "prop-on-road", Severity::Warning));
    assert!((-16.0..-14.5).contains(&moved.scenery.props().next().unwrap().map.x));
    level.set_detail(&chicane_formats::details::DECAL, stand, true);
    assert!(problems(&level, "prop-on-road").is_empty());
}

#[test]
fn a_gantry_a_prop_overhead_and_one_beside_the_road_are_in_nobodys_way() {
    let level = straight();
    let overhead = Object { lift_m: 5.0, ..Object::prop("rock", by_road(&level, 0.0)) };
    for object in [Object::prop("gantry", by_road(&level, 0.0)), overhead, Object::prop("rock", by_road(&level, 1.0))] {
        assert!(problems(&with(level.clone(), object), "prop-on-road").is_empty());
    }
}

#[test]
fn a_scatter_rule_is_kept_off_its_own_stretch_and_off_others() {
    let level = straight();
    let rule = scatter(&level, 1, Scatter { near_offset: 0.2, ..Scatter::default() });
    assert_every_fix_clears(&with(level, rule), "prop-on-road", Severity::Warning);

    let hairpin = spline(&[(0.0, 300.0), (0.0, 0.0), (20.0, -20.0), (40.0, 0.0), (40.0, 300.0)], false);
    let rule = scatter(&hairpin, 0, Scatter { far_offset: 5.0, spacing_m: 5.0, ..Scatter::default() });
    let cleared = assert_every_fix_clears(&with(hairpin, rule), "prop-on-road", Severity::Warning);
    assert!(cleared.objects.len() > 50, "the props that weren't in the way are kept");
}

#[test]
fn an_unknown_asset_and_an_unreadable_one_are_errors_that_offer_to_relink() {
    let level = straight();
    let mut level = with(level.clone(), Object::prop("statue", by_road(&level, 2.0)));
    assert_every_fix_clears(&level, "missing-asset", Severity::Error);
    level.assets.push(CustomAsset { id: "statue".into(), path: "art/statue.png".into(), ..CustomAsset::default() });
    assert_every_fix_clears(&level, "missing-asset", Severity::Error);
    let problem = &problems(&level, "missing-asset")[0];
    assert!(problem.message.contains("art/statue.png"));
    assert_eq!(problem.fixes[0].asset_to_relink(), Some("statue"));
    assert_eq!(world_of(&level).scenery.props().count(), 1);
}

#[test]
fn an_unknown_theme_palette_or_prefab_is_an_error() {
    let mut level = straight();
    level.settings_mut().theme = "lunar".into();
    level.settings_mut().terrain.palette = "lunar".into();
    let instance = Object::new(Kind::Prefab(PrefabInstance { prefab: "camp".parse().unwrap() }), by_road(&level, 2.0));
    let level = with(level, instance);
    for code in ["missing-theme", "missing-palette", "missing-prefab"] {
        assert_every_fix_clears(&level, code, Severity::Error);
    }
    let level = straight();
    let span =
        Span { end: Anchor { piece: piece(&level, 1), along: 0.5 }, theme: Some("lunar".into()), ..Span::default() };
    let span = Object::new(Kind::Span(span), by_road(&level, 0.0));
    assert_every_fix_clears(&with(level, span), "missing-theme", Severity::Error);
}

#[test]
fn what_stood_on_a_lost_piece_can_be_moved_or_deleted() {
    let level = straight();
    for (object, lost) in [(Object::prop("oak", by_road(&level, 2.0)), 0), (scatter(&level, 1, Scatter::default()), 1)]
    {
        let mut level = with(level.clone(), object);
        level.roads[0].sections_mut().unwrap().remove(lost);
        let moved = assert_every_fix_clears(&level, "orphaned-anchor", Severity::Error);
        assert!(world_of(&moved).scenery.props().count() > 0);
    }
}

#[test]
fn a_repeated_id_is_an_error_and_both_things_can_be_kept() {
    let mut level = with(straight(), Object::prop("oak", Place::Free { x_m: 50.0, z_m: 0.0 }));
    level.repeated = level.objects.iter().cloned().collect();
    assert_eq!(assert_every_fix_clears(&level, "repeated-id", Severity::Error).objects.len(), 2);

    let mut level = straight();
    level.roads[0].sections_mut().unwrap()[1].id = piece(&level, 0);
    assert_every_fix_clears(&level, "repeated-id", Severity::Error);
}

#[test]
fn scatter_past_the_limit_is_an_error_until_it_is_thinned() {
    let mut level = sections(&[(100_000, 0.0, 0.0)]);
    for _ in 0..3 {
        // With nothing to choose from, the rules count against the limit but cost the test no placing.
        let mut rule = scatter(&level, 0, Scatter { spacing_m: 0.5, ..Scatter::default() });
        if let Kind::Scatter(rule) = &mut rule.kind {
            rule.props.clear();
        }
        level = with(level, rule);
    }
    assert_every_fix_clears(&level, "too-many-props", Severity::Error);
}

#[test]
fn an_accepted_warning_is_saved_with_the_level_and_can_be_taken_back() {
    let mut level = sections(&[(50, 12.0, 0.0)]);
    let apply_last_fix = |level: &mut Level| {
        let (problem, world) = (problems(level, "sharp-curve").remove(0), world_of(level));
        problem.fixes.last().unwrap().apply(level, &world, &mut IdSource::seeded(0));
    };
    apply_last_fix(&mut level);
    assert!(problems(&Level::from_ron(&level.to_ron()).unwrap(), "sharp-curve")[0].accepted);
    apply_last_fix(&mut level);
    assert!(!problems(&level, "sharp-curve")[0].accepted);
}

#[test]
fn a_radius_that_does_not_fit_is_named_and_cut_to_what_does() {
    let mut level = spline(&[(0.0, 500.0), (0.0, 0.0), (100.0, 0.0), (100.0, 500.0)], false);
    let (first, second) = (piece(&level, 1), piece(&level, 2));
    level.set_detail(&details::PIECE_NAME, first, "Quarry".to_owned());
    level.change_point_form(first, |form| form.radius_m = 150.0);
    let message = &problems(&level, "corner-too-wide")[0].message;
    assert!(message.starts_with("The corner at point 2 (Quarry)") && message.ends_with("room for 100 m"), "{message}");
    assert_every_fix_clears(&level, "corner-too-wide", Severity::Warning);

    level.change_point_form(second, |form| form.radius_m = 50.0);
    let (found, world) = (problems(&level, "corner-too-wide"), world_of(&level));
    found[0].fixes[0].apply(&mut level, &world, &mut IdSource::seeded(0));
    assert_eq!((found.len(), problems(&level, "corner-too-wide").len()), (2, 0));
    assert_eq!([first, second].map(|id| level.point_form(id).radius_m), [75.0, 25.0]);
}
