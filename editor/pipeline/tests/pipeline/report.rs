//! The design report, on an oval whose figures can be worked out by hand.

use std::f64::consts::PI;

use chicane_assets::Catalog;
use chicane_formats::circuit::Barrier;
use chicane_formats::details::{self, Owner};
use chicane_formats::track::{NamedTrack, TrackFormat};
use chicane_formats::{IdSource, Kind, Level, Mode, Object, Place, Span, Wall, Weather};
use chicane_pipeline::checks::Problem;
use chicane_pipeline::report::{Comparison, Racing, Report, page, report};
use chicane_pipeline::verdict::{laps_by_weather, verdict};
use chicane_pipeline::{stress, venue_for};
use chicane_world::fit::{ImportOptions, import_named};
use chicane_world::road::edit::insert_point;
use chicane_world::{Cancel, World};

/// Two straights of 500 m and two half circles of 30 m, 10 m wide, driven anticlockwise. The first straight runs east
/// along z = 0, from x = 0 to x = 500, and the lap starts half way along it.
fn bare_oval(straight_m: f64) -> Level {
    let east = straight_m + 30.0;
    let table = format!("x_m,y_m,corner_radius_m\n250,0,0\n{east},0,30\n{east},60,30\n-30,60,30\n-30,0,30\n");
    let track = NamedTrack::parse(&table, TrackFormat::Csv, None).unwrap();
    let mut level = import_named(&track, "Oval", &ImportOptions::default(), &Cancel::default()).unwrap().level;
    level.settings_mut().terrain.hill_height_m = 0.0;
    level
}

/// With a wall on the inside, and 130 m of paving outside.
fn oval_of(straight_m: f64) -> Level {
    let mut level = bare_oval(straight_m);
    level.roads[0].style.left_barrier = true;
    level.change_roadside(Owner::Road(level.roads[0].id), 1, |side| {
        (side.paved_m, side.barrier) = (Some(130.0), Some(Barrier::Tyres))
    });
    level
}

fn oval() -> Level {
    oval_of(500.0)
}

fn report_on(level: &Level) -> Report {
    let world = World::build(level.clone(), Catalog::builtin());
    report(&venue_for(&world, Mode::Race, &Cancel::default()).unwrap(), &Cancel::default()).unwrap()
}

fn messages(report: &Report) -> Vec<&str> {
    report.findings.iter().map(|finding| finding.message.as_str()).collect()
}

fn finding<'report>(report: &'report Report, words: &str) -> Option<&'report Problem> {
    report.findings.iter().find(|finding| finding.message.contains(words))
}

/// Asserts that a level has a finding with these words, and that a fix takes it away. Gives the report after that.
#[track_caller]
fn fixed(level: &Level, words: &str, fix: &str) -> Report {
    let before = report_on(level);
    let found = finding(&before, words).unwrap_or_else(|| panic!("no {words:?} in {:#?}", messages(&before)));
    let mut level = level.clone();
    let fix = found.fixes.iter().find(|offered| offered.label() == fix).unwrap();
    fix.apply(&mut level, &before.venue.world, &mut IdSource::seeded(9));
    level.validate().unwrap();
    let after = report_on(&level);
    assert!(finding(&after, words).is_none(), "{:#?}", messages(&after));
    after
}

fn with_wall(mut level: Level, (x_m, z_m): (f64, f64), points: &[(f64, f64)]) -> Level {
    let wall = Wall { points: points.to_vec(), height_m: 3.0, ..Wall::default() };
    level.add(Object::new(Kind::Wall(wall), Place::Free { x_m, z_m }), &mut IdSource::seeded(5));
    level
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() <= share, "{found} is not within {share} of {expected}");
}

