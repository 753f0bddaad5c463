//! Side roads and layouts, from the command line.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::gltf::{document_of, named};
use crate::studio::Studio;

const LEVEL: &str = "quarry-hill.level.ron";

fn with_sample() -> (Studio, Value) {
    let studio = Studio::new();
    studio.ok("samples .");
    let info = studio.json(&format!("info {LEVEL}"));
    (studio, info)
}

fn column<'list>(list: &'list Value, field: &str) -> Vec<&'list str> {
    list.as_array().unwrap().iter().map(|entry| entry[field].as_str().unwrap()).collect()
}

fn laps_by_road(telemetry: &str) -> BTreeMap<&str, BTreeSet<u32>> {
    let mut laps: BTreeMap<&str, BTreeSet<u32>> = BTreeMap::new();
    for row in telemetry.lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        laps.entry(cells[13]).or_default().insert(cells[8].parse().unwrap());
    }
    laps
}

#[test]
fn info_lists_the_roads_and_the_layouts() {
    let (studio, info) = with_sample();
    assert_eq!(column(&info["roads"], "role"), ["main", "alternative", "alternative"]);
    assert_eq!(column(&info["layouts"], "name"), ["Rallycross", "Club"]);
    assert_eq!(info["roads"][0]["length_m"], info["length_m"]);
    assert!(info["layouts"][1]["length_m"].as_f64() < info["length_m"].as_f64());
    assert!(studio.ok(&format!("info {LEVEL}")).stdout.contains("Joker (alternative, "));
}

#[test]
fn a_run_by_a_side_road_of_a_layout_shows_in_telemetry_and_replays() {
    let (studio, info) = with_sample();
    let ids = column(&info["roads"], "id");
    let run = studio
        .json(&format!("simulate {LEVEL} --layout Club --via joker --laps 2 --telemetry t.csv --record r.chreplay"));
    let telemetry = studio.text("t.csv");
    let laps = laps_by_road(&telemetry);
    assert!(ids.iter().all(|id| laps[id].is_superset(&[1, 2].into())), "{laps:?}");
    assert_eq!(studio.json(&format!("simulate {LEVEL} --replay r.chreplay"))["checksum"], run["checksum"]);
}

#[test]
fn an_unknown_road_or_layout_is_refused_with_those_that_there_are() {
    let (studio, _) = with_sample();
    studio.run(&format!("simulate {LEVEL} --via pits")).fails(1, "\"Joker\"");
    for command in ["simulate", "check", "export -o a.json"] {
        studio.run(&format!("{command} {LEVEL} --layout Oval")).fails(1, "\"Rallycross\", \"Club\"");
    }
}

#[test]
fn json_holds_the_network_and_a_layout_as_its_road() {
    let (studio, info) = with_sample();
    studio.ok(&format!("export {LEVEL} -o club.json --layout Club"));
    let club: Value = serde_json::from_slice(&studio.bytes("club.json")).unwrap();
    let (ids, joker) = (column(&info["roads"], "id"), &club["roads"][1]);
    assert_eq!(column(&club["roads"], "id"), ids);
    assert_eq!((&club["layout"], &club["road"]["length_m"]), (&"Club".into(), &club["layouts"][1]["length_m"]));
    assert!(column(&club["layouts"][1]["legs"], "road").contains(&ids[2]) && club["closures"][0].is_array());
    assert_eq!(joker["segments"][0]["position"][0], joker["leaves"]["position"][0]);
    assert!(joker["leaves"]["road"] == ids[0] && joker["least_visits"] == 1 && joker["cost_s"].as_f64() > Some(0.0));
    assert_eq!(club["props"].as_array().unwrap().len() as u64, info["props"].as_u64().unwrap());
    assert!(column(&club["spans"], "road").contains(&ids[1]));

    let schema = studio.ok("schema").json();
    let described = schema["$defs"]["NetworkRoadData"]["properties"].as_object().unwrap();
    assert!(joker.as_object().unwrap().keys().all(|field| described.contains_key(field)));
}

#[test]
fn gltf_has_a_node_for_each_side_road() {
    let (studio, info) = with_sample();
    studio.ok(&format!("export {LEVEL} -o a.glb --layout Club"));
    let document = document_of(&studio);
    let joker = named(&document, "Joker");
    assert!(joker["children"].is_array() && joker["extras"]["road"] == info["roads"][1]["id"]);
    assert!(["Joker 1", "Fittings 1"].iter().all(|name| named(&document, name)["mesh"].is_u64()));
    assert_eq!(column(&named(&document, "Quarry Hill")["extras"]["roads"], "id"), column(&info["roads"], "id"));
}

#[test]
fn a_pack_races_each_layout_as_its_level_does() {
    let (studio, _) = with_sample();
    studio.ok(&format!("export {LEVEL} -o a.chpack"));
    for flags in ["--via Joker", "--layout Club"] {
        let [packed, source] =
            ["a.chpack", LEVEL].map(|file| studio.json(&format!("simulate {file} {flags} --laps 1")));
        assert_eq!(packed["checksum"], source["checksum"], "{flags}");
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn an_imported_pit_lane_and_short_cut_are_driven_smoothly_on_every_lap() {
    let folder = std::path::Path::new(&std::env::var_os("CHICANE_REFERENCE").unwrap()).join("imports");
    for (file, role) in [("pit-lane.geojson", "pit"), ("short-cut.geojson", "alternative")] {
        let (studio, file) = (Studio::new(), folder.join(file).display().to_string());
        let said = studio.run_args(&["import", &file, "-o", "a.level.ron", "--barriers"]).with_status(0).stderr;
        assert!(said.contains("as a side road") && said.contains(&format!("Guessed its role, {role}")), "{said}");
        let info = studio.json("info a.level.ron");
        assert_eq!(column(&info["roads"], "role"), ["main", role]);
        assert!((info["length_m"].as_f64().unwrap() / 1_220.0 - 1.0).abs() < 0.03);
        studio.ok("check a.level.ron");

        let side = column(&info["roads"], "id")[1];
        let alone = studio.json(&format!("simulate a.level.ron --via {side} --laps 3 --telemetry t.csv"));
        let telemetry = studio.text("t.csv");
        assert!(laps_by_road(&telemetry)[side].is_superset(&[1, 2, 3].into()));
        let heights_m: Vec<f64> =
            telemetry.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().parse().unwrap()).collect();
        assert!(heights_m.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02));

        let fields = ["", &format!("--via {side}")]
            .map(|via| studio.json(&format!("simulate a.level.ron --bots 8 --laps 3 {via}")));
        for car in fields.iter().chain([&alone]).flat_map(|run| run["cars"].as_array().unwrap()) {
            assert!(car["finished"] == true && car["resets"] == 0, "{file}: {car}");
        }
    }
}
