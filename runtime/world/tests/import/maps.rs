//! Circuits as OpenStreetMap has them: many short ways, with tags and relations.

use std::f64::consts::TAU;
use std::ops::Range;

use chicane_assets::Catalog;
use chicane_formats::network::Role;
use chicane_formats::track::{NamedTrack, TrackFormat};
use chicane_formats::{Kind, Location, Passage, details};
use chicane_world::fit::{Candidates, Change, ImportOptions, Imported, Pick, StartClue, import_picked};
use chicane_world::{Cancel, World};
use glam::DVec2;
use serde_json::{Value, json};

use crate::{import_text, road_of};

const LAP_M: f64 = 2_907.0;
const RACEWAY: &str = "highway=raceway oneway=yes";

/// An oval, clockwise from its eastern end, with a node at every hundredth. Its long sides are at 25 and 75.
fn on_lap(node: i32) -> DVec2 {
    let (sin, cos) = libm::sincos(TAU * f64::from(node.rem_euclid(100)) / 100.0);
    DVec2::new(600.0 * cos, 300.0 * sin)
}

fn arc(nodes: Range<i32>) -> Vec<DVec2> {
    (nodes.start..=nodes.end).map(on_lap).collect()
}

/// Leaves the lap, runs `share` of the way to its middle, and comes back.
fn beside(nodes: Range<i32>, share: f64) -> Vec<DVec2> {
    let inset = |node: i32| f64::from((node - nodes.start).min(nodes.end - node).min(2)) / 2.0 * share;
    (nodes.start..=nodes.end).map(|node| on_lap(node) * (1.0 - inset(node))).collect()
}

fn degrees(map: DVec2) -> [f64; 2] {
    Location::new(6.0, 50.0, 1.0).degrees_of(map.into())
}

/// `tags` are parted by spaces, and `_` in a name stands for one.
fn tags(tags: &str) -> Value {
    let pairs = tags.split_whitespace().filter_map(|tag| tag.split_once('='));
    pairs.map(|(key, value)| (key, if key == "name" { value.replace('_', " ") } else { value.to_owned() })).collect()
}

fn way(points: &[DVec2], own_tags: &str) -> Value {
    let geometry: Vec<Value> =
        points.iter().map(|&map| json!({"lon": degrees(map)[0], "lat": degrees(map)[1]})).collect();
    json!({"type": "way", "geometry": geometry, "tags": tags(own_tags)})
}

fn raceway(points: &[DVec2], more_tags: &str) -> Value {
    way(points, &format!("{RACEWAY} {more_tags}"))
}

/// In ten ways. `tags_of` is given the number of each.
fn lap_with(tags_of: impl Fn(i32) -> &'static str) -> Vec<Value> {
    (0..10).map(|part| way(&arc(10 * part..10 * part + 10), tags_of(part))).collect()
}

fn lap() -> Vec<Value> {
    lap_with(|_| RACEWAY)
}

fn track(elements: &[Value]) -> NamedTrack {
    NamedTrack::parse(&json!({"elements": elements}).to_string(), TrackFormat::GeoJson, None).unwrap()
}

fn import(elements: &[Value], pick: Pick) -> Result<Imported, String> {
    let (track, cancel) = (track(elements), Cancel::default());
    let candidates = Candidates::of(&track, &cancel).unwrap();
    import_picked(&track, &candidates, &pick, "test", &ImportOptions::default(), &cancel)
        .map_err(|error| error.to_string())
}

/// Asserts that the main road is the oval, driven clockwise. Returns the roles of the side roads.
#[track_caller]
fn roles_off_the_oval(imported: &Imported) -> Vec<Role> {
    let (level, road) = (&imported.level, road_of(imported));
    assert!(road.is_closed() && (road.length_m() - LAP_M).abs() < 4.0, "{} m", road.length_m());
    assert!(road.segments().iter().map(|segment| segment.curve).sum::<f64>() > 0.0);
    level.side_roads().iter().map(|side| *level.detail(&details::ROLE, side.id)).collect()
}

fn best(elements: &[Vec<Value>]) -> Imported {
    import(&elements.concat(), Pick::Best).unwrap()
}

