//! Files as version 1 of each format wrote them. They must always open: add a folder for a new version, and change none.
//!
//! The pack's pictures were cut down to one pixel, and its hashes made again, to keep it small.

use std::path::{Path, PathBuf};

use chicane_formats::Level;
use chicane_formats::pack::PackSource;

use crate::studio::Studio;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(name)
}

fn studio_with_fixtures() -> Studio {
    let studio = Studio::new();
    for file in fixture("version-1").read_dir().unwrap() {
        let file = file.unwrap();
        studio.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    studio
}

#[test]
fn version_1_levels_and_their_pack_source_open_and_save_as_they_were() {
    let studio = studio_with_fixtures();
    studio.ok("check all.pack.ron");
    let source = PackSource::load(&studio.path("all.pack.ron")).unwrap();
    assert_eq!(source.to_ron(), studio.text("all.pack.ron").replace("\r\n", "\n"));
    for name in &source.levels {
        Level::load(&studio.path(name)).unwrap().save(&studio.path("again.level.ron")).unwrap();
        assert!(studio.text("again.level.ron") == studio.text(name).replace("\r\n", "\n"), "{name}");
    }
}

#[test]
fn a_version_1_pack_opens_and_its_baked_race_is_driven_to_the_finish() {
    let studio = studio_with_fixtures();
    assert_eq!(studio.json("info race.chpack")["own_assets"], 1);
    assert_eq!(studio.json("simulate race.chpack --laps 1")["cars"][0]["finished"], true);
}