#[test]
fn the_ovals_figures_agree_with_hand_calculation() {
    let (grip, engine, top) = (20.0_f64, 12.0, 60.0);
    let report = report_on(&oval());
    // The widest circle that keeps the car on the road, and the tightest.
    let [wide_mps, tight_mps] = [34.0, 26.0].map(|radius_m| (grip * radius_m).sqrt());
    assert_eq!(report.corners.len(), 2);
    for (corner, at_m) in report.corners.iter().zip([250.0, 750.0 + 30.0 * PI]) {
        assert_eq!(corner.turn, "left");
        assert_near(corner.at_m, at_m, 0.005);
        assert_near(corner.radius_m, 30.0, 0.01);
        assert_near(corner.angle_deg, 180.0, 0.01);
        assert_near(corner.entry_mps, top, 0.01);
        // The quickest line is a V, which is slowest at its point.
        assert!((tight_mps * 0.85..wide_mps).contains(&corner.apex_mps), "{corner:?}");
        // Braking in a straight line takes this long at least, and the slowest point is half way round.
        let straight_m = (top * top - wide_mps * wide_mps) / (2.0 * grip);
        assert!((straight_m..straight_m + 15.0 * PI).contains(&corner.braking_m), "{corner:?}");
        assert_near(corner.time_s, 34.0 * PI / wide_mps, 0.15);
        assert!(corner.run_off_m > 130.0 && corner.run_off_needed_m < top * top / (2.0 * 0.9 * grip), "{corner:?}");
        assert!(corner.run_off_needed_m > wide_mps * wide_mps / (2.0 * 0.9 * grip), "{corner:?}");
    }
    // Round the widest circle, with straight braking and acceleration, is a lap that the ace must beat.
    let changing =
        [grip, engine].map(|rate| ((top - wide_mps) / rate, (top * top - wide_mps * wide_mps) / (2.0 * rate)));
    let straight_s = changing[0].0 + changing[1].0 + (500.0 - changing[0].1 - changing[1].1) / top;
    let by_circles_s = 2.0 * (straight_s + 34.0 * PI / wide_mps);
    let lap = &report.lap;
    // No car beats one that only has to get past each inner edge and back, with all its grip.
    let there_and_back_s = 2.0 * (2.0 * top / grip + (552.0 - top * top / grip) / top);
    assert!((there_and_back_s..by_circles_s).contains(&lap.flying_s.unwrap()), "{lap:?} against {by_circles_s}");
    assert_near(lap.standing_s - lap.flying_s.unwrap(), top / (2.0 * engine), 0.05);
    assert_near(lap.full_throttle * lap.flying_s.unwrap(), 2.0 * (straight_s - changing[0].0), 0.08);
    assert_near(lap.longest_straight_m, 500.0, 0.005);
    assert_near(lap.sectors_s.iter().sum(), lap.flying_s.unwrap(), 1e-9);
    assert_eq!((lap.climb_m, report.ways.len()), (0.0, 1));
    assert_eq!(messages(&report), [""; 0]);
}

#[test]
fn a_hairpin_that_can_be_cut_is_closed_by_a_checkpoint_or_by_a_barrier() {
    let mut level = oval_of(700.0);
    level.roads[0].style.left_barrier = false;
    // The only gate near the first hairpin is 150 m after it.
    level.objects.remove_where(|object| matches!(object.kind, Kind::Checkpoint(_)));
    level.add(
        Object::new(
            Kind::Checkpoint(Default::default()),
            Place::Road { piece: level.roads[0].points()[2].id, along: 0.25, offset: 0.0 },
        ),
        &mut IdSource::seeded(3),
    );
    let open = report_on(&level);
    let cut = &open.cuts[0];
    assert!(
        cut.gain_s > 1.0
            && cut.path.iter().any(|point| (-45.0..-15.0).contains(&point.z) && (0.0..690.0).contains(&point.x)),
        "{cut:?}"
    );
    for fix in ["Add a checkpoint", "Add a barrier"] {
        let after = fixed(&level, "T1 can be cut", fix);
        assert_near(after.drive.time_s, open.drive.time_s, 0.002);
    }
}

