//! What the first release wrote still opens, and what it can't read says so by its version.

use std::path::{Path, PathBuf};

use chicane_formats::pack::{Pack, PackEntry, PackError, PackedLevel, write_pack};
use chicane_formats::{IdSource, LEVEL_ENDING, Level, Mode, details, paths};
use chicane_game::Venue;
use chicane_game::pack::{load_track, load_world, stored_track, track_bytes};
use chicane_game::race::BakedTrack;
use chicane_pipeline::export::export_level;
use chicane_pipeline::templates;
use serde_json::{Value, json};

use crate::levels::{piece, world_of};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn first_releases_pack() -> Pack {
    Pack::open(&in_project("tests/fixtures/version-1/race.chpack")).unwrap()
}

/// The pack with other contents for its one level's bake.
fn with_bake(pack: &Pack, bake: &[u8]) -> (Pack, PackedLevel) {
    let packed = pack.manifest().levels[0].clone();
    let mut entries = Vec::new();
    for name in pack.manifest().files.keys() {
        let bytes = if Some(name) == packed.baked.as_ref() { bake.to_vec() } else { pack.read(name).unwrap() };
        entries.push(PackEntry::new(name, &bytes).unwrap());
    }
    (Pack::from_bytes(write_pack("", vec![packed.clone()], entries).unwrap()).unwrap(), packed)
}

fn exported(level: &Level, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    export_level(&world_of(level), None, &folder.path().join(name)).unwrap();
    std::fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn every_sample_and_first_release_level_saves_to_the_same_bytes() {
    let mut levels = 0;
    for folder in ["samples", "tests/fixtures/version-1", "tests/fixtures/home-1"] {
        let copies = tempfile::tempdir().unwrap();
        for entry in in_project(folder).read_dir().unwrap() {
            let file = entry.unwrap().path();
            if paths::has_ending(&file, LEVEL_ENDING) {
                let copy = copies.path().join(file.file_name().unwrap());
                Level::load(&file).unwrap().save(&copy).unwrap();
                let [before, after] = [&file, &copy].map(|path| std::fs::read_to_string(path).unwrap());
                assert!(after == before.replace("\r\n", "\n"), "{}", file.display());
                levels += 1;
            }
        }
    }
    assert!(levels >= 8);
}

#[test]
fn a_bake_is_read_only_if_it_is_this_releases_and_is_otherwise_made_again() {
    let old = first_releases_pack();
    let packed = &old.manifest().levels[0];
    let world = load_world(&old, packed).unwrap();
    let fresh = Venue::for_race(world.clone()).track.unwrap();
    assert!(stored_track(&old, packed, &world).unwrap().is_none());
    assert!(load_track(&old, packed, &world).unwrap().unwrap().baked() == fresh.baked());

    let bake = track_bytes(&fresh);
    let (current, packed) = with_bake(&old, &bake);
    assert!(stored_track(&current, &packed, &world).unwrap().unwrap().baked() == fresh.baked());

    let mut later_bake = bake.clone();
    *later_bake.last_mut().unwrap() += 1;
    let (later, packed) = with_bake(&old, &later_bake);
    assert!(stored_track(&later, &packed, &world).unwrap().is_none());
    assert!(load_track(&later, &packed, &world).unwrap().is_some());

    let (cut, packed) = with_bake(&old, &bake[bake.len() - 20..]);
    assert!(matches!(load_track(&cut, &packed, &world), Err(PackError::Damaged(_))));
}

/// The first release reads any bake in a version 1 pack. If this fails, packs with a bake need a later version.
#[test]
fn a_bake_still_has_the_layout_that_the_first_release_reads() {
    let pack = first_releases_pack();
    let bytes = pack.read(pack.manifest().levels[0].baked.as_ref().unwrap()).unwrap();
    let baked: BakedTrack = postcard::from_bytes(&bytes).unwrap();
    assert!(postcard::to_stdvec(&baked).unwrap() == bytes);
}

#[test]
fn details_reach_every_export_and_only_they_raise_a_packs_version() {
    let mut level = templates::level(Mode::Race, "Harbour", &mut IdSource::seeded(1));
    assert_eq!(Pack::from_bytes(exported(&level, "a.chpack")).unwrap().manifest().version, 1);
    let plain: Value = serde_json::from_slice(&exported(&level, "a.json")).unwrap();
    assert_eq!([plain.get("details"), plain["road"].get("details"), plain["road"].get("pieces")], [None; 3]);

    let corner = piece(&level, 1);
    level.set_detail(&details::ROAD_NAME, level.roads[0].id, "Quayside".into());
    level.set_detail(&details::PIECE_NAME, corner, "Hairpin".into());
    let pack = Pack::from_bytes(exported(&level, "a.chpack")).unwrap();
    let packed = &pack.manifest().levels[0];
    assert_eq!(pack.manifest().version, 2);
    assert_eq!(pack.level(packed).unwrap().detail(&details::PIECE_NAME, corner), "Hairpin");

    let data: Value = serde_json::from_slice(&pack.read(&packed.json).unwrap()).unwrap();
    let (road, named) = (&data["road"], &data["road"]["pieces"][0]);
    assert_eq!((&road["details"], &named["details"]), (&json!({"name": "Quayside"}), &json!({"name": "Hairpin"})));
    assert_eq!(named["id"], corner.to_string());
    assert!((named["start_m"].as_f64().unwrap() - 130.0).abs() < 2.0);
    assert!(String::from_utf8_lossy(&exported(&level, "a.glb")).contains(r#""details":{"name":"Hairpin"}"#));
}
