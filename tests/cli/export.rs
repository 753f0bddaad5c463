use std::collections::BTreeSet;

use chicane_formats::pack::Pack;
use chicane_formats::{AssetUse, CustomAsset, Property};
use serde_json::Value;

use crate::studio::{Ran, Studio, sprite};

const FLAG_SVG: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 4 8\">\n<rect width=\"4\" height=\"8\" fill=\"red\"/>\n</svg>\n";

/// A pack of an arcade level with art of its own, some of it unused, and a race.
fn studio_with_pack() -> Studio {
    let studio = Studio::new();
    studio.write("art/statue.png", sprite(1));
    studio.write("art/unused.png", sprite(2));
    studio.write("art/truck.png", sprite(3));
    studio.write("art/flag.svg", FLAG_SVG);
    studio.write(
        "all.pack.ron",
        "(\n  title: \"Tour\",\n  levels: [\"levels/a.level.ron\", \"levels/b.level.ron\"],\n)\n",
    );
    std::fs::create_dir(studio.path("levels")).unwrap();
    studio.ok("new levels/a.level.ron --template arcade");
    studio.ok("new levels/b.level.ron --template race");
    studio.edit("levels/a.level.ron", |level| {
        for (id, used_as) in [("unused", AssetUse::Prop), ("truck", AssetUse::Vehicle)] {
            level.assets.push(CustomAsset {
                id: id.into(),
                path: format!("../art/{id}.png"),
                used_as,
                ..Default::default()
            });
        }
    });
    studio.use_asset("levels/a.level.ron", "statue", "../art/statue.png");
    studio.use_asset("levels/a.level.ron", "flag", "../art/flag.svg");
    studio
}

#[test]
fn a_pack_holds_only_the_art_in_use_and_plays_as_its_sources_do() {
    let studio = studio_with_pack();
    let report = studio.ok("export all.pack.ron -o all.chpack").stdout;
    assert!(["Levels", "Atlases", "Own assets", "In all"].iter().all(|part| report.contains(part)), "{report}");
    let pack = Pack::open(&studio.path("all.chpack")).unwrap();
    let paths: Vec<&String> = pack.manifest().levels[0].assets.keys().collect();
    assert_eq!(paths, ["../art/flag.svg", "../art/statue.png", "../art/truck.png"]);

    let elsewhere = Studio::new();
    elsewhere.write("all.chpack", studio.bytes("all.chpack"));
    elsewhere.ok("check all.chpack --strict");
    assert_eq!(elsewhere.json("info all.chpack")["name"], "Tour");
    for (number, level) in (1..).zip(["a", "b"]) {
        let from_source = studio.json(&format!("simulate levels/{level}.level.ron --ticks 900 --bots 4"));
        let from_pack = elsewhere.json(&format!("simulate all.chpack --level {number} --ticks 900 --bots 4"));
        assert_eq!(from_pack["checksum"], from_source["checksum"]);
    }
}

#[test]
fn a_pack_is_the_same_bytes_from_another_folder_with_other_threads_and_line_ends() {
    let (studio, other) = (studio_with_pack(), Studio::new());
    for text in ["all.pack.ron", "levels/a.level.ron", "levels/b.level.ron", "art/flag.svg"] {
        other.write(&format!("deep/copy/{text}"), studio.text(text).replace('\n', "\r\n"));
    }
    for picture in ["art/statue.png", "art/unused.png", "art/truck.png"] {
        other.write(&format!("deep/copy/{picture}"), studio.bytes(picture));
    }
    studio.ok("export all.pack.ron -o one.chpack --jobs 1");
    other.ok("export deep/copy/all.pack.ron -o two.chpack --jobs 5");
    assert!(studio.bytes("one.chpack") == other.bytes("two.chpack"));
}

#[test]
fn a_deleted_sprite_fails_the_export_by_name_and_leaves_the_earlier_output() {
    let studio = studio_with_pack();
    std::fs::remove_file(studio.path("art/statue.png")).unwrap();
    for out in ["all.chpack", "all.json"] {
        studio.write(out, "the earlier export");
        studio.run(&format!("export all.pack.ron -o {out}")).fails(1, "art/statue.png");
        assert_eq!(studio.text(out), "the earlier export");
    }
}