#[test]
fn fog_darkness_and_a_low_sun_each_hide_a_corner() {
    let causes = |hour: f64, weather: Weather| {
        let mut level = oval();
        level.set_detail(&details::HOUR, level.id, Some(hour));
        level.set_detail(&details::WEATHER, level.id, weather);
        report_on(&level).blind_spots.iter().map(|spot| (spot.corner, spot.by)).collect::<Vec<_>>()
    };
    assert_eq!(causes(12.0, Weather::Clear), []);
    assert_eq!(causes(12.0, Weather::Fog), [(1, "fog"), (2, "fog")]);
    // The second corner is at the west end.
    assert_eq!(causes(17.6, Weather::Clear), [(2, "low sun")]);
    let mut night = oval();
    night.set_detail(&details::HOUR, night.id, Some(23.0));
    assert!(finding(&fixed(&night, "T1: the darkness", "Add a floodlight"), "T2: the darkness").is_some());
}

#[test]
fn a_span_of_snow_blends_in_and_is_driven_to() {
    let mut level = oval();
    let road = World::build(level.clone(), Catalog::builtin()).road.clone();
    let span = Span { end: road.anchor_at(400.0).unwrap(), ..Span::default() };
    let id = level.add(
        Object::new(Kind::Span(span), Place::by_road(road.anchor_at(100.0).unwrap(), 0.0)),
        &mut IdSource::seeded(4),
    );
    level.set_detail(&details::SPAN_WEATHER, id, Some(Weather::Snow));
    let snowy = report_on(&level);
    for (distance_m, grip) in [(90.0, 1.0), (140.0, 0.75), (300.0, 0.5), (440.0, 0.75), (900.0, 1.0)] {
        assert_near(snowy.venue.world.climate().grip_at(road.frame_at(distance_m).map()), grip, 0.001);
    }
    assert_near(snowy.corners[0].apex_mps / snowy.corners[1].apex_mps, 0.5_f64.sqrt(), 0.05);
    assert_eq!(verdict(&snowy.venue, &Cancel::default()).unwrap().incidents, []);
    let laps = laps_by_weather(&snowy.venue.world, &Cancel::default());
    assert_eq!(laps[0].time_s, Some(report_on(&oval()).lap.standing_s));
    assert!(laps.is_sorted_by(|drier, wetter| drier.time_s.unwrap() * 1.05 < wetter.time_s.unwrap()), "{laps:?}");
}

#[test]
fn a_crest_before_a_braking_point_is_found_and_eased() {
    let mut level = oval();
    for (distance_m, height_m) in [(110.0, 0.0), (160.0, 3.0), (210.0, 0.0)] {
        let world = World::build(level.clone(), Catalog::builtin());
        let point =
            insert_point(&mut level, &world.road, distance_m, &mut IdSource::seeded(distance_m as u64)).unwrap();
        level.roads[0].points_mut().unwrap().iter_mut().find(|each| each.id == point).unwrap().y_m = height_m;
    }
    assert_near(report_on(&level).lap.climb_m, 3.0, 0.2);
    assert_eq!(messages(&fixed(&level, "T1: a crest hides", "Ease the crest")), [""; 0]);
}

#[test]
fn a_high_wall_inside_a_corner_hides_its_apex_until_it_is_lowered() {
    let round_inside: Vec<(f64, f64)> = (0..=12)
        .map(|step| libm::sincos(f64::from(step) * 15_f64.to_radians()))
        .map(|(sin, cos)| (24.0 * sin, -24.0 * cos))
        .collect();
    let mut level = with_wall(oval(), (500.0, -30.0), &round_inside);
    level.roads[0].points_mut().unwrap().iter_mut().for_each(|point| point.right_m = 1.0);
    fixed(&level, "T1: a wall hides the apex", "Lower the wall");
}

#[test]
fn a_wall_too_near_a_fast_corner_is_found_and_moved_back() {
    let level = with_wall(oval(), (542.0, 0.0), &[(0.0, -30.0), (0.0, 60.0)]);
    let report = report_on(&level);
    let corner = &report.corners[0];
    assert!(corner.run_off_m < 30.0 && corner.run_off_needed_m > corner.run_off_m * 1.5, "{corner:?}");
    assert_eq!(report.findings.len(), 1, "{:#?}", messages(&report));
    assert_eq!(messages(&fixed(&level, "so a car hits the wall", "Make room")), [""; 0]);
}

