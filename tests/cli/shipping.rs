//! What leaves for engines, tools and testers.

use std::collections::{BTreeMap, BTreeSet};

use chicane_assets::Catalog;
use chicane_formats::Level;
use chicane_world::World;
use serde_json::Value;

use crate::gltf::{document_of, named};
use crate::studio::{Studio, sprite};

/// The 32-bit or 16-bit words of an accessor of the studio's `a.glb`.
fn words(bytes: &[u8], document: &Value, accessor: &Value) -> Vec<u32> {
    let number = |value: &Value| value.as_u64().unwrap_or_default() as usize;
    let accessor = &document["accessors"][number(accessor)];
    let view = &document["bufferViews"][number(&accessor["bufferView"])];
    let json_bytes = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let data = &bytes[28 + json_bytes + number(&view["byteOffset"]) + number(&accessor["byteOffset"])..];
    let size = if accessor["componentType"] == 5123 { 2 } else { 4 };
    let count = number(&accessor["count"]) * if accessor["type"] == "VEC3" { 3 } else { 1 };
    data.chunks(size)
        .take(count)
        .map(|word| word.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte)))
        .collect()
}

/// How many pieces an engine sees, which joins triangles only by whole shared edges.
fn navmesh_pieces(studio: &Studio) -> usize {
    let (document, bytes) = (document_of(studio), studio.bytes("a.glb"));
    let mesh =
        &document["meshes"][named(&document, "Navigation-navmesh")["mesh"].as_u64().unwrap() as usize]["primitives"][0];
    let (positions, indices) =
        (words(&bytes, &document, &mesh["attributes"]["POSITION"]), words(&bytes, &document, &mesh["indices"]));
    let edges_of = |triangle: usize| {
        let corner = |nth: usize| &positions[3 * indices[3 * triangle + nth % 3] as usize..][..3];
        [0, 1, 2].map(|nth| (corner(nth).min(corner(nth + 1)), corner(nth).max(corner(nth + 1))))
    };
    let mut unseen: BTreeSet<usize> = (0..indices.len() / 3).collect();
    let mut by_edge: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    unseen.iter().for_each(|&triangle| {
        edges_of(triangle).into_iter().for_each(|edge| by_edge.entry(edge).or_default().push(triangle))
    });
    let mut pieces = 0;
    while let Some(first) = unseen.pop_first() {
        pieces += 1;
        let mut open = vec![first];
        while let Some(triangle) = open.pop() {
            open.extend(edges_of(triangle).iter().flat_map(|edge| &by_edge[edge]).filter(|other| unseen.remove(other)));
        }
    }
    pieces
}

/// The same count by the links that the editor's bots use.
fn editor_pieces(studio: &Studio) -> usize {
    studio.ok("export a.level.ron -o a.json");
    let data: Value = serde_json::from_str(&studio.text("a.json")).unwrap();
    let polygons = data["navmesh"]["polygons"].as_array().unwrap();
    let (mut unseen, mut pieces): (BTreeSet<usize>, _) = ((0..polygons.len()).collect(), 0);
    while let Some(first) = unseen.pop_first() {
        pieces += 1;
        let mut open = vec![first];
        while let Some(polygon) = open.pop() {
            let linked =
                polygons[polygon]["links"].as_array().unwrap().iter().map(|link| link["to"].as_u64().unwrap() as usize);
            open.extend(linked.filter(|other| unseen.remove(other)));
        }
    }
    pieces
}

fn assert_usable(studio: &Studio, name: &str) {
    studio.ok("export a.level.ron -o a.glb");
    let document = document_of(studio);
    let primitives =
        document["meshes"].as_array().unwrap().iter().flat_map(|mesh| mesh["primitives"].as_array().unwrap());
    let drawn: Vec<_> = primitives.filter(|primitive| primitive["attributes"]["TEXCOORD_0"].is_u64()).collect();
    assert!(!drawn.is_empty() && drawn.iter().all(|primitive| primitive["attributes"]["NORMAL"].is_u64()), "{name}");
    if studio.json("info a.level.ron")["mode"] == "race" {
        assert_eq!(navmesh_pieces(studio), editor_pieces(studio), "{name}");
    }
}