#[test]
fn paths_may_have_spaces_cyrillic_and_greek() {
    let studio = Studio::new();
    studio.write("мои трассы/τέχνη/ель 1.png", sprite(1));
    studio.run_args(&["new", "мои трассы/Δρόμος 1.level.ron"]).with_status(0);
    studio.use_asset("мои трассы/Δρόμος 1.level.ron", "ель", "τέχνη/ель 1.png");
    studio.write("мои трассы/всё.pack.ron", r#"(title: "Όλα", levels: ["Δρόμος 1.level.ron"])"#);
    studio.run_args(&["export", "мои трассы/всё.pack.ron", "-o", "πακέτο 1.chpack"]).with_status(0);
    let info = studio.run_args(&["info", "πακέτο 1.chpack", "--json"]).json();
    assert_eq!((&info["name"], &info["levels"][0]["name"]), (&"Όλα".into(), &"Δρόμος 1".into()));
    studio.run_args(&["check", "πακέτο 1.chpack", "мои трассы"]).with_status(0);
}

#[test]
fn a_damaged_pack_is_refused_by_every_command() {
    let studio = Studio::with_level("arcade");
    studio.ok("export a.level.ron -o a.chpack");
    let mut bytes = studio.bytes("a.chpack");
    let middle = bytes.len() / 2;
    studio.write("cut.chpack", &bytes[..middle]);
    bytes[middle] ^= 1;
    studio.write("flipped.chpack", bytes);
    for command in ["info", "check", "simulate", "export -o a.json"] {
        studio.run(&format!("{command} cut.chpack")).fails(1, "damaged");
        studio.run(&format!("{command} flipped.chpack")).fails(1, "damaged");
    }
}

#[test]
fn the_python_example_reads_a_pack_without_chicane() {
    let studio = studio_with_pack();
    studio.ok("export all.pack.ron -o all.chpack");
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/read_pack.py");
    let printed = Ran::of(studio.command("python3").args([example, "all.chpack"])).with_status(0).stdout;
    for level in studio.json("info all.pack.ron")["levels"].as_array().unwrap() {
        assert!(printed.contains(&format!("{} segments, {} props", level["segments"], level["props"])), "{printed}");
    }
    assert!(printed.contains("px at (") && printed.contains("racing line takes"), "{printed}");
}

#[test]
fn json_carries_the_race_and_every_custom_property() {
    let studio = Studio::with_level("race");
    studio.edit("a.level.ron", |level| {
        level.properties.insert("music".into(), Property::Text("night \"drive\"".into()));
        for id in level.objects.ids_where(|_| true) {
            level.objects.get_mut(id).unwrap().properties.insert("tag".into(), Property::Number(7.5));
        }
    });
    studio.ok("export a.level.ron -o a.json");
    let level: Value = serde_json::from_slice(&studio.bytes("a.json")).unwrap();
    let list = |pointer: &str| level.pointer(pointer).and_then(Value::as_array).unwrap();
    assert_eq!(level["properties"]["music"], "night \"drive\"");
    assert!(["/props", "/objects", "/spans"].into_iter().flat_map(list).all(|thing| thing["properties"]["tag"] == 7.5));
    assert!(list("/props").iter().all(|prop| level["assets"][prop["asset"].as_str().unwrap()].is_object()));
    for filled in ["/props", "/road/segments", "/navmesh/polygons", "/route/nodes", "/checkpoints", "/grid"] {
        assert!(list(filled).len() > 1, "{filled}");
    }
    assert_eq!(list("/racing_line/points").len(), list("/racing_line/speeds_mps").len());

    let schema = studio.ok("schema").json();
    let fields = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>();
    let mut described = fields(&schema["properties"]);
    for only_where_used in ["details", "roads", "layouts", "layout", "closures", "to_sun", "lights"] {
        assert!(described.remove(only_where_used), "{only_where_used}");
    }
    assert_eq!(described, fields(&level));
}

#[test]
fn a_pack_exports_whole_as_json_and_a_level_at_a_time_as_a_segment_table() {
    let studio = studio_with_pack();
    studio.ok("export all.pack.ron -o all.json");
    assert_eq!(serde_json::from_slice::<Value>(&studio.bytes("all.json")).unwrap()["levels"][1]["mode"], "race");
    studio.run("export all.pack.ron -o all.csv").fails(2, "--level");
    studio.run("export all.pack.ron -o all.csv --level 3").fails(1, "only 2 levels");
    studio.ok("export all.pack.ron -o all.csv --level 2");
}

#[test]
fn a_balloon_levels_json_has_each_prop_and_marker_on_its_tile() {
    let studio = Studio::with_level("balloon");
    studio.ok("export a.level.ron -o a.json");
    let level: Value = serde_json::from_slice(&studio.bytes("a.json")).unwrap();
    let [tiles, props, markers] = ["tiles", "props", "objects"].map(|list| level[list].as_array().unwrap());
    assert!(!props.is_empty() && markers.iter().any(|marker| marker["kind"] == "can"));
    for thing in props.iter().chain(markers) {
        assert!(tiles.iter().any(|tile| tile["id"] == thing["tile"]));
        assert!(level["assets"][thing["asset"].as_str().unwrap()].is_object());
    }
}