#[test]
fn a_barrier_on_the_edge_of_a_fast_corner_makes_way_for_a_trap() {
    let mut level = bare_oval(500.0);
    (level.roads[0].style.left_barrier, level.roads[0].style.right_barrier) = (true, true);
    let after = fixed(&level, "T1: it has", "Make room");
    assert!(finding(&after, "T2: it has").is_some());
}

#[test]
fn the_rules_apply_only_when_asked_for_and_their_figures_can_be_changed() {
    let mut level = oval();
    level.set_detail(&details::HOLDS_TO_RULES, level.id, true);
    let codes = |level: &Level| report_on(level).findings.iter().map(|finding| finding.code).collect::<Vec<_>>();
    assert_eq!(codes(&level), ["rule-width", "rule-grid-width"]);
    fixed(&level, "The road is under 12 m wide", "Widen to 12 m");
    fixed(&level, "The grid is under 15 m wide", "Widen to 15 m");
    for (rule, figure) in
        [(&details::RULE_WIDTH_M, 10.0), (&details::RULE_GRID_WIDTH_M, 10.0), (&details::RULE_STRAIGHT_M, 450.0)]
    {
        level.set_detail(rule, level.id, figure);
    }
    assert_eq!(codes(&level), ["rule-straight"; 2]);
}

#[test]
fn a_longer_straight_costs_its_own_time_and_leaves_the_corners_matched() {
    let (old, new) = (report_on(&oval()), report_on(&oval_of(620.0)));
    let comparison = Comparison::between(&old, &new);
    assert_near(comparison.gain_s, -2.0 * 120.0 / 60.0, 0.01);
    assert_eq!(comparison.corners, []);
    // The second hairpin has not moved, so nothing is gained or lost in it, though it is 240 m further on.
    let second = &new.corners[1];
    let within =
        comparison.along.iter().filter(|[gone_m, ..]| (second.at_m - 150.0..second.at_m + 200.0).contains(gone_m));
    for [gone_m, gain_s, old_mps] in within {
        assert!((gain_s - comparison.gain_s).abs() < 0.06, "{gain_s} at {gone_m}");
        assert!((old_mps - new.drive.moment_at(*gone_m).speed_mps).abs() < 1.0, "{old_mps} at {gone_m}");
    }
}

#[test]
fn a_changed_corner_is_named_with_its_old_and_new_radius() {
    let mut tighter = oval();
    for index in [1, 2] {
        let point = tighter.roads[0].points()[index].id;
        tighter.set_detail(&details::CORNER_RADIUS_M, point, 22.0);
    }
    let comparison = Comparison::between(&report_on(&oval()), &report_on(&tighter));
    assert_eq!(comparison.corners.len(), 1);
    assert!(comparison.corners[0].to_string().starts_with("T1: radius 30 m to 22 m"), "{}", comparison.corners[0]);
}

#[test]
fn a_levels_own_text_stays_text_in_the_page() {
    let (mut level, text) = (oval(), "</title><script>\"&x");
    level.name = text.to_owned();
    level.set_detail(&details::CREDIT, level.id, text.to_owned());
    level.set_detail(&details::PIECE_NAME, level.roads[0].points()[1].id, text.to_owned());
    level.roads[0].style.right_barrier = true;
    let report = report_on(&level);
    let test = stress::run(&report.venue, stress::Plan { races: 1, ..Default::default() }, &Cancel::default(), &|_| {});
    let racing = Racing::of(&test.unwrap().unwrap());
    assert!(
        racing.spread_s.unwrap() > 1.0
            && (racing.places.iter().map(|place| place.share).sum::<f64>() - 1.0).abs() < 1e-9
    );
    let page = page(&report, Some(&racing), Some((&report, &Comparison::between(&report, &report))));
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("https:"));
    // The title, the heading, the credit, the corner's row, and its finding in the list and on the map.
    assert_eq!(page.matches("&lt;/title&gt;&lt;script&gt;&quot;&amp;x").count(), 6);
}