#[test]
fn every_samples_gltf_has_normals_and_a_navmesh_as_connected_as_the_editors() {
    let studio = Studio::with_level("race");
    assert_usable(&studio, "the race template");
    assert_eq!(navmesh_pieces(&studio), 1);
    for sample in chicane_pipeline::samples::all() {
        studio.write("a.level.ron", sample.text);
        assert_usable(&studio, &sample.name);
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn every_reference_circuits_gltf_is_usable_too() {
    let folder = std::path::PathBuf::from(std::env::var_os("CHICANE_REFERENCE").unwrap()).join("circuits/tracks");
    for name in ["Budapest", "IMS", "Monza", "Norisring", "Shanghai", "Spa", "Suzuka", "Zandvoort"] {
        let studio = Studio::new();
        std::fs::copy(folder.join(format!("{name}.csv")), studio.path("a.csv")).unwrap();
        studio.ok("import a.csv -o a.level.ron --barriers");
        assert_usable(&studio, name);
    }
}

#[test]
fn a_heightmap_holds_the_terrains_heights_at_the_scale_that_it_states() {
    let studio = Studio::with_level("race");
    let note = studio.json("export a.level.ron -o a.png")["note"].as_str().unwrap().replace([',', '='], " ");
    let figures: Vec<f64> =
        note.split_whitespace().filter_map(|word| word.trim_end_matches('.').parse().ok()).collect();
    let [side, width_m, west_m, north_m, black_m, white_m] = figures[..] else { panic!("{note}") };
    let picture = image::open(studio.path("a.png")).unwrap();
    let picture = picture.as_luma16().unwrap();
    let world = World::build(Level::load(&studio.path("a.level.ron")).unwrap(), Catalog::builtin());
    for (x, y, pixel) in picture.enumerate_pixels().step_by(997) {
        let map = glam::DVec2::new(west_m, north_m) + glam::DVec2::new(x.into(), y.into()) * width_m / (side - 1.0);
        let height_m = black_m + (white_m - black_m) * f64::from(pixel[0]) / 65_535.0;
        assert!((height_m - world.terrain.height_at(map)).abs() < 0.01);
    }
}

#[test]
fn each_ways_lines_come_back_in_through_import() {
    let studio = Studio::new();
    studio.ok("samples .");
    let files = studio.ok("export quarry-hill.level.ron -o q.csv --lines").stdout;
    assert!(
        ["q-centre.csv", "q-racing.csv", "q-joker-centre.csv", "q-joker-racing.csv"]
            .iter()
            .all(|name| files.contains(name)),
        "{files}"
    );
    let length_m = |name: &str| studio.json(&format!("info {name}.level.ron"))["length_m"].as_f64().unwrap();
    for line in ["centre", "racing", "joker-racing"] {
        studio.ok(&format!("import q-{line}.csv -o {line}.level.ron"));
    }
    assert!((length_m("centre") / length_m("quarry-hill") - 1.0).abs() < 0.002);
    assert!(length_m("racing") < length_m("centre") && length_m("racing") < length_m("joker-racing"));
}

#[test]
fn a_pack_can_be_had_as_a_file_for_each_level() {
    let studio = Studio::with_level("arcade");
    studio.ok("new b.level.ron --template balloon --name ../Up/away");
    studio.write("t.pack.ron", r#"(version: 1, title: "T", levels: ["a.level.ron", "b.level.ron"])"#);
    assert_eq!(studio.ok("export t.pack.ron -o t.glb --each").stdout, "t-01-a.glb\nt-02-up-away.glb\n");
    studio.ok("export a.level.ron -o a.glb");
    assert_eq!(studio.bytes("t-01-a.glb"), studio.bytes("a.glb"));
}

#[test]
fn a_build_has_the_right_player_and_the_pack_and_keeps_its_testers_replays() {
    let studio = Studio::with_level("arcade");
    studio.write("player.exe", "MZ stands for a program");
    studio.run("build a.level.ron -o out --for linux --player player.exe").fails(1, "is not a program for Linux");
    studio.ok("build a.level.ron -o out --for windows --player player.exe");
    studio.write("out/replays/kept", "x");
    studio.ok("build a.level.ron -o out --for windows --player player.exe");
    studio.ok("export a.level.ron -o a.chpack");
    assert_eq!(studio.bytes("out/game.chpack"), studio.bytes("a.chpack"));
    assert_eq!(
        (studio.bytes("out/chicane-play.exe"), studio.text("out/replays/kept")),
        (studio.bytes("player.exe"), "x".into())
    );
    studio.run("build a.level.ron -o . --for windows --player player.exe").fails(1, "is not an earlier build");
}

#[test]
fn a_picture_with_art_missing_names_it_and_fails() {
    let studio = Studio::with_level("arcade");
    studio.write("statue.png", sprite(1));
    studio.use_asset("a.level.ron", "statue", "statue.png");
    studio.ok("render a.level.ron --view map -o map.png");
    std::fs::remove_file(studio.path("statue.png")).unwrap();
    studio.run("render a.level.ron --view map -o map.png").fails(1, "statue.png");
}

#[test]
fn the_wrong_kind_of_file_is_called_what_it_is() {
    let studio = Studio::with_level("arcade");
    studio.ok("simulate a.level.ron --ticks 5 --record a.chreplay");
    studio.ok("export a.level.ron -o a.chpack");
    studio.write("replay.chpack", studio.bytes("a.chreplay"));
    studio.run("info a.chreplay").fails(1, "is a replay (.chreplay), not a level");
    studio.run("info replay.chpack").fails(1, "is a replay (.chreplay), not a built pack");
    studio.run("dress a.chpack -o b.level.ron").fails(1, "is a built pack (.chpack), not a level");
    studio.run("simulate a.level.ron --replay a.level.ron").fails(1, "is a level, not a replay");
}