#[test]
fn a_pit_lane_is_known_by_its_name_its_tags_or_its_shape_and_the_start_is_beside_it() {
    let pits = beside(66..84, -0.08);
    let in_parts = vec![raceway(&pits[..3], ""), raceway(&pits[2..17], "name=Boxengasse"), raceway(&pits[16..], "")];
    let lanes = [
        in_parts,
        vec![raceway(&pits, "raceway=pit_lane")],
        vec![way(&pits, "highway=service name=Voie_des_stands")],
        vec![raceway(&pits[2..17], "name=Pit_Lane")],
        vec![raceway(&pits, "")],
    ];
    for lane in lanes {
        let imported = best(&[lap(), lane]);
        assert_eq!(roles_off_the_oval(&imported), [Role::Pit]);
        let start = imported.level.location().unwrap().degrees_of(road_of(&imported).frame_at(0.0).map().into());
        assert!(
            start[1] > degrees(on_lap(68))[1] && imported.changes.contains(&Change::StartChosen(StartClue::PitLane))
        );
    }
}

#[test]
fn a_lap_that_closes_only_through_the_pits_or_over_a_gap_is_no_lap() {
    let mut ways = lap();
    ways.remove(7);
    assert!(import(&ways, Pick::Best).unwrap_err().starts_with("has no whole lap"));
    ways.push(raceway(&beside(70..80, 0.08), "name=Pit_lane"));
    assert!(import(&ways, Pick::Best).unwrap_err().starts_with("has no whole lap"));
    assert!(import(&ways, Pick::LapLengthM(LAP_M)).unwrap_err().ends_with("it has no whole lap at all"));
    assert!(!road_of(&import(&ways, Pick::Candidate(0)).unwrap()).is_closed());
}

#[test]
fn a_longer_kart_track_the_streets_and_the_buildings_are_passed_over() {
    let ring = |scale: f64| arc(0..100).iter().map(|map| *map * scale).collect::<Vec<_>>();
    let others = vec![
        raceway(&ring(1.5), "sport=karting"),
        way(&ring(2.0), "highway=primary"),
        way(&ring(2.5), "highway=raceway area=yes"),
        way(&ring(3.0), "landuse=grass"),
        way(&[on_lap(10), on_lap(60)], "highway=service"),
    ];
    let imported = best(&[others, lap()]);
    assert_eq!(roles_off_the_oval(&imported), []);
    assert!(
        imported.changes[0].to_string().contains("passed over 1 other candidate: a minor lap of 4359 m"),
        "{}",
        imported.changes[0]
    );
}

#[test]
fn a_link_becomes_a_layout_and_its_lap_can_be_had_by_its_length() {
    let ways = [lap(), vec![raceway(&[on_lap(35), DVec2::new(-420.0, 0.0), on_lap(65)], "name=Club")]].concat();
    let imported = import(&ways, Pick::Best).unwrap();
    assert_eq!(roles_off_the_oval(&imported), [Role::Alternative]);
    let world = World::build(imported.level, Catalog::builtin());
    assert!(world.network().side_roads().is_empty(), "the link is shut while the full lap is raced");
    let club_m = world.in_layout("Via Club").unwrap().road.length_m();
    let club = import(&ways, Pick::LapLengthM(club_m * 1.02)).unwrap();
    assert!(club_m < LAP_M - 200.0 && (road_of(&club).length_m() - club_m).abs() < 15.0);
    assert!(import(&ways, Pick::LapLengthM(2_000.0)).unwrap_err().contains("the nearest is 26"));
}

#[test]
fn the_direction_comes_from_one_way_tags_however_the_ways_are_drawn() {
    let backwards = |nodes: Range<i32>| arc(nodes).into_iter().rev().collect::<Vec<_>>();
    let by_one_way =
        vec![way(&backwards(0..90), "highway=raceway"), way(&backwards(90..100), "highway=raceway oneway=-1")];
    assert_eq!(roles_off_the_oval(&best(&[by_one_way])), []);
    let by_pit_lane = vec![way(&backwards(0..100), "highway=raceway"), raceway(&beside(16..34, 0.08), "name=Pits")];
    assert_eq!(roles_off_the_oval(&best(&[by_pit_lane])), [Role::Pit]);
    let one_wrong = best(&[vec![raceway(&arc(0..90), ""), raceway(&backwards(90..100), "")]]);
    assert!(
        roles_off_the_oval(&one_wrong).is_empty()
            && one_wrong.changes.iter().any(|change| matches!(change, Change::AgainstOneWay { .. }))
    );
    assert!(best(&[lap_with(|_| "highway=raceway")]).changes.contains(&Change::DirectionGuessed));
}

