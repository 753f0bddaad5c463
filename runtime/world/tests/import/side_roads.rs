//! Lines that leave a lap and come back to it.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::network::Role;
use chicane_formats::track::{NamedTrack, Survey, SurveyLine, SurveyPoint, Track, TrackFormat, Units};
use chicane_world::course::Course;
use chicane_world::fit::{Change, ImportOptions, Imported, import, import_named};
use chicane_world::maths::wrap_angle;
use chicane_world::{Cancel, Random, World};
use glam::DVec2;

const LAP_M: f64 = 1_738.0;

/// An oval, anticlockwise from its eastern end. `share` is of a lap.
fn on_lap(share: f64) -> DVec2 {
    DVec2::new(360.0 * libm::cos(TAU * share), 177.0 * libm::sin(TAU * share))
}

fn sampled(place: impl Fn(f64) -> DVec2) -> Vec<DVec2> {
    (0..=40).map(|step| place(f64::from(step) / 40.0)).collect()
}

fn arc(shares: Range<f64>) -> Vec<DVec2> {
    sampled(|along| on_lap(shares.start + (shares.end - shares.start) * along))
}

/// Eases from 0 up to 1, and back.
fn bump(along: f64) -> f64 {
    (1.0 - libm::cos(TAU * along)) / 2.0
}

/// Peels off the lap, gets `out_m` outside it, and comes back.
fn beside(shares: Range<f64>, out_m: f64) -> Vec<DVec2> {
    sampled(|along| {
        let share = shares.start + (shares.end - shares.start) * along;
        let outwards = -(on_lap(share + 1e-4) - on_lap(share)).normalize().perp();
        on_lap(share) + outwards * out_m * bump(along)
    })
}

fn chord(shares: Range<f64>) -> Vec<DVec2> {
    sampled(|along| on_lap(shares.start).lerp(on_lap(shares.end), along))
}

fn whole_lap() -> Vec<DVec2> {
    (0..=160).map(|step| on_lap(f64::from(step) / 160.0)).collect()
}

fn import_lines(lines: &[Vec<DVec2>], options: ImportOptions) -> (Imported, Arc<World>) {
    let point = |map: &DVec2| SurveyPoint { east: map.x, north: map.y, ..SurveyPoint::default() };
    let lines = lines.iter().map(|line| SurveyLine { points: line.iter().map(point).collect(), closed: false });
    let survey = Survey { units: Units::Metres, recorded: false, lines: lines.collect(), unread_columns: Vec::new() };
    let imported = import(&Track::Survey(survey), "test", &options, &Cancel::default()).unwrap();
    let world = World::build(imported.level.clone(), Catalog::builtin());
    (imported, world)
}

/// In any order, and each in either direction.
fn shuffled(mut lines: Vec<Vec<DVec2>>, seed: u64) -> Vec<Vec<DVec2>> {
    let mut random = Random::new(&[seed]);
    for index in 0..lines.len() {
        if random.below(2) == 0 {
            lines[index].reverse();
        }
        lines.swap(index, random.below(index + 1));
    }
    lines
}

/// Asserts that the main road is the oval, and that each side road is driven with it. Returns their roles.
#[track_caller]
fn roles_off_the_oval(world: &World) -> Vec<Role> {
    assert!(world.road.is_closed() && (world.road.length_m() - LAP_M).abs() < 3.0, "{} m", world.road.length_m());
    let mut roles = Vec::new();
    for side in world.network().side_roads() {
        assert!(side.bypass.unwrap().length_m < LAP_M / 2.0 && side.apart_m[0] < side.apart_m[1]);
        roles.extend(side.role);
    }
    roles.sort_by_key(|role| role.name());
    roles
}

#[test]
fn the_lap_and_its_side_roads_are_found_in_any_order_and_direction() {
    let pieces = [0.18..0.32, 0.32..0.57, 0.57..0.93, 0.93..1.18].map(arc).to_vec();
    for (seed, lap) in (0..8).zip([pieces, vec![whole_lap()]].iter().cycle()) {
        let out_m = if seed < 4 { 22.0 } else { -22.0 };
        let lines = [lap.clone(), vec![beside(0.18..0.32, out_m), chord(0.57..0.93)]].concat();
        let (imported, world) = import_lines(&shuffled(lines, seed), ImportOptions::default());
        assert_eq!(roles_off_the_oval(&world), [Role::Alternative, Role::Pit], "seed {seed}");
        assert!(!imported.changes.iter().any(|change| matches!(change, Change::LeftOut { .. })));
    }
}

