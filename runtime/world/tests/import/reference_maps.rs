//! The files that people bring, and real OpenStreetMap circuits, from the folder that `CHICANE_REFERENCE` names.

use chicane_formats::details;
use chicane_formats::network::Role;
use chicane_formats::track::{NamedTrack, TrackFormat};
use chicane_world::fit::{Candidates, ImportOptions, Imported, Pick, import_file, import_picked};
use chicane_world::{Cancel, Random};
use serde_json::Value;

use crate::reference::reference;
use crate::road_of;

/// Each with its official lap, and how many times that turns clockwise.
const CIRCUITS: [(&str, f64, f64); 4] = [
    ("silverstone", 5_891.0, 1.0),
    ("spa-francorchamps", 7_004.0, 1.0),
    ("suzuka", 5_807.0, 0.0),
    ("zandvoort", 4_259.0, 1.0),
];

fn extract(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(reference(&format!("circuits/osm/{name}.json"))).unwrap()).unwrap()
}

fn ways(extract: &mut Value) -> &mut Vec<Value> {
    extract["elements"].as_array_mut().unwrap()
}

fn import(extract: &Value, pick: &Pick) -> Result<Imported, String> {
    let (track, cancel) =
        (NamedTrack::parse(&extract.to_string(), TrackFormat::GeoJson, None).unwrap(), Cancel::default());
    let candidates = Candidates::of(&track, &cancel).unwrap();
    import_picked(&track, &candidates, pick, "test", &ImportOptions::default(), &cancel)
        .map_err(|error| error.to_string())
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn every_kind_of_file_gives_what_is_expected_of_it() {
    let expected = std::fs::read_to_string(reference("imports/expected.csv")).unwrap();
    for row in expected.lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        let imported = import_file(&reference("imports").join(cells[0]), &ImportOptions::default()).unwrap();
        let road = road_of(&imported);
        let heights_m = road.segments().iter().map(|segment| segment.near.position.y);
        let range_m = heights_m.clone().fold(f64::MIN, f64::max) - heights_m.fold(f64::MAX, f64::min);
        let bank_deg =
            road.segments().iter().map(|segment| segment.near.bank_rad.abs().to_degrees()).fold(0.0, f64::max);
        assert_eq!(road.is_closed(), cells[1] == "True", "{row}");
        let figures = [
            (road.length_m(), road.length_m() * 0.03),
            (range_m, 2.0),
            (bank_deg, 0.5),
            (imported.level.roads.len() as f64, 0.0),
        ];
        for ((figure, slack), cell) in figures.into_iter().zip(&cells[2..]) {
            assert!(cell.is_empty() || (figure - cell.parse::<f64>().unwrap()).abs() <= slack, "{row}: {figure}");
        }
    }
    assert!(expected.lines().count() > 22);
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn a_real_extract_gives_its_main_lap_the_right_way_round_with_its_pit_lane() {
    for (name, official_m, turns) in CIRCUITS {
        let imported = import(&extract(name), &Pick::Best).unwrap();
        let (level, road) = (&imported.level, road_of(&imported));
        assert!(road.is_closed() && (road.length_m() / official_m - 1.0).abs() < 0.002, "{name}: {}", road.length_m());
        let turned_deg: f64 = road.turns().iter().map(|turn| turn.turn_deg).sum();
        assert_eq!((turned_deg / 360.0).round(), turns, "{name}");
        assert_eq!(*level.detail(&details::ROLE, level.roads[1].id), Role::Pit, "{name}");
        assert!(level.chosen_layout().unwrap().via.is_empty() && level.layouts().len() > 1);
        assert!(road.turns().iter().filter(|turn| !turn.name(level, &road).is_empty()).count() > 6, "{name}");
        assert!(import(&extract(name), &Pick::LapLengthM(official_m)).unwrap().level == *level, "{name}");
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn shuffling_and_renumbering_the_ways_changes_nothing() {
    let (mut shuffled, mut random) = (extract("silverstone"), Random::new(&[1]));
    for index in 0..ways(&mut shuffled).len() {
        ways(&mut shuffled).swap(index, random.below(index + 1));
    }
    for (id, way) in ways(&mut shuffled).iter_mut().enumerate() {
        way["id"] = id.into();
    }
    assert!(
        import(&shuffled, &Pick::Best).unwrap().level == import(&extract("silverstone"), &Pick::Best).unwrap().level
    );
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn a_circuit_with_a_piece_missing_is_not_replaced_by_its_kart_track() {
    let mut broken = extract("spa-francorchamps");
    ways(&mut broken).retain(|way| way["tags"]["name"] != "Blanchimont");
    assert!(import(&broken, &Pick::Best).unwrap_err().contains("has no whole lap, but for a small one of 1090 m"));
    assert!(import(&broken, &Pick::LapLengthM(7_004.0)).unwrap_err().contains("has no lap within 5% of 7004 m"));
}