#[test]
fn a_relation_makes_a_circuit_of_ordinary_streets_and_marks_its_start() {
    let mut ways = lap_with(|part| if part % 2 == 0 { "highway=primary oneway=-1" } else { "highway=residential" });
    ways.push(way(&beside(40..60, -0.5), "highway=primary"));
    for (id, way) in ways.iter_mut().enumerate() {
        way["id"] = id.into();
    }
    let [lon, lat] = degrees(on_lap(3));
    let mut members: Vec<Value> = (0..10).map(|id| json!({"type": "way", "ref": id, "role": "forward"})).collect();
    members.push(json!({"type": "node", "ref": 1, "role": "start", "lon": lon, "lat": lat}));
    ways.push(json!({"type": "relation", "id": 1, "tags": tags("type=circuit name=Harbour"), "members": members}));
    let imported = import(&ways, Pick::Best).unwrap();
    assert_eq!(roles_off_the_oval(&imported), []);
    let start = imported.level.location().unwrap().map_of([lon, lat]);
    assert!(road_of(&imported).frame_at(0.0).map().distance(start.into()) < 1.0);
    assert_eq!(Candidates::of(&track(&ways), &Cancel::default()).unwrap().list()[0].name, "Harbour");
}

#[test]
fn widths_bridges_tunnels_and_the_names_of_corners_are_kept_in_either_direction() {
    let ways = lap_with(|part| match part {
        0 => "highway=raceway oneway=yes width=16 name=Harbour_Bend",
        3 => "highway=raceway width=12m bridge=yes",
        6 => "highway=raceway width=12 tunnel=yes",
        _ => "highway=raceway width=12",
    });
    for reversed in [false, true] {
        let (track, cancel, options) =
            (track(&ways), Cancel::default(), ImportOptions { reversed, ..Default::default() });
        let level = chicane_world::fit::import_named(&track, "test", &options, &cancel).unwrap().level;
        let world = World::build(level, Catalog::builtin());
        let (level, road) = (&world.level, &world.road);
        let near = |node: i32| road.nearest(level.location().unwrap().map_of(degrees(on_lap(node))).into()).unwrap();
        let passages = [29, 31, 39, 41, 59, 65].map(|node| road.segments()[near(node).segment].style.passage);
        let [ground, bridge] = [Passage::Ground, Passage::Bridge];
        assert_eq!(passages, [ground, bridge, bridge, ground, ground, Passage::Tunnel]);
        assert_eq!([5, 50].map(|node| road.frame_at(near(node).distance_m).left_m.round()), [8.0, 6.0]);
        let named =
            road.pieces().iter().find(|piece| level.detail(&details::PIECE_NAME, piece.id) == "Harbour Bend").unwrap();
        assert!((named.start_m - near(2).distance_m).abs() < 80.0);
    }
}

#[test]
fn where_a_lap_crosses_itself_the_higher_layer_is_on_top() {
    let eight = |nodes: Range<i32>| {
        let angles = (nodes.start..=nodes.end).map(|node| TAU * (f64::from(node % 100) + 0.5) / 100.0);
        angles.map(|angle| DVec2::new(500.0 * libm::cos(angle), 150.0 * libm::sin(2.0 * angle))).collect::<Vec<_>>()
    };
    for (first, second, goes_west) in [("layer=1", "", true), ("", "bridge=yes", false), ("tunnel=yes", "", false)] {
        let parts = [(0..23, ""), (23..27, first), (27..73, ""), (73..77, second), (77..100, "")];
        let imported = best(&[parts.map(|(nodes, tags)| raceway(&eight(nodes), tags)).to_vec()]);
        let road = road_of(&imported);
        let top = road.segments().iter().max_by(|a, b| a.near.position.y.total_cmp(&b.near.position.y)).unwrap();
        assert_eq!(top.near.forward().x < 0.0, goes_west, "{first} {second}");
        assert_eq!(imported.level.objects.iter().filter(|object| matches!(object.kind, Kind::Span(_))).count(), 1);
    }
}

#[test]
fn a_town_gives_no_lap_unless_one_is_picked() {
    let street = |at: i32, is_across: bool| {
        let points = (0..12).map(|step| DVec2::new(at.into(), step.into()) * 100.0);
        way(
            &points.map(|map| if is_across { DVec2::new(map.y, map.x) } else { map }).collect::<Vec<_>>(),
            "highway=residential",
        )
    };
    let town: Vec<Value> = (0..12).flat_map(|at| [street(at, false), street(at, true)]).collect();
    assert!(import(&town, Pick::Best).unwrap_err().starts_with("is a map of streets with no raceway"));
    assert!(road_of(&import(&town, Pick::Candidate(0)).unwrap()).length_m() > 400.0);
    assert!(import(&town, Pick::Candidate(99)).unwrap_err().starts_with("has no candidate 100"));
}