#[test]
fn a_side_road_in_pieces_is_one_road_and_a_dead_end_is_left_out() {
    let (pits, spur) = (beside(0.18..0.32, 22.0), vec![on_lap(0.7), on_lap(0.7) * 1.5]);
    let lines = vec![whole_lap(), pits[..15].to_vec(), pits[14..30].to_vec(), pits[29..].to_vec(), spur];
    let (imported, world) = import_lines(&shuffled(lines, 1), ImportOptions::default());
    assert_eq!(roles_off_the_oval(&world), [Role::Pit]);
    assert!(imported.changes.contains(&Change::LeftOut { lines: 1 }), "{:?}", imported.changes);
}

#[test]
fn a_line_that_stops_just_short_of_the_lap_is_carried_on_to_it() {
    let pits = beside(0.18..0.32, 22.0)[6..35].to_vec();
    assert_eq!(roles_off_the_oval(&import_lines(&[whole_lap(), pits], ImportOptions::default()).1), [Role::Pit]);
}

#[test]
fn a_stretch_that_is_drawn_twice_is_no_side_road() {
    let (imported, _) = import_lines(&[whole_lap(), beside(0.2..0.4, 1.0)], ImportOptions::default());
    assert_eq!(imported.level.roads.len(), 1);
}

#[test]
fn a_side_road_may_leave_another() {
    let cut = chord(0.55..0.95);
    let lay_by = sampled(|along| cut[10].lerp(cut[30], along) + DVec2::Y * 70.0 * bump(along));
    let (_, world) = import_lines(&[lay_by, cut, whole_lap()], ImportOptions::default());
    let [first, second] = world.network().side_roads() else { panic!("{:?}", world.level.roads.len()) };
    assert!(second.is_raced() && second.leaves.unwrap().parent.road == first.id);
}

#[test]
fn a_stage_keeps_a_side_road_too() {
    let lines = vec![arc(0.0..0.1), arc(0.1..0.3), arc(0.3..0.6), beside(0.1..0.3, -60.0)];
    let (_, world) = import_lines(&shuffled(lines, 2), ImportOptions::default());
    assert!(!world.road.is_closed() && world.network().side_roads()[0].is_raced());
}

#[test]
fn reversing_turns_the_side_roads_round_with_the_lap() {
    let lines = [whole_lap(), beside(0.18..0.32, 22.0)];
    let [one, other] = [false, true].map(|reversed| {
        let (_, world) = import_lines(&lines, ImportOptions { reversed, ..ImportOptions::default() });
        let pits = &world.network().side_roads()[0].road;
        pits.frame_at(pits.length_m() / 2.0).heading_rad
    });
    assert!(wrap_angle(one - other).abs() > 3.0);
}

#[test]
fn the_start_and_the_checkpoints_are_where_every_way_passes() {
    let options = ImportOptions { barriers: true, ..ImportOptions::default() };
    let (imported, world) = import_lines(&[whole_lap(), chord(-0.2..0.2)], options);
    let (course, cut) = (Course::build(&world), world.network().side_roads()[0].id);
    assert!(course.stand_in_gates(cut).is_empty() && course.gates.len() > 3);
    assert!(course.side_route(cut, &Cancel::default()).unwrap().unwrap().course.route.is_complete());
    assert!(imported.changes.iter().any(|change| matches!(change, Change::StartMoved { .. })));
}

#[test]
fn a_name_tells_a_longer_joker_from_the_lap_and_the_guess_is_reported() {
    let feature = |name: &str, line: Vec<DVec2>| {
        let degrees: Vec<[f64; 2]> =
            line.iter().map(|map| (*map / DVec2::new(111_319.5, 110_574.3)).to_array()).collect();
        let geometry = format!(r#"{{"type": "LineString", "coordinates": {degrees:?}}}"#);
        format!(r#"{{"type": "Feature", "properties": {{"name": "{name}"}}, "geometry": {geometry}}}"#)
    };
    let back: Vec<DVec2> = [arc(0.35..0.75), arc(0.75..1.15)].concat();
    let features =
        [feature("Joker", beside(0.15..0.35, 130.0)), feature("Pit Straight", arc(0.15..0.35)), feature("", back)];
    let text = format!(r#"{{"type": "FeatureCollection", "features": [{}]}}"#, features.join(","));
    let track = NamedTrack::parse(&text, TrackFormat::GeoJson, None).unwrap();
    let imported = import_named(&track, "test", &ImportOptions::default(), &Cancel::default()).unwrap();
    let said = imported.changes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
    assert!(said.contains("Kept \"Joker\" as a side road") && said.contains("alternative, from its name"), "{said}");
    assert_eq!(roles_off_the_oval(&World::build(imported.level, Catalog::builtin())), [Role::Alternative]);
}