#[test]
fn xml_and_json_read_alike_whether_ways_hold_their_places_or_refer_to_nodes() {
    let wanted = best(&[vec![raceway(&arc(0..100), "")]]).level;
    let each = |count: i32, text: &dyn Fn(i32, [f64; 2]) -> String| {
        (0..count).map(|id| text(id % 100, degrees(on_lap(id)))).collect::<String>()
    };
    let tags = r#"<tag k="highway" v="raceway"/><tag k="oneway" v="yes"/>"#;
    let nodes = each(100, &|id, [lon, lat]| format!(r#"<node id="{id}" lon="{lon}" lat="{lat}"/>"#));
    let references = each(101, &|id, _| format!(r#"<nd ref="{id}"/>"#));
    let places = each(101, &|id, [lon, lat]| format!(r#"<nd ref="{id}" lon="{lon}" lat="{lat}"/>"#));
    let deleted = format!(r#"<way id="2" action="delete"><nd ref="1"/><nd ref="50"/>{tags}</way>"#);
    let mut elements = vec![
        json!({"type": "way", "id": 1, "nodes": (0..100).chain([0]).collect::<Vec<_>>(), "tags": self::tags(RACEWAY)}),
    ];
    elements.extend(
        (0..100)
            .map(|id| json!({"type": "node", "id": id, "lon": degrees(on_lap(id))[0], "lat": degrees(on_lap(id))[1]})),
    );
    for text in [
        format!(r#"<osm>{nodes}<way id="1">{references}{tags}</way>{deleted}</osm>"#),
        format!(r#"<osm><way id="1">{places}{tags}</way></osm>"#),
        json!({"elements": elements}).to_string(),
    ] {
        assert!(import_text(&text, TrackFormat::Osm).unwrap().level == wanted, "{text:.80}");
    }
    assert!(wanted.detail(&details::CREDIT, wanted.id).contains("OpenStreetMap"));
}

#[test]
fn an_answer_that_cannot_give_a_road_says_why() {
    for (text, wanted) in [
        (r#"{"elements": []}"#, "holds no ways"),
        (
            r#"{"elements": [], "remark": "runtime error: Query timed out"}"#,
            "unfinished answer from Overpass: runtime error",
        ),
        (r#"{"elements": [{"type": "way", "id": 1, "nodes": [1, 2]}]}"#, "end the query with `out geom;`"),
        (r#"{"elements": [{"type": " Way", "id": 1, "nodes": [1, 2]}]}"#, "end the query with `out geom;`"),
        (r#"{"elements": [{"type": "way", "#, "is not Overpass JSON"),
        (r#"// Mine {"elements": []}"#, "is not Overpass JSON"),
        (&json!({"elements": [way(&arc(0..100), "building=yes")]}).to_string(), "has no road among its 1 ways"),
    ] {
        let refusal = import_text(text, TrackFormat::GeoJson).unwrap_err();
        assert!(refusal.contains(wanted), "{refusal}");
    }
}

fn square(west: f64, south: f64, side_m: f64) -> Vec<DVec2> {
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]]
        .map(|corner| DVec2::new(west, south) + DVec2::from(corner) * side_m)
        .into()
}

#[test]
fn buildings_woods_and_water_stand_round_the_track_unless_their_outlines_are_cut_short() {
    let shore = square(-100.0, -100.0, 200.0);
    let member =
        |points: &[DVec2]| json!({"type": "way", "ref": 1, "role": "outer", "geometry": way(points, "")["geometry"]});
    let lake = |members: Vec<Value>| json!({"type": "relation", "members": members, "tags": tags("type=multipolygon natural=water")});
    let areas = vec![
        way(&square(650.0, 0.0, 20.0), "building=yes building:levels=4 name=Tower"),
        way(&square(700.0, 0.0, 20.0)[..4], "building=yes"),
        way(&square(-100.0, 320.0, 200.0), "landuse=forest"),
        lake(vec![member(&shore[..3]), member(&shore[2..])]),
        lake(vec![member(&square(200.0, -50.0, 100.0)[..4])]),
    ];
    let imported = best(&[lap(), areas]);
    assert_eq!(roles_off_the_oval(&imported), []);
    let blocks = imported.level.objects.iter().filter_map(|object| match &object.kind {
        Kind::Platform(block) => Some((object.name.as_str(), block.width_m, block.height_m)),
        _ => None,
    });
    assert_eq!(blocks.collect::<Vec<_>>(), [("Tower", 20.0, 12.0)]);
    let said: Vec<String> = imported.changes.iter().map(ToString::to_string).collect();
    assert!(
        said.iter().any(|line| line.starts_with("Planted"))
            && said.contains(&"Painted 1 lake near the track".to_owned()),
        "{said:?}"
    );
}
